//! The game, played from its start to its end.

use ascent::{Controls, Game};
use tilehit_characters::Input;
use tilehit_characters::platformer::State;

const REST: Input = Input::NONE;
const RIGHT: Input = REST.with_direction(1);

fn tick(game: &mut Game, keys: Input) {
    game.tick(Controls { keys, ..Controls::default() }).unwrap();
}

#[track_caller]
fn hold(game: &mut Game, keys: Input, is_done: impl Fn(&Game) -> bool) {
    for _ in 0..900 {
        if is_done(game) {
            return;
        }
        tick(game, keys);
        assert_eq!(game.falls, 0);
    }
    panic!("the hero is stuck at {}, in the state {}", game.hero.position, game.hero.state());
}

/// The column that the hero's middle is in, with its fraction.
fn column(game: &Game) -> f32 {
    game.hero.position.x / 16.0
}

fn is_on(game: &Game, name: &str) -> bool {
    game.hero.surface(&game.level.grid).is_some_and(|surface| surface.name == name)
}

/// Presses the jump key anew, and holds it for the whole rise.
fn jump(game: &mut Game, keys: Input) {
    tick(game, keys);
    tick(game, keys.with_jump(true));
    hold(game, keys.with_jump(true), |game| game.hero.velocity.y >= 0.0);
}

fn swing(game: &mut Game) {
    game.tick(Controls { swings: true, ..Controls::default() }).unwrap();
}

fn crawl_and_cross_the_pits(game: &mut Game) {
    hold(game, RIGHT, |game| game.hero.hitbox().max().x == 96.0);
    hold(game, RIGHT.with_vertical(1), |game| column(game) > 7.0);
    hold(game, RIGHT, |game| column(game) > 13.9);
    jump(game, RIGHT);
    hold(game, RIGHT, |game| column(game) > 18.0);
    jump(game, RIGHT);
    hold(game, RIGHT, |game| game.hero.is_grounded() && column(game) > 25.0);
    game.tick(Controls { dashes: true, ..Controls::default() }).unwrap();
    hold(game, RIGHT, |game| game.hero.hitbox().max().x == 37.0 * 16.0);
}

fn break_through_and_swim(game: &mut Game) {
    assert!(game.level.layers[0].tile([37, 19]).id().is_some());
    swing(game);
    assert!(game.level.layers[0].tile([37, 19]).id().is_none());
    hold(game, RIGHT, |game| is_on(game, "ice"));
    hold(game, RIGHT, |game| game.hero.state() == State::Swim);
    hold(game, RIGHT.with_vertical(1), |game| column(game) > 50.0);
    hold(game, RIGHT.with_vertical(-1), |game| game.hero.position.y < 322.0);
    jump(game, RIGHT);
    hold(game, RIGHT, |game| is_on(game, "belt"));
}

fn climb_the_shaft(game: &mut Game) {
    hold(game, RIGHT, |game| game.hero.hitbox().max().x == 64.0 * 16.0);
    jump(game, RIGHT);
    let mut way = 1;
    while game.hero.position.y > 130.0 {
        assert_eq!(game.hero.wall_side(), way, "at {}", game.hero.position);
        tick(game, REST.with_direction(way));
        way = -way;
        let keys = REST.with_direction(way).with_jump(true);
        hold(game, keys, |game| game.hero.wall_side() == way || game.hero.position.y <= 130.0);
    }
    if way < 0 {
        jump(game, RIGHT);
    }
    jump(game, RIGHT);
    hold(game, RIGHT, |game| game.hero.is_grounded());
}

fn ride_the_block_and_meet_the_guard(game: &mut Game) {
    let block_height = |game: &Game| game.bodies.get(game.block).unwrap().aabb.center.y;
    hold(game, RIGHT, |game| column(game) > 70.9);
    jump(game, RIGHT);
    hold(game, RIGHT, |game| column(game) > 75.6);
    hold(game, REST, |game| block_height(game) > 200.0);
    hold(game, RIGHT, |game| game.hero.is_grounded() && game.hero.hitbox().max().y == 224.0);
    hold(game, REST, |game| game.guard.as_ref().unwrap().chase_ticks > 0);
    hold(game, REST, |game| game.hero.state() == State::Stunned);
    for _ in 0..200 {
        let Some(guard) = &game.guard else { break };
        let toward_guard = (guard.legs.position.x - game.hero.position.x).signum() as i32;
        let keys = REST.with_direction(toward_guard);
        game.tick(Controls { keys, swings: true, dashes: false }).unwrap();
    }
    assert!(game.guard.is_none());
}

fn spring_to_the_ledge(game: &mut Game) {
    hold(game, RIGHT, |game| game.hero.hitbox().max().x == 84.0 * 16.0);
    jump(game, RIGHT);
    hold(game, RIGHT, |game| column(game) > 85.5);
    hold(game, REST, |game| game.hero.is_grounded());
    hold(game, RIGHT, |game| game.hero.state() == State::Jump);
    hold(game, RIGHT, |game| game.hero.state() == State::Hang);
    jump(game, RIGHT);
    hold(game, RIGHT, |game| game.has_won);
}

#[test]
fn it_can_be_won() {
    let mut game = Game::new().unwrap();
    assert_eq!(game.level.source.warnings, [""; 0]);
    crawl_and_cross_the_pits(&mut game);
    break_through_and_swim(&mut game);
    climb_the_shaft(&mut game);
    ride_the_block_and_meet_the_guard(&mut game);
    spring_to_the_ledge(&mut game);
}

#[test]
fn the_spikes_send_the_hero_back_to_the_start() {
    let mut game = Game::new().unwrap();
    hold(&mut game, RIGHT.with_vertical(1), |game| column(game) > 13.9);
    for _ in 0..30 {
        tick(&mut game, RIGHT);
    }
    assert!(game.falls == 1 && column(&game) < 6.0, "{}", game.hero.position);
}

#[test]
fn the_guard_chases_the_hero_over_the_wall() {
    let mut game = Game::new().unwrap();
    game.hero.teleport([80.0 * 16.0, 213.0]);
    hold(&mut game, REST, |game| game.guard.as_ref().unwrap().chase_ticks > 0);
    game.hero.teleport([86.5 * 16.0, 213.0]);
    hold(&mut game, REST, |game| game.hero.state() == State::Stunned);
    assert!(game.guard.unwrap().legs.position.x > 84.0 * 16.0);
}
