//! The game, played without its window.

use swarm::Game;
use tilehit::{Aabb, Filter, Vec2};

#[test]
fn enemies_of_both_sizes_get_to_a_player_who_runs_and_builds_and_none_is_ever_in_a_wall() {
    let mut game = Game::new().unwrap();
    assert_eq!(game.swarms.iter().map(|swarm| swarm.enemies.len()).sum::<usize>(), 1000);
    for tick in 0..400 {
        if tick == 100 {
            game.toggle_wall(Vec2::new(328.0, 248.0)).unwrap();
        }
        game.tick(Vec2::new(if tick < 80 { 1.0 } else { 0.0 }, 0.0));
        for swarm in &game.swarms {
            for &(place, _) in &swarm.enemies {
                assert!(
                    !game.grid.overlaps(Aabb::new(place, swarm.nav.size()), Filter::default()),
                    "{place}"
                );
            }
        }
    }
    assert!(
        game.swarms[0].bites > 100 && game.swarms[1].bites > 0,
        "{:?}",
        game.swarms.map(|it| it.bites)
    );
}
