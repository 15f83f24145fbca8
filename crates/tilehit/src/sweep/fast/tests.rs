//! The fast paths give the same bits as the definition.

use alloc::vec::Vec;

use fastrand::Rng;

use super::{Fast, first_touch, ray, try_in_one_block};
use crate::bitboard::Estimate;
use crate::bodies::{Bodies, Body};
use crate::simd::Quad;
use crate::sweep::exact::footprint::{self, Cells, Footprint};
use crate::sweep::exact::leg::{Leg, Touch};
use crate::sweep::exact::obstacles::{NoObstacles, Obstacle, Obstacles};
use crate::sweep::exact::outlines::{Shapes, TilesAndShapes};
use crate::sweep::exact::overlap::first_overlap;
use crate::sweep::exact::path::Path;
use crate::sweep::exact::terrain::Tiles;
use crate::sweep::exact::{self, Shortcuts};
use crate::sweep::{Contact, Filter, Moved, Response};
use crate::{Aabb, Flags, Grid, Layout, Outline, Outside, Shape, Tags, Tile, Vec2};

/// Runs the definition with no shortcut.
struct Plain;

impl Shortcuts for Plain {
    fn surely_empty(_: &Grid, _: Cells) -> bool {
        false
    }

    fn estimate_touch(_: &Leg, _: Quad) -> Estimate<Touch> {
        Estimate::Unsure
    }
}

const TAG: Tags = Tags::from_bits(1);
const WALLS: [&str; 4] = ["solid", "no-hook", "solid+tag0", "solid+death"];
const OTHERS: [&str; 9] = [
    "one-way",
    "one-way+tag0",
    "death",
    "tag0",
    "slope-bottom-right",
    "slope-bottom-left",
    "slope-top-right",
    "slope-top-left",
    "slope-bottom-left+tag0",
];
const FILTERS: [Filter; 6] = [
    Filter::DEFAULT.ignoring_one_way(),
    Filter::DEFAULT.ignoring_tags(TAG),
    Filter::DEFAULT.ignoring_flags(Flags::NO_HOOK),
    Filter::DEFAULT.ignoring_flags(Flags::SOLID),
    Filter::DEFAULT.blocking_tags(TAG),
    Filter::DEFAULT.blocking_flags(Flags::DEATH).ignoring_tags(TAG),
];
const CASES_A_GRID: u64 = 500;

struct Case<'a> {
    grid: &'a Grid,
    filter: Filter,
    aabb: Aabb,
    /// Two of a few tiles, and a long one.
    motions: [Vec2; 3],
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn any_response(rng: &mut Rng) -> Response {
    let others =
        [Response::Stop, Response::Bounce(0.0), Response::Bounce(0.6), Response::PassThrough];
    if rng.u8(..4) == 0 { pick(rng, &others) } else { Response::Slide }
}

fn random_grid(rng: &mut Rng) -> Grid {
    let (tile, origin) =
        pick(rng, &[([16.0; 2], 0.0), ([7.3, 21.9], -99.9), ([0.3, 1.0], 70_000.1)]);
    let layout = Layout::new([24, 24], tile, [origin; 2]).unwrap();
    let share_of_others = pick(rng, &[0.0, 0.0, 0.03, 0.5]);
    let tile = |_| match rng.u8(..6) {
        0 if rng.f32() < share_of_others => pick(rng, &OTHERS).parse().unwrap(),
        0 => pick(rng, &WALLS).parse().unwrap(),
        _ => Tile::EMPTY,
    };
    let mut grid = Grid::from_fn(layout, tile).unwrap();
    grid.set_outside(pick(rng, &[Outside::Empty, Outside::Solid, Outside::Clamp]));
    grid
}

