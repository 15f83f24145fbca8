//! Corners that are made of several pieces, or have a slope right behind them. Each scene runs
//! mirrored, far out and with other tiles.

use tilehit::Outline;
use tilehit_characters::walker::Walker;

use crate::stage::{JUMP, REST, Stage, stages};
use crate::support::scene::{Scene, variations};

const SETBACKS: [f32; 4] = [0.0, 0.5, 1.0, 3.0];
/// A block of tiles from (32, 0) to (96, 32).
const BLOCK: &str = "..####|..####";

fn draw<const N: usize>(scene: &mut Scene, corners: [[f32; 2]; N]) {
    let corners = corners.map(|corner| scene.point(corner));
    scene.grid.add_outline(Outline::polygon(corners).unwrap()).unwrap();
}

fn draw_box(scene: &mut Scene, [left, top]: [f32; 2], [right, bottom]: [f32; 2]) {
    draw(scene, [[left, top], [right, top], [right, bottom], [left, bottom]]);
}

/// Draws a cap on the top and on the bottom of the block. Each layer is 1 px thick, and is set back
/// from the one before it.
fn draw_caps(scene: &mut Scene, setback: f32, layers: u8) {
    for layer in (0..layers).map(f32::from) {
        let left = 32.0 + setback * (1.0 + layer / 8.0);
        draw_box(scene, [left, -1.0 - layer], [96.0, -layer]);
        draw_box(scene, [left, 32.0 + layer], [96.0, 33.0 + layer]);
    }
}

fn dash(stage: &mut Stage, velocity: [f32; 2], ticks: u32) {
    stage.hero.dash(stage.scene.vector(velocity), ticks).unwrap();
    stage.run(REST, ticks as usize);
}

#[track_caller]
fn expect_near(stage: &Stage, place: [f32; 2]) {
    assert!((stage.place() - place.into()).length() < 0.1, "{} {stage:?}", stage.place());
}

/// Where a walker of 12 px ends after 60 px to the right.
fn walk(scene: &Scene, start: [f32; 2]) -> [f32; 2] {
    let mut walker = Walker::from_hitbox(scene.aabb(start, [12.0; 2]));
    walker.corner_rounding = scene.vector([0.0, 4.0]).y;
    for _ in 0..40 {
        walker.step(&scene.grid, scene.vector([1.5, 0.0]));
    }
    let (offset, scale) = (walker.hitbox().center - scene.point([0.0; 2]), scene.vector([1.0; 2]));
    [offset.x / scale.x, offset.y / scale.y]
}

#[test]
fn an_air_dash_slips_over_a_lip_and_up_the_slope_behind_it() {
    for lip in [0.5, 1.0, 2.0] {
        for speed in [3.0, 6.0, 12.0] {
            for mut stage in stages("../###|..####", [12.0, 9.0 + lip]) {
                stage.hero.settings.max_slope = 3.0;
                // The dash ends where one that starts level with the slope's foot does.
                let mut level = stage.clone();
                level.hero.teleport(level.scene.point([12.0, 9.0]));
                dash(&mut level, [speed, 0.0], (60.0 / speed) as u32);
                dash(&mut stage, [speed, 0.0], (60.0 / speed) as u32);
                assert!(level.place().y < -6.9, "{level:?}");
                expect_near(&stage, [72.0, level.place().y]);
            }
            for mut stage in stages(BLOCK, [12.0, lip - 7.0]) {
                draw(&mut stage.scene, [[32.0, 0.0], [96.0, -32.0], [96.0, 0.0]]);
                dash(&mut stage, [speed, 0.0], (60.0 / speed) as u32);
                expect_near(&stage, [72.0, -30.0]);
            }
        }
    }
}

#[test]
fn an_air_dash_stops_at_a_lip_with_a_slope_behind_it_that_is_too_steep() {
    for mut stage in stages(BLOCK, [12.0, -6.0]) {
        stage.hero.settings.max_slope = 0.25;
        draw(&mut stage.scene, [[32.0, 0.0], [96.0, -64.0], [96.0, 0.0]]);
        dash(&mut stage, [6.0, 0.0], 10);
        expect_near(&stage, [26.0, -6.0]);
    }
}

#[test]
fn a_walker_and_a_jump_slip_past_a_lip_and_along_the_slope_behind_it() {
    for mut scene in variations(BLOCK, 16.0) {
        draw(&mut scene, [[32.0, 0.0], [96.0, -32.0], [96.0, 0.0]]);
        let [x, y] = walk(&scene, [12.0, -5.0]);
        assert!(x > 40.0 && y < -13.0, "{x} {y} {scene:?}");
    }
    for mut stage in stages(".|#", [8.0, 9.0]) {
        draw_box(&mut stage.scene, [13.0, -76.0], [40.0, -12.0]);
        draw(&mut stage.scene, [[13.0, -12.0], [-35.0, -76.0], [13.0, -76.0]]);
        stage.run(JUMP, 12);
        assert!(stage.place().y < -10.0 && stage.place().x < 5.0, "{stage:?}");
    }
}

#[test]
fn a_dash_and_a_walker_slip_past_a_corner_of_several_pieces() {
    for setback in SETBACKS {
        for layers in [1, 2] {
            for (edge, way) in [(0.0, -1.0), (32.0, 1.0)] {
                let past_cap = edge + way * f32::from(layers);
                for mut stage in stages(BLOCK, [12.0, edge + way * 6.0]) {
                    draw_caps(&mut stage.scene, setback, layers);
                    dash(&mut stage, [6.0, 0.0], 10);
                    expect_near(&stage, [72.0, past_cap + way * 7.0]);
                }
                for mut scene in variations(BLOCK, 16.0) {
                    draw_caps(&mut scene, setback, layers);
                    let [x, y] = walk(&scene, [12.0, edge + way * 5.0]);
                    assert!(x > 60.0, "{setback} {layers} {x} {scene:?}");
                    assert!((y - past_cap - way * 6.0).abs() < 0.1, "{y} {scene:?}");
                }
            }
        }
    }
}

#[test]
fn a_corner_of_several_pieces_that_is_too_high_in_all_is_a_wall() {
    for mut stage in stages(BLOCK, [12.0, -6.0]) {
        draw_caps(&mut stage.scene, 1.0, 4);
        dash(&mut stage, [6.0, 0.0], 10);
        expect_near(&stage, [26.0, -6.0]);
        let [x, y] = walk(&stage.scene, [12.0, -5.0]);
        assert!((x - 26.0).abs() < 0.1 && y == -5.0, "{x} {y}");
    }
}

#[test]
fn a_dive_slips_past_a_block_with_a_body_on_its_side() {
    for setback in SETBACKS {
        for mut stage in stages(BLOCK, [27.0, -27.0]) {
            stage.add_platform([31.0, 8.0 + setback], [2.0, 16.0], [0.0; 2], false);
            dash(&mut stage, [0.0, 6.0], 10);
            expect_near(&stage, [24.0, 33.0]);
        }
    }
}
