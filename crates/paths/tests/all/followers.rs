//! Routes and their followers, with the real platformer.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use tilehit::bodies::{Bodies, Body};
use tilehit::{Grid, Surface, Tags, Tile, Vec2};
use tilehit_characters::Event;
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_paths::{Follower, Routes, Status};

use crate::levels::{any_cell, any_settings, cave, level, side_view_levels};
use crate::seeds;

type Bits = [u32; 2];

fn bits(place: Vec2) -> Bits {
    place.to_array().map(f32::to_bits)
}

/// The places from which the links lead to a goal.
fn places_with_a_way(routes: &Routes, goal: Vec2) -> Vec<Vec2> {
    let mut sources: BTreeMap<Bits, Vec<Vec2>> = BTreeMap::new();
    for [from, to] in routes.links() {
        sources.entry(bits(to)).or_default().push(from);
    }
    let (mut places, mut next) = (vec![goal], 0);
    while let Some(&place) = places.get(next) {
        next += 1;
        for source in sources.remove(&bits(place)).unwrap_or_default() {
            if !places.contains(&source) {
                places.push(source);
            }
        }
    }
    places
}

#[derive(Clone)]
struct Chase {
    mob: Platformer,
    follower: Follower,
    ticks: u64,
}

impl Chase {
    fn new(grid: &Grid, settings: Settings, place: Vec2) -> Self {
        let mob = Platformer::new(place, grid.layout().tile_size()).with_settings(settings);
        Self { mob, follower: Follower::new(), ticks: 0 }
    }

    /// Returns whether the platformer is still alive.
    fn step(&mut self, routes: &Routes, grid: &Grid, goal: Vec2) -> bool {
        let keys = self.follower.input(routes, grid, &self.mob, goal);
        self.ticks += 1;
        !self.mob.step(grid, keys, &[]).events.contains(Event::TouchedDeath)
    }

    /// Goes on until the follower has arrived, or has waited for a second. `None` if the platformer dies.
    fn finish(&mut self, routes: &Routes, grid: &Grid, goal: Vec2) -> Option<Status> {
        let mut ticks_waited = 0;
        for _ in 0..5000 {
            let before = self.mob;
            if !self.step(routes, grid, goal) {
                return None;
            }
            if self.follower.status() == Status::Arrived {
                self.mob = before;
            }
            ticks_waited =
                if self.follower.status() == Status::Going { 0 } else { ticks_waited + 1 };
            if self.follower.status() == Status::Arrived || ticks_waited > 120 {
                break;
            }
        }
        Some(self.follower.status())
    }

    fn is_at(&self, place: Vec2, grid: &Grid) -> bool {
        let (off, tile) = (self.mob.position - place, grid.layout().tile_size());
        off.x.abs() <= tile.x.max(self.mob.settings.size.x) / 2.0 && off.y.abs() <= tile.y * 1.01
    }
}

/// Chases between random places. Returns the ticks that took, and the followers' steps.
fn chase_around(
    grid: &Grid,
    settings: Settings,
    rng: &mut Rng,
    count: usize,
    name: &str,
) -> [u64; 2] {
    let routes = Routes::new(grid, settings).unwrap();
    let places: Vec<Vec2> = routes.places().collect();
    let [mut ticks, mut steps] = [0, 0];
    for _ in 0..count {
        let goal = places[rng.usize(0..places.len())];
        let starts = places_with_a_way(&routes, goal);
        let start = starts[rng.usize(0..starts.len())];
        let context = format!("{name}: from {start} to {goal}");
        let mut chase = Chase::new(grid, settings, start);
        let mut knocked = chase.clone();
        assert_eq!(
            chase.finish(&routes, grid, goal),
            Some(Status::Arrived),
            "{context}, at {}",
            chase.mob.position
        );
        assert!(chase.is_at(goal, grid), "{context}, at {}", chase.mob.position);
        (ticks, steps) = (ticks + chase.ticks, steps + chase.follower.steps());

        // A launch may end in spikes or in a pit. From anywhere else, the follower must still get there.
        (0..rng.u64(0..chase.ticks)).for_each(|_| _ = knocked.step(&routes, grid, goal));
        let push = Vec2::new(rng.f32() * 2.0 - 1.0, rng.f32() * 1.5 - 1.2) * settings.jump_speed;
        knocked.mob.launch(push);
        match knocked.finish(&routes, grid, goal) {
            Some(Status::Arrived) => {
                assert!(knocked.is_at(goal, grid), "{context}, launched by {push}")
            }
            None => {}
            Some(status) => {
                let is_near = |place: &&Vec2| (**place - knocked.mob.position).length() < 1.0;
                let way = starts.iter().find(is_near);
                let at = knocked.mob.position;
                assert_eq!(
                    (status, way),
                    (Status::NoWay, None),
                    "{context}, launched by {push}, at {at}"
                );
            }
        }
        (ticks, steps) = (ticks + knocked.ticks, steps + knocked.follower.steps());
    }
    [ticks, steps]
}

