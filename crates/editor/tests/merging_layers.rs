//! The artist adds, renames, groups and replaces layers while we have edits in them.

mod support;

use std::fs;

use support::desk::Desk;
use support::one_row::SHEET;
use support::{art, paint};
use tilehit::Tile;
use tilehit_editor::{Keep, Paint, Reload};
use tilehit_levels::{ArtTile, Role};

/// A layer of one row of four tiles. An id of 0 leaves the id out.
fn layer(id: u32, name: &str, tiles: &str) -> String {
    let id = if id == 0 { String::new() } else { format!(r#"id="{id}" "#) };
    format!(
        r#"<layer {id}name="{name}" width="4" height="1"><data encoding="csv">{tiles}</data></layer>"#
    )
}

fn map(layers: &[&str]) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16" nextlayerid="20">
<tileset firstgid="1" {SHEET}/>{}</map>"#,
        layers.concat()
    )
}

fn desk_with(layers: &[&str]) -> Desk {
    Desk::with_files(&[("a.tmx", &map(layers))], "a.tmx", &[])
}

fn artist_saves(desk: &mut Desk, layers: &[&str]) -> Reload {
    fs::write(&desk.path, map(layers)).unwrap();
    desk.editor.reload().unwrap()
}

/// Saves, and gives each layer of the file as its name and its tiles.
fn saved_layers(desk: &mut Desk) -> Vec<String> {
    desk.save();
    let mut layers = Vec::new();
    for layer in &desk.reopened().layers {
        let ids = layer.layout().cells().map(|cell| layer.tile(cell).id().unwrap_or(0).to_string());
        layers.push(format!("{} {}", layer.name, ids.collect::<String>()));
    }
    layers
}

#[test]
fn saved_paint_follows_a_layer_without_an_id_that_an_old_copy_renames() {
    let mut desk = desk_with(&[&layer(0, "Walls", "1,1,1,0")]);
    paint(&mut desk.editor, art(0, 2), &[[3, 0]]);
    desk.save();
    assert_eq!(artist_saves(&mut desk, &[&layer(0, "Solids", "1,1,1,0")]), Reload::Merged);
    assert_eq!(saved_layers(&mut desk), ["Solids 1112"]);
}

#[test]
fn our_layer_stays_when_the_artist_replaces_the_only_other_one() {
    for is_saved in [false, true] {
        let mut desk = desk_with(&[&layer(1, "Walls", "1,1,1,0")]);
        let mine = desk.editor.add_layer("Mine", 0).unwrap();
        paint(&mut desk.editor, art(mine, 2), &[[3, 0]]);
        if is_saved {
            desk.save();
        }
        artist_saves(&mut desk, &[&layer(7, "Solids", "1,0,0,0")]);
        desk.editor.resolve(Keep::Mine).unwrap();
        let mut layers = saved_layers(&mut desk);
        layers.sort();
        assert_eq!(layers, ["Mine 0002", "Solids 1000"], "saved: {is_saved}");
    }
}

#[test]
fn our_crop_asks_before_it_cuts_the_artists_new_layer() {
    let walls = layer(1, "Walls", "1,1,0,0");
    let mut desk = desk_with(&[&walls]);
    desk.editor.add_margins([0, 0, -1, 0]).unwrap();
    artist_saves(&mut desk, &[&walls, &layer(7, "Vines", "3,0,0,3")]);
    assert!(desk.editor.has_conflict());
    desk.editor.resolve(Keep::Theirs).unwrap();
    assert_eq!(saved_layers(&mut desk), ["Walls 1100", "Vines 3003"]);
}

