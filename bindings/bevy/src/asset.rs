//! A level as an asset. The files that it refers to are its dependencies, so each reloads it.

use std::sync::Arc;

use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tilehit_levels::{Attempt, Gathered, Level, Options};

/// A level of any format that tilehit reads. Each room of a project has its name as a label:
/// `castle.ldtk#Hall`.
#[derive(Asset, Clone, Debug, TypePath)]
pub struct LevelAsset {
    /// Its grid, art and entities.
    pub level: Arc<Level>,
    /// The editor reads the file again in the same way.
    #[cfg_attr(any(not(feature = "view"), target_family = "wasm"), expect(dead_code))]
    pub(crate) options: Options,
}

/// For a level that a game has made itself.
impl From<Level> for LevelAsset {
    fn from(level: Level) -> Self {
        Self { level: level.into(), options: Options::default() }
    }
}

/// How a level is read. Each field is that of [`Options`]. A file keeps the settings that it was first
/// loaded with, for as long as it has a handle.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[non_exhaustive]
#[serde(default)]
pub struct LevelSettings {
    /// Joins the first level to the others of its world.
    pub stitch: bool,
    /// Collision comes from the layers with this name.
    pub layer: Option<String>,
    /// A tile that collides gets the shape of its opaque pixels.
    pub shapes_from_pixels: bool,
}

impl LevelSettings {
    /// Give this to `with_settings` for all the rooms of an LDtk project or a Tiled world at once.
    pub fn whole_world(&mut self) {
        self.stitch = true;
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.stitch = self.stitch;
        options.layer.clone_from(&self.layer);
        options.shapes_from_pixels = self.shapes_from_pixels;
        options
    }
}

#[derive(TypePath)]
pub(crate) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let name =
            context.path().path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let folders_above = context.path().path().components().count().saturating_sub(1);
        let mut files = Gathered::new(&name, bytes).with_folders_above(folders_above);
        let mut options = settings.options();
        options.all_art = cfg!(feature = "view") && name.to_lowercase().ends_with(".map");

        let level = gather(context, &mut files, |files| files.level(&options)).await?;
        for warning in &level.source.warnings {
            warn!("{}: {warning}", context.path());
        }
        if level.source.levels.len() > 1 {
            add_rooms(context, &mut files, &options).await;
        }
        Ok(LevelAsset { level: level.into(), options })
    }

    fn extensions(&self) -> &[&str] {
        &["ase", "aseprite", "ldtk", "map", "thit", "tmj", "tmx", "world"]
    }
}

async fn gather<T>(
    context: &mut LoadContext<'_>,
    files: &mut Gathered,
    attempt: impl Fn(&Gathered) -> Result<Attempt<T>, tilehit_levels::Error>,
) -> Result<T> {
    loop {
        let paths = match attempt(files)? {
            Attempt::Done(done) => return Ok(done),
            Attempt::Needs(paths) => paths,
        };
        for path in paths {
            files.add(&path, read_beside(context, &path).await?);
        }
    }
}

/// Bevy knows an asset by its path alone, so each room of a project needs a label of its own.
async fn add_rooms(context: &mut LoadContext<'_>, files: &mut Gathered, options: &Options) {
    let mut options = options.clone();
    options.stitch = false;
    match gather(context, files, |files| files.project(&options)).await {
        Ok(project) => {
            for room in project.rooms {
                options.level = Some(room.name.clone());
                let asset = LevelAsset { level: room.level.into(), options: options.clone() };
                context.add_labeled_asset(room.name, asset);
            }
        }
        Err(error) => warn!("{}: its rooms have no labels: {error}", context.path()),
    }
}

/// `None` if there is no such file, or it is outside the assets.
async fn read_beside(context: &mut LoadContext<'_>, path: &str) -> Result<Option<Vec<u8>>> {
    // Parsed as an asset's path, a `#` in its name would start a label.
    let path = context.path().resolve_embed(&AssetPath::from_path_buf(path.into()));
    if path.is_unapproved() {
        return Ok(None);
    }
    match context.read_asset_bytes(path).await {
        Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => Ok(None),
        // A development server answers for a missing file with its page.
        read => Ok(Some(read?).filter(|bytes| !is_web_page(bytes))),
    }
}

fn is_web_page(bytes: &[u8]) -> bool {
    const START: &[u8] = b"<!doctype html";
    bytes.get(..START.len()).is_some_and(|start| start.eq_ignore_ascii_case(START))
}
