//! Outlines: making them, keeping them in a grid, and scenes among them.

use tilehit::classic::Rules;
use tilehit::sweep::Response;
use tilehit::{Aabb, Cell, ErrorKind, Filter, Grid, Outline, Tags, Tile, Vec2};

use crate::support;
use crate::support::scene::{Scene, variations};

const ALL: Filter = Filter::DEFAULT;

/// Each variation of a grid of 16 px tiles, with outlines in the scene's own coordinates.
fn scenes(rows: &str, outlines: &[Outline]) -> Vec<Scene> {
    let mut scenes = variations(rows, 16.0);
    for scene in &mut scenes {
        let wide = |vector: Vec2| vector.to_array().map(f64::from);
        let axes = [[1.0, 0.0], [0.0, 1.0]].map(|axis| wide(scene.vector(axis)));
        for outline in outlines {
            let placed = outline.transformed(wide(scene.point([0.0; 2])), axes).unwrap();
            scene.grid.add_outline(placed).unwrap();
        }
    }
    scenes
}

fn polygon<const N: usize>(corners: [[i16; 2]; N]) -> Outline {
    Outline::polygon(corners.map(|corner| corner.map(f32::from))).unwrap()
}

fn line<const N: usize>(points: [[i16; 2]; N]) -> Outline {
    Outline::line(points.map(|point| point.map(f32::from))).unwrap()
}

fn repeat(scene: &Scene, mut aabb: Aabb, delta: [f32; 2], times: usize) -> Aabb {
    for _ in 0..times {
        aabb.center = scene.grid.slide(aabb, scene.vector(delta), ALL).position;
        assert!(!scene.grid.overlaps(aabb, ALL), "{scene:?}");
    }
    aabb
}

#[track_caller]
fn assert_at(scene: &Scene, aabb: Aabb, place: [f32; 2]) {
    assert!((aabb.center - scene.point(place)).length() < 0.2, "{} in {scene:?}", aabb.center);
}

