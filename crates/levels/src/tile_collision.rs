//! Assigning collision to the tiles of a tileset, so that painting a tile brings it along.

use std::collections::BTreeMap;

use tilehit::{Outline, Tile};

use crate::error::{Error, fail};
use crate::import::collision::{cells_with_assigned_tiles, tiles_beyond_their_cells};
use crate::model::shifted;
use crate::shapes::TypedShape;
use crate::{Layer, Level};

impl Level {
    /// Assigns a kind to the tile with an id in a layer, and gives that collision to every cell that
    /// the tile is painted in. Any outlines are the tile's shape, in the pixels of a cell.
    ///
    /// # Errors
    ///
    /// If there is no such layer or tile, or if the tile's collision reaches beyond its cell.
    pub fn set_tile_collision(
        &mut self,
        layer: usize,
        id: u32,
        kind: Tile,
        outlines: &[Outline],
    ) -> Result<(), Error> {
        if tiles_beyond_their_cells(self, layer, &[id]).contains(&id) {
            fail!(
                Unsupported,
                "tile {id} reaches beyond its cell; give it its collision in the file's own editor"
            );
        }
        let tileset = self.assign(layer, id, kind, outlines.to_vec())?;
        let is_this_tile = |other_layer, other_id| {
            other_id == id && self.tileset_index(other_layer, id) == Some(tileset)
        };
        for (cell, collision) in cells_with_assigned_tiles(self, is_this_tile)? {
            collision.put(&mut self.grid, cell);
        }
        Ok(())
    }

    /// Assigns to each tile of a layer the kind that it lies on most often, and returns the number
    /// of those tiles. No cell changes. A tile that mostly lies under outlines is left as it is, and so is
    /// one whose collision reaches beyond its cell.
    ///
    /// # Errors
    ///
    /// If the layer [can't be painted](Self::can_paint).
    pub fn learn_tile_collision(&mut self, index: usize) -> Result<usize, Error> {
        if !self.can_paint(index) {
            fail!(NotFound, "there is no such layer of art");
        }
        let layer = &self.layers[index];
        let [columns, rows] = layer.offset_from(self.grid.layout()).unwrap_or_default();

        // For each id, how often it lies on each kind. `None` stands for a cell with outlines.
        let mut votes: BTreeMap<u32, BTreeMap<Option<Tile>, usize>> = BTreeMap::new();
        for (own_cell, art) in layer.painted() {
            let cell = shifted(own_cell, [-columns, -rows]);
            let kind = match self.grid.outlines_of(cell).next() {
                Some(_) => None,
                None => Some(art.flips().inverse().turn(self.grid.tile(cell))),
            };
            *votes.entry(art.id().unwrap_or_default()).or_default().entry(kind).or_default() += 1;
        }

        let ids: Vec<u32> = votes.keys().copied().collect();
        let large = tiles_beyond_their_cells(self, index, &ids);
        votes.retain(|id, _| !large.contains(id));

        let mut count = 0;
        for (id, votes) in votes {
            let winner = votes.into_iter().max_by_key(|&(_, count)| count);
            if let Some((Some(kind), _)) = winner
                && self.assign(index, id, kind, Vec::new()).is_ok()
            {
                count += 1;
            }
        }
        Ok(count)
    }

    /// Changes the tile alone, and returns the index of its tileset.
    fn assign(
        &mut self,
        layer: usize,
        id: u32,
        kind: Tile,
        outlines: Vec<Outline>,
    ) -> Result<usize, Error> {
        let Some(tileset) = self.tileset_index(layer, id).filter(|_| self.has_tile(layer, id))
        else {
            fail!(NotFound, "layer {layer} has no tile {id}");
        };
        let cell_size = self.layers[layer].cell_in_pixels();
        self.tilesets[tileset].tiles.entry(id).or_default().assign(kind, outlines, cell_size);
        Ok(tileset)
    }
}

impl Layer {
    /// The outline on one of the layer's tiles that words such as `floor 0 1/2` describe.
    ///
    /// # Errors
    ///
    /// If the words are not a shape.
    pub fn outline_from_words(&self, words: &str) -> Result<Outline, Error> {
        words.parse::<TypedShape>()?.on_tile(self.cell_in_pixels().to_array().map(f64::from))
    }
}
