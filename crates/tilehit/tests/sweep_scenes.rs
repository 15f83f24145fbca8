//! Faults that people reported in other engines, each reduced to a scene, and the rules at their
//! edges. Every scene also runs mirrored, far from the origin and with tiles that aren't square.

use tilehit::sweep::{MAX_CONTACTS, Moved, Response};
use tilehit::{Aabb, Cell, Filter, Flags, Grid, Layout, Outside, Shape, Tags, Tile, Vec2};

use crate::support;
use crate::support::scene::{Scene, variations};

const BOX: [f32; 2] = [16.0, 16.0];

fn slides(scene: &Scene, mut aabb: Aabb, delta: [f32; 2], times: usize) -> Vec<Moved> {
    let step = |_| {
        let moved = scene.grid.slide(aabb, scene.vector(delta), Filter::default());
        aabb.center = moved.position;
        assert!(!scene.grid.overlaps(aabb, Filter::default()));
        moved
    };
    (0..times).map(step).collect()
}

/// Checks where a box ends in every variation.
fn ends_at(
    rows: &str,
    start: [f32; 2],
    size: [f32; 2],
    delta: [f32; 2],
    times: usize,
    end: [f32; 2],
) {
    for scene in variations(rows, 16.0) {
        let moves = slides(&scene, scene.aabb(start, size), delta, times);
        assert_eq!(moves[times - 1].position, scene.point(end), "{scene:?}");
    }
}

fn ray(rows: &str, from: [f32; 2], to: [f32; 2], hit: Option<[f32; 2]>) {
    for scene in variations(rows, 16.0) {
        let (from, to) = (scene.point(from), scene.point(to));
        let got = scene.grid.cast_ray(from, to - from, Filter::default());
        assert_eq!(
            got.map(|hit| hit.point),
            hit.map(|point| scene.point(point)),
            "{rows} {scene:?}"
        );
    }
}

#[test]
fn a_flat_floor_has_no_phantom_wall() {
    for scene in variations("....|####", 16.0) {
        let moves = slides(&scene, scene.aabb([8.0, 8.0], BOX), [3.0, 1.0], 15);
        assert_eq!(moves[14].position, scene.point([53.0, 8.0]));
        for moved in moves {
            assert!(moved.contacts().map(|contact| contact.normal).eq([Vec2::new(0.0, -1.0)]));
            assert!(moved.on_floor() && !moved.on_wall() && !moved.on_ceiling());
        }
    }
}

#[test]
fn a_box_pressed_to_a_wall_slides() {
    ends_at("#.|#.|#.|#.", [24.0, 8.0], BOX, [-2.0, 2.0], 20, [24.0, 48.0]);
}

#[test]
fn a_long_fall_meets_the_floor() {
    ends_at(".|.|#|.", [8.0, 8.0], BOX, [0.0, 5000.0], 1, [8.0, 24.0]);
}

#[test]
fn a_perfect_diagonal_lands_on_a_corner() {
    ends_at("..|.#", [8.0, 8.0], [8.0, 8.0], [8.0, 8.0], 1, [16.0, 12.0]);
}

#[test]
fn a_face_wins_over_a_corner() {
    ends_at(".#|.#", [8.0, 8.0], [8.0, 8.0], [8.0, 8.0], 1, [12.0, 16.0]);
}

#[test]
fn a_box_passes_a_gap_of_its_own_width() {
    ends_at("...|#.#|...", [24.0, 8.0], BOX, [0.0, 32.0], 1, [24.0, 40.0]);
}

#[test]
fn tiles_of_one_unit_do_not_snag() {
    for scene in variations("....|####", 1.0) {
        let mut start = scene.aabb([0.5, 0.6], [0.8, 0.8]);
        start.center += scene.grid.push_out(start, 0.1, Filter::default()).unwrap();
        let moves = slides(&scene, start, [0.1, 0.05], 30);
        let goal = scene.point([3.5, 0.6]);
        let rounding = 30.0 * goal.length() * f32::EPSILON / 2.0;
        assert!((moves[29].position - goal).length() <= rounding, "{scene:?} {:?}", moves[29]);
        assert!(!moves.iter().any(Moved::on_wall));
    }
}

