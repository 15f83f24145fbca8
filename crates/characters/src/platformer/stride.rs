//! One tick's whole move: sideways, and then up, down or along the ground.

use tilehit::{Aabb, Shape, Vec2};

use super::mover::{Mover, Obstacle, SLOPE_MARGIN, ground_gap};

/// Drawn shapes seldom meet exactly. Among outlines, a walk goes over a lip of up to this share of
/// a tile: a pixel in 16, and a little.
const DRAWN_LIP: f32 = 1.01 / 16.0;
/// The same for bodies, which stop only nearly level with a ledge.
pub(super) const BODY_LIP: f32 = 1.0 / 128.0;
/// It follows the ground down by more than this share of a tile only along a slope.
const CLIFF: f32 = 0.25;

pub(super) struct Stride {
    /// What stopped its walk.
    pub(super) wall: Option<Obstacle>,
    /// The ground or a ceiling stopped it.
    pub(super) is_stopped: bool,
}

impl Mover<'_> {
    /// `pushed` is how far something else has moved it along the ground in this tick.
    pub(super) fn stride(&mut self, velocity: Vec2, is_grounded: bool, pushed: f32) -> Stride {
        let Vec2 { x: run, y: fall } = velocity;
        if is_grounded && fall >= 0.0 {
            let Stride { wall, is_stopped } = self.along_ground(run, pushed, fall > 0.0);
            return Stride { wall, is_stopped: is_stopped || self.fall(fall) };
        }
        let wall = if run == 0.0 { None } else { self.walk(run) };
        let is_stopped = if fall < 0.0 { self.rise(-fall, run) } else { self.fall(fall) };
        Stride { wall, is_stopped }
    }

    /// Walks, and comes down on the ground again. If a walk from a step higher does better, that
    /// is the one. Without weight, it goes down no slope.
    fn along_ground(&mut self, run: f32, pushed: f32, has_weight: bool) -> Stride {
        let start = *self;
        let height = self.aabb.center.y;
        let go = |mover: &mut Self, lip: f32| {
            let wall = if run == 0.0 { None } else { mover.walk(run) };
            let descent =
                if has_weight { mover.descent(run.abs() + pushed.abs(), lip) } else { 0.0 };
            Stride { wall, is_stopped: mover.follow_ground(height, descent, run + pushed) }
        };
        let drawn_lip = self.drawn_lip();
        let plain = go(self, drawn_lip);
        let is_smooth = plain.is_stopped && plain.wall.is_none();
        if run == 0.0 || is_smooth && !start.has_one_way_outline_near(run, drawn_lip) {
            return plain;
        }

        let lip = self.step_height.max(drawn_lip).max(self.body_lip());
        if lip == 0.0 {
            return plain;
        }
        let mut raised = start;
        let climbed = (height - self.aabb.center.y).max(0.0);
        raised.advance(Vec2::new(0.0, -(lip + climbed)));
        let over = go(&mut raised, drawn_lip);
        let gain = raised.aabb.center - self.aabb.center;
        let noise = ground_gap(self.aabb);
        let is_further = gain.x * run.signum() > noise;
        let is_as_far = gain.x * run.signum() >= -noise;
        if over.is_stopped && (is_further || is_as_far && (!plain.is_stopped || gain.y < -noise)) {
            *self = raised;
            return over;
        }
        plain
    }

    /// How far the ground can drop away over a distance.
    fn descent(&self, distance: f32, drawn_lip: f32) -> f32 {
        let tile = self.tile_size();
        let by_slope = if drawn_lip == 0.0 {
            distance * tile.y / tile.x * SLOPE_MARGIN
        } else {
            (distance * self.max_slope * SLOPE_MARGIN).min(distance + tile.y)
        };
        by_slope + drawn_lip.max(self.step_height).max(self.body_lip())
    }

    /// After a walk of `run` from `height`, moves down onto ground that is at most `descent` below
    /// that. Returns whether there is any.
    fn follow_ground(&mut self, height: f32, descent: f32, run: f32) -> bool {
        let depth = descent + (height - self.aabb.center.y);
        let cliff = (self.tile_size().y * CLIFF).max(self.step_height) * SLOPE_MARGIN;
        if descent <= cliff {
            return self.snap_down(depth);
        }
        let mut lowered = *self;
        let is_ground = lowered.snap_down(depth) && {
            // A slope that it has come down, it can walk up again.
            let mut back = lowered.in_level_alone();
            back.aabb.center.y - height <= cliff || {
                back.walk(-run);
                back.aabb.center.y - height <= cliff
            }
        };
        if is_ground {
            *self = lowered;
        }
        is_ground
    }

    fn tile_size(&self) -> Vec2 {
        self.space().grid().layout().tile_size()
    }

    fn drawn_lip(&self) -> f32 {
        self.space().grid().outlines().next().map_or(0.0, |_| self.tile_size().y * DRAWN_LIP)
    }

    fn body_lip(&self) -> f32 {
        if self.space().has_bodies() { self.tile_size().y * BODY_LIP } else { 0.0 }
    }

    /// Such an outline doesn't block a walk, so its lip would let the box pass under it.
    fn has_one_way_outline_near(&self, run: f32, lip: f32) -> bool {
        let reach = Vec2::new(run.abs(), lip + run.abs() * (1.0 + self.max_slope)) * 2.0;
        let around = Aabb::new(self.aabb.center, self.aabb.size + reach);
        let mut is_near = false;
        self.space().grid().for_each_outline_near(around, |_, outline| {
            is_near |= outline.kind().shape() == Shape::OneWay;
        });
        is_near
    }
}
