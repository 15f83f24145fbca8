//! Bytes as hexadecimal digits, for the places where the model keeps text.

const DIGITS: &[u8; 16] = b"0123456789abcdef";

pub(super) fn from_bytes(bytes: &[u8]) -> String {
    let halves = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    halves.map(|half| char::from(DIGITS[usize::from(half)])).collect()
}

/// A UUID in its usual form, with dashes.
pub(super) fn from_uuid(uuid: [u8; 16]) -> String {
    [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| from_bytes(&uuid[part])).join("-")
}

/// Dashes are skipped. `None` if the text has anything else but digits.
#[cfg(feature = "save-back")]
pub(super) fn to_bytes(text: &str) -> Option<Vec<u8>> {
    let digits = text.chars().filter(|&letter| letter != '-').map(|digit| digit.to_digit(16));
    let halves: Vec<u32> = digits.collect::<Option<_>>()?;
    Some(halves.as_chunks().0.iter().map(|[high, low]| (high << 4 | low) as u8).collect())
}
