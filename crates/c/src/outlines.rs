//! Shapes that are drawn freely, or on tiles.

use std::mem::MaybeUninit;

use tilehit::{Outline, OutlineId};

use crate::TilehitVec2;
use crate::buffers::{array, list, room};
use crate::grid::{TilehitGrid, TilehitTile, tile_from_bits, tile_to_bits, tiles};
use crate::status::{Result, TilehitStatus, answer, given, guard, unknown};

/// A polygon, or an open line.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitOutline {
    /// It blocks as a tile of this kind does.
    pub kind: TilehitTile,
    /// It is a polygon.
    pub has_inside: bool,
    /// The number of its corners.
    pub corner_count: usize,
}

fn named<T>(id: u32, find: impl FnOnce(OutlineId) -> Option<T>) -> Result<T> {
    OutlineId::from_number(id).and_then(find).ok_or_else(|| unknown(id, "outline of this grid"))
}

/// Adds an outline, which the swept queries meet and the classic ones don't.
///
/// # Safety
///
/// `corners` has `outline.corner_count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_add_outline(
    grid: Option<&mut TilehitGrid>,
    outline: TilehitOutline,
    corners: *const TilehitVec2,
    id: Option<&mut MaybeUninit<u32>>,
) -> TilehitStatus {
    answer(id, || {
        // SAFETY: the caller vouches for the array.
        let corners =
            unsafe { array(corners, outline.corner_count, "the corners") }?.iter().copied();
        let shape =
            if outline.has_inside { Outline::polygon(corners) } else { Outline::line(corners) };
        let shape = shape?.with_kind(tile_from_bits(outline.kind)?);
        Ok(given(grid, "the grid")?.0.grid.add_outline(shape)?.number())
    })
}

/// Takes an outline out.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_grid_remove_outline(
    grid: Option<&mut TilehitGrid>,
    id: u32,
) -> TilehitStatus {
    guard(|| {
        let grid = &mut given(grid, "the grid")?.0.grid;
        named(id, |id| grid.remove_outline(id)).map(drop)
    })
}

/// Lists the ids of a grid's outlines. `count` may be more than there was room for.
///
/// # Safety
///
/// `ids` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_outlines(
    grid: Option<&TilehitGrid>,
    ids: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> TilehitStatus {
    answer(count, || {
        // SAFETY: the caller vouches for the array.
        let ids = unsafe { room(ids, capacity) }?;
        Ok(list(ids, tiles(grid)?.outlines().map(|(id, _)| id.number())))
    })
}

/// Gives an outline, and as many of its corners as there is room for.
///
/// # Safety
///
/// `corners` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_outline(
    grid: Option<&TilehitGrid>,
    id: u32,
    corners: *mut TilehitVec2,
    capacity: usize,
    outline: Option<&mut MaybeUninit<TilehitOutline>>,
) -> TilehitStatus {
    answer(outline, || {
        // SAFETY: the caller vouches for the array.
        let (grid, corners) = (tiles(grid)?, unsafe { room(corners, capacity) }?);
        let found = named(id, |id| grid.outline(id))?;
        Ok(TilehitOutline {
            kind: tile_to_bits(found.kind()),
            has_inside: found.has_inside(),
            corner_count: list(corners, found.corners().map(Into::into)),
        })
    })
}
