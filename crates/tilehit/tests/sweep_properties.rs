//! What must hold for every swept query, on random grids with sizes that aren't round.

mod support;

use fastrand::Rng;
use support::{between, cases, pick};
use tilehit::sweep::{Contact, Moved, Response};
use tilehit::{Aabb, Filter, Grid, Layout, Outside, Shape, Tile, Vec2};

fn random_grid(rng: &mut Rng) -> Grid {
    let odd = [between(rng, 0.3, 40.0), between(rng, 0.3, 40.0)];
    let tile_size = pick(rng, &[[16.0; 2], [1.0; 2], odd, odd]);
    let out = pick(rng, &[0.0, 300.0, 100_000.0]);
    let origin = [between(rng, -out, out), between(rng, -out, out)];
    let kinds = support::tiles("###=x/\\7F").concat();
    let density = between(rng, 0.05, 0.35);
    let layout = Layout::new([14, 14], tile_size, origin).unwrap();
    let mut grid =
        Grid::from_fn(
            layout,
            |_| if rng.f32() < density { pick(rng, &kinds) } else { Tile::EMPTY },
        )
        .unwrap();
    grid.set_outside(pick(rng, &[Outside::Solid, Outside::Solid, Outside::Empty, Outside::Clamp]));
    grid
}

fn in_tiles(rng: &mut Rng, grid: &Grid, low: f32, high: f32) -> Vec2 {
    let round = rng.u32(0..4) == 0;
    let count = |rng: &mut Rng| {
        if round { (between(rng, low, high) * 2.0).ceil() / 2.0 } else { between(rng, low, high) }
    };
    grid.layout().tile_size().to_array().map(|side| side * count(rng)).into()
}

fn any_box(rng: &mut Rng, grid: &Grid) -> Aabb {
    Aabb::new(
        grid.layout().origin() + in_tiles(rng, grid, -1.0, 15.0),
        in_tiles(rng, grid, 0.1, 1.7),
    )
}

fn clear_box(rng: &mut Rng, grid: &Grid) -> Aabb {
    std::iter::repeat_with(|| any_box(rng, grid))
        .find(|&aabb| !grid.overlaps(aabb, Filter::default()))
        .unwrap()
}

fn any_move(rng: &mut Rng, grid: &Grid) -> Vec2 {
    let most = pick(rng, &[0.001, 0.2, 1.0, 6.0]);
    let delta = in_tiles(rng, grid, -most, most);
    pick(rng, &[delta, delta, delta, Vec2::new(delta.x, 0.0), Vec2::new(0.0, delta.y)])
}

/// Calls `check` for a long walk of one box on each of many grids. It returns the next centre.
fn walk(
    seed: u64,
    usual: u64,
    length: u64,
    mut check: impl FnMut(&mut Rng, &Grid, Aabb, Vec2) -> Vec2,
) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..cases(usual) / length {
        let grid = random_grid(&mut rng);
        let mut aabb = clear_box(&mut rng, &grid);
        for _ in 0..length {
            let delta = any_move(&mut rng, &grid);
            aabb.center = check(&mut rng, &grid, aabb, delta);
            if (aabb.center - grid.layout().bounds().center).length()
                > grid.layout().bounds().size.length()
            {
                aabb = clear_box(&mut rng, &grid);
            }
        }
    }
}

/// What rounding can amount to around a box.
fn slack(grid: &Grid, aabb: Aabb) -> f32 {
    (aabb.center.length() + grid.layout().bounds().size.length()) * f32::EPSILON * 8.0
}

/// The slow, independent test: clips each tile's polygon to the box, grown by `margin`, and looks
/// for what is left.
fn meets_solid(grid: &Grid, center: [f64; 2], size: Vec2, margin: f32) -> bool {
    let half = size.to_array().map(|side| f64::from(side / 2.0 + margin).max(0.0));
    let cell = |sign: f64| {
        grid.layout().cell_at([0, 1].map(|axis| (center[axis] + sign * half[axis]) as f32)).unwrap()
    };
    let (first, last) = (cell(-1.0), cell(1.0));
    (first.row - 1..=last.row + 1)
        .flat_map(|row| (first.column - 1..=last.column + 1).map(move |column| [column, row]))
        .any(|[column, row]| {
            let shape = grid.tile([column, row]).shape();
            let open_corner = shape.slope_corner().map(|corner| corner.map(|far| i32::from(!far)));
            let corners = [[0, 0], [1, 0], [1, 1], [0, 1]]
                .into_iter()
                .filter(|&corner| Some(corner) != open_corner);
            let corners = corners.map(|[x, y]| {
                grid.layout().cell_corner([column + x, row + y]).to_array().map(f64::from)
            });
            let sides = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)];
            let clipped = sides.into_iter().fold(corners.collect(), |polygon, (axis, sign)| {
                clip(polygon, |point| half[axis] - sign * (point[axis] - center[axis]))
            });
            !matches!(shape, Shape::Empty | Shape::OneWay) && !clipped.is_empty()
        })
}

