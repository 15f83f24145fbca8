//! A grid from a file, from memory, or from the caller's own tiles.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tilehit::{Grid, Layout, Tile};
use tilehit_levels::{Level, Options};

use crate::TilehitVec2;
use crate::buffers::{array, list, room, text};
use crate::entities::TilehitText;
use crate::grid::{TilehitGrid, TilehitTile, tile_from_bits};
use crate::status::{Result, TilehitStatus, answer, bad_argument, given, owned};

fn level(level: Level) -> *mut TilehitGrid {
    owned(TilehitGrid(level))
}

/// # Safety
///
/// As for [`tilehit_grid_open_with`].
pub(crate) unsafe fn options_of(settings: *const *const c_char, count: usize) -> Result<Options> {
    let mut options = Options::default();
    // SAFETY: the caller vouches for the array.
    for &setting in unsafe { array(settings, count, "the options") }? {
        // SAFETY: and for its strings.
        let setting = unsafe { text(setting, "an option") }?;
        let (name, value) = setting.split_once('=').unwrap_or((setting, "true"));
        options.set(name, value).map_err(bad_argument)?;
    }
    Ok(options)
}

/// Reads a level of any format. tilehit_grid_open_with takes options.
///
/// # Safety
///
/// `path` is UTF-8 and ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_open(
    path: *const c_char,
    grid: Option<&mut MaybeUninit<*mut TilehitGrid>>,
) -> TilehitStatus {
    let mut options = Options::default();
    options.skip_images = true;
    // SAFETY: the caller vouches for the string.
    answer(grid, || Ok(level(Level::open_with(unsafe { text(path, "the path") }?, &options)?)))
}

/// Reads a level from memory. The bytes aren't needed afterwards.
///
/// # Safety
///
/// `bytes` points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_read(
    bytes: *const u8,
    length: usize,
    grid: Option<&mut MaybeUninit<*mut TilehitGrid>>,
) -> TilehitStatus {
    // SAFETY: the caller vouches for the array.
    answer(grid, || Ok(level(Level::from_bytes(unsafe { array(bytes, length, "the bytes") }?)?)))
}

/// Reads a level with options, each like "layer=Walls" or "stitch". The others are level, rules (a
/// file), solid (tile ids), shapes_from_pixels, tile_size, outside and allow_no_collision.
///
/// # Safety
///
/// `options` has `count` strings. They and `path` are UTF-8, and end with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_open_with(
    path: *const c_char,
    options: *const *const c_char,
    count: usize,
    grid: Option<&mut MaybeUninit<*mut TilehitGrid>>,
) -> TilehitStatus {
    answer(grid, || {
        // SAFETY: the caller vouches for the strings.
        let (path, mut options) = unsafe { (text(path, "the path")?, options_of(options, count)?) };
        options.skip_images = true;
        Ok(level(Level::open_with(path, &options)?))
    })
}

/// Makes a grid from tiles, row by row. The classic queries need 32 px tiles at (0, 0).
///
/// # Safety
///
/// `tiles` has `columns * rows` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_from_tiles(
    tiles: *const TilehitTile,
    columns: u32,
    rows: u32,
    tile_size: TilehitVec2,
    origin: TilehitVec2,
    grid: Option<&mut MaybeUninit<*mut TilehitGrid>>,
) -> TilehitStatus {
    answer(grid, || {
        let layout = Layout::new([columns, rows], tile_size, origin)?;
        // SAFETY: the caller vouches for the array.
        let bits = unsafe { array(tiles, layout.cell_count(), "the tiles") }?;
        let tiles: Vec<Tile> = bits.iter().copied().map(tile_from_bits).collect::<Result<_>>()?;
        let tile = |cell| layout.index_of(cell).map_or(Tile::EMPTY, |index| tiles[index]);
        Ok(level(Level::new(Grid::from_fn(layout, tile)?)))
    })
}

/// Lists the warnings of reading a level, such as each doubt about where its collision comes from.
/// Show them to whoever makes the levels. `count` gets their number, even if that is above `capacity`.
///
/// # Safety
///
/// `warnings` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_warnings(
    grid: Option<&TilehitGrid>,
    warnings: *mut TilehitText,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> TilehitStatus {
    answer(count, || {
        let all = given(grid, "the grid")?.0.source.warnings.iter();
        // SAFETY: the caller vouches for the array.
        Ok(list(unsafe { room(warnings, capacity) }?, all.map(|warning| warning.as_str().into())))
    })
}
