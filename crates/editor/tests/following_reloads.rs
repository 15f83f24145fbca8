//! Our work stays what it was when the artist's new version numbers tiles anew, moves the content, or
//! changes what the work is made from. The tests look at the saved file's text.

mod support;

use std::fs;

use serde_json::{Value as Json, json};
use support::desk::Desk;
use support::one_row::{MOSS, SHEET, THINGS, one_row};
use support::{art, middle, paint, stroke};
use tilehit::Tile;
use tilehit_editor::{Editor, Keep, Paint, Reload, Tool};
use tilehit_levels::{Entity, EntityKind, Level, Options, Topic, Value};

const GATE: &str = "00000000-0000-4000-a000-000000000005";

fn dungeon() -> Desk {
    Desk::with_sample("dungeon.ldtk", &[])
}

/// The value of a field of one of the first level's entities.
fn field(project: &mut Json, entity: usize, field: usize) -> &mut Json {
    let entities = &mut project["levels"][0]["layerInstances"][0]["entityInstances"];
    &mut entities[entity]["fieldInstances"][field]["__value"]
}

fn artist_changes(desk: &mut Desk, change: impl FnOnce(&mut Json)) -> Reload {
    let mut project = desk.json();
    change(&mut project);
    fs::write(&desk.path, project.to_string()).unwrap();
    desk.editor.reload().unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "there is no {part} in {text}");
}

#[test]
fn paint_the_brush_and_the_clipboard_follow_a_sheet_that_gets_wider() {
    let mut desk = one_row();
    // The second tile of the second row is number 9 with seven columns, and number 10 with eight.
    paint(&mut desk.editor, art(0, 9), &[[1, 0]]);
    desk.editor.select([1, 0], [1, 0]);
    desk.editor.copy();
    desk.editor.cancel();
    let wider = SHEET.replace("28", "32").replace("\"7\"", "\"8\"");
    assert_eq!(desk.artist_replaces(SHEET, &wider), Reload::Merged);
    stroke(&mut desk.editor, Tool::Brush, &[[2, 0]]);
    desk.editor.paste(middle(&desk.editor, [3, 0]));
    assert_has(&desk.save_without_sidecar(), "1,10,10,10");
}

