//! Playing and editing, with no toolkit.

use tilehit::{Cell, Filter, Tile};
use tilehit_characters::platformer::Platformer;
use tilehit_characters::simulation::Kind;
use tilehit_characters::weapons::Weapon;
use tilehit_characters::{Input, ddnet};
use tilehit_levels::{ArtTile, EntityKind, Level, Options, TileRules};
use tilehit_studio::draw::{Picture, actors};
use tilehit_studio::editor::{Paint, Tool};
use tilehit_studio::session::{Origin, Request, Screen, Session};

fn bundled(name: &str) -> Session {
    Session::new(Origin::Bundled(name.to_owned()), Options::default()).unwrap()
}

fn stroke(session: &mut Session, tool: Tool, paint: Paint, cells: &[[i32; 2]]) {
    session.editor.paint = paint;
    cells.iter().for_each(|&cell| session.editor.drag(cell.into(), tool));
    session.editor.release();
    session.advance(0.0, Input::NONE);
}

fn count(session: &Session, tile: Tile) -> usize {
    session.level().grid.tiles().filter(|(_, other)| *other == tile).count()
}

#[test]
fn each_level_gets_the_character_that_it_was_made_for() {
    let kinds =
        ["arena", "hills", "cellar"].map(|name| bundled(name).game.player().character.kind());
    assert_eq!(kinds, [Kind::Tee, Kind::Platformer, Kind::Walker]);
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
                    Paint::Tile(Tile::SOLID),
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
        let replay: tilehit_characters::replay::Replay =
            session.game.replay().unwrap().to_string().parse().unwrap();
        for grid in [original, session.level().grid.clone()] {
            let mut playback = replay.play(grid).unwrap();
            while playback.step().is_some() {}
            assert_eq!(playback.simulation(), session.game.simulation(), "{name}");
        }
    }
}

#[test]
fn each_tool_paints_and_is_undone() {
    let mut session = Session::new(Origin::New([10, 8], 16.0), Options::default()).unwrap();
    let empty_room = session.level().clone();
    stroke(&mut session, Tool::Brush, Paint::Tile(Tile::NO_HOOK), &[[3, 1], [3, 6]]);
    stroke(&mut session, Tool::Fill, Paint::Tile(Tile::DEATH), &[[1, 1]]);
    stroke(&mut session, Tool::Rectangle, Paint::Tile(Tile::ONE_WAY), &[[8, 2], [20, 20], [6, 1]]);
    stroke(&mut session, Tool::Eraser, Paint::Tile(Tile::SOLID), &[[6, 1]]);
    assert_eq!(
        [Tile::NO_HOOK, Tile::DEATH, Tile::ONE_WAY].map(|tile| count(&session, tile)),
        [6, 12, 5]
    );
    stroke(&mut session, Tool::Brush, Paint::Entity(Some(EntityKind::Health)), &[[7, 5]]);
    stroke(&mut session, Tool::Picker, Paint::Tile(Tile::SOLID), &[[3, 3]]);
    assert_eq!(session.editor.paint, Paint::Tile(Tile::NO_HOOK));
    session.editor.resize([7, 9]).unwrap();
    session.advance(0.0, Input::NONE);
    assert_eq!(
        (session.game.simulation().grid(), session.level().entities.len()),
        (&session.level().grid, 1)
    );

    let edited = session.level().clone();
    (0..6).for_each(|_| session.editor.undo());
    assert!(*session.level() == empty_room && !session.editor.has_unsaved_changes());
    (0..6).for_each(|_| session.editor.redo());
    assert!(*session.level() == edited && session.editor.has_unsaved_changes());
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
        Paint::Art(0, ArtTile::new(5, Default::default())),
        &[under_player.into()],
    );
    assert_eq!(session.level().grid.tile(under_player), Tile::SOLID);
    assert!(!session.level().grid.overlaps(
        actors::hitbox(session.game.simulation(), &session.game.player()),
        Filter::default()
    ));
    stroke(&mut session, Tool::Eraser, Paint::Art(0, ArtTile::NONE), &[under_player.into()]);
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
        session.notice_disk();
        session.level().grid.size()[0]
    };
    assert_eq!(change(&mut session, "S..\n###"), 3);
    assert_eq!((change(&mut session, ""), session.message.is_problem), (3, true));

    stroke(&mut session, Tool::Brush, Paint::Tile(Tile::DEATH), &[[2, 0]]);
    assert_eq!((change(&mut session, "S...\n####"), count(&session, Tile::DEATH)), (4, 1));
    assert_eq!(
        (change(&mut session, "S.=..\n#####"), &session.pending),
        (4, &Some(Request::Reload))
    );
    session.keep_edits();
    assert_eq!((session.level().grid.size()[0], count(&session, Tile::DEATH)), (5, 1));
    session.request(Request::Close);
    assert!(!session.is_closed && !session.save(&folder.path().join("level.aseprite")));
    assert!(session.save(&path) && session.is_closed);
    assert_eq!(Level::open(&path).unwrap().grid.tile([2, 0]), Tile::DEATH);
}

