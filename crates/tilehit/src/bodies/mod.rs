//! Boxes that collide with the level and with each other: crates, lifts, enemies, bullets, coins.
//!
//! ```
//! use tilehit::bodies::{Bodies, Body};
//! use tilehit::{Aabb, Grid, Tile};
//!
//! let mut grid = Grid::new([20, 10], [16.0, 16.0])?;
//! grid.fill([0, 9], [20, 1], Tile::SOLID)?;
//!
//! let mut bodies = Bodies::new();
//! let lift = bodies.insert(Body::fixed(Aabb::new([40.0, 100.0], [48.0, 8.0])))?;
//! let hero = bodies.insert(Body::actor(Aabb::new([40.0, 20.0], [12.0, 14.0])))?;
//!
//! let moved = bodies.move_by(&grid, hero, [0.0, 500.0])?;
//! assert_eq!(moved.contacts().next().unwrap().body, Some(lift));
//!
//! bodies.drive(&grid, [(lift, [5.0, -2.0])])?;
//! assert_eq!(bodies.get(hero).unwrap().aabb.center, [45.0, 87.0].into());
//! # Ok::<(), tilehit::Error>(())
//! ```
//!
//! | Question | Method |
//! | --- | --- |
//! | Where would this body end up? | [`check`](Bodies::check) |
//! | Move it there | [`move_by`](Bodies::move_by) |
//! | Move it, shoving crates and carrying what stands on it | [`walk`](Bodies::walk) |
//! | Move lifts, doors and crushers, whatever is in their way | [`drive`](Bodies::drive) |
//! | What entered or left a trigger? | [`trigger_events`](Bodies::trigger_events) |
//! | Which bodies are here? | [`overlapping`](Bodies::overlapping), [`at_point`](Bodies::at_point), [`along_ray`](Bodies::along_ray) |
//! | What does any box or ray meet, be it level or body? | [`space`](Bodies::space) |
//!
//! # Rules
//!
//! - All [the swept solver's rules](crate::sweep#rules) hold among bodies, and between a body and
//!   the level. Only a driven body ever moves into another, and then it says what it has crushed.
//! - A tie goes to the level, and then to the lowest id. Nothing else about the past counts.
//! - An id that has been removed is refused, even if a new body has taken its place.
//! - Nothing allocates once the lists have grown to what the game needs. `clone_from` reuses them
//!   too, for rollback.
//! - A query costs in proportion to its length and to the bodies near it.

mod body;
mod broad_phase;
mod carry;
mod cast;
mod drive;
mod felt;
mod in_order;
mod lone;
mod queries;
mod responses;
#[cfg(feature = "serde")]
mod saved;
mod shove;
mod space;
mod triggers;

use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroU32;

pub use body::{Body, BodyId, Role};
use broad_phase::BroadPhase;
pub use drive::Crush;
#[doc(hidden)]
pub use felt::Felt;
#[doc(hidden)]
pub use lone::{LoneBox, MovingBoxes};
pub use responses::Responses;
use shove::Scratch;
pub use shove::Walked;
pub use space::Space;
pub use triggers::TriggerEvent;
use triggers::Triggers;

use crate::error::{Cause, Error};
use crate::sweep::Moved;
use crate::sweep::among_bodies::is_valid_box;
use crate::{Grid, Vec2};

/// The bodies of one level.
#[derive(Default)]
pub struct Bodies {
    slots: Vec<Slot>,
    /// The slots that have no body. The last is used first.
    free: Vec<u32>,
    is_top_down: bool,
    triggers: Triggers,
    /// Those of the last [`drive`](Self::drive), in order.
    crushes: Vec<Crush>,
    index: BroadPhase,
    scratch: Scratch,
}

crate::__clone_by_field!(Bodies { slots, free, is_top_down, triggers, crushes, index, scratch });

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Slot {
    /// That of the body's id, or of the next to be here.
    generation: NonZeroU32,
    body: Option<Body>,
    felt: Felt,
}

impl Bodies {
    /// The most bodies at a time.
    pub const MAX: usize = 1 << 24;
    /// The longest row or stack that is shoved or carried as one.
    pub const MAX_ROW: usize = 64;

    /// No bodies yet, in a level that is seen from the side: a body rides the one under it.
    pub fn new() -> Self {
        Self::default()
    }

    /// No bodies yet, in a level that is seen from above: nothing rides.
    pub fn top_down() -> Self {
        Self { is_top_down: true, ..Self::default() }
    }

    /// Changes how the level is seen.
    pub fn set_top_down(&mut self, is_top_down: bool) {
        self.is_top_down = is_top_down;
    }

