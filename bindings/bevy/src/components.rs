//! What a game puts on its entities.

use bevy::prelude::*;
use tilehit::bodies::{Body, Responses};
use tilehit::{Aabb, Tile};
use tilehit_characters::platformer::{self, Settings};

use crate::{to_level, to_world};

/// A box around the `Transform`'s translation, which must not be under a moved parent. Its rotation
/// and scale don't count. Setting the translation puts it there, whatever is in the way.
#[derive(Clone, Component, Copy, Debug, PartialEq)]
#[require(Transform, Velocity)]
pub struct Collider(pub(crate) Body);

impl Collider {
    /// A door or a lift. Its [`Velocity`] takes it through walls, and it carries, pushes and crushes.
    pub fn fixed(size: Vec2) -> Self {
        Self(Body::fixed(Aabb::new([0.0; 2], size)))
    }

    /// An enemy or a bullet. Its [`Velocity`] moves it as far as there is room.
    pub fn actor(size: Vec2) -> Self {
        Self(Body::actor(Aabb::new([0.0; 2], size)))
    }

    /// A crate: an actor that characters shove.
    pub fn pushable(size: Vec2) -> Self {
        Self(Body::pushable(Aabb::new([0.0; 2], size)))
    }

    /// It doesn't block, and sends [`Triggered`](crate::Triggered).
    pub fn trigger(size: Vec2) -> Self {
        Self(Body::trigger(Aabb::new([0.0; 2], size)))
    }

    /// It blocks as this tile would: one-way, deadly, or a ladder.
    #[must_use]
    pub fn with_kind(self, kind: Tile) -> Self {
        Self(self.0.with_kind(kind))
    }

    /// Sets the groups that it is in, a bit each.
    #[must_use]
    pub fn in_groups(self, groups: u32) -> Self {
        Self(self.0.in_groups(groups))
    }

    /// Sets what it does when it meets the level, or a body of some group.
    #[must_use]
    pub fn with_responses(self, responses: Responses) -> Self {
        Self(self.0.with_responses(responses))
    }

    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        self.0.aabb.size.to_array().into()
    }
}

/// In units a second. Only the game changes it, so there is no gravity but what the game adds. A
/// [`Platformer`] has its own, and ignores this.
#[derive(Clone, Component, Copy, Debug, Default, PartialEq)]
pub struct Velocity(pub Vec2);

/// What moves a [`Platformer`].
#[derive(Clone, Component, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// From -1 to 1 on each axis. Up climbs, and down drops through a ledge.
    pub stick: Vec2,
    /// Whether the key is held.
    pub jump: bool,
}

impl Controls {
    /// With the stick there, and the jump key held or not.
    pub fn new(stick: Vec2, jump: bool) -> Self {
        Self { stick, jump }
    }
}

/// A character seen from the side. Its settings decide its [`Collider`]'s size.
#[derive(Clone, Component, Copy, Debug)]
#[require(Collider::actor(Vec2::ONE), Controls)]
pub struct Platformer {
    pub(crate) state: platformer::Platformer,
    /// A launch waits for the next tick, whose length turns it into pixels a tick.
    pub(crate) launch: Option<Vec2>,
    pub(crate) ticks_a_second: f32,
    /// Until its first tick, its state knows nothing of its entity's place.
    pub(crate) is_placed: bool,
}

impl Platformer {
    /// At rest. The settings are in pixels and fixed ticks.
    pub fn new(settings: Settings) -> Self {
        let state = platformer::Platformer::new([0.0; 2], settings.size).with_settings(settings);
        Self { state, launch: None, ticks_a_second: 0.0, is_placed: false }
    }

    /// One that takes steps, climbs, swims and jumps off walls, in a level with square tiles.
    pub fn agile(tile_size: f32) -> Self {
        Self::new(Settings::agile([tile_size; 2]))
    }

    /// How it feels.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.state.settings
    }

    /// Its own velocity, without that of a lift that it rides.
    pub fn velocity(&self) -> Vec2 {
        to_world(self.state.velocity) * self.ticks_a_second
    }

    /// Throws it at a velocity, as a spring does.
    pub fn launch(&mut self, velocity: Vec2) {
        self.launch = Some(velocity);
    }

    /// Lets the jump key work in the next tick even in the air.
    pub fn allow_jump(&mut self) {
        self.state.allow_jump();
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.state.is_grounded()
    }

    /// Whether it is on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.state.is_climbing()
    }

    /// Whether it is in water.
    pub fn is_swimming(&self) -> bool {
        self.state.is_swimming()
    }

    pub(crate) fn begin_tick(&mut self, seconds: f32) {
        self.ticks_a_second = seconds.recip();
        if let Some(velocity) = self.launch.take() {
            self.state.launch(to_level(velocity * seconds));
        }
    }
}

/// Makes an [actor](Collider::actor) a character seen from above. Its [`Velocity`] slides it along
/// walls and over one-way tiles, and it shoves crates.
#[derive(Clone, Component, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// It is eased round a corner that it catches by at most this much.
    pub corner_rounding: f32,
}

impl Walker {
    /// Sets [`corner_rounding`](Self::corner_rounding).
    #[must_use]
    pub fn with_corner_rounding(self, corner_rounding: f32) -> Self {
        Self { corner_rounding }
    }
}
