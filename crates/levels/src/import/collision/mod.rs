//! Works out a grid from the layers of an editor's file.
//!
//! `choice` gives each layer a verdict. `stamps` says what each tile and object of the chosen ones
//! brings, and `canvas` puts that down: as tiles where it is exactly tiles, and else as outlines.
//!
//! This is the only place where art becomes collision. After an edit, `stale` notes what the edit
//! has touched, and `derivation` runs the same steps on just those cells.

mod canvas;
mod choice;
mod derivation;
mod extent;
mod layer_decisions;
mod layer_summary;
mod painting;
mod placed;
mod reading;
mod roles;
mod stale;
mod stamps;
mod under_shapes;
mod weld;

use canvas::Canvas;
use choice::Choice;
pub use derivation::{Derivation, without_loose_shapes};
pub(crate) use derivation::{cells_with_assigned_tiles, collision_of_marker, derive_as_on_reading};
use reading::Reading;
pub use stale::{CollisionUpdate, Reach, StaleCollision};
use stamps::Stamper;
use tilehit::{Aabb, Shape};
pub use under_shapes::{note_cells_under_shapes, own_collision, set_under_shapes, under_shapes};

use super::{Body, Document, Import};
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::{Level, Source};

pub(crate) fn build(mut document: Document, import: &mut Import) -> Result<Level> {
    let choice = Choice::make(&document, import.options)?;
    if choice.is_nothing() && !import.options.has_overrides {
        let message = choice::none_found(&document);
        if !import.options.allow_no_collision {
            fail!(UnclearCollision, "{message}");
        }
        import.warn(message);
    }

    let mut canvas = Canvas::new(extent::united_layout(&document, &choice)?);
    let mut stamper = Stamper::new(&document.tilesets);
    for (index, reading) in choice.tile_layers() {
        let layer = &document.layers[index];
        painting::paint_layer(layer, reading, &mut stamper, &mut canvas, import)
            .at(format_args!("layer {}", quoted(&layer.name)))?;
    }
    let mut fixed_outlines = Vec::new();
    for (index, reading) in choice.object_layers() {
        let layer = &mut document.object_layers[index];
        let painted = painting::paint_objects(layer, reading, &stamper, &mut canvas, import);
        fixed_outlines.extend(painted.at(format_args!("layer {}", quoted(&layer.name)))?);
    }
    let learnt = stamper.into_learnt();
    let mut grid = canvas.into_grid()?;
    let rules = import.options.rules.as_ref();
    for (cell, tile) in rules.iter().flat_map(|rules| rules.exceptions()) {
        grid.set(cell, tile).at("an exception in the rules")?;
    }

    choice.warn_of_surprises(&document, &grid, import);
    if choice.was_guessed()
        && !import.options.has_overrides
        && !import.options.allow_no_collision
        && grid.outlines().next().is_none()
        && grid.tiles().all(|(_, tile)| tile.shape() == Shape::Empty)
    {
        import.warn("nothing in the level blocks; choose a layer whose painted cells are walls");
    }
    let source = Source {
        collision: choice.description(),
        verdicts: choice.verdicts(),
        collision_layers: choice.tile_layers().map(|(index, _)| index).collect(),
        has_collision_objects: choice
            .object_layers()
            .any(|(_, reading)| reading == Reading::AllBlocks),
        tile_objects: boxes_of_tile_objects(&document),
        fixed_outlines: fixed_outlines.into(),
        next_ids: std::mem::take(&mut document.next_ids),
        entity_definitions: std::mem::take(&mut document.entity_definitions),
        wall_layers: choice.wall_layers(),
        is_choice_fixed: !choice.was_guessed() && !choice.is_nothing(),
        rules_should_cover: rules.is_some_and(|rules| !rules.has_default()),
        ..Source::default()
    };
    learnt.store_in(&mut document.tilesets);
    roles::assign(&mut document, &choice, rules);

    let Document { mut entities, layers, tilesets, properties, object_layers, .. } = document;
    for (layer, verdict) in object_layers.into_iter().zip(&choice.objects) {
        for object in layer.objects {
            if !object.is_only_collision(verdict.reading == Some(Reading::AllBlocks)) {
                entities.push(object.entity);
            }
        }
    }
    Ok(Level { entities, layers, tilesets, properties, source, ..Level::new(grid) })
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
