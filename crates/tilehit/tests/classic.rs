//! The classic solver's quirks, limits and errors. Recorded answers are in `conformance/`.

use tilehit::classic::{Body, Rules};
use tilehit::internal::{heap_bytes, pixel};
use tilehit::{Aabb, Flags, Grid, Layout, Tile, Vec2};

use crate::support;

const TEE: [f32; 2] = [28.0, 28.0];

#[test]
fn pixel_is_not_round() {
    assert_eq!((pixel(0.499_999_97), 0.499_999_97_f32.round()), (1, 0.0));
    assert_eq!([-0.499_999_97, -0.0, 0.0, 31.49, 31.5, -1.5].map(pixel), [-1, 0, 0, 31, 32, -2]);
}

#[test]
fn a_line_of_length_zero_tests_its_point() {
    let grid = support::grid("#.|.N", 32.0);
    for rules in [Rules::V06, Rules::V07] {
        let map = grid.classic(rules).unwrap();
        assert_eq!(map.intersect_line([40.0, 8.0], [40.0, 8.0]), None);
        let hit = map.intersect_line([40.0, 40.0], [40.0, 40.0]).unwrap();
        assert_eq!(
            (hit.flags.bits(), hit.position, hit.before),
            (5, Vec2::new(40.0, 40.0), Vec2::new(40.0, 40.0))
        );
    }
}

#[test]
fn bad_numbers_miss_or_stay_put() {
    let grid = support::grid("#", 32.0);
    let map = grid.classic(Rules::V06).unwrap();
    let tee = Aabb::new([16.0, 16.0], TEE);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30] {
        assert_eq!(map.check_point([bad, 0.0]), bad.is_finite());
        assert_eq!(map.test_box(tee.at([0.0, bad])), bad.is_finite());
        assert_eq!(map.intersect_line([0.0, 0.0], [bad, 0.0]), None);
        assert_eq!(map.intersect_line([0.0, bad], [0.0, 0.0]), None);
        let boxes = [
            map.move_box(tee, [bad, 0.0], 0.0),
            map.move_box(tee, [1.0, 0.0], bad),
            map.move_box(Aabb::new(tee.center, [bad; 2]), [1.0, 0.0], 0.0),
        ];
        assert!(boxes.iter().all(|moved| moved.refused && moved.position == tee.center));
        assert!(map.move_point(tee.center, [0.0, bad], 0.0).refused);
        let mut batch = [Default::default(); 16];
        map.move_boxes(&[Body::new([bad, 9.0], [1.0, bad]); 16], TEE, 0.0, &mut batch).unwrap();
        assert!(batch.iter().all(|moved| moved.refused));
    }
    assert!(map.move_box(tee, [500.0, 0.0], 9.0).refused);
}

#[test]
fn slopes_and_one_way_tiles_are_empty() {
    let mut grid = support::grid("/=", 32.0);
    grid.set([1, 0], Tile::ONE_WAY.with_flags(Flags::DEATH)).unwrap();
    let map = grid.classic(Rules::V07).unwrap();
    assert_eq!([[30.0, 30.0], [40.0, 1.0]].map(|point| map.collision_at(point)), [Flags::NONE; 2]);
}

#[test]
fn the_world_ends_200_tiles_out() {
    let grid = support::grid("...|...", 32.0);
    let map = grid.classic(Rules::V06).unwrap();
    for edge in [-6431.5_f32, 6527.5] {
        for x in [edge.next_down(), edge, edge.next_up()] {
            assert_eq!(
                map.is_out_of_world([x, 0.0]),
                !(-200..=203).contains(&(pixel(x) / 32)),
                "{x}"
            );
        }
    }
}

#[test]
fn errors_name_their_cause() {
    fn message<T: std::fmt::Debug>(result: Result<T, tilehit::Error>) -> String {
        result.unwrap_err().to_string()
    }
    let mut grid = Grid::new([4, 4], [16.0; 2]).unwrap();
    assert!(message(grid.classic(Rules::V06)).contains("not 16 x 16 px tiles"));
    assert!(message(grid.fill([2, 2], [3, 1], Tile::SOLID)).contains("cell (4, 2) is outside"));
    assert_eq!(grid.tile([2, 2]), Tile::EMPTY);
    assert!(message(Grid::new([0, 4], [16.0; 2])).contains("0 x 4"));
    assert!(message(Grid::new([100_000; 2], [1.0; 2])).contains("limits"));
    assert!(message(Grid::new([1, 1], [f32::NAN, 1.0])).contains("tile size"));
    assert!(message(Layout::new([1, 1], [1.0; 2], [f32::NAN, 0.0])).contains("within"));
    assert!(message(Layout::new([1, 1], [0.001; 2], [1e6, 0.0])).contains("too small"));
}

#[test]
fn a_large_map_takes_under_six_bytes_a_tile() {
    let grid = Grid::new([2210, 110], [32.0; 2]).unwrap();
    assert!(heap_bytes(&grid) <= 6 * 2210 * 110, "{}", heap_bytes(&grid));
}
