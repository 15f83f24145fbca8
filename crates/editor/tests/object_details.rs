//! What a Tiled object has beside its box: its place in its layer, its nested properties, and who refers
//! to it.

mod support;

use std::fs;

use support::desk::Desk;
use support::one_row::SHEET;
use support::{art, paint};
use tilehit_editor::{Editor, Keep, Reload};
use tilehit_levels::{Options, Value};

const DOOR: &str = r#"<object id="1" name="door" x="0" y="0" width="8" height="8"/>"#;
const CUP: &str = r#"<object id="2" name="cup" x="16" y="0" width="8" height="8"/>"#;
const NAMES_THE_DOOR: &str = r#"<property name="start" type="object" value="1"/>"#;
const WORLD: &str = r#"{"type": "world", "maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "cave/b.tmx", "x": 64, "y": 0}]}"#;

fn map(properties: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16" nextobjectid="9">
<properties>{properties}</properties><tileset firstgid="1" {SHEET}/>
<layer id="1" name="Walls" width="4" height="1"><data encoding="csv">1,0,0,0</data></layer>
<objectgroup id="2" name="Things">{objects}</objectgroup></map>"#
    )
}

fn desk_with(map: &str) -> Desk {
    Desk::with_files(&[("a.tmx", map)], "a.tmx", &[])
}

/// A stitched world of this map and an empty one in another folder.
fn world_with(first_map: &str) -> Desk {
    let mut desk = desk_with(first_map);
    fs::create_dir(desk.folder.path().join("cave")).unwrap();
    fs::write(desk.folder.path().join("cave/b.tmx"), map("", "")).unwrap();
    desk.path.set_file_name("a.world");
    fs::write(&desk.path, WORLD).unwrap();
    desk.options.stitch = true;
    desk.editor = tilehit_editor::Editor::open(&desk.path, &desk.options).unwrap();
    desk
}

fn cup_with_member(member: &str) -> String {
    let class = format!(
        r#"<property name="dialog" type="class"><properties>{member}</properties></property>"#
    );
    CUP.replace("/>", &format!("><properties>{class}</properties></object>"))
}

#[test]
fn an_object_that_undo_brings_back_gets_its_place_in_its_layer_again() {
    let original = map("", &format!("{DOOR}{CUP}"));
    let mut desk = desk_with(&original);
    desk.artist_replaces(DOOR, "");
    desk.editor.undo();
    assert_eq!(desk.save_without_sidecar(), original);
}

