//! The `tilehit.toml` of a whole game, and the other files that are found around a level.

mod support;

use std::fs;

use support::maps::{doubts, map, map_with_tiles, objects, project, rows, tiles};
use tilehit::{Tile, Vec2};
use tilehit_levels::{Error, Level, Options, TRIGGER, TileRules};

const FLOOR: &str = "......|......|......|111111";
const LEDGE: &str = "......|..11..|......|......";

/// Opens `maps/caves/level` among some other files, which are named from the top folder.
fn open_among(level: &str, files: &[(&str, &[u8])], options: &Options) -> Result<Level, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("maps/caves")).unwrap();
    for (name, bytes) in files.iter().chain([&("maps/caves/level", level.as_bytes())]) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    Level::open_with(folder.path().join("maps/caves/level"), options)
}

fn open(level: &str, game_file: &str) -> Result<Level, Error> {
    open_among(level, &[("tilehit.toml", game_file.as_bytes())], &Options::default())
}

#[test]
fn any_layer_can_have_any_meaning_and_the_rest_is_guessed() {
    let level = map(&[tiles("Walls", FLOOR), tiles("Trees", LEDGE)]);
    for (meaning, letter) in
        [("solid", '#'), ("One-Way", '='), ("ladder", 'H'), ("death", 'x'), ("art", '.')]
    {
        let level =
            open(&level, &format!("layer.trees = '{meaning}'\nlayer.Elsewhere = 'solid'")).unwrap();
        assert_eq!(rows(&level), format!("......|..{letter}{letter}..|......|######"));
        assert_eq!(level.source.warnings, [""; 0]);
    }
    let deadly_walls = open(&level, "layer.Walls = 'death'\nlayer.Trees = 'art'").unwrap();
    assert_eq!(rows(&deadly_walls), "......|......|......|xxxxxx");
    let level = open(&level, "[layer]\nTrees = 'trigger'").unwrap();
    assert_eq!(level.grid.tile([2, 1]), Tile::EMPTY.with_tags(TRIGGER));
}

#[test]
fn classes_properties_and_values_can_have_meanings() {
    let data = "<tile id='1' type='Thorns'/><tile id='2'><properties><property name='kind' value='thin'/></properties></tile>";
    let things = objects("Things", &["type='Gate' width='8' height='8'"]);
    let level = map_with_tiles(
        data,
        &[tiles("Collision", FLOOR), tiles("Map", "......|.123..|......|......"), things],
    );
    let lines = "class.Thorns = 'death'\nproperty.'kind=thin' = 'one-way'\nclass.gate = 'solid'";
    let level = open(&level, lines).unwrap();
    assert_eq!((rows(&level).as_str(), level.entities.len()), ("#.....|..x=..|......|######", 1));

    let level = project(
        &[("Level", &["", "", "Vine"], "3.....|..22..|......|111111")],
        &[("Stand", [5, 1, 1, 1])],
    );
    let level =
        open(&level, "value.'Level/2' = 'art'\nvalue.vine = 'ladder'\nclass.Stand = 'one-way'")
            .unwrap();
    assert_eq!((rows(&level).as_str(), doubts(&level).len()), ("H.....|.....=|......|######", 0));
}

#[test]
fn the_nearest_file_counts_and_the_options_come_first() {
    let level = map(&[tiles("A", FLOOR), tiles("B", LEDGE)]);
    let files =
        [("tilehit.toml", &b"layer.A = 'solid'"[..]), ("maps/tilehit.toml", b"layer.B = 'solid'")];
    let mut options = Options::default();
    assert_eq!(rows(&open_among(&level, &files, &options).unwrap()), "......|..##..|......|......");
    options.layer = Some("A".into());
    assert_eq!(rows(&open_among(&level, &files, &options).unwrap()), "......|......|......|######");
    options.layer = None;
    options.rules = Some(TileRules::default().with_layers(["A", "B"]));
    assert_eq!(rows(&open_among(&level, &files, &options).unwrap()), "......|..##..|......|######");
}

#[test]
fn its_rules_may_name_layers_that_a_level_lacks_and_leave_a_finished_grid_alone() {
    let lines = "layers = ['World', 'Roof']\n[[rule]]\ntile = 'solid'\nids = '1'";
    let level = open(&map(&[tiles("World", "......|..22..|......|111111")]), lines).unwrap();
    assert_eq!(rows(&level), "......|......|......|######");
    assert_eq!(rows(&open("#=x", lines).unwrap()), "#=x");
}

