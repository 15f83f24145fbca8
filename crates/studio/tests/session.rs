//! Playing and editing, with no toolkit.

use tilehit::{Cell, Filter, Tile};
use tilehit_characters::platformer::{Platformer, State};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Character, Kind};
use tilehit_characters::weapons::Weapon;
use tilehit_characters::{Input, ddnet};
use tilehit_editor::{Keep, Paint, Tool};
use tilehit_levels::{ArtTile, Level, Options, TileRules};
use tilehit_studio::draw::{Picture, actors};
use tilehit_studio::game::Stunt;
use tilehit_studio::session::{Origin, Request, Screen, Session};

fn bundled(name: &str) -> Session {
    Session::new(Origin::Bundled(name.to_owned()), Options::default()).unwrap()
}

fn stroke(session: &mut Session, tool: Tool, paint: Paint, cells: &[[i32; 2]]) {
    session.editor.paint = paint;
    let layout = *session.level().grid.layout();
    cells.iter().for_each(|&cell| session.editor.drag(layout.cell_bounds(cell).center, tool));
    session.editor.release().unwrap();
    session.advance(0.0, Input::NONE);
}

fn count(session: &Session, tile: Tile) -> usize {
    session.level().grid.tiles().filter(|(_, other)| *other == tile).count()
}

#[test]
fn each_level_gets_the_character_that_it_was_made_for() {
    let kinds = ["arena", "hills", "meadow", "cellar"]
        .map(|name| bundled(name).game.player().character.kind());
    assert_eq!(kinds, [Kind::Tee, Kind::Platformer, Kind::Platformer, Kind::Walker]);
}

#[test]
fn a_replay_reproduces_any_game_on_the_level_before_and_after_its_edits() {
    let mut rng = fastrand::Rng::with_seed(1);
    for name in ["arena", "hills", "cellar"].repeat(4) {
        let mut session = bundled(name);
        let original = session.level().grid.clone();
        for _ in 0..150 {
            let here = session.level().grid.layout().cell_at(session.game.center()).unwrap();
            match rng.u8(..14) {
                0 => session.game.rewind(rng.usize(..30)),
                1 => session.play_as(Kind::ALL[rng.usize(..3)]),
                2 => stroke(
                    &mut session,
                    Tool::Brush,
                    Paint::Collision(Tile::SOLID),
                    &[here.into(), [here.column + 1, here.row]],
                ),
                3 => session.editor.undo(),
                4 => session.game.fire(Weapon::Grenade),
                5 => session
                    .game
                    .tune(
                        ["gravity", "platformer.width"][rng.usize(..2)].parse().unwrap(),
                        rng.f32() * 3.0,
                    )
                    .unwrap(),
                _ => {}
            }
            let keys = Input::NONE
                .with_direction(rng.i32(-1..=1))
                .with_vertical(rng.i32(-1..=1))
                .with_jump(rng.bool());
            session.game.paused = false;
            session.advance(0.1, keys.with_hook(rng.bool()).with_aim([rng.i32(-9..9), -5]));
        }
        let replay: Replay = session.game.replay().unwrap().to_string().parse().unwrap();
        for grid in [original, session.level().grid.clone()] {
            let mut playback = replay.play(grid).unwrap();
            while playback.step().is_some() {}
            assert_eq!(playback.simulation(), session.game.simulation(), "{name}");
        }
    }
}

#[test]
fn art_brings_its_collision_where_there_are_rules() {
    let mut options = Options::default();
    options.rules = Some(TileRules::learn(bundled("cellar").level(), None).unwrap());
    let mut session = Session::new(Origin::Bundled("cellar".to_owned()), options).unwrap();
    let under_player = Cell::new(11, 8);
    stroke(
        &mut session,
        Tool::Brush,
        Paint::Art(0, ArtTile::new(5, Default::default()).into()),
        &[under_player.into()],
    );
    assert_eq!(session.level().grid.tile(under_player), Tile::SOLID);
    assert!(!session.level().grid.overlaps(
        actors::hitbox(session.game.simulation(), &session.game.player()),
        Filter::default()
    ));
    stroke(&mut session, Tool::Eraser, Paint::Art(0, ArtTile::NONE.into()), &[under_player.into()]);
    assert_eq!(session.level().grid.tile(under_player), Tile::EMPTY);
}

