//! Many races at once, each of which starts again by itself.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilehit::Vec2;
use tilehit_characters::ddnet::World;

use crate::rays::Ray;
use crate::{Action, Course, Error, Rules, check_range, reward};

/// What came of a step for a racer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Outcome {
    /// What the racer has earned in the step.
    pub reward: f32,
    /// Whether the racer has reached the finish.
    pub has_finished: bool,
    /// Whether the racer has finished or died.
    pub is_terminated: bool,
    /// Whether the race ran out of steps before that.
    pub is_truncated: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
struct Racer {
    distance: f32,
    outcome: Outcome,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct Race {
    world: World,
    racers: Vec<Racer>,
    steps: usize,
    /// The state of the race's own generator, so that no race depends on another.
    seed: u64,
}

/// A batch of races on one course.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Races {
    course: Arc<Course>,
    rules: Rules,
    fan: Vec<Ray>,
    /// The world as each race begins, before the tees spawn.
    empty: World,
    races: Vec<Race>,
}

impl Races {
    /// A batch of `count` races, started with the seed 0.
    pub fn new(course: Arc<Course>, count: usize, rules: Rules) -> Result<Self, Error> {
        rules.check(count)?;
        let (empty, racers) = (World::new(&course.map), vec![Racer::default(); rules.players]);
        let races = vec![Race { world: empty.clone(), racers, steps: 0, seed: 0 }; count];
        let mut races = Self { course, rules, fan: rules.senses.fan(), empty, races };
        races.reset(Some(0));
        Ok(races)
    }

    /// Checks a batch that was loaded from a save.
    pub fn check(&self) -> Result<(), Error> {
        self.rules.check(self.count())?;
        let Rules { players, .. } = self.rules;
        self.races
            .iter()
            .try_for_each(|race| check_range("the racers", race.racers.len(), players, players))
    }

    /// Whether another batch has the same course, rules and size.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_course =
            Arc::ptr_eq(&self.course, &other.course) || self.course.plan == other.course.plan;
        is_same_course && (self.rules, self.count()) == (other.rules, other.count())
    }

    /// How the races are run.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of races.
    pub fn count(&self) -> usize {
        self.races.len()
    }

    /// Starts every race anew. A seed decides the choice of spawns and of teleporters' exits from
    /// now on.
    pub fn reset(&mut self, seed: Option<u64>) {
        for (index, race) in (0..).zip(&mut self.races) {
            race.seed = seed.map_or(race.seed, |seed| {
                fastrand::Rng::with_seed(seed.wrapping_add(index)).u64(..)
            });
            race.restart(&self.course, &self.empty);
        }
    }

    /// Takes a step in one race, with an action for each of its players. A race that was over starts
    /// again instead.
    pub fn step(&mut self, index: usize, actions: &[Action]) {
        let race = &mut self.races[index];
        if race.racers.iter().all(|it| it.outcome.is_terminated || it.outcome.is_truncated) {
            race.restart(&self.course, &self.empty);
        } else {
            race.step(&self.course, &self.rules, actions);
        }
    }

    /// Writes the observations of one race's players. A player that has died observes zeros.
    pub fn observe(&self, index: usize, values: &mut [f32]) {
        let senses = &self.rules.senses;
        for (id, values) in values.chunks_exact_mut(senses.size()).enumerate() {
            match self.races[index].world.get(id) {
                Some(tee) => senses.observe(&self.course, &self.fan, tee, values),
                None => values.fill(0.0),
            }
        }
    }

    /// What came of the last step, race by race and player by player.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> + '_ {
        self.races.iter().flat_map(|race| &race.racers).map(|racer| racer.outcome)
    }

    /// The position of each tee, in the order of [`outcomes`](Self::outcomes). A dead tee has
    /// `None`.
    pub fn positions(&self) -> impl Iterator<Item = Option<Vec2>> + '_ {
        let ids = 0..self.rules.players;
        self.races
            .iter()
            .flat_map(move |race| ids.clone().map(|id| Some(race.world.get(id)?.position)))
    }
}

impl Race {
    fn restart(&mut self, course: &Course, empty: &World) {
        let mut random = fastrand::Rng::with_seed(self.seed);
        self.world.clone_from(empty);
        self.world.seed(random.u64(..), random.u64(..));
        let first = random.u32(..course.spawns.len() as u32) as usize;
        for (id, racer) in self.racers.iter_mut().enumerate() {
            _ = self.world.spawn(
                &course.map,
                id,
                course.spawns[(first + id) % course.spawns.len()],
            );
            let remainder = self.world.get(id).and_then(|tee| course.remainder(tee));
            *racer =
                Racer { distance: remainder.map_or(0.0, |it| it.distance), ..Racer::default() };
        }
        (self.steps, self.seed) = (0, random.get_seed());
    }

    fn step(&mut self, course: &Course, rules: &Rules, actions: &[Action]) {
        for (id, (racer, action)) in self.racers.iter_mut().zip(actions).enumerate() {
            racer.outcome.reward = 0.0;
            if racer.outcome.is_terminated {
                self.world.leave(id);
            }
            _ = self.world.set_input(id, action.input());
            if rules.weapons {
                action.use_weapon(&mut self.world, id);
            }
        }
        for _ in 0..rules.ticks_per_step {
            self.world.tick(&course.map);
            for (id, racer) in self.racers.iter_mut().enumerate() {
                racer.outcome.has_finished |=
                    self.world.get(id).is_some_and(|tee| course.has_finished(tee));
            }
        }
        self.steps += 1;
        for (id, racer) in
            self.racers.iter_mut().enumerate().filter(|(_, it)| !it.outcome.is_terminated)
        {
            let (tee, outcome) = (self.world.get(id), &mut racer.outcome);
            let earned = reward::earned(course, tee, outcome.has_finished, racer.distance);
            outcome.reward = earned.reward;
            outcome.is_terminated = outcome.has_finished || tee.is_none();
            outcome.is_truncated = !outcome.is_terminated && self.steps >= rules.max_steps;
            racer.distance = earned.distance;
        }
    }
}
