//! The id of a body. Contacts and errors name bodies too, so this module depends on no other.

use core::fmt;
use core::num::NonZeroU32;

/// Names a body in its [`Bodies`](crate::bodies::Bodies), until that body is removed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId {
    pub(crate) index: u32,
    /// Counts the bodies that have had this index, so that the id of a removed body is refused.
    pub(crate) generation: NonZeroU32,
}

impl BodyId {
    /// A small number that no other body has at the same time, to index a game's own lists by.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The id as one number, which is never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.index)
    }

    /// The inverse of [`to_bits`](Self::to_bits). Returns `None` for a number that no id can have.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

/// `7`, or `7#2` for the second body to have that index.
impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation.get() {
            1 => write!(f, "{}", self.index),
            generation => write!(f, "{}#{generation}", self.index),
        }
    }
}

impl fmt::Debug for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BodyId({self})")
    }
}
