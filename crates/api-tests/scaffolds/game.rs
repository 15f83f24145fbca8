//! The lines around the fragments of `docs/game.md`. `build.rs` puts the fragments in.

use std::error::Error;

use tilehit::bodies::{self, Bodies, Body};
use tilehit::{Aabb, Grid, Tile};
use tilehit_characters::platformer::Platformer;
use tilehit_characters::{Input, Route};
use tilehit_levels::{Entity, Level, Project};

/// The game's own type.
#[derive(Debug, PartialEq)]
enum Thing {
    Lift { route: Route },
    Crate,
    Key,
}

fn load() -> Result<(Project, Level), Box<dyn Error>> {
    crate::enter_game_folder();
    // example docs/game.md 'Project::open'
    Ok((project, level))
}

fn thing_of(entity: &Entity) -> Result<(Thing, Body), Box<dyn Error>> {
    let stops = [entity.position].into_iter().chain(entity.path.iter().copied());
    Ok({
        // example docs/game.md 'match entity.class'
    })
}

#[test]
fn the_hero_starts_in_a_room() {
    let (project, level) = load().unwrap();
    assert!(project.room_at(0, 0, level.spawns().next().unwrap()).is_some());
}

#[test]
fn the_entities_get_bodies() {
    let (_, level) = load().unwrap();
    let entity = |class| level.entities.iter().find(|entity| entity.class == class).unwrap();

    let (thing, body) = thing_of(entity("Lift")).unwrap();
    assert!(matches!(thing, Thing::Lift { route } if route.start() == entity("Lift").position));
    assert_eq!(body.role, bodies::Role::Fixed);
    let (thing, body) = thing_of(entity("Crate")).unwrap();
    assert_eq!((thing, body.role), (Thing::Crate, bodies::Role::Pushable));
    let (thing, body) = thing_of(entity("Key")).unwrap();
    assert_eq!((thing, body.role), (Thing::Key, bodies::Role::Trigger));
}

#[test]
fn a_tick_moves_everything() -> Result<(), Box<dyn Error>> {
    let mut hall = Grid::new([20, 10], [32.0, 32.0])?;
    hall.fill([0, 9], [20, 1], Tile::SOLID)?;
    let grid = &hall;
    let mut bodies = Bodies::new();
    let lift = bodies.insert(Body::fixed(Aabb::new([100.0, 100.0], [64.0, 8.0])))?;
    let crate_id = bodies.insert(Body::pushable(Aabb::new([200.0, 100.0], [16.0, 16.0])))?;
    let shot = bodies.insert(Body::fixed(Aabb::new([300.0, 100.0], [4.0, 4.0])))?;
    let mut hero = Platformer::new([400.0, 100.0], [32.0, 32.0]);
    let hero_body = bodies.insert(Body::actor(hero.hitbox()))?;
    let lift_moves = [(lift, [0.0, -1.0])];
    let (speed, gravity, max_speed) = (6.0, 3.0, 8.0);
    let input = Input::NONE.with_direction(1);

    // example docs/game.md 'bodies.drive'

    let center = |id| bodies.get(id).unwrap().aabb.center.to_array();
    assert_eq!(center(lift), [100.0, 99.0]);
    assert_eq!(center(crate_id), [200.0, 103.0]);
    assert_eq!(center(shot), [306.0, 100.0]);
    assert!(center(hero_body)[0] > 400.0 && report.ground.is_none());
    Ok(())
}
