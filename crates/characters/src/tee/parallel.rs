//! Ticking many worlds at once, across threads and SIMD lanes.

use rayon::prelude::*;
use tilehit::classic::{Classic, Rules};

use super::World;
use super::fast::lone;
use super::grid::TeeGrid;
use crate::Error;

/// Advances independent worlds by `ticks` ticks, across all cores. Needs the `parallel` feature.
///
/// Before each tick, `control` gets the world's index, the tick (from 0) and the world, to set its
/// inputs. The result doesn't depend on the number of threads, which `RAYON_NUM_THREADS` sets.
///
/// It is fastest when each world has one tee, all are tuned alike, and there are 32 or more for each
/// thread. Then, where the processor has AVX2, it ticks eight at a time.
///
/// ```
/// # use tilehit_characters::{Input, tee::{World, tick_worlds}};
/// # let grid = tilehit::Grid::new([20, 10], [32.0, 32.0])?;
/// let mut world = World::new();
/// let id = world.add([300.0, 100.0])?;
/// let mut worlds = vec![world; 3];
/// tick_worlds(&grid, &mut worlds, 10, |index, _tick, world| {
///     world.get_mut(id).unwrap().set_input(Input::default().with_direction(index as i32 - 1));
/// })?;
/// assert!(worlds.is_sorted_by_key(|world| world.get(id).unwrap().position.x));
/// # Ok::<(), tilehit_characters::Error>(())
/// ```
///
/// # Errors
///
/// As [`World::tick`].
pub fn tick_worlds(
    grid: &impl TeeGrid,
    worlds: &mut [World],
    ticks: u32,
    control: impl Fn(usize, u32, &mut World) + Sync,
) -> Result<(), Error> {
    // Any rules will do here, since each world puts its own in their place.
    tick_worlds_in(&grid.grid().classic(Rules::default())?, worlds, ticks, control);
    Ok(())
}

fn tick_worlds_in(
    map: &Classic,
    worlds: &mut [World],
    ticks: u32,
    control: impl Fn(usize, u32, &mut World) + Sync,
) {
    let fills_lanes = worlds.len() >= lone::WORLDS * rayon::current_num_threads();
    if !(fills_lanes && worlds.iter().all(|world| world.tees.len() == 1)) {
        return crate::parallel::tick_each(worlds, ticks, |index, tick, world| {
            control(index, tick, world);
            world.tick_in(map);
        });
    }
    worlds.par_chunks_mut(lone::WORLDS).enumerate().with_max_len(1).for_each(|(piece, worlds)| {
        for tick in 0..ticks {
            for (index, world) in (piece * lone::WORLDS..).zip(&mut *worlds) {
                control(index, tick, world);
            }
            if !tick_in_lanes(map, worlds) {
                worlds.iter_mut().for_each(|world| world.tick_in(map));
            }
        }
    });
}

/// Ticks worlds of one tee each together. This does nothing and returns false unless the worlds
/// have the same rules and tuning, and are exactly as many as the lanes take.
fn tick_in_lanes(map: &Classic, worlds: &mut [World]) -> bool {
    let Ok(worlds) = <&mut [World; lone::WORLDS]>::try_from(worlds) else { return false };
    let (rules, tuning) = (worlds[0].rules(), *worlds[0].tuning());
    let suits = |world: &World| {
        let is_alike = world.rules() == rules && world.tuning().moves_like(&tuning);
        is_alike && matches!(&world.tees[..], [tee] if lone::suits(tee))
    };
    worlds.iter().all(suits)
        && lone::tick(&map.with_rules(rules), &tuning, worlds.each_mut().map(|it| &mut it.tees[0]))
}