#[test]
fn no_edit_and_no_good_level_is_lost_to_a_change_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    std::fs::write(&path, "S.\n##").unwrap();
    let mut session = Session::new(Origin::File(path.clone(), None), Options::default()).unwrap();
    let change = |session: &mut Session, text: &str| {
        std::fs::write(&path, text).unwrap();
        (0..2).for_each(|_| session.poll_files());
        session.level().grid.size()[0]
    };
    assert_eq!(change(&mut session, "S..\n###"), 3);
    assert_eq!((change(&mut session, ""), session.message.is_problem), (3, true));

    stroke(&mut session, Tool::Brush, Paint::Collision(Tile::DEATH), &[[2, 0]]);
    assert_eq!((change(&mut session, "S...\n####"), count(&session, Tile::DEATH)), (4, 1));
    assert_eq!((change(&mut session, "S.=..\n#####"), session.editor.has_conflict()), (4, true));
    session.resolve(Keep::Mine);
    assert_eq!((session.level().grid.size()[0], count(&session, Tile::DEATH)), (5, 1));
    session.request(Request::Close);
    assert!(session.save_as(&folder.path().join("lossy.map")) && !session.is_closed);
    assert!(session.save() && session.is_closed);
    assert_eq!(Level::open(&path).unwrap().grid.tile([2, 0]), Tile::DEATH);
}

#[test]
fn edits_outlive_a_killed_window_but_not_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let (path, backups) = (folder.path().join("level.txt"), folder.path().join("backups"));
    std::fs::write(&path, "S.\n##").unwrap();
    let start = |origin: Origin| {
        let mut session = Session::new(origin, Options::default()).unwrap();
        session.keep_backups_in(&backups);
        session
    };
    let mut session = start(Origin::File(path.clone(), None));
    stroke(&mut session, Tool::Brush, Paint::Collision(Tile::DEATH), &[[1, 0]]);
    let began = std::time::Instant::now();
    while session.is_backup_behind() {
        assert!(began.elapsed().as_secs() < 60, "{}", session.message.text);
        session.poll_files();
    }
    assert!(start(Origin::New([3, 3], 8.0)).offered_backup().is_none());
    drop(session);

    let mut session = start(Origin::New([3, 3], 8.0));
    session.recover();
    assert!(session.save() && std::fs::read_to_string(&path).unwrap() == "Sx\n##");
    assert_eq!(backups.read_dir().unwrap().count(), 0);
}

#[test]
fn the_lift_carries_the_player_and_its_replay_is_watched() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, path) = (bundled("meadow"), folder.path().join("my run.replay"));
    session.game.place(Kind::Platformer, [312.0, 210.0].into());
    (0..128).for_each(|_| session.game.step(Input::NONE));
    let feet = |session: &Session| {
        actors::hitbox(session.game.simulation(), &session.game.player()).max().y
    };
    assert_eq!(feet(&session), 96.0);
    (0..64).for_each(|_| session.game.step(Input::NONE));
    assert_eq!(feet(&session), 160.0);

    assert!(session.save_replay(&path));
    assert!(
        session.message.text.ends_with(&format!("tilehit simulate meadow '{}'", path.display()))
    );
    let mut other = bundled("meadow");
    assert!(other.open_replay(&path));
    while other.game.watched_ticks().is_some() {
        other.game.step(Input::NONE.with_direction(1));
    }
    assert!(other.game.simulation() == session.game.simulation());
}

#[test]
fn the_player_walks_into_the_next_room_of_a_world() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/keep/assets/keep.ldtk");
    let mut session = Session::new(Origin::File(path.into(), None), Options::default()).unwrap();
    let (name, edge) = (
        session.chosen_level().unwrap().to_owned(),
        session.level().grid.layout().bounds().max().x,
    );
    session.request(Request::ChooseLevel { name, stitch: true });
    session.game.place(Kind::Platformer, [edge - 40.0, 110.0].into());
    (0..60).for_each(|_| session.game.step(Input::NONE.with_direction(1)));
    assert!(session.game.center().x > edge + 16.0);
}

#[test]
fn a_player_who_falls_out_comes_back_and_leaves_the_editors_camera_alone() {
    let mut session = bundled("meadow");
    session.set_editing(true);
    session.game.place(Kind::Platformer, [-100.0, 0.0].into());
    let camera = session.camera;
    (0..300).for_each(|_| _ = session.advance(0.02, Input::NONE));
    assert_eq!((session.camera, session.game.center().x), (camera, session.game.spawn.x));
}

#[test]
fn large_tiles_overlap_in_the_order_that_the_map_asks_for() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../conformance/levels/");
    let map = std::fs::read_to_string(format!("{folder}art-a.tmx")).unwrap();
    let resolve = |name: &str| std::fs::read(format!("{folder}{name}"));
    let pictures = ["right-down", "left-down", "right-up", "left-up"].map(|order| {
        let map = map.replace("left-up", order);
        Picture::new(&Level::read(map.as_bytes(), &Options::default(), resolve).unwrap(), "")
            .to_png()
    });
    assert_eq!(std::collections::HashSet::from(pictures).len(), 4);
}

fn hills() -> Session {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../conformance/shapes/hills.tmx");
    Session::new(Origin::File(path.into(), None), Options::default()).unwrap()
}