#[test]
fn a_follower_takes_every_way_of_the_recorded_levels_with_few_steps() {
    for (row, level, settings) in side_view_levels() {
        let name = row.split('\t').next().unwrap();
        let routes = Routes::new(&level.grid, settings).unwrap();
        assert!(routes.steps() <= 2000 * routes.places().count() as u64, "{name}: {routes:?}");
        let [ticks, steps] =
            chase_around(&level.grid, settings, &mut Rng::with_seed(1), seeds(10).count(), name);
        assert!(steps <= 5 * ticks, "{name}: {steps} steps in {ticks} ticks");
    }
}

#[test]
fn a_follower_takes_every_way_in_random_caves_with_any_abilities() {
    for seed in seeds(12) {
        let mut rng = Rng::with_seed(seed);
        let mut grid = cave(&mut rng);
        // Ice, and a belt.
        for (tag, grip, belt) in [(4, 0.2, 0.0), (8, 1.0, grid.layout().tile_size().x / 20.0)] {
            let mut surface = Surface::new("floor");
            (surface.grip, surface.belt_speed) = (grip, belt);
            let (tags, id) = (Tags::from_bits(tag), grid.add_surface(surface).unwrap());
            grid.set_surface_of_tags(tags, Some(id)).unwrap();
            grid.fill([rng.i32(1..20), rng.i32(8..18)], [4, 1], Tile::SOLID.with_tags(tags))
                .unwrap();
        }
        let settings = any_settings(&mut rng, &grid);
        chase_around(&grid, settings, &mut rng, 10, &format!("seed {seed}"));
    }
}

/// `S` starts, and `A` is the goal.
fn ticks_to_cross(rows: &str, change: impl Fn(&mut Settings)) -> Option<u64> {
    let level = level(rows);
    let mut settings = Settings::for_tile_size([16.0; 2]);
    change(&mut settings);
    let routes = Routes::new(&level.grid, settings).unwrap();
    let goal = level.entities.iter().find(|it| !it.kind.is_spawn()).unwrap().position;
    let mut chase = Chase::new(&level.grid, settings, level.spawns().next().unwrap());
    let status = chase.finish(&routes, &level.grid, goal).unwrap();
    (status == Status::Arrived && chase.is_at(goal, &level.grid)).then_some(chase.ticks)
}

#[test]
fn the_routes_have_each_kind_of_move() {
    let sky = "............|".repeat(4);
    for (rows, is_possible) in [
        ("S.........A.|###xxxxxx###", true),
        ("S..........A|##xxxxxxxxx#", false),
        ("...........A|.........###|............|S...........|############", true),
        ("...........A|.........###|............|............|S...........|############", false),
        ("S...........|============|...........A|############", true),
        ("S...........|######......|............|.A..........|######xxxxxx", true),
        (
            "A...........|###H########|...H........|...H........|...H........|...H......S.|############",
            true,
        ),
        ("S..........A|#~~~~~~~~~~#|#~~~~~~~~~~#|############", true),
        ("S...........|#~~#########|#~~#.......A|#~~#~~######|#~~~~~######|############", true),
    ] {
        assert_eq!(
            ticks_to_cross(&format!("{sky}{rows}"), |_| {}).is_some(),
            is_possible,
            "{rows}"
        );
    }
    let shaft =
        format!("{sky}A...........|{}.......S....|############", "####...#####|".repeat(10));
    assert!(ticks_to_cross(&shaft, |_| {}).is_none());
    assert!(ticks_to_cross(&shaft, |settings| *settings = Settings::agile([16.0; 2])).is_some());
    let cliff = format!("{sky}A...........|{}.......S....|############", "####........|".repeat(3));
    assert!(ticks_to_cross(&cliff, |_| {}).is_none());
    assert!(ticks_to_cross(&cliff, |settings| settings.air_jumps = 1).is_some());
    assert!(ticks_to_cross(&cliff, |settings| settings.ledge_grab = true).is_some());
}

#[test]
fn a_follower_walks_at_full_speed() {
    // 304 px at 2.5 px a tick take 122 ticks.
    let ticks = ticks_to_cross("S..................A|####################", |_| {}).unwrap();
    assert!((120..130).contains(&ticks), "{ticks}");
}

