//! Flipping cells, art, collision and DDNet's tiles.

use tilehit::ddnet::{Tiles, ids};
use tilehit::{Cell, Tile, Vec2};
use tilehit_levels::{ArtTile, Flips};

use crate::area::Area;

/// The DDNet tiles that point in a direction, which a flip may reverse.
const DDNET_ARROWS: [u8; 4] =
    [ids::STOP_ONE_WAY, ids::SLOW_CONVEYOR, ids::FAST_CONVEYOR, ids::THROUGH_ONE_WAY];
/// The flags of a DDNet tile that points up, right, down and left.
const DDNET_DIRECTIONS: [u8; 4] = [0, 8, 3, 11];

/// A way to mirror something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flip {
    /// Left to right.
    Horizontal,
    /// Top to bottom.
    Vertical,
}

/// The result of any number of flips. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mirror {
    pub(crate) horizontal: bool,
    pub(crate) vertical: bool,
}

impl Mirror {
    /// This mirror, followed by one more flip.
    pub(crate) fn then(self, flip: Flip) -> Self {
        match flip {
            Flip::Horizontal => Self { horizontal: !self.horizontal, ..self },
            Flip::Vertical => Self { vertical: !self.vertical, ..self },
        }
    }

    /// Mirrors a point about (0, 0).
    pub(crate) fn point(self, Vec2 { x, y }: Vec2) -> Vec2 {
        Vec2::new(if self.horizontal { -x } else { x }, if self.vertical { -y } else { y })
    }

    /// Where a cell of an area ends up when the area is mirrored in place.
    pub(crate) fn cell(self, mut cell: Cell, Area { first, last }: Area) -> Cell {
        if self.horizontal {
            cell.column = first.column + last.column - cell.column;
        }
        if self.vertical {
            cell.row = first.row + last.row - cell.row;
        }
        cell
    }

    pub(crate) fn art(self, tile: ArtTile) -> ArtTile {
        let Some(id) = tile.id() else { return tile };
        let mut flips = tile.flips();
        flips.horizontal ^= self.horizontal;
        flips.vertical ^= self.vertical;
        ArtTile::new(id, flips)
    }

    pub(crate) fn collision(self, tile: Tile) -> Tile {
        let flips = Flips { horizontal: self.horizontal, vertical: self.vertical, diagonal: false };
        tilehit_levels::internal::flipped_collision(tile, flips)
    }

    pub(crate) fn ddnet(self, mut tiles: Tiles) -> Tiles {
        tiles.game_flags = self.ddnet_flags(tiles.game, tiles.game_flags);
        tiles.front_flags = self.ddnet_flags(tiles.front, tiles.front_flags);
        if tiles.speedup != 0 && (self.horizontal || self.vertical) {
            let mut degrees = tiles.speedup_angle % 360;
            if self.horizontal {
                degrees = 180 - degrees;
            }
            if self.vertical {
                degrees = -degrees;
            }
            tiles.speedup_angle = degrees.rem_euclid(360);
        }
        tiles
    }

    /// Reverses a DDNet arrow if it points along a mirrored axis.
    fn ddnet_flags(self, id: u8, flags: u8) -> u8 {
        let Some(quarter_turns) = tilehit::internal::quarter_turns(flags) else { return flags };
        let points_up_or_down = quarter_turns % 2 == 0;
        let is_reversed = if points_up_or_down { self.vertical } else { self.horizontal };
        if DDNET_ARROWS.contains(&id) && is_reversed {
            DDNET_DIRECTIONS[(quarter_turns + 2) % 4]
        } else {
            flags
        }
    }
}
