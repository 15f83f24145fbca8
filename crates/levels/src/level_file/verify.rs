//! The check before every save: the files, read back, must give the level that is being saved.

use std::collections::HashMap;

use tilehit::{Grid, Outline, Vec2};

use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::import::collision::with_exact_outlines_as_tiles;
use crate::model::{
    CellCollision, Like, cells_between, center_of, free_outlines, shifted, united, without,
};
use crate::{Entity, Layer, Level, Role};

/// Refuses the save if it would move a layer into another group, or show or hide one. `base` is what
/// the file gave before.
pub(super) fn keeps_the_layers(base: &Level, edited: &Level, written: &Level) -> Result<()> {
    let mut groups = HashMap::new();
    for (index, layer) in written.layers.iter().enumerate() {
        let old = written.matching_layer(index, base).map(|old| &base.layers[old]);
        let is_regrouped = old.is_some_and(|old| {
            *groups.entry(old.group.0).or_insert(layer.group.0) != layer.group.0
                || (old.group.0 == 0) != (layer.group.0 == 0)
        });
        let own = written.matching_layer(index, edited).map(|own| &edited.layers[own]);
        let looks_otherwise = old.into_iter().chain(own).any(|wanted| {
            wanted.visible != layer.visible
                || wanted.has_parallax != layer.has_parallax
                || (wanted.opacity - layer.opacity).abs() > 0.01
        });
        if is_regrouped || looks_otherwise {
            fail!(
                Unsupported,
                "saving would change the group or the look of layer {}; redo the reload that changed the layers, or save the level as .thit",
                quoted(&layer.name)
            );
        }
    }
    Ok(())
}

/// Refuses the save unless a level's own file, read without the sidecar's changes, has all that its
/// format can hold: the art and the markers of `edited`, and the entities `held`. So the sidecar
/// never hides a mistake of the splice from us, while other programs see it.
pub(super) fn holds_all_it_can(edited: &Level, held: &[Entity], written: &Level) -> Result<()> {
    // A sprite that lies off its grid can't be resized, but loses a column or a row that is erased.
    let has_fixed_size = !edited.is_infinite() && edited.abilities().resize.require().is_ok();
    if written.grid.size() != edited.grid.size()
        && has_fixed_size
        && !has_same_layer_sizes(edited, written)
    {
        fail!(Unsupported, "its layers differ in size, so it can't be resized");
    }
    refuse_if_any(art_difference(edited, written, Markers::Compared))?;
    refuse_if_any(entity_difference(held, &written.entities))
}

/// The grid spans the layers that collide, so it also changes when a layer with an offset gets its first
/// colliding tile or loses its last. The file then holds all the same.
fn has_same_layer_sizes(edited: &Level, written: &Level) -> bool {
    let layouts = |level: &Level| -> Vec<_> {
        level.layers.iter().filter(|it| it.has_cells()).map(|it| it.layout).collect()
    };
    let own = layouts(edited);
    own.iter().any(|layout| layout != edited.grid.layout()) && own == layouts(written)
}

/// Whether the tiles of the layers that only mark collision are compared.
#[derive(Clone, Copy, PartialEq)]
enum Markers {
    Compared,
    /// They follow the collision on saving, and the collision is compared by itself.
    Skipped,
}

/// Refuses the save, and says what differs, unless `read_back` is the edited level.
pub(super) fn is_same(edited: &Level, read_back: &Level) -> Result<()> {
    has_same_art(edited, read_back)?;
    if let Some(what) = collision_difference(edited, read_back) {
        // An edit can change which layers count as collision, if the level leaves that to a guess.
        if edited.source.verdicts != read_back.source.verdicts {
            fail!(
                Unsupported,
                "saving would change {what}, since collision would then come from {}; choose the collision layer, or undo the last edits",
                read_back.source.collision
            );
        }
        return refuse_if_any(Some(what));
    }
    // As in LDtk, a save clears the references to an entity that has been deleted.
    let [own, saved] = [edited, read_back].map(|level| {
        let mut properties = level.properties.clone();
        properties.drop_references(&|id| edited.entity(id).is_none());
        properties
    });
    if !own.is_like(&saved) {
        fail!(
            Unsupported,
            "the level's properties differ from the file's, which only its own editor can change; redo the reload that changed them, or save the level as .thit"
        );
    }
    refuse_if_any(ddnet_difference(edited, read_back))?;
    refuse_if_any(entity_difference(&edited.entities, &read_back.entities))
}

/// Refuses the save unless `read_back` has the edited level's layers of art, with their tiles.
pub(super) fn has_same_art(edited: &Level, read_back: &Level) -> Result<()> {
    refuse_if_any(art_difference(edited, read_back, Markers::Skipped))
}

