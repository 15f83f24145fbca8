//! Parses a Tiled file as XML or JSON. A file in either syntax may refer to files in the other.

use serde::de::DeserializeOwned;

use super::xml::{self, Element};
use crate::error::{Context, Result};
use crate::escape::quoted;
use crate::formats::shared::json;
use crate::import::Import;
use crate::io::encoding::decode_text;

pub(super) fn parse<T: DeserializeOwned>(
    text: &str,
    root: &str,
    from_xml: fn(Element) -> Result<T>,
) -> Result<T> {
    if text.trim_start().starts_with('<') {
        xml::parse(text, root, from_xml)
    } else {
        json::parse(text, &format!("Tiled {root}"))
    }
}

/// Reads and parses a file that the map refers to.
pub(super) fn parse_file<T: DeserializeOwned>(
    path: &str,
    root: &str,
    from_xml: fn(Element) -> Result<T>,
    import: &mut Import,
) -> Result<T> {
    let bytes = import.read(path)?;
    parse(&decode_text(&bytes), root, from_xml).at(quoted(path))
}
