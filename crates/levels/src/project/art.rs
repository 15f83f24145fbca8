//! The layers and tilesets of many rooms, with each thing once.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use tilehit::{Layout, Vec2};

use super::Room;
use crate::error::Result;
use crate::import::budget::{Budgets, LEAST_LAYER_CELLS};
use crate::model::{cells_between, moved, shifted, united};
use crate::{ArtTile, Decal, Layer, Level, Role, TileInfo, Tileset};

pub(super) fn drop_unused_tiles(level: &mut Level) {
    let mut used = HashSet::new();
    for layer in &level.layers {
        let own = level.tilesets.get(layer.tilesets()).unwrap_or_default();
        let end_of =
            |id| layer.tilesets.start + own.partition_point(|tileset| tileset.first_id <= id);
        used.extend(layer.distinct_ids().into_iter().map(|id| (end_of(id), id)));
    }
    for (end, tileset) in (1..).zip(&mut level.tilesets) {
        tileset.tiles.retain(|&id, _| used.contains(&(end, id)));
    }
}

/// Lets the level's tiles share their pixels with equal ones in `pictures`.
pub(super) fn share_pictures(level: &mut Level, pictures: &mut HashSet<Arc<[[u8; 4]]>>) {
    let tiles = level.tilesets.iter_mut().flat_map(|tileset| tileset.tiles.values_mut());
    for image in tiles.filter_map(|info| info.image.as_mut()) {
        match pictures.get(&image.pixels) {
            Some(known) => image.pixels = known.clone(),
            None => _ = pictures.insert(image.pixels.clone()),
        }
    }
}

/// The layers of several rooms that become one.
struct Group<'a> {
    layout: Layout,
    tilesets: Range<usize>,
    collides: bool,
    /// Each with its layout in the world.
    parts: Vec<(&'a Layer, Layout)>,
}

#[derive(Default)]
pub(super) struct Art<'a> {
    /// From the back to the front.
    groups: Vec<Group<'a>>,
    tilesets: Vec<Tileset>,
    /// The runs of those that layers use.
    runs: Vec<Range<usize>>,
}

impl<'a> Art<'a> {
    pub(super) fn add(&mut self, room: &'a Room) -> Result<()> {
        // A room's layers keep their order, so each goes in front of the last.
        let mut behind = 0;
        for (index, layer) in room.level.layers.iter().enumerate() {
            let tilesets =
                self.add_tilesets(room.level.tilesets.get(layer.tilesets()).unwrap_or_default());
            let layout = moved(&layer.layout, room.offset)?;
            let collides = room.level.source.collision_layers.contains(&index);
            let fitting = self.groups.iter().enumerate().skip(behind).find_map(|(place, group)| {
                let is_alike = group.tilesets == tilesets && are_alike(group.parts[0].0, layer);
                Some((place, united(&group.layout, &layout).filter(|_| is_alike)?))
            });
            if let Some((place, both)) = fitting {
                let group = &mut self.groups[place];
                group.layout = both?;
                group.collides |= collides;
                group.parts.push((layer, layout));
                behind = place + 1;
            } else {
                self.groups.insert(
                    behind,
                    Group { layout, tilesets, collides, parts: vec![(layer, layout)] },
                );
                behind += 1;
            }
        }
        Ok(())
    }

    pub(super) fn put_into(self, level: &mut Level) -> Result<()> {
        let mut budgets = Budgets::default();
        for group in &self.groups {
            budgets.cells.spend((group.layout.cell_count() as u64).max(LEAST_LAYER_CELLS))?;
        }
        let places = self.groups.iter().enumerate().filter(|(_, group)| group.collides);
        level.source.collision_layers = places.map(|(place, _)| place).collect();
        level.layers = self.groups.iter().map(Group::to_layer).collect();
        level.tilesets = self.tilesets;
        Ok(())
    }

    /// Returns where they are, which is among those of another room if that has the same.
    fn add_tilesets(&mut self, tilesets: &[Tileset]) -> Range<usize> {
        let fits = |run: &&Range<usize>| {
            run.len() == tilesets.len()
                && self.tilesets[(*run).clone()].iter().zip(tilesets).all(|(a, b)| are_one(a, b))
        };
        let Some(run) = self.runs.iter().find(fits).cloned() else {
            let run = self.tilesets.len()..self.tilesets.len() + tilesets.len();
            self.tilesets.extend_from_slice(tilesets);
            self.runs.push(run.clone());
            return run;
        };
        for (known, tileset) in self.tilesets[run.clone()].iter_mut().zip(tilesets) {
            for (&id, info) in &tileset.tiles {
                known.tiles.entry(id).or_insert_with(|| info.clone());
            }
        }
        run
    }
}

fn are_one(known: &Tileset, other: &Tileset) -> bool {
    let span = |tileset: &Tileset| (tileset.first_id, tileset.end_id, tileset.offset);
    let agrees = |(id, info): (&u32, &TileInfo)| {
        known.tiles.get(id).is_none_or(|known| known.image == info.image)
    };
    known.name == other.name && span(known) == span(other) && other.tiles.iter().all(agrees)
}

fn are_alike(layer: &Layer, other: &Layer) -> bool {
    let look = |layer: &Layer| {
        (layer.role, layer.visible, layer.opacity, layer.scale, layer.draws_backwards)
    };
    layer.role != Role::Picture && layer.name == other.name && look(layer) == look(other)
}

impl Group<'_> {
    fn to_layer(&self) -> Layer {
        let (first, _) = self.parts[0];
        let mut whole = Layer {
            name: first.name.clone(),
            layout: self.layout,
            cells: vec![ArtTile::NONE; self.layout.cell_count()].into(),
            scenery: first.scenery.clone(),
            decals: Vec::new(),
            tilesets: self.tilesets.clone(),
            ..*first
        };
        for (layer, layout) in &self.parts {
            let start = cells_between(&self.layout, layout).unwrap_or_default();
            for (cell, tile) in layer.painted() {
                let cell = shifted(cell, start);
                // Where rooms overlap, the later one is drawn over the other.
                if whole.tile(cell) == ArtTile::NONE {
                    whole.set(cell, tile);
                } else {
                    whole.decals.push(Decal { cell, offset: Vec2::ZERO, tile, opacity: 1.0 });
                }
            }
            let decals = layer.decals.iter();
            whole
                .decals
                .extend(decals.map(|decal| Decal { cell: shifted(decal.cell, start), ..*decal }));
        }
        whole.decals.sort_by_key(|decal| (decal.cell.row, decal.cell.column));
        whole
    }
}
