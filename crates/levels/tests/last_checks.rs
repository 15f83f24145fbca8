//! The checks on the finished grid: a level with no wall, and a level with no room, never open in silence.

mod support;

use std::fs;

use support::maps::{doubts, map, map_with_tiles, objects, project, rows, tiles};
use support::{assert_refused, read};
use tilehit_levels::{Error, Level, Options};

const NOTHING: &str = "......|......|......|......";
const FLOOR: &str = "......|......|......|111111";
const FULL: &str = "111111|111111|111111|111111";
const LEDGE: &str = "......|.111..|......|......";
const FILLED: &str = "555555|555555|555555|111111";
const NO_DOUBTS: [&str; 0] = [];

fn open_under(lines: &str, file: &str) -> Result<Level, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tilehit.toml"), lines).unwrap();
    fs::write(folder.path().join("level"), file).unwrap();
    Level::open(folder.path().join("level"))
}

fn with_flag(name: &str, layer: String) -> String {
    let tile = format!(
        "<tile id='0'><properties><property name='{name}' value='true'/></properties></tile>"
    );
    map_with_tiles(&tile, &[layer])
}

#[test]
fn an_int_grid_with_only_open_values_is_refused() {
    for name in ["Foreground", "Collision", "Walls"] {
        let file = project(&[(name, &["Grass", "Tree"], FLOOR)], &[]);
        assert_refused(&file, r#"`value.Grass = "solid"`"#);
        assert!(open_under(&format!("layer.{name} = 'solid'"), &file).is_err());
        let mut options = Options::default();
        options.layer = Some(name.to_owned());
        assert!(support::read_with(&file, &options, &[]).is_err());

        let cured = open_under("value.Grass = 'solid'", &file).unwrap();
        assert_eq!(rows(&cured), FLOOR.replace('1', "#"));
        assert_eq!(doubts(&open_under("value.Grass = 'art'", &file).unwrap()), NO_DOUBTS);
    }
    let meadow = project(&[("Collision", &["Grass", "Wall"], FULL)], &[]);
    assert_eq!(doubts(&read(meadow)), NO_DOUBTS);
}

#[test]
fn an_open_value_that_the_spawn_would_fall_on_is_doubted() {
    let grid = ("Level", &["Grass", "Tree"][..], "......|.....2|.....2|111111");
    let from_the_side = project(&[grid], &[("Player", [1, 1, 1, 1])]);
    assert!(doubts(&read(from_the_side)).contains(&r#"value.Grass = "solid""#.to_owned()));
    let from_above = project(&[grid], &[("Player", [1, 3, 1, 1])]);
    assert!(!doubts(&read(from_above)).contains(&r#"value.Grass = "solid""#.to_owned()));
}

#[test]
fn an_empty_layer_for_walls_does_not_hide_one_that_could_be_them() {
    for name in ["Collision", "Walls"] {
        let file = map(&[tiles(name, NOTHING), tiles("Level", FLOOR)]);
        assert_eq!(doubts(&read(&file)), [r#"layer.Level = "solid""#]);
        assert_eq!(doubts(&open_under("layer.Level = 'art'", &file).unwrap()), NO_DOUBTS);
        assert_eq!(doubts(&read(map(&[tiles(name, NOTHING), tiles("Sky", FULL)]))), NO_DOUBTS);
    }
}

#[test]
fn ledges_and_hazards_do_not_stand_in_for_walls() {
    assert_refused(map(&[tiles("OneWay", LEDGE), tiles("Level", FLOOR)]), "layer.Level");
    assert_eq!(doubts(&read(map(&[tiles("Sky", FULL), tiles("OneWay", LEDGE)]))), NO_DOUBTS);
    let shapes = objects("Shapes", &["name='lattia' y='24' width='48' height='8'"]);
    assert_refused(map(&[tiles("Spikes", LEDGE), shapes]), "layer.Shapes");
}

#[test]
fn rules_that_make_nothing_of_a_level_get_a_warning() {
    let file = map(&[tiles("Level", FLOOR)]);
    let warnings = |ids: &str| {
        let lines = format!("rule = [{{ ids = '{ids}', tile = 'solid' }}]");
        open_under(&lines, &file).unwrap().source.warnings.join("\n")
    };
    assert!(warnings("9").contains("the rules make nothing of its tiles"));
    assert_eq!(warnings("1"), "");
}

#[test]
fn a_level_with_no_room_names_its_filler_and_the_lines_that_open_it() {
    for name in ["Collision", "Walls"] {
        let file = map(&[tiles(name, FILLED)]);
        let level = read(&file);
        let reason = &level.source.doubts[0].reason;
        assert!(reason.contains("no room to move (if tile 5, in 18 cells,"), "{reason}");
        let lines: Vec<_> = reason.split('`').skip(1).step_by(2).collect();
        let cured = open_under(&lines.join("\n"), &file).unwrap();
        assert_eq!(rows(&cured), FLOOR.replace('1', "#"));
        assert_eq!(doubts(&cured), NO_DOUBTS);
        let meant = open_under(&format!("layer.{name} = 'solid'"), &file).unwrap();
        assert_eq!(doubts(&meant), NO_DOUBTS);
    }
}

#[test]
fn a_palette_needs_no_room() {
    let ids: Vec<_> = (5..29).map(|id| id.to_string()).collect();
    let layer =
        format!("<layer name='Walls'><data encoding='csv'>{}</data></layer>", ids.join(","));
    assert_eq!(doubts(&read(map(&[layer]))), NO_DOUBTS);
}

#[test]
fn a_value_a_marked_tile_or_an_object_can_fill_a_level_too() {
    let values = project(&[("Collision", &["stone", "dirt"], &FILLED.replace('5', "2"))], &[]);
    assert_eq!(doubts(&read(values)), [r#"value.dirt = "art""#]);
    let marked = map(&[tiles("Level", &FULL.replace('1', "4"))]);
    assert_eq!(doubts(&read(marked)), [r#"layer.Level = "art""#]);
    let boxes = ["y='24' width='48' height='8'", "name='view' width='48' height='32'"];
    assert_eq!(doubts(&read(map(&[objects("Collision", &boxes)]))), [r#"class.view = "art""#]);
}

#[test]
fn a_filler_is_doubted_in_a_level_with_room_only_if_the_spawn_is_inside_it() {
    let with_spawn_at = |x: u32| {
        let spawn = format!("name='Player' x='{x}' y='16' width='8' height='8'");
        map(&[tiles("Collision", "5555..|5555..|5555..|115511"), objects("Things", &[&spawn])])
    };
    assert_eq!(doubts(&read(with_spawn_at(8))), [r#"layer.Collision = "art""#]);
    assert_eq!(doubts(&read(with_spawn_at(40))), NO_DOUBTS);
}

#[test]
fn any_form_of_collide_counts() {
    let rows_with =
        |name| rows(&read(with_flag(name, tiles("Walls", "......|......|5.....|111111"))));
    for name in ["collided", "Collidible", "colide", "iscollidable", "hascollision", "kollidiert"] {
        assert_eq!(rows_with(name), "......|......|......|######", "{name}");
    }
    for name in ["nocollision", "uncollidable"] {
        assert_eq!(rows_with(name), "......|......|#.....|......", "{name}");
    }
    for name in ["coliseum", "collisiongroup", "enemycollision", "oncollide"] {
        assert_eq!(rows_with(name), "......|......|#.....|######", "{name}");
    }
    assert_eq!(rows_with("collideup"), "......|......|#.....|======");
    let by_name = map(&[tiles("collisionlayer", FLOOR)]);
    assert_eq!(rows(&read(by_name)), FLOOR.replace('1', "#"));
}

#[test]
fn an_unknown_flag_on_most_of_a_layer_of_walls_is_doubted() {
    let walls = || tiles("Walls", "......|......|5.....|111111");
    let file = with_flag("este", walls());
    assert_eq!(doubts(&read(&file)), [r#"layer.Walls = "marked""#]);
    let (by_layer, by_flag) = ("layer.Walls = 'marked'", "property.este = 'solid'");
    assert!(open_under(by_layer, &file).unwrap_err().to_string().contains("property.este"));
    assert_eq!(doubts(&open_under(by_flag, &file).unwrap()), [r#"layer.Walls = "marked""#]);
    let cured = open_under(&format!("{by_layer}\n{by_flag}"), &file).unwrap();
    assert_eq!(rows(&cured), FLOOR.replace('1', "#"));

    assert_eq!(doubts(&read(with_flag("breakable", walls()))), NO_DOUBTS);
    assert_eq!(doubts(&read(with_flag("este", tiles("Walls", FLOOR)))), NO_DOUBTS);
    let on_few = tiles("Walls", "......|......|1.....|555555");
    assert_eq!(doubts(&read(with_flag("este", on_few))), NO_DOUBTS);
}

#[test]
fn houses_are_not_doubted_beside_hidden_walls_or_platforms() {
    let beside = |walls: String| doubts(&read(map(&[tiles("Houses", LEDGE), walls])));
    let walls = tiles("Walls", "1.....|1.....|1.....|1.....");
    assert_eq!(beside(walls.clone()), [r#"layer.Houses = "solid""#]);
    assert_eq!(beside(walls.replace("<layer", "<layer visible='0'")), NO_DOUBTS);
    assert_eq!(beside(tiles("Platforms", FLOOR)), NO_DOUBTS);
}
