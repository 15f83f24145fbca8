//! The saved form of bodies. The broad phase is not saved but built again, since no result
//! depends on how it is arranged.

use alloc::borrow::Cow;
use core::num::NonZeroU32;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::touches::Touches;
use super::triggers::Visit;
use super::{Bodies, Body, BodyId, Crush, Slot};
use crate::error::{Cause, Error, check_number};
use crate::{MAX_SPEED, Tile};

#[derive(Serialize, Deserialize)]
struct SavedBodies<'a, S: Clone = Slot> {
    is_top_down: bool,
    slots: Cow<'a, [S]>,
    free: Cow<'a, [u32]>,
    in_triggers: Cow<'a, [Visit]>,
    through_triggers: Cow<'a, [Visit]>,
    crushes: Cow<'a, [Crush]>,
}

/// A slot in version 1, when no body had a speed of its own.
#[derive(Clone, Deserialize)]
struct OldSlot {
    generation: NonZeroU32,
    body: Option<Body>,
    #[serde(rename = "felt")]
    touches: OldTouches,
}

/// What had touched an actor in version 1.
#[derive(Clone, Copy, Deserialize)]
struct OldTouches {
    marks: Tile,
    by: Option<BodyId>,
    is_crushed: bool,
}

impl From<OldTouches> for Touches {
    fn from(OldTouches { marks, by, is_crushed }: OldTouches) -> Self {
        Self { flags_and_tags: marks, by, is_crushed, ..Self::default() }
    }
}

crate::__saved_as!(Bodies, SavedBodies, write, read, version 1: SavedBodies<OldSlot>, migrate);

fn migrate(old: SavedBodies<'_, OldSlot>) -> SavedBodies<'_> {
    let SavedBodies { is_top_down, slots, free, in_triggers, through_triggers, crushes } = old;
    let slots = slots
        .iter()
        .map(|&OldSlot { generation, body, touches }| Slot {
            body,
            touches: touches.into(),
            ..Slot::empty(generation)
        })
        .collect();
    SavedBodies { is_top_down, slots, free, in_triggers, through_triggers, crushes }
}

fn write(bodies: &Bodies) -> SavedBodies<'_> {
    SavedBodies {
        is_top_down: bodies.is_top_down,
        slots: Cow::from(&bodies.slots),
        free: Cow::from(&bodies.free),
        in_triggers: Cow::from(&bodies.triggers.inside),
        through_triggers: Cow::from(&bodies.triggers.passed_through),
        crushes: Cow::from(&bodies.crushes),
    }
}

fn validate(saved: &SavedBodies) -> Result<(), Error> {
    if saved.slots.len() > Bodies::MAX {
        return Err(Cause::TooManyBodies.into());
    }
    let mut free = saved.free.to_vec();
    free.sort_unstable();
    let empty = (0..).zip(&*saved.slots).filter(|(_, slot)| slot.body.is_none());
    if !empty.map(|(index, _)| index).eq(free) {
        return Err(Cause::BadSave(
            "the free places that it lists for bodies are not the empty ones",
        )
        .into());
    }
    let is_sorted = |visits: &[Visit]| visits.is_sorted_by(|a, b| a < b);
    if !is_sorted(&saved.in_triggers) || !is_sorted(&saved.through_triggers) {
        return Err(Cause::BadSave("the list of bodies in triggers is not sorted").into());
    }
    Ok(())
}

fn read(saved: SavedBodies) -> Result<Bodies, Error> {
    validate(&saved)?;
    let mut bodies = Bodies { is_top_down: saved.is_top_down, ..Bodies::default() };
    for (index, slot) in (0..).zip(&*saved.slots) {
        check_number("a body's falling speed", slot.fall_speed, 0.0..=MAX_SPEED)?;
        check_number("the rise of a ladder", slot.touches.risen_height, 0.0..=f32::MAX)?;
        let Some(body) = slot.body else { continue };
        body.validate()?;
        bodies.triggers.count_added(body.role);
        bodies.tags_ever |= body.kind.tags();
        bodies.broad_phase.insert(index, body.bounds());
    }
    bodies.slots = saved.slots.into_owned();
    bodies.free = saved.free.into_owned();
    bodies.triggers.inside = saved.in_triggers.into_owned();
    bodies.triggers.passed_through = saved.through_triggers.into_owned();
    bodies.crushes = saved.crushes.into_owned();
    Ok(bodies)
}

/// A text format leaves out the fields for a risen top, unless one has risen.
impl Serialize for Touches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { flags_and_tags, by, is_crushed, risen_tags, risen_height } = self;
        let has_rise = !serializer.is_human_readable() || !risen_tags.is_empty();
        let mut fields = serializer.serialize_struct("Touches", if has_rise { 5 } else { 3 })?;
        fields.serialize_field("marks", flags_and_tags)?;
        fields.serialize_field("by", by)?;
        fields.serialize_field("is_crushed", is_crushed)?;
        if has_rise {
            fields.serialize_field("risen_tags", risen_tags)?;
            fields.serialize_field("risen_height", risen_height)?;
        }
        fields.end()
    }
}

/// A visit is saved as `[trigger, body]`.
impl From<Visit> for [BodyId; 2] {
    fn from(visit: Visit) -> Self {
        [visit.trigger, visit.body]
    }
}

impl From<[BodyId; 2]> for Visit {
    fn from([trigger, body]: [BodyId; 2]) -> Self {
        Self { trigger, body }
    }
}
