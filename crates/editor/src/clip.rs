//! Copying a rectangle of a level, pasting the copy, and clearing a rectangle.

use std::sync::Arc;

use tilehit::ddnet::Tiles;
use tilehit::{Cell, Outline, Vec2};
use tilehit_levels::internal::{
    CellCollision, Renumbering, follow_defaults, follow_new_ids, own_collision,
    without_loose_shapes,
};
use tilehit_levels::{ArtTile, Entity, EntityKind, Layer, Level};

use crate::area::{Area, step, steps_between};
use crate::canvas::Canvas;
use crate::flip::{Flip, Mirror};
use crate::locks::{self, Lock};

/// A copy of a rectangle of a level, which is being moved or waits on the clipboard.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    /// The level at the time of the copy. It shares its layers with the edited level until those
    /// change.
    level: Arc<Level>,
    pub(crate) area: Area,
    mirror: Mirror,
}

/// Whether a clip's original stays in the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transfer {
    /// The original stays, so the pasted entities are new ones.
    Copy,
    /// The original is removed, so the pasted entities keep their ids.
    Move,
}

/// A layer of the clip, with the layer of the edited level that it is pasted into.
struct LayerPair<'a> {
    source: &'a Layer,
    /// What to add to a cell of the clip's grid to get the cell of `source`.
    source_offset: [i32; 2],
    target_index: usize,
    renumbering: Renumbering<'a>,
}

impl LayerPair<'_> {
    /// Whether the source has any tile in a cell of the clip's grid.
    fn has_art(&self, cell: Cell) -> bool {
        let own = step(cell, self.source_offset);
        self.source.tile(own) != ArtTile::NONE
            || self.source.decals(own.row, own.column..own.column + 1).next().is_some()
    }
}

/// Takes points from a clip to the place where it is pasted.
#[derive(Clone, Copy)]
struct Placement {
    mirror: Mirror,
    /// Where the point (0, 0) goes.
    origin: Vec2,
}

impl Placement {
    fn point(self, point: Vec2) -> Vec2 {
        self.origin + self.mirror.point(point)
    }

    /// Returns `None` if the outline would end up beyond the limits.
    fn outline(self, outline: &Outline) -> Option<Outline> {
        let scale = self.mirror.point(Vec2::new(1.0, 1.0));
        let axes = [[scale.x.into(), 0.0], [0.0, scale.y.into()]];
        outline.transformed(self.origin.to_array().map(f64::from), axes).ok()
    }
}

impl Clip {
    pub(crate) fn of(canvas: &Canvas, area: Area) -> Self {
        Self { level: canvas.level().clone().into(), area, mirror: Mirror::default() }
    }

    pub(crate) fn flip(&mut self, flip: Flip) {
        self.mirror = self.mirror.then(flip);
    }

    /// Pastes the clip with its top-left cell at `first`. Its blank cells leave the level as it is.
    pub(crate) fn paste(&self, canvas: &mut Canvas, first: Cell, transfer: Transfer) {
        let steps = steps_between(self.area.first, first);
        let source_center = self.area.bounds(self.level.grid.layout()).center;
        let target_center = self.area.moved(steps).bounds(canvas.layout()).center;
        let origin = target_center - self.mirror.point(source_center);
        let placement = Placement { mirror: self.mirror, origin };

        // A reload may have numbered the tiles anew since the copy.
        let target = canvas.level().clone();
        let mut layers = self.layer_pairs(canvas, &target);
        for from in self.area.cells() {
            if self.is_blank(from, &layers) {
                continue;
            }
            let to = step(self.mirror.cell(from, self.area), steps);
            let lock = locks::on_cell(&self.level, from);
            if let Some(lock) = lock.or_else(|| lock_against_paste(canvas, &layers, from, to)) {
                canvas.tell_of(lock);
                continue;
            }
            for layer in &mut layers {
                self.paste_art(canvas, layer, from, to);
            }
            self.paste_collision(canvas, placement, from, to);
            canvas.set_ddnet(to, self.mirror.ddnet(self.ddnet(from)));
        }
        for outline in free_outlines_in(&self.level, self.area) {
            if let Some(placed) = placement.outline(&outline) {
                canvas.set_outline(placed, true);
            }
        }
        self.paste_entities(canvas, placement, transfer);
    }

    /// What would make a move to `first` lose something in plain sight, or leave a tile behind as well.
    pub(crate) fn lock_against_move(&self, canvas: &Canvas, first: Cell) -> Option<Lock> {
        let (target, steps) = (canvas.level(), steps_between(self.area.first, first));
        let layers = self.layer_pairs(canvas, target);
        for from in self.area.cells() {
            let to = step(self.mirror.cell(from, self.area), steps);
            let stays = locks::on_cell(&self.level, from).is_some();
            if stays || self.is_blank(from, &layers) {
                continue;
            }
            let at = |cell| lock_against_paste(canvas, &layers, from, cell);
            if let Some(lock) = at(to).or_else(|| at(from)) {
                return Some(lock);
            }
        }
        None
    }

