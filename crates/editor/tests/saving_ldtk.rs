//! What a saved LDtk project says to LDtk and to other loaders. The tests look at its JSON.

mod support;

use std::fs;

use serde_json::{Value as Json, json};
use support::desk::Desk;
use support::paint;
use tilehit::{Tile, Vec2};
use tilehit_editor::{Action, Backup, Keep, Paint, Reload};
use tilehit_levels::{LevelFile, Options, Value};

fn dungeon() -> Desk {
    Desk::with_sample("dungeon.ldtk", &[])
}

fn whole_dungeon() -> Desk {
    Desk::with_sample("dungeon.ldtk", &[("stitch", "true")])
}

fn iid(number: u32) -> String {
    format!("00000000-0000-4000-a000-{number:012}")
}

fn instances(project: &Json, level: usize) -> &Vec<Json> {
    project["levels"][level]["layerInstances"][0]["entityInstances"].as_array().unwrap()
}

/// A field's `__value`, and the parameters of its `realEditorValues`.
fn field(instance: &Json, name: &str) -> (Json, Json) {
    let mut fields = instance["fieldInstances"].as_array().unwrap().iter();
    let field = fields.find(|field| field["__identifier"] == name).unwrap();
    let values = field["realEditorValues"].as_array().unwrap().iter();
    (field["__value"].clone(), values.map(|value| value["params"][0].clone()).collect())
}

/// The values of a level's IntGrid.
fn values(project: &Json, level: usize) -> &Json {
    &project["levels"][level]["layerInstances"][1]["intGridCsv"]
}

/// Changes the list of levels, and numbers their names anew, as LDtk does.
fn rearrange(desk: &Desk, change: impl FnOnce(&mut Vec<Json>)) {
    let mut project = desk.json();
    let levels = project["levels"].as_array_mut().unwrap();
    change(levels);
    for (index, level) in levels.iter_mut().enumerate() {
        level["identifier"] = json!(format!("Level_{index}"));
    }
    fs::write(&desk.path, project.to_string()).unwrap();
}

#[test]
fn every_type_of_field_is_written() {
    let mut desk = dungeon();
    let icon = [("tilesetUid", 9), ("x", 32), ("y", 0), ("w", 16), ("h", 16)];
    desk.set("2", "kind", Value::Text("Slug".into()));
    desk.set("2", "speed", Value::Int(3));
    desk.set("2", "tint", Value::Color([1, 2, 171, 255]));
    desk.set("2", "script", Value::Text("ai/bat.lua".into()));
    desk.set("2", "taunt", Value::Text("Come\nhere \\o/".into()));
    desk.set(
        "2",
        "icon",
        Value::Group(icon.map(|(key, it)| (key.to_owned(), Value::Int(it))).into_iter().collect()),
    );
    desk.save_without_sidecar();

    let project = desk.json();
    let bat = &instances(&project, 0)[1];
    assert_eq!(field(bat, "kind"), (json!("Slug"), json!(["Slug"])));
    assert_eq!(field(bat, "speed"), (json!(3), json!([3])));
    assert_eq!(field(bat, "tint"), (json!("#0102AB"), json!([0x0102ab])));
    assert_eq!(field(bat, "script"), (json!("ai/bat.lua"), json!(["ai/bat.lua"])));
    assert_eq!(field(bat, "taunt").1, json!(["Come\nhere \\o/"]));
    assert_eq!(field(bat, "icon").1, json!(["32,0,16,16"]));
    assert_eq!((&bat["__tile"]["x"], &bat["__smartColor"]), (&json!(16), &json!("#00FF00")));
}

