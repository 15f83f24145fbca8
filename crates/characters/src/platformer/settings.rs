//! A platformer's settings: their defaults, and how to read and set one by its name.

use core::ops::RangeInclusive;

use tilehit::{ErrorKind, Filter, MAX_SPEED, Tags, Vec2};

use crate::Error;
use crate::names::named_enum;

/// How a platformer feels. Distances are in pixels and times in ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Settings {
    /// The size of the hitbox.
    pub size: Vec2,
    /// The top running speed.
    pub run_speed: f32,
    /// The running speed that is gained or lost in one tick on the ground.
    pub ground_acceleration: f32,
    /// The running speed that is gained or lost in one tick in the air.
    pub air_acceleration: f32,
    /// The downward speed that is added in each tick.
    pub gravity: f32,
    /// The top downward speed.
    pub max_fall_speed: f32,
    /// The upward speed at the start of a jump.
    pub jump_speed: f32,
    /// The share of the upward speed that is left when the jump key is let go early, from 0 to 1.
    pub jump_cut: f32,
    /// For how long after walking off an edge the platformer can still jump.
    pub coyote_ticks: u32,
    /// For how long a press of the jump key waits for the ground.
    pub jump_buffer_ticks: u32,
    /// A jump that catches a ceiling's corner by at most this much slips past the corner.
    pub corner_correction: f32,
    /// The steepest ground that the platformer can stand on, as rise over run: 1 is 45 degrees.
    /// Anything steeper is a wall, which it slides down.
    pub max_slope: f32,
    /// Which tiles, outlines and bodies block the platformer.
    pub filter: Filter,
    /// The highest step that the platformer walks up or down without leaving the ground.
    pub step_height: f32,
    /// If a crusher catches at most this much of the hitbox, the platformer slips out sideways.
    pub squeeze: f32,
    /// Whether the platformer keeps the speed of a moving platform that it leaves: sideways until
    /// it lands, and upward for the jump.
    pub inherits_velocity: bool,
    /// Whether dropping through a ledge takes down and jump together, and not down alone.
    pub drops_with_jump: bool,
    /// The top downward speed while pressing against a wall. Zero turns wall slides off.
    pub wall_slide_speed: f32,
    /// The speeds of a jump off a wall: away from the wall, and up. Zero turns wall jumps off.
    pub wall_jump: Vec2,
    /// Whatever has one of these tags is a ladder, which up and down climb. The platformer stands
    /// on a ladder's top as on a ledge.
    pub ladders: Tags,
    /// The speed on a ladder.
    pub climb_speed: f32,
    /// Whatever has one of these tags is water. The platformer swims while its centre is in water,
    /// and each press of the jump key is then a stroke.
    pub water: Tags,
    /// The speeds in water, as a share of those in air, from 0 to 1.
    pub water_speed: f32,
    /// The speed at which up and down steer a swimmer. Zero turns that off.
    #[cfg_attr(feature = "serde", serde(default))]
    pub swim_speed: f32,
    /// How often the platformer can jump in the air before it needs footing again.
    #[cfg_attr(feature = "serde", serde(default))]
    pub air_jumps: u32,
    /// For how long after a wall jump left and right do nothing. That keeps the platformer from
    /// climbing a single wall.
    #[cfg_attr(feature = "serde", serde(default))]
    pub wall_jump_lock_ticks: u32,
    /// Whether the platformer hangs from a ledge that it falls past while it presses toward it. It
    /// jumps from there, and down or away lets go.
    #[cfg_attr(feature = "serde", serde(default))]
    pub ledge_grab: bool,
    /// Whether a walk stops where the platformer is [at an edge](super::Platformer::is_at_edge).
    #[cfg_attr(feature = "serde", serde(default))]
    pub stops_at_edges: bool,
    /// Whether the platformer carries the crates and actors that stand on it, as a lift does.
    #[cfg_attr(feature = "serde", serde(default))]
    pub carries: bool,
}

