//! All that can be tuned.

use tilehit::{Filter, Tags, Vec2};

/// How a platformer feels. Distances are in pixels and times in ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    /// It walks up and down steps of this height.
    pub step_height: f32,
    /// If a crusher catches at most this much of it, it slips out sideways.
    pub squeeze: f32,
    /// When it leaves a moving platform, it keeps that one's speed: sideways until it lands, and
    /// upward for the jump.
    pub inherits_velocity: bool,
    /// Dropping through a ledge takes down and jump together, and not down alone.
    pub drops_with_jump: bool,
    /// Its top downward speed while it presses against a wall. Zero turns that off.
    pub wall_slide_speed: f32,
    /// The speeds of a jump off a wall: away from it, and up. Zero turns that off.
    pub wall_jump: Vec2,
    /// Up and down climb whatever has one of these tags. It stands on a ladder's top as on a ledge.
    pub ladders: Tags,
    /// Its speed on a ladder.
    pub climb_speed: f32,
    /// It swims while its middle is in something with one of these tags, and each press of the
    /// jump key is then a stroke.
    pub water: Tags,
    /// Its speeds in water, as a share of those in air.
    pub water_speed: f32,
}

impl Settings {
    /// Defaults for 50 or 60 ticks a second. It fits gaps of one tile, and jumps three tiles up and
    /// five across. The abilities that [`agile`](Self::agile) turns on are off.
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
            step_height: 0.0,
            squeeze: 0.0,
            inherits_velocity: false,
            drops_with_jump: false,
            wall_slide_speed: 0.0,
            wall_jump: Vec2::ZERO,
            ladders: Tags::NONE,
            climb_speed: height * (3.0 / 32.0),
            water: Tags::NONE,
            water_speed: 0.5,
        }
    }

    /// The same with every ability turned on. Ladders are tag 0 and water is tag 1, as in the
    /// levels that tilehit reads.
    pub fn agile(tile_size: impl Into<[f32; 2]>) -> Self {
        let [width, height] = tile_size.into();
        let plain = Self::for_tile_size([width, height]);
        Self {
            step_height: height * 0.25,
            squeeze: width * 0.25,
            inherits_velocity: true,
            drops_with_jump: true,
            wall_slide_speed: height * (3.0 / 32.0),
            wall_jump: Vec2::new(plain.run_speed * 1.5, plain.jump_speed * 0.875),
            ladders: Tags::from_bits(1),
            water: Tags::from_bits(2),
            ..plain
        }
    }

    /// Sets gravity and the jump's speed, so that a held jump rises by `height` in `seconds`. At
    /// every tick rate it follows the same curve.
    ///
    /// ```
    /// # use tilehit_characters::platformer::Settings;
    /// let settings = Settings::agile([16.0; 2]).retimed(60.0, 120.0).with_jump(56.0, 0.35, 120.0);
    /// ```
    #[must_use]
    pub fn with_jump(self, height: f32, seconds: f32, ticks_per_second: f32) -> Self {
        let ticks = seconds * ticks_per_second;
        let take_off = 2.0 * height / ticks;
        let gravity = take_off / ticks;
        // A tick moves by its mean speed, which is half a tick's gravity below that at its start.
        let jump_speed = take_off - gravity * 0.5;
        Self { gravity, jump_speed, max_fall_speed: self.max_fall_speed.max(take_off), ..self }
    }

    /// The same feel at another tick rate.
    #[must_use]
    pub fn retimed(self, old_ticks_per_second: f32, new_ticks_per_second: f32) -> Self {
        let tick = old_ticks_per_second / new_ticks_per_second;
        let gravity = self.gravity * tick * tick;
        let jump = |speed: f32| (speed + self.gravity * 0.5) * tick - gravity * 0.5;
        let ticks = |count: u32| libm::roundf(count as f32 / tick) as u32;
        let wall_jump_up = if self.wall_jump.y > 0.0 { jump(self.wall_jump.y) } else { 0.0 };
        Self {
            run_speed: self.run_speed * tick,
            ground_acceleration: self.ground_acceleration * tick * tick,
            air_acceleration: self.air_acceleration * tick * tick,
            gravity,
            max_fall_speed: self.max_fall_speed * tick,
            jump_speed: jump(self.jump_speed),
            coyote_ticks: ticks(self.coyote_ticks),
            jump_buffer_ticks: ticks(self.jump_buffer_ticks),
            wall_slide_speed: self.wall_slide_speed * tick,
            wall_jump: Vec2::new(self.wall_jump.x * tick, wall_jump_up),
            climb_speed: self.climb_speed * tick,
            ..self
        }
    }

    /// What moves it while it swims.
    pub(super) fn in_water(self) -> Self {
        let slowed = self.retimed(self.water_speed, 1.0);
        Self {
            max_fall_speed: slowed.max_fall_speed * self.water_speed,
            coyote_ticks: self.coyote_ticks,
            jump_buffer_ticks: self.jump_buffer_ticks,
            ..slowed
        }
    }
}
