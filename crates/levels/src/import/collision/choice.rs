//! Which layers collision comes from, and how their tiles become ours.

use tilehit::{Shape, Tile};

use crate::error::{Result, fail};
use crate::import::Document;
use crate::io::escape::quoted;
use crate::names::{find_named, list};
use crate::vocabulary::is_collision_name;
use crate::{Layer, Options, Role, TileRules, Tileset};

pub(super) enum Mapping<'a> {
    Rules(&'a TileRules),
    /// A painted cell is solid, unless its tile says otherwise.
    Painted,
    /// A painted cell is what its tile says, or else empty.
    TileData,
}

impl Mapping<'_> {
    pub(super) fn kind(&self, tileset: Option<&Tileset>, id: u32) -> Tile {
        let own = || tileset?.tiles.get(&id)?.collision;
        match self {
            Self::Rules(rules) => rules.kind(tileset, id).unwrap_or(Tile::EMPTY),
            Self::Painted => own().unwrap_or(Tile::SOLID),
            Self::TileData => own().unwrap_or(Tile::EMPTY),
        }
    }

    pub(super) fn needs_tile_data(&self) -> bool {
        match self {
            Self::Rules(rules) => rules.needs_tile_data(),
            Self::Painted => false,
            Self::TileData => true,
        }
    }

    pub(super) fn uses_shapes(&self) -> bool {
        !matches!(self, Self::Rules(_))
    }
}

pub(super) struct Choice<'a> {
    /// Places in the document's layers, and in its areas.
    pub(super) layers: Vec<usize>,
    pub(super) areas: Vec<usize>,
    pub(super) mapping: Mapping<'a>,
    /// The layers were chosen as collision, and not as art whose tiles have some.
    pub(super) layers_are_collision: bool,
    pub(super) description: String,
}

impl Choice<'_> {
    pub(super) fn nothing() -> Self {
        let description = "none found".to_owned();
        Self {
            layers: vec![],
            areas: vec![],
            mapping: Mapping::Painted,
            layers_are_collision: false,
            description,
        }
    }
}

/// `None` if nothing in the file or the options says where collision is.
pub(super) fn choose<'a>(document: &Document, options: &'a Options) -> Result<Option<Choice<'a>>> {
    let rules = options.rules.as_ref();
    let tile_layers = |keep: &dyn Fn(&Layer) -> bool| -> Vec<usize> {
        let layers = document.layers.iter().enumerate();
        layers
            .filter(|(_, layer)| layer.role != Role::Picture && keep(layer))
            .map(|(index, _)| index)
            .collect()
    };
    let is_named = |layer: &Layer| layer.is_marked_solid || is_collision_name(&layer.name);
    let collides = |layer: &Layer| {
        let blocks = |id| {
            Mapping::TileData.kind(layer.tileset_of(&document.tilesets, id), id).shape()
                != Shape::Empty
        };
        layer.distinct_ids().into_iter().any(blocks)
    };
    let choice = |layers: Vec<usize>, areas: Vec<usize>, mapping, reason: &str| {
        let how = match mapping {
            Mapping::Rules(_) => "the rules, applied to",
            Mapping::Painted => "the painted cells of",
            Mapping::TileData => "the tiles' own data in",
        };
        let description = format!("{how} {}{reason}", layer_list(document, &layers, &areas));
        let layers_are_collision = match mapping {
            Mapping::Rules(_) => {
                layers.iter().all(|&index| is_named(&document.layers[index]))
                    || rules.is_some_and(TileRules::is_uniform)
            }
            Mapping::Painted => true,
            Mapping::TileData => false,
        };
        let is_something = layers.len() + areas.len() > 0;
        is_something.then_some(Choice { layers, areas, mapping, layers_are_collision, description })
    };

    let asked: Vec<&str> = match &options.layer {
        Some(name) => vec![name],
        None => rules.into_iter().flat_map(TileRules::layers).collect(),
    };
    if !asked.is_empty() {
        let (layers, areas) = find_asked(document, &asked)?;
        let has_data = layers
            .iter()
            .map(|&index| &document.layers[index])
            .any(|layer| layer.role != Role::Values && !is_named(layer) && collides(layer));
        let mapping = rules
            .map_or(if has_data { Mapping::TileData } else { Mapping::Painted }, Mapping::Rules);
        return Ok(choice(layers, areas, mapping, ", as asked"));
    }

    let areas = document.areas.iter().enumerate();
    let areas = areas.filter(|(_, layer)| {
        !layer.areas.is_empty() && (layer.is_marked_solid || is_collision_name(&layer.name))
    });
    let named = (tile_layers(&is_named), areas.map(|(index, _)| index).collect());
    if let Some(choice) = choice(
        named.0,
        named.1,
        rules.map_or(Mapping::Painted, Mapping::Rules),
        ", by name or property",
    ) {
        return Ok(Some(choice));
    }
    if let Some(rules) = rules {
        return Ok(choice(
            tile_layers(&|layer| layer.role != Role::Generated),
            vec![],
            Mapping::Rules(rules),
            "",
        ));
    }
    // A hidden layer is usually a draft.
    let (all, visible) =
        (tile_layers(&collides), tile_layers(&|layer| layer.visible && collides(layer)));
    Ok(choice(if visible.is_empty() { all } else { visible }, vec![], Mapping::TileData, ""))
}

/// Of several layers with one name, the first.
fn find_asked(document: &Document, asked: &[&str]) -> Result<(Vec<usize>, Vec<usize>)> {
    let (mut layers, mut areas) = (Vec::new(), Vec::new());
    for name in asked {
        let named = find_named(document.layers.iter().map(|layer| layer.name.as_str()), name);
        let tiles = named.iter().find(|&&index| document.layers[index].role != Role::Picture);
        match (
            tiles,
            find_named(document.areas.iter().map(|layer| layer.name.as_str()), name).first(),
        ) {
            (Some(&index), _) => layers.push(index),
            (None, Some(&index)) => areas.push(index),
            (None, None) => fail!(
                NotFound,
                "there is no layer of tiles named {}; there are {}",
                quoted(name),
                usable_layers(document)
            ),
        }
    }
    Ok((layers, areas))
}

fn usable_layers(document: &Document) -> String {
    let tiles = document
        .layers
        .iter()
        .filter(|layer| layer.role != Role::Picture)
        .map(|layer| layer.name.as_str());
    list(
        tiles.chain(
            document
                .areas
                .iter()
                .filter(|layer| !layer.areas.is_empty())
                .map(|layer| layer.name.as_str()),
        ),
    )
}

pub(super) fn none_found(document: &Document) -> String {
    if usable_layers(document) == list([]) {
        return "found no collision: the level has no layer of tiles".to_owned();
    }
    let missing = document.tilesets.iter().find_map(|tileset| tileset.missing.as_ref());
    format!(
        "found no collision: no layer is named for it, and no tile says that it is solid{}. The layers are {}; \
         choose one whose painted cells are walls, or say which tiles are solid",
        missing.map(|why| format!(" (but a tileset can't be read: {why})")).unwrap_or_default(),
        usable_layers(document),
    )
}

fn layer_list(document: &Document, layers: &[usize], areas: &[usize]) -> String {
    let names = layers.iter().map(|&index| document.layers[index].name.as_str());
    let noun = if layers.len() + areas.len() == 1 { "layer" } else { "layers" };
    format!(
        "{noun} {}",
        list(names.chain(areas.iter().map(|&index| document.areas[index].name.as_str())))
    )
}
