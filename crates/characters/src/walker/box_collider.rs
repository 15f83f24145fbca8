//! The moves of a walker whose hitbox collides, and how it is eased round corners.

use tilehit::Vec2;
use tilehit::bodies::{Role, Space};
use tilehit::sweep::{self, Contact, Moved};

use super::{Response, Walker};
use crate::Report;
use crate::among_bodies::Blocked;
use crate::corner_correction::sidestep_among_blocks;
use crate::leaning::squared_normal;
use crate::spaces::is_with;

/// A move counts as straight at a wall if at most this share of it is along the wall.
const HEAD_ON: f32 = 0.25;

impl Walker {
    /// Moves the hitbox by the walker's response. Returns the body that was in the way, if one was.
    pub(super) fn move_box(
        &mut self,
        space: &Space,
        delta: Vec2,
        report: &mut Report,
    ) -> Option<Blocked> {
        match self.response {
            Response::Slide => self.slide_box(space, delta, report),
            Response::EachAxis => {
                let blocked_in_x = self.move_box_if_free(space, Vec2::new(delta.x, 0.0), report);
                let blocked_in_y = self.move_box_if_free(space, Vec2::new(0.0, delta.y), report);
                blocked_in_x.or(blocked_in_y)
            }
            Response::Refuse => self.move_box_if_free(space, delta, report),
        }
    }

    /// Makes the whole move if nothing is in its way, and otherwise stays.
    fn move_box_if_free(
        &mut self,
        space: &Space,
        delta: Vec2,
        report: &mut Report,
    ) -> Option<Blocked> {
        let moved = space.sweep(self.hitbox, delta, sweep::Response::Slide);
        if let Some(contact) = moved.contacts().next() {
            report.note_contact(contact);
        } else {
            report.note_move(space, &moved);
            self.hitbox.center = moved.position;
        }
        blocked_by_body(&moved, delta)
    }

    /// Goes up to any wall, and on along it.
    fn slide_box(&mut self, space: &Space, delta: Vec2, report: &mut Report) -> Option<Blocked> {
        let moved = space.sweep(self.hitbox, delta, sweep::Response::Slide);
        report.note_move(space, &moved);
        self.hitbox.center = moved.position;
        let is_head_on = moved.velocity.length() <= delta.length() * HEAD_ON;
        if self.corner_rounding > 0.0
            && is_head_on
            && let Some(contact) = moved.contacts().next()
        {
            let distance_left = delta.length() * (1.0 - contact.time);
            // Rounding comes before shoving, so that a block isn't moved by a graze.
            if let Some(shift) = self.way_round_corner(space, &contact, distance_left) {
                return self.round_corner(space, &contact, shift, distance_left, report);
            }
        }
        blocked_by_body(&moved, delta)
    }

    /// The sideways move that leads past the corner of a contact, if that corner is near enough.
    fn way_round_corner(&self, space: &Space, contact: &Contact, distance: f32) -> Option<Vec2> {
        // The walker may have slid a little since the contact, and so be past the corner already.
        if space.cast_box(self.hitbox, straight_into(contact) * distance).is_none() {
            return Some(Vec2::ZERO);
        }
        let mut reach = self.corner_rounding;
        if is_with(space, contact, Role::Pushable) {
            // A walker whose middle meets a block means to shove it.
            let breadth = self.hitbox.size.dot([contact.normal.y.abs(), contact.normal.x.abs()]);
            reach = reach.min(breadth / 2.0);
        }
        sidestep_among_blocks(space, self.hitbox, contact, |shift| shift.length() <= reach)
    }

    /// Moves the walker by `distance` in all: first along `shift`, and then on past the corner.
    fn round_corner(
        &mut self,
        space: &Space,
        contact: &Contact,
        shift: Vec2,
        distance: f32,
        report: &mut Report,
    ) -> Option<Blocked> {
        if shift != Vec2::ZERO {
            let share = (distance / shift.length()).min(1.0);
            let moved = space.sweep(self.hitbox, shift * share, sweep::Response::Slide);
            report.note_move(space, &moved);
            self.hitbox.center = moved.position;
        }
        if shift.length() >= distance {
            return None;
        }
        // If the walker waited for its next step, a stick that leans away from the gap would take
        // it back onto the corner.
        let onward = straight_into(contact) * (distance - shift.length());
        let moved = space.sweep(self.hitbox, onward, sweep::Response::Slide);
        report.note_move(space, &moved);
        self.hitbox.center = moved.position;
        blocked_by_body(&moved, onward)
    }
}

/// The direction that leads into the surface of a contact. For a side that leans, that is along an axis.
fn straight_into(contact: &Contact) -> Vec2 {
    -squared_normal(contact).unwrap_or(contact.normal)
}

/// The first body that a move ran into, with the part of the move that was left and goes into it.
fn blocked_by_body(moved: &Moved, delta: Vec2) -> Option<Blocked> {
    let contact = moved.contacts().find(|contact| contact.body.is_some())?;
    let rest = contact.normal * (delta.dot(contact.normal) * (1.0 - contact.time));
    Some(Blocked { contact, rest })
}
