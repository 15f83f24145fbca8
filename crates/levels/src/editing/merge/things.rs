//! Merging what has no cell: entities and free outlines.

use tilehit::{Outline, Vec2};

use super::{Carrier, Side};
use crate::formats::revision::is_same_entity;
use crate::model::{Like, free_outlines, moved_outline, pair_up, without};
use crate::{Entity, Level};

impl Carrier<'_> {
    pub(super) fn outlines(&mut self) {
        let all = |level: &Level| -> Vec<Outline> {
            free_outlines(&level.grid).map(|(_, it)| moved_outline(it, self.offset)).collect()
        };
        let center = |outline: &Outline| outline.bounds().center;
        let [removed, added] = differences(self.bases.map(all), all(self.ours), center);
        let grid = &mut self.merged.level.grid;
        let (ids, theirs): (Vec<_>, Vec<_>) =
            free_outlines(grid).map(|(id, it)| (id, it.clone())).unzip();
        for place in pair_up(&removed, &theirs, center).into_iter().flatten() {
            self.merged.edits += usize::from(grid.remove_outline(ids[place]).is_some());
        }
        for (partner, outline) in pair_up(&added, &theirs, center).into_iter().zip(added) {
            if partner.is_none() && self.belongs(center(&outline)) {
                self.merged.edits +=
                    usize::from(self.merged.level.grid.add_outline(outline).is_ok());
            }
        }
    }

    pub(super) fn entities(&mut self) {
        let all = |level: &Level| {
            let mut entities = level.entities.clone();
            entities.iter_mut().for_each(|entity| entity.map_points(|point| point + self.offset));
            entities
        };
        let position = |entity: &Entity| entity.position;
        let known = [self.bases[0], self.bases[1], self.ours].map(all).concat();
        let [removed, added] = differences(self.bases.map(all), all(self.ours), position);
        let theirs = std::mem::take(&mut self.merged.level.entities);
        let mut added = without(&added, &theirs, position);
        added.retain(|entity| self.belongs(entity.position));

        // What we have changed, and they don't have as it was, they may have changed too.
        let gone = without(&removed, &theirs, position);
        let is_known = pair_up(&theirs, &known, position);
        let is_removed = pair_up(&theirs, &removed, position);
        for (index, entity) in theirs.into_iter().enumerate() {
            let is_conflict = !self.is_part
                && is_known[index].is_none()
                && gone.iter().any(|old| is_same_entity(old, &entity));
            self.merged.conflicts += usize::from(is_conflict);
            if is_removed[index].is_some() || is_conflict && self.winner == Side::Ours {
                self.merged.edits += 1;
                continue;
            }
            if is_conflict {
                added.retain(|ours| !is_same_entity(ours, &entity));
            }
            self.merged.level.entities.push(entity);
        }
        self.merged.edits += added.len();
        self.merged.level.entities.extend(added);
    }

    fn belongs(&self, point: Vec2) -> bool {
        let layout = self.merged.level.grid.layout();
        !self.is_part || layout.cell_at(point).is_some_and(|cell| layout.index_of(cell).is_some())
    }
}

/// Those of either base that we lack, and those of ours that either base lacks.
fn differences<T: Like + Clone>(
    bases: [Vec<T>; 2],
    ours: Vec<T>,
    place: impl Fn(&T) -> Vec2 + Copy,
) -> [Vec<T>; 2] {
    let either = |[first, second]: [Vec<T>; 2]| [without(&second, &first, place), first].concat();
    [
        either(bases.each_ref().map(|base| without(base, &ours, place))),
        either(bases.each_ref().map(|base| without(&ours, base, place))),
    ]
}
