//! Each way of choosing the layers that collide, with the reasons that it gives.

use super::facts::Facts;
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

fn out(reason: &'static str) -> Decision {
    Decision { reading: None, reason }
}

fn taken(reading: Reading, reason: &'static str) -> Decision {
    Decision { reading: Some(reading), reason }
}

/// The reasons for leaving it out that hold at every step.
pub(super) fn out_of_the_question(layer: &Facts) -> Option<Decision> {
    match layer.role {
        Some(Role::Picture) => Some(out("it is a picture")),
        None if layer.is_empty => Some(out("it has no shapes")),
        _ => None,
    }
}

/// For each layer, whether it has one of some names.
pub(super) fn find<'a>(
    facts: &[Facts],
    names: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<bool>> {
    let usable: Vec<_> =
        facts.iter().enumerate().filter(|(_, layer)| layer.role != Some(Role::Picture)).collect();
    let known = usable.iter().map(|(_, layer)| layer.name.as_str());
    let mut is_named = vec![false; facts.len()];
    for name in names.into_iter().collect::<std::collections::BTreeSet<_>>() {
        let found = find_named(known.clone(), name);
        if found.is_empty() {
            fail!(
                NotFound,
                "there is no layer of tiles or objects named {}; there are {}",
                quoted(name),
                list(known)
            );
        }
        found.into_iter().for_each(|place| is_named[usable[place].0] = true);
    }
    Ok(is_named)
}

pub(super) fn as_asked(layer: &Facts, is_asked: bool) -> Decision {
    if !is_asked {
        out("other layers were asked for")
    } else if layer.has_wall_tile && !layer.is_plain() && !layer.is_walls() {
        taken(Reading::OwnWord, "it was asked for, and some of its tiles say that they block")
    } else {
        taken(Reading::AllBlocks, "it was asked for")
    }
}

pub(super) fn by_plain_marks(layer: &Facts) -> Decision {
    match layer.solid_mark {
        Some(true) => {
            taken(Reading::AllBlocks, "its class, its group or a property marks it as collision")
        }
        Some(false) => out("it is marked as not solid"),
        None if layer.is_plain() => taken(Reading::AllBlocks, "it is named for collision"),
        None => out("another layer is plainly for collision"),
    }
}

/// With no layer named, rules apply to the walls, or else to all that was painted.
pub(super) fn for_rules(layer: &Facts, has_walls: bool) -> Decision {
    match layer.role {
        _ if layer.is_walls() => taken(Reading::AllBlocks, "it is named for walls"),
        _ if has_walls => out("another layer is named for walls"),
        None => out("no rule matches its objects"),
        Some(Role::Generated) => out("the editor derives it from another layer"),
        Some(_) => taken(Reading::Ruled, "the rules name no layer, so they apply to all"),
    }
}

pub(super) fn apply_rules(
    rules: &TileRules,
    options: &Options,
    facts: &[Facts],
    decisions: &mut [Decision],
) -> Result<()> {
    let has_own_rule = find(facts, rules.layers_of_rules())?;
    let may_add = options.layer.is_none();
    for ((decision, layer), has_own_rule) in decisions.iter_mut().zip(facts).zip(has_own_rule) {
        if decision.reading.is_none() && may_add && has_own_rule {
            *decision = taken(Reading::Ruled, "a rule names it");
        } else if decision.reading.is_none()
            && may_add
            && layer.role.is_none()
            && layer.says_something
        {
            *decision = taken(Reading::Ruled, "a rule matches some of its objects");
        } else if decision.reading.is_some() && layer.role.is_some() {
            decision.reading = Some(Reading::Ruled);
        }
    }
    Ok(())
}

pub(super) fn by_what_is_said(facts: &[Facts], options: &Options) -> Vec<Decision> {
    // A hidden layer is usually a draft.
    let hidden_count =
        !facts.iter().any(|layer| layer.is_walls() || layer.visible && layer.speaks());
    let nothing_is_said = hidden_count && !facts.iter().any(Facts::speaks);
    let only = |role| {
        let count = facts.iter().filter(|layer| layer.role == Some(role)).count();
        move |layer: &Facts| nothing_is_said && count == 1 && layer.role == Some(role)
    };
    let (is_only_grid, is_only_art) = (only(Role::Values), only(Role::Art));
    let decide = |layer: &Facts| {
        if layer.solid_mark == Some(false) {
            out("it is marked as not solid")
        } else if layer.is_walls() {
            taken(
                Reading::AllBlocks,
                "it is named for walls, and no layer is plainly for collision",
            )
        } else if layer.has_parallax {
            out("it scrolls with parallax, and so has no fixed place")
        } else if is_only_grid(layer) {
            taken(Reading::AllBlocks, "it is the level's only IntGrid")
        } else if is_only_art(layer) && options.shapes_from_pixels {
            taken(Reading::AllBlocks, "it is the only layer to take shapes from")
        } else if !layer.says_something {
            out("nothing in it says that it collides")
        } else if layer.visible {
            taken(Reading::OwnWord, "some of it says what it is")
        } else if hidden_count {
            taken(Reading::OwnWord, "some of it says what it is, and no visible layer does")
        } else {
            out("it is hidden")
        }
    };
    facts.iter().map(decide).collect()
}
