//! LDtk's auto-layer rules: on reading, in a game, in the editor, and on saving. `TILEHIT_CORPUS` names
//! a folder that has some of LDtk's own samples. All fourteen have 57,682 tiles.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use support::{art, copy_of, files_in, middle, open, paint, stroke};
use tempfile::TempDir;
use tilehit::Tile;
use tilehit_editor::{Editor, Flip, Paint, Tool};
use tilehit_levels::{Layer, Level, LevelFile, Options, Project, Role};

const ANY: i32 = 1_000_001;
/// The indices of the layers in a level of [`project`].
const WALLS: usize = 0;
const AUTO: usize = 1;
const PAINT: usize = 2;
const WALL: Paint = Paint::Collision(Tile::SOLID);

/// A rule that puts one tile where a pattern matches, with some of its settings changed.
fn rule(uid: u32, pattern: &[i32], tile: u32, settings: Value) -> Value {
    let mut rule = json!({
        "uid": uid, "size": pattern.len().isqrt(), "pattern": pattern, "tileRectsIds": [[tile]],
        "chance": 1, "breakOnMatch": true,
    });
    for (key, value) in settings.as_object().unwrap() {
        rule[key] = value.clone();
    }
    rule
}

/// Rooms side by side, with cells of 8 px and no stored tiles. The tileset has 4 tiles in a row, of
/// which only 3 is opaque. The values 1 and 2 are walls of one group, and 3 is water.
fn project(rules: &[Value], rooms: &[&[&str]]) -> Value {
    let mut levels = Vec::new();
    for (index, rows) in rooms.iter().enumerate() {
        let values: Vec<_> = rows.concat().chars().map(|it| it.to_digit(10).unwrap_or(0)).collect();
        let layer = |name: &str, kind: &str, uid: u32, values: &[u32]| {
            json!({
                "__identifier": name, "__type": kind, "layerDefUid": uid, "__gridSize": 8,
                "__cWid": rows[0].len(), "__cHei": rows.len(), "__tilesetDefUid": 9, "seed": 4321 + index,
                "intGridCsv": values, "gridTiles": [], "autoLayerTiles": null, "entityInstances": [],
            })
        };
        levels.push(json!({
            "identifier": format!("Room{index}"), "iid": format!("room-{index}"), "uid": index,
            "pxWid": rows[0].len() * 8, "pxHei": rows.len() * 8,
            "layerInstances": [layer("Paint", "Tiles", 2, &[]), layer("Walls", "IntGrid", 1, &values)],
        }));
    }
    let values = json!([
        { "value": 1, "identifier": "wall", "groupUid": 1 },
        { "value": 2, "identifier": "stone", "groupUid": 1 },
        { "value": 3, "identifier": "water", "groupUid": 0 },
    ]);
    let groups = json!([{ "uid": 50, "active": true, "rules": rules }]);
    json!({
        "__header__": { "fileType": "LDtk Project JSON" }, "jsonVersion": "1.5.3",
        "worldLayout": "LinearHorizontal", "levels": levels,
        "defs": {
            "layers": [
                { "uid": 1, "tilesetDefUid": 9, "intGridValues": values, "autoRuleGroups": groups },
                { "uid": 2, "tilesetDefUid": 9 },
            ],
            "tilesets": [{
                "uid": 9, "identifier": "Tiles", "pxWid": 32, "pxHei": 32, "tileGridSize": 8,
                "cachedPixelData": { "opaqueTiles": "0001000000000000" },
            }],
        },
    })
}

fn walls_of(project: &mut Value, room: usize) -> &mut Value {
    &mut project["levels"][room]["layerInstances"][1]
}

fn written(project: &Value) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cave.ldtk");
    fs::write(&path, project.to_string()).unwrap();
    (folder, path)
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn level_of(project: &Value) -> Level {
    Level::open(written(project).1).unwrap()
}

fn stitched() -> Options {
    let mut options = Options::default();
    options.stitch = true;
    options
}

