//! What every importer works with: other files, warnings, and the limits on memory.

use std::io;

use tilehit::{Aabb, Layout, Vec2};

use crate::error::{Context, Result, fail};
use crate::{ArtTile, Entity, Image, Layer, Options, Role, TileInfo, Tileset, files};

/// How deep groups, elements and properties may nest.
pub(crate) const MAX_DEPTH: usize = 48;
/// The most tiles with a picture or data, over all tilesets.
const MAX_KNOWN_TILES: u64 = 1 << 20;
/// The most pixels, over all images.
const MAX_PIXELS: u64 = 1 << 25;
/// The most entities in a map or a text level.
pub(crate) const MAX_ENTITIES: usize = 1 << 18;
const MAX_WARNINGS: usize = 40;

/// What an editor's file holds, before collision is worked out from it.
#[derive(Default)]
pub(crate) struct Document {
    pub(crate) layers: Vec<Layer>,
    pub(crate) tilesets: Vec<Tileset>,
    pub(crate) entities: Vec<Entity>,
    pub(crate) areas: Vec<AreaLayer>,
    /// The map's own grid, if it has one apart from its layers.
    pub(crate) layout: Option<Layout>,
    /// The grid has no fixed extent.
    pub(crate) is_infinite: bool,
    pub(crate) levels: Vec<String>,
}

/// A layer of shapes, which can serve as collision.
pub(crate) struct AreaLayer {
    pub(crate) name: String,
    pub(crate) is_marked_solid: bool,
    /// The bounds of each shape, and whether it is exactly that rectangle.
    pub(crate) areas: Vec<(Aabb, bool)>,
    /// The entities that the shapes are, unless they become collision.
    pub(crate) entities: Vec<Entity>,
}

/// An amount that is spent before it is allocated.
pub(crate) struct Budget {
    what: &'static str,
    limit: u64,
    spent: u64,
}

impl Budget {
    fn new(what: &'static str, limit: u64) -> Self {
        Self { what, limit, spent: 0 }
    }

    pub(crate) fn spend(&mut self, amount: u64) -> Result<()> {
        if amount > self.limit - self.spent {
            fail!("the level has more than the limit of {} {}", self.limit, self.what);
        }
        self.spent += amount;
        Ok(())
    }
}

pub(crate) struct Import<'a> {
    /// The file's name without its extension.
    pub(crate) name: &'a str,
    pub(crate) options: &'a Options,
    pub(crate) cells: Budget,
    pub(crate) pixels: Budget,
    pub(crate) known_tiles: Budget,
    file_bytes: Budget,
    resolve: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    warnings: Vec<String>,
}

impl<'a> Import<'a> {
    pub(crate) fn new(
        name: &'a str,
        options: &'a Options,
        resolve: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Self {
        Self {
            name,
            options,
            cells: Budget::new("cells in all its layers", Layout::MAX_TILES.into()),
            pixels: Budget::new("pixels in all its images", MAX_PIXELS),
            known_tiles: Budget::new("tiles in all its tilesets", MAX_KNOWN_TILES),
            file_bytes: Budget::new("bytes in the files that it refers to", files::MAX_FILE_BYTES),
            resolve,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn warn(&mut self, warning: impl std::fmt::Display) {
        if self.warnings.len() < MAX_WARNINGS {
            let warning = files::printable(&warning.to_string());
            self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
        } else if self.warnings.len() == MAX_WARNINGS {
            self.warnings.push("there are more warnings than these".to_owned());
        }
    }

    pub(crate) fn into_warnings(self) -> Vec<String> {
        self.warnings
    }

    /// Reads a file by its path from the level's folder.
    pub(crate) fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        // Each file also costs a little for being opened, which bounds their number.
        self.file_bytes.spend(4096)?;
        let bytes = (self.resolve)(path).at(format_args!("{path:?}"))?;
        self.file_bytes.spend(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// An unpainted, visible art layer with one tileset.
    pub(crate) fn layer(&mut self, name: &str, layout: Layout, tileset: usize) -> Result<Layer> {
        // The fixed cost bounds the number of layers.
        self.cells.spend((layout.cell_count() as u64).max(1024))?;
        Ok(Layer {
            name: name.to_owned(),
            role: Role::Art,
            visible: true,
            opacity: 1.0,
            layout,
            scale: Vec2::new(1.0, 1.0),
            cells: vec![ArtTile::NONE; layout.cell_count()],
            decals: Vec::new(),
            tilesets: tileset..tileset + 1,
            is_cropped: false,
            is_marked_solid: false,
        })
    }

    /// A layer that shows one image, for which it adds a tileset.
    pub(crate) fn picture(
        &mut self,
        name: &str,
        image: Image,
        corner: Vec2,
        tilesets: &mut Vec<Tileset>,
    ) -> Result<Layer> {
        let layout = Layout::new([1, 1], image.size.map(|side| side as f32), corner)?;
        let cells = vec![ArtTile::new(0, Default::default())];
        let layer =
            Layer { role: Role::Picture, cells, ..self.layer(name, layout, tilesets.len())? };
        let tiles = [(0, TileInfo { image: Some(image), ..TileInfo::default() })].into();
        tilesets.push(Tileset {
            name: name.to_owned(),
            end_id: Some(1),
            tiles,
            ..Tileset::default()
        });
        Ok(layer)
    }
}

/// The path, from the level's folder, of a file that another file refers to.
pub(crate) fn join(referrer: &str, reference: &str) -> String {
    let reference = reference.replace('\\', "/");
    match referrer.rsplit_once('/') {
        Some((folder, _)) if !reference.starts_with('/') => format!("{folder}/{reference}"),
        _ => reference,
    }
}

/// Names for a message: quoted, and not too many.
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(30).map(|name| format!("{name:.60?}")).collect();
    match names.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The places of the items with a name: exactly, or else in another letter case.
pub(crate) fn find_named<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    wanted: &str,
) -> Vec<usize> {
    let matching = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
        names.clone().enumerate().filter(|(_, name)| same(name)).map(|(index, _)| index).collect()
    };
    let (exact, folded) = (matching(&|name| name == wanted), wanted.trim().to_lowercase());
    if exact.is_empty() { matching(&|name| name.trim().to_lowercase() == folded) } else { exact }
}
