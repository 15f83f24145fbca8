//! How a game overrides the keys and gravity: a teleport, a spring, a hit, wind, or its own speeds.

use tilehit::{ErrorKind, MAX_SPEED, Vec2};

use super::{Platformer, Settings};
use crate::{Error, Input};

/// The longest dash or stun.
const MAX_TICKS: u32 = 65_536;

impl Platformer {
    /// Puts the platformer somewhere else, at rest. That ends a dash, a stun and a drop through a
    /// ledge, and cancels a buffered jump, a [`push`](Self::push) and a [`steer`](Self::steer).
    pub fn teleport(&mut self, position: impl Into<[f32; 2]>) {
        // Every field that is not named here starts over.
        *self = Self {
            // A jump key that is still held is not a new press.
            jump_was_held: self.jump_was_held,
            // The next step needs these three to find out what the game has moved or resized.
            ended_at: self.ended_at,
            is_new: self.is_new,
            kept_size: self.kept_size,
            ..Self::at_rest(position.into().into(), self.settings)
        };
    }

    /// Whether the game has teleported the platformer since its last step.
    pub(super) fn is_just_teleported(&self) -> bool {
        self.grounded.is_none() && !self.is_new
    }

    /// Throws the platformer, as a spring or a ground pound does. The jump key neither replaces
    /// that speed nor cuts it short, a ladder doesn't catch the platformer, and the top falling
    /// speed doesn't slow it. That holds to the top of a rise, until a steep dive lands, and sideways while
    /// the platformer is faster than it runs. Left and right still steer: to keep them from it,
    /// [`knock`](Self::knock) the platformer.
    pub fn launch(&mut self, velocity: impl Into<[f32; 2]>) {
        self.let_go();
        self.velocity = velocity.into().into();
        self.grounded = Some(false);
        self.may_jump = 0;
        self.ground = None;
        self.surface = None;
        self.dash = None;
        self.is_launched = self.velocity.y != 0.0;
        self.ignores_ladder = true;
    }

    /// [Launches](Self::launch) the platformer as a hit does: no key works in the next `stun_ticks`
    /// steps. In that time it keeps its sideways speed in the air, and skids on the ground.
    ///
    /// # Errors
    ///
    /// If the velocity is NaN or beyond [`MAX_SPEED`], or there are more than 65,536 ticks.
    pub fn knock(&mut self, velocity: impl Into<[f32; 2]>, stun_ticks: u32) -> Result<(), Error> {
        let velocity = check_velocity("knock", velocity.into().into())?;
        check_ticks("stun", stun_ticks)?;
        self.launch(velocity);
        self.stun_ticks = stun_ticks;
        Ok(())
    }

    /// Moves the platformer by this much more in its next step, as wind does. Its own velocity
    /// stays as it is. Several pushes add up. A push does nothing while the platformer hangs from
    /// a ledge.
    ///
    /// # Errors
    ///
    /// If the sum is NaN or beyond [`MAX_SPEED`].
    pub fn push(&mut self, velocity: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.pushed = check_velocity("push", self.pushed + velocity.into().into())?;
        Ok(())
    }

    /// Makes the next step move by exactly this velocity, in place of what the keys and gravity
    /// would give: for a game that works out its own speeds. The platformer still climbs slopes
    /// and steps, and it keeps to the ground if the velocity points down at all.
    pub fn steer(&mut self, velocity: impl Into<[f32; 2]>) {
        self.steering = Some(velocity.into().into());
    }

    /// Ends all that the platformer was doing by itself, since the game now sets its velocity.
    pub(super) fn let_go(&mut self) {
        self.is_jumping = false;
        self.is_climbing = false;
        self.is_launched = false;
        self.ledge = 0;
        self.anchor = None;
        self.lock_ticks = 0;
        self.drift = 0.0;
    }

    /// The keys as the platformer obeys them. The jump key stays, so that a press can be buffered.
    pub(super) fn unless_stunned(&self, input: Input) -> Input {
        if self.stun_ticks > 0 { input.with_direction(0).with_vertical(0) } else { input }
    }

    /// Ends a launch that has been stopped. One that goes steeply down lasts until it lands or reaches
    /// water, and any other while it is faster than a fall.
    pub(super) fn end_spent_launch(&mut self, settings: &Settings) {
        let Vec2 { x: run, y: fall } = self.velocity;
        let is_steep = fall > 0.0 && fall >= run.abs();
        let is_diving = (is_steep || fall > settings.max_fall_speed) && !self.is_swimming;
        if self.is_launched && fall >= 0.0 && !is_diving {
            self.end_launch();
        }
    }

    pub(super) fn end_launch(&mut self) {
        self.is_launched = false;
        self.ignores_ladder &= self.is_faster_than_a_run();
    }

    /// Whether a launch is still taking the platformer sideways.
    pub(super) fn is_thrown_sideways(&self) -> bool {
        self.ignores_ladder && self.is_faster_than_a_run()
    }

    fn is_faster_than_a_run(&self) -> bool {
        self.velocity.x.abs() > self.settings.run_speed
    }
}

/// Refuses a velocity that no move could have. `what` names its use in the error.
pub(crate) fn check_velocity(what: &str, velocity: Vec2) -> Result<Vec2, Error> {
    if velocity.x.abs() <= MAX_SPEED && velocity.y.abs() <= MAX_SPEED {
        return Ok(velocity);
    }
    let message = format_args!(
        "a {what} can move at most {MAX_SPEED} px a tick along each axis, not by {velocity}"
    );
    Err(Error::new(ErrorKind::OutOfRange, message))
}

pub(crate) fn check_ticks(what: &str, ticks: u32) -> Result<(), Error> {
    if ticks > MAX_TICKS {
        let message = format_args!("a {what} can last at most {MAX_TICKS} ticks, not {ticks}");
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(())
}
