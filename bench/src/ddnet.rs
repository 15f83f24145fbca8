//! Whole ticks under DDNet's rules, and rolling a world back.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;

use tilehit_characters::ddnet::{Map, World};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Command, Kind, Rules};
use tilehit_levels::Level;

use crate::ticks::{Match, TICKS, TICKS_AN_INPUT};
use crate::{Table, digest};

/// A replay, ready to be played with nothing between its ticks but the world's own calls.
struct Run {
    start: World,
    commands: Vec<(u32, Command)>,
    ticks: u32,
}

impl Run {
    fn new(map: &Map, replay: &Replay) -> Result<Self, Box<dyn Error>> {
        let mut start = World::new(map);
        for (id, (_, position)) in replay.spawns().enumerate() {
            start.spawn(map, id, position)?;
        }
        Ok(Self { start, commands: replay.commands().collect(), ticks: replay.ticks() })
    }

    fn play(&self, map: &Map, world: &mut World, mut after_tick: impl FnMut(&World)) -> u64 {
        world.clone_from(&self.start);
        let mut commands = self.commands.iter().peekable();
        for tick in 1..=self.ticks {
            while let Some(&(_, command)) = commands.next_if(|&&(due, _)| due <= tick) {
                match command {
                    Command::Input(id, input) => _ = world.set_input(id, input),
                    Command::FireKey(id, is_down) => _ = world.set_fire_key(id, is_down),
                    Command::Select(id, selection) => _ = world.select(id, selection),
                    Command::Give(id, weapon) => world.give(id, weapon),
                    Command::Spawn { id, position, .. } => _ = world.spawn(map, id, position),
                    Command::Remove(id) => world.kill(id),
                    _ => {}
                }
            }
            world.tick(map);
            after_tick(world);
        }
        digest(world.tees().map(|(_, tee)| [tee.position, tee.velocity]))
    }
}

/// The run that was recorded on this map, if there is one beside it, or else the matches of `tick`.
fn replays(
    map: &Map,
    level: &Level,
    path: &Path,
    tees: usize,
) -> Result<Vec<Replay>, Box<dyn Error>> {
    let recorded =
        path.with_file_name(format!("../../conformance/ddnet/ladder/speed-{tees}.replay"));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_on_this_map =
        |text: &String| text.lines().next().is_some_and(|line| line.ends_with(&*name));
    if let Some(text) = std::fs::read_to_string(recorded).ok().filter(is_on_this_map) {
        return Ok(vec![text.parse()?]);
    }
    let as_replay = |game: &Match| {
        let mut replay = Replay::with_rules(Rules::Ddnet);
        for (id, tee) in game.world.tees() {
            replay.spawn(Kind::Tee, tee.position)?;
            for (tick, inputs) in (1..).step_by(TICKS_AN_INPUT).zip(&game.inputs) {
                replay.push(tick, Command::Input(id, inputs[id]))?;
            }
        }
        replay.set_ticks(TICKS as u32);
        Ok(replay)
    };
    let grid = level.grid.scaled([32.0; 2], [0.0; 2])?;
    Match::generate(&grid, &map.walls(), tees).iter().map(as_replay).collect()
}

/// Prints the rows of one level.
///
/// # Errors
///
/// If its layers or the recorded runs are damaged.
pub fn run(table: &Table, level: &Level, path: &Path) -> Result<(), Box<dyn Error>> {
    let map = &Map::new(level.to_ddnet()?)?;
    let mut world = World::new(map);
    let mut lone_tees = Vec::new();
    for (workload, tees) in [("ddnet-tick", 1), ("ddnet-tick-16", 16)] {
        let replays = replays(map, level, path, tees)?;
        let runs =
            replays.iter().map(|replay| Run::new(map, replay)).collect::<Result<Vec<_>, _>>()?;
        let mut count = 0;
        for run in &runs {
            run.play(map, &mut world, |world| {
                count += world.tees().count();
                lone_tees.extend((tees == 1 && world.now() % 100 == 0).then(|| world.clone()));
            });
        }
        table.time(workload, count, || {
            runs.iter().fold(0, |digest, run| digest ^ run.play(map, &mut world, |_| ()))
        });
    }

    const ROUNDS: usize = 100;
    let mut saved = world.clone();
    table.time("ddnet-rollback", ROUNDS * lone_tees.len(), || {
        for _ in 0..ROUNDS {
            for world in &mut lone_tees {
                black_box(&mut saved).clone_from(world);
                world.clone_from(&saved);
            }
        }
        saved.now() as u64
    });
    Ok(())
}
