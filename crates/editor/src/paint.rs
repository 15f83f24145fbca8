//! What the tools put down: choosing a paint, and painting one cell with it.

use tilehit::ddnet::Tiles;
use tilehit::{Cell, Tile};
use tilehit_levels::internal::CellCollision;
use tilehit_levels::{ArtTile, Entity, Flips, LADDER};

use crate::Editor;
use crate::area::{Area, step, steps_between};
use crate::brush::Brush;
use crate::tools::Tool;

/// The kinds of collision that [`Action::NextPaint`](crate::Action::NextPaint) goes through.
const COMMON_KINDS: [Tile; 4] =
    [Tile::SOLID, Tile::ONE_WAY, Tile::DEATH, Tile::EMPTY.with_tags(LADDER)];

/// What the tools put down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// A kind of collision.
    Collision(Tile),
    /// Art on the layer with this index. A tile that has collision brings it along.
    Art(usize, Brush),
    /// Copies of an entity. If the level has one spawn, painting a spawn moves that one, except in
    /// a Teeworlds map.
    Entity(Box<Entity>),
    /// DDNet's tiles. A DDNet layer whose tile is 0 here is left as it is.
    Ddnet(Tiles),
}

impl Editor {
    /// Takes a paint, as a click in a palette does. Changes to the brush, unless the tool in hand
    /// can put that paint down.
    pub fn choose_paint(&mut self, paint: Paint) {
        let keeps_tool = match self.tool {
            Tool::Rectangle | Tool::Fill => true,
            Tool::Outline => matches!(paint, Paint::Collision(_)),
            _ => false,
        };
        if !keeps_tool {
            self.tool = Tool::Brush;
            self.cancel();
        }
        self.paint = paint;
    }

    /// Paints art on one of the [`art_layers`](Self::art_layers) from now on. The brush stays if
    /// that layer has the same tilesets, and otherwise becomes the layer's first tile. Any other
    /// index changes nothing.
    pub fn choose_layer(&mut self, layer: usize) {
        if !self.art_layers().any(|known| known == layer) {
            return;
        }
        let tilesets_of = |layer: usize| self.level().layers.get(layer).map(|it| it.tilesets());
        let brush = match &self.paint {
            Paint::Art(old, brush) if tilesets_of(*old) == tilesets_of(layer) => brush.clone(),
            _ => self.first_tile_of(layer).into(),
        };
        self.paint = Paint::Art(layer, brush);
    }

    /// The paint after the chosen one: the common kinds of collision, then each layer of art, then
    /// each entity of the palette, and then the first again.
    pub(crate) fn next_paint(&self) -> Paint {
        let mut paints = Vec::from(COMMON_KINDS.map(Paint::Collision));
        for layer in self.art_layers() {
            paints.push(Paint::Art(layer, self.first_tile_of(layer).into()));
        }
        for entity in self.entity_palette() {
            paints.push(Paint::Entity(entity.into()));
        }
        let is_chosen = |paint: &Paint| match (paint, &self.paint) {
            (Paint::Art(layer, _), Paint::Art(chosen_layer, _)) => layer == chosen_layer,
            _ => *paint == self.paint,
        };
        let next = match paints.iter().position(is_chosen) {
            Some(chosen) => (chosen + 1) % paints.len(),
            None => 0,
        };
        paints.swap_remove(next)
    }

    /// The first tile of a layer's tilesets that has a picture.
    fn first_tile_of(&self, layer: usize) -> ArtTile {
        let level = self.level();
        for tileset in &level.tilesets[level.layers[layer].tilesets()] {
            for (&id, info) in &tileset.tiles {
                if info.image.is_some() {
                    return ArtTile::new(id, Flips::default());
                }
            }
        }
        ArtTile::NONE
    }

    /// The cells that the paint covers when its top-left cell is `first`.
    pub(crate) fn brush_area(&self, first: Cell) -> Area {
        let [columns, rows] = match &self.paint {
            Paint::Art(_, brush) => brush.size(),
            _ => [1, 1],
        };
        Area { first, last: step(first, [columns as i32 - 1, rows as i32 - 1]) }
    }

    /// Paints each cell of an area. A brush's pattern starts at `anchor`, so that it joins up along
    /// a stroke.
    pub(crate) fn paint_area(&mut self, area: Area, anchor: Cell) {
        let canvas = &mut self.canvas;
        area.cells().for_each(|cell| match &self.paint {
            Paint::Collision(tile) => canvas.set_collision(cell, CellCollision::plain(*tile)),
            Paint::Art(layer, brush) => {
                let tile = brush.repeated(steps_between(anchor, cell));
                // A gap in a large brush leaves the level alone, but a brush of one gap erases.
                if tile != ArtTile::NONE || brush.tiles().len() == 1 {
                    canvas.paint_art(*layer, cell, tile);
                }
            }
            Paint::Ddnet(brush) => canvas.set_ddnet(cell, painted_over(canvas.ddnet(cell), *brush)),
            // Entities are placed one at a time, when a stroke begins.
            Paint::Entity(_) => {}
        });
    }
}

/// A cell's DDNet tiles after painting. Only the layers in which the brush has a tile change.
fn painted_over(mut tiles: Tiles, brush: Tiles) -> Tiles {
    if brush.game != 0 {
        tiles.game = brush.game;
        tiles.game_flags = brush.game_flags;
    }
    if brush.front != 0 {
        tiles.front = brush.front;
        tiles.front_flags = brush.front_flags;
    }
    if brush.tele != 0 {
        tiles.tele = brush.tele;
        tiles.tele_number = brush.tele_number;
    }
    if brush.speedup != 0 {
        tiles.speedup = brush.speedup;
        tiles.speedup_angle = brush.speedup_angle;
        tiles.speedup_force = brush.speedup_force;
        tiles.speedup_cap = brush.speedup_cap;
    }
    if brush.switch != 0 {
        tiles.switch = brush.switch;
        tiles.switch_number = brush.switch_number;
        tiles.switch_flags = brush.switch_flags;
        tiles.switch_delay = brush.switch_delay;
    }
    if brush.tune != 0 {
        tiles.tune = brush.tune;
        tiles.tune_zone = brush.tune_zone;
    }
    tiles
}
