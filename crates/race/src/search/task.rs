//! A share of a search, which depends on nothing but its course, and so can run anywhere, or twice.

use serde::{Deserialize, Serialize};
use tilehit_characters::ddnet::World;

use super::archive::{Archive, Situation, Trail};
use super::{TICKS_PER_STEP, starting_world};
use crate::{Action, Course};

/// The steps of one try. Steps in which the tee is frozen don't count, but no try is longer than
/// `LONGEST_TRY`.
const TRY_STEPS: usize = 30;
const LONGEST_TRY: usize = 150;
/// A task reports this many of the trails that end nearest to the finish, and as many others at
/// random.
const REPORTED: usize = 128;

/// Random tries from some known trails.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Task {
    pub(super) trails: Vec<Vec<Action>>,
    pub(super) seed: u64,
    pub(super) ticks: u64,
}

/// What a task has found.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Findings {
    pub(super) trails: Vec<Trail>,
    pub(super) finishing: Option<Vec<Action>>,
    pub(super) ticks: u64,
}

struct Explorer<'a> {
    course: &'a Course,
    archive: Archive<World>,
    world: World,
    actions: Vec<Action>,
    ticks: u64,
    has_finished: bool,
}

impl Task {
    /// Replays the known trails, and then tries random moves from the situations that it reaches.
    pub fn run(&self, course: &Course) -> Findings {
        let (start, mut random) = (starting_world(course), fastrand::Rng::with_seed(self.seed));
        let mut explorer = Explorer {
            course,
            archive: Archive::new(),
            world: start.clone(),
            actions: Vec::new(),
            ticks: 0,
            has_finished: false,
        };
        for trail in &self.trails {
            explorer.world.clone_from(&start);
            explorer.actions.clear();
            trail.iter().for_each(|&action| explorer.step(action));
            explorer.note();
        }
        let end = explorer.ticks + self.ticks;
        while explorer.ticks < end && !explorer.has_finished && explorer.go_to_known(&mut random) {
            explorer.wander(&mut random);
        }

        let mut trails: Vec<_> = explorer.archive.into_trails().collect();
        trails.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        for place in REPORTED..trails.len().min(2 * REPORTED) {
            let other = random.u32(place as u32..trails.len() as u32);
            trails.swap(place, other as usize);
        }
        trails.truncate(2 * REPORTED);
        trails.reverse();
        Findings {
            trails,
            finishing: explorer.has_finished.then_some(explorer.actions),
            ticks: explorer.ticks,
        }
    }
}

impl Explorer<'_> {
    /// Goes back to the end of a trail from the archive. Returns false if the archive is empty.
    fn go_to_known(&mut self, random: &mut fastrand::Rng) -> bool {
        let Some((trail, world)) = self.archive.pick(random) else { return false };
        self.actions.clone_from(&trail.actions);
        self.world.clone_from(world);
        true
    }

    fn wander(&mut self, random: &mut fastrand::Rng) {
        let (mut action, mut free_steps) = (self.actions.last().copied().unwrap_or_default(), 0);
        for _ in 0..LONGEST_TRY {
            action = action.varied(random);
            self.step(action);
            let Some(tee) = self.world.get(0).filter(|_| !self.has_finished) else { return };
            if tee.freeze == 0 {
                self.note();
                free_steps += 1;
            }
            if free_steps == TRY_STEPS {
                return;
            }
        }
    }

    fn step(&mut self, action: Action) {
        _ = self.world.set_input(0, action.input());
        for _ in 0..TICKS_PER_STEP {
            self.world.tick(&self.course.map);
            self.has_finished |= self.world.get(0).is_some_and(|tee| self.course.has_finished(tee));
        }
        self.actions.push(action);
        self.ticks += u64::from(TICKS_PER_STEP);
    }

    /// Adds the present run to the archive, if it is the shortest to its situation.
    fn note(&mut self) {
        let Some(tee) = self.world.get(0) else { return };
        let situation = Situation::of(tee);
        if self.archive.wants(situation, self.actions.len())
            && let Some(remainder) = self.course.remainder(tee)
        {
            let trail =
                Trail { situation, distance: remainder.distance, actions: self.actions.clone() };
            self.archive.insert(trail, self.world.clone());
        }
    }
}
