//! Reading a query's line: the names, their numbers, comments, and what needs `--rules ddnet`.

use anyhow::{anyhow, bail};
use tilehit::{Cell, Filter, Shape, Tile};
use tilehit_characters::ddnet::Line;
use tilehit_characters::simulation::Rules;
use tilehit_characters::weapons::Weapon;
use tilehit_levels::internal::quoted;

use super::{Kind, Query};

/// Each query's name and the names of its numbers.
const QUERIES: [(&str, &str, Kind); 25] = [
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
    ("path", "X Y W H GOAL_X GOAL_Y", Kind::Path),
    ("flow", "X Y W H GOAL_X GOAL_Y", Kind::Flow),
    ("nearest", "X Y W H GOAL_X GOAL_Y", Kind::Nearest),
    ("cell-path", "COLUMN ROW COLUMN ROW", Kind::CellPath),
    ("tile", "COLUMN ROW KIND", Kind::Tile),
    ("filter", "[WORD...]", Kind::Filter),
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
        let (cells, tile, filter) = ([Cell::default(); 2], Tile::EMPTY, Filter::default());
        let mut query = Self { name, kind, id: 0, numbers: [0.0; 8], cells, tile, filter };
        if kind == Kind::Filter {
            query.filter = words.try_fold(filter, with_word)?;
            return Ok(Some(query));
        }
        let (wanted, given) = (usage.split(' ').count(), words.clone().count());
        if wanted != given {
            let numbers = match (kind, wanted) {
                (Kind::Tile, _) => "words",
                (_, 1) => "number",
                _ => "numbers",
            };
            bail!("`{name}` takes {wanted} {numbers}, not {given}; write `{name} {usage}`");
        }
        let mut number_count = 0;
        for (index, (word, field)) in words.zip(usage.split(' ')).enumerate() {
            let mistake = |what: &str| {
                anyhow!("{field} must be {what}, not {}; write `{name} {usage}`", quoted(word))
            };
            let whole_number = || word.parse().map_err(|_| mistake("a whole number"));
            match field {
                "ID" => {
                    query.id = word.parse().map_err(|_| {
                        let word = quoted(word);
                        anyhow!("ID must be a whole number from 0 to {}, not {word}", u32::MAX)
                    })?;
                }
                "COLUMN" => query.cells[index / 2].column = whole_number()?,
                "ROW" => query.cells[index / 2].row = whole_number()?,
                "KIND" => query.tile = word.parse()?,
                _ => {
                    query.numbers[number_count] = word.parse().map_err(|_| mistake("a number"))?;
                    number_count += 1;
                }
            }
        }
        Ok(Some(query))
    }
}

/// A filter with one more word, such as `+death` or `-one-way`.
fn with_word(filter: Filter, word: &str) -> anyhow::Result<Filter> {
    let (sign, name) = word.split_at_checked(1).unwrap_or_default();
    // `no-hook` is the one mark that makes a tile solid by itself.
    let is_mark = |tile: &Tile| {
        *tile == Tile::NO_HOOK || (tile.shape() == Shape::Empty && *tile != Tile::EMPTY)
    };
    match (sign, name.parse::<Tile>()) {
        ("-", Ok(Tile::ONE_WAY)) => Ok(filter.ignoring_one_way()),
        ("-", Ok(tile)) if is_mark(&tile) => {
            let flags = if tile == Tile::NO_HOOK { tilehit::Flags::NO_HOOK } else { tile.flags() };
            Ok(filter.ignoring_flags(flags).ignoring_tags(tile.tags()))
        }
        ("+", Ok(tile)) if is_mark(&tile) => {
            Ok(filter.blocking_flags(tile.flags()).blocking_tags(tile.tags()))
        }
        _ => bail!(
            "{} is not a word of a filter; write + or - before death, no-hook or tag0 to tag7, or write -one-way",
            quoted(word)
        ),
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