impl Settings {
    /// Defaults for 50 or 60 ticks a second. The platformer fits gaps of one tile, and jumps three
    /// tiles up and five across. It climbs what has tag 0 and swims in what has tag 1, which are
    /// the ladders and the water of the levels that tilehit reads.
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
            ladders: Tags::from_bits(1),
            climb_speed: height * (3.0 / 32.0),
            water: Tags::from_bits(2),
            water_speed: 0.5,
            swim_speed: height * (3.0 / 32.0),
            air_jumps: 0,
            wall_jump_lock_ticks: 6,
            ledge_grab: false,
            stops_at_edges: false,
            carries: true,
        }
    }

    /// The defaults with steps, wall slides and wall jumps. The platformer also slips out from
    /// under crushers, keeps a platform's speed, and needs down and jump together to drop.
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
            ..plain
        }
    }

    /// Sets gravity and the jump's speed, so that a held jump rises by `height` in `seconds`. At
    /// every tick rate the jump follows the same curve.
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

    /// Settings that feel the same at another tick rate.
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
            swim_speed: self.swim_speed * tick,
            wall_jump_lock_ticks: ticks(self.wall_jump_lock_ticks),
            ..self
        }
    }

    /// Changes one setting by its name, as for a game that reads its settings from a file. A switch
    /// takes 0 or 1, and a set of tags takes its bits.
    ///
    /// The names are those of the fields, except that `size` is `width` and `height`, and
    /// `wall_jump` is `wall_jump_x` and `wall_jump_y`. The filter has no name.
    ///
    /// ```
    /// # use tilehit_characters::platformer::Settings;
    /// let mut settings = Settings::for_tile_size([16.0; 2]);
    /// settings.set_by_name("jump_speed", 7.0)?;
    /// assert_eq!(settings.jump_speed, 7.0);
    /// # Ok::<(), tilehit_characters::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the name is unknown, the value is out of range, or a switch or a set of tags is given a
    /// fraction.
    pub fn set_by_name(&mut self, name: &str, value: f32) -> Result<(), Error> {
        let setting: Setting = name.parse()?;
        setting.check(value)?;
        self.set_value(setting, value);
        Ok(())
    }

    /// Checks settings whose fields were set directly, as [`set_by_name`](Self::set_by_name) would.
    ///
    /// # Errors
    ///
    /// If a number is NaN, negative or beyond [`MAX_SPEED`], or a share is above 1. The message names
    /// the first of those.
    pub fn check(&self) -> Result<(), Error> {
        for &setting in Setting::ALL {
            setting.check(self.value(setting))?;
        }
        Ok(())
    }

    /// The value of one setting, as a number.
    pub(crate) fn value(&self, setting: Setting) -> f32 {
        match setting {
            Setting::Width => self.size.x,
            Setting::Height => self.size.y,
            Setting::RunSpeed => self.run_speed,
            Setting::GroundAcceleration => self.ground_acceleration,
            Setting::AirAcceleration => self.air_acceleration,
            Setting::Gravity => self.gravity,
            Setting::MaxFallSpeed => self.max_fall_speed,
            Setting::JumpSpeed => self.jump_speed,
            Setting::JumpCut => self.jump_cut,
            Setting::CoyoteTicks => self.coyote_ticks as f32,
            Setting::JumpBufferTicks => self.jump_buffer_ticks as f32,
            Setting::CornerCorrection => self.corner_correction,
            Setting::MaxSlope => self.max_slope,
            Setting::StepHeight => self.step_height,
            Setting::Squeeze => self.squeeze,
            Setting::InheritsVelocity => self.inherits_velocity.into(),
            Setting::DropsWithJump => self.drops_with_jump.into(),
            Setting::WallSlideSpeed => self.wall_slide_speed,
            Setting::WallJumpX => self.wall_jump.x,
            Setting::WallJumpY => self.wall_jump.y,
            Setting::Ladders => self.ladders.bits().into(),
            Setting::ClimbSpeed => self.climb_speed,
            Setting::Water => self.water.bits().into(),
            Setting::WaterSpeed => self.water_speed,
            Setting::SwimSpeed => self.swim_speed,
            Setting::AirJumps => self.air_jumps as f32,
            Setting::WallJumpLockTicks => self.wall_jump_lock_ticks as f32,
            Setting::LedgeGrab => self.ledge_grab.into(),
            Setting::StopsAtEdges => self.stops_at_edges.into(),
            Setting::Carries => self.carries.into(),
        }
    }

    /// Changes one setting. The value must be in the setting's [range](Setting::range).
    pub(crate) fn set_value(&mut self, setting: Setting, value: f32) {
        match setting {
            Setting::Width => self.size.x = value,
            Setting::Height => self.size.y = value,
            Setting::RunSpeed => self.run_speed = value,
            Setting::GroundAcceleration => self.ground_acceleration = value,
            Setting::AirAcceleration => self.air_acceleration = value,
            Setting::Gravity => self.gravity = value,
            Setting::MaxFallSpeed => self.max_fall_speed = value,
            Setting::JumpSpeed => self.jump_speed = value,
            Setting::JumpCut => self.jump_cut = value,
            Setting::CoyoteTicks => self.coyote_ticks = value as u32,
            Setting::JumpBufferTicks => self.jump_buffer_ticks = value as u32,
            Setting::CornerCorrection => self.corner_correction = value,
            Setting::MaxSlope => self.max_slope = value,
            Setting::StepHeight => self.step_height = value,
            Setting::Squeeze => self.squeeze = value,
            Setting::InheritsVelocity => self.inherits_velocity = value >= 1.0,
            Setting::DropsWithJump => self.drops_with_jump = value >= 1.0,
            Setting::WallSlideSpeed => self.wall_slide_speed = value,
            Setting::WallJumpX => self.wall_jump.x = value,
            Setting::WallJumpY => self.wall_jump.y = value,
            Setting::Ladders => self.ladders = Tags::from_bits(value as u8),
            Setting::ClimbSpeed => self.climb_speed = value,
            Setting::Water => self.water = Tags::from_bits(value as u8),
            Setting::WaterSpeed => self.water_speed = value,
            Setting::SwimSpeed => self.swim_speed = value,
            Setting::AirJumps => self.air_jumps = value as u32,
            Setting::WallJumpLockTicks => self.wall_jump_lock_ticks = value as u32,
            Setting::LedgeGrab => self.ledge_grab = value >= 1.0,
            Setting::StopsAtEdges => self.stops_at_edges = value >= 1.0,
            Setting::Carries => self.carries = value >= 1.0,
        }
    }
}

