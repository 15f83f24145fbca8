//! Tile ids with separators between them, as Tiled, LDtk and spreadsheets export them.

#[cfg(feature = "save-back")]
mod splice;

#[cfg(feature = "save-back")]
pub(super) use splice::splice;
use tilehit::Layout;

use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::import::{Document, Import};
use crate::io::lines::lines;
use crate::model::{Abilities, Ability, EntityStorage};
use crate::vocabulary::{Sort, words};
use crate::{ArtTile, Flips, Tileset};

/// What can be saved into a CSV file.
pub(super) const ABILITIES: Abilities = Abilities {
    change_layers: Ability::No("a CSV file is one layer"),
    entities: EntityStorage::None,
    art: false,
    ..Abilities::LAYERS
};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// A CSV file has no tile size, so it gets that of text levels.
const TILE_SIZE: [f32; 2] = [32.0; 2];

/// Whether one of the first lines is numbers and separators, and not a row of a text level.
pub(super) fn looks_like(text: &str) -> bool {
    let is_numeric = |line: &str| {
        // `7` is also a slope in a text level, so it counts as a digit only beside a separator.
        let is_digit =
            |letter: char| letter.is_ascii_digit() && (letter != '7' || line.contains(SEPARATORS));
        let fits_numbers =
            |letter: char| letter.is_ascii_digit() || ",;\t -+.\"eE".contains(letter);
        line.contains(is_digit) && line.chars().take(200).all(fits_numbers)
    };
    let filled = lines(text).map(str::trim).filter(|line| !line.is_empty());
    let is_comment = |line: &&str| line.starts_with(';');
    // Words after a `;` are a text level's, whose settings can make a digit a tile.
    if filled.clone().take_while(is_comment).any(|line| line.contains(char::is_alphabetic)) {
        return false;
    }
    // Otherwise a row whose first cell is blank looks like a comment, and counts only if all do.
    let mut others = filled
        .clone()
        .filter(|line| !is_comment(line) && fields(line).next().is_some())
        .take(5)
        .peekable();
    if others.peek().is_some() {
        others.any(is_numeric)
    } else {
        filled.filter(|line| fields(line).next().is_some()).take(5).any(is_numeric)
    }
}

/// The fields of a line, without the blank ones at its end.
fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_padding = |letter: char| letter.is_whitespace() || letter == '"';
    let line = line.trim_end_matches(|letter| is_padding(letter) || SEPARATORS.contains(&letter));
    let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator));
    let fields =
        line.split(separator.unwrap_or(' ')).map(move |field| field.trim_matches(is_padding));
    fields.filter(move |field| separator.is_some() || !field.is_empty())
}

/// The whole number in a field. A spreadsheet may have written 3 as `3.0` or `3,00`.
fn number(field: &str) -> Option<i64> {
    let digits = match field.split_once(['.', ',']) {
        Some((whole, "" | "0" | "00")) => whole,
        _ => field,
    };
    digits.parse().ok().filter(|number| (i32::MIN.into()..=u32::MAX.into()).contains(number))
}

/// The lines that are rows, with their numbers.
fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_hint =
        |line: &str| line.trim().get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="));
    let lines = (1..).zip(lines(text)).filter(move |(_, line)| !is_hint(line));
    let is_filled = |line: &str| fields(line).next().is_some();
    // A spreadsheet may leave empty cells blank. Then a row can be short, or all separators. A tab
    // alone is only a blank line, unless tabs are this file's separator.
    let has_tabs = lines.clone().any(|(_, line)| is_filled(line) && line.trim().contains('\t'));
    let is_row = move |(_, line): &(usize, &str)| {
        is_filled(line) || line.contains([',', ';']) || has_tabs && line.contains('\t')
    };
    lines.filter(is_row)
}

pub(super) fn read(text: &str, import: &mut Import) -> Result<Document> {
    let rows = rows(text);

    // The size comes first, so that a file is refused as soon as it passes the limits.
    let mut layout = Layout::new([1, 1], TILE_SIZE, [0.0; 2])?;
    for (count, (line, content)) in (1..).zip(rows.clone()) {
        let columns = fields(content).count().try_into().unwrap_or(u32::MAX);
        let size = [layout.size()[0].max(columns), count];
        layout = Layout::new(size, TILE_SIZE, [0.0; 2]).at(format_args!("line {line}"))?;
    }
    let columns = layout.size()[0] as usize;
    let mut layer = import.layer(import.name, layout, 0)?;

    let all_fields = || rows.clone().flat_map(|(_, line)| fields(line));
    let has_blanks = all_fields().any(str::is_empty);
    // Tiled writes -1 for an empty cell, and then 0 is a tile. 0 is also a tile if a rule names it.
    let rules_name_zero = import.options.rules.as_ref().is_some_and(|rules| {
        rules.kind_of_id(import.name, 0) != rules.kind_of_id(import.name, u32::MAX)
    });
    let empty =
        if all_fields().any(|field| number(field) == Some(-1)) || rules_name_zero { -1 } else { 0 };

    for ((line, content), cells) in rows.zip(layer.cells_mut().chunks_exact_mut(columns)) {
        for ((column, field), cell) in (1..).zip(fields(content)).zip(cells) {
            *cell = match number(field) {
                Some(id) if id == empty => ArtTile::NONE,
                // Tiled exports a flipped tile's bits as a signed number.
                Some(id) if !(-1000..0).contains(&id) => {
                    ArtTile::new(id as u32 & 0x0fff_ffff, Flips::from_bits(id as u32 >> 29))
                }
                None if field.is_empty() => ArtTile::NONE,
                _ => fail!(
                    "line {line}, field {column}: {} is not a tile id; a CSV level has only whole numbers, and no header",
                    quoted(field)
                ),
            };
        }
        let count = fields(content).count();
        if (1..columns).contains(&count)
            && !has_blanks
            && content.matches(SEPARATORS).count() + 1 < columns
        {
            fail!("line {line} has {count} ids, but others have {columns}");
        }
    }
    // If the file has only one id, that can only be the wall. Otherwise the file's name decides.
    let ids = || layer.cells.iter().filter_map(|tile| tile.id());
    let is_solid = ids().min() == ids().max()
        || words(import.name)
            .last()
            .is_some_and(|word| matches!(Sort::of(word), Sort::Collision | Sort::Walls));
    if is_solid {
        layer.solid_mark = Some(true);
    }
    Ok(Document { layers: vec![layer], tilesets: vec![Tileset::default()], ..Document::default() })
}
