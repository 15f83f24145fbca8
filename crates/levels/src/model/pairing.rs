//! Finds the same entity in two versions of a level.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Entity, pair_up};

/// For each of `own`, the index of the same entity among `others`. No index is used twice.
///
/// An entity is known by its key, or else by its id. One that has neither, or whose key has changed
/// with its file, is the same only as an entity that is alike in everything.
pub(crate) fn same_entities(own: &[Entity], others: &[Entity]) -> Vec<Option<usize>> {
    let mut pairs = Pairs::new(own, others);
    pairs.add_same();
    pairs.partners
}

/// Two lists of entities, and which of them have been found to be the same so far.
pub(crate) struct Pairs<'a> {
    own: &'a [Entity],
    others: &'a [Entity],
    /// For each of `own`, an index in `others`.
    pub(crate) partners: Vec<Option<usize>>,
    is_other_taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    pub(crate) fn new(own: &'a [Entity], others: &'a [Entity]) -> Self {
        let (partners, is_other_taken) = (vec![None; own.len()], vec![false; others.len()]);
        Self { own, others, partners, is_other_taken }
    }

    /// Pairs the entities that are [surely the same](same_entities).
    pub(crate) fn add_same(&mut self) {
        self.add_by(|entity| entity.origin.0.key);
        self.add_by(|entity| Some(entity.id.as_str()).filter(|id| !id.is_empty()));
        self.add_alike();
    }

    /// Pairs each own entity that has no id with the only other one that has its mark.
    pub(crate) fn add_without_ids_by<T: Eq + Hash>(&mut self, mark_of: impl Fn(&'a Entity) -> T) {
        self.add_without_ids(|pairs| pairs.add_by(|entity| Some(mark_of(entity))));
    }

    /// Adds those of the pairs that `add_pairs` finds whose own entity has no id.
    pub(crate) fn add_without_ids(&mut self, add_pairs: impl FnOnce(&mut Self)) {
        let before = self.partners.clone();
        add_pairs(self);
        for (index, entity) in self.own.iter().enumerate() {
            if !entity.id.is_empty()
                && before[index].is_none()
                && let Some(other) = self.partners[index].take()
            {
                self.is_other_taken[other] = false;
            }
        }
    }

    /// Pairs the entities that have the same mark. If several on one side have it, none is paired.
    pub(crate) fn add_by<T: Eq + Hash>(&mut self, mark_of: impl Fn(&'a Entity) -> Option<T>) {
        let (own, others) = self.unpaired();
        let mut with_mark: HashMap<T, [Vec<usize>; 2]> = HashMap::new();
        for index in own {
            if let Some(mark) = mark_of(&self.own[index]) {
                with_mark.entry(mark).or_default()[0].push(index);
            }
        }
        for index in others {
            if let Some(sides) = mark_of(&self.others[index]).and_then(|it| with_mark.get_mut(&it))
            {
                sides[1].push(index);
            }
        }
        for [own, others] in with_mark.into_values() {
            if let ([own], [other]) = (&own[..], &others[..]) {
                self.add(*own, *other);
            }
        }
    }

    /// Pairs the entities that are alike in everything.
    pub(crate) fn add_alike(&mut self) {
        let (own, others) = self.unpaired();
        let own_entities: Vec<&Entity> = own.iter().map(|&index| &self.own[index]).collect();
        let other_entities: Vec<_> = others.iter().map(|&index| &self.others[index]).collect();
        let partners = pair_up(&own_entities, &other_entities, |entity| entity.position);
        for (index, partner) in own.into_iter().zip(partners) {
            if let Some(partner) = partner {
                self.add(index, others[partner]);
            }
        }
    }

    /// The indices of the entities on each side that have no partner yet.
    pub(crate) fn unpaired(&self) -> (Vec<usize>, Vec<usize>) {
        let own = (0..self.own.len()).filter(|&index| self.partners[index].is_none());
        let others = (0..self.others.len()).filter(|&index| !self.is_other_taken[index]);
        (own.collect(), others.collect())
    }

    fn add(&mut self, own: usize, other: usize) {
        self.partners[own] = Some(other);
        self.is_other_taken[other] = true;
    }
}

/// Whether any entity is from another object of the file in one list than in the other.
pub fn have_other_objects(own: &[Entity], others: &[Entity]) -> bool {
    let mut pairs = own.iter().zip(same_entities(own, others));
    pairs.any(|(entity, other)| {
        other.is_some_and(|other| entity.is_from_other_object(&others[other]))
    })
}
