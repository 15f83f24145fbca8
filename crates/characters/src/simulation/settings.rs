//! Everything that a replay can tune, by name.

use core::fmt;
use core::str::FromStr;

use tilehit::{ErrorKind, MAX_SPEED, Tags, Vec2};

use super::actor::Kind;
use crate::names::named_enum;
use crate::tee::{Tune, Tuning};
use crate::walker::{Collider, Response, Walker};
use crate::{Error, platformer};

macro_rules! knobs {
    ($settings:ident: $($variant:ident $name:literal $place:expr;)*) => {
        named_enum! {
            pub enum Knob as "setting" { $($variant = $name,)* }
        }

        impl Knob {
            fn place(self, $settings: &mut Settings) -> &mut dyn Number {
                match self {
                    $(Self::$variant => &mut $place,)*
                }
            }
        }
    };
}

knobs! { settings:
    PlatformerWidth "platformer.width" settings.platformer.size.x;
    PlatformerHeight "platformer.height" settings.platformer.size.y;
    RunSpeed "platformer.run_speed" settings.platformer.run_speed;
    GroundAcceleration "platformer.ground_acceleration" settings.platformer.ground_acceleration;
    AirAcceleration "platformer.air_acceleration" settings.platformer.air_acceleration;
    Gravity "platformer.gravity" settings.platformer.gravity;
    MaxFallSpeed "platformer.max_fall_speed" settings.platformer.max_fall_speed;
    JumpSpeed "platformer.jump_speed" settings.platformer.jump_speed;
    JumpCut "platformer.jump_cut" settings.platformer.jump_cut;
    CoyoteTicks "platformer.coyote_ticks" settings.platformer.coyote_ticks;
    JumpBufferTicks "platformer.jump_buffer_ticks" settings.platformer.jump_buffer_ticks;
    CornerCorrection "platformer.corner_correction" settings.platformer.corner_correction;
    WalkerCollider "walker.collider" settings.collider;
    WalkerResponse "walker.response" settings.response;
    WalkerSpeed "walker.speed" settings.walker_speed;
    WalkerWidth "walker.width" settings.walker_size.x;
    WalkerHeight "walker.height" settings.walker_size.y;
    WalkerOffsetX "walker.offset_x" settings.walker_offset.x;
    WalkerOffsetY "walker.offset_y" settings.walker_offset.y;
    CornerRounding "walker.corner_rounding" settings.corner_rounding;
    MaxSlope "platformer.max_slope" settings.platformer.max_slope;
    StepHeight "platformer.step_height" settings.platformer.step_height;
    Squeeze "platformer.squeeze" settings.platformer.squeeze;
    InheritsVelocity "platformer.inherits_velocity" settings.platformer.inherits_velocity;
    DropsWithJump "platformer.drops_with_jump" settings.platformer.drops_with_jump;
    WallSlideSpeed "platformer.wall_slide_speed" settings.platformer.wall_slide_speed;
    WallJumpX "platformer.wall_jump_x" settings.platformer.wall_jump.x;
    WallJumpY "platformer.wall_jump_y" settings.platformer.wall_jump.y;
    Ladders "platformer.ladders" settings.platformer.ladders;
    ClimbSpeed "platformer.climb_speed" settings.platformer.climb_speed;
    Water "platformer.water" settings.platformer.water;
    WaterSpeed "platformer.water_speed" settings.platformer.water_speed;
    TopDown "walker.top_down" settings.is_top_down;
}

/// A value that can be read and set as an `f32`. For a choice, that is its place in the list.
trait Number {
    fn get(&self) -> f32;
    fn set(&mut self, value: f32);
}

macro_rules! numbers {
    ($($type:ty: $value:ident => $convert:expr, $this:ident => $back:expr;)*) => {$(
        impl Number for $type {
            fn get(&self) -> f32 {
                let $this = *self;
                $back
            }

            fn set(&mut self, $value: f32) {
                *self = $convert;
            }
        }
    )*};
}

numbers! {
    f32: value => value, this => this;
    u32: value => value as u32, this => this as f32;
    bool: value => value >= 1.0, this => f32::from(this);
    Tags: value => Self::from_bits(value as u8), this => this.bits().into();
    Collider: value => Self::ALL[value as usize], this => this as u8 as f32;
    Response: value => Self::ALL[value as usize], this => this as u8 as f32;
}

/// The name of something that can be tuned: one of Teeworlds' tunings, such as `gravity`, or a
/// setting such as `platformer.jump_speed` or `walker.response`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setting(Target);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Target {
    Tee(Tune),
    Other(Knob),
}

