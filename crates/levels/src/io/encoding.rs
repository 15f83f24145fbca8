//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::disk::Disk;
use super::store::Store;
use crate::error::{Context, Error};

/// Text in whatever encoding it was saved.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode(bytes).0
}

/// A byte-order mark or an XML declaration names the encoding. Otherwise the library guesses it.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // A text editor that saves in another encoding leaves the declaration as it was.
    if let Some(declared) = declared_in_xml(bytes)
        && declared.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    {
        return declared;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

#[cfg(feature = "tiled")]
fn declared_in_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    if !bytes.starts_with(b"<?xml") {
        return None;
    }
    let quick_xml::events::Event::Decl(declaration) =
        quick_xml::Reader::from_reader(bytes).read_event().ok()?
    else {
        return None;
    };
    // A declaration that could be read as ASCII is not UTF-16, whatever it says. The library's
    // output encoding is UTF-8 then, as browsers have it.
    Encoding::for_label(&declaration.encoding()?.ok()?).map(Encoding::output_encoding)
}

#[cfg(not(feature = "tiled"))]
fn declared_in_xml(_: &[u8]) -> Option<&'static Encoding> {
    None
}

/// Text as bytes, in the encoding that a file has, and with its byte-order mark.
pub(crate) fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    let mark_length = Encoding::for_bom(file).map_or(0, |(_, length)| length);
    let mut bytes = file[..mark_length].to_vec();
    let encoding = encoding_of(file);
    // The library reads UTF-16, but doesn't write it.
    match encoding.name() {
        "UTF-16LE" => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        "UTF-16BE" => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend_from_slice(&encoding.encode(text).0),
    }
    bytes
}

/// A stream as UTF-8. There is no guess, which would have to wait for the stream's end.
pub fn decode_stream(stream: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(stream)
}

/// Reads a text file from the disk.
pub fn read_text(path: &Path) -> Result<String, Error> {
    read_text_in(&Disk, path)
}

/// Reads a text file from a store.
pub fn read_text_in(store: &dyn Store, path: &Path) -> Result<String, Error> {
    Ok(decode_text(&store.read(path).at(path.display())?).into_owned())
}
