//! The blockers and the corners of a level, sorted into the grid's rows for looking around.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use tilehit::Vec2;

use super::blockers::{Blocker, fill_rows};
use super::walls::Walls;
use crate::plane::{Rect, nearest_cell};

/// A row counts at most this many repeats, so that an edit changes the counts of only a few rows.
const MAX_REPEATS: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Rows {
    pub(super) blockers: Vec<Vec<Blocker>>,
    /// For a look up, and for a look down. A corner is in the row that the box leaves last on such a way.
    pub(super) corners: [Vec<CornerRow>; 2],
    /// The top of each row, and then the bottom of the last.
    pub(super) faces: Vec<f32>,
    pub(super) parts: Parts,
}

#[derive(Clone, Debug, Default)]
pub(super) struct CornerRow {
    /// From left to right.
    pub(super) listed: Vec<Listed>,
    /// The [parts](Parts) of the row that have a corner or a blocker. A beam passes the others at once.
    pub(super) busy_parts: u64,
    pub(super) parts_with_corners: u64,
    /// How many of the rows that a look comes to next have just the same walls, and nothing else. A beam takes
    /// those for one tall row.
    pub(super) repeats: usize,
}

/// A corner in its row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    pub(super) place: Vec2,
    pub(super) id: u32,
}

/// Cuts the level's width into 64 equal parts, one for each bit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parts {
    left: f64,
    parts_a_pixel: f64,
}

impl Parts {
    /// The parts that some spans from left to right touch.
    fn of(self, spans: impl Iterator<Item = [f32; 2]>) -> u64 {
        spans.fold(0, |parts, [left, right]| parts | self.between(left.into(), right.into()))
    }

    /// The parts from one `x` to another that is no further left.
    #[inline]
    pub(super) fn between(self, left: f64, right: f64) -> u64 {
        let [first, last] =
            [left, right].map(|x| ((x - self.left) * self.parts_a_pixel).clamp(0.0, 63.0) as u32);
        (u64::MAX << first) & (u64::MAX >> (63 - last))
    }
}

impl Rows {
    /// Rows with nothing in them yet.
    pub(super) fn new(walls: &Walls) -> Self {
        let layout = walls.grid.layout();
        let (count, bounds) = (layout.size()[1], layout.bounds());
        Self {
            blockers: vec![Vec::new(); count as usize],
            corners: [(); 2].map(|()| vec![CornerRow::default(); count as usize]),
            faces: (0..=count as i32).map(|row| layout.cell_corner([0, row]).y).collect(),
            parts: Parts {
                left: layout.origin().x.into(),
                parts_a_pixel: 64.0 / f64::from(bounds.size.x),
            },
        }
    }

    /// Takes out the corners in a zone, and tells their ids.
    pub(super) fn remove_corners(
        &mut self,
        walls: &Walls,
        zone: Rect,
        mut removed: impl FnMut(u32),
    ) {
        let [for_looks_up, for_looks_down] = &mut self.corners;
        let [up_rows, down_rows] = rows_of_zone(walls, zone);
        for row in &mut for_looks_up[up_rows] {
            row.listed.retain(|corner| !zone.holds(corner.place));
        }
        for row in &mut for_looks_down[down_rows] {
            for corner in row.listed.extract_if(.., |corner| zone.holds(corner.place)) {
                removed(corner.id);
            }
        }
    }

    /// Adds a corner. It is out of order until its zone is [renewed](Self::renew).
    pub(super) fn add_corner(&mut self, walls: &Walls, corner: Listed) {
        for (all, row) in self.corners.iter_mut().zip(rows_of(walls, corner.place)) {
            all[row].listed.push(corner);
        }
    }

    /// Reads the blockers of a changed rectangle again, and sorts the corners of the zone around it.
    pub(super) fn renew(&mut self, walls: &Walls, changed: Rect, zone: Rect) {
        let [_, rows] = changed.cells(walls.grid.layout());
        fill_rows(&mut self.blockers, walls, rows);
        let [_, rows] = zone.grown(walls.half_size() + walls.margins()).cells(walls.grid.layout());
        for all in &mut self.corners {
            for index in rows.clone().map(|row| row as usize) {
                let row = &mut all[index];
                row.listed.sort_by(|a, b| a.place.x.total_cmp(&b.place.x));
                row.parts_with_corners =
                    self.parts.of(row.listed.iter().map(|corner| [corner.place.x; 2]));
                let with_blockers =
                    self.parts.of(self.blockers[index].iter().map(|blocker| blocker.sides));
                row.busy_parts = row.parts_with_corners | with_blockers;
            }
        }
        let first = (*rows.start() as usize).saturating_sub(MAX_REPEATS + 1);
        let last = (*rows.end() as usize + MAX_REPEATS + 1).min(self.blockers.len() - 1);
        for row in first..=last {
            self.count_repeats(0, row, row.wrapping_sub(1));
        }
        for row in (first..=last).rev() {
            self.count_repeats(1, row, row + 1);
        }
    }

    /// `next` is the row that a look one `way` comes to after `row`. Its own count must be up to date.
    fn count_repeats(&mut self, way: usize, row: usize, next: usize) {
        let (all, own) = (&mut self.corners[way], &self.blockers[row]);
        let is_same_wall =
            |(a, b): (&Blocker, &Blocker)| a.sides == b.sides && a.edge.or(b.edge).is_none();
        let is_repeated = self.blockers.get(next).is_some_and(|other| {
            let has_corners = !all[row].listed.is_empty() || !all[next].listed.is_empty();
            !has_corners && own.len() == other.len() && own.iter().zip(other).all(is_same_wall)
        });
        all[row].repeats = if is_repeated { (all[next].repeats + 1).min(MAX_REPEATS) } else { 0 };
    }
}

/// The rows that a corner at a place is listed in: that of the box's bottom, and that of its top.
pub(super) fn rows_of(walls: &Walls, place: Vec2) -> [usize; 2] {
    let growth = Vec2::new(0.0, walls.half_size().y - walls.margin);
    [place + growth, place - growth].map(|edge| nearest_cell(walls.grid.layout(), edge)[1] as usize)
}

fn rows_of_zone(walls: &Walls, zone: Rect) -> [RangeInclusive<usize>; 2] {
    let [first, last] = [zone.min, zone.max].map(|place| rows_of(walls, place));
    [first[0]..=last[0], first[1]..=last[1]]
}
