//! A tee that finds its own way through a level: the best of many seeded runs, a move at a time.

use std::collections::HashSet;

use tilehit::Vec2;
use tilehit_characters::internal::tee_grid;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Character, Command, Kind, Rules, Simulation, Snapshot};
use tilehit_characters::weapons::Weapon;
use tilehit_characters::{Error, Event, Input};

const MOVES: usize = 22;
const TICKS_A_MOVE: u32 = 12;
/// How many plans the bot tries before each move, and how many moves each looks ahead.
const PLANS: usize = 300;
const LOOKAHEAD: usize = 5;
/// The bot is rewarded for each square of this many pixels that it visits.
const AREA: i32 = 96;

/// The moves so far, and what they have earned.
#[derive(Clone)]
struct Run {
    state: Snapshot,
    visited: HashSet<[i32; 2]>,
    score: f32,
}

impl Run {
    /// Plays more moves from `self.state`, and adds to the score. Afterwards `simulation` is at the
    /// end of those moves, but `self.state` is unchanged.
    fn play(
        &mut self,
        simulation: &mut Simulation,
        moves: &[Input],
        start: Vec2,
    ) -> Result<(), Error> {
        simulation.roll_back(&self.state)?;
        let floor = tee_grid(simulation).layout().bounds().max().y;
        for &input in moves {
            simulation.apply(Command::Input(0, input))?;
            for _ in 0..TICKS_A_MOVE {
                simulation.step();
                let Some(tee) = simulation.actor(0) else {
                    self.score -= 50.0;
                    continue;
                };
                let (position, events) = (tee.character.position(), tee.report.events);
                let area = position.to_array().map(|part| (part as i32).div_euclid(AREA));
                let is_lost = events.contains(Event::TouchedDeath) || position.y > floor;
                let is_frozen = matches!(tee.character, Character::DdnetTee(tee) if tee.freeze > 0);
                self.score += f32::from(self.visited.insert(area))
                    + f32::from(events.contains(Event::HookAttached)) * 0.4
                    - f32::from(is_lost) * 50.0
                    - f32::from(is_frozen);
                self.score += (position - start).length() * 2e-5;
            }
        }
        Ok(())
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
pub fn replay(empty: &Simulation, start: Vec2) -> Result<Replay, Error> {
    let (mut simulation, mut replay) = (empty.clone(), Replay::with_rules(empty.rules()));
    let id = replay.spawn(Kind::Tee, start)?;
    simulation.apply(Command::Spawn { id, kind: Kind::Tee, position: start })?;
    let mut run = Run { state: simulation.snapshot(), visited: HashSet::new(), score: 0.0 };
    let (mut plan, mut rng) = ([Input::NONE; LOOKAHEAD], fastrand::Rng::with_seed(1));
    for number in 0..MOVES {
        let mut score = |plan: &[Input; LOOKAHEAD]| {
            let mut trial = run.clone();
            trial.play(&mut simulation, plan, start).map_or(f32::MIN, |()| trial.score)
        };
        // Some of the plans start with the rest of the last plan, so a safe way on is never forgotten.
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

        run.play(&mut simulation, &plan[..1], start)?;
        run.state = simulation.snapshot();
        let tick = replay.ticks() + 1;
        replay.push(tick, Command::Input(id, plan[0]))?;
        if number % 5 == 2 && replay.rules() == Rules::Ddnet {
            replay.push(tick, Command::FireKey(id, true))?;
            replay.push(tick, Command::FireKey(id, false))?;
        } else if number % 5 == 2 {
            replay
                .push(tick, Command::Fire(id, [Weapon::Grenade, Weapon::Laser][number / 5 % 2]))?;
        }
        replay.set_ticks(replay.ticks() + TICKS_A_MOVE);
    }
    Ok(replay)
}
