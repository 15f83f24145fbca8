//! A grid's outlines, to be found by id, by place and by their tile's cell.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::num::NonZeroU32;

use crate::box_tree::{BoxTree, NodeId};
use crate::geometry::Bounds;
use crate::{Cell, Outline, OutlineId, Tags};

/// The indices are tidied when they have this many keys more than the outlines could need.
const MAX_STALE_KEYS: usize = 4096;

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
    /// This index and the next keep the keys of outlines that have been removed, so that putting
    /// those back in a rollback allocates nothing.
    slot_by_id: BTreeMap<OutlineId, Option<u32>>,
    on_tiles: BTreeSet<(Cell, OutlineId)>,
    pub(super) last_number: u32,
    /// Every tag that one of them has, or has had.
    pub(super) tags_ever: Tags,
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
        Some(&self.slots[(*self.slot_by_id.get(&id)?)? as usize].as_ref()?.outline)
    }

    /// Lowest id first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (OutlineId, &Outline)> {
        let entries =
            self.slot_by_id.values().filter_map(|&slot| self.slots[slot? as usize].as_ref());
        entries.map(|entry| (entry.id, &entry.outline))
    }

    /// Removes and adds outlines until the set has those of `source`, under the same ids.
    pub(super) fn change_to(&mut self, source: &Self) {
        self.last_number = source.last_number;
        if self.iter().eq(source.iter()) {
            return;
        }
        for slot in 0..self.slots.len() {
            if let Some(entry) = &self.slots[slot]
                && source.get(entry.id) != Some(&entry.outline)
            {
                self.remove(entry.id);
            }
        }
        for (id, outline) in source.iter() {
            if self.get(id).is_none() {
                self.insert_as(id, outline.clone());
            }
        }
    }

    /// Those that are part of the tiles in some rows of one column, or of one cell.
    pub(super) fn on_tiles(
        &self,
        column: i32,
        [top, bottom]: [i32; 2],
    ) -> impl Iterator<Item = OutlineId> {
        let first = (Cell::new(column, top), OutlineId(NonZeroU32::MIN));
        let last = (Cell::new(column, bottom), OutlineId(NonZeroU32::MAX));
        let keys = self.on_tiles.range(first..=last);
        keys.filter(|&&(cell, id)| self.is_on_tile(id, cell)).map(|&(_, id)| id)
    }

    fn is_on_tile(&self, id: OutlineId, cell: Cell) -> bool {
        self.get(id).and_then(Outline::stand_in).is_some_and(|(own_cell, _)| own_cell == cell)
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
        let slot = self.slot_by_id.get_mut(&id)?.take()?;
        let Entry { outline, leaf, .. } = self.slots[slot as usize].take()?;
        self.free_slots.push(slot);
        self.tree.remove(leaf);
        self.sensor_count -= usize::from(outline.kind().is_sensor());
        self.drop_stale_keys_if_many();
        Some(outline)
    }

    fn drop_stale_keys_if_many(&mut self) {
        // An outline has at most two keys. Waiting for twice that many spreads the cost.
        if self.slot_by_id.len() + self.on_tiles.len() > 4 * self.slots.len() + MAX_STALE_KEYS {
            self.slot_by_id.retain(|_, slot| slot.is_some());
            let mut on_tiles = core::mem::take(&mut self.on_tiles);
            on_tiles.retain(|&(cell, id)| self.is_on_tile(id, cell));
            self.on_tiles = on_tiles;
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let indices = self.slot_by_id.len() * size_of::<(OutlineId, Option<u32>)>()
            + self.on_tiles.len() * size_of::<(Cell, OutlineId)>();
        let corners: usize = self.iter().map(|(_, outline)| outline.heap_bytes()).sum();
        size_of_val(self.slots.as_slice()) + self.tree.heap_bytes() + indices + corners
    }

    pub(super) fn insert_as(&mut self, id: OutlineId, outline: Outline) {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slot_by_id.insert(id, Some(slot));
        self.on_tiles.extend(outline.stand_in().map(|(cell, _)| (cell, id)));
        self.tags_ever |= outline.kind().tags();
        self.sensor_count += usize::from(outline.kind().is_sensor());
        let leaf = self.tree.insert(outline.extent, slot);
        self.slots[slot as usize] = Some(Entry { id, outline, leaf });
    }

    /// A number comes again only after four billion others, and only if it is free then.
    pub(super) fn next_id(&mut self) -> OutlineId {
        loop {
            self.last_number = self.last_number.wrapping_add(1);
            let id = NonZeroU32::new(self.last_number).map(OutlineId);
            if let Some(id) = id.filter(|id| self.get(*id).is_none()) {
                return id;
            }
        }
    }
}
