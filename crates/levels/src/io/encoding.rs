//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::paths;
use crate::Error;
use crate::error::{Context, Result, fail};

/// How much of a file is looked at to refuse one that is no text, before all of it is decoded.
const HEAD_BYTES: usize = 4096;
/// The detector skips ASCII, and then reads only 4 MB a second. This much is plenty for its guess.
const SAMPLE_BYTES: usize = 1 << 16;

/// Text in whatever encoding it was saved. A byte-order mark overrules the guess.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    guess(bytes).decode(bytes).0
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// Text as bytes, in the encoding that a file has, and with its byte-order mark.
pub(crate) fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(file).unwrap_or_else(|| (guess(file), 0));
    let mut bytes = file[..mark].to_vec();
    // The library only reads UTF-16.
    match encoding.name() {
        "UTF-16LE" => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        "UTF-16BE" => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend_from_slice(&encoding.encode(text).0),
    }
    bytes
}

/// A stream as UTF-8. There is no guess, which would have to wait for its end.
pub fn decode_stream(stream: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(stream)
}

/// [`decode_text`], for a file that may be anything.
pub(crate) fn as_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if decode_text(&bytes[..bytes.len().min(HEAD_BYTES)]).contains('\0') {
        fail!("it has zero bytes, so it is no text, or UTF-16 without a byte-order mark");
    }
    Ok(decode_text(bytes))
}

/// Reads a text file.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = paths::read(path).at(path.display())?;
    as_text(&bytes).map(Cow::into_owned).at(path.display())
}
