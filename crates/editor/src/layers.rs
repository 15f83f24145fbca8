//! Adding and reordering layers, and keeping the brush on its layer when the layers change.

use tilehit::Tile;
use tilehit_levels::Level;
use tilehit_levels::internal::{Renumbering, follow_edits};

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

    /// Makes a change that may move or remove the layer under the brush. Afterwards the brush is on
    /// the nearest layer of the same name. If there is none, the paint becomes solid collision.
    pub(crate) fn keeping_brush(&mut self, change: impl FnOnce(&mut Canvas)) {
        let Paint::Art(layer, brush) = &mut self.paint else {
            change(&mut self.canvas);
            return;
        };
        let name = layer_name(&self.canvas, *layer).map(str::to_owned);
        let (old, old_layer) = (self.canvas.level().clone(), *layer);
        change(&mut self.canvas);
        let has_the_name = |&other: &usize| layer_name(&self.canvas, other) == name.as_deref();
        let same_name = self.canvas.art_layers().filter(has_the_name);
        match same_name.min_by_key(|other| other.abs_diff(*layer)) {
            Some(nearest) => {
                let new = self.canvas.level();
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