#[test]
fn it_names_the_spawn_the_lifts_the_crates_and_the_hero() {
    let things =
        objects("Things", &["name='start' x='1'", "name='Kim' x='2'", "type='Raft'", "name='box'"]);
    let lines = "spawn = 'kim'\nlifts = ['Raft']\ncrates = []\n[hero]\nkind = 'platformer'\njump_speed = 7.5";
    let level = open(&map(&[tiles("Walls", FLOOR), things]), lines).unwrap();
    let game = &level.source.game;
    assert_eq!(level.spawns().collect::<Vec<_>>(), [Vec2::new(2.0, 0.0)]);
    assert!(game.is_lift(&level.entities[2]) && !game.is_crate(&level.entities[3]));
    assert_eq!(game.hero_numbers().collect::<Vec<_>>(), [("jump_speed", 7.5)]);

    let rules: TileRules = format!("layer.'a \"b\"' = 'ladder+death'\n{lines}").parse().unwrap();
    assert_eq!(rules.to_string().parse::<TileRules>().unwrap().to_string(), rules.to_string());
}

#[test]
fn a_mistake_gets_an_error_with_its_line() {
    for (mistake, cause) in [
        ("layer.Ground = 'soild'", "\"soild\" means nothing"),
        ("layers.Ground = 'solid'", "invalid type"),
        ("clas.Gate = 'solid'", "unknown field `clas`"),
        ("class.Gate = 'marked'", "only a layer"),
        ("layer = { a = 'art', A = 'solid' }", "letter case doesn't count"),
        ("hero.spawn = 'Kim'", "must stand above"),
        ("spawn = 3", "expected a name"),
        ("hero.size = [1, 2]", "a setting of the hero"),
    ] {
        let error =
            open("#", &format!("version = 1\r\n\r\n{mistake}\r\n")).unwrap_err().to_string();
        assert!(error.contains("tilehit.toml: line 3") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_class_has_the_defaults_of_the_tiled_project() {
    let project = br#"{"propertyTypes":[
        {"type":"class","name":"Stone","members":[{"name":"solid","type":"bool","value":true},{"name":"wall","type":"string","value":""}]},
        {"type":"class","name":"Bat","members":[{"name":"speed","type":"int","value":2},{"name":"life","type":"int","value":5}]},
        {"type":"enum","name":"Side","values":["left"]}]}"#;
    let data = "<tile id='0' type='Stone'/><tile id='1' type='Stone'><properties><property name='solid' value='false'/></properties></tile>";
    let bat = "<objectgroup><object type='Bat'><properties><property name='life' type='int' value='1'/></properties></object></objectgroup>";
    let level = map_with_tiles(data, &[tiles("Map", "......|......|......|112111"), bat.into()]);
    for files in [
        &[("game.tiled-project", &project[..])][..],
        &[("maps/classes.json", project), ("tilehit.toml", b"tiled_project = 'maps/classes.json'")],
    ] {
        let level = open_among(&level, files, &Options::default()).unwrap();
        let numbers = ["speed", "life"].map(|name| level.entities[0].properties.get(name).as_i64());
        assert_eq!(
            (rows(&level).as_str(), numbers),
            ("......|......|......|##.###", [Some(2), Some(1)])
        );
    }
}

#[test]
fn edits_of_release_2_open_under_a_better_guess_with_the_line_for_the_old_one() {
    let level = map(&[tiles("Terrain", FLOOR), tiles("Walls", LEDGE)]);
    let sidecar =
        ("maps/caves/level.tilehit.toml", &b"[[cells]]\ncell = [0, 0]\ntile = 'death'"[..]);
    let new = open_among(&level, &[sidecar], &Options::default()).unwrap();
    assert_eq!(rows(&new), "x.....|..##..|......|######");
    assert_eq!(doubts(&new), [r#"layer.Terrain = "art""#]);

    let line = doubts(&new).concat();
    let old =
        open_among(&level, &[sidecar, ("tilehit.toml", line.as_bytes())], &Options::default());
    let old = old.unwrap();
    assert_eq!((rows(&old).as_str(), doubts(&old).len()), ("x.....|..##..|......|......", 0));
}

#[test]
fn an_ldtk_tileset_can_be_a_sprite_and_its_tiles_lie_by_their_pivot() {
    let mut sprite = support::aseprite::Sprite::default();
    sprite.tileset(0, "tiles", [16, 16], &[""], |_, x, y| [x as u8, y as u8, 9, 255]);
    let sprite = sprite.layer("Sheet", 0, 255).cel([16, 0], 1, &[1]).finish([32, 16]);
    let level = r#"{"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1,"tilePivotX":0.5,"tilePivotY":1}],
        "tilesets":[{"uid":2,"relPath":"set.aseprite","pxWid":32,"pxHei":16,"tileGridSize":16,"enumTags":[{"enumValueId":"Solid","tileIds":[1]}]}]},
        "levels":[{"layerInstances":[{"__type":"Tiles","__cWid":4,"__cHei":4,"__gridSize":8,"layerDefUid":1,"__tilesetDefUid":2,"gridTiles":[{"px":[8,16],"t":1}]}]}]}"#;
    let level =
        open_among(level, &[("maps/caves/set.aseprite", &sprite)], &Options::default()).unwrap();
    let picture = level.tilesets[0].tiles[&1].image.as_ref().unwrap();
    assert_eq!(picture.pixels()[2 * 16 + 3], [3, 2, 9, 255]);
    let bounds = level.grid.outlines().next().unwrap().1.bounds();
    assert_eq!((bounds.min(), bounds.max()), (Vec2::new(4.0, 8.0), Vec2::new(20.0, 24.0)));
}

#[test]
fn a_rules_file_that_names_no_layer_means_what_it_always_did() {
    let rules = ("maps/caves/level.tilehit.toml", &b"[[rule]]\ntile = 'solid'\nids = '1'"[..]);
    for other in ["Wall", "MAP_COLLISION"] {
        let level = map(&[tiles("Map", FLOOR), tiles(other, "......|..22..|......|......")]);
        let level = open_among(&level, &[rules], &Options::default()).unwrap();
        assert_eq!(rows(&level), "......|......|......|######");
    }
}

#[test]
fn a_line_about_a_class_leaves_the_rest_of_its_layer_as_it_was() {
    let data = "<tile id='1' type='Thorns'/><tile id='2'><objectgroup><object width='8' height='8'/></objectgroup></tile>";
    let level = map_with_tiles(
        data,
        &[tiles("Walls", FLOOR), tiles("Pickups", "33...2|......|......|......")],
    );
    assert_eq!(
        rows(&open(&level, "class.Thorns = 'death'").unwrap()),
        ".....x|......|......|######"
    );

    let mut options = Options::default();
    options.rules = Some(TileRules::default().with_layers(["Walls"]));
    let level = open_among(&level, &[("tilehit.toml", b"class.Thorns = 'death'")], &options);
    assert_eq!(rows(&level.unwrap()), "......|......|......|######");
}

#[test]
fn a_doubt_about_a_value_keeps_to_its_own_layer() {
    let cells = "......|..22..|......|111111";
    let level = project(
        &[
            ("Collisions", &["Wall", "Bridge"], cells),
            ("Zones", &["", "Bridge"], "2.....|......|......|......"),
        ],
        &[],
    );
    assert_eq!(doubts(&open(&level, "").unwrap()), [r#"value."Collisions/Bridge" = "art""#]);
    let level = open(&level, "value.'Collisions/Bridge' = 'solid'").unwrap();
    assert_eq!((rows(&level).as_str(), doubts(&level).len()), ("......|..##..|......|######", 0));
}

#[test]
fn an_objects_tile_comes_before_its_class() {
    let project = br#"{"propertyTypes":[{"name":"Foo","members":[{"name":"solid","type":"bool","value":true}]}]}"#;
    let data =
        "<tile id='1'><properties><property name='solid' value='false'/></properties></tile>";
    let things = objects("Things", &["type='Foo' gid='2' y='8'", "type='Foo' gid='3' x='8' y='8'"]);
    let level = map_with_tiles(data, &[tiles("Walls", FLOOR), things]);
    let level = open_among(&level, &[("game.tiled-project", project)], &Options::default());
    assert_eq!(rows(&level.unwrap()), ".#....|......|......|######");
}

#[test]
fn each_map_of_a_world_has_the_game_file_that_is_nearest_to_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("caves/deep")).unwrap();
    let level = map(&[tiles("Walls", FLOOR), tiles("Trees", LEDGE)]);
    let world = r#"{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"caves/deep/b.tmx","x":48,"y":0}]}"#;
    for (name, text) in [
        ("a.tmx", &*level),
        ("caves/deep/b.tmx", &level),
        ("all.world", world),
        ("tilehit.toml", "layer.Trees = 'death'"),
        ("caves/tilehit.toml", "layer.Trees = 'one-way'"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let project = tilehit_levels::Project::open(folder.path().join("all.world")).unwrap();
    let expected = "............|..xx....==..|............|############";
    assert_eq!(rows(&project.stitch(0, 0).unwrap()), expected);
}
