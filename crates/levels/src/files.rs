//! Reading and writing files the same way everywhere. For the other tilehit crates; not API.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 384 << 20;

/// Reads a whole file or pipe, up to the limit.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::other(format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
    let file = fs::File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Finds a file that a level refers to. A name may differ in letter case, as it can on the system
/// that saved the level. Anything but a regular file is refused, since reading it may never end.
pub(crate) fn locate(folder: &Path, reference: &str) -> io::Result<PathBuf> {
    let mut path = folder.to_owned();
    for part in Path::new(reference).components() {
        let wanted = part.as_os_str().to_string_lossy().to_lowercase();
        let in_other_case = || {
            let mut entries = fs::read_dir(&path).ok()?.flatten();
            entries.find(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted)
        };
        let exact = path.join(part);
        path = if exact.exists() {
            exact
        } else {
            in_other_case().map_or(exact, |entry| entry.path())
        };
    }
    if fs::metadata(&path)?.is_file() {
        Ok(path)
    } else {
        Err(io::Error::other("not a regular file"))
    }
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a file whole or not at all. A link is followed, and permissions are kept.
#[cfg(feature = "save")]
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    fs::metadata(folder_of(&path))?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut file =
        tempfile::Builder::new().prefix(".tilehit-").make_in(folder_of(&path), create)?;
    file.write_all(bytes)?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}

/// Text as people save it: UTF-8, UTF-16 or Latin-1, with any line ends, with or without a
/// byte-order mark. Lines end in `\n` or `\r\n` afterwards.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units)
            .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    };
    let text: Cow<str> = match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, 1..=255, 0, ..] => {
            utf16(rest, u16::from_le_bytes)
        }
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, 0, 1..=255, ..] => {
            utf16(rest, u16::from_be_bytes)
        }
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => text.into(),
            Err(_) => rest.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    if text.contains('\r') && !text.contains("\r\n") {
        text.replace('\r', "\n").into()
    } else {
        text
    }
}

/// Text from a file with its control characters escaped, so that it stays text in a terminal.
pub fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().collect() } else { String::from(c) })
        .collect()
}

/// Reads a tile size such as `16` or `16x8`.
pub fn parse_tile_size(text: &str) -> Result<[f32; 2], String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side =
        |side: &str| side.trim().parse().ok().filter(|side: &f32| side.is_finite() && *side > 0.0);
    let size = side(width).zip(side(height));
    size.map(Into::into)
        .ok_or_else(|| format!("{text:?} is no tile size; write one like 16 or 16x8"))
}