/// Each tile as `x,y:id`, row by row and then from the back, with its flips and its opacity.
fn tiles_of(layer: &Layer) -> Vec<String> {
    let [columns, rows] = layer.layout().size().map(|side| side as i32);
    let mut tiles = Vec::new();
    for row in -16..rows + 16 {
        for column in -16..columns + 16 {
            let decals = layer.decals(row, column..column + 1);
            let own = (layer.tile([column, row]), [0.0; 2], 1.0);
            for (tile, [x, y], opacity) in
                [own].into_iter().chain(decals.map(|it| (it.tile, it.offset.into(), it.opacity)))
            {
                let Some(id) = tile.id() else { continue };
                let side = layer.layout().tile_size().x;
                let (x, y) = (column as f32 * side + x, row as f32 * side + y);
                let across = if tile.flips().horizontal { "h" } else { "" };
                let down = if tile.flips().vertical { "v" } else { "" };
                let faint = if opacity < 1.0 { format!("@{opacity}") } else { String::new() };
                tiles.push(format!("{x},{y}:{id}{across}{down}{faint}"));
            }
        }
    }
    tiles
}

fn drawn(level: &Level) -> String {
    tiles_of(&level.layers[AUTO]).join(" ")
}

fn drawn_by(rules: &[Value], rows: &[&str]) -> String {
    drawn(&level_of(&project(rules, &[rows])))
}

/// Grass on a wall with nothing above it, and plain rock in any other wall.
fn grass_and_rock() -> [Value; 2] {
    let top = [0, -2000, 0, 0, 2000, 0, 0, 0, 0];
    [rule(10, &top, 1, json!({ "outOfBoundsValue": 1 })), rule(11, &[2000], 2, json!({}))]
}

#[test]
fn patterns_ask_for_values_groups_and_anything() {
    let drawn = |number| drawn_by(&[rule(10, &[number], 5, json!({}))], &[".123"]);
    assert_eq!(drawn(2), "16,0:5");
    assert_eq!(drawn(-2), "0,0:5 8,0:5 24,0:5");
    assert_eq!(drawn(2000), "8,0:5 16,0:5");
    assert_eq!(drawn(-2000), "0,0:5 24,0:5");
    assert_eq!(drawn(ANY), "8,0:5 16,0:5 24,0:5");
    assert_eq!(drawn(-ANY), "0,0:5");
}

#[test]
fn a_pattern_is_mirrored_and_sees_beyond_the_border_only_if_told_to() {
    let left_end = [0, 0, 0, -1, 1, 0, 0, 0, 0];
    let drawn = |settings| drawn_by(&[rule(10, &left_end, 5, settings)], &["11.1."]);
    assert_eq!(drawn(json!({})), "24,0:5");
    assert_eq!(drawn(json!({ "outOfBoundsValue": 0 })), "0,0:5 24,0:5");
    assert_eq!(drawn(json!({ "flipX": true })), "8,0:5h 24,0:5");
    assert_eq!(drawn(json!({ "flipX": true, "breakOnMatch": false })), "8,0:5h 24,0:5 24,0:5h");
    let top = rule(10, &[0, -1, 0, 0, 1, 0, 0, 0, 0], 5, json!({ "flipY": true }));
    assert_eq!(drawn_by(&[top], &[".", "1", "1", "."]), "0,8:5 0,16:5v");
}

#[test]
fn a_rule_hides_later_ones_if_it_says_so_or_its_tile_is_opaque() {
    let drawn = |tile, mut settings: Value| {
        settings["breakOnMatch"] = json!(tile == 4);
        drawn_by(&[rule(10, &[1], tile, settings), rule(11, &[1], 7, json!({}))], &["1"])
    };
    assert_eq!(drawn(4, json!({})), "0,0:4");
    assert_eq!(drawn(5, json!({})), "0,0:7 0,0:5");
    assert_eq!(drawn(3, json!({})), "0,0:3");
    assert_eq!(drawn(3, json!({ "alpha": 0.5 })), "0,0:7 0,0:3@0.5");
    assert_eq!(drawn(3, json!({ "tileXOffset": 2 })), "0,0:7 2,0:3");
    assert_eq!(drawn(4, json!({ "active": false })), "0,0:7");
}

