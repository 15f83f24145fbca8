//! Changes to layers and tilesets.

use std::collections::BTreeMap;

use tilehit::{Cell, Outline, Tile};

use crate::error::{Result, fail};
use crate::io::escape::quoted;
use crate::model::{ArtCollision, shifted};
use crate::{ArtTile, Decal, Format, Layer, Level, Role, Tileset};

/// Whether a layer is art on the grid's cells, and its file can take paint there.
pub fn can_paint(level: &Level, index: usize) -> bool {
    level.layers.get(index).is_some_and(|layer| {
        let is_derived = layer.role == Role::Generated && level.source.format == Some(Format::Ldtk);
        matches!(layer.role, Role::Art | Role::Generated)
            && !is_derived
            && (layer.scenery.is_none() || !layer.has_parallax)
            && layer.offset_from(level.grid.layout()).is_some()
    })
}

/// Whether one of a layer's tilesets has a tile, as far as the file tells.
pub fn has_tile(level: &Level, layer: usize, id: u32) -> bool {
    let is_in = |place: usize| level.tilesets[place].end_id.is_none_or(|end| id < end);
    tileset_place(level, layer, id).map_or(level.layers[layer].tilesets().is_empty(), is_in)
}

/// How many tiles a row of a tileset's image has, if it has one image.
pub fn tileset_columns(tileset: &Tileset) -> Option<u32> {
    Some(tileset.columns).filter(|&columns| columns > 0)
}

/// The outline on a tile of a layer that words such as `floor 0 1/2` describe.
pub fn typed_outline(words: &str, layer: &Layer) -> Result<Outline> {
    words
        .parse::<crate::shapes::TypedShape>()?
        .on_tile(layer.cell_in_pixels().to_array().map(f64::from))
}

/// Puts decals into a cell, and returns those that it had.
pub fn replace_decals(layer: &mut Layer, cell: Cell, decals: &[Decal]) -> Vec<Decal> {
    let old = layer.decals_in(cell).collect();
    layer.set_decals(cell, decals.iter().copied());
    old
}

fn check_layers_can_change(level: &Level) -> Result<()> {
    let has_scenery = level.layers.iter().any(|layer| layer.scenery.is_some());
    match level.source.format {
        _ if !level.source.rooms.is_empty() => {
            fail!(Unsupported, "each room has layers of its own; open one alone to change them")
        }
        Some(Format::Ldtk) => {
            fail!(Unsupported, "all levels share their layers; change them in LDtk")
        }
        Some(Format::Csv) => fail!(Unsupported, "a CSV file is one layer"),
        _ if has_scenery => fail!(Unsupported, "change a map's layers in the game's own editor"),
        _ => Ok(()),
    }
}

/// Adds an unpainted layer in front, with the tiles of the layer `like`, and returns its index.
pub fn add_layer(level: &mut Level, name: &str, like: usize) -> Result<usize> {
    check_layers_can_change(level)?;
    let Some(like) = level.layers.get(like).filter(|layer| layer.has_cells()) else {
        fail!(NotFound, "there is no layer of tiles to take the tileset from");
    };
    if name.trim().is_empty() || name.len() > 200 || name.contains(char::is_control) {
        fail!(OutOfRange, "a layer's name is one line of 1 to 200 letters");
    }
    if level.layers.iter().any(|layer| layer.name == name) {
        fail!(OutOfRange, "there is a layer {} already", quoted(name));
    }
    let layout = tilehit::Layout::new(
        level.grid.size(),
        like.layout.tile_size(),
        level.grid.layout().origin(),
    )?;
    level.layers.push(Layer {
        name: name.to_owned(),
        role: Role::Art,
        visible: true,
        opacity: 1.0,
        layout,
        cells: vec![ArtTile::NONE; layout.cell_count()].into(),
        decals: Vec::new(),
        solid_mark: None,
        has_parallax: false,
        ..like.clone()
    });
    Ok(level.layers.len() - 1)
}

