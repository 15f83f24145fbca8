//! One step of a walker, for each collider and each response.

use tilehit::bodies::Space;
use tilehit::sweep::{self, Contact, Moved};
use tilehit::{Aabb, Grid, MAX_COORDINATE, Shape, Tile, Vec2};

use super::{Collider, Response, Walker};
use crate::embodied::Blocked;
use crate::sidestep::{along, sidestep};
use crate::{Event, Report};

/// A move counts as straight at a wall if at most this share of it is along the wall.
const HEAD_ON: f32 = 0.25;
const HALF_PIXEL: Vec2 = Vec2::new(0.5, 0.5);

impl Walker {
    pub(super) fn attempt(&mut self, space: Space, delta: Vec2, report: &mut Report) -> Blocked {
        let space = if self.collider == Collider::Box { space } else { space.grid().into() };
        let space = &space.with_filter(self.filter);
        if self.collider == Collider::Point && self.is_point_blocked(space.grid()) {
            self.free_point(space, report);
        }
        match (self.response, self.collider) {
            (Response::Refuse, _) => self.move_if_free(space, delta, report),
            (Response::EachAxis, _) => {
                let parts = [along(0, delta.x), along(1, delta.y)];
                let [across, down] = parts.map(|part| self.move_if_free(space, part, report));
                across.or(down)
            }
            (Response::Slide, Collider::Box) => self.slide_box(space, delta, report),
            (Response::Slide, Collider::Point) => {
                self.slide_point(space, delta, report);
                None
            }
        }
    }

    fn move_if_free(&mut self, space: &Space, delta: Vec2, report: &mut Report) -> Blocked {
        let grid = space.grid();
        if self.collider == Collider::Point {
            let moved = Self { hitbox: self.hitbox.at(self.hitbox.center + delta), ..*self };
            let is_blocked = |walker: &Self| walker.is_point_blocked(grid);
            let is_valid = moved.top_left().length() <= MAX_COORDINATE;
            report.refused |= !is_valid;
            if is_valid && (!is_blocked(&moved) || is_blocked(self)) {
                *self = moved;
            }
            report.note_tile(self.tile_under_point(grid));
            if let Some(point) = self.point_among_outlines(grid) {
                let stay = grid.slide(point, Vec2::ZERO, self.filter);
                let outlines =
                    grid.sensors_crossed(&stay).filter(|sensor| sensor.outline.is_some());
                outlines.for_each(|sensor| report.note_tile(sensor.tile));
            }
            return None;
        }
        let moved = slide(space, self.hitbox, delta);
        let contact = moved.contacts().next();
        if let Some(contact) = contact {
            report.note_contact(contact);
        } else {
            report.note_move(space, &moved);
            self.hitbox.center = moved.position;
        }
        blocked_by_body(&moved, delta)
    }

    fn tile_under_point(&self, grid: &Grid) -> Tile {
        grid.layout().cell_at(self.pixel()).map_or(Tile::EMPTY, |cell| grid.tile(cell))
    }

    /// An outline has no cell to look up, so the middle of the pixel is tested. `None` if the
    /// grid has no outlines.
    fn point_among_outlines(&self, grid: &Grid) -> Option<Aabb> {
        grid.outlines().next().map(|_| Aabb::new(self.pixel() + HALF_PIXEL, Vec2::ZERO))
    }

    fn is_point_blocked(&self, grid: &Grid) -> bool {
        let shape = self.filter.shape_of(self.tile_under_point(grid));
        let is_in_outline = || {
            let point = self.point_among_outlines(grid);
            let contact = point.and_then(|point| grid.cast_box(point, Vec2::ZERO, self.filter));
            contact.is_some_and(|contact| contact.outline.is_some())
        };
        !matches!(shape, Shape::Empty | Shape::OneWay) || is_in_outline()
    }

    fn slide_box(&mut self, space: &Space, delta: Vec2, report: &mut Report) -> Blocked {
        let moved = slide(space, self.hitbox, delta);
        report.note_move(space, &moved);
        self.hitbox.center = moved.position;
        let is_head_on = moved.velocity.length() <= delta.length() * HEAD_ON;
        if let Some(contact) =
            moved.contacts().next().filter(|_| self.corner_rounding > 0.0 && is_head_on)
        {
            self.round_corner(space, &contact, delta.length() * (1.0 - contact.time), report);
        }
        blocked_by_body(&moved, delta)
    }

    /// Eases it sideways by at most `distance`, if that leads past the corner of a contact.
    fn round_corner(
        &mut self,
        space: &Space,
        contact: &Contact,
        distance: f32,
        report: &mut Report,
    ) {
        // It may have slid a little since the contact, and that may have taken it past the corner.
        let is_past = space.cast_box(self.hitbox, -contact.normal * distance).is_none();
        let is_near = |shift: Vec2| shift.length() <= self.corner_rounding;
        if let Some(shift) = sidestep(space, self.hitbox, contact, is_near).filter(|_| !is_past) {
            let eased = slide(space, self.hitbox, shift * (distance / shift.length()).min(1.0));
            report.note_move(space, &eased);
            self.hitbox.center = eased.position;
        }
    }

    /// Gets the point out of a wall, on the side where the hitbox is.
    fn free_point(&mut self, space: &Space, report: &mut Report) {
        let point = self.swept_point();
        let middle = point.at(self.hitbox.center);
        let reach = space.grid().layout().tile_size().length();
        let Some(push) = space.push_out(middle, reach) else {
            return report.events.add(Event::Stuck);
        };
        let free = middle.at(middle.center + push);
        let moved = slide(space, free, point.center - free.center);
        self.set_top_left(moved.position - HALF_PIXEL);
        report.events.add(Event::PushedOut);
    }

    /// The positions that round to a pixel are a square half a pixel up and left of it. So the
    /// point to sweep is half a pixel down and right, with a little body to outlast rounding.
    fn swept_point(&self) -> Aabb {
        Aabb::new(self.top_left() + HALF_PIXEL, [0.25; 2])
    }

    fn slide_point(&mut self, space: &Space, delta: Vec2, report: &mut Report) {
        let point = self.swept_point();
        let push = space.push_out(point, 0.25).unwrap_or_default();
        let moved = slide(space, point.at(point.center + push), delta);
        report.note_move(space, &moved);
        if !moved.refused {
            self.set_top_left(moved.position - HALF_PIXEL);
        }
    }
}

fn blocked_by_body(moved: &Moved, delta: Vec2) -> Blocked {
    let contact = moved.contacts().find(|contact| contact.body.is_some())?;
    Some((contact, contact.normal * (delta.dot(contact.normal) * (1.0 - contact.time))))
}

fn slide(space: &Space, aabb: Aabb, delta: Vec2) -> Moved {
    space.sweep(aabb, delta, sweep::Response::Slide)
}
