//! The tick that runs. It gives the bits of `plain.rs`, and skips the tees that are too far away
//! to matter.

mod crowd;
mod hook;
#[cfg(feature = "parallel")]
pub(super) mod lone;
mod position;
mod quantize;
#[cfg(test)]
mod tests;
mod velocity;

use crowd::{Crowd, near};
use tilehit::classic::Classic;
use velocity::steer;

use super::forces::PERSONAL_SPACE;
use super::ids::Ids;
use super::{MAX_TEES, Tee, Tuning};

/// From this many tees on, it pays to work on all of them at once.
const CROWD: usize = 8;
/// The most tees on a server of the original.
const FULL_SERVER: usize = 16;

#[inline(always)]
pub(super) fn tick(map: &Classic, tuning: &Tuning, tees: &mut [Tee], ids: Ids) {
    match tees.len() {
        // With the length known, the tee stays in registers from one half to the other.
        1 => tick_few(map, tuning, &mut tees[..1], ids),
        ..CROWD => tick_few(map, tuning, tees, ids),
        CROWD..=FULL_SERVER => tick_crowd::<FULL_SERVER>(map, tuning, tees, ids),
        _ => tick_crowd::<MAX_TEES>(map, tuning, tees, ids),
    }
}

#[inline(always)]
fn tick_few(map: &Classic, tuning: &Tuning, tees: &mut [Tee], ids: Ids) {
    for index in 0..tees.len() {
        steer_one(map, tuning, tees, ids, index);
    }
    for index in 0..tees.len() {
        position::advance(map, tuning, tees, index);
    }
}

#[inline(always)]
pub(super) fn steer_one(map: &Classic, tuning: &Tuning, tees: &mut [Tee], ids: Ids, index: usize) {
    let neighbors = near(tees, index, tees[index].position, PERSONAL_SPACE);
    steer(map, tuning, tees, ids, neighbors, index);
}

#[inline(always)]
pub(super) fn advance_one(map: &Classic, tuning: &Tuning, tees: &mut [Tee], index: usize) {
    position::advance(map, tuning, tees, index);
}

/// Does the work that the tees have in common for all of them at once. `MOST` sizes the buffers,
/// which are cleared every tick.
#[inline(never)]
fn tick_crowd<const MOST: usize>(map: &Classic, tuning: &Tuning, tees: &mut [Tee], ids: Ids) {
    let mut crowd = Crowd::EMPTY;
    crowd.survey(tees.iter().map(|tee| (tee.position, PERSONAL_SPACE / 2.0)));
    for index in 0..tees.len() {
        steer(map, tuning, tees, ids, crowd.neighbors(index), index);
    }
    position::advance_crowd::<MOST>(map, tuning, tees, &mut crowd);
}