#[test]
fn a_short_jump_does_not_snap_onto_a_one_way() {
    ends_at(".|=|.", [8.0, 12.0], BOX, [0.0, 2.0], 1, [8.0, 14.0]);
    ends_at(".|=|.", [8.0, 4.0], BOX, [0.0, 9.0], 3, [8.0, 8.0]);
    ends_at(".|=|.", [8.0, 40.0], BOX, [0.0, -36.0], 1, [8.0, 4.0]);
}

#[test]
fn speed_does_not_skip_a_death_tile() {
    for scene in variations(".x..", 32.0) {
        let moved = slides(&scene, scene.aabb([16.0, 16.0], [28.0, 28.0]), [96.0, 0.0], 1)[0];
        assert_eq!(moved.position, scene.point([112.0, 16.0]));
        assert!(
            scene
                .grid
                .sensors_crossed(&moved)
                .map(|sensor| (sensor.cell, sensor.tile))
                .eq([(scene.cell([1, 0]), Tile::DEATH)])
        );
    }
}

#[test]
fn sensors_follow_the_path_and_not_the_chord() {
    for (rows, crossed) in
        [(".....|.....|.x...|#####", &[[1, 2]][..]), (".....|...x.|.x..x|#####", &[[1, 2], [4, 2]])]
    {
        for scene in variations(rows, 16.0) {
            let moved = slides(&scene, scene.aabb([8.0, 8.0], [8.0, 8.0]), [64.0, 64.0], 1)[0];
            assert_eq!(moved.position, scene.point([72.0, 44.0]));
            let cells: Vec<Cell> =
                scene.grid.sensors_crossed(&moved).map(|sensor| sensor.cell).collect();
            assert_eq!(cells, crossed.iter().map(|&cell| scene.cell(cell)).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_ray_does_not_leak_between_tiles() {
    ray(".#|#.", [8.0, 8.0], [24.0, 24.0], Some([16.0, 16.0]));
    ray(".#.|.#.", [0.0, 16.0], [48.0, 16.0], Some([16.0, 16.0]));
    ray(".#.|..#", [0.0, 16.0], [48.0, 16.0], Some([32.0, 16.0]));
    ray("#.|/.", [0.0, 32.0], [32.0, 0.0], Some([16.0, 16.0]));
    ray("..|==", [16.0, 0.0], [16.0, 32.0], Some([16.0, 16.0]));
}

#[test]
fn a_ray_grazes_surfaces_and_corners() {
    ray("...|###", [0.0, 16.0], [48.0, 16.0], None);
    ray(".#|..", [8.0, 8.0], [24.0, 24.0], None);
    ray("./|/#", [0.0, 32.0], [32.0, 0.0], None);
    ray(".|#", [8.0, 0.0], [8.0, 16.0], None);
    ray("#.|##", [16.0, 16.0], [32.0, 0.0], None);
    ray(".|=|.", [8.0, 40.0], [8.0, 0.0], None);
    ray("...|.=.", [0.0, 20.0], [48.0, 24.0], None);
}

#[test]
fn a_ray_meets_a_slope_on_its_long_side_or_its_back() {
    ray("\\", [4.0, -8.0], [4.0, 16.0], Some([4.0, 4.0]));
    ray("\\", [-8.0, 4.0], [8.0, 4.0], Some([0.0, 4.0]));
    ray(".|#", [8.0, 16.0], [8.0, 20.0], Some([8.0, 16.0]));
    let grid = support::grid("./|/#", 16.0);
    let hit = grid.cast_ray([16.0, 0.0], [0.0, 30.0], Filter::default()).unwrap();
    assert_eq!(
        (hit.point, hit.normal.x, hit.normal.y < 0.0),
        (Vec2::new(16.0, 16.0), hit.normal.y, true)
    );
}

#[test]
fn erasing_a_tile_leaves_its_neighbours_whole() {
    for mut scene in variations(".##|###", 16.0) {
        scene.grid.set(scene.cell([1, 0]), Tile::EMPTY).unwrap();
        let moves = slides(&scene, scene.aabb([8.0, 8.0], BOX), [4.0, 1.0], 10);
        assert_eq!(moves[9].position, scene.point([24.0, 8.0]));
    }
}

#[test]
fn a_spawn_in_the_floor_is_reported_and_can_be_freed() {
    for scene in variations("...|...|###|###", 16.0) {
        let (sunk, filter) = (scene.aabb([24.0, 24.0], [17.0, 17.0]), Filter::default());
        assert!(scene.grid.overlaps(sunk, filter));
        assert_eq!(scene.grid.push_out(sunk, 16.0, filter), Some(scene.vector([0.0, -0.5])));
        assert_eq!(scene.grid.push_out(sunk, 0.1, filter), None);
        assert!(scene.grid.cast_box(sunk, [0.0, -9.0], filter).unwrap().started_inside);

        let out = scene.grid.slide(sunk, scene.vector([0.0, -8.0]), filter);
        assert_eq!((out.started_inside, out.position), (true, scene.point([24.0, 16.0])));
        let deeper = scene.grid.slide(sunk, scene.vector([0.0, 500.0]), filter);
        assert_eq!(deeper.position, scene.point([24.0, 39.5]));
    }
}

#[test]
fn a_box_slides_over_slopes_without_meeting_their_seams() {
    let grid = support::grid("......|../###|./####", 16.0);
    let moved = grid.slide(Aabb::new([8.0, 40.0], BOX), [80.0, 0.0], Filter::default());
    assert_eq!((moved.position, moved.contacts().count()), (Vec2::new(48.0, 0.0), 1));
}

#[test]
fn a_box_comes_to_rest_in_a_wedge() {
    for scene in variations("..#|.\\#|###", 16.0) {
        let moved = slides(&scene, scene.aabb([24.0, 0.0], [8.0, 8.0]), [0.0, 300.0], 1)[0];
        assert!((moved.position - scene.point([28.0, 20.0])).length() < 0.05, "{moved:?}");
        assert!(!moved.out_of_contacts);
    }
}

#[test]
fn a_steady_push_comes_to_rest_in_a_shallow_valley() {
    for scene in variations("....|#\\/#|####", 16.0).iter().map(|scene| scene.stretched(2.0)) {
        let moves = slides(&scene, scene.aabb([40.0, 4.0], [12.0, 10.0]), [0.0, 4.0], 200);
        let rest = moves[199].position;
        assert!(moves[150..].iter().all(|moved| moved.position == rest), "{scene:?}");
        assert!((rest - scene.point([64.0, 24.0])).length() < 0.05, "{scene:?} {rest}");
    }
}

#[test]
fn a_box_passes_a_slopes_tip_into_a_gap_that_fits() {
    for scene in variations("...#####|........|../#####|########", 16.0) {
        let start = scene.aabb([8.0, 40.0], [12.0, 16.0]);
        let end = slides(&scene, start, [2.0, 1.0], 200)[199].position;
        let tile = scene.grid.layout().tile_size();
        if tile.y > tile.x {
            // Climbing so steep a slope would go against the push.
            assert_eq!(end, scene.point([26.0, 40.0]), "{scene:?}");
        } else {
            assert!((end - start.center).x.abs() > 3.5 * tile.x, "{scene:?} {end}");
        }
    }
}

#[test]
fn no_speed_snags_a_box_at_a_slopes_tip() {
    let corridor = ("...#####|........|../#####|########", [8.0, 40.0], [12.0, 16.0], [1.0, 0.0]);
    let funnel = ("...|...|\\..|#.#|#.#|#.#", [12.0, 8.0], [16.0, 12.0], [0.0, 1.0]);
    for (rows, start, size, [x, y]) in [corridor, funnel] {
        for scene in variations(rows, 16.0) {
            for speed in (10..60).map(|tenths| tenths as f32 / 10.0) {
                let start = scene.aabb(start, size);
                let end = slides(&scene, start, [x * speed, y * speed], 300)[299].position;
                let goal = scene.vector([x * 100.0, y * 100.0]);
                assert!((end - start.center).dot(goal) > goal.dot(goal), "{scene:?} {speed} {end}");
            }
        }
    }
}

#[test]
fn a_box_dropped_into_a_notch_stays_in_the_middle() {
    ends_at(r"..|\/", [16.0, 0.0], [8.0, 8.0], [0.0, 64.0], 2, [16.0, 24.0]);
}

#[test]
fn each_response_does_its_own_thing() {
    let grid = support::grid("....|####", 16.0);
    let sweep = |response| {
        grid.sweep(Aabb::new([8.0, 0.0], BOX), [16.0, 16.0], response, Filter::default())
    };
    let outcome =
        |response| (sweep(response).position.to_array(), sweep(response).velocity.to_array());
    assert_eq!(outcome(Response::Slide), ([24.0, 8.0], [16.0, 0.0]));
    assert_eq!(outcome(Response::Stop), ([16.0, 8.0], [0.0, 0.0]));
    assert_eq!(outcome(Response::Bounce(0.5)), ([24.0, 4.0], [16.0, -8.0]));
    assert_eq!(outcome(Response::PassThrough), ([24.0, 16.0], [16.0, 16.0]));
    let contact = sweep(Response::PassThrough).contacts().next().unwrap();
    assert_eq!((contact.time, contact.point.y, contact.tile), (0.5, 16.0, Tile::SOLID));
    assert_eq!(grid.tiles_crossed(&sweep(Response::PassThrough)).count(), 2);
    assert!(sweep(Response::Bounce(f32::NAN)).refused);
}

#[test]
fn a_move_says_when_it_runs_out_of_contacts() {
    let grid = support::grid("#..#", 16.0);
    let moved = grid.sweep(
        Aabb::new([32.0, 8.0], BOX),
        [9000.0, 0.0],
        Response::Bounce(1.0),
        Filter::default(),
    );
    assert_eq!((moved.out_of_contacts, moved.contacts().count()), (true, MAX_CONTACTS));
}

#[test]
fn filters_choose_what_blocks() {
    let glass = Tags::from_bits(4);
    let mut grid = support::grid(".|=|x|.|N|#", 16.0);
    grid.set([0, 3], Tile::SOLID.with_tags(glass)).unwrap();
    let row = |filter| grid.cast_ray([8.0, 8.0], [0.0, 99.0], filter).unwrap().cell.row;
    let dropping = Filter::default().ignoring_one_way();
    assert_eq!(row(Filter::default()), 1);
    assert_eq!(row(dropping.blocking_flags(Flags::DEATH)), 2);
    assert_eq!(row(dropping), 3);
    assert_eq!(row(dropping.ignoring_tags(glass)), 4);
    assert_eq!(row(dropping.ignoring_tags(glass).ignoring_flags(Flags::NO_HOOK)), 5);
}

#[test]
fn the_outside_is_what_the_grid_says() {
    let mut grid = support::grid("..|##", 16.0);
    let mut fall = |outside| {
        grid.set_outside(outside);
        grid.cast_ray([-1000.5, 8.0], [0.0, 99.0], Filter::default())
            .map(|hit| (hit.cell, hit.started_inside))
    };
    assert_eq!(fall(Outside::Empty), None);
    assert_eq!(fall(Outside::Solid), Some((Cell::new(-63, 0), true)));
    assert_eq!(fall(Outside::Clamp), Some((Cell::new(-63, 1), false)));
}

#[test]
fn a_ray_may_be_of_any_finite_length() {
    for length in [1e9, 3e38] {
        let grid = support::grid("...#|....", 16.0);
        let hit = grid.cast_ray([-4e6, 8.0], [length, 0.0], Filter::default());
        assert_eq!(hit.unwrap().point, Vec2::new(48.0, 8.0));
        assert_eq!(grid.cast_ray([8.0, 8.0], [length, length], Filter::default()), None);
    }
}

#[test]
fn bad_input_misses_or_stays_put() {
    let (grid, filter) = (support::grid("#", 16.0), Filter::default());
    let good = Aabb::new([8.0, -20.0], BOX);
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        assert_eq!(grid.cast_ray([bad, 8.0], [1e31, 0.0], filter), None);
        assert_eq!(grid.cast_box(good, [bad, 50.0], filter), None);
        let moved = grid.slide(good, [0.0, bad], filter);
        assert_eq!(
            (moved.refused, moved.position, grid.tiles_crossed(&moved).count()),
            (true, good.center, 0)
        );
    }
    for aabb in [
        Aabb::new([8.0, 8.0], [-1.0, 4.0]),
        Aabb::new([8.0, 8.0], [f32::NAN, 4.0]),
        good.at([1e30, 0.0]),
    ] {
        assert!(!grid.overlaps(aabb, filter) && grid.slide(aabb, [1.0, 1.0], filter).refused);
        assert_eq!(
            (grid.push_out(aabb, 9.0, filter), grid.cast_box(aabb, [1.0, 1.0], filter)),
            (None, None)
        );
    }
}

#[test]
fn a_box_that_creeps_off_a_floor_is_not_handed_back_to_it_by_a_wall() {
    let mut grid = Grid::new([4, 10], [16.0; 2]).unwrap();
    grid.fill([0, 9], [4, 1], Tile::SOLID).unwrap();
    grid.fill([3, 0], [1, 9], Tile::SOLID).unwrap();
    // At the wall, the centre has rounded past its goal while the feet still round onto the floor.
    let aabb = Aabb::new([31.0, 120.0], [16.0, 48.0]);
    let delta = [10.0, 0.9 * (120.0_f32.next_down() - 120.0)];
    let moved = grid.slide(aabb, delta, Filter::default());
    assert!(moved.on_wall() && !moved.on_floor(), "{moved:?}");
    assert_eq!(moved.position, [40.0, 120.0_f32.next_down()].into());
}

#[test]
fn a_push_finds_the_tip_of_a_wedge() {
    let layout = Layout::new([14, 14], [35.499733, 32.053192], [-90.58617, -253.05296]).unwrap();
    let mut grid = Grid::from_fn(layout, |_| Tile::SOLID).unwrap();
    grid.set_outside(Outside::Solid);
    grid.set([6, 13], Tile::new(Shape::SlopeTopLeft)).unwrap();
    grid.set([7, 13], Tile::EMPTY).unwrap();
    // Rounding needs it a float higher, which takes several floats away from the slope.
    let aabb = Aabb::new([119.283035, 213.35707], layout.tile_size() * 0.5);
    let push = grid.push_out(aabb, 64.0, Filter::default()).unwrap();
    let tip = layout.cell_corner([7, 14]) - aabb.size * 0.5;
    assert!((aabb.center + push - tip).length() < 1e-3, "{push}");
}

#[test]
fn a_box_slides_to_the_tip_of_a_thin_wedge() {
    let layout = Layout::new([14, 14], [33.200825, 0.5104384], [-89961.33, -46902.445]).unwrap();
    let mut grid = Grid::from_fn(layout, |_| Tile::EMPTY).unwrap();
    grid.set([6, 6], Tile::new(Shape::SlopeTopLeft)).unwrap();
    grid.set([6, 7], Tile::new(Shape::SlopeBottomLeft)).unwrap();
    let aabb = Aabb::new([-89692.11, -46898.992], [44.062626, 0.65247124]);
    let end = aabb.at(grid.slide(aabb, [-188.85768, 0.0], Filter::default()).position);
    // The wedge is two tiles high at its mouth. A float of height is worth a quarter of a pixel.
    let tile = layout.tile_size();
    let tip = layout.cell_corner([6, 6]).x + tile.x * aabb.size.y / (2.0 * tile.y);
    assert!(!grid.overlaps(end, Filter::default()) && (end.min().x - tip).abs() < 0.5, "{end:?}");
}

#[test]
fn a_bounce_that_fades_to_nothing_lets_the_box_go_on() {
    let grid = support::grid("#.#|#.#|#.#|#.#|#.#|###", 16.0);
    let aabb = Aabb::new([24.0, 40.0], BOX);
    // A filter that ignores something turns the shortcuts off.
    for filter in [Filter::default(), Filter::default().ignoring_tags(Tags::from_bits(1))] {
        let moved = grid.sweep(aabb, [10.0, 40.0], Response::Bounce(1e-10), filter);
        assert_eq!(moved.position, [24.0, 72.0].into());
    }
}

#[test]
fn a_box_that_finds_no_float_at_a_contact_still_gets_near_it() {
    // It reaches the ceiling just as it passes over a corner, with no room to spare.
    let layout = tilehit::Layout::new([24, 24], [7.3, 21.9], [-99.9; 2]).unwrap();
    let tile = |cell: tilehit::Cell| if cell == [8, 2].into() { Tile::SOLID } else { Tile::EMPTY };
    let mut grid = Grid::from_fn(layout, tile).unwrap();
    grid.set_outside(tilehit::Outside::Solid);
    for start in [-45.15, -47.0, -51.0] {
        let aabb = Aabb::new([start, -56.100002], [10.950001, 43.8]);
        let Some(contact) = grid.cast_box(aabb, [10.950001, -54.75], Filter::default()) else {
            panic!("from {start}");
        };
        let expected = aabb.center.y - 54.75 * contact.time;
        assert!((contact.position.y - expected).abs() < 0.01, "{contact:?}");
    }
}
