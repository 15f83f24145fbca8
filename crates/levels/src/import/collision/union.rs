//! What a cell has when several things bring collision to it.

use tilehit::{Cell, Flags, Layout, Outline, Shape, Tile};

use crate::error::Result;
use crate::model::{CellCollision, Frame, Like};
use crate::shapes::Figure;

/// The outline that a cell needs for a tile whose shape its own tile, `both`, doesn't cover.
pub(crate) fn second_shape(
    layout: &Layout,
    cell: Cell,
    both: Tile,
    tile: Tile,
) -> Result<Option<Outline>> {
    if [Shape::Empty, both.shape()].contains(&tile.shape()) || both.shape() == Shape::Full {
        return Ok(None);
    }
    let [min, max] = [0, 1].map(|step| {
        layout.cell_corner([cell.column + step, cell.row + step]).to_array().map(f64::from)
    });
    let bare = Tile::new(tile.shape());
    let figure = Figure::of_tile(bare, [max[0] - min[0], max[1] - min[1]]).placed(&Frame::at(min));
    Ok(Some(figure.to_outline()?.with_kind(bare).on_tile(cell, bare)))
}

impl CellCollision {
    /// The collision of a cell that has this, and then gets another.
    pub(crate) fn united_with(mut self, other: Self, cell: Cell, layout: &Layout) -> Result<Self> {
        self.tile = self.tile.union(other.tile);
        self.outlines.extend(second_shape(layout, cell, self.tile, other.tile)?);
        self.outlines.extend(other.outlines);
        Ok(self)
    }
}

/// What a level's file gives to a cell that loose shapes cover.
pub(super) struct Layered {
    pub(super) whole: CellCollision,
    pub(super) of_shapes: CellCollision,
    /// All that is not a loose shape.
    pub(super) rest: CellCollision,
}

impl Layered {
    /// The part of the cell's collision that is its own. The grid may have another collision than the
    /// file gives, since a rules file can change it.
    pub(super) fn own_part(
        self,
        in_grid: CellCollision,
        cell: Cell,
        layout: &Layout,
    ) -> Result<CellCollision> {
        if in_grid.is_like(&self.whole) {
            return Ok(self.rest);
        }
        // A hazard or a ladder that the user has painted under a shape shows through it.
        let is_deadly = in_grid.tile.flags().contains(Flags::DEATH);
        let showing = if is_deadly { Tile::DEATH } else { Tile::EMPTY };
        let showing = CellCollision::plain(showing.with_tags(in_grid.tile.tags()));
        let own = self.rest.united_with(showing, cell, layout)?;
        let is_all = own.clone().united_with(self.of_shapes, cell, layout)?.is_like(&in_grid);
        // If that is not all, the user has painted over the shape.
        Ok(if is_all { own } else { in_grid })
    }
}
