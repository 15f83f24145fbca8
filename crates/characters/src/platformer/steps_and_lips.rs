//! A walk along the ground, which goes up and down steps and over small lips.

use tilehit::bodies::Role;
use tilehit::internal::{BODY_LIP, OUTLINE_LIP};
use tilehit::{Aabb, Shape, Vec2, internal};

use super::mover::{Mover, Stops};
use super::tolerances::ground_gap;

/// The outlines that one tick's walk has to allow for.
#[derive(Clone, Copy, Default)]
struct NearbyOutlines {
    /// Any outline is near, so the ground may have lips, and slopes of any gradient.
    any: bool,
    /// A one-way outline is in the walk's way. It does not block a walk, so the box would pass
    /// under a lip where it starts.
    one_way: bool,
}

/// One tick's walk along the ground.
#[derive(Clone, Copy)]
struct Walk {
    /// How far the box goes sideways.
    run: f32,
    /// How far another body has already pushed the box along the ground in this tick.
    pushed: f32,
    /// The height of the box's centre before the walk.
    start_y: f32,
    /// How far below its start the box follows the ground down.
    max_drop: f32,
}

impl Mover<'_> {
    /// Walks by `velocity.x`, and comes down on the ground again. If the same walk from a step
    /// higher gets further, the box takes that one.
    ///
    /// `pushed` is how far another body has already pushed the box sideways in this tick.
    pub(super) fn walk_on_ground(&mut self, velocity: Vec2, pushed: f32) -> Stops {
        let run = velocity.x;
        let distance = run.abs() + pushed.abs();
        let outlines = self.nearby_outlines(run, distance);
        let step = self.step_height.max(self.highest_lip(outlines));
        let max_drop = if velocity.y <= 0.0 {
            0.0 // The game is steering the box level, as for a dash.
        } else if outlines.any {
            self.drop_of_outline_slope(distance) + step
        } else {
            self.drop_of_tile_slope(distance) + step
        };
        let walk = Walk { run, pushed, start_y: self.aabb.center.y, max_drop };

        if run == 0.0 || step == 0.0 {
            return self.walk_and_settle(walk);
        }

        let mut raised = *self;
        let plain = self.walk_and_settle(walk);
        let went_smoothly = plain.vertical && plain.wall.is_none() && !outlines.one_way;
        if went_smoothly {
            return plain;
        }

        // Downhill, the top of a crate can be as low as a step. The crate is shoved all the same.
        let step = if self.must_shove(&plain, step) { self.highest_lip(outlines) } else { step };
        let climbed = (walk.start_y - self.aabb.center.y).max(0.0);
        raised.advance(Vec2::new(0.0, -(step + climbed)));
        let stepped = raised.walk_and_settle(walk);

        let rounding = ground_gap(self.aabb);
        let gain = raised.aabb.center - self.aabb.center;
        let is_further = gain.x * run.signum() > rounding;
        let is_as_far = gain.x * run.signum() >= -rounding;
        let has_better_footing = !plain.vertical || gain.y < -rounding;
        if stepped.vertical && (is_further || (is_as_far && has_better_footing)) {
            *self = raised;
            return stepped;
        }
        plain
    }

    fn walk_and_settle(&mut self, walk: Walk) -> Stops {
        let wall = if walk.run == 0.0 { None } else { self.walk(walk.run) };
        let vertical = self.follow_ground(walk.start_y, walk.max_drop, walk.run + walk.pushed);
        Stops { wall, vertical }
    }

    /// Whether a walk was stopped by a crate that is taller than a step, and may yet give way.
    fn must_shove(&self, stops: &Stops, step: f32) -> bool {
        let body = stops.wall.and_then(|wall| self.space().body(wall.contact.body?));
        !self.is_crate_stuck
            && body.is_some_and(|body| body.role == Role::Pushable && body.aabb.size.y > step)
    }

    /// The highest step or lip that the box walks up or down in any place.
    pub(super) fn highest_step_anywhere(&self) -> f32 {
        self.step_height.max(self.tile_size().y * OUTLINE_LIP)
    }

    /// The highest lip that the box walks up or down.
    fn highest_lip(&self, outlines: NearbyOutlines) -> f32 {
        let tile_height = self.tile_size().y;
        let outline_lip = if outlines.any { tile_height * OUTLINE_LIP } else { 0.0 };
        let body_lip =
            if internal::has_bodies(self.space()) { tile_height * BODY_LIP } else { 0.0 };
        outline_lip.max(body_lip)
    }

    /// Looks for outlines around a walk of `run`, which with any push covers `distance`. An outline
    /// that is further away must not change the walk, so that a room plays the same alone and as
    /// part of a larger level.
    fn nearby_outlines(&self, run: f32, distance: f32) -> NearbyOutlines {
        let grown = |reach: Vec2| Aabb::new(self.aabb.center, self.aabb.size + reach * 2.0);
        let tile = self.tile_size();
        // The walk can go up or down a slope and a step. One tile more each way covers any lip.
        let rise = self.drop_of_tile_slope(distance).max(distance) + self.step_height;
        let near = grown(Vec2::new(distance, rise) + tile);
        let climb = tile.y * OUTLINE_LIP + run.abs() * (1.0 + self.max_slope);
        let in_the_way = grown(Vec2::new(run.abs(), climb));

        let mut nearby = NearbyOutlines::default();
        self.space().grid().for_each_outline_near(near, |_, outline| {
            // The bounds of a long or hollow outline can be near while the outline itself is far.
            nearby.any = nearby.any || internal::outline_overlaps(outline, near);
            if outline.kind().shape() == Shape::OneWay {
                nearby.one_way = nearby.one_way || internal::outline_overlaps(outline, in_the_way);
            }
        });
        nearby
    }
}
