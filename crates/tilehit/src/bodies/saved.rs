//! The saved form of bodies. Their index is built anew, since no result depends on its past.

use alloc::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::triggers::Pair;
use super::{Bodies, Crush, Role, Slot};
use crate::error::{Cause, Error};

#[derive(Serialize, Deserialize)]
struct SavedBodies<'a> {
    is_top_down: bool,
    slots: Cow<'a, [Slot]>,
    free: Cow<'a, [u32]>,
    in_triggers: Cow<'a, [Pair]>,
    through_triggers: Cow<'a, [Pair]>,
    crushes: Cow<'a, [Crush]>,
}

crate::__saved_as!(Bodies, SavedBodies, write, read);

fn write(bodies: &Bodies) -> SavedBodies<'_> {
    SavedBodies {
        is_top_down: bodies.is_top_down,
        slots: Cow::from(&bodies.slots),
        free: Cow::from(&bodies.free),
        in_triggers: Cow::from(&bodies.triggers.inside),
        through_triggers: Cow::from(&bodies.triggers.visits),
        crushes: Cow::from(&bodies.crushes),
    }
}

fn read(saved: SavedBodies) -> Result<Bodies, Error> {
    if saved.slots.len() > Bodies::MAX {
        return Err(Cause::TooManyBodies.into());
    }
    let mut free = saved.free.to_vec();
    free.sort_unstable();
    let empty = (0..).zip(&*saved.slots).filter(|(_, slot)| slot.body.is_none());
    if !empty.map(|(index, _)| index).eq(free) {
        return Err(Cause::BadSave("the free places are not those that have no body").into());
    }
    let is_in_order = |pairs: &[Pair]| pairs.is_sorted_by(|a, b| a < b);
    if !is_in_order(&saved.in_triggers) || !is_in_order(&saved.through_triggers) {
        return Err(Cause::BadSave("what is in the triggers is out of order").into());
    }

    let mut bodies = Bodies { is_top_down: saved.is_top_down, ..Bodies::default() };
    for (index, slot) in (0..).zip(&*saved.slots) {
        let Some(body) = slot.body else { continue };
        body.check()?;
        bodies.triggers.count += usize::from(body.role == Role::Trigger);
        bodies.index.insert(index, body.bounds());
    }
    bodies.slots = saved.slots.into_owned();
    bodies.free = saved.free.into_owned();
    bodies.triggers.inside = saved.in_triggers.into_owned();
    bodies.triggers.visits = saved.through_triggers.into_owned();
    bodies.crushes = saved.crushes.into_owned();
    Ok(bodies)
}
