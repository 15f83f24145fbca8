//! Ladders that are bodies: which one takes a platformer along, and how a rising top catches the feet.

use tilehit::bodies::{BodyId, Space};
use tilehit::{Aabb, Shape, Vec2};

use super::Platformer;
use super::anchor::Anchor;
use super::mover::Mover;
use super::tags::{bodies_with_tag_in, has_tag_in};
use super::tolerances::ground_gap;

impl Platformer {
    /// The body that is the platformer's ladder, if it climbs one or stands on its top. A climber
    /// keeps to its own ladder while another passes.
    pub(super) fn ladder_body(&self, mover: &Mover) -> Option<BodyId> {
        if !self.is_climbing {
            return mover.ladder_underfoot();
        }
        let (line, ladders) = (mover.middle_line(), self.settings.ladders);
        let held = self.anchor.map(Anchor::body);
        let mut first = None;
        let mut is_still_held = false;
        bodies_with_tag_in(mover.space(), line, ladders, |id| {
            first = first.or(Some(id));
            is_still_held |= Some(id) == held;
        });
        if is_still_held {
            return held;
        }
        let level = Space::from(mover.space().grid()).with_filter(mover.filter());
        if first.is_some() && has_tag_in(&level, line, ladders) { None } else { first }
    }
}

impl Mover<'_> {
    /// The body whose top the box stands on, if that body is a ladder.
    #[inline]
    pub(super) fn ladder_underfoot(&self) -> Option<BodyId> {
        let ground = self.report.ground?;
        let body = ground.body?;
        if self.filter().shape_of(ground.tile) == Shape::Empty { Some(body) } else { None }
    }

    /// Puts the box on the top of a ladder that has risen past its feet by at most `height`, as a
    /// one-way lift would. The box stays if it has no room there.
    pub(super) fn rise_with_ladder_top(&mut self, height: f32) {
        let mut lifted = *self;
        lifted.advance(Vec2::new(0.0, -(height + ground_gap(self.aabb))));
        if lifted.snap_down(self.aabb.center.y - lifted.aabb.center.y)
            && lifted.ladder_underfoot().is_some()
            && lifted.aabb.center.y < self.aabb.center.y
        {
            self.advance(lifted.aabb.center - self.aabb.center);
            self.aabb = lifted.aabb;
        }
    }

    /// If the box stands on a ladder's top, makes a floor that is level with that top its ground. As
    /// with a lift, the floor must be under the box somewhere from its middle to the ladder. Of two
    /// ladders, the box keeps to `last_ground`.
    pub(super) fn prefer_floor_to_ladder_top(&mut self, last_ground: Option<BodyId>) {
        let Some(id) = self.ladder_underfoot() else { return };
        let Some(ladder) = self.space().body(id) else { return };
        let middle = self.aabb.center;
        let nearest = middle.x.max(ladder.aabb.min().x).min(ladder.aabb.max().x);
        let mut strip = self.without_body(id);
        strip.aabb = Aabb::new(
            [middle.x.midpoint(nearest), middle.y],
            [(middle.x - nearest).abs(), self.aabb.size.y],
        );
        if !strip.snap_down(0.0) || (strip.ladder_underfoot().is_some() && last_ground == Some(id))
        {
            return;
        }
        self.report.ground = strip.report.ground;
        if let Some(ground) = &mut self.report.ground {
            ground.position = middle;
        }
    }
}