#[test]
fn what_ldtk_would_drop_or_clamp_goes_into_the_sidecar_alone() {
    let mut desk = dungeon();
    desk.set("Player", "life", Value::Int(50));
    desk.set("2", "kind", Value::Text("Dragon".into()));
    desk.change("3", |slug| slug.set_path(vec![Vec2::new(24.0, 8.0), Vec2::new(-40.0, 8.0)]));
    desk.move_by("2", [0.0, -16.0]);
    desk.save();

    let project = desk.json();
    assert_eq!(field(&instances(&project, 0)[0], "life").0, 3);
    assert_eq!(field(&instances(&project, 0)[1], "kind").0, "Bat");
    assert_eq!(instances(&project, 0)[1]["px"], json!([56, 48]));
    assert_eq!(field(&instances(&project, 0)[2], "patrol").1, json!(["1,0"]));
    assert!(!desk.sidecar().unwrap().contains("[[entity]]"));
}

#[test]
fn a_copy_has_the_fields_of_its_own_original_and_an_iid_that_stays() {
    let mut desk = dungeon();
    desk.copy([5, 3], [5, 3], [5, 1]);
    let id = desk.entity("Enemy").id.clone();
    desk.save_without_sidecar();
    desk.copy([3, 3], [3, 3], [4, 2]);
    desk.save_without_sidecar();

    let project = desk.json();
    let (original, copy) = (&instances(&project, 0)[2], &instances(&project, 0)[5]);
    assert_eq!(
        (field(copy, "kind"), &copy["__tile"]),
        (field(original, "kind"), &original["__tile"])
    );
    assert_eq!(field(copy, "patrol").1, json!(["6,1"]));
    assert_eq!((&copy["px"], &copy["__grid"]), (&json!([88, 32]), &json!([5, 1])));
    assert!(copy["iid"] == id && original["iid"] != id && id.len() == 36);
}

#[test]
fn an_entity_that_no_level_has_yet_is_made_from_its_definition() {
    let mut desk = Desk::with_sample("dungeon.ldtk", &[("level", "Level_2")]);
    let potion = desk.editor.entity_palette().into_iter().find(|it| it.name == "Potion").unwrap();
    paint(&mut desk.editor, Paint::Entity(potion.into()), &[[2, 3]]);
    desk.save_without_sidecar();
    let project = desk.json();
    let potion = &instances(&project, 2)[0];
    assert_eq!((&potion["defUid"], &potion["px"]), (&json!(14), &json!([40, 64])));
    assert_eq!((&potion["__worldX"], field(potion, "heals")), (&json!(296), (json!(5), json!([]))));
}

#[test]
fn an_entity_that_moves_to_another_level_is_followed_by_the_contents_and_the_references() {
    let mut desk = whole_dungeon();
    desk.move_by("Player", [128.0, 0.0]);
    desk.set("Player", "life", Value::Int(7));
    desk.move_by("Gate", [256.0, 0.0]);
    desk.save_without_sidecar();

    let project = desk.json();
    let place = |entity, level: u32| {
        json!({
            "entityIid": iid(entity), "layerIid": iid(201 + 10 * level),
            "levelIid": iid(100 + level), "worldIid": iid(98),
        })
    };
    let player = &instances(&project, 1)[1];
    assert_eq!(
        (&player["iid"], &player["px"], &player["__worldX"]),
        (&json!(iid(1)), &json!([24, 64]), &json!(152))
    );
    let entry = json!({
        "iids": place(1, 1), "worldX": 152, "worldY": 64, "widPx": 16, "heiPx": 16, "fields": { "life": 7 },
    });
    assert_eq!(project["toc"][0]["instancesData"], json!([entry]));
    assert_eq!(field(&instances(&project, 0)[2], "opens").0, place(5, 2));
    assert_eq!(field(&instances(&project, 1)[0], "opens").0, place(5, 2));
}

