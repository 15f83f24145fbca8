//! Writes a whole `.thit` file.

use tilehit::{Cell, Grid, Layout, Outline, Vec2};

use super::*;
use crate::error::Result;
use crate::formats::shared::bytes::{check_file_size, reserved};
use crate::import::budget::{Budgets, LEAST_LAYER_CELLS};
use crate::{Entity, Layer, Level, TileInfo, Tileset};

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub(super) fn word(&mut self, word: u32) {
        self.0.extend(word.to_le_bytes());
    }

    fn flags(&mut self, flags: &[(bool, u32)]) {
        self.word(flags.iter().filter(|(is_set, _)| *is_set).map(|(_, bit)| bit).sum());
    }

    pub(super) fn vector(&mut self, vector: Vec2) {
        self.word(vector.x.to_bits());
        self.word(vector.y.to_bits());
    }

    /// A length, the bytes, and zeros up to a whole word.
    pub(super) fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.word(bytes.as_ref().len() as u32);
        self.0.extend(bytes.as_ref());
        self.0.resize(self.0.len().next_multiple_of(4), 0);
    }

    pub(super) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        each: impl Fn(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.word(items.len() as u32);
        for item in items {
            each(self, item);
        }
    }

    fn section(&mut self, tag: &[u8; 4], content: impl FnOnce(&mut Self)) {
        self.0.extend(tag);
        self.word(0);
        let start = self.0.len();
        content(self);
        let length = (self.0.len() - start) as u32;
        self.0[start - 4..start].copy_from_slice(&length.to_le_bytes());
        self.0.resize(self.0.len().next_multiple_of(4), 0);
    }

    fn size(&mut self, [width, height]: [u32; 2]) {
        self.word(width);
        self.word(height);
    }

    fn layout(&mut self, layout: &Layout) {
        self.size(layout.size());
        self.vector(layout.tile_size());
        self.vector(layout.origin());
    }

    fn tileset(&mut self, tileset: &Tileset) {
        self.bytes(&tileset.name);
        self.bytes(tileset.missing.as_deref().unwrap_or_default());
        self.word(tileset.first_id);
        self.word(tileset.end_id.unwrap_or(u32::MAX));
        self.vector(tileset.offset);
        self.list(&tileset.tiles, |out, (&id, info)| out.tile_info(id, info));
    }

    fn tile_info(&mut self, id: u32, info: &TileInfo) {
        self.word(id);
        self.flags(&[
            (info.collision.is_some(), TILE_HAS_COLLISION),
            (info.is_assigned, TILE_IS_ASSIGNED),
        ]);
        self.word(pack(info.collision.unwrap_or_default(), ArtTile::NONE));
        self.list(&info.names, Self::bytes);
        self.list(&info.properties, |out, (name, value)| {
            out.bytes(name);
            out.bytes(value);
        });
        match &info.image {
            Some(image) => {
                self.size(image.size);
                self.0.extend(image.pixels.as_flattened());
            }
            None => self.size([0, 0]),
        }
    }

    fn cell(&mut self, cell: Cell) {
        self.word(cell.column as u32);
        self.word(cell.row as u32);
    }

    fn outline(&mut self, outline: &Outline) {
        self.flags(&[
            (outline.has_inside(), OUTLINE_HAS_INSIDE),
            (outline.stand_in().is_some(), OUTLINE_ON_TILE),
        ]);
        self.word(pack(outline.kind(), ArtTile::NONE));
        if let Some((cell, stand_in)) = outline.stand_in() {
            self.cell(cell);
            self.word(pack(stand_in, ArtTile::NONE));
        }
        self.list(outline.corners(), Self::vector);
    }

    /// The runs of cells whose words hold a stand-in, each with what is under it; then the outlines.
    fn outlines(&mut self, grid: &Grid) {
        let mut runs: Vec<(Cell, u32, Tile)> = Vec::new();
        for (cell, _) in grid.tiles_with_stand_ins().filter(|&(cell, tile)| tile != grid.tile(cell))
        {
            let under = grid.tile(cell);
            match runs.last_mut() {
                Some((first, count, tile))
                    if *tile == under
                        && Cell::new(first.column + *count as i32, first.row) == cell =>
                {
                    *count += 1
                }
                _ => runs.push((cell, 1, under)),
            }
        }
        self.list(runs, |out, (first, count, tile)| {
            out.cell(first);
            out.word(count);
            out.word(pack(tile, ArtTile::NONE));
        });
        self.list(grid.outlines().collect::<Vec<_>>(), |out, (_, outline)| out.outline(outline));
    }

    /// A tileset's section, and those for its columns and its tiles' shapes if it has any.
    fn tileset_sections(&mut self, tileset: &Tileset) {
        self.section(TILESET, |out| out.tileset(tileset));
        if tileset.columns > 0 {
            self.section(TILESET_COLUMNS, |out| out.word(tileset.columns));
        }
        let shaped = tileset
            .tiles
            .iter()
            .filter(|(_, info)| info.size.is_some() || !info.outlines.is_empty());
        let shaped: Vec<_> = shaped.collect();
        if !shaped.is_empty() {
            self.section(TILE_SHAPES, |out| {
                out.list(shaped, |out, (&id, info)| {
                    out.word(id);
                    out.vector(info.size.unwrap_or_default());
                    out.list(&info.outlines, Self::outline);
                });
            });
        }
    }

    fn layer(&mut self, layer: &Layer, is_in_words: bool) {
        self.bytes(&layer.name);
        self.word(number_of(&ROLES, &layer.role));
        self.flags(&[
            (layer.visible, LAYER_VISIBLE),
            (is_in_words, LAYER_IN_WORDS),
            (layer.is_cropped, LAYER_CROPPED),
            (layer.solid_mark == Some(true), LAYER_MARKED_SOLID),
            (layer.solid_mark == Some(false), LAYER_MARKED_NOT_SOLID),
            (layer.has_parallax, LAYER_HAS_PARALLAX),
            (layer.draws_backwards[0], LAYER_DRAWS_BACKWARDS[0]),
            (layer.draws_backwards[1], LAYER_DRAWS_BACKWARDS[1]),
        ]);
        self.word(layer.opacity.to_bits());
        self.layout(&layer.layout);
        self.vector(layer.scale);
        self.word(layer.tilesets.start as u32);
        self.word(layer.tilesets.end as u32);
        if !is_in_words {
            for tile in layer.cells.iter() {
                self.word(tile.0);
            }
        }
        self.list(&layer.decals, |out, decal| {
            out.cell(decal.cell);
            out.word(decal.tile.0);
            out.word(decal.opacity.to_bits());
            out.vector(decal.offset);
        });
    }
}

