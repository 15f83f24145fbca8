//! The PNG files that Tiled and LDtk keep their tiles in.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::error::{Context, Error, Result};
use crate::escape::quoted;
use crate::import::Import;
use crate::io::paths::join;
use crate::{Image, Tileset};

/// The start of a reference that contains the image itself, and not a path.
pub(crate) const EMBEDDED: &str = "data:";

/// Reads the image that a file refers to, only once however many references there are. Collision
/// never depends on an image, so a failure is only a warning.
pub(crate) fn load(referrer: &str, reference: &str, import: &mut Import) -> Option<Image> {
    load_with(decode, referrer, reference, import)
}

/// [`load`], for an image that `decode` can read.
pub(crate) fn load_with(
    decode: fn(&[u8], &mut Import) -> Result<Image>,
    referrer: &str,
    reference: &str,
    import: &mut Import,
) -> Option<Image> {
    if !import.wants_images() || reference.is_empty() {
        return None;
    }
    let is_embedded = reference.starts_with(EMBEDDED);
    let path = if is_embedded { reference.to_owned() } else { join(referrer, reference) };
    let key = if is_embedded { path.clone() } else { import.path_of(&path) };
    if let Some(known) = import.images.get(&key) {
        return known.clone();
    }
    let image = if is_embedded {
        let digits = reference.split_once(',').unwrap_or_default().1;
        from_base64(digits).and_then(|bytes| decode(&bytes, import)).at("an embedded image")
    } else {
        import.read(&path).and_then(|bytes| decode(&bytes, import).at(quoted(&path)))
    };
    if let Err(error) = &image
        && !is_embedded
    {
        import.do_without_picture(&path, error);
    }
    let image = or_warn(image, import);
    import.images.insert(key, image.clone());
    image
}

/// Turns a failure into a warning.
pub(crate) fn or_warn<T>(result: Result<T>, import: &mut Import) -> Option<T> {
    match result {
        Ok(value) => Some(value),
        Err(error) => {
            import.warn_about_art(format_args!("an image is left out: {error}"));
            None
        }
    }
}

/// Decodes base64, and ignores any whitespace and padding in it.
pub(crate) fn from_base64(text: &str) -> Result<Vec<u8>> {
    let is_digit = |digit: &u8| !digit.is_ascii_whitespace() && *digit != b'=';
    let digits: Vec<u8> = text.bytes().filter(is_digit).collect();
    STANDARD_NO_PAD.decode(digits).or_malformed("its base64 is damaged")
}

/// A copy of a part of an image, or all of it if there is no such part.
pub(crate) fn part_or_all(
    image: Image,
    corner: [u32; 2],
    size: [u32; 2],
    import: &mut Import,
) -> Result<Image> {
    if size != image.size {
        import.budgets.tile_pixels.spend(u64::from(size[0]) * u64::from(size[1]))?;
        return Ok(image.part(corner.map(u64::from), size).unwrap_or(image));
    }
    Ok(image)
}

/// A copy in which one colour is transparent.
pub(crate) fn without_color(image: &Image, key: [u8; 3], import: &mut Import) -> Result<Image> {
    import.budgets.pixels.spend(image.pixels.len() as u64)?;
    let keyed = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue, if [red, green, blue] == key { 0 } else { alpha }]
    };
    Ok(Image { size: image.size, pixels: image.pixels.iter().map(keyed).collect() })
}

pub(crate) fn decode(bytes: &[u8], import: &mut Import) -> Result<Image> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().or_malformed("only PNG images are read")?;
    let size: [u32; 2] = reader.info().size().into();
    import.budgets.pixels.spend(u64::from(size[0]) * u64::from(size[1]))?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut buffer).map_err(Error::malformed)?;
    let pixels = buffer.chunks_exact(frame.color_type.samples()).map(|pixel| match *pixel {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [0; 4],
    });
    Ok(Image { size, pixels: pixels.collect() })
}

/// How tiles are laid out in one image.
#[derive(Clone, Copy)]
pub(crate) struct Sheet {
    pub(crate) tile_size: [u32; 2],
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
    pub(crate) columns: u32,
}

impl Sheet {
    fn pitch(&self, axis: usize) -> u64 {
        (u64::from(self.tile_size[axis]) + u64::from(self.spacing)).max(1)
    }

    /// How many whole tiles fit into a length in pixels, along an axis.
    pub(crate) fn fit(&self, axis: usize, pixels: u32) -> u32 {
        ((u64::from(pixels) + u64::from(self.spacing)).saturating_sub(self.margin.into())
            / self.pitch(axis))
        .min(1 << 15) as u32
    }

    /// The number of the tile whose top-left corner is at a pixel.
    pub(crate) fn index_at(&self, corner: [u32; 2]) -> u32 {
        let [column, row] = [0, 1].map(|axis| {
            (u64::from(corner[axis].saturating_sub(self.margin)) / self.pitch(axis)) as u32
        });
        row.saturating_mul(self.columns).saturating_add(column)
    }

    /// The top-left pixel of the tile in a column and a row.
    pub(crate) fn corner_of(&self, place: [u32; 2]) -> [u64; 2] {
        [0, 1].map(|axis| u64::from(self.margin) + u64::from(place[axis]) * self.pitch(axis))
    }

    /// Gives each tile of a tileset its part of the image.
    pub(crate) fn cut(
        &self,
        image: &Image,
        tileset: &mut Tileset,
        import: &mut Import,
    ) -> Result<()> {
        let columns = self.columns.min(self.fit(0, image.size[0]));
        let rows = self.fit(1, image.size[1]);
        tileset.columns = self.columns;
        let count = u64::from(columns) * u64::from(rows);
        import.budgets.known_tiles.spend(count)?;
        import
            .budgets
            .tile_pixels
            .spend(count * u64::from(self.tile_size[0]) * u64::from(self.tile_size[1]))?;
        for row in 0..rows {
            for column in 0..columns {
                let index = row.saturating_mul(self.columns).saturating_add(column);
                let id = index.saturating_add(tileset.first_id);
                if let Some(part) = image.part(self.corner_of([column, row]), self.tile_size)
                    && part.pixels.iter().any(|&[.., alpha]| alpha > 0)
                    && tileset.end_id.is_none_or(|end| id < end)
                {
                    tileset.tiles.entry(id).or_default().image = Some(part);
                }
            }
        }
        Ok(())
    }
}
