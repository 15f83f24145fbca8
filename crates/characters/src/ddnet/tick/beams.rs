//! The beams of the shotgun and the laser.

use tilehit::Vec2;

use super::{Senses, Tick};
use crate::ddnet::map::Tune;
use crate::ddnet::math::{trunc, unit};
use crate::ddnet::shots::{Beam, Ray};
use crate::ddnet::{Line, Obstacle, SECOND, Weapon};
use crate::geometry::distance;

/// The energy of a beam that has no more legs.
const SPENT: f32 = -1.0;

impl<S: Senses> Tick<'_, S> {
    pub(super) fn start_beam(&mut self, id: usize, weapon: Weapon, direction: Vec2) {
        let seen = self.tee(id).seen;
        let mut beam = Beam {
            owner: id as u8,
            weapon,
            from: seen,
            end: seen,
            exit: None,
            direction,
            energy: self.tuning_of(id)[Tune::LaserReach],
            zone: self.map.zone_at(seen),
            traced_at: self.world.now,
            bounces: 0,
            can_meet_owner: false,
            last_leg_was_nothing: false,
            is_barred: false,
            is_blue: false,
        };
        if self.trace_leg(&mut beam) {
            self.world.rays.push(Ray::Beam(beam));
        }
    }

    /// Runs a beam for one tick. Returns whether the beam goes on.
    pub(super) fn shine(&mut self, beam: &mut Beam) -> bool {
        let delay = SECOND as f32 * self.map.tuning(beam.zone)[Tune::LaserBounceDelay] / 1000.0;
        let is_due = self.world.now.wrapping_sub(beam.traced_at) as f32 > delay;
        let goes_on = !is_due || self.trace_leg(beam);
        let has_owner = self.world.living.contains(beam.owner.into());
        goes_on && (has_owner || !self.map.settings.destroy_lasers_on_death)
    }

    /// Follows a beam to the next wall or tee. Returns false if the beam was spent already.
    fn trace_leg(&mut self, beam: &mut Beam) -> bool {
        if beam.energy < 0.0 {
            return false;
        }
        beam.traced_at = self.world.now;
        beam.from = beam.exit.take().unwrap_or(beam.end);
        let reach = beam.from + beam.direction * beam.energy;
        let hit = self.senses.trace(self.map, Line::Laser, beam.from, reach);
        let to = hit.map_or(reach, |hit| hit.before);

        if let Some((id, point)) = self.met_by_beam(beam, [beam.from, to]) {
            beam.end = point;
            beam.energy = SPENT;
            self.strike_with_beam(beam, id);
        } else if let Some(hit) = hit {
            self.bounce_beam(beam, to, hit.obstacle);
        } else {
            beam.end = to;
            beam.energy = SPENT;
        }
        if beam.weapon == Weapon::Laser {
            self.teleport_by_beam(beam, to, hit.map_or(reach, |hit| hit.position));
        }
        true
    }

    /// The first tee that a beam hits along a segment, and the point of the hit.
    pub(super) fn met_by_beam(&self, beam: &Beam, segment: [Vec2; 2]) -> Option<(usize, Vec2)> {
        let owner = usize::from(beam.owner);
        let meets_owner = beam.can_meet_owner && !self.map.settings.old_laser;
        // If the owner has no tee, the server inverts this test, and we must too.
        let meets_others =
            self.is_muted(Some(owner), beam.weapon) != self.world.living.contains(owner);
        self.first_tee(segment, 0.0, |id| match id == owner {
            true => meets_owner,
            false => meets_others && !self.world.are_apart(owner, id),
        })
    }

    fn strike_with_beam(&mut self, beam: &Beam, id: usize) {
        let strength = self.map.tuning(beam.zone)[Tune::ShotgunStrength];
        let source = match self.map.settings.old_laser {
            true => self.world.tee(beam.owner.into()).map(|owner| owner.position),
            false => Some(beam.from),
        };
        let tee = self.tee_mut(id);
        match source {
            _ if beam.weapon == Weapon::Laser => tee.thaw(),
            // A tee that is hit from its own position is launched. The server keeps this old bug
            // on purpose, because maps rely on it.
            Some(source) if source == tee.position => tee.velocity = [i32::MIN as f32; 2].into(),
            Some(source) => tee.kick(unit(source - tee.position) * strength),
            None => {}
        }
        tee.kick(Vec2::ZERO);
    }

    fn bounce_beam(&mut self, beam: &mut Beam, before: Vec2, obstacle: Obstacle) {
        let tuning = self.map.tuning(beam.zone);
        let bounced = self.walls.move_point(before, beam.direction * 4.0, 1.0);
        beam.end = bounced.position;
        beam.direction = unit(bounced.velocity);
        beam.can_meet_owner = true;

        let length = distance(beam.from, beam.end);
        let is_stuck = length == 0.0 && beam.last_leg_was_nothing;
        beam.last_leg_was_nothing = length == 0.0;
        beam.energy -= length + tuning[Tune::LaserBounceCost];
        if let Obstacle::Teleporter(number) = obstacle {
            beam.exit = self.world.choose_exit(self.map.exits(number));
        }
        beam.bounces = beam.bounces.saturating_add(beam.exit.is_none().into());
        if is_stuck || beam.bounces > trunc(tuning[Tune::LaserBounceNum]) {
            beam.energy = SPENT;
        }
    }
}
