//! The tiles that stand in for an outline, for all that knows only tiles.

use crate::float::SLIVER;
use crate::geometry::Bounds;
use crate::{Grid, Layout, Outline, Tile, Vec2};

/// The cells from `first` up to, but not including, `end`.
#[derive(Clone, Copy)]
pub(super) struct CellRange {
    pub(super) first: [i32; 2],
    pub(super) end: [i32; 2],
}

impl CellRange {
    #[cfg(feature = "serde")]
    pub(super) fn count(self) -> u64 {
        (0..2).map(|axis| (self.end[axis] - self.first[axis]).max(0) as u64).product()
    }

    pub(super) fn only(cell: [i32; 2]) -> Self {
        Self { first: cell, end: cell.map(|index| index + 1) }
    }

    pub(super) fn iter(self) -> impl Iterator<Item = [i32; 2]> {
        let Self { first, end } = self;
        (first[1]..end[1]).flat_map(move |row| (first[0]..end[0]).map(move |column| [column, row]))
    }

    pub(super) fn bounds(self, layout: &Layout) -> Bounds {
        Bounds::between(layout.cell_corner(self.first), layout.cell_corner(self.end))
    }

    pub(super) fn size(self) -> [i32; 2] {
        [0, 1].map(|axis| self.end[axis] - self.first[axis])
    }

    fn halves(self) -> [Self; 2] {
        let size = self.size();
        let axis = usize::from(size[1] > size[0]);
        let mut halves = [self; 2];
        halves[0].end[axis] = self.first[axis] + size[axis] / 2;
        halves[1].first[axis] = halves[0].end[axis];
        halves
    }
}

/// The cells of a grid in which an outline can have a stand-in.
pub(super) fn cells_under(layout: &Layout, outline: &Outline) -> CellRange {
    if let Some((cell, _)) = outline.stand_in() {
        return CellRange::only(cell.into());
    }
    let index = |axis: usize, corner: [f32; 2], past: i32| {
        layout
            .index_at(axis, corner[axis])
            .saturating_add(past)
            .clamp(0, layout.size()[axis] as i32)
    };
    CellRange {
        first: [0, 1].map(|axis| index(axis, outline.extent.min, 0)),
        end: [0, 1].map(|axis| index(axis, outline.extent.max, 1)),
    }
}

/// Adds an outline's stand-ins to the tiles in some cells.
pub(super) fn add_stand_ins(grid: &mut Grid, outline: &Outline, cells: CellRange) {
    match outline.stand_in() {
        Some((cell, stand_in)) => {
            let cell: [i32; 2] = cell.into();
            if (0..2).all(|axis| (cells.first[axis]..cells.end[axis]).contains(&cell[axis])) {
                unite(grid, cell, stand_in);
            }
        }
        None => cover(grid, outline, cells),
    }
}

fn unite(grid: &mut Grid, cell: [i32; 2], stand_in: Tile) {
    grid.store(cell, grid.stored_tile(cell).union(stand_in));
}

/// Halves the cells until they are all inside the outline or all outside, so that the work goes
/// with its border and its inside, and not with the box around it.
fn cover(grid: &mut Grid, outline: &Outline, cells: CellRange) {
    if cells.size().contains(&0) {
        return;
    }
    let core = core_of(grid.layout(), outline, cells);
    if !outline.overlaps(core) {
        return;
    }
    if cells.size() == [1, 1] || !outline.border_passes_through(core) {
        cells.iter().for_each(|cell| unite(grid, cell, outline.kind()));
    } else {
        cells.halves().into_iter().for_each(|half| cover(grid, outline, half));
    }
}

/// The part of some cells that an outline must reach to count. A sliver of a polygon doesn't. A
/// line, or a polygon so thin that it could be all sliver, counts for the cells that it is on.
fn core_of(layout: &Layout, outline: &Outline, cells: CellRange) -> Bounds {
    let mut core = cells.bounds(layout);
    let slivers = (layout.tile_size() * SLIVER).to_array();
    let size = (Vec2::from(outline.extent.max) - outline.extent.min.into()).to_array();
    for (axis, sliver) in slivers.into_iter().enumerate() {
        if outline.has_inside() && size[axis] > 2.0 * sliver {
            core.min[axis] += sliver;
            core.max[axis] -= sliver;
        } else if !outline.has_inside() {
            // A cell owns its left and top edges.
            core.min[axis] = core.min[axis].next_down();
        }
    }
    core
}
