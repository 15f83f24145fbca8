//! Works out a grid from the layers of an editor's file.
//!
//! `choice` gives each layer a verdict. `stamps` says what each tile and object of the chosen ones
//! brings, and `canvas` puts that down: as tiles where it is exactly tiles, and else as outlines.
//!
//! This is the only place where art becomes collision. After an edit, `stale` notes what the edit
//! has touched, and `derivation` runs the same steps on just those cells. A stitched world is
//! derived room by room, and `shared_cells` sums the rooms up where they overlap.

mod assigned;
mod canvas;
mod choice;
mod derivation;
mod entity_shapes;
mod extent;
mod objects;
mod painting;
mod placed;
mod reading;
mod resizing;
mod roles;
mod shared_cells;
mod stale;
mod stamps;
mod told;
mod under_shapes;
mod union;
mod weld;

pub(crate) use assigned::{cells_with_assigned_tiles, large_tiles, tiles_beyond_their_cells};
use canvas::Canvas;
use choice::{Choice, MissingWalls};
pub use derivation::{Derivation, without_loose_shapes};
pub(crate) use derivation::{
    collision_of_marker, derive_as_on_reading, footprint_of_marker, is_loose_marker,
};
pub(crate) use entity_shapes::{figure_of, follow_names, properties_as_text, renew_shape};
use reading::Reading;
pub(crate) use resizing::with_exact_outlines_as_tiles;
pub(crate) use shared_cells::{CoveredCell, note_shared_cells};
pub use stale::{CollisionUpdate, Reach, StaleCollision};
use stamps::Learnt;
use stamps::Stamper;
use tilehit::{Aabb, Grid, Outline};
pub use under_shapes::{note_cells_under_shapes, own_collision, set_under_shapes, under_shapes};
pub(crate) use union::second_shape;

use super::{Body, Document, Import};
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::model::Uncompared;
use crate::{Doubt, Level, Meaning, Source, Topic};

pub(crate) fn build(mut document: Document, import: &mut Import) -> Result<Level> {
    let options = import.options;
    told::apply(&options.told, &mut document);
    let of_layers = document.object_layers.iter_mut().flat_map(|layer| &mut layer.objects);
    for entity in of_layers.map(|object| &mut object.entity).chain(&mut document.entities) {
        options.game.name_spawn(entity);
    }

    let mut choice = Choice::make(&document, options)?;
    let mut painted = paint(&mut document, &choice, import)?;
    if choice.revise(&document, &painted.grid, options.record.as_ref()) {
        painted = paint(&mut document, &choice, import)?;
    }
    let Painted { mut grid, fixed_outlines, learnt } = painted;
    let rules = options.rules.as_ref().filter(|rules| rules.has_tile_rules());
    let mut stated_cells = Vec::new();
    for (cell, tile) in options.rules.iter().flat_map(|rules| rules.exceptions()) {
        grid.set(cell, tile).at("an exception in the rules")?;
        stated_cells.push(cell);
    }

    let mut source = Source {
        collision: choice.description(),
        verdicts: choice.verdicts(),
        doubts: doubts_about(&choice, &document, &grid, import)?,
        collision_layers: choice.tile_layers().map(|(index, _)| index).collect(),
        has_collision_objects: choice.object_layers().any(|(_, reading)| reading == Reading::WALLS),
        stated_cells,
        tile_objects: boxes_of_tile_objects(&document),
        fixed_outlines: fixed_outlines.into(),
        next_ids: std::mem::take(&mut document.next_ids),
        entity_definitions: std::mem::take(&mut document.entity_definitions),
        class_defaults: document.class_defaults.clone(),
        told: options.told.clone().into(),
        is_choice_fixed: choice.is_fixed(),
        is_guessed: choice.is_guess(),
        departs_from_guess: choice.departs_from_guess(),
        rules_should_cover: rules.is_some_and(|rules| !rules.has_default()),
        ..Source::default()
    };
    learnt.store_in(&mut document.tilesets);
    roles::assign(&mut document, &choice, rules);
    if let Some(record) = &options.record {
        source.departs_from_guess |= roles::follow_record(&mut document, &choice, record);
    }

    let Document { mut entities, mut layers, tilesets, properties, object_layers, .. } = document;
    let mut meanings = choice.meanings();
    for (layer, meaning) in layers.iter_mut().zip(&mut meanings) {
        layer.meaning = Uncompared(meaning);
    }
    for (layer, meaning) in object_layers.into_iter().zip(meanings) {
        let are_walls = meaning == Meaning::SOLID && !layer.has_only_entities;
        for object in layer.objects {
            if !object.is_only_collision(are_walls) {
                entities.push(object.entity);
            }
        }
        source.object_layers.push((layer.name, meaning));
    }
    Ok(Level { entities, layers, tilesets, properties, source, ..Level::new(grid) })
}

