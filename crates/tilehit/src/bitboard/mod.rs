//! What the fast paths of both solvers share: 8 x 8 tiles in one `u64`, called a *block*, and the
//! paths of points and boxes drawn into one. `docs/fast-paths.md` has a picture.

pub(crate) mod box_path;
pub(crate) mod line;
pub(crate) mod masks;
mod mirrored;

pub(crate) use mirrored::MirroredBlock;

/// More than the arithmetic of a path within one block can be off by, in tiles.
pub(crate) const ROUNDING: f32 = 1.0 / (1 << 14) as f32;

/// What a fast path made of a query.
pub(crate) enum Estimate<T> {
    /// Nothing is met.
    Clear,
    Meets(T),
    /// The definition must decide.
    Unsure,
}

impl<T> Estimate<T> {
    /// Works on what is met. `None` makes it unsure.
    #[inline(always)]
    pub(crate) fn and_then<U>(self, refine: impl FnOnce(T) -> Option<U>) -> Estimate<U> {
        match self {
            Self::Clear => Estimate::Clear,
            Self::Meets(met) => refine(met).map_or(Estimate::Unsure, Estimate::Meets),
            Self::Unsure => Estimate::Unsure,
        }
    }
}
