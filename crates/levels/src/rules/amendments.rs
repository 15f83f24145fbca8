//! What the editor has changed in a level, and the level's own file can't hold.

use std::collections::HashSet;

use tilehit::{Cell, Layout, Outline, Tile};

use crate::error::{Context, Result};
use crate::import::Import;
use crate::io::escape::quoted;
use crate::model::{
    ArtCollision, CellCollision, cells_between, free_outlines, pair_up, recut_grid, shifted, united,
};
use crate::shapes::TypedShape;
use crate::{Entity, Format, Level, Tileset};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Amendments {
    /// As [`Options::layer`](crate::Options::layer).
    pub(crate) collision_layer: Option<String>,
    pub(crate) tiles: Vec<GivenTile>,
    /// Each with the name of its level, if the file has several.
    pub(crate) changes: Vec<(Option<String>, Change)>,
}

/// The collision that a tile of a tileset has been given.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GivenTile {
    pub(crate) tileset: TilesetName,
    pub(crate) local_id: u32,
    pub(crate) kind: Tile,
    pub(crate) shapes: Vec<TypedShape>,
}

/// A name, and the number of earlier tilesets that have it too.
pub(crate) type TilesetName = (String, usize);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Some cells of a row, counted from the world's (0, 0).
    Cells {
        first: Cell,
        columns: u32,
        collision: CellCollision,
    },
    Outline {
        outline: Outline,
        is_removed: bool,
    },
    /// One that is removed is known by its id, or else by its name and position.
    Entity {
        entity: Box<Entity>,
        is_removed: bool,
    },
}

pub(crate) fn tileset_names(tilesets: &[Tileset]) -> Vec<TilesetName> {
    crate::names::with_namesakes(tilesets.iter().map(|tileset| tileset.name.as_str()))
}

/// A grid's first cell, counted from the world's (0, 0). That of an infinite map moves as it grows.
pub(crate) fn first_cell(layout: &Layout) -> [i32; 2] {
    let (origin, tile) = (layout.origin(), layout.tile_size());
    [origin.x / tile.x, origin.y / tile.y].map(|cells| (cells + 0.25).floor() as i32)
}

impl Amendments {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Takes those of a file that bear on one of its levels.
    pub(crate) fn add_for_level(&mut self, file: &Self, name: Option<&str>, is_first: bool) {
        self.collision_layer = self.collision_layer.take().or(file.collision_layer.clone());
        self.tiles.extend_from_slice(&file.tiles);
        let own = file.changes.iter().filter(|(level, _)| is_about(level, name, is_first));
        self.changes.extend(own.cloned());
    }

