use std::fs;
use std::path::Path;

use bevy::asset::LoadState;
use bevy::prelude::*;
use tilehit::Tile;
use tilehit_bevy::{ActiveLevel, Collider, CurrentLevel, LevelAsset, LevelEntity, LevelSettings};
use tilehit_levels::{Level, Options};

use crate::support::{app, place, play, update_until};

const TILESET: &str = r#"<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <tile id="0" type="solid"/></tileset>"#;
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../sets/rock #1.tsx"/>
 <layer name="Ground" width="2" height="3"><data encoding="csv">0,0,0,0,1,1</data></layer>
 <objectgroup name="Things">
  <object id="1" name="key" x="2" y="4" width="4" height="8">
   <properties><property name="opens" value="red"/></properties></object>
  <object id="2" name="coin" x="20" y="4"/>
 </objectgroup></map>"#;

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [("maps/cave.tmx", MAP), ("sets/rock #1.tsx", TILESET)] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn tile(world: &World, cell: [i32; 2]) -> Tile {
    world.resource::<CurrentLevel>().level().grid.tile(cell)
}

fn named(world: &mut World, name: &str) -> Option<(Entity, LevelEntity)> {
    let mut entities = world.query::<(Entity, &LevelEntity)>();
    entities.iter(world).find(|(_, it)| it.name == name).map(|(id, it)| (id, it.clone()))
}

#[test]
fn an_ldtk_world_loads_as_it_does_from_a_disk() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/keep/assets");
    let mut app = app(&assets);
    let server = app.world().resource::<AssetServer>();
    let handle = server.load_builder().with_settings(LevelSettings::whole_world).load("keep.ldtk");
    app.insert_resource(ActiveLevel(handle));
    update_until(&mut app, |world| world.contains_resource::<CurrentLevel>());

    let mut options = Options::default();
    options.stitch = true;
    let expected = Level::open_with(assets.join("keep.ldtk"), &options).unwrap();
    let level = app.world().resource::<CurrentLevel>().level();
    assert!(level.grid == expected.grid && level.tilesets == expected.tilesets);
    let mut entities = app.world_mut().query::<&LevelEntity>();
    assert_eq!(entities.iter(app.world()).count(), expected.entities.len());

    assert!(expected.source.levels.len() > 1);
    for name in &expected.source.levels {
        let path = format!("keep.ldtk#{name}");
        let handle = app.world().resource::<AssetServer>().load(path);
        app.insert_resource(ActiveLevel(handle));
        (options.stitch, options.level) = (false, Some(name.clone()));
        let room = Level::open_with(assets.join("keep.ldtk"), &options).unwrap();
        update_until(&mut app, |world| {
            world.get_resource::<CurrentLevel>().is_some_and(|it| it.level().grid == room.grid)
        });
        assert_eq!(entities.iter(app.world()).count(), room.entities.len());
    }

    app.world_mut().remove_resource::<ActiveLevel>();
    app.update();
    assert_eq!(entities.iter(app.world()).count(), 0);
}

#[test]
fn entities_come_with_their_properties_and_y_up() {
    let folder = folder();
    let mut app = app(folder.path());
    play(&mut app, "maps/cave.tmx");
    let (id, key) = named(app.world_mut(), "key").unwrap();
    assert_eq!((place(&app, id), key.size), (Vec2::new(4.0, -8.0), Vec2::new(4.0, 8.0)));
    assert_eq!(key.properties.get("opens").as_str(), Some("red"));
}

#[test]
fn a_missing_tileset_is_named() {
    let folder = folder();
    fs::remove_file(folder.path().join("sets/rock #1.tsx")).unwrap();
    let mut app = app(folder.path());
    let server = app.world().resource::<AssetServer>().clone();
    let handle: Handle<LevelAsset> = server.load("maps/cave.tmx");
    update_until(&mut app, |_| server.load_state(&handle).is_failed());
    let LoadState::Failed(error) = server.load_state(&handle) else { unreachable!() };
    assert!(error.to_string().contains("rock #1.tsx"), "{error}");
}

#[test]
fn saving_the_level_or_its_tileset_reloads_it() {
    let folder = folder();
    let mut app = app(folder.path());
    play(&mut app, "maps/cave.tmx");
    let [key, coin] = ["key", "coin"].map(|name| named(app.world_mut(), name).unwrap().0);
    let parts = (Collider::actor(Vec2::splat(8.0)), Transform::from_xyz(8.0, -18.0, 0.0));
    let buried = app.world_mut().spawn(parts).id();
    app.update();

    let map = MAP.replace("0,0,0,0,1,1", "0,0,1,1,1,1").replace(r#"x="20""#, r#"x="24""#);
    fs::write(folder.path().join("maps/cave.tmx"), map).unwrap();
    update_until(&mut app, |world| tile(world, [0, 1]) == Tile::SOLID);
    assert_eq!(named(app.world_mut(), "key").unwrap().0, key);
    let moved_coin = named(app.world_mut(), "coin").unwrap().0;
    assert_eq!(place(&app, moved_coin), Vec2::new(24.0, -4.0));
    assert!(app.world().get_entity(coin).is_err());
    assert_eq!(place(&app, buried), Vec2::new(8.0, -12.0));

    fs::write(folder.path().join("sets/rock #1.tsx"), TILESET.replace("solid", "one-way")).unwrap();
    update_until(&mut app, |world| tile(world, [0, 1]) == Tile::ONE_WAY);
}
