//! Drawing and erasing free outlines.

use tilehit::{Aabb, Outline, Shape, Tile, Vec2};

use crate::{Editor, Error, Paint};

/// Corners snap to this many places along a cell.
const SNAPS: f32 = 4.0;

impl Editor {
    /// Where a click at a point would put a corner.
    pub(crate) fn snapped(&self, point: Vec2) -> Vec2 {
        let (origin, tile) = (self.canvas.layout().origin(), self.canvas.layout().tile_size());
        let snap = |offset: f32, side: f32| (offset / side * SNAPS).round() * side / SNAPS;
        origin + Vec2::new(snap(point.x - origin.x, tile.x), snap(point.y - origin.y, tile.y))
    }

    pub(crate) fn add_corner(&mut self, point: Vec2) -> Result<(), Error> {
        let corner = self.snapped(point);
        let outline = match self.draft[..] {
            [first, _, _, ..] if first == corner => Outline::polygon(self.draft.iter().copied())?,
            [_, .., last] if last == corner => Outline::line(self.draft.iter().copied())?,
            [only] if only == corner => return Ok(()),
            _ => {
                self.draft.push(corner);
                return Ok(());
            }
        };
        let kind = match self.paint {
            Paint::Collision(tile) if tile.shape().slope_corner().is_some() => {
                tile.with_shape(Shape::Full)
            }
            Paint::Collision(tile) if tile != Tile::EMPTY => tile,
            _ => Tile::SOLID,
        };
        self.draft.clear();
        self.canvas.set_outline(outline.with_kind(kind), true);
        Ok(())
    }

    pub(crate) fn erase_outlines_at(&mut self, point: Vec2) {
        let near = Aabb::new(point, self.canvas.layout().tile_size() * (1.0 / SNAPS));
        let mut found = Vec::new();
        self.level().grid.for_each_outline_near(near, |_, outline| {
            if outline.stand_in().is_none() && touches(outline, point, near.size.length()) {
                found.push(outline.clone());
            }
        });
        found.into_iter().for_each(|outline| self.canvas.set_outline(outline, false));
    }
}

pub(crate) fn edges(outline: &Outline) -> impl Iterator<Item = [Vec2; 2]> + '_ {
    let corners = outline.corners();
    let count = corners.len() - usize::from(!outline.has_inside());
    corners.clone().zip(corners.cycle().skip(1)).take(count).map(Into::into)
}

/// Whether a point is inside an outline, or within `reach` of its edge.
fn touches(outline: &Outline, point: Vec2, reach: f32) -> bool {
    let is_near = |[from, to]: [Vec2; 2]| {
        let share = ((point - from).dot(to - from) / (to - from).dot(to - from)).clamp(0.0, 1.0);
        (from + (to - from) * share - point).length() <= reach
    };
    let is_to_the_right = |[from, to]: &[Vec2; 2]| {
        (from.y > point.y) != (to.y > point.y)
            && from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) > point.x
    };
    edges(outline).any(is_near)
        || outline.has_inside() && edges(outline).filter(is_to_the_right).count() % 2 == 1
}
