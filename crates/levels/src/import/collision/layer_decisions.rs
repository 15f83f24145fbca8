//! The ways of deciding whether a layer collides, each with the reasons that it gives the user.
//! `choice` picks the way.

use std::collections::BTreeSet;

use super::layer_summary::LayerSummary;
use super::reading::Reading;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::names::{find_named, list};
use crate::{Options, Role, TileRules};

#[derive(Clone, Copy)]
pub(super) struct Decision {
    /// `None` if the layer is left out.
    pub(super) reading: Option<Reading>,
    pub(super) reason: &'static str,
}

fn left_out(reason: &'static str) -> Decision {
    Decision { reading: None, reason }
}

fn taken(reading: Reading, reason: &'static str) -> Decision {
    Decision { reading: Some(reading), reason }
}

/// The decision for a layer that can't collide, however the layers are chosen.
pub(super) fn never_collides(layer: &LayerSummary) -> Option<Decision> {
    match layer.role {
        Some(Role::Picture) => Some(left_out("it is a picture")),
        None if layer.is_empty => Some(left_out("it has no shapes")),
        _ => None,
    }
}

/// For each layer, whether one of `names` refers to it. A name that refers to none is an error.
fn which_are_named<'a>(
    layers: &[LayerSummary],
    names: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<bool>> {
    let usable: Vec<usize> =
        (0..layers.len()).filter(|&index| layers[index].role != Some(Role::Picture)).collect();
    let known = usable.iter().map(|&index| layers[index].name.as_str());
    let mut is_named = vec![false; layers.len()];
    for name in names.into_iter().collect::<BTreeSet<_>>() {
        let found = find_named(known.clone(), name);
        if found.is_empty() {
            fail!(
                NotFound,
                "there is no layer of tiles or objects named {}; there are {}",
                quoted(name),
                list(known)
            );
        }
        for place in found {
            is_named[usable[place]] = true;
        }
    }
    Ok(is_named)
}

/// Decides when the user has named the layers that collide.
pub(super) fn by_request(layers: &[LayerSummary], names: Vec<&str>) -> Result<Vec<Decision>> {
    let mut decisions = Vec::new();
    for (layer, is_asked) in layers.iter().zip(which_are_named(layers, names)?) {
        decisions.push(if !is_asked {
            left_out("other layers were asked for")
        } else if layer.has_wall_tile
            && !layer.is_marked_as_collision()
            && !layer.is_named_for_walls()
        {
            taken(Reading::OwnWord, "it was asked for, and some of its tiles say that they block")
        } else {
            taken(Reading::AllBlocks, "it was asked for")
        });
    }
    Ok(decisions)
}

/// Decides when some layer is marked as collision by its name or a property.
pub(super) fn by_mark(layer: &LayerSummary) -> Decision {
    match layer.solid_mark {
        Some(true) => {
            taken(Reading::AllBlocks, "its class, its group or a property marks it as collision")
        }
        Some(false) => left_out("it is marked as not solid"),
        None if layer.is_marked_as_collision() => {
            taken(Reading::AllBlocks, "it is named for collision")
        }
        None => left_out("another layer is plainly for collision"),
    }
}

/// Decides when there are rules that name no layer. They apply to the layers that are named for
/// walls, or else to every layer that was painted by hand.
pub(super) fn for_rules(layer: &LayerSummary, has_walls: bool) -> Decision {
    if layer.is_named_for_walls() {
        taken(Reading::AllBlocks, "it is named for walls")
    } else if has_walls {
        left_out("another layer is named for walls")
    } else if layer.is_of_objects() {
        left_out("no rule matches its objects")
    } else if layer.role == Some(Role::Generated) {
        left_out("the editor derives it from another layer")
    } else {
        taken(Reading::Ruled, "the rules name no layer, so they apply to all")
    }
}

/// Has the chosen tile layers read by the rules, and adds the layers that single rules ask for.
pub(super) fn apply_rules(
    rules: &TileRules,
    options: &Options,
    layers: &[LayerSummary],
    decisions: &mut [Decision],
) -> Result<()> {
    let has_own_rule = which_are_named(layers, rules.layers_of_rules())?;
    // A layer that the options name is the only one to collide.
    let may_add_layers = options.layer.is_none();
    for ((decision, layer), has_own_rule) in decisions.iter_mut().zip(layers).zip(has_own_rule) {
        if decision.reading.is_some() {
            if !layer.is_of_objects() {
                decision.reading = Some(Reading::Ruled);
            }
        } else if may_add_layers && has_own_rule {
            *decision = taken(Reading::Ruled, "a rule names it");
        } else if may_add_layers && layer.is_of_objects() && layer.declares_collision {
            *decision = taken(Reading::Ruled, "a rule matches some of its objects");
        }
    }
    Ok(())
}

/// Decides when nothing was asked for and no layer is marked, by what the layers contain.
pub(super) fn by_contents(layers: &[LayerSummary], options: &Options) -> Vec<Decision> {
    // A hidden layer is usually a draft, so it is used only if there is nothing else.
    let uses_hidden_layers = !layers.iter().any(|layer| {
        layer.is_named_for_walls() || (layer.visible && layer.has_usable_collision_data())
    });
    // If no layer gives any hint, a layer is taken only if it is the single one of its kind.
    let has_no_hint =
        uses_hidden_layers && !layers.iter().any(LayerSummary::has_usable_collision_data);
    let count = |role| layers.iter().filter(|layer| layer.role == Some(role)).count();
    let uses_only_int_grid = has_no_hint && count(Role::Values) == 1;
    let uses_only_art = has_no_hint && count(Role::Art) == 1 && options.shapes_from_pixels;
    let decide = |layer: &LayerSummary| {
        if layer.solid_mark == Some(false) {
            left_out("it is marked as not solid")
        } else if layer.is_named_for_walls() {
            taken(
                Reading::AllBlocks,
                "it is named for walls, and no layer is plainly for collision",
            )
        } else if layer.has_parallax {
            left_out("it scrolls with parallax, and so has no fixed place")
        } else if uses_only_int_grid && layer.role == Some(Role::Values) {
            taken(Reading::AllBlocks, "it is the level's only IntGrid")
        } else if uses_only_art && layer.role == Some(Role::Art) {
            taken(Reading::AllBlocks, "it is the only layer to take shapes from")
        } else if !layer.declares_collision {
            left_out("nothing in it says that it collides")
        } else if layer.visible {
            taken(Reading::OwnWord, "some of it says what it is")
        } else if uses_hidden_layers {
            taken(Reading::OwnWord, "some of it says what it is, and no visible layer does")
        } else {
            left_out("it is hidden")
        }
    };
    layers.iter().map(decide).collect()
}
