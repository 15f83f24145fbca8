//! Where collision comes from when nobody says, and what is doubted then.

mod support;

use support::maps::{doubts, map, map_with_tiles, objects, project, rows, tiles};
use support::{assert_refused, read};

const FLOOR: &str = "......|......|......|111111";
const LEDGE: &str = "......|..11..|......|......";
const FULL: &str = "111111|111111|111111|111111";
const RING: &str = "111111|1....1|1....1|111111";
const FLOOR_BOX: &str = "x='0' y='24' width='48' height='8'";

/// Checks a level's collision, and that nothing about it is in doubt.
#[track_caller]
fn assert_sure(file: String, expected: &str) {
    let level = read(file);
    assert_eq!((rows(&level), level.source.warnings), (expected.to_owned(), Vec::new()));
}

#[track_caller]
fn assert_doubts(file: String, lines: &[&str]) {
    let level = read(file);
    assert_eq!(doubts(&level), lines);
    assert!(lines.iter().all(|line| level.source.warnings.concat().contains(line)));
}

#[test]
fn a_form_of_collide_marks_a_layer_among_other_words() {
    for name in ["MAP_COLLISION_LAYER", "collidables", "Platform-Colliders", "Solid Tiles"] {
        assert_sure(map(&[objects(name, &[FLOOR_BOX])]), "......|......|......|######");
    }
    for name in ["noncollidable", "no collision", "enemy_collision", "objects-passable"] {
        let layers = [tiles("Walls", FLOOR), tiles(name, LEDGE)];
        assert_sure(map(&layers), "......|......|......|######");
    }
}

#[test]
fn a_layers_name_speaks_for_its_tiles() {
    for (name, letter) in [
        ("Ladders", 'H'),
        ("Spikes", 'x'),
        ("Don't Touch", 'x'),
        ("OneWayCollision", '='),
        ("Coins", '.'),
    ] {
        for walls in ["Platforms", "Collision"] {
            let expected = format!("......|..{letter}{letter}..|......|######");
            assert_sure(map(&[tiles(walls, FLOOR), tiles(name, LEDGE)]), &expected);
        }
    }
}

#[test]
fn a_shape_is_no_wall_in_a_layer_of_pickups_or_background() {
    for name in ["Coins", "Background"] {
        let layers = [tiles(name, "......|..3...|......|......"), tiles("Platforms", FLOOR)];
        assert_sure(map(&layers), "......|......|......|######");
    }
    let only_layer = read(map(&[tiles("Background", "......|..3...|......|......")]));
    assert_eq!(only_layer.grid.outlines().count(), 1);
}

#[test]
fn ground_blocks_from_the_side_and_not_from_above() {
    assert_sure(
        map(&[tiles("Terrain", FLOOR), tiles("Walls", LEDGE)]),
        "......|..##..|......|######",
    );
    assert_sure(
        map(&[tiles("Ground", "......|..22..|......|111111")]),
        "......|..==..|......|######",
    );
    assert_sure(
        map(&[tiles("Layer 1", "......|..22..|......|111111")]),
        "......|..==..|......|######",
    );
    for floor in [FULL, "......|.1111.|.1111.|......"] {
        assert_sure(map(&[tiles("Floor", floor), tiles("Walls", RING)]), &RING.replace('1', "#"));
    }
    let spawn_inside = objects("Things", &["name='player' x='20' y='28'"]);
    assert_refused(map(&[tiles("Ground", FLOOR), spawn_inside]), "layer \"Ground\" (6 cells)");
}

#[test]
fn drawn_walls_make_art_of_the_tiles_under_them() {
    let layers = [tiles("Walls", "......|......|1.....|111111"), objects("Walls", &[FLOOR_BOX])];
    assert_sure(map(&layers), "......|......|......|######");
}

#[test]
fn a_property_counts_with_a_prefix_without_a_value_and_as_a_member() {
    let class = "<property name='collider' type='class'><properties>\
        <property name='sensor' value='false'/><property name='solid' value='true'/></properties></property>";
    for (property, expected) in [
        ("<property name='ge_collide' value='true'/>", "######"),
        ("<property name='engine:oneWay' value='true'/>", "======"),
        ("<property name='blocked' value=''/>", "######"),
        ("<property name='walkable' value='false'/>", "######"),
        (class, "######"),
        ("<property name='collideWorldBounds' value='true'/>", "......"),
        ("<property name='wall torch' value=''/>", "......"),
    ] {
        let data = format!(
            "<tile id='0'><properties>{property}</properties></tile><tile id='1' type='wall'/>"
        );
        let file = map_with_tiles(&data, &[tiles("Map", "2.....|......|......|111111")]);
        assert_sure(file, &format!("#.....|......|......|{expected}"));
    }
}

