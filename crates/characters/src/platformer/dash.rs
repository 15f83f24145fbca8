//! A dash: some ticks at one velocity, with no gravity.

use tilehit::Vec2;
use tilehit::sweep::Contact;

use super::mover::{Mover, Stops};
use super::tolerances::{VEER, ground_gap};
use super::{Platformer, check_ticks, check_velocity};
use crate::among_bodies::Blocked;
use crate::corner_correction::{sidestep, sidestep_against};
use crate::leaning::is_level;
use crate::{Error, Event};

/// A dash slips past a corner that it catches by at most this share of a tile's height.
const DASH_LIP: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Dash {
    pub(super) velocity: Vec2,
    /// This is 0 after the dash's last step, and the next step then ends the dash.
    ticks_left: u32,
}

impl Platformer {
    /// Moves the platformer by this velocity in each of the next `ticks` steps, and then slows it
    /// to its running speed. A dash slips over and under corners of up to a quarter of a tile, and
    /// a level one follows slopes. A jump that is pressed during a dash comes when the dash ends,
    /// if the platformer has had footing during the dash, or can jump off a wall or in the air then.
    ///
    /// A dash replaces an earlier one, and ends a stun. A bounce off a bouncy floor ends the dash.
    ///
    /// # Errors
    ///
    /// If the velocity is NaN or beyond [`MAX_SPEED`](tilehit::MAX_SPEED), or there are more than
    /// 65,536 ticks.
    pub fn dash(&mut self, velocity: impl Into<[f32; 2]>, ticks: u32) -> Result<(), Error> {
        let velocity = check_velocity("dash", velocity.into().into())?;
        check_ticks("dash", ticks)?;
        if ticks > 0 || self.dash.is_some() {
            self.dash = Some(Dash { velocity, ticks_left: ticks });
            self.stun_ticks = 0;
        }
        Ok(())
    }

    /// Counts one tick of a dash, and returns its velocity. Returns `None` if there is no dash, or
    /// it has just ended.
    pub(super) fn continue_dash(&mut self) -> Option<Vec2> {
        let dash = self.dash.as_mut()?;
        if dash.ticks_left > 0 {
            dash.ticks_left -= 1;
            return Some(dash.velocity);
        }
        self.dash = None;
        let speed = self.velocity.length();
        if speed > self.settings.run_speed.abs() {
            self.velocity = self.velocity * (self.settings.run_speed.abs() / speed);
        }
        None
    }

    /// Ends a dash that has just bounced off a floor. The bounce keeps all of its upward speed.
    pub(super) fn end_dash_by_bounce(&mut self, mover: &mut Mover) {
        self.dash = None;
        let run_speed = self.settings.run_speed.abs();
        self.velocity.x = self.velocity.x.min(run_speed).max(-run_speed);
        if self.wants_jump == 0 {
            return;
        }
        if self.is_launched {
            // The bounce is faster than the jump that was waiting, so that jump has the bounce's speed.
            self.clear_jump_timers();
            mover.report.events.add(Event::Jumped);
        } else {
            // The next step counts the timer down before it looks at it.
            self.wants_jump = self.wants_jump.saturating_add(1);
        }
    }
}

impl Mover<'_> {
    /// Makes one tick's move of a dash.
    pub(super) fn dash(&mut self, motion: Vec2, was_grounded: bool) -> Stops {
        let lip = self.tile_size().y * DASH_LIP;
        if was_grounded && motion.y >= 0.0 {
            self.step_height = self.step_height.max(lip);
            // Any downward speed keeps a walk to the ground. Past an edge, the dash stays level.
            let Stops { wall, vertical } = self.walk_on_ground(Vec2::new(motion.x, 1.0), 0.0);
            return Stops { wall, vertical: vertical || self.fall(motion.y) };
        }
        let wall = if motion.x == 0.0 { None } else { self.fly_past_lip(motion.x, lip) };
        let reach = self.tile_size().x * DASH_LIP;
        self.corner_correction = self.corner_correction.max(reach);
        if motion.y > 0.0 {
            self.slip_off_corner(motion, reach);
        }
        let vertical =
            if motion.y < 0.0 { self.rise(-motion.y, motion.x) } else { self.fall(motion.y) };
        Stops { wall, vertical }
    }

    /// Moves sideways through the air, and up or down by at most `lip` to get past a corner. Returns the
    /// wall that stopped the box.
    fn fly_past_lip(&mut self, run: f32, lip: f32) -> Option<Blocked> {
        let blocked = self.fly(run)?;
        let normal = Vec2::new(-run.signum(), 0.0);
        let is_allowed = |shift: Vec2| shift.y.abs() <= lip;
        let can_climb = |slope: &Contact| self.is_ground(slope);
        if let Some(shift) = sidestep_against(
            self.space(),
            self.aabb,
            &blocked.contact,
            normal,
            is_allowed,
            can_climb,
        ) && self.advance(shift).is_none()
        {
            return self.fly(blocked.rest.x);
        }
        Some(blocked)
    }

    /// Moves sideways, up slopes and along a ceiling that leans into the way.
    fn fly(&mut self, run: f32) -> Option<Blocked> {
        let blocked = self.walk(run)?;
        let Blocked { contact, rest } = blocked;
        if contact.normal.y > 0.0 && is_level(&contact) {
            let sink = (rest.x * contact.normal.x / contact.normal.y).abs() * VEER;
            // The box keeps a little off the ceiling, so that rounding can't meet it again.
            return self.advance(Vec2::new(rest.x, sink + ground_gap(self.aabb)));
        }
        Some(blocked)
    }

    /// Moves a box that is about to come down on a corner aside, by at most `reach` and never against its
    /// sideways speed.
    fn slip_off_corner(&mut self, motion: Vec2, reach: f32) {
        let mut trial = *self;
        let is_allowed = |shift: Vec2| shift.x.abs() <= reach && shift.x * motion.x >= 0.0;
        let slides_down = |slope: &Contact| !self.is_ground(slope);
        if let Some(Blocked { contact, .. }) = trial.advance(Vec2::new(0.0, motion.y))
            && is_level(&contact)
            && let Some(shift) =
                sidestep(trial.space(), trial.aabb, &contact, is_allowed, slides_down)
        {
            self.advance(shift);
        }
    }
}
