//! The ways in which a layer can be read as collision.

/// How a layer becomes collision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reading {
    /// All that is in it blocks, unless it says otherwise.
    AllBlocks,
    /// Only what says what it is counts.
    OwnWord,
    /// The rules decide.
    Ruled,
}
