//! Boxes that collide with the level and with each other.

use std::mem::MaybeUninit;

use tilehit::bodies::{Bodies, Body, BodyId, Responses};

use crate::TilehitVec2;
use crate::buffers::{array, list, room};
use crate::grid::{TilehitGrid, TilehitTile, tile_from_bits, tiles};
use crate::status::{Result, TilehitStatus, answer, given, guard, owned, unknown};
use crate::sweep::{
    TILEHIT_MAX_CONTACTS, TilehitBox, TilehitContact, TilehitFilter, TilehitMoved, contact,
    response_of,
};

/// A set of bodies.
#[derive(Debug)]
pub struct TilehitBodies(pub(crate) Bodies);

/// Names a body until it is removed. 0 is no body.
pub type TilehitBodyId = u64;

/// A door or a lift: nothing moves it but the game.
pub const TILEHIT_FIXED: u32 = 0;
/// A character or a bullet: lifts carry and push it.
pub const TILEHIT_ACTOR: u32 = 1;
/// A crate: those who walk into it push it too.
pub const TILEHIT_PUSHABLE: u32 = 2;
/// It blocks nothing, and reports who enters and leaves.
pub const TILEHIT_TRIGGER: u32 = 3;

/// A body to add. All but its box and role may be zero.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitNewBody {
    /// Its box.
    pub aabb: TilehitBox,
    /// TILEHIT_FIXED, TILEHIT_ACTOR, TILEHIT_PUSHABLE or TILEHIT_TRIGGER.
    pub role: u32,
    /// It blocks as a tile of this kind does. 0 is the usual one for its role.
    pub kind: TilehitTile,
    /// The groups that it is in, as bits. 0 is the first group.
    pub groups: u32,
    /// The groups that it passes.
    pub ignored_groups: u32,
    /// What it does when it meets something, such as TILEHIT_SLIDE.
    pub response: u32,
    /// For TILEHIT_BOUNCE.
    pub elasticity: f32,
    /// Which tiles block it.
    pub filter: TilehitFilter,
    /// The game's own.
    pub user_data: u64,
}

/// A body as it is now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitBodyState {
    /// Its box.
    pub aabb: TilehitBox,
    /// The game's own.
    pub user_data: u64,
}

/// The outcome of a body's move.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitBodyMoved {
    /// As for a box among tiles.
    pub moved: TilehitMoved,
    /// For each contact, the body that it met, or 0.
    pub bodies: [TilehitBodyId; TILEHIT_MAX_CONTACTS],
}

/// Where a ray met the level or a body.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitBodyContact {
    /// As for a ray among tiles.
    pub contact: TilehitContact,
    /// The body, or 0.
    pub body: TilehitBodyId,
}

/// A move of a fixed body.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitDrive {
    /// The body.
    pub body: TilehitBodyId,
    /// How far it goes.
    pub delta: TilehitVec2,
}

/// A body that a driven one left no room.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitCrush {
    /// The crushed one.
    pub body: TilehitBodyId,
    /// The driven one.
    pub by: TilehitBodyId,
}

/// A body has entered or left a trigger.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitTriggerEvent {
    /// The trigger.
    pub trigger: TilehitBodyId,
    /// The body.
    pub body: TilehitBodyId,
    /// Or else it left.
    pub entered: bool,
}

pub(crate) fn id_of(bits: TilehitBodyId) -> Result<BodyId> {
    BodyId::from_bits(bits).ok_or_else(|| unknown(bits, "body"))
}

pub(crate) fn bits_of(id: Option<BodyId>) -> TilehitBodyId {
    id.map_or(0, BodyId::to_bits)
}

impl TilehitNewBody {
    fn convert(self) -> Result<Body> {
        let mut body = match self.role {
            TILEHIT_FIXED => Body::fixed(self.aabb.into()),
            TILEHIT_ACTOR => Body::actor(self.aabb.into()),
            TILEHIT_PUSHABLE => Body::pushable(self.aabb.into()),
            TILEHIT_TRIGGER => Body::trigger(self.aabb.into()),
            other => return Err(unknown(other, "role")),
        };
        if self.kind != 0 {
            body.kind = tile_from_bits(self.kind)?;
        }
        let responses = Responses::all(response_of(self.response, self.elasticity)?);
        body.responses = responses.ignoring(self.ignored_groups);
        (body.groups, body.filter) = (self.groups.max(1), self.filter.convert()?);
        Ok(body.with_user_data(self.user_data))
    }
}

/// Makes an empty set. In a game that is seen from above, nothing rides on anything.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_new(
    is_top_down: bool,
    bodies: Option<&mut MaybeUninit<*mut TilehitBodies>>,
) -> TilehitStatus {
    answer(bodies, || {
        Ok(owned(TilehitBodies(if is_top_down { Bodies::top_down() } else { Bodies::new() })))
    })
}

/// Frees a set. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_free(bodies: Option<Box<TilehitBodies>>) {
    drop(bodies);
}

/// Makes a copy, with the same ids, for rollback.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_clone(
    bodies: Option<&TilehitBodies>,
    copy: Option<&mut MaybeUninit<*mut TilehitBodies>>,
) -> TilehitStatus {
    answer(copy, || Ok(owned(TilehitBodies(given(bodies, "the bodies")?.0.clone()))))
}

/// Adds a body.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_add(
    bodies: Option<&mut TilehitBodies>,
    body: TilehitNewBody,
    id: Option<&mut MaybeUninit<TilehitBodyId>>,
) -> TilehitStatus {
    answer(id, || Ok(given(bodies, "the bodies")?.0.insert(body.convert()?)?.to_bits()))
}

