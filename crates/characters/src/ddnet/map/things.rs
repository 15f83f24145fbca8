//! The map's things: spawns, pickups, freeze rays, doors, draggers, turrets and bullets. Tiles with
//! ids from 192 on place them.
//!
//! Freeze rays and doors start at a hub. Each tile beside the hub that marks a length gives it an
//! arm.

use alloc::vec::Vec;
use core::f32::consts::PI;

use tilehit::ddnet::{Layers, Tiles, ids};
use tilehit::{Cell, ErrorKind, Vec2};

use super::Line;
use crate::Error;
use crate::ddnet::trigonometry::heading;

const MAX_THINGS: usize = 1 << 18;
/// A tee takes a pickup that is nearer than this.
pub(in crate::ddnet) const PICKUP_RADIUS: f32 = 48.0;

/// A hub's neighbours, in the order of their arms' angles.
const AROUND: [[i32; 2]; 8] =
    [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];
/// How fast each kind of hub turns, in radians a tick.
const SPINS: [f32; 7] =
    [PI / 90.0, PI / 180.0, PI / 360.0, 0.0, -PI / 360.0, -PI / 180.0, -PI / 90.0];

/// A list of the map's things.
#[derive(Clone, Copy, Debug)]
pub(in crate::ddnet) enum List {
    Pickups,
    FreezeRays,
    Watchers,
}

/// All the things of a map. Pickups, freeze rays and watchers are listed from the last cell to the
/// first, which is the order in which the server runs them.
#[derive(Clone, Debug, Default)]
pub(in crate::ddnet) struct Things {
    pub(in crate::ddnet) spawns: [Vec<Vec2>; 3],
    /// A pickup's kind is the id of its tile.
    pub(in crate::ddnet) pickups: Vec<Thing<u8>>,
    pub(in crate::ddnet) freeze_rays: Vec<Thing<FreezeRay>>,
    pub(in crate::ddnet) watchers: Vec<Thing<Watcher>>,
    pub(in crate::ddnet) bullets: Vec<Bullet>,
    pub(in crate::ddnet) doors: Vec<Door>,
    /// The starting positions of the things that ride conveyors.
    pub(in crate::ddnet) drifters: Vec<Vec2>,
    /// The starting states of the freeze rays that move.
    pub(in crate::ddnet) sweeps: Vec<Sweep>,
    count: usize,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ddnet) struct Thing<Kind> {
    pub(in crate::ddnet) kind: Kind,
    pub(in crate::ddnet) place: Place,
    pub(in crate::ddnet) switch: u8,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ddnet) enum Place {
    /// The position of a thing that doesn't start on a conveyor, and so never moves.
    Fixed(Vec2),
    /// The thing's index in `drifters`.
    Drifting(usize),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ddnet) struct FreezeRay {
    pub(in crate::ddnet) length: i32,
    pub(in crate::ddnet) motion: Motion,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ddnet) enum Motion {
    /// The ray's angle.
    Still(f32),
    /// The ray's index in `sweeps`.
    Sweeping(usize),
}

/// A freeze ray that spins, or shrinks and grows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::ddnet) struct Sweep {
    pub(in crate::ddnet) angle: f32,
    pub(in crate::ddnet) spin: f32,
    pub(in crate::ddnet) length: u16,
    pub(in crate::ddnet) reach: i16,
    /// The pixels by which the ray's reach grows in a tick.
    pub(in crate::ddnet) rate: i16,
    /// The pixels of growth that the last beat had no room for. The next beat adds them.
    pub(in crate::ddnet) carry: i16,
}

/// A dragger or a turret: a thing that chooses among the tees that it sees.
#[derive(Clone, Copy, Debug)]
pub(in crate::ddnet) enum Watcher {
    Dragger { strength: f32, line: Line },
    Turret { freezes: bool, explodes: bool },
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ddnet) struct Bullet {
    pub(in crate::ddnet) position: Vec2,
    pub(in crate::ddnet) turns: usize,
    pub(in crate::ddnet) explodes: bool,
    /// The bullet's switch, or `None` if its tile is not in the switch layer.
    pub(in crate::ddnet) switch: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ddnet) struct Door {
    pub(in crate::ddnet) hub: Vec2,
    /// The door's last point before a wall.
    pub(in crate::ddnet) end: Vec2,
    pub(in crate::ddnet) switch: u8,
    pub(super) heading: Vec2,
    pub(super) length: i32,
}

/// One tile of one of the three layers that place things.
struct Source<'a> {
    layers: &'a Layers,
    cell: Cell,
    /// Gives that layer's tile id, its flags, and its switch.
    read: fn(Tiles) -> (u8, u8, Option<u8>),
}

struct Arm {
    angle: f32,
    length: i32,
    /// The tile beyond the one that marks the arm's length. It can make a freeze ray shrink and
    /// grow.
    beyond: u8,
}

impl Source<'_> {
    fn arms(&self) -> impl Iterator<Item = Arm> {
        (0_u8..).zip(AROUND).filter_map(|(eighths, [x, y])| {
            let [mark, beyond] = [1, 2].map(|steps| {
                let cell = [self.cell.column + x * steps, self.cell.row + y * steps];
                (self.read)(self.layers.get(cell)).0
            });
            (ids::SHORT_ARM..=ids::LONG_ARM).contains(&mark).then(|| Arm {
                angle: PI / 4.0 * f32::from(eighths),
                length: 96 * i32::from(mark - ids::SHORT_ARM + 1),
                beyond,
            })
        })
    }
}

