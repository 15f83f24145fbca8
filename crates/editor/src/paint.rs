//! The tools, and what they put down.

use tilehit::Tile;
use tilehit::ddnet::Tiles;
use tilehit_levels::{ArtTile, Entity, Flips};

/// What the pointer does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tool {
    /// Paints the cells that it passes.
    #[default]
    Brush,
    /// Paints from where it went down to where it came up.
    Rectangle,
    /// Paints a cell, and all like it that connect to it.
    Fill,
    /// Clears the cells that it passes, of the sort of paint that is chosen.
    Eraser,
    /// Takes the paint from a cell, or a brush from a rectangle of art.
    Picker,
    /// Selects an entity or a rectangle of cells, and moves what is selected.
    Select,
    /// Each click adds a corner to an outline. One on the first corner closes it, and one on the
    /// last ends it as a line.
    Outline,
    /// Each click adds a stop to the selected entity's path. One on a stop takes that away.
    Path,
}

/// What the tools put down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// A kind of collision.
    Collision(Tile),
    /// Art on the layer with this index. A tile that has collision brings it along.
    Art(usize, Brush),
    /// Copies of an entity. There is one start, which moves, except in a Teeworlds map.
    Entity(Box<Entity>),
    /// In a DDNet map, the tiles of each layer that isn't 0 here.
    Ddnet(Tiles),
}

/// A way to mirror something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flip {
    /// Left to right.
    Horizontal,
    /// Top to bottom.
    Vertical,
}

/// A rectangle of art tiles. Its unpainted cells leave the level as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brush {
    columns: usize,
    tiles: Vec<ArtTile>,
}

impl Brush {
    /// From its tiles, top row first. A last row that is short is filled up with nothing.
    pub fn new(columns: usize, tiles: impl IntoIterator<Item = ArtTile>) -> Self {
        let mut tiles: Vec<_> = tiles.into_iter().collect();
        let columns = columns.clamp(1, tiles.len().max(1));
        tiles.resize(tiles.len().max(1).next_multiple_of(columns), ArtTile::NONE);
        Self { columns, tiles }
    }

    /// `[columns, rows]`.
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.tiles.len() / self.columns]
    }

    /// Its tiles, top row first.
    pub fn tiles(&self) -> &[ArtTile] {
        &self.tiles
    }

    /// Mirrored as a whole.
    #[must_use]
    pub fn flipped(&self, flip: Flip) -> Self {
        let mut tiles: Vec<_> = self.tiles.iter().map(|&tile| flipped(tile, flip)).collect();
        if flip == Flip::Vertical {
            tiles.reverse();
        }
        tiles.chunks_mut(self.columns).for_each(<[_]>::reverse);
        Self { tiles, ..*self }
    }

    /// After a quarter turn with the clock. LDtk has no such tiles.
    #[must_use]
    pub fn turned(&self) -> Self {
        let [columns, rows] = self.size();
        let turn = |tile: ArtTile| {
            let Flips { horizontal, vertical, diagonal } = tile.flips();
            let flips = Flips { horizontal: !vertical, vertical: horizontal, diagonal: !diagonal };
            tile.id().map_or(tile, |id| ArtTile::new(id, flips))
        };
        let places =
            (0..columns).flat_map(|column| (0..rows).rev().map(move |row| row * columns + column));
        Self { columns: rows, tiles: places.map(|place| turn(self.tiles[place])).collect() }
    }

    /// The tile so many cells from its top-left one, if it is repeated without end.
    #[inline]
    pub(crate) fn repeated(&self, [column, row]: [i32; 2]) -> ArtTile {
        if let [only] = self.tiles[..] {
            return only;
        }
        let [columns, rows] = self.size().map(|side| side as i32);
        self.tiles[(row.rem_euclid(rows) * columns + column.rem_euclid(columns)) as usize]
    }
}

impl From<ArtTile> for Brush {
    fn from(tile: ArtTile) -> Self {
        Self::new(1, [tile])
    }
}

pub(crate) fn flipped(tile: ArtTile, flip: Flip) -> ArtTile {
    let mut flips = tile.flips();
    flips.horizontal ^= flip == Flip::Horizontal;
    flips.vertical ^= flip == Flip::Vertical;
    tile.id().map_or(tile, |id| ArtTile::new(id, flips))
}

/// A cell's DDNet tiles, with those of a brush in the layers in which that has any.
pub(crate) fn overlaid(mut tiles: Tiles, brush: Tiles) -> Tiles {
    if brush.game != 0 {
        (tiles.game, tiles.game_flags) = (brush.game, brush.game_flags);
    }
    if brush.front != 0 {
        (tiles.front, tiles.front_flags) = (brush.front, brush.front_flags);
    }
    if brush.tele != 0 {
        (tiles.tele, tiles.tele_number) = (brush.tele, brush.tele_number);
    }
    if brush.speedup != 0 {
        (tiles.speedup, tiles.speedup_angle) = (brush.speedup, brush.speedup_angle);
        (tiles.speedup_force, tiles.speedup_cap) = (brush.speedup_force, brush.speedup_cap);
    }
    if brush.switch != 0 {
        (tiles.switch, tiles.switch_number) = (brush.switch, brush.switch_number);
        (tiles.switch_flags, tiles.switch_delay) = (brush.switch_flags, brush.switch_delay);
    }
    if brush.tune != 0 {
        (tiles.tune, tiles.tune_zone) = (brush.tune, brush.tune_zone);
    }
    tiles
}