/// Takes a body out.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_remove(
    bodies: Option<&mut TilehitBodies>,
    id: TilehitBodyId,
) -> TilehitStatus {
    guard(|| {
        given(bodies, "the bodies")?
            .0
            .remove(id_of(id)?)
            .map(drop)
            .ok_or_else(|| unknown(id, "body"))
    })
}

/// Gives a body.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_get(
    bodies: Option<&TilehitBodies>,
    id: TilehitBodyId,
    state: Option<&mut MaybeUninit<TilehitBodyState>>,
) -> TilehitStatus {
    answer(state, || {
        let body =
            given(bodies, "the bodies")?.0.get(id_of(id)?).ok_or_else(|| unknown(id, "body"))?;
        Ok(TilehitBodyState { aabb: body.aabb.into(), user_data: body.user_data })
    })
}

/// Puts a body somewhere else, whatever is in between or there.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_place(
    bodies: Option<&mut TilehitBodies>,
    id: TilehitBodyId,
    center: TilehitVec2,
) -> TilehitStatus {
    guard(|| Ok(given(bodies, "the bodies")?.0.place(id_of(id)?, center)?))
}

/// Moves a body with its own response. It pushes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_move(
    bodies: Option<&mut TilehitBodies>,
    grid: Option<&TilehitGrid>,
    id: TilehitBodyId,
    delta: TilehitVec2,
    result: Option<&mut MaybeUninit<TilehitBodyMoved>>,
) -> TilehitStatus {
    answer(result, || {
        let grid = tiles(grid)?;
        let moved = given(bodies, "the bodies")?.0.move_by(grid, id_of(id)?, delta)?;
        let mut met = moved.contacts().map(|contact| bits_of(contact.body));
        let bodies = std::array::from_fn(|_| met.next().unwrap_or(0));
        let mut result = TilehitBodyMoved { moved: TilehitMoved::default(), bodies };
        result.moved.fill(&moved, grid);
        Ok(result)
    })
}

/// Moves a body sideways and then up or down, and lets it push crates. Gives its new centre.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_walk(
    bodies: Option<&mut TilehitBodies>,
    grid: Option<&TilehitGrid>,
    id: TilehitBodyId,
    delta: TilehitVec2,
    position: Option<&mut MaybeUninit<TilehitVec2>>,
) -> TilehitStatus {
    answer(position, || {
        Ok(given(bodies, "the bodies")?.0.walk(tiles(grid)?, id_of(id)?, delta)?.position.into())
    })
}

/// Moves fixed bodies together. They carry their riders, and push or crush what is in their way.
/// `crush_count` may be more than there was room for.
///
/// # Safety
///
/// `drives` has `count` items, and `crushes` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_bodies_drive(
    bodies: Option<&mut TilehitBodies>,
    grid: Option<&TilehitGrid>,
    drives: *const TilehitDrive,
    count: usize,
    crushes: *mut TilehitCrush,
    capacity: usize,
    crush_count: Option<&mut MaybeUninit<usize>>,
) -> TilehitStatus {
    answer(crush_count, || {
        // SAFETY: the caller vouches for both arrays.
        let (drives, crushes) =
            unsafe { (array(drives, count, "the drives")?, room(crushes, capacity)?) };
        drives.iter().try_for_each(|drive| id_of(drive.body).map(drop))?;
        let moves = drives.iter().filter_map(|it| Some((BodyId::from_bits(it.body)?, it.delta)));
        let crushed = given(bodies, "the bodies")?.0.drive(tiles(grid)?, moves)?;
        Ok(list(
            crushes,
            crushed.map(|it| TilehitCrush { body: it.body.to_bits(), by: it.by.to_bits() }),
        ))
    })
}

/// Lists the bodies that overlap a box. `count` may be more than there was room for.
///
/// # Safety
///
/// `ids` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_bodies_overlapping(
    bodies: Option<&TilehitBodies>,
    aabb: TilehitBox,
    ids: *mut TilehitBodyId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> TilehitStatus {
    answer(count, || {
        // SAFETY: the caller vouches for the array.
        let ids = unsafe { room(ids, capacity) }?;
        Ok(list(ids, given(bodies, "the bodies")?.0.overlapping(aabb.into()).map(BodyId::to_bits)))
    })
}

/// Where a ray first meets the level or a body other than `own`, which may be 0.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_bodies_cast_ray(
    bodies: Option<&TilehitBodies>,
    grid: Option<&TilehitGrid>,
    origin: TilehitVec2,
    delta: TilehitVec2,
    own: TilehitBodyId,
    hit: Option<&mut MaybeUninit<TilehitBodyContact>>,
) -> TilehitStatus {
    answer(hit, || {
        let space = given(bodies, "the bodies")?.0.space(tiles(grid)?);
        let space = BodyId::from_bits(own).map_or(space, |own| space.without(own));
        let found = space.cast_ray(origin, delta);
        Ok(TilehitBodyContact {
            contact: contact(found),
            body: bits_of(found.and_then(|it| it.body)),
        })
    })
}

/// Takes the events since the last call. `count` may be more than there was room for, and the rest
/// is then lost.
///
/// # Safety
///
/// `events` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_bodies_trigger_events(
    bodies: Option<&mut TilehitBodies>,
    events: *mut TilehitTriggerEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> TilehitStatus {
    answer(count, || {
        // SAFETY: the caller vouches for the array.
        let events = unsafe { room(events, capacity) }?;
        let taken = given(bodies, "the bodies")?.0.trigger_events().map(|it| TilehitTriggerEvent {
            trigger: it.trigger.to_bits(),
            body: it.body.to_bits(),
            entered: it.entered,
        });
        Ok(list(events, taken))
    })
}