#[test]
fn saved_fixes_outlive_the_artists_next_version() {
    let folder = tempfile::tempdir().unwrap();
    let [art, packed] = ["a.tmx", "a.thit"].map(|name| folder.path().join(name));
    let draw = |cells: &str| {
        let layer = format!("<layer name='Solid'><data encoding='csv'>{cells}</data></layer>");
        let map = format!("<map width='3' height='1' tilewidth='8' tileheight='8'>{layer}</map>");
        std::fs::write(&art, map).unwrap();
    };
    draw("0,0,0");
    let mut session = Session::new(Origin::File(art.clone(), None), Options::default()).unwrap();
    stroke(&mut session, Tool::Brush, Paint::Tile(Tile::DEATH), &[[0, 0]]);
    assert!(session.save(&packed));

    draw("0,0,1");
    session.notice_disk();
    assert!(session.save(&session.settled_path().unwrap()));
    let tiles: Vec<_> = Level::open(&packed).unwrap().grid.tiles().map(|(_, tile)| tile).collect();
    assert_eq!(tiles, [Tile::DEATH, Tile::EMPTY, Tile::SOLID]);

    std::fs::write(&packed, "someone else's").unwrap();
    assert_eq!(session.settled_path(), None);
}

#[test]
fn a_new_level_becomes_the_file_that_it_is_saved_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.txt");
    let mut session = Session::new(Origin::New([3, 3], 32.0), Options::default()).unwrap();
    assert!(session.save(&path));
    assert_eq!((session.name(), session.watched_files()), ("new.txt".into(), vec![path.clone()]));

    std::fs::write(&path, "#x#\n#S#\n###").unwrap();
    assert_eq!(session.settled_path(), None);
    session.notice_disk();
    assert_eq!((count(&session, Tile::DEATH), session.settled_path()), (1, Some(path)));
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
        Paint::Art(0, ArtTile::new(2, Default::default())),
        &[[3, 0]],
    );
    let hit =
        session.game.simulation().grid().cast_ray([56.0, -9.0], [0.0, 30.0], Filter::default());
    assert_eq!(hit.unwrap().point.y, 2.0);
    stroke(&mut session, Tool::Eraser, Paint::Tile(Tile::SOLID), &[[3, 0]]);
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
            4..8 => session.game.set_trigger(rng.bool()),
            _ => {}
        }
        session
            .game
            .step(Input::NONE.with_direction(rng.i32(-1..=1)).with_aim([rng.i32(-9..9), -2]));
    }
    let (replay, level) = (session.game.replay().unwrap(), session.level());
    let mut playback = replay.play_ddnet(level.grid.clone(), level.to_ddnet().unwrap()).unwrap();
    while playback.step().is_some() {}
    assert!(playback.simulation() == session.game.simulation());
}

#[test]
fn a_ddnet_tee_that_spawns_on_a_death_tile_keeps_coming_back() {
    let mut session = ddnet_map();
    let spawn = session.level().grid.layout().cell_at(session.game.spawn).unwrap();
    stroke(&mut session, Tool::Brush, Paint::Tile(Tile::DEATH), &[spawn.into()]);
    (0..5).for_each(|_| session.game.step(Input::NONE));
    session.game.rewind(2);
    assert!(session.game.simulation().ddnet().unwrap().0.is_deadly(session.game.center()));
}
