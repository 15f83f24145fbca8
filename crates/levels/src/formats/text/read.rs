use tilehit::{Cell, Grid, Layout, Outside, Tile, Vec2};

use super::settings::Setting;
use super::{DEFAULT_TILE_SIZE, entity_of, tile_of};
use crate::error::{Context, Result, fail};
use crate::formats::shared::placing::check_entity_count;
use crate::import::Import;
use crate::io::lines::lines;
use crate::{Entity, EntityKind, Level};

/// What the lines so far have said.
#[derive(Default)]
struct Draft<'a> {
    rows: Vec<&'a [u8]>,
    lettered: Vec<(EntityKind, Cell)>,
    tile_size: Option<[f32; 2]>,
    origin: Vec2,
    outside: Outside,
    entities: Vec<Entity>,
    /// With the line that each is on.
    tiles: Vec<(u32, Cell, Tile)>,
    has_comments: bool,
}

pub(crate) fn read(text: &str, import: &mut Import) -> Result<Level> {
    let mut draft = Draft::default();
    for (line, content) in (1..).zip(lines(text).map(str::trim_end)) {
        if let Some(setting) = content.trim_start().strip_prefix(';') {
            draft.add_setting(line, setting, import);
        } else if !content.is_empty() {
            draft.add_row(line, content)?;
        }
        check_entity_count(draft.entities.len() + draft.lettered.len())
            .at(format_args!("line {line}"))?;
    }
    draft.into_level(import)
}

impl<'a> Draft<'a> {
    fn add_setting(&mut self, line: u32, text: &str, import: &mut Import) {
        let setting = Setting::parse(text).unwrap_or_else(|why| {
            import.warn(format_args!(
                "line {line} looks like a setting, and is taken as a comment: {why}"
            ));
            None
        });
        match setting {
            Some(Setting::TileSize(size)) => self.tile_size = Some(size),
            Some(Setting::Origin(origin)) => self.origin = origin,
            Some(Setting::Outside(outside)) => self.outside = outside,
            Some(Setting::Tile(cell, tile)) => self.tiles.push((line, cell, tile)),
            Some(Setting::Entity(entity)) => self.entities.push(entity),
            None => self.has_comments = true,
        }
    }

    fn add_row(&mut self, line: u32, row: &'a str) -> Result<()> {
        const MOST: usize = Layout::MAX_SIDE as usize;
        for (column, letter) in (0..).zip(row.chars()).take(MOST) {
            if matches!(letter, ' ' | '.' | '#')
                || u8::try_from(letter).ok().and_then(tile_of).is_some()
            {
                continue;
            }
            let Some(kind) = entity_of(letter) else {
                fail!(
                    "line {line}, column {}: {letter:?} is no tile of a text level; use . # x N = / \\ 7 F | ~ or S",
                    column + 1
                );
            };
            self.lettered.push((kind, Cell::new(column, self.rows.len() as i32)));
        }
        if row.len() > MOST || self.rows.len() == MOST {
            fail!(TooLarge, "line {line}: there are more rows or columns than the limit of {MOST}");
        }
        self.rows.push(row.as_bytes());
        Ok(())
    }

    fn into_level(self, import: &mut Import) -> Result<Level> {
        let Some(columns) = self.rows.iter().map(|row| row.len()).max() else {
            fail!("there are no rows of tiles, only lines that start with `;`");
        };
        let size = [columns as u32, self.rows.len() as u32];
        let layout = Layout::new(size, self.tile_size.unwrap_or(DEFAULT_TILE_SIZE), self.origin)?;
        let tiles: [Tile; 256] =
            std::array::from_fn(|letter| tile_of(letter as u8).unwrap_or_default());
        let mut level = Level::new(Grid::from_fn(layout, |cell| {
            let letter = self.rows[cell.row as usize].get(cell.column as usize);
            letter.map_or(Tile::EMPTY, |&letter| tiles[usize::from(letter)])
        })?);
        level.grid.set_outside(self.outside);
        for (line, cell, tile) in self.tiles {
            if let Err(why) = level.grid.set(cell, tile) {
                import.warn(format_args!("line {line} is skipped: {why}"));
            }
        }
        let centered = |(kind, cell): (_, Cell)| Entity::new(kind, layout.cell_bounds(cell).center);
        level.entities = self.lettered.into_iter().map(centered).chain(self.entities).collect();
        level.source.has_comments = self.has_comments;
        Ok(level)
    }
}
