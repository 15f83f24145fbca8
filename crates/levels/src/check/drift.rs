//! Collision that no longer matches the art.
//!
//! Cells are compared by their look: the tiles of all art layers together. So a bridge over water
//! or a wall over grass is judged by its own kind, and not by the water or the grass.

use std::collections::HashMap;

use tilehit::{Cell, Shape};

use super::{Finding, FindingKind};
use crate::{Level, Role};

/// A look sets a rule if at least this many cells follow it,
const MIN_AGREEING: usize = 5;
/// and each cell that breaks it has at least this many against it.
const MIN_ODDS: usize = 5;
/// Invisible walls are often meant. They are drift only if they are few, also beside those seen.
const MAX_INVISIBLE_WALLS: usize = 8;
const MIN_SEEN_WALLS_FOR_EACH: usize = 12;

pub(super) fn find(level: &Level) -> Vec<Finding> {
    let grid = &level.grid;
    let lined_up =
        level.layers.iter().filter_map(|layer| Some((layer, layer.offset_from(grid.layout())?)));
    let art: Vec<_> =
        lined_up.filter(|(layer, _)| layer.role == Role::Art && layer.visible).collect();
    let has = |role| level.layers.iter().any(|layer| layer.role == role);
    if art.is_empty() || !has(Role::Collision) && !level.source.has_collision_objects {
        return Vec::new();
    }

    // Each layer in turn splits the looks so far. Look 0 is the unpainted one.
    let (mut looks, mut look_count) = (vec![0_u32; grid.layout().cell_count()], 1);
    let tile_at = |&(layer, [columns, rows]): &(&crate::Layer, [i32; 2]), cell: Cell| {
        layer.tile([cell.column + columns, cell.row + rows]).id()
    };
    for layer in &art {
        let mut split = HashMap::new();
        for (cell, look) in grid.layout().cells().zip(&mut looks) {
            if let Some(id) = tile_at(layer, cell) {
                let fresh = look_count + split.len() as u32;
                *look = *split.entry((*look, id)).or_insert(fresh);
            }
        }
        look_count += split.len() as u32;
    }
    let cells = || {
        grid.tiles()
            .zip(&looks)
            .map(|((cell, tile), &look)| (cell, tile.shape() != Shape::Empty, look as usize))
    };
    let mut counts = vec![[0_usize; 2]; look_count as usize];
    cells().for_each(|(_, blocks, look)| counts[look][usize::from(blocks)] += 1);

    let seen_walls: usize = counts.iter().skip(1).map(|[_, blocking]| blocking).sum();
    // Where the editor draws the walls itself, they need no other art.
    let walls_are_drawn = has(Role::Generated);
    let finding = |(cell, blocks, look): (Cell, bool, usize)| {
        let (like_this, against) =
            (counts[look][usize::from(blocks)], counts[look][usize::from(!blocks)]);
        let is_meant = look == 0
            && blocks
            && (like_this > MAX_INVISIBLE_WALLS
                || seen_walls < MIN_SEEN_WALLS_FOR_EACH * like_this);
        if is_meant
            || against < MIN_AGREEING
            || against < MIN_ODDS * like_this
            || walls_are_drawn && (blocks || look == 0)
        {
            return None;
        }
        let top = art.iter().rev().find_map(|layer| {
            Some(format!("tile {} of layer {:?}", tile_at(layer, cell)?, layer.0.name))
        });
        let what = top.unwrap_or_else(|| "a cell with no art".to_owned());
        let (kind, here, elsewhere) = match blocks {
            true => (FindingKind::StrayCollision, "collision", "none"),
            false => (FindingKind::MissingCollision, "no collision", "some"),
        };
        let message = format!(
            "{what} has {here} here, but {elsewhere} in {against} of its {} places",
            against + like_this
        );
        Some(Finding { kind, cell: Some(cell), message })
    };
    cells().filter_map(finding).collect()
}
