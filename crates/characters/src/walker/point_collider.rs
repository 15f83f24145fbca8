//! The moves of a walker that collides only with the pixel at its sprite's top-left corner.

use tilehit::bodies::Space;
use tilehit::{Aabb, Grid, MAX_COORDINATE, Shape, Tile, Vec2, sweep};

use super::{Response, Walker};
use crate::{Event, Report};

const HALF_PIXEL: Vec2 = Vec2::new(0.5, 0.5);
/// The side of the box that a sliding point is swept as. Its size keeps rounding from putting the
/// point into a wall.
const POINT_SIZE: f32 = 0.25;

impl Walker {
    /// Moves the point by the walker's response. A point meets no bodies.
    pub(super) fn move_point(&mut self, grid: &Grid, delta: Vec2, report: &mut Report) {
        let level = Space::from(grid).with_filter(self.filter);
        self.push_point_out(&level, report);
        match self.response {
            Response::Slide => self.slide_point(&level, delta, report),
            Response::EachAxis => {
                self.move_point_if_free(grid, Vec2::new(delta.x, 0.0), report);
                self.move_point_if_free(grid, Vec2::new(0.0, delta.y), report);
            }
            Response::Refuse => self.move_point_if_free(grid, delta, report),
        }
    }

    /// Makes the whole move unless it ends in a wall. A point that is in a wall may always move.
    fn move_point_if_free(&mut self, grid: &Grid, delta: Vec2, report: &mut Report) {
        let moved = Self { hitbox: self.hitbox.at(self.hitbox.center + delta), ..*self };
        let is_valid = moved.top_left().length() <= MAX_COORDINATE;
        if !is_valid {
            report.refused = true;
        } else if !moved.is_point_in_wall(grid) || self.is_point_in_wall(grid) {
            *self = moved;
        }
        report.note_tile(self.tile_under_point(grid));
        if let Some(point) = self.point_for_outlines(grid) {
            // A move that goes nowhere crosses exactly what is at the point.
            let stay = grid.slide(point, Vec2::ZERO, self.filter);
            for sensor in grid.sensors_crossed(&stay) {
                if sensor.outline.is_some() {
                    report.note_tile(sensor.tile);
                }
            }
        }
    }

    /// Takes the point up to any wall, and on along it.
    fn slide_point(&mut self, space: &Space, delta: Vec2, report: &mut Report) {
        let point = self.swept_point();
        // The point is clear, but the small box around it may reach into a wall.
        let push = space.push_out(point, POINT_SIZE).unwrap_or_default();
        let moved = space.sweep(point.at(point.center + push), delta, sweep::Response::Slide);
        report.note_move(space, &moved);
        if !moved.refused {
            self.set_top_left(moved.position - HALF_PIXEL);
        }
    }

    /// If the point is in a wall, gets it out on the side where the hitbox is.
    fn push_point_out(&mut self, space: &Space, report: &mut Report) {
        if !self.is_point_in_wall(space.grid()) {
            return;
        }
        let point = self.swept_point();
        let middle = point.at(self.hitbox.center);
        let reach = space.grid().layout().tile_size().length();
        let Some(push) = space.push_out(middle, reach) else {
            report.events.add(Event::Stuck);
            return;
        };
        // From a free place near the hitbox's middle, the point goes back as far as it can.
        let free = middle.at(middle.center + push);
        let moved = space.sweep(free, point.center - free.center, sweep::Response::Slide);
        self.set_top_left(moved.position - HALF_PIXEL);
        report.events.add(Event::PushedOut);
    }

    fn is_point_in_wall(&self, grid: &Grid) -> bool {
        let shape = self.filter.shape_of(self.tile_under_point(grid));
        if !matches!(shape, Shape::Empty | Shape::OneWay) {
            return true;
        }
        let Some(point) = self.point_for_outlines(grid) else { return false };
        let contact = grid.cast_box(point, Vec2::ZERO, self.filter);
        contact.is_some_and(|contact| contact.outline.is_some())
    }

    fn tile_under_point(&self, grid: &Grid) -> Tile {
        grid.layout().cell_at(self.pixel()).map_or(Tile::EMPTY, |cell| grid.tile(cell))
    }

    /// The middle of the pixel, which is tested against outlines since they have no cell to look
    /// up. Returns `None` if the grid has no outlines, which spares that test.
    fn point_for_outlines(&self, grid: &Grid) -> Option<Aabb> {
        grid.outlines().next()?;
        Some(Aabb::new(self.pixel() + HALF_PIXEL, Vec2::ZERO))
    }

    /// The small box that stands for the point in a sweep. The positions that round to a pixel form
    /// a square that is half a pixel up and left of that pixel, so the box is half a pixel down and
    /// right of the sprite's corner.
    fn swept_point(&self) -> Aabb {
        Aabb::new(self.top_left() + HALF_PIXEL, [POINT_SIZE; 2])
    }
}
