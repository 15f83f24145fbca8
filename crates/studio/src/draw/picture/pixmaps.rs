//! Making, pasting and encoding the pixmaps of a picture.

use tilehit::Vec2;
use tiny_skia::{BlendMode, IntSize, Pixmap, PixmapPaint, Transform};

use crate::draw::Color;
use crate::draw::color::VOID;

/// The most pixels along a side of a picture.
pub(super) const MAX_SIDE: f32 = 16_000.0;

pub(super) fn from_pixels(pixels: Vec<Color>, [width, height]: [u32; 2]) -> Pixmap {
    let pixmap = IntSize::from_wh(width, height)
        .and_then(|size| Pixmap::from_vec(pixels.into_flattened(), size));
    pixmap.expect("the size is positive, bounded, and that of the pixels")
}

pub(super) fn blank(size: [u32; 2]) -> Pixmap {
    from_pixels(vec![VOID; size[0] as usize * size[1] as usize], size)
}

pub(super) fn encode(canvas: &Pixmap) -> Vec<u8> {
    canvas.encode_png().expect("encoding into memory doesn't fail")
}

/// Copies one pixmap into another, with its top-left corner at `corner`.
pub(super) fn paste(canvas: &mut Pixmap, part: &Pixmap, corner: Vec2) {
    let paint = PixmapPaint { blend_mode: BlendMode::Source, ..PixmapPaint::default() };
    let (x, y) = (corner.x as i32, corner.y as i32);
    canvas.draw_pixmap(x, y, part.as_ref(), &paint, Transform::identity(), None);
}
