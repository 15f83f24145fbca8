//! One rule: in which cells it matches, and which tiles it then places.

use std::sync::Arc;

use tilehit::Cell;

use super::Margins;
use super::random::{self, Noise};

/// A pattern of values, and the tiles for a cell that has this pattern around it.
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) uid: i64,
    /// The nearest cells come first, since those rule out the most.
    pub(crate) conditions: Vec<Condition>,
    /// The value of a cell beyond the level. With `None`, no condition holds there.
    pub(crate) outside: Option<u32>,
    /// The ways in which the pattern is also tried mirrored: 1 left to right, and 2 top to bottom.
    pub(crate) flips: u8,
    /// From 0 to 1.
    pub(crate) chance: f64,
    pub(crate) noise: Option<Noise>,
    pub(crate) lattice: Lattice,
    /// One of these is picked at random. There is at least one.
    pub(crate) stamps: Vec<Vec<StampTile>>,
    /// The least and the most pixels by which the tiles are moved, for each axis.
    pub(crate) shifts: [[i32; 2]; 2],
    pub(crate) opacity: f64,
    /// No later rule, and no other flip of this one, applies to a cell that it has matched.
    pub(crate) is_final: bool,
    /// How far from the matched cell its tiles can lie.
    pub(crate) spread: Margins,
}

/// What one cell of a pattern must hold, or must not.
#[derive(Debug)]
pub(crate) struct Condition {
    pub(crate) step: [i32; 2],
    pub(crate) values: Values,
    pub(crate) is_wanted: bool,
}

impl Condition {
    #[inline]
    fn holds_for(&self, value: u32) -> bool {
        let is_there = match &self.values {
            Values::Any => value != 0,
            Values::One(one) => value == *one,
            Values::Group(group) => group.binary_search(&value).is_ok(),
        };
        is_there == self.is_wanted
    }
}

#[derive(Debug)]
pub(crate) enum Values {
    /// Any value but 0.
    Any,
    One(u32),
    /// These are sorted.
    Group(Arc<[u32]>),
}

/// One tile of those that a rule places together.
#[derive(Debug)]
pub(crate) struct StampTile {
    pub(crate) id: u32,
    /// From the matched cell, in pixels.
    pub(crate) offset: [i32; 2],
    /// It covers the tiles of all later rules, so those are left out.
    pub(crate) hides_the_rest: bool,
}

/// The cells that a rule is tried in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// The columns and the rows from one such cell to the next. Both are at least 1.
    pub(crate) period: [i64; 2],
    pub(crate) start: [i64; 2],
    /// The axis along which every other line of such cells is moved by one, as on a checkerboard.
    pub(crate) staggered: Option<usize>,
}

impl Lattice {
    fn has(&self, cell: Cell) -> bool {
        if self.period == [1, 1] {
            return true;
        }
        let place = [cell.column, cell.row].map(i64::from);
        (0..2).all(|axis| {
            let mut start = self.start[axis];
            if self.staggered == Some(axis) {
                start = -(place[1 - axis] / self.period[1 - axis] % 2);
            }
            (place[axis] - start) % self.period[axis] == 0
        })
    }
}

impl Rule {
    /// False if a cell's own value is enough to tell that the rule doesn't match there.
    #[inline]
    pub(super) fn suits(&self, own_value: Option<u32>) -> bool {
        match (self.conditions.first(), own_value) {
            (Some(middle @ Condition { step: [0, 0], .. }), Some(value)) => middle.holds_for(value),
            _ => true,
        }
    }

    /// Whether the rule matches in a cell, with its pattern mirrored by `flips`. `value_at` gives
    /// `None` beyond the level.
    #[inline]
    pub(super) fn matches(
        &self,
        seed: i64,
        cell: Cell,
        flips: u8,
        value_at: &impl Fn(Cell) -> Option<u32>,
    ) -> bool {
        if flips & !self.flips != 0 {
            return false;
        }
        let [across, down] = signs(flips);
        for condition in &self.conditions {
            let step = condition.step;
            let other = Cell::new(cell.column + step[0] * across, cell.row + step[1] * down);
            let Some(value) = value_at(other).or(self.outside) else { return false };
            if !condition.holds_for(value) {
                return false;
            }
        }
        let percentile = || random::below(100, seed.wrapping_add(self.uid), cell) as f64;
        self.lattice.has(cell)
            && (self.chance >= 1.0 || percentile() < self.chance * 100.0)
            && self.noise.is_none_or(|noise| noise.covers(seed, cell))
    }

    /// The tiles that it picks for a cell.
    pub(super) fn stamp_for(&self, seed: i64, cell: Cell, flips: u8) -> &[StampTile] {
        let seed = seed.wrapping_add(self.uid).wrapping_add(flips.into());
        &self.stamps[random::below(self.stamps.len() as i64, seed, cell) as usize]
    }

    /// How far a tile of its stamp lies from the matched cell, in pixels.
    pub(super) fn offset_of(&self, tile: &StampTile, seed: i64, cell: Cell, flips: u8) -> [i64; 2] {
        // The shift downwards is the same for all flips.
        let salts = [flips.into(), 1];
        [0, 1].map(|axis| {
            let [least, most] = self.shifts[axis].map(i64::from);
            let seed = seed.wrapping_add(self.uid).wrapping_add(salts[axis]);
            let shift = least + random::below(most - least + 1, seed, cell);
            (i64::from(tile.offset[axis]) + shift) * i64::from(signs(flips)[axis])
        })
    }
}

/// For each axis, -1 if it is mirrored and 1 if it isn't.
#[inline]
pub(crate) fn signs(flips: u8) -> [i32; 2] {
    [if flips & 1 == 0 { 1 } else { -1 }, if flips & 2 == 0 { 1 } else { -1 }]
}