#[test]
fn after_edits_the_routes_are_those_of_a_fresh_start_and_a_follower_takes_them() {
    let all_links =
        |routes: &Routes| routes.links().map(|link| link.map(bits)).collect::<BTreeSet<_>>();
    for seed in seeds(3) {
        let mut rng = Rng::with_seed(seed);
        let mut grid = cave(&mut rng);
        let settings = any_settings(&mut rng, &grid);
        let mut routes = Routes::new(&grid, settings).unwrap();
        let places: Vec<Vec2> = routes.places().collect();
        let [start, goal] = [(); 2].map(|()| places[rng.usize(0..places.len())]);
        let (mut chase, mut is_alive) = (Chase::new(&grid, settings, start), true);
        for _ in 0..6 {
            is_alive &= (0..10).all(|_| chase.step(&routes, &grid, goal));
            let cell = any_cell(&mut rng, &grid);
            grid.set(cell, if grid.tile(cell) == Tile::EMPTY { Tile::SOLID } else { Tile::EMPTY })
                .unwrap();
            routes.update(&grid, grid.layout().cell_bounds(cell)).unwrap();
            assert_eq!(
                all_links(&routes),
                all_links(&Routes::new(&grid, settings).unwrap()),
                "seed {seed}"
            );
        }
        if is_alive
            && routes.places().any(|it| it == goal)
            && chase.finish(&routes, &grid, goal).is_some_and(|it| it != Status::Arrived)
        {
            let is_near = |place: &Vec2| (*place - chase.mob.position).length() < 1.0;
            assert!(!places_with_a_way(&routes, goal).iter().any(is_near), "seed {seed}");
        }
    }
}

#[test]
fn a_follower_waits_at_a_link_of_the_game_and_goes_on_from_its_other_end() {
    let (settings, goal) = (Settings::for_tile_size([16.0; 2]), Vec2::new(136.0, 25.0));
    let mut walled = level("....#....|....#....|#########").grid;
    walled.set_outside(tilehit::Outside::Solid);
    let mut routes = Routes::new(&walled, settings).unwrap();
    let mut chase = Chase::new(&walled, settings, Vec2::new(8.0, 25.0));
    assert_eq!(chase.finish(&routes, &walled, goal), Some(Status::NoWay));
    routes.add_link(&walled, 7, [40.0, 8.0], [88.0, 8.0], 30).unwrap();
    routes.update(&walled, walled.layout().bounds()).unwrap();
    assert_eq!(chase.finish(&routes, &walled, goal), Some(Status::AtLink(7)));
    assert!((chase.mob.position.x - 40.0).abs() < 0.1);
    chase.mob.teleport([88.0, 8.0]);
    assert_eq!(chase.finish(&routes, &walled, goal), Some(Status::Arrived));
    assert!(routes.remove_link(7) && !routes.remove_link(7));
}

#[test]
fn a_follower_that_is_saved_or_rolled_back_in_every_tick_gives_the_same_keys() {
    for seed in seeds(6) {
        let mut rng = Rng::with_seed(seed);
        let grid = cave(&mut rng);
        let settings = any_settings(&mut rng, &grid);
        let routes = Routes::new(&grid, settings).unwrap();
        let places: Vec<Vec2> = routes.places().collect();
        let mut chase = Chase::new(&grid, settings, places[rng.usize(0..places.len())]);
        let (mut rolled_back, mut goal) = (Follower::new(), places[0]);
        for tick in 0..600 {
            if tick % 90 == 0 {
                goal = places[rng.usize(0..places.len())];
            }
            let mut loaded: Follower =
                serde_json::from_str(&serde_json::to_string(&chase.follower).unwrap()).unwrap();
            rolled_back.input(&routes, &grid, &chase.mob, places[tick % places.len()]);
            rolled_back.clone_from(&chase.follower);
            let keys = [&mut chase.follower, &mut loaded, &mut rolled_back]
                .map(|it| it.input(&routes, &grid, &chase.mob, goal));
            assert!(
                keys[0] == keys[1] && keys[0] == keys[2] && loaded == chase.follower,
                "seed {seed}, tick {tick}"
            );
            chase.mob.step(&grid, keys[0], &[]);
        }
    }
}

