//! Jumps: the key, how many a tee has, and the tiles that give more.

use core::mem::replace;

use tilehit::ddnet::{Tiles, ids};

use crate::Event;
use crate::ddnet::map::{Tune, Tuning};
use crate::ddnet::{Ability, Tee};

#[inline(always)]
pub(super) fn jump(tee: &mut Tee, tuning: &Tuning, key: bool, grounded: bool) {
    tee.jump_used &= key;
    if !key || tee.jump_used {
        return;
    }
    if grounded && (!tee.air_jump_used || tee.jumps != 0) {
        tee.velocity.y = -tuning[Tune::GroundJumpImpulse];
        tee.jump_used = true;
        tee.events.add(Event::Jumped);
    } else if !tee.air_jump_used {
        tee.velocity.y = -tuning[Tune::AirJumpImpulse];
        tee.jump_used = true;
        tee.air_jump_used = true;
        tee.air_jumps = tee.air_jumps.saturating_add(1);
        tee.events.add(Event::AirJumped);
    }
}

/// Brings `jump_used` and `air_jump_used` into line with the number of jumps that the tee is
/// allowed.
#[inline(always)]
pub(super) fn count_jumps(tee: &mut Tee) {
    if tee.jumps <= 0 || tee.jumps == 1 && (tee.jump_used || tee.air_jump_used) {
        tee.air_jump_used = true;
    } else if tee.air_jumps < tee.jumps - 1 && tee.air_jump_used {
        tee.allow_air_jump();
    }
    if tee.has(Ability::EndlessJumps) && tee.air_jump_used {
        tee.allow_air_jump();
    }
}

pub(super) fn give_jumps(tee: &mut Tee, tiles: &Tiles) {
    let is_falling = tee.velocity.y > 0.0;
    if tiles.has(ids::WALL_JUMP) && is_falling && tee.is_at_wall && tee.has_left_wall {
        tee.has_left_wall = false;
        tee.air_jumps = tee.jumps.max(2) - 2;
        tee.allow_air_jump();
    }
    let was_on_refill = replace(&mut tee.latches.refill, tiles.has(ids::REFILL_JUMPS));
    if tee.latches.refill && !was_on_refill || is_falling && tee.tile_stops.down {
        tee.refill_jumps();
    }
    tee.velocity = tee.tile_stops.restrain(tee.velocity);
}

impl Tee {
    /// Gives the tee all its jumps again. If the jump key is held, the tee jumps at once.
    fn refill_jumps(&mut self) {
        self.jump_used = false;
        self.air_jump_used = false;
        self.air_jumps = 0;
    }

    /// Gives the tee one jump in the air, for which the key must be pressed anew.
    fn allow_air_jump(&mut self) {
        self.jump_used = true;
        self.air_jump_used = false;
    }
}
