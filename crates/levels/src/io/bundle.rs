//! The contents of several files in one, as a journal or a kept version holds them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The bytes of a file, or `None` for a file that is not there.
pub(crate) type Content = Option<Arc<[u8]>>;

const SIGNATURE: &[u8] = b"tilehit files 1\n";
/// Stands in the place of the length of a file that is not there.
const ABSENT: u64 = u64::MAX;

/// One file of a bundle.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(crate) content: Content,
    /// The [`fingerprint`] of what the content replaces, when a journal is finished or a version restored.
    pub(crate) replaces: u64,
}

/// The FNV-1a hash of a file, which is the same in every release. It is 0 for no file.
pub(crate) fn fingerprint(content: Option<&[u8]>) -> u64 {
    let Some(bytes) = content else { return 0 };
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}

pub(crate) fn encode(entries: &[Entry]) -> Vec<u8> {
    let mut bytes = SIGNATURE.to_vec();
    for Entry { path, content, replaces } in entries {
        for part in [Some(path.as_os_str().as_encoded_bytes()), content.as_deref()] {
            bytes.extend(part.map_or(ABSENT, |part| part.len() as u64).to_le_bytes());
            bytes.extend_from_slice(part.unwrap_or_default());
        }
        bytes.extend(replaces.to_le_bytes());
    }
    bytes.extend(fingerprint(Some(&bytes)).to_le_bytes());
    bytes
}

/// Returns `None` if the bytes are damaged, or are not a bundle.
pub(crate) fn decode(bytes: &[u8]) -> Option<Vec<Entry>> {
    let (body, checksum) = bytes.split_last_chunk()?;
    let mut rest = body.strip_prefix(SIGNATURE)?;
    if fingerprint(Some(body)) != u64::from_le_bytes(*checksum) {
        return None;
    }
    let mut entries = Vec::new();
    while !rest.is_empty() {
        let length = take_number(&mut rest)?;
        let path = path_from(take(&mut rest, length)?)?;
        let length = take_number(&mut rest)?;
        let content = if length == ABSENT { None } else { Some(take(&mut rest, length)?.into()) };
        entries.push(Entry { path: path.to_owned(), content, replaces: take_number(&mut rest)? });
    }
    Some(entries)
}

fn take<'a>(rest: &mut &'a [u8], length: u64) -> Option<&'a [u8]> {
    rest.split_off(..usize::try_from(length).ok()?)
}

fn take_number(rest: &mut &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(take(rest, 8)?.try_into().ok()?))
}

#[cfg(unix)]
fn path_from(bytes: &[u8]) -> Option<&Path> {
    use std::os::unix::ffi::OsStrExt;
    Some(Path::new(std::ffi::OsStr::from_bytes(bytes)))
}

#[cfg(not(unix))]
fn path_from(bytes: &[u8]) -> Option<&Path> {
    str::from_utf8(bytes).ok().map(Path::new)
}
