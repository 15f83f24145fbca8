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
    Ok(detect(bytes, "")?.0)
}

/// A file's format and, if that is a text format, the decoded text.
pub(super) fn detect<'a>(bytes: &'a [u8], name: &str) -> Result<(Format, Cow<'a, str>)> {
    let format = match bytes {
        [b'T', b'H', b'I', b'T', ..] => Format::Thit,
        [b'D', b'A', b'T', b'A', ..] | [b'A', b'T', b'A', b'D', ..] => Format::Teeworlds,
        [_, _, _, _, 0xe0, 0xa5, ..] => Format::Aseprite,
        _ => {
            let text = text_of(bytes)?;
            return Ok((format_of_text(text.trim_start(), name)?, text));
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

fn format_of_text(text: &str, name: &str) -> Result<Format> {
    let Some(first) = text.bytes().next() else { fail!(UnknownFormat, "the file is empty") };
    let content = lines(text).filter(|line| !line.trim_start().starts_with(';'));
    let mut letters = content.flat_map(str::chars).take(SEARCHED_LETTERS);
    if may_have_control_letters(text)
        && letters.any(|letter| letter.is_control() && !letter.is_whitespace())
    {
        fail!(UnknownFormat, "{NOT_A_LEVEL}");
    }
    if let Some((what, cure)) = foreign_format(text) {
        fail!(UnknownFormat, "this is {what}, which tilehit doesn't read; {cure}");
    }
    // Rows of digits or of blanks can be a CSV file and a text level alike.
    let has_extension =
        |wanted| name.rsplit_once('.').is_some_and(|(_, it)| it.eq_ignore_ascii_case(wanted));
    let is_ldtk = || ["\"jsonVersion\"", "\"layerInstances\""].iter().any(|key| text.contains(key));
    Ok(match first {
        b'{' if is_ldtk() => Format::Ldtk,
        b'{' | b'[' | b'<' => Format::Tiled,
        b'/' if text.starts_with("/*") || text.contains("\"layers\"") => Format::Tiled,
        _ if has_extension("csv") || has_extension("tsv") || csv::looks_like(text) => Format::Csv,
        _ => Format::Text,
    })
}

/// A quick look that spares most files the decoding of their letters. It has no early exit, so that the
/// compiler can test many bytes at once. In UTF-8, the control letters beyond ASCII start with 0xc2.
fn may_have_control_letters(text: &str) -> bool {
    text.bytes().fold(false, |found, byte| found | matches!(byte, 0..=8 | 14..=31 | 0x7f | 0xc2))
}

/// What a text is, and what to do about it, if it is a level or a part of one in a format that we
/// know only by sight.
fn foreign_format(text: &str) -> Option<(&'static str, &'static str)> {
    const OPEN_THE_MAP: &str = "open the .tmx or .tmj map that it was exported from";
    const USE_AN_EDITOR: &str =
        "draw the level in Tiled, LDtk or Aseprite, or export its tiles as CSV";
    let start = &text[..text.floor_char_boundary(SEARCHED_LETTERS)];
    let is_json_with = |key| start.starts_with('{') && start.contains(key);
    Some(if start.starts_with("[gd_scene") || start.starts_with("[gd_resource") {
        ("a Godot scene or resource", USE_AN_EDITOR)
    } else if start.starts_with("%YAML") {
        ("YAML, such as a Unity scene", USE_AN_EDITOR)
    } else if lines(start)
        .find(|it| !it.starts_with("--"))
        .is_some_and(|it| it.starts_with("return {"))
    {
        ("Lua, such as Tiled's export for LÖVE", OPEN_THE_MAP)
    } else if start.starts_with("(function(name,data)") {
        ("Tiled's export for JavaScript", OPEN_THE_MAP)
    } else if start.starts_with("[header]") {
        ("a Flare map", OPEN_THE_MAP)
    } else if is_json_with("\"ogmoVersion\"") {
        ("a level or a project of the Ogmo editor", USE_AN_EDITOR)
    } else if is_json_with("\"GMRoom\"") || is_json_with("\"$GMRoom\"") {
        ("a GameMaker room", USE_AN_EDITOR)
    } else if is_json_with("\"automappingRulesFile\"") {
        ("a Tiled project", "open one of its maps, or a .world file")
    } else if is_json_with("\"frames\"") && text.contains("aseprite.org") {
        ("Aseprite's description of a sprite sheet", "open the .aseprite file itself")
    } else {
        return None;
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
