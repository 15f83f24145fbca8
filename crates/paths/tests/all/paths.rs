//! Paths, flows and nearest places for a box, against brute force.

use fastrand::Rng;
use tilehit::bodies::{Bodies, Body};
use tilehit::{Aabb, Filter, Flags, Grid, Outline, Tile, Vec2};
use tilehit_paths::{Flow, Nav, NoWay, Path, Search};

use crate::brute_force::BruteForce;
use crate::levels::{any_cell, any_outline, any_point, any_tile, level, top_down};
use crate::seeds;

struct Scene {
    rng: Rng,
    grid: Grid,
    doors: Vec<Aabb>,
    nav: Nav,
    search: Search,
}

impl Scene {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let grid = top_down(&mut rng);
        let shares = [
            [0.75, 0.875],
            [1.0, 1.0],
            [0.5, 0.5],
            [2.0, 1.0],
            [1.4, 0.7],
            [0.03, 0.03],
            [0.0, 0.0],
        ];
        let ([x, y], tile) = (shares[rng.usize(0..shares.len())], grid.layout().tile_size());
        let nav = Nav::new(&grid, [x * tile.x, y * tile.y], Filter::default()).unwrap();
        Self { rng, grid, doors: Vec::new(), nav, search: Search::new() }
    }

    /// Changes a tile, an outline or a door.
    fn edit(&mut self) {
        let (rng, layout) = (&mut self.rng, *self.grid.layout());
        let old_outline = self.grid.outlines().next().map(|(id, _)| id);
        let area = match (rng.u8(0..8), old_outline) {
            (0, _) => {
                let outline = any_outline(rng, &layout);
                let area = outline.bounds();
                self.grid.add_outline(outline).unwrap();
                area
            }
            (1, Some(id)) => self.grid.remove_outline(id).unwrap().bounds(),
            (2, _) => {
                let door =
                    Aabb::new(any_point(rng, layout.bounds()), [rng.f32() * 40.0 + 1.0, 6.0]);
                self.nav.put(self.doors.len() as u64, door).unwrap();
                return self.doors.push(door);
            }
            (3, _) if self.doors.pop().is_some() => {
                return assert!(self.nav.remove(self.doors.len() as u64));
            }
            _ => {
                let cell = any_cell(rng, &self.grid);
                let tile =
                    if self.grid.tile(cell) == Tile::EMPTY { any_tile(rng) } else { Tile::EMPTY };
                self.grid.set(cell, tile).unwrap();
                layout.cell_bounds(cell)
            }
        };
        self.nav.update(&self.grid, area).unwrap();
    }

    /// A clear place, which is as likely to touch a wall as a character is.
    fn clear_place(&mut self) -> Option<Vec2> {
        for _ in 0..20 {
            let place = match self.rng.bool() {
                true => any_point(&mut self.rng, self.grid.layout().bounds()),
                false => self.grid.layout().cell_bounds(any_cell(&mut self.rng, &self.grid)).center,
            };
            if let Some(place) = self.nav.clear_place_near(place, 8.0) {
                return Some(place);
            }
        }
        None
    }

    fn assert_legs_are_clear(&self, start: Vec2, path: &Path, seed: u64) {
        let mut bodies = Bodies::new();
        self.doors.iter().for_each(|&door| _ = bodies.insert(Body::fixed(door)).unwrap());
        let mut at = start;
        for corner in path.corners() {
            let hit =
                bodies.space(&self.grid).cast_box(Aabb::new(at, self.nav.size()), corner - at);
            assert_eq!(hit, None, "seed {seed}: from {at} to {corner}");
            at = corner;
        }
    }

    /// The lengths for a box that is a hair smaller or larger. Between the two, rounding decides whether a gap is
    /// open. Where floats hold everything exactly there is no such doubt, and the box keeps its size.
    fn lengths_by_brute_force(&self, hair: f64, start: Vec2, goals: &[Vec2]) -> Vec<Option<f64>> {
        let size = self.nav.size().to_array().map(f64::from);
        let is_round =
            |vector: Vec2| vector.to_array().iter().all(|part| (part * 8.0).fract() == 0.0);
        let layout = self.grid.layout();
        let is_exact = size[0] > 0.0
            && self.doors.is_empty()
            && [layout.origin(), layout.tile_size(), self.nav.size(), start]
                .into_iter()
                .all(is_round)
            && goals.iter().all(|&goal| is_round(goal))
            && self.grid.outlines().all(|(_, outline)| outline.corners().all(is_round));
        let size = size.map(|side| if is_exact { side } else { (side + hair).max(1e-5) });
        BruteForce::new(&self.grid, &self.doors, size).lengths(start, goals)
    }

    fn assert_paths_are_shortest(&mut self, seed: u64) -> usize {
        let Some(start) = self.clear_place() else { return 0 };
        let mut goals: Vec<Vec2> = (0..6).filter_map(|_| self.clear_place()).collect();
        // The larger box isn't clear where ours touches a wall, so it starts from a little further off.
        let mut roomy =
            Nav::new(&self.grid, self.nav.size() + Vec2::new(0.01, 0.01), Filter::default())
                .unwrap();
        (0..).zip(&self.doors).for_each(|(id, &door)| roomy.put(id, door).unwrap());
        // A place that is a float from a line could be pushed across it.
        let with_room = |place: Vec2| {
            let is_on_same_side = |other: &Vec2| {
                Search::new().path(&self.nav, place, *other).is_ok_and(|path| path.length() < 0.02)
            };
            roomy.clear_place_near(place, 0.015).filter(is_on_same_side)
        };
        goals.push(start);
        // The brute force has no box of no size, and can't judge a nook that only such a box fits into.
        if self.nav.size() == Vec2::ZERO && goals.iter().any(|&it| with_room(it).is_none()) {
            return 0;
        }
        let with_room = |place: Vec2| with_room(place).unwrap_or(place);
        let roomy_goals: Vec<Vec2> = goals.iter().map(|&goal| with_room(goal)).collect();
        let longest = self.lengths_by_brute_force(0.004, with_room(start), &roomy_goals);
        let shortest = match self.nav.size() {
            Vec2::ZERO => self.lengths_by_brute_force(0.0, with_room(start), &roomy_goals),
            _ => self.lengths_by_brute_force(-0.004, start, &goals),
        };
        let mut flow = Flow::new();
        for (index, &goal) in goals.iter().enumerate() {
            let path = self.search.path(&self.nav, start, goal).cloned();
            flow.aim(&self.nav, goal).unwrap();
            let way_back = self.search.path(&self.nav, goal, start).cloned();
            let ways = [
                ("path", path, [start, goal]),
                ("way back", way_back, [goal, start]),
                ("flow", flow.path_from(&self.nav, start), [start, goal]),
            ];
            for (name, path, [start, goal]) in &ways {
                let (start, goal) = (*start, *goal);
                let length = path.as_ref().map_or(f64::INFINITY, |path| path.length().into());
                let [least, most] =
                    [shortest[index], longest[index]].map(|it| it.unwrap_or(f64::INFINITY));
                let context = format!(
                    "seed {seed}: the {name} from {start} to {goal} for {}",
                    self.nav.size()
                );
                assert!(
                    least - 0.05 <= length && length <= most + 0.08,
                    "{context} is {length}, not {least} to {most}"
                );
                match path {
                    Ok(path) => {
                        assert!((path.end() - goal).length() <= goal.length() * 1e-6, "{context}");
                        self.assert_legs_are_clear(start, path, seed);
                    }
                    Err(no_way) => assert_eq!(*no_way, NoWay::Apart, "{context}"),
                }
            }
        }
        shortest.iter().flatten().count()
    }
}

