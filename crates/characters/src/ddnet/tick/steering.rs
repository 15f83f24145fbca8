//! Gravity and running, and the order in which the keys change a tee's velocity.

use tilehit::Vec2;

use super::hook::use_hook_key;
use super::jumps::jump;
use super::{Senses, Tick};
use crate::Input;
use crate::ddnet::map::{Tune, Tuning, is_stopper};
use crate::ddnet::{Stops, Tee};
use crate::tee::forces;

impl<S: Senses> Tick<'_, S> {
    #[inline(always)]
    pub(super) fn steer(&mut self, id: usize) {
        let input = self.prepare(id);
        let tuning = self.tuning_of(id);
        let position = self.tee(id).position;
        let stops = self.stops(position, None);
        let grounded = self.walls.is_grounded(self.tee(id).hitbox());

        let tee = self.tee_mut(id);
        tee.steer_stops = stops;
        tee.velocity.y += tuning[Tune::Gravity];
        jump(tee, tuning, input.jump, grounded);
        use_hook_key(tee, tuning, input);
        run(tee, tuning, input.direction, grounded);
        if grounded {
            tee.air_jump_used = false;
            tee.air_jumps = 0;
        }

        self.run_hook(id, input);
    }

    /// Updates a tee's zone, and counts its freeze down. Returns the player's keys, without those
    /// that a freeze disables.
    #[inline(always)]
    fn prepare(&mut self, id: usize) -> Input {
        let zone = self.senses.zone_at(self.map, self.tee(id).seen);
        let player = &mut self.world.players[id];
        let (tee, input) = (&mut player.tee, player.input);
        tee.zone = zone;
        tee.count_freeze_down(input)
    }

    /// The directions that stoppers and doors bar at `position`. `middle` is the cell that the tee
    /// counts as being in; without it, that is the cell of `position`.
    #[inline(always)]
    pub(super) fn stops(&self, position: Vec2, middle: Option<usize>) -> Stops {
        let has_stopper = |cell| is_stopper(self.map.tiles(cell));
        if !self.senses.may_be_stopped(self.map, position) && !middle.is_some_and(has_stopper) {
            return Stops::default();
        }
        let middle = middle.unwrap_or_else(|| self.map.cell(position));
        self.map.stops_around(position, middle, &self.world.switches)
    }
}

#[inline(always)]
fn run(tee: &mut Tee, tuning: &Tuning, direction: i32, grounded: bool) {
    const TUNES: [[Tune; 3]; 2] = [
        [Tune::AirControlSpeed, Tune::AirControlAccel, Tune::AirFriction],
        [Tune::GroundControlSpeed, Tune::GroundControlAccel, Tune::GroundFriction],
    ];
    let [limit, acceleration, friction] = TUNES[usize::from(grounded)];
    let change = tuning[acceleration] * direction.signum() as f32;
    let pushed = forces::push(tee.velocity.x, change, tuning[limit]);
    tee.velocity.x = if direction == 0 { tee.velocity.x * tuning[friction] } else { pushed };
}
