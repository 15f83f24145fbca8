//! What every importer works with: other files, warnings, and the limits on memory.

pub(crate) mod budget;
pub(crate) mod collision;
mod document;
mod entity_overrides;
mod noted_entities;
mod options;
pub(crate) mod overrides;
mod warnings;

use std::collections::HashMap;
use std::sync::Arc;
use std::{fmt, io, mem};

use budget::{Budgets, LEAST_LAYER_CELLS};
pub(crate) use document::{Body, Document, Object, ObjectLayer};
pub use options::Options;
use tilehit::{Layout, Vec2};
use warnings::Warnings;

use crate::error::{Context, Error, Result};
use crate::escape::quoted;
use crate::io::paths::{Folder, join, normalized};
use crate::model::{ClassDefaults, UnreadableFile};
use crate::rules::game_file;
use crate::{ArtTile, Image, Layer, Role, TileInfo, TileRules, Tileset};

/// A file costs this much just for being opened, which bounds their number.
const LEAST_FILE_BYTES: u64 = 4096;

/// The reading of one level.
pub(crate) struct Import<'a> {
    /// The file's name without its extension.
    pub(crate) name: &'a str,
    pub(crate) options: &'a Options,
    /// The rules file that lies beside the level's.
    pub(crate) sidecar: Option<&'a TileRules>,
    /// The `tilehit.toml` of the level's folder, or of one above it.
    pub(crate) game_file: Option<&'a TileRules>,
    /// Where the level's file is, unless it was given as bytes.
    pub(crate) folder: Option<Folder<'a>>,
    /// The classes of the Tiled project, once a map has needed them.
    pub(crate) tiled_classes: Option<Arc<ClassDefaults>>,
    pub(crate) budgets: Budgets,
    /// The images so far, by path. `None` for one that couldn't be read.
    pub(crate) images: HashMap<String, Option<Image>>,
    pub(crate) unreadable_files: Vec<UnreadableFile>,
    resolve: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    /// The map of a world that is being read, which its references start from.
    pub(crate) referrer: String,
    /// All the levels of a project are being read, and they share the budgets and the images.
    is_for_project: bool,
    about_collision: Warnings,
    about_art: Warnings,
}

