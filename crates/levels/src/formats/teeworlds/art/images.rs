//! A map's images: in the file, or in the game's data folder.

use std::collections::HashMap;

use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::formats::shared::images::{Sheet, decode, or_warn};
use crate::formats::teeworlds::container::Container;
use crate::formats::teeworlds::{IMAGES, word};
use crate::import::Import;
use crate::{Image, Tileset};

const TILES_A_SIDE: u32 = 16;
/// The environment variable that names one more folder to look in.
const VARIABLE: &str = "TILEHIT_MAPRES";

/// Where the games keep the images that maps share. The first is from the map's own folder.
const FOLDERS: [&str; 7] = [
    "../mapres",
    "~/.local/share/ddnet/mapres",
    "~/.steam/steam/steamapps/common/DDraceNetwork/ddnet/data/mapres",
    "/usr/share/games/ddnet/data/mapres",
    "/usr/share/ddnet/data/mapres",
    "/usr/share/games/teeworlds/data/mapres",
    "/usr/share/teeworlds/data/mapres",
];

pub(super) struct Images<'a> {
    container: &'a Container<'a>,
    /// Teeworlds 0.7 has other pictures under the same names.
    is_for_07: bool,
    read: HashMap<i32, Option<Image>>,
    /// The place of each image's tileset in the level, and the pixels of its tiles.
    tilesets: HashMap<i32, (usize, [u32; 2])>,
}

impl<'a> Images<'a> {
    pub(super) fn new(container: &'a Container<'a>, is_for_07: bool) -> Self {
        Self { container, is_for_07, read: HashMap::new(), tilesets: HashMap::new() }
    }

    /// The image with this number. `None` if there is none, or, with a warning, if it can't be read.
    pub(super) fn get(&mut self, number: i32, import: &mut Import) -> Option<Image> {
        if !self.read.contains_key(&number) {
            let image = self.item(number).and_then(|item| or_warn(self.load(item, import), import));
            self.read.insert(number, image);
        }
        self.read[&number].clone()
    }

    /// Adds the tileset of an image, unless it is there. With no image, a tile is plain white.
    pub(super) fn tileset(
        &mut self,
        number: i32,
        all: &mut Vec<Tileset>,
        import: &mut Import,
    ) -> (usize, [u32; 2]) {
        if let Some(&known) = self.tilesets.get(&number) {
            return known;
        }
        let name =
            self.item(number).and_then(|item| self.name(item).ok()).unwrap_or("plain".into());
        let mut tileset = Tileset { name, end_id: Some(TILES_A_SIDE.pow(2)), ..Tileset::default() };
        let white = || Image { size: [TILES_A_SIDE; 2], pixels: [[u8::MAX; 4]; 256].into() };
        let image = if number < 0 { Some(white()) } else { self.get(number, import) };
        let tile_size = image
            .as_ref()
            .map_or([1; 2], |image| image.size.map(|side| (side / TILES_A_SIDE).max(1)));
        if let Some(image) = image {
            let sheet = Sheet { tile_size, margin: 0, spacing: 0, columns: TILES_A_SIDE };
            let cut = sheet.cut(&image, &mut tileset, import);
            or_warn(cut, import);
            tileset.tiles.remove(&0);
        }
        all.push(tileset);
        *self.tilesets.entry(number).or_insert((all.len() - 1, tile_size))
    }

    fn item(&self, number: i32) -> Option<usize> {
        self.container.items_of(IMAGES).ok()?.nth(number.try_into().ok()?)
    }

    fn name(&self, item: usize) -> Result<String> {
        let bytes =
            self.container.block(self.container.block_named_by(item, word::IMAGE_NAME)?, 128)?;
        Ok(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
            .into_owned())
    }

    fn load(&self, item: usize, import: &mut Import) -> Result<Image> {
        let name = self.name(item)?;
        let [version, width, height, is_external, _, _, has_alpha] =
            std::array::from_fn(|place| self.container.word(item, place).unwrap_or(0));
        if is_external != 0 {
            return self.find(&name, import).at(quoted(&name));
        }
        let size = [width, height].map(|side| side.max(1) as u32);
        let count = u64::from(size[0]) * u64::from(size[1]);
        import.budgets.pixels.spend(count)?;
        let channels = if version >= 2 && has_alpha == 0 { 3 } else { 4 };
        let bytes = self.container.block(
            self.container.block_named_by(item, word::IMAGE_PIXELS)?,
            count as usize * channels,
        )?;
        if bytes.len() < count as usize * channels {
            fail!("{} is cut short", quoted(&name));
        }
        let pixel =
            |parts: &[u8]| [parts[0], parts[1], parts[2], parts.get(3).copied().unwrap_or(u8::MAX)];
        Ok(Image { size, pixels: bytes.chunks_exact(channels).map(pixel).collect() })
    }

    fn find(&self, name: &str, import: &mut Import) -> Result<Image> {
        if name.contains(['/', '\\', ':']) {
            fail!("an image's name can't have a folder in it");
        }
        let home = std::env::home_dir().unwrap_or_default();
        let usual = FOLDERS.map(|folder| folder.replace('~', &home.to_string_lossy()));
        let endings = if self.is_for_07 { &["_0.7.png", ".png"][..] } else { &[".png"] };
        for folder in std::env::var(VARIABLE).into_iter().chain(usual) {
            for ending in endings {
                if let Ok(bytes) = import.read(&format!("{folder}/{name}{ending}")) {
                    return decode(&bytes, import);
                }
            }
        }
        fail!(
            NotFound,
            "it is part of the game; install that, or set {VARIABLE} to its `mapres` folder"
        )
    }
}
