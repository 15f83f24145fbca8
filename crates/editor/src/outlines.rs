//! Drawing and erasing free outlines, which belong to no cell.

use tilehit::{Aabb, Outline, Shape, Tile, Vec2};

use crate::paint::Paint;
use crate::{Editor, Error};

/// Corners snap to this many places along the side of a cell.
const SNAPS_PER_CELL: f32 = 4.0;

impl Editor {
    /// Where a click at a point would put a corner.
    pub(crate) fn snapped(&self, point: Vec2) -> Vec2 {
        let origin = self.canvas.layout().origin();
        let tile = self.canvas.layout().tile_size();
        let snap = |offset: f32, side: f32| {
            (offset / side * SNAPS_PER_CELL).round() * side / SNAPS_PER_CELL
        };
        origin + Vec2::new(snap(point.x - origin.x, tile.x), snap(point.y - origin.y, tile.y))
    }

    /// Adds a corner to the outline that is being drawn. A click on its first corner finishes it as
    /// a polygon, and a click on its last corner finishes it as a line.
    pub(crate) fn add_corner(&mut self, point: Vec2) -> Result<(), Error> {
        let corner = self.snapped(point);
        let corners = &mut self.draft;
        let is_on_first = corners.first() == Some(&corner);
        let is_on_last = corners.last() == Some(&corner);
        let outline = if is_on_first && corners.len() >= 3 {
            Outline::polygon(corners.iter().copied())?
        } else if is_on_last && corners.len() >= 2 {
            Outline::line(corners.iter().copied())?
        } else {
            if !is_on_last {
                corners.push(corner);
            }
            return Ok(());
        };
        corners.clear();
        self.canvas.set_outline(outline.with_kind(self.outline_kind()), true);
        Ok(())
    }

    /// The kind of collision that a new outline gets from the paint.
    fn outline_kind(&self) -> Tile {
        match self.paint {
            // An outline has a shape of its own, so a slope gives it only its flags and tags.
            Paint::Collision(tile) if tile.shape().slope_corner().is_some() => {
                tile.with_shape(Shape::Full)
            }
            Paint::Collision(tile) if tile != Tile::EMPTY => tile,
            _ => Tile::SOLID,
        }
    }

    /// Erases the free outlines that a point is in or close to.
    pub(crate) fn erase_outlines_at(&mut self, point: Vec2) {
        let near = Aabb::new(point, self.canvas.layout().tile_size() * (1.0 / SNAPS_PER_CELL));
        let reach = near.size.length();
        let mut touched = Vec::new();
        self.level().grid.for_each_outline_near(near, |_, outline| {
            let is_free = outline.stand_in().is_none();
            if is_free && (is_near_edge(outline, point, reach) || is_inside(outline, point)) {
                touched.push(outline.clone());
            }
        });
        for outline in touched {
            self.canvas.set_outline(outline, false);
        }
    }
}

/// The two ends of each edge of an outline. Only a polygon has an edge back to its first corner.
pub(crate) fn edges(outline: &Outline) -> impl Iterator<Item = [Vec2; 2]> + '_ {
    let starts = outline.corners();
    let ends = outline.corners().cycle().skip(1);
    let count = if outline.has_inside() { starts.len() } else { starts.len() - 1 };
    starts.zip(ends).take(count).map(|(start, end)| [start, end])
}

fn is_near_edge(outline: &Outline, point: Vec2, reach: f32) -> bool {
    edges(outline).any(|[from, to]| {
        let edge = to - from;
        let fraction = ((point - from).dot(edge) / edge.dot(edge)).clamp(0.0, 1.0);
        let nearest = from + edge * fraction;
        (nearest - point).length() <= reach
    })
}

/// A point is inside a polygon if a ray from it to the right crosses an odd number of edges.
fn is_inside(outline: &Outline, point: Vec2) -> bool {
    let is_crossed = |[from, to]: &[Vec2; 2]| {
        let spans_the_ray = (from.y > point.y) != (to.y > point.y);
        spans_the_ray && from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) > point.x
    };
    outline.has_inside() && edges(outline).filter(is_crossed).count() % 2 == 1
}
