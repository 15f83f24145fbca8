//! Works out a grid from the layers of an editor's file.

mod choice;
mod vocabulary;

use std::collections::{BTreeSet, HashMap};

use choice::{Choice, Mapping};
use tilehit::{Aabb, Cell, Grid, Layout, Tile, Vec2};
pub(crate) use vocabulary::{is_collision_name, own_collision, truth, unite, words};

use crate::error::{Context, Result, fail};
use crate::import::{Document, Import, list};
use crate::{ArtTile, Layer, Level, Role, Source, TileInfo, Tileset};

/// A layer that only marks collision seldom needs more different tiles than this.
const MAX_MARKER_TILES: usize = 4;

pub(crate) fn build(mut document: Document, import: &mut Import) -> Result<Level> {
    let choice = match choice::choose(&document, import.options)? {
        Some(choice) => choice,
        None if import.options.allow_no_collision => {
            import.warn(choice::none_found(&document));
            Choice::nothing()
        }
        None => fail!("{}", choice::none_found(&document)),
    };
    let layout = united_layout(&document, &choice)?;
    let mut tiles = vec![Tile::EMPTY; layout.cell_count()];
    for &index in &choice.layers {
        let layer = &document.layers[index];
        let Some([columns, rows]) = layer.offset_from(&layout) else {
            import.warn(format_args!(
                "layer {:?} is not on the collision's grid, and is left out of it",
                layer.name
            ));
            continue;
        };
        let kinds = learn_kinds(layer, &mut document.tilesets, &choice.mapping, import)?;
        for (cell, art) in layer.painted() {
            if let Some((id, place)) =
                art.id().zip(layout.index_of([cell.column - columns, cell.row - rows]))
            {
                tiles[place] = unite(tiles[place], art.flips().turn(kinds[&id]));
            }
        }
    }
    for (index, areas) in std::mem::take(&mut document.areas).into_iter().enumerate() {
        if choice.areas.contains(&index) {
            fill_areas(&areas.areas, &layout, &mut tiles, import)
                .at(format_args!("layer {:?}", areas.name))?;
        } else {
            document.entities.extend(areas.entities);
        }
    }
    let mut next = tiles.into_iter();
    let mut grid = Grid::from_fn(layout, |_| next.next().unwrap_or_default())?;
    if let Mapping::Rules(rules) = choice.mapping {
        for (cell, tile) in rules.exceptions() {
            grid.set(cell, tile).at("an exception in the rules")?;
        }
    }
    assign_roles(&mut document, &choice);

    let source = Source {
        collision: choice.description,
        levels: document.levels,
        collision_layers: choice.layers,
        has_collision_objects: !choice.areas.is_empty(),
        rules_should_cover: matches!(choice.mapping, Mapping::Rules(rules) if !rules.has_default()),
        ..Source::default()
    };
    let Document { entities, layers, tilesets, .. } = document;
    Ok(Level { entities, layers, tilesets, source, ..Level::new(grid) })
}

/// The first chosen layer's layout, grown to hold the others that line up with it.
fn united_layout(document: &Document, choice: &Choice) -> Result<Layout> {
    let chosen = || choice.layers.iter().map(|&index| &document.layers[index]);
    // An unpainted layer of an infinite map is nowhere.
    let placed = || chosen().filter(|layer| !layer.is_cropped || layer.painted().next().is_some());
    let any_tiles = document.layers.iter().find(|layer| layer.role != Role::Picture);
    let first = placed().chain(chosen()).map(|layer| layer.layout).next();
    let base = first.or(document.layout).or(any_tiles.map(|layer| layer.layout));
    let base = base.map_or_else(|| Layout::new([1, 1], [16.0; 2], [0.0; 2]), Ok)?;
    let layer_spans = placed().filter_map(|layer| {
        let first = layer.offset_from(&base)?.map(|offset| -offset);
        Some((
            first,
            [0, 1].map(|axis| first[axis].saturating_add_unsigned(layer.layout.size()[axis])),
        ))
    });
    let areas = choice
        .areas
        .iter()
        .flat_map(|&index| &document.areas[index].areas)
        .filter(|_| document.is_infinite);
    let own = (first.is_some() || !document.is_infinite)
        .then_some(([0; 2], base.size().map(|side| side as i32)));
    let spans = layer_spans.chain(areas.map(|&(area, _)| covered(&base, area))).chain(own);
    let (first, end) = spans
        .reduce(|a, b| {
            (
                [0, 1].map(|axis| a.0[axis].min(b.0[axis])),
                [0, 1].map(|axis| a.1[axis].max(b.1[axis])),
            )
        })
        .unwrap_or(([0; 2], [1; 2]));
    Ok(Layout::new(
        [0, 1].map(|axis| end[axis].abs_diff(first[axis]).max(1)),
        base.tile_size(),
        base.cell_corner(first),
    )?)
}

