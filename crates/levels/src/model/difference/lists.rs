//! A list or a map, held as what it doesn't share with another one.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::Range;

use tilehit::{Outline, Vec2};

use crate::model::{Decal, Entity, TileInfo};

/// How many items of the same place are looked at to find an equal one.
const MAX_CANDIDATES: usize = 16;

/// What a list can be made of.
pub trait Item: Clone {
    /// Whether the two are the same in all, also in what `==` ignores.
    fn is_identical(&self, other: &Self) -> bool;
    /// Identical items have the same place, and few others do.
    fn place(&self) -> Vec2;
    /// About how much memory the item holds beyond its own size.
    fn heap_bytes(&self) -> usize;
}

impl Item for Entity {
    fn is_identical(&self, other: &Self) -> bool {
        self == other && self.origin.0 == other.origin.0 && self.shape.0 == other.shape.0
    }

    fn place(&self) -> Vec2 {
        self.position
    }

    fn heap_bytes(&self) -> usize {
        let element = self.element().map_or(0, |it| size_of_val(it) + it.text.len());
        self.name.len() + self.detail_bytes() as usize + element
    }
}

impl Item for Outline {
    fn is_identical(&self, other: &Self) -> bool {
        self == other
    }

    fn place(&self) -> Vec2 {
        self.bounds().center
    }

    fn heap_bytes(&self) -> usize {
        self.corners().len() * size_of::<Vec2>()
    }
}

impl Item for Decal {
    fn is_identical(&self, other: &Self) -> bool {
        self == other
    }

    fn place(&self) -> Vec2 {
        Vec2::new(self.cell.column as f32, self.cell.row as f32)
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

#[derive(Debug)]
enum Piece<T> {
    /// These items of the base.
    Shared(Range<usize>),
    Own(T),
}

/// A list as pieces of a base, with its own items between them.
#[derive(Debug)]
pub struct ListDifference<T>(Vec<Piece<T>>);

impl<T: Item> ListDifference<T> {
    /// Holds `list` as its difference from `base`. No item of the base is used twice.
    pub fn new(list: &[T], base: &[T]) -> Self {
        Self::looking_at(MAX_CANDIDATES, list, base)
    }

    fn looking_at(max_candidates: usize, list: &[T], base: &[T]) -> Self {
        let (mut pieces, mut finder) = (Vec::new(), Finder::new(base));
        for item in list {
            match (finder.take(item, max_candidates), pieces.last_mut()) {
                (Some(index), Some(Piece::Shared(range))) if range.end == index => range.end += 1,
                (Some(index), _) => pieces.push(Piece::Shared(index..index + 1)),
                (None, _) => pieces.push(Piece::Own(item.clone())),
            }
        }
        pieces.shrink_to_fit();
        Self(pieces)
    }

    /// The list, from the same base.
    pub fn list(&self, base: &[T]) -> Vec<T> {
        let mut list = Vec::new();
        for piece in &self.0 {
            match piece {
                Piece::Shared(range) => {
                    list.extend_from_slice(base.get(range.clone()).unwrap_or_default());
                }
                Piece::Own(item) => list.push(item.clone()),
            }
        }
        list
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let mut bytes = size_of_val(self.0.as_slice());
        for piece in &self.0 {
            if let Piece::Own(item) = piece {
                bytes += item.heap_bytes();
            }
        }
        bytes
    }
}

/// A list whose base may be in another order by the time that it is needed, as a grid's outlines are
/// after an undo. The items that only the base has are therefore known by their content.
#[derive(Debug)]
pub(super) struct BagDifference<T> {
    only_in_base: Vec<T>,
    /// Its base is the base without those.
    rest: ListDifference<T>,
}

impl<T: Item> BagDifference<T> {
    pub(super) fn new(list: &[T], base: &[T]) -> Self {
        let only_in_base = without(base, list);
        // Every item of the rest has to be found, or another order would leave out the wrong one.
        let rest = ListDifference::looking_at(usize::MAX, list, &without(base, &only_in_base));
        Self { only_in_base, rest }
    }

    pub(super) fn list(&self, base: &[T]) -> Vec<T> {
        self.rest.list(&without(base, &self.only_in_base))
    }

    pub(super) fn bytes(&self) -> usize {
        let items = self.only_in_base.iter().map(|item| size_of::<T>() + item.heap_bytes());
        self.rest.bytes() + items.sum::<usize>()
    }
}

fn without<T: Item>(list: &[T], unwanted: &[T]) -> Vec<T> {
    let mut finder = Finder::new(list);
    for item in unwanted {
        // The order of the unwanted items says nothing, so that the result doesn't depend on it.
        finder.take_by_place(item, usize::MAX);
    }
    list.iter().zip(finder.is_taken).filter(|(_, taken)| !taken).map(|(it, _)| it.clone()).collect()
}

/// Finds items in a list, each at most once.
struct Finder<'a, T> {
    list: &'a [T],
    is_taken: Vec<bool>,
    /// The index after that of the last find. Most often the next item is there.
    next: usize,
    /// This is filled when it is first needed.
    by_place: HashMap<[u32; 2], VecDeque<usize>>,
}

impl<'a, T: Item> Finder<'a, T> {
    fn new(list: &'a [T]) -> Self {
        Self { list, is_taken: vec![false; list.len()], next: 0, by_place: HashMap::new() }
    }