#[test]
fn modulos_and_checkers_choose_cells() {
    let drawn = |settings| drawn_by(&[rule(10, &[1], 5, settings)], &["1111", "1111"]);
    assert_eq!(drawn(json!({ "xModulo": 3, "yModulo": 2, "yOffset": 1 })), "0,8:5 24,8:5");
    let board = "0,0:5 16,0:5 8,8:5 24,8:5";
    assert_eq!(drawn(json!({ "xModulo": 2, "checker": "Horizontal" })), board);
    assert_eq!(drawn(json!({ "yModulo": 2, "checker": "Vertical" })), board);
}

#[test]
fn a_stamp_lies_around_its_pivot_in_both_forms() {
    let drawn = |settings| drawn_by(&[rule(10, &[1], 0, settings)], &["..", ".1"]);
    let new = json!({ "tileMode": "Stamp", "tileRectsIds": [[1, 2, 5]], "pivotX": 1, "pivotY": 1 });
    assert_eq!(drawn(new), "0,0:1 8,0:2 0,8:5");
    let old = json!({ "tileMode": "Stamp", "tileIds": [1, 2], "pivotX": 0.5, "tileYOffset": 8 });
    assert_eq!(drawn(old), "4,16:1 12,16:2");
}

/// The expected tiles were computed in Node from LDtk's formulas.
#[test]
fn chance_noise_and_random_picks_are_those_of_javascript() {
    let drawn =
        |settings| drawn_by(&[rule(10, &[1], 5, settings)], &["............", "111111111111"]);
    assert_eq!(drawn(json!({ "chance": 0.4 })), "0,8:5 40,8:5 64,8:5 88,8:5");
    let noise = json!({ "perlinActive": true, "perlinSeed": 7_654_321, "perlinScale": 0.3 });
    assert_eq!(drawn(noise), "8,8:5 16,8:5 24,8:5 56,8:5 64,8:5 72,8:5");
    let picks =
        json!({ "xModulo": 3, "tileIds": [4, 5, 6], "tileRandomXMin": -3, "tileRandomXMax": 3 });
    assert_eq!(drawn(picks), "0,8:4 21,8:4 48,8:6 71,8:5");
}

#[test]
fn each_room_has_its_own_optional_rules_and_biome() {
    let mut project = project(&[], &[&["1"], &["1"], &["1"]]);
    let group = |uid: u32, biomes: Value, mode: u32| {
        json!({
            "uid": uid, "isOptional": uid == 1, "requiredBiomeValues": biomes,
            "biomeRequirementMode": mode,
            "rules": [rule(10 + uid, &[1], 4 + uid, json!({ "breakOnMatch": false }))],
        })
    };
    let both = json!(["Ice", "Cave"]);
    project["defs"]["layers"][0]["autoRuleGroups"] =
        json!([group(1, json!([]), 0), group(2, both.clone(), 0), group(3, both.clone(), 1)]);
    project["defs"]["layers"][0]["biomeFieldUid"] = json!(77);
    walls_of(&mut project, 0)["optionalRules"] = json!([1]);
    for (room, biome) in [Value::Null, json!("Cave"), both].into_iter().enumerate() {
        project["levels"][room]["fieldInstances"] =
            json!([{ "__identifier": "biome", "defUid": 77, "__value": biome }]);
    }
    let mut world = Level::open_with(written(&project).1, &stitched()).unwrap();
    assert_eq!(drawn(&world), "0,0:5 8,0:6 16,0:7 16,0:6");
    for (value, expected) in [(0, ""), (1, "0,0:5 8,0:6 16,0:7 16,0:6")] {
        for column in 0..3 {
            world.set_value(WALLS, [column, 0], value).unwrap();
        }
        assert_eq!(drawn(&world), expected);
    }
}

