//! The collision that a cell should get when it has drifted from its art.

use std::collections::{BTreeMap, HashMap};

use tilehit::{Cell, Grid, Shape, Tile};

use super::looks::Looks;
use crate::model::CellCollision;
use crate::{Finding, FindingKind, Level};

/// The cells of one look that have the same collision and the same flips.
#[derive(Clone, Copy)]
struct Group {
    count: usize,
    /// The first of these cells.
    example: Cell,
}

/// The groups of one look, by their collision and their flips. A flipped slope is another slope.
type Groups = BTreeMap<(Tile, u32), Group>;

/// For each cell whose collision is missing or stray, what cells of its look mostly have.
pub fn cures(level: &Level, findings: &[Finding]) -> Vec<(Cell, CellCollision)> {
    let Some(looks) = Looks::of(level) else { return Vec::new() };
    let (grid, layout) = (&level.grid, level.grid.layout());
    let mut drifted = Vec::new();
    for finding in findings {
        if matches!(finding.kind, FindingKind::MissingCollision | FindingKind::StrayCollision)
            && let Some(cell) = finding.cell
            && layout.index_of(cell).is_some()
        {
            drifted.push(cell);
        }
    }

    let mut groups_by_look: HashMap<u32, Groups> =
        drifted.iter().map(|&cell| (looks.at(cell), Groups::new())).collect();
    for (cell, tile) in grid.tiles_with_stand_ins() {
        if let Some(groups) = groups_by_look.get_mut(&looks.at(cell)) {
            let key = (tile, looks.flips_at(cell));
            groups.entry(key).or_insert(Group { count: 0, example: cell }).count += 1;
        }
    }

    let mut cures = Vec::new();
    for cell in drifted {
        let groups = &groups_by_look[&looks.at(cell)];
        let Some(example) = best_example(grid, groups, cell, looks.flips_at(cell)) else {
            continue;
        };
        let mut usual = CellCollision::of(grid, example);
        // Collision that comes from a free outline belongs to no cell, so its stand-in is taken.
        if usual.outlines.is_empty() {
            usual.tile = grid.tile_with_stand_ins(example);
        }
        cures.push((cell, usual.moved(layout.cell_corner(cell) - layout.cell_corner(example))));
    }
    cures
}

/// A cell of the largest group that blocks if the drifted tile doesn't, or the other way round.
/// A group with the drifted cell's own flips comes before a larger one, and one with other flips
/// counts only if flipping can't change its collision.
fn best_example(grid: &Grid, groups: &Groups, drifted: Cell, flips: u32) -> Option<Cell> {
    let blocks = |tile: Tile| tile.shape() != Shape::Empty;
    let others = groups.iter().filter(|&(&(tile, its_flips), group)| {
        let has_no_direction = matches!(tile.shape(), Shape::Empty | Shape::Full | Shape::OneWay)
            && grid.outlines_of(group.example).next().is_none();
        blocks(tile) != blocks(grid.tile_with_stand_ins(drifted))
            && (its_flips == flips || has_no_direction)
    });
    let (_, group) =
        others.max_by_key(|((_, its_flips), group)| (*its_flips == flips, group.count))?;
    Some(group.example)
}
