//! Resizing the canvas. Every cel moves with the level's content, and a background is cut to fit.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::cels::field;
use super::frames::{CEL, CEL_EXTRA, Fields, Frames, header};
use crate::error::{Context, Result, fail};
use crate::formats::aseprite::{Sprite, inflate_all};
use crate::formats::revision::Revision;
use crate::formats::shared::bytes::Reader;

const RAW_IMAGE: u16 = 0;
const COMPRESSED_IMAGE: u16 = 2;
const MAX_BACKGROUND_PIXELS: usize = 1 << 27;

pub(super) fn resize(file: &mut Frames, sprite: &Sprite, revision: &Revision) -> Result<()> {
    let (old, new) = (revision.old.grid.layout(), revision.new.grid.layout());
    let grown = (new.bounds().size - old.bounds().size).to_array().map(|pixels| pixels as i32);
    let shift = revision.shift().to_array().map(|pixels| pixels as i32);
    if grown == [0; 2] && shift == [0; 2] {
        return Ok(());
    }
    let mut canvas = [0; 2];
    for axis in 0..2 {
        let side = (sprite.canvas[axis] as i32).saturating_add(grown[axis]);
        if grown[axis] != 0 && !(1..=i16::MAX.into()).contains(&side) {
            fail!(TooLarge, "Aseprite's canvas can't be that size");
        }
        file.header.set_short(header::CANVAS_SIZE + 2 * axis, side as u16);
        canvas[axis] = side as usize;
    }

    for cel in file.chunks_mut(CEL) {
        move_cel(cel, shift)?;
        let layer = sprite.layers.get(usize::from(cel.short(field::LAYER)));
        let is_image = [RAW_IMAGE, COMPRESSED_IMAGE].contains(&cel.short(field::KIND));
        if is_image && layer.is_some_and(|layer| layer.is_background) {
            fit_background(cel, sprite, canvas).at("the background")?;
        }
    }
    for extra in file.chunks_mut(CEL_EXTRA) {
        move_precise_bounds(extra, shift);
    }
    Ok(())
}

fn move_cel(cel: &mut Vec<u8>, shift: [i32; 2]) -> Result<()> {
    for (axis, pixels) in shift.into_iter().enumerate() {
        let place = field::POSITION + 2 * axis;
        let moved = i32::from(cel.short(place) as i16).saturating_add(pixels);
        let Ok(moved) = i16::try_from(moved) else {
            fail!(TooLarge, "a cel would lie too far out for Aseprite");
        };
        cel.set_short(place, moved as u16);
    }
    Ok(())
}

/// The cel of a reference layer is placed by these bounds, which are in 1/65536 px.
fn move_precise_bounds(extra: &mut Vec<u8>, shift: [i32; 2]) {
    const HAS_BOUNDS: u32 = 1;
    const CORNER: usize = 4;
    if extra.len() < CORNER + 8 || extra.long(0) & HAS_BOUNDS == 0 {
        return;
    }
    for (axis, pixels) in shift.into_iter().enumerate() {
        let place = CORNER + 4 * axis;
        let moved = (extra.long(place) as i32).saturating_add(pixels.saturating_mul(1 << 16));
        extra.set_long(place, moved as u32);
    }
}

/// Aseprite expects a background's cel to be just the canvas. What is added is black, or has the
/// transparent index, which a background shows as a colour.
fn fit_background(cel: &mut Vec<u8>, sprite: &Sprite, canvas: [usize; 2]) -> Result<()> {
    let [left, top] = [0, 2].map(|axis| cel.short(field::POSITION + axis) as i16 as isize);
    let [width, height] = [0, 2].map(|axis| usize::from(cel.short(field::SIZE + axis)));
    if (width * height).max(canvas[0] * canvas[1]) > MAX_BACKGROUND_PIXELS {
        fail!(TooLarge, "it has more than the limit of {MAX_BACKGROUND_PIXELS} pixels");
    }
    let depth = sprite.bytes_a_pixel;
    let stored = cel.split_off(field::PIXELS);
    let old = if cel.short(field::KIND) == RAW_IMAGE {
        Reader::new(&stored).take(width * height * depth)?.to_vec()
    } else {
        inflate_all(&stored, width * height * depth)?
    };
    let filler = match depth {
        4 => vec![0, 0, 0, u8::MAX],
        2 => vec![0, u8::MAX],
        _ => vec![sprite.transparent_index],
    };

    cel.set_long(field::POSITION, 0);
    cel.set_short(field::KIND, COMPRESSED_IMAGE);
    cel.set_short(field::SIZE, canvas[0] as u16);
    cel.set_short(field::SIZE + 2, canvas[1] as u16);
    let mut encoder = ZlibEncoder::new(cel, Compression::default());
    for y in 0..canvas[1] {
        let old_y = y.checked_add_signed(-top).filter(|&y| y < height);
        let mut row = Vec::new();
        for x in 0..canvas[0] {
            let old_x = x.checked_add_signed(-left).filter(|&x| x < width);
            match (old_x, old_y) {
                (Some(x), Some(y)) => row.extend(&old[(y * width + x) * depth..][..depth]),
                _ => row.extend(&filler),
            }
        }
        encoder.write_all(&row).at("compressing")?;
    }
    encoder.try_finish().at("compressing")
}
