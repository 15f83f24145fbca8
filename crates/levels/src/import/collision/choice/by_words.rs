//! The first part of the guess: what the names and the marks of the layers and their tiles say.

use super::decision::Decision;
use super::summary::LayerSummary;
use crate::import::collision::reading::Reading;
use crate::vocabulary::Sort;
use crate::{Options, Role};

/// Decides when some layer is marked as collision by its name or a property.
pub(super) fn by_mark(layer: &LayerSummary) -> Decision {
    let is_only_passable = layer.passable > 0 && layer.walls + layer.shaped + layer.ledges == 0;
    if layer.solid_mark == Some(false) {
        Decision::left_out("it is marked as not solid")
    } else if let Some(decision) = by_kind_in_name(layer) {
        decision
    } else if layer.solid_mark == Some(true) {
        Decision::taken(Reading::WALLS, "its class, its group or a property marks it as collision")
    } else if layer.is_marked_as_collision() {
        Decision::taken(Reading::WALLS, "it is named for collision")
    } else if layer.is_of_objects() && is_only_passable {
        Decision::taken(Reading::OwnWord, "some of it says what it is, and none of that blocks")
    } else {
        Decision::left_out("another layer is plainly for collision")
    }
}

/// A name such as `Ladders` speaks for all of a layer, unless some of it says that it is a wall.
fn by_kind_in_name(layer: &LayerSummary) -> Option<Decision> {
    let Sort::Kind(kind) = layer.sort else { return None };
    let speaks = layer.can_collide() && layer.role != Some(Role::Generated) && !layer.has_parallax;
    (speaks && layer.walls == 0 && !layer.has_only_entities)
        .then(|| Decision::taken(Reading::All(kind), "its name says what it is"))
}

/// Decides when nothing was asked for and no layer is marked.
pub(super) fn by_contents(layers: &[LayerSummary], options: &Options) -> Vec<Decision> {
    let are_mostly_walls =
        |layer: &LayerSummary| !layer.has_only_entities && layer.walls > layer.plain;
    let has_wall_objects = layers
        .iter()
        .any(|layer| layer.is_of_objects() && (is_walls(layer) || are_mostly_walls(layer)));
    // A hidden layer is usually a draft, so it is used only if there is nothing else.
    let uses_hidden_layers =
        !layers.iter().any(|layer| is_walls(layer) || (layer.visible && has_usable_data(layer)));
    let has_blocking_data = |layer: &LayerSummary| {
        has_usable_data(layer) && layer.walls + layer.shaped > 0 && !layer.has_only_entities
    };
    // If no layer gives any hint, a layer is taken only if it is the single one of its kind.
    let has_no_hint = !layers.iter().any(|layer| is_walls(layer) || has_blocking_data(layer));
    let is_only = |layer: &LayerSummary, role| {
        let could_be = |it: &&LayerSummary| it.role == Some(role) && !is_scenery_of_values(it);
        could_be(&layer) && layers.iter().filter(could_be).count() == 1
    };
    let decide = |layer: &LayerSummary| {
        let mostly_says_wall = layer.walls > 0 && layer.plain > 0 && layer.walls >= layer.plain;
        let is_all_there_is = has_no_hint && is_background_with_walls(layer);
        if layer.solid_mark == Some(false) {
            Decision::left_out("it is marked as not solid")
        } else if let Some(decision) = by_kind_in_name(layer) {
            decision
        } else if is_walls(layer) && layer.role == Some(Role::Art) && mostly_says_wall {
            Decision::taken(Reading::OwnWord, "most of its tiles say that they block")
        } else if is_walls(layer) && layer.has_spawn && layer.walls > 0 {
            Decision::taken(
                Reading::OwnWord,
                "it has the spawn too, and its walls say what they are",
            )
        } else if is_walls(layer) && (layer.is_of_objects() || !has_wall_objects) {
            Decision::taken(
                Reading::WALLS,
                "it is named for walls, and no layer is plainly for collision",
            )
        } else if layer.has_parallax {
            Decision::left_out("it scrolls with parallax, and so has no fixed place")
        } else if has_no_hint && is_only(layer, Role::Values) && !leaves_no_room(layer) {
            Decision::taken(Reading::WALLS, "it is the level's only IntGrid")
        } else if has_no_hint && is_only(layer, Role::Art) && options.shapes_from_pixels {
            Decision::taken(Reading::WALLS, "it is the only layer to take shapes from")
        } else if !layer.declares_collision() {
            let reason = "nothing in it says that it collides";
            let may_wait = layer.visible || layer.is_of_objects();
            if may_wait { Decision::waiting(reason) } else { Decision::left_out(reason) }
        } else if !has_usable_data(layer) && !is_all_there_is {
            Decision::left_out("its name says that it is no wall, whatever shapes it has")
        } else if layer.visible || layer.is_of_objects() && layer.sort != Sort::Unknown {
            Decision::taken(Reading::OwnWord, "some of it says what it is")
        } else if uses_hidden_layers {
            Decision::taken(
                Reading::OwnWord,
                "some of it says what it is, and no visible layer does",
            )
        } else {
            Decision::left_out("it is hidden")
        }
    };
    layers.iter().map(decide).collect()
}

/// Whether the layer's name makes walls of all of it. Objects are drawn as ground only to stand on.
fn is_walls(layer: &LayerSummary) -> bool {
    let are_drawn_for_it = layer.is_of_objects()
        && layer.goes_by_name()
        && matches!(layer.sort, Sort::Ground | Sort::Obstacles);
    (layer.is_named_for_walls() || are_drawn_for_it) && !layer.has_only_entities
}

/// Whether the layer's contents have collision data, and nothing rules out using it.
fn has_usable_data(layer: &LayerSummary) -> bool {
    // Engines use a tile's shape for picking it up too, and decide by the layer.
    let has_only_hit_boxes = matches!(layer.sort, Sort::Background | Sort::Things)
        && layer.walls + layer.ledges + layer.passable == 0;
    layer.declares_collision()
        && layer.solid_mark.is_none()
        && !layer.has_parallax
        && !has_only_hit_boxes
        && !is_scenery_of_values(layer)
}

/// Whether nothing would be open if all that says nothing in a layer were a wall.
fn leaves_no_room(layer: &LayerSummary) -> bool {
    layer.is_patchwork && layer.plain > 4 * layer.open
}

/// A game that has only one layer of tiles often calls that `Background`.
fn is_background_with_walls(layer: &LayerSummary) -> bool {
    layer.role == Some(Role::Art) && layer.sort == Sort::Background && layer.shaped > 0
}

/// An IntGrid named `Background` only drives the art of the walls behind the player.
fn is_scenery_of_values(layer: &LayerSummary) -> bool {
    layer.role == Some(Role::Values) && matches!(layer.sort, Sort::Background | Sort::Decoration)
}
