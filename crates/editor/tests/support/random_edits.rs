//! Edits that are chosen by a seed.

use tilehit::{Outline, Tile};
use tilehit_editor::{Editor, Flip, Paint, Tool};
use tilehit_levels::{Entity, Level, Value};

use super::{art, middle, paint, stroke};

/// Some ids of tiles that a layer can be painted with.
pub fn ids_of(level: &Level, layer: usize) -> Vec<u32> {
    let tiles =
        level.tilesets[level.layers[layer].tilesets()].iter().flat_map(|tileset| &tileset.tiles);
    let ids = tiles.filter(|(_, info)| info.image.is_some()).map(|(&id, _)| id);
    ids.chain(level.layers[layer].painted().filter_map(|(_, tile)| tile.id()).take(3)).collect()
}

/// A cell in the middle of the level or, if that is a world, of its first room.
pub fn some_cell(level: &Level) -> [i32; 2] {
    let rooms = level.rooms();
    let point =
        rooms.first().map_or(level.grid.layout().bounds().center, |room| room.bounds.center);
    level.grid.layout().cell_at(point).unwrap().into()
}

/// Uses one of the tools, or undoes or redoes. An edit that the level's format refuses does nothing.
pub fn edit_at_random(editor: &mut Editor, rng: &mut fastrand::Rng) {
    let [column, row] = some_cell(editor.level());
    let mut near = || [column + rng.i32(-3..=3), row + rng.i32(-3..=3)];
    let (a, b) = (near(), near());
    let layers: Vec<_> = editor.art_layers().collect();
    let layer = rng.choice(&layers).copied();
    let tile = layer.and_then(|layer| Some((layer, rng.choice(ids_of(editor.level(), layer))?)));
    let kinds = [
        Tile::SOLID,
        Tile::EMPTY,
        Tile::DEATH,
        Tile::ONE_WAY,
        "slope-bottom-left".parse().unwrap(),
    ];
    match (rng.u8(..18), tile) {
        (0, _) => paint(editor, Paint::Collision(rng.choice(kinds).unwrap()), &[a, b]),
        (1 | 2, Some((layer, id))) => paint(editor, art(layer, id), &[a, b]),
        (3, _) => stroke(editor, Tool::Eraser, &[a, b]),
        (4, _) => {
            paint(editor, Paint::Entity(rng.choice(editor.entity_palette()).unwrap().into()), &[a]);
            if rng.bool() {
                stroke(editor, Tool::Path, &[b]);
            }
        }
        (5, _) if !editor.level().entities.is_empty() => {
            let index = rng.usize(..editor.level().entities.len());
            let mut entity = editor.level().entities[index].clone();
            match rng.u8(..5) {
                3 => change_a_property(&mut entity, rng),
                4 => entity.name.push_str(" 2"),
                0 => entity.properties.set("a <b> & \"c\"", Value::Text("é\n'".into())),
                1 => entity.size += editor.level().grid.layout().tile_size(),
                _ => entity.position.x += editor.level().grid.layout().tile_size().x,
            }
            editor.set_entity(index, entity).unwrap();
        }
        (6, _) => {
            editor.select(a, b);
            editor.flip(Flip::Horizontal);
            stroke(editor, Tool::Select, &[a, b]);
        }
        (7, _) => {
            editor.select(a, b);
            editor.copy();
            editor.paste(middle(editor, b));
        }
        (8, _) => _ = editor.add_margins([(); 4].map(|()| rng.i32(-1..=2))),
        (9, Some((layer, _))) => _ = editor.add_layer(&format!("New & {}", rng.u8(..)), layer),
        (10, Some((layer, _))) => _ = editor.swap_layers(layer, layers[0]),
        (11, Some((layer, id))) => {
            let ramp = Outline::polygon([[0.0, 4.0], [4.0, 0.0], [4.0, 4.0]]).unwrap();
            _ = editor.set_tile_collision(
                layer,
                id,
                rng.choice(kinds).unwrap(),
                &[ramp][..rng.usize(..2)],
            );
        }
        (12, _) => {
            editor.cancel();
            [[column, row], [column + 1, row], [column + 1, row]]
                .iter()
                .for_each(|&it| stroke(editor, Tool::Outline, &[it]));
        }
        (13 | 14, _) if !editor.level().entities.is_empty() => use_an_entity(editor, a, rng),
        (15, _) => editor.redo(),
        _ => editor.undo(),
    }
}

/// Drags an entity to a cell, copies it there, or deletes it.
fn use_an_entity(editor: &mut Editor, cell: [i32; 2], rng: &mut fastrand::Rng) {
    let entity = rng.choice(&editor.level().entities).unwrap().clone();
    editor.cancel();
    let choice = rng.u8(..3);
    if choice == 0 {
        return paint(editor, Paint::Entity(entity.into()), &[cell]);
    }
    editor.drag(entity.position, Tool::Select);
    if choice == 1 {
        editor.drag(middle(editor, cell), Tool::Select);
    }
    editor.release().unwrap();
    if choice == 2 {
        editor.delete();
    }
}

fn change_a_property(entity: &mut Entity, rng: &mut fastrand::Rng) {
    let Some((name, value)) = rng.choice(entity.properties.iter()) else { return };
    let value = match value {
        Value::Bool(truth) => Value::Bool(!truth),
        Value::Int(number) => Value::Int(number.saturating_add(1)),
        Value::Float(_) => Value::Int(2),
        Value::Text(text) => Value::Text(format!("{text}s")),
        Value::Color(_) => Value::Color([rng.u8(..), 2, 3, 255]),
        Value::List(items) => Value::List(items.iter().skip(1).cloned().collect()),
        _ => Value::Null,
    };
    let name = name.to_owned();
    entity.properties.set(&name, value);
}
