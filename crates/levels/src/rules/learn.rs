//! Rules from a level whose collision was painted by hand.

use std::collections::BTreeMap;

use tilehit::{Cell, Tile};

use super::{Rule, TileRules};
use crate::error::fail;
use crate::names::{find_named, list};
use crate::{Error, Layer, Level, Role};

impl TileRules {
    /// The rules that give a level its present collision from one art layer alone.
    ///
    /// Each tile gets the kind that it has most often, and the cells that differ become
    /// [`exceptions`](Self::exceptions). If `art` names no layer, the layer that needs the fewest
    /// exceptions is used.
    ///
    /// # Errors
    ///
    /// If there is no such art layer with the same cells as the grid.
    pub fn learn(level: &Level, art: Option<&str>) -> Result<Self, Error> {
        let fits = |layer: &&Layer| {
            layer.role == Role::Art && layer.offset_from(level.grid.layout()).is_some()
        };
        let candidates: Vec<_> = level.layers.iter().filter(fits).collect();
        let names = candidates.iter().map(|layer| layer.name.as_str());
        let chosen = match art {
            Some(name) => find_named(names.clone(), name),
            None => (0..candidates.len()).collect(),
        };
        let learnt = chosen.into_iter().filter_map(|index| from_layer(level, candidates[index]));
        match learnt.min_by_key(|rules| rules.exceptions.len()) {
            Some(rules) => Ok(rules),
            None => fail!(
                NotFound,
                "found no such art layer that lines up with all of the collision; those that line up are {}",
                list(names)
            ),
        }
    }
}

/// `None` if some collision lies outside the layer, where no exception can reach it.
fn from_layer(level: &Level, layer: &Layer) -> Option<TileRules> {
    let grid = &level.grid;
    let [columns, rows] = layer.offset_from(grid.layout())?;
    for (cell, tile) in grid.tiles_with_stand_ins() {
        let in_layer = [cell.column + columns, cell.row + rows];
        if tile != Tile::EMPTY && layer.layout.index_of(in_layer).is_none() {
            return None;
        }
    }
    let collision_under = |cell: Cell| {
        let in_grid = [cell.column - columns, cell.row - rows];
        if grid.layout().index_of(in_grid).is_some() {
            grid.tile_with_stand_ins(in_grid)
        } else {
            Tile::EMPTY
        }
    };

    // For each id, count how often each kind lies under it. A rule describes the unflipped tile.
    let mut votes: BTreeMap<u32, BTreeMap<Tile, usize>> = BTreeMap::new();
    for (cell, art) in layer.painted() {
        let unflipped = art.flips().inverse().turn(collision_under(cell));
        *votes.entry(art.id()?).or_default().entry(unflipped).or_default() += 1;
    }
    let mut kind_by_id = BTreeMap::new();
    let mut ids_by_kind: BTreeMap<Tile, Vec<u32>> = BTreeMap::new();
    for (id, counts) in votes {
        if let Some((kind, _)) = counts.into_iter().max_by_key(|&(_, count)| count) {
            kind_by_id.insert(id, kind);
            ids_by_kind.entry(kind).or_default().push(id);
        }
    }

    let mut rules = TileRules { layers: vec![layer.name.clone()], ..TileRules::default() };
    for (tile, ids) in ids_by_kind.into_iter().rev() {
        rules.rules.push(Rule { tile, ids: Some(ids.into_iter().collect()), ..Rule::default() });
    }
    for cell in layer.layout.cells() {
        let art = layer.tile(cell);
        let by_rule = art.id().map_or(Tile::EMPTY, |id| art.flips().turn(kind_by_id[&id]));
        let actual = collision_under(cell);
        if actual != by_rule {
            rules.exceptions.push((cell, actual));
        }
    }
    Some(rules)
}
