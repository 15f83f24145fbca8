//! Each rules file of the docs is put beside a level, and has to do what its comments say.

use std::fs;

use tilehit::{Filter, Tile, Vec2};
use tilehit_api_tests::{checkout, example};
use tilehit_levels::{Level, Value};

const COLUMNS: usize = 12;
const ROWS: usize = 10;

/// A layer of a Tiled map, with an id in each of some cells.
fn layer(name: &str, painted: &[([usize; 2], u32)]) -> String {
    let mut ids = vec!["0".to_owned(); COLUMNS * ROWS];
    for ([column, row], id) in painted {
        ids[row * COLUMNS + column] = id.to_string();
    }
    let data = format!("<data encoding='csv'>{}</data>", ids.join(","));
    format!("<layer name='{name}' width='{COLUMNS}' height='{ROWS}'>{data}</layer>")
}

fn open(layers: &str, rules: &str) -> Level {
    open_among(layers, &[("cave.tmx.tilehit.toml", rules)])
}

/// Opens a Tiled map of 16 px tiles, with some files beside it. The ids of its two tilesets start
/// at 1 and at 101.
fn open_among(layers: &str, files: &[(&str, &str)]) -> Level {
    let map = format!(
        "<map orientation='orthogonal' width='{COLUMNS}' height='{ROWS}' tilewidth='16' tileheight='16'>
          <tileset firstgid='1' name='meadow' tilewidth='16' tileheight='16' tilecount='28' columns='7'>
            <image source='meadow.png' width='112' height='64'/>
          </tileset>
          <tileset firstgid='101' name='trees' tilewidth='16' tileheight='16' tilecount='28' columns='7'>
            <image source='meadow.png' width='112' height='64'/>
          </tileset>
          {layers}
        </map>"
    );
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::copy(checkout().join("crates/editor/tests/samples/meadow.png"), path("meadow.png"))
        .unwrap();
    fs::write(path("cave.tmx"), map).unwrap();
    fs::create_dir(path("maps")).unwrap();
    for (name, text) in files {
        fs::write(path(name), text).unwrap();
    }
    Level::open(path("cave.tmx")).unwrap()
}

/// The height at which a ray from above the level lands, and what it lands on.
fn ground_at(level: &Level, x: f32) -> (f32, Tile) {
    let hit = level.grid.cast_ray([x, 0.0], [0.0, 256.0], Filter::default()).unwrap();
    (hit.point.y, hit.tile)
}

#[test]
fn rules_and_exceptions_decide_the_collision() {
    let map = layer("Map", &[([0, 5], 1), ([1, 5], 12), ([2, 5], 13), ([11, 5], 1)]);
    let branches = layer("Branches", &[([4, 2], 108)]);
    let level = open(&(map + &branches), &example("docs/levels.md", "[[exception]]"));

    let tiles = [0, 1, 2, 11].map(|column| level.grid.tile([column, 5]));
    assert_eq!(tiles, [Tile::SOLID, Tile::SOLID, Tile::EMPTY, Tile::EMPTY]);
    // In the middle of its cell, the branch is a quarter of a tile high.
    assert_eq!(ground_at(&level, 72.0), (44.0, Tile::ONE_WAY));
}

#[test]
fn the_editors_tables_change_the_level() {
    let ground = layer("Ground", &[([8, 2], 4)]);
    let level = open(&ground, &example("docs/editor.md", "[[outline]]"));

    assert_eq!(ground_at(&level, 136.0), (44.0, Tile::SOLID), "the tile's shape");
    let ledge = [3, 4, 6, 7].map(|column| level.grid.tile([column, 9]));
    assert_eq!(ledge, [Tile::EMPTY, Tile::ONE_WAY, Tile::ONE_WAY, Tile::EMPTY]);
    assert_eq!(ground_at(&level, 24.0), (52.0, Tile::SOLID), "the free outline");

    let [lift] = &level.entities[..] else { panic!("the level has one entity") };
    assert_eq!((lift.position, lift.size), (Vec2::new(120.0, 72.0), Vec2::new(48.0, 16.0)));
    assert_eq!(lift.path, [Vec2::new(120.0, 8.0)]);
    assert_eq!(lift.properties.get("speed"), &Value::Float(1.5));
    assert_eq!(lift.properties.get("tint"), &Value::Color([255, 0, 0, 255]));
}