impl<'a> Import<'a> {
    pub(crate) fn new(
        name: &'a str,
        options: &'a Options,
        resolve: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Self {
        let (budgets, images, about_collision, about_art) = Default::default();
        let (referrer, is_for_project) = Default::default();
        Self {
            name,
            options,
            sidecar: None,
            game_file: None,
            folder: None,
            tiled_classes: None,
            budgets,
            images,
            unreadable_files: Vec::new(),
            resolve,
            referrer,
            is_for_project,
            about_collision,
            about_art,
        }
    }

    pub(crate) fn begin_project(&mut self) {
        self.is_for_project = true;
        self.budgets = Budgets::for_project();
    }

    /// Lets `read` go on with other options, and with the game's file that applies to one level.
    pub(crate) fn with_options<T>(
        &mut self,
        options: &Options,
        game_file: Option<&TileRules>,
        read: impl FnOnce(&mut Import) -> T,
    ) -> T {
        let mut inner = Import {
            name: self.name,
            options,
            sidecar: None,
            game_file,
            folder: self.folder,
            tiled_classes: self.tiled_classes.take(),
            budgets: mem::take(&mut self.budgets),
            images: mem::take(&mut self.images),
            unreadable_files: mem::take(&mut self.unreadable_files),
            resolve: &mut *self.resolve,
            referrer: self.referrer.clone(),
            is_for_project: self.is_for_project,
            about_collision: mem::take(&mut self.about_collision),
            about_art: mem::take(&mut self.about_art),
        };
        let result = read(&mut inner);
        self.tiled_classes = inner.tiled_classes;
        let Import { budgets, images, unreadable_files, about_collision, about_art, .. } = inner;
        (self.budgets, self.images, self.unreadable_files) = (budgets, images, unreadable_files);
        (self.about_collision, self.about_art) = (about_collision, about_art);
        result
    }

    /// Lets `read` find files as the one at `path` would.
    pub(crate) fn as_if_at<T>(&mut self, path: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        path.clone_into(&mut self.referrer);
        let result = read(self);
        self.referrer.clear();
        result
    }

    /// What tells one file from another, whichever map refers to it.
    pub(crate) fn path_of(&self, reference: &str) -> String {
        normalized(&join(&self.referrer, reference))
    }

    /// Whether pictures are to be read: for themselves, or for shapes from their pixels.
    pub(crate) fn wants_images(&self) -> bool {
        let Options { skip_images, shapes_from_pixels, rules, .. } = self.options;
        !skip_images || *shapes_from_pixels || rules.as_ref().is_some_and(TileRules::needs_pixels)
    }

    /// Warns of something that can change where a player may go.
    pub(crate) fn warn(&mut self, warning: impl fmt::Display) {
        self.about_collision.add(warning);
    }

    /// Notes that the level has to do without a tileset or a template.
    pub(crate) fn do_without(&mut self, path: &str, why: &Error) {
        let (path, why) = (self.path_of(path), why.to_string());
        self.unreadable_files.push(UnreadableFile { path, why, is_picture: false });
    }

    pub(crate) fn do_without_picture(&mut self, path: &str, why: &Error) {
        let (path, why) = (self.path_of(path), why.to_string());
        self.unreadable_files.push(UnreadableFile { path, why, is_picture: true });
    }

    /// Warns of something that changes only the looks. These come last.
    pub(crate) fn warn_about_art(&mut self, warning: impl fmt::Display) {
        self.about_art.add(warning);
    }

    /// Returns the level's warnings, and starts afresh for the next level.
    pub(crate) fn finish_level(&mut self) -> Vec<String> {
        if !self.is_for_project {
            self.budgets = Budgets::default();
            self.images.clear();
        }
        let about_collision = mem::take(&mut self.about_collision).into_lines("collision");
        about_collision.chain(mem::take(&mut self.about_art).into_lines("art")).collect()
    }

    /// Reads a file by its path from the level's folder.
    pub(crate) fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        self.budgets.file_bytes.spend(LEAST_FILE_BYTES)?;
        let bytes = (self.resolve)(&join(&self.referrer, path)).at(quoted(path))?;
        self.budgets.file_bytes.charge(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// [`read`](Self::read), for a file that need not be there.
    pub(crate) fn read_if_there(&mut self, path: &str) -> Result<Option<Vec<u8>>> {
        match (self.resolve)(&join(&self.referrer, path)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => {
                let bytes = read.at(quoted(path))?;
                self.budgets.file_bytes.charge(bytes.len() as u64).map(|()| Some(bytes))
            }
        }
    }

    /// The game's file in the folder of one of a world's maps, or between that and the world's own.
    pub(crate) fn game_file_of_map(&mut self, map: &str) -> Result<Option<TileRules>> {
        game_file::nearest_to_map(&normalized(map), &mut self.resolve)
    }

    /// An unpainted, visible art layer with one tileset.
    pub(crate) fn layer(&mut self, name: &str, layout: Layout, tileset: usize) -> Result<Layer> {
        self.budgets.cells.spend((layout.cell_count() as u64).max(LEAST_LAYER_CELLS))?;
        Ok(Layer {
            name: name.to_owned(),
            role: Role::Art,
            visible: true,
            opacity: 1.0,
            id: Default::default(),
            group: Default::default(),
            layout,
            scale: Vec2::new(1.0, 1.0),
            cells: vec![ArtTile::NONE; layout.cell_count()].into(),
            decals: Vec::new(),
            tilesets: tileset..tileset + 1,
            is_cropped: false,
            draws_backwards: [false; 2],
            solid_mark: None,
            meaning: Default::default(),
            has_parallax: false,
            scenery: None,
            parts: Default::default(),
        })
    }

    /// A layer that shows one image, for which it adds a tileset.
    pub(crate) fn picture(
        &mut self,
        name: &str,
        image: Image,
        corner: Vec2,
        tilesets: &mut Vec<Tileset>,
    ) -> Result<Layer> {
        let layout = Layout::new([1, 1], image.size.map(|side| side as f32), corner)?;
        let cells = vec![ArtTile::new(0, Default::default())].into();
        let layer =
            Layer { role: Role::Picture, cells, ..self.layer(name, layout, tilesets.len())? };
        let tiles = [(0, TileInfo { image: Some(image), ..TileInfo::default() })].into();
        tilesets.push(Tileset {
            name: name.to_owned(),
            end_id: Some(1),
            tiles,
            ..Tileset::default()
        });
        Ok(layer)
    }
}
