//! Shortest paths from cell to cell, in eight directions.

mod bits;
mod jumps;
mod path;
mod regions;
mod search;

use core::fmt;

use bits::Lines;
use jumps::Stops;
pub use path::CellPath;
pub use search::CellSearch;
use tilehit::{Aabb, Filter, Grid, Layout, Shape, Vec2, internal};

use crate::Error;
use crate::doors::Doors;
use crate::error::check_box;
use crate::plane::Rect;
use crate::stamp::Stamp;

/// A level, made ready for paths from cell to cell. [`CellSearch`] finds those.
///
/// A cell is open if a box of the cell's size is clear there. Tell it of each change with
/// [`update`](Self::update).
#[derive(Clone)]
pub struct CellNav {
    layout: Layout,
    filter: Filter,
    /// The cells that are open if the doors are left out.
    clear: Lines,
    open: Lines,
    stops: Stops,
    doors: Doors,
    /// Few levels have any.
    fences: Option<Fences>,
    stamp: Stamp,
}

/// The lines of outlines that run exactly between two open cells.
#[derive(Clone)]
struct Fences {
    /// For each axis, the cells that have a fence on their far side: at the right, and below.
    after: [Lines; 2],
    /// At least the cells within one step of a fenced cell. A search stops at each of these.
    near: Lines,
}

impl CellNav {
    /// Gets a level ready. What is one-way counts as solid, unless the filter ignores it.
    pub fn new(grid: &Grid, filter: Filter) -> Self {
        Self::with_doors(grid, filter, Doors::default())
    }

    /// Takes over the tiles and outlines that a level now has in an area. The area must cover each one that
    /// has changed. A level with another layout is taken over as a whole.
    ///
    /// # Errors
    ///
    /// If the area is NaN or beyond the limits.
    pub fn update(&mut self, grid: &Grid, area: Aabb) -> Result<(), Error> {
        check_box("the changed area", area)?;
        if *grid.layout() == self.layout {
            self.copy_from(grid, Rect::of(area).grown(self.layout.tile_size()));
        } else {
            *self = Self::with_doors(grid, self.filter, core::mem::take(&mut self.doors));
        }
        Ok(())
    }

    /// Closes the cells that a box such as a door overlaps, in place of any box that has this `id`.
    ///
    /// # Errors
    ///
    /// If the box is NaN or beyond the limits, or has a negative size.
    pub fn put(&mut self, id: u64, door: Aabb) -> Result<(), Error> {
        if let Some(old) = self.doors.put(id, door)? {
            self.reopen_around(old);
        }
        self.reopen_around(door);
        Ok(())
    }

    /// Takes away the box with an `id`. Returns whether there was one.
    pub fn remove(&mut self, id: u64) -> bool {
        let Some(old) = self.doors.remove(id) else { return false };
        self.reopen_around(old);
        true
    }

    /// Whether a path can pass a cell. False off the grid.
    pub fn is_open(&self, cell: impl Into<[i32; 2]>) -> bool {
        let cell = cell.into();
        self.layout.index_of(cell).is_some() && self.open.get(cell)
    }

    fn with_doors(grid: &Grid, filter: Filter, doors: Doors) -> Self {
        let (layout, size) = (*grid.layout(), grid.size());
        let (clear, open, stops) =
            (Lines::new(size, false), Lines::new(size, false), Stops::new(size));
        let mut stamp = Stamp::default();
        stamp.add_pair(size);
        let mut nav = Self { layout, filter, clear, open, stops, doors, fences: None, stamp };
        nav.copy_from(grid, Rect::of_grid(&layout));
        nav
    }

    fn copy_from(&mut self, grid: &Grid, area: Rect) {
        let (layout, filter) = (self.layout, self.filter);
        let has_outlines = grid.outlines().next().is_some();
        let meets_outline = |aabb: Aabb| {
            let mut meets = false;
            if has_outlines {
                grid.for_each_outline_near(aabb, |_, outline| {
                    let blocks = filter.shape_of(outline.kind()) != Shape::Empty;
                    meets = meets || (blocks && internal::outline_overlaps(outline, aabb));
                });
            }
            meets
        };
        for cell in cells_in(&layout, area) {
            let is_clear = filter.shape_of(grid.tile(cell)) == Shape::Empty
                && !(has_outlines && meets_outline(layout.cell_bounds(cell)));
            self.clear.set(cell, is_clear);
            self.reopen(cell);
        }
        if has_outlines || self.fences.is_some() {
            self.renew_fences(area.grown(layout.tile_size()), meets_outline);
        }
        self.renew_stops(area);
    }

