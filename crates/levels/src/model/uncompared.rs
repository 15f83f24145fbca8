//! A wrapper that keeps a field out of comparisons.

/// A value that is noted while a file is read, and is not part of the level's content. Any two are
/// equal, so that a level equals its copy from a `.thit` file, which doesn't keep such notes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Uncompared<T>(pub(crate) T);

impl<T> PartialEq for Uncompared<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
