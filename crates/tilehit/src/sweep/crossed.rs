//! The tiles along the path of a move.

use super::Moved;
use super::exact::footprint::Footprint;
use super::exact::traversal::Traversal;
use crate::{Aabb, Cell, Flags, Grid, Tile};

/// A tile whose cell a box was in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossed {
    /// Its cell.
    pub cell: Cell,
    /// The tile.
    pub tile: Tile,
}

impl Grid {
    /// The sensors (tiles with the death flag or a tag) that a box was in during a move, in order.
    /// A deadly or tagged wall that it only ran into is in [`Moved::contacts`].
    ///
    /// ```
    /// # use tilehit::{Aabb, Filter, Grid, Tile};
    /// let mut grid = Grid::new([4, 1], [32.0, 32.0])?;
    /// grid.set([1, 0], Tile::DEATH)?;
    /// let moved = grid.slide(Aabb::new([16.0, 16.0], [28.0, 28.0]), [96.0, 0.0], Filter::default());
    /// assert!(grid.sensors_crossed(&moved).any(|sensor| sensor.tile == Tile::DEATH));
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    pub fn sensors_crossed<'a>(&'a self, moved: &'a Moved) -> impl Iterator<Item = Crossed> + 'a {
        self.tiles_crossed(moved).filter(|Crossed { tile, .. }| {
            tile.flags().contains(Flags::DEATH) || !tile.tags().is_empty()
        })
    }

    /// The tiles other than empty ones whose cells a box was in during a move, in order.
    ///
    /// It follows the path that the box really took, beginning with the cells that it started in.
    /// A cell that it leaves and enters again comes again. Beyond a border, one cell just outside
    /// the grid stands for its whole row or column.
    pub fn tiles_crossed<'a>(&'a self, moved: &'a Moved) -> impl Iterator<Item = Crossed> + 'a {
        let start = (!moved.refused).then_some(moved.start);
        let cells = start.into_iter().flat_map(move |start| {
            let stops = moved.contacts().map(|contact| contact.position).chain([moved.position]);
            let legs = stops.scan(start, move |aabb, stop| {
                let from = core::mem::replace(aabb, aabb.at(stop));
                Some(cells_entered(self, from, *aabb))
            });
            Footprint::new(self, start).cells.iter().chain(legs.flatten())
        });
        cells
            .map(move |cell| Crossed { cell: cell.into(), tile: self.tile(cell) })
            .filter(|crossed| crossed.tile != Tile::EMPTY)
    }
}

fn cells_entered(grid: &Grid, from: Aabb, to: Aabb) -> impl Iterator<Item = [i32; 2]> {
    let motion = (to.center - from.center).to_array();
    let (from, to) = (Footprint::new(grid, from), Footprint::new(grid, to));
    // From leading edge to leading edge, so that the traversal ends exactly where the box did.
    let delta = [0, 1].map(|axis| {
        let lead =
            |at: &Footprint| if motion[axis] < 0.0 { at.min()[axis] } else { at.max()[axis] };
        f64::from(lead(&to)) - f64::from(lead(&from))
    });
    let mut traversal = Traversal::new(grid, &from, delta);
    core::iter::from_fn(move || traversal.next_before(1.0)).flat_map(|strip| strip.cells.iter())
}