impl Things {
    pub(super) fn of(layers: &Layers) -> Result<Self, Error> {
        let readers: [fn(Tiles) -> _; 3] = [
            |tiles| (tiles.game, tiles.game_flags, None),
            |tiles| (tiles.front, tiles.front_flags, None),
            |tiles| (tiles.switch, tiles.switch_flags, Some(tiles.switch_number)),
        ];
        let mut things = Self::default();
        for (cell, tiles) in layers.painted() {
            for read in readers.into_iter().filter(|read| read(tiles).0 >= ids::SPAWN) {
                things.add(&Source { layers, cell, read });
            }
            if things.count > MAX_THINGS {
                let message =
                    format_args!("the map has more things than the limit of {MAX_THINGS}");
                return Err(Error::new(ErrorKind::TooLarge, message));
            }
        }
        things.pickups.reverse();
        things.freeze_rays.reverse();
        things.watchers.reverse();
        Ok(things)
    }

    fn add(&mut self, source: &Source) {
        let tiles = source.layers.get(source.cell);
        let position = source.layers.layout().cell_bounds(source.cell).center;
        let (id, flags, switch) = (source.read)(tiles);
        match id {
            ids::SPAWN..=ids::BLUE_SPAWN => {
                self.count += 1;
                self.spawns[usize::from(id - ids::SPAWN)].push(position);
            }
            ids::SHIELD..=ids::LASER | ids::SHOTGUN_SHIELD..=ids::LASER_SHIELD => {
                let pickup = self.placed(source, id);
                self.pickups.push(pickup);
            }
            ids::FIRST_RAY_HUB..=ids::LAST_RAY_HUB => {
                for arm in source.arms() {
                    let ray = self.freeze_ray(&arm, SPINS[usize::from(id - ids::FIRST_RAY_HUB)]);
                    let ray = self.placed(source, ray);
                    self.freeze_rays.push(ray);
                }
            }
            ids::FIRST_TURRET..=ids::LAST_TURRET => {
                let kind = id - ids::FIRST_TURRET;
                let (freezes, explodes) = (matches!(kind, 1 | 2), matches!(kind, 0 | 2));
                let turret = self.placed(source, Watcher::Turret { freezes, explodes });
                self.watchers.push(turret);
            }
            ids::FIRST_DRAGGER..=ids::LAST_DRAGGER => {
                let kind = id - ids::FIRST_DRAGGER;
                let line = if kind < 3 { Line::Sight } else { Line::Xray };
                let strength = f32::from(kind % 3 + 1);
                let dragger = self.placed(source, Watcher::Dragger { strength, line });
                self.watchers.push(dragger);
            }
            ids::EXPLOSIVE_BULLET | ids::BULLET => {
                self.count += 1;
                let turns = tilehit::internal::quarter_turns(flags).unwrap_or(3);
                let explodes = id == ids::EXPLOSIVE_BULLET;
                self.bullets.push(Bullet { position, turns, explodes, switch });
            }
            ids::DOOR_HUB if source.layers.has_switch_layer && has_room_for_door(tiles) => {
                for Arm { angle, length, .. } in source.arms() {
                    self.count += 1;
                    let (switch, heading) = (switch.unwrap_or(0), heading(angle));
                    self.doors.push(Door { hub: position, end: position, switch, heading, length });
                }
            }
            _ => {}
        }
    }

    fn placed<Kind>(&mut self, source: &Source, kind: Kind) -> Thing<Kind> {
        let tiles = source.layers.get(source.cell);
        let position = source.layers.layout().cell_bounds(source.cell).center;
        let mut place = Place::Fixed(position);
        if matches!(tiles.game, ids::SLOW_CONVEYOR | ids::FAST_CONVEYOR) {
            place = Place::Drifting(self.drifters.len());
            self.drifters.push(position);
        }
        self.count += 1;
        Thing { kind, place, switch: (source.read)(tiles).2.unwrap_or(0) }
    }

    fn freeze_ray(&mut self, &Arm { angle, length, beyond }: &Arm, spin: f32) -> FreezeRay {
        let pulse = (ids::FIRST_PULSE..=ids::LAST_PULSE).position(|id| id == beyond);
        if pulse.is_none() && spin == 0.0 {
            return FreezeRay { length, motion: Motion::Still(angle) };
        }
        let rate = pulse.map_or(0, |kind| [1, 3, 5][kind % 3]);
        let reach = if pulse.is_some_and(|kind| kind >= 3) { 0 } else { length as i16 };
        self.sweeps.push(Sweep { angle, spin, length: length as u16, reach, rate, carry: 0 });
        FreezeRay { length, motion: Motion::Sweeping(self.sweeps.len() - 1) }
    }
}

fn has_room_for_door(hub: Tiles) -> bool {
    !matches!(hub.game, ids::SOLID | ids::NO_HOOK)
        && !hub.has(ids::DEATH)
        && !hub.has(ids::NO_LASER)
}