#[test]
fn a_member_of_a_class_in_json_says_only_what_its_own_name_says() {
    let tile = r#"{"id":0,"properties":[{"name":"collider","type":"class","value":{"solid":true,"sensor":false}}]}"#;
    let file = format!(
        r#"{{"width":1,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[{{"firstgid":1,"tiles":[{tile}]}}],
        "layers":[{{"type":"tilelayer","width":1,"height":1,"data":[1]}}]}}"#
    );
    assert_sure(file, "#");
}

#[test]
fn a_named_object_among_the_walls_is_an_entity_too() {
    let all =
        ["name='exit' width='8' height='8'", "name='wall' x='8' width='8' height='8'", FLOOR_BOX];
    let level = read(map(&[objects("Collision", &all)]));
    let names: Vec<_> = level.entities.iter().map(|entity| entity.name.as_str()).collect();
    assert_eq!((rows(&level).as_str(), names), ("##....|......|......|######", vec!["exit"]));

    let pit = objects("Things", &["name='death_zone' width='8' height='8'"]);
    assert_sure(map(&[tiles("Collision", FLOOR), pit]), "x.....|......|......|######");

    let blocker = format!("name='blocker' {FLOOR_BOX}");
    assert_sure(map(&[objects("Things", &[&blocker])]), "......|......|......|######");
}

#[test]
fn ldtks_values_and_entities_say_what_they_are() {
    let terrain = ("Level", &["Wall", "Platform", "floor"][..], "3.....|..22..|......|111111");
    assert_sure(
        project(&[terrain, ("Background", &["wall"], FULL)], &[]),
        "......|..==..|......|######",
    );

    let entities =
        [("Collider", [0, 3, 6, 1]), ("Ladder", [1, 1, 1, 2]), ("WallTorch", [4, 1, 1, 1])];
    let level = read(project(&[], &entities));
    assert_eq!((rows(&level).as_str(), level.entities.len()), ("......|.H....|.H....|######", 3));
}

#[test]
fn a_doubt_names_its_topic_its_cells_and_the_line_that_settles_it() {
    let level = read(map(&[tiles("Walls", FLOOR), tiles("Big trees", LEDGE)]));
    let expected = "layer \"Big trees\" (2 cells) is taken as art, but such things block in many games; \
        settle it with `layer.\"Big trees\" = \"solid\"` or `layer.\"Big trees\" = \"art\"` at the top of a tilehit.toml";
    assert_eq!(level.source.warnings, [expected]);
}