#[test]
fn a_layer_reads_another_and_gives_way_to_painted_tiles() {
    let mut project = project(&[], &[&["111"]]);
    project["defs"]["layers"].as_array_mut().unwrap().push(json!({
        "uid": 3, "tilesetDefUid": 9, "autoSourceLayerDefUid": 1, "autoTilesKilledByOtherLayerUid": 2,
        "autoRuleGroups": [{ "uid": 51, "rules": [rule(10, &[1], 5, json!({}))] }],
    }));
    let layers = project["levels"][0]["layerInstances"].as_array_mut().unwrap();
    layers[0]["gridTiles"] = json!([{ "px": [0, 0], "t": 1 }]);
    layers.push(json!({
        "__identifier": "Rock", "__type": "AutoLayer", "layerDefUid": 3, "__gridSize": 8,
        "__cWid": 3, "__cHei": 1,
    }));
    let (_folder, path) = written(&project);
    let mut editor = open(&path);
    assert_eq!(tiles_of(&editor.level().layers[0]), ["8,0:5", "16,0:5"]);
    paint(&mut editor, art(PAINT, 2), &[[2, 0]]);
    assert_eq!(tiles_of(&editor.level().layers[0]), ["8,0:5"]);
    editor.save().unwrap();
}

#[test]
fn damaged_rules_cost_a_warning_and_extreme_ones_run() {
    let level = level_of(&project(&[rule(10, &[1], 5, json!({ "size": 3 }))], &[&["1"]]));
    assert!(level.source.warnings.iter().any(|it| it.contains("rule 10")));
    let extreme = json!({
        "xModulo": 0, "tileXOffset": 1e30, "tileRandomYMin": 1e12, "tileRandomYMax": -1e12,
        "tileMode": "Stamp", "tileRectsIds": [[0, u32::MAX], []], "pivotY": -1e300,
        "perlinActive": true, "perlinOctaves": 1e9, "perlinScale": 1e300, "perlinSeed": 1e300,
    });
    let mut level = level_of(&project(&[rule(10, &[1], 5, extreme)], &[&["11", "11"]]));
    level.set_value(WALLS, [0, 0], 0).unwrap();
}

#[test]
fn a_game_breaks_a_wall_and_learns_what_to_draw() {
    let mut level = level_of(&project(&grass_and_rock(), &[&["..", "1.", "1."]]));
    assert_eq!(drawn(&level), "0,8:1 0,16:2");
    let changed = level.set_value(WALLS, [0, 1], 0).unwrap();
    assert_eq!(changed, [(WALLS, [0, 1].into()), (AUTO, [0, 1].into()), (AUTO, [0, 2].into())]);
    assert_eq!((drawn(&level).as_str(), level.grid.tile([0, 1])), ("0,16:1", Tile::EMPTY));
    level.set_value(WALLS, [1, 0], 2).unwrap();
    assert_eq!((drawn(&level).as_str(), level.grid.tile([1, 0])), ("8,0:2 0,16:1", Tile::SOLID));

    let before = level.clone();
    assert_eq!(level.set_value(WALLS, [1, 0], 2).unwrap(), []);
    for (layer, cell, value) in
        [(AUTO, [0, 0], 1), (9, [0, 0], 1), (WALLS, [2, 0], 1), (WALLS, [0, 0], 4)]
    {
        assert!(level.set_value(layer, cell, value).is_err());
    }
    assert_eq!(level, before);
}

#[test]
fn a_stitched_world_knows_the_values_that_no_room_uses() {
    let project = project(&grass_and_rock(), &[&["1"], &["1"]]);
    let mut world = Level::open_with(written(&project).1, &stitched()).unwrap();
    world.set_value(WALLS, [1, 0], 3).unwrap();
    assert!(world.grid.tile([1, 0]).tags().contains(tilehit_levels::WATER));
}

/// A project whose last tile is out of date.
fn with_stored_tiles() -> Value {
    let mut project = project(&grass_and_rock(), &[&["......", "......", "1....1"]]);
    walls_of(&mut project, 0)["autoLayerTiles"] =
        json!([entry(1, 10, [0, 2]), entry(7, 10, [5, 2])]);
    project
}

fn entry(tile: u32, rule: u32, [column, row]: [u32; 2]) -> Value {
    json!({
        "px": [column * 8, row * 8], "src": [tile % 4 * 8, tile / 4 * 8], "f": 0, "t": tile,
        "d": [rule, row * 6 + column], "a": 1,
    })
}