    fn renew_fences(&mut self, area: Rect, meets_outline: impl Fn(Aabb) -> bool) {
        let layout = self.layout;
        for cell in cells_in(&layout, area) {
            for (axis, next) in
                [[cell[0] + 1, cell[1]], [cell[0], cell[1] + 1]].into_iter().enumerate()
            {
                let both = Aabb::from_corners(
                    layout.cell_corner(cell),
                    layout.cell_corner([next[0] + 1, next[1] + 1]),
                );
                let is_fenced = self.clear.get(cell) && self.clear.get(next) && meets_outline(both);
                self.set_fence(cell, axis, is_fenced);
            }
        }
    }

    fn reopen_around(&mut self, door: Aabb) {
        let area = Rect::of(door).grown(self.layout.tile_size());
        for cell in cells_in(&self.layout, area) {
            self.reopen(cell);
        }
        self.renew_stops(area);
    }

    /// A fence just outside an area makes jumps stop up to two cells further out.
    fn renew_stops(&mut self, changed: Rect) {
        for cell in cells_in(&self.layout, changed.grown(self.layout.tile_size() * 4.0)) {
            self.mark_stops(cell);
        }
    }

    /// Works out again whether a cell is open.
    fn reopen(&mut self, cell: [i32; 2]) {
        let has_door = !self.doors.bodies.is_empty() && self.has_door_in(cell);
        let is_open = self.clear.get(cell) && !has_door;
        if is_open != self.open.get(cell) {
            self.open.set(cell, is_open);
            self.stamp.add_pair(cell.map(|it| it as u32));
        }
    }

    fn has_door_in(&self, cell: [i32; 2]) -> bool {
        let bounds = self.layout.cell_bounds(cell);
        // A door of no thickness still has an inside for a cast, so it closes the cells on both its sides.
        let around = Aabb::new(bounds.center, bounds.size * 2.0);
        self.doors.overlapping(around).any(|door| {
            let [min, max] = internal::rounded_corners(door);
            let is_before = |a: Vec2, b: Vec2| a.x < b.x && a.y < b.y;
            is_before(min, bounds.max()) && is_before(bounds.min(), max)
        })
    }

    fn set_fence(&mut self, cell: [i32; 2], axis: usize, is_fenced: bool) {
        if is_fenced == self.has_fence_after(cell, axis) {
            return;
        }
        let no_cells = || Lines::new(self.layout.size(), false);
        let fences = self
            .fences
            .get_or_insert_with(|| Fences { after: [no_cells(), no_cells()], near: no_cells() });
        fences.after[axis].set(cell, is_fenced);
        for row in cell[1] - 1..=cell[1] + 2 {
            for column in cell[0] - 1..=cell[0] + 2 {
                if self.layout.index_of([column, row]).is_some() {
                    fences.near.set([column, row], true);
                }
            }
        }
        self.stamp.add_pair(cell.map(|it| it as u32));
        self.stamp.add(axis as u64);
    }

    fn has_fence_after(&self, cell: [i32; 2], axis: usize) -> bool {
        self.fences.as_ref().is_some_and(|fences| fences.after[axis].get(cell))
    }

    #[inline]
    fn is_near_fence(&self, cell: [i32; 2]) -> bool {
        self.fences.as_ref().is_some_and(|fences| fences.near.get(cell))
    }

    /// Whether one step can be taken from an open cell. A diagonal one needs both ways round to be free.
    #[inline(always)]
    fn can_step(&self, [column, row]: [i32; 2], [dx, dy]: [i32; 2]) -> bool {
        let [x, y] = [column + dx, row + dy];
        if !(self.open.get([x, y]) && self.open.get([x, row]) && self.open.get([column, y])) {
            return false;
        }
        if self.fences.is_none() {
            return true;
        }
        let (left, top) = (column.min(x), row.min(y));
        let is_barred_sideways =
            dx != 0 && [row, y].iter().any(|&it| self.has_fence_after([left, it], 0));
        let is_barred_upright =
            dy != 0 && [column, x].iter().any(|&it| self.has_fence_after([it, top], 1));
        !is_barred_sideways && !is_barred_upright
    }
}

fn cells_in(layout: &Layout, area: Rect) -> impl Iterator<Item = [i32; 2]> + use<> {
    let [columns, rows] = area.cells(layout);
    rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
}

impl fmt::Debug for CellNav {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CellNav").field("layout", &self.layout).finish_non_exhaustive()
    }
}
