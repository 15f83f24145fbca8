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
//! | Let the crates fall | [`fall`](Bodies::fall) |
//! | Where is it drawn between two ticks? | [`drawn_at`](Bodies::drawn_at) |
//! | What entered or left a trigger? | [`trigger_events`](Bodies::trigger_events) |
//! | Which bodies are here? | [`overlapping`](Bodies::overlapping), [`at_point`](Bodies::at_point), [`in_sector`](Bodies::in_sector), [`along_ray`](Bodies::along_ray) |
//! | What does any box or ray meet, be it level or body? | [`space`](Bodies::space) |
//!
//! # Rules
//!
//! - All [the swept solver's rules](crate::sweep#rules) hold among bodies, and between a body and
//!   the level. Only a driven body ever moves into another, and the drive then reports a crush.
//! - When a box meets several things at once, the level counts first, and then the body with the
//!   lowest id. No result depends on how the bodies came to be where they are.
//! - An id that has been removed is refused, even if a new body has taken its place.
//! - Nothing allocates once the lists have grown to what the game needs. `clone_from` reuses them
//!   too, for rollback.
//! - A query costs in proportion to its length and to the bodies near it.

mod axis;
mod body;
mod box_cast;
pub(crate) mod box_list;
mod broad_phase;
mod crush;
mod drawing;
mod drive;
mod fall;
mod holes;
mod lips;
pub(crate) mod load;
mod movable;
mod move_by;
pub(crate) mod platforms;
mod queries;
mod responses;
pub(crate) mod ride;
#[cfg(feature = "serde")]
mod saved;
mod scratch;
mod shove;
mod sorted_search;
mod space;
pub(crate) mod touches;
mod triggers;
mod walk;

use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroU32;

pub use body::{Body, Role};
use broad_phase::BroadPhase;
pub use drive::Crush;
pub use responses::Responses;
use scratch::Scratch;
pub use space::Space;
use touches::Touches;
pub use triggers::TriggerEvent;
use triggers::Triggers;
pub use walk::Walked;

use crate::Tags;
use crate::Vec2;
pub use crate::body_id::BodyId;
use crate::error::{Cause, Error};
use crate::limits::MAX_BODIES;
use crate::sweep::among_bodies::is_valid_box;

/// The bodies of one level.
#[derive(Default)]
pub struct Bodies {
    slots: Vec<Slot>,
    /// The indices of the slots that have no body. The last is used first.
    free: Vec<u32>,
    is_top_down: bool,
    triggers: Triggers,
    /// The crushes of the last [`drive`](Self::drive), sorted.
    crushes: Vec<Crush>,
    /// By index, each body's centre at the last [`begin_tick`](Self::begin_tick). This is only for
    /// drawing, so it is neither saved nor compared.
    tick_starts: Vec<Option<Vec2>>,
    /// Every tag that a body has, or has had. A search for any other tag can be skipped.
    tags_ever: Tags,
    broad_phase: BroadPhase,
    scratch: Scratch,
}

crate::__clone_by_field!(Bodies {
    slots,
    free,
    is_top_down,
    triggers,
    crushes,
    tick_starts,
    tags_ever,
    broad_phase,
    scratch
});

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Slot {
    /// The generation of the body's id. In an empty slot, that of the next body to be put here.
    generation: NonZeroU32,
    body: Option<Body>,
    touches: Touches,
    /// The downward speed that [falling](Bodies::fall) has given the body.
    fall_speed: f32,
    /// Whether the game has [placed](Bodies::place) the body since its character's last step.
    was_placed: bool,
}

impl Slot {
    fn empty(generation: NonZeroU32) -> Self {
        Self {
            generation,
            body: None,
            touches: Touches::default(),
            fall_speed: 0.0,
            was_placed: false,
        }
    }
}

impl Bodies {
    /// The most bodies at a time.
    pub const MAX: usize = MAX_BODIES;

    /// No bodies yet, in a level that is seen from the side: a body rides the one under it.
    pub fn new() -> Self {
        Self::default()
    }

    /// No bodies yet, in a level that is seen from above: nothing rides.
    pub fn top_down() -> Self {
        Self { is_top_down: true, ..Self::default() }
    }

    /// Changes whether the level is seen from above, where nothing rides, or from the side.
    pub fn set_top_down(&mut self, is_top_down: bool) {
        self.is_top_down = is_top_down;
    }