fn refuse_if_any(difference: Option<String>) -> Result<()> {
    match difference {
        Some(what) => fail!(
            Unsupported,
            "saving would change {what}, so nothing was written; undo the last edits, or save the level as .thit"
        ),
        None => Ok(()),
    }
}

/// Names the first place where the collision of two levels differs.
pub(super) fn collision_difference(first: &Level, second: &Level) -> Option<String> {
    let difference = grid_difference(&first.grid, &second.grid)?;
    // A shape of an infinite map is tiles or an outline by the map's extent.
    let whole = united(first.grid.layout(), second.grid.layout());
    if let (true, Some(Ok(whole))) = (first.is_infinite() || second.is_infinite(), whole)
        && let [Ok(first), Ok(second)] =
            [first, second].map(|it| with_exact_outlines_as_tiles(&it.grid, whole))
    {
        return grid_difference(&first, &second);
    }
    Some(difference)
}

fn grid_difference(first: &Grid, second: &Grid) -> Option<String> {
    // The grids of an infinite map can differ in extent, so the cells of both are gone through.
    let has_one_layout = first.layout() == second.layout();
    let pairs = [(first, second), (second, first)];
    for (grid, other) in pairs.into_iter().take(if has_one_layout { 1 } else { 2 }) {
        let Some(offset) = cells_between(other.layout(), grid.layout()) else {
            return Some("the size or the place of the grid's cells".to_owned());
        };
        for cell in grid.layout().cells() {
            let in_other = CellCollision::of(other, shifted(cell, offset));
            if !CellCollision::of(grid, cell).is_like(&in_other) {
                return Some(format!("the collision of cell {cell}"));
            }
        }
    }
    let outlines_of = |grid: &Grid| -> Vec<Outline> {
        free_outlines(grid).map(|(_, outline)| outline.clone()).collect()
    };
    let outline = first_unpaired(&outlines_of(first), &outlines_of(second), center_of)?;
    Some(format!("the outline around {}", center_of(&outline)))
}

fn art_difference(edited: &Level, read_back: &Level, markers: Markers) -> Option<String> {
    if !edited.source.abilities.art && markers == Markers::Skipped {
        return None;
    }
    let mut behind = None;
    for (index, layer) in edited.layers.iter().enumerate() {
        if !layer.has_cells() {
            continue;
        }
        let name = quoted(&layer.name);
        let Some(other_index) = edited.matching_layer(index, read_back) else {
            return Some(format!("the list of layers, which would lack {name}"));
        };
        if Some(other_index) < behind {
            return Some(format!("the place of layer {name} among the others"));
        }
        behind = Some(other_index);
        let is_compared = layer.role != Role::Collision || markers == Markers::Compared;
        if is_compared && !has_same_tiles(layer, &read_back.layers[other_index]) {
            return Some(format!("the tiles of layer {name}"));
        }
    }
    None
}

/// Whether two layers have the same tiles in the same places of the world.
fn has_same_tiles(layer: &Layer, other: &Layer) -> bool {
    if layer.is_backdrop() {
        return layer.cells == other.cells;
    }
    if layer.has_rules() && layer.layout == other.layout && layer.decals != other.decals {
        return false;
    }
    if layer.painted().count() != other.painted().count() {
        return false;
    }
    let offset = other.offset_from(&layer.layout);
    layer
        .painted()
        .all(|(cell, tile)| offset.is_some_and(|offset| other.tile(shifted(cell, offset)) == tile))
}

fn ddnet_difference(edited: &Level, read_back: &Level) -> Option<String> {
    let tiles_of = |level: &Level, cell| level.ddnet.as_ref().map(|layers| layers.get(cell));
    let layout = edited.ddnet.as_ref().or(read_back.ddnet.as_ref())?.layout();
    let cell = layout.cells().find(|&cell| {
        tiles_of(edited, cell).unwrap_or_default() != tiles_of(read_back, cell).unwrap_or_default()
    })?;
    Some(format!("DDNet's tiles in cell {cell}"))
}

fn entity_difference(edited: &[Entity], read_back: &[Entity]) -> Option<String> {
    let position = |entity: &Entity| entity.position;
    let entity = first_unpaired(edited, read_back, position)?;
    Some(format!("the entity {} at {}", quoted(&entity.name), entity.position))
}

/// The first thing that one of two lists has and the other lacks.
pub(super) fn first_unpaired<T: Like + Clone>(
    first: &[T],
    second: &[T],
    place: fn(&T) -> Vec2,
) -> Option<T> {
    let only_in_first = without(first, second, place).into_iter().next();
    only_in_first.or_else(|| without(second, first, place).into_iter().next())
}
