//! Hanging from a ledge, with the top of the box level with the top of the wall.

use tilehit::bodies::Role;
use tilehit::sweep::Contact;
use tilehit::{Aabb, Vec2};

use super::Platformer;
use super::mover::Mover;
use crate::leaning::{MAX_LEAN, is_upright};
use crate::spaces::is_with;
use crate::{Event, Input};

/// The side of the square that stands for the hands, as a share of the box's smaller side.
const HAND: f32 = 1.0 / 8.0;

impl Platformer {
    /// After a move, grabs a ledge that the hands have just fallen past. `top_before` is where the
    /// top of the box was before that move.
    pub(super) fn grab_ledge(&mut self, mover: &mut Mover, input: Input, top_before: f32) {
        let is_reaching =
            i32::from(self.wall) * input.direction.signum() > 0 && input.vertical <= 0;
        let is_busy =
            self.is_climbing || self.is_swimming || self.is_launched || self.dash.is_some();
        // A wall that is a body has moved in this tick too, and its ledge with it.
        let wall = self.anchor.and_then(|anchor| anchor.body_and_motion(mover));
        let wall_motion =
            if self.ledge == 0 { wall.map_or(0.0, |(_, motion)| motion.y) } else { 0.0 };
        let (top_before, top) = (top_before + wall_motion, mover.aabb.min().y);
        if !is_reaching || is_busy || top <= top_before {
            return;
        }
        let Some(ledge) = mover.ledge_between(self.wall, top_before, top) else { return };
        if ledge.point.y < top {
            mover.advance(Vec2::new(0.0, ledge.point.y - top));
        }
        self.ledge = self.wall;
        self.velocity = Vec2::ZERO;
        self.drift = 0.0;
        mover.report.events.add(Event::GrabbedLedge);
    }

    /// Before a move, lets go of the ledge if the keys say so, or if the ledge is gone.
    pub(super) fn keep_hold_of_ledge(&mut self, mover: &Mover, input: Input) {
        let lets_go = input.vertical > 0 || i32::from(self.ledge) * input.direction.signum() < 0;
        if lets_go || !self.settings.ledge_grab || self.held_ledge(mover).is_none() {
            self.ledge = 0;
        }
    }

    /// The top of the ledge that the platformer hangs from.
    pub(super) fn held_ledge(&self, mover: &Mover) -> Option<Contact> {
        if self.ledge == 0 {
            return None;
        }
        let (top, slack) = (mover.aabb.min().y, mover.hand_size() / 2.0);
        mover.ledge_between(self.ledge, top - slack, top + slack)
    }
}

impl Mover<'_> {
    fn hand_size(&self) -> f32 {
        self.aabb.size.x.min(self.aabb.size.y) * HAND
    }

    /// How much further the hands have to reach, as they come down from one height to another, because
    /// the wall leans away from the top of the box.
    fn reach_over_lean(&self, side: i8, from: f32, to: f32) -> f32 {
        let (size, side) = (self.hand_size(), f32::from(side));
        let x = self.aabb.center.x + side * (self.aabb.size.x - size) / 2.0;
        let hands = Aabb::new([x, to + size / 2.0], [size; 2]);
        let widest_gap = self.aabb.size.y * MAX_LEAN + size;
        match self.space().cast_box(hands, [side * widest_gap, 0.0]) {
            Some(wall) if wall.normal.y < 0.0 && is_upright(&wall) => {
                let lean = (wall.normal.y / wall.normal.x).abs();
                wall.time * widest_gap + lean * (to - from + size)
            }
            _ => 0.0,
        }
    }

    /// The ledge that hands beside the box land on, as they come down from one height to another.
    fn ledge_between(&self, side: i8, from: f32, to: f32) -> Option<Contact> {
        let size = self.hand_size();
        let width = size + self.reach_over_lean(side, from, to);
        let x = self.aabb.center.x + f32::from(side) * (self.aabb.size.x + width) / 2.0;
        // The hands start a little higher, so that rounding can't put them into the ledge.
        let slack = size / 4.0;
        let hands = Aabb::new([x, from - slack - size / 2.0], [width, size]);
        let space = self.space().with_filter(self.filter().ignoring_one_way());
        let ledge = space.cast_box(hands, [0.0, to - from + slack])?;
        let can_give_way =
            is_with(&space, &ledge, Role::Actor) || is_with(&space, &ledge, Role::Pushable);
        if self.is_ground(&ledge) && !can_give_way { Some(ledge) } else { None }
    }
}
