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
    /// [`exceptions`](Self::exceptions). With no `art` named, it takes the layer that needs fewest.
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
        let chosen = art.map_or_else(
            || (0..candidates.len()).collect(),
            |name| find_named(names.clone(), name),
        );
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
    let (grid, [columns, rows]) = (&level.grid, layer.offset_from(level.grid.layout())?);
    let mut occupied = grid.tiles_with_stand_ins().filter(|(_, tile)| *tile != Tile::EMPTY);
    occupied
        .all(|(cell, _)| layer.layout.index_of([cell.column + columns, cell.row + rows]).is_some())
        .then_some(())?;
    let actual = |cell: Cell| {
        let cell = [cell.column - columns, cell.row - rows];
        grid.layout().index_of(cell).map_or(Tile::EMPTY, |_| grid.tile_with_stand_ins(cell))
    };

    let mut votes: BTreeMap<u32, BTreeMap<Tile, usize>> = BTreeMap::new();
    for (cell, art) in layer.painted() {
        *votes
            .entry(art.id()?)
            .or_default()
            .entry(art.flips().inverse().turn(actual(cell)))
            .or_default() += 1;
    }
    let winner = |(id, votes): (u32, BTreeMap<Tile, usize>)| {
        Some((id, votes.into_iter().max_by_key(|vote| vote.1)?.0))
    };
    let kinds: BTreeMap<u32, Tile> = votes.into_iter().filter_map(winner).collect();

    let mut ids_by_kind: BTreeMap<Tile, Vec<u32>> = BTreeMap::new();
    kinds.iter().for_each(|(&id, &tile)| ids_by_kind.entry(tile).or_default().push(id));
    let rule = |(tile, ids): (Tile, Vec<u32>)| Rule {
        tile,
        ids: Some(ids.into_iter().collect()),
        ..Rule::default()
    };
    let ruled = |cell| {
        layer.tile(cell).id().map_or(Tile::EMPTY, |id| layer.tile(cell).flips().turn(kinds[&id]))
    };
    Some(TileRules {
        layers: vec![layer.name.clone()],
        default: None,
        overrides: Default::default(),
        rules: ids_by_kind.into_iter().rev().map(rule).collect(),
        exceptions: layer
            .layout
            .cells()
            .map(|cell| (cell, actual(cell)))
            .filter(|&(cell, tile)| tile != ruled(cell))
            .collect(),
    })
}
