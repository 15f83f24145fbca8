//! The settings that a simulation's walkers share, and how to read and set one by its name.

use core::ops::RangeInclusive;

use tilehit::{MAX_SPEED, Vec2};

use super::{Collider, Response, Walker};
use crate::names::named_enum;

/// How a simulation makes and moves its walkers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    /// How far the keys move a walker in one tick.
    pub(crate) speed: f32,
    /// Whether the level is seen from above, so that bodies neither fall nor ride.
    pub(crate) is_top_down: bool,
    pub(crate) collider: Collider,
    pub(crate) response: Response,
    /// The size of the hitbox.
    pub(crate) size: Vec2,
    /// From the sprite's top-left corner to the hitbox's.
    pub(crate) offset: Vec2,
    pub(crate) corner_rounding: f32,
}

impl Settings {
    /// The defaults: a sprite of one tile, with a hitbox that is a little smaller.
    pub(crate) fn for_tile_size(tile_size: Vec2) -> Self {
        Self {
            speed: tile_size.x.min(tile_size.y) * (3.0 / 32.0),
            is_top_down: false,
            collider: Collider::default(),
            response: Response::default(),
            size: tile_size * 0.75,
            offset: tile_size * 0.125,
            corner_rounding: 0.0,
        }
    }

    /// A walker with these settings, whose sprite's top-left corner is at `top_left`.
    pub(crate) fn walker(&self, top_left: Vec2) -> Walker {
        let mut walker = Walker::new(top_left, self.offset, self.size);
        walker.collider = self.collider;
        walker.response = self.response;
        walker.corner_rounding = self.corner_rounding;
        walker
    }

    /// The value of one setting. That of a choice is its place among [`Setting::choices`].
    pub(crate) fn value(&self, setting: Setting) -> f32 {
        match setting {
            Setting::Collider => (self.collider as u8).into(),
            Setting::Response => (self.response as u8).into(),
            Setting::Speed => self.speed,
            Setting::Width => self.size.x,
            Setting::Height => self.size.y,
            Setting::OffsetX => self.offset.x,
            Setting::OffsetY => self.offset.y,
            Setting::CornerRounding => self.corner_rounding,
            Setting::TopDown => self.is_top_down.into(),
        }
    }

    /// Changes one setting. The value must be in the setting's [range](Setting::range).
    pub(crate) fn set_value(&mut self, setting: Setting, value: f32) {
        match setting {
            Setting::Collider => self.collider = Collider::ALL[value as usize],
            Setting::Response => self.response = Response::ALL[value as usize],
            Setting::Speed => self.speed = value,
            Setting::Width => self.size.x = value,
            Setting::Height => self.size.y = value,
            Setting::OffsetX => self.offset.x = value,
            Setting::OffsetY => self.offset.y = value,
            Setting::CornerRounding => self.corner_rounding = value,
            Setting::TopDown => self.is_top_down = value >= 1.0,
        }
    }
}

named_enum! {
    /// The name of one number among the [`Settings`]. A replay writes `walker.` before it.
    pub enum Setting as "walker setting" {
        Collider = "collider",
        Response = "response",
        Speed = "speed",
        Width = "width",
        Height = "height",
        OffsetX = "offset_x",
        OffsetY = "offset_y",
        CornerRounding = "corner_rounding",
        TopDown = "top_down",
    }
}

impl Setting {
    /// For a choice or a switch, the names of its values 0, 1 and so on. A number has none.
    pub(crate) fn choices(self) -> &'static [&'static str] {
        const COLLIDERS: [&str; Collider::ALL.len()] =
            [Collider::Box.name(), Collider::Point.name()];
        const RESPONSES: [&str; Response::ALL.len()] =
            [Response::Slide.name(), Response::EachAxis.name(), Response::Refuse.name()];
        match self {
            Self::Collider => &COLLIDERS,
            Self::Response => &RESPONSES,
            Self::TopDown => &["off", "on"],
            _ => &[],
        }
    }

    /// The values that the setting accepts.
    pub(crate) fn range(self) -> RangeInclusive<f32> {
        match self {
            Self::Collider | Self::Response | Self::TopDown => {
                0.0..=(self.choices().len() - 1) as f32
            }
            Self::OffsetX | Self::OffsetY => -MAX_SPEED..=MAX_SPEED,
            _ => 0.0..=MAX_SPEED,
        }
    }
}
