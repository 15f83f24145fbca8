//! Adding and reordering layers, and keeping the brush on its layer when the layers change.

use tilehit::Tile;
use tilehit_levels::Level;
use tilehit_levels::internal::{Renumbering, follow_defaults, follow_edits, follow_new_ids};

use crate::Brush;
use crate::canvas::Canvas;
use crate::paint::Paint;
use crate::{Editor, Error};

impl Editor {
    /// The indices of the layers that can be painted, from the back to the front.
    pub fn art_layers(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.canvas.art_layers()
    }

    /// Adds an unpainted layer in front, with the tilesets of the layer `like`, as one step to undo.
    /// Returns the new layer's index.
    ///
    /// # Errors
    ///
    /// If the name is taken, or the level is a world or from LDtk, a `.map` or a CSV file.
    pub fn add_layer(&mut self, name: &str, like: usize) -> Result<usize, Error> {
        self.change_whole(|level| level.add_layer(name, like))
    }

    /// Swaps two layers of tiles, as one step to undo.
    ///
    /// # Errors
    ///
    /// If either index is not a layer of tiles, or as [`add_layer`](Self::add_layer).
    pub fn swap_layers(&mut self, first: usize, second: usize) -> Result<(), Error> {
        self.change_whole(|level| level.swap_layers(first, second))
    }

    /// Makes a change that may move or remove the layer under the brush. Afterwards the brush is on the
    /// same layer, or on the nearest of its name. If there is none, the paint becomes solid collision.
    pub(crate) fn keeping_brush(&mut self, change: impl FnOnce(&mut Canvas)) {
        if !matches!(self.paint, Paint::Art(..) | Paint::Entity(_)) {
            return change(&mut self.canvas);
        }
        let old = self.canvas.level().clone();
        change(&mut self.canvas);
        let new = self.canvas.level();
        if let Paint::Entity(entity) = &mut self.paint {
            follow_defaults(entity, &old, new);
            follow_new_ids([&mut **entity], &old, new);
        }
        let Paint::Art(layer, brush) = &mut self.paint else { return };
        let old_layer = *layer;
        let name = old.layers.get(old_layer).map(|layer| layer.name.as_str());
        let has_the_name = |&other: &usize| layer_name(&self.canvas, other) == name;
        let nearest =
            self.canvas.art_layers().filter(has_the_name).min_by_key(|it| it.abs_diff(old_layer));
        // A layer that has only been renamed keeps its id, or else its place among as many layers.
        let renamed = name.and_then(|_| old.matching_layer(old_layer, new));
        let in_its_place =
            Some(old_layer).filter(|_| name.is_some() && old.layers.len() == new.layers.len());
        let can_paint = |index: &usize| self.canvas.art_layers().any(|other| other == *index);
        match nearest.or(renamed.or(in_its_place).filter(can_paint)) {
            Some(nearest) => {
                let mut renumbering = Renumbering::between(
                    (&old, &old.layers[old_layer]),
                    (new, &new.layers[nearest]),
                );
                let tiles =
                    brush.tiles().iter().map(|&tile| renumbering.of(tile).unwrap_or_default());
                (*layer, *brush) = (nearest, Brush::new(brush.size()[0], tiles));
            }
            None => self.paint = Paint::Collision(Tile::SOLID),
        }
    }

    /// Changes a copy of the level, which replaces the level only if the change succeeds.
    pub(crate) fn change_whole<T>(
        &mut self,
        change: impl FnOnce(&mut Level) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.end_step();
        let mut level = self.level().clone();
        let result = change(&mut level)?;
        self.replace(level);
        Ok(result)
    }

    /// Replaces the level, as one step to undo.
    pub(crate) fn replace(&mut self, mut level: Level) {
        self.cancel();
        follow_edits(self.level(), &mut level);
        self.keeping_brush(|canvas| canvas.replace(level));
    }
}

fn layer_name(canvas: &Canvas, index: usize) -> Option<&str> {
    Some(&canvas.level().layers.get(index)?.name)
}