#[test]
fn an_order_that_the_artists_group_rules_out_is_a_conflict_and_moves_none_of_their_layers() {
    let [walls, a, b] = [(1, "Walls"), (2, "A"), (3, "B")].map(|it| layer(it.0, it.1, "1,0,0,0"));
    let mut desk = desk_with(&[&walls, &a, &b]);
    desk.editor.add_layer("Mine", 0).unwrap();
    desk.editor.swap_layers(2, 3).unwrap();
    desk.editor.swap_layers(1, 2).unwrap();
    artist_saves(&mut desk, &[&walls, r#"<group id="7" name="Both">"#, &a, &b, "</group>"]);
    assert!(desk.editor.has_conflict());
    desk.editor.resolve(Keep::Mine).unwrap();
    assert_eq!(saved_layers(&mut desk), ["Walls 1000", "A 1000", "B 1000", "Mine 0000"]);
}

#[test]
fn two_new_layers_of_one_name_are_not_taken_for_one() {
    let walls = layer(1, "Walls", "1,1,0,0");
    for (is_saved, keep) in [(false, Keep::Mine), (true, Keep::Mine), (true, Keep::Theirs)] {
        let mut desk = desk_with(&[&walls]);
        let mine = desk.editor.add_layer("New", 0).unwrap();
        paint(&mut desk.editor, art(mine, 2), &[[3, 0]]);
        if is_saved {
            desk.save();
        }
        artist_saves(&mut desk, &[&layer(7, "New", "3,0,0,0"), &walls]);
        assert!(desk.editor.has_conflict());
        desk.editor.resolve(keep).unwrap();
        let both = ["New 3000", "Walls 1100", "New 2 0002"];
        assert_eq!(saved_layers(&mut desk), both[..if keep == Keep::Mine { 3 } else { 2 }]);
    }
}

#[test]
fn a_layer_that_was_saved_empty_is_not_taken_for_the_artists_with_the_same_number() {
    let walls = layer(1, "Walls", "1,1,0,0");
    for is_paint_saved in [false, true] {
        let mut desk = desk_with(&[&walls]);
        let mine = desk.editor.add_layer("Mine", 0).unwrap();
        desk.save();
        paint(&mut desk.editor, art(mine, 2), &[[3, 0]]);
        if is_paint_saved {
            desk.save();
        }
        assert_eq!(
            artist_saves(&mut desk, &[&layer(20, "Sky", "3,0,0,0"), &walls]),
            Reload::Conflict
        );
        desk.editor.resolve(Keep::Mine).unwrap();
        assert_eq!(saved_layers(&mut desk), ["Sky 3000", "Walls 1100", "Mine 0002"]);
    }
}

const COIN: &str = r#"<object id="1" name="coin" x="4" y="4" width="8" height="8"/>"#;

/// Two layers of objects, with these objects in them.
fn object_layers(live: &str, unused: &str) -> String {
    format!(
        r#"<objectgroup id="5" name="Live">{live}</objectgroup><objectgroup id="6" name="Unused">{unused}</objectgroup>"#
    )
}

#[test]
fn a_copy_stays_in_its_layer_when_the_artist_moves_its_original_to_another() {
    let walls = layer(1, "Walls", "0,1,0,0");
    let mut desk = desk_with(&[&walls, &object_layers(COIN, "")]);
    desk.copy([0, 0], [0, 0], [3, 0]);
    assert_eq!(artist_saves(&mut desk, &[&walls, &object_layers("", COIN)]), Reload::Merged);
    desk.save();
    let level = desk.reopened();
    let layers: Vec<_> = level.entities.iter().map(|it| (&*it.id, &*it.layer)).collect();
    assert_eq!(layers, [("2", "Live"), ("1", "Unused")]);
}

#[test]
fn deleting_an_object_that_the_artist_moves_to_another_layer_is_a_conflict() {
    let walls = layer(1, "Walls", "0,1,0,0");
    let mut desk = desk_with(&[&walls, &object_layers(COIN, "")]);
    desk.delete("coin");
    assert_eq!(artist_saves(&mut desk, &[&walls, &object_layers("", COIN)]), Reload::Conflict);
}

#[test]
fn a_new_object_in_a_layer_that_the_artist_deletes_is_a_conflict() {
    let walls = layer(1, "Walls", "0,1,0,0");
    for (keep, count) in [(Keep::Mine, 1), (Keep::Theirs, 0)] {
        let mut desk = desk_with(&[&walls, &object_layers(COIN, "")]);
        desk.copy([0, 0], [0, 0], [3, 0]);
        assert_eq!(artist_saves(&mut desk, &[&walls]), Reload::Conflict);
        desk.editor.resolve(keep).unwrap();
        desk.save();
        assert_eq!(desk.reopened().entities.len(), count);
    }

    let mut desk = desk_with(&[&walls, &object_layers(COIN, "")]);
    desk.copy([0, 0], [0, 0], [3, 0]);
    assert_eq!(desk.artist_replaces("Live", "Coins"), Reload::Merged);
}

#[test]
fn a_save_is_refused_while_undo_has_taken_back_what_only_the_artist_can_change() {
    let property = r#"<properties><property name="music" value="cave"/></properties><tileset "#;
    for (old, new) in [
        (r#"name="Moss""#, r#"name="Moss" opacity="0.5""#),
        (r#"name="Moss""#, r#"name="Moss" visible="0""#),
        ("<tileset ", property),
        ("Walls", "Background"),
        ("Moss", "Grass"),
        (
            r#"name="Live">"#,
            r#"name="Live"><properties><property name="collides" value="true"/></properties>"#,
        ),
        (r#"x="48""#, r#"x="32""#),
        (r#"columns="7"/>"#, r#"columns="7"><tile id="0" type="one-way"/></tileset>"#),
        (r#"tileheight="16" next"#, r#"tileheight="8" next"#),
    ] {
        let wall = r#"<objectgroup id="7" name="Platforms"><object id="2" x="48" y="0" width="16" height="16"/></objectgroup>"#;
        let (walls, moss) = (layer(1, "Walls", "0,1,0,0"), layer(2, "Moss", "2,0,0,0"));
        let mut desk = desk_with(&[&walls, &moss, &object_layers(COIN, ""), wall]);
        desk.artist_replaces(old, new);
        let by_artist = desk.text();
        desk.editor.undo();
        let refusal = desk.editor.save().expect_err(new).to_string();
        assert!(refusal.contains("redo the reload"), "{refusal}");
        desk.editor.redo();
        assert_eq!(desk.save_without_sidecar(), by_artist);
    }
}

#[test]
fn two_new_layers_with_one_name_and_number_stay_apart() {
    let walls = layer(1, "Walls", "0,1,0,0");
    let mut desk = desk_with(&[&walls]);
    let index = desk.editor.add_layer("Moss", 0).unwrap();
    paint(&mut desk.editor, art(index, 2), &[[0, 0]]);
    desk.save();
    assert_eq!(artist_saves(&mut desk, &[&walls, &layer(20, "Moss", "0,0,3,0")]), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    let text = desk.save_without_sidecar();
    assert!(text.contains("0,0,3,0") && text.contains("2,0,0,0"), "{text}");
}

#[test]
fn an_entity_that_we_rename_still_gets_the_artists_class() {
    let mut desk = desk_with(&[&layer(1, "Walls", "0,1,0,0"), &object_layers(COIN, "")]);
    desk.change("coin", |coin| coin.name = "prize".into());
    assert_eq!(desk.artist_replaces(r#""coin""#, r#""coin" type="gold""#), Reload::Conflict);
    desk.editor.resolve(Keep::Mine).unwrap();
    assert!(desk.save_without_sidecar().contains(r#"name="prize" type="gold""#));
}

#[test]
fn a_save_never_changes_whether_a_chosen_layer_is_art() {
    let plants = r#"<tileset firstgid="29" name="plants" tilewidth="16" tileheight="16" tilecount="2" columns="2"/>"#;
    for (name, role) in [("Tile Layer 1", Role::Art), ("Collision", Role::Collision)] {
        let mut desk =
            desk_with(&[plants, &layer(1, name, "0,1,1,1"), &layer(2, "Plants", "29,0,0,0")]);
        desk.editor.choose_collision_layer(name).unwrap();
        desk.editor.set_tile_collision(1, 29, Tile::DEATH, &[]).unwrap();
        paint(&mut desk.editor, Paint::Collision(Tile::DEATH), &[[2, 0]]);
        paint(&mut desk.editor, Paint::Art(1, ArtTile::NONE.into()), &[[0, 0]]);
        desk.save();
        assert!(desk.text().contains("0,1,1,1"), "{}", desk.text());
        assert_eq!([desk.editor.level(), &desk.reopened()].map(|it| it.layers[0].role), [role; 2]);
    }
}