    /// The names of the levels that it changes, and that aren't among these.
    pub(crate) fn strays<'a>(&'a self, levels: &[String]) -> HashSet<&'a str> {
        let mut named: HashSet<_> =
            self.changes.iter().filter_map(|(level, _)| level.as_deref()).collect();
        levels.iter().for_each(|level| _ = named.remove(level.as_str()));
        named
    }

    pub(crate) fn apply(&self, level: &mut Level, import: &mut Import) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        self.give_tiles(level, import)?;
        self.change_cells(level, import)?;
        self.change_outlines(level, import)?;
        self.change_entities(level, import)?;
        level.source.chosen_layer.clone_from(&self.collision_layer);
        level.source.collision += "; amended by its rules file";
        Ok(())
    }

    fn give_tiles(&self, level: &mut Level, import: &mut Import) -> Result<()> {
        let names = tileset_names(&level.tilesets);
        for given in &self.tiles {
            // Another level of the file may be the one that uses it.
            let Some(place) = names.iter().position(|name| *name == given.tileset) else {
                continue;
            };
            let user = level.layers.iter().find(|layer| layer.tilesets.contains(&place));
            let cell = user.map_or(level.grid.layout().tile_size(), |layer| layer.cell_in_pixels());
            let outlines = given.shapes.iter().map(|it| it.on_tile(cell.to_array().map(f64::from)));
            let outlines = outlines
                .collect::<Result<Vec<_>>>()
                .at(format_args!("the shape of tile {}", given.local_id))?;
            let tileset = &mut level.tilesets[place];
            let id = tileset.first_id.saturating_add(given.local_id);
            tileset.tiles.entry(id).or_default().give(given.kind, outlines, cell);
        }
        // The game has only a map's game layer, so that stays the truth.
        if self.tiles.is_empty() || level.source.format == Some(Format::Teeworlds) {
            return Ok(());
        }
        let mut art = ArtCollision::new(level);
        let is_given = |layer: usize, tile| {
            level.info_of(&level.layers[layer], tile).is_some_and(|info| info.is_given)
        };
        for cell in art.cells_with(level, is_given) {
            put(art.at(level, cell).unwrap_or_default(), cell, level, import)?;
        }
        Ok(())
    }

    fn change_cells(&self, level: &mut Level, import: &mut Import) -> Result<()> {
        if level.is_infinite() {
            self.make_room(level)?;
        }
        let layout = *level.grid.layout();
        let [left, top] = first_cell(&layout);
        for (_, change) in &self.changes {
            let Change::Cells { first, columns, collision } = change else { continue };
            import.budgets.covered_cells.spend((*columns).into())?;
            for step in 0..*columns {
                let column = first.column.saturating_sub(left).saturating_add_unsigned(step);
                let cell = Cell::new(column, first.row.saturating_sub(top));
                if layout.index_of(cell).is_none() {
                    import.warn(format_args!("the rules change cell {cell}, outside the level"));
                    break;
                }
                put(collision.clone(), cell, level, import)?;
            }
        }
        Ok(())
    }

    /// The grid of an infinite map ends where its file's collision does.
    fn make_room(&self, level: &mut Level) -> Result<()> {
        let old = *level.grid.layout();
        let to_grid = first_cell(&old).map(i32::saturating_neg);
        let mut whole = old;
        for (_, change) in &self.changes {
            let Change::Cells { first, columns, .. } = *change else { continue };
            let corner = old.cell_corner(shifted(first, to_grid));
            let row = Layout::new([columns.max(1), 1], old.tile_size(), corner)?;
            whole = united(&whole, &row).unwrap_or(Ok(whole))?;
        }
        if whole != old {
            let first = cells_between(&old, &whole).unwrap_or_default();
            level.grid = recut_grid(&level.grid, whole, first)?;
        }
        Ok(())
    }

    fn change_outlines(&self, level: &mut Level, import: &mut Import) -> Result<()> {
        let of_sort = |removed: bool| -> Vec<Outline> {
            let of_change = |(_, change): &(_, Change)| match change {
                Change::Outline { outline, is_removed } if *is_removed == removed => {
                    Some(outline.clone())
                }
                _ => None,
            };
            self.changes.iter().filter_map(of_change).collect()
        };
        let (ids, own): (Vec<_>, Vec<_>) =
            free_outlines(&level.grid).map(|(id, outline)| (id, outline.clone())).unzip();
        let partners = |others: &[Outline]| pair_up(others, &own, |it| it.bounds().center);
        for place in partners(&of_sort(true)).into_iter().flatten() {
            level.grid.remove_outline(ids[place]);
        }
        let added = of_sort(false);
        for (partner, outline) in partners(&added).into_iter().zip(added) {
            if partner.is_none() {
                import.budgets.spend_on_placing(&outline, level.grid.layout())?;
                level.grid.add_outline(outline)?;
            }
        }
        Ok(())
    }

    fn change_entities(&self, level: &mut Level, import: &mut Import) -> Result<()> {
        let key = |entity: &Entity| match entity.id.as_str() {
            "" => (entity.name.clone(), Some(entity.position.to_array().map(f32::to_bits))),
            id => (id.to_owned(), None),
        };
        let (mut removed, mut added) = (HashSet::new(), Vec::new());
        for (_, change) in &self.changes {
            match change {
                Change::Entity { entity, is_removed: true } => _ = removed.insert(key(entity)),
                Change::Entity { entity, .. } => added.push(Entity::clone(entity)),
                _ => {}
            }
        }
        level.entities.retain(|entity| !removed.remove(&key(entity)));
        for (name, _) in removed {
            import.warn(format_args!("the rules remove entity {}, which is gone", quoted(&name)));
        }
        let partners = pair_up(&added, &level.entities, |entity| entity.position);
        for (entity, _) in added.into_iter().zip(partners).filter(|(_, it)| it.is_none()) {
            import.budgets.details.spend(entity.detail_bytes())?;
            level.entities.push(entity);
        }
        Ok(())
    }
}

/// A change that names no level is about the first.
pub(crate) fn is_about(level: &Option<String>, name: Option<&str>, is_first: bool) -> bool {
    level.as_deref().map_or(is_first, |level| Some(level) == name)
}

fn put(collision: CellCollision, cell: Cell, level: &mut Level, import: &mut Import) -> Result<()> {
    for outline in &collision.outlines {
        import.budgets.spend_on_placing(outline, level.grid.layout())?;
    }
    collision.put(&mut level.grid, cell);
    Ok(())
}