impl Setting {
    /// Every setting.
    pub fn all() -> impl Iterator<Item = Self> {
        let tunes = Tune::ALL.iter().map(|&tune| Self::from(tune));
        tunes.chain(Knob::ALL.iter().map(|&knob| Self(Target::Other(knob))))
    }

    /// The character that it applies to.
    pub fn kind(self) -> Kind {
        match self.0 {
            Target::Tee(_) => Kind::Tee,
            Target::Other(knob) if knob.name().starts_with("walker.") => Kind::Walker,
            Target::Other(_) => Kind::Platformer,
        }
    }

    /// If it is a choice, the names of its values 0, 1 and so on. Otherwise nothing.
    pub fn choices(self) -> impl Iterator<Item = &'static str> {
        let is = move |knob| self.0 == Target::Other(knob);
        let colliders = Collider::ALL.iter().filter(move |_| is(Knob::WalkerCollider));
        let responses = Response::ALL.iter().filter(move |_| is(Knob::WalkerResponse));
        let is_switch =
            [Knob::InheritsVelocity, Knob::DropsWithJump, Knob::TopDown].into_iter().any(is);
        let switches = ["off", "on"].into_iter().filter(move |_| is_switch);
        colliders
            .map(|choice| choice.name())
            .chain(responses.map(|choice| choice.name()))
            .chain(switches)
    }

    pub(crate) fn check(self, value: f32) -> Result<(), Error> {
        let most = match (self.0, self.choices().count()) {
            (Target::Tee(tune), _) => return Tuning::default().set(tune, value),
            (Target::Other(Knob::Ladders | Knob::Water), _) => u8::MAX.into(),
            (_, 0) => MAX_SPEED,
            (_, choices) => (choices - 1) as f32,
        };
        let is_offset = matches!(self.0, Target::Other(Knob::WalkerOffsetX | Knob::WalkerOffsetY));
        let least = if is_offset { -most } else { 0.0 };
        if (least..=most).contains(&value) {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::OutOfRange,
            format_args!("{self} must be from {least} to {most}, not {value}"),
        ))
    }
}

impl From<Tune> for Setting {
    fn from(tune: Tune) -> Self {
        Self(Target::Tee(tune))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Target::Tee(tune) => tune.fmt(f),
            Target::Other(knob) => knob.fmt(f),
        }
    }
}

impl FromStr for Setting {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if name.contains('.') {
            name.parse().map(Target::Other)
        } else {
            name.parse().map(Target::Tee)
        }
        .map(Self)
    }
}

/// The settings that all platformers and walkers of a simulation share.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Settings {
    pub(super) platformer: platformer::Settings,
    pub(super) walker_speed: f32,
    /// Bodies neither fall nor ride.
    pub(super) is_top_down: bool,
    collider: Collider,
    response: Response,
    walker_size: Vec2,
    walker_offset: Vec2,
    corner_rounding: f32,
}

impl Settings {
    /// The walker is a sprite of one tile, with a hitbox a little smaller.
    pub(super) fn for_tile_size(tile: Vec2) -> Self {
        Self {
            platformer: platformer::Settings::for_tile_size(tile),
            walker_speed: tile.x.min(tile.y) * (3.0 / 32.0),
            is_top_down: false,
            collider: Collider::default(),
            response: Response::default(),
            walker_size: tile * 0.75,
            walker_offset: tile * 0.125,
            corner_rounding: 0.0,
        }
    }

    pub(super) fn walker(&self, position: Vec2) -> Walker {
        let mut walker = Walker::new(position, self.walker_offset, self.walker_size);
        walker.collider = self.collider;
        walker.response = self.response;
        walker.corner_rounding = self.corner_rounding;
        walker
    }

    pub(super) fn get(mut self, tuning: &Tuning, setting: Setting) -> f32 {
        match setting.0 {
            Target::Tee(tune) => tuning[tune],
            Target::Other(knob) => knob.place(&mut self).get(),
        }
    }

    /// The value must have passed [`Setting::check`].
    pub(super) fn set(
        &mut self,
        tuning: &mut Tuning,
        setting: Setting,
        value: f32,
    ) -> Result<(), Error> {
        match setting.0 {
            Target::Tee(tune) => tuning.set(tune, value)?,
            Target::Other(knob) => knob.place(self).set(value),
        }
        Ok(())
    }
}

impl platformer::Settings {
    /// Sets one by its name in a replay, less `platformer.`, for other languages.
    #[doc(hidden)]
    pub fn set(&mut self, name: &str, value: f32) -> Result<(), Error> {
        let knob: Knob = alloc::format!("platformer.{name}").parse()?;
        Setting(Target::Other(knob)).check(value)?;
        let mut all = Settings { platformer: *self, ..Settings::for_tile_size(self.size) };
        knob.place(&mut all).set(value);
        *self = all.platformer;
        Ok(())
    }
}
