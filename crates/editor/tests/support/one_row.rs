//! A very small Tiled map, whose text a test can read and change.

use super::desk::Desk;

pub const SHEET: &str =
    r#"name="meadow" tilewidth="16" tileheight="16" tilecount="28" columns="7""#;
pub const MOSS: &str = r#"<layer id="2" name="Moss" width="4" height="1" opacity="0.5" visible="0"><properties><property name="z" value="3"/></properties><data encoding="csv">0,0,0,0</data></layer>"#;
pub const THINGS: &str = r#"<objectgroup id="3" name="Things" class="doors"><object id="1" template="chest.tx" x="0" y="0"/></objectgroup>"#;

/// A map of one row of four tiles.
pub fn one_row() -> Desk {
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16" nextlayerid="4" nextobjectid="2">
 <tileset firstgid="1" {SHEET}/>
 <layer id="1" name="Walls" width="4" height="1"><data encoding="csv">1,0,0,0</data></layer>
 {MOSS}
 {THINGS}
</map>"#
    );
    Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[])
}
