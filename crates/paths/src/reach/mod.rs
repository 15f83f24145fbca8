//! What a platformer can get to in a level, and where it gets stuck.
//!
//! `survey` tries every useful key from state after state, and `states` says which of those count as the
//! same. `homing` then searches back from each place and each target. Every state in either search was
//! really stepped to, so each yes comes with its keys.

mod budget;
mod explorer;
mod homing;
mod states;
mod survey;

use alloc::vec;
use alloc::vec::Vec;

use budget::{Budget, OutOfSteps};
use homing::Homing;
use states::Grain;
use survey::Survey;
use tilehit::bodies::{Bodies, Body};
use tilehit::{Aabb, Grid, Vec2};
use tilehit_characters::Input;
use tilehit_characters::platformer::Platformer;

use crate::Error;
use crate::error::check_box;
use crate::plane::Rect;
use crate::side_view::Stepper;

/// A coarse search proves most things. A fine one follows only if a target or a way home is still missing.
const FINENESSES: [f32; 2] = [1.5, 3.0];

/// A platformer that hasn't landed after so many ticks with no keys has no home.
const MAX_TICKS_TO_LAND: u32 = 10_000;

/// What a platformer can get to from where it spawns, with no lifts, doors or keys.
///
/// A yes is proved by its inputs. A no says only that the search found nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// For each target, the proof that it can be reached, if one was found.
    pub targets: Vec<Option<Proof>>,
    /// One trap for each connected group of places with no way home.
    pub traps: Vec<Trap>,
    /// The places where the platformer can stand still, a fraction of its width apart.
    pub places: Vec<Place>,
    /// The platformer's box where it first lands with no keys held. Standing in that box is being home.
    pub home: Option<Aabb>,
    /// The ticks that were tried.
    pub steps: u64,
    /// Whether the search ended by itself, and not at the limit on its steps.
    pub is_exhausted: bool,
}

/// A run from the spawn that touches a target, and never touches death.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proof {
    /// The box overlaps the target after so many ticks.
    pub tick: u32,
    /// Whether the run goes on from there, and ends at home.
    pub returns: bool,
    /// The keys of each tick.
    pub inputs: Vec<Input>,
}

/// A place where a platformer can stand, and from which no way home was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trap {
    /// The centre of the box.
    pub position: Vec2,
    /// The keys of each tick of a run from the spawn that ends standing there.
    pub inputs: Vec<Input>,
}

/// A place where a platformer can stand.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The centre of the box.
    pub position: Vec2,
    /// Whether a search for a way home from there has found none.
    pub is_trap: bool,
}

impl Reach {
    /// The largest limit on steps. A search's memory grows with its steps.
    pub const MAX_STEPS: u64 = 1 << 31;

    /// Searches from a platformer that has just spawned. A target may be a box or a point. The search tries at
    /// most `max_steps` ticks, and now and then tells `on_progress` how many it has tried.
    ///
    /// # Errors
    ///
    /// If the platformer's position, one of its settings or a target is NaN or beyond the limits.
    pub fn search(
        grid: &Grid,
        hero: &Platformer,
        targets: &[Aabb],
        max_steps: u64,
        mut on_progress: impl FnMut(u64),
    ) -> Result<Self, Error> {
        hero.settings.check()?;
        check_box("the platformer", hero.hitbox())?;
        let mut content = Rect::of_grid(grid.layout()).union(Rect::of(hero.hitbox()));
        for (_, outline) in grid.outlines() {
            content = content.union(Rect::of(outline.bounds()));
        }
        let mut target_bodies = Bodies::new();
        for &target in targets {
            check_box("a target", target)?;
            content = content.union(Rect::of(target));
            target_bodies.insert(Body::trigger(target))?;
        }

        let max_steps = max_steps.min(Self::MAX_STEPS);
        let stepper = Stepper::new(grid, content);
        let mut budget = Budget { stepper, max_steps, on_progress: &mut on_progress };
        let mut reach = Self { targets: vec![None; targets.len()], ..Self::default() };
        reach.is_exhausted = reach.fill(hero, &target_bodies, &mut budget).is_ok();
        reach.steps = budget.stepper.steps;
        Ok(reach)
    }

    fn fill(
        &mut self,
        hero: &Platformer,
        targets: &Bodies,
        budget: &mut Budget,
    ) -> Result<(), OutOfSteps> {
        self.home = first_landing(*hero, budget)?;
        for fineness in FINENESSES {
            let grain = Grain::new(&hero.settings, budget.grid().layout().tile_size(), fineness);
            self.search_once(hero, grain, targets, budget)?;
            let is_settled = |proof: &Option<Proof>| proof.as_ref().is_some_and(|it| it.returns);
            if self.traps.is_empty() && self.targets.iter().all(is_settled) {
                break;
            }
        }
        Ok(())
    }

    /// Adds what a search with one grain finds. Its places and traps replace those of a coarser one.
    fn search_once(
        &mut self,
        hero: &Platformer,
        grain: Grain,
        targets: &Bodies,
        budget: &mut Budget,
    ) -> Result<(), OutOfSteps> {
        // A part of the steps is kept for the ways home, in case the survey would take them all.
        let max_steps = budget.max_steps;
        budget.max_steps -= (max_steps - budget.stepper.steps) / 8;
        let (survey, is_whole) = Survey::of(hero, grain, targets, self.home, budget);
        budget.max_steps = max_steps;

        let inputs_of = |trail| survey.explorer.inputs_of(trail);
        for (proof, touches) in self.targets.iter_mut().zip(&survey.notes.touches) {
            if let (None, Some(first)) = (&proof, touches.first()) {
                let inputs = inputs_of(first.trail);
                *proof = Some(Proof { tick: inputs.len() as u32, returns: false, inputs });
            }
        }
        let mut homing = Homing::new(&survey, self.home);
        let mut judged = if is_whole { Ok(()) } else { Err(OutOfSteps) };
        if is_whole && self.home.is_some() {
            judged = homing.judge_places(budget);
        }
        if judged.is_ok() || self.places.is_empty() {
            let places = &survey.notes.places;
            self.places.clear();
            for (index, place) in places.iter().enumerate() {
                self.places.push(Place {
                    position: place.hero.position,
                    is_trap: homing.is_trapped(index),
                });
            }
            self.traps.clear();
            for place in homing.traps().into_iter().map(|index| &places[index]) {
                let inputs = inputs_of(survey.explorer.trail_to(place.node));
                self.traps.push(Trap { position: place.hero.position, inputs });
            }
        }
        for (proof, touches) in self.targets.iter_mut().zip(&survey.notes.touches) {
            if self.home.is_some()
                && proof.as_ref().is_some_and(|it| !it.returns)
                && let Some(round_trip) = homing.prove_return(hero, touches, budget)?
            {
                *proof = Some(round_trip);
            }
        }
        judged
    }
}

fn first_landing(mut hero: Platformer, budget: &mut Budget) -> Result<Option<Aabb>, OutOfSteps> {
    for _ in 0..MAX_TICKS_TO_LAND {
        if !budget.step(&mut hero, Input::NONE)? {
            break;
        }
        if hero.is_grounded() {
            return Ok(Some(hero.hitbox()));
        }
    }
    Ok(None)
}
