//! An edit to a stitched world gives the collision that its maps give, each read by itself.

mod support;

use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use support::desk::Desk;
use support::shaped_maps::{BOULDER, COLUMNS, ROWS, boulder_at, map_with, solid_cells};
use support::{art, paint, stroke};
use tilehit::{Aabb, Filter, Tile, Vec2};
use tilehit_editor::{Editor, Flip, Keep, Paint, Tool};
use tilehit_levels::{ArtTile, Level, Options};

#[test]
fn a_shape_that_lies_wholly_in_the_next_map_comes_and_goes_with_its_owner() {
    let wall = r#"<object id="1" name="post" type="wall" x="192" y="16" width="16" height="16"/>"#;
    // Tile 7 is drawn a cell to the right of its own.
    let text_of =
        |objects| fs::read_to_string(map_with(objects).1).unwrap().replace(r#"y="-3""#, r#"y="0""#);
    let world = r#"{"type":"world","maps":[{"fileName":"west.tmx","x":0,"y":0},{"fileName":"east.tmx","x":192,"y":0}]}"#;
    let files = [("west.tmx", &*text_of(wall)), ("east.tmx", &*text_of("")), ("a.world", world)];
    let mut desk = Desk::with_files(&files, "a.world", &[("stitch", "true")]);
    desk.move_by("post", [-64.0, 0.0]);
    paint(&mut desk.editor, art(0, 7), &[[11, 4]]);
    desk.save_without_sidecar();
    assert_eq!(desk.reopened().grid.outlines().count(), 1);

    desk.editor = Editor::open(&desk.path, &desk.options).unwrap();
    paint(&mut desk.editor, Paint::Art(0, ArtTile::NONE.into()), &[[11, 4]]);
    desk.save_without_sidecar();
    assert_eq!(desk.reopened().grid.outlines().count(), 0);
    for map in ["west", "east"] {
        assert!(!desk.folder.path().join(format!("{map}.tmx.tilehit.toml")).exists());
    }
}

/// A world of two maps, of which the eastern one lies at `x`.
fn two_maps(west: &str, east: &str, x: i32) -> Desk {
    let world = format!(
        r#"{{"maps":[{{"fileName":"west.tmx","x":0,"y":0}},{{"fileName":"east.tmx","x":{x},"y":0}}]}}"#
    );
    let files = [("west.tmx", west), ("east.tmx", east), ("a.world", &world)];
    Desk::with_files(&files, "a.world", &[("stitch", "true")])
}

#[track_caller]
fn assert_maps_alone_hold_it(desk: &mut Desk) {
    desk.save();
    for map in ["west", "east"] {
        let rules = fs::read_to_string(desk.folder.path().join(format!("{map}.tmx.tilehit.toml")));
        assert_eq!(rules.ok(), None, "{map}");
    }
}

#[test]
fn where_two_maps_overlap_the_tools_leave_both_and_a_shape_stays_its_owners() {
    let map = fs::read_to_string(map_with("").1).unwrap();
    let mut desk = two_maps(&map, &map, 160);
    // The eastern map's wall is in the cell (10, 0), which is the western one's too.
    desk.editor.select([10, 0], [10, 0]);
    stroke(&mut desk.editor, Tool::Select, &[[10, 0], [5, 5]]);
    desk.editor.cancel();
    paint(&mut desk.editor, art(0, 1), &[[11, 3]]);
    assert!(!desk.editor.has_unsaved_changes());
    let notice = "rooms \"west.tmx\" and \"east.tmx\" overlap there; open one alone to edit it";
    assert_eq!(desk.editor.take_notice().as_deref(), Some(notice));
    assert_eq!(desk.editor.take_notice(), None);

    paint(&mut desk.editor, art(0, BOULDER), &[[9, 5]]);
    assert_maps_alone_hold_it(&mut desk);
    assert_eq!(desk.reopened().grid.tile([10, 5]), Tile::SOLID);

    // This boulder covers the eastern map's wall too, and can't be moved onto the overlap.
    paint(&mut desk.editor, art(0, BOULDER), &[[9, 1]]);
    desk.editor.select([9, 1], [9, 1]);
    stroke(&mut desk.editor, Tool::Select, &[[9, 1], [10, 1]]);
    assert_eq!(desk.editor.level().layers[0].tile([9, 1]).id(), Some(BOULDER));
    assert_maps_alone_hold_it(&mut desk);
}

#[test]
fn a_wall_goes_only_into_its_own_map_if_the_next_ones_grid_reaches_it_too() {
    let east = fs::read_to_string(map_with("").1).unwrap();
    let west = east.replace(r#"name="Upper""#, r#"name="Upper" offsetx="16""#);
    let mut desk = two_maps(&west.replace(r#""csv">0"#, r#""csv">1"#), &east, 192);
    let layers = &desk.editor.level().layers;
    let lower = layers.iter().position(|layer| layer.name == "Lower").unwrap();
    paint(&mut desk.editor, art(lower, 1), &[[12, 5]]);
    paint(&mut desk.editor, art(lower, 3), &[[12, 6]]);
    assert_maps_alone_hold_it(&mut desk);
}

#[test]
fn the_first_wall_entity_of_a_room_collides_there_by_itself() {
    let mut desk = Desk::with_sample("dungeon.ldtk", &[]);
    let mut project = desk.json();
    project["levels"][1]["layerInstances"][0]["entityInstances"] = serde_json::json!([]);
    let text = project.to_string().replace("Things", "Colliders");
    desk = Desk::with_files(&[("a.ldtk", &text)], "a.ldtk", &[("stitch", "true")]);
    let rooms = desk.editor.level().rooms();
    let offset = rooms[1].bounds.min() - rooms[0].bounds.min();
    desk.move_by("Gate", offset.into());
    desk.save_without_sidecar();
}

#[test]
fn two_maps_slopes_in_one_cell_both_block() {
    let map = fs::read_to_string(map_with("").1).unwrap();
    let with_slope = |gid: u32| map.replace(r#""csv">1"#, &format!(r#""csv">{gid}"#));
    let desk = two_maps(&with_slope(2), &with_slope(2 + (1 << 31)), 0);
    for x in [2.0, 14.0] {
        let probe = Aabb::new([x, 6.0], [1.0; 2]);
        assert!(desk.editor.level().grid.overlaps(probe, Filter::default()), "{x}");
    }
}

#[test]
fn a_selection_stays_put_if_the_next_map_lacks_its_layer() {
    let west = fs::read_to_string(map_with("").1).unwrap();
    let mut desk = two_maps(&west, &west.replace("Lower", "Other"), 192);
    desk.editor.select([0, 0], [0, 0]);
    stroke(&mut desk.editor, Tool::Select, &[[0, 0], [5, 5]]);
    stroke(&mut desk.editor, Tool::Select, &[[5, 5], [15, 5]]);
    assert_eq!(solid_cells(desk.editor.level()), [[12, 0], [5, 5]]);
    assert_eq!(desk.editor.take_notice().as_deref(), Some("layer \"Lower\" doesn't reach there"));
    stroke(&mut desk.editor, Tool::Select, &[[5, 5], [6, 5]]);
    assert_eq!(solid_cells(desk.editor.level()), [[12, 0], [6, 5]]);
    assert_maps_alone_hold_it(&mut desk);
}

#[test]
fn a_cell_that_is_erased_under_a_shape_of_a_world_stays_erased() {
    let text_of = |objects: &str| fs::read_to_string(map_with(objects).1).unwrap();
    let mut desk = two_maps(&text_of(&boulder_at(32)), &text_of(""), 192);
    paint(&mut desk.editor, Paint::Collision(Tile::EMPTY), &[[2, 2]]);
    desk.save();
    assert_eq!([2, 3].map(|it| desk.reopened().grid.tile([it, 2])), [Tile::EMPTY, Tile::SOLID]);
}

#[test]
fn a_tile_can_be_given_a_shape_in_a_layer_that_only_one_map_has() {
    let west = fs::read_to_string(map_with("").1).unwrap();
    let east = west.replace("Lower", "Other").replace(r#""csv">1"#, r#""csv">4"#);
    let mut desk = two_maps(&west, &east, 192);
    let other = desk.editor.level().layers.iter().position(|it| it.name == "Other").unwrap();
    let shape = tilehit::Outline::polygon([[0.0, 4.0], [4.0, 0.0], [4.0, 4.0]]).unwrap();
    desk.editor.set_tile_collision(other, 4, Tile::SOLID, &[shape]).unwrap();
    desk.save();
    assert_eq!(desk.reopened().grid.outlines().count(), 1);
}

fn wall_at(x: i32) -> String {
    let object = format!(r#"<object id="1" type="wall" x="{x}" y="80" width="32" height="16"/>"#);
    fs::read_to_string(map_with(&object).1).unwrap()
}

#[test]
fn of_two_equal_walls_in_one_place_only_the_one_that_is_moved_goes() {
    // The western map's wall lies outside that map, on the eastern map's own.
    for (moved, step, stays) in
        [("west.tmx/1", -64.0, "east.tmx"), ("east.tmx/1", 64.0, "west.tmx")]
    {
        let mut desk = two_maps(&wall_at(192), &wall_at(0), 192);
        let before = fs::read(desk.folder.path().join(stays)).unwrap();
        desk.move_by(moved, [step, 0.0]);
        assert_maps_alone_hold_it(&mut desk);
        assert_eq!(fs::read(desk.folder.path().join(stays)).unwrap(), before);
        let blocks = |x| is_wall(&desk.reopened(), Vec2::new(x, 88.0));
        assert_eq!([200.0, 200.0 + step, 200.0 - step].map(blocks), [true, true, false], "{moved}");
    }
}

#[test]
fn maps_that_give_one_tile_different_shapes_keep_their_own() {
    let west = fs::read_to_string(map_with("").1).unwrap();
    let east = west.replace("0,0 16,-16 16,0", "0,0 0,-16 16,0");
    let mut desk = two_maps(&west, &east, 192);
    for layer in desk.editor.art_layers().collect::<Vec<_>>() {
        paint(&mut desk.editor, art(layer, 2), &[[3, 3]]);
        paint(&mut desk.editor, art(layer, 2), &[[15, 3]]);
    }
    assert_maps_alone_hold_it(&mut desk);
    let blocks = |x| is_wall(desk.editor.level(), Vec2::new(x, 54.0));
    assert_eq!([50.0, 62.0, 242.0, 254.0].map(blocks), [false, true, true, false]);
}

fn is_wall(level: &Level, point: Vec2) -> bool {
    level.grid.overlaps(Aabb::new(point, [0.5; 2]), Filter::default())
}

/// A map with tiles and walls of every sort, some of them beyond its border. With `has_markers` it has a
/// hidden layer of markers too. About `one_in` so many cells is painted.
fn random_map(rng: &mut Rng, has_markers: bool, one_in: u8) -> String {
    let mut objects = String::new();
    for id in 1..=3 {
        let (x, y) = (rng.i32(-3..=13) * 16, rng.i32(2..=4) * 16);
        let kind = rng.choice([r#"type="wall""#, r#"gid="1""#, r#"gid="2""#]).unwrap();
        objects += &format!(r#"<object id="{id}" {kind} x="{x}" y="{y}" width="16" height="16"/>"#);
    }
    let mut cells = |ids: &[u32]| {
        let cell =
            |_| if rng.u8(..one_in) == 0 { *rng.choice(ids).unwrap() } else { 0 }.to_string();
        (0..COLUMNS * ROWS).map(cell).collect::<Vec<_>>().join(",")
    };
    let mut text = fs::read_to_string(map_with(&objects).1).unwrap();
    for first in ["1", "0"] {
        let unpainted = format!(">{first}{}<", ",0".repeat((COLUMNS * ROWS - 1) as usize));
        let ids = [1, 2, 2 + (1 << 31), 3, 4, 5, 6, 7, 8];
        text = text.replace(&unpainted, &format!(">{}<", cells(&ids)));
    }
    if has_markers {
        let markers = format!(
            r#"<layer id="4" name="Collision" visible="0" width="{COLUMNS}" height="{ROWS}"><data encoding="csv">{}</data></layer></map>"#,
            cells(&[4, 4, 4, 4, BOULDER, 6])
        );
        text = text.replace("</map>", &markers);
    }
    text
}

/// Paints or erases art, or moves an entity. With `also_selections` it moves and flips cells too.
fn edit_near_the_seam(desk: &mut Desk, rng: &mut Rng, also_selections: bool) {
    let mut cell = || [rng.i32(5..16), rng.i32(0..ROWS)];
    let (from, to) = (cell(), cell());
    let layer = rng.choice(desk.editor.art_layers().collect::<Vec<_>>()).unwrap();
    match rng.u8(..if also_selections { 7 } else { 5 }) {
        0 => paint(&mut desk.editor, art(layer, rng.u32(1..=8)), &[from]),
        1 => paint(&mut desk.editor, Paint::Art(layer, ArtTile::NONE.into()), &[from, to]),
        2 | 3 => {
            let id = rng.choice(&desk.editor.level().entities).unwrap().id.clone();
            desk.move_by(&id, [rng.i32(-3..=3), rng.i32(-1..=1)].map(|it| it as f32 * 16.0));
        }
        4 => desk.editor.undo(),
        5 => paint(&mut desk.editor, Paint::Collision(Tile::DEATH), &[from]),
        _ => {
            desk.editor.select(from, [from[0] + 2, from[1] + 2]);
            desk.editor.flip(Flip::Horizontal);
            stroke(&mut desk.editor, Tool::Select, &[from, to]);
            desk.editor.cancel();
        }
    }
}

#[test]
fn any_edits_to_maps_that_overlap_show_the_sum_of_those_maps() {
    let seeds = std::env::var("TILEHIT_SESSIONS").map_or(24, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let (x, has_markers) = (rng.i32(8..=12) * 16, seed % 4 == 3);
        let maps = [random_map(&mut rng, has_markers, 6), random_map(&mut rng, false, 6)];
        let mut desk = two_maps(&maps[0], &maps[1], x);
        let paths = ["west.tmx", "east.tmx"].map(|name| desk.folder.path().join(name));
        let has_hand_painting = seed % 2 == 1;
        for path in paths.iter().filter(|_| has_hand_painting) {
            let mut alone = Editor::open(path, &Options::default()).unwrap();
            for kind in [Tile::SOLID, Tile::DEATH, Tile::EMPTY] {
                let row = rng.i32(0..ROWS);
                paint(&mut alone, Paint::Collision(kind), &[[0, row], [COLUMNS - 1, row]]);
            }
            alone.save().unwrap();
        }
        desk.editor = Editor::open(&desk.path, &desk.options).unwrap();

        for round in 0..3 {
            for _ in 0..6 {
                edit_near_the_seam(&mut desk, &mut rng, has_hand_painting);
            }
            if round == 1 {
                desk.crash_and_recover();
            } else if round == 2 {
                let east = fs::read_to_string(&paths[1]).unwrap();
                fs::write(&paths[1], east + "\n").unwrap();
                desk.editor.resolve(Keep::Mine).unwrap();
            }
            if has_hand_painting {
                desk.save();
            } else {
                assert_maps_alone_hold_it(&mut desk);
            }
            assert_shows_the_sum(desk.editor.level(), &paths, x, &mut rng);
        }
    }
}

#[test]
fn a_paste_or_a_move_leaves_a_place_alone_that_can_not_take_its_tiles() {
    let west = fs::read_to_string(map_with("").1).unwrap();
    let mut desk = two_maps(&west, &west.replace("Lower", "Other"), 224);
    desk.copy([0, 0], [0, 0], [14, 0]);
    assert!(desk.editor.take_notice().is_some());
    desk.editor.select([0, 0], [0, 0]);
    stroke(&mut desk.editor, Tool::Select, &[[0, 0], [12, 0]]);
    assert_eq!(desk.editor.take_notice().as_deref(), Some("no room of the world lies there"));
    assert!(!desk.editor.has_unsaved_changes());
}

/// A map made infinite. Its layer `Sky` is painted throughout, and so reaches beyond the others.
fn as_infinite(map: &str) -> String {
    let sky = format!(
        r#"<layer id="9" name="Sky" width="{COLUMNS}" height="{ROWS}"><data encoding="csv">{}</data></layer><layer id="1""#,
        vec!["4"; (COLUMNS * ROWS) as usize].join(",")
    );
    let chunk = format!(r#""csv"><chunk x="0" y="0" width="{COLUMNS}" height="{ROWS}">"#);
    let map = map.replace(r#"<layer id="1""#, &sky).replace("<map ", r#"<map infinite="1" "#);
    map.replace(r#""csv">"#, &chunk).replace("</data>", "</chunk></data>")
}

#[test]
fn a_shape_beyond_the_walls_of_an_infinite_map_goes_with_its_object() {
    let map = as_infinite(&fs::read_to_string(map_with(&boulder_at(32)).1).unwrap());
    let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
    desk.move_by("1", [64.0, 32.0]);
    desk.editor.save().unwrap();
    assert_eq!(desk.sidecar(), None);
    let blocks = |x, y| is_wall(&desk.reopened(), Vec2::new(x, y));
    assert_eq!([blocks(40.0, 40.0), blocks(104.0, 72.0)], [false, true]);
}

#[test]
fn any_edits_to_infinite_maps_show_what_the_maps_alone_give() {
    let seeds = std::env::var("TILEHIT_SESSIONS").map_or(12, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let x = rng.i32(9..=12) * 16;
        let mut sparse_map = || as_infinite(&random_map(&mut rng, false, 40));
        let mut desk = two_maps(&sparse_map(), &sparse_map(), x);
        let paths = ["west.tmx", "east.tmx"].map(|name| desk.folder.path().join(name));
        let is_alone = seed % 2 == 1;
        if is_alone {
            desk.editor = Editor::open(&paths[0], &Options::default()).unwrap();
        }
        for _ in 0..3 {
            for _ in 0..6 {
                edit_near_the_seam(&mut desk, &mut rng, false);
            }
            if is_alone {
                desk.editor.add_margins([(); 4].map(|()| rng.i32(0..=2))).unwrap();
            }
            desk.editor.save().unwrap();
            for path in &paths {
                let rules = fs::read_to_string(path.with_added_extension("tilehit.toml"));
                let rules = rules.unwrap_or_default();
                assert!(!rules.contains("[[cells]]") && !rules.contains("outline"), "{rules}");
            }
            assert_shows_the_sum(
                desk.editor.level(),
                &paths[..if is_alone { 1 } else { 2 }],
                x,
                &mut rng,
            );
        }
    }
}

/// The second of the maps lies at `x`.
#[track_caller]
fn assert_shows_the_sum(level: &Level, maps: &[PathBuf], x: i32, rng: &mut Rng) {
    let maps: Vec<_> = maps.iter().map(|path| Level::open(path).unwrap()).collect();
    for _ in 0..600 {
        let point = Vec2::new(rng.i32(0..96) as f32 * 4.0 + 1.3, rng.i32(0..32) as f32 * 4.0 + 2.4);
        let mut placed = maps.iter().zip([0.0, x as f32]);
        let in_a_map = placed.any(|(map, x)| is_wall(map, point - Vec2::new(x, 0.0)));
        assert_eq!(is_wall(level, point), in_a_map, "{point}");
    }
}

#[test]
fn a_tile_means_in_each_map_what_that_maps_own_rules_say() {
    let map =
        fs::read_to_string(map_with("").1).unwrap().replace(r#"type="lava""#, r#"type="thorns""#);
    let map = map.replace(r#"<tileoffset x="16" y="-3"/>"#, "");
    let mut desk = two_maps(&map, &map, 192);
    let rules = desk.folder.path().join("east.tmx.tilehit.toml");
    fs::write(&rules, "class.thorns = 'death'\n").unwrap();
    desk.editor = Editor::open(&desk.path, &desk.options).unwrap();
    for layer in desk.editor.art_layers().collect::<Vec<_>>() {
        paint(&mut desk.editor, art(layer, 7), &[[3, 3]]);
        paint(&mut desk.editor, art(layer, 7), &[[15, 3]]);
    }
    desk.save();
    assert_eq!([3, 15].map(|it| desk.reopened().grid.tile([it, 3])), [Tile::EMPTY, Tile::DEATH]);
    assert_eq!(fs::read_to_string(rules).unwrap(), "class.thorns = 'death'\n");
}

#[test]
fn a_world_can_be_saved_with_another_collision_layer_than_its_markers() {
    let map = random_map(&mut Rng::with_seed(1), true, 6);
    let mut desk = two_maps(&map, &map, 192);
    desk.editor.choose_collision_layer("Lower").unwrap();
    desk.save();
}
