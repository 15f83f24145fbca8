//! Weapons that take their owner to where they hit.

use tilehit::ddnet::{Tiles, ids};
use tilehit::{Aabb, Vec2};

use super::projectiles::Flight;
use super::{Senses, Tick};
use crate::ddnet::math::{pixel, unit};
use crate::ddnet::shots::Beam;
use crate::ddnet::tee::Destination;
use crate::ddnet::{Ability, Weapon};
use crate::tee::SIZE;

/// Whether a cell is a telegun pad for this weapon, and whether it is a blue pad.
fn pad(tiles: &Tiles, weapon: Weapon) -> (bool, bool) {
    let fits = match tiles.switch_delay {
        0 => true,
        1 => weapon == Weapon::Gun,
        2 => weapon == Weapon::Grenade,
        3 => weapon == Weapon::Laser,
        _ => weapon != Weapon::Laser,
    };
    let has = |id| tiles.front == id || fits && tiles.switch == id;
    (has(ids::PAD) || has(ids::BLUE_PAD), has(ids::BLUE_PAD))
}

impl<S: Senses> Tick<'_, S> {
    pub(super) fn teleport_by_projectile(&mut self, owner: usize, weapon: Weapon, flight: Flight) {
        let telegun = if weapon == Weapon::Gun { Ability::TeleGun } else { Ability::TeleGrenade };
        if !self.tee(owner).has(telegun) || self.walls.is_out_of_world(flight.at) {
            return;
        }
        let target = flight.tee.map_or(flight.at, |id| self.tee(id).seen);
        let (is_pad, is_blue) = pad(self.map.tiles(self.map.cell(target)), weapon);
        if flight.tee.is_some() || is_pad {
            let room = match flight.wall {
                Some(wall) => self.room_beside(wall.before, flight.place),
                None => self.room_over(target),
            };
            self.send(owner, room, is_blue);
        }
    }

    /// Applies the telegun after one leg of a laser's beam. `hit` is where that leg's line was
    /// stopped, and `to` is the last free point before that.
    pub(super) fn teleport_by_beam(&mut self, beam: &mut Beam, to: Vec2, hit: Vec2) {
        let owner = usize::from(beam.owner);
        let tiles = self.map.tiles(self.map.cell(hit));
        if beam.energy <= 0.0 && !beam.is_barred && self.tee(owner).has(Ability::TeleLaser) {
            let room = match self.met_by_beam(beam, [beam.end, to]) {
                Some((id, _)) => self.room_over(self.tee(id).seen),
                None => self.room_beside(beam.end, beam.from),
            };
            self.send(owner, room, beam.is_blue);
        } else if tiles.tele != ids::tele::WEAPON_ENTRY || tiles.tele_number == 0 {
            let (is_pad, is_blue) = pad(tiles, Weapon::Laser);
            beam.is_barred = !is_pad;
            beam.is_blue = is_blue;
        }
    }

    fn send(&mut self, owner: usize, room: Option<Vec2>, keeps_velocity: bool) {
        if let Some(position) = room {
            self.tee_mut(owner).destination = Some(Destination { position, keeps_velocity });
        }
    }

    fn has_room(&self, position: Vec2) -> bool {
        !self.walls.test_box(Aabb::new(position, [SIZE; 2]))
    }

    /// A place with room for a tee, from 5 px above a point to 1 px below it.
    fn room_over(&self, point: Vec2) -> Option<Vec2> {
        let places =
            (-1..=5_i8).rev().map(|height| Vec2::new(point.x, point.y - f32::from(height)));
        places.into_iter().find(|&place| self.has_room(place))
    }

    /// A place with room for a tee next to a point at a wall. `other` is a second point on the
    /// shot's path.
    fn room_beside(&self, mut point: Vec2, other: Vec2) -> Option<Vec2> {
        for _ in 0..16 {
            if self.walls.check_point(point) {
                point -= unit(other - point);
            }
        }
        let [x, y] = point.to_array().map(|part| {
            let (whole, within_tile) = (pixel(part), pixel(part) % 32);
            (whole - within_tile + if within_tile < 16 { 14 } else { 17 }) as f32
        });
        let places = [[x, point.y], [point.x, y], [x, y]];
        places.into_iter().map(Vec2::from).find(|&place| self.has_room(place))
    }
}
