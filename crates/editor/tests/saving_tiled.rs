//! What a saved Tiled map says to Tiled and to other loaders. The tests look at its text.

mod support;

use std::fs;

use serde_json::json;
use support::desk::Desk;
use support::{art, paint};
use tilehit::{Tile, Vec2};
use tilehit_editor::{Keep, Paint, Reload};
use tilehit_levels::{Entity, EntityKind, Properties, Value};

fn workshop() -> Desk {
    Desk::with_sample("workshop.tmx", &[])
}

/// A map of 8 x 4 tiles with a floor, these further layers, and these objects.
fn small_map(layers: &str, objects: &str) -> String {
    let floor = format!("{}{}", "0,".repeat(24), "1,2,1,1,3,1,1,4");
    format!(
        r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="meadow" tilewidth="16" tileheight="16" tilecount="28" columns="7"/>
 <layer name="Walls" width="8" height="4"><data encoding="csv">{floor}</data></layer>{layers}
 <objectgroup name="Things">{objects}</objectgroup>
</map>"#
    )
}

fn small_desk(layers: &str, objects: &str) -> Desk {
    Desk::with_files(&[("a.tmx", &small_map(layers, objects))], "a.tmx", &[])
}

fn place(desk: &mut Desk, name: &str, cell: [i32; 2]) {
    let mut entity = Entity::new(EntityKind::Other, Vec2::ZERO);
    entity.name = name.to_owned();
    paint(&mut desk.editor, Paint::Entity(entity.into()), &[cell]);
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "there is no {part} in {text}");
}

#[test]
fn a_property_keeps_its_type() {
    let mut desk = workshop();
    let old = desk.text();
    let mut lock = Properties::default();
    lock.set("sound", Value::Text("clank.wav".into()));
    lock.set("turns", Value::Int(2));
    desk.set("door", "key", Value::Text("blue".into()));
    desk.set("door", "lock", Value::Group(lock));
    desk.set("door", "script", Value::Text("gate.lua".into()));
    desk.set("door", "speed", Value::Int(3));
    desk.set("door", "tint", Value::Null);
    let expected = (old.replace("\"red\"", "\"blue\"").replace("click", "clank"))
        .replace("door.lua", "gate.lua")
        .replace("\"1.5\"", "\"3.0\"")
        .replace("#ff102030", "");
    assert_eq!(desk.save_without_sidecar(), expected);

    desk.set("chest", "loot", Value::Text("gem".into()));
    assert_has(
        &desk.save_without_sidecar(),
        r#"<property name="loot" propertytype="Loot" value="gem"/>"#,
    );
}