#[test]
fn what_may_collide_is_never_left_out_in_silence() {
    let marked = tiles("Rocks", "......|..44..|......|......");
    assert_doubts(map(&[tiles("Collision", FLOOR), marked]), &[r#"layer.Rocks = "marked""#]);
    let ledges = objects("collision_platforms", &["y='8' width='8' height='8'"]);
    assert_doubts(
        map(&[tiles("Collision", FLOOR), ledges]),
        &[r#"layer.collision_platforms = "one-way""#],
    );
    let strips = objects("float", &["y='8' width='16' height='2'"]);
    assert_doubts(map(&[tiles("Collision", FLOOR), strips]), &[r#"layer.float = "one-way""#]);
    let spawn = objects("Things", &["name='player' x='20' y='28'"]);
    assert_doubts(map(&[tiles("Walls", FLOOR), spawn]), &[r#"layer.Walls = "art""#]);

    let data = "<tile id='0' type='wall'/><tile id='1'><properties><property name='collision' value='2'/></properties></tile>";
    let file = map_with_tiles(data, &[tiles("Map", "......|..22..|......|111111")]);
    assert_doubts(file, &[r#"property."collision=2" = "solid""#]);

    let file = map_with_tiles(
        "<tile id='1' type='wall'/>",
        &[tiles("Walls", "......|..22..|......|111111")],
    );
    assert_doubts(file, &[r#"layer.Walls = "marked""#]);

    let cells = "......|..22..|......|111111";
    assert_doubts(project(&[("Level", &["", ""], cells)], &[]), &[r#"value."Level/2" = "art""#]);
    assert_doubts(
        project(&[("Level", &["Wall", "Bridge"], cells)], &[]),
        &[r#"value.Bridge = "solid""#],
    );
    assert_doubts(project(&[("Level", &["dirt", "stone"], cells)], &[]), &[]);
}

#[test]
fn a_level_with_no_wall_is_refused_with_the_likeliest_line() {
    let layers = [tiles("Sky", FULL), tiles("Spikes", LEDGE), tiles("Layer 2", FLOOR)];
    assert_refused(map(&layers), r#"`layer."Layer 2" = "solid"`"#);
    let without_tileset = format!(
        "<map width='6' height='4' tilewidth='8' tileheight='8'><tileset firstgid='1' source='gone.tsx'/>{}</map>",
        tiles("Ground", FLOOR)
    );
    assert_refused(without_tileset, "gone.tsx");
    let layers = [tiles("Shapes", FLOOR), objects("Shapes", &[FLOOR_BOX])];
    assert_refused(map(&layers), r#"`objects.Shapes = "solid"`"#);
}

#[test]
fn a_tile_that_is_drawn_at_the_size_of_the_grid_has_its_shape_at_that_size() {
    for (fill, expected) in
        [("stretch", [0.0, 4.0, 8.0, 8.0]), ("preserve-aspect-fit", [0.0, 4.0, 8.0, 6.0])]
    {
        let level = read(format!(
            "<map width='1' height='1' tilewidth='8' tileheight='8'>\
             <tileset firstgid='1' tilewidth='32' tileheight='16' tilerendersize='grid' fillmode='{fill}'>\
             <tile id='0'><objectgroup><object y='8' width='32' height='8'/></objectgroup></tile></tileset>{}</map>",
            tiles("Map", "1")
        ));
        let bounds = level.grid.outlines().next().unwrap().1.bounds();
        assert_eq!([bounds.min().x, bounds.min().y, bounds.max().x, bounds.max().y], expected);
    }
}

#[test]
fn a_file_of_another_tool_is_named_for_what_it_is() {
    assert_refused("[gd_scene load_steps=2 format=3]\n", "a Godot scene");
    assert_refused("return {\n  version = \"1.10\",\n}", "Tiled's export for LÖVE");
    assert_refused("{\"ogmoVersion\": \"3.4.0\", \"layers\": []}", "Ogmo");
}

#[test]
fn rows_of_sky_do_not_hide_that_a_file_is_csv() {
    assert_eq!(rows(&read(format!("{}1,1", ",\n".repeat(6)))), format!("{}##", "..|".repeat(6)));
}

#[test]
fn thin_platforms_beside_other_walls_may_be_ledges() {
    assert_doubts(
        map(&[tiles("Walls", FLOOR), tiles("Platforms", LEDGE)]),
        &[r#"layer.Platforms = "one-way""#],
    );
    let pillar = "......|..1...|..1...|......";
    assert_sure(
        map(&[tiles("Walls", FLOOR), tiles("Platforms", pillar)]),
        "......|..#...|..#...|######",
    );
}

#[test]
fn an_object_whose_class_sounds_solid_or_deadly_is_doubted() {
    let with = |class: &str| {
        let object = format!("type='{class}' x='8' y='8' width='8' height='8'");
        map(&[tiles("Walls", FLOOR), objects("Things", &[&object])])
    };
    assert_doubts(with("SpikeBall"), &[r#"class.SpikeBall = "death""#]);
    assert_doubts(with("StoneBlock"), &[r#"class.StoneBlock = "solid""#]);
    for class in ["SpikeEnemy", "MovingPlatform", "WallTorch", "Coin"] {
        assert_sure(with(class), "......|......|......|######");
    }
}

#[test]
fn a_layer_that_has_the_spawn_and_named_walls_blocks_only_by_those() {
    let at = |name: &str, x: i32| format!("name='{name}' x='{x}' y='8' width='8' height='8'");
    let wall = format!("name='wall' {FLOOR_BOX}");
    let mixed = objects("Obstacles", &[&wall, &at("player", 8), &at("zombie", 24)]);
    assert_sure(map(&[mixed]), "......|......|......|######");
    assert_sure(
        map(&[objects("Platforms", &[FLOOR_BOX, &at("Player", 8)])]),
        "......|......|......|######",
    );
    assert_doubts(
        map(&[objects("Ground", &[FLOOR_BOX, &at("exit", 8)])]),
        &[r#"class.exit = "art""#],
    );
}

#[test]
fn a_layer_whose_name_sounds_deadly_is_doubted() {
    assert_doubts(
        map(&[tiles("Walls", FLOOR), tiles("Void", LEDGE)]),
        &[r#"layer.Void = "death""#],
    );
}

#[test]
fn what_differs_from_the_marked_walls_of_its_layer_is_doubted() {
    let flagged = |flag: &str, x: i32| {
        format!(
            "<object x='{x}' y='24' width='8' height='8'><properties><property name='{flag}' value='true'/></properties></object>"
        )
    };
    let all = [flagged("Wall", 0), flagged("Wall", 8), flagged("gunSpawn", 24)].concat();
    assert_doubts(
        map(&[format!("<objectgroup name='Collision'>{all}</objectgroup>")]),
        &[r#"layer.Collision = "marked""#],
    );
    assert_doubts(
        map(&[tiles("Floor", "......|......|......|331111")]),
        &[r#"layer.Floor = "solid""#],
    );
}

#[test]
fn a_floor_with_no_telling_name_is_doubted_beside_a_few_blocks() {
    assert_doubts(
        map(&[tiles("Sheet", FLOOR), tiles("Blocks", LEDGE)]),
        &[r#"layer.Sheet = "solid""#],
    );
}

#[test]
fn a_patch_of_ground_on_a_ground_that_fills_the_map_is_no_floor() {
    let layers = [tiles("Ground", FULL), tiles("Ground 2", FLOOR), tiles("Walls", LEDGE)];
    assert_sure(map(&layers), "......|..##..|......|......");
}
