//! Finding a run that finishes: go back to a promising place that was reached before, and try at
//! random from there. This is the idea of Go-Explore (Ecoffet and others, 2021).

mod archive;
mod task;

use archive::Archive;
pub use task::{Findings, Task};
use tilehit_characters::ddnet::World;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Command, Kind, Rules};

use crate::{Action, Course, Error};

const TICKS_PER_STEP: u32 = 3;
const TRAILS_PER_TASK: usize = 16;
/// The length of a task, which takes about a tenth of a second. That is long beside sending it to
/// another machine, and short to wait for.
const TICKS_PER_TASK: u64 = 400_000;

/// Hands out tasks, and gathers their findings. With the same calls it finds the same run.
#[derive(Debug)]
pub struct Search {
    archive: Archive<()>,
    random: fastrand::Rng,
    /// The actions of the run that finishes soonest, or else of the one that gets nearest.
    best: Vec<Action>,
    /// The pixels that are left at the end of that run.
    pub distance: f32,
    /// Whether that run reaches the finish.
    pub has_finished: bool,
    /// The ticks simulated so far.
    pub ticks: u64,
}

impl Search {
    /// A search that has not left the start of a course yet.
    pub fn new(course: &Course, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self {
            archive: Archive::new(),
            random,
            best: Vec::new(),
            distance: course.length,
            has_finished: false,
            ticks: 0,
        }
    }

    /// Makes the next share of the work.
    pub fn task(&mut self) -> Task {
        let pick = |_| Some(self.archive.pick(&mut self.random)?.0.actions.clone());
        let mut trails: Vec<_> = (0..TRAILS_PER_TASK).filter_map(pick).collect();
        if trails.is_empty() {
            trails.push(Vec::new());
        }
        Task { trails, seed: self.random.u64(..), ticks: TICKS_PER_TASK }
    }

    /// Takes in what a task has found.
    pub fn absorb(&mut self, findings: Findings) {
        self.ticks += findings.ticks;
        if let Some(run) =
            findings.finishing.filter(|run| !self.has_finished || run.len() < self.best.len())
        {
            (self.best, self.distance, self.has_finished) = (run, 0.0, true);
        }
        for trail in findings.trails {
            if !self.has_finished && trail.distance < self.distance {
                (self.best, self.distance) = (trail.actions.clone(), trail.distance);
            }
            if self.archive.wants(trail.situation, trail.actions.len()) {
                self.archive.insert(trail, ());
            }
        }
    }

    /// The best run so far.
    pub fn replay(&self, course: &Course) -> Result<Replay, Error> {
        let mut replay = Replay::with_rules(Rules::Ddnet);
        replay.spawn(Kind::Tee, course.spawns[0])?;
        let mut held = None;
        for (step, action) in (0..).zip(&self.best) {
            if held.replace(action) != Some(action) {
                replay.push(step * TICKS_PER_STEP + 1, Command::Input(0, action.input()))?;
            }
        }
        replay.set_ticks(self.best.len() as u32 * TICKS_PER_STEP);
        Ok(replay)
    }
}

fn starting_world(course: &Course) -> World {
    let mut world = World::new(&course.map);
    _ = world.spawn(&course.map, 0, course.spawns[0]);
    world
}
