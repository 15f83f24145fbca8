//! Reading a simulation: its characters with their events, its bodies, shots and settings.

use tilehit::bodies::Body;

use super::tees::Tees;
use super::{Actor, Character, Setting, Simulation};
use crate::tee::Tuning;
use crate::weapons::{Segment, Weapon};
use crate::{Event, Report};

impl Simulation {
    /// The character with an id.
    pub fn actor(&self, id: usize) -> Option<Actor> {
        self.tee(id).or_else(|| self.now.others.iter().find(|actor| actor.id == id).copied())
    }

    /// The character with an id, if it is a tee.
    pub(super) fn tee(&self, id: usize) -> Option<Actor> {
        let (character, velocity, events) = match &self.now.tees {
            Tees::Teeworlds(world) => {
                let tee = *world.get(id)?;
                (Character::Tee(tee), tee.velocity, tee.events)
            }
            Tees::Ddnet(world) => {
                let tee = *world.get(id)?;
                // DDNet kills a tee on a death tile only in the next tick, and has no event for it.
                let is_on_death_tile = self.ddnet_map.as_ref()?.is_deadly(tee.position);
                let mut events = tee.events;
                events.add_if(is_on_death_tile, Event::TouchedDeath);
                (Character::DdnetTee(tee), tee.velocity, events)
            }
        };
        Some(Actor { id, character, velocity, report: Report { events, ..Report::default() } })
    }

    /// Every character, lowest id first.
    pub fn actors(&self) -> impl Iterator<Item = Actor> + '_ {
        (0..self.now.inputs.len()).filter_map(|id| self.actor(id))
    }

    /// The bodies that commands have added. Those of
    /// [`Command::AddPlatform`](super::Command::AddPlatform) have no number, and come first. The
    /// others follow with their numbers, lowest first.
    pub fn bodies(&self) -> impl Iterator<Item = (Option<usize>, &Body)> {
        self.now.props.iter()
    }

    /// The stretches that Teeworlds' shots flew in the last tick, in the tees' coordinates.
    pub fn segments(&self) -> impl Iterator<Item = (Weapon, Segment)> + '_ {
        self.now.segments.iter().copied()
    }

    /// The value of a setting. Under DDNet's rules a tee's tuning reads as Teeworlds' default;
    /// [`ddnet::Map::tuned`](crate::ddnet::Map::tuned) has the real one.
    pub fn setting(&self, setting: Setting) -> f32 {
        match &self.now.tees {
            Tees::Teeworlds(world) => self.now.settings.value(world.tuning(), setting),
            Tees::Ddnet(_) => self.now.settings.value(&Tuning::default(), setting),
        }
    }
}
