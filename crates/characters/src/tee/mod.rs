//! The character of Teeworlds 0.6 and 0.7, tick for tick.
//!
//! ```
//! use tilehit::{Grid, Tile};
//! use tilehit_characters::tee::World;
//! use tilehit_characters::{Event, Input};
//!
//! let mut grid = Grid::new([20, 10], [32.0, 32.0])?;
//! grid.fill([0, 9], [20, 1], Tile::SOLID)?;
//!
//! let mut world = World::new();
//! let id = world.add([100.0, 273.0])?;
//! let before = world.clone();
//! world.set_input(id, Input::default().with_jump(true))?;
//! world.tick(&grid)?;
//! assert!(world.get(id).unwrap().events.contains(Event::Jumped));
//!
//! world.clone_from(&before); // Roll back, without allocating.
//! # Ok::<(), tilehit_characters::Error>(())
//! ```

mod fast;
pub(crate) mod forces;
mod grid;
mod ids;
mod net;
#[cfg(feature = "parallel")]
mod parallel;
#[cfg(test)]
mod plain;
mod ramp;
#[cfg(feature = "serde")]
mod saved;
mod tuning;
mod world;

pub use grid::TeeGrid;
pub use net::NetTee;
#[cfg(feature = "parallel")]
pub use parallel::tick_worlds;
use tilehit::{Aabb, Vec2};
pub use tuning::{Tune, Tuning};
pub use world::World;

use crate::{Events, Input};

/// The side of a tee's box, in pixels.
pub const SIZE: f32 = 28.0;
/// The most tees in a world. Their ids are below this.
pub const MAX_TEES: usize = crate::spawn::MAX_CHARACTERS;
/// The tick rate of the game.
pub const TICKS_PER_SECOND: u32 = 50;

/// What a hook is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum HookState {
    /// Back, and waiting for the key to come up.
    Retracted,
    /// Ready.
    #[default]
    Idle,
    /// Coming back, in stage 1, 2 or 3.
    Retracting(u8),
    /// On its way out.
    Flying,
    /// Holding a wall or a tee.
    Grabbed,
}

/// A tee's hook.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hook {
    /// What it is doing.
    pub state: HookState,
    /// Where its end is.
    pub tip: Vec2,
    /// The way it was fired.
    pub direction: Vec2,
    /// The ticks for which it has held on.
    pub age: i32,
    /// The id of the tee that it holds.
    pub tee: Option<usize>,
}

impl Hook {
    #[inline]
    pub(crate) fn let_go(&mut self, state: HookState, tip: Vec2) {
        self.state = state;
        self.tip = tip;
        self.tee = None;
    }
}

/// One character. Change its fields freely between ticks, to teleport it or knock it back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tee {
    /// Its centre. Whole pixels after every tick.
    pub position: Vec2,
    /// Pixels a tick. Multiples of 1/256 after every tick.
    pub velocity: Vec2,
    /// Its hook.
    pub hook: Hook,
    /// The jump key has been used since it went down.
    pub jump_used: bool,
    /// The second jump is spent.
    pub air_jump_used: bool,
    /// What happened in the last tick.
    pub events: Events,
    control: Control,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Control {
    Keys(Input),
    /// All that a snapshot tells about another player's keys.
    Snapshot {
        direction: i32,
        angle: i32,
    },
}

impl Default for Control {
    fn default() -> Self {
        Self::Keys(Input::default())
    }
}

impl Tee {
    /// A tee at rest.
    pub fn new(position: impl Into<[f32; 2]>) -> Self {
        Self { position: position.into().into(), ..Self::default() }
    }

    /// Its box.
    #[inline]
    pub fn hitbox(&self) -> Aabb {
        Aabb::new(self.position, [SIZE; 2])
    }

    /// The keys that it holds. `None` for a tee [from a snapshot](Self::from_net) until it is given
    /// some: it keeps running as it was, and neither jumps nor lets go of its hook.
    pub fn input(&self) -> Option<Input> {
        match self.control {
            Control::Keys(input) => Some(input),
            Control::Snapshot { .. } => None,
        }
    }

    /// Sets the keys that it holds from now on.
    #[inline]
    pub fn set_input(&mut self, input: Input) {
        self.control = Control::Keys(input);
    }

    #[inline]
    fn direction(&self) -> i32 {
        let (Control::Keys(Input { direction, .. }) | Control::Snapshot { direction, .. }) =
            self.control;
        direction
    }
}
