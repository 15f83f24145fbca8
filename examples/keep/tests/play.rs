//! The game, played from its start to its end.

use keep::{Game, Thing};
use tilehit::Vec2;
use tilehit_characters::Input;

const REST: Input = Input::NONE;
const RIGHT: Input = REST.with_direction(1);
const LEFT: Input = REST.with_direction(-1);

fn new_game() -> Game {
    Game::new(keep::bundled_world().unwrap()).unwrap()
}

#[track_caller]
fn hold(game: &mut Game, input: Input, is_done: impl Fn(&Game) -> bool) {
    for _ in 0..900 {
        if is_done(game) {
            return;
        }
        game.tick(input, false).unwrap();
    }
    panic!("it is stuck at {}", hero(game));
}

fn hero(game: &Game) -> Vec2 {
    game.state.hero.position
}

fn place_of(game: &Game, is_it: fn(&Thing) -> bool) -> Option<Vec2> {
    let (id, _) = game.state.things.iter().find(|(_, thing)| is_it(thing))?;
    Some(game.state.bodies.get(*id)?.aabb.center)
}

fn guard(game: &Game) -> Option<Vec2> {
    place_of(game, |thing| matches!(thing, Thing::Guard { .. }))
}

fn lift(game: &Game) -> Vec2 {
    place_of(game, |thing| matches!(thing, Thing::Lift { .. })).unwrap()
}

fn jump(game: &mut Game, input: Input) {
    hold(game, input.with_jump(true), |game| !game.state.hero.is_grounded());
    hold(game, input.with_jump(true), |game| game.state.hero.is_grounded());
    game.tick(REST, false).unwrap();
}

/// Over the hill, and up the wall by way of the crates.
fn reach_the_hall(game: &mut Game) {
    hold(game, REST, |game| game.state.hero.is_grounded());
    hold(game, RIGHT, |game| {
        assert!(game.state.hero.is_grounded());
        hero(game).x >= 282.0
    });
    jump(game, RIGHT);
    jump(game, RIGHT);
    hold(game, RIGHT, |game| hero(game).x > 400.0);
    hold(game, REST, |game| hero(game).y == 185.0);
    assert_eq!(game.room().unwrap().name, "Hall");
}

fn shoot_the_guard(game: &mut Game) {
    game.tick(REST, true).unwrap();
    hold(game, REST, |game| guard(game).is_none());
}

fn fetch_the_key(game: &mut Game) {
    hold(game, RIGHT, |game| hero(game).x > 672.0);
    hold(game, REST, |game| game.state.hero.velocity.x == 0.0);
    hold(game, REST.with_vertical(-1), |game| hero(game).y < 0.0 && game.state.hero.is_grounded());
    assert_eq!(game.room().unwrap().name, "Tower");
    hold(game, LEFT, |game| hero(game).x < 620.0);
    jump(game, LEFT);
    hold(game, LEFT, |game| game.state.keys == 1);
    hold(game, RIGHT, |game| hero(game).x > 672.0);
    hold(game, REST, |game| game.state.hero.velocity.x == 0.0);
    hold(game, REST.with_vertical(1), |game| hero(game).y > 0.0 && game.state.hero.is_grounded());
}

fn ride_to_the_exit(game: &mut Game) {
    hold(game, RIGHT, |game| hero(game).x > 824.0);
    hold(game, REST, |game| lift(game).x < 874.0);
    hold(game, RIGHT, |game| hero(game).x > lift(game).x - 8.0);
    hold(game, REST, |game| lift(game).x > 1040.0);
    jump(game, RIGHT);
    hold(game, RIGHT, |game| game.state.has_won);
}

#[test]
fn it_can_be_won_and_a_save_goes_on_the_same_way() {
    let mut game = new_game();
    reach_the_hall(&mut game);
    shoot_the_guard(&mut game);
    fetch_the_key(&mut game);
    let mut loaded = new_game();
    loaded.load(&game.save().unwrap()).unwrap();
    for game in [&mut game, &mut loaded] {
        ride_to_the_exit(game);
    }
    assert_eq!((game.state.falls, game.state.keys), (0, 0));
    assert_eq!(game.state, loaded.state);
}

#[test]
fn the_guard_is_deadly_and_the_door_needs_the_key() {
    let mut game = new_game();
    reach_the_hall(&mut game);
    let in_the_hall = game.save().unwrap();
    hold(&mut game, RIGHT, |game| game.state.falls == 1);
    assert_eq!(game.room().unwrap().name, "Gate");

    game.load(&in_the_hall).unwrap();
    shoot_the_guard(&mut game);
    (0..400).for_each(|_| game.tick(RIGHT, false).unwrap());
    assert_eq!(game.state.hero.hitbox().max().x, 784.0);
}

#[test]
fn a_damaged_save_changes_nothing() {
    let mut game = new_game();
    let save = game.save().unwrap();
    let without_body = save.replace("\"hero_body\":{\"index\":0", "\"hero_body\":{\"index\":99");
    let from_the_future = save.replace("\"version\":2", "\"version\":3");
    for damaged in [&save[..save.len() / 2], &without_body, &from_the_future, "", "[]"] {
        assert!(game.load(damaged).is_err());
    }
    assert_eq!(game.state, new_game().state);
}

#[test]
fn the_frozen_saves_open_and_go_on_as_they_did() {
    // Both were saved after tick 250, by the first version of the game and by the second.
    for save in [include_str!("samples/keep-1.save"), include_str!("samples/keep-2.save")] {
        let mut game = new_game();
        game.load(save).unwrap();
        for _ in 250..1500 {
            game.tick(REST, false).unwrap();
        }
        assert_eq!(hero(&game), [140.0, 153.0].into());
        assert_eq!(guard(&game), Some([579.75, 184.0].into()));
        assert_eq!(lift(&game), [918.72943, 178.75983].into());
    }
}
