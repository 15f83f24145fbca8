//! A program that uses every public item of release 2. It only has to compile, and may not change.

#![expect(dead_code)]

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tilehit_bevy::characters::Event;
use tilehit_bevy::characters::platformer::Settings;
use tilehit_bevy::levels::{EntityKind, Level, Properties};
use tilehit_bevy::tilehit::bodies::Responses;
use tilehit_bevy::tilehit::{self, Tile};
use tilehit_bevy::{
    ActiveLevel, Collider, Collision, Contact, Controls, CurrentLevel, Happening, Hit, LevelAsset,
    LevelEntity, LevelSettings, Platformer, TilehitPlugin, TilehitSystems, Triggered, Velocity,
    Walker, to_level, to_world,
};

fn plugin() -> (impl Plugin + Debug + Default, impl SystemSet + Clone + Eq + Hash) {
    let _: tilehit::Vec2 = to_level(to_world([0.0; 2]));
    (TilehitPlugin::top_down(), TilehitSystems)
}

fn active(handle: Handle<LevelAsset>) -> impl Resource + Clone + Debug {
    ActiveLevel(handle)
}

fn levels(mut current: ResMut<CurrentLevel>, level: Level) {
    let _: &Level = current.level();
    let _: &mut Level = current.level_mut();
    let _: Arc<Level> = LevelAsset::from(level).level;
}

fn settings(mut it: LevelSettings) -> impl Clone + Debug + Default + DeserializeOwned + Serialize {
    let _: (bool, &Option<String>, bool) = (it.stitch, &it.layer, it.shapes_from_pixels);
    it.whole_world();
    it
}

fn entity(it: LevelEntity) -> impl Component + Clone + Debug {
    let _: [&String; 3] = [&it.name, &it.class, &it.id];
    let _: (EntityKind, Vec2, &Vec<Vec2>, &Properties) =
        (it.kind, it.size, &it.path, &it.properties);
    it
}

fn collider(responses: Responses) -> impl Component + Copy + Debug + PartialEq {
    let [it, ..] = [Collider::fixed, Collider::actor, Collider::pushable, Collider::trigger]
        .map(|new| new(Vec2::ONE));
    let _: Vec2 = it.size();
    it.with_kind(Tile::SOLID).in_groups(1_u32).with_responses(responses)
}

fn plain_components() {
    fn is_plain(_: impl Component + Copy + Debug + Default + PartialEq) {}
    let (controls, walker) =
        (Controls::new(Vec2::X, true), Walker::default().with_corner_rounding(1.0_f32));
    let _: (Vec2, bool, f32) = (controls.stick, controls.jump, walker.corner_rounding);
    is_plain(controls);
    is_plain(walker);
    is_plain(Velocity(Vec2::X));
}

fn platformer(settings: Settings) -> impl Component + Copy + Debug {
    let [mut it, _] = [Platformer::new(settings), Platformer::agile(16.0_f32)];
    let _: &mut Settings = it.settings_mut();
    let _: [bool; 3] = [it.is_grounded(), it.is_climbing(), it.is_swimming()];
    let velocity: Vec2 = it.velocity();
    it.launch(velocity);
    it.allow_jump();
    it
}

fn queries(collision: Collision, from: Option<Entity>) {
    let _: Option<Hit> = collision.cast_ray(Vec2::ZERO, Vec2::X, from);
    let _: Vec<Entity> = collision.overlapping(Rect::EMPTY).collect();
    let _: Option<Tile> = collision.tile_at(Vec2::ZERO);
}

fn messages(contact: Contact, triggered: Triggered, happening: Happening) {
    fn is_message(_: impl Message + Copy + Debug + PartialEq) {}
    let Hit { other, point, normal, tile, .. } = contact.hit;
    let _: (Option<Entity>, Vec2, Vec2, Tile) = (other, point, normal, tile);
    let _: [Entity; 4] = [contact.entity, triggered.trigger, triggered.entity, happening.entity];
    let _: (bool, Event) = (triggered.entered, happening.event);
    is_message(contact);
    is_message(triggered);
    is_message(happening);
}

#[cfg(feature = "view")]
fn view(mut editor: ResMut<tilehit_bevy::LevelEditor>, overlay: Res<tilehit_bevy::Overlay>) {
    use tilehit_bevy::editor::{Editor, Tool};
    use tilehit_bevy::{ArtPlugin, EditorPlugin, OverlayPlugin};

    let _: (bool, Tool, bool) = (editor.is_editing, editor.tool, overlay.is_shown);
    let _: Option<&mut Editor> = editor.editor();
    let plugins = (ArtPlugin::default(), EditorPlugin::default(), OverlayPlugin::default());
    App::new().add_plugins(plugins);
}
