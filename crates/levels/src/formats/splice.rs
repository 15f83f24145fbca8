//! Hands a revision to the format that can put it into an existing file.

use super::revision::Revision;
use super::shared::bytes::check_file_size;
use super::{aseprite, csv, ldtk, teeworlds, text, thit, tiled};
use crate::Format;
use crate::error::Result;
use crate::io::encoding::{decode_text, encode_like};

/// The path, from the main file's folder, of the file that holds the level with this index, if the
/// main file only refers to it. LDtk can keep each level in a file of its own.
pub(crate) fn external_file(
    main: &[u8],
    index: usize,
    revision: &Revision,
) -> Result<Option<String>> {
    match revision.old.source.format {
        Some(Format::Ldtk) => ldtk::external_file(&decode_text(main), index),
        _ => Ok(None),
    }
}

/// Returns the new bytes of the file that holds the level with this index, with the edits in them.
/// That file is the main one, unless the level has an [external file](external_file).
pub(crate) fn splice(
    main: &[u8],
    external: Option<&[u8]>,
    index: usize,
    revision: &Revision,
) -> Result<Vec<u8>> {
    let bytes = match revision.old.source.format {
        Some(Format::Aseprite) => aseprite::splice(main, index as u16, revision)?,
        Some(Format::Tiled) => with_text(main, |text| tiled::splice(text, revision))?,
        Some(Format::Csv) => with_text(main, |text| csv::splice(text, revision))?,
        Some(Format::Text) => with_text(main, |text| text::splice(text, revision))?,
        Some(Format::Ldtk) => match external {
            None => with_text(main, |text| ldtk::splice(text, None, index, revision))?,
            Some(external) => with_text(external, |text| {
                ldtk::splice(&decode_text(main), Some(text), index, revision)
            })?,
        },
        // Maps and `.thit` files are written anew as a whole, which may encode the same level in
        // other bytes. So an unedited file is left alone.
        _ if revision.old == revision.new => main.to_vec(),
        Some(Format::Teeworlds) => teeworlds::splice(revision)?,
        Some(Format::Thit) | None => thit::write(revision.new)?,
    };
    check_file_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// Changes a file's text, and keeps its encoding.
fn with_text(bytes: &[u8], change: impl FnOnce(&str) -> Result<String>) -> Result<Vec<u8>> {
    let old = decode_text(bytes);
    let new = change(&old)?;
    Ok(if new == old { bytes.to_vec() } else { encode_like(bytes, &new) })
}
