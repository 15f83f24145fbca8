//! Decides for the layers when the user has named some, or has given rules.

use std::collections::BTreeSet;

use super::decision::Decision;
use super::summary::LayerSummary;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::import::collision::reading::Reading;
use crate::names::{find_named, is_same_name, list};
use crate::{Meaning, Options, Role, TileRules, Topic};

/// For each layer, whether one of `names` refers to it. A name that refers to none is an error,
/// unless it is from a file for a whole game, whose levels need not all have the same layers.
pub(super) fn which_are_named<'a>(
    layers: &[LayerSummary],
    names: impl IntoIterator<Item = &'a str>,
    is_for_game: bool,
) -> Result<Vec<bool>> {
    let usable: Vec<usize> =
        (0..layers.len()).filter(|&index| layers[index].role != Some(Role::Picture)).collect();
    let known = usable.iter().map(|&index| layers[index].name.as_str());
    let mut is_named = vec![false; layers.len()];
    for name in names.into_iter().collect::<BTreeSet<_>>() {
        let found = find_named(known.clone(), name);
        if found.is_empty() && !is_for_game {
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
pub(super) fn by_request(layers: &[LayerSummary], is_named: Vec<bool>) -> Vec<Decision> {
    let mut decisions = Vec::new();
    for (layer, is_asked) in layers.iter().zip(is_named) {
        decisions.push(if !is_asked {
            Decision::left_out("other layers were asked for")
        } else if layer.has_only_entities && layer.declares_collision() {
            Decision::taken(
                Reading::OwnWord,
                "it was asked for, and some of its entities say what they are",
            )
        } else if layer.has_wall_tile
            && !layer.is_marked_as_collision()
            && !layer.is_named_for_walls()
        {
            Decision::taken(
                Reading::OwnWord,
                "it was asked for, and some of its tiles say that they block",
            )
        } else {
            Decision::taken(Reading::WALLS, "it was asked for")
        });
    }
    decisions
}

/// Decides when there are rules that name no layer. They apply to the layers that are plainly for
/// collision, or else to those of walls, or else to every layer that was painted by hand. Only a few
/// whole names count here, so that a saved rules file means the same whatever words the guess learns.
pub(super) fn for_rules(layers: &[LayerSummary]) -> Vec<Decision> {
    let has_marked = layers.iter().any(LayerSummary::is_just_collision);
    let has_walls = layers.iter().any(LayerSummary::is_just_walls);
    let decide = |layer: &LayerSummary| {
        if layer.is_just_collision() {
            Decision::taken(Reading::WALLS, "it is plainly for collision")
        } else if has_marked {
            Decision::left_out("another layer is plainly for collision")
        } else if layer.is_just_walls() {
            Decision::taken(Reading::WALLS, "it is named for walls")
        } else if has_walls {
            Decision::left_out("another layer is named for walls")
        } else if layer.is_of_objects() {
            Decision::left_out("no rule matches its objects")
        } else if layer.role == Some(Role::Generated) {
            Decision::left_out("the editor derives it from another layer")
        } else {
            Decision::taken(Reading::Ruled, "the rules name no layer, so they apply to all")
        }
    };
    layers.iter().map(decide).collect()
}

/// Has the chosen tile layers read by the rules, and adds the layers that single rules ask for.
pub(super) fn apply_rules(
    rules: &TileRules,
    options: &Options,
    layers: &[LayerSummary],
    decisions: &mut [Decision],
) -> Result<()> {
    let has_own_rule = which_are_named(layers, rules.layers_of_rules(), rules.is_for_game)?;
    // A layer that the options name is the only one to collide.
    let may_add_layers = options.layer.is_none();
    for ((decision, layer), has_own_rule) in decisions.iter_mut().zip(layers).zip(has_own_rule) {
        if decision.reading.is_some() {
            if !layer.is_of_objects() {
                decision.reading = Some(Reading::Ruled);
            }
        } else if may_add_layers && has_own_rule {
            *decision = Decision::taken(Reading::Ruled, "a rule names it");
        } else if may_add_layers && layer.is_of_objects() && layer.declares_collision() {
            *decision = Decision::taken(Reading::Ruled, "a rule matches some of its objects");
        }
    }
    Ok(())
}

/// Gives the layers the meanings that the rules files have for them.
pub(super) fn apply_meanings(
    told: &[(Topic, Meaning)],
    layers: &[LayerSummary],
    decisions: &mut [Decision],
) {
    for (layer, decision) in layers.iter().zip(decisions) {
        let is_about_it = |(topic, _): &&(Topic, Meaning)| {
            let fits = match topic {
                Topic::Layer(_) => matches!(layer.topic, Topic::Layer(_)),
                Topic::Objects(_) => layer.is_of_objects(),
                _ => false,
            };
            fits && is_same_name(topic.name(), &layer.name)
        };
        if let Some(&(_, meaning)) = told.iter().find(is_about_it) {
            let told = Decision::of(meaning, layer, "a rules file says so");
            *decision = Decision { is_settled: true, ..told };
        }
    }
}

/// A class, a value or a property that the user has given a meaning counts in any layer.
pub(super) fn take_layers_with_told_things(layers: &[LayerSummary], decisions: &mut [Decision]) {
    for (layer, decision) in layers.iter().zip(decisions) {
        if decision.reading.is_none() && !decision.is_settled && layer.told > 0 {
            let reading = if decision.is_waiting { Reading::OwnWord } else { Reading::Told };
            *decision = Decision::taken(reading, "a rules file gives some of it a meaning");
        }
    }
}