#[test]
fn paths_and_flows_are_the_shortest_and_every_leg_is_clear() {
    let ways: usize = seeds(60).map(|seed| Scene::new(seed).assert_paths_are_shortest(seed)).sum();
    assert!(ways > seeds(60).count() * 3, "{ways}");
}

#[test]
fn paths_and_flows_are_the_shortest_after_edits_too() {
    for seed in seeds(30) {
        let mut scene = Scene::new(seed);
        for _ in 0..2 {
            (0..8).for_each(|_| scene.edit());
            scene.assert_paths_are_shortest(seed);
        }
    }
}

#[test]
fn no_place_that_a_box_can_get_to_is_nearer_than_the_nearest() {
    for seed in seeds(60) {
        let mut scene = Scene::new(seed);
        scene.edit();
        let Some(start) = scene.clear_place() else { continue };
        let bounds = scene.grid.layout().bounds();
        let goal = any_point(&mut scene.rng, Aabb::new(bounds.center, bounds.size * 1.2));
        let path = scene.search.nearest(&scene.nav, start, goal).unwrap().clone();
        scene.assert_legs_are_clear(start, &path, seed);
        let gap = (path.end() - goal).length();
        for _ in 0..400 {
            let tried = any_point(&mut scene.rng, Aabb::new(goal, [gap * 2.0 + 8.0; 2]));
            let Some(place) = scene.nav.clear_place_near(tried, 20.0) else { continue };
            let is_nearer = (place - goal).length() < gap - 0.05;
            assert!(
                !is_nearer || scene.search.path(&scene.nav, start, place).is_err(),
                "seed {seed}: {place}"
            );
        }
    }
}

