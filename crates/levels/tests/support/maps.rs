//! Small Tiled maps and LDtk projects, drawn as text.

use tilehit_levels::{Format, Level};

/// Tile 1 says nothing. Tile 2 is a ledge, tile 3 has a small drawn shape, and tile 4 collides.
const TILES: &str = "<tile id='1' type='one-way'/>
<tile id='2'><objectgroup><object x='2' y='2' width='4' height='4'/></objectgroup></tile>
<tile id='3'><properties><property name='collides' value='true'/></properties></tile>";

/// A map of 6 x 4 tiles of 8 px.
pub fn map(layers: &[String]) -> String {
    map_with_tiles(TILES, layers)
}

pub fn map_with_tiles(tiles: &str, layers: &[String]) -> String {
    format!(
        "<map width='6' height='4' tilewidth='8' tileheight='8'>\
         <tileset firstgid='1' name='set' tilewidth='8' tileheight='8'>{tiles}</tileset>{}</map>",
        layers.concat()
    )
}

/// The ids of rows such as `..11..|......`.
fn ids(rows: &str) -> String {
    let ids = rows.chars().filter(|&letter| letter != '|').map(|it| it.to_digit(10).unwrap_or(0));
    ids.map(|id| id.to_string()).collect::<Vec<_>>().join(",")
}

pub fn tiles(name: &str, rows: &str) -> String {
    format!("<layer name=\"{name}\"><data encoding='csv'>{}</data></layer>", ids(rows))
}

/// A layer with one object for each list of attributes.
pub fn objects(name: &str, all: &[&str]) -> String {
    let all: String = all.iter().map(|attributes| format!("<object {attributes}/>")).collect();
    format!("<objectgroup name='{name}'>{all}</objectgroup>")
}

/// A project with IntGrids of 6 x 4 cells, each with its name, its values' names and its rows. Each
/// entity has its name, and its box in cells.
pub fn project(grids: &[(&str, &[&str], &str)], entities: &[(&str, [i32; 4])]) -> String {
    let size = r#""__cWid":6,"__cHei":4,"__gridSize":8"#;
    let entity = |(name, cells): &(&str, [i32; 4])| {
        let [x, y, width, height] = cells.map(|cells| 8 * cells);
        format!(r#"{{"__identifier":"{name}","px":[{x},{y}],"width":{width},"height":{height}}}"#)
    };
    let entities: Vec<_> = entities.iter().map(entity).collect();
    let mut layers = vec![format!(
        r#"{{"__identifier":"Things","__type":"Entities",{size},"layerDefUid":-1,"entityInstances":[{}]}}"#,
        entities.join(",")
    )];
    let mut definitions = Vec::new();
    for (uid, (name, values, rows)) in grids.iter().enumerate() {
        let value = |name: &&str| match *name {
            "" => "{}".to_owned(),
            name => format!(r#"{{"identifier":"{name}"}}"#),
        };
        let values: Vec<_> = values.iter().map(value).collect();
        definitions.push(format!(r#"{{"uid":{uid},"intGridValues":[{}]}}"#, values.join(",")));
        layers.push(format!(
            r#"{{"__identifier":"{name}","__type":"IntGrid",{size},"layerDefUid":{uid},"intGridCsv":[{}]}}"#,
            ids(rows)
        ));
    }
    format!(
        r#"{{"jsonVersion":"1.5.3","defs":{{"layers":[{}]}},"levels":[{{"identifier":"Room","layerInstances":[{}]}}]}}"#,
        definitions.join(","),
        layers.join(",")
    )
}

/// The rows of a level's collision as text, with `|` between them, and `H` for a ladder.
pub fn rows(level: &Level) -> String {
    let level = Level::new(level.grid.clone());
    let text = String::from_utf8(level.to_bytes(Format::Text).unwrap()).unwrap().replace('|', "H");
    text.lines().filter(|line| !line.starts_with(';')).collect::<Vec<_>>().join("|")
}

/// The line with the other meaning of each doubt.
pub fn doubts(level: &Level) -> Vec<String> {
    level.source.doubts.iter().map(|doubt| doubt.topic.line(doubt.instead)).collect()
}