#[test]
fn removing_an_entity_clears_the_references_in_all_levels_and_undoing_brings_them_back() {
    for are_levels_external in [false, true] {
        let mut desk = dungeon();
        let second_file = desk.folder.path().join("1.ldtkl");
        if are_levels_external {
            let mut project = desk.json();
            fs::write(&second_file, project["levels"][1].to_string()).unwrap();
            project["levels"][1]["layerInstances"] = Json::Null;
            project["levels"][1]["externalRelPath"] = json!("1.ldtkl");
            fs::write(&desk.path, project.to_string()).unwrap();
            desk.editor.reload().unwrap();
        }
        let second_level = |desk: &Desk| match fs::read_to_string(&second_file) {
            Ok(text) => serde_json::from_str(&text).unwrap(),
            Err(_) => desk.json()["levels"][1].clone(),
        };
        let (old, old_second) = (desk.text(), second_level(&desk));
        desk.delete("Gate");
        desk.save_without_sidecar();
        let nothing = (Json::Null, json!([null]));
        assert_eq!(field(&instances(&desk.json(), 0)[3], "opens"), nothing);
        assert_eq!(
            field(&second_level(&desk)["layerInstances"][0]["entityInstances"][0], "opens"),
            nothing
        );

        desk.editor.undo();
        assert_eq!((desk.save_without_sidecar(), second_level(&desk)), (old, old_second));
    }
}

#[test]
fn edits_stay_with_their_level_when_levels_are_reordered_and_renamed() {
    for is_after_crash in [false, true] {
        let mut desk = Desk::with_sample("dungeon.ldtk", &[("level", "Level_1")]);
        paint(&mut desk.editor, Paint::Collision(Tile::SOLID), &[[7, 0]]);
        rearrange(&desk, |levels| levels.rotate_left(1));
        if is_after_crash {
            desk.crash_and_recover();
        }
        desk.editor.save().unwrap();
        let project = desk.json();
        assert_eq!(project["levels"][0]["iid"], iid(101));
        assert_eq!([0, 1, 2].map(|level| values(&project, level)[7].clone()), [1, 0, 0]);
    }

    let mut desk = dungeon();
    rearrange(&desk, |levels| _ = levels.remove(0));
    assert!(desk.editor.reload().unwrap_err().to_string().contains("no longer in this file"));
}

#[test]
fn the_sidecar_stays_with_its_level_when_an_earlier_one_is_deleted() {
    let mut desk = Desk::with_sample("dungeon.ldtk", &[("level", "Level_1")]);
    paint(&mut desk.editor, Paint::Collision(Tile::ONE_WAY), &[[6, 1]]);
    desk.save();
    rearrange(&desk, |levels| _ = levels.remove(0));
    assert_eq!(desk.reopened().grid.tile([6, 1]), Tile::EMPTY);
    desk.options.level = None;
    assert_eq!(desk.reopened().grid.tile([6, 1]), Tile::ONE_WAY);
}

#[test]
fn edits_to_a_world_follow_a_room_that_is_moved() {
    let mut desk = whole_dungeon();
    paint(&mut desk.editor, Paint::Collision(Tile::SOLID), &[[15, 0]]);
    desk.move_by("6", [-16.0, 0.0]);
    rearrange(&desk, |levels| {
        (levels[1]["worldX"], levels[2]["worldX"]) = (json!(256), json!(128))
    });
    assert_eq!(desk.editor.reload().unwrap(), Reload::Merged);
    desk.save_without_sidecar();
    let project = desk.json();
    assert_eq!([0, 1, 2].map(|level| values(&project, level)[7].clone()), [0, 1, 0]);
    assert_eq!(instances(&project, 1)[0]["px"], json!([88, 32]));
}

#[test]
fn a_save_says_which_exports_it_makes_stale() {
    let mut desk = dungeon();
    desk.artist_replaces(
        "\"imageExportMode\": \"None\"",
        "\"imageExportMode\": \"OneImagePerLevel\"",
    );
    assert_eq!(desk.editor.save().unwrap().warnings, [""; 0]);
    paint(&mut desk.editor, Paint::Collision(Tile::SOLID), &[[7, 0]]);
    desk.editor.act(Action::Save, None).unwrap();
    assert!(desk.editor.warnings_of_last_save()[0].contains("PNG export is now out of date"));
}

