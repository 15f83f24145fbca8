//! LDtk's auto-layer rules, which choose tiles by the values around a cell. This module knows no
//! layers and no files: `formats/ldtk/rules.rs` reads the rules, and `generated` applies them.

mod gradients;
mod margins;
mod random;
mod rule;

use std::sync::Arc;

pub(crate) use margins::Margins;
pub(crate) use random::Noise;
pub(crate) use rule::{Condition, Lattice, Rule, StampTile, Values, signs};
use tilehit::Cell;

/// The rules that hold for one layer of one room. All cells and pixels are the room's own.
#[derive(Debug)]
pub(crate) struct AutoRules {
    /// In the order in which they are tried. An earlier rule's tiles are drawn in front.
    rules: Vec<Arc<Rule>>,
    /// Those whose tiles can lie outside the matched cell.
    spreading: Vec<Arc<Rule>>,
    seed: i64,
    /// The side of a cell, in pixels.
    pub(crate) cell_size: i32,
    /// How far from the matched cell a tile can lie.
    pub(crate) spread: Margins,
    /// How far from a value the tiles can lie that depend on it.
    pub(crate) reach: Margins,
}

/// A tile that a rule has placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleTile {
    pub(crate) order: DrawingOrder,
    pub(crate) rule_uid: i64,
    pub(crate) id: u32,
    /// Its top-left corner, in pixels.
    pub(crate) corner: [i32; 2],
    pub(crate) opacity: f64,
}

/// Sorts tiles from the back to the front, which is also their order in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawingOrder {
    /// How many rules come after its own.
    later_rules: u32,
    /// The row and the column of the matched cell.
    pub(crate) row: i32,
    pub(crate) column: i32,
    /// 1 is left to right, and 2 top to bottom.
    pub(crate) flips: u8,
    place_in_stamp: u32,
}

impl AutoRules {
    pub(crate) fn new(rules: Vec<Arc<Rule>>, seed: i64, cell_size: i32) -> Self {
        let (mut seen, mut spread) = (Margins::default(), Margins::default());
        let mut spreading = Vec::new();
        for rule in &rules {
            spread.include(rule.spread.after);
            spread.include(rule.spread.before.map(|cells| -cells));
            if rule.spread != Margins::default() {
                spreading.push(rule.clone());
            }
            let [across, down] = signs(rule.flips);
            for &Condition { step: [columns, rows], .. } in &rule.conditions {
                seen.include([columns, rows]);
                seen.include([columns * across, rows * down]);
            }
        }
        let reach = seen.reversed().plus(spread);
        Self { rules, spreading, seed, cell_size, spread, reach }
    }

    /// Adds the tiles that the rules place for one cell. `value_at` gives `None` beyond the room.
    pub(crate) fn run(
        &self,
        cell: Cell,
        value_at: &impl Fn(Cell) -> Option<u32>,
        tiles: &mut Vec<RuleTile>,
    ) {
        let own_value = value_at(cell);
        for (index, rule) in self.rules.iter().enumerate() {
            if !rule.suits(own_value) {
                continue;
            }
            let mut is_covered = false;
            for flips in 0..=rule.flips {
                if !rule.matches(self.seed, cell, flips, value_at) {
                    continue;
                }
                for (place, tile) in rule.stamp_for(self.seed, cell, flips).iter().enumerate() {
                    let offset = rule.offset_of(tile, self.seed, cell, flips);
                    let corner = [(cell.column, offset[0]), (cell.row, offset[1])].map(|it| {
                        let pixel = i64::from(it.0) * i64::from(self.cell_size) + it.1;
                        pixel.clamp(i32::MIN.into(), i32::MAX.into()) as i32
                    });
                    let order = self.order(index, cell, flips, place);
                    let (rule_uid, opacity) = (rule.uid, rule.opacity);
                    tiles.push(RuleTile { order, rule_uid, id: tile.id, corner, opacity });
                    is_covered |= tile.hides_the_rest;
                }
                if rule.is_final {
                    return;
                }
            }
            if is_covered {
                return;
            }
        }
    }

    /// False if no tile that is placed for a cell lies as far away as a `step` leads.
    /// This is much quicker than running all the rules.
    pub(crate) fn may_spread(
        &self,
        cell: Cell,
        step: [i32; 2],
        value_at: &impl Fn(Cell) -> Option<u32>,
    ) -> bool {
        self.spreading.iter().any(|rule| {
            rule.spread.hold(step)
                && (0..=rule.flips).any(|flips| rule.matches(self.seed, cell, flips, value_at))
        })
    }

    /// The order of a tile that a file has. `None` if its rule doesn't hold here.
    pub(crate) fn order_of(
        &self,
        uid: i64,
        cell: Cell,
        flips: u8,
        id: u32,
    ) -> Option<DrawingOrder> {
        let index = self.rules.iter().position(|rule| rule.uid == uid)?;
        let stamp = self.rules[index].stamp_for(self.seed, cell, flips);
        let place = stamp.iter().position(|tile| tile.id == id).unwrap_or(0);
        Some(self.order(index, cell, flips, place))
    }

    fn order(&self, rule: usize, cell: Cell, flips: u8, place: usize) -> DrawingOrder {
        let later_rules = (self.rules.len() - 1 - rule) as u32;
        let Cell { column, row } = cell;
        DrawingOrder { later_rules, row, column, flips, place_in_stamp: place as u32 }
    }

    /// The ids of all the tiles that the rules can place. An id may come several times.
    pub(crate) fn tile_ids(&self) -> impl Iterator<Item = u32> + '_ {
        self.rules.iter().flat_map(|rule| rule.stamps.iter().flatten()).map(|tile| tile.id)
    }

    /// The most conditions that are tested for one cell, with one more for each rule.
    pub(crate) fn steps_for_a_cell(&self) -> u64 {
        self.rules.iter().map(|rule| rule.conditions.len() as u64 + 1).sum()
    }
}