#[test]
fn json_properties_keep_their_style() {
    let map = |version: &str, properties: &str| {
        format!(
            r#"{{"version":{version},"width":2,"height":1,"tilewidth":16,"tileheight":16,"layers":[
 {{"type":"tilelayer","name":"Walls","width":2,"height":1,"data":[1,0]}},
 {{"type":"objectgroup","name":"Things","objects":[{{"id":1,"name":"door","x":0,"y":0,"width":8,"height":8,{properties}}}]}}]}}"#
        )
    };
    let old = map(
        "1",
        r#""properties":{"delay":2,"note":"a"},"propertytypes":{"delay":"int","note":"file"}"#,
    );
    let mut desk = Desk::with_files(&[("a.tmj", &old)], "a.tmj", &[]);
    desk.set("door", "delay", Value::Int(5));
    desk.save_without_sidecar();
    let door = &desk.json()["layers"][1]["objects"][0];
    assert_eq!(door["properties"], json!({ "delay": 5, "note": "a" }));
    assert_eq!(door["propertytypes"], json!({ "delay": "int", "note": "file" }));

    let item = |value| json!({ "type": "string", "propertytype": "Loot", "value": value });
    let list = |items| json!([{ "name": "loot", "type": "list", "value": items }]);
    let new = map("1.12", &format!(r#""properties":{}"#, list(json!([item("coin")]))));
    let mut desk = Desk::with_files(&[("a.tmj", &new)], "a.tmj", &[]);
    desk.set(
        "door",
        "loot",
        Value::List(vec![Value::Text("gem".into()), Value::Text("key".into())]),
    );
    desk.save_without_sidecar();
    let door = &desk.json()["layers"][1]["objects"][0];
    assert_eq!(door["properties"], list(json!([item("gem"), item("key")])));
}

#[test]
fn a_copy_is_like_its_original_even_after_that_has_gone() {
    let mut desk = workshop();
    desk.copy([7, 6], [7, 6], [7, 4]);
    desk.copy([7, 1], [7, 1], [7, 2]);
    desk.copy([9, 6], [9, 6], [9, 4]);
    desk.crash_and_recover();
    desk.artist_replaces(r#"<object id="4" gid="5" x="120" y="104" width="16" height="16"/>"#, "");
    let text = desk.save_without_sidecar();
    assert_has(&text, r#"<object id="10" gid="5" x="120" y="72" width="16" height="16"/>"#);
    assert_has(&text, "y=\"32\" width=\"16\" height=\"16\">\n   <text wrap=\"1\">Right</text>");
    assert_has(&text, r#"<object id="12" template="chest.tx" x="144" y="64"/>"#);
    assert_has(&text, r#"nextobjectid="13""#);
}

#[test]
fn a_copied_lever_opens_the_door_that_was_copied_with_it() {
    let mut desk = workshop();
    desk.copy([1, 5], [3, 6], [5, 2]);
    desk.copy([3, 6], [3, 6], [11, 2]);
    desk.save_without_sidecar();
    let level = desk.reopened();
    let opens = |id: &str| level.entity(id).unwrap().properties.get("opens").as_str();
    assert_eq!(level.entity("10").unwrap().name, "door");
    assert_eq!([opens("2"), opens("11"), opens("12")], [Some("1"), Some("10"), Some("1")]);
}

#[test]
fn an_id_stays_the_same_and_is_not_used_again() {
    let mut desk = workshop();
    place(&mut desk, "first", [5, 3]);
    place(&mut desk, "second", [7, 3]);
    desk.save();
    desk.delete("first");
    desk.editor.add_layer("Moss", 0).unwrap();
    desk.editor.undo();
    place(&mut desk, "third", [9, 3]);
    desk.editor.add_layer("Fog", 0).unwrap();
    let text = desk.save_without_sidecar();
    assert_has(&text, r#"<object id="11" name="second""#);
    assert_has(&text, r#"<object id="12" name="third""#);
    assert_has(&text, r#"<objectgroup id="6" name="Entities">"#);
    assert_has(&text, r#"<layer id="8" name="Fog""#);
}

#[test]
fn both_sides_keep_an_object_that_they_gave_the_same_id() {
    let mut desk = workshop();
    desk.copy([1, 5], [3, 6], [5, 2]);
    desk.replace_in_file("nextobjectid=\"10\"", "nextobjectid=\"11\"");
    let theirs = r#"<object id="10" name="door" x="0" y="0" width="8" height="8"/></objectgroup>"#;
    assert_eq!(desk.artist_replaces("</objectgroup>", theirs), Reload::Merged);
    desk.save_without_sidecar();
    assert_eq!(desk.entity("10").size, Vec2::new(8.0, 8.0));
    assert_eq!(desk.entity("12").size, Vec2::new(16.0, 32.0));
    assert_eq!(desk.entity("11").properties.get("opens").as_str(), Some("12"));
}

#[test]
fn a_turned_or_centred_object_gets_the_box_that_was_asked_for() {
    let mut desk = workshop();
    desk.change("beam", |beam| beam.size.y = 48.0);
    desk.change("3", |tile| tile.size = Vec2::new(32.0, 48.0));
    desk.change("patrol", |line| line.size.x *= 2.0);
    let text = desk.save_without_sidecar();
    assert_has(&text, r#"name="beam" x="160" y="8" width="48" height="16" rotation="90"/>"#);
    assert_has(&text, r#"<object id="3" gid="3" x="88" y="104" width="32" height="48"/>"#);
    assert_has(&text, "x=\"0.25\" y=\"40\">\n   <polyline points=\"0,0 64,0 64,16\"/>");
}

#[test]
fn objects_without_ids_or_with_the_same_id_are_told_apart() {
    for id in ["", r#"id="5" "#] {
        let object = |x| format!(r#"<object {id}name="bat" x="{x}" y="8" width="8" height="8"/>"#);
        let mut desk = small_desk("", &[object(8), object(8), object(40)].concat());
        for index in [0, 1] {
            let mut bat = desk.editor.level().entities[index].clone();
            bat.position.x += 16.0 + 48.0 * index as f32;
            desk.editor.set_entity(index, bat).unwrap();
        }
        assert_eq!(
            desk.save_without_sidecar(),
            small_map("", &[object(24), object(72), object(40)].concat())
        );
    }
}

#[test]
fn the_sidecar_holds_one_property_and_the_artist_can_still_move_its_entity() {
    let mut desk = workshop();
    desk.set("lever", "home", Value::Point(Vec2::new(1.0, 2.0)));
    desk.set("lever", "stiff", Value::Bool(true));
    desk.save();
    let table = "[[override]]\nname = \"lever\"\nid = \"2\"\nposition = [60.0, 104.0]\nproperty = \"home\"\nvalue = { point = [1.0, 2.0] }\n";
    assert!(desk.sidecar().unwrap().ends_with(&format!("]]\n\n{table}")));
    assert_eq!(desk.sidecar().unwrap().matches("\n[[").count(), 2, "the record, and that table");

    desk.replace_in_file(r#"x="48" y="96""#, r#"x="64" y="96""#);
    let level = desk.reopened();
    assert_eq!(level.entity("2").unwrap().position.x, 76.0);
    assert_eq!(
        *level.entity("2").unwrap().properties.get("home"),
        Value::Point(Vec2::new(1.0, 2.0))
    );
    assert_eq!(level.source.warnings, [""; 0]);

    desk.replace_in_file("\"stiff\"", "\"home\"");
    let level = desk.reopened();
    assert_eq!(*level.entity("2").unwrap().properties.get("home"), Value::Bool(true));
    assert_has(&level.source.warnings[0], "\"home\" of entity \"lever\" has been changed");
}

#[test]
fn a_cell_of_the_sidecar_gives_way_to_a_wall_that_the_artist_paints_there() {
    let mut desk = small_desk("", "");
    paint(&mut desk.editor, Paint::Collision(Tile::ONE_WAY), &[[0, 0], [1, 0]]);
    desk.save();
    desk.replace_in_file("csv\">0,", "csv\">1,");
    let level = desk.reopened();
    assert_eq!([level.grid.tile([0, 0]), level.grid.tile([1, 0])], [Tile::SOLID, Tile::ONE_WAY]);
    assert_has(&level.source.warnings[0], "cell (0, 0) has been changed");
}

#[test]
fn a_whole_copy_in_a_sidecar_of_release_2_follows_the_artist_and_goes_into_the_map() {
    let sidecar = "[[entity]]\nname = \"bat\"\nid = \"1\"\nposition = [12.0, 12.0]\nremoved = true\n\n\
                   [[entity]]\nname = \"bat\"\nid = \"1\"\nposition = [12.0, 12.0]\nsize = [8.0, 8.0]\nproperties = { hp = 3 }\n";
    let map = small_map(
        "",
        r#"<object id="1" name="bat" x="40" y="8" width="8" height="8"><ellipse/></object>"#,
    );
    let mut desk =
        Desk::with_files(&[("a.tmx", &map), ("a.tmx.tilehit.toml", sidecar)], "a.tmx", &[]);
    assert_has(
        &desk.editor.level().source.warnings[0],
        "overrules entity \"bat\", which has been changed",
    );
    assert_eq!(desk.entity("bat").position.x, 44.0);
    desk.set("bat", "hp", Value::Int(4));
    desk.save();
    assert_has(&desk.text(), r#"x="40" y="8" width="8" height="8"><ellipse/>"#);
    assert_has(&desk.text(), r#"<property name="hp" type="int" value="4"/>"#);
    assert_eq!(desk.sidecar().unwrap_or_default().trim(), "");
}

#[test]
fn moving_what_the_artist_has_deleted_is_a_conflict() {
    for (keep, count) in [(Keep::Mine, 1), (Keep::Theirs, 0)] {
        for id in ["", r#"id="1" "#] {
            let coin = format!(r#"<object {id}name="coin" x="8" y="8"/>"#);
            let mut desk = small_desk("", &coin);
            desk.move_by("coin", [16.0, 0.0]);
            assert_eq!(desk.artist_replaces(&coin, ""), Reload::Conflict);
            desk.editor.resolve(keep).unwrap();
            assert_eq!(desk.save_without_sidecar().matches("coin").count(), count);
        }
    }
}

#[test]
fn paint_follows_its_layer_by_its_id_or_else_by_its_content() {
    let layer = |id: &str, name: &str, first: u32| {
        let cells = format!("{first}{}", ",0".repeat(31));
        format!(
            r#"<layer {id} name="{name}" width="8" height="4"><data encoding="csv">{cells}</data></layer>"#
        )
    };
    for (own, other, first) in [(r#"id="7""#, r#"id="8""#, 0), ("", "", 9)] {
        for (new_name, renamed) in [("Back", "Bushes"), ("Plants", "Plants")] {
            let old = layer(own, "Plants", first);
            let mut desk = small_desk(&old, "");
            paint(&mut desk.editor, art(1, 5), &[[3, 1]]);
            let new = layer(other, new_name, 0) + &layer(own, renamed, first);
            assert_eq!(desk.artist_replaces(&old, &new), Reload::Merged);
            desk.save_without_sidecar();
            let level = desk.reopened();
            assert_eq!([1, 2].map(|layer| level.layers[layer].tile([3, 1]).id()), [None, Some(5)]);
        }
    }

    // Nothing tells which of two empty layers without ids is the old one.
    let old = layer("", "Plants", 0);
    let mut desk = small_desk(&old, "");
    paint(&mut desk.editor, art(1, 5), &[[3, 1]]);
    assert_eq!(desk.artist_replaces(&old, &old.repeat(2)), Reload::Conflict);
}

#[test]
fn a_layer_does_not_leave_or_enter_a_group() {
    let error = workshop().editor.swap_layers(0, 1).unwrap_err();
    assert_has(&error.to_string(), "are in different groups");
}

#[test]
fn every_layer_gets_the_size_and_the_encoding_of_its_map() {
    let mut desk = workshop();
    desk.editor.add_margins([2, 0, 2, 1]).unwrap();
    desk.editor.add_layer("Fog", 0).unwrap();
    let text = desk.save_without_sidecar();
    assert_has(&text, r#"name="Plants" width="16" height="9" offsetx="3" offsety="-2">"#);
    assert_eq!(text.matches(r#"width="16" height="9""#).count(), 4);
    assert_eq!(text.matches(r#"<data encoding="base64" compression="zlib">"#).count(), 3);
    assert_eq!(desk.reopened().layers[0].tile([4, 6]).id(), Some(9));
}

#[test]
fn the_bounds_of_an_infinite_layer_cover_its_chunks() {
    let map = json!({
        "infinite": true, "tilewidth": 16, "tileheight": 16, "width": 4, "height": 4,
        "tilesets": [{ "firstgid": 1, "name": "meadow", "tilewidth": 16, "tileheight": 16, "tilecount": 4 }],
        "layers": [{
            "type": "tilelayer", "id": 1, "name": "Walls", "startx": 0, "starty": 0, "width": 4, "height": 4,
            "chunks": [{ "x": 0, "y": 0, "width": 4, "height": 4, "data": vec![1; 16] }],
        }],
    });
    let mut desk = Desk::with_files(&[("a.tmj", &map.to_string())], "a.tmj", &[]);
    desk.editor.add_margins([1, 1, 0, 0]).unwrap();
    paint(&mut desk.editor, art(0, 2), &[[0, 0]]);
    desk.crash_and_recover();
    desk.save_without_sidecar();
    let layer = &desk.json()["layers"][0];
    let numbers = ["startx", "starty", "width", "height"].map(|key| layer[key].as_i64().unwrap());
    assert_eq!(numbers, [-4, -4, 8, 8]);
    assert_eq!(layer["chunks"][1]["data"][15], 2);

    // The artist crops the map while a backup waits.
    paint(&mut desk.editor, art(0, 3), &[[2, 2]]);
    fs::write(&desk.path, map.to_string()).unwrap();
    desk.crash_and_recover();
    desk.save_without_sidecar();
    assert_eq!(desk.json()["layers"][0]["chunks"][0]["data"][5], 3);
}

#[test]
fn edits_follow_a_map_that_the_artist_has_grown_at_the_left() {
    let grown = small_map("", "")
        .replace("width=\"8\"", "width=\"10\"")
        .replace("1,2,1,1,3", &format!("{}1,2,1,1,3", "0,".repeat(8)));
    for is_after_crash in [false, true] {
        let mut desk = small_desk("", "");
        paint(&mut desk.editor, Paint::Collision(Tile::ONE_WAY), &[[1, 0]]);
        if !is_after_crash {
            desk.save();
        }
        paint(&mut desk.editor, art(0, 5), &[[3, 1]]);
        fs::write(&desk.path, &grown).unwrap();
        if is_after_crash {
            desk.crash_and_recover();
        } else {
            assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
            desk.editor.resolve(Keep::Mine).unwrap();
        }
        desk.save();
        let level = desk.reopened();
        assert_eq!(level.layers[0].tile([5, 1]).id(), Some(5));
        assert_eq!([1, 3].map(|column| level.grid.tile([column, 0])), [Tile::EMPTY, Tile::ONE_WAY]);
    }
}

#[test]
fn a_backup_keeps_a_secret_passage() {
    let mut desk = small_desk("", "");
    paint(&mut desk.editor, Paint::Collision(Tile::EMPTY), &[[2, 3]]);
    desk.crash_and_recover();
    assert_eq!(desk.editor.level().grid.tile([2, 3]), Tile::EMPTY);
    desk.save();
}

#[test]
fn a_version_whose_template_or_picture_is_cut_short_changes_nothing() {
    for name in ["chest.tx", "meadow.png"] {
        let mut desk = workshop();
        let (before, path) = (desk.editor.level().clone(), desk.folder.path().join(name));
        let whole = fs::read(&path).unwrap();
        fs::write(&path, &whole[..whole.len() / 2]).unwrap();
        assert_has(&desk.editor.reload().unwrap_err().to_string(), name);
        assert_eq!(*desk.editor.level(), before);
    }
}

#[test]
fn edits_from_before_save_as_can_be_undone_and_saved() {
    let mut desk = workshop();
    let old = desk.text();
    desk.editor.add_layer("Fog", 0).unwrap();
    desk.editor.add_margins([1, 0, 0, 0]).unwrap();
    desk.path.set_file_name("copy.tmx");
    desk.editor.save_as(&desk.path).unwrap();
    desk.editor.undo();
    desk.editor.undo();
    assert_eq!(desk.save_without_sidecar(), old);
}

fn world(entries: &str, options: &[(&str, &str)]) -> Desk {
    let objects = r#"<object id="1" name="door" gid="3" x="16" y="32" width="16" height="16"/>
<object id="2" name="lever" x="32" y="16" width="16" height="16"><properties><property name="opens" type="object" value="1"/></properties></object>"#;
    let (first, second) =
        (small_map("", objects), small_map("", r#"<object id="1" name="bat" x="8" y="8"/>"#));
    let files = [("room-0-0.tmx", &*first), ("room-1-0.tmx", &second), ("land.world", entries)];
    Desk::with_files(&files, "land.world", options)
}

const LISTED: &str = r#"{"maps":[{"fileName":"room-0-0.tmx","x":0,"y":0,"width":128,"height":64},
{"fileName":"room-1-0.tmx","x":128,"y":0,"width":128,"height":64}]}"#;

#[test]
fn a_map_that_grows_stays_where_it_is_in_its_world() {
    let mut desk = world(LISTED, &[("level", "room-1-0")]);
    desk.editor.add_margins([0, 2, 1, 0]).unwrap();
    desk.save();
    let expected =
        json!({ "fileName": "room-1-0.tmx", "x": 128, "y": -32, "width": 144, "height": 96 });
    assert_eq!(desk.json()["maps"][1], expected);
}

#[test]
fn a_pattern_does_not_take_our_files_for_maps() {
    let pattern = r#"{"patterns":[{"regexp":"room-(\\d+)-(\\d+)\\.tmx","multiplierX":128}]}"#;
    let mut desk = world(pattern, &[("stitch", "true")]);
    paint(&mut desk.editor, Paint::Collision(Tile::ONE_WAY), &[[5, 0]]);
    desk.save();
    assert_eq!(desk.reopened().rooms().len(), 2);
}

#[test]
fn objects_that_move_into_another_map_get_its_ids_and_keep_their_tiles() {
    let mut desk = world(LISTED, &[("stitch", "true")]);
    desk.move_by("door", [128.0, 0.0]);
    assert_has(&desk.editor.save().unwrap_err().to_string(), "refers to an entity in another map");
    desk.move_by("lever", [128.0, 0.0]);
    desk.save();
    let second = fs::read_to_string(desk.folder.path().join("room-1-0.tmx")).unwrap();
    assert_has(&second, r#"<object id="2" name="door" gid="3" x="16" y="32""#);
    assert_has(&second, r#"<property name="opens" type="object" value="2"/>"#);
    assert!(!fs::read_to_string(desk.folder.path().join("room-0-0.tmx")).unwrap().contains("door"));
}

#[test]
fn an_object_that_moves_into_a_map_in_another_folder_still_names_the_same_files() {
    let chest = r#"<object id="1" template="chest.tx" x="16" y="16"><properties><property name="script" type="file" value="ai/chest.lua"/></properties></object>"#;
    let mut desk = world(LISTED, &[("stitch", "true")]);
    let second = desk.folder.path().join("east/b.tmx");
    fs::create_dir(second.parent().unwrap()).unwrap();
    fs::write(&second, small_map("", "")).unwrap();
    fs::write(desk.folder.path().join("room-0-0.tmx"), small_map("", chest)).unwrap();
    desk.artist_replaces("room-1-0.tmx", "east/b.tmx");
    desk.move_by("chest", [128.0, 0.0]);
    desk.save();
    let text = fs::read_to_string(second).unwrap();
    assert_has(&text, r#"template="../chest.tx""#);
    assert_has(&text, r#"value="../ai/chest.lua""#);
}

const LEVER: &str = r#"<object id="1" name="lever" x="16" y="16" width="16" height="16">
 <properties><property name="hp" type="int" value="3"/></properties></object>"#;

#[test]
fn recovering_asks_about_what_the_artist_has_changed_since_the_crash() {
    for (keep, x) in [(Keep::Mine, 56.0), (Keep::Theirs, 24.0)] {
        let mut desk = small_desk("", LEVER);
        desk.move_by("lever", [32.0, 0.0]);
        desk.replace_in_file(r#"value="3""#, r#"value="7""#);
        desk.crash_and_recover();
        assert_eq!(desk.editor.poll().unwrap(), Reload::Conflict);
        assert!(desk.editor.save().is_err());

        paint(&mut desk.editor, art(0, 2), &[[0, 0]]);
        desk.editor.resolve(keep).unwrap();
        assert_has(&desk.save_without_sidecar(), r#""csv">2,"#);
        let lever = &desk.reopened().entities[0];
        assert_eq!((lever.position.x, lever.properties.get("hp")), (x, &Value::Int(7)));
    }
}

#[test]
fn edited_instances_and_their_copies_follow_their_template() {
    let template = format!("<template>{LEVER}</template>");
    let map = small_map("", r#"<object id="1" template="lever.tx" x="16" y="16"/>"#);
    let mut desk = Desk::with_files(&[("a.tmx", &map), ("lever.tx", &template)], "a.tmx", &[]);
    desk.copy([1, 1], [1, 1], [4, 1]);
    desk.move_by("1", [16.0, 0.0]);
    let template = template.replace("\"3\"", "\"50\"").replace("width=\"16", "width=\"48");
    fs::write(desk.folder.path().join("lever.tx"), template).unwrap();
    desk.crash_and_recover();
    assert!(!desk.editor.has_conflict());
    let text = desk.save_without_sidecar();
    assert!(!text.split_once("Things").unwrap().1.contains("width") && !text.contains("hp"));
    let entities = desk.reopened().entities;
    let points: Vec<_> = entities.iter().map(|it| it.properties.get("hp").as_i64()).collect();
    assert_eq!(points, [Some(50); 2]);
}

#[test]
fn deleting_a_text_that_the_artist_has_rewritten_is_a_conflict() {
    let sign = r#"<object id="1" name="sign" x="16" y="16" width="32" height="16"><text>old</text></object>"#;
    let mut desk = small_desk("", sign);
    desk.delete("sign");
    assert_eq!(desk.artist_replaces(">old<", ">new<"), Reload::Conflict);
    desk.editor.resolve(Keep::Theirs).unwrap();
    assert_has(&desk.save_without_sidecar(), ">new<");
}

#[test]
fn a_copy_stays_in_an_object_layer_that_is_renamed() {
    let map = small_map("", LEVER).replace("<objectgroup", r#"<objectgroup id="4""#);
    let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
    desk.copy([1, 1], [1, 1], [4, 1]);
    desk.artist_replaces("Things", "Props");
    assert_eq!(desk.save_without_sidecar().matches("<objectgroup").count(), 1);
}

#[test]
fn a_backup_of_a_level_that_is_only_art_knows_that_a_save_has_moved_it() {
    let map = small_map("", "").replace("Walls", "Sky");
    let settings = [("allow_no_collision", "true")];
    let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &settings);
    desk.editor.add_margins([1, 0, -1, 0]).unwrap();
    desk.save();
    desk.crash_and_recover();
    let sky = &desk.editor.level().layers[0];
    assert_eq!([1, 2].map(|column| sky.tile([column, 3]).id()), [Some(1), Some(2)]);
}

#[test]
fn a_backup_keeps_a_hole_in_a_drawn_wall_after_a_saved_resize() {
    let wall = r#"<objectgroup name="Collision"><object x="32" y="16" width="16" height="16"/></objectgroup>"#;
    let map = small_map(wall, "").replace("Walls", "Sky");
    let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
    desk.editor.add_margins([1, 0, 0, 0]).unwrap();
    desk.save();
    assert_eq!(desk.editor.level().grid.tile([3, 1]), Tile::SOLID);
    paint(&mut desk.editor, Paint::Collision(Tile::EMPTY), &[[3, 1]]);
    desk.crash_and_recover();
    assert_eq!(desk.editor.level().grid.tile([3, 1]), Tile::EMPTY);
}

#[test]
fn an_object_without_an_id_that_was_saved_in_the_old_place_of_another_is_not_taken_for_that() {
    let mut desk =
        small_desk("", r#"<object gid="5" x="16" y="32"/><object gid="6" x="32" y="32"/>"#);
    for index in [0, 1] {
        let mut entity = desk.editor.level().entities[index].clone();
        entity.position.x += 16.0;
        desk.editor.set_entity(index, entity).unwrap();
    }
    desk.save();
    paint(&mut desk.editor, art(0, 2), &[[0, 0]]);
    desk.crash_and_recover();
    assert_has(
        &desk.save_without_sidecar(),
        r#"<object gid="5" x="32" y="32"/><object gid="6" x="48" y="32"/></objectgroup>"#,
    );
}

#[test]
fn a_conflict_that_was_never_answered_outlives_another_crash() {
    let mut desk = small_desk("", LEVER);
    desk.move_by("lever", [32.0, 0.0]);
    desk.replace_in_file(r#"x="16""#, r#"x="96""#);
    desk.crash_and_recover();
    paint(&mut desk.editor, art(0, 2), &[[0, 0]]);
    desk.crash_and_recover();
    assert!(desk.editor.has_conflict());
    desk.editor.resolve(Keep::Theirs).unwrap();
    assert_has(&desk.save_without_sidecar(), r#"x="96""#);
}

#[test]
fn recovering_asks_if_the_file_has_only_a_part_of_the_saved_edits() {
    let mut desk = small_desk("", "");
    paint(&mut desk.editor, art(0, 2), &[[0, 0], [1, 0]]);
    desk.save();
    paint(&mut desk.editor, art(0, 3), &[[5, 1]]);
    desk.replace_in_file(">2,2,", ">2,0,");
    desk.crash_and_recover();
    assert!(desk.editor.has_conflict());
    desk.editor.resolve(Keep::Theirs).unwrap();
    let level = desk.editor.level();
    let ids = [[0, 0], [1, 0], [5, 1]].map(|cell| level.layers[0].tile(cell).id());
    assert_eq!(ids, [Some(2), None, Some(3)]);
}

#[test]
fn a_backup_has_what_undoing_has_taken_back_of_a_save() {
    let sign = r#"<object id="1" name="sign" x="16" y="16" width="32" height="16"><text>Hello</text></object>"#;
    let mut desk = small_desk("", sign);
    let at_first = desk.text();
    desk.delete("sign");
    let layer = desk.editor.add_layer("New", 0).unwrap();
    desk.editor.swap_layers(0, layer).unwrap();
    desk.save();
    while desk.editor.can_undo() {
        desk.editor.undo();
    }
    desk.crash_and_recover();
    assert!(desk.editor.has_unsaved_changes());
    assert_eq!(desk.save_without_sidecar(), at_first);
}

#[test]
fn a_reload_keeps_an_unsaved_choice_of_the_collision_layer() {
    let tiles = |second| format!("5,{second},{}0", "0,".repeat(29));
    let road = format!(
        r#"<layer name="Road" width="8" height="4"><data encoding="csv">{}</data></layer>"#,
        tiles(0)
    );
    let mut desk = small_desk(&road, "");
    desk.editor.choose_collision_layer("Road").unwrap();
    assert_eq!(desk.artist_replaces(&tiles(0), &tiles(5)), Reload::Merged);
    desk.save();
    let grid = desk.reopened().grid;
    assert_eq!(
        [[0, 0], [1, 0], [0, 3]].map(|it| grid.tile(it)),
        [Tile::SOLID, Tile::SOLID, Tile::EMPTY]
    );
    assert!(!desk.sidecar().unwrap().contains("[[cells]]"));
}

#[test]
fn a_backup_has_all_of_an_object_that_the_artist_deleted_and_undoing_brought_back() {
    let sign = r#"<object id="1" name="sign" x="16" y="16" width="32" height="16" rotation="30"><text>Hello</text></object>"#;
    let mut desk = small_desk("", &format!(r#"{sign}<object id="2" name="door" x="64" y="16"/>"#));
    desk.artist_replaces(sign, "");
    desk.editor.undo();
    desk.crash_and_recover();
    assert_has(&desk.save_without_sidecar(), sign);
}

#[test]
fn a_copy_in_the_place_of_a_deleted_object_without_an_id_has_its_own_tile() {
    let mut desk =
        small_desk("", r#"<object gid="5" x="16" y="32"/><object gid="6" x="48" y="32"/>"#);
    desk.delete("entity");
    desk.copy([1, 1], [1, 1], [3, 1]);
    let text = desk.save_without_sidecar();
    assert_eq!([r#"gid="5""#, r#"gid="6""#].map(|gid| text.matches(gid).count()), [2, 0]);
}

#[test]
fn an_id_that_the_file_has_is_not_given_out_again_after_a_recovery() {
    let mut desk = small_desk("", LEVER);
    place(&mut desk, "first", [4, 1]);
    desk.save();
    desk.editor.undo();
    desk.crash_and_recover();
    place(&mut desk, "second", [6, 1]);
    assert_has(&desk.save_without_sidecar(), r#"id="3" name="second""#);
}

#[test]
fn a_saved_resize_of_a_map_with_only_objects_is_not_repeated_by_a_reload() {
    let objects = format!(r#"{LEVER}<object id="2" name="door" x="64" y="16"/>"#);
    let map = small_map("", &objects).replace("1,2,1,1,3,1,1,4", "0,0,0,0,0,0,0,0");
    let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
    desk.editor.add_margins([1, 0, -1, 0]).unwrap();
    desk.save();
    desk.artist_replaces(r#"value="3""#, r#"value="7""#);
    assert_eq!(["lever", "door"].map(|name| desk.entity(name).position.x), [40.0, 80.0]);
}

#[test]
fn a_backup_has_the_text_of_an_object_that_undoing_brought_back_and_that_was_then_edited() {
    let sign = r#"<object id="1" name="sign" x="16" y="16" width="32" height="16"><text>Hello</text></object>"#;
    let mut desk = small_desk("", &format!(r#"{sign}<object id="2" name="door" x="64" y="16"/>"#));
    desk.artist_replaces(sign, "");
    desk.editor.undo();
    desk.change("sign", |sign| (sign.name, sign.size.x) = ("board".into(), 48.0));
    desk.crash_and_recover();
    let board = r#"name="board" x="8" y="16" width="48" height="16"><text>Hello</text>"#;
    assert_has(&desk.save_without_sidecar(), board);
}

#[test]
fn a_copy_follows_its_template_whatever_has_become_of_its_original() {
    let template = format!("<template>{LEVER}</template>");
    let original = r#"<object id="1" template="lever.tx" x="16" y="16"/>"#;
    for instead in [original.replace("x=\"16", "x=\"32"), String::new()] {
        let files = [("a.tmx", &*small_map("", original)), ("lever.tx", &template)];
        let mut desk = Desk::with_files(&files, "a.tmx", &[]);
        desk.copy([1, 1], [1, 1], [4, 1]);
        fs::write(desk.folder.path().join("lever.tx"), template.replace("\"3\"", "\"50\""))
            .unwrap();
        assert_eq!(desk.artist_replaces(original, &instead), Reload::Merged);
        assert!(!desk.save_without_sidecar().contains("hp"));
        assert_eq!(desk.entity("2").properties.get("hp"), &Value::Int(50));

        // What is on the clipboard is pasted as it was copied.
        desk.editor.paste([104.0, 24.0]);
        assert_has(&desk.save_without_sidecar(), r#"name="hp" type="int" value="3""#);
    }
}

#[test]
fn a_backup_from_before_the_last_save_asks_about_an_entity_that_may_be_in_that() {
    let mut desk = small_desk("", LEVER);
    place(&mut desk, "coin", [4, 1]);
    let bytes = desk.editor.backup().to_bytes().unwrap();
    desk.move_by("coin", [16.0, 0.0]);
    desk.save();
    desk.editor = tilehit_editor::Backup::from_bytes(&bytes).unwrap().recover();
    assert!(desk.editor.has_conflict());
    desk.editor.resolve(Keep::Theirs).unwrap();
    assert_eq!((desk.editor.level().entities.len(), desk.entity("coin").position.x), (2, 88.0));
}

#[test]
fn an_object_without_an_id_that_undoing_brings_back_gets_none() {
    let (chest, door) =
        (r#"<object gid="5" x="16" y="32"/>"#, r#"<object gid="6" x="48" y="32"/>"#);
    let mut desk = small_desk("", &format!("{chest}{door}"));
    desk.artist_replaces(chest, "");
    desk.editor.undo();
    assert_has(&desk.save_without_sidecar(), chest);
}

#[test]
fn paint_goes_into_the_right_one_of_a_rooms_layers_of_one_name() {
    let layer = |name: &str| {
        let cells = ["0"; 32].join(",");
        format!(
            r#"<layer name="{name}" width="8" height="4"><data encoding="csv">{cells}</data></layer>"#
        )
    };
    let west = small_map(&[layer("Moss"), layer("Sky"), layer("Moss")].concat(), "");
    let east = small_map(&[layer("Sky"), layer("Moss")].concat(), "");
    let world =
        r#"{"maps":[{"fileName":"west.tmx","x":0,"y":0},{"fileName":"east.tmx","x":128,"y":0}]}"#;
    let files = [("a.world", world), ("west.tmx", &west), ("east.tmx", &east)];
    let mut desk = Desk::with_files(&files, "a.world", &[("stitch", "true")]);
    // Only the front one of the two is in the east.
    paint(&mut desk.editor, art(1, 5), &[[9, 0]]);
    assert!(!desk.editor.has_unsaved_changes());
    paint(&mut desk.editor, art(3, 6), &[[9, 0]]);
    desk.save_without_sidecar();
    let east = tilehit_levels::Level::open(desk.folder.path().join("east.tmx")).unwrap();
    assert_eq!(east.layers[2].tile([1, 0]).id(), Some(6));
}