#[test]
fn a_file_in_a_class_is_the_same_file_from_another_map() {
    let member = r#"<property name="script" type="file" value="talk.lua"/>"#;
    let mut desk = world_with(&map("", &cup_with_member(member)));
    desk.move_by("cup", [64.0, 0.0]);
    desk.save();
    let text = fs::read_to_string(desk.folder.path().join("cave/b.tmx")).unwrap();
    assert!(text.contains(r#"value="../talk.lua""#), "{text}");
}

#[test]
fn an_object_that_its_map_refers_to_is_not_saved_into_another_map() {
    let mut desk = world_with(&map(NAMES_THE_DOOR, DOOR));
    desk.move_by("door", [64.0, 0.0]);
    let refusal = desk.editor.save().unwrap_err().to_string();
    assert!(refusal.contains("refers to an entity in another map"), "{refusal}");
}

#[test]
fn deleting_what_the_artist_has_just_referred_to_anywhere_is_a_conflict() {
    let in_class = format!("{DOOR}{}", cup_with_member(NAMES_THE_DOOR));
    for theirs in [map("", &in_class), map(NAMES_THE_DOOR, &format!("{DOOR}{CUP}"))] {
        let mut desk = desk_with(&map("", &format!("{DOOR}{CUP}")));
        desk.delete("door");
        fs::write(&desk.path, theirs).unwrap();
        assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
    }
}

#[test]
fn the_artist_may_move_our_new_object_in_a_version_that_has_our_other_edits() {
    let mut desk = desk_with(&map("", CUP));
    desk.copy([1, 0], [1, 0], [3, 0]);
    paint(&mut desk.editor, art(0, 2), &[[2, 0]]);
    desk.save();
    assert_eq!(desk.artist_replaces(r#"x="48""#, r#"x="40""#), Reload::Replaced);
    assert_eq!(desk.editor.level().entities.len(), 2);
}

#[test]
fn a_tile_keeps_the_flag_for_hexagons_when_another_is_painted() {
    for (encoding, old, new) in [
        ("csv", "268435457,0,0,0", "268435457,0,0,2"),
        ("base64", "AQAAEAAAAAAAAAAAAAAAAA==", "AQAAEAAAAAAAAAAAAgAAAA=="),
    ] {
        let mut desk = desk_with(&map("", "").replace("csv", encoding).replace("1,0,0,0", old));
        paint(&mut desk.editor, art(0, 2), &[[3, 0]]);
        assert!(desk.save_without_sidecar().contains(new), "{}", desk.text());
    }
}

#[test]
fn objects_that_share_an_id_stay_in_their_map_through_reloads() {
    let (door, key) = (r#"<object id="1" name="door" x="0" y="0"/>"#, r#"id="1" name="key""#);
    let key = format!(r#"<object {key} x="32" y="0"/>"#);
    let both = map("", &format!("{door}{key}"));

    let mut desk = desk_with(&both);
    fs::write(&desk.path, map("", &key)).unwrap();
    desk.editor.reload().unwrap();
    desk.editor.undo();
    let text = desk.save_without_sidecar();
    assert!(text.contains(door) && text.contains(&key), "{text}");

    let mut desk = desk_with(&both);
    paint(&mut desk.editor, art(0, 2), &[[3, 0]]);
    let moved = both.replace(r#"x="0""#, r#"x="8""#).replace(r#"x="32""#, r#"x="40""#);
    fs::write(&desk.path, moved).unwrap();
    desk.editor.reload().unwrap();
    let text = desk.save_without_sidecar();
    assert_eq!(text.matches("<object ").count(), 2, "{text}");
    assert!(text.contains(r#"x="8""#) && text.contains(r#"x="40""#), "{text}");
}

#[test]
fn a_property_in_the_rules_file_never_passes_to_another_object() {
    let object =
        |id: &str, name: &str, x: u32| format!(r#"<object {id} name="{name}" x="{x}" y="0"/>"#);
    let (first, second) = (object("", "door", 0), object("", "door", 32));
    let (numbered, home) = (r#"id="1""#, Value::Point([8.0, 8.0].into()));
    for (ours, theirs, keeps_it) in [
        (format!("{first}{second}"), &second, false),
        (first.clone(), &second, true),
        (object(numbered, "chest", 0), &object(numbered, "enemy", 32), false),
        (object(numbered, "chest", 0), &object(numbered, "chest", 32), true),
        (object(numbered, "chest", 0), &object(numbered, "enemy", 0), true),
    ] {
        let mut desk = desk_with(&map("", &ours));
        let mut entity = desk.editor.level().entities[0].clone();
        entity.properties.set("home", home.clone());
        desk.editor.set_entity(0, entity).unwrap();
        desk.save();
        fs::write(&desk.path, map("", theirs)).unwrap();
        let editor = Editor::open(&desk.path, &Options::default()).unwrap();
        let level = editor.level();
        assert_eq!(level.entities[0].properties.get("home") == &home, keeps_it, "{theirs}");
        let is_told = format!("{:?}", level.source.warnings).contains("which is gone");
        assert_eq!(is_told, !keeps_it, "{theirs}");
    }
}

#[test]
fn an_override_stays_on_one_object_when_the_artist_s_has_the_same_number_and_name() {
    // The files can't tell this from the artist's moving our object, which is what keeping theirs takes it for.
    for (keep, place) in [(Keep::Mine, 52.0), (Keep::Theirs, 36.0)] {
        let mut desk = desk_with(&map("", CUP));
        desk.copy([1, 0], [1, 0], [3, 0]);
        let home = Value::Point([8.0, 8.0].into());
        desk.set("9", "home", home.clone());
        desk.save();
        let theirs = CUP.replace(r#"id="2""#, r#"id="9""#).replace(r#"x="16""#, r#"x="32""#);
        fs::write(&desk.path, map("", &format!("{CUP}{theirs}"))).unwrap();
        assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
        desk.editor.resolve(keep).unwrap();
        desk.save();
        let level = desk.reopened();
        let with_home = level.entities.iter().filter(|it| it.properties.get("home") == &home);
        let places: Vec<_> = with_home.map(|it| it.position.x).collect();
        assert_eq!(places, [place]);
    }
}

/// An old map's coins, which have no ids. Each has its place, and perhaps a number of its own.
fn coins(coins: &[(u32, u32)]) -> String {
    let mut objects = String::new();
    for (x, number) in coins {
        let property = format!(r#"<properties><property name="n" value="{number}"/></properties>"#);
        objects += &format!(r#"<object name="coin" x="{x}" y="0">{property}</object>"#);
    }
    map("", &objects).replace(r#" nextobjectid="9""#, "")
}

fn desk_with_a_home_for(coin: usize, map: &str) -> Desk {
    let mut desk = desk_with(map);
    let mut entity = desk.editor.level().entities[coin].clone();
    entity.properties.set("home", Value::Point([8.0, 8.0].into()));
    desk.editor.set_entity(coin, entity).unwrap();
    desk.save();
    desk
}

fn coins_with_a_home(editor: &Editor) -> Vec<f32> {
    let entities = editor.level().entities.iter();
    entities
        .filter(|it| it.properties.get("home") != &Value::Null)
        .map(|it| it.position.x)
        .collect()
}

#[test]
fn an_override_knows_an_entity_without_an_id_by_two_of_its_place_content_and_order() {
    let (numbered, equal) = ([(0, 1), (16, 2), (32, 3)], [(0, 0), (16, 0), (32, 0)]);
    for (ours, theirs, place) in [
        (&numbered[..], &[(16, 1), (32, 2), (48, 3)][..], Some(32.0)),
        (&numbered, &[(0, 1), (40, 2), (32, 3)], Some(40.0)),
        (&numbered, &[(0, 1), (16, 9), (32, 3)], Some(16.0)),
        (&numbered, &[(16, 2), (32, 3)], Some(16.0)),
        (&numbered, &[(16, 1), (32, 3)], None),
        (&equal, &[(16, 0), (32, 0)], Some(16.0)),
        (&equal, &[(16, 0), (32, 0), (48, 0)], None),
        (&equal, &[(0, 0), (32, 0), (48, 0)], None),
        (&[(0, 1)], &[(32, 1)], Some(32.0)),
        (&[(0, 1)], &[(32, 2)], None),
    ] {
        let desk = desk_with_a_home_for(ours.len() / 2, &coins(ours));
        fs::write(&desk.path, coins(theirs)).unwrap();
        let editor = Editor::open(&desk.path, &Options::default()).unwrap();
        assert_eq!(coins_with_a_home(&editor), Vec::from_iter(place), "{theirs:?}");
        let is_told = format!("{:?}", editor.level().source.warnings).contains("set it anew");
        assert_eq!(is_told, place.is_none(), "{theirs:?}");
    }
}

#[test]
fn an_open_editor_knows_that_the_equal_entity_which_is_left_is_another() {
    let mut desk = desk_with_a_home_for(0, &coins(&[(0, 0)]));
    for (theirs, places) in [(&[(0, 0), (32, 0)][..], &[0.0][..]), (&[(32, 0)], &[])] {
        fs::write(&desk.path, coins(theirs)).unwrap();
        desk.editor.reload().unwrap();
        assert_eq!(coins_with_a_home(&desk.editor), places);
    }
    desk.save_without_sidecar();
}

#[test]
fn a_crop_is_asked_about_when_the_artist_s_version_arrives() {
    let mut desk = desk_with(&map("", DOOR));
    desk.editor.add_margins([0, 0, -1, 0]).unwrap();
    assert_eq!(desk.artist_replaces(r#"x="0""#, r#"x="52""#), Reload::Conflict);
    desk.editor.resolve(Keep::Theirs).unwrap();
    assert_eq!(desk.entity("door").position.x, 56.0);
}

#[test]
fn undoing_the_artist_s_change_to_a_text_lasts_through_their_next_save() {
    let sign = |words: &str| {
        format!(
            r#"<object id="1" name="sign" x="0" y="0" width="8" height="8"><text>{words}</text></object>"#
        )
    };
    let mut desk = desk_with(&map("", &sign("Hello")));
    desk.artist_replaces("Hello", "Bye");
    desk.editor.undo();
    desk.save();
    fs::write(&desk.path, map("", &sign("Bye")).replace("1,0,0,0", "1,1,0,0")).unwrap();
    assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    let text = desk.save_without_sidecar();
    assert!(text.contains("Hello") && text.contains("1,1,0,0"), "{text}");
}