#[test]
fn a_box_that_advances_along_a_flow_stays_clear_and_arrives_in_time() {
    for seed in seeds(300) {
        let mut scene = Scene::new(seed);
        let (Some(mut at), Some(goal)) = (scene.clear_place(), scene.clear_place()) else {
            continue;
        };
        let (mut flow, speed) = (Flow::new(), 0.5 + scene.rng.f32() * 4.0);
        flow.aim(&scene.nav, goal).unwrap();
        let Ok(length) = flow.length_from(&scene.nav, at) else { continue };
        for _ in 0..(length * 1.01 / speed) as u32 + 3 {
            let next = flow.advance(&scene.nav, at, speed).unwrap();
            assert!((next - at).length() <= speed + 0.01, "seed {seed}");
            assert!(
                !scene.grid.overlaps(Aabb::new(next, scene.nav.size()), Filter::default()),
                "seed {seed}"
            );
            at = next;
        }
        assert!((at - goal).length() <= goal.length() * 1e-6, "seed {seed}: {at} is not {goal}");
    }
}

fn length_in(rows: &str, size: f32, from: [f32; 2], to: [f32; 2]) -> Result<f32, NoWay> {
    let nav = Nav::new(&level(rows).grid, [size; 2], Filter::default()).unwrap();
    Search::new().path(&nav, from, to).map(Path::length)
}

#[test]
fn a_box_passes_a_gap_of_its_own_width_and_nothing_slips_between_diagonal_tiles() {
    assert_eq!(length_in("...|#.#|...", 16.0, [8.0, 8.0], [40.0, 40.0]), Ok(64.0));
    assert_eq!(length_in("...|#.#|...", 16.01, [9.0, 9.0], [24.0, 40.0]), Err(NoWay::Start));
    // The two corners leave the box one point to pass through.
    assert_eq!(length_in("..#|...|#..", 16.0, [8.0, 24.0], [40.0, 24.0]), Ok(32.0));
    assert_eq!(length_in(".#|#.", 0.0, [8.0, 8.0], [24.0, 24.0]), Err(NoWay::Apart));
}

#[test]
fn a_filter_says_what_blocks_and_a_ledge_blocks_from_below_too() {
    let grid = level("...|=x=|...").grid;
    let length_with = |filter| {
        let nav = Nav::new(&grid, [16.0; 2], filter).unwrap();
        Search::new().path(&nav, [8.0, 40.0], [8.0, 8.0]).map(Path::length)
    };
    assert_eq!(length_with(Filter::default()), Ok(64.0));
    assert_eq!(length_with(Filter::default().ignoring_one_way()), Ok(32.0));
    assert_eq!(length_with(Filter::default().blocking_flags(Flags::DEATH)), Err(NoWay::Apart));
}

#[test]
fn a_path_and_a_flow_know_when_the_level_has_changed() {
    let mut grid = level("....|.#..|....").grid;
    let mut nav = Nav::new(&grid, [8.0; 2], Filter::default()).unwrap();
    let (path, mut flow) =
        (Search::new().path(&nav, [8.0, 24.0], [56.0, 24.0]).unwrap().clone(), Flow::new());
    assert_eq!(flow.next_corner(&nav, [8.0, 8.0]), Err(NoWay::Outdated));
    flow.aim(&nav, [56.0, 24.0]).unwrap();
    nav.update(&grid, grid.layout().bounds()).unwrap();
    assert!(!path.is_outdated(&nav) && !flow.is_outdated(&nav));
    grid.set([1, 1], Tile::EMPTY).unwrap();
    nav.update(&grid, grid.layout().cell_bounds([1, 1])).unwrap();
    assert!(path.is_outdated(&nav));
    assert_eq!(flow.next_corner(&nav, [8.0, 8.0]), Err(NoWay::Outdated));
}

#[test]
fn a_tile_takes_along_an_outline_that_reaches_beyond_its_cell() {
    let mut grid = level("...|...|...").grid;
    let wall = Outline::rectangle(Aabb::new([24.0, 24.0], [4.0, 48.0])).unwrap();
    grid.add_outline(wall.on_tile([1, 2], Tile::SOLID)).unwrap();
    let (mut nav, mut search) =
        (Nav::new(&grid, [8.0; 2], Filter::default()).unwrap(), Search::new());
    assert_eq!(search.path(&nav, [8.0, 8.0], [40.0, 40.0]).err(), Some(NoWay::Apart));
    grid.set([1, 2], Tile::SOLID).unwrap();
    nav.update(&grid, grid.layout().cell_bounds([1, 2])).unwrap();
    assert!(search.path(&nav, [8.0, 40.0], [40.0, 40.0]).is_ok());
}

