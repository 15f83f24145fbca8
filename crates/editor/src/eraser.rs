//! The eraser. It removes only the sort of paint that is chosen.

use tilehit::ddnet::Tiles;
use tilehit::{Cell, Tile, Vec2};
use tilehit_levels::ArtTile;
use tilehit_levels::internal::CellCollision;

use crate::Editor;
use crate::paint::Paint;

impl Editor {
    /// Erases the cells that the pointer has passed, and any outline or entity under the pointer.
    pub(crate) fn erase(&mut self, cells: impl Iterator<Item = Cell>, pointer: Vec2) {
        match self.paint {
            Paint::Collision(_) => {
                for cell in cells {
                    self.canvas.set_collision(cell, CellCollision::plain(Tile::EMPTY));
                }
                self.erase_outlines_at(pointer);
            }
            Paint::Art(layer, _) => {
                for cell in cells {
                    self.canvas.paint_art(layer, cell, ArtTile::NONE);
                }
            }
            Paint::Ddnet(_) => {
                for cell in cells {
                    self.canvas.set_ddnet(cell, Tiles::default());
                }
            }
            Paint::Entity(_) => self.erase_entity_at(pointer),
        }
    }
}
