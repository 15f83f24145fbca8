//! Chooses the drift that can be fixed without asking. A wall that stands beside its art, a fence that
//! can't be seen and a secret passage all look like drift, so most of what is found is left alone.

use std::collections::{HashMap, HashSet};

use tilehit::{Cell, Shape};

use super::find;
use super::looks::{Looks, Tally};
use crate::model::{CellRange, shifted};
use crate::{Finding, FindingKind, Layer, Level, Role};

/// Drift is the exception. Unless a level has this many blocking cells for each one that has drifted,
/// its collision doesn't follow its art, or the layer that was taken for collision means something else.
const MIN_WALLS_FOR_EACH: usize = 20;
/// A small level may have up to [`FEW_CELLS`] drifted cells with fewer blocking ones.
const MIN_WALLS_FOR_EACH_OF_FEW: usize = 5;
const FEW_CELLS: usize = 8;
/// At least this many cells with the same art must agree for each one that has drifted.
const MIN_ODDS: usize = 10;
/// A longer run of drifted cells that touches other walls was most likely drawn on purpose.
const MAX_CELLS_AT_A_WALL: usize = 2;

/// A cell's neighbours, in order round it. Those at even indices share a side with it.
const AROUND: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// The findings of missing and stray collision that are surely mistakes.
pub fn certain_drift(level: &Level) -> Vec<Finding> {
    let mut findings = find(level);
    findings.retain(|finding| {
        matches!(finding.kind, FindingKind::MissingCollision | FindingKind::StrayCollision)
    });
    let walls = level.grid.layout().cells().filter(|&cell| blocks(level, cell)).count();
    let for_each =
        if findings.len() > FEW_CELLS { MIN_WALLS_FOR_EACH } else { MIN_WALLS_FOR_EACH_OF_FEW };
    if walls < for_each * findings.len() {
        return Vec::new();
    }

    let mut unvisited: HashMap<Cell, FindingKind> =
        findings.iter().filter_map(|finding| Some((finding.cell?, finding.kind))).collect();
    let mut certain = HashSet::new();
    for finding in &findings {
        if let Some(cell) = finding.cell
            && unvisited.remove(&cell).is_some()
        {
            let patch = patch_around(cell, finding.kind, &mut unvisited);
            if is_certain(level, &patch, finding.kind) {
                certain.extend(patch);
            }
        }
    }
    let Some(looks) = Looks::of(level) else { return Vec::new() };
    let has_long_odds = |cell: Cell| {
        let Tally { blocking, open } = looks.tally(looks.at(cell));
        blocking.max(open) >= MIN_ODDS * blocking.min(open)
    };
    let markers = usual_markers(level);
    // Another marker than the usual one may mean something to the game, such as a player's start.
    let has_usual_marker = |cell: Cell| {
        markers.iter().all(|&(layer, offset, usual)| {
            layer.tile(shifted(cell, offset)).id().is_none_or(|id| id == usual)
        })
    };
    certain.retain(|&cell| has_long_odds(cell) && has_usual_marker(cell));
    findings.retain(|it| it.cell.is_some_and(|cell| certain.contains(&cell)));
    findings
}

/// Each layer of markers, with what to add to a cell of the grid to get its own, and its commonest id.
fn usual_markers(level: &Level) -> Vec<(&Layer, [i32; 2], u32)> {
    let mut usual = Vec::new();
    for layer in level.layers.iter().filter(|layer| layer.role == Role::Collision) {
        let mut counts: HashMap<u32, usize> = HashMap::new();
        for id in layer.painted().filter_map(|(_, tile)| tile.id()) {
            *counts.entry(id).or_default() += 1;
        }
        if let Some((id, _)) = counts.into_iter().max_by_key(|&(id, count)| (count, id))
            && let Some(offset) = layer.offset_from(level.grid.layout())
        {
            usual.push((layer, offset, id));
        }
    }
    usual
}

/// The drifted cells of one kind that are connected to a cell. They are taken out of `unvisited`.
fn patch_around(
    start: Cell,
    kind: FindingKind,
    unvisited: &mut HashMap<Cell, FindingKind>,
) -> HashSet<Cell> {
    let (mut patch, mut waiting) = (HashSet::from([start]), vec![start]);
    while let Some(cell) = waiting.pop() {
        for neighbour in AROUND.map(|step| shifted(cell, step)) {
            if unvisited.get(&neighbour) == Some(&kind) {
                unvisited.remove(&neighbour);
                patch.insert(neighbour);
                waiting.push(neighbour);
            }
        }
    }
    patch
}

fn is_certain(level: &Level, patch: &HashSet<Cell>, kind: FindingKind) -> bool {
    if patch
        .iter()
        .any(|&cell| is_beside_a_drawn_shape(level, cell) || is_under_an_entity(level, cell))
    {
        return false;
    }
    let mut neighbours = patch.iter().flat_map(|&cell| AROUND.map(|step| shifted(cell, step)));
    let stands_free = neighbours.all(|cell| patch.contains(&cell) || !is_closed(level, cell));
    if stands_free {
        return true;
    }
    let opens_a_way = kind == FindingKind::StrayCollision
        && patch.iter().any(|&cell| separates_open_cells(level, cell));
    patch.len() <= MAX_CELLS_AT_A_WALL && !opens_a_way
}

/// Whether a blocking cell keeps the open cells around it apart, or keeps them from the border.
fn separates_open_cells(level: &Level, cell: Cell) -> bool {
    let around = AROUND.map(|step| shifted(cell, step));
    if around.iter().any(|&neighbour| level.grid.layout().index_of(neighbour).is_none()) {
        return true;
    }
    let closed = around.map(|neighbour| is_closed(level, neighbour));
    let open_runs = (0..8).filter(|&index| closed[index] && !closed[(index + 1) % 8]).count();
    open_runs > 1
}

/// An object of collision is drawn with no regard to the art, so a gap beside one may well be meant.
fn is_beside_a_drawn_shape(level: &Level, cell: Cell) -> bool {
    let around = CellRange::around(&[cell]).grown(1).bounds(level.grid.layout());
    level.source.fixed_outlines.iter().any(|outline| outline.bounds().overlaps(around))
}

/// A gap under an entity may well be a door.
fn is_under_an_entity(level: &Level, cell: Cell) -> bool {
    let layout = level.grid.layout();
    level.entities.iter().any(|entity| {
        entity.aabb().overlaps(layout.cell_bounds(cell))
            || layout.cell_at(entity.position) == Some(cell)
    })
}

fn is_closed(level: &Level, cell: Cell) -> bool {
    level.grid.layout().index_of(cell).is_none() || blocks(level, cell)
}

fn blocks(level: &Level, cell: Cell) -> bool {
    level.grid.tile_with_stand_ins(cell).shape() != Shape::Empty
}
