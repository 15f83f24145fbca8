//! A tee that finds its own way through a level: the best of many seeded runs, a move at a time.

use std::collections::HashSet;

use tilehit::Vec2;
use tilehit::classic::Classic;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Command, Kind};
use tilehit_characters::tee::World;
use tilehit_characters::weapons::Weapon;
use tilehit_characters::{Error, Event, Input};

const MOVES: usize = 22;
const TICKS_A_MOVE: u32 = 12;
/// How many plans it tries before each move, and how many moves each looks ahead.
const PLANS: usize = 300;
const LOOKAHEAD: usize = 5;
/// It is rewarded for each square of this many pixels that it visits.
const AREA: i32 = 96;

#[derive(Clone)]
struct Run {
    world: World,
    visited: HashSet<[i32; 2]>,
    score: f32,
}

impl Run {
    fn play(&mut self, map: &Classic, input: Input, start: Vec2) {
        for _ in 0..TICKS_A_MOVE {
            _ = self.world.set_input(0, input);
            self.world.tick(map);
            let Some(tee) = self.world.get(0) else { return };
            let is_new = self
                .visited
                .insert(tee.position.to_array().map(|part| (part as i32).div_euclid(AREA)));
            let is_lost = tee.events.contains(Event::TouchedDeath)
                || tee.position.y > map.height() as f32 * 32.0;
            self.score += f32::from(is_new)
                + f32::from(tee.events.contains(Event::HookAttached)) * 0.4
                - f32::from(is_lost) * 50.0;
            self.score += (tee.position - start).length() * 2e-5;
        }
    }
}

fn random_input(rng: &mut fastrand::Rng) -> Input {
    let direction = rng.i32(-1..=1);
    let aim = [direction * 60 + rng.i32(-50..=50), rng.i32(-100..=-20)];
    Input::NONE
        .with_direction(direction)
        .with_jump(rng.u8(..3) == 0)
        .with_hook(rng.u8(..3) > 0)
        .with_aim(aim)
}

/// A run from `start`, in the tees' coordinates, with a shot now and then.
pub fn replay(map: &Classic, start: Vec2) -> Result<Replay, Error> {
    let (mut replay, mut world, mut rng) =
        (Replay::new(), World::new(), fastrand::Rng::with_seed(1));
    let id = replay.spawn(Kind::Tee, start)?;
    world.add(start)?;
    let (mut run, mut plan) =
        (Run { world, visited: HashSet::new(), score: 0.0 }, [Input::NONE; LOOKAHEAD]);
    for number in 0..MOVES {
        let score = |plan: &[Input; LOOKAHEAD]| {
            let mut trial = run.clone();
            plan.iter().for_each(|&input| trial.play(map, input, start));
            trial.score
        };
        // The rest of the last plan is among them, so a safe way on is never forgotten.
        plan.rotate_left(1);
        let plans = (0..PLANS).map(|tried| {
            std::array::from_fn(|step| {
                if step < tried % LOOKAHEAD { plan[step] } else { random_input(&mut rng) }
            })
        });
        plan = plans
            .map(|plan| (score(&plan), plan))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(plan, |(_, best)| best);

        run.play(map, plan[0], start);
        let tick = replay.ticks() + 1;
        replay.push(tick, Command::Input(id, plan[0]))?;
        if number % 5 == 2 {
            replay
                .push(tick, Command::Fire(id, [Weapon::Grenade, Weapon::Laser][number / 5 % 2]))?;
        }
        replay.set_ticks(replay.ticks() + TICKS_A_MOVE);
    }
    Ok(replay)
}
