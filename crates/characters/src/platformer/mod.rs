//! A character seen from the side.
//!
//! It walks slopes at full speed and stays on them, lands on one-way ledges and drops through them
//! while down is held, jumps higher the longer the key is held, forgives a jump that is a little
//! late, early or off to the side, and rides moving [`Platform`]s. The [crate docs](crate) have an
//! example.

mod mover;
mod platform;

use mover::Mover;
pub use platform::Platform;
use tilehit::{Aabb, Filter, Grid, Vec2};

use crate::{Event, Input, Report};

/// How a platformer feels. Distances are in pixels and times in ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The size of its box.
    pub size: Vec2,
    /// Its top speed.
    pub run_speed: f32,
    /// How fast it gains and loses speed on the ground.
    pub ground_acceleration: f32,
    /// The same in the air.
    pub air_acceleration: f32,
    /// Added to its downward speed each tick.
    pub gravity: f32,
    /// Its top downward speed.
    pub max_fall_speed: f32,
    /// The upward speed of a jump.
    pub jump_speed: f32,
    /// What is left of the upward speed when the key is let go early, from 0 to 1.
    pub jump_cut: f32,
    /// For how long after walking off an edge it can still jump.
    pub coyote_ticks: u32,
    /// For how long a press of the jump key waits for the ground.
    pub jump_buffer_ticks: u32,
    /// A jump that catches a ceiling's corner by at most this much slips past it.
    pub corner_correction: f32,
    /// The steepest ground that it can stand on, as rise over run: 1 is 45 degrees. Anything
    /// steeper is a wall, which it slides down.
    pub max_slope: f32,
    /// Which tiles block it.
    pub filter: Filter,
}

impl Settings {
    /// Defaults for 50 or 60 ticks a second. It fits gaps of one tile, and jumps three tiles up and
    /// five across.
    pub fn for_tile_size(tile_size: impl Into<[f32; 2]>) -> Self {
        let [width, height] = tile_size.into();
        Self {
            size: Vec2::new(width * 0.75, height * 0.875),
            run_speed: width * (5.0 / 32.0),
            ground_acceleration: width / 32.0,
            air_acceleration: width / 64.0,
            gravity: height * (5.0 / 256.0),
            max_fall_speed: height * 0.5,
            jump_speed: height * (23.0 / 64.0),
            jump_cut: 0.45,
            coyote_ticks: 5,
            jump_buffer_ticks: 6,
            corner_correction: width * 0.25,
            max_slope: (height / width).max(2.0),
            filter: Filter::default(),
        }
    }
}

/// A side-view character. Its fields may be changed between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platformer {
    /// The centre of its box.
    pub position: Vec2,
    /// Its own velocity, without that of a platform it rides.
    pub velocity: Vec2,
    /// How it feels.
    pub settings: Settings,
    /// `None` before the first step.
    grounded: Option<bool>,
    /// The ticks left in which it may jump, and in which it wants to.
    may_jump: u32,
    wants_jump: u32,
    jump_was_held: bool,
    /// It is on the way up from a jump that letting go can still cut short.
    is_jumping: bool,
}

impl Platformer {
    /// A platformer at rest, with the defaults for a tile size.
    pub fn new(position: impl Into<[f32; 2]>, tile_size: impl Into<[f32; 2]>) -> Self {
        Self {
            position: position.into().into(),
            velocity: Vec2::ZERO,
            settings: Settings::for_tile_size(tile_size),
            grounded: None,
            may_jump: 0,
            wants_jump: 0,
            jump_was_held: false,
            is_jumping: false,
        }
    }

    /// Its box.
    pub fn hitbox(&self) -> Aabb {
        Aabb::new(self.position, self.settings.size)
    }

    /// Whether its last step ended on a floor, a slope, a ledge or a platform.
    pub fn is_grounded(&self) -> bool {
        self.grounded == Some(true)
    }

    /// Moves it out of any wall, by at most `max_distance`. Returns whether it is clear.
    pub fn push_out(&mut self, grid: &Grid, max_distance: f32) -> bool {
        grid.push_out(self.hitbox(), max_distance, self.settings.filter)
            .map(|push| self.position += push)
            .is_some()
    }

    /// Puts it somewhere else, at rest.
    pub fn teleport(&mut self, position: impl Into<[f32; 2]>) {
        self.launch(Vec2::ZERO);
        self.position = position.into().into();
        self.grounded = None;
    }

