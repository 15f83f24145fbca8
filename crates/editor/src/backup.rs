//! Unsaved edits that outlive a crash.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use tilehit::ErrorKind;
use tilehit_levels::editing::{self, Files, Side, error};
use tilehit_levels::{Format, Level, Options, files};

use crate::{Editor, Error};

const MAGIC: &str = "tilehit backup";
const VERSION: u32 = 1;

/// An editor's level with its unsaved edits, and where it is from.
///
/// Taking one costs a copy of the grid. Turning it into bytes costs more, and can be left to another
/// thread.
#[derive(Clone, Debug)]
pub struct Backup {
    origin: Origin,
    /// The edited level and, if it has a file, the level as it was read and as it was last saved.
    levels: Vec<Arc<Level>>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
struct Origin {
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

/// The file's first line. The levels follow it as compressed `.thit` files.
#[derive(Deserialize, Serialize)]
struct Header {
    format: String,
    version: u32,
    origin: Origin,
    levels: Vec<Stored>,
}

#[derive(Deserialize, Serialize)]
struct Stored {
    bytes: usize,
    shift: [f32; 2],
    chosen_layer: Option<String>,
}

impl Editor {
    /// The edits so far, to be kept somewhere until they are saved.
    pub fn backup(&self) -> Backup {
        let mut backup =
            Backup { origin: Origin::default(), levels: vec![self.level().clone().into()] };
        if let Some(storage) = self.storage.as_ref().filter(|_| self.path().is_some()) {
            backup.origin = Origin::of(&storage.original, &storage.options);
            backup.levels.extend(storage.bases.clone());
        }
        backup
    }
}

impl Backup {
    /// The file that its level is from.
    pub fn path(&self) -> Option<&Path> {
        self.origin.path.as_deref().map(Path::new)
    }

    /// Opens that file as it is now, with the edits over it as one step to undo. They win any
    /// conflict. If the file can't be read, or has no place for an edit, the editor has the whole
    /// edited level, and no [path](Editor::path).
    pub fn recover(&self) -> Editor {
        self.path().and_then(|path| self.recover_at(path).ok()).unwrap_or_else(|| {
            let mut editor = Editor::new(Level::clone(&self.levels[0]));
            editor.canvas.history.mark_unsaved();
            editor
        })
    }

    /// Opens a file with the edits over it, as [`recover`](Self::recover) does: for a level that may
    /// have been moved or copied, and to learn why its file won't do.
    ///
    /// # Errors
    ///
    /// If the file can't be read or has no place for an edit, or if the level never had one.
    pub fn recover_at(&self, path: impl AsRef<Path>) -> Result<Editor, Error> {
        let [edited, as_read, as_saved] = &self.levels[..] else {
            return Err(error(ErrorKind::NotFound, "the backup is of a level that had no file"));
        };
        let path = path.as_ref();
        let files = Files::on_disk(path, self.origin.rules_path.as_deref().map(Path::new));
        let options = self.origin.options().ok_or_else(|| damaged("its options can't be read"))?;
        let mut editor = Editor::of_files(files, &options)?;
        let merged = editing::merge([as_read, as_saved], edited, editor.level(), Side::Ours)?;
        if merged.has_dropped_edits {
            let message = format_args!("{}: it has no place for some of the edits", path.display());
            return Err(error(ErrorKind::Unsupported, message));
        }
        if merged.edits > 0 {
            editor.canvas.replace(merged.level);
        }
        Ok(editor)
    }

    /// As a file, which every later release reads.
    ///
    /// # Errors
    ///
    /// If the level is beyond the limits of a `.thit` file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let (mut levels, mut body) = (Vec::new(), Vec::new());
        for level in &self.levels {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
            let packed = encoder
                .write_all(&level.to_bytes(Format::Thit)?)
                .and_then(|()| encoder.finish())
                .map_err(damaged)?;
            let (shift, chosen_layer) = editing::history_of(level);
            levels.push(Stored { bytes: packed.len(), shift: shift.into(), chosen_layer });
            body.extend(packed);
        }
        let header =
            Header { format: MAGIC.into(), version: VERSION, origin: self.origin.clone(), levels };
        Ok([serde_json::to_vec(&header).map_err(damaged)?, b"\n".to_vec(), body].concat())
    }

    /// Reads such a file.
    ///
    /// # Errors
    ///
    /// If it is damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let header: Header = serde_json::from_slice(line).map_err(damaged)?;
        if (header.format.as_str(), header.version) != (MAGIC, VERSION) {
            let message =
                format_args!("this is no backup of version {VERSION}, which this tilehit reads");
            return Err(error(ErrorKind::Unsupported, message));
        }
        if ![1, 3].contains(&header.levels.len()) {
            return Err(damaged("it has neither one level nor three"));
        }
        let mut rest = bytes.get(line.len() + 1..).unwrap_or_default();
        let levels = header.levels.into_iter().map(|stored| {
            let packed =
                rest.split_off(..stored.bytes).ok_or_else(|| damaged("it is cut short"))?;
            stored.unpack(packed).map(Arc::new)
        });
        Ok(Self { levels: levels.collect::<Result<_, _>>()?, origin: header.origin })
    }
}

impl Stored {
    fn unpack(self, packed: &[u8]) -> Result<Level, Error> {
        if !self.shift.iter().all(|pixels| pixels.abs() <= tilehit::MAX_COORDINATE) {
            return Err(damaged("its level has moved beyond the limits"));
        }
        let mut bytes = Vec::new();
        ZlibDecoder::new(packed)
            .take(files::MAX_FILE_BYTES)
            .read_to_end(&mut bytes)
            .map_err(damaged)?;
        let mut options = Options::default();
        options.all_art = true;
        let mut level =
            Level::read(&bytes, &options, |_| Err(std::io::ErrorKind::NotFound.into()))?;
        editing::set_history(&mut level, (self.shift.into(), self.chosen_layer));
        Ok(level)
    }
}

impl Origin {
    fn of(files: &Files, options: &Options) -> Self {
        let whole = |path: Option<&Path>| {
            let path: PathBuf = files::store().absolute(path?).ok()?;
            path.into_os_string().into_string().ok()
        };
        Self {
            path: whole(files.path()),
            rules_path: whole(files.rules_path()),
            level: options.level.clone(),
            stitch: options.stitch,
            layer: options.layer.clone(),
            rules: options.rules.as_ref().map(ToString::to_string),
            shapes_from_pixels: options.shapes_from_pixels,
            tile_size: options.tile_size,
            outside: options.outside.map(|outside| outside.to_string()),
        }
    }

    fn options(&self) -> Option<Options> {
        let mut options = Options::default();
        options.level.clone_from(&self.level);
        options.layer.clone_from(&self.layer);
        (options.stitch, options.shapes_from_pixels, options.tile_size) =
            (self.stitch, self.shapes_from_pixels, self.tile_size);
        options.rules = self.rules.as_deref().map(str::parse).transpose().ok()?;
        options.outside = self.outside.as_deref().map(str::parse).transpose().ok()?;
        Some(options)
    }
}

fn damaged(why: impl std::fmt::Display) -> Error {
    error(ErrorKind::Malformed, format_args!("the backup is damaged: {why}"))
}
