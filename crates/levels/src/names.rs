//! Names and sizes as people type them.

use crate::escape::quoted;

/// Names for a message: quoted, and not too many.
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(30).map(|name| quoted(name).to_string()).collect();
    match names.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The places of the items with a name: exactly, or else in another letter case.
pub(crate) fn find_named<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    wanted: &str,
) -> Vec<usize> {
    let matching = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
        names.clone().enumerate().filter(|(_, name)| same(name)).map(|(index, _)| index).collect()
    };
    let exact = matching(&|name| name == wanted);
    let folded = wanted.trim().to_lowercase();
    if exact.is_empty() { matching(&|name| name.trim().to_lowercase() == folded) } else { exact }
}

/// Reads a tile size such as `16` or `16x8`.
pub fn parse_tile_size(text: &str) -> Result<[f32; 2], String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side =
        |side: &str| side.trim().parse().ok().filter(|side: &f32| side.is_finite() && *side > 0.0);
    let size = side(width).zip(side(height));
    size.map(Into::into)
        .ok_or_else(|| format!("{} is not a tile size; write one like 16 or 16x8", quoted(text)))
}

/// Compares two names without regard to case or to blanks around them.
pub(crate) fn is_same_name(first: &str, second: &str) -> bool {
    if first.is_ascii() && second.is_ascii() {
        return first.trim().eq_ignore_ascii_case(second.trim());
    }
    let [first, second] = [first, second].map(|it| it.trim().chars().flat_map(char::to_lowercase));
    first.eq(second)
}
