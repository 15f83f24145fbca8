//! Makes the layers that only mark collision follow the grid. The editor edits the grid, and on
//! saving each changed cell gets a marker that stands for its new collision. LDtk's values
//! have followed by then, in `live_markers`.

use std::collections::HashMap;

use tilehit::Tile;

use super::marker_choice::{MarkerLayer, count_usages, is_usual, marker_for, shaped_marker_for};
use crate::error::Result;
use crate::import::collision::{note_cells_under_shapes, own_collision};
use crate::model::{Like, cells_between, shifted};
use crate::{ArtTile, Level, Role};

/// The edited level, with a fitting marker in each cell whose collision differs from `base`. A
/// marker that was moved along with its collision stays, since its value may mean more to a game.
pub(super) fn following_collision(base: &Level, edited: &Level) -> Result<Level> {
    let mut level = edited.clone();
    let layers = MarkerLayer::all_of(edited);
    if layers.is_empty() || edited.has_live_markers() {
        return Ok(level);
    }
    // A marker stands for its cell's own collision, and not for that of a large tile or an object.
    let mut base = base.clone();
    note_cells_under_shapes(&mut base)?;
    note_cells_under_shapes(&mut level)?;
    let (base, edited) = (base.resized_like(edited)?, &level.clone());
    let in_base = cells_between(base.grid.layout(), edited.grid.layout()).unwrap_or_default();
    let old_layers: Vec<_> = layers.iter().map(|layer| layer.in_version(edited, &base)).collect();
    let old_tile =
        |place: usize, cell| old_layers[place].map_or(ArtTile::NONE, |it| it.tile(&base, cell));
    let usages = count_usages(&base);
    let mut markers_by_kind = HashMap::new();

    for cell in edited.grid.layout().cells() {
        let has_moved_marker = layers.iter().enumerate().any(|(place, layer)| {
            edited.layers[layer.index].role == Role::Collision
                && layer.tile(edited, cell) != old_tile(place, cell)
        });
        let collision = own_collision(edited, cell);
        let needs_marker = if has_moved_marker {
            !layers.iter().any(|&layer| {
                is_usual(layer, edited, cell, &usages)
                    || layer.gives(edited, cell, layer.tile(edited, cell), &collision)
            })
        } else {
            !collision.is_like(&own_collision(&base, shifted(cell, in_base)))
        };
        if !needs_marker || layers.iter().any(|layer| layer.still_has_large_marker(edited, cell)) {
            continue;
        }

        // If no marker has the cell's outlines, one stands for its true tile, and they go into the
        // sidecar.
        let kind = collision.tile;
        let with_its_shape = || shaped_marker_for(&collision, cell, edited, &layers, &usages);
        let marker = if collision.outlines.is_empty() {
            let any = || marker_for(kind, edited, &layers, &usages).or_else(with_its_shape);
            *markers_by_kind.entry(kind).or_insert_with(any)
        } else {
            with_its_shape().or_else(|| marker_for(kind, edited, &layers, &usages))
        };
        for (place, layer) in layers.iter().enumerate() {
            let tile = match marker {
                Some(marker) if marker.layer == layer.index => marker.tile,
                // A tile that gives no collision is a decoration.
                _ if layer.gives(edited, cell, layer.tile(edited, cell), &Default::default()) => {
                    continue;
                }
                Some(_) => ArtTile::NONE,
                None if kind == Tile::EMPTY => ArtTile::NONE,
                // No marker stands for this kind. The file's own stays, and the sidecar overrules it.
                None if has_moved_marker => old_tile(place, cell),
                None => continue,
            };
            level.layers[layer.index].set(shifted(cell, layer.offset), tile);
        }
    }
    Ok(level)
}