/// Refuses a level that the reader would refuse.
fn check_limits(level: &Level) -> Result<()> {
    let mut budgets = Budgets::default();
    budgets.details.spend(level.entities.len() as u64 * DETAIL_BYTES)?;
    details::check(level, &mut budgets)?;
    let settings = level.ddnet.as_ref().map_or(0, |layers| layers.settings.len());
    budgets.details.spend(settings as u64 * DETAIL_BYTES)?;
    for (_, outline) in level.grid.outlines() {
        budgets.spend_on_placing(outline, level.grid.layout())?;
    }
    for layer in &level.layers {
        budgets.cells.spend((layer.cells.len() as u64).max(LEAST_LAYER_CELLS))?;
    }
    for info in level.tilesets.iter().flat_map(|tileset| tileset.tiles.values()) {
        budgets.known_tiles.spend(1)?;
        for outline in &info.outlines {
            budgets.spend_on_outline(outline)?;
        }
        budgets.details.spend((info.names.len() + info.properties.len()) as u64 * DETAIL_BYTES)?;
    }
    Ok(())
}

pub(crate) fn write(level: &Level) -> Result<Vec<u8>> {
    #[cfg(feature = "save-back")]
    if let Some(packed) = crate::formats::teeworlds::with_art_in_its_map(level)? {
        return write(&packed);
    }
    check_limits(level)?;
    let fits_words = |layer: &Layer| {
        matches!(layer.role, Role::Art | Role::Generated)
            && layer.layout == *level.grid.layout()
            && layer.cells.iter().all(|tile| tile.0 & ArtTile::ID_BITS <= ART_BITS)
    };
    let main = level.layers.iter().position(fits_words);

    // Sized up front, since doubling a buffer as large as the grid could run out of memory.
    let mut words = level.grid.layout().cell_count() as u64;
    for (index, layer) in level.layers.iter().enumerate() {
        if Some(index) != main {
            words += layer.cells.len() as u64;
        }
    }
    for info in level.tilesets.iter().flat_map(|tileset| tileset.tiles.values()) {
        if let Some(image) = &info.image {
            words += image.pixels.len() as u64;
        }
    }
    check_file_size(4 * words)?;
    let mut out = Writer(reserved(4 * words as usize + (1 << 20))?);
    out.0.extend(b"THIT");
    out.word(VERSION);
    out.word(0);
    out.layout(level.grid.layout());
    out.word(number_of(&OUTSIDES, &level.grid.outside()));
    for (cell, tile) in level.grid.tiles_with_stand_ins() {
        out.word(pack(tile, main.map_or(ArtTile::NONE, |main| level.layers[main].tile(cell))));
    }
    let kinds = entity_kinds();
    out.section(ENTITIES, |out| {
        out.list(&level.entities, |out, entity| {
            out.word(number_of(&kinds, &entity.kind));
            out.vector(entity.position);
            out.bytes(&entity.name);
        });
    });
    if level.entities.iter().any(Entity::has_details) {
        out.section(ENTITY_DETAILS, |out| out.list(&level.entities, Writer::entity_details));
    }
    if !level.properties.is_empty() {
        out.section(PROPERTIES, |out| out.properties(&level.properties));
    }
    if level.grid.outlines().next().is_some() {
        out.section(OUTLINES, |out| out.outlines(&level.grid));
    }
    for tileset in &level.tilesets {
        out.tileset_sections(tileset);
    }
    for (index, layer) in level.layers.iter().enumerate() {
        out.section(LAYER, |out| out.layer(layer, Some(index) == main));
    }
    if let Some(layers) = level.fitted_ddnet()? {
        out.section(DDNET, |out| ddnet::write(out, &layers));
    }
    if let Some(map) = &level.original_map {
        out.section(ORIGINAL_MAP, |out| out.0.extend_from_slice(map));
    }

    let checksum = crc32fast::hash(&out.0[CHECKED_FROM..]);
    out.0[CHECKED_FROM - 4..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
    Ok(out.0)
}
