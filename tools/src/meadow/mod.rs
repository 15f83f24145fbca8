//! The Tiled sample: a meadow seen from the side, with its tileset's image inside the map.

mod tiles;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
pub use tiles::picture;
use tiles::{COLUMNS, TILE, TILES};

/// The ground, which collides by its tiles' own data.
const GROUND: [&str; 20] = [
    "                                                ",
    "                                                ",
    "                                                ",
    "                                                ",
    "                                                ",
    "                                                ",
    "                      GGGGH          ===        ",
    "        ===           ####H                     ",
    "                       ###H     ===        GGGGG",
    "             ===          H               /#####",
    "                          H              /######",
    "                          H             /#######",
    "      abGGGcd             H            /########",
    "GGGGGG#######GG\\          H    xx     /#########",
    "################\\       GGGGGGGGGGGGGG##########",
    "#################G~~~~~~########################",
    "##################~~~~~~########################",
    "###################~~~~#########################",
    "################################################",
    "################################################",
];

/// Behind it, in front of the sky.
const SCENERY: [&str; 14] = [
    "                                                ",
    "                              (-)               ",
    "    (--)                                 (--)   ",
    "               (-)                              ",
    "                                                ",
    "                      f t                    <> ",
    "                                             [] ",
    "                                           f !  ",
    "                                                ",
    "         <>                                     ",
    "         []                                     ",
    "        f! t                        <>          ",
    "t   f         t                     []          ",
    "                        t   f     t !           ",
];

const OBJECTS: &str = r#"  <object id="1" name="start" x="40" y="200">
   <point/>
  </object>
  <object id="2" name="lift" x="288" y="224" width="48" height="8">
   <properties>
    <property name="speed" type="float" value="1"/>
    <property name="tilehit.path" value="0,-128"/>
   </properties>
  </object>
  <object id="3" name="crate" x="208" y="192" width="16" height="16"/>
  <object id="4" name="crate" x="448" y="208" width="16" height="16"/>"#;

fn layer(id: usize, name: &str, letter: impl Fn(usize, usize) -> char) -> String {
    let id_of =
        |letter| TILES.iter().position(|&(known, ..)| known == letter).map_or(0, |it| it + 1);
    let row = |row| {
        (0..GROUND[0].len())
            .map(|column| id_of(letter(column, row)).to_string())
            .collect::<Vec<_>>()
            .join(",")
    };
    let (cells, width, height) =
        ((0..GROUND.len()).map(row).collect::<Vec<_>>().join(",\n"), GROUND[0].len(), GROUND.len());
    format!(
        " <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\">\n  <data encoding=\"csv\">\n{cells}\n</data>\n </layer>\n"
    )
}

fn tile((id, &(_, class, shape)): (usize, &(char, &str, &str))) -> String {
    match (class, shape) {
        ("", _) => String::new(),
        (_, "") => format!("  <tile id=\"{id}\" type=\"{class}\"/>\n"),
        _ => format!(
            "  <tile id=\"{id}\" type=\"{class}\">\n   <objectgroup>\n    <object id=\"1\" x=\"0\" y=\"0\">\n     \
             <polygon points=\"{shape}\"/>\n    </object>\n   </objectgroup>\n  </tile>\n"
        ),
    }
}

pub fn map() -> crate::Result<Vec<u8>> {
    let letter_in = |rows: &[&str], column, row: usize| {
        rows.get(row).and_then(|it| it.chars().nth(column)).unwrap_or(' ')
    };
    let layers = [
        layer(1, "Sky", |_, row| char::from(b'0' + (row as u8 / 3).min(4))),
        layer(2, "Scenery", |column, row| letter_in(&SCENERY, column, row)),
        layer(3, "Ground", |column, row| letter_in(&GROUND, column, row)),
    ]
    .concat();
    let (tiles, image) =
        (TILES.iter().enumerate().map(tile).collect::<String>(), STANDARD.encode(picture()?));
    let (columns, rows, count) = (GROUND[0].len(), GROUND.len(), TILES.len());
    let (width, height) = (COLUMNS * TILE, count as i32 / COLUMNS * TILE);
    let map = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{columns}" height="{rows}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0" nextlayerid="5" nextobjectid="5">
 <tileset firstgid="1" name="meadow" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{count}" columns="{COLUMNS}">
  <image format="png" width="{width}" height="{height}">
   <data encoding="base64">{image}</data>
  </image>
{tiles} </tileset>
{layers} <objectgroup id="4" name="Entities">
{OBJECTS}
 </objectgroup>
</map>
"#
    );
    Ok(map.into_bytes())
}
