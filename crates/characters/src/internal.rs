//! What only tilehit's other crates use. This is not API, and may change in any release.

use tilehit::Grid;

use crate::simulation::Simulation;

/// The lines of a replay, explained in Markdown, for the command line's help.
pub const REPLAY_GRAMMAR: &str = include_str!("replay/grammar.md");

/// The grid in the tees' coordinates: the level's own, or its copy with 32 px tiles at the origin.
pub fn tee_grid(simulation: &Simulation) -> &Grid {
    simulation.tee_grid()
}
