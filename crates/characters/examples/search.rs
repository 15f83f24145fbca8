//! Searches for inputs that take a tee to a goal, on all cores, and prints them as a replay.
//!
//!     cargo run --release -p tilehit-characters --features parallel --example search

use std::collections::HashSet;
use std::error::Error;

use tilehit::{Grid, Tile, Vec2};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Command, Kind};
use tilehit_characters::tee::{Tee, World, tick_worlds};
use tilehit_characters::{Event, Input};

const START: Vec2 = Vec2::new(80.0, 561.0);
const GOAL: Vec2 = Vec2::new(1840.0, 177.0);
const TICKS_A_MOVE: u32 = 6;
/// How many of the best runs go on after each move.
const BEAM: usize = 500;

/// A pit of death tiles too wide to jump, with a roof to swing from and a high ledge beyond.
fn level() -> Result<Grid, tilehit::Error> {
    let mut grid = Grid::new([60, 20], [32.0, 32.0])?;
    grid.fill([0, 0], [60, 20], Tile::SOLID)?;
    grid.fill([1, 1], [58, 17], Tile::EMPTY)?;
    grid.fill([10, 17], [42, 1], Tile::DEATH)?;
    grid.fill([52, 6], [7, 12], Tile::NO_HOOK)?;
    grid.fill([14, 1], [4, 8], Tile::SOLID)?;
    Ok(grid)
}

fn moves() -> Vec<Input> {
    let runs = [-1, 0, 1].map(|direction| Input::NONE.with_direction(direction));
    let jumps = runs.into_iter().flat_map(|keys| [keys, keys.with_jump(true)]);
    let hooks =
        |keys: Input| [[1, -2], [0, -1], [-1, -2]].map(|aim| keys.with_hook(true).with_aim(aim));
    jumps.flat_map(|keys| hooks(keys).into_iter().chain([keys])).collect()
}

fn tee(world: &World) -> &Tee {
    world.get(0).expect("every world has the one tee")
}

fn main() -> Result<(), Box<dyn Error>> {
    let grid = level()?;
    let moves = moves();
    let mut start = World::new();
    start.add(START)?;
    let mut runs = vec![(start, Vec::new())];
    let distance = |world: &World| (tee(world).position - GOAL).length();

    while distance(&runs.first().ok_or("every run died")?.0) > 32.0 {
        let mut worlds: Vec<World> =
            runs.iter().flat_map(|(world, _)| vec![world.clone(); moves.len()]).collect();
        tick_worlds(&grid, &mut worlds, TICKS_A_MOVE, |index, _, world| {
            if world.get(0).is_some_and(|tee| tee.events.contains(Event::TouchedDeath)) {
                world.remove(0);
            } else if let Some(tee) = world.get_mut(0) {
                tee.set_input(moves[index % moves.len()]);
            }
        })?;
        let mut tried: Vec<_> =
            worlds.into_iter().enumerate().filter(|(_, world)| world.get(0).is_some()).collect();
        tried.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
        // One run for each small area, or the beam fills with near copies.
        let mut areas = HashSet::new();
        tried.retain(|(_, world)| {
            areas.insert((
                tee(world).to_net().position.map(|pixel| pixel / 16),
                tee(world).hook.state,
            ))
        });
        let history = |index: usize| {
            [&runs[index / moves.len()].1[..], &[moves[index % moves.len()]]].concat()
        };
        runs = tried.into_iter().take(BEAM).map(|(index, world)| (world, history(index))).collect();
    }

    let mut replay = Replay::new();
    let id = replay.spawn(Kind::Tee, START)?;
    for &input in &runs[0].1 {
        replay.push(replay.ticks() + 1, Command::Input(id, input))?;
        replay.set_ticks(replay.ticks() + TICKS_A_MOVE);
    }
    print!("{replay}");
    Ok(())
}
