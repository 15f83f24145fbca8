//! The limit on a search's steps, and its reports of progress.

use tilehit::Grid;
use tilehit_characters::Input;
use tilehit_characters::platformer::Platformer;

use crate::side_view::Stepper;

/// Progress is reported once in so many steps.
const STEPS_A_REPORT: u64 = 1 << 18;

pub(super) struct OutOfSteps;

pub(super) struct Budget<'a> {
    pub(super) stepper: Stepper<'a>,
    pub(super) max_steps: u64,
    pub(super) on_progress: &'a mut dyn FnMut(u64),
}

impl<'a> Budget<'a> {
    pub(super) fn grid(&self) -> &'a Grid {
        self.stepper.grid
    }

    /// Returns whether the platformer is still alive, and in the level.
    #[inline]
    pub(super) fn step(&mut self, hero: &mut Platformer, keys: Input) -> Result<bool, OutOfSteps> {
        if self.stepper.steps >= self.max_steps {
            return Err(OutOfSteps);
        }
        let is_alive = self.stepper.step(hero, keys).is_some();
        if self.stepper.steps.is_multiple_of(STEPS_A_REPORT) {
            (self.on_progress)(self.stepper.steps);
        }
        Ok(is_alive)
    }

    /// The state after some inputs that are known to be safe.
    pub(super) fn replay(
        &mut self,
        mut hero: Platformer,
        inputs: &[Input],
    ) -> Result<Platformer, OutOfSteps> {
        for &keys in inputs {
            self.step(&mut hero, keys)?;
        }
        Ok(hero)
    }
}
