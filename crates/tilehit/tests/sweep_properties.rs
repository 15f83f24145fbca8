//! What must hold for every swept query, on random grids with sizes that aren't round.

use fastrand::Rng;
use tilehit::sweep::{Contact, MAX_CONTACTS, Moved, Response};
use tilehit::{Aabb, Filter, Grid, Layout, Outline, Shape, Tile, Vec2};

use crate::support;
use crate::support::oracle::{along, meets_solid, slack, tunnels};
use crate::support::random::{
    Grids, any_box, any_move, clear_box, in_tiles, outlined_grid, random_grid, walk,
};
use crate::support::{between, cases, pick};

/// Makes two tests of each property: among tiles, and among tiles and outlines.
macro_rules! on_both {
    ($($property:ident),*) => {$(
        mod $property {
            #[test]
            fn among_tiles() {
                super::$property(super::random_grid);
            }

            #[test]
            fn among_outlines() {
                super::$property(super::outlined_grid);
            }
        }
    )*};
}

on_both!(
    a_clear_box_stays_clear,
    nothing_tunnels,
    mirroring_mirrors,
    a_box_never_sticks_where_it_has_room,
    a_ray_stops_at_the_first_solid,
    no_shorter_push_frees_a_box
);

fn a_clear_box_stays_clear(grids: Grids) {
    walk(grids, 1, 600_000, 3000, |rng, grid, aabb, delta| {
        let response =
            pick(rng, &[Response::Slide, Response::Slide, Response::Stop, Response::Bounce(0.7)]);
        let moved = grid.sweep(aabb, delta, response, Filter::default());
        assert!(
            !grid.overlaps(aabb.at(moved.position), Filter::default()),
            "{grid:?} {aabb:?} {delta}"
        );
        moved.position
    });
}

fn nothing_tunnels(grids: Grids) {
    walk(grids, 2, 12_000, 100, |_, grid, aabb, delta| {
        let moved = grid.slide(aabb, delta, Filter::default());
        let stops = moved.contacts().map(|contact| contact.position).chain([moved.position]);
        stops.fold(aabb.center, |from, to| {
            assert!(!tunnels(grid, aabb.at(from), to), "{grid:?} {aabb:?} {delta} {moved:?}");
            to
        })
    });
}

fn mirroring_mirrors(grids: Grids) {
    let flip = |vector: Vec2| Vec2::new(-vector.x, vector.y);
    let mut rng = Rng::with_seed(3);
    for _ in 0..cases(100_000) / 500 {
        // Sixteenths, so that the mirrored faces are the same floats.
        let odd = [(); 2].map(|()| rng.i32(5..600) as f32 / 16.0);
        let grid =
            grids(&mut rng).scaled(pick(&mut rng, &[[16.0; 2], odd]), [-77.25, 1000.5]).unwrap();
        let (mirror, filter) = (support::mirrored(&grid), Filter::default());
        let mut aabb = clear_box(&mut rng, &grid);
        for _ in 0..500 {
            let delta = any_move(&mut rng, &grid);
            let hit = grid.cast_ray(aabb.min(), delta, filter).map(|hit| flip(hit.point));
            assert_eq!(
                hit,
                mirror.cast_ray(flip(aabb.min()), flip(delta), filter).map(|hit| hit.point),
                "{aabb:?} {delta}"
            );
            let end = grid.slide(aabb, delta, filter).position;
            assert_eq!(
                flip(end),
                mirror.slide(aabb.at(flip(aabb.center)), flip(delta), filter).position,
                "{aabb:?} {delta}"
            );
            aabb.center = end;
        }
    }
}

/// Where a slide should have been at each of its contacts and at its end, going by their normals.
fn expected_stops(grid: &Grid, aabb: Aabb, delta: Vec2, moved: &Moved) -> Vec<Vec2> {
    let (mut from, mut rest, mut time) = (aabb.center, delta, 0.0);
    let mut stops = Vec::new();
    for contact in moved.contacts() {
        let left = rest * ((1.0 - contact.time) / (1.0_f32 - time).max(1e-30));
        stops.push(from + (rest - left));
        rest = left - contact.normal * left.dot(contact.normal);
        (from, time) = (contact.position, contact.time);
    }
    // It may end early only where it would turn against the push, or in the tip of a wedge.
    let turns_back = rest.dot(delta) <= 1e-5 * rest.length() * delta.length();
    let is_wedged = || {
        let heads_into_last = moved.contacts().any(|contact| rest.dot(contact.normal) < 0.0);
        let next = grid.cast_box(aabb.at(from), rest, Filter::default().ignoring_one_way());
        heads_into_last
            && next.is_some_and(|next| {
                is_real(grid, aabb, next)
                    && (next.position - from).length() <= 4.0 * slack(grid, aabb)
            })
    };
    let has_stopped = moved.velocity == Vec2::ZERO && (turns_back || is_wedged());
    if moved.out_of_contacts {
        assert_eq!(moved.contacts().count(), MAX_CONTACTS);
        assert!(
            !repeats_a_contact(grid, aabb, moved) || ends_in_wedge(grid, aabb, delta, moved),
            "it used up its contacts in one place: {grid:?} {aabb:?} {delta} {moved:?}"
        );
    }
    stops.push(if has_stopped || moved.out_of_contacts { from } else { from + rest });
    stops
}

