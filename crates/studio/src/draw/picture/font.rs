//! Text in PNG files.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use tiny_skia::Pixmap;

use crate::draw::Color;
use crate::draw::color::blend;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the bundled font is sound")
});

/// The width of a text. The font is monospaced.
pub(super) fn width(text: &str, size: f32) -> f32 {
    let font = FONT.as_scaled(size);
    font.h_advance(font.glyph_id('m')) * text.chars().count() as f32
}

/// Draws a text from its left end, centred on `middle`, onto opaque pixels.
pub(super) fn draw(
    canvas: &mut Pixmap,
    text: &str,
    [left, middle]: [f32; 2],
    size: f32,
    color: Color,
) {
    let (columns, rows) = (canvas.width() as f32, canvas.height() as f32);
    let pixels = canvas.data_mut().as_chunks_mut().0;
    for (index, letter) in text.chars().enumerate() {
        let start = point(left + width("m", size) * index as f32, (middle + size * 0.31).round());
        let Some(glyph) =
            FONT.outline_glyph(FONT.glyph_id(letter).with_scale_and_position(size, start))
        else {
            continue;
        };
        let corner = glyph.px_bounds().min;
        glyph.draw(|x, y, coverage| {
            let (x, y) = (corner.x + x as f32, corner.y + y as f32);
            if (0.0..columns).contains(&x) && (0.0..rows).contains(&y) {
                blend(
                    &mut pixels[y as usize * columns as usize + x as usize],
                    color,
                    (coverage.min(1.0) * 256.0) as u32,
                );
            }
        });
    }
}