/// Coarse corners make edges that are level, upright, or in line with each other.
fn random_grid_with_outlines(rng: &mut Rng) -> Grid {
    let mut grid = random_grid(rng);
    let layout = *grid.layout();
    for _ in 0..pick(rng, &[10, 60, 300]) {
        let parts = pick(rng, &[1, 2, 1000]);
        let (cell, count) = ([rng.i32(-1..24), rng.i32(-1..24)], rng.usize(2..6));
        let corner = |_| {
            let offset =
                layout.tile_size().to_array().map(|side| side * rng.i32(0..=2 * parts) as f32);
            layout.cell_corner(cell) + Vec2::from(offset) / parts as f32
        };
        let corners: Vec<_> = (0..count).map(corner).collect();
        let kind = pick(rng, &["solid", "solid", "solid+tag0", "one-way", "death"]);
        if let Ok(outline) = Outline::polygon(corners.clone()).or_else(|_| Outline::line(corners)) {
            grid.add_outline(outline.with_kind(kind.parse().unwrap())).unwrap();
        }
    }
    grid
}

/// Runs `usual` cases, unless `TILEHIT_CASES` says otherwise.
fn for_cases(seed: u64, usual: u64, check: impl FnMut(&mut Rng, Case)) {
    for_cases_on(random_grid, seed, usual, check);
}

fn for_cases_on(
    random_grid: fn(&mut Rng) -> Grid,
    seed: u64,
    usual: u64,
    mut check: impl FnMut(&mut Rng, Case),
) {
    extern crate std;
    let count = std::env::var("TILEHIT_CASES").map_or(usual, |count| count.parse().unwrap());
    let rng = &mut Rng::with_seed(seed);
    for _ in 0..count / CASES_A_GRID {
        let grid = &random_grid(rng);
        for _ in 0..CASES_A_GRID {
            // Coarse numbers make ties, and a crawl on one axis makes its times vague.
            let parts = pick(rng, &[2.0, 8.0, 1e6]);
            let crawl = pick(rng, &[1.0, 1.0, 1.0, 1e-2, 1e-4, 1e-7, 1e-30, 1e-45]);
            let largest = pick(rng, &[1.0, 2.5]);
            let mut in_tiles = |least: f32, most: f32| {
                Vec2::from(grid.layout().tile_size().to_array().map(|side| {
                    side * libm::roundf((least + rng.f32() * (most - least)) * parts) / parts
                }))
            };
            let aabb =
                Aabb::new(in_tiles(-1.0, 25.0) + grid.layout().origin(), in_tiles(0.0, largest));
            let mut motions = [3.0, 3.0, 30.0].map(|most| in_tiles(-most, most));
            if rng.bool() {
                motions[1].x *= crawl;
            } else {
                motions[1].y *= crawl;
            }
            let filter = if rng.bool() { Filter::DEFAULT } else { pick(rng, &FILTERS) };
            check(rng, Case { grid, filter, aabb, motions });
        }
    }
}

/// The sign bits of an answer's floats, since `==` doesn't tell -0 from 0.
trait Signs {
    fn signs(&self) -> u128;
}

impl Signs for Vec2 {
    fn signs(&self) -> u128 {
        u128::from(self.x.is_sign_negative()) << 1 | u128::from(self.y.is_sign_negative())
    }
}

impl Signs for Contact {
    fn signs(&self) -> u128 {
        let time = self.time.is_sign_negative().into();
        [self.position, self.point, self.normal].iter().fold(time, |all, it| all << 2 | it.signs())
    }
}

impl Signs for Moved {
    fn signs(&self) -> u128 {
        let end = self.position.signs() << 2 | self.velocity.signs();
        self.contacts().fold(end, |all, contact| all << 8 | contact.signs())
    }
}

impl<T: Signs> Signs for Option<T> {
    fn signs(&self) -> u128 {
        self.as_ref().map_or(0, T::signs)
    }
}

macro_rules! assert_same_bits {
    ($fast:expr, $plain:expr, $($case:tt)*) => {
        let fast = $fast;
        assert_eq!((fast, fast.signs()), ($plain, $plain.signs()), $($case)*)
    };
}