/// Whether a move met one surface twice in the same place.
fn repeats_a_contact(grid: &Grid, aabb: Aabb, moved: &Moved) -> bool {
    moved.contacts().enumerate().any(|(index, later)| {
        moved.contacts().take(index).any(|earlier| {
            earlier.normal == later.normal
                && (earlier.position - later.position).length() <= slack(grid, aabb)
        })
    })
}

/// Whether a move ends against two surfaces that together leave no way on in its direction.
fn ends_in_wedge(grid: &Grid, aabb: Aabb, delta: Vec2, moved: &Moved) -> bool {
    let mut normals = Vec::new();
    for mut contact in moved.contacts() {
        contact.position = moved.position;
        if is_real(grid, aabb, contact) {
            normals.push(contact.normal);
        }
    }
    // There is no way on if the reverse of the move lies between the two normals.
    let cross =
        |a: Vec2, b: Vec2| f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x);
    let is_between = |a, b| cross(a, b) > 0.0 && cross(a, -delta) >= 0.0 && cross(-delta, b) >= 0.0;
    normals.iter().any(|&a| normals.iter().any(|&b| is_between(a, b)))
}

/// Whether there is a tile where a contact says.
fn is_real(grid: &Grid, aabb: Aabb, contact: Contact) -> bool {
    let slack = slack(grid, aabb);
    let pressed = contact.position - contact.normal * slack;
    meets_solid(grid, pressed.to_array().map(f64::from), aabb.size, slack)
}

fn a_box_never_sticks_where_it_has_room(grids: Grids) {
    let filter = Filter::default().ignoring_one_way();
    walk(grids, 4, 200_000, 200, |_, grid, aabb, delta| {
        let moved = grid.slide(aabb, delta, filter);
        let slack = slack(grid, aabb);
        let case = format_args!("{grid:?} {aabb:?} {delta} {moved:?}");
        assert!(moved.contacts().all(|contact| is_real(grid, aabb, contact)), "{case}");

        let stops = moved.contacts().map(|contact| contact.position).chain([moved.position]);
        let first_miss = (expected_stops(grid, aabb, delta, &moved).into_iter().zip(stops))
            .find(|&(expected, stop)| (expected - stop).length() > 4.0 * slack);
        // Between two slopes that it fits exactly, no float may be clear of both.
        let has_no_room = |place: Vec2| {
            let grown = Aabb::new(place, aabb.size + Vec2::new(slack, slack));
            grid.push_out(grown, 4.0 * slack, filter).is_none()
                && !meets_solid(grid, place.to_array().map(f64::from), aabb.size, -slack)
        };
        assert!(
            first_miss.is_none_or(|(expected, _)| has_no_room(expected)),
            "{first_miss:?} {case}"
        );
        moved.position
    });
}

#[test]
fn a_box_slides_the_whole_length_of_a_floor_or_a_ramp() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..cases(100_000) / 50 {
        let (layout, rise) = (*random_grid(&mut rng).layout(), rng.i32(0..2));
        let grid = Grid::from_fn(layout, |cell| match (cell.row + rise * cell.column).cmp(&13) {
            std::cmp::Ordering::Less => Tile::EMPTY,
            std::cmp::Ordering::Equal if rise == 1 => Tile::new(Shape::SlopeBottomRight),
            _ => Tile::SOLID,
        })
        .unwrap();
        let mut aabb = Aabb::new(layout.cell_corner([2, 5]), in_tiles(&mut rng, &grid, 0.1, 1.7));
        aabb.center = grid.cast_box(aabb, [0.0, 9000.0], Filter::default()).unwrap().position;
        for _ in 0..50 {
            let step = layout.tile_size().x * between(&mut rng, 0.1, 0.2);
            let moved =
                grid.slide(aabb, [step, if rise == 0 { step } else { 0.0 }], Filter::default());
            assert!(
                !moved.on_wall() && !moved.out_of_contacts,
                "{grid:?} {aabb:?} {step} {moved:?}"
            );
            assert!(moved.velocity.x > 0.0, "{grid:?} {aabb:?} {step} {moved:?}");
            aabb.center = moved.position;
        }
    }
}

