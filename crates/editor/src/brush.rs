//! A brush of one or many art tiles, and flipping and turning it.

use tilehit_levels::{ArtTile, Flips};

use crate::flip::{Flip, Mirror};

/// A rectangle of art tiles. Its unpainted cells leave the level as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brush {
    columns: usize,
    tiles: Vec<ArtTile>,
}

impl Brush {
    /// Makes a brush from its tiles, top row first. A short last row is filled up with unpainted cells.
    pub fn new(columns: usize, tiles: impl IntoIterator<Item = ArtTile>) -> Self {
        let mut tiles: Vec<_> = tiles.into_iter().collect();
        let count = tiles.len().max(1);
        let columns = columns.clamp(1, count);
        tiles.resize(count.next_multiple_of(columns), ArtTile::NONE);
        Self { columns, tiles }
    }

    /// The brush's size, as `[columns, rows]`.
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.tiles.len() / self.columns]
    }

    /// The brush's tiles, top row first.
    pub fn tiles(&self) -> &[ArtTile] {
        &self.tiles
    }

    /// The brush mirrored as a whole: the tiles change places, and each tile is flipped.
    #[must_use]
    pub fn flipped(&self, flip: Flip) -> Self {
        let mut rows: Vec<_> = self.tiles.chunks(self.columns).map(<[_]>::to_vec).collect();
        match flip {
            Flip::Horizontal => rows.iter_mut().for_each(|row| row.reverse()),
            Flip::Vertical => rows.reverse(),
        }
        let mirror = Mirror::default().then(flip);
        Self::new(self.columns, rows.into_iter().flatten().map(|tile| mirror.art(tile)))
    }

    /// The brush after a quarter turn clockwise. LDtk files can't hold turned tiles.
    #[must_use]
    pub fn turned(&self) -> Self {
        let [columns, rows] = self.size();
        let mut tiles = Vec::with_capacity(self.tiles.len());
        // Each column, read from the bottom up, becomes a row.
        for column in 0..columns {
            for row in (0..rows).rev() {
                tiles.push(turned_clockwise(self.tiles[row * columns + column]));
            }
        }
        Self { columns: rows, tiles }
    }

    /// The tile at an offset from the top-left tile, with the brush repeated in all directions.
    #[inline]
    pub(crate) fn repeated(&self, [column, row]: [i32; 2]) -> ArtTile {
        // Most brushes have one tile, and a large fill is much faster without the divisions.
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

fn turned_clockwise(tile: ArtTile) -> ArtTile {
    let Some(id) = tile.id() else { return tile };
    let Flips { horizontal, vertical, diagonal } = tile.flips();
    ArtTile::new(id, Flips { horizontal: !vertical, vertical: horizontal, diagonal: !diagonal })
}
