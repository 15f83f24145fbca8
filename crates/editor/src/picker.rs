//! The picker, which takes its paint from the level.

use tilehit::Vec2;
use tilehit::ddnet::Tiles;

use crate::Editor;
use crate::area::Area;
use crate::brush::Brush;
use crate::paint::Paint;
use crate::tools::Tool;

impl Editor {
    /// Takes the paint from an area, and changes from the picker to the brush to paint with it.
    pub(crate) fn pick(&mut self, area: Area, pointer: Vec2) {
        self.paint = self.paint_in(area, pointer);
        if self.tool == Tool::Picker {
            self.tool = Tool::Brush;
        }
    }

    /// While art is chosen, the whole area becomes a brush. Otherwise an entity under the pointer
    /// comes first, then DDNet's tiles, and then collision.
    fn paint_in(&self, area: Area, pointer: Vec2) -> Paint {
        if let Paint::Art(layer, _) = self.paint {
            let columns = (area.last.column - area.first.column + 1) as usize;
            let tiles = area.cells().map(|cell| self.canvas.art(layer, cell));
            return Paint::Art(layer, Brush::new(columns, tiles));
        }
        if let Some(index) = self.entity_at(pointer) {
            return Paint::Entity(self.level().entities[index].clone().into());
        }
        let ddnet = self.canvas.ddnet(area.first);
        if ddnet != Tiles::default() {
            return Paint::Ddnet(ddnet);
        }
        Paint::Collision(self.level().grid.tile_with_stand_ins(area.first))
    }
}
