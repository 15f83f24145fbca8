//! Text levels: one character a tile, and settings on lines that start with `;`.

use std::collections::HashMap;
use std::fmt::Write;

use tilehit::{Cell, Grid, Layout, Outside, Shape, Tile, Vec2};

use super::{cell_index, counted, entities_by_cell, is_plain};
use crate::error::{Context, Error, Result, fail};
use crate::import::MAX_ENTITIES;
use crate::{Entity, EntityKind, LADDER, Level, WATER, files};

const DEFAULT_TILE_SIZE: [f32; 2] = [32.0; 2];

const TILES: [(u8, Tile); 11] = [
    (b'.', Tile::EMPTY),
    (b'#', Tile::SOLID),
    (b'x', Tile::DEATH),
    (b'N', Tile::NO_HOOK),
    (b'=', Tile::ONE_WAY),
    (b'/', Tile::new(Shape::SlopeBottomRight)),
    (b'\\', Tile::new(Shape::SlopeBottomLeft)),
    (b'7', Tile::new(Shape::SlopeTopRight)),
    (b'F', Tile::new(Shape::SlopeTopLeft)),
    (b'|', Tile::EMPTY.with_tags(LADDER)),
    (b'~', Tile::EMPTY.with_tags(WATER)),
];

fn tile_of(letter: u8) -> Option<Tile> {
    TILES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|&(_, tile)| tile)
}

fn entity_of(letter: char) -> Option<EntityKind> {
    EntityKind::all()
        .find(|kind| *kind != EntityKind::Other && kind.letter().eq_ignore_ascii_case(&letter))
}

#[derive(Default)]
struct Settings {
    tile_size: Option<[f32; 2]>,
    origin: Vec2,
    outside: Outside,
    entities: Vec<Entity>,
    /// With the line that each is on.
    tiles: Vec<(usize, Cell, Tile)>,
}

