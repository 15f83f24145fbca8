//! Small Tiled maps whose tiles have shapes of every sort.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use tilehit::Tile;
use tilehit_levels::Level;

pub const COLUMNS: i32 = 12;
pub const ROWS: i32 = 8;
pub const BOULDER: u32 = 5;

/// Tiles 1 to 4 fill their cells. Tiles 5 and 6 are twice as large, tile 7 is drawn offset, and tile 8
/// has a shape that covers the cell above it too.
pub const TILESETS: &str = r#"
<tileset firstgid="1" name="small" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="1"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="2"><objectgroup><object x="2" y="9" width="20" height="7"/></objectgroup></tile>
</tileset>
<tileset firstgid="5" name="large" tilewidth="32" tileheight="32" tilecount="2" columns="2">
 <tile id="0"><objectgroup><object x="0" y="0" width="32" height="32"/></objectgroup></tile>
 <tile id="1"><objectgroup><object x="12" y="4" width="9" height="28"/></objectgroup></tile>
</tileset>
<tileset firstgid="7" name="offset" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <tileoffset x="16" y="-3"/>
 <tile id="0" type="lava"/>
</tileset>
<tileset firstgid="8" name="tall" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <tile id="0"><objectgroup><object x="0" y="-16" width="16" height="32"/></objectgroup></tile>
</tileset>"#;

/// A map with a wall in one corner of its back layer, an unpainted front layer, and some objects.
pub fn map_with(objects: &str) -> (TempDir, PathBuf) {
    let layer = |id: u32, name: &str, first: u32| {
        let rest = ",0".repeat((COLUMNS * ROWS - 1) as usize);
        format!(
            r#"<layer id="{id}" name="{name}" width="{COLUMNS}" height="{ROWS}"><data encoding="csv">{first}{rest}</data></layer>"#
        )
    };
    let (back, front) = (layer(1, "Lower", 1), layer(2, "Upper", 0));
    let text = format!(
        r#"<map orientation="orthogonal" width="{COLUMNS}" height="{ROWS}" tilewidth="16" tileheight="16">
{TILESETS}{back}{front}<objectgroup id="3" name="Props">{objects}</objectgroup></map>"#
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    fs::write(&path, text).unwrap();
    (folder, path)
}

pub fn solid_cells(level: &Level) -> Vec<[i32; 2]> {
    let solid = level.grid.tiles().filter(|(_, tile)| *tile == Tile::SOLID);
    solid.map(|(cell, _)| cell.into()).collect()
}

pub fn boulder_at(x: i32) -> String {
    format!(r#"<object id="1" name="rock" gid="{BOULDER}" x="{x}" y="64" width="32" height="32"/>"#)
}
