//! The lines around the fragments of `docs/movement.md` and `docs/bodies.md`. `build.rs` puts the
//! fragments in.

use tilehit::bodies::{Bodies, Body};
use tilehit::{Aabb, Grid, Sector, Surface, Tile, Vec2};
use tilehit_characters::platformer::{Platformer, State};
use tilehit_characters::{Clock, Input};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// A floor that ends at x = 160, and a platformer that stands on it.
fn stage(x: f32) -> (Grid, Platformer) {
    let mut grid = Grid::new([20, 10], [16.0, 16.0]).unwrap();
    grid.fill([0, 9], [10, 1], Tile::SOLID).unwrap();
    let mut hero = Platformer::new([x, 137.0], [16.0, 16.0]);
    hero.step(&grid, Input::NONE, &[]);
    (grid, hero)
}

#[test]
fn the_hero_crouches_and_dashes() -> Outcome {
    let (grid, mut hero) = stage(40.0);
    // example docs/movement.md 'air_jumps = 1'
    // example docs/movement.md 'hero.dash'
    hero.step(&grid, Input::NONE, &[]);
    assert_eq!((hero.position, hero.state()), (Vec2::new(46.5, 140.0), State::Dash));
    Ok(())
}

#[test]
fn the_guard_turns_at_the_edge() {
    let ((grid, mut guard), mut direction) = (stage(120.0), 1);
    for _ in 0..40 {
        // example docs/movement.md 'is_at_edge'
    }
    assert!(direction == -1 && guard.is_grounded());
}

#[test]
fn the_hero_stands_on_ice() -> Outcome {
    let (mut grid, mut hero) = stage(40.0);
    // example docs/movement.md 'add_surface'
    assert_eq!(footstep, "ice");
    Ok(())
}

#[test]
fn the_hero_is_drawn_between_ticks() -> Outcome {
    let (grid, mut hero) = stage(40.0);
    let (mut clock, frame_seconds, keys) =
        (Clock::new(64.0)?, 1.5 / 64.0, Input::NONE.with_direction(1));
    // example docs/movement.md 'clock.advance'
    assert_eq!((place.x, animation), (40.25, "run"));
    Ok(())
}

#[test]
fn bodies_fall_and_are_drawn_between_ticks() -> Outcome {
    let ((grid, _), mut bodies) = (stage(40.0), Bodies::new());
    let chest = bodies.insert(Body::pushable(Aabb::new([20.0, 20.0], [8.0; 2])))?;
    let slime = bodies.insert(Body::actor(Aabb::new([60.0, 20.0], [8.0; 2])))?;
    let lift = bodies.insert(Body::fixed(Aabb::new([100.0, 20.0], [8.0; 2])))?;
    let (gravity, max_speed, alpha) = (1.0, 8.0, 0.5);
    // example docs/bodies.md 'walk_and_fall'
    // example docs/bodies.md 'begin_tick'
    let centers = [chest, slime].map(|id| bodies.get(id).unwrap().aabb.center.to_array());
    assert_eq!((centers, place), ([[20.0, 21.0], [60.5, 21.0]], Some(Vec2::new(101.0, 20.0))));
    Ok(())
}

#[test]
fn the_sword_meets_the_guard_who_sees_the_hero() -> Outcome {
    let ((grid, _), mut bodies) = (stage(40.0), Bodies::new());
    let (hero, guard) = (Vec2::new(40.0, 137.0), Vec2::new(60.0, 137.0));
    let hero_body = bodies.insert(Body::actor(Aabb::new(hero, [12.0, 14.0])))?;
    let guard_body = bodies.insert(Body::actor(Aabb::new(guard, [12.0, 14.0])))?;
    // example docs/bodies.md 'Sector::new'
    assert!(is_seen && struck == [hero_body, guard_body] && cells.contains(&[3, 9].into()));
    assert!(light.len() >= 4 && light.iter().flatten().all(|it| it.y <= 144.0 || it.x <= 0.0));
    Ok(())
}