/// That project with a wall in the cell (0, 1).
fn with_one_more_wall() -> Value {
    let mut project = with_stored_tiles();
    walls_of(&mut project, 0)["intGridCsv"][6] = json!(1);
    walls_of(&mut project, 0)["autoLayerTiles"] =
        json!([entry(2, 11, [0, 2]), entry(1, 10, [0, 1]), entry(7, 10, [5, 2])]);
    project
}

#[test]
fn a_painted_wall_is_drawn_at_once_undone_in_one_step_and_saved_with_its_tiles() {
    let (_folder, path) = written(&with_stored_tiles());
    let mut editor = open(&path);
    let before = editor.level().clone();
    editor.paint = WALL;
    editor.drag(middle(&editor, [0, 1]), Tool::Brush);
    assert_eq!(drawn(editor.level()), "0,8:1 0,16:2 40,16:7");
    editor.release().unwrap();
    editor.undo();
    assert_eq!(*editor.level(), before);
    editor.redo();
    editor.save().unwrap();
    assert_eq!(read_json(&path), with_one_more_wall());
    assert_eq!(open(&path).level(), editor.level());
}

#[test]
fn the_tiles_follow_a_grid_that_was_changed_without_the_editor() {
    let (_folder, path) = written(&with_stored_tiles());
    let mut file = LevelFile::open(&path, &Options::default()).unwrap();
    let mut level = file.level().clone();
    level.grid.set([0, 1], Tile::SOLID).unwrap();
    file.save(&level).unwrap();
    assert_eq!(read_json(&path), with_one_more_wall());
}

#[test]
fn a_null_list_stays_null() {
    let (_folder, path) = written(&project(&grass_and_rock(), &[&["..", "1."]]));
    let mut editor = open(&path);
    paint(&mut editor, WALL, &[[1, 1]]);
    editor.save().unwrap();
    let expected = project(&grass_and_rock(), &[&["..", "11"]]);
    assert_eq!(read_json(&path), expected);
}

#[test]
fn a_merge_gives_the_art_of_the_merged_values_without_a_conflict() {
    let (_folder, path) = written(&project(&grass_and_rock(), &[&["..", "..", "1."]]));
    let mut editor = open(&path);
    paint(&mut editor, WALL, &[[0, 1]]);
    paint(&mut editor, WALL, &[[1, 2]]);
    let theirs = project(&grass_and_rock(), &[&["2.", "..", ".2"]]);
    fs::write(&path, format!("{theirs:#}")).unwrap();
    editor.reload().unwrap();
    assert!(!editor.has_conflict());
    assert_eq!(drawn(editor.level()), "0,0:2 0,8:2 8,16:1");
    editor.save().unwrap();
    assert_eq!(read_json(&path), project(&grass_and_rock(), &[&["2.", "1.", ".2"]]));
}

#[test]
fn a_merge_keeps_the_tiles_that_an_edit_has_brought_up_to_date() {
    let (_folder, path) = written(&with_stored_tiles());
    let mut editor = open(&path);
    paint(&mut editor, WALL, &[[5, 1]]);
    paint(&mut editor, Paint::Collision(Tile::EMPTY), &[[5, 1]]);
    fs::write(&path, format!("{:#}", with_one_more_wall())).unwrap();
    editor.reload().unwrap();
    assert_eq!(drawn(editor.level()), "0,8:1 0,16:2 40,16:1");
}

#[test]
fn a_merge_keeps_a_wall_whose_generated_tile_is_solid_too() {
    let mut project = project(&grass_and_rock(), &[&["..", "..", "1."]]);
    let tags = json!([{ "enumValueId": "Solid", "tileIds": [1, 2] }]);
    project["defs"]["tilesets"][0]["enumTags"] = tags;
    let (_folder, path) = written(&project);
    let mut editor = open(&path);
    paint(&mut editor, WALL, &[[1, 0]]);
    fs::write(&path, format!("{project:#}")).unwrap();
    editor.reload().unwrap();
    assert_eq!(editor.level().grid.tile([1, 0]), Tile::SOLID);
    assert_eq!(drawn(editor.level()), "8,0:2 0,16:1");
}

