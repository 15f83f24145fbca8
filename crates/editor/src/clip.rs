//! A rectangle of a level, on its way to another place.

use std::sync::Arc;

use tilehit::ddnet::{Tiles, ids};
use tilehit::{Cell, Outline, Tile, Vec2};
use tilehit_levels::editing::{self, CellCollision, layer_like};
use tilehit_levels::{ArtTile, Entity, EntityKind, Flips, Level};

use crate::Flip;
use crate::area::{Area, step, steps_between};
use crate::canvas::Canvas;
use crate::paint::flipped;

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    /// As it was then. It shares its layers with the edited one until those change.
    level: Arc<Level>,
    pub(crate) area: Area,
    /// Left to right, and top to bottom.
    is_mirrored: [bool; 2],
}

impl Clip {
    pub(crate) fn of(canvas: &Canvas, area: Area) -> Self {
        Self { level: canvas.level().clone().into(), area, is_mirrored: [false; 2] }
    }

    pub(crate) fn flip(&mut self, flip: Flip) {
        self.is_mirrored[flip as usize] ^= true;
    }

    /// Puts it down with its top-left cell at `first`. Its blank cells leave the level as it is.
    /// Unless it `is_moved`, its entities are new ones.
    pub(crate) fn paste(&self, canvas: &mut Canvas, first: Cell, is_moved: bool) {
        let steps = steps_between(self.area.first, first);
        let (source, target) = (
            self.area.bounds(self.level.grid.layout()),
            self.area.moved(steps).bounds(canvas.layout()),
        );
        let [x_sign, y_sign] =
            self.is_mirrored.map(|is_mirrored| if is_mirrored { -1.0 } else { 1.0 });
        let origin = target.center - Vec2::new(source.center.x * x_sign, source.center.y * y_sign);
        let carried = |outline: &Outline| {
            outline
                .transformed(
                    origin.to_array().map(f64::from),
                    [[x_sign.into(), 0.0], [0.0, y_sign.into()]],
                )
                .ok()
        };

        let own = |layer| {
            Some((layer, &self.level.layers[layer_like(canvas.level(), layer, &self.level)?]))
        };
        let layers = canvas.movable_layers().filter_map(own);
        let layers: Vec<_> = layers
            .filter_map(|(index, it)| Some((index, it, it.offset_from(self.level.grid.layout())?)))
            .collect();
        for from in self.area.cells() {
            let to = step(self.mirrored(from), steps);
            let collision = CellCollision::of(&self.level.grid, from);
            let tiles =
                self.level.ddnet.as_ref().map(|layers| layers.get(from)).unwrap_or_default();
            let has_art = layers
                .iter()
                .any(|(_, layer, start)| layer.tile(step(from, *start)) != ArtTile::NONE);
            if !has_art && collision == CellCollision::default() && tiles == Tiles::default() {
                continue;
            }
            for &(index, layer, start) in &layers {
                let own = step(from, start);
                let mut decals: Vec<_> =
                    layer.decals(own.row, own.column..own.column + 1).collect();
                decals.iter_mut().for_each(|decal| decal.tile = self.mirrored_art(decal.tile));
                canvas.set_art(index, to, self.mirrored_art(layer.tile(own)), &decals);
            }
            let on_tile = |outline: &Outline| {
                let stand_in = outline.stand_in().map_or(outline.kind(), |(_, stand_in)| stand_in);
                Some(carried(outline)?.on_tile(to, self.mirrored_tile(stand_in)))
            };
            let outlines = collision.outlines.iter().filter_map(on_tile).collect();
            canvas.set_collision(
                to,
                CellCollision { tile: self.mirrored_tile(collision.tile), outlines },
            );
            canvas.set_ddnet(to, self.mirrored_ddnet(tiles));
        }

        for outline in outlines_in(&self.level, self.area).iter().filter_map(carried) {
            canvas.set_outline(outline, true);
        }
        let has_one_start = canvas.level().spawns().count() == 1;
        let entities =
            self.level.entities.iter().filter(|entity| is_in(&self.level, self.area, entity));
        let entities = entities
            .filter(|entity| is_moved || entity.kind != EntityKind::Spawn || !has_one_start);
        let carried_entity = |entity: &Entity| {
            let mut entity = entity.clone();
            editing::map_points(&mut entity, |point| {
                origin + Vec2::new(point.x * x_sign, point.y * y_sign)
            });
            if !is_moved {
                entity.id.clear();
            }
            entity
        };
        canvas.edit_entities(|all| all.extend(entities.map(carried_entity)));
    }

