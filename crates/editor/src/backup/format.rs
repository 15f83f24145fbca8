//! A backup as a file: one line of JSON, and then its levels as compressed `.thit` files.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use tilehit::{ErrorKind, Vec2};
use tilehit_levels::internal::{EditNotes, MAX_FILE_BYTES};
use tilehit_levels::{Error, Format, Level, Options};

use super::origin::Origin;

const MAGIC: &str = "tilehit backup";
const VERSION: u32 = 1;

/// All that a backup's file holds.
#[derive(Clone, Debug)]
pub(super) struct Content {
    pub(super) origin: Origin,
    pub(super) edited: KeptLevel,
    /// The level as it was read, and as it was last saved. `None` if the level has no file.
    pub(super) bases: Option<[KeptLevel; 2]>,
}

/// One of the levels in a backup.
#[derive(Clone, Debug)]
pub(super) struct KeptLevel {
    pub(super) level: Arc<Level>,
    /// The notes that the level was read with, if it has been through a backup's file.
    notes: Option<EditNotes>,
}

impl From<Arc<Level>> for KeptLevel {
    fn from(level: Arc<Level>) -> Self {
        Self { level, notes: None }
    }
}

impl KeptLevel {
    pub(super) fn notes(&self) -> EditNotes {
        self.notes.clone().unwrap_or_else(|| EditNotes::of(&self.level))
    }

    /// The level, with what a backup's file doesn't keep taken from the level's own file.
    pub(super) fn completed_from(&self, in_file: &Level, saved_shift: Vec2) -> Level {
        let mut level = Level::clone(&self.level);
        if let Some(notes) = &self.notes {
            notes.complete_from_file(&mut level, in_file, saved_shift);
        }
        level
    }
}

/// The file's first line.
#[derive(Deserialize, Serialize)]
struct Header {
    format: String,
    version: u32,
    origin: Origin,
    /// The edited level, and then any bases.
    levels: Vec<LevelEntry>,
}

#[derive(Deserialize, Serialize)]
struct LevelEntry {
    /// The length of the compressed level.
    bytes: usize,
    #[serde(flatten)]
    notes: EditNotes,
}

impl Content {
    pub(super) fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let (mut levels, mut body) = (Vec::new(), Vec::new());
        for kept in [&self.edited].into_iter().chain(self.bases.iter().flatten()) {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(&kept.level.to_bytes(Format::Thit)?).map_err(damaged)?;
            let packed = encoder.finish().map_err(damaged)?;
            levels.push(LevelEntry { bytes: packed.len(), notes: kept.notes() });
            body.extend(packed);
        }
        let header =
            Header { format: MAGIC.into(), version: VERSION, origin: self.origin.clone(), levels };
        let mut bytes = serde_json::to_vec(&header).map_err(damaged)?;
        bytes.push(b'\n');
        bytes.extend(body);
        Ok(bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let header: Header = serde_json::from_slice(first_line).map_err(damaged)?;
        if header.format != MAGIC || header.version != VERSION {
            let message =
                format_args!("this is not a backup of version {VERSION}, which this tilehit reads");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }

        let mut rest = bytes.get(first_line.len() + 1..).unwrap_or_default();
        let mut unpack = |entry: &LevelEntry| match rest.split_off(..entry.bytes) {
            Some(packed) => entry.unpack(packed),
            None => Err(damaged("it is cut short")),
        };
        let (edited, bases) = match &header.levels[..] {
            [edited] => (unpack(edited)?, None),
            [edited, as_read, as_saved] => {
                (unpack(edited)?, Some([unpack(as_read)?, unpack(as_saved)?]))
            }
            _ => return Err(damaged("it has neither one level nor three")),
        };
        Ok(Self { origin: header.origin, edited, bases })
    }
}

impl LevelEntry {
    fn unpack(&self, packed: &[u8]) -> Result<KeptLevel, Error> {
        if !self.notes.is_within_limits() {
            return Err(damaged("its level has moved beyond the limits"));
        }
        let mut bytes = Vec::new();
        ZlibDecoder::new(packed).take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(damaged)?;
        let mut options = Options::default();
        options.all_art = true;
        let no_other_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
        let mut level = Level::read(&bytes, &options, no_other_files)?;
        self.notes.put_into(&mut level);
        Ok(KeptLevel { level: level.into(), notes: Some(self.notes.clone()) })
    }
}

pub(super) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format_args!("the backup is damaged: {why}"))
}
