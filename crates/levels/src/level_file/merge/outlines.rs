//! Merging free outlines. An outline has no id, so one that was changed is removed and added.

use tilehit::Outline;

use super::merger::Merger;
use crate::Level;
use crate::model::{center_of, free_outlines, moved_outline, pair_up, without};

impl Merger<'_> {
    pub(super) fn merge_free_outlines(&mut self) {
        let in_their_coordinates = |outline: &Outline| {
            moved_outline(outline, self.offset_at(center_of(outline)).unwrap_or(self.offset))
        };
        let outlines_of = |level: &Level| -> Vec<Outline> {
            free_outlines(&level.grid).map(|(_, outline)| in_their_coordinates(outline)).collect()
        };
        let ([as_read, as_saved], ours) =
            (self.bases.both().map(outlines_of), outlines_of(self.ours));
        let lacking = |first: &[Outline], second: &[Outline]| without(first, second, center_of);
        let removed = in_either(lacking(&as_read, &ours), &lacking(&as_saved, &ours));
        let added = in_either(lacking(&ours, &as_read), &lacking(&ours, &as_saved));
        let (their_ids, theirs): (Vec<_>, Vec<_>) =
            free_outlines(&self.merged.level.grid).map(|(id, it)| (id, it.clone())).unzip();

        // The same outline can be there twice, so it matters how many of it each side has.
        let in_both =
            |first: &[Outline], second: &[Outline]| lacking(first, &lacking(first, second));
        let removed = in_both(&removed, &lacking(&theirs, &ours));
        for index in pair_up(&removed, &theirs, center_of).into_iter().flatten() {
            self.merged.level.grid.remove_outline(their_ids[index]);
            self.merged.edits += 1;
        }
        for outline in in_both(&added, &lacking(&ours, &theirs)) {
            if self.merged.level.grid.add_outline(outline).is_ok() {
                self.merged.edits += 1;
            }
        }
    }
}

fn in_either(first: Vec<Outline>, second: &[Outline]) -> Vec<Outline> {
    [without(second, &first, center_of), first].concat()
}