    fn take(&mut self, item: &T, max_candidates: usize) -> Option<usize> {
        let is_next = self.list.get(self.next).is_some_and(|next| next.is_identical(item));
        if !is_next || self.is_taken[self.next] {
            self.next = self.take_by_place(item, max_candidates)?;
        }
        self.is_taken[self.next] = true;
        self.next += 1;
        Some(self.next - 1)
    }

    fn take_by_place(&mut self, item: &T, max_candidates: usize) -> Option<usize> {
        let key_of = |item: &T| item.place().to_array().map(f32::to_bits);
        if self.by_place.is_empty() {
            for (index, item) in self.list.iter().enumerate() {
                self.by_place.entry(key_of(item)).or_default().push_back(index);
            }
        }
        let candidates = self.by_place.get_mut(&key_of(item))?;
        while candidates.front().is_some_and(|&index| self.is_taken[index]) {
            candidates.pop_front();
        }
        let is_it = |&index: &usize| !self.is_taken[index] && self.list[index].is_identical(item);
        let index = candidates.iter().copied().take(max_candidates).find(is_it)?;
        self.is_taken[index] = true;
        Some(index)
    }
}

/// A map as the entries in which it differs from a base. `None` is for a key that only the base has.
#[derive(Debug)]
pub(super) struct MapDifference<K, V>(Vec<(K, Option<V>)>);

impl<K: Ord + Copy, V: Clone> MapDifference<K, V> {
    pub(super) fn new(
        map: &BTreeMap<K, V>,
        base: &BTreeMap<K, V>,
        is_identical: impl Fn(&V, &V) -> bool,
    ) -> Self {
        let mut entries = Vec::new();
        for (key, value) in map {
            if !base.get(key).is_some_and(|other| is_identical(value, other)) {
                entries.push((*key, Some(value.clone())));
            }
        }
        entries.extend(base.keys().filter(|key| !map.contains_key(key)).map(|key| (*key, None)));
        entries.shrink_to_fit();
        Self(entries)
    }

    pub(super) fn map(&self, base: &BTreeMap<K, V>) -> BTreeMap<K, V> {
        let mut map = base.clone();
        for (key, value) in &self.0 {
            match value {
                Some(value) => map.insert(*key, value.clone()),
                None => map.remove(key),
            };
        }
        map
    }

    pub(super) fn bytes(&self, heap_bytes: impl Fn(&V) -> usize) -> usize {
        let values = self.0.iter().filter_map(|(_, value)| value.as_ref());
        size_of_val(self.0.as_slice()) + values.map(heap_bytes).sum::<usize>()
    }
}

pub(super) fn tile_heap_bytes(tile: &TileInfo) -> usize {
    let pixels = tile.image.as_ref().map_or(0, |image| size_of_val(image.pixels()));
    pixels + outlines_bytes(&tile.outlines)
}

/// About how much memory some outlines take.
pub fn outlines_bytes(outlines: &[Outline]) -> usize {
    size_of_val(outlines) + outlines.iter().map(Item::heap_bytes).sum::<usize>()
}