#[test]
fn casts_and_overlaps() {
    let (mut fast_rays, mut fast_boxes) = (0, 0);
    for_cases(1, 150_000, |_, Case { grid, filter, aabb, motions }| {
        let overlap = first_overlap::<Plain>(grid, &Footprint::new(grid, aabb), filter);
        assert_eq!(grid.overlaps(aabb, filter), overlap.is_some(), "{grid:?} {aabb:?}");
        for delta in motions {
            let case = format_args!("{grid:?} {filter:?} {aabb:?} {delta}");
            let plain = exact::ray::cast(grid, aabb.center, delta, filter);
            assert_same_bits!(grid.cast_ray(aabb.center, delta, filter), plain, "{case}");
            let plain = exact::legs::cast(&Tiles::<Plain>::ONLY, grid, aabb, delta, filter);
            assert_same_bits!(grid.cast_box(aabb, delta, filter), plain, "{case}");

            let leg = Leg::new(grid, filter, aabb, delta);
            fast_boxes +=
                u32::from(matches!(first_touch::estimate(&leg, leg.cells()), Estimate::Meets(_)));
            fast_rays += u32::from(matches!(
                ray::estimate(grid, aabb.center, delta, filter),
                Estimate::Meets(_)
            ));
        }
    });
    assert!(fast_rays > 10_000 && fast_boxes > 10_000, "{fast_rays} {fast_boxes}");
}

#[test]
fn moves() {
    let mut fast_contacts = 0;
    for_cases(2, 150_000, |rng, Case { grid, filter, mut aabb, motions }| {
        let response = any_response(rng);
        // Each move starts where the last has left the box, often against a wall.
        for delta in motions {
            let mut plain = Moved::new(aabb, delta);
            exact::legs::sweep(&Tiles::<Plain>::ONLY, grid, &mut plain, response, filter);
            let case = format_args!("{grid:?} {filter:?} {response:?} {delta}");
            assert_same_bits!(grid.sweep(aabb, delta, response, filter), plain, "{case}");

            let mut at_once = Moved::new(aabb, delta);
            try_in_one_block(grid, &mut at_once, Response::Slide, filter);
            fast_contacts += at_once.contacts().count();
            aabb = aabb.at(plain.position);
        }
    });
    assert!(fast_contacts > 10_000, "{fast_contacts}");
}

#[test]
fn walks() {
    let mut rests = 0;
    for_cases(6, 60_000, |rng, Case { grid, filter, mut aabb, motions }| {
        let fall = Vec2::new(0.0, grid.layout().tile_size().y * 9.0);
        aabb.center = grid.slide(aabb, fall, filter).position;
        for motion in motions {
            let delta = Vec2::new(motion.x, motion.y.abs()) * pick(rng, &[0.5, 0.125, 0.01]);
            let mut plain = Moved::new(aabb, delta);
            let response = any_response(rng);
            exact::legs::sweep(&Tiles::<Plain>::ONLY, grid, &mut plain, response, filter);
            assert_same_bits!(
                grid.sweep(aabb, delta, response, filter),
                plain,
                "{grid:?} {filter:?} {delta}"
            );
            rests += u32::from(plain.on_floor() && plain.position.y == aabb.center.y);
            aabb = aabb.at(plain.position);
        }
    });
    assert!(rests > 20_000, "{rests}");
}

#[test]
fn moves_among_outlines() {
    let mut outline_contacts = 0;
    for_cases_on(random_grid_with_outlines, 4, 60_000, |rng, case| {
        let Case { grid, filter, mut aabb, motions } = case;
        let level = grid.outlined.as_ref().unwrap();
        let terrain = TilesAndShapes::<Plain, _, _>::of_level(&level.outlines);
        let response = any_response(rng);
        for delta in motions.map(|delta| delta * pick(rng, &[1.0, 0.125])) {
            let mut plain = Moved::new(aabb, delta);
            exact::legs::sweep(&terrain, &level.tiles, &mut plain, response, filter);
            let case = format_args!("{grid:?} {filter:?} {response:?} {delta}");
            assert_same_bits!(grid.sweep(aabb, delta, response, filter), plain, "{case}");
            outline_contacts +=
                plain.contacts().filter(|contact| contact.outline.is_some()).count();
            aabb = aabb.at(plain.position);
        }
    });
    assert!(outline_contacts > 10_000, "{outline_contacts}");
}

/// Every obstacle, whatever the path.
impl Obstacles for Vec<Obstacle> {
    fn for_each_near(&self, _: Path, visit: &mut dyn FnMut(Obstacle)) {
        self.iter().copied().for_each(visit);
    }
}

