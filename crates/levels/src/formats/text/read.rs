//! Reads a text level: first its settings, and then its rows.

use std::collections::BTreeMap;

use tilehit::{Cell, Grid, Layout, Outline, Outside, Tile, Vec2};

use super::settings::Setting;
use super::stand_ins::StandIns;
use super::{DEFAULT_TILE_SIZE, entity_of, tile_of};
use crate::error::{Context, Result, fail};
use crate::formats::shared::placing::check_entity_count;
use crate::import::Import;
use crate::import::budget::Budgets;
use crate::io::lines::lines;
use crate::model::Frame;
use crate::model::stand_in;
use crate::shapes::TypedShape;
use crate::{Entity, EntityKind, Level};

/// A shape takes about this many bytes for each letter of its line.
const SHAPE_COST: u64 = 8;

/// What the lines so far have said.
#[derive(Default)]
struct Draft<'a> {
    rows: Vec<&'a [u8]>,
    lettered: Vec<(EntityKind, Cell)>,
    tile_size: Option<[f32; 2]>,
    origin: Vec2,
    outside: Outside,
    entities: Vec<Entity>,
    /// The `; tile` settings, each after the number of its line.
    tiles: Vec<(u32, Cell, Tile)>,
    comments: Vec<String>,
    /// The `; shape` settings by their letter, each after the number of its line.
    shapes: BTreeMap<u8, Vec<(u32, Tile, TypedShape)>>,
    outlines: Vec<Outline>,
    shows_stand_ins: bool,
}

pub(crate) fn read(text: &str, import: &mut Import) -> Result<Level> {
    let mut draft = Draft::default();
    let lines =
        (1..).zip(lines(text).map(str::trim_end)).filter(|(_, content)| !content.is_empty());
    // The settings come first, since they can give the rows more letters.
    for (line, content) in lines.clone() {
        if let Some(setting) = content.trim_start().strip_prefix(';') {
            draft.add_setting(line, setting, import).at(format_args!("line {line}"))?;
        }
    }
    for (line, row) in lines.filter(|(_, content)| !content.trim_start().starts_with(';')) {
        draft.add_row(line, row)?;
        check_entity_count(draft.entities.len() + draft.lettered.len())
            .at(format_args!("line {line}"))?;
    }
    draft.into_level(import)
}

impl<'a> Draft<'a> {
    fn add_setting(&mut self, line: u32, text: &str, import: &mut Import) -> Result<()> {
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
            Some(Setting::Shape(letter, kind, shape)) => {
                import.budgets.details.spend(SHAPE_COST * text.len() as u64)?;
                self.shapes.entry(letter).or_default().push((line, kind, shape));
            }
            Some(Setting::Outline(kind, home, shape)) => {
                let tile_size = self.tile_size.unwrap_or(DEFAULT_TILE_SIZE).map(f64::from);
                let warn = |fault: std::fmt::Arguments| {
                    import.warn(format_args!("the outline on line {line} {fault}"))
                };
                for outline in shape.figure(tile_size).to_outlines(warn) {
                    Budgets::check_outline_count(self.outlines.len() + 1)?;
                    let mut outline = outline.with_kind(kind);
                    if let Some((cell, stand_in)) = home {
                        outline = outline.on_tile(cell, stand_in);
                    }
                    self.outlines.push(outline);
                }
            }
            Some(Setting::StandIns) => self.shows_stand_ins = true,
            None => self.comments.push(text.to_owned()),
        }
        check_entity_count(self.entities.len())
    }

    fn add_row(&mut self, line: u32, row: &'a str) -> Result<()> {
        const MOST: usize = Layout::MAX_SIDE as usize;
        let is_tile = |letter| tile_of(letter).is_some() || self.shapes.contains_key(&letter);
        for (column, letter) in (0..).zip(row.chars()).take(MOST) {
            if matches!(letter, ' ' | '.' | '#') || u8::try_from(letter).is_ok_and(is_tile) {
                continue;
            }
            let Some(kind) = entity_of(letter) else {
                fail!(
                    "line {line}, column {}: {letter:?} is not a tile of a text level; use . # x N = / \\ 7 F | ~ or S",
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

    /// Gives each cell whose letter is a shape its outlines.
    fn place_shapes(&self, grid: &mut Grid, import: &mut Import) -> Result<()> {
        if self.shapes.is_empty() {
            return Ok(());
        }
        let layout = *grid.layout();
        let size = layout.tile_size().to_array().map(f64::from);
        let mut by_letter = BTreeMap::new();
        for (&letter, shapes) in &self.shapes {
            let mut outlines = Vec::new();
            for (line, kind, shape) in shapes {
                let warn = |fault: std::fmt::Arguments| {
                    import.warn(format_args!("the shape on line {line} {fault}"))
                };
                for outline in shape.figure(size).to_outlines(warn) {
                    outlines.push(outline.with_kind(*kind));
                }
            }
            by_letter.insert(letter, (stand_in(&outlines, layout.tile_size()), outlines));
        }
        let in_cells = Frame::at(layout.origin().to_array().map(f64::from)).scaled(size);
        for (row, letters) in (0..).zip(&self.rows) {
            for (column, letter) in (0..).zip(*letters) {
                let Some((stand_in, outlines)) = by_letter.get(letter) else { continue };
                let frame = Frame::at(in_cells.point([column, row].map(f64::from)));
                for outline in outlines {
                    import.budgets.spend_on_outline(outline)?;
                    grid.add_outline(frame.place(outline)?.on_tile([column, row], *stand_in))?;
                }
            }
        }
        Ok(())
    }

    fn into_level(self, import: &mut Import) -> Result<Level> {
        let Some(columns) = self.rows.iter().map(|row| row.len()).max() else {
            fail!("there are no rows of tiles, only lines that start with `;`");
        };
        let size = [columns as u32, self.rows.len() as u32];
        let layout = Layout::new(size, self.tile_size.unwrap_or(DEFAULT_TILE_SIZE), self.origin)?;
        for outline in &self.outlines {
            import.budgets.spend_on_placing(outline, &layout)?;
        }
        let shown_outlines = if self.shows_stand_ins { &self.outlines[..] } else { &[] };
        let stand_ins = StandIns::of(layout, shown_outlines.iter())?;
        // The tile of each letter. A letter that stands for a shape gets its outlines below.
        let tiles: [Tile; 256] = std::array::from_fn(|letter| {
            let letter = letter as u8;
            if self.shapes.contains_key(&letter) {
                Tile::EMPTY
            } else {
                tile_of(letter).unwrap_or_default()
            }
        });
        let mut level = Level::new(Grid::from_fn(layout, |cell| {
            let letter = self.rows[cell.row as usize].get(cell.column as usize);
            stand_ins.under(cell, letter.map_or(Tile::EMPTY, |&letter| tiles[usize::from(letter)]))
        })?);
        drop(stand_ins);
        level.grid.set_outside(self.outside);
        for &(line, cell, tile) in &self.tiles {
            if let Err(why) = level.grid.set(cell, tile) {
                import.warn(format_args!("line {line} is skipped: {why}"));
            }
        }
        self.place_shapes(&mut level.grid, import)?;
        for outline in self.outlines {
            level.grid.add_outline(outline).at("an outline")?;
        }
        let centered = |(kind, cell): (_, Cell)| Entity::new(kind, layout.cell_bounds(cell).center);
        level.entities = self.lettered.into_iter().map(centered).chain(self.entities).collect();
        level.source.comments = self.comments;
        Ok(level)
    }
}
