use tilehit::Outside;

use crate::TileRules;

/// How to read a level. The default suits an ordinary file.
///
/// Collision comes from the first of these that there is:
///
/// 1. [`layer`](Self::layer) and [`rules`](Self::rules).
/// 2. Layers named `collision(s)`, `collider(s)`, `solid`, `walls` or `platforms`, or with a true
///    `solid` or `collidable` property.
/// 3. What the tiles say themselves: user data, properties, classes and collision shapes.
///
/// ```
/// use tilehit_levels::{Level, Options, TileRules};
///
/// let mut options = Options::default();
/// options.rules = Some(TileRules::solid("3-9".parse()?));
/// let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
/// let level = Level::read(b"0,2\n3,4", &options, no_files)?;
/// assert_eq!(level.grid.tile([0, 1]), tilehit::Tile::SOLID);
/// # Ok::<(), tilehit_levels::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Which level of an LDtk project, or which frame (from 0) of an Aseprite file. The first by
    /// default.
    pub level: Option<String>,
    /// The layer that collision comes from.
    pub layer: Option<String>,
    /// Which tiles are of which kind.
    pub rules: Option<TileRules>,
    /// Scales the level to this tile size.
    pub tile_size: Option<[f32; 2]>,
    /// What lies beyond the border, in place of what the file says.
    pub outside: Option<Outside>,
    /// Leaves the tiles' pictures unread.
    pub skip_images: bool,
    /// If no collision is found, gives an empty grid and a warning in place of an error.
    pub allow_no_collision: bool,
}
