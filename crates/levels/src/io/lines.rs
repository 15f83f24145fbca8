//! Splits a text into lines.

/// The lines of a text, each ended by LF, CR LF or a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}
