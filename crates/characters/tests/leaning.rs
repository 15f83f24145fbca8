//! Outlines whose sides lean a little, as those that are drawn by hand do. Each scene runs mirrored,
//! far out and with other tiles.

use tilehit::bodies::{Bodies, Body};
use tilehit::{Outline, Vec2};
use tilehit_characters::Event;
use tilehit_characters::platformer::{Settings, State};
use tilehit_characters::walker::Walker;

use crate::stage::{JUMP, REST, stages};
use crate::support::scene::{Scene, variations};

/// How far a side of 64 px is off its axis. Wide or tall tiles make that up to three times as steep.
const LEANS: [f32; 7] = [0.0, 0.01, -0.01, 0.5, -0.5, 5.0, -5.0];

/// Draws a block of 64 px from one corner, toward `way` on both axes. Its two sides at that corner lean.
fn draw_block(scene: &mut Scene, [x, y]: [f32; 2], way: [f32; 2], [upright, level]: [f32; 2]) {
    let corners = [[0.0, 0.0], [64.0, level], [64.0, 64.0], [upright, 64.0]];
    let corners = corners.map(|[u, v]| scene.point([x + u * way[0], y + v * way[1]]));
    scene.grid.add_outline(Outline::polygon(corners).unwrap()).unwrap();
}

/// Each lean of the upright side, with each lean of the level side.
fn lean_pairs() -> impl Iterator<Item = [f32; 2]> {
    LEANS.into_iter().flat_map(|upright| LEANS.map(|level| [upright, level]))
}

#[test]
fn a_dash_slips_over_and_under_a_corner_that_leans() {
    for leans in lean_pairs() {
        for (way, speed) in [(1.0, 6.0), (-1.0, 6.0), (1.0, 1.5), (-1.0, 12.0)] {
            for mut stage in stages(".", [0.0; 2]) {
                draw_block(&mut stage.scene, [32.0, 6.0 * way], [1.0, way], leans);
                let ticks = (60.0 / speed) as u32;
                stage.hero.dash(stage.scene.vector([speed, 0.0]), ticks).unwrap();
                stage.run(REST, ticks as usize);
                assert!((stage.place().x - 60.0).abs() < 0.3, "{leans:?} {way} {stage:?}");
            }
        }
    }
}

#[test]
fn a_dive_and_a_jump_slip_past_a_corner_that_leans() {
    for leans in lean_pairs() {
        for mut stage in stages(".", [0.0; 2]) {
            draw_block(&mut stage.scene, [5.0, 20.0], [1.0, 1.0], leans);
            stage.hero.dash(stage.scene.vector([0.0, 6.0]), 10).unwrap();
            stage.run(REST, 10);
            assert!(stage.place().y > 57.0, "{leans:?} {stage:?}");
        }
        for mut stage in stages(".|#", [8.0, 9.0]) {
            draw_block(&mut stage.scene, [13.0, -12.0], [1.0, -1.0], leans);
            stage.run(JUMP, 18);
            assert!(stage.place().y < -43.0, "{leans:?} {stage:?}");
        }
    }
}

#[test]
fn a_ledge_that_leans_is_grabbed_at_any_falling_speed() {
    for leans in lean_pairs() {
        for speed in [0.0, 1.3, 4.0, 8.0] {
            for mut stage in stages(".", [9.0, 12.0]) {
                draw_block(&mut stage.scene, [16.0, 16.0], [1.0, 1.0], leans);
                stage.hero.settings.ledge_grab = true;
                stage.hero.velocity = stage.scene.vector([1.0, speed]);
                stage.run(stage.toward(1), 20);
                stage.run(REST, 10);
                assert_eq!(stage.hero.state(), State::Hang, "{leans:?} {speed} {stage:?}");
                assert!((stage.place().y - 23.0).abs() < 0.3, "{leans:?} {speed} {stage:?}");
            }
        }
    }
}

