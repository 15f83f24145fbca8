//! The colours behind a level, and mixing one colour into another.

use tilehit_editor::overlay::Color;

/// Behind the level.
pub(crate) const BACKDROP: Color = [27, 30, 42, 255];
/// Beyond the level.
pub(crate) const VOID: Color = [17, 18, 25, 255];
/// Walls, where a level has no art for them.
pub(super) const BARE_WALL: Color = [86, 94, 118, 255];

/// Mixes a colour into an opaque pixel. `weight` is the colour's share, out of 256.
pub(super) fn blend(pixel: &mut Color, color: Color, weight: u32) {
    for (old, new) in pixel.iter_mut().zip(color).take(3) {
        *old = ((u32::from(*old) * (256 - weight) + u32::from(new) * weight) >> 8) as u8;
    }
}