/// The file was saved in the middle of a jump. No commit may change it.
#[test]
fn a_follower_of_version_1_loads_and_goes_on() {
    let level = level(&format!("{}S.........A.|###xxxxxx###", "............|".repeat(4)));
    let (grid, goal) = (&level.grid, level.entities[1].position);
    let routes = Routes::new(grid, Settings::for_tile_size([16.0; 2])).unwrap();
    let mut chase =
        Chase::new(grid, Settings::for_tile_size([16.0; 2]), level.entities[0].position);
    (0..30).for_each(|_| _ = chase.step(&routes, grid, goal));
    chase.follower =
        serde_json::from_str(&std::fs::read_to_string("tests/samples/follower-1.json").unwrap())
            .unwrap();
    assert!(chase.follower.steps() > 30 && !chase.mob.is_grounded());
    assert_eq!(chase.finish(&routes, grid, goal), Some(Status::Arrived));
}

/// This needs `TILEHIT_CORPUS`, a folder of other people's levels. `.ci/real-maps` gives it one.
#[test]
fn every_mob_of_the_stitched_ldtk_sample_gets_to_the_hero_from_wherever_there_is_a_way() {
    let Some(corpus) = std::env::var_os("TILEHIT_CORPUS") else { return };
    let mut options = tilehit_levels::Options::default();
    options.stitch = true;
    let path =
        std::path::Path::new(&corpus).join("ldtk/ldtk-repo/Typical_2D_platformer_example.ldtk");
    let level = tilehit_levels::Level::open_with(path, &options).unwrap();
    let (mut grid, mut rng) = (level.grid.clone(), Rng::with_seed(1));
    let settings = Settings::for_tile_size(grid.layout().tile_size());
    let mut routes = Routes::new(&grid, settings).unwrap();
    let feet = |place: &Vec2| (*place - level.spawns().next().unwrap()).length();
    let hero = routes.places().min_by(|a, b| feet(a).total_cmp(&feet(b))).unwrap();
    let mobs = level.entities.iter().filter(|entity| entity.name == "Mob").map(|mob| mob.position);
    let starts: Vec<Vec2> = mobs.chain(places_with_a_way(&routes, hero)).collect();
    let mut arrivals = 0;
    for (index, &start) in starts.iter().enumerate() {
        let mut chase = Chase::new(&grid, settings, start);
        (0..rng.u32(0..100)).for_each(|_| _ = chase.step(&routes, &grid, hero));
        // Every other mob is knocked, and every twentieth has a wall put in its way.
        if index % 2 == 1 {
            chase.mob.knock([rng.f32() * 8.0 - 4.0, -rng.f32() * 6.0], 10).unwrap();
        }
        let ahead = grid.layout().cell_at(chase.mob.position + chase.mob.velocity * 14.0).unwrap();
        let is_built = index % 20 == 0
            && grid.layout().index_of(ahead).is_some()
            && grid.tile(ahead) == Tile::EMPTY
            && chase.mob.velocity.x.abs() > 2.0;
        let set = |grid: &mut Grid, routes: &mut Routes, tile| {
            if is_built {
                grid.set(ahead, tile).unwrap();
                routes.update(grid, grid.layout().cell_bounds(ahead)).unwrap();
            }
        };
        set(&mut grid, &mut routes, Tile::SOLID);
        let status = chase.finish(&routes, &grid, hero);
        if status == Some(Status::Arrived) {
            arrivals += 1;
        } else {
            let is_near = |place: &Vec2| (*place - chase.mob.position).length() < 8.0;
            let has_way = places_with_a_way(&routes, hero).iter().any(is_near);
            assert!(
                status == Some(Status::NoWay) && !has_way,
                "from {start}: {status:?} at {}",
                chase.mob.position
            );
        }
        set(&mut grid, &mut routes, Tile::EMPTY);
    }
    println!("{routes:?}: {arrivals} of {} arrived", starts.len());
    assert!(arrivals * 10 > starts.len() * 9 && arrivals > 100);
}

#[test]
fn a_follower_goes_on_from_the_top_of_a_lift_that_it_could_walk_back_to() {
    let grid = level(&format!("..........|.....#####|{}##########", "..........|".repeat(4))).grid;
    let (settings, top, goal) =
        (Settings::for_tile_size([16.0; 2]), [104.0, 9.0], Vec2::new(152.0, 9.0));
    let mut routes = Routes::new(&grid, settings).unwrap();
    routes.add_link(&grid, 7, [56.0, 96.0], top, 10).unwrap();
    let mut chase = Chase::new(&grid, settings, Vec2::new(8.0, 89.0));
    assert_eq!(chase.finish(&routes, &grid, goal), Some(Status::AtLink(7)));
    chase.mob.teleport(top);
    assert_eq!(chase.finish(&routes, &grid, goal), Some(Status::Arrived));
}

