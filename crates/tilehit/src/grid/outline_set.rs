//! A grid's outlines, to be found by id, by place and by their tile's cell.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::num::NonZeroU32;

use crate::box_tree::{BoxTree, NodeId};
use crate::geometry::Bounds;
use crate::{Cell, Outline, OutlineId};

#[derive(Clone)]
struct Entry {
    id: OutlineId,
    outline: Outline,
    leaf: NodeId,
}

#[derive(Clone, Default)]
pub(crate) struct OutlineSet {
    /// The tree's items are places in this.
    slots: Vec<Option<Entry>>,
    free_slots: Vec<u32>,
    tree: BoxTree,
    slot_by_id: BTreeMap<OutlineId, u32>,
    on_tiles: BTreeSet<(Cell, OutlineId)>,
    pub(super) last_number: u32,
    /// How many of them kill or have a tag.
    pub(crate) sensor_count: usize,
}

impl OutlineSet {
    /// Calls `visit` with each outline whose bounds are `wanted`, until it gives something. The
    /// order depends on the past, so no result may depend on it.
    #[inline(always)]
    pub(crate) fn find<'a, T>(
        &'a self,
        wanted: impl Fn(Bounds) -> bool,
        mut visit: impl FnMut(OutlineId, &'a Outline) -> Option<T>,
    ) -> Option<T> {
        self.tree.find(wanted, |slot| {
            let entry = self.slots[slot as usize].as_ref()?;
            visit(entry.id, &entry.outline)
        })
    }

    #[inline(always)]
    pub(crate) fn for_each<'a>(
        &'a self,
        wanted: impl Fn(Bounds) -> bool,
        mut visit: impl FnMut(OutlineId, &'a Outline),
    ) {
        self.find(wanted, |id, outline| {
            visit(id, outline);
            None::<()>
        });
    }

    pub(super) fn get(&self, id: OutlineId) -> Option<&Outline> {
        Some(&self.slots[*self.slot_by_id.get(&id)? as usize].as_ref()?.outline)
    }

    /// Lowest id first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (OutlineId, &Outline)> {
        let entries =
            self.slot_by_id.values().filter_map(|&slot| self.slots[slot as usize].as_ref());
        entries.map(|entry| (entry.id, &entry.outline))
    }

    /// Whether the ids are the same too, and those that are still to come.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.last_number == other.last_number && self.iter().eq(other.iter())
    }

    /// Those that are part of the tiles in some rows of one column, or of one cell.
    pub(super) fn on_tiles(
        &self,
        column: i32,
        [top, bottom]: [i32; 2],
    ) -> impl Iterator<Item = OutlineId> {
        let first = (Cell::new(column, top), OutlineId(NonZeroU32::MIN));
        let last = (Cell::new(column, bottom), OutlineId(NonZeroU32::MAX));
        self.on_tiles.range(first..=last).map(|&(_, id)| id)
    }

    /// A set with the same ids, and each outline changed.
    pub(super) fn try_map<E>(
        &self,
        change: impl Fn(&Outline) -> Result<Outline, E>,
    ) -> Result<Self, E> {
        let mut set = Self { last_number: self.last_number, ..Self::default() };
        for (id, outline) in self.iter() {
            set.insert_as(id, change(outline)?);
        }
        Ok(set)
    }

    pub(super) fn remove(&mut self, id: OutlineId) -> Option<Outline> {
        let slot = self.slot_by_id.remove(&id)?;
        let Entry { outline, leaf, .. } = self.slots[slot as usize].take()?;
        self.free_slots.push(slot);
        self.tree.remove(leaf);
        if let Some((cell, _)) = outline.stand_in() {
            self.on_tiles.remove(&(cell, id));
        }
        self.sensor_count -= usize::from(outline.kind().is_sensor());
        Some(outline)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let indices = self.slot_by_id.len() * size_of::<(OutlineId, u32)>()
            + self.on_tiles.len() * size_of::<(Cell, OutlineId)>();
        let corners: usize = self.iter().map(|(_, outline)| outline.heap_bytes()).sum();
        size_of_val(self.slots.as_slice()) + self.tree.heap_bytes() + indices + corners
    }

    pub(super) fn insert_as(&mut self, id: OutlineId, outline: Outline) {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slot_by_id.insert(id, slot);
        self.on_tiles.extend(outline.stand_in().map(|(cell, _)| (cell, id)));
        self.sensor_count += usize::from(outline.kind().is_sensor());
        let leaf = self.tree.insert(outline.extent, slot);
        self.slots[slot as usize] = Some(Entry { id, outline, leaf });
    }

    /// A number comes again only after four billion others, and only if it is free then.
    pub(super) fn next_id(&mut self) -> OutlineId {
        loop {
            self.last_number = self.last_number.wrapping_add(1);
            let id = NonZeroU32::new(self.last_number).map(OutlineId);
            if let Some(id) = id.filter(|id| !self.slot_by_id.contains_key(id)) {
                return id;
            }
        }
    }
}
