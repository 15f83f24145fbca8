//! Independent worlds across all cores.

use rayon::prelude::*;

/// Small pieces, so that a thread that falls behind holds little back.
const WORLDS_A_PIECE: usize = 8;

/// Calls `tick` with each world's index, each tick from 0, and the world.
pub(crate) fn tick_each<World: Send>(
    worlds: &mut [World],
    ticks: u32,
    tick: impl Fn(usize, u32, &mut World) + Sync,
) {
    worlds.par_iter_mut().enumerate().with_max_len(WORLDS_A_PIECE).for_each(|(index, world)| {
        (0..ticks).for_each(|number| tick(index, number, world));
    });
}
