//! Reading a query's line: the names, their numbers, comments, and what needs `--rules ddnet`.

use anyhow::{anyhow, bail};
use tilehit_characters::ddnet::Line;
use tilehit_characters::simulation::Rules;
use tilehit_characters::weapons::Weapon;
use tilehit_levels::internal::quoted;

use super::{Kind, Query};

/// Each query's name and the names of its numbers.
const QUERIES: [(&str, &str, Kind); 19] = [
    ("point", "X Y", Kind::Point),
    ("box", "X Y W H", Kind::Box),
    ("grounded", "X Y W H", Kind::Grounded),
    ("line", "X0 Y0 X1 Y1", Kind::Line),
    ("move-point", "X Y VX VY E", Kind::MovePoint),
    ("move-box", "X Y VX VY W H E", Kind::MoveBox),
    ("laser", "X Y DX DY", Kind::Shot(Weapon::Laser)),
    ("gun", "X Y DX DY", Kind::Shot(Weapon::Gun)),
    ("shotgun", "X Y DX DY", Kind::Shot(Weapon::Shotgun)),
    ("grenade", "X Y DX DY", Kind::Shot(Weapon::Grenade)),
    ("cell", "X Y", Kind::Cell),
    ("overlap", "X Y W H", Kind::Overlap),
    ("ray", "X0 Y0 X1 Y1", Kind::Ray),
    ("cast", "X Y W H DX DY", Kind::Cast),
    ("slide", "X Y W H DX DY", Kind::Slide),
    ("put", "ID X Y W H", Kind::Put),
    ("remove", "ID", Kind::Remove),
    ("move", "ID DX DY", Kind::Move),
    ("bodies", "X Y W H", Kind::Bodies),
];

/// The same for those that DDNet's rules add, or put in the place of another.
const DDNET_QUERIES: [(&str, &str, Kind); 6] = [
    ("move-box", "X Y VX VY W H EX EY", Kind::DdnetMoveBox),
    ("stoppers", "X Y", Kind::Stoppers),
    ("hook-line", "X0 Y0 X1 Y1", Kind::DdnetLine(Line::Hook)),
    ("laser-line", "X0 Y0 X1 Y1", Kind::DdnetLine(Line::Laser)),
    ("sight-line", "X0 Y0 X1 Y1", Kind::DdnetLine(Line::Sight)),
    ("xray-line", "X0 Y0 X1 Y1", Kind::DdnetLine(Line::Xray)),
];

impl Query {
    /// Reads a line. `None` if it is blank or a comment.
    pub(super) fn parse(line: &str, rules: Rules) -> anyhow::Result<Option<Self>> {
        let mut words = line
            .trim_start_matches('\u{feff}')
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace();
        let Some(word) = words.next() else { return Ok(None) };
        let (name, usage, kind) = look_up(word, rules)?;
        let (wanted, given) = (usage.split(' ').count(), words.clone().count());
        if wanted != given {
            let numbers = if wanted == 1 { "number" } else { "numbers" };
            bail!("`{name}` takes {wanted} {numbers}, not {given}; write `{name} {usage}`");
        }
        let mut fields = words.zip(usage.split(' ')).peekable();
        let mut id = 0;
        if let Some((word, _)) = fields.next_if(|(_, field)| *field == "ID") {
            id = word.parse().map_err(|_| {
                let word = quoted(word);
                anyhow!("ID must be a whole number from 0 to {}, not {word}", u32::MAX)
            })?;
        }
        let mut numbers = [0.0; 8];
        for (number, (word, field)) in numbers.iter_mut().zip(fields) {
            *number = word.parse().map_err(|_| {
                anyhow!("{field} must be a number, not {}; write `{name} {usage}`", quoted(word))
            })?;
        }
        Ok(Some(Self { name, kind, id, numbers }))
    }
}

fn look_up(word: &str, rules: Rules) -> anyhow::Result<(&'static str, &'static str, Kind)> {
    let is_meant = |(name, ..): &(&str, _, _)| name.eq_ignore_ascii_case(word);
    match (QUERIES.into_iter().find(is_meant), DDNET_QUERIES.into_iter().find(is_meant)) {
        (_, Some(query)) if rules == Rules::Ddnet => Ok(query),
        (Some(query), _) => Ok(query),
        (None, Some((name, ..))) => bail!("`{name}` needs `--rules ddnet`"),
        (None, None) => {
            let added = if rules == Rules::Ddnet { &DDNET_QUERIES[1..] } else { &[] };
            let names: Vec<_> = QUERIES.iter().chain(added).map(|(name, ..)| *name).collect();
            bail!("unknown query {}; use one of {}", quoted(word), names.join(", "))
        }
    }
}
