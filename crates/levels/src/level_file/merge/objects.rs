//! Merging what lies on no cell: entities and free outlines.

use tilehit::{Outline, Vec2};

use super::merger::{Keep, Merger};
use crate::model::{Like, center_of, free_outlines, moved_outline, pair_up, without};
use crate::{Entity, Level};

/// What we have done to a list of things. A thing that was changed is in both parts.
struct ListChanges<T> {
    /// The things that either base has and we lack.
    removed: Vec<T>,
    /// The things that we have and either base lacks.
    added: Vec<T>,
}

impl<T: Like + Clone> ListChanges<T> {
    fn between([as_read, as_saved]: &[Vec<T>; 2], ours: &[T], place: fn(&T) -> Vec2) -> Self {
        let in_either =
            |first: Vec<T>, second: Vec<T>| [without(&second, &first, place), first].concat();
        Self {
            removed: in_either(without(as_read, ours, place), without(as_saved, ours, place)),
            added: in_either(without(ours, as_read, place), without(ours, as_saved, place)),
        }
    }
}

impl Merger<'_> {
    pub(super) fn merge_free_outlines(&mut self) {
        let outlines_of = |level: &Level| -> Vec<Outline> {
            free_outlines(&level.grid).map(|(_, it)| moved_outline(it, self.offset)).collect()
        };
        let bases = self.bases.both().map(outlines_of);
        let changes = ListChanges::between(&bases, &outlines_of(self.ours), center_of);
        let (their_ids, theirs): (Vec<_>, Vec<_>) =
            free_outlines(&self.merged.level.grid).map(|(id, it)| (id, it.clone())).unzip();

        for index in pair_up(&changes.removed, &theirs, center_of).into_iter().flatten() {
            self.merged.level.grid.remove_outline(their_ids[index]);
            self.merged.edits += 1;
        }
        for outline in without(&changes.added, &theirs, center_of) {
            if self.has_place_for(center_of(&outline))
                && self.merged.level.grid.add_outline(outline).is_ok()
            {
                self.merged.edits += 1;
            }
        }
    }

    pub(super) fn merge_entities(&mut self) {
        let entities_of = |level: &Level| {
            let mut entities = level.entities.clone();
            for entity in &mut entities {
                entity.map_points(|point| point + self.offset);
            }
            entities
        };
        let position = |entity: &Entity| entity.position;
        let (bases, ours) = (self.bases.both().map(entities_of), entities_of(self.ours));
        let changes = ListChanges::between(&bases, &ours, position);
        let theirs = std::mem::take(&mut self.merged.level.entities);
        let mut added = without(&changes.added, &theirs, position);
        added.retain(|entity| self.has_place_for(entity.position));

        // An entity of theirs is in conflict if they have changed it, so that none of our versions
        // has it, and we have changed or removed it too.
        let changed_by_both = without(&changes.removed, &theirs, position);
        let partners_among_known = pair_up(&theirs, &[bases.concat(), ours].concat(), position);
        let partners_among_removed = pair_up(&theirs, &changes.removed, position);
        for (index, entity) in theirs.into_iter().enumerate() {
            let is_in_conflict = !self.is_into_room
                && partners_among_known[index].is_none()
                && changed_by_both.iter().any(|old| old.identity() == entity.identity());
            if is_in_conflict {
                self.merged.conflicts += 1;
            }
            if partners_among_removed[index].is_some()
                || (is_in_conflict && self.keep == Keep::Mine)
            {
                self.merged.edits += 1;
                continue;
            }
            if is_in_conflict {
                added.retain(|ours| ours.identity() != entity.identity());
            }
            self.merged.level.entities.push(entity);
        }
        self.merged.edits += added.len();
        self.merged.level.entities.extend(added);
    }

    /// A room takes only what lies in it. Any other level takes everything.
    fn has_place_for(&self, point: Vec2) -> bool {
        let layout = self.merged.level.grid.layout();
        !self.is_into_room || layout.cell_at(point).is_some_and(|it| layout.index_of(it).is_some())
    }
}
