//! The PNG files that Tiled and LDtk keep their tiles in.

use std::io::Cursor;

use crate::error::{Context, Error, Result};
use crate::import::Import;
use crate::{Image, Tileset};

/// Reads an image, unless images aren't wanted. Collision never depends on one, so a failure is
/// only a warning.
pub(super) fn load(path: &str, import: &mut Import) -> Option<Image> {
    if import.options.skip_images {
        return None;
    }
    let image =
        import.read(path).and_then(|bytes| decode(&bytes, import).at(format_args!("{path:?}")));
    image.map_err(|error| import.warn(format_args!("an image is left out: {error}"))).ok()
}

fn decode(bytes: &[u8], import: &mut Import) -> Result<Image> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().at("only PNG images are read")?;
    let size: [u32; 2] = reader.info().size().into();
    import.pixels.spend(u64::from(size[0]) * u64::from(size[1]))?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut buffer).map_err(Error::new)?;
    let pixels = buffer.chunks_exact(frame.color_type.samples()).map(|pixel| match *pixel {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [0; 4],
    });
    Ok(Image { size, pixels: pixels.collect() })
}

/// How tiles are laid out in one image.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub(super) tile_size: [u32; 2],
    pub(super) margin: u32,
    pub(super) spacing: u32,
    pub(super) columns: u32,
}

impl Sheet {
    fn pitch(&self, axis: usize) -> u64 {
        (u64::from(self.tile_size[axis]) + u64::from(self.spacing)).max(1)
    }

    /// How many whole tiles fit into so many pixels.
    pub(super) fn fit(&self, axis: usize, pixels: u32) -> u32 {
        ((u64::from(pixels) + u64::from(self.spacing)).saturating_sub(self.margin.into())
            / self.pitch(axis))
        .min(1 << 15) as u32
    }

    /// The number of the tile whose top-left corner is at a pixel.
    pub(super) fn index_at(&self, corner: [u32; 2]) -> u32 {
        let [column, row] = [0, 1].map(|axis| {
            (u64::from(corner[axis].saturating_sub(self.margin)) / self.pitch(axis)) as u32
        });
        row.saturating_mul(self.columns).saturating_add(column)
    }

    /// Gives each tile of a tileset its part of the image.
    pub(super) fn cut(
        &self,
        image: &Image,
        tileset: &mut Tileset,
        import: &mut Import,
    ) -> Result<()> {
        let (columns, rows) =
            (self.columns.min(self.fit(0, image.size[0])), self.fit(1, image.size[1]));
        import.known_tiles.spend(u64::from(columns) * u64::from(rows))?;
        for place in (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])) {
            let corner = [0, 1]
                .map(|axis| u64::from(self.margin) + u64::from(place[axis]) * self.pitch(axis));
            let part = image
                .part(corner, self.tile_size)
                .filter(|part| part.pixels.iter().any(|pixel| pixel[3] > 0));
            let id = place[1]
                .saturating_mul(self.columns)
                .saturating_add(place[0])
                .saturating_add(tileset.first_id);
            if part.is_some() && tileset.end_id.is_none_or(|end| id < end) {
                tileset.tiles.entry(id).or_default().image = part;
            }
        }
        Ok(())
    }
}
