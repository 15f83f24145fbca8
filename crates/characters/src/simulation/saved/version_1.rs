//! Reading version 1 of a snapshot, which release 2 wrote.
//!
//! That version held a world of Teeworlds even under DDNet's rules, and kept the platforms in a
//! list apart from the bodies.

use alloc::vec::Vec;

use serde::Deserialize;
use tilehit::bodies::{Bodies, BodyId};
use tilehit::{Cell, MAX_COORDINATE, Tile, Vec2, internal};

use super::settings::SavedSettings;
use crate::platformer::{OldSettings, Platform};
use crate::saving::demand;
use crate::simulation::actor::Actor;
use crate::simulation::bodies::{self, Mover, Turns, body_of_platform};
use crate::simulation::snapshot;
use crate::simulation::tees::Tees;
use crate::weapons::{Segment, Shot, Weapon};
use crate::{Error, Input, ddnet, tee};

#[derive(Deserialize)]
pub(super) struct Snapshot {
    tick: u32,
    /// Empty under DDNet's rules.
    tees: tee::World,
    ddnet: Option<ddnet::World>,
    others: Vec<Actor>,
    inputs: Vec<Input>,
    settings: SavedSettings<OldSettings>,
    platforms: Vec<Platform>,
    /// One for each platform.
    turns: Vec<Turns>,
    props: Props,
    shots: Vec<Shot>,
    segments: Vec<(Weapon, Segment)>,
    edits: Vec<(Cell, Tile)>,
}

#[derive(Deserialize)]
struct Props {
    bodies: Bodies,
    placed: Vec<Option<OldMover>>,
    characters: Vec<Option<BodyId>>,
    /// The bodies of the first so many platforms. Platforms had bodies only among other bodies.
    platforms: Vec<BodyId>,
}

impl Snapshot {
    pub(super) fn migrate(self) -> Result<snapshot::Snapshot, Error> {
        let tees = match self.ddnet {
            Some(world) => {
                let has_other_tees = self.tees.tees().next().is_some();
                demand(!has_other_tees, "it has tees of both Teeworlds and DDNet")?;
                Tees::Ddnet(world)
            }
            None => Tees::Teeworlds(self.tees),
        };
        Ok(snapshot::Snapshot {
            tick: self.tick,
            tees,
            others: self.others,
            inputs: self.inputs,
            settings: self.settings.into(),
            props: self.props.with_platforms(&self.platforms, &self.turns)?,
            shots: self.shots,
            segments: self.segments,
            edits: self.edits,
        })
    }
}

impl Props {
    /// Turns each platform into a fixed body.
    ///
    /// If there were no bodies, a rider names the platform under it by its place in the list. The
    /// platforms are inserted in that order, so each body gets the id that its rider remembers.
    fn with_platforms(
        mut self,
        platforms: &[Platform],
        turns: &[Turns],
    ) -> Result<bodies::Props, Error> {
        demand(platforms.len() == turns.len(), "a platform has no period")?;
        demand(self.platforms.len() <= platforms.len(), "a body belongs to no platform")?;
        let mut unnumbered = Vec::new();
        for (place, platform) in platforms.iter().enumerate() {
            let id = match self.platforms.get(place) {
                Some(&id) => id,
                None => {
                    // A platform could fly on beyond the limits, where no body can be.
                    let mut body = body_of_platform(platform);
                    let center = &mut body.aabb.center;
                    center.x = center.x.clamp(-MAX_COORDINATE, MAX_COORDINATE);
                    center.y = center.y.clamp(-MAX_COORDINATE, MAX_COORDINATE);
                    self.bodies.insert(body)?
                }
            };
            unnumbered.push(Mover::of_platform(id, platform.motion, turns[place]));
        }
        let mut numbered = Vec::new();
        for mover in self.placed {
            numbered.push(mover.map(|mover| mover.migrate(&mut self.bodies)).transpose()?);
        }
        Ok(bodies::Props::from_parts(self.bodies, numbered, unnumbered, self.characters))
    }
}

#[derive(Deserialize)]
struct OldMover {
    id: BodyId,
    motion: Vec2,
    turns: Turns,
    is_driven: bool,
    fall_speed: f32,
}

impl OldMover {
    /// Hands the falling speed over to the body.
    fn migrate(self, bodies: &mut Bodies) -> Result<Mover, Error> {
        let Self { id, motion, turns, is_driven, fall_speed } = self;
        internal::set_fall_speed(bodies, id, fall_speed)?;
        Ok(Mover { id, motion, turns, is_driven })
    }
}
