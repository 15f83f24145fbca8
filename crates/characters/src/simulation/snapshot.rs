//! The state that changes from tick to tick, and how it does.

use alloc::vec::Vec;

use tilehit::classic::Classic;
use tilehit::{Cell, Grid, Tile, Vec2};

use super::actor::{Actor, Character};
use super::props::{Props, Turns};
use super::settings::Settings;
use crate::platformer::Platform;
use crate::tee::{self, World};
use crate::weapons::{Segment, Shot, Weapon};
use crate::{Input, ddnet};

/// Everything in a simulation that changes, to rewind to. Of the tiles, it holds only the edits.
#[derive(Debug, PartialEq)]
pub struct Snapshot {
    pub(super) tick: u32,
    pub(super) tees: World,
    /// Under DDNet's rules, the tees are here instead.
    pub(super) ddnet: Option<ddnet::World>,
    /// The characters other than tees.
    pub(super) others: Vec<Actor>,
    pub(super) inputs: Vec<Input>,
    pub(super) settings: Settings,
    pub(super) platforms: Vec<Platform>,
    /// One for each platform.
    pub(super) turns: Vec<Turns>,
    pub(super) props: Props,
    pub(super) shots: Vec<Shot>,
    pub(super) segments: Vec<(Weapon, Segment)>,
    /// In the order of their cells. A simulation's own is empty, since it has the grid.
    pub(super) edits: Vec<(Cell, Tile)>,
}

tilehit::__clone_by_field!(Snapshot {
    tick,
    tees,
    ddnet,
    others,
    inputs,
    settings,
    platforms,
    turns,
    props,
    shots,
    segments,
    edits
});

impl Snapshot {
    /// A hash of all its bits, which is the same on every platform. See
    /// [`tilehit::saving::checksum`].
    #[cfg(feature = "serde")]
    pub fn checksum(&self) -> u64 {
        tilehit::saving::checksum(self).unwrap_or_default()
    }

    pub(super) fn new(tile_size: Vec2) -> Self {
        Self {
            tick: 0,
            tees: World::new(),
            ddnet: None,
            others: Vec::new(),
            inputs: Vec::new(),
            settings: Settings::for_tile_size(tile_size),
            platforms: Vec::new(),
            turns: Vec::new(),
            props: Props::default(),
            shots: Vec::new(),
            segments: Vec::new(),
            edits: Vec::new(),
        }
    }

    pub(super) fn remove(&mut self, id: usize) {
        self.tees.remove(id);
        if let Some(world) = &mut self.ddnet {
            world.kill(id);
        }
        self.props.remove_character(id);
        self.others.retain(|actor| actor.id != id);
    }

    pub(super) fn fire(&mut self, id: usize, weapon: Weapon) {
        let Some(tee) = self.tees.get(id) else { return };
        let direction = self.inputs[id].aim_direction();
        let muzzle = if weapon == Weapon::Laser { 0.0 } else { tee::SIZE * 0.75 };
        self.shots.push(Shot::new(
            weapon,
            tee.position + direction * muzzle,
            direction,
            self.tees.tuning(),
        ));
    }

    pub(super) fn step_tees(&mut self, map: &Classic) {
        for (id, &input) in self.inputs.iter().enumerate() {
            if let Some(tee) = self.tees.get_mut(id) {
                tee.set_input(input);
            }
        }
        self.tees.tick(map);
        self.segments.clear();
        self.shots.retain_mut(|shot| {
            self.segments.extend(shot.tick(map).map(|segment| (shot.weapon(), segment)));
            !shot.is_over()
        });
    }

    pub(super) fn step_others(&mut self, grid: &Grid) {
        if self.props.are_in_use() {
            // A character has its body before anything moves, so that it is carried at once.
            for actor in &self.others {
                self.props.body_of(actor);
            }
            let feel = (!self.settings.is_top_down).then_some(&self.settings.platformer);
            self.props.step(grid, &self.platforms, feel);
        }
        for place in 0..self.others.len() {
            self.step_other(grid, place);
        }
        if self.props.are_in_use() {
            // The characters' reports tell of the triggers.
            self.props.bodies.trigger_events().for_each(drop);
        }
        for (platform, turns) in self.platforms.iter_mut().zip(&mut self.turns) {
            platform.advance();
            turns.tick(&mut platform.motion);
        }
    }

    fn step_other(&mut self, grid: &Grid, place: usize) {
        let actor = &mut self.others[place];
        let input = self.inputs[actor.id];
        let body = self.props.are_in_use().then(|| self.props.body_of(actor));
        let bodies = &mut self.props.bodies;
        match &mut actor.character {
            Character::Platformer(platformer) => {
                let among = body
                    .flatten()
                    .and_then(|id| platformer.step_among(grid, bodies, id, input).ok());
                actor.report =
                    among.unwrap_or_else(|| platformer.step(grid, input, &self.platforms));
                actor.velocity = platformer.velocity;
            }
            Character::Walker(walker) => {
                let keys = input.tilt();
                let delta = keys * (self.settings.walker_speed / keys.length().max(1.0));
                let before = walker.top_left();
                let among =
                    body.flatten().and_then(|id| walker.step_among(grid, bodies, id, delta).ok());
                actor.report = among.unwrap_or_else(|| walker.step(grid, delta));
                actor.velocity = walker.top_left() - before;
            }
            Character::Tee(_) | Character::DdnetTee(_) => {}
        }
    }
}