#[test]
fn each_level_of_a_project_can_be_changed_in_one_save() {
    let desk = dungeon();
    let file = LevelFile::open(&desk.path, &Options::default()).unwrap();
    let saved = file.change_each_level(|name, mut level| {
        level.grid.set([7, 0], Tile::SOLID).unwrap();
        if name == Some("Level_1") { None } else { Some(level) }
    });
    assert_eq!(saved.unwrap().files, std::slice::from_ref(&desk.path));
    assert_eq!([0, 1, 2].map(|level| values(&desk.json(), level)[7].clone()), [1, 0, 1]);
}

#[test]
fn the_frozen_samples_of_0_3_still_open() {
    let sidecar = include_str!("samples/overrides.toml");
    let desk = Desk::with_files(&[("dungeon.ldtk.tilehit.toml", sidecar)], "dungeon.ldtk", &[]);
    let level = desk.reopened();
    assert_eq!([4, 5].map(|column| level.grid.tile([column, 0])), [Tile::ONE_WAY; 2]);
    assert_eq!(*level.entities[0].properties.get("life"), Value::Int(50));
    assert_eq!((&*level.entities[4].name, level.source.warnings.len()), ("Portcullis", 0));

    // The backup has a wall and a copy of the lever in the level that was the second.
    let desk = dungeon();
    rearrange(&desk, |levels| levels.swap(0, 1));
    let backup = Backup::from_bytes(include_bytes!("samples/with-ids.backup")).unwrap();
    backup.recover_at(&desk.path).unwrap().save().unwrap();
    let project = desk.json();
    assert_eq!((&values(&project, 0)[7], instances(&project, 0).len()), (&json!(1), 2));
    assert_eq!(field(&instances(&project, 0)[1], "opens").1, json!([iid(5)]));
}

/// Moves it from the first level to the third, as LDtk would. At first it is the gate.
fn artist_moves_the_last_entity(desk: &Desk) {
    rearrange(desk, |levels| {
        let gate = levels[0]["layerInstances"][0]["entityInstances"].as_array_mut().unwrap().pop();
        levels[2]["layerInstances"][0]["entityInstances"] = json!([gate]);
    });
}

#[test]
fn an_entity_that_the_artist_has_moved_to_another_level_is_never_in_both() {
    let undo = |desk: &mut Desk| {
        artist_moves_the_last_entity(desk);
        desk.editor.reload().unwrap();
        desk.editor.undo();
    };
    let keep_mine = |desk: &mut Desk| {
        desk.move_by("Gate", [16.0, 0.0]);
        artist_moves_the_last_entity(desk);
        assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
        desk.editor.resolve(Keep::Mine).unwrap();
    };
    for bring_back in [undo, keep_mine] {
        let mut desk = dungeon();
        bring_back(&mut desk);
        desk.save_without_sidecar();
        let project = desk.json();
        assert_eq!(instances(&project, 0)[4]["iid"], json!(iid(5)));
        assert_eq!(instances(&project, 2).len(), 0);
        assert!(desk.editor.warnings_of_last_save()[0].contains("moved back"));
    }
}

#[test]
fn undoing_a_delete_brings_back_references_from_other_levels_even_after_a_reload() {
    let mut desk = dungeon();
    let opens = |desk: &Desk| field(&instances(&desk.json(), 1)[0], "opens");
    let at_first = opens(&desk);
    desk.delete("Gate");
    desk.save_without_sidecar();
    assert_ne!(opens(&desk), at_first);
    assert!(desk.editor.warnings_of_last_save()[0].contains("opens"));

    rearrange(&desk, |levels| levels[2]["__bgColor"] = json!("#123456"));
    desk.editor.reload().unwrap();
    while desk.editor.can_undo() {
        desk.editor.undo();
    }
    desk.save_without_sidecar();
    assert_eq!(opens(&desk), at_first);
}

