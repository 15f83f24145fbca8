//! A sprite's first frame as one picture, which is how LDtk uses an `.aseprite` file as a tileset.

use super::Sprite;
use crate::error::Result;
use crate::import::Import;
use crate::{Image, Layer, Tileset};

/// Every blend mode is taken as the normal one.
pub(crate) fn flattened(bytes: &[u8], import: &mut Import) -> Result<Image> {
    let sprite = Sprite::read(bytes)?;
    let size = sprite.canvas;
    import.budgets.pixels.spend(u64::from(size[0]) * u64::from(size[1]))?;
    let mut pixels = vec![[0; 4]; size[0] as usize * size[1] as usize];
    let document = sprite.layers_of_frame(0, import)?;
    for layer in document.layers.iter().filter(|layer| layer.visible) {
        draw_layer(layer, &document.tilesets, size, &mut pixels);
    }
    Ok(Image { size, pixels: pixels.into() })
}

fn draw_layer(layer: &Layer, tilesets: &[Tileset], size: [u32; 2], pixels: &mut [[u8; 4]]) {
    for (cell, tile) in layer.painted() {
        let info = tile.id().and_then(|id| layer.tileset_of(tilesets, id)?.tiles.get(&id));
        let Some(image) = info.and_then(|info| info.image.as_ref()) else { continue };
        let frame = layer.frame_of(cell.into(), tile, None, None);
        for (index, &color) in (0..).zip(image.pixels.iter()) {
            let middle =
                [index % image.size[0], index / image.size[0]].map(|it| f64::from(it) + 0.5);
            let [x, y] = frame.point(middle);
            if (0.0..f64::from(size[0])).contains(&x) && (0.0..f64::from(size[1])).contains(&y) {
                blend(
                    &mut pixels[y as usize * size[0] as usize + x as usize],
                    color,
                    layer.opacity,
                );
            }
        }
    }
}

fn blend(behind: &mut [u8; 4], front: [u8; 4], opacity: f32) {
    let front_weight = f32::from(front[3]) * opacity;
    let behind_weight = f32::from(behind[3]) * (1.0 - front_weight / 255.0);
    let alpha = front_weight + behind_weight;
    if front_weight > 0.0 {
        for part in 0..3 {
            let sum =
                f32::from(front[part]) * front_weight + f32::from(behind[part]) * behind_weight;
            behind[part] = (sum / alpha).round() as u8;
        }
        behind[3] = alpha.round() as u8;
    }
}
