//! Making and editing a grid.

use std::mem::MaybeUninit;

use tilehit::{Flags, Grid, Layout, Outside, Shape, Tags, Tile};
use tilehit_levels::Level;

use crate::TilehitVec2;
use crate::status::{Result, TilehitStatus, answer, bad_argument, given, guard, owned};

/// The tiles of a level, with its entities.
#[derive(Debug)]
pub struct TilehitGrid(pub(crate) Level);

/// A tile: one shape, plus any of TILEHIT_DEATH, TILEHIT_NO_HOOK and tags. Teeworlds' flags 1, 2
/// and 5 are tiles as they are.
pub type TilehitTile = u32;
/// No shape.
pub const TILEHIT_EMPTY: TilehitTile = 0;
/// The shape of the whole cell.
pub const TILEHIT_SOLID: TilehitTile = 1;
/// A flag: it kills.
pub const TILEHIT_DEATH: TilehitTile = 2;
/// A flag: a hook bounces off it.
pub const TILEHIT_NO_HOOK: TilehitTile = 4;
/// The shape of a ledge that blocks from above only.
pub const TILEHIT_ONE_WAY: TilehitTile = 8;
/// The shape of a floor that rises to the right.
pub const TILEHIT_SLOPE_BOTTOM_RIGHT: TilehitTile = 16;
/// The shape of a floor that rises to the left.
pub const TILEHIT_SLOPE_BOTTOM_LEFT: TilehitTile = 24;
/// The shape of a ceiling that falls to the right.
pub const TILEHIT_SLOPE_TOP_RIGHT: TilehitTile = 32;
/// The shape of a ceiling that falls to the left.
pub const TILEHIT_SLOPE_TOP_LEFT: TilehitTile = 40;
/// The bits of a tile that are its shape.
pub const TILEHIT_SHAPE_BITS: TilehitTile = 57;
/// The first of the game's own eight tags. Tag n is this shifted left by n.
pub const TILEHIT_TAG_0: TilehitTile = 256;

/// Beyond the border there is nothing.
pub const TILEHIT_OUTSIDE_EMPTY: u32 = 0;
/// Beyond the border there is wall.
pub const TILEHIT_OUTSIDE_SOLID: u32 = 1;
/// The border carries on for ever.
pub const TILEHIT_OUTSIDE_CLAMP: u32 = 2;

const SHAPES: [(TilehitTile, Shape); 7] = [
    (TILEHIT_EMPTY, Shape::Empty),
    (TILEHIT_SOLID, Shape::Full),
    (TILEHIT_ONE_WAY, Shape::OneWay),
    (TILEHIT_SLOPE_BOTTOM_RIGHT, Shape::SlopeBottomRight),
    (TILEHIT_SLOPE_BOTTOM_LEFT, Shape::SlopeBottomLeft),
    (TILEHIT_SLOPE_TOP_RIGHT, Shape::SlopeTopRight),
    (TILEHIT_SLOPE_TOP_LEFT, Shape::SlopeTopLeft),
];

#[inline]
pub(crate) fn tile_to_bits(tile: Tile) -> TilehitTile {
    tilehit::internal::to_bits(tile).into()
}

pub(crate) fn tile_from_bits(bits: TilehitTile) -> Result<Tile> {
    let shape = SHAPES
        .iter()
        .find(|(known, _)| *known == bits & TILEHIT_SHAPE_BITS)
        .map_or(Shape::Empty, |&(_, shape)| shape);
    let flag = |bit, flags| if bits & bit == 0 { Flags::NONE } else { flags };
    let flags = flag(TILEHIT_DEATH, Flags::DEATH) | flag(TILEHIT_NO_HOOK, Flags::NO_HOOK);
    let tile =
        Tile::new(shape).with_flags(flags).with_tags(Tags::from_bits((bits / TILEHIT_TAG_0) as u8));
    if tile_to_bits(tile) == bits {
        Ok(tile)
    } else {
        Err(bad_argument(format_args!("{bits} is no tile")))
    }
}

#[inline(always)]
pub(crate) fn tiles(grid: Option<&TilehitGrid>) -> Result<&Grid> {
    Ok(&given(grid, "the grid")?.0.grid)
}

/// Where a grid's cells lie, and how many entities it has.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitGridInfo {
    /// The number of columns.
    pub columns: u32,
    /// The number of rows.
    pub rows: u32,
    /// The size of a cell.
    pub tile_size: TilehitVec2,
    /// The top-left corner.
    pub origin: TilehitVec2,
    /// The number of entities.
    pub entity_count: usize,
}