fn clip(polygon: Vec<[f64; 2]>, depth: impl Fn([f64; 2]) -> f64) -> Vec<[f64; 2]> {
    let mut kept = Vec::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        kept.extend((depth(a) >= 0.0).then_some(a));
        if (depth(a) >= 0.0) != (depth(b) >= 0.0) {
            kept.push(
                [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * depth(a) / (depth(a) - depth(b))),
            );
        }
    }
    kept
}

fn along(from: Vec2, to: Vec2, time: f64) -> [f64; 2] {
    [(from.x, to.x), (from.y, to.y)]
        .map(|(a, b)| f64::from(a) + (f64::from(b) - f64::from(a)) * time)
}

/// Whether a straight move passes through a solid tile, or down through the top of a one-way tile.
fn tunnels(grid: &Grid, aabb: Aabb, to: Vec2) -> bool {
    let slack = slack(grid, aabb);
    let (bottom, new_bottom) = (aabb.max().y, aabb.at(to).max().y);
    let through_ledge = grid.tiles().filter(|(_, tile)| *tile == Tile::ONE_WAY).any(|(cell, _)| {
        let (top, ledge) = (grid.layout().cell_corner(cell).y, grid.layout().cell_bounds(cell));
        let x = along(aabb.center, to, ((top - bottom) / (new_bottom - bottom)).into())[0] as f32;
        let grazing = slack * (1.0 + ((to.x - aabb.center.x) / (new_bottom - bottom)).abs());
        bottom <= top
            && top < new_bottom
            && (x - ledge.center.x).abs() < (ledge.size.x + aabb.size.x) / 2.0 - grazing
    });
    let has_core = aabb.size.x.min(aabb.size.y) > 2.0 * slack;
    let mut places = (0..=24).map(|step| along(aabb.center, to, f64::from(step) / 24.0));
    through_ledge || has_core && places.any(|center| meets_solid(grid, center, aabb.size, -slack))
}

#[test]
fn a_clear_box_stays_clear() {
    walk(1, 600_000, 3000, |rng, grid, aabb, delta| {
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

#[test]
fn nothing_tunnels() {
    walk(2, 12_000, 100, |_, grid, aabb, delta| {
        let moved = grid.slide(aabb, delta, Filter::default());
        let stops = moved.contacts().map(|contact| contact.position).chain([moved.position]);
        stops.fold(aabb.center, |from, to| {
            assert!(!tunnels(grid, aabb.at(from), to), "{grid:?} {aabb:?} {delta} {moved:?}");
            to
        })
    });
}

#[test]
fn mirroring_mirrors() {
    let flip = |vector: Vec2| Vec2::new(-vector.x, vector.y);
    let mut rng = Rng::with_seed(3);
    for _ in 0..cases(100_000) / 500 {
        // Sixteenths, so that the mirrored faces are the same floats.
        let odd = [(); 2].map(|()| rng.i32(5..600) as f32 / 16.0);
        let grid = random_grid(&mut rng)
            .scaled(pick(&mut rng, &[[16.0; 2], odd]), [-77.25, 1000.5])
            .unwrap();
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
    stops.push(if has_stopped || moved.out_of_contacts { from } else { from + rest });
    stops
}

/// Whether there is a tile where a contact says.
fn is_real(grid: &Grid, aabb: Aabb, contact: Contact) -> bool {
    let slack = slack(grid, aabb);
    let pressed = contact.position - contact.normal * slack;
    meets_solid(grid, pressed.to_array().map(f64::from), aabb.size, slack)
}

#[test]
fn a_box_never_sticks_where_it_has_room() {
    let filter = Filter::default().ignoring_one_way();
    walk(4, 200_000, 200, |_, grid, aabb, delta| {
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
        assert!(first_miss.is_none_or(|(expected, _)| has_no_room(expected)), "{case}");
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

#[test]
fn a_ray_stops_at_the_first_solid() {
    let filter = Filter::default().ignoring_one_way();
    walk(6, 8_000, 100, |rng, grid, aabb, delta| {
        let (from, slack) = (aabb.center, slack(grid, aabb));
        let hit = grid.cast_ray(from, delta * 3.0, filter);
        let end = hit.map_or(from + delta * 3.0, |hit| hit.point);
        assert!(
            hit.is_none() || meets_solid(grid, along(from, end, 1.0), Vec2::ZERO, slack),
            "{grid:?} {from} {delta}"
        );
        for step in 0..40 {
            let [x, y] = along(from, end, f64::from(step) / 40.0);
            let around = [[0.0, 0.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
                .map(|side| side.map(|sign| sign * f64::from(slack)));
            let mut probes = around.iter().map(|[dx, dy]| [x + dx, y + dy]);
            let buried = probes.all(|probe| meets_solid(grid, probe, Vec2::ZERO, slack / 1e4));
            assert!(!buried, "{grid:?} {from} {delta}");
        }
        clear_box(rng, grid).center
    });
}

#[test]
fn no_shorter_push_frees_a_box() {
    let filter = Filter::default();
    walk(7, 3_000, 30, |rng, grid, _, _| {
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
