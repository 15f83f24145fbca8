//! Circles, sectors and sight, against brute force among slopes, outlines and bodies.

use std::f64::consts::TAU;

use fastrand::Rng;
use tilehit::bodies::{Bodies, Body};
use tilehit::{Aabb, Filter, Grid, Outside, Sector, Shape, Tile, Vec2};

use crate::support::oracle::slack;
use crate::support::random::{any_box, in_tiles, outlined_grid, random_grid};
use crate::support::{self, between, cases, outline_of, pick};

type Point = [f64; 2];

fn from(origin: Vec2, point: Vec2) -> Point {
    [f64::from(point.x) - f64::from(origin.x), f64::from(point.y) - f64::from(origin.y)]
}

fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn any_world(rng: &mut Rng) -> (Grid, Bodies) {
    let mut grid = if rng.bool() { outlined_grid(rng) } else { random_grid(rng) };
    grid.set_outside(Outside::Empty);
    let mut bodies = Bodies::new();
    for _ in 0..rng.usize(..12) {
        let kind = pick(rng, &[Tile::SOLID, Tile::SOLID, Tile::ONE_WAY, Tile::EMPTY]);
        bodies.insert(Body::fixed(any_box(rng, &grid)).with_kind(kind)).unwrap();
    }
    (grid, bodies)
}