#[test]
fn any_edits_to_a_world_show_what_its_files_then_give() {
    let vine = json!({
        "tileMode": "Stamp", "tileRectsIds": [[4, 5, 6, 9]], "pivotX": 0.5, "chance": 0.6,
        "flipX": true, "breakOnMatch": false, "tileRandomYMin": -6, "tileRandomYMax": 6,
    });
    let [grass, rock] = grass_and_rock();
    let rules = [rule(9, &[0, 0, 0, 0, 1, -1, 0, 0, 0], 0, vine), grass, rock];
    for seed in 0..12 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut project = project(&rules, &[&["......"; 5], &["......"; 5]]);
        for room in 0..2 {
            walls_of(&mut project, room)["autoLayerTiles"] = json!([]);
        }
        let (_folder, path) = written(&project);
        let mut editor = Editor::open(&path, &stitched()).unwrap();
        for step in 1..=30 {
            let cells = [(); 2].map(|()| [rng.i32(0..12), rng.i32(0..5)]);
            match rng.u8(0..8) {
                0 => paint(&mut editor, Paint::Collision(Tile::EMPTY), &cells),
                1 => editor.undo(),
                2 => {
                    editor.select(cells[0], cells[1]);
                    stroke(&mut editor, Tool::Select, &[cells[0], [rng.i32(0..12), 2]]);
                    editor.cancel();
                }
                3 => {
                    editor.select(cells[0], cells[1]);
                    editor.flip(Flip::Horizontal);
                    editor.cancel();
                }
                _ => paint(&mut editor, WALL, &cells),
            }
            if step % 10 != 0 {
                continue;
            }
            editor.save().unwrap();
            let stored = Level::open_with(&path, &stitched()).unwrap();
            let mut saved = read_json(&path);
            forget_tiles(&mut saved);
            let afresh = Level::open_with(written(&saved).1, &stitched()).unwrap();
            assert_eq!(drawn(editor.level()), drawn(&stored), "seed {seed}");
            assert_eq!(drawn(editor.level()), drawn(&afresh), "seed {seed}");
        }
    }
}

/// Calls `visit` with each layer in a project or a level's file.
fn for_each_layer(json: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match json {
        Value::Object(object) if object.contains_key("autoLayerTiles") => visit(json),
        Value::Object(object) => object.values_mut().for_each(|it| for_each_layer(it, visit)),
        Value::Array(items) => items.iter_mut().for_each(|it| for_each_layer(it, visit)),
        _ => {}
    }
}

fn forget_tiles(json: &mut Value) {
    for_each_layer(json, &mut |layer| layer["autoLayerTiles"] = Value::Null);
}

/// A copy of LDtk's samples in which each file was changed, and the folder of the originals.
fn changed_samples(change: impl Fn(&mut Value)) -> Option<(TempDir, PathBuf)> {
    let files = files_in(Path::new(&std::env::var_os("TILEHIT_CORPUS")?));
    let Some(sample) = files.iter().find(|it| it.ends_with("SeparateLevelFiles.ldtk")) else {
        println!("SKIPPED: the corpus has none of LDtk's samples");
        return None;
    };
    let copy = copy_of(sample.parent()?);
    for path in files_in(copy.path()).iter().filter(|path| is_of_ldtk(path)) {
        let mut json = read_json(path);
        // Older versions of LDtk run some rules otherwise.
        if json.get("jsonVersion").is_some_and(|version| version != "1.5.3") {
            fs::remove_file(path).unwrap();
            continue;
        }
        change(&mut json);
        fs::write(path, json.to_string()).unwrap();
    }
    Some((copy, sample.parent()?.to_owned()))
}

fn is_of_ldtk(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "ldtk" || it == "ldtkl")
}

fn projects_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    files_in(folder).into_iter().filter(|path| path.extension() == Some("ldtk".as_ref()))
}