#[test]
fn bad_outlines_are_refused() {
    let cause =
        |corners: &[[f32; 2]]| Outline::polygon(corners.iter().copied()).unwrap_err().to_string();
    assert!(cause(&[[0.0, 0.0], [9.0, 9.0], [9.0, 0.0], [0.0, 9.0]]).contains("crosses"));
    assert!(cause(&[[0.0, 0.0], [9.0, f32::NAN], [9.0, 0.0]]).contains("NaN"));
    assert!(cause(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]).contains("area"));
    assert!(Outline::line([[1.0, 1.0]; 3]).is_err());
    let long = Outline::line((0..5000).map(|index| [index as f32, 0.0]));
    assert_eq!(long.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn tiles_stand_in_for_an_outline_until_it_goes() {
    let mut grid = support::grid("....|x...", 32.0);
    let plain = grid.clone();
    let id = grid.add_outline(polygon([[10, 40], [66, 40], [66, 90], [10, 90]])).unwrap();
    let row =
        |grid: &Grid| [0, 1, 2].map(|column| grid.tile_with_stand_ins([column, 1]).to_string());
    assert_eq!(row(&grid), ["solid+death", "solid", "empty"]);
    assert!(grid.classic(Rules::V06).unwrap().check_point([40.0, 33.0]));
    assert!(!grid.overlaps(Aabb::new([40.0, 36.0], [8.0; 2]), ALL));

    assert!(grid.remove_outline(id).is_some() && grid.remove_outline(id).is_none());
    assert_eq!((row(&grid), &grid), (row(&plain), &plain));
}

#[test]
fn tiles_points_and_pieces_are_the_true_level() {
    let mut grid = support::grid("...#|x...", 32.0);
    let ramp = grid.add_outline(polygon([[0, 64], [64, 32], [64, 64]])).unwrap();
    let spikes = polygon([[70, 60], [90, 60], [80, 40]]).with_kind(Tile::DEATH);
    grid.add_outline(spikes).unwrap();

    assert_eq!([0, 1, 2].map(|x| grid.tile([x, 1])), [Tile::DEATH, Tile::EMPTY, Tile::EMPTY]);
    assert_eq!(grid.tiles().filter(|(_, tile)| *tile != Tile::EMPTY).count(), 2);

    let at = |x, y| grid.tile_at([x, y]).to_string();
    assert_eq!([at(40.0, 34.0), at(40.0, 60.0)], ["empty", "solid"]);
    assert_eq!([at(4.0, 40.0), at(24.0, 60.0)], ["death", "solid+death"]);
    assert_eq!([at(66.0, 40.0), at(80.0, 55.0)], ["empty", "death"]);

    // The spikes don't block, so they are not a piece.
    let pieces: Vec<_> = grid.pieces().map(|piece| (piece.bounds, piece.outline)).collect();
    let wall = Aabb::from_corners([96.0, 0.0], [128.0, 32.0]);
    let around_ramp = Aabb::from_corners([0.0, 32.0], [64.0, 64.0]);
    assert_eq!(pieces, [(wall, None), (around_ramp, Some(ramp))]);
}

#[test]
fn setting_a_cell_takes_its_outlines_away() {
    let mut grid = support::grid("..", 16.0);
    let slab = polygon([[16, 8], [32, 8], [32, 16], [16, 16]]);
    assert!(grid.add_outline(slab.clone().on_tile([2, 0], Tile::SOLID)).is_err());
    let id = grid.add_outline(slab.on_tile([1, 0], Tile::SOLID)).unwrap();
    let hit = grid.cast_ray([20.0, 0.0], [0.0, 99.0], ALL).unwrap();
    assert_eq!((hit.point.y, hit.cell, hit.outline), (8.0, Cell::new(1, 0), Some(id)));
    grid.set([1, 0], Tile::EMPTY).unwrap();
    assert_eq!(
        (grid.cast_ray([20.0, 0.0], [0.0, 99.0], ALL), grid.tile([1, 0])),
        (None, Tile::EMPTY)
    );
}

#[test]
fn nothing_gets_out_of_a_room_that_is_one_line() {
    let mut rng = fastrand::Rng::with_seed(1);
    for scene in scenes(".", &[line([[0, 0], [90, -7], [140, 60], [50, 45], [-9, 80], [0, 0]])]) {
        let room = Outline::polygon(scene.grid.outlines().next().unwrap().1.corners()).unwrap();
        let mut filled = support::grid(".", 16.0);
        filled.add_outline(room).unwrap();
        for size in [0.0, 0.01, 9.0] {
            let mut aabb = scene.aabb([30.0, 20.0], [size; 2]);
            for _ in 0..2000 {
                let speed = support::pick(&mut rng, &[1.0, 50.0, 60_000.0]);
                let delta = [(); 2].map(|()| support::between(&mut rng, -speed, speed));
                let response = support::pick(&mut rng, &[Response::Slide, Response::Bounce(1.0)]);
                aabb.center = scene.grid.sweep(aabb, delta, response, ALL).position;
                assert!(
                    !scene.grid.overlaps(aabb, ALL) && filled.overlaps(aabb, ALL),
                    "{aabb:?} {scene:?}"
                );
            }
        }
    }
}

#[test]
fn a_box_stops_at_the_tip_of_a_wedge_and_can_leave() {
    let jaws = [polygon([[0, 0], [200, 0], [200, 30]]), polygon([[0, 50], [200, 30], [200, 50]])];
    for scene in scenes(".", &jaws) {
        let wedged = repeat(&scene, scene.aabb([10.0, 20.0], [8.0, 10.0]), [7.0, 0.0], 60);
        assert!(
            (wedged.center - scene.point([156.0, 29.0])).length() < 1.0,
            "{wedged:?} {scene:?}"
        );
        assert!(!scene.grid.slide(wedged, scene.vector([7.0, 0.0]), ALL).out_of_contacts);
        assert_at(&scene, repeat(&scene, wedged, [-7.0, 0.0], 20), [16.0, 29.0]);
    }
}

#[test]
fn a_box_passes_the_tip_of_a_gentle_slope_into_a_gap_that_fits() {
    for scene in
        scenes("...#####|........|...#####|########", &[polygon([[16, 48], [48, 32], [48, 48]])])
    {
        let end = repeat(&scene, scene.aabb([8.0, 40.0], [12.0, 16.0]), [2.0, 0.1], 200);
        assert!(
            (end.center - scene.point([0.0; 2])).x.abs() > scene.vector([64.0, 0.0]).x.abs(),
            "{scene:?}"
        );
    }
}

#[test]
fn a_one_way_slope_is_passed_from_below_and_holds_from_above() {
    for scene in scenes(".", &[line([[0, 40], [64, 24]]).with_kind(Tile::ONE_WAY)]) {
        let above = repeat(&scene, scene.aabb([28.0, 60.0], [8.0; 2]), [0.0, -3.0], 20);
        assert_at(&scene, above, [28.0, 0.0]);
        let landed = scene.grid.cast_box(above, scene.vector([0.0, 99.0]), ALL).unwrap();
        assert_at(&scene, above.at(landed.position), [28.0, 28.0]);
        assert_eq!(
            scene.grid.cast_box(above, scene.vector([0.0, 99.0]), ALL.ignoring_one_way()),
            None
        );
    }
}

#[test]
fn low_spikes_kill_only_what_touches_them_and_sensors_come_in_order() {
    let spikes = polygon([[16, 26], [32, 26], [32, 32], [16, 32]]).with_kind(Tile::DEATH);
    let goal = line([[70, -50], [70, 50]]).with_kind(Tile::EMPTY.with_tags(Tags::from_bits(4)));
    for scene in scenes(".....|...x.", &[goal, spikes]) {
        let crossed = |height: f32| {
            let moved = scene.grid.slide(
                scene.aabb([0.0, height], [8.0; 2]),
                scene.vector([80.0, 0.0]),
                ALL,
            );
            let numbers = scene
                .grid
                .sensors_crossed(&moved)
                .map(|sensor| sensor.outline.map_or(0, |id| id.number()));
            numbers.collect::<Vec<_>>()
        };
        assert_eq!(
            (crossed(12.0), crossed(22.0), crossed(23.0)),
            (vec![1], vec![0, 1], vec![2, 0, 1])
        );
    }
}

#[test]
fn a_box_inside_a_polygon_is_told_and_can_leave() {
    for scene in scenes(
        ".",
        &[polygon([[0, 0], [60, 0], [60, 60], [40, 60], [40, 20], [20, 20], [20, 60], [0, 60]])],
    ) {
        let buried = scene.aabb([10.0, 40.0], [8.0; 2]);
        let moved = scene.grid.slide(buried, scene.vector([90.0, 0.0]), ALL);
        assert!(moved.started_inside);
        assert_at(&scene, buried.at(moved.position), [36.0, 40.0]);
        let push = scene.grid.push_out(scene.aabb([30.0, 19.0], [8.0; 2]), 99.0, ALL);
        assert_eq!(push, Some(scene.vector([0.0, 5.0])));
    }
}
