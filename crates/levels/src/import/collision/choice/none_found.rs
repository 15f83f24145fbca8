//! The message for a level in which nothing is a wall.

use std::cmp::Reverse;

use crate::escape::quoted;
use crate::import::Document;
use crate::names::list;
use crate::{Doubt, Layer, Role, Topic};

const MAX_LISTED_IDS: usize = 4;

/// `likeliest` is about what could be the walls.
pub(in crate::import::collision) fn none_found(
    document: &Document,
    likeliest: Option<&Doubt>,
) -> String {
    let tiles = document
        .layers
        .iter()
        .filter(|layer| layer.role != Role::Picture)
        .map(|layer| &*layer.name);
    let objects = document
        .object_layers
        .iter()
        .filter(|layer| !layer.objects.is_empty())
        .map(|layer| &*layer.name);
    let mut names = tiles.chain(objects).peekable();
    if names.peek().is_none() {
        return "found no collision: the level has no layer of tiles".to_owned();
    }
    let missing = document.tilesets.iter().find_map(|tileset| tileset.missing.as_ref());
    let missing = missing.map(|why| format!(" (but a tileset can't be read: {why})"));
    // Making walls of a layer that is painted throughout would leave no room to play in.
    let leaves_room = |doubt: &&Doubt| {
        let is_it = |layer: &&Layer| doubt.topic == Topic::Layer(layer.name.clone());
        let layer = document.layers.iter().find(is_it);
        layer.is_none_or(|it| it.is_cropped || doubt.cells < it.layout.cell_count())
    };
    let by_ids = format!(
        "say which tiles are solid, as in `rule = [{{ ids = \"1-12,40\", tile = \"solid\" }}]`{}",
        commonest_ids(document).unwrap_or_default()
    );
    let cure = match likeliest.filter(leaves_room) {
        Some(doubt) => format!(
            "if {} is the walls, put `{}` at the top of a tilehit.toml; if the game goes by ids, {by_ids}",
            doubt.subject(),
            doubt.topic.line(doubt.instead)
        ),
        None => {
            format!("in a tilehit.toml, name a layer whose painted cells are walls, or {by_ids}")
        }
    };
    let cause = match likeliest.map(|doubt| &doubt.topic) {
        Some(Topic::Value(_)) => "no value that is painted is taken as a wall",
        _ => "no layer is named for walls, and no tile says that it is solid",
    };
    format!(
        "found no collision: {cause}{}. The layers are {}; {cure}",
        missing.unwrap_or_default(),
        list(names),
    )
}

/// Lists the commonest ids of the first layer that is painted throughout with several tiles. Such a
/// layer has both the floor and the walls, if the game goes by ids.
fn commonest_ids(document: &Document) -> Option<String> {
    for layer in document.layers.iter().filter(|layer| layer.role == Role::Art) {
        let mut counts: Vec<_> = layer.id_counts().into_iter().collect();
        let painted: usize = counts.iter().map(|(_, cells)| cells).sum();
        if counts.len() < 2 || painted < layer.layout.cell_count() {
            continue;
        }
        counts.sort_by_key(|&(_, cells)| Reverse(cells));
        counts.truncate(MAX_LISTED_IDS);
        let ids: Vec<_> = counts.iter().map(|(id, _)| id.to_string()).collect();
        return Some(format!(
            " (the commonest in layer {} are {})",
            quoted(&layer.name),
            ids.join(", ")
        ));
    }
    None
}