#[test]
fn unsaved_entities_follow_a_definition_that_is_renamed() {
    let mut desk = dungeon();
    desk.copy([3, 3], [3, 3], [2, 3]);
    desk.set("Enemy", "speed", Value::Float(4.0));
    desk.move_by("3", [0.0, -16.0]);
    desk.replace_in_file("\"Enemy\"", "\"Foe\"");
    assert_eq!(desk.artist_replaces("\"speed\"", "\"pace\""), Reload::Merged);
    let text = desk.save_without_sidecar();
    assert!(!text.contains("\"Enemy\"") && !text.contains("\"speed\""));
    let project = desk.json();
    let [moved, copy] = [2, 5].map(|index| &instances(&project, 0)[index]);
    assert_eq!((&moved["px"], field(moved, "pace").0), (&json!([88, 48]), json!(1.5)));
    assert_eq!((&copy["__identifier"], field(copy, "pace").0), (&json!("Foe"), json!(4)));
    assert_eq!(field(copy, "kind").0, json!("Bat"));
}

#[test]
fn an_entity_of_a_level_in_a_row_keeps_its_place_in_the_world_true() {
    let mut desk = Desk::with_sample("dungeon.ldtk", &[("level", "Level_1")]);
    desk.artist_replaces("\"Free\"", "\"LinearHorizontal\"");
    desk.move_by("Lever", [-32.0, 0.0]);
    desk.save_without_sidecar();
    assert_eq!(instances(&desk.json(), 1)[0]["__worldX"], json!(200));
}

#[test]
fn a_new_entity_that_the_artist_has_moved_on_is_asked_about_and_is_never_in_two_levels() {
    for (keep, counts) in [(Keep::Mine, [6, 0]), (Keep::Theirs, [5, 1])] {
        let mut desk = dungeon();
        desk.copy([3, 3], [3, 3], [2, 3]);
        desk.save();
        artist_moves_the_last_entity(&desk);
        assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
        desk.editor.resolve(keep).unwrap();
        desk.save_without_sidecar();
        assert_eq!([0, 2].map(|level| instances(&desk.json(), level).len()), counts);
    }
}

#[test]
fn undoing_sends_back_an_entity_that_came_from_another_level_and_deleting_does_not() {
    let counts = |desk: &Desk| [0, 2].map(|level| instances(&desk.json(), level).len());
    let mut desk = Desk::with_sample("dungeon.ldtk", &[("level", "Level_2")]);
    let gate = instances(&desk.json(), 0)[4].clone();
    artist_moves_the_last_entity(&desk);
    desk.editor.reload().unwrap();
    desk.editor.undo();
    desk.save_without_sidecar();
    assert_eq!((counts(&desk), &instances(&desk.json(), 0)[4]), ([5, 0], &gate));

    desk.editor.redo();
    desk.save_without_sidecar();
    assert_eq!(counts(&desk), [4, 1]);
    desk.delete("Gate");
    desk.save_without_sidecar();
    assert_eq!(counts(&desk), [4, 0]);
}

#[test]
fn an_entity_that_we_keep_has_the_fields_that_the_artist_gave_it_in_another_level() {
    let mut desk = dungeon();
    desk.move_by("3", [0.0, -16.0]);
    rearrange(&desk, |levels| {
        let list = levels[0]["layerInstances"][0]["entityInstances"].as_array_mut().unwrap();
        let bat = list.remove(2).to_string().replace("\"Slug\"", "\"Bat\"");
        levels[2]["layerInstances"][0]["entityInstances"] = json!([bat.parse::<Json>().unwrap()]);
    });
    assert_eq!(desk.editor.reload().unwrap(), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    desk.save_without_sidecar();
    let project = desk.json();
    let kept = &instances(&project, 0)[4];
    assert_eq!((&kept["px"], field(kept, "kind").0), (&json!([88, 48]), json!("Bat")));
}

#[test]
fn a_copy_follows_a_value_that_is_renamed_in_its_enum() {
    let mut desk = dungeon();
    desk.copy([5, 3], [5, 3], [2, 3]);
    desk.artist_replaces("\"Slug\"", "\"Snail\"");
    assert!(!desk.save_without_sidecar().contains("Slug"));
    assert_eq!(field(&instances(&desk.json(), 0)[5], "kind").0, json!("Snail"));
}