#[test]
fn the_games_file_gives_its_meanings() {
    let objects =
        "<objectgroup name='Ground'><object x='64' y='32' width='16' height='16'/></objectgroup>
        <objectgroup name='Things'><object type='Thorns' x='80' y='32' width='16' height='16'/>
          <object name='Hero' x='8' y='8'/></objectgroup>";
    let layers = layer("Ground", &[([0, 2], 1)]) + &layer("Tree tops", &[([1, 2], 1)]) + objects;
    let game_file = example("docs/levels.md", "[hero]");
    let level =
        open_among(&layers, &[("tilehit.toml", &game_file), ("maps/game.tiled-project", "{}")]);

    let tiles = [0, 1, 4, 5].map(|column| level.grid.tile([column, 2]));
    assert_eq!(tiles, [Tile::SOLID, Tile::EMPTY, Tile::ONE_WAY, Tile::DEATH]);
    assert_eq!(level.spawns().collect::<Vec<_>>(), [Vec2::new(8.0, 8.0)]);
    assert_eq!(level.source.game.hero_numbers().collect::<Vec<_>>(), [("jump_speed", 7.0)]);
}

#[test]
fn a_doubt_reads_as_shown() {
    let trees: Vec<_> = (0..24).map(|index| ([index % COLUMNS, index / COLUMNS], 1)).collect();
    let level = open_among(&(layer("Walls", &[([0, 5], 1)]) + &layer("Trees", &trees)), &[]);
    let shown = example("docs/levels.md", "settle it with");
    assert_eq!(level.source.warnings, [shown.trim().replace('\n', " ")]);
}

#[test]
fn surfaces_come_from_the_rules_and_from_the_tiles() {
    let map = "<map orientation='orthogonal' width='6' height='1' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' name='floors' tilewidth='16' tileheight='16' tilecount='4'>
        <tile id='0' type='Ice'/>
        <tile id='1'><properties><property name='surface' value='belt'/><property name='belt_speed' value='2'/></properties></tile>
        <tile id='2' type='slush'><properties><property name='grip' value='0.5'/></properties></tile>
        </tileset>
        <layer name='Collision' width='6' height='1'><data encoding='csv'>1,2,2147483650,3,4,0</data></layer>
    </map>";
    let rules = example("docs/levels.md", "[surface.ice]");
    let folder = tempfile::tempdir().unwrap();
    let open = |map: &str, rules: &str| {
        fs::write(folder.path().join("cave.tmx"), map).unwrap();
        fs::write(folder.path().join("tilehit.toml"), rules).unwrap();
        Level::open(folder.path().join("cave.tmx"))
    };
    let mut grid = open(map, &rules).unwrap().grid;
    grid.set([5, 0], "solid+tag4".parse().unwrap()).unwrap();
    let found = [8.0, 24.0, 40.0, 56.0, 72.0, 88.0].map(|x| {
        let floor = grid.cast_ray([x, -8.0], [0.0, 16.0], tilehit::Filter::default()).unwrap();
        let it = grid.surface_of(&floor)?;
        Some((it.name.as_str(), [it.grip, it.belt_speed, it.bounce]))
    });
    let expected = [
        Some(("ice", [0.1, 0.0, 0.0])),
        Some(("belt", [1.0, 2.0, 0.0])),
        Some(("belt", [1.0, -2.0, 0.0])),
        Some(("slush", [0.5, 0.0, 0.0])),
        None,
        Some(("rubber", [1.0, 0.0, 0.8])),
    ];
    assert_eq!(found, expected);

    let parsed: tilehit_levels::TileRules = rules.parse().unwrap();
    assert_eq!(parsed.to_string().parse::<tilehit_levels::TileRules>().unwrap(), parsed);
    for (old, new, cause) in [
        ("'0.5'", "'slick'", "grip must be a number"),
        ("'2'/>", "'NaN'/>", "belt_speed must be from"),
    ] {
        let warnings = open(&map.replace(old, new), &rules).unwrap().source.warnings;
        assert!(warnings.iter().any(|warning| warning.contains(cause)), "{warnings:?}");
    }
    for (old, new, cause) in [
        ("0.8", "80", "bounce must be from 0 to 4, not 80"),
        ("tag = 4", "tag = 8", "a tag is from 0 to 7"),
    ] {
        let error = open(map, &rules.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
