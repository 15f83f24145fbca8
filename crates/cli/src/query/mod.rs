//! The query language: one line in, one line out.

mod answer;
mod ask;
mod bodies;

pub use answer::Answer;
use anyhow::{anyhow, bail};
pub use bodies::NumberedBodies;
use tilehit_characters::weapons::Weapon;
use tilehit_levels::files::quoted;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Point,
    Box,
    Grounded,
    Line,
    MovePoint,
    MoveBox,
    Shot(Weapon),
    Cell,
    Overlap,
    Ray,
    Cast,
    Slide,
    Put,
    Remove,
    Move,
    Bodies,
}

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

/// One question about a level.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    name: &'static str,
    kind: Kind,
    /// The body that it is about, if it takes one.
    id: u32,
    /// The numbers other than that, padded with zeros.
    numbers: [f32; 7],
}

impl Query {
    /// Reads a line. `None` if it is blank or a comment.
    ///
    /// # Errors
    ///
    /// For an unknown query, or wrong numbers.
    pub fn parse(line: &str) -> anyhow::Result<Option<Self>> {
        let mut words = line
            .trim_start_matches('\u{feff}')
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace();
        let Some(word) = words.next() else { return Ok(None) };
        let Some(&(name, usage, kind)) =
            QUERIES.iter().find(|(name, ..)| name.eq_ignore_ascii_case(word))
        else {
            bail!(
                "unknown query {}; use one of {}",
                quoted(word),
                QUERIES.map(|(name, ..)| name).join(", ")
            );
        };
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
        let mut numbers = [0.0; 7];
        for (number, (word, field)) in numbers.iter_mut().zip(fields) {
            *number = word.parse().map_err(|_| {
                anyhow!("{field} must be a number, not {}; write `{name} {usage}`", quoted(word))
            })?;
        }
        Ok(Some(Self { name, kind, id, numbers }))
    }
}