    /// Layers may have been added or reordered since the copy, so each is looked for again.
    fn layer_pairs<'a>(&'a self, canvas: &Canvas, target: &'a Level) -> Vec<LayerPair<'a>> {
        let mut pairs = Vec::new();
        for target_index in canvas.movable_layers() {
            let Some(source_index) = canvas.level().matching_layer(target_index, &self.level)
            else {
                continue;
            };
            let source = &self.level.layers[source_index];
            if let Some(source_offset) = source.offset_from(self.level.grid.layout()) {
                let renumbering = Renumbering::between(
                    (&self.level, source),
                    (target, &target.layers[target_index]),
                );
                pairs.push(LayerPair { source, source_offset, target_index, renumbering });
            }
        }
        pairs
    }

    fn is_blank(&self, cell: Cell, layers: &[LayerPair]) -> bool {
        !layers.iter().any(|layer| layer.has_art(cell))
            && own_collision(&self.level, cell) == CellCollision::default()
            && self.ddnet(cell) == Tiles::default()
    }

    fn ddnet(&self, cell: Cell) -> Tiles {
        self.level.ddnet.as_ref().map(|layers| layers.get(cell)).unwrap_or_default()
    }

    fn paste_art(&self, canvas: &mut Canvas, layer: &mut LayerPair, from: Cell, to: Cell) {
        let from = step(from, layer.source_offset);
        let mut pasted = |tile| self.mirror.art(layer.renumbering.of(tile).unwrap_or_default());
        let mut decals: Vec<_> =
            layer.source.decals(from.row, from.column..from.column + 1).collect();
        for decal in &mut decals {
            (decal.tile, decal.offset) = (pasted(decal.tile), self.mirror.point(decal.offset));
        }
        canvas.set_art(layer.target_index, to, pasted(layer.source.tile(from)), &decals);
    }

    /// Pastes a cell's tile, and the outlines that belong to the cell.
    fn paste_collision(&self, canvas: &mut Canvas, placement: Placement, from: Cell, to: Cell) {
        // A large tile or an object brings its collision by itself, if it is pasted too.
        let source = own_collision(&self.level, from);
        let mut outlines = Vec::new();
        for outline in &source.outlines {
            let stand_in = match outline.stand_in() {
                Some((_, stand_in)) => stand_in,
                None => outline.kind(),
            };
            if let Some(placed) = placement.outline(outline) {
                outlines.push(placed.on_tile(to, self.mirror.collision(stand_in)));
            }
        }
        let tile = self.mirror.collision(source.tile);
        canvas.set_own_collision(to, CellCollision { tile, outlines });
    }

    fn paste_entities(&self, canvas: &mut Canvas, placement: Placement, transfer: Transfer) {
        let has_one_spawn = canvas.level().spawns().count() == 1;
        let mut pasted = Vec::new();
        for entity in &self.level.entities {
            if !is_entity_in(&self.level, self.area, entity) {
                continue;
            }
            // A level with a single spawn is meant to have no second one.
            if transfer == Transfer::Copy && entity.kind == EntityKind::Spawn && has_one_spawn {
                continue;
            }
            let mut entity = entity.clone();
            follow_defaults(&mut entity, &self.level, canvas.level());
            entity.map_points(|point| placement.point(point));
            pasted.push(entity);
        }
        follow_new_ids(&mut pasted, &self.level, canvas.level());
        match transfer {
            Transfer::Copy => canvas.add_entities(pasted),
            Transfer::Move => canvas.edit_entities(|entities| entities.extend(pasted)),
        }
    }
}

/// What keeps the tiles of a clip's cell `from` out of the cell `to`. Beyond the level, a clip is only cut.
fn lock_against_paste(canvas: &Canvas, layers: &[LayerPair], from: Cell, to: Cell) -> Option<Lock> {
    canvas.layout().index_of(to)?;
    let mut painted = layers.iter().filter(|layer| layer.has_art(from));
    locks::on_cell(canvas.level(), to)
        .or_else(|| painted.find_map(|layer| canvas.lock_on_art(layer.target_index, to)))
}

/// Removes everything from an area: art, collision, and the entities and outlines that lie in it.
pub(crate) fn clear(canvas: &mut Canvas, area: Area) {
    for outline in free_outlines_in(canvas.level(), area) {
        canvas.set_outline(outline, false);
    }
    let layers: Vec<_> = canvas.movable_layers().collect();
    for layer in layers {
        for cell in area.cells() {
            canvas.set_art(layer, cell, ArtTile::NONE, &[]);
        }
    }
    for cell in area.cells() {
        canvas.set_own_collision(cell, CellCollision::default());
        canvas.set_ddnet(cell, Tiles::default());
    }
    let mut kept = canvas.level().entities.clone();
    kept.retain(|entity| !is_entity_in(canvas.level(), area, entity));
    canvas.edit_entities(|entities| *entities = kept);
}

fn is_entity_in(level: &Level, area: Area, entity: &Entity) -> bool {
    level.grid.layout().cell_at(entity.position).is_some_and(|cell| area.contains(cell))
}

/// The outlines that belong to no cell, and lie wholly in an area. Those of a large tile or an entity
/// are left out, since they go wherever their owner does.
fn free_outlines_in(level: &Level, area: Area) -> Vec<Outline> {
    let bounds = area.bounds(level.grid.layout());
    let is_inside = |Vec2 { x, y }| {
        (bounds.min().x..=bounds.max().x).contains(&x)
            && (bounds.min().y..=bounds.max().y).contains(&y)
    };
    let mut found = Vec::new();
    for (_, outline) in level.grid.outlines() {
        if outline.stand_in().is_none() && outline.corners().all(is_inside) {
            found.push(outline.clone());
        }
    }
    without_loose_shapes(level, found)
}