    /// Adds a body, even if it overlaps the level or other bodies.
    ///
    /// # Errors
    ///
    /// If one of its numbers is NaN or out of range, or there are [too many](Self::MAX).
    pub fn insert(&mut self, body: Body) -> Result<BodyId, Error> {
        body.validate()?;
        if self.len() == Self::MAX {
            return Err(Cause::TooManyBodies.into());
        }
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::empty(NonZeroU32::MIN));
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        slot.body = Some(body);
        self.triggers.count_added(body.role);
        self.tags_ever |= body.kind.tags();
        self.broad_phase.insert(index, body.bounds());
        Ok(BodyId { index, generation: slot.generation })
    }

    /// Takes a body out and returns it. Returns `None` if there is no such body.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        let body = *self.get(id)?;
        let generation = id.generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
        self.slots[id.index()] = Slot::empty(generation);
        self.free.push(id.index);
        self.forget_tick_start(id);
        self.triggers.count_removed(body.role);
        self.broad_phase.remove(id.index);
        Some(body)
    }

    /// The body with an id. Returns `None` if it has been removed.
    #[inline]
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.slots.get(id.index()).filter(|slot| slot.generation == id.generation)?.body.as_ref()
    }

    /// Changes anything about a body, without testing for collisions.
    ///
    /// # Errors
    ///
    /// If there is no such body, or one of the new numbers is NaN or out of range.
    pub fn replace(&mut self, id: BodyId, body: Body) -> Result<(), Error> {
        let old_role = self.body(id)?.role;
        body.validate()?;
        self.triggers.count_added(body.role);
        self.tags_ever |= body.kind.tags();
        self.triggers.count_removed(old_role);
        self.slots[id.index()].body = Some(body);
        self.broad_phase.update(id.index, body.bounds());
        Ok(())
    }

    /// Puts a body's centre somewhere, without testing for collisions. The body stops falling, and
    /// a character that has this body starts its next step there, with the velocity that it had.
    ///
    /// # Errors
    ///
    /// If there is no such body, or the place is NaN or beyond the limits.
    pub fn place(&mut self, id: BodyId, center: impl Into<[f32; 2]>) -> Result<(), Error> {
        let aabb = self.body(id)?.aabb.at(center);
        if !is_valid_box(aabb) {
            return Err(Cause::BadBody("position").into());
        }
        self.set_center(id, aabb.center);
        self.forget_tick_start(id);
        let slot = &mut self.slots[id.index()];
        slot.fall_speed = 0.0;
        // A ladder that rose past the body in its old place must not lift it in the new one.
        slot.touches.risen_tags = Tags::NONE;
        slot.touches.risen_height = 0.0;
        slot.was_placed = slot.body.is_some_and(|body| body.is_movable());
        Ok(())
    }

    /// Every body, lowest id first.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        (0..self.slots.len() as u32).filter_map(|index| self.entry(index))
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns whether a body has been [placed](Self::place) since the last call.
    pub(crate) fn take_was_placed(&mut self, id: BodyId) -> bool {
        self.get(id).is_some() && core::mem::take(&mut self.slots[id.index()].was_placed)
    }

    /// The memory that the bodies and their index take, in bytes.
    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(self.slots.as_slice())
            + size_of_val(self.free.as_slice())
            + self.broad_phase.heap_bytes()
            + self.triggers.heap_bytes()
            + self.scratch.heap_bytes()
    }

    /// The body with an id, or an error that names the id.
    #[inline]
    fn body(&self, id: BodyId) -> Result<&Body, Error> {
        self.get(id).ok_or_else(|| Cause::NoBody(id).into())
    }

    /// The body in a slot, with its id.
    #[inline]
    fn entry(&self, index: u32) -> Option<(BodyId, &Body)> {
        let Slot { generation, body, .. } = self.slots.get(index as usize)?;
        Some((BodyId { index, generation: *generation }, body.as_ref()?))
    }

    /// Moves a body that is known to exist. A body that would pass the limits stays where it is.
    #[inline]
    fn set_center(&mut self, id: BodyId, center: Vec2) {
        if let Some(body) = &mut self.slots[id.index()].body
            && is_valid_box(body.aabb.at(center))
        {
            body.aabb.center = center;
            self.broad_phase.update(id.index, body.bounds());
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
