//! The lines of a text level that start with `;`.

use tilehit::{Cell, Outside, Tile, Vec2};

use crate::error::{Error, Result, fail};
use crate::escape::quoted;
use crate::names::parse_tile_size;
use crate::shapes::TypedShape;
use crate::{Entity, EntityKind};

pub(super) enum Setting {
    TileSize([f32; 2]),
    Origin(Vec2),
    Outside(Outside),
    Tile(Cell, Tile),
    Entity(Entity),
    /// A letter of the rows that stands for a shape.
    Shape(u8, Tile, TypedShape),
    /// An outline in the world's pixels. If it is part of a tile, it has that cell and its stand-in.
    Outline(Tile, Option<(Cell, Tile)>, TypedShape),
    /// The rows show the stand-ins of the outlines.
    StandIns,
}

impl Setting {
    /// Reads what follows the `;`. `None` for a comment, and an error for a line that looks like a
    /// setting and isn't one.
    pub(super) fn parse(text: &str) -> Result<Option<Self>> {
        if let Some(value) = after_key(text, "tile-size") {
            let size = without_remark(value).trim_end_matches("px");
            return Ok(Some(Self::TileSize(parse_tile_size(size).map_err(Error::malformed)?)));
        }
        if let Some(value) = after_key(text, "outside") {
            return Ok(Some(Self::Outside(without_remark(value).parse()?)));
        }
        if after_key(text, "stand-ins").is_some_and(|rest| without_remark(rest).is_empty()) {
            return Ok(Some(Self::StandIns));
        }
        let has_digit = |value: &&str| value.contains(|letter: char| letter.is_ascii_digit());
        if after_key(text, "shape").filter(has_digit).is_some() {
            // The letter may be one that otherwise only separates a key from its value.
            return Self::shape(first_word(text).1).map(Some);
        }
        if let Some(value) = after_key(text, "outline").filter(has_digit) {
            return Self::outline(without_remark(value)).map(Some);
        }
        // The other keys are everyday words, so they count only before a number.
        let numbers_after = |key| after_key(text, key).filter(|value| starts_with_number(value));
        if let Some(value) = numbers_after("origin") {
            return Ok(Some(Self::Origin(pair(value)?.0)));
        }
        if let Some(value) = numbers_after("tile") {
            let (cell, kind) = pair(value)?;
            let cell = cell.to_array().map(|index| index as i32).into();
            return Ok(Some(Self::Tile(cell, without_remark(kind).parse()?)));
        }
        let entity = EntityKind::all().find_map(|kind| Some((kind, numbers_after(kind.name())?)));
        let Some((kind, value)) = entity else { return Ok(None) };
        let (position, name) = pair(value)?;
        let name = if name.is_empty() { kind.name() } else { name }.to_owned();
        Ok(Some(Self::Entity(Entity { name, ..Entity::new(kind, position) })))
    }

    fn shape(value: &str) -> Result<Self> {
        let (letter, rest) = first_word(value);
        let (kind, shape) = first_word(without_remark(rest));
        match letter.as_bytes() {
            &[letter] if letter != b';' => Ok(Self::Shape(letter, kind.parse()?, shape.parse()?)),
            _ => fail!(
                "{} is not one ASCII letter or sign; write `shape LETTER KIND SHAPE`",
                quoted(letter)
            ),
        }
    }

    fn outline(value: &str) -> Result<Self> {
        let (kind, rest) = first_word(value);
        let Some(rest) = after_key(rest, "on") else {
            return Ok(Self::Outline(kind.parse()?, None, rest.parse()?));
        };
        let (cell, rest) = pair(rest)?;
        let (stand_in, shape) = first_word(rest);
        let cell = cell.to_array().map(|index| index as i32).into();
        Ok(Self::Outline(kind.parse()?, Some((cell, stand_in.parse()?)), shape.parse()?))
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

/// The rest of a text that starts with a key, in any letter case, and however its words are joined.
fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut rest = text.trim();
    for (index, word) in key.split('-').enumerate() {
        if index > 0 {
            rest = rest.trim_start_matches([' ', '\t', '-', '_']);
        }
        let (start, after) = rest.split_at_checked(word.len())?;
        if !start.eq_ignore_ascii_case(word) {
            return None;
        }
        rest = after;
    }
    if rest.starts_with(char::is_alphabetic) {
        return None; // The key is only the start of a longer word.
    }
    Some(rest.trim_start_matches(|letter: char| letter.is_whitespace() || "=:(".contains(letter)))
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches(['-', '+', '.']).starts_with(|first: char| first.is_ascii_digit())
}

fn without_remark(value: &str) -> &str {
    value.split([';', '#']).next().unwrap_or_default().trim()
}

/// Two numbers, and what follows them.
fn pair(text: &str) -> Result<(Vec2, &str)> {
    let (x, rest) = number(text)?;
    let (y, rest) = number(rest)?;
    Ok((Vec2::new(x, y), rest))
}

fn number(text: &str) -> Result<(f32, &str)> {
    let is_end = |letter: char| letter.is_whitespace() || letter == ',';
    let (word, rest) = text.split_once(is_end).unwrap_or((text, ""));
    match word.trim_end_matches([')', ';']).parse::<f32>() {
        Ok(number) if number.is_finite() => Ok((number, rest.trim())),
        _ => fail!("it needs two numbers, and {} is not a number", quoted(word)),
    }
}
