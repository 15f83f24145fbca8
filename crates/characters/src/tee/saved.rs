//! The saved forms of a tee and of a world.

use alloc::vec::Vec;

use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};
use tilehit::Vec2;
use tilehit::classic::Rules;

use super::{Control, Hook, HookState, MAX_TEES, Tee, Tune, World};
use crate::saving::{demand, demand_finite, saved_by_fields};
use crate::{Error, Events};

saved_by_fields!(Tee, checked by check, {
    position: Vec2,
    velocity: Vec2,
    hook: Hook,
    jump_used: bool,
    air_jump_used: bool,
    events: Events,
    control: Control,
});

fn check(tee: &Tee) -> Result<(), Error> {
    let Hook { state, tip, direction, tee: held, .. } = tee.hook;
    demand_finite([tee.position, tee.velocity, tip, direction])?;
    demand(!matches!(state, HookState::Retracting(0 | 4..)), "a hook has no such stage")?;
    demand(held.is_none_or(|id| id < MAX_TEES), "a hook holds a tee that can't be there")
}

/// Its lists are vectors when it is read, and are written straight from the world.
#[derive(Serialize, Deserialize)]
struct SavedWorld<Tuning, Tees> {
    rules: Rules,
    /// In hundredths, in the order of [`Tune::ALL`].
    tuning: Tuning,
    tees: Tees,
}

struct TuningOf<'a>(&'a World);
struct TeesOf<'a>(&'a World);

impl Serialize for TuningOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(Tune::ALL.iter().map(|&tune| self.0.tuning().hundredths(tune)))
    }
}

impl Serialize for TeesOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Some formats need the length first.
        let mut list = serializer.serialize_seq(Some(self.0.tees().count()))?;
        self.0.tees().try_for_each(|tee| list.serialize_element(&tee))?;
        list.end()
    }
}

type Loaded = SavedWorld<Vec<i32>, Vec<(usize, Tee)>>;

tilehit::__saved_as!(World, Loaded, write, read);

fn write(world: &World) -> SavedWorld<TuningOf<'_>, TeesOf<'_>> {
    SavedWorld { rules: world.rules(), tuning: TuningOf(world), tees: TeesOf(world) }
}

fn read(saved: Loaded) -> Result<World, Error> {
    let mut world = World::with_rules(saved.rules);
    demand(saved.tuning.len() == Tune::ALL.len(), "the tuning has too few values, or too many")?;
    for (&tune, hundredths) in Tune::ALL.iter().zip(saved.tuning) {
        world.tuning_mut().set_hundredths(tune, hundredths)?;
    }
    for (id, tee) in saved.tees {
        demand(world.get(id).is_none(), "two tees have one id")?;
        // A tee may have fallen beyond where one can be added.
        world.insert(id, Tee::default())?;
        if let Some(place) = world.get_mut(id) {
            *place = tee;
        }
    }
    Ok(world)
}
