//! Everything that a replay can tune, by name. Each kind of character has its own list of names;
//! this joins them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use tilehit::{ErrorKind, Vec2};

use super::actor::Kind;
use crate::names::quoted;
use crate::tee::{Tune, Tuning};
use crate::{Error, platformer, walker};

/// The name of something that can be tuned: one of Teeworlds' tunings, such as `gravity`, or a
/// setting such as `platformer.jump_speed` or `walker.response`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setting(Target);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Tee(Tune),
    Platformer(platformer::Setting),
    Walker(walker::Setting),
}

impl Setting {
    /// Every setting: the tee's, the platformer's, and then the walker's.
    pub fn all() -> impl Iterator<Item = Self> {
        let tee = Tune::ALL.iter().copied().map(Target::Tee);
        let platformer = platformer::Setting::ALL.iter().copied().map(Target::Platformer);
        let walker = walker::Setting::ALL.iter().copied().map(Target::Walker);
        tee.chain(platformer).chain(walker).map(Self)
    }

    /// The kind of character that the setting applies to.
    pub fn kind(self) -> Kind {
        match self.0 {
            Target::Tee(_) => Kind::Tee,
            Target::Platformer(_) => Kind::Platformer,
            Target::Walker(_) => Kind::Walker,
        }
    }

    /// For a choice or a switch, the names of its values 0, 1 and so on. A number has none.
    pub fn choices(self) -> impl Iterator<Item = &'static str> {
        let choices = match self.0 {
            Target::Tee(_) => &[],
            Target::Platformer(setting) => setting.choices(),
            Target::Walker(setting) => setting.choices(),
        };
        choices.iter().copied()
    }

    pub(crate) fn value_in(self, settings: &platformer::Settings) -> Option<f32> {
        match self.0 {
            Target::Platformer(setting) => Some(settings.value(setting)),
            Target::Tee(_) | Target::Walker(_) => None,
        }
    }

    pub(super) fn target(self) -> Target {
        self.0
    }

    /// The name without `platformer.` or `walker.` before it.
    fn short_name(self) -> &'static str {
        match self.0 {
            Target::Tee(tune) => tune.name(),
            Target::Platformer(setting) => setting.name(),
            Target::Walker(setting) => setting.name(),
        }
    }

    /// Refuses a value that is out of the setting's range.
    pub(super) fn check(self, value: f32) -> Result<(), Error> {
        let range = match self.0 {
            Target::Tee(tune) => return Tuning::default().set(tune, value),
            Target::Platformer(setting) => setting.range(),
            Target::Walker(setting) => setting.range(),
        };
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            let message = format_args!("{self} must be from {least} to {most}, not {value}");
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        Ok(())
    }
}

impl From<Tune> for Setting {
    fn from(tune: Tune) -> Self {
        Self(Target::Tee(tune))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            Kind::Tee => f.pad(self.short_name()),
            kind => f.pad(&alloc::format!("{kind}.{}", self.short_name())),
        }
    }
}

impl FromStr for Setting {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let Some((prefix, short_name)) = name.split_once('.') else {
            return name.parse::<Tune>().map(Self::from);
        };
        let with_prefix = || Self::all().filter(|setting| setting.kind() != Kind::Tee);
        for setting in with_prefix() {
            if setting.kind().name().eq_ignore_ascii_case(prefix)
                && setting.short_name().eq_ignore_ascii_case(short_name)
            {
                return Ok(setting);
            }
        }
        let known: Vec<String> = with_prefix().map(|setting| setting.to_string()).collect();
        let (name, known) = (quoted(name), known.join(", "));
        let message = format_args!("unknown setting {name}; use one of {known}");
        Err(Error::new(ErrorKind::NotFound, message))
    }
}

/// The settings that all the platformers and walkers of a simulation share. The tees' tuning is in
/// their world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    pub(super) platformer: platformer::Settings,
    pub(super) walker: walker::Settings,
}

impl Settings {
    pub(super) fn for_tile_size(tile_size: Vec2) -> Self {
        Self {
            platformer: platformer::Settings::for_tile_size(tile_size),
            walker: walker::Settings::for_tile_size(tile_size),
        }
    }

    pub(super) fn value(&self, tuning: &Tuning, setting: Setting) -> f32 {
        match setting.0 {
            Target::Tee(tune) => tuning[tune],
            Target::Platformer(setting) => self.platformer.value(setting),
            Target::Walker(setting) => self.walker.value(setting),
        }
    }
}
