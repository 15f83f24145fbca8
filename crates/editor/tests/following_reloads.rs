//! Unsaved work stays what it was when the artist's new version numbers tiles anew, or deletes what the
//! work is in or refers to. The tests look at the saved file's text.

mod support;

use std::fs;

use serde_json::{Value as Json, json};
use support::desk::Desk;
use support::{art, middle, paint, stroke};
use tilehit_editor::{Keep, Reload, Tool};
use tilehit_levels::Value;

const SHEET: &str = r#"name="meadow" tilewidth="16" tileheight="16" tilecount="28" columns="7""#;
const MOSS: &str = r#"<layer id="2" name="Moss" width="4" height="1" opacity="0.5" visible="0"><properties><property name="z" value="3"/></properties><data encoding="csv">0,0,0,0</data></layer>"#;
const THINGS: &str = r#"<objectgroup id="3" name="Things" class="doors"><object id="1" template="chest.tx" x="0" y="0"/></objectgroup>"#;
const GATE: &str = "00000000-0000-4000-a000-000000000005";

/// A map of one row of four tiles.
fn one_row() -> Desk {
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16" nextlayerid="4" nextobjectid="2">
 <tileset firstgid="1" {SHEET}/>
 <layer id="1" name="Walls" width="4" height="1"><data encoding="csv">1,0,0,0</data></layer>
 {MOSS}
 {THINGS}
</map>"#
    );
    Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[])
}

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
