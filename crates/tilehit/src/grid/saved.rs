//! The saved form of a grid.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::stand_ins::cells_under;
use crate::error::{Cause, Error};
use crate::{Cell, Grid, Layout, Outline, OutlineId, Outside, Tile, Vec2};

/// The outlines' bounds may cover this many cells between them. Each is visited as it loads.
const MAX_COVERED_CELLS: u64 = 1 << 28;

#[derive(Serialize, Deserialize)]
struct SavedGrid {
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

crate::__saved_as!(Grid, SavedGrid, write, read);

fn write(grid: &Grid) -> SavedGrid {
    let runs = grid.swept_tiles().tiles.chunk_by(|a, b| a == b);
    let outlines = grid.outlines().map(|(id, outline)| SavedOutline {
        id,
        corners: outline.corners().collect(),
        has_inside: outline.has_inside(),
        kind: outline.kind(),
        on_tile: outline.stand_in(),
    });
    SavedGrid {
        size: grid.size(),
        tile_size: grid.layout.tile_size(),
        origin: grid.layout.origin(),
        outside: grid.outside,
        tiles: runs.map(|run| (run[0], run.len() as u32)).collect(),
        outlines: outlines.collect(),
        last_outline: grid.outline_set().map(|outlines| outlines.last_number),
    }
}

fn read(saved: SavedGrid) -> Result<Grid, Error> {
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
