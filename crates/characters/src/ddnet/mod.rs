//! DDNet's server, tick for tick: tees, tiles, weapons and the map's own things.
//!
//! ```
//! use tilehit::ddnet::{Layers, ids};
//! use tilehit_characters::Input;
//! use tilehit_characters::ddnet::{Map, World};
//!
//! // From a file: `Level::open("Tutorial.map")?.to_ddnet()?`.
//! let mut layers = Layers::new([20, 10])?;
//! for column in 0..20 {
//!     layers.edit([column, 9], |tiles| tiles.game = ids::SOLID)?;
//! }
//! layers.edit([2, 8], |tiles| tiles.game = ids::SPAWN)?;
//! layers.edit([6, 8], |tiles| tiles.game = ids::FREEZE)?;
//! let map = Map::new(layers)?;
//!
//! let mut world = World::new(&map);
//! let id = world.join()?;
//! world.set_input(id, Input::NONE.with_direction(1))?;
//! let before = world.clone();
//! for _ in 0..50 {
//!     world.tick(&map);
//! }
//! assert!(world.get(id).unwrap().freeze > 0);
//!
//! world.clone_from(&before); // Roll back, without allocating.
//! # Ok::<(), tilehit_characters::Error>(())
//! ```
//!
//! Everyone is in team 0. This is a simulator: it has no network code.

// The rules are written once, in `tick`. Wherever they search the map or the other tees, they ask
// through the trait `Senses`. `plain` answers each question by its definition, and `fast` gives the
// same answers sooner.

mod copying;
mod fast;
mod map;
mod math;
#[cfg(test)]
mod plain;
mod player;
mod race;
mod random;
#[cfg(feature = "serde")]
mod saved;
mod shots;
mod state;
mod switches;
mod tee;
mod tee_set;
mod tick;
mod trigonometry;
mod view;
mod world;

pub use map::{Hit, Line, Map, MovedBox, Obstacle, Stops};
pub use player::Selection;
pub use race::{Race, Stage};
pub use tee::{Ability, Tee, Weapon};
pub use view::{Thing, ThingKind};
pub use world::World;
#[cfg(feature = "parallel")]
pub use world::tick_worlds;

/// The most players in a world. Their ids are below this.
pub const MAX_TEES: usize = 128;

/// Ticks a second.
const SECOND: i32 = crate::tee::TICKS_PER_SECOND as i32;
/// The map's things move, and draggers choose their targets, only in each tick that is a multiple
/// of this. The code calls such a tick a beat.
const BEAT: i32 = 7;