/// Lets two layers of tiles change places.
pub fn swap_layers(level: &mut Level, first: usize, second: usize) -> Result<()> {
    check_layers_can_change(level)?;
    if ![first, second].iter().all(|&it| level.layers.get(it).is_some_and(Layer::has_cells)) {
        fail!(NotFound, "only two layers of tiles can change places");
    }
    // Namesakes are told apart by their order.
    let passed = &level.layers[first.min(second)..=first.max(second)];
    for name in [first, second].map(|index| &level.layers[index].name) {
        if passed.iter().filter(|layer| layer.name == *name).count() > 1 {
            fail!(Unsupported, "two layers are named {}; rename one first", quoted(name));
        }
    }
    level.layers.swap(first, second);
    for index in &mut level.source.collision_layers {
        *index = [(first, second), (second, first)]
            .iter()
            .find(|it| it.0 == *index)
            .map_or(*index, |it| it.1);
    }
    Ok(())
}

/// Gives a tile of a layer its collision, and with it every cell that it is painted in. The
/// outlines are in the pixels of a cell.
pub fn give_tile(
    level: &mut Level,
    layer: usize,
    id: u32,
    kind: Tile,
    outlines: Vec<Outline>,
) -> Result<()> {
    let place = give(level, layer, id, kind, outlines)?;
    let mut art = ArtCollision::new(level);
    let is_given = |index: usize, tile: ArtTile| {
        tile.id() == Some(id) && tileset_place(level, index, id) == Some(place)
    };
    for cell in art.cells_with(level, is_given) {
        art.at(level, cell).unwrap_or_default().put(&mut level.grid, cell);
    }
    Ok(())
}

/// Gives each tile of a layer the kind that it has most often, and returns how many those are. No
/// cell changes, and a tile that mostly lies under outlines is left as it is.
pub fn learn_tiles(level: &mut Level, index: usize) -> Result<usize> {
    let Some(layer) = level.layers.get(index).filter(|_| can_paint(level, index)) else {
        fail!(NotFound, "there is no such layer of art");
    };
    let to_grid = layer.offset_from(level.grid.layout()).unwrap_or_default().map(|it| -it);
    let mut votes: BTreeMap<u32, BTreeMap<Option<Tile>, usize>> = BTreeMap::new();
    for (cell, art) in layer.painted() {
        let cell = shifted(cell, to_grid);
        let is_plain = level.grid.outlines_of(cell).next().is_none();
        let kind = is_plain.then(|| art.flips().inverse().turn(level.grid.tile(cell)));
        *votes.entry(art.id().unwrap_or_default()).or_default().entry(kind).or_default() += 1;
    }
    let mut count = 0;
    for (id, votes) in votes {
        if let Some((Some(kind), _)) = votes.into_iter().max_by_key(|&(_, count)| count) {
            count += usize::from(give(level, index, id, kind, Vec::new()).is_ok());
        }
    }
    Ok(count)
}

/// Returns the place of the tileset.
fn give(
    level: &mut Level,
    layer: usize,
    id: u32,
    kind: Tile,
    outlines: Vec<Outline>,
) -> Result<usize> {
    let is_in = |&place: &usize| level.tilesets[place].end_id.is_none_or(|end| id < end);
    let Some(place) = tileset_place(level, layer, id).filter(is_in) else {
        fail!(NotFound, "layer {layer} has no tile {id}");
    };
    let cell = level.layers[layer].cell_in_pixels();
    level.tilesets[place].tiles.entry(id).or_default().give(kind, outlines, cell);
    Ok(place)
}

fn tileset_place(level: &Level, layer: usize, id: u32) -> Option<usize> {
    let places = level.layers.get(layer)?.tilesets();
    places.rev().find(|&place| level.tilesets.get(place).is_some_and(|it| it.first_id <= id))
}
