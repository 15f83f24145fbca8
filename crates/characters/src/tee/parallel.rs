use tilehit::classic::Classic;

use super::World;

/// Advances independent worlds by `ticks` ticks, across all cores. Needs the `parallel` feature.
///
/// Before each tick, `control` gets the world's index, the tick (from 0) and the world, to set its
/// inputs. The result doesn't depend on the number of threads, which `RAYON_NUM_THREADS` sets.
///
/// ```
/// # use tilehit_characters::{Input, tee::{World, tick_worlds}};
/// # let grid = tilehit::Grid::new([20, 10], [32.0, 32.0])?;
/// # let map = grid.classic(Default::default())?;
/// let mut world = World::new();
/// let id = world.add([300.0, 100.0])?;
/// let mut worlds = vec![world; 3];
/// tick_worlds(&map, &mut worlds, 10, |index, _tick, world| {
///     world.get_mut(id).unwrap().set_input(Input::default().with_direction(index as i32 - 1));
/// });
/// assert!(worlds.is_sorted_by_key(|world| world.get(id).unwrap().position.x));
/// # Ok::<(), tilehit_characters::Error>(())
/// ```
pub fn tick_worlds(
    map: &Classic,
    worlds: &mut [World],
    ticks: u32,
    control: impl Fn(usize, u32, &mut World) + Sync,
) {
    crate::parallel::tick_each(worlds, ticks, |index, tick, world| {
        control(index, tick, world);
        world.tick(map);
    });
}