/// The collision that a choice of layers gives.
struct Painted {
    grid: Grid,
    /// The shapes of the objects that don't become entities, if the level is to be edited.
    fixed_outlines: Vec<Outline>,
    learnt: Learnt,
}

fn paint(document: &mut Document, choice: &Choice, import: &mut Import) -> Result<Painted> {
    let mut canvas = Canvas::new(extent::united_layout(document, choice)?);
    let mut stamper = Stamper::new(&document.tilesets);
    for (index, reading) in choice.tile_layers() {
        let layer = &document.layers[index];
        painting::paint_layer(layer, reading, &mut stamper, &mut canvas, import)
            .at(format_args!("layer {}", quoted(&layer.name)))?;
    }
    for object in document.object_layers.iter_mut().flat_map(|layer| &mut layer.objects) {
        object.entity.shape.0 = None;
    }
    let mut fixed_outlines = Vec::new();
    for (index, reading) in choice.object_layers() {
        let layer = &mut document.object_layers[index];
        let painted = painting::paint_objects(layer, reading, &stamper, &mut canvas, import);
        fixed_outlines.extend(painted.at(format_args!("layer {}", quoted(&layer.name)))?);
    }
    Ok(Painted { grid: canvas.into_grid()?, fixed_outlines, learnt: stamper.into_learnt() })
}

/// Warns of each doubt. A level that has no wall, though it has a layer that could be one, is an error.
fn doubts_about(
    choice: &Choice,
    document: &Document,
    grid: &Grid,
    import: &mut Import,
) -> Result<Vec<Doubt>> {
    let mut doubts = choice.doubts(document, grid, import.options);
    for doubt in &doubts {
        import.warn(doubt);
    }
    if import.options.has_saved_walls {
        return Ok(doubts);
    }
    let candidate = match choice.missing_walls(document, grid) {
        None => return Ok(doubts),
        Some(MissingWalls::ByRules) => {
            import.warn("the level has no collision, since the rules make nothing of its tiles");
            return Ok(doubts);
        }
        Some(MissingWalls::Doubted(doubt)) => {
            add_doubt(doubt, &mut doubts, import);
            return Ok(doubts);
        }
        Some(MissingWalls::Refused(candidate)) => candidate,
    };
    if import.options.has_overrides {
        // A level with saved edits always opens, so that those are not lost.
        if let Some(candidate) = candidate {
            add_doubt(candidate, &mut doubts, import);
        }
    } else if candidate.is_some() || (choice.is_nothing() && import.options.told.is_empty()) {
        let about_walls = |doubt: &&Doubt| {
            !matches!(doubt.topic, Topic::Property(_)) && doubt.instead == Meaning::SOLID
        };
        let likeliest = doubts.iter().find(about_walls).cloned().or(candidate);
        let message = choice::none_found(document, likeliest.as_ref());
        if !import.options.allow_no_collision {
            fail!(UnclearCollision, "{message}");
        }
        import.warn(message);
        doubts.extend(likeliest.filter(|likeliest| !doubts.contains(likeliest)));
    }
    Ok(doubts)
}

/// Adds a doubt and warns of it, unless there is one on that topic already.
fn add_doubt(doubt: Doubt, doubts: &mut Vec<Doubt>, import: &mut Import) {
    if doubts.iter().all(|known| known.topic != doubt.topic) {
        import.warn(&doubt);
        doubts.push(doubt);
    }
}

fn boxes_of_tile_objects(document: &Document) -> Vec<Aabb> {
    let mut boxes = Vec::new();
    for layer in document.object_layers.iter().filter(|layer| layer.visible) {
        for object in &layer.objects {
            if let Body::Tile { frame, size, .. } = &object.body {
                boxes.push(frame.box_of(*size));
            }
        }
    }
    boxes
}
