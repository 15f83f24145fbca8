//! What only tilehit's other crates use. This is not API, and may change in any release.

use tilehit::Grid;

use crate::platformer::Platformer;
pub use crate::platformer::jump_state::JumpState;
use crate::simulation::Simulation;

/// The lines of a replay, explained in Markdown, for the command line's help.
pub const REPLAY_GRAMMAR: &str = include_str!("replay/grammar.md");

/// The grid in the tees' coordinates: the level's own, or its copy with 32 px tiles at the origin.
pub fn tee_grid(simulation: &Simulation) -> &Grid {
    simulation.tee_grid()
}

/// What decides the effect of the jump key in a platformer's next step.
#[inline]
pub fn jump_state(platformer: &Platformer) -> JumpState {
    platformer.jump_state()
}

/// The value of one of the platformer's settings in a replay. `None` for a setting of another character.
pub fn value_of(
    settings: &crate::platformer::Settings,
    setting: crate::simulation::Setting,
) -> Option<f32> {
    setting.value_in(settings)
}
