//! Mistakes in levels.

mod ddnet;
mod drift;
mod finding;
mod layers;
mod spawns;

pub use drift::{Frames, Neighbours, certain_drift, cures};
pub use finding::{Finding, FindingKind};

use crate::Level;

impl Level {
    /// Looks for mistakes: collision that has drifted from the art, layers that disagree, unknown
    /// ids, spawns in walls, ways out of the level, and a DDNet map's dead ends.
    pub fn check(&self) -> Vec<Finding> {
        let mut findings = layers::mismatches(self);
        findings.extend(layers::unknown_tiles(self));
        findings.extend(drift::find(self));
        findings.extend(spawns::in_walls(self));
        findings.extend(spawns::ways_out(self));
        findings.extend(ddnet::find(self));
        findings
    }
}
