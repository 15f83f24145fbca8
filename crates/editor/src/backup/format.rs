//! A backup as a file: one line of JSON, and then its levels as compressed `.thit` files.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use tilehit::{ErrorKind, MAX_COORDINATE};
use tilehit_levels::internal::{EditNotes, MAX_FILE_BYTES};
use tilehit_levels::{Error, Format, Level, Options};

use super::origin::Origin;

const MAGIC: &str = "tilehit backup";
const VERSION: u32 = 1;

/// All that a backup's file holds.
#[derive(Clone, Debug)]
pub(super) struct Content {
    pub(super) origin: Origin,
    pub(super) edited: Arc<Level>,
    /// The level as it was read, and as it was last saved. `None` if the level has no file.
    pub(super) bases: Option<[Arc<Level>; 2]>,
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
    shift: [f32; 2],
    chosen_layer: Option<String>,
}

impl Content {
    pub(super) fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let (mut levels, mut body) = (Vec::new(), Vec::new());
        for level in [&self.edited].into_iter().chain(self.bases.iter().flatten()) {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(&level.to_bytes(Format::Thit)?).map_err(damaged)?;
            let packed = encoder.finish().map_err(damaged)?;
            let EditNotes { shift, chosen_layer } = EditNotes::of(level);
            levels.push(LevelEntry { bytes: packed.len(), shift: shift.into(), chosen_layer });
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
            Some(packed) => entry.unpack(packed).map(Arc::new),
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
    fn unpack(&self, packed: &[u8]) -> Result<Level, Error> {
        if !self.shift.iter().all(|pixels| pixels.abs() <= MAX_COORDINATE) {
            return Err(damaged("its level has moved beyond the limits"));
        }
        let mut bytes = Vec::new();
        ZlibDecoder::new(packed).take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(damaged)?;
        let mut options = Options::default();
        options.all_art = true;
        let no_other_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
        let mut level = Level::read(&bytes, &options, no_other_files)?;
        let notes = EditNotes { shift: self.shift.into(), chosen_layer: self.chosen_layer.clone() };
        notes.put_into(&mut level);
        Ok(level)
    }
}

pub(super) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format_args!("the backup is damaged: {why}"))
}