#[test]
fn paint_follows_a_tileset_that_is_renamed_and_renumbered_at_once() {
    let mut desk = one_row();
    paint(&mut desk.editor, art(0, 9), &[[1, 0]]);
    desk.replace_in_file("1,0,0,0", "41,0,0,0");
    desk.artist_replaces(r#"firstgid="1" name="meadow""#, r#"firstgid="41" name="field""#);
    assert_has(&desk.save_without_sidecar(), "41,49,0,0");
}

#[test]
fn paint_in_a_layer_that_the_artist_has_deleted_is_asked_about_and_brings_the_layer_back() {
    let mut desk = one_row();
    paint(&mut desk.editor, art(1, 9), &[[1, 0]]);
    assert_eq!(desk.artist_replaces(MOSS, ""), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    assert_has(&desk.save_without_sidecar(), &MOSS.replace("0,0,0,0", "0,9,0,0"));
}

#[test]
fn a_deleted_layer_that_undoing_brings_back_has_all_that_it_had() {
    for layer in [MOSS, THINGS] {
        let mut desk = one_row();
        desk.artist_replaces(layer, "");
        desk.editor.undo();
        desk.crash_and_recover();
        let text = desk.save_without_sidecar();
        assert_has(&text, &layer[..=layer.find('>').unwrap()]);
        assert_has(&text, r#"<property name="z" value="3"/>"#);
        assert_has(&text, r#"template="chest.tx""#);
    }
}

#[test]
fn a_copy_follows_a_template_that_is_renamed() {
    let mut desk = one_row();
    desk.copy([0, 0], [0, 0], [2, 0]);
    let folder = desk.folder.path();
    fs::rename(folder.join("chest.tx"), folder.join("box.tx")).unwrap();
    desk.artist_replaces("chest.tx", "box.tx");
    assert_eq!(desk.save_without_sidecar().matches(r#"template="box.tx""#).count(), 2);
}

#[test]
fn a_value_follows_its_new_name_in_an_enum_that_has_also_grown() {
    let mut desk = dungeon();
    desk.set("2", "kind", Value::Text("Slug".into()));
    desk.replace_in_file("\"Slug\"", "\"Snail\"");
    artist_changes(&mut desk, |project| {
        let values = project["defs"]["enums"][0]["values"].as_array_mut().unwrap();
        values.insert(0, json!({"id": "Rat", "tileRect": null, "color": 255}));
    });
    desk.save_without_sidecar();
    assert_eq!(field(&mut desk.json(), 1, 0), "Snail");
}

#[test]
fn a_value_that_its_enum_has_lost_is_not_saved() {
    let mut desk = dungeon();
    desk.artist_replaces("\"Slug\"", "\"Snail\"");
    desk.editor.undo();
    assert_has(&desk.editor.save().unwrap_err().to_string(), "no longer have \"Slug\"");
    assert_eq!(field(&mut desk.json(), 2, 0), "Snail");
}

#[test]
fn an_entity_that_we_keep_has_the_points_that_only_the_artist_has_changed() {
    let mut desk = dungeon();
    desk.set("2", "speed", Value::Float(4.0));
    let patrol = json!([{"cx": 1, "cy": 2}]);
    artist_changes(&mut desk, |project| field(project, 1, 3).clone_from(&patrol));
    desk.editor.resolve(Keep::Mine).unwrap();
    desk.save_without_sidecar();
    assert_eq!(*field(&mut desk.json(), 1, 3), patrol);
    assert_eq!(field(&mut desk.json(), 1, 1).as_f64(), Some(4.0));
}

#[test]
fn a_reference_to_what_the_other_side_has_deleted_is_asked_about() {
    let enemy = GATE.replace("005", "003");
    let mut desk = dungeon();
    desk.set("4", "opens", Value::Reference(enemy.clone()));
    let reload = artist_changes(&mut desk, |project| {
        let entities = &mut project["levels"][0]["layerInstances"][0]["entityInstances"];
        entities.as_array_mut().unwrap().remove(2);
    });
    assert_eq!(reload, Reload::Conflict);

    let mut desk = dungeon();
    desk.delete("3");
    let reload =
        artist_changes(&mut desk, |project| field(project, 3, 0)["entityIid"] = json!(enemy));
    assert_eq!(reload, Reload::Conflict);
}

#[test]
fn a_saved_edit_that_was_taken_back_is_asked_about_when_it_returns() {
    for (keep, expected) in [(Keep::Mine, ">1,0,0,2<"), (Keep::Theirs, ">1,9,0,2<")] {
        let mut desk = one_row();
        paint(&mut desk.editor, art(0, 9), &[[1, 0]]);
        let held_by_artist = desk.save_without_sidecar();
        desk.editor.undo();
        desk.save();
        fs::write(&desk.path, held_by_artist).unwrap();
        assert_eq!(desk.artist_replaces("1,9,0,0", "1,9,0,2"), Reload::Conflict);
        desk.editor.resolve(keep).unwrap();
        assert_has(&desk.save_without_sidecar(), expected);
    }
}

#[test]
fn a_tile_object_follows_a_sheet_that_gets_wider() {
    let mut desk = one_row();
    desk.artist_replaces(r#"template="chest.tx" x="0" y="0""#, r#"gid="9" x="0" y="16""#);
    desk.copy([0, 0], [0, 0], [2, 0]);
    desk.replace_in_file(r#"gid="9""#, r#"gid="10""#);
    desk.artist_replaces(SHEET, &SHEET.replace("28", "32").replace("\"7\"", "\"8\""));
    assert_eq!(desk.save_without_sidecar().matches(r#" gid="10""#).count(), 2);

    desk.delete("2");
    assert_eq!(desk.artist_replaces(r#" gid="10""#, r#" gid="11""#), Reload::Conflict);
}

#[test]
fn paint_stays_in_its_cell_of_a_layer_that_gets_an_offset_or_a_name() {
    for offset in [16, 4] {
        let mut desk = one_row();
        paint(&mut desk.editor, art(1, 9), &[[2, 0]]);
        let moved = format!(r#"name="Moss" offsetx="{offset}""#);
        assert_eq!(desk.artist_replaces(r#"name="Moss""#, &moved), Reload::Merged);
        assert_has(&desk.save_without_sidecar(), ">0,0,9,0<");
    }
    let mut desk = one_row();
    desk.editor.paint = art(1, 9);
    desk.artist_replaces("Moss", "Ivy");
    stroke(&mut desk.editor, Tool::Brush, &[[2, 0]]);
    assert_has(&desk.save_without_sidecar(), ">0,0,9,0<");
}

#[test]
fn paint_follows_content_that_has_moved_within_the_same_size() {
    let row =
        |first: u32| (first..first + 20).map(|id| id.to_string()).collect::<Vec<_>>().join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="20" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" {SHEET}/>
<layer name="Walls" width="20" height="1"><data encoding="csv">{}</data></layer></map>"#,
        row(3)
    );
    let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
    paint(&mut desk.editor, art(0, 28), &[[4, 0]]);
    assert_eq!(desk.artist_replaces(&row(3), &row(1)), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    assert_has(&desk.save_without_sidecar(), ",6,28,8,");
}

#[test]
fn paint_with_a_tile_that_a_collection_has_lost_is_asked_about() {
    let mut desk = one_row();
    let tile = |id| {
        format!(r#"<tile id="{id}"><image source="meadow.png" width="16" height="16"/></tile>"#)
    };
    let collection = format!(
        r#"name="meadow" tilewidth="16" tileheight="16" columns="0">{}</tileset>"#,
        [0, 1, 2].map(tile).concat()
    );
    desk.artist_replaces(&format!("{SHEET}/>"), &collection);
    paint(&mut desk.editor, art(1, 2), &[[2, 0]]);
    assert_eq!(desk.artist_replaces(&tile(1), ""), Reload::Conflict);
}

#[test]
fn a_wall_and_a_spawn_in_one_cell_of_a_teeworlds_map_are_a_conflict() {
    for (keep, tile, spawns) in [(Keep::Mine, Tile::SOLID, 0), (Keep::Theirs, Tile::EMPTY, 1)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.map");
        let level = Level::read(b"....\n####", &Options::default(), |_| unreachable!()).unwrap();
        Editor::new(level).save_as(&path).unwrap();
        let [mut ours, mut artist] = [(); 2].map(|()| support::open(&path));
        paint(&mut ours, Paint::Collision(Tile::SOLID), &[[1, 0]]);
        paint(
            &mut artist,
            Paint::Entity(Entity::new(EntityKind::Spawn, [0.0; 2]).into()),
            &[[1, 0]],
        );
        artist.save().unwrap();

        assert_eq!(ours.reload().unwrap(), Reload::Conflict);
        ours.resolve(keep).unwrap();
        ours.save().unwrap();
        let saved = Level::open(&path).unwrap();
        assert_eq!((saved.grid.tile([1, 0]), saved.spawns().count()), (tile, spawns));
        assert!(!path.with_added_extension("tilehit.toml").exists());
    }
}

#[test]
fn a_new_entity_follows_the_size_the_pivot_and_the_defaults_of_its_definition() {
    let mut desk = dungeon();
    let player = desk.editor.level().entity_definitions()[0].clone();
    desk.delete("Player");
    paint(&mut desk.editor, Paint::Entity(player.into()), &[[5, 1]]);
    let foot = desk.entity("Player").aabb().max().y;
    artist_changes(&mut desk, |project| {
        let player = &mut project["defs"]["entities"][0];
        (player["height"], player["pivotY"]) = (json!(32), json!(0));
        player["fieldDefs"][0]["defaultOverride"]["params"] = json!([7]);
    });
    desk.save_without_sidecar();
    let player = desk.entity("Player");
    assert_eq!((player.aabb().min().y, player.size.y), (foot, 32.0));
    assert_eq!(player.properties.get("life"), &Value::Int(7));
}

const PROJECT: &str = r#"{"propertyTypes":[
    {"name":"Bat","members":[{"name":"side","type":"string","propertyType":"Side","value":"left"},{"name":"life","type":"int","value":5}]},
    {"name":"Patrol","members":[{"name":"route","type":"object","value":0}]}]}"#;

#[test]
fn a_member_of_a_class_is_written_with_its_type_and_only_if_it_is_changed() {
    let mut desk = one_row();
    fs::write(desk.folder.path().join("game.tiled-project"), PROJECT).unwrap();
    desk.editor = support::open(&desk.path);
    desk.change("1", |chest| chest.class = "Bat".into());
    desk.set("1", "side", Value::Text("right".into()));
    let text = desk.save_without_sidecar();
    assert_has(&text, r#"<property name="side" propertytype="Side" value="right"/>"#);
    assert!(!text.contains("life"), "{text}");
}

#[test]
fn a_reference_within_a_class_in_json_follows_a_copy() {
    let patrol =
        json!({"name": "patrol", "type": "class", "propertytype": "Patrol", "value": {"route": 2}});
    let objects = json!([
        {"id": 1, "name": "guard", "x": 8, "y": 8, "properties": [patrol]},
        {"id": 2, "name": "route", "x": 24, "y": 8},
    ]);
    let map = json!({"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, "nextobjectid": 3, "layers": [
        {"type": "tilelayer", "name": "Walls", "width": 4, "height": 1, "data": [0, 0, 0, 0]},
        {"type": "objectgroup", "name": "Things", "objects": objects},
    ]});
    let files = [("a.tmj", &*map.to_string()), ("game.tiled-project", PROJECT)];
    let mut desk = Desk::with_files(&files, "a.tmj", &[]);
    desk.copy([0, 0], [1, 0], [3, 0]);
    desk.save_without_sidecar();
    assert_eq!(
        desk.json()["layers"][1]["objects"][2]["properties"][0]["value"],
        json!({"route": 4})
    );
}

#[test]
fn a_saved_resize_outlasts_another_files_change_and_then_being_saved_over() {
    let mut desk = one_row();
    let held_by_artist = desk.text();
    paint(&mut desk.editor, art(0, 9), &[[1, 0]]);
    desk.editor.add_margins([1, 0, 0, 0]).unwrap();
    desk.save();
    let template = desk.folder.path().join("chest.tx");
    fs::write(&template, fs::read_to_string(&template).unwrap().replace("coin", "gem")).unwrap();
    assert_eq!(desk.editor.reload().unwrap(), Reload::Replaced);

    fs::write(&desk.path, held_by_artist.replace("1,0,0,0", "1,0,0,2")).unwrap();
    desk.editor.resolve(Keep::Mine).unwrap();
    assert_has(&desk.save_without_sidecar(), "0,1,9,0,2");
}

#[test]
fn a_selection_takes_along_tiles_that_are_translucent_or_off_the_grid() {
    let project = r#"{"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1}],"tilesets":[{"uid":2,"pxWid":32,"pxHei":16,"tileGridSize":16}]},
        "levels":[{"pxWid":64,"pxHei":16,"layerInstances":[{"__type":"Tiles","__identifier":"Mist","__cWid":4,"__cHei":1,"__gridSize":16,"layerDefUid":1,"__tilesetDefUid":2,
        "gridTiles":[{"px":[4,0],"src":[16,0],"f":0,"t":1,"d":[0],"a":0.5}]}]}]}"#;
    let mut desk = Desk::with_files(&[("a.ldtk", project)], "a.ldtk", &[]);
    desk.editor.select([0, 0], [3, 0]);
    desk.editor.flip(tilehit_editor::Flip::Horizontal);
    desk.editor.cancel();
    desk.editor.save().unwrap();
    let tile = &desk.json()["levels"][0]["layerInstances"][0]["gridTiles"][0];
    assert_eq!([&tile["px"], &tile["f"], &tile["a"]], [&json!([44, 0]), &json!(1), &json!(0.5)]);
}

#[test]
fn both_sides_keep_their_changes_to_the_order_of_the_layers() {
    let layer = |id: u32| {
        format!(
            r#"<layer id="{id}" name="L{id}" width="4" height="1"><data encoding="csv">1,0,0,0</data></layer>"#
        )
    };
    for saves_first in [false, true] {
        let map = one_row().text().replace(MOSS, &[MOSS, &layer(7), &layer(8)].concat());
        let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
        desk.editor.swap_layers(0, 1).unwrap();
        if saves_first {
            desk.save();
        }
        desk.artist_replaces(&(layer(7) + &layer(8)), &(layer(8) + &layer(7)));
        let text = desk.save_without_sidecar();
        assert!(["Moss", "Walls", "L8", "L7"].map(|name| text.find(name)).is_sorted(), "{text}");
    }
}

#[test]
fn references_keep_their_targets_when_both_sides_have_used_one_id() {
    let mut desk = one_row();
    let door = Entity::new(EntityKind::Other, [40.0, 8.0]);
    paint(&mut desk.editor, Paint::Entity(door.into()), &[[2, 0]]);
    desk.set("1", "opens", Value::Reference("2".into()));
    desk.change("1", |chest| chest.position = [8.0, 8.0].into());
    desk.editor.select([0, 0], [0, 0]);
    desk.editor.copy();
    let theirs = r#"<object id="1" template="chest.tx" x="0" y="0"><properties><property name="guard" type="object" value="2"/></properties></object><object id="2" name="boss" x="56" y="8"/>"#;
    desk.replace_in_file(r#"<object id="1" template="chest.tx" x="0" y="0"/>"#, theirs);
    desk.editor.resolve(Keep::Mine).unwrap();
    desk.editor.paste(middle(&desk.editor, [1, 0]));
    let text = desk.save_without_sidecar();
    assert_eq!(text.matches(r#"name="opens" type="object" value="3""#).count(), 2, "{text}");
    assert!(text.contains(r#"name="guard" type="object" value="2""#), "{text}");
}

#[test]
fn a_deleted_layer_comes_back_whole_in_a_copy_too() {
    let mut desk = one_row();
    desk.artist_replaces(MOSS, "");
    desk.path.set_file_name("b.tmx");
    desk.editor.save_as(&desk.path).unwrap();
    desk.editor.undo();
    assert!(desk.save_without_sidecar().contains(MOSS));
}

#[test]
fn collision_that_was_given_to_a_tile_follows_its_tileset() {
    let wider = SHEET.replace(r#"tilecount="28" columns="7""#, r#"tilecount="32" columns="8""#);
    for (sheet, cells) in [(wider, "10,9,0,0"), (SHEET.replace("meadow", "field"), "9,8,0,0")] {
        for saves_first in [false, true] {
            let map = one_row().text().replace("1,0,0,0", "9,8,0,0");
            let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
            desk.editor.set_tile_collision(0, 9, Tile::DEATH, &[]).unwrap();
            if saves_first {
                desk.save();
            }
            desk.replace_in_file("9,8,0,0", cells);
            desk.artist_replaces(SHEET, &sheet);
            desk.save();
            let level = desk.reopened();
            assert_eq!([0, 1].map(|it| level.grid.tile([it, 0])), [Tile::DEATH, Tile::SOLID]);
            assert!(!desk.sidecar().unwrap().contains("[[cells]]"));
        }
    }
}

#[test]
fn a_meaning_follows_a_layer_that_is_renamed() {
    for saves_first in [false, true] {
        let mut desk = one_row();
        desk.editor.set_meaning(&Topic::Layer("Walls".into()), Tile::DEATH.into()).unwrap();
        if saves_first {
            desk.save();
        }
        desk.artist_replaces(r#""Walls""#, r#""Platforms""#);
        desk.save();
        assert_eq!(desk.reopened().grid.tile([0, 0]), Tile::DEATH);
        assert!(!desk.sidecar().unwrap().contains("Walls"));
    }
}

#[test]
fn a_rules_file_that_no_longer_fits_its_level_is_warned_of() {
    let mut desk = one_row();
    paint(&mut desk.editor, Paint::Collision(Tile::DEATH), &[[2, 0]]);
    desk.save();
    let wider =
        desk.text().replace(r#"width="4""#, r#"width="5""#).replace(r#""csv">"#, r#""csv">0,"#);
    fs::write(&desk.path, wider).unwrap();
    assert!(desk.reopened().source.warnings[0].contains("when the level had 4 x 1 cells"));
}

#[test]
fn undoing_a_reload_takes_back_any_change_to_an_object() {
    let object = r#"<object id="1" gid="2" x="16" y="16" width="16" height="16"/>"#;
    let layers = |first: &str, second: &str| {
        format!(
            r#"<objectgroup id="3" name="A">{first}</objectgroup><objectgroup id="9" name="B">{second}</objectgroup>"#
        )
    };
    for changed in [
        layers(&object.replace("/>", r#" rotation="90"/>"#), ""),
        layers(&object.replace(r#"gid="2""#, r#"gid="2147483651""#), ""),
        layers(&object.replace("/>", r#" visible="0"/>"#), ""),
        layers("", object),
    ] {
        let map = one_row().text().replace(THINGS, &layers(object, ""));
        let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
        desk.artist_replaces(&layers(object, ""), &changed);
        desk.editor.undo();
        let text = desk.save_without_sidecar();
        assert_eq!(text.matches("<object ").count(), 1);
        assert!(text.find(object).is_some_and(|it| Some(it) < text.find(r#"name="B""#)), "{text}");
    }
}

#[test]
fn an_object_that_we_saved_and_the_artist_renamed_stays_one_object() {
    let mut desk = one_row();
    let mut door = Entity::new(EntityKind::Other, [40.0, 8.0]);
    door.name = "door".into();
    paint(&mut desk.editor, Paint::Entity(door.into()), &[[2, 0]]);
    desk.save();
    desk.replace_in_file("door\"", "gate\"");
    desk.editor.resolve(Keep::Mine).unwrap();
    assert_eq!(desk.save_without_sidecar().matches("<object ").count(), 2);
}
