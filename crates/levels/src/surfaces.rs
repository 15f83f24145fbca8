//! Works out what each cell's floor is made of, from the rules and from the tiles' own properties.

use std::collections::BTreeMap;

use tilehit::{Grid, Surface, SurfaceId, Tags};

use crate::error::{Error, fail};
use crate::escape::quoted;
use crate::model::shifted;
use crate::names::is_same_name;
use crate::{ArtTile, Layer, Level, TileInfo};

impl Level {
    /// A copy of the grid, with the [surfaces](Surface) that the level's tiles and rules describe.
    ///
    /// A tile has the surface that its property `surface` names. Without that property, it has the
    /// one of the rules' tables `[surface.NAME]` that is named like its class, its value or its
    /// layer. A tile that has a surface can change it by the properties `grip`, `belt_speed` and
    /// `bounce`, and a mirrored belt runs the other way. Of several layers, the one in front wins.
    ///
    /// # Errors
    ///
    /// If such a property is not a number or is out of range, or there are more than 255 surfaces.
    pub fn grid_with_surfaces(&self) -> Result<Grid, Error> {
        let mut grid = self.grid.clone();
        for (surface, tag) in &self.source.game.surfaces {
            if let Some(tag) = tag {
                let id = grid.add_surface(surface.clone())?;
                grid.set_surface_of_tags(Tags::from_bits(1 << tag), Some(id))?;
            }
        }
        for layer in self.layers.iter().filter(|layer| layer.has_cells() && !layer.has_parallax) {
            self.add_surfaces_of(layer, &mut grid)?;
        }
        Ok(grid)
    }

    fn add_surfaces_of(&self, layer: &Layer, grid: &mut Grid) -> Result<(), Error> {
        let Some([columns, rows]) = layer.offset_from(grid.layout()) else { return Ok(()) };
        let mut known: BTreeMap<_, Option<SurfaceId>> = BTreeMap::new();
        for (own_cell, tile) in layer.painted() {
            let key = (tile.id(), tile.flips().horizontal);
            let id = match known.get(&key) {
                Some(&id) => id,
                None => {
                    let surface = self.surface_of(layer, tile)?;
                    let id = surface.map(|surface| grid.add_surface(surface)).transpose()?;
                    *known.entry(key).or_insert(id)
                }
            };
            let cell = shifted(own_cell, [-columns, -rows]);
            if id.is_some() && grid.layout().index_of(cell).is_some() {
                grid.set_surface(cell, id)?;
            }
        }
        Ok(())
    }

    fn surface_of(&self, layer: &Layer, tile: ArtTile) -> Result<Option<Surface>, Error> {
        let unknown = TileInfo::default();
        let info = self.info_of(layer, tile).unwrap_or(&unknown);
        let property = |wanted: &str| {
            let found = info.properties.iter().find(|(name, _)| is_same_name(name, wanted));
            found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
        };
        let ruled = |name: &str| {
            let mut all = self.source.game.surfaces.iter().map(|(surface, _)| surface);
            all.find(|surface| is_same_name(&surface.name, name)).cloned()
        };
        let found = match property("surface") {
            Some(name) => Some(ruled(name).unwrap_or_else(|| Surface::new(name))),
            None => info.names.iter().chain([&layer.name]).find_map(|name| ruled(name)),
        };
        let Some(mut surface) = found else { return Ok(None) };

        let place = format!("tile {} of layer {}", tile.id().unwrap_or(0), quoted(&layer.name));
        for (name, number) in [
            ("grip", &mut surface.grip),
            ("belt_speed", &mut surface.belt_speed),
            ("bounce", &mut surface.bounce),
        ] {
            let Some(text) = property(name) else { continue };
            let Ok(value) = text.parse() else {
                fail!("{place}: the property {name} must be a number, not {}", quoted(text));
            };
            *number = value;
        }
        if let Err(error) = surface.check() {
            fail!(OutOfRange, "{place}: {error}");
        }
        if tile.flips().horizontal {
            surface.belt_speed = -surface.belt_speed;
        }
        Ok(Some(surface))
    }
}
