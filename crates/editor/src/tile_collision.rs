//! Art that brings its collision: giving tiles their collision, learning it from a layer, and
//! choosing the layer that collision comes from. Each change is one step to undo.

use tilehit::{ErrorKind, Outline, Tile};
use tilehit_levels::{Level, LevelFile, Meaning, Topic};

use crate::{Editor, Error};

impl Editor {
    /// Gives the tile with an id in a layer its collision, wherever the tile is painted now or
    /// later. Any outlines are the tile's shape, in its own pixels from its top-left corner.
    ///
    /// # Errors
    ///
    /// If there is no such layer or tile, or if the tile's collision reaches beyond its cell.
    pub fn set_tile_collision(
        &mut self,
        layer: usize,
        id: u32,
        kind: Tile,
        outlines: &[Outline],
    ) -> Result<(), Error> {
        self.change_whole(|level| level.set_tile_collision(layer, id, kind, outlines))
    }

    /// Gives each tile of a layer the kind of collision that it has most often, so that painting the
    /// tile paints that collision too. No cell changes. Returns the number of tiles.
    ///
    /// # Errors
    ///
    /// If the layer can't be painted.
    pub fn learn_tiles(&mut self, layer: usize) -> Result<usize, Error> {
        self.change_whole(|level| level.learn_tile_collision(layer))
    }

    /// Takes the collision from the layers with a name, as [`Options::layer`] does.
    ///
    /// # Errors
    ///
    /// If no layer has that name, if the level wasn't read from a file, or if the options that it was
    /// opened with have chosen a layer.
    ///
    /// [`Options::layer`]: tilehit_levels::Options::layer
    pub fn choose_collision_layer(&mut self, name: &str) -> Result<(), Error> {
        self.choose_collision(|file, level| file.with_collision_layer(level, name))
    }

    /// Gives a meaning to a layer, a value, a class or a property, as a line of a `tilehit.toml` would.
    /// It holds for this level's file.
    ///
    /// # Errors
    ///
    /// If the level wasn't read from a file, or if the options that it was opened with have chosen its
    /// collision.
    pub fn set_meaning(&mut self, topic: &Topic, meaning: Meaning) -> Result<(), Error> {
        self.choose_collision(|file, level| file.with_meaning(level, topic, meaning))
    }

    fn choose_collision(
        &mut self,
        choose: impl FnOnce(&LevelFile, &Level) -> Result<Level, Error>,
    ) -> Result<(), Error> {
        self.end_step();
        let Some(file) = &self.file else {
            let message = "save the level before choosing where its collision comes from";
            return Err(Error::new(ErrorKind::Unsupported, message));
        };
        let level = choose(file, self.level())?;
        self.replace(level);
        Ok(())
    }
}
