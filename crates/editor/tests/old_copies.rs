//! An art program seldom notices that its file has changed, so it may save any older copy over ours.

mod support;

use std::fs;

use serde_json::{Value as Json, json};
use support::desk::Desk;
use support::one_row::{THINGS, one_row};
use support::{art, paint};
use tilehit::Tile;
use tilehit_editor::{Editor, Keep, Paint, Reload};
use tilehit_levels::{ArtTile, Value};

#[test]
fn a_world_follows_a_resize_only_once_when_the_artist_saves_over_its_map() {
    let map = one_row().text();
    let world = r#"{"maps":[{"fileName":"a.tmx","x":160,"y":0}]}"#;
    let mut desk = Desk::with_files(&[("a.tmx", &map), ("a.world", world)], "a.world", &[]);
    desk.editor.add_margins([2, 0, 0, 0]).unwrap();
    desk.save();
    fs::write(desk.folder.path().join("a.tmx"), map.replace("1,0,0,0", "1,0,0,2")).unwrap();
    desk.editor.resolve(Keep::Mine).unwrap();
    desk.save();
    assert_eq!((&desk.json()["maps"][0]["x"], desk.reopened().grid.size()), (&json!(128), [6, 1]));
}

/// A map in a world, which has been given two more columns at its left, and saved.
fn resized_in_a_world() -> (Desk, String, &'static str) {
    let map = one_row().text();
    let world = r#"{"maps":[{"fileName":"a.tmx","x":160,"y":0,"width":64,"height":16}]}"#;
    let mut desk = Desk::with_files(&[("a.tmx", &map), ("a.world", world)], "a.world", &[]);
    desk.editor.add_margins([2, 0, 0, 0]).unwrap();
    desk.save();
    (desk, map, world)
}

fn place_in_world(desk: &Desk) -> [Json; 3] {
    ["x", "y", "width"].map(|key| desk.json()["maps"][0][key].clone())
}

