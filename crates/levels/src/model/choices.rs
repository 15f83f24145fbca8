//! Follows the values of LDtk's enums from one version of a project to another.

use std::collections::HashMap;

use super::{Choice, DefinitionIds, Entity, Level, Value};

impl Level {
    /// For each field of an enum that has lost values in a `newer` version, by the field's uid, what
    /// those have become. A value that was deleted becomes the field's default, as in LDtk.
    pub(crate) fn successors_of_choices(
        &self,
        newer: &Self,
    ) -> HashMap<i64, HashMap<String, Value>> {
        let old_choices: HashMap<_, _> = self
            .entity_definitions()
            .iter()
            .filter_map(ids_of)
            .flat_map(|it| &it.choices)
            .collect();
        let mut successors: HashMap<i64, HashMap<String, Value>> = HashMap::new();
        for definition in newer.entity_definitions() {
            let Some(ids) = ids_of(definition) else { continue };
            for (field, new) in &ids.choices {
                let Some(old) = old_choices.get(field).filter(|old| **old != new) else { continue };
                for (place, lost) in old.iter().enumerate().filter(|(_, it)| !is_among(it, new)) {
                    let successor = match renamed(place, old, new) {
                        Some(choice) => Value::Text(choice.name.clone()),
                        None => definition.properties.get(&ids.fields[field]).clone(),
                    };
                    successors.entry(*field).or_default().insert(lost.name.clone(), successor);
                }
            }
        }
        successors
    }

    /// A value that one of the level's entities has, and that a `newer` version's enums have lost.
    pub(crate) fn lost_choice(&self, newer: &Self) -> Option<String> {
        let successors = self.successors_of_choices(newer);
        for entity in self.entities.iter().filter(|_| !successors.is_empty()) {
            for (field, name) in ids_of(entity).iter().flat_map(|ids| &ids.fields) {
                let value = entity.properties.get(name);
                let is_lost =
                    |text: &&str| successors.get(field).is_some_and(|it| it.contains_key(*text));
                if let Some(lost) =
                    value.items().iter().chain([value]).filter_map(Value::as_str).find(is_lost)
                {
                    return Some(lost.to_owned());
                }
            }
        }
        None
    }
}

fn ids_of(entity: &Entity) -> Option<&DefinitionIds> {
    entity.element()?.definition.as_ref()
}

fn is_among(choice: &Choice, others: &[Choice]) -> bool {
    others.iter().any(|other| other.name == choice.name)
}

/// The new value that the old one at a place was renamed to: the one that looks as it did, or else the
/// one in its place.
fn renamed<'a>(place: usize, old: &[Choice], new: &'a [Choice]) -> Option<&'a Choice> {
    let mut alike = new.iter().filter(|it| !is_among(it, old) && it.looks == old[place].looks);
    let only_alike = alike.next().filter(|_| alike.next().is_none());
    only_alike.or(new.get(place).filter(|it| !is_among(it, old)))
}
