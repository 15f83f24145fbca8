//! A backup as a file: one line of JSON, then its levels as compressed `.thit` files, and then the
//! level's own files, compressed too.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use tilehit::{ErrorKind, Vec2};
use tilehit_levels::internal::{EditNotes, KeptFile, KeptName, KeptStage, MAX_FILE_BYTES};
use tilehit_levels::{Error, Format, Level, Options};

use super::origin::Origin;

const MAGIC: &str = "tilehit backup";
const VERSION: u32 = 1;
/// The most that all the kept files may hold. They are a few versions of a level's files.
const MAX_KEPT_BYTES: u64 = 4 * MAX_FILE_BYTES;

/// All that a backup's file holds.
#[derive(Clone, Debug)]
pub(super) struct Content {
    pub(super) origin: Origin,
    pub(super) edited: KeptLevel,
    /// The level as it was read, and as it was last saved. `None` if the level has no file.
    pub(super) bases: Option<[KeptLevel; 2]>,
    /// Empty in a backup of release 2.
    pub(super) files: Vec<KeptFile>,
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
    /// Another level, which has lost by way of a backup's file whatever this one has lost.
    pub(super) fn kept_alike(&self, other: &Level) -> Result<Self, Error> {
        if self.notes.is_none() {
            return Ok(Arc::new(other.clone()).into());
        }
        LevelEntry { bytes: 0, notes: EditNotes::of(other) }.read(&other.to_bytes(Format::Thit)?)
    }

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
    #[serde(default)]
    files: Vec<FileEntry>,
}

#[derive(Deserialize, Serialize)]
struct FileEntry {
    name: KeptName,
    stage: KeptStage,
    /// The length of the compressed file. `None` if the file wasn't there.
    bytes: Option<usize>,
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
            let bytes = pack(&kept.level.to_bytes(Format::Thit)?, &mut body)?;
            let mut notes = kept.notes();
            if let Some([as_read, _]) = &self.bases {
                notes.keep_elements(&kept.level, &as_read.level);
            }
            levels.push(LevelEntry { bytes, notes });
        }
        let mut files = Vec::new();
        for KeptFile { name, stage, bytes } in self.files.iter().cloned() {
            let bytes = bytes.map(|bytes| pack(&bytes, &mut body)).transpose()?;
            files.push(FileEntry { name, stage, bytes });
        }
        let (format, origin) = (MAGIC.into(), self.origin.clone());
        let header = Header { format, version: VERSION, origin, levels, files };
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
        let mut next =
            |entry: &LevelEntry| entry.read(&unpack(&mut rest, entry.bytes, MAX_FILE_BYTES)?);
        let (edited, bases) = match &header.levels[..] {
            [edited] => (next(edited)?, None),
            [edited, as_read, as_saved] => (next(edited)?, Some([next(as_read)?, next(as_saved)?])),
            _ => return Err(damaged("it has neither one level nor three")),
        };
        let (mut files, mut room) = (Vec::new(), MAX_KEPT_BYTES);
        for FileEntry { name, stage, bytes } in header.files {
            let bytes = bytes.map(|length| unpack(&mut rest, length, room)).transpose()?;
            room -= bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
            files.push(KeptFile { name, stage, bytes: bytes.map(Into::into) });
        }
        Ok(Self { origin: header.origin, edited, bases, files })
    }
}

/// Compresses some bytes to the end of `body`. Returns how many bytes that has added.
fn pack(bytes: &[u8], body: &mut Vec<u8>) -> Result<usize, Error> {
    let start = body.len();
    let mut encoder = ZlibEncoder::new(body, Compression::fast());
    encoder.write_all(bytes).map_err(damaged)?;
    Ok(encoder.finish().map_err(damaged)?.len() - start)
}

/// Takes `length` bytes off the front of `rest`, and inflates them to at most `limit` bytes.
fn unpack(rest: &mut &[u8], length: usize, limit: u64) -> Result<Vec<u8>, Error> {
    let Some(packed) = rest.split_off(..length) else { return Err(damaged("it is cut short")) };
    let mut bytes = Vec::new();
    ZlibDecoder::new(packed).take(limit + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() as u64 > limit {
        return Err(damaged("it holds more than a level can"));
    }
    Ok(bytes)
}

impl LevelEntry {
    fn read(&self, bytes: &[u8]) -> Result<KeptLevel, Error> {
        if !self.notes.is_within_limits() {
            return Err(damaged("its level has moved beyond the limits"));
        }
        let mut options = Options::default();
        options.all_art = true;
        let no_other_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
        let mut level = Level::read(bytes, &options, no_other_files)?;
        self.notes.put_into(&mut level);
        Ok(KeptLevel { level: level.into(), notes: Some(self.notes.clone()) })
    }
}

pub(super) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format_args!("the backup is damaged: {why}"))
}
