//! Whole ticks of the tee, on one thread and on two.

use std::error::Error;

use fastrand::Rng;
use tilehit::classic::{Classic, Rules};
use tilehit::{Aabb, Grid, Vec2};
use tilehit_characters::Input;
use tilehit_characters::tee::{World, tick_worlds};

use crate::classic::TEE;
use crate::{Table, any_vector, digest, free_place};

/// The length of a match.
pub const TICKS: usize = 250;
/// Each tee changes its keys this often.
pub const TICKS_AN_INPUT: usize = 10;

/// Tees that start close together, and the keys that each presses in turn.
#[derive(Debug)]
pub struct Match {
    /// The start.
    pub world: World,
    /// For each change of keys, one for each tee.
    pub inputs: Vec<Vec<Input>>,
}

impl Match {
    /// Matches at free places, with 64 tees in all.
    pub fn generate(grid: &Grid, map: &Classic, tees: usize) -> Vec<Self> {
        let rng = &mut Rng::with_seed(4);
        let is_free = |place| !map.test_box(Aabb::new(place, TEE));
        let generate = |_| {
            let (middle, mut world) = (free_place(rng, grid, is_free), World::new());
            for _ in 0..tees {
                let place =
                    map.move_box(Aabb::new(middle, TEE), any_vector(rng, 0.0, 200.0), 1.0).position;
                world.add(place.to_array().map(f32::round)).expect("there are few enough tees");
            }
            let mut input = || {
                let aim = [(); 2].map(|()| rng.i32(-300..=300));
                Input::NONE
                    .with_direction(rng.i32(-1..=1))
                    .with_jump(rng.u8(..3) == 0)
                    .with_hook(rng.bool())
                    .with_aim(aim)
            };
            Self {
                world,
                inputs: (0..TICKS / TICKS_AN_INPUT)
                    .map(|_| (0..tees).map(|_| input()).collect())
                    .collect(),
            }
        };
        (0..64 / tees).map(generate).collect()
    }

    fn press_keys(&self, tick: usize, world: &mut World) {
        if tick.is_multiple_of(TICKS_AN_INPUT) {
            self.inputs[tick / TICKS_AN_INPUT]
                .iter()
                .enumerate()
                .for_each(|(id, &input)| _ = world.set_input(id, input));
        }
    }

    /// Plays matches one after another, and digests where the tees end up.
    ///
    /// # Panics
    ///
    /// If the grid doesn't suit the classic rules.
    pub fn play_all(matches: &[Self], grid: &Grid) -> u64 {
        let play = |game: &Self| {
            let mut world = game.world.clone();
            for tick in 0..TICKS {
                game.press_keys(tick, &mut world);
                world.tick(grid).expect("the grid has 32 px tiles");
            }
            world
        };
        outcome(&matches.iter().map(play).collect::<Vec<_>>())
    }
}

fn outcome(worlds: &[World]) -> u64 {
    digest(
        worlds
            .iter()
            .flat_map(World::tees)
            .map(|(_, tee)| -> [Vec2; 2] { [tee.position, tee.velocity] }),
    )
}

/// Prints the rows of one level. The baseline of `two-threads` is one thread.
///
/// # Errors
///
/// If the grid doesn't suit the classic rules, or threads can't be started.
pub fn run(table: &Table, grid: &Grid) -> Result<(), Box<dyn Error>> {
    let map = &grid.classic(Rules::V06)?;
    for (workload, tees) in [("tick", 1), ("tick-16", 16)] {
        let matches = Match::generate(grid, map, tees);
        table.time(workload, 64 * TICKS, || Match::play_all(&matches, grid));
    }

    const WORLDS: usize = 1024;
    let matches = Match::generate(grid, map, 1);
    let [one, two] =
        [1, 2].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    let play = |pool: &rayon::ThreadPool| {
        let mut worlds: Vec<_> =
            matches.iter().cycle().take(WORLDS).map(|game| game.world.clone()).collect();
        let control = |index: usize, tick: u32, world: &mut World| {
            matches[index % matches.len()].press_keys(tick as usize, world)
        };
        let ticked = pool.install(|| tick_worlds(grid, &mut worlds, TICKS as u32, control));
        ticked.expect("the grid has 32 px tiles");
        outcome(&worlds)
    };
    let (one, two) = (one?, two?);
    table.time("tick-many", WORLDS * TICKS, || play(&one));
    table.compare("two-threads", WORLDS * TICKS, || play(&one), || play(&two));
    Ok(())
}
