//! How a game overrides the keys and gravity: a teleport, a spring, or a dash.

use tilehit::Vec2;

use super::Platformer;

impl Platformer {
    /// Puts the platformer somewhere else, at rest.
    pub fn teleport(&mut self, position: impl Into<[f32; 2]>) {
        self.launch(Vec2::ZERO);
        self.position = position.into().into();
        self.grounded = None;
        self.is_crushed = false;
    }

    /// Throws the platformer, as a spring does. The jump key neither replaces that speed nor cuts
    /// it short.
    pub fn launch(&mut self, velocity: impl Into<[f32; 2]>) {
        self.velocity = velocity.into().into();
        self.grounded = Some(false);
        self.may_jump = 0;
        self.is_jumping = false;
        self.is_climbing = false;
        self.drift = 0.0;
        self.ground = None;
    }

    /// Makes the next step move by exactly this velocity, in place of what the keys and gravity
    /// would give: for a dash, or for a game that works out its own speeds. The platformer still
    /// climbs slopes and steps, and it keeps to the ground if the velocity points down at all.
    pub fn steer(&mut self, velocity: impl Into<[f32; 2]>) {
        self.steering = Some(velocity.into().into());
    }
}