/// A spawn, a pickup or another object.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitEntity {
    /// Teeworlds' tile id less 192, so 0 to 2 are spawns; or 11 for any other object.
    pub kind: u32,
    /// Its centre.
    pub position: TilehitVec2,
}

/// Makes an empty grid. The classic queries need 32 px tiles at (0, 0).
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_grid_new(
    columns: u32,
    rows: u32,
    tile_size: TilehitVec2,
    origin: TilehitVec2,
    grid: Option<&mut MaybeUninit<*mut TilehitGrid>>,
) -> TilehitStatus {
    answer(grid, || {
        let layout = Layout::new([columns, rows], tile_size, origin)?;
        Ok(owned(TilehitGrid(Level::new(Grid::from_fn(layout, |_| Tile::EMPTY)?))))
    })
}

/// Frees a grid. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_grid_free(grid: Option<Box<TilehitGrid>>) {
    drop(grid);
}

/// Describes a grid.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_grid_info(
    grid: Option<&TilehitGrid>,
    info: Option<&mut MaybeUninit<TilehitGridInfo>>,
) -> TilehitStatus {
    answer(info, || {
        let (layout, entity_count) =
            (tiles(grid)?.layout(), given(grid, "the grid")?.0.entities.len());
        let [columns, rows] = layout.size();
        Ok(TilehitGridInfo {
            columns,
            rows,
            tile_size: layout.tile_size().into(),
            origin: layout.origin().into(),
            entity_count,
        })
    })
}

/// Gives one of a level's entities.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_grid_entity(
    grid: Option<&TilehitGrid>,
    index: usize,
    entity: Option<&mut MaybeUninit<TilehitEntity>>,
) -> TilehitStatus {
    answer(entity, || {
        let found = given(grid, "the grid")?
            .0
            .entities
            .get(index)
            .ok_or_else(|| bad_argument(format_args!("there is no entity {index}")))?;
        Ok(TilehitEntity { kind: found.kind as u32, position: found.position.into() })
    })
}

/// Gives the tile in a cell, which may be outside the grid.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_grid_tile(
    grid: Option<&TilehitGrid>,
    column: i32,
    row: i32,
    tile: Option<&mut MaybeUninit<TilehitTile>>,
) -> TilehitStatus {
    answer(tile, || Ok(tile_to_bits(tiles(grid)?.tile([column, row]))))
}

/// Changes one tile.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_grid_set(
    grid: Option<&mut TilehitGrid>,
    column: i32,
    row: i32,
    tile: TilehitTile,
) -> TilehitStatus {
    tilehit_grid_fill(grid, column, row, 1, 1, tile)
}

/// Changes a rectangle of tiles, all of which must be in the grid.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_grid_fill(
    grid: Option<&mut TilehitGrid>,
    column: i32,
    row: i32,
    columns: u32,
    rows: u32,
    tile: TilehitTile,
) -> TilehitStatus {
    guard(|| {
        Ok(given(grid, "the grid")?.0.grid.fill(
            [column, row],
            [columns, rows],
            tile_from_bits(tile)?,
        )?)
    })
}

/// Sets what the swept queries find beyond the border: one of TILEHIT_OUTSIDE_*.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_grid_set_outside(
    grid: Option<&mut TilehitGrid>,
    outside: u32,
) -> TilehitStatus {
    guard(|| {
        given(grid, "the grid")?.0.grid.set_outside(match outside {
            TILEHIT_OUTSIDE_EMPTY => Outside::Empty,
            TILEHIT_OUTSIDE_SOLID => Outside::Solid,
            TILEHIT_OUTSIDE_CLAMP => Outside::Clamp,
            _ => return Err(bad_argument(format_args!("{outside} is no TILEHIT_OUTSIDE_ value"))),
        });
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_is_the_sum_of_its_constants() {
        for (bits, shape) in SHAPES {
            let marks = Flags::DEATH | Flags::NO_HOOK;
            let tile = Tile::new(shape).with_flags(marks).with_tags(Tags::from_bits(0x81));
            assert_eq!(tile_to_bits(Tile::new(shape)), bits);
            assert_eq!(
                tile_to_bits(tile),
                bits + TILEHIT_DEATH + TILEHIT_NO_HOOK + 0x81 * TILEHIT_TAG_0
            );
        }
    }
}
