//! Changes to the level as a whole: its size, its layers, and its tiles' collision. Each is one
//! step to undo.

use tilehit::{ErrorKind, Outline, Tile};
use tilehit_levels::Level;
use tilehit_levels::editing::{self, error};

use crate::canvas::Canvas;
use crate::{Editor, Error, Paint};

impl Editor {
    /// The indices of the layers that can be painted, from the back to the front.
    pub fn art_layers(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.canvas.art_layers()
    }

    /// Adds so many columns or rows at the left, the top, the right and the bottom. A negative
    /// number cuts them off.
    ///
    /// # Errors
    ///
    /// If the size would be beyond the limits. Also for a world, a level of LDtk's, and an Aseprite
    /// file with several frames.
    pub fn add_margins(&mut self, [left, top, right, bottom]: [i32; 4]) -> Result<(), Error> {
        if [left, top, right, bottom] == [0; 4] {
            return Ok(());
        }
        let [columns, rows] = self.level().grid.size();
        let size = [(columns, left, right), (rows, top, bottom)].map(|(side, before, after)| {
            (i64::from(side) + i64::from(before) + i64::from(after)).clamp(0, u32::MAX.into())
                as u32
        });
        let first = [left, top].map(i32::saturating_neg);
        let resized = editing::reframed(self.level(), first, size)?;
        self.replace(resized);
        Ok(())
    }

    /// Adds an unpainted layer in front, with the tilesets of the layer `like`. Returns its index.
    ///
    /// # Errors
    ///
    /// If the name is taken, or the level is a world or from LDtk, a `.map` or a CSV file.
    pub fn add_layer(&mut self, name: &str, like: usize) -> Result<usize, Error> {
        self.change_whole(|level| editing::add_layer(level, name, like))
    }

    /// Lets two layers of tiles change places.
    ///
    /// # Errors
    ///
    /// If either is no such layer, or as [`add_layer`](Self::add_layer).
    pub fn swap_layers(&mut self, first: usize, second: usize) -> Result<(), Error> {
        self.change_whole(|level| editing::swap_layers(level, first, second))
    }

    /// Gives the tile with an id in a layer its collision, wherever it is painted and will be. Any
    /// outlines are its shape, in its own pixels from its top-left corner.
    ///
    /// # Errors
    ///
    /// If there is no such layer or tile.
    pub fn set_tile_collision(
        &mut self,
        layer: usize,
        id: u32,
        kind: Tile,
        outlines: &[Outline],
    ) -> Result<(), Error> {
        self.change_whole(|level| editing::give_tile(level, layer, id, kind, outlines.to_vec()))
    }

    /// Gives each tile of a layer the kind of collision that it has most often, so that painting it
    /// brings that. No cell changes. Returns the number of tiles.
    ///
    /// # Errors
    ///
    /// If the layer can't be painted.
    pub fn learn_tiles(&mut self, layer: usize) -> Result<usize, Error> {
        self.change_whole(|level| editing::learn_tiles(level, layer))
    }

    /// Takes the collision from the layers with a name, as [`Options::layer`] does.
    ///
    /// # Errors
    ///
    /// If there is none, if the level wasn't read from a file, or if its options chose the layer.
    ///
    /// [`Options::layer`]: tilehit_levels::Options::layer
    pub fn choose_collision_layer(&mut self, name: &str) -> Result<(), Error> {
        let Some(storage) = &self.storage else {
            return Err(error(ErrorKind::Unsupported, "save the level before choosing a layer"));
        };
        let level = storage.original.with_layer(&storage.options, self.level(), name)?;
        self.replace(level);
        Ok(())
    }

    /// Lets something happen that may move or remove the layer under the brush.
    pub(crate) fn keeping_brush(&mut self, change: impl FnOnce(&mut Canvas)) {
        let name_at = |canvas: &Canvas, layer: usize| {
            canvas.level().layers.get(layer).map(|it| it.name.clone())
        };
        let Paint::Art(layer, _) = &mut self.paint else { return change(&mut self.canvas) };
        let name = name_at(&self.canvas, *layer);
        change(&mut self.canvas);
        let namesakes =
            self.canvas.art_layers().filter(|&other| name_at(&self.canvas, other) == name);
        match namesakes.min_by_key(|other| other.abs_diff(*layer)) {
            Some(found) => *layer = found,
            None => self.paint = Paint::Collision(Tile::SOLID),
        }
    }

    fn change_whole<T>(
        &mut self,
        change: impl FnOnce(&mut Level) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut level = self.level().clone();
        let result = change(&mut level)?;
        self.replace(level);
        Ok(result)
    }

    fn replace(&mut self, level: Level) {
        self.cancel();
        self.keeping_brush(|canvas| canvas.replace(level));
    }
}
