//! The collision that follows an edit to the art is the collision that reading the file gives.

mod support;

use std::fs;
use std::path::Path;

use support::desk::Desk;
use support::inventory::inventory;
use support::shaped_maps::{BOULDER, COLUMNS, ROWS, TILESETS, boulder_at, map_with, solid_cells};
use support::{art, open, paint, root, stroke};
use tilehit::{Aabb, Filter, Tile};
use tilehit_editor::{Editor, Flip, Paint, Tool};
use tilehit_levels::{ArtTile, Flips, Level, Options};

/// Saves, and checks that the map alone gives what the editor shows.
#[track_caller]
fn assert_map_alone_gives_the_level(editor: &mut Editor, path: &Path) {
    let on_screen = inventory(editor.level());
    editor.save().unwrap();
    let rules = fs::read_to_string(path.with_added_extension("tilehit.toml"));
    assert_eq!(rules.ok(), None, "the rules file makes up for a difference");
    assert_eq!(inventory(open(path).level()), on_screen);
}

#[test]
fn a_large_tile_blocks_while_it_is_being_painted() {
    let (_folder, path) = map_with("");
    let mut editor = open(&path);
    editor.paint = art(1, BOULDER);
    editor.drag([56.0, 40.0], Tool::Brush);
    assert_eq!(solid_cells(editor.level()), [[0, 0], [3, 1], [4, 1], [3, 2], [4, 2]]);
    editor.release().unwrap();

    // A second boulder overlaps the first, and keeps the shared cells when the first is erased.
    paint(&mut editor, art(1, BOULDER), &[[4, 2]]);
    stroke(&mut editor, Tool::Eraser, &[[3, 2]]);
    assert_eq!(solid_cells(editor.level()), [[0, 0], [4, 1], [5, 1], [4, 2], [5, 2]]);
    editor.undo();
    editor.undo();
    editor.undo();
    assert_eq!(solid_cells(editor.level()), [[0, 0]]);
}