    /// Adds a body, whatever is there already.
    ///
    /// # Errors
    ///
    /// If one of its numbers is NaN or out of range, or there are [too many](Self::MAX).
    pub fn insert(&mut self, body: Body) -> Result<BodyId, Error> {
        body.check()?;
        if self.len() == Self::MAX {
            return Err(Cause::TooManyBodies.into());
        }
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot {
                generation: NonZeroU32::MIN,
                body: None,
                felt: Felt::default(),
            });
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        slot.body = Some(body);
        self.triggers.count += usize::from(body.role == Role::Trigger);
        self.index.insert(index, body.bounds());
        Ok(BodyId { index, generation: slot.generation })
    }

    /// Takes a body out, if it is there.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        let body = *self.get(id)?;
        let generation = id.generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
        self.slots[id.index()] = Slot { generation, body: None, felt: Felt::default() };
        self.free.push(id.index);
        self.triggers.count -= usize::from(body.role == Role::Trigger);
        self.index.remove(id.index);
        Some(body)
    }

    /// The body with an id.
    #[inline]
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.slots.get(id.index()).filter(|slot| slot.generation == id.generation)?.body.as_ref()
    }

    /// Changes anything about a body, whatever is in its way.
    ///
    /// # Errors
    ///
    /// If there is no such body, or one of the new numbers is NaN or out of range.
    pub fn replace(&mut self, id: BodyId, body: Body) -> Result<(), Error> {
        let was_trigger = self.body(id)?.role == Role::Trigger;
        body.check()?;
        self.triggers.count += usize::from(body.role == Role::Trigger);
        self.triggers.count -= usize::from(was_trigger);
        self.slots[id.index()].body = Some(body);
        self.index.update(id.index, body.bounds());
        Ok(())
    }

    /// Puts a body's centre somewhere, whatever is in the way.
    ///
    /// # Errors
    ///
    /// If there is no such body, or the place is NaN or beyond the limits.
    pub fn place(&mut self, id: BodyId, center: impl Into<[f32; 2]>) -> Result<(), Error> {
        let aabb = self.body(id)?.aabb.at(center);
        if !is_valid_box(aabb) {
            return Err(Cause::BadBody("position").into());
        }
        self.store(id, aabb.center);
        Ok(())
    }

    /// Where a move would take a body, by its own [`Responses`]. It changes nothing.
    ///
    /// # Errors
    ///
    /// If there is no such body.
    #[inline]
    pub fn check(
        &self,
        grid: &Grid,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Moved, Error> {
        Ok(self.space_of(grid, id)?.check(self.body(id)?.aabb, delta))
    }

    /// Puts a body at the end of a move that was checked. The triggers on its way notice it.
    ///
    /// # Errors
    ///
    /// If there is no such body.
    #[inline]
    pub fn apply(&mut self, id: BodyId, moved: &Moved) -> Result<(), Error> {
        self.body(id)?;
        self.follow(id, moved);
        Ok(())
    }

    /// [`check`](Self::check), and then [`apply`](Self::apply).
    ///
    /// # Errors
    ///
    /// If there is no such body.
    #[inline]
    pub fn move_by(
        &mut self,
        grid: &Grid,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Moved, Error> {
        let moved = self.check(grid, id, delta)?;
        self.follow(id, &moved);
        Ok(moved)
    }

    /// Every body, lowest id first.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        (0..self.slots.len() as u32).filter_map(|index| self.entry(index))
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory that the bodies and their index take, in bytes.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(self.slots.as_slice())
            + size_of_val(self.free.as_slice())
            + self.index.heap_bytes()
            + self.triggers.heap_bytes()
            + self.scratch.heap_bytes()
    }

    #[inline]
    fn body(&self, id: BodyId) -> Result<&Body, Error> {
        self.get(id).ok_or_else(|| Cause::NoBody(id).into())
    }

    #[inline]
    fn entry(&self, index: u32) -> Option<(BodyId, &Body)> {
        let Slot { generation, body, .. } = self.slots.get(index as usize)?;
        Some((BodyId { index, generation: *generation }, body.as_ref()?))
    }

    #[inline]
    fn follow(&mut self, id: BodyId, moved: &Moved) {
        if !moved.refused {
            self.note_way(id, moved.legs());
            for other in moved.contacts().filter_map(|contact| contact.body) {
                self.note_touch(other, id);
            }
            self.store(id, moved.position);
        }
    }

    /// For a body that is there. One that would pass the limits stays where it is.
    #[inline]
    fn store(&mut self, id: BodyId, center: Vec2) {
        if let Some(body) = &mut self.slots[id.index()].body
            && is_valid_box(body.aabb.at(center))
        {
            body.aabb.center = center;
            self.index.update(id.index, body.bounds());
        }
    }
}

impl PartialEq for Bodies {
    fn eq(&self, other: &Self) -> bool {
        self.slots == other.slots
            && self.free == other.free
            && self.is_top_down == other.is_top_down
            && self.triggers == other.triggers
            && self.crushes == other.crushes
    }
}

impl fmt::Debug for Bodies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
