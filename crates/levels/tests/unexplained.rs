//! What is doubted by how it lies in a level, where no word says what it is.

mod support;

use std::fs;

use support::maps::{doubts, map, map_with_tiles, objects, project, tiles};
use support::{assert_refused, read};
use tilehit_levels::Level;

const FLOOR: &str = "......|......|......|111111";
const FULL: &str = "111111|111111|111111|111111";
const BLOCK: &str = "1111..|1111..|......|......";
const POST: &str = ".....1|.....1|.....1|.....1";
const FLOOR_BOX: &str = "x='0' y='24' width='48' height='8'";

#[track_caller]
fn assert_doubts(file: String, lines: &[&str]) {
    assert_eq!(doubts(&read(file)), lines);
}

/// The doubts that are left under some lines of a game's file.
fn doubts_under(lines: &str, file: String) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tilehit.toml"), lines).unwrap();
    fs::write(folder.path().join("level"), file).unwrap();
    doubts(&Level::open(folder.path().join("level")).unwrap())
}

fn beside_platforms(name: &str, rows: &str) -> String {
    map(&[tiles("Platforms", FLOOR), tiles(name, rows)])
}

fn flag_on_tile(id: u32, name: &str) -> String {
    format!(
        "<tile id='{id}'><properties><property name='{name}' value='true'/></properties></tile>"
    )
}

