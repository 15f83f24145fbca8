//! Tries a move on a copy of a platformer.

use tilehit::Tags;
use tilehit_characters::platformer::Platformer;

use super::moves::Run;
use super::spots::Spots;
use crate::plane::Rect;
use crate::side_view::Stepper;

/// No move takes longer than this, which is time for a fall of several hundred tiles.
const MAX_TICKS: u16 = 1200;
/// A platformer that has not come to rest so long after it came to a spot never will.
const MAX_TICKS_TO_STOP: u16 = 240;
/// A platformer that hasn't moved for this long is held up by a wall.
const MAX_TICKS_STILL: u16 = 3;

/// What a move has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    /// The spot where it ended, if it ended safely.
    pub(super) spot: Option<u32>,
    /// How long it took to come to that spot.
    pub(super) ticks: u16,
    pub(super) has_flown: bool,
    pub(super) has_died: bool,
    pub(super) has_hit_ceiling: bool,
    pub(super) has_met_wall: bool,
    /// Whether it ever eased off the stick before it came to a spot. If not, aiming further changes nothing.
    pub(super) has_braked: bool,
    pub(super) tags: Tags,
    /// A rectangle around the centres of the box.
    pub(super) span: Rect,
}

/// Makes a run to its end. For a spot that `is_known`, coming to it is enough.
pub(super) fn try_run(
    stepper: &mut Stepper,
    spots: &Spots,
    mut mob: Platformer,
    mut run: Run,
    is_known: impl Fn(u32) -> bool,
) -> Outcome {
    let mut outcome = Outcome { span: Rect::at(mob.position), ..Outcome::default() };
    let (mut ticks_still, mut ticks_stopping) = (0, 0);
    for _ in 0..MAX_TICKS {
        let (before, keys) = (mob.position, run.keys(stepper.grid, &mob));
        let report = stepper.step(&mut mob, keys);
        outcome.span = outcome.span.union(Rect::at(mob.position));
        let Some(report) = report else {
            outcome.has_died = true;
            break;
        };
        if run.landing.is_none() {
            outcome.ticks = run.ticks;
            outcome.tags |= report.tags;
            outcome.has_braked |= keys.direction == 0 || keys.effort[0] != 0;
            outcome.has_met_wall |= mob.wall_side() != 0;
            outcome.has_hit_ceiling |= report.contacts().any(|contact| contact.normal.y > 0.0);
        }
        run.observe(stepper.grid, spots, &mob);
        outcome.has_flown = run.has_flown;
        if let Some(id) = run.landing.and_then(|(key, _)| spots.id_of(key)) {
            if run.is_at_rest || is_known(id) {
                outcome.spot = Some(id);
                break;
            }
            ticks_stopping += 1;
        }
        ticks_still = if mob.position == before { ticks_still + 1 } else { 0 };
        if ticks_still > MAX_TICKS_STILL || ticks_stopping > MAX_TICKS_TO_STOP {
            break;
        }
    }
    outcome
}