#[test]
fn a_world_that_is_saved_over_follows_its_resized_map_again() {
    for y in [0, 48] {
        let (mut desk, _, world) = resized_in_a_world();
        fs::write(&desk.path, world.replace(r#""y":0"#, &format!(r#""y":{y}"#))).unwrap();
        assert_eq!(desk.editor.reload().unwrap(), Reload::Merged);
        desk.crash_and_recover();
        desk.save();
        assert_eq!(place_in_world(&desk), [json!(128), json!(y), json!(96)]);
    }
}

#[test]
fn a_map_that_was_moved_in_its_world_and_then_saved_over_is_resized_there_once() {
    let (mut desk, map, _) = resized_in_a_world();
    desk.artist_replaces(r#""y":0"#, r#""y":48"#);
    fs::write(desk.folder.path().join("a.tmx"), map.replace("1,0,0,0", "1,0,0,2")).unwrap();
    desk.editor.resolve(Keep::Mine).unwrap();
    desk.save();
    assert_eq!(place_in_world(&desk), [json!(128), json!(48), json!(96)]);
}

#[test]
fn a_copy_from_before_our_save_is_asked_about_after_a_third_program_has_saved() {
    for crashes in [false, true] {
        let mut desk = one_row();
        let oldest = desk.text();
        paint(&mut desk.editor, art(0, 2), &[[1, 0]]);
        desk.save();
        assert_eq!(desk.artist_replaces("1,2,0,0", "1,2,3,0"), Reload::Replaced);
        if crashes {
            desk.crash_and_recover();
        }
        fs::write(&desk.path, oldest.replace("1,0,0,0", "1,0,0,4")).unwrap();
        assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
        desk.editor.resolve(Keep::Mine).unwrap();
        assert!(desk.save_without_sidecar().contains("1,2,3,4"));
    }
}

#[test]
fn a_copy_of_an_earlier_save_is_known_whatever_else_we_have_saved_since() {
    let other_edits: [fn(&mut Editor); 3] = [
        |_| {},
        |editor| paint(editor, Paint::Collision(Tile::DEATH), &[[0, 0], [3, 0]]),
        |editor| editor.add_margins([0, 0, 3, 0]).unwrap(),
    ];
    for other_edit in other_edits {
        let mut desk = one_row();
        paint(&mut desk.editor, art(0, 2), &[[1, 0]]);
        desk.save();
        let copy = desk.text();
        paint(&mut desk.editor, Paint::Art(0, ArtTile::NONE.into()), &[[1, 0]]);
        other_edit(&mut desk.editor);
        desk.save();
        fs::write(&desk.path, copy.replace("1,2,0,0", "1,2,4,0")).unwrap();
        assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
        desk.editor.resolve(Keep::Mine).unwrap();
        desk.save();
        assert!(desk.text().contains("1,0,4,0"), "{}", desk.text());
    }
}

#[test]
fn a_copy_from_between_two_resizes_gets_the_second_one_too() {
    let (mut desk, ..) = resized_in_a_world();
    let map = desk.folder.path().join("a.tmx");
    let (copy, world) = (fs::read_to_string(&map).unwrap(), desk.text());
    desk.editor.add_margins([3, 0, 0, 0]).unwrap();
    paint(&mut desk.editor, art(0, 2), &[[0, 0]]);
    desk.save();

    fs::write(&map, copy.replace("0,0,1,0,0,0", "0,0,1,0,0,4")).unwrap();
    assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    desk.save();
    assert!(fs::read_to_string(&map).unwrap().contains("2,0,0,0,0,1,0,0,4"));
    assert_eq!(place_in_world(&desk), [json!(80), json!(0), json!(144)]);

    fs::write(&desk.path, world).unwrap();
    desk.save();
    assert_eq!(place_in_world(&desk), [json!(80), json!(0), json!(144)]);
}

#[test]
fn a_level_that_was_saved_and_left_gets_its_edits_back() {
    let mut desk = Desk::with_sample("dungeon.ldtk", &[]);
    let switch = |desk: &mut Desk, index: usize| {
        desk.options.level = Some(desk.editor.level().source.levels[index].clone());
        desk.editor = Editor::of_file(desk.editor.file().unwrap().reopen(&desk.options).unwrap());
    };
    let copy = desk.text();
    desk.move_by("Gate", [16.0, 0.0]);
    let moved_to = desk.entity("Gate").position;
    desk.save();
    switch(&mut desk, 1);

    fs::write(&desk.path, copy + "\n").unwrap();
    desk.editor.reload().unwrap();
    assert!(desk.editor.level().source.warnings[0].contains("open that again to get them back"));
    switch(&mut desk, 0);
    assert_eq!(desk.editor.reload().unwrap(), Reload::Merged);
    desk.save();
    assert_eq!(desk.entity("Gate").position, moved_to);
}

#[test]
fn a_saved_layer_keeps_its_tiles_when_an_old_copy_gives_its_id_to_another() {
    let mut desk = one_row();
    let copy = desk.text();
    let layer = desk.editor.add_layer("Mine", 0).unwrap();
    paint(&mut desk.editor, art(layer, 2), &[[1, 0]]);
    desk.save();
    fs::write(
        desk.folder.path().join("chest.tx"),
        fs::read_to_string(desk.folder.path().join("chest.tx")).unwrap() + "\n",
    )
    .unwrap();
    assert_eq!(desk.editor.reload().unwrap(), Reload::Replaced);

    let theirs = r#"<layer id="4" name="Theirs" width="4" height="1"><data encoding="csv">0,0,0,3</data></layer>"#;
    let copy = copy.replace(r#"nextlayerid="4""#, r#"nextlayerid="5""#);
    fs::write(&desk.path, copy.replace("</map>", &format!("{theirs}</map>"))).unwrap();
    desk.editor.resolve(Keep::Mine).unwrap();
    let text = desk.save_without_sidecar();
    assert!(text.contains(theirs) && text.contains("Mine") && text.contains("0,2,0,0"), "{text}");
}

#[test]
fn what_the_artist_erases_from_a_copy_that_we_made_stays_erased() {
    let mut desk = one_row();
    paint(&mut desk.editor, art(0, 2), &[[1, 0]]);
    desk.path.set_file_name("b.tmx");
    desk.editor.save_as(&desk.path).unwrap();
    assert_eq!(desk.artist_replaces("1,2,0,0", "1,0,2,0"), Reload::Replaced);
    assert!(desk.save_without_sidecar().contains("1,0,2,0"));
}

#[test]
fn deleting_an_object_without_an_id_spares_the_one_that_was_saved_in_its_old_place() {
    let coin = |x: i32| format!(r#"<object type="coin" x="{x}" y="0" width="8" height="8"/>"#);
    let coins = format!(r#"<objectgroup name="Coins">{}{}</objectgroup></map>"#, coin(0), coin(16));
    let map = one_row().text().replace(THINGS, "").replace("</map>", &coins);
    let mut desk = Desk::with_files(&[("a.tmx", &map)], "a.tmx", &[]);
    for index in [1, 0] {
        let mut coin = desk.editor.level().entities[index].clone();
        coin.position.x += 16.0;
        desk.editor.set_entity(index, coin).unwrap();
    }
    desk.save();
    desk.delete("coin");

    assert_eq!(desk.artist_replaces("1,0,0,0", "1,1,0,0"), Reload::Merged);
    let text = desk.save_without_sidecar();
    assert!(text.contains(r#"x="16""#) && !text.contains(r#"x="32""#), "{text}");
}

/// A map with a lever, and with a tile object in its second cell. The next object gets the id 9.
fn map_with_lever(target: u32, more_objects: &str) -> String {
    let objects = format!(
        r#"<objectgroup id="3" name="Things"><object id="1" name="lever" x="0" y="0" width="8" height="8">
<properties><property name="to" type="object" value="{target}"/></properties></object>
<object id="2" gid="2" x="16" y="16" width="16" height="16"/>{more_objects}</objectgroup>"#
    );
    let next_id = if more_objects.is_empty() { 9 } else { 10 };
    let map = one_row().text().replace(THINGS, &objects);
    map.replace(r#"nextobjectid="2""#, &format!(r#"nextobjectid="{next_id}""#))
}

#[test]
fn two_new_objects_with_one_number_and_place_but_other_tiles_both_stay() {
    for is_saved in [false, true] {
        let mut desk = Desk::with_files(&[("a.tmx", &map_with_lever(0, ""))], "a.tmx", &[]);
        desk.copy([1, 0], [1, 0], [3, 0]);
        if is_saved {
            desk.save();
        }
        let theirs = r#"<object id="9" gid="5" x="48" y="16" width="16" height="16"/>"#;
        fs::write(&desk.path, map_with_lever(0, theirs)).unwrap();
        desk.editor.resolve(Keep::Mine).unwrap();
        let text = desk.save_without_sidecar();
        assert!(text.contains(theirs) && text.contains(r#"id="10" gid="2" x="48""#), "{text}");
    }
}

#[test]
fn two_references_with_one_number_to_two_new_objects_are_a_conflict() {
    for (keep, target) in [(Keep::Mine, "10"), (Keep::Theirs, "9")] {
        let mut desk = Desk::with_files(&[("a.tmx", &map_with_lever(0, ""))], "a.tmx", &[]);
        desk.copy([1, 0], [1, 0], [3, 0]);
        desk.set("lever", "to", Value::Reference("9".into()));
        let key = r#"<object id="9" name="key" x="32" y="0"/>"#;
        fs::write(&desk.path, map_with_lever(9, key)).unwrap();
        assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
        desk.editor.resolve(keep).unwrap();
        let text = desk.save_without_sidecar();
        assert!(text.contains(&format!(r#"type="object" value="{target}""#)), "{text}");
    }
}

#[test]
fn our_saved_object_stays_whole_if_we_prefer_it_to_one_with_its_number_and_box() {
    let mut desk = Desk::with_files(&[("a.tmx", &map_with_lever(0, ""))], "a.tmx", &[]);
    desk.copy([0, 0], [0, 0], [2, 0]);
    desk.save();
    let key = r#"<object id="9" name="key" x="32" y="0" width="8" height="8"/>"#;
    fs::write(&desk.path, map_with_lever(0, key)).unwrap();
    assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    desk.save();
    assert_eq!(desk.entity("9").name, "lever");
}

#[test]
fn a_backup_from_just_before_a_save_moves_a_map_that_is_saved_over_only_once() {
    let map = one_row().text();
    let world = r#"{"maps":[{"fileName":"a.tmx","x":160,"y":0,"width":64,"height":16}]}"#;
    let mut desk = Desk::with_files(&[("a.tmx", &map), ("a.world", world)], "a.world", &[]);
    desk.editor.add_margins([2, 0, 0, 0]).unwrap();
    let backup = desk.editor.backup().to_bytes().unwrap();
    desk.save();
    fs::write(desk.folder.path().join("a.tmx"), map.replace("1,0,0,0", "1,0,0,1")).unwrap();
    desk.editor = tilehit_editor::Backup::from_bytes(&backup).unwrap().recover();
    desk.save();
    assert_eq!(place_in_world(&desk), [json!(128), json!(0), json!(96)]);
}
