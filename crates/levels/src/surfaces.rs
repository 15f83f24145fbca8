//! Works out what each cell's floor is made of, from the rules and from the tiles' own properties.

use std::collections::{BTreeMap, BTreeSet};

use tilehit::{Cell, Grid, Surface, SurfaceId, Tags};

use crate::escape::quoted;
use crate::model::shifted;
use crate::names::is_same_name;
use crate::{ArtTile, Layer, Level, TileInfo};

/// The properties by which a tile gives itself a surface.
const PROPERTIES: [&str; 4] = ["surface", "grip", "belt_speed", "bounce"];

impl Level {
    /// A copy of the grid, with the [surfaces](Surface) that the level's tiles and rules describe now.
    ///
    /// A level that a game opens has those in its [`grid`](Self::grid) already. This is for one whose art
    /// has been changed since, and for the level of an editor.
    pub fn grid_with_surfaces(&self) -> Grid {
        let mut paver = Paver::new(self);
        paver.pave_all();
        paver.grid
    }

    /// Warns of the surfaces that have a mistake and, for a game, puts the others into the grid. An
    /// editor's grid has none, since saving and undoing would have to keep them in step with the art.
    pub(crate) fn read_surfaces(&mut self, is_for_editing: bool) {
        if !self.may_have_surfaces() {
            return;
        }
        let mut paver = Paver::new(self);
        paver.pave_all();
        let Paver { grid, mistakes, .. } = paver;
        for mistake in mistakes {
            if !self.source.warnings.iter().any(|known| known.ends_with(&mistake)) {
                self.source.warnings.push(mistake);
            }
        }
        if !is_for_editing {
            self.grid = grid;
        }
    }

    /// Makes the surfaces of some cells of the grid follow their tiles.
    pub(crate) fn renew_surfaces(&mut self, cells: &[Cell]) {
        if !self.may_have_surfaces() {
            return;
        }
        for &cell in cells {
            let mut in_front = None;
            for (layer, offset) in self.layers_with_floors() {
                let tile = layer.tile(shifted(cell, offset));
                in_front = self.surface_of(layer, tile, &mut BTreeSet::new()).or(in_front);
            }
            // A surface beyond the grid's limit is plain ground, as it is on reading.
            let id = in_front.and_then(|surface| self.grid.add_surface(surface).ok());
            _ = self.grid.set_surface(cell, id);
        }
    }

    fn may_have_surfaces(&self) -> bool {
        let tiles = self.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
        let mut names = tiles.flat_map(|info| &info.properties).map(|(name, _)| name);
        !self.source.game.surfaces.is_empty()
            || names.any(|name| PROPERTIES.iter().any(|known| is_same_name(name, known)))
    }

    /// From the back to the front, each with what to add to a cell of the grid to get the layer's own.
    fn layers_with_floors(&self) -> impl Iterator<Item = (&Layer, [i32; 2])> {
        let layers = self.layers.iter().filter(|layer| layer.has_cells() && !layer.has_parallax);
        layers.filter_map(|layer| Some((layer, layer.offset_from(self.grid.layout())?)))
    }

    /// The surface of a tile, without any number that is a mistake. Those are added to `mistakes`.
    fn surface_of(
        &self,
        layer: &Layer,
        tile: ArtTile,
        mistakes: &mut BTreeSet<String>,
    ) -> Option<Surface> {
        let (id, unknown) = (tile.id()?, TileInfo::default());
        let info = self.info_of(layer, tile).unwrap_or(&unknown);
        let ruled = |name: &str| {
            let mut all = self.source.game.surfaces.iter().map(|(surface, _)| surface);
            all.find(|surface| is_same_name(&surface.name, name)).cloned()
        };
        let named = match property(info, "surface") {
            Some(name) => Some(ruled(name).unwrap_or_else(|| Surface::new(name))),
            None => info.names.iter().chain([&layer.name]).find_map(|name| ruled(name)),
        };
        let mut is_surface = named.is_some();
        let mut surface = named
            .unwrap_or_else(|| Surface::new(info.names.first().map_or("unnamed", |name| name)));

        for name in &PROPERTIES[1..] {
            let Some(text) = property(info, name) else { continue };
            match with_number(&surface, name, text) {
                Ok(changed) => (surface, is_surface) = (changed, true),
                Err(why) => {
                    let layer = quoted(&layer.name);
                    mistakes.insert(format!("tile {id} of layer {layer}: {why}, so it is ignored"));
                }
            }
        }
        // The speed is in the tile's own pixels.
        let way = if tile.flips().horizontal { -1.0 } else { 1.0 };
        surface.belt_speed *= way * layer.scale.x;
        is_surface.then_some(surface)
    }
}

fn property<'a>(info: &'a TileInfo, wanted: &str) -> Option<&'a str> {
    let (_, value) = info.properties.iter().find(|(name, _)| is_same_name(name, wanted))?;
    Some(value.trim()).filter(|value| !value.is_empty())
}

/// A surface with one of its numbers taken from a property, or what is wrong with that property.
fn with_number(surface: &Surface, name: &str, text: &str) -> Result<Surface, String> {
    let Ok(number) = text.parse() else {
        return Err(format!("a surface's {name} must be a number, not {}", quoted(text)));
    };
    let changed = match name {
        "grip" => surface.clone().with_grip(number),
        "belt_speed" => surface.clone().with_belt_speed(number),
        _ => surface.clone().with_bounce(number),
    };
    changed.check().map_err(|error| error.to_string())?;
    Ok(changed)
}

/// Puts a level's surfaces into a copy of its grid.
struct Paver<'a> {
    level: &'a Level,
    grid: Grid,
    mistakes: BTreeSet<String>,
}

impl<'a> Paver<'a> {
    fn new(level: &'a Level) -> Self {
        Self { level, grid: level.grid.clone(), mistakes: BTreeSet::new() }
    }

    fn pave_all(&mut self) {
        let level = self.level;
        if !level.may_have_surfaces() {
            return;
        }
        self.grid.clear_surfaces();
        for (surface, tag) in &level.source.game.surfaces {
            if let Some(tag) = tag {
                let id = self.add(surface.clone());
                _ = self.grid.set_surface_of_tags(Tags::from_bits(1 << tag), id);
            }
        }
        for (layer, offset) in level.layers_with_floors() {
            self.pave_with(layer, offset);
        }
    }

    fn pave_with(&mut self, layer: &Layer, [columns, rows]: [i32; 2]) {
        let mut known = BTreeMap::new();
        for (own_cell, tile) in layer.painted() {
            let id = *known.entry((tile.id(), tile.flips().horizontal)).or_insert_with(|| {
                let surface = self.level.surface_of(layer, tile, &mut self.mistakes)?;
                self.add(surface)
            });
            if id.is_some() {
                // A layer may reach beyond the grid.
                _ = self.grid.set_surface(shifted(own_cell, [-columns, -rows]), id);
            }
        }
    }

    fn add(&mut self, surface: Surface) -> Option<SurfaceId> {
        match self.grid.add_surface(surface) {
            Ok(id) => Some(id),
            Err(error) => {
                self.mistakes.insert(format!("some tiles are plain ground: {error}"));
                None
            }
        }
    }
}
