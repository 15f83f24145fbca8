//! Recognises a format by its content.

use std::borrow::Cow;

use tilehit::ErrorKind;

use super::csv;
use crate::Format;
use crate::error::{Error, Result, fail};
use crate::io::lines::lines;

const NOT_A_LEVEL: &str = "this is not a level: tilehit reads Teeworlds, Aseprite, Tiled, LDtk, CSV, text and .thit files";
/// How many letters are searched for a control character, which no level has outside a comment.
const SEARCHED_LETTERS: usize = 4096;

pub(crate) fn format_of(bytes: &[u8]) -> Result<Format> {
    Ok(detect(bytes)?.0)
}

/// A file's format and, if that is a text format, the decoded text.
pub(super) fn detect(bytes: &[u8]) -> Result<(Format, Cow<'_, str>)> {
    let format = match bytes {
        [b'T', b'H', b'I', b'T', ..] => Format::Thit,
        [b'D', b'A', b'T', b'A', ..] | [b'A', b'T', b'A', b'D', ..] => Format::Teeworlds,
        [_, _, _, _, 0xe0, 0xa5, ..] => Format::Aseprite,
        _ => {
            let text = text_of(bytes)?;
            return Ok((format_of_text(text.trim_start())?, text));
        }
    };
    Ok((format, Cow::default()))
}

#[cfg(feature = "__decoding")]
fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>> {
    use crate::io::encoding::decode_text;
    // Only the start is decoded at first, so that a large binary file is refused at once.
    if decode_text(&bytes[..bytes.len().min(SEARCHED_LETTERS)]).contains('\0') {
        fail!(
            UnknownFormat,
            "{NOT_A_LEVEL}, and it has zero bytes, so it is not text, or is UTF-16 without a byte-order mark"
        );
    }
    Ok(decode_text(bytes))
}

#[cfg(not(feature = "__decoding"))]
fn text_of(_: &[u8]) -> Result<Cow<'_, str>> {
    fail!(
        Unsupported,
        "this build reads no text formats; turn on the format's feature of tilehit-levels"
    )
}

fn format_of_text(text: &str) -> Result<Format> {
    let Some(first) = text.bytes().next() else { fail!(UnknownFormat, "the file is empty") };
    let content = lines(text).filter(|line| !line.trim_start().starts_with(';'));
    let mut letters = content.flat_map(str::chars).take(SEARCHED_LETTERS);
    if letters.any(|letter| letter.is_control() && !letter.is_whitespace()) {
        fail!(UnknownFormat, "{NOT_A_LEVEL}");
    }
    let is_ldtk = || ["\"jsonVersion\"", "\"layerInstances\""].iter().any(|key| text.contains(key));
    Ok(match first {
        b'{' if is_ldtk() => Format::Ldtk,
        b'{' | b'[' | b'<' => Format::Tiled,
        b'/' if text.starts_with("/*") || text.contains("\"layers\"") => Format::Tiled,
        _ if csv::looks_like(text) => Format::Csv,
        _ => Format::Text,
    })
}

/// The error for a format whose cargo feature is off.
pub(super) fn left_out(format: Format) -> Error {
    let feature = format.to_string().to_lowercase();
    let message = format_args!(
        "this build has no support for {format} files; turn on the `{feature}` feature of tilehit-levels"
    );
    Error::new(ErrorKind::Unsupported, message)
}
