//! The second part of the guess: layers whose name could mean a wall are judged by how they lie.

use super::decision::Decision;
use super::evidence::{Evidence, View};
use super::summary::LayerSummary;
use crate::Role;
use crate::import::collision::reading::Reading;
use crate::vocabulary::Sort;

/// Takes the layers of tiles that the level's shape shows to be walls. Returns whether there are any.
pub(super) fn add_walls(
    layers: &[LayerSummary],
    decisions: &mut [Decision],
    evidence: Evidence,
) -> bool {
    let all = || layers.iter().zip(decisions.iter());
    // A game that draws its walls as objects, or marks its tiles, doesn't go by the names of layers.
    let has_drawn_walls = all().any(|(layer, it)| layer.is_of_objects() && it.is_walls());
    let has_marked_walls = all().any(|(layer, it)| {
        it.reading == Some(Reading::OwnWord)
            && layer.walls + layer.shaped > 0
            && !layer.has_only_entities
    });
    let goes_by_names = !has_drawn_walls && !has_marked_walls;

    // If one layer of ground is all over the map, the others are paths and patches on that.
    let is_all_over = |(index, layer): (usize, &LayerSummary)| {
        layer.sort == Sort::Ground && !layer.is_of_objects() && evidence.fills_the_map(index)
    };
    let is_from_above = layers.iter().enumerate().any(is_all_over);

    let mut has_added = false;
    for (index, (layer, decision)) in layers.iter().zip(decisions).enumerate() {
        // A tileset that can't be read may well say which of its tiles block.
        if !has_unmarked_tiles(layer, *decision) || evidence.lacks_a_tileset_of(index) {
            continue;
        }
        let is_covered = || {
            evidence.cover_of_tiles(&evidence.document.layers[index], |_| true).is_mostly_covered()
        };
        let reason = match layer.sort {
            Sort::Walls if !is_covered() => "it is named for walls, and no object covers it",
            Sort::Obstacles if goes_by_names && !is_covered() => "it is named for obstacles",
            Sort::Ground if goes_by_names => {
                let is_walked_over = || is_from_above || evidence.view_of(index) != View::Side;
                if (layer.ledges == 0 && is_walked_over()) || is_covered() {
                    continue;
                }
                "it is named for the ground, and lies as a floor that is seen from the side"
            }
            Sort::Unknown if layer.ledges > 0 && !evidence.has_walls() => {
                "only its special tiles are marked, and nothing else would be a floor"
            }
            _ => continue,
        };
        *decision = Decision::taken(Reading::WALLS, reason);
        has_added = true;
    }
    has_added
}

/// Whether a layer has tiles that are open so far, and that nothing speaks against taking as walls.
pub(super) fn has_unmarked_tiles(layer: &LayerSummary, decision: Decision) -> bool {
    let is_open = matches!(decision.reading, None | Some(Reading::OwnWord | Reading::Told));
    matches!(layer.role, Some(Role::Art | Role::Values))
        && is_open
        && !decision.is_settled
        && layer.plain > 0
        && layer.walls + layer.shaped == 0
        && layer.solid_mark.is_none()
        && !layer.has_parallax
}