#[test]
fn a_goal_stands_for_the_floor_below_it_or_the_one_that_it_lies_on() {
    let grid = level(
        "..........|.......###|..........|..........|..........|==........|..........|##########",
    )
    .grid;
    let settings = Settings::for_tile_size([16.0; 2]);
    let routes = Routes::new(&grid, settings).unwrap();
    for (goal, feet) in [([88.0, 4.0], 112.0), ([88.0, 112.0], 112.0), ([8.0, 80.0], 80.0)] {
        let mut chase = Chase::new(&grid, settings, Vec2::new(56.0, 105.0));
        assert_eq!(chase.finish(&routes, &grid, goal.into()), Some(Status::Arrived), "{goal:?}");
        assert_eq!(chase.mob.hitbox().max().y, feet, "{goal:?}");
    }
}

#[test]
fn a_follower_takes_another_way_if_its_platformer_can_not_make_a_jump() {
    let grid = level(&format!(
        "{}............|##.....#####|##.....#####|###.########|############",
        "............|".repeat(4)
    ))
    .grid;
    let settings = Settings::for_tile_size([16.0; 2]);
    let (routes, mut slower) = (Routes::new(&grid, settings).unwrap(), settings);
    slower.run_speed *= 0.6;
    let mut chase = Chase::new(&grid, slower, Vec2::new(8.0, 73.0));
    assert_eq!(chase.finish(&routes, &grid, Vec2::new(168.0, 73.0)), Some(Status::Arrived));
}

#[test]
fn an_update_far_off_the_grid_changes_nothing() {
    let grid = level("........|........|........|########").grid;
    let mut routes = Routes::new(&grid, Settings::for_tile_size([16.0; 2])).unwrap();
    let links = |routes: &Routes| BTreeSet::from_iter(routes.links().map(|link| link.map(bits)));
    let before = links(&routes);
    for cell in [[-6, 2], [-12, 2], [30, 2], [3, 12], [3, -40]] {
        routes.update(&grid, grid.layout().cell_bounds(cell)).unwrap();
        assert_eq!(links(&routes), before, "{cell:?}");
    }
}

#[test]
fn a_follower_takes_every_way_among_springs() {
    let mut grid =
        level("........|........|........|.=====..|........|........|........|########").grid;
    let tags = Tags::from_bits(4);
    grid.set([3, 6], Tile::SOLID.with_tags(tags)).unwrap();
    for bounce in [0.6, 1.1, 1.5] {
        let spring = grid.add_surface(Surface::new("spring").with_bounce(bounce)).unwrap();
        grid.set_surface_of_tags(tags, Some(spring)).unwrap();
        chase_around(
            &grid,
            Settings::for_tile_size([16.0; 2]),
            &mut Rng::with_seed(1),
            60,
            &format!("{bounce}"),
        );
    }
}

#[test]
fn an_edit_elsewhere_in_every_tick_does_not_spoil_a_run_up() {
    let rows = format!("{}#####xxxxxx{}", format!("{}|", ".".repeat(40)).repeat(4), "#".repeat(29));
    let (mut grid, settings) = (level(&rows).grid, Settings::for_tile_size([16.0; 2]));
    let mut routes = Routes::new(&grid, settings).unwrap();
    let mut chase = Chase::new(&grid, settings, Vec2::new(8.0, 57.0));
    for tick in 0..110 {
        grid.set([39, 0], if tick % 2 == 0 { Tile::SOLID } else { Tile::EMPTY }).unwrap();
        routes.update(&grid, grid.layout().cell_bounds([39, 0])).unwrap();
        assert!(chase.step(&routes, &grid, Vec2::new(232.0, 57.0)));
    }
    assert_eq!(chase.follower.status(), Status::Arrived);
}

#[test]
fn a_follower_walks_off_a_body_that_it_has_landed_on() {
    let grid = level("........|........|........|########").grid;
    let (mut bodies, mut mob) = (Bodies::new(), Platformer::new([24.0, 8.0], [16.0; 2]));
    bodies.insert(Body::fixed(tilehit::Aabb::new([40.0, 40.0], [64.0, 16.0]))).unwrap();
    let own = bodies.insert(Body::actor(mob.hitbox())).unwrap();
    let (routes, mut follower) = (Routes::new(&grid, mob.settings).unwrap(), Follower::new());
    for _ in 0..120 {
        bodies.begin_tick();
        let keys = follower.input(&routes, &grid, &mob, [120.0, 41.0]);
        mob.step_among(&grid, &mut bodies, own, keys).unwrap();
    }
    assert_eq!(follower.status(), Status::Arrived);
}
