//! The artist renames, copies and swaps the maps of a Tiled world while we have edits in them.

mod support;

use std::fs;

use support::desk::Desk;
use support::one_row::SHEET;
use support::{art, paint};
use tilehit::Tile;
use tilehit_editor::{Keep, Paint, Reload};

const STITCHED: (&str, &str) = ("stitch", "true");

/// A map of 4 x 5 walls with a coin. Two such maps differ only in their first tile.
fn room(first_tile: u32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="5" tilewidth="16" tileheight="16" nextobjectid="2">
<tileset firstgid="1" {SHEET}/>
<layer id="1" name="Walls" width="4" height="5"><data encoding="csv">{first_tile}{}</data></layer>
<objectgroup id="2" name="Things"><object id="1" name="coin" x="4" y="4" width="8" height="8"/></objectgroup></map>"#,
        ",1".repeat(19)
    )
}

/// A world with these maps from left to right.
fn world(names: &[&str]) -> String {
    let entry = |(place, name)| format!(r#"{{"fileName": "{name}", "x": {}, "y": 0}}"#, 64 * place);
    let maps: Vec<_> = names.iter().enumerate().map(entry).collect();
    format!(r#"{{"type": "world", "maps": [{}]}}"#, maps.join(", "))
}

fn two_rooms(option: (&str, &str)) -> Desk {
    let files =
        [("1.tmx", &*room(2)), ("2.tmx", &room(3)), ("a.world", &world(&["1.tmx", "2.tmx"]))];
    Desk::with_files(&files, "a.world", &[option])
}

fn text_of(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.folder.path().join(name)).unwrap()
}

fn renumber(desk: &mut Desk) -> Reload {
    let path = |name: &str| desk.folder.path().join(name);
    fs::rename(path("2.tmx"), path("3.tmx")).unwrap();
    fs::rename(path("1.tmx"), path("2.tmx")).unwrap();
    fs::write(&desk.path, world(&["2.tmx", "3.tmx"])).unwrap();
    desk.editor.reload().unwrap()
}

#[test]
fn edits_follow_the_maps_of_a_world_that_are_renumbered() {
    let mut desk = two_rooms(STITCHED);
    paint(&mut desk.editor, art(0, 25), &[[5, 1]]);
    desk.move_by("coin", [16.0, 0.0]);
    assert_eq!(renumber(&mut desk), Reload::Merged);
    desk.save();
    assert_eq!(text_of(&desk, "2.tmx"), room(2));
    let renamed = text_of(&desk, "3.tmx");
    assert!(renamed.contains(",25,") && renamed.contains(r#"x="20""#), "{renamed}");
}

#[test]
fn saved_collision_follows_a_map_that_is_renamed_without_its_rules_file() {
    let mut desk = two_rooms(STITCHED);
    paint(&mut desk.editor, Paint::Collision(Tile::DEATH), &[[5, 1]]);
    desk.save();
    assert_eq!(renumber(&mut desk), Reload::Merged);
    assert!(desk.editor.level().source.warnings[0].contains("2.tmx.tilehit.toml"));
    desk.save();
    let grid = desk.reopened().grid;
    assert_eq!([grid.tile([1, 1]), grid.tile([5, 1])], [Tile::SOLID, Tile::DEATH]);
}

#[test]
fn one_map_whose_name_may_now_be_anothers_is_a_conflict() {
    let mut desk = two_rooms(("level", "2.tmx"));
    paint(&mut desk.editor, art(0, 25), &[[1, 1]]);
    assert_eq!(renumber(&mut desk), Reload::Conflict);
}

#[test]
fn an_edit_stays_in_a_map_that_is_copied_and_then_changed() {
    let mut desk = two_rooms(STITCHED);
    paint(&mut desk.editor, art(0, 25), &[[1, 1]]);
    fs::write(desk.folder.path().join("3.tmx"), room(2)).unwrap();
    fs::write(desk.folder.path().join("1.tmx"), room(9)).unwrap();
    fs::write(&desk.path, world(&["1.tmx", "2.tmx", "3.tmx"])).unwrap();
    assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    desk.save();
    assert!(text_of(&desk, "1.tmx").contains(",25,") && text_of(&desk, "3.tmx") == room(2));
}

#[test]
fn an_edit_follows_maps_that_are_renamed_before_their_world_is_saved() {
    let mut desk = two_rooms(STITCHED);
    paint(&mut desk.editor, art(0, 25), &[[1, 1]]);
    for (name, first_tile) in [("3.tmx", 3), ("2.tmx", 2), ("1.tmx", 9)] {
        fs::write(desk.folder.path().join(name), room(first_tile)).unwrap();
    }
    assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    fs::write(&desk.path, world(&["1.tmx", "2.tmx", "3.tmx"])).unwrap();
    desk.editor.reload().unwrap();
    desk.save();
    assert!(text_of(&desk, "2.tmx").contains(",25,") && text_of(&desk, "1.tmx") == room(9));
}

#[test]
fn maps_with_equal_tiles_are_told_apart_by_their_objects() {
    let (with_coin, with_rat) = (room(2), room(2).replace("coin", "rat"));
    let files =
        [("1.tmx", &*with_coin), ("2.tmx", &with_rat), ("a.world", &world(&["1.tmx", "2.tmx"]))];
    let mut desk = Desk::with_files(&files, "a.world", &[STITCHED]);
    paint(&mut desk.editor, art(0, 25), &[[1, 1]]);
    for (name, text) in
        [("1.tmx", &with_rat), ("2.tmx", &with_coin), ("a.world", &world(&["2.tmx", "1.tmx"]))]
    {
        fs::write(desk.folder.path().join(name), text).unwrap();
    }
    assert_eq!(desk.editor.reload().unwrap(), Reload::Merged);
    desk.save();
    assert!(text_of(&desk, "2.tmx").contains(",25,") && text_of(&desk, "1.tmx") == with_rat);
}

#[test]
fn our_edits_can_stay_in_a_map_that_is_renamed_and_repainted() {
    let mut desk = two_rooms(STITCHED);
    paint(&mut desk.editor, art(0, 25), &[[5, 1]]);
    desk.move_by("coin", [16.0, 0.0]);
    fs::write(desk.folder.path().join("3.tmx"), room(9)).unwrap();
    assert_eq!(desk.artist_replaces("2.tmx", "3.tmx"), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    desk.save();
    let renamed = text_of(&desk, "3.tmx");
    assert!(renamed.contains(">9,") && renamed.contains(",25,"), "{renamed}");
    assert_eq!(desk.editor.level().entities.len(), 2);
}

#[test]
fn a_version_from_before_a_renaming_is_not_restored_over_another_map() {
    let mut desk = two_rooms(STITCHED);
    paint(&mut desk.editor, art(0, 25), &[[5, 1]]);
    desk.save();
    renumber(&mut desk);
    let refusal = desk.editor.restore(1).unwrap_err().to_string();
    assert!(refusal.contains("were renamed"), "{refusal}");
    assert_eq!(text_of(&desk, "2.tmx"), room(2));
}

#[test]
fn a_save_makes_a_deleted_world_again_but_never_over_a_changed_map() {
    let mut desk = two_rooms(("level", "1.tmx"));
    paint(&mut desk.editor, art(0, 25), &[[1, 1]]);
    fs::remove_file(&desk.path).unwrap();
    fs::write(desk.folder.path().join("1.tmx"), room(9)).unwrap();
    let refusal = desk.editor.save().unwrap_err().to_string();
    assert!(refusal.contains("is gone, and another program has changed"), "{refusal}");
    assert_eq!(text_of(&desk, "1.tmx"), room(9));
    fs::write(desk.folder.path().join("1.tmx"), room(2)).unwrap();
    desk.save();
}