#[test]
fn moves_among_bodies() {
    let mut body_contacts = 0;
    let mut bodies = Bodies::new();
    for_cases(5, 40_000, |rng, Case { grid, filter, mut aabb, motions }| {
        let response = pick(rng, &[Response::Slide, Response::Stop, Response::Bounce(0.6)]);
        let obstacles: Vec<_> = bodies
            .iter()
            .map(|(id, &Body { aabb, kind, .. })| {
                let (bounds, is_one_way) = (footprint::edges(aabb).into(), kind == Tile::ONE_WAY);
                Obstacle { id, bounds, kind, is_one_way, response }
            })
            .filter(|obstacle| filter.shape_of(obstacle.kind) != Shape::Empty)
            .collect();
        let terrain = TilesAndShapes::<Plain, _, _>::new(&None, &obstacles);
        for delta in motions {
            let mut plain = Moved::new(aabb, delta);
            exact::legs::sweep(&terrain, grid, &mut plain, response, filter);
            let fast = bodies.space(grid).with_filter(filter).sweep(aabb, delta, response);
            assert_same_bits!(fast, plain, "{grid:?} {filter:?} {response:?} {delta}");
            body_contacts += plain.contacts().filter(|contact| contact.body.is_some()).count();
            aabb = aabb.at(plain.position);
        }
        // The box stays, for later ones to meet.
        bodies
            .insert(Body::fixed(aabb).with_kind(pick(rng, &[Tile::SOLID, Tile::ONE_WAY])))
            .unwrap();
        if bodies.len() > 120 {
            bodies = Bodies::new();
        }
    });
    assert!(body_contacts > 5_000, "{body_contacts}");
}

/// The slope takes the box out of its straight way to a body, and its tip then draws it back.
#[test]
fn a_body_counts_though_the_box_ends_short_of_it() {
    let layout = Layout::new([24, 24], [0.3, 1.0], [70_000.1; 2]).unwrap();
    let mut grid = Grid::from_fn(layout, |_| Tile::EMPTY).unwrap();
    grid.set([23, 9], "slope-bottom-right".parse().unwrap()).unwrap();
    let mut bodies = Bodies::new();
    bodies.insert(Body::fixed(Aabb::new([70_007.25, 70_008.46], [1.0; 2]))).unwrap();
    let (aabb, delta) = (Aabb::new([70_006.625, 70_009.48], [0.1875, 0.125]), [0.8625, -0.375]);

    let alone = grid.slide(aabb, delta, Filter::DEFAULT);
    assert_eq!(alone.position, Vec2::new(70_007.21, 70_009.04));
    let beside_body = bodies.space(&grid).sweep(aabb, delta, Response::Slide);
    assert_eq!(beside_body.position, Vec2::new(70_007.21, 70_009.03));
}

/// No float fits the gap ahead, and on long tiles the way out of a gap is far behind the start.
#[test]
fn a_box_is_not_nudged_into_a_body_behind_it() {
    let grid = Grid::new([4, 4], [64.0, 1.0]).unwrap();
    let mut bodies = Bodies::new();
    for center in [[102.5, 99.549_995], [102.5, 133.45], [97.4997, 116.5]] {
        bodies.insert(Body::fixed(Aabb::new(center, [1.0; 2]))).unwrap();
    }
    let aabb = Aabb::new([100.0, 116.5], [4.0, 32.9]);
    let moved = bodies.space(&grid).sweep(aabb, [1e-4, -7e-6], Response::Slide);
    assert_eq!(moved.position, Vec2::new(100.000_04, 116.5));
}

#[test]
fn pushes() {
    for_cases(3, 10_000, |_, Case { grid, filter, aabb, motions }| {
        let distance = motions[0].length();
        let [fast, plain] = [exact::push::shortest::<Fast>, exact::push::shortest::<Plain>]
            .map(|shortest| shortest(Shapes::new(grid, &NoObstacles, filter), aabb, distance));
        assert_same_bits!(fast, plain, "{grid:?} {filter:?} {aabb:?} {distance}");
    });
}
