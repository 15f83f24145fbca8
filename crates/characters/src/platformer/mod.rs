//! A character seen from the side.
//!
//! A platformer walks slopes at full speed and stays on them, lands on one-way ledges and drops
//! through them, jumps higher the longer the key is held, and forgives a jump that is a little late,
//! early or off to the side. It climbs ladders, swims, and obeys a floor's
//! [surface](tilehit::Surface). [`Settings::agile`] adds steps and wall jumps, and other
//! [`Settings`] add air jumps and a ledge grab. Lifts and crates are bodies, which it meets through
//! [`step_among`](Platformer::step_among). The [crate docs](crate) have an example.

// A step begins in `step_among` or `platform`, and goes on through `push_out` to `tick`. That
// has `velocity` read the keys, and then moves a `Mover`. Each ability has a file of its own.

mod anchor;
mod ceilings;
mod dash;
mod drop_through;
mod edges;
mod head_room;
mod jump;
pub(crate) mod jump_state;
mod ladder;
mod ladder_top;
mod launch_and_steer;
mod ledge_grab;
mod mover;
mod moving_ladders;
mod platform;
mod push_out;
mod raft;
mod resize;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod slopes;
mod state;
mod step_among;
mod steps_and_lips;
mod surfaces;
mod tags;
mod tick;
mod tolerances;
mod velocity;
mod walls;
mod water;

use anchor::Anchor;
use dash::Dash;
pub(crate) use launch_and_steer::{check_ticks, check_velocity};
pub use platform::Platform;
use raft::Raft;
#[cfg(feature = "serde")]
pub(crate) use saved::OldSettings;
pub(crate) use settings::Setting;
pub use settings::Settings;
pub use state::State;
use tilehit::bodies::BodyId;
use tilehit::{Aabb, SurfaceId, Vec2};

use crate::drawing::LastMove;

/// A side-view character. Its fields may be changed between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platformer {
    /// The centre of the hitbox.
    pub position: Vec2,
    /// The platformer's own velocity, without that of a platform that it rides.
    pub velocity: Vec2,
    /// The platformer's size, speeds and abilities.
    pub settings: Settings,
    /// Whether the last step ended on the ground. `None` before the first step and after a
    /// teleport, when the next step has to look.
    grounded: Option<bool>,
    /// Coyote time: the ticks that are left in which the platformer may jump.
    may_jump: u32,
    /// The jump buffer: the ticks that are left in which a press of the key waits for footing.
    wants_jump: u32,
    /// The ticks in which a dash has kept that press waiting, while down was not held.
    jump_kept_ticks: u32,
    /// Whether the jump key was held in the last step.
    jump_was_held: bool,
    /// Whether the platformer is rising from a jump that letting go of the key can still cut short.
    is_jumping: bool,
    is_climbing: bool,
    is_swimming: bool,
    /// The side, -1 or 1, of a wall that the platformer pressed against in the air. Otherwise 0.
    wall: i8,
    /// The sideways speed that was inherited from a platform, and lasts until the next landing.
    drift: f32,
    /// The velocity that the game has given for the next step.
    steering: Option<Vec2>,
    /// The body that the platformer stands on.
    ground: Option<BodyId>,
    /// A one-way body that the platformer is dropping through. That body, and the rest of its raft,
    /// may sink as fast as the platformer falls, and must not catch it again.
    dropped_from: Option<BodyId>,
    raft: Raft,
    /// Whether a crusher has left the platformer no room, so that it must not be pushed out.
    is_crushed: bool,
    /// The hitbox after the last step, which shows whether the game has moved or resized it since.
    ended_at: Aabb,
    /// Whether the platformer has yet to take its first step.
    is_new: bool,
    /// Whether a launch is taking the platformer up or down.
    is_launched: bool,
    /// Whether a ladder must not catch the platformer: a launch is still taking it sideways, or up or
    /// down is still held from before that launch.
    ignores_ladder: bool,
    /// The ticks that are left in which a knock keeps all the keys from working.
    stun_ticks: u32,
    /// The ticks that are left in which a wall jump keeps left and right from working.
    lock_ticks: u32,
    /// The jumps that were made in the air since the platformer last had footing.
    air_jumps_made: u32,
    dash: Option<Dash>,
    /// The sum of the pushes that the game has given for the next step.
    pushed: Vec2,
    /// The side, -1 or 1, of the ledge that the platformer hangs from. Otherwise 0.
    ledge: i8,
    anchor: Option<Anchor>,
    /// The surface that the platformer stands on.
    surface: Option<SurfaceId>,
    /// The size that the hitbox keeps while there is no room for the one in the settings.
    kept_size: Option<Vec2>,
    last_move: LastMove,
}

impl Platformer {
    /// A platformer at rest, with the defaults for a tile size.
    pub fn new(position: impl Into<[f32; 2]>, tile_size: impl Into<[f32; 2]>) -> Self {
        Self::at_rest(position.into().into(), Settings::for_tile_size(tile_size))
    }

    /// A platformer that has not taken a step yet.
    fn at_rest(position: Vec2, settings: Settings) -> Self {
        Self {
            position,
            velocity: Vec2::ZERO,
            settings,
            grounded: None,
            may_jump: 0,
            wants_jump: 0,
            jump_kept_ticks: 0,
            jump_was_held: false,
            is_jumping: false,
            is_climbing: false,
            is_swimming: false,
            wall: 0,
            drift: 0.0,
            steering: None,
            ground: None,
            dropped_from: None,
            raft: Raft::default(),
            is_crushed: false,
            ended_at: Aabb::new(position, settings.size),
            is_new: true,
            is_launched: false,
            ignores_ladder: false,
            stun_ticks: 0,
            lock_ticks: 0,
            air_jumps_made: 0,
            dash: None,
            pushed: Vec2::ZERO,
            ledge: 0,
            anchor: None,
            surface: None,
            kept_size: None,
            last_move: LastMove::default(),
        }
    }

    /// This platformer with other settings.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// The box that collides. It has the size in the settings, unless the game has made that
    /// larger where there is no room. The box then keeps its old size until there is room.
    pub fn hitbox(&self) -> Aabb {
        Aabb::new(self.position, self.kept_size.unwrap_or(self.settings.size))
    }

    /// The centre of the hitbox at `alpha` of the last step, from 0 to 1: where to draw the
    /// platformer in a frame between two ticks. A [`Clock`](crate::Clock) gives `alpha`.
    pub fn drawn_at(&self, alpha: f32) -> Vec2 {
        self.last_move.drawn_at(self.position, alpha)
    }

    /// Whether the last step ended on a floor, a slope, a ledge or a platform.
    pub fn is_grounded(&self) -> bool {
        self.grounded == Some(true)
    }

    /// Whether the platformer is on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.is_climbing
    }

    /// Whether the platformer was in water in its last step.
    pub fn is_swimming(&self) -> bool {
        self.is_swimming
    }

    /// The side of the wall that the platformer presses against in the air: -1 for left, 1 for
    /// right, and 0 for none.
    pub fn wall_side(&self) -> i32 {
        self.wall.into()
    }
}
