//! The limits on coordinates and speeds, on the size of a grid or an outline, and on bodies.

/// The largest coordinate or size that queries accept, in pixels: 2^22.
pub const MAX_COORDINATE: f32 = 4_194_304.0;

/// The longest move that queries accept on each axis, in pixels. Rays may be longer.
pub const MAX_SPEED: f32 = 65_536.0;

/// The most columns of a grid, and the most rows.
pub(crate) const MAX_SIDE: u32 = 1 << 17;

/// The most cells of a grid.
pub(crate) const MAX_TILES: u32 = 1 << 26;

/// The most corners of an outline.
pub(crate) const MAX_CORNERS: usize = 4096;

/// The most bodies at a time, and so the number of indices.
pub(crate) const MAX_BODIES: usize = 1 << 24;

/// The most surfaces of a grid. A cell names its surface in one byte.
pub(crate) const MAX_SURFACES: usize = 255;
