//! The saved forms of a snapshot and of a whole simulation.

mod settings;
mod version_1;

use alloc::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use settings::SavedSettings;
use tilehit::ddnet::Layers;
use tilehit::{Cell, Grid, Tile};

use super::Simulation;
use super::actor::{Actor, Kind};
use super::bodies::Props;
use super::map::Map;
use super::snapshot::Snapshot;
use super::tees::Tees;
use crate::saving::demand;
use crate::weapons::{Segment, Shot, Weapon};
use crate::{Error, Input, ddnet};

/// Version 2 of a snapshot. It borrows the snapshot's lists when it is written.
#[derive(Serialize, Deserialize)]
struct SavedSnapshot<'a> {
    tick: u32,
    tees: Cow<'a, Tees>,
    others: Cow<'a, [Actor]>,
    inputs: Cow<'a, [Input]>,
    settings: SavedSettings,
    props: Cow<'a, Props>,
    shots: Cow<'a, [Shot]>,
    segments: Cow<'a, [(Weapon, Segment)]>,
    edits: Cow<'a, [(Cell, Tile)]>,
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedSnapshot {
            tick: self.tick,
            tees: Cow::Borrowed(&self.tees),
            others: Cow::from(&self.others),
            inputs: Cow::from(&self.inputs),
            settings: self.settings.into(),
            props: Cow::Borrowed(&self.props),
            shots: Cow::from(&self.shots),
            segments: Cow::from(&self.segments),
            edits: Cow::from(&self.edits),
        };
        serializer.serialize_newtype_variant("Versioned", 1, "v2", &saved)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Versioned<Old, New> {
            V1(Old),
            V2(New),
        }

        let versioned = Versioned::<version_1::Snapshot, SavedSnapshot>::deserialize(deserializer)?;
        let snapshot = match versioned {
            Versioned::V1(old) => old.migrate().and_then(checked),
            Versioned::V2(saved) => checked(saved.into_snapshot()),
        };
        snapshot.map_err(serde::de::Error::custom)
    }
}

impl SavedSnapshot<'_> {
    fn into_snapshot(self) -> Snapshot {
        Snapshot {
            tick: self.tick,
            tees: self.tees.into_owned(),
            others: self.others.into_owned(),
            inputs: self.inputs.into_owned(),
            settings: self.settings.into(),
            props: self.props.into_owned(),
            shots: self.shots.into_owned(),
            segments: self.segments.into_owned(),
            edits: self.edits.into_owned(),
        }
    }
}

/// Refuses a loaded snapshot whose parts don't fit together.
fn checked(snapshot: Snapshot) -> Result<Snapshot, Error> {
    let Snapshot { tees, others, inputs, edits, .. } = &snapshot;
    demand(inputs.len() <= ddnet::MAX_TEES, "there are keys for too many characters")?;

    let mut is_taken = [false; ddnet::MAX_TEES];
    let mut take_id = |id: usize| {
        demand(id < inputs.len(), "a character has no keys")?;
        demand(!is_taken[id], "two characters have the same id")?;
        is_taken[id] = true;
        Ok::<(), Error>(())
    };
    match tees {
        Tees::Teeworlds(world) => world.tees().try_for_each(|(id, _)| take_id(id))?,
        Tees::Ddnet(world) => world.tees().try_for_each(|(id, _)| take_id(id))?,
    }
    for actor in others {
        take_id(actor.id)?;
        demand(actor.character.kind() != Kind::Tee, "a tee is outside its world")?;
    }

    let are_edits_sorted = edits.is_sorted_by(|(cell, _), (next_cell, _)| cell < next_cell);
    demand(are_edits_sorted, "the edited tiles are out of order")?;
    Ok(snapshot)
}

#[derive(Serialize, Deserialize)]
struct SavedSimulation {
    /// The grid without the edits, so that a loaded simulation can still roll back to before them.
    level: Grid,
    ddnet: Option<Layers>,
    now: Snapshot,
}

tilehit::__saved_as!(Simulation, SavedSimulation, write_simulation, read_simulation);

fn write_simulation(simulation: &Simulation) -> SavedSimulation {
    let mut level = simulation.grid.clone();
    // Undoing every edit can't fail, since there is no new cell to check.
    _ = simulation.edits.clone().change_to(&mut level, &[], |_, _| {});
    let ddnet = simulation.ddnet().map(|(map, _)| map.layers().clone());
    SavedSimulation { level, ddnet, now: simulation.snapshot() }
}

fn read_simulation(saved: SavedSimulation) -> Result<Simulation, Error> {
    let map = match saved.ddnet {
        Some(layers) => Map::ddnet(saved.level, layers),
        // The snapshot's world knows its release of Teeworlds.
        None => Map::from(saved.level),
    };
    let mut simulation = Simulation::new(map)?;
    simulation.roll_back(&saved.now)?;
    Ok(simulation)
}
