//! Which file a backup's level is from, and the options that it was opened with.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tilehit_levels::{Error, LevelFile, Options};

/// The names of these fields are part of the backup's format.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(super) struct Origin {
    path: Option<String>,
    rules_path: Option<String>,
    level: Option<String>,
    stitch: bool,
    layer: Option<String>,
    rules: Option<String>,
    shapes_from_pixels: bool,
    tile_size: Option<[f32; 2]>,
    outside: Option<String>,
}

impl Origin {
    pub(super) fn of(file: &LevelFile) -> Self {
        // The backup may be recovered by a program with another working folder.
        let absolute = |path: Option<&Path>| {
            file.store().absolute(path?).ok()?.into_os_string().into_string().ok()
        };
        let options = file.options();
        Self {
            path: absolute(file.path()),
            rules_path: absolute(file.rules_path()),
            level: options.level.clone(),
            stitch: options.stitch,
            layer: options.layer.clone(),
            rules: options.rules.as_ref().map(ToString::to_string),
            shapes_from_pixels: options.shapes_from_pixels,
            tile_size: options.tile_size,
            outside: options.outside.map(|outside| outside.to_string()),
        }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref().map(Path::new)
    }

    pub(super) fn rules_path(&self) -> Option<&Path> {
        self.rules_path.as_deref().map(Path::new)
    }

    pub(super) fn options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        options.level.clone_from(&self.level);
        options.stitch = self.stitch;
        options.layer.clone_from(&self.layer);
        options.rules = self.rules.as_deref().map(str::parse).transpose()?;
        options.shapes_from_pixels = self.shapes_from_pixels;
        options.tile_size = self.tile_size;
        options.outside = self.outside.as_deref().map(str::parse).transpose()?;
        Ok(options)
    }
}