fn lenient() -> Options {
    let mut options = Options::default();
    options.allow_no_collision = true;
    options
}

#[test]
fn the_rules_give_all_the_tiles_of_ldtks_samples() {
    let Some((copy, originals)) = changed_samples(forget_tiles) else { return };
    let mut count = 0;
    for path in projects_in(copy.path()) {
        let original = originals.join(path.strip_prefix(copy.path()).unwrap());
        let [ours, theirs] =
            [&path, &original].map(|it| Project::open_with(it, &lenient()).unwrap());
        for (ours, theirs) in ours.rooms.iter().zip(&theirs.rooms) {
            assert_eq!(ours.level.layers.len(), theirs.level.layers.len(), "{original:?}");
            for (layer, stored) in ours.level.layers.iter().zip(&theirs.level.layers) {
                assert!(layer == stored, "{original:?}, {}, {}", ours.name, layer.name);
                if layer.role == Role::Generated {
                    count += tiles_of(layer).len();
                }
            }
        }
    }
    println!("{count} tiles");
    let mut stored = 0;
    for path in files_in(copy.path()).iter().filter(|path| is_of_ldtk(path)) {
        let mut original = read_json(&originals.join(path.strip_prefix(copy.path()).unwrap()));
        for_each_layer(&mut original, &mut |it| {
            stored += it["autoLayerTiles"].as_array().unwrap().len()
        });
    }
    assert!(count > 0 && count == stored, "of {stored}");
}

/// Every value is changed and every tile removed. Putting the values back must give LDtk's own lists.
#[test]
fn saving_writes_the_lists_of_ldtks_samples() {
    let spoil = |layer: &mut Value| {
        layer["autoLayerTiles"] = json!([]);
        for value in layer["intGridCsv"].as_array_mut().unwrap() {
            *value = json!(u8::from(*value == 0));
        }
    };
    let Some((copy, originals)) = changed_samples(|it| for_each_layer(it, &mut { spoil })) else {
        return;
    };
    let original_of = |path: &Path| originals.join(path.strip_prefix(copy.path()).unwrap());
    for path in projects_in(copy.path()) {
        let mut rooms =
            Project::open_with(original_of(&path), &lenient()).unwrap().rooms.into_iter();
        let restore = |_: Option<&str>, mut level: Level| {
            for (index, layer) in rooms.next()?.level.layers.iter().enumerate() {
                if !matches!(layer.role, Role::Values | Role::Collision) {
                    continue;
                }
                for cell in layer.layout().cells() {
                    level.set_value(index, cell, layer.tile(cell).id().unwrap_or(0)).unwrap();
                }
            }
            Some(level)
        };
        LevelFile::open(&path, &lenient()).unwrap().change_each_level(restore).unwrap();
    }
    for path in files_in(copy.path()).iter().filter(|path| is_of_ldtk(path)) {
        assert!(read_json(path) == read_json(&original_of(path)), "{:?}", path.file_name());
    }
}

#[test]
fn erasing_a_wall_spares_a_value_of_another_layer_that_does_not_collide() {
    let mut json = project(&[], &[&["11"]]);
    let mut extras = walls_of(&mut json, 0).clone();
    (extras["__identifier"], extras["layerDefUid"]) = (json!("Extras"), json!(3));
    extras["intGridCsv"] = json!([1, 2]);
    json["levels"][0]["layerInstances"].as_array_mut().unwrap().push(extras);
    let values =
        json!([{"value": 1, "identifier": "flowers"}, {"value": 2, "identifier": "spikes"}]);
    json["defs"]["layers"].as_array_mut().unwrap().push(json!({"uid": 3, "intGridValues": values}));
    let (_folder, path) = written(&json);

    let mut editor = open(&path);
    paint(&mut editor, Paint::Collision(Tile::EMPTY), &[[0, 0], [1, 0]]);
    editor.save().unwrap();
    let layers = &read_json(&path)["levels"][0]["layerInstances"];
    assert_eq!(
        [&layers[1]["intGridCsv"], &layers[2]["intGridCsv"]],
        [&json!([0, 0]), &json!([1, 0])]
    );
}