#[test]
fn any_painting_gives_the_collision_that_the_saved_map_gives() {
    for seed in 0..40 {
        let (_folder, path) =
            map_with(r#"<object id="1" gid="6" x="64" y="64" width="32" height="32"/>"#);
        let mut editor = open(&path);
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..25 {
            let cells = [(); 2].map(|()| [rng.i32(0..COLUMNS), rng.i32(0..ROWS)]);
            let flips =
                Flips { horizontal: rng.bool(), vertical: rng.bool(), diagonal: rng.bool() };
            editor.paint = Paint::Art(rng.usize(..2), ArtTile::new(rng.u32(1..=8), flips).into());
            match rng.u8(..9) {
                0 => editor.undo(),
                8 => editor.add_margins([(); 4].map(|()| rng.i32(-1..=1))).unwrap(),
                1 | 2 => stroke(&mut editor, Tool::Eraser, &cells),
                3 => stroke(&mut editor, Tool::Rectangle, &cells),
                _ => stroke(&mut editor, Tool::Brush, &cells),
            }
        }
        assert_map_alone_gives_the_level(&mut editor, &path);
    }
}

#[test]
fn a_large_tile_takes_its_collision_along_when_only_its_own_cell_is_moved() {
    let (_folder, path) = map_with("");
    let mut editor = open(&path);
    paint(&mut editor, art(0, BOULDER), &[[3, 2]]);
    editor.select([3, 2], [3, 2]);
    stroke(&mut editor, Tool::Select, &[[3, 2], [8, 5]]);
    assert_eq!(solid_cells(editor.level()), [[0, 0], [8, 4], [9, 4], [8, 5], [9, 5]]);
    assert_map_alone_gives_the_level(&mut editor, &path);
}

#[test]
fn a_tile_object_takes_its_collision_along() {
    let tree = r#"<object id="1" name="tree" gid="6" x="64" y="64" width="32" height="32"/>"#;
    let (_folder, path) = map_with(tree);
    let mut editor = open(&path);
    let blocks = |editor: &Editor, x| {
        editor.level().grid.overlaps(Aabb::new([x, 50.0], [2.0; 2]), Filter::default())
    };
    assert!(blocks(&editor, 80.0));

    let mut entity = editor.level().entities[0].clone();
    entity.position.x += 48.0;
    editor.set_entity(0, entity).unwrap();
    assert!(!blocks(&editor, 80.0) && blocks(&editor, 128.0));
    assert_map_alone_gives_the_level(&mut editor, &path);
    editor.undo();
    assert!(blocks(&editor, 80.0) && !blocks(&editor, 128.0));
}

#[test]
fn tiles_are_traced_from_their_pixels_as_they_are_painted() {
    let folder = tempfile::tempdir().unwrap();
    let (path, image) = (folder.path().join("a.tmx"), folder.path().join("meadow.png"));
    fs::copy(root("crates/editor/tests/samples/meadow.png"), &image).unwrap();
    Editor::create(&path, &image, [8, 5], [16, 16]).unwrap();
    let mut options = Options::default();
    options.shapes_from_pixels = true;
    let mut editor = Editor::open(&path, &options).unwrap();

    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..80 {
        paint(&mut editor, art(1, rng.u32(1..=28)), &[[rng.i32(0..8), rng.i32(0..5)]]);
    }
    assert!(editor.level().grid.outlines().count() > 10);
    let on_screen = inventory(editor.level());
    assert_eq!(editor.save().unwrap().files, std::slice::from_ref(&path));
    assert_eq!(inventory(&Level::open_with(&path, &options).unwrap()), on_screen);
}

/// A map whose floor is hidden markers, with a boulder as a tile object that reaches into the floor.
fn boulder_on_markers() -> Desk {
    let floor = |id: u32| format!("{}{}", "0,".repeat(24), vec![id.to_string(); 8].join(","));
    let text = format!(
        r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">{TILESETS}
<layer id="1" name="Art" width="8" height="4"><data encoding="csv">{}</data></layer>
<layer id="2" name="Walls" width="8" height="4" visible="0"><data encoding="csv">{}</data></layer>
<objectgroup id="3" name="Props"><object id="1" name="rock" gid="{BOULDER}" x="16" y="64" width="32" height="32"/></objectgroup></map>"#,
        floor(1),
        floor(4)
    );
    Desk::with_files(&[("a.tmx", &text)], "a.tmx", &[])
}

#[test]
fn a_shape_that_goes_leaves_the_collision_that_was_under_it() {
    let mut desk = boulder_on_markers();
    let old = desk.text();
    let floor: Vec<[i32; 2]> = (0..8).map(|column| [column, 3]).collect();
    desk.move_by("rock", [64.0, -32.0]);
    assert_eq!(
        solid_cells(desk.editor.level()),
        [&[[5, 0], [6, 0], [5, 1], [6, 1]], &floor[..]].concat()
    );
    // The boulder's own collision doesn't become markers.
    assert_eq!(desk.save_without_sidecar(), old.replace(r#"x="16" y="64""#, r#"x="80" y="32""#));

    paint(&mut desk.editor, Paint::Collision(Tile::DEATH), &[[1, 0]]);
    desk.move_by("rock", [-64.0, 0.0]);
    desk.crash_and_recover();
    desk.editor.undo();
    desk.editor.redo();
    desk.move_by("rock", [32.0, 0.0]);
    assert_eq!(
        solid_cells(desk.editor.level()),
        [&[[3, 0], [4, 0], [3, 1], [4, 1]], &floor[..]].concat()
    );
    assert_eq!(desk.editor.level().grid.tile([1, 0]), Tile::DEATH);
    desk.save();
}

#[test]
fn erasing_a_tile_leaves_the_wall_of_a_rectangle_under_it() {
    let (_folder, path) = map_with("");
    let rectangle = r#"<objectgroup name="Walls"><object x="0" y="96" width="64" height="16"/></objectgroup></map>"#;
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("</map>", rectangle)).unwrap();
    let mut editor = open(&path);
    let before = solid_cells(editor.level());
    for id in [1, BOULDER] {
        paint(&mut editor, art(1, id), &[[1, 6]]);
        stroke(&mut editor, Tool::Eraser, &[[1, 6]]);
        assert_eq!(solid_cells(editor.level()), before);
    }
}

#[test]
fn a_selection_leaves_the_collision_of_a_shape_that_stays() {
    let (_folder, path) = map_with(&boulder_at(32));
    let mut editor = open(&path);
    let walls = solid_cells(editor.level());
    editor.select([1, 1], [4, 4]);
    editor.flip(tilehit_editor::Flip::Vertical);
    editor.cancel();
    assert_eq!(solid_cells(editor.level()), walls);

    // A tile that has no collision is pasted over a part of the boulder.
    paint(&mut editor, art(1, 4), &[[8, 1]]);
    editor.select([8, 1], [8, 1]);
    editor.copy();
    editor.paste(support::middle(&editor, [2, 2]));
    assert_eq!(solid_cells(editor.level()), walls);
    assert_map_alone_gives_the_level(&mut editor, &path);
}

#[test]
fn a_shape_that_hangs_over_into_another_map_comes_and_goes_with_its_owner() {
    let text_of = |objects: &str| fs::read_to_string(map_with(objects).1).unwrap();
    let (west, east) = (text_of(&boulder_at(176)), text_of(""));
    let world = r#"{"type":"world","maps":[{"fileName":"west.tmx","x":0,"y":0},{"fileName":"east.tmx","x":192,"y":0}]}"#;
    let files = [("west.tmx", &*west), ("east.tmx", &*east), ("a.world", world)];
    let mut desk = Desk::with_files(&files, "a.world", &[("stitch", "true")]);
    let blocks =
        |level: &Level, x, y| level.grid.overlaps(Aabb::new([x, y], [2.0; 2]), Filter::default());
    assert!(blocks(desk.editor.level(), 200.0, 48.0));

    desk.editor.drag([180.0, 48.0], Tool::Select);
    desk.editor.release().unwrap();
    desk.editor.delete();
    paint(&mut desk.editor, art(1, BOULDER), &[[11, 6]]);
    desk.save_without_sidecar();
    assert!(!blocks(&desk.reopened(), 200.0, 48.0) && blocks(&desk.reopened(), 200.0, 100.0));
    for map in ["west", "east"] {
        assert!(!desk.folder.path().join(format!("{map}.tmx.tilehit.toml")).exists());
    }
}

#[test]
fn any_selection_gives_the_collision_that_the_saved_map_gives() {
    for seed in 0..60 {
        let (_folder, path) =
            map_with(r#"<object id="1" gid="6" x="64" y="64" width="32" height="32"/>"#);
        let mut editor = open(&path);
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut cell = || [rng.i32(2..COLUMNS - 2), rng.i32(2..ROWS - 1)];
        for id in [1, 2, BOULDER, 6, 6, 8] {
            paint(&mut editor, art(1, id), &[cell()]);
        }
        for step in 0..4 {
            let first = cell();
            editor.select(first, cell());
            match (seed + step) % 5 {
                0 => editor.flip(tilehit_editor::Flip::Horizontal),
                1 => editor.flip(tilehit_editor::Flip::Vertical),
                2 => editor.delete(),
                3 => stroke(&mut editor, Tool::Select, &[first, [first[0] + 1, first[1] - 1]]),
                _ => {
                    editor.copy();
                    editor.paste(support::middle(&editor, [1, 1]));
                }
            }
            editor.cancel();
        }
        assert_map_alone_gives_the_level(&mut editor, &path);
    }
}

#[test]
fn a_marker_with_a_shape_is_flipped_and_is_chosen_for_its_shape() {
    let text = format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">{}
<layer id="1" name="Collision" width="4" height="1" visible="0"><data encoding="csv">2,3,0,0</data></layer></map>"#,
        TILESETS.replace(r#"width="20" height="7""#, r#"width="5" height="7""#)
    );
    let mut desk = Desk::with_files(&[("a.tmx", &text)], "a.tmx", &[]);
    desk.editor.select([0, 0], [1, 0]);
    desk.editor.flip(tilehit_editor::Flip::Horizontal);
    desk.editor.cancel();
    paint(&mut desk.editor, Paint::Collision("slope-bottom-right".parse().unwrap()), &[[3, 0]]);
    let mirrored = 1_u32 << 31;
    let cells = format!(">{},{},0,2<", mirrored + 3, mirrored + 2);
    assert!(desk.save_without_sidecar().contains(&cells), "{}", desk.text());
}

#[test]
fn a_wall_that_is_a_polygon_is_mirrored_with_its_path() {
    let ramp =
        r#"<object id="1" type="wall" x="80" y="80"><polygon points="0,16 48,0 48,16"/></object>"#;
    let (_folder, path) = map_with(ramp);
    let mut editor = open(&path);
    editor.select([5, 5], [7, 5]);
    editor.flip(tilehit_editor::Flip::Horizontal);
    editor.cancel();
    let hit = editor.level().grid.cast_ray([92.0, 60.0], [0.0, 60.0], Filter::default());
    assert_eq!(hit.unwrap().point.y, 84.0);
    assert_map_alone_gives_the_level(&mut editor, &path);
}

#[test]
fn a_selection_leaves_the_collision_of_a_layer_that_is_off_the_grid() {
    for offset in [r#"offsetx="4""#, r#"offsetx="4" offsety="-7""#] {
        let (_folder, path) = map_with("");
        let text = fs::read_to_string(&path).unwrap();
        let (front, _) = text.split_at(text.rfind(",0").unwrap());
        let cells = front.strip_suffix(&",0".repeat(40)).unwrap();
        let text = text.replace(front, &format!("{cells},1{}", ",0".repeat(39)));
        fs::write(&path, text.replace(r#"name="Upper""#, &format!(r#"name="Upper" {offset}"#)))
            .unwrap();
        let mut editor = open(&path);
        let before = inventory(editor.level());
        assert_eq!(editor.level().grid.outlines().count(), 1);
        editor.select([1, 1], [COLUMNS - 1, ROWS - 1]);
        editor.delete();
        assert_eq!(inventory(editor.level()), before);
    }
}

/// A map of one row, with art in one layer and hidden markers in another.
fn row_with_markers(art: &str, markers: &str) -> Desk {
    let text = format!(
        r#"<map orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">{TILESETS}
<layer id="1" name="Art" width="6" height="1"><data encoding="csv">{art}</data></layer>
<layer id="2" name="Collision" width="6" height="1" visible="0"><data encoding="csv">{markers}</data></layer></map>"#
    );
    Desk::with_files(&[("a.tmx", &text)], "a.tmx", &[])
}

#[test]
fn art_in_a_layer_that_is_left_out_leaves_the_markers_alone() {
    let mut desk = row_with_markers("2,0,0,0,0,0", "1,1,0,0,0,0");
    paint(&mut desk.editor, art(0, 2), &[[1, 0], [2, 0]]);
    paint(&mut desk.editor, Paint::Art(0, ArtTile::NONE.into()), &[[0, 0]]);
    assert_eq!(solid_cells(desk.editor.level()), [[0, 0], [1, 0]]);
    let text = desk.save_without_sidecar();
    assert!(text.contains(">0,2,2,0,0,0<") && text.contains(">1,1,0,0,0,0<"), "{text}");
}

#[test]
fn a_wall_gets_the_usual_marker_though_that_has_a_shape_and_never_a_large_one() {
    for (markers, expected) in [("1,3,0,0,0,0", "1,3,0,0,0,1"), ("5,0,5,0,0,0", "5,0,5,0,0,1")] {
        let mut desk = row_with_markers("0,0,0,0,0,4", markers);
        paint(&mut desk.editor, Paint::Collision(Tile::SOLID), &[[5, 0]]);
        assert!(desk.save_without_sidecar().contains(expected), "{}", desk.text());
    }
    let mut desk = row_with_markers("0,0,0,0,0,4", "1,0,6,0,0,0");
    paint(&mut desk.editor, Paint::Collision(Tile::SOLID), &[[2, 0]]);
    desk.save();
    assert!(desk.text().contains(">1,0,6,0,0,0<"));
}

#[test]
fn art_that_collides_comes_and_goes_over_the_markers() {
    for seed in 0..30 {
        let mut desk = row_with_markers("0,0,0,0,0,0", "4,4,4,0,0,0");
        fs::write(desk.folder.path().join("tilehit.toml"), "layer.Art = 'marked'").unwrap();
        desk.editor = open(&desk.path);
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..8 {
            let cell = [rng.i32(0..6), 0];
            match rng.u32(0..=4) {
                0 => paint(&mut desk.editor, Paint::Art(0, ArtTile::NONE.into()), &[cell]),
                id => paint(&mut desk.editor, art(0, id), &[cell]),
            }
        }
        assert!(desk.save_without_sidecar().contains(">4,4,4,0,0,0<"), "{}", desk.text());
        assert_eq!(solid_cells(desk.editor.level())[..3], [[0, 0], [1, 0], [2, 0]]);
    }
}

#[test]
fn edits_with_a_layer_that_is_offset_by_a_cell_leave_no_wall_without_its_art() {
    for seed in 0..60 {
        let (_folder, path) = map_with("");
        let text = fs::read_to_string(&path).unwrap();
        let offset = format!(r#"name="Upper" offsetx="{}""#, [16, -16][seed % 2]);
        // With a colliding tile in it, the grid spans this layer too.
        let spans_both = seed / 2 % 2 == 1;
        let first_tile = if spans_both { r#""csv">1"# } else { r#""csv">0"# };
        let text = text.replace(r#"name="Upper""#, &offset).replace(r#""csv">0"#, first_tile);
        fs::write(&path, text).unwrap();
        let mut editor = open(&path);
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        for _ in 0..6 {
            let [from, to] = [(); 2].map(|()| [[0, 1, 5, 11, 12][rng.usize(..5)], rng.i32(0..2)]);
            match rng.u8(..5) {
                0 if spans_both => {
                    editor.add_margins([-rng.i32(0..2), 0, -rng.i32(0..2), 0]).unwrap()
                }
                1 => {
                    editor.select(from, from);
                    stroke(&mut editor, Tool::Select, &[from, to]);
                    editor.cancel();
                }
                _ => paint(&mut editor, art(rng.usize(..2), rng.u32(1..=2)), &[from]),
            }
        }
        let walls = |level: &Level| -> Vec<_> {
            let walls = level.grid.tiles().filter(|(_, tile)| *tile != Tile::EMPTY);
            walls.map(|(cell, tile)| (level.grid.layout().cell_corner(cell), tile)).collect()
        };
        assert_eq!(editor.save().err(), None, "seed {seed}");
        let rules = fs::read_to_string(path.with_added_extension("tilehit.toml"));
        assert!(!rules.unwrap_or_default().contains("[[cells]]"), "seed {seed}");
        assert_eq!(walls(open(&path).level()), walls(editor.level()), "seed {seed}");
    }
}

#[test]
fn a_large_marker_is_a_shape_that_stays_under_an_object_and_goes_with_its_cell() {
    let text = fs::read_to_string(map_with(&boulder_at(32)).1).unwrap();
    let text = text.replace(r#""Lower""#, r#""Collision" visible="0""#);
    // The marker stands in the cell (2, 3), and covers the same cells as the object.
    let cells = format!(">1{}", ",0".repeat(38));
    let text = text.replace(&cells, &format!(">1{},{BOULDER}", ",0".repeat(37)));
    let text = text.replace(r#""Props""#, r#""Colliders""#);
    let mut desk = Desk::with_files(&[("a.tmx", &text)], "a.tmx", &[]);
    let marked = [[0, 0], [2, 2], [3, 2], [2, 3], [3, 3]];
    assert_eq!(solid_cells(desk.editor.level()), marked);

    desk.move_by("1", [96.0, 0.0]);
    desk.save_without_sidecar();
    assert!(marked.iter().all(|&cell| desk.reopened().grid.tile(cell) == Tile::SOLID));
    desk.editor.select([2, 3], [2, 3]);
    desk.editor.delete();
    desk.save_without_sidecar();
    assert_eq!(solid_cells(&desk.reopened()), [[0, 0], [8, 2], [9, 2], [8, 3], [9, 3]]);
}

#[test]
fn a_selection_never_parts_an_unnamed_tile_object_from_its_wall() {
    let map = r#"<map orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
<image source="meadow.png" width="16" height="16"/></tileset>
<layer name="Art" width="6" height="1"><data encoding="csv">0,0,0,0,0,1</data></layer>
<objectgroup name="Platforms"><object id="1" gid="1" x="16" y="16" width="16" height="16"/></objectgroup></map>"#;
    let mut desk = Desk::with_files(&[("a.tmx", map)], "a.tmx", &[]);
    desk.copy([1, 0], [1, 0], [3, 0]);
    assert_eq!(solid_cells(desk.editor.level()), [[1, 0], [3, 0]]);
    desk.editor.select([0, 0], [1, 0]);
    desk.editor.flip(Flip::Horizontal);
    assert_eq!(solid_cells(desk.editor.level()), [[0, 0], [3, 0]]);
    desk.editor.select([3, 0], [3, 0]);
    desk.editor.delete();
    assert_eq!(solid_cells(desk.editor.level()), [[0, 0]]);
    assert!(desk.save_without_sidecar().contains(r#"<object id="1" gid="1" x="0" y="16""#));
}

#[test]
fn a_kind_that_a_rules_file_gives_to_a_large_tile_leaves_no_walls_when_the_tile_is_erased() {
    let (_folder, path) = map_with("");
    let mut editor = open(&path);
    paint(&mut editor, art(1, BOULDER), &[[4, 4]]);
    editor.save().unwrap();
    let tileset = editor.level().layers[1].tileset_of(&editor.level().tilesets, BOULDER).unwrap();
    let (name, local_id) = (&tileset.name, BOULDER - tileset.first_id);
    let rules = format!("[[tile]]\ntileset = {name:?}\nlocal_id = {local_id}\ntile = \"solid\"\n");
    fs::write(path.with_added_extension("tilehit.toml"), rules).unwrap();

    let mut editor = open(&path);
    assert_eq!(solid_cells(editor.level()), [[0, 0], [4, 3], [5, 3], [4, 4], [5, 4]]);
    stroke(&mut editor, Tool::Eraser, &[[0, 0]]);
    editor.paint = art(1, BOULDER);
    stroke(&mut editor, Tool::Eraser, &[[4, 4]]);
    editor.save().unwrap();
    assert!(solid_cells(open(&path).level()).is_empty());
}

#[test]
fn a_game_keeps_the_wall_object_over_a_tile_that_has_a_kind() {
    let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
<layer name="Art" width="3" height="1"><data encoding="csv">1,1,0</data></layer>
<objectgroup name="Walls"><object id="1" x="16" y="0" width="32" height="16"/></objectgroup></map>"#;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    fs::write(&path, map).unwrap();
    let rules = "[[tile]]\ntileset = \"t\"\nlocal_id = 0\ntile = \"empty\"\n";
    fs::write(path.with_added_extension("tilehit.toml"), rules).unwrap();
    assert_eq!(solid_cells(&Level::open(&path).unwrap()), [[1, 0], [2, 0]]);
}

#[test]
fn a_large_tile_keeps_its_own_collision_and_takes_all_of_it_along_after_learning() {
    let (_folder, path) = map_with("");
    let mut editor = open(&path);
    paint(&mut editor, art(1, BOULDER), &[[4, 4]]);
    assert_eq!(solid_cells(editor.level()).len(), 5);
    let refusal = editor.set_tile_collision(1, BOULDER, Tile::SOLID, &[]).unwrap_err();
    assert!(refusal.to_string().contains("beyond its cell"), "{refusal}");
    assert_eq!(editor.learn_tiles(1).unwrap(), 0);

    paint(&mut editor, Paint::Art(1, ArtTile::NONE.into()), &[[4, 4]]);
    assert_eq!(solid_cells(editor.level()), [[0, 0]]);
}

#[test]
fn a_copy_of_a_marker_is_saved_wherever_its_shape_lies() {
    for (offset, shape_y, to) in [(0, 32, [3, 1]), (16, 0, [5, 1])] {
        let map = format!(
            r#"<map orientation="orthogonal" width="6" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="1" columns="1"><tileoffset x="{offset}" y="0"/>
<tile id="0"><objectgroup><object id="1" x="0" y="{shape_y}" width="32" height="16"/></objectgroup></tile></tileset>
<layer name="Art" width="6" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
<layer name="Collision" width="6" height="3"><data encoding="csv">0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0</data></layer></map>"#
        );
        let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
        desk.copy([0, 1], [0, 1], to);
        desk.save_without_sidecar();
        assert_eq!(desk.reopened().layers[1].tile(to).id(), Some(1));
    }
}