named_enum! {
    /// The name of one number among the [`Settings`]. A replay writes `platformer.` before it.
    pub enum Setting as "platformer setting" {
        Width = "width",
        Height = "height",
        RunSpeed = "run_speed",
        GroundAcceleration = "ground_acceleration",
        AirAcceleration = "air_acceleration",
        Gravity = "gravity",
        MaxFallSpeed = "max_fall_speed",
        JumpSpeed = "jump_speed",
        JumpCut = "jump_cut",
        CoyoteTicks = "coyote_ticks",
        JumpBufferTicks = "jump_buffer_ticks",
        CornerCorrection = "corner_correction",
        MaxSlope = "max_slope",
        StepHeight = "step_height",
        Squeeze = "squeeze",
        InheritsVelocity = "inherits_velocity",
        DropsWithJump = "drops_with_jump",
        WallSlideSpeed = "wall_slide_speed",
        WallJumpX = "wall_jump_x",
        WallJumpY = "wall_jump_y",
        Ladders = "ladders",
        ClimbSpeed = "climb_speed",
        Water = "water",
        WaterSpeed = "water_speed",
        SwimSpeed = "swim_speed",
        AirJumps = "air_jumps",
        WallJumpLockTicks = "wall_jump_lock_ticks",
        LedgeGrab = "ledge_grab",
        StopsAtEdges = "stops_at_edges",
        Carries = "carries",
    }
}

impl Setting {
    /// For a switch, the names of its values 0 and 1. Any other setting has none.
    pub(crate) fn choices(self) -> &'static [&'static str] {
        match self {
            Self::InheritsVelocity
            | Self::DropsWithJump
            | Self::LedgeGrab
            | Self::StopsAtEdges
            | Self::Carries => &["off", "on"],
            _ => &[],
        }
    }

    /// Refuses a value that the setting's documentation rules out.
    fn check(self, value: f32) -> Result<(), Error> {
        let is_share = matches!(self, Self::JumpCut | Self::WaterSpeed);
        let range = if is_share { 0.0..=1.0 } else { self.range() };
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            let message = format_args!("{self} must be from {least} to {most}, not {value}");
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        let is_bits = !self.choices().is_empty() || matches!(self, Self::Ladders | Self::Water);
        if is_bits && libm::truncf(value) != value {
            let message = format_args!("{self} must be a whole number, not {value}");
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        Ok(())
    }

    /// The values that a simulation or a replay can give the setting. Those are more than
    /// [`check`](Self::check) accepts, since old replays may have them.
    pub(crate) fn range(self) -> RangeInclusive<f32> {
        match self {
            _ if !self.choices().is_empty() => 0.0..=1.0,
            Self::Ladders | Self::Water => 0.0..=u8::MAX.into(),
            _ => 0.0..=MAX_SPEED,
        }
    }
}
