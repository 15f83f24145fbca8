//! What layers, classes and names mean while a level is edited.

mod support;

use std::fs;

use support::desk::Desk;
use support::{art, paint};
use tilehit::{Aabb, Tile, Vec2};
use tilehit_editor::{Paint, Reload, overlay};
use tilehit_levels::{Entity, EntityKind, LADDER, Meaning, Topic, Value, WATER};

/// A map of 4 x 2 tiles, with a floor in the layer `walls`, a layer `Vines` and some objects.
fn desk_with(walls: &str, objects: &str, others: &[(&str, &str)]) -> Desk {
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="meadow" tilewidth="16" tileheight="16" tilecount="28" columns="7"><image source="meadow.png" width="112" height="64"/></tileset>
 <layer id="1" name="{walls}" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
 {objects}
 <layer id="2" name="Vines" width="4" height="2"><data encoding="csv">2,0,0,0,0,0,0,0</data></layer>
</map>"#
    );
    Desk::with_files(&[&[("a.tmx", &*map)], others].concat(), "a.tmx", &[])
}

const POOL: &str = r#"<objectgroup id="3" name="Things"><object id="1" name="pool" x="32" y="0" width="16" height="16"/></objectgroup>"#;

#[test]
fn a_chosen_meaning_shows_at_once_and_outlasts_a_reload_a_crash_and_a_save() {
    let ladder = Tile::EMPTY.with_tags(LADDER);
    let mut desk = desk_with("Walls", POOL, &[]);
    desk.editor.set_meaning(&Topic::Layer("Vines".into()), ladder.into()).unwrap();
    desk.editor.set_meaning(&Topic::Class("pool".into()), Meaning::SOLID).unwrap();
    paint(&mut desk.editor, art(1, 3), &[[1, 0]]);
    let top_row = |desk: &Desk| [0, 1, 2, 3].map(|it| desk.editor.level().grid.tile([it, 0]));
    assert_eq!(top_row(&desk), [ladder, ladder, Tile::SOLID, Tile::EMPTY]);

    assert_eq!(desk.artist_replaces("2,0,0,0", "2,0,0,2"), Reload::Merged);
    desk.crash_and_recover();
    assert_eq!(top_row(&desk), [ladder, ladder, Tile::SOLID, ladder]);
    desk.save();
    assert!(!desk.sidecar().unwrap().contains("[[cells]]"), "{:?}", desk.sidecar());
}

#[test]
fn naming_an_entity_lava_shows_at_once_or_has_no_effect() {
    for (walls, expected) in [("Walls", Tile::DEATH), ("Collision", Tile::EMPTY)] {
        let mut desk = desk_with(walls, POOL, &[]);
        desk.change("pool", |pool| pool.name = "lava".into());
        let mut spikes = Entity::new(EntityKind::Other, Vec2::ZERO);
        (spikes.name, spikes.size) = ("spikes".into(), Vec2::new(16.0, 16.0));
        paint(&mut desk.editor, Paint::Entity(spikes.into()), &[[3, 0]]);
        assert_eq!([2, 3].map(|column| desk.editor.level().grid.tile([column, 0])), [expected; 2]);
        desk.save();
        assert!(!desk.sidecar().unwrap_or_default().contains("[[cells]]"));

        desk.change("lava", |lava| lava.name = "pool".into());
        assert_eq!(desk.editor.level().grid.tile([2, 0]), Tile::EMPTY);
        desk.save();
    }
}

#[test]
fn a_named_wall_moves_with_its_collision() {
    let mut desk = desk_with("Art", &POOL.replace("Things", "Collision"), &[]);
    desk.move_by("pool", [16.0, 0.0]);
    assert_eq!([2, 3].map(|it| desk.editor.level().grid.tile([it, 0])), [Tile::EMPTY, Tile::SOLID]);
    assert!(desk.save_without_sidecar().contains(r#"name="pool" x="48""#));
    desk.change("pool", |pool| pool.name = "wall".into());
    desk.save();
}

#[test]
fn the_games_file_is_watched_and_its_spawn_is_saved_as_an_object() {
    let mut desk = desk_with("Walls", POOL, &[]);
    fs::write(desk.folder.path().join("tilehit.toml"), "spawn = 'pool'").unwrap();
    assert_eq!(desk.editor.reload().unwrap(), Reload::Replaced);
    desk.move_by("pool", [16.0, 0.0]);
    desk.save_without_sidecar();
    assert_eq!(desk.reopened().spawns().next(), Some(Vec2::new(56.0, 8.0)));
}

#[test]
fn an_entity_follows_the_defaults_of_its_class_and_they_stay_out_of_the_map() {
    let project = r#"{"propertyTypes":[
        {"name":"Bat","members":[{"name":"speed","type":"int","value":2},{"name":"life","type":"int","value":5}]},
        {"name":"Slug","members":[{"name":"slime","type":"bool","value":true}]}]}"#;
    let bat = POOL.replace("name=\"pool\"", "name=\"pool\" type=\"Bat\"");
    let mut desk = desk_with("Walls", &bat, &[("game.tiled-project", project)]);
    desk.set("pool", "life", Value::Int(1));
    let text = desk.save_without_sidecar();
    assert!(text.contains("life") && !text.contains("speed"), "{text}");

    desk.change("pool", |pool| pool.class = "Slug".into());
    let names: Vec<_> = desk.entity("pool").properties.iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["life", "slime"]);
    desk.save_without_sidecar();
}

#[test]
fn a_tile_object_is_drawn_between_its_layers_and_where_its_entity_is() {
    let flipped = r#"<objectgroup id="3"><object id="1" name="rock" gid="2147483651" x="16" y="32" width="32" height="16"/></objectgroup>"#;
    let mut desk = desk_with("Walls", flipped, &[]);
    desk.move_by("rock", [0.0, -16.0]);
    let sprites = overlay::art(desk.editor.level(), Aabb::new([32.0, 16.0], [64.0, 32.0]));
    let corners = [[48.0, 0.0], [16.0, 0.0], [16.0, 16.0], [48.0, 16.0]].map(Vec2::from);
    assert_eq!((sprites.len(), sprites[4].corners), (6, corners));
}

#[test]
fn the_frozen_sample_keeps_the_reading_that_its_edits_rest_on() {
    let sidecar = ("a.tmx.tilehit.toml", include_str!("samples/meanings.toml"));
    let level = desk_with("Walls", POOL, &[sidecar]).reopened();
    let cells = [[0, 0], [1, 0], [2, 0], [0, 1]].map(|cell| level.grid.tile(cell));
    assert_eq!(cells, [Tile::SOLID, Tile::DEATH, Tile::EMPTY.with_tags(WATER), Tile::EMPTY]);
    assert_eq!(level.source.doubts.len(), 2);
}

#[test]
fn a_typed_shape_stays_as_it_was_typed_with_its_comment() {
    let table = "# The ramp.\n[[tile]] # Half of one.\ntileset = 'meadow'\nlocal_id = 1\ntile = 'solid'\nshapes = ['floor 0 1/2']\n";
    let mut desk = desk_with("Walls", POOL, &[("a.tmx.tilehit.toml", table)]);
    paint(&mut desk.editor, Paint::Collision(Tile::ONE_WAY), &[[3, 0]]);
    desk.save();
    assert!(desk.sidecar().unwrap().starts_with(table), "{:?}", desk.sidecar());
}