#[test]
fn a_wall_that_leans_is_slid_down_and_jumped_off_and_a_steep_slope_is_not() {
    for lean in LEANS.into_iter().chain([-60.0]) {
        for mut stage in stages(".", [9.0 + lean.min(0.0) / 4.0, 24.0]) {
            draw_block(&mut stage.scene, [16.0, 16.0], [1.0, 1.0], [lean, 0.0]);
            stage.hero.settings = Settings::agile(stage.scene.grid.layout().tile_size());
            stage.hero.settings.max_slope = 0.25;
            stage.run(stage.toward(1), 6);
            let is_wall = lean != -60.0;
            for _ in 0..20 {
                stage.step(stage.toward(1));
                assert_eq!(stage.hero.state() == State::WallSlide, is_wall, "{lean} {stage:?}");
            }
            assert_eq!(stage.step(JUMP).events.contains(Event::WallJumped), is_wall);
            if is_wall {
                let away = stage.hero.settings.wall_jump.x * -stage.toward(1).direction as f32;
                assert_eq!(stage.hero.velocity.x, away);
            }
        }
    }
}

#[test]
fn a_climber_finds_the_hole_in_a_rim_that_leans() {
    for leans in lean_pairs() {
        for (from, way) in [(24.0, 1.0), (104.0, -1.0)] {
            for mut stage in stages(&["H"; 8].join("|"), [13.0, from]) {
                draw_block(&mut stage.scene, [16.0, 64.0 - 24.0 * way], [1.0, way], leans);
                stage.run(REST.with_vertical(way as i32), 30);
                assert!((stage.place().y - from) * way > 42.0, "{leans:?} {way} {stage:?}");
            }
        }
    }
}

#[test]
fn a_walker_and_its_block_are_eased_past_a_jamb_that_leans() {
    for leans in lean_pairs() {
        for (speed, has_block) in [(0.7, false), (3.3, false), (0.7, true), (3.3, true)] {
            for (mut scene, is_upward) in
                variations(".", 16.0).into_iter().zip([false, false, true].repeat(4))
            {
                // The scene is laid out for a walk to the right, and turned for a walk upward.
                let turn = |[x, y]: [f32; 2]| if is_upward { [y, -x] } else { [x, y] };
                if is_upward {
                    draw_block(&mut scene, turn([48.0, 8.0]), [1.0, -1.0], [leans[1], leans[0]]);
                } else {
                    draw_block(&mut scene, [48.0, 8.0], [1.0, 1.0], leans);
                }
                let mut bodies = Bodies::top_down();
                let start = if has_block { [0.0, -2.0] } else { [0.0, 3.0] };
                let mut walker = Walker::from_hitbox(scene.aabb(turn(start), [12.0; 2]));
                walker.corner_rounding = 4.0;
                let id = bodies.insert(Body::actor(walker.hitbox())).unwrap();
                if has_block {
                    bodies
                        .insert(Body::pushable(scene.aabb(turn([20.0, 1.0]), [16.0; 2])))
                        .unwrap();
                }
                let delta = scene.vector(turn([speed, 0.0]));
                for _ in 0..(70.0 / speed) as usize {
                    walker.step_among(&scene.grid, &mut bodies, id, delta).unwrap();
                }
                let beyond: Vec2 = walker.hitbox().center - scene.point(turn([55.0, 0.0]));
                assert!(beyond.dot(delta) > 0.0, "{leans:?} {speed} {has_block} {walker:?}");
            }
        }
    }
}

#[test]
fn a_dash_along_the_ground_goes_over_a_lip_that_leans() {
    for leans in lean_pairs() {
        for mut stage in stages("......|######", [8.0, 9.0]) {
            draw_block(&mut stage.scene, [32.0, 13.0], [1.0, 1.0], leans);
            stage.step(REST);
            stage.hero.dash(stage.scene.vector([6.0, 0.0]), 10).unwrap();
            stage.run(REST, 10);
            assert!((stage.place().x - 68.0).abs() < 0.3, "{leans:?} {stage:?}");
        }
    }
}