#[test]
fn the_platformer_crosses_drawn_hills_grounded_and_at_full_speed() {
    let grid = hills().level().grid.clone();
    for (start, direction) in [(8.0, 1), (952.0, -1)] {
        let mut player = Platformer::new([start, -20.0], [16.0; 2]);
        (0..60).for_each(|_| _ = player.step(&grid, Input::NONE, &[]));
        player.velocity.x = direction as f32 * player.settings.run_speed;
        for _ in 0..377 {
            let before = player.position.x;
            player.step(&grid, Input::NONE.with_direction(direction), &[]);
            let is_full_speed =
                ((player.position.x - before).abs() - player.settings.run_speed).abs() < 1e-3;
            assert!(player.is_grounded() && is_full_speed, "{player:?}");
        }
    }
}

#[test]
fn painting_art_brings_its_outline_and_undo_takes_it_back() {
    let mut session = hills();
    let count = session.level().grid.outlines().count();
    stroke(
        &mut session,
        Tool::Brush,
        Paint::Art(0, ArtTile::new(2, Default::default()).into()),
        &[[3, 0]],
    );
    let hit =
        session.game.simulation().grid().cast_ray([56.0, -9.0], [0.0, 30.0], Filter::default());
    assert_eq!(hit.unwrap().point.y, 2.0);
    stroke(&mut session, Tool::Eraser, Paint::Collision(Tile::SOLID), &[[3, 0]]);
    assert_eq!(session.level().grid.outlines().count(), count);
    session.editor.undo();
    assert_eq!(session.level().grid.outlines_of([3, 0]).count(), 1);
}

#[test]
fn zooming_keeps_the_world_under_the_pointer() {
    let (mut camera, pointer) = (bundled("hills").camera, Screen { x: 100.0, y: 50.0 });
    camera.pan([3.0, 4.0]);
    let world = camera.to_world(pointer);
    camera.zoom_by(2.0, pointer);
    assert_eq!((camera.to_screen(world), camera.zoom()), (pointer, 4.0));
}

fn ddnet_map() -> Session {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../conformance/ddnet/46-everything.map");
    Session::new(Origin::File(path.into(), None), Options::default()).unwrap()
}

#[test]
fn a_ddnet_map_is_played_by_its_rules_and_its_replay_is_the_same_game() {
    let (mut session, mut rng) = (ddnet_map(), fastrand::Rng::with_seed(2));
    let size = session.level().grid.layout().bounds().size;
    for _ in 0..1500 {
        let weapon = ddnet::Weapon::ALL[rng.usize(..6)];
        match rng.u8(..30) {
            0 => session.game.rewind(rng.usize(..30)),
            1 => session.game.place(Kind::Tee, [size.x * rng.f32(), size.y * rng.f32()].into()),
            2 => session.game.give(weapon),
            3 => session.game.select(weapon),
            4..8 => session.game.set_fire_key(rng.bool()),
            _ => {}
        }
        session
            .game
            .step(Input::NONE.with_direction(rng.i32(-1..=1)).with_aim([rng.i32(-9..9), -2]));
    }
    let (replay, level) = (session.game.replay().unwrap(), session.level());
    let mut playback =
        replay.play(tilehit_studio::game::map_of(level, replay.rules()).unwrap()).unwrap();
    while playback.step().is_some() {}
    assert!(playback.simulation() == session.game.simulation());
}

#[test]
fn a_ddnet_tee_that_spawns_on_a_death_tile_keeps_coming_back() {
    let mut session = ddnet_map();
    let spawn = session.level().grid.layout().cell_at(session.game.spawn).unwrap();
    stroke(&mut session, Tool::Brush, Paint::Collision(Tile::DEATH), &[spawn.into()]);
    // A tee that stayed alive would have run out of the cell long before the end.
    for _ in 0..50 {
        session.game.step(Input::NONE.with_direction(1));
        assert!((session.game.center().x - session.game.spawn.x).abs() < 4.0);
    }
    session.game.rewind(2);
    assert!(session.game.simulation().ddnet().unwrap().0.is_deadly(session.game.center()));
}

#[test]
fn a_platformers_stunts_are_played_and_saved_in_a_replay() {
    let mut session = bundled("hills");
    for (stunt, state) in [
        (Stunt::Dash, State::Dash),
        (Stunt::Knock, State::Stunned),
        (Stunt::Spring, State::Jump),
        (Stunt::Gust, State::Idle),
    ] {
        session.game.respawn();
        for _ in 0..60 {
            session.game.step(Input::NONE);
        }
        let before = session.game.center();
        session.game.perform(stunt);
        session.game.step(Input::NONE);
        let player = session.game.player().character;
        assert!(matches!(player, Character::Platformer(it) if it.state() == state), "{stunt:?}");
        assert_ne!(session.game.center(), before);
    }
    let replay: Replay = session.game.replay().unwrap().to_string().parse().unwrap();
    let mut playback = replay.play(session.level().grid.clone()).unwrap();
    while playback.step().is_some() {}
    assert!(playback.simulation() == session.game.simulation());
}