#[test]
fn a_search_keeps_to_its_limit_and_floods_a_level_only_once() {
    let grid = level(".#...#.#.|.#.#.#.#.|...#...#.").grid;
    let nav = Nav::new(&grid, [8.0; 2], Filter::default()).unwrap();
    assert_eq!(
        Search::with_limit(5).path(&nav, [8.0, 8.0], [104.0, 8.0]).err(),
        Some(NoWay::OutOfWork)
    );
    assert!(Search::with_limit(6).path(&nav, [8.0, 8.0], [104.0, 8.0]).is_ok());
    let mut flow = Flow::with_limit(2);
    flow.aim(&nav, [104.0, 8.0]).unwrap();
    assert!(flow.next_corner(&nav, [72.0, 8.0]).is_ok());
    assert_eq!(flow.next_corner(&nav, [8.0, 8.0]), Err(NoWay::OutOfWork));

    // The way out of the small region is soon exhausted. After that, the large one needs no work either.
    let mut search = Search::with_limit(1);
    assert_eq!(search.path(&nav, [8.0, 8.0], [136.0, 8.0]).err(), Some(NoWay::OutOfWork));
    assert_eq!(search.path(&nav, [136.0, 8.0], [8.0, 8.0]).err(), Some(NoWay::Apart));
    assert_eq!(search.path(&nav, [8.0, 8.0], [136.0, 8.0]).err(), Some(NoWay::Apart));
}

#[test]
fn a_gap_of_the_box_s_own_height_beside_a_slope_is_open_wherever_it_lies() {
    for origin in [-76.0, -64.0, 0.0, 1000.0] {
        let grid = level(".##..|..7..|.....").grid.scaled([32.0; 2], [0.0, origin]).unwrap();
        let (nav, mut search) =
            (Nav::new(&grid, [32.0; 2], Filter::default()).unwrap(), Search::new());
        let ends = [[48.0, origin + 48.0], [144.0, origin + 48.0]];
        for [from, to] in [ends, [ends[1], ends[0]]] {
            assert!(
                (search.path(&nav, from, to).unwrap().length() - 122.51).abs() < 0.05,
                "{origin}"
            );
        }
    }
}

#[test]
fn a_box_advances_at_any_speed_between_two_slopes_that_it_just_fits() {
    let rows = r"..#####|..#####|\.7####|#\.7###|##\.7##|###\...|####...";
    let grid = level(rows).grid.scaled([24.0, 16.0], [0.0; 2]).unwrap();
    let (nav, mut flow) = (Nav::new(&grid, [24.0, 16.0], Filter::default()).unwrap(), Flow::new());
    flow.aim(&nav, [156.0, 104.0]).unwrap();
    for speed in (1..60).map(|tenths| tenths as f32 * 0.1) {
        let mut at = Vec2::new(12.0, 8.0);
        for _ in 0..(200.0 / speed) as u32 {
            at = flow.advance(&nav, at, speed).unwrap();
        }
        assert_eq!(at, Vec2::new(156.0, 104.0), "{speed}");
    }
}

#[test]
fn a_box_of_an_odd_height_takes_the_shortest_way_through_a_gap_of_its_own_width() {
    let air = ".............|";
    let rows = format!("{}.....#.......|#####F.######|{air}.............", air.repeat(3));
    let grid = level(&rows).grid.scaled([24.0, 16.0], [-160.0, -96.0]).unwrap();
    let nav = Nav::new(&grid, [24.0, 9.6], Filter::default()).unwrap();
    let length = Search::new().path(&nav, [20.0, -80.0], [-120.0, 4.0]).unwrap().length();
    assert!((length - 181.111).abs() < 0.05, "{length}");
}

#[test]
fn a_box_advances_from_anywhere_through_a_slanted_gap_that_it_just_fits() {
    let mut grid = Grid::new([13, 10], [18.0; 2]).unwrap();
    grid.set([7, 1], Tile::new(tilehit::Shape::SlopeTopRight)).unwrap();
    grid.set([5, 2], Tile::new(tilehit::Shape::SlopeBottomLeft)).unwrap();
    let (nav, mut flow) = (Nav::new(&grid, [36.0, 18.0], Filter::default()).unwrap(), Flow::new());
    let (goal, mut rng) = (Vec2::new(108.0, 67.84979), Rng::with_seed(1));
    flow.aim(&nav, goal).unwrap();
    for _ in 0..300 {
        let (mut at, speed) = (Vec2::new(95.0 + rng.f32() * 13.0, 27.0), 0.5 + rng.f32() * 3.0);
        for _ in 0..(120.0 / speed) as u32 {
            let next = flow.advance(&nav, at, speed).unwrap();
            assert!((next - at).length() <= speed + 0.01, "from {at} by {speed}");
            at = next;
        }
        assert!((at - goal).length() < 1e-4, "at {at} by {speed}");
    }
}