    /// Throws it, as a spring does. The jump key neither replaces that speed nor cuts it short.
    pub fn launch(&mut self, velocity: impl Into<[f32; 2]>) {
        self.velocity = velocity.into().into();
        self.grounded = Some(false);
        self.may_jump = 0;
        self.is_jumping = false;
    }

    /// Lets the jump key work in the next step even in the air: for ladders, walls and second jumps.
    pub fn allow_jump(&mut self) {
        self.may_jump = self.may_jump.max(2);
    }

    /// Advances by one tick. `platforms` are where they are before this tick's motion.
    pub fn step(&mut self, grid: &Grid, input: Input, platforms: &[Platform]) -> Report {
        let is_dropping = input.vertical > 0;
        let filter = if is_dropping {
            self.settings.filter.ignoring_one_way()
        } else {
            self.settings.filter
        };
        let mut mover = Mover {
            grid,
            platforms,
            filter,
            is_dropping,
            max_slope: self.settings.max_slope,
            pusher: None,
            aabb: self.hitbox(),
            report: Report::default(),
        };
        let crusher = mover.yield_to_platforms(self.velocity.y >= 0.0);
        mover.report.events.add_if(crusher.is_some(), Event::Crushed);

        let was_grounded = self.grounded.unwrap_or_else(|| mover.snap_down(0.0));
        self.run(input.direction, was_grounded);
        let jumped = self.jump_or_fall(input.jump, was_grounded);
        mover.report.events.add_if(jumped, Event::Jumped);

        let grounded = self.travel(&mut mover, was_grounded);
        mover.report.events.add_if(grounded && !was_grounded, Event::Landed);
        mover.report.platform =
            crusher.or(mover.platform_below(Platform::destination).filter(|_| grounded));
        if mover.report.refused {
            self.velocity = Vec2::ZERO;
        }
        self.position = mover.aabb.center;
        self.grounded = Some(grounded);
        mover.report
    }

    fn run(&mut self, direction: i32, grounded: bool) {
        let Settings { run_speed, ground_acceleration, air_acceleration, .. } = self.settings;
        let most = if grounded { ground_acceleration } else { air_acceleration };
        let change = direction.signum() as f32 * run_speed - self.velocity.x;
        self.velocity.x += change.min(most).max(-most);
    }

    /// Returns whether it jumped.
    fn jump_or_fall(&mut self, key: bool, grounded: bool) -> bool {
        let settings = &self.settings;
        let count_down = |restart: bool, full: u32, left: u32| {
            if restart { full.saturating_add(1) } else { left.saturating_sub(1) }
        };
        self.may_jump = count_down(grounded, settings.coyote_ticks, self.may_jump);
        self.wants_jump =
            count_down(key && !self.jump_was_held, settings.jump_buffer_ticks, self.wants_jump);
        self.jump_was_held = key;

        if self.may_jump > 0 && self.wants_jump > 0 {
            self.may_jump = 0;
            self.wants_jump = 0;
            self.is_jumping = true;
            self.velocity.y = self.velocity.y.min(-settings.jump_speed);
            return true;
        }
        if self.is_jumping && !key && self.velocity.y < 0.0 {
            self.velocity.y *= settings.jump_cut;
        }
        self.is_jumping &= key && self.velocity.y < 0.0;
        self.velocity.y = (self.velocity.y + settings.gravity).min(settings.max_fall_speed);
        false
    }

    /// Moves by the velocity, sideways first. Returns whether it ends on the ground.
    fn travel(&mut self, mover: &mut Mover, was_grounded: bool) -> bool {
        let Vec2 { x: run, y: fall } = self.velocity;
        let start = *mover;
        let is_blocked = run != 0.0 && mover.walk(run, was_grounded);
        if is_blocked {
            self.velocity.x = 0.0;
        }
        let is_stopped = if fall < 0.0 {
            mover.rise(-fall, self.settings.corner_correction)
        } else {
            let climbed = start.aabb.center.y - mover.aabb.center.y;
            let mut stays_on_ground = was_grounded && mover.follow_ground(run.abs(), climbed);
            if was_grounded
                && run != 0.0
                && !is_blocked
                && let Some(over) = start.walked_over_one_way_lip(run, climbed)
                && (!stays_on_ground || over.aabb.center.y < mover.aabb.center.y)
            {
                *mover = over;
                stays_on_ground = true;
            }
            stays_on_ground || mover.fall(fall)
        };
        if is_stopped {
            self.velocity.y = 0.0;
        }
        is_stopped && fall >= 0.0
    }
}
