//! Random games with every ability, which are rolled back, saved and replayed. `TILEHIT_CASES` is the
//! number of ticks.

use std::collections::HashSet;

use fastrand::Rng;
use tilehit::bodies::Role;
use tilehit::{Grid, Outside, Tile};
use tilehit_characters::Input;
use tilehit_characters::platformer::State;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Character, Command, Kind, Prop, Simulation};

use crate::crowd::furnish;
use crate::support::random::{any_box, clear_box, in_tiles, outlined_grid, random_grid};
use crate::support::{cases, pick};

const TICKS: u32 = 400;
const HEROES: usize = 4;

fn any_replay(rng: &mut Rng, grid: &Grid) -> Replay {
    let tile = grid.layout().tile_size();
    let mut replay = Replay::new();
    for _ in 0..HEROES {
        replay.spawn(Kind::Platformer, clear_box(rng, grid).center).unwrap();
    }
    for (name, value) in [
        ("air_jumps", 1.0),
        ("ledge_grab", 1.0),
        ("inherits_velocity", 1.0),
        ("stops_at_edges", rng.u8(..2).into()),
        ("step_height", tile.y / 4.0),
        ("wall_slide_speed", tile.y / 10.0),
        ("wall_jump_x", tile.x / 4.0),
        ("wall_jump_y", tile.y / 3.0),
    ] {
        replay
            .push(0, Command::Tune(format!("platformer.{name}").parse().unwrap(), value))
            .unwrap();
    }
    let ladder = crate::support::tiles("H")[0][0];
    for number in 0..10 {
        let mut prop = Prop::new(Role::Pushable, any_box(rng, grid));
        if number < 5 {
            (prop.role, prop.period) = (Role::Fixed, 60);
            prop.kind = pick(rng, &[Tile::SOLID, Tile::ONE_WAY, ladder]);
            prop.motion = in_tiles(rng, grid, -1.0, 1.0) * 0.05;
        }
        replay.push(0, Command::PutBody(number, prop)).unwrap();
    }
    for tick in 1..=TICKS {
        let (id, velocity) = (rng.usize(..HEROES), in_tiles(rng, grid, -0.6, 0.6));
        let keys = Input::NONE.with_direction(rng.i32(-1..=1)).with_jump(rng.bool());
        let command = match rng.u8(..50) {
            0 => Command::Dash(id, velocity, rng.u32(..12)),
            1 => Command::Knock(id, velocity, rng.u32(..20)),
            2 => Command::Launch(id, velocity),
            3 => Command::Push(id, velocity),
            4 => Command::Tune("platformer.height".parse().unwrap(), tile.y * (0.5 + rng.f32())),
            5..20 => Command::Input(id, keys.with_vertical(pick(rng, &[-1, 0, 0, 1]))),
            _ => continue,
        };
        replay.push(tick, command).unwrap();
    }
    replay.set_ticks(TICKS);
    replay
}

fn apply_commands(simulation: &mut Simulation, replay: &Replay) {
    let tick = simulation.tick() + 1;
    for (_, command) in replay.commands().filter(|&(due, _)| due == tick) {
        simulation.apply(command).unwrap();
    }
}

#[test]
fn a_run_that_is_rolled_back_or_saved_at_every_tick_goes_on_with_the_same_bits() {
    let mut states = HashSet::new();
    for seed in 0..cases(8000) / u64::from(TICKS) {
        let rng = &mut Rng::with_seed(seed);
        let mut grid = if rng.u8(..4) == 0 { outlined_grid(rng) } else { random_grid(rng) };
        grid.set_outside(Outside::Solid);
        furnish(rng, &mut grid);
        let replay = any_replay(rng, &grid);
        let from_text: Replay = replay.to_string().parse().unwrap();
        let mut straight = from_text.play(grid.clone()).unwrap();

        let mut simulation = replay.play(grid).unwrap().simulation().clone();
        let whole = postcard::to_allocvec(&simulation).unwrap();
        simulation = postcard::from_bytes(&whole).unwrap();
        while let Some(expected) = straight.step() {
            apply_commands(&mut simulation, &replay);
            let saved = postcard::to_allocvec(&simulation.snapshot()).unwrap();
            simulation.apply(Command::Knock(0, [1.0, -1.0].into(), 5)).unwrap();
            simulation.step();
            simulation.roll_back(&postcard::from_bytes(&saved).unwrap()).unwrap();
            simulation.step();
            let checksums = [&simulation, expected].map(|it| it.snapshot().checksum());
            assert_eq!(checksums[0], checksums[1], "seed {seed}, tick {}", simulation.tick());
            for actor in simulation.actors() {
                if let Character::Platformer(platformer) = actor.character {
                    states.insert(platformer.state());
                }
            }
        }
    }
    assert_eq!(states.len(), State::ALL.len(), "{states:?}");
}
