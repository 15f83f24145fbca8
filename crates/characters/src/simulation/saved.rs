//! The saved forms of a snapshot and of a whole simulation.

use alloc::borrow::Cow;

use serde::{Deserialize, Serialize};
use tilehit::ddnet::Layers;
use tilehit::{Cell, Grid, Tile};

use super::props::{Props, Turns};
use super::settings::Settings;
use super::{Actor, Kind, Simulation, Snapshot};
use crate::platformer::Platform;
use crate::saving::demand;
use crate::tee::World;
use crate::weapons::{Segment, Shot, Weapon};
use crate::{Error, Input, ddnet};

#[derive(Serialize, Deserialize)]
struct SavedSnapshot<'a> {
    tick: u32,
    tees: Cow<'a, World>,
    ddnet: Option<Cow<'a, ddnet::World>>,
    others: Cow<'a, [Actor]>,
    inputs: Cow<'a, [Input]>,
    settings: Settings,
    platforms: Cow<'a, [Platform]>,
    turns: Cow<'a, [Turns]>,
    props: Cow<'a, Props>,
    shots: Cow<'a, [Shot]>,
    segments: Cow<'a, [(Weapon, Segment)]>,
    edits: Cow<'a, [(Cell, Tile)]>,
}

tilehit::__saved_as!(Snapshot, SavedSnapshot, write_snapshot, read_snapshot);

fn write_snapshot(snapshot: &Snapshot) -> SavedSnapshot<'_> {
    SavedSnapshot {
        tick: snapshot.tick,
        tees: Cow::Borrowed(&snapshot.tees),
        ddnet: snapshot.ddnet.as_ref().map(Cow::Borrowed),
        others: Cow::from(&snapshot.others),
        inputs: Cow::from(&snapshot.inputs),
        settings: snapshot.settings,
        platforms: Cow::from(&snapshot.platforms),
        turns: Cow::from(&snapshot.turns),
        props: Cow::Borrowed(&snapshot.props),
        shots: Cow::from(&snapshot.shots),
        segments: Cow::from(&snapshot.segments),
        edits: Cow::from(&snapshot.edits),
    }
}

fn read_snapshot(saved: SavedSnapshot) -> Result<Snapshot, Error> {
    let SavedSnapshot { tees, others, inputs, platforms, turns, edits, .. } = &saved;
    demand(inputs.len() <= ddnet::MAX_TEES, "there are keys for too many characters")?;
    let mut is_taken = [false; ddnet::MAX_TEES];
    for id in tees.tees().map(|(id, _)| id).chain(others.iter().map(|actor| actor.id)) {
        demand(id < inputs.len(), "a character has no keys")?;
        demand(!core::mem::replace(&mut is_taken[id], true), "two characters have one id")?;
    }
    let has_stray_tee = others.iter().any(|actor| actor.character.kind() == Kind::Tee);
    demand(!has_stray_tee, "a tee is outside its world")?;
    demand(platforms.len() == turns.len(), "a platform has no period")?;
    demand(edits.is_sorted_by(|a, b| a.0 < b.0), "the edits are out of order")?;
    Ok(Snapshot {
        tick: saved.tick,
        tees: saved.tees.into_owned(),
        ddnet: saved.ddnet.map(Cow::into_owned),
        others: saved.others.into_owned(),
        inputs: saved.inputs.into_owned(),
        settings: saved.settings,
        platforms: saved.platforms.into_owned(),
        turns: saved.turns.into_owned(),
        props: saved.props.into_owned(),
        shots: saved.shots.into_owned(),
        segments: saved.segments.into_owned(),
        edits: saved.edits.into_owned(),
    })
}

#[derive(Serialize, Deserialize)]
struct SavedSimulation {
    /// Without the edits, so that the loaded one can still roll back to before them.
    level: Grid,
    ddnet: Option<Layers>,
    now: Snapshot,
}

tilehit::__saved_as!(Simulation, SavedSimulation, write_simulation, read_simulation);

fn write_simulation(simulation: &Simulation) -> SavedSimulation {
    let mut level = simulation.grid.clone();
    // With no cell to change, it can't fail.
    _ = simulation.edits.clone().change_to(&mut level, &[], |_, _| {});
    let ddnet = simulation.ddnet().map(|(map, _)| map.layers().clone());
    SavedSimulation { level, ddnet, now: simulation.snapshot() }
}

fn read_simulation(saved: SavedSimulation) -> Result<Simulation, Error> {
    let mut simulation = match saved.ddnet {
        Some(layers) => Simulation::with_ddnet(saved.level, layers, None)?,
        None => Simulation::new(saved.level)?,
    };
    simulation.roll_back(&saved.now)?;
    Ok(simulation)
}
