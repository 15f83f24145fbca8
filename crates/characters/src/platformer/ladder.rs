//! Getting on a ladder, climbing it, and getting off. A platformer is at a ladder if the vertical
//! line through the middle of its box is in one.

use tilehit::Vec2;

use super::Platformer;
use super::drop_through::stands_only_on_ledges;
use super::mover::Mover;
use super::tags::{has_tag_at, has_tag_in};
use super::tolerances::ground_gap;
use crate::Input;
use crate::among_bodies::Blocked;
use crate::corner_correction::sidestep;
use crate::leaning::is_level;

/// The most ledges that a climber goes down through in one tick.
const MAX_LEDGES: usize = 8;

impl Platformer {
    /// Before a move, decides whether the platformer is on a ladder. Up or down grabs one.
    pub(super) fn grab_ladder(&mut self, mover: &Mover, input: Input, is_grounded: bool) {
        if self.ignores_ladder {
            let is_still_held = || input.vertical != 0 && self.is_at_ladder(mover);
            self.ignores_ladder = self.is_thrown_sideways() || (!is_grounded && is_still_held());
        }
        self.is_climbing = if self.is_jumping || self.is_launched || self.ignores_ladder {
            false
        } else if input.vertical > 0 && is_grounded {
            self.has_ladder_below(mover)
        } else if input.vertical == 0 {
            self.is_climbing && self.is_at_ladder(mover)
        } else {
            // Following a moving ladder can round a climber just past that ladder's end.
            self.is_climbing && self.anchor.and_then(|it| it.body_and_motion(mover)).is_some()
                || self.is_at_ladder(mover)
        };
    }

    /// Moves a climber up or down. A climber that meets the rim of a hole which its ladder goes
    /// through is moved aside into that hole. Returns whether a floor or a ceiling stopped it.
    pub(super) fn move_along_ladder(&self, mover: &mut Mover, distance: f32, run: f32) -> bool {
        if self.velocity.y > 0.0 && !mover.is_dropping() && self.climb_past_ledges(mover, distance)
        {
            return true;
        }
        let mut trial = *mover;
        if let Some(Blocked { contact, rest }) = trial.advance(Vec2::new(0.0, distance))
            && is_level(&contact)
        {
            let leads_on = |shift: Vec2| {
                let x = trial.aabb.center.x + shift.x;
                let end = if distance < 0.0 { trial.aabb.min().y } else { trial.aabb.max().y };
                shift.x.abs() <= trial.aabb.size.x / 2.0 + ground_gap(trial.aabb)
                    && has_tag_at(
                        trial.space(),
                        Vec2::new(x, end + distance),
                        self.settings.ladders,
                    )
            };
            if let Some(shift) = sidestep(trial.space(), trial.aabb, &contact, leads_on, |_| false)
                && trial.advance(shift).is_none()
                && trial.advance_past_lean(rest).is_none()
            {
                *mover = trial;
                return false;
            }
        }
        if distance < 0.0 { mover.rise(-distance, run) } else { mover.fall(distance) }
    }

    /// Lets a climber down through the ledges that have a ladder under them, and not through one at
    /// the ladder's foot. If the move meets both kinds, this makes it, and returns true. Otherwise the
    /// move is still to be made.
    fn climb_past_ledges(&self, mover: &mut Mover, distance: f32) -> bool {
        let (mut probe, goal) = (*mover, mover.aabb.center.y + distance);
        let rest = |probe: &Mover| (goal - probe.aabb.center.y).max(0.0);
        let mut has_passed_ledge = false;
        for _ in 0..MAX_LEDGES {
            if !probe.fall(rest(&probe)) || !stands_only_on_ledges(probe) {
                if has_passed_ledge || self.has_ladder_below(mover) {
                    mover.drop_through_ledges();
                }
                return false;
            }
            if !self.has_ladder_below(&probe) {
                break;
            }
            has_passed_ledge = true;
            let mut dropped = probe;
            dropped.drop_through_ledges();
            dropped.advance(Vec2::new(0.0, ground_gap(probe.aabb).min(rest(&probe))));
            probe.aabb = dropped.aabb;
        }
        if has_passed_ledge {
            *mover = probe;
        }
        has_passed_ledge
    }

    /// After a climber's move, lets go of the ladder at either end. Returns whether the platformer
    /// is on the ground.
    pub(super) fn get_off_ladder(&mut self, mover: &mut Mover, is_on_floor: bool) -> bool {
        if is_on_floor {
            self.is_climbing = false;
            return true;
        }
        self.is_climbing = self.is_at_ladder(mover);
        if self.is_climbing {
            return false;
        }
        // A climber that has gone past the ladder's top is set down on it.
        let climbed = -self.velocity.y;
        self.velocity.y = 0.0;
        climbed > 0.0 && mover.snap_down(climbed)
    }

    fn is_at_ladder(&self, mover: &Mover) -> bool {
        has_tag_in(mover.space(), mover.middle_line(), self.settings.ladders)
    }

    /// Whether there is a ladder where one tick's climb down would take the feet.
    pub(super) fn has_ladder_below(&self, mover: &Mover) -> bool {
        let below = Vec2::new(mover.aabb.center.x, mover.aabb.max().y + self.settings.climb_speed);
        has_tag_at(mover.space(), below, self.settings.ladders)
    }
}
