//! The levels that come with tilehit.

use tilehit_levels::{Error, Level, Options};

/// Each level's name and file.
pub const LEVELS: [(&str, &[u8]); 4] = [
    ("meadow", include_bytes!("../assets/meadow.tmx")),
    ("arena", include_bytes!("../assets/arena.txt")),
    ("hills", include_bytes!("../assets/hills.txt")),
    ("cellar", include_bytes!("../assets/cellar.aseprite")),
];

/// The bundled level with this name, if there is one.
pub fn open(name: &str, options: &Options) -> Option<Result<Level, Error>> {
    let (_, bytes) = LEVELS.iter().find(|(known, _)| *known == name)?;
    Some(Level::read(bytes, options, |_| Err(std::io::ErrorKind::NotFound.into())))
}
