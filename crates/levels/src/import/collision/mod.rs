//! Works out a grid from the layers of an editor's file.

mod areas;
mod choice;
mod roles;

use std::collections::HashMap;

use areas::{covered, fill_areas};
use choice::{Choice, Mapping};
use roles::assign_roles;
use tilehit::{Grid, Layout, Tile};

use super::{Document, Import};
use crate::error::{Context, Result, fail};
use crate::io::escape::quoted;
use crate::vocabulary::unite;
use crate::{Layer, Level, Role, Source, TileInfo, Tileset};

pub(crate) fn build(mut document: Document, import: &mut Import) -> Result<Level> {
    let choice = match choice::choose(&document, import.options)? {
        Some(choice) => choice,
        None if import.options.allow_no_collision => {
            import.warn(choice::none_found(&document));
            Choice::nothing()
        }
        None => fail!(UnclearCollision, "{}", choice::none_found(&document)),
    };
    let layout = united_layout(&document, &choice)?;
    let mut tiles = vec![Tile::EMPTY; layout.cell_count()];
    for &index in &choice.layers {
        let layer = &document.layers[index];
        let Some([columns, rows]) = layer.offset_from(&layout) else {
            import.warn(format_args!(
                "layer {} is not on the collision's grid, and is left out of it",
                quoted(&layer.name)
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
                .at(format_args!("layer {}", quoted(&areas.name)))?;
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
    for id in layer.distinct_ids() {
        let tileset = layer.tileset_of(tilesets, id);
        let info = tileset.and_then(|tileset| tileset.tiles.get(&id));
        if let Some(Tileset { missing: Some(why), .. }) =
            tileset.filter(|_| mapping.needs_tile_data())
        {
            fail!(NotFound, "collision depends on a tileset that can't be read: {why}");
        }
        if let Some(tileset) = tileset
            .filter(|_| mapping.uses_shapes() && info.is_some_and(|info| info.is_approximated))
        {
            let kind = info.and_then(|info| info.collision).unwrap_or_default();
            let (local, name) = (id - tileset.first_id, &tileset.name);
            import.warn(format_args!(
                "tile {local} of tileset {} has a collision shape that is taken as {kind}",
                quoted(name)
            ));
        }
        import.budgets.known_tiles.spend(u64::from(info.is_none()))?;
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