#[test]
fn a_layer_with_an_unknown_name_is_doubted_as_what_it_lies_like() {
    for (rows, meaning) in [
        ("..1...|..1...|..1...|......", "ladder"),
        ("......|......|.111..|......", "death"),
        (BLOCK, "solid"),
    ] {
        assert_doubts(
            beside_platforms("Tikkaat", rows),
            &[&format!("layer.Tikkaat = \"{meaning}\"")],
        );
    }
    let wide = |layers: &[String]| map(layers).replace("<map width='6'", "<map width='10'");
    let floor = tiles("Platforms", "..........|..........|..........|1111111111");
    let ledges = tiles("Tasot", "..........|1111..1111|..........|..........");
    assert_doubts(wide(&[floor, ledges]), &[r#"layer.Tasot = "one-way""#]);
}

#[test]
fn pickups_backdrops_and_scenery_raise_no_doubt() {
    assert_doubts(beside_platforms("Kolikot", "1...1.|..1...|1....1|......"), &[]);
    assert_doubts(beside_platforms("Tausta", "......|1111..|1111..|1111.."), &[]);
    for name in ["Foreground", "Tile Layer 2"] {
        assert_doubts(beside_platforms(name, BLOCK), &[]);
    }
    assert_doubts(map(&[tiles("Collision", FLOOR), tiles("Talot", BLOCK)]), &[]);
    let spawn = objects("Things", &["name='player' x='4' y='4'"]);
    assert_doubts(map(&[tiles("Lattia", BLOCK), tiles("Walls", POST), spawn]), &[]);
}

#[test]
fn bare_shapes_are_doubted_as_pits_or_as_more_walls() {
    let pit = objects("Kuilu", &["x='0' y='20' width='24' height='4'"]);
    assert_doubts(map(&[tiles("Platforms", FLOOR), pit]), &[r#"layer.Kuilu = "death""#]);

    let walls = objects("Walls", &["x='40' width='8' height='8'"]);
    let floor = objects("Maa", &[FLOOR_BOX]);
    assert_doubts(map(&[walls, floor]), &[r#"layer.Maa = "solid""#]);

    let walls = objects("Walls", &[FLOOR_BOX]);
    let small = ["x='32' width='8' height='8'", "x='40' y='8' width='8' height='8'"];
    let varied = objects("Putket", &["width='24' height='8'", small[0], small[1]]);
    assert_doubts(map(&[walls.clone(), varied]), &[r#"layer.Putket = "solid""#]);
    assert_doubts(map(&[walls.clone(), objects("Hirviot", &small)]), &[]);
    assert_doubts(map(&[walls, objects("Huone", &["width='48' height='24'"])]), &[]);
}

#[test]
fn tile_objects_in_a_row_on_the_floor_may_be_spikes() {
    let at = |places: [i32; 4], y: i32| {
        let all = places.map(|x| format!("gid='1' x='{x}' y='{y}' width='8' height='8'"));
        map(&[tiles("Platforms", FLOOR), objects("Piikit", &all.each_ref().map(String::as_str))])
    };
    assert_doubts(at([0, 8, 16, 24], 24), &[r#"layer.Piikit = "death""#]);
    assert_doubts(at([0, 8, 16, 24], 8), &[]);
    assert_doubts(at([0, 13, 26, 39], 24), &[]);
}

#[test]
fn a_layer_that_overlaps_the_walls_is_still_doubted_for_the_rest() {
    let rows = "......|......|1.....|111...";
    assert_doubts(beside_platforms("Barriers", rows), &[r#"layer.Barriers = "solid""#]);
    let file = map(&[tiles("Talot", FLOOR), tiles("Talot 2", rows)]);
    assert_eq!(doubts_under("layer.Talot = 'solid'", file), [r#"layer."Talot 2" = "solid""#]);

    let art = tiles("Platforms", "......|111111|111111|111111");
    assert_doubts(map(&[tiles("Collision", FLOOR), art]), &[]);
}

#[test]
fn the_view_decides_the_first_line_for_water_platforms_and_ladders() {
    let pool = "......|......|..11..|......";
    assert_doubts(beside_platforms("Water", pool), &[r#"layer.Water = "death""#]);
    let from_above = |name| map(&[tiles("Floor", FULL), tiles("Walls", POST), tiles(name, pool)]);
    assert_doubts(from_above("Water"), &[r#"layer.Water = "solid""#]);
    assert_doubts(from_above("Ladder"), &[r#"layer.Ladder = "art""#]);
    let ledge = "......|..11..|......|......";
    assert_doubts(beside_platforms("ThinPlat", ledge), &[r#"layer.ThinPlat = "one-way""#]);
}

#[test]
fn lava_that_objects_outline_may_be_only_their_art() {
    let under = |width: i32| {
        let lava = format!("name='lava' y='16' width='{width}' height='8'");
        let art = tiles("Lava", "......|......|1111..|......");
        map(&[tiles("Walls", FLOOR), art, objects("Things", &[&lava])])
    };
    assert_doubts(under(24), &[r#"layer.Lava = "art""#]);
    assert_doubts(under(32), &[]);
}

#[test]
fn a_word_of_the_tiles_is_the_likeliest_cure_for_a_level_with_no_wall() {
    let room = tiles("Map", "222222|211112|211112|211112");
    assert_refused(
        map_with_tiles(&flag_on_tile(1, "kiintea"), &[room]),
        r#"`property.kiintea = "solid"`"#,
    );
    let floor = tiles("Map", "......|......|2.....|111111");
    assert_refused(map_with_tiles(&flag_on_tile(1, "ovi"), &[floor]), r#"`layer.Map = "solid"`"#);
}

#[test]
fn a_tile_whose_class_or_property_sounds_solid_or_deadly_is_doubted() {
    let with = |data: &str| {
        let data = format!("<tile id='0' type='wall'/>{data}");
        map_with_tiles(&data, &[tiles("Map", "......|......|..2...|111111")])
    };
    assert_doubts(with("<tile id='1' type='brick'/>"), &[r#"class.brick = "solid""#]);
    assert_doubts(with(&flag_on_tile(1, "hurt")), &[r#"property.hurt = "death""#]);
    let not_solid = flag_on_tile(1, "fire").replace("</p", "<property name='solid' value='0'/></p");
    assert_doubts(with(&not_solid), &[r#"property.fire = "death""#]);
    assert_doubts(with(&flag_on_tile(1, "animated")), &[]);
}

#[test]
fn a_refusal_prefers_what_stands_on_a_floor_to_more_floor_and_lists_the_common_ids() {
    let patch =
        tiles("Floor 2", "1.....|......|......|......").replace("<layer", "<layer visible='0'");
    assert_refused(
        map(&[tiles("Floor", FULL), patch, tiles("Houses", BLOCK)]),
        r#"`layer.Houses = "solid"`"#,
    );
    assert_refused(
        map(&[tiles("Map", "777777|755557|755567|777777")]),
        "the commonest in layer \"Map\" are 7, 5, 6",
    );
}

#[test]
fn a_line_does_not_hide_the_next_doubt() {
    let block = objects("Things", &["type='Kivi' width='8' height='8'"]);
    let file = map(&[tiles("Sheet", FLOOR), block]);
    assert_eq!(doubts_under("class.Kivi = 'solid'", file), [r#"layer.Sheet = "solid""#]);

    let file = map(&[objects(
        "Stuff",
        &[FLOOR_BOX, "x='40' width='8' height='8'", "name='coin' width='8' height='8'"],
    )]);
    assert_eq!(doubts_under("layer.Stuff = 'solid'", file), [r#"class.coin = "art""#]);
}

#[test]
fn props_are_doubted_unless_the_game_would_have_drawn_their_walls() {
    let thing = |name: &str, y: i32| format!("name='{name}' x='8' y='{y}' width='8' height='8'");
    let with = |walls, name, y| map(&[tiles(walls, FLOOR), objects("Things", &[&thing(name, y)])]);
    assert_doubts(with("Walls", "barrel", 16), &[r#"class.barrel = "solid""#]);
    assert_doubts(with("Walls", "tree", 0), &[r#"class.tree = "solid""#]);
    for (walls, name, y) in
        [("Walls", "tree", 16), ("Walls", "door", 0), ("Collision", "barrel", 16)]
    {
        assert_doubts(with(walls, name, y), &[]);
    }
    let wall = format!("name='wall' {FLOOR_BOX}");
    let mixed = objects("Obstacles", &[&wall, &thing("player", 0), &thing("door_v", 16)]);
    assert_doubts(map(&[mixed]), &[r#"class.door_v = "solid""#]);
}

#[test]
fn thin_entities_in_the_air_may_be_ledges() {
    let ground = ("Platforms", &["dirt"][..], FLOOR);
    let at = |row| project(&[ground], &[("Lauta", [0, row, 2, 1]), ("Lauta", [3, row, 3, 1])]);
    assert_doubts(at(0), &[r#"class.Lauta = "one-way""#]);
    assert_doubts(at(2), &[]);
}

#[test]
fn a_spawn_in_a_collision_layer_shows_that_its_other_things_may_be_open() {
    let (start, end) =
        ("name='start' width='8' height='8'", "name='end' x='40' width='8' height='8'");
    assert_doubts(
        map(&[objects("Collision", &[FLOOR_BOX, start, end])]),
        &[r#"class.end = "art""#, r#"class.start = "art""#],
    );
    let platform = "name='start platform' width='8' height='8'";
    assert_doubts(map(&[objects("Collision", &[FLOOR_BOX, platform, end])]), &[]);
    let shore = format!("name='spawn left' {FLOOR_BOX}");
    assert_doubts(map(&[objects("Collision", &[&shore, end])]), &[]);
}

#[test]
fn a_doubt_about_an_int_grid_names_the_value() {
    let room = ("Walls", &["dirt", "stone"][..], "111111|122221|122221|111111");
    assert_doubts(project(&[room], &[("Player", [2, 2, 1, 1])]), &[r#"value.stone = "art""#]);

    let with = |names: &[&str]| project(&[("Level", names, "......|....3.|..22..|111111")], &[]);
    assert_doubts(with(&["Wall", "EnemyWall", "Wall"]), &[r#"value.EnemyWall = "art""#]);
    assert_doubts(with(&["Wall", "Water", "Ladder"]), &[r#"value.Water = "death""#]);
    assert_doubts(with(&["Wall", "Water", "Spikes"]), &[]);

    let grass = project(&[("Level", &["grass"], FLOOR)], &[]);
    assert_eq!(doubts_under("layer.Level = 'solid'", grass), [""; 0]);

    let rare_first = ("Collision", &["", ""][..], "222222|222222|222222|22221.");
    assert_doubts(project(&[rare_first], &[]), &[r#"value."Collision/1" = "art""#]);
}
