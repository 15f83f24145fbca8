//! Finds collision that no longer matches the art: a cell that blocks although cells that look the
//! same don't, or the other way round.

mod certainty;
mod cures;
mod frames;
mod looks;
mod neighbours;

pub use certainty::certain_drift;
pub use cures::cures;
pub use frames::Frames;
use looks::{Looks, Tally, UNDER_OTHER_ART, UNPAINTED};
pub use neighbours::Neighbours;
use tilehit::{Cell, Shape};

use super::finding::{Finding, FindingKind, capped};
use crate::{Level, Role};

/// A look sets a rule if at least this many cells follow it.
const MIN_AGREEING: usize = 5;
/// Wall art without collision is a mistake if it has this many cells against it for each.
const MIN_ODDS_FOR_MISSING: usize = 2;
/// Collision on other art needs longer odds, since people fence off floors on purpose.
const MIN_ODDS_FOR_STRAY: usize = 5;
/// Invisible walls are often meant. They are drift only if there are no more than this.
const MAX_INVISIBLE_WALLS: usize = 8;
/// Invisible walls are also meant if there aren't this many visible ones for each.
const MIN_SEEN_WALLS_FOR_EACH: usize = 12;

pub(super) fn find(level: &Level) -> Vec<Finding> {
    let has_layer = |role| level.layers.iter().any(|layer| layer.role == role);
    if !has_layer(Role::Collision) && !level.source.has_collision_objects {
        return Vec::new();
    }
    let Some(looks) = Looks::of(level) else { return Vec::new() };
    let blocking = looks.blocking_cells();
    let mut judge = Judge {
        walls_are_generated: has_layer(Role::Generated),
        art_shows_the_walls: 2 * looks.blocking_cells_that_show_it() >= blocking,
        seen_walls: blocking - looks.tally(UNPAINTED).blocking,
        reported_looks: Default::default(),
        looks,
    };
    let cells = level.grid.tiles_with_stand_ins();
    capped(cells.filter_map(|(cell, tile)| judge.finding_at(cell, tile.shape() != Shape::Empty)))
}

/// What is known of the whole level when one cell is judged.
struct Judge<'a> {
    looks: Looks<'a>,
    /// LDtk draws the walls from the collision itself, so they need no other art.
    walls_are_generated: bool,
    /// At least half of the collision lies under art that looks like a wall. Where it doesn't, the
    /// collision was never meant to follow the tiles, and so can't have strayed from them.
    art_shows_the_walls: bool,
    /// How many cells block and have any art.
    seen_walls: usize,
    reported_looks: std::collections::HashSet<u32>,
}

impl Judge<'_> {
    fn finding_at(&mut self, cell: Cell, blocks: bool) -> Option<Finding> {
        let look = self.looks.at(cell);
        let Tally { blocking, open } = self.looks.tally(look);
        let (like_this, against) = if blocks { (blocking, open) } else { (open, blocking) };
        if against < MIN_AGREEING.max(like_this) || self.is_meant(look, blocks) {
            return None;
        }

        let min_odds =
            if blocks || look == UNPAINTED { MIN_ODDS_FOR_STRAY } else { MIN_ODDS_FOR_MISSING };
        let is_first_of_look = self.reported_looks.insert(look);
        let kind = if against < min_odds * like_this {
            // The odds are too short to call it a mistake. One note for each look is enough.
            if look == UNPAINTED || !is_first_of_look {
                return None;
            }
            FindingKind::MixedCollision
        } else if !blocks {
            FindingKind::MissingCollision
        } else if self.art_shows_the_walls {
            FindingKind::StrayCollision
        } else if look != UNPAINTED && is_first_of_look {
            FindingKind::MixedCollision
        } else {
            return None;
        };

        let (here, elsewhere) =
            if blocks { ("collision", "none") } else { ("no collision", "some") };
        let message = format!(
            "{} has {here} here, but {elsewhere} in {against} of its {} places",
            self.looks.describe(cell),
            against + like_this
        );
        Some(Finding { kind, cell: Some(cell), message })
    }

    /// Whether a cell that differs from most cells of its look does so on purpose.
    fn is_meant(&self, look: u32, blocks: bool) -> bool {
        if look == UNDER_OTHER_ART {
            return true;
        }
        if self.walls_are_generated && (blocks || look == UNPAINTED) {
            return true;
        }
        if blocks && look == UNPAINTED {
            let invisible_walls = self.looks.tally(UNPAINTED).blocking;
            return invisible_walls > MAX_INVISIBLE_WALLS
                || self.seen_walls < MIN_SEEN_WALLS_FOR_EACH * invisible_walls;
        }
        false
    }
}
