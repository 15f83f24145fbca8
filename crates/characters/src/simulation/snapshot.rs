//! The state that changes from tick to tick, and how it does.

use alloc::vec::Vec;

use tilehit::classic::Classic;
use tilehit::{Grid, Vec2};

use super::actor::{Actor, Character};
use super::settings::Settings;
use crate::Input;
use crate::platformer::Platform;
use crate::tee::{self, World};
use crate::weapons::{Segment, Shot, Weapon};

/// Everything in a simulation but its tiles, to rewind to.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(super) tick: u32,
    pub(super) tees: World,
    /// The characters other than tees.
    pub(super) others: Vec<Actor>,
    pub(super) inputs: Vec<Input>,
    pub(super) settings: Settings,
    pub(super) platforms: Vec<Platform>,
    /// For each platform, the ticks between its turns, and the ticks until the next.
    pub(super) turns: Vec<(u32, u32)>,
    shots: Vec<Shot>,
    pub(super) segments: Vec<(Weapon, Segment)>,
}

impl Snapshot {
    pub(super) fn new(tile_size: Vec2) -> Self {
        Self {
            tick: 0,
            tees: World::new(),
            others: Vec::new(),
            inputs: Vec::new(),
            settings: Settings::for_tile_size(tile_size),
            platforms: Vec::new(),
            turns: Vec::new(),
            shots: Vec::new(),
            segments: Vec::new(),
        }
    }

    pub(super) fn remove(&mut self, id: usize) {
        self.tees.remove(id);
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
        for actor in &mut self.others {
            let input = self.inputs[actor.id];
            match &mut actor.character {
                Character::Platformer(platformer) => {
                    actor.report = platformer.step(grid, input, &self.platforms);
                    actor.velocity = platformer.velocity;
                }
                Character::Walker(walker) => {
                    let keys =
                        Vec2::new(input.direction.signum() as f32, input.vertical.signum() as f32);
                    let before = walker.top_left();
                    actor.report = walker
                        .step(grid, keys * (self.settings.walker_speed / keys.length().max(1.0)));
                    actor.velocity = walker.top_left() - before;
                }
                Character::Tee(_) => {}
            }
        }
        for (platform, (period, left)) in self.platforms.iter_mut().zip(&mut self.turns) {
            platform.advance();
            if *left == 1 {
                platform.motion = -platform.motion;
                *left = *period;
            } else {
                *left = left.saturating_sub(1);
            }
        }
    }
}