impl Settings {
    /// A line is a setting if its first word is one and a number follows. Otherwise it is a comment.
    fn read(&mut self, line: usize, text: &str) -> Result<()> {
        let (key, rest) = text.trim().split_once([' ', '\t', '=', ':']).unwrap_or((text, ""));
        let key = key.to_lowercase().replace('_', "-").replace("tilesize", "tile-size");
        let rest = rest.trim_start_matches([' ', '\t', '=', ':', '(']).trim_end();
        let starts_with_number = |text: &str| {
            text.starts_with(|first: char| first.is_ascii_digit() || "-+".contains(first))
        };
        let has_number =
            starts_with_number(rest) && (key != "tile" || starts_with_number(split_word(rest).1));
        let pair = || {
            let (x, (y, rest)) = (split_word(rest).0, split_word(split_word(rest).1));
            let number = |word: &str| {
                word.trim_end_matches([',', ')'])
                    .parse()
                    .ok()
                    .filter(|number: &f32| number.is_finite())
            };
            let vector = number(x).zip(number(y)).map(|(x, y)| (Vec2::new(x, y), rest));
            vector.ok_or_else(|| {
                Error::new(format_args!("`{key}` needs two numbers, not {x:.40?} and {y:.40?}"))
            })
        };
        match (key.as_str(), EntityKind::all().find(|kind| kind.name() == key)) {
            ("outside", _) if !rest.is_empty() && !rest.contains(' ') => {
                self.outside = rest.parse()?
            }
            _ if !has_number => {}
            ("tile-size", _) => {
                self.tile_size = Some(files::parse_tile_size(rest).map_err(Error::new)?)
            }
            ("origin", _) => self.origin = pair()?.0,
            ("tile", _) => {
                let (cell, kind) = pair()?;
                self.tiles.push((
                    line,
                    cell.to_array().map(|index| index as i32).into(),
                    kind.parse()?,
                ));
            }
            (_, Some(kind)) => {
                let (position, name) = pair()?;
                let name = if name.is_empty() { kind.name() } else { name }.to_owned();
                self.entities.push(Entity { kind, name, position });
            }
            _ => {}
        }
        Ok(())
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

pub(super) fn read(text: &str) -> Result<Level> {
    let kinds: Vec<_> = (0..128)
        .map(|letter| tile_of(letter).or(entity_of(letter.into()).map(|_| Tile::EMPTY)))
        .collect();
    let (mut settings, mut rows, mut letters) = (Settings::default(), Vec::new(), Vec::new());
    for (line, content) in
        (1..).zip(text.lines().map(str::trim_end)).filter(|(_, content)| !content.is_empty())
    {
        if let Some(setting) = content.trim_start().strip_prefix(';') {
            settings.read(line, setting).at(format_args!("line {line}"))?;
            if settings.entities.len() > MAX_ENTITIES {
                fail!("line {line}: there are more than {MAX_ENTITIES} entities");
            }
            continue;
        }
        for (column, letter) in
            (0..).zip(content.chars()).filter(|(_, letter)| !matches!(letter, ' ' | '.' | '#'))
        {
            if kinds.get(letter as usize).is_none_or(Option::is_none) {
                fail!(
                    "line {line}, column {}: {letter:?} is no tile of a text level; use . # x N = / \\ 7 F | ~ or S",
                    column + 1
                );
            }
            letters
                .extend(entity_of(letter).map(|kind| (kind, Cell::new(column, rows.len() as i32))));
        }
        rows.push(content.as_bytes());
        if rows.len() > Layout::MAX_SIDE as usize || letters.len() > MAX_ENTITIES {
            fail!(
                "line {line}: there are more than {} rows or {MAX_ENTITIES} entities",
                Layout::MAX_SIDE
            );
        }
    }
    let Some(columns) = rows.iter().map(|row| row.len()).max() else {
        fail!("there are no rows of tiles, only lines that start with `;`");
    };

    let size = [columns.try_into().unwrap_or(u32::MAX), rows.len() as u32];
    let layout =
        Layout::new(size, settings.tile_size.unwrap_or(DEFAULT_TILE_SIZE), settings.origin)?;
    let tile = |cell: Cell| kinds[usize::from(*rows[cell.row as usize].get(cell.column as usize)?)];
    let mut level = Level::new(Grid::from_fn(layout, |cell| tile(cell).unwrap_or(Tile::EMPTY))?);
    level.grid.set_outside(settings.outside);
    for (line, cell, tile) in settings.tiles {
        level.grid.set(cell, tile).at(format_args!("line {line}"))?;
    }
    level.entities = letters
        .into_iter()
        .map(|(kind, cell)| Entity::new(kind, layout.cell_bounds(cell).center))
        .collect();
    level.entities.extend(settings.entities);
    Ok(level)
}

/// The entities that are written as letters, by their cell's index.
fn lettered(level: &Level) -> HashMap<usize, &Entity> {
    entities_by_cell(level, |tile| tile == Tile::EMPTY)
}

pub(super) fn write(level: &Level) -> String {
    let (grid, layout, lettered) = (&level.grid, level.grid.layout(), lettered(level));
    let (tile_size, origin) = (layout.tile_size(), layout.origin());
    let mut settings = Vec::new();
    settings.extend(
        (tile_size.to_array() != DEFAULT_TILE_SIZE)
            .then(|| format!("tile-size {}x{}", tile_size.x, tile_size.y)),
    );
    settings.extend((origin != Vec2::ZERO).then(|| format!("origin {} {}", origin.x, origin.y)));
    settings
        .extend((grid.outside() != Outside::Empty).then(|| format!("outside {}", grid.outside())));
    for entity @ Entity { kind, name, position } in &level.entities {
        let letter = cell_index(layout, entity).and_then(|index| lettered.get(&index));
        if !letter.is_some_and(|&lettered| std::ptr::eq(lettered, entity)) {
            let name = if name == kind.name() { String::new() } else { files::printable(name) };
            settings.push(format!("{kind} {} {} {name}", position.x, position.y));
        }
    }

    let mut rows = String::with_capacity(layout.cell_count() + grid.size()[1] as usize);
    for (index, (cell, tile)) in grid.tiles().enumerate() {
        let letter_of = |tile| {
            TILES.iter().find(|(_, known)| *known == tile).map(|&(letter, _)| char::from(letter))
        };
        let letter = letter_of(tile).unwrap_or_else(|| {
            settings.push(format!("tile {} {} {tile}", cell.column, cell.row));
            letter_of(Tile::new(tile.shape())).unwrap_or('.')
        });
        rows.push(lettered.get(&index).map_or(letter, |entity| entity.kind.letter()));
        rows.extend((cell.column as u32 + 1 == grid.size()[0]).then_some('\n'));
    }
    // Without a setting, rows such as `7` or `DATA` would pass for another format.
    if settings.is_empty() && super::Format::of(rows.as_bytes()) != Ok(super::Format::Text) {
        settings.push("tile-size 32x32".to_owned());
    }
    let mut text = String::new();
    settings.iter().for_each(|setting| _ = writeln!(text, "; {}", setting.trim_end()));
    text + &rows
}

pub(super) fn losses(level: &Level) -> Vec<String> {
    let changed =
        lettered(level).values().filter(|entity| !is_plain(level.grid.layout(), entity)).count();
    let rest_of_map = level
        .original_map
        .as_ref()
        .map(|_| "all of the map but its collision and entities is left out".to_owned());
    counted(changed, "spawns lose their names and move to the middle of their tile")
        .into_iter()
        .chain(rest_of_map)
        .collect()
}