/// The kind of each tile in a layer. What the mapping says of a tile is kept in its tileset.
fn learn_kinds(
    layer: &Layer,
    tilesets: &mut [Tileset],
    mapping: &Mapping,
    import: &mut Import,
) -> Result<HashMap<u32, Tile>> {
    let mut kinds = HashMap::new();
    for id in distinct_ids(layer) {
        let tileset = layer.tileset_of(tilesets, id);
        let info = tileset.and_then(|tileset| tileset.tiles.get(&id));
        if let Some(Tileset { missing: Some(why), .. }) =
            tileset.filter(|_| mapping.needs_tile_data())
        {
            fail!("collision depends on a tileset that can't be read: {why}");
        }
        if let Some(tileset) = tileset
            .filter(|_| mapping.uses_shapes() && info.is_some_and(|info| info.is_approximated))
        {
            let kind = info.and_then(|info| info.collision).unwrap_or_default();
            let (local, name) = (id - tileset.first_id, &tileset.name);
            import.warn(format_args!(
                "tile {local} of tileset {name:?} has a collision shape that is taken as {kind}"
            ));
        }
        import.known_tiles.spend(u64::from(info.is_none()))?;
        kinds.insert(id, mapping.kind(tileset, id));
    }
    if let Mapping::Rules(rules) = mapping {
        let own = tilesets.get_mut(layer.tilesets()).unwrap_or_default();
        for &id in kinds.keys() {
            if let Some(tileset) = own.iter_mut().rfind(|tileset| tileset.first_id <= id) {
                tileset.tiles.entry(id).or_default();
            }
        }
        for tileset in own {
            let ruled: Vec<_> =
                tileset.tiles.keys().map(|&id| rules.kind(Some(tileset), id)).collect();
            for (info, kind) in tileset.tiles.values_mut().zip(ruled) {
                *info =
                    TileInfo { collision: kind, is_approximated: false, ..std::mem::take(info) };
            }
        }
    }
    Ok(kinds)
}

pub(crate) fn distinct_ids(layer: &Layer) -> BTreeSet<u32> {
    let (mut ids, mut last) = (BTreeSet::new(), ArtTile::NONE);
    for &tile in &layer.cells {
        if tile != std::mem::replace(&mut last, tile) {
            ids.extend(tile.id());
        }
    }
    ids
}

/// The first cell that an area covers and the one after its last. A sliver doesn't count.
fn covered(layout: &Layout, area: Aabb) -> ([i32; 2], [i32; 2]) {
    let in_tiles = |corner: Vec2| {
        let (offset, tile) = (corner - layout.origin(), layout.tile_size());
        [offset.x / tile.x, offset.y / tile.y]
    };
    let (min, max) = (in_tiles(area.min()), in_tiles(area.max()));
    let span = |axis: usize| {
        let (first, end) = ((min[axis] + 0.125).floor(), (max[axis] - 0.125).ceil());
        let middle = min[axis].midpoint(max[axis]).floor();
        if first < end {
            (first as i32, end as i32)
        } else {
            (middle as i32, (middle + 1.0) as i32)
        }
    };
    ([span(0).0, span(1).0], [span(0).1, span(1).1])
}

fn fill_areas(
    areas: &[(Aabb, bool)],
    layout: &Layout,
    tiles: &mut [Tile],
    import: &mut Import,
) -> Result<()> {
    let mut inexact = Vec::new();
    for &(area, is_rectangle) in areas {
        let (first, end) = covered(layout, area);
        let error = (layout.cell_corner(first) - area.min()).length()
            + (layout.cell_corner(end) - area.max()).length();
        inexact.extend((!is_rectangle || error > 0.01).then_some(area.min()));
        let [columns, rows] =
            [0, 1].map(|axis| first[axis].max(0)..end[axis].min(layout.size()[axis] as i32));
        import.cells.spend(columns.len() as u64 * rows.len() as u64 / 8)?;
        for index in rows.flat_map(|row| {
            columns.clone().filter_map(move |column| layout.index_of(Cell::new(column, row)))
        }) {
            tiles[index] = unite(tiles[index], Tile::SOLID);
        }
    }
    if let Some(first) = inexact.first() {
        let count = inexact.len();
        import.warn(format_args!("collision objects that are off the grid or no rectangles fill the cells they cover: {count}, the first at {first}"));
    }
    Ok(())
}

/// Tells the layers that only mark collision from those whose walls are the art as well.
fn assign_roles(document: &mut Document, choice: &Choice) {
    let is_other_art = |(index, layer): &(usize, &Layer)| {
        layer.role == Role::Art && !choice.layers.contains(index)
    };
    let tilesets_of = |layer: &Layer| -> BTreeSet<_> {
        let place =
            |id| Some((layer.tilesets.start, layer.tileset_of(&document.tilesets, id)?.first_id));
        distinct_ids(layer).into_iter().filter_map(place).collect()
    };
    let art: BTreeSet<_> = document
        .layers
        .iter()
        .enumerate()
        .filter(is_other_art)
        .flat_map(|(_, layer)| tilesets_of(layer))
        .collect();
    let is_marker = |layer: &Layer| {
        let is_faint = !layer.visible || layer.opacity < 1.0;
        let stands_apart =
            || vocabulary::is_marker_name(&layer.name) || art.is_disjoint(&tilesets_of(layer));
        let is_plain = || distinct_ids(layer).len() <= MAX_MARKER_TILES && stands_apart();
        layer.role == Role::Values
            || choice.layers_are_collision && (is_faint || !art.is_empty() && is_plain())
    };
    let markers: Vec<_> =
        choice.layers.iter().copied().filter(|&index| is_marker(&document.layers[index])).collect();
    markers.into_iter().for_each(|index| document.layers[index].role = Role::Collision);
}

fn layer_list(document: &Document, layers: &[usize], areas: &[usize]) -> String {
    let names = layers.iter().map(|&index| document.layers[index].name.as_str());
    let noun = if layers.len() + areas.len() == 1 { "layer" } else { "layers" };
    format!(
        "{noun} {}",
        list(names.chain(areas.iter().map(|&index| document.areas[index].name.as_str())))
    )
}