/// Whether any of a fan of many radii passes through a rectangle that is grown by `margin`.
fn fan_meets(radii: &[Point], min: Point, max: Point, margin: f64) -> bool {
    radii.iter().any(|radius| {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let [a, b] = [min[axis] - margin, max[axis] + margin].map(|side| side / radius[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        enter < leave
    })
}

#[test]
fn a_sector_finds_the_bodies_and_cells_that_a_fan_of_radii_meets() {
    const RADII: usize = 1000;
    let (rng, mut found) = (&mut Rng::with_seed(1), 0);
    for _ in 0..cases(150) {
        let (grid, bodies) = any_world(rng);
        let center = any_box(rng, &grid).center;
        let radius = in_tiles(rng, &grid, 0.1, 4.0).length();
        let (heading, angle) = (between(rng, 0.0, 6.3), between(rng, 0.0, 7.5).min(TAU as f32));
        let sector = Sector::new(center, radius, [heading.cos(), heading.sin()], angle).unwrap();
        let radii: Vec<Point> = (0..=RADII)
            .map(|step| f64::from(heading) + f64::from(angle) * (step as f64 / RADII as f64 - 0.5))
            .map(|turn| [turn.cos(), turn.sin()].map(|part| part * f64::from(radius)))
            .collect();
        let rounding = f64::from(radius) * 1e-5;
        let spacing = f64::from(radius * angle) / RADII as f64 + rounding;
        let mut judge = |is_listed: bool, min: Vec2, max: Vec2| {
            let (min, max) = (from(center, min), from(center, max));
            let margin = if is_listed { spacing } else { -rounding };
            assert_eq!(
                fan_meets(&radii, min, max, margin),
                is_listed,
                "{sector:?} {min:?} {max:?}"
            );
            found += usize::from(is_listed);
        };
        let (ids, cells): (Vec<_>, Vec<_>) =
            (bodies.in_sector(sector).collect(), grid.cells_in_sector(sector).collect());
        assert!(ids.is_sorted());
        for (id, body) in bodies.iter() {
            judge(ids.contains(&id), body.aabb.min(), body.aabb.max());
        }
        for cell in grid.layout().cells() {
            let far = grid.layout().cell_corner([cell.column + 1, cell.row + 1]);
            judge(cells.contains(&cell), grid.layout().cell_corner(cell), far);
        }
    }
    assert!(found > 1000);
}

/// A line that stops sight, with its ends as seen from the eye.
struct Barrier {
    ends: [Point; 2],
    is_one_way: bool,
}

/// Every barrier in a world, but for one-way polygons, which the caller has removed.
fn barriers(grid: &Grid, bodies: &Bodies, eye: Vec2) -> Vec<Barrier> {
    let mut all = Vec::new();
    let mut add = |corners: Vec<Vec2>, is_closed: bool, shape: Shape| {
        let count = if is_closed { corners.len() } else { corners.len() - 1 };
        for index in 0..if shape == Shape::Empty { 0 } else { count } {
            let ends = [index, (index + 1) % corners.len()].map(|end| from(eye, corners[end]));
            all.push(Barrier { ends, is_one_way: shape == Shape::OneWay });
        }
    };
    for (cell, tile) in grid.tiles() {
        if let Some(outline) = outline_of(grid, cell) {
            add(outline.corners().collect(), outline.has_inside(), tile.shape());
        }
    }
    for (_, outline) in grid.outlines() {
        add(outline.corners().collect(), outline.has_inside(), outline.kind().shape());
    }
    for (_, body) in bodies.iter() {
        let (min, max) = (body.aabb.min(), body.aabb.max());
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        let is_solid = body.kind == Tile::SOLID;
        add(corners[..if is_solid { 4 } else { 2 }].to_vec(), is_solid, body.kind.shape());
    }
    all
}

/// Whether the way to a point crosses a barrier. Returns `None` if it is too close to call.
fn is_hidden(barriers: &[Barrier], point: Point, margin: f64) -> Option<bool> {
    let mut is_hidden = Some(false);
    for &Barrier { ends: [a, b], is_one_way } in barriers {
        let along = [b[0] - a[0], b[1] - a[1]];
        let side =
            |to: Point| cross(along, [to[0] - a[0], to[1] - a[1]]) / along[0].hypot(along[1]);
        let [eye_side, point_side] = [side([0.0; 2]), side(point)];
        let [a_side, b_side] = [a, b].map(|end| cross(point, end) / point[0].hypot(point[1]));
        let are_alike = |x: f64, y: f64| x.min(y) > margin || x.max(y) < -margin;
        if are_alike(eye_side, point_side) || are_alike(a_side, b_side) {
            continue;
        }
        if [eye_side, point_side, a_side, b_side].iter().any(|it| it.abs() <= margin) {
            is_hidden = None;
        } else if !is_one_way || eye_side * along[0] < 0.0 {
            return Some(true);
        }
    }
    is_hidden
}

#[test]
fn sight_and_the_visible_area_agree_with_a_test_of_every_edge() {
    let (rng, mut judged) = (&mut Rng::with_seed(2), [0; 2]);
    for _ in 0..cases(150) {
        let (mut grid, bodies) = any_world(rng);
        let outlines =
            grid.outlines().filter(|(_, it)| it.kind() == Tile::ONE_WAY && it.has_inside());
        for id in outlines.map(|(id, _)| id).collect::<Vec<_>>() {
            grid.remove_outline(id);
        }
        let (space, eye) = (bodies.space(&grid), any_box(rng, &grid));
        let margin = slack(&grid, eye);
        if space.overlaps(Aabb::new(eye.center, [margin; 2])) {
            continue;
        }
        let (eye, range) = (eye.center, in_tiles(rng, &grid, 0.5, 6.0).length());
        let barriers = barriers(&grid, &bodies, eye);
        let fan: Vec<_> =
            space.visible_area(eye, range).map(|it| it.map(|end| from(eye, end))).collect();
        for _ in 0..200 {
            let target = eye + Vec2::from([(); 2].map(|()| between(rng, -0.99, 0.99) * range));
            let point = from(eye, target);
            let Some(is_hidden) = is_hidden(&barriers, point, margin.into()) else { continue };
            assert_eq!(space.sees(eye, target), !is_hidden, "{grid:?} {eye} {target}");
            let is_in_fan = fan.iter().any(|&[a, b]| {
                let far_side =
                    cross([b[0] - a[0], b[1] - a[1]], [point[0] - a[0], point[1] - a[1]]);
                cross(a, point) >= 0.0 && cross(point, b) >= 0.0 && far_side > 0.0
            });
            assert_eq!(is_in_fan, !is_hidden, "{grid:?} {eye} {range} {target}");
            judged[usize::from(is_hidden)] += 1;
        }
    }
    assert!(judged[0] > 2000 && judged[1] > 2000, "{judged:?}");
}

#[test]
fn an_eye_on_a_wall_sees_only_away_from_it_and_bad_numbers_see_nothing() {
    let grid = support::grid("####|#..#|#..#|####", 16.0);
    let area = |eye: [f32; 2], range| -> f64 {
        let corners = grid.visible_area(eye, range, Filter::default());
        corners.map(|[a, b]| cross(from(eye.into(), a), from(eye.into(), b)) / 2.0).sum()
    };
    for eye in [[30.0, 30.0], [32.0, 48.0], [16.0, 16.0], [48.0, 21.0]] {
        assert!((area(eye, 100.0) - 1024.0).abs() < 0.01, "{eye:?}: {}", area(eye, 100.0));
    }
    assert_eq!([area([30.0; 2], 5.0), area([8.0; 2], 50.0)], [100.0, 0.0]);
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        assert_eq!([area([bad, 30.0], 5.0), area([30.0; 2], bad)], [0.0; 2]);
        assert!(!grid.sees([30.0; 2], [bad, 30.0], Filter::default()));
        assert!(Sector::circle([0.0; 2], bad).is_err() && Sector::circle([bad; 2], 1.0).is_err());
        assert!(Sector::new([0.0; 2], 1.0, [1.0, 0.0], bad).is_err());
    }
    assert!(Sector::new([0.0; 2], 1.0, [0.0; 2], 1.0).is_err());
}

#[test]
fn the_queries_allocate_nothing() {
    let rng = &mut Rng::with_seed(3);
    let worlds: Vec<_> = (0..10).map(|_| any_world(rng)).collect();
    let mut found = [0; 4];
    let allocations = allocation_counter::measure(|| {
        for (grid, bodies) in &worlds {
            let (eye, range) = (any_box(rng, grid).center, grid.layout().bounds().size.length());
            let sector = Sector::new(eye, range, [1.0, 0.5], 4.0).unwrap();
            found[0] += bodies.in_sector(sector).count();
            found[1] += grid.cells_in_sector(sector).count();
            found[2] += bodies.space(grid).visible_area(eye, range).count();
            found[3] += usize::from(bodies.space(grid).sees(eye, eye + Vec2::new(0.1, 0.1)));
        }
    });
    assert!(allocations.count_total == 0 && !found.contains(&0), "{found:?}");
}
