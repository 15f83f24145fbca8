//! What the fuzz targets share.

use tilehit_characters::ddnet::{Map, World};
use tilehit_levels::{Format, Level, Options};

/// A level with every kind of tile.
pub const LEVEL: &[u8] = b"#N.F.7.#\n#..=..x#\n./#\\....\n####.###";

/// Reads a file that `start` steers to one reader. What it reads must survive every use.
pub fn read(start: &[u8], data: &[u8]) {
    let mut options = Options::default();
    options.allow_no_collision = true;
    // Any file that it refers to is the input again.
    let Ok(level) = Level::read(&[start, data].concat(), &options, |_| Ok(data.to_vec())) else {
        return;
    };
    if level.grid.layout().cell_count() > 1 << 14
        || level.layers.iter().any(|layer| layer.layout().cell_count() > 1 << 14)
    {
        return;
    }
    level.check();
    if let Some(map) = level.to_ddnet().ok().and_then(|layers| Map::new(layers).ok()) {
        let mut world = World::new(&map);
        world.join().unwrap();
        (0..30).for_each(|_| world.tick(&map));
    }
    let again = |format| level.to_bytes(format).map(|bytes| Level::from_bytes(&bytes).unwrap());
    assert_eq!(again(Format::Thit).unwrap(), level);
    assert_eq!(again(Format::Text).unwrap().grid, level.grid);
    assert!(again(Format::Teeworlds).ok().is_none_or(|map| map.grid.size() == level.grid.size()));
}
