//! Collision that no longer matches the art.
//!
//! Cells are compared by their look: the tiles of all art layers together. So a bridge over water
//! or a wall over grass is judged by its own kind, and not by the water or the grass.

use std::collections::HashMap;

use tilehit::{Cell, Shape};

use super::finding::{Finding, FindingKind, capped};
use crate::io::escape::quoted;
use crate::{Layer, Level, Role};

/// A look sets a rule if at least this many cells follow it.
const MIN_AGREEING: usize = 5;
/// Wall art without collision is a mistake if it has this many cells against it for each.
const MIN_ODDS_FOR_MISSING: usize = 2;
/// Collision on other art needs longer odds, since people fence off floors on purpose.
const MIN_ODDS_FOR_STRAY: usize = 5;
/// Invisible walls are often meant. They are drift only if they are few, also beside those seen.
const MAX_INVISIBLE_WALLS: usize = 8;
const MIN_SEEN_WALLS_FOR_EACH: usize = 12;
/// The look of a cell with no art.
const UNPAINTED: usize = 0;

/// An art layer, with what to add to a cell of the grid to get its own.
struct Art<'a>(&'a Layer, [i32; 2]);

impl Art<'_> {
    fn id_at(&self, cell: Cell) -> Option<u32> {
        let Self(layer, [columns, rows]) = self;
        layer.tile([cell.column + columns, cell.row + rows]).id()
    }
}

pub(super) fn find(level: &Level) -> Vec<Finding> {
    let shown = level.layers.iter().filter(|layer| layer.role == Role::Art && layer.visible);
    let art: Vec<_> = shown
        .filter_map(|layer| Some(Art(layer, layer.offset_from(level.grid.layout())?)))
        .collect();
    let has = |role| level.layers.iter().any(|layer| layer.role == role);
    if art.is_empty() || !has(Role::Collision) && !level.source.has_collision_objects {
        return Vec::new();
    }

    let (looks, look_count) = looks(level, &art);
    let cells =
        || level.grid.tiles().map(|(cell, tile)| (cell, tile.shape() != Shape::Empty)).zip(&looks);
    let mut counts = vec![[0_usize; 2]; look_count];
    for ((_, blocks), &look) in cells() {
        counts[look as usize][usize::from(blocks)] += 1;
    }
    let seen_walls: usize = counts.iter().skip(1).map(|[_, blocking]| blocking).sum();
    // Where the editor draws the walls itself, they need no other art.
    let walls_are_drawn = has(Role::Generated);

    let mut is_noted = vec![false; look_count];
    capped(cells().filter_map(|((cell, blocks), &look)| {
        let look = look as usize;
        let like_this = counts[look][usize::from(blocks)];
        let against = counts[look][usize::from(!blocks)];
        let are_many =
            like_this > MAX_INVISIBLE_WALLS || seen_walls < MIN_SEEN_WALLS_FOR_EACH * like_this;
        let is_meant = match (look, blocks) {
            (UNPAINTED, true) => walls_are_drawn || are_many,
            (UNPAINTED, false) | (_, true) => walls_are_drawn,
            (_, false) => false,
        };
        if is_meant || against < MIN_AGREEING.max(like_this) {
            return None;
        }
        let kind = match blocks {
            true if against >= MIN_ODDS_FOR_STRAY * like_this => FindingKind::StrayCollision,
            false if against >= MIN_ODDS_FOR_MISSING * like_this && look != UNPAINTED => {
                FindingKind::MissingCollision
            }
            false if against >= MIN_ODDS_FOR_STRAY * like_this => FindingKind::MissingCollision,
            _ if look == UNPAINTED || is_noted[look] => return None,
            _ => FindingKind::MixedCollision,
        };
        is_noted[look] = true;
        let [here, elsewhere] =
            if blocks { ["collision", "none"] } else { ["no collision", "some"] };
        let message = format!(
            "{} has {here} here, but {elsewhere} in {against} of its {} places",
            describe(&art, cell),
            against + like_this
        );
        Some(Finding { kind, cell: Some(cell), message })
    }))
}

/// A number for each cell's look, and how many there are. Each layer splits the looks so far.
fn looks(level: &Level, art: &[Art]) -> (Vec<u32>, usize) {
    let mut looks = vec![UNPAINTED as u32; level.grid.layout().cell_count()];
    let mut count = 1;
    for layer in art {
        let mut split = HashMap::new();
        for (cell, look) in level.grid.layout().cells().zip(&mut looks) {
            if let Some(id) = layer.id_at(cell) {
                let fresh = count + split.len() as u32;
                *look = *split.entry((*look, id)).or_insert(fresh);
            }
        }
        count += split.len() as u32;
    }
    (looks, count as usize)
}

/// The frontmost art in a cell.
fn describe(art: &[Art], cell: Cell) -> String {
    match art.iter().rev().find_map(|layer| Some((layer.id_at(cell)?, &layer.0.name))) {
        Some((id, name)) => format!("tile {id} of layer {}", quoted(name)),
        None => "a cell with no art".to_owned(),
    }
}
