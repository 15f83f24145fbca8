//! Reading version 2 of a snapshot.
//!
//! That version had fewer settings, and kept each body's falling speed beside the bodies.

use alloc::vec::Vec;

use serde::Deserialize;
use tilehit::bodies::{Bodies, BodyId};
use tilehit::{Cell, Tile, Vec2, internal};

use super::settings::SavedSettings;
use crate::platformer::OldSettings;
use crate::simulation::actor::Actor;
use crate::simulation::bodies::{self, Turns};
use crate::simulation::snapshot;
use crate::simulation::tees::Tees;
use crate::weapons::{Segment, Shot, Weapon};
use crate::{Error, Input};

#[derive(Deserialize)]
pub(super) struct Snapshot {
    tick: u32,
    tees: Tees,
    others: Vec<Actor>,
    inputs: Vec<Input>,
    settings: SavedSettings<OldSettings>,
    props: Props,
    shots: Vec<Shot>,
    segments: Vec<(Weapon, Segment)>,
    edits: Vec<(Cell, Tile)>,
}

#[derive(Deserialize)]
struct Props {
    bodies: Bodies,
    numbered: Vec<Option<Mover>>,
    unnumbered: Vec<Mover>,
    characters: Vec<Option<BodyId>>,
}

/// Version 1 has this form too.
#[derive(Deserialize)]
pub(super) struct Mover {
    id: BodyId,
    motion: Vec2,
    turns: Turns,
    is_driven: bool,
    fall_speed: f32,
}

impl Snapshot {
    pub(super) fn migrate(self) -> Result<snapshot::Snapshot, Error> {
        let Props { mut bodies, numbered, unnumbered, characters } = self.props;
        let numbered = migrate_numbered(numbered, &mut bodies)?;
        let unnumbered = unnumbered.into_iter().map(|mover| mover.migrate(&mut bodies));
        let unnumbered = unnumbered.collect::<Result<_, _>>()?;
        Ok(snapshot::Snapshot {
            tick: self.tick,
            tees: self.tees,
            others: self.others,
            inputs: self.inputs,
            settings: self.settings.into(),
            props: bodies::Props::from_parts(bodies, numbered, unnumbered, characters),
            shots: self.shots,
            segments: self.segments,
            edits: self.edits,
        })
    }
}

impl Mover {
    /// Hands the falling speed over to the body.
    fn migrate(self, bodies: &mut Bodies) -> Result<bodies::Mover, Error> {
        let Self { id, motion, turns, is_driven, fall_speed } = self;
        internal::set_fall_speed(bodies, id, fall_speed)?;
        Ok(bodies::Mover { id, motion, turns, is_driven })
    }
}

pub(super) fn migrate_numbered(
    movers: Vec<Option<Mover>>,
    bodies: &mut Bodies,
) -> Result<Vec<Option<bodies::Mover>>, Error> {
    movers.into_iter().map(|mover| mover.map(|mover| mover.migrate(bodies)).transpose()).collect()
}