fn a_ray_stops_at_the_first_solid(grids: Grids) {
    let filter = Filter::default().ignoring_one_way();
    walk(grids, 6, 8_000, 100, |rng, grid, aabb, delta| {
        let (from, slack) = (aabb.center, slack(grid, aabb));
        let hit = grid.cast_ray(from, delta * 3.0, filter);
        let end = hit.map_or(from + delta * 3.0, |hit| hit.point);
        assert!(
            hit.is_none() || meets_solid(grid, along(from, end, 1.0), Vec2::ZERO, slack),
            "{grid:?} {from} {delta}"
        );
        for step in 0..40 {
            // On the exact line, and probed closely: a crack between steep slopes is very thin.
            let time = f64::from(hit.map_or(1.0, |hit| hit.time)) * f64::from(step) / 40.0;
            let [dx, dy] = along(Vec2::ZERO, delta * 3.0, time);
            let [x, y] = [f64::from(from.x) + dx, f64::from(from.y) + dy];
            let around = [[0.0, 0.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
                .map(|side| side.map(|sign| sign * f64::from(slack / 1e3)));
            let mut probes = around.iter().map(|[dx, dy]| [x + dx, y + dy]);
            let buried = probes.all(|probe| meets_solid(grid, probe, Vec2::ZERO, slack / 1e5));
            assert!(!buried, "{grid:?} {from} {delta}");
        }
        clear_box(rng, grid).center
    });
}

fn no_shorter_push_frees_a_box(grids: Grids) {
    let filter = Filter::default();
    walk(grids, 7, 3_000, 30, |rng, grid, _, _| {
        let (aabb, reach) = (any_box(rng, grid), grid.layout().tile_size().length());
        let push = grid.push_out(aabb, reach, filter);
        assert!(push.is_none_or(|push| !grid.overlaps(aabb.at(aabb.center + push), filter)));
        let shortest = push.map_or(reach, Vec2::length);
        // Grown a little, so that a gap which only rounding opens doesn't count.
        let grown = aabb.size + Vec2::new(1.0, 1.0) * slack(grid, aabb);
        for _ in 0..200 {
            let other =
                Vec2::new(between(rng, -shortest, shortest), between(rng, -shortest, shortest));
            let shorter = other.length() < shortest - slack(grid, aabb);
            assert!(
                !shorter || grid.overlaps(Aabb::new(aabb.center + other, grown), filter),
                "{grid:?} {aabb:?} {push:?} {other}"
            );
        }
        aabb.center
    });
}

#[test]
fn a_box_slides_the_whole_length_of_a_ramp_of_outlines() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..cases(100_000) / 50 {
        let layout = *random_grid(&mut rng).layout();
        let mut grid = Grid::from_fn(layout, |_| Tile::EMPTY).unwrap();
        let rise = layout.tile_size().y * pick(&mut rng, &[0.0, 0.1, 0.25, 0.5, -0.3]);
        let top =
            |column: i32| layout.cell_corner([column, 10]) - Vec2::new(0.0, rise * column as f32);
        let kind = pick(&mut rng, &[Tile::SOLID, Tile::ONE_WAY]);
        for column in 0..14 {
            let corners = [
                top(column),
                top(column + 1),
                layout.cell_corner([column + 1, 16]),
                layout.cell_corner([column, 16]),
            ];
            let outline = if rng.bool() {
                Outline::polygon(corners)
            } else {
                Outline::line([corners[0], corners[1]])
            };
            grid.add_outline(outline.unwrap().with_kind(kind)).unwrap();
        }
        let mut aabb = Aabb::new(layout.cell_corner([2, 2]), in_tiles(&mut rng, &grid, 0.1, 1.7));
        aabb.center = grid.cast_box(aabb, [0.0, 9000.0], Filter::default()).unwrap().position;
        for _ in 0..50 {
            let step = layout.tile_size().x * between(&mut rng, 0.1, 0.15);
            let press = step * (-rise / layout.tile_size().x).max(0.0)
                + 0.02 * step.min(layout.tile_size().y);
            let moved = grid.slide(aabb, [step, press], Filter::default());
            let case = format!("{grid:?} {aabb:?} {step} {moved:?}");
            assert!(!moved.on_wall() && !moved.out_of_contacts && moved.velocity.x > 0.0, "{case}");
            aabb.center = moved.position;
            assert!(
                grid.cast_box(aabb, [0.0, layout.tile_size().y], Filter::default()).is_some(),
                "{case}"
            );
        }
    }
}

#[test]
fn tiles_drawn_as_outlines_answer_as_tiles_do() {
    let filter = Filter::default();
    let mut rng = Rng::with_seed(11);
    for _ in 0..cases(100_000) / 500 {
        let mut tiles = random_grid(&mut rng).scaled([16.0, 8.0], [0.0; 2]).unwrap();
        tiles.set_outside(Default::default());
        let mut drawn = tiles.clone();
        for (cell, tile) in tiles.tiles().filter(|_| rng.bool()) {
            drawn.set(cell, Tile::EMPTY).unwrap();
            if let Some(outline) = support::outline_of(&tiles, cell) {
                drawn.add_outline(outline.with_kind(tile).on_tile(cell, tile)).unwrap();
            }
        }
        // On a lattice, rays and boxes keep meeting seams and corners exactly.
        let mut lattice = |steps: std::ops::Range<i32>| {
            Vec2::new(rng.i32(steps.clone()) as f32 * 8.0, rng.i32(steps) as f32 * 4.0)
        };
        for _ in 0..500 {
            let (aabb, delta) = (Aabb::new(lattice(-1..30), lattice(1..4) * 2.0), lattice(-4..5));
            let corner = tiles.layout().cell_at(aabb.center).unwrap();
            let around = [[-1, -1], [0, -1], [-1, 0], [0, 0]].map(|[x, y]| {
                [&tiles, &drawn].map(|grid| grid.tile([corner.column + x, corner.row + y]))
            });
            let case = format_args!("{around:?} {aabb:?} {delta}");
            let [ray, drawn_ray] = [&tiles, &drawn].map(|grid| {
                // A ray through the very end of a one-way line grazes it, where a tile still has a cell.
                grid.cast_ray(aabb.center, delta, filter.ignoring_one_way())
                    .map(|hit| (hit.point, hit.started_inside))
            });
            let is_same = match (ray, drawn_ray) {
                (Some(a), Some(b)) => (a.0 - b.0).length() < 1e-3 && a.1 == b.1,
                _ => ray == drawn_ray,
            };
            // Tiles also stop a ray that starts on a corner between two tips, and heads into the open.
            let starts_on_corner = tiles.layout().cell_corner(corner) == aabb.center;
            // A ray that ends on an outline hits it, and one that ends on a tile doesn't.
            let ends_on_edge = ray.is_none() && drawn_ray == Some((aabb.center + delta, false));
            let is_between_tips = starts_on_corner && ray == Some((aabb.center, false));
            assert!(is_same || is_between_tips || ends_on_edge, "{case} {ray:?} {drawn_ray:?}");
            let [cast, drawn_cast] = [&tiles, &drawn].map(|grid| {
                grid.cast_box(aabb, delta, filter).map(|hit| (hit.time, hit.started_inside))
            });
            assert_eq!(cast, drawn_cast, "{case}");
        }
    }
}

#[test]
fn pieces_cover_each_blocking_tile_once() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..200 {
        let grid = random_grid(&mut rng);
        let mut rebuilt = Grid::from_fn(*grid.layout(), |_| Tile::EMPTY).unwrap();
        for piece in grid.pieces() {
            rebuilt.fill(piece.cell, piece.size, piece.tile).unwrap();
            assert_eq!(piece.triangle.is_some(), piece.tile.shape().slope_corner().is_some());
        }
        let blocking = || grid.tiles().filter(|(_, tile)| tile.shape() != Shape::Empty);
        assert!(blocking().eq(rebuilt.tiles().filter(|(_, tile)| *tile != Tile::EMPTY)));
        assert_eq!(
            grid.pieces().map(|piece| piece.size[0] * piece.size[1]).sum::<u32>(),
            blocking().count() as u32
        );
    }
}

#[test]
fn a_cell_owns_its_top_left_corner() {
    let around_zero = Layout::new([4, 4], [16.0; 2], [-32.0; 2]).unwrap();
    assert_eq!(around_zero.cell_at([-1e-20, 0.0]), Some([1, 2].into()));

    let mut rng = Rng::with_seed(9);
    for _ in 0..2000 {
        let layout = *random_grid(&mut rng).layout();
        let [column, row] = [(); 2].map(|()| rng.i32(-500..500));
        let corner = layout.cell_corner([column, row]);
        assert_eq!(layout.cell_at(corner), Some([column, row].into()));
        assert_eq!(
            layout.cell_at(corner.to_array().map(f32::next_down)),
            Some([column - 1, row - 1].into())
        );
    }
}
