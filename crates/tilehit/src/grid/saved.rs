//! The saved form of a grid.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::stand_ins::cells_under;
use crate::error::{Cause, Error};
use crate::{
    Cell, Grid, Layout, Outline, OutlineId, Outside, Surface, SurfaceId, Tags, Tile, Vec2,
};

/// The outlines' bounds may cover this many cells between them. Each is visited as it loads.
const MAX_COVERED_CELLS: u64 = 1 << 28;

/// Version 2 of a grid.
#[derive(Serialize, Deserialize)]
struct SavedGrid {
    collision: SavedCollision,
    surfaces: SavedSurfaces,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedSurfaces {
    list: Vec<Surface>,
    /// Each cell's surface with how often it repeats, row by row. Empty if the list is.
    by_cell: Vec<(Option<SurfaceId>, u32)>,
    by_tag: [Option<SurfaceId>; 8],
}

/// The tiles and outlines, which were all of version 1.
#[derive(Serialize, Deserialize)]
struct SavedCollision {
    size: [u32; 2],
    tile_size: Vec2,
    origin: Vec2,
    outside: Outside,
    /// Each tile with how often it repeats, row by row.
    tiles: Vec<(Tile, u32)>,
    /// Lowest id first.
    outlines: Vec<SavedOutline>,
    /// The number that the last new outline got, if there has been one.
    last_outline: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct SavedOutline {
    id: OutlineId,
    corners: Vec<Vec2>,
    has_inside: bool,
    kind: Tile,
    on_tile: Option<(Cell, Tile)>,
}

crate::__saved_as!(Grid, SavedGrid, write, read, version 1: SavedCollision, migrate);

fn migrate(collision: SavedCollision) -> SavedGrid {
    SavedGrid { collision, surfaces: SavedSurfaces::default() }
}

fn write(grid: &Grid) -> SavedGrid {
    let mut saved = SavedSurfaces::default();
    if let Some(surfaces) = &grid.surfaces {
        let runs = surfaces.by_cell.chunk_by(|a, b| a == b);
        saved.list.clone_from(&surfaces.list);
        saved.by_cell = runs.map(|run| (run[0], run.len() as u32)).collect();
        saved.by_tag = surfaces.by_tag;
    }
    SavedGrid { collision: write_collision(grid), surfaces: saved }
}

fn read(SavedGrid { collision, surfaces }: SavedGrid) -> Result<Grid, Error> {
    let mut grid = read_collision(collision)?;
    let count: u64 = surfaces.by_cell.iter().map(|&(_, count)| u64::from(count)).sum();
    if count != 0 && count != grid.layout.cell_count() as u64 {
        return Err(Cause::BadSave("the surfaces don't fill the grid").into());
    }
    // Scaling a grid can make two surfaces equal, and each must keep its id all the same.
    for surface in &surfaces.list {
        grid.add_surface(surface.clone())?;
    }
    if let Some(added) = &mut grid.surfaces {
        alloc::sync::Arc::make_mut(added).list = surfaces.list;
    }
    let ids = surfaces.by_cell.into_iter().flat_map(|(id, count)| (0..count).map(move |_| id));
    for (cell, id) in grid.layout.cells().zip(ids) {
        grid.set_surface(cell, id)?;
    }
    for (tag, id) in surfaces.by_tag.into_iter().enumerate() {
        grid.set_surface_of_tags(Tags::from_bits(1 << tag), id)?;
    }
    Ok(grid)
}

fn write_collision(grid: &Grid) -> SavedCollision {
    let runs = grid.swept_tiles().tiles.chunk_by(|a, b| a == b);
    let outlines = grid.outlines().map(|(id, outline)| SavedOutline {
        id,
        corners: outline.corners().collect(),
        has_inside: outline.has_inside(),
        kind: outline.kind(),
        on_tile: outline.stand_in(),
    });
    SavedCollision {
        size: grid.size(),
        tile_size: grid.layout.tile_size(),
        origin: grid.layout.origin(),
        outside: grid.outside,
        tiles: runs.map(|run| (run[0], run.len() as u32)).collect(),
        outlines: outlines.collect(),
        last_outline: grid.outline_set().map(|outlines| outlines.last_number),
    }
}

fn read_collision(saved: SavedCollision) -> Result<Grid, Error> {
    let layout = Layout::new(saved.size, saved.tile_size, saved.origin)?;
    let count: u64 = saved.tiles.iter().map(|&(_, count)| u64::from(count)).sum();
    if count != layout.cell_count() as u64 {
        return Err(Cause::BadSave("the tiles don't fill the grid").into());
    }
    if !saved.outlines.is_sorted_by(|a, b| a.id < b.id) {
        return Err(Cause::BadSave("the outlines' ids are out of order").into());
    }
    let mut tiles = saved.tiles.into_iter().flat_map(|(tile, count)| (0..count).map(move |_| tile));
    let mut grid = Grid::from_fn(layout, |_| tiles.next().unwrap_or_default())?;
    grid.outside = saved.outside;

    let outlines =
        saved.outlines.into_iter().map(|saved| Ok((saved.id, read_outline(&grid, saved)?)));
    let outlines = outlines.collect::<Result<Vec<_>, Error>>()?;
    let covered = outlines.iter().map(|(_, outline)| cells_under(&layout, outline).count());
    if covered.sum::<u64>() > MAX_COVERED_CELLS {
        return Err(Cause::BadSave("its outlines cover more than 2^28 cells between them").into());
    }
    if saved.last_outline.is_some() || !outlines.is_empty() {
        grid.outlines_mut().last_number = saved.last_outline.unwrap_or_default();
    }
    outlines.into_iter().for_each(|(id, outline)| grid.insert_outline(id, outline));
    Ok(grid)
}

/// A polygon isn't tested for crossing itself, since rounding may have made a moved one do so.
fn read_outline(grid: &Grid, saved: SavedOutline) -> Result<Outline, Error> {
    let outline = Outline::new(saved.corners, saved.has_inside)?.with_kind(saved.kind);
    let Some((cell, stand_in)) = saved.on_tile else { return Ok(outline) };
    grid.index_of(cell.into())?;
    Ok(outline.on_tile(cell, stand_in))
}
