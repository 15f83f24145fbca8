//! A grid of values, held as the cells in which it differs from another one.

use tilehit::{Cell, Layout, Vec2};

use crate::model::shifted;

/// Cells that follow each other, and that have the same value.
#[derive(Debug)]
struct Run<T> {
    start: usize,
    length: u32,
    value: T,
}

#[derive(Debug)]
pub(super) struct CellsDifference<T> {
    /// What to add to a cell to get the base's.
    offset: [i32; 2],
    runs: Vec<Run<T>>,
}

impl<T: Copy + PartialEq> CellsDifference<T> {
    /// Takes the offset at which the two differ least. `base` answers for cells outside it too.
    pub(super) fn new(
        layout: &Layout,
        value: impl Fn(Cell) -> T,
        base: impl Fn(Cell) -> T,
        offsets: &[[i32; 2]],
    ) -> Self {
        let mut best: Option<Self> = None;
        for &offset in offsets {
            let limit = best.as_ref().map_or(usize::MAX, |best| best.runs.len());
            let mut runs: Vec<Run<T>> = Vec::new();
            for (index, cell) in layout.cells().enumerate() {
                let value = value(cell);
                if value == base(shifted(cell, offset)) {
                    continue;
                }
                if let Some(run) = runs.last_mut()
                    && run.start + run.length as usize == index
                    && run.value == value
                {
                    run.length += 1;
                    continue;
                }
                runs.push(Run { start: index, length: 1, value });
                if runs.len() >= limit {
                    break;
                }
            }
            if runs.len() < limit {
                runs.shrink_to_fit();
                best = Some(Self { offset, runs });
            }
        }
        best.unwrap_or(Self { offset: [0; 2], runs: Vec::new() })
    }

    /// The values row by row, from the same base.
    pub(super) fn values(&self, layout: &Layout, base: impl Fn(Cell) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(layout.cell_count());
        values.extend(layout.cells().map(|cell| base(shifted(cell, self.offset))));
        for run in &self.runs {
            values[run.start..][..run.length as usize].fill(run.value);
        }
        values
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.runs.as_slice())
    }
}

/// The offsets at which a layout's content may lie in the base. `shift` is how far resizing in our
/// editor has moved it. Another program doesn't tell, and has most often kept a corner.
pub(super) fn likely_offsets(layout: &Layout, base: &Layout, shift: Vec2) -> Vec<[i32; 2]> {
    let (distance, tile) = (layout.origin() - base.origin() + shift, layout.tile_size());
    let by_place = [distance.x / tile.x, distance.y / tile.y].map(|cells| cells.round() as i32);
    let [right, bottom] = [0, 1].map(|axis| base.size()[axis] as i32 - layout.size()[axis] as i32);
    let mut offsets = vec![by_place];
    for corner in [[0, 0], [right, 0], [0, bottom], [right, bottom]] {
        if !offsets.contains(&corner) {
            offsets.push(corner);
        }
    }
    offsets
}