    fn mirrored(&self, cell: Cell) -> Cell {
        let Area { first, last } = self.area;
        let [horizontal, vertical] = self.is_mirrored;
        Cell::new(
            if horizontal { first.column + last.column - cell.column } else { cell.column },
            if vertical { first.row + last.row - cell.row } else { cell.row },
        )
    }

    fn mirrored_art(&self, tile: ArtTile) -> ArtTile {
        let flips = [Flip::Horizontal, Flip::Vertical].into_iter();
        flips.filter(|&flip| self.is_mirrored[flip as usize]).fold(tile, flipped)
    }

    fn mirrored_tile(&self, tile: Tile) -> Tile {
        let [horizontal, vertical] = self.is_mirrored;
        Flips { horizontal, vertical, diagonal: false }.turn(tile)
    }

    fn mirrored_ddnet(&self, mut tiles: Tiles) -> Tiles {
        /// The flags of a tile that points up, right, down and left.
        const TURNED: [u8; 4] = [0, 8, 3, 11];
        let [horizontal, vertical] = self.is_mirrored;
        for (id, flags) in
            [(tiles.game, &mut tiles.game_flags), (tiles.front, &mut tiles.front_flags)]
        {
            let points =
                [ids::STOP_ONE_WAY, ids::SLOW_CONVEYOR, ids::FAST_CONVEYOR, ids::THROUGH_ONE_WAY]
                    .contains(&id);
            if let Some(turns) =
                Tiles::turns(*flags).filter(|turns| points && [vertical, horizontal][turns % 2])
            {
                *flags = TURNED[(turns + 2) % 4];
            }
        }
        if tiles.speedup != 0 && (horizontal || vertical) {
            let angle = tiles.speedup_angle % 360;
            let angle = if horizontal { 180 - angle } else { angle };
            tiles.speedup_angle = if vertical { -angle } else { angle }.rem_euclid(360);
        }
        tiles
    }
}

/// Takes all out of an area: art, collision, and the entities and outlines that lie in it.
pub(crate) fn clear(canvas: &mut Canvas, area: Area) {
    let layers: Vec<_> = canvas.movable_layers().collect();
    for layer in layers {
        area.cells().for_each(|cell| _ = canvas.set_art(layer, cell, ArtTile::NONE, &[]));
    }
    for cell in area.cells() {
        canvas.set_collision(cell, CellCollision::default());
        canvas.set_ddnet(cell, Tiles::default());
    }
    for outline in outlines_in(canvas.level(), area) {
        canvas.set_outline(outline, false);
    }
    let level = canvas.level();
    let kept =
        level.entities.iter().filter(|entity| !is_in(level, area, entity)).cloned().collect();
    canvas.edit_entities(|entities| *entities = kept);
}

fn is_in(level: &Level, area: Area, entity: &Entity) -> bool {
    level.grid.layout().cell_at(entity.position).is_some_and(|cell| area.contains(cell))
}

/// The free outlines that lie wholly in an area.
fn outlines_in(level: &Level, area: Area) -> Vec<Outline> {
    let bounds = area.bounds(level.grid.layout());
    let is_inside = |Vec2 { x, y }| {
        (bounds.min().x..=bounds.max().x).contains(&x)
            && (bounds.min().y..=bounds.max().y).contains(&y)
    };
    let free = level
        .grid
        .outlines()
        .map(|(_, outline)| outline)
        .filter(|outline| outline.stand_in().is_none());
    free.filter(|outline| outline.corners().all(is_inside)).cloned().collect()
}
