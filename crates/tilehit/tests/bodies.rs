//! Bodies: their store, their queries, and moves among them.

use fastrand::Rng;
use tilehit::bodies::{Bodies, Body, BodyId, Responses};
use tilehit::sweep::Response;
use tilehit::{Aabb, ErrorKind, Filter, Grid, Outline, Tile, Vec2};

use crate::support;
use crate::support::random::{any_box, any_move, outlined_grid, random_grid};
use crate::support::scene::variations;
use crate::support::{between, cases, oracle, pick};

fn square(center: [f32; 2], side: f32) -> Aabb {
    Aabb::new(center, [side; 2])
}

fn open_air() -> Grid {
    support::grid(".", 16.0)
}

#[test]
fn a_stale_id_and_a_bad_number_are_refused() {
    let (grid, mut bodies) = (open_air(), Bodies::new());
    let body = Body::actor(square([0.0; 2], 8.0));
    let old = bodies.insert(body).unwrap();
    assert_eq!(bodies.remove(old), Some(body));
    let new = bodies.insert(body).unwrap();
    assert!(
        new.index() == old.index() && bodies.get(old).is_none() && bodies.remove(old).is_none()
    );
    assert_eq!(bodies.move_by(&grid, old, [1.0; 2]).unwrap_err().kind(), ErrorKind::NotFound);
    assert!(bodies.drive(&grid, [(new, [1.0; 2]), (old, [1.0; 2])]).is_err());
    assert!(bodies.drive(&grid, [(new, [1.0; 2]), (new, [1.0; 2])]).is_err());
    assert!(bodies.drive(&grid, [(new, [f32::NAN; 2])]).is_err());
    assert!(bodies.place(new, [f32::INFINITY; 2]).is_err());
    assert!(bodies.insert(Body::fixed(square([0.0; 2], -1.0))).is_err());
    assert!(
        bodies.replace(new, body.with_responses(Responses::all(Response::Bounce(2.0)))).is_err()
    );
    assert!(bodies.move_by(&grid, new, [f32::NAN; 2]).unwrap().refused);
    assert!(bodies.walk(&grid, new, [1e9; 2]).unwrap().refused);
    assert!(bodies.iter().eq([(new, &body)]));
}

#[test]
fn a_crate_that_is_level_with_the_floor_has_no_seam() {
    for scene in variations("......|##..##", 16.0) {
        let mut bodies = Bodies::new();
        for x in [40.0, 56.0] {
            bodies.insert(Body::fixed(scene.aabb([x, 24.0], [16.0; 2]))).unwrap();
        }
        let hero = bodies.insert(Body::actor(scene.aabb([8.0, 8.0], [16.0; 2]))).unwrap();
        for _ in 0..20 {
            let moved = bodies.move_by(&scene.grid, hero, scene.vector([4.0, 4.0])).unwrap();
            assert!(moved.contacts().map(|contact| contact.normal).eq([Vec2::new(0.0, -1.0)]));
        }
        assert_eq!(bodies.get(hero).unwrap().aabb.center, scene.point([88.0, 8.0]));

        let space = bodies.space(&scene.grid).without(hero);
        for x in [32.0, 48.0] {
            let along_seam = space.cast_ray(scene.point([x, 0.0]), scene.vector([0.0, 99.0]));
            assert_eq!(along_seam.unwrap().point, scene.point([x, 16.0]), "{scene:?}");
        }
        assert_eq!(space.cast_ray(scene.point([-8.0, 16.0]), scene.vector([200.0, 0.0])), None);
    }
}

#[test]
fn each_group_gets_its_own_response() {
    const COINS: u32 = 2;
    const GHOSTS: u32 = 4;
    const SPRINGS: u32 = 8;
    let grid = support::grid("#.........", 16.0);
    let mut bodies = Bodies::new();
    let mut add = |x, groups| bodies.insert(Body::fixed(square([x, 8.0], 4.0)).in_groups(groups));
    let [far_coin, _, near_coin, spring] =
        [(80.0, COINS), (70.0, GHOSTS), (60.0, COINS), (104.0, SPRINGS)]
            .map(|(x, groups)| add(x, groups).unwrap());
    let ball = square([40.0, 8.0], 4.0);
    let responses = Responses::all(Response::Stop)
        .to(COINS, Response::PassThrough)
        .to(SPRINGS, Response::Bounce(1.0))
        .ignoring(GHOSTS);

    let space = bodies.space(&grid).with_responses(responses);
    let moved = space.check(ball, [200.0, 0.0]);
    assert_eq!((moved.position.x, moved.velocity), (18.0, Vec2::ZERO));
    assert!(moved.contacts().map(|contact| contact.body).eq([Some(spring), None]));
    assert!(space.crossed(&moved).eq([near_coin, far_coin, far_coin, near_coin]));

    let through_walls = space.with_responses(responses.to_level(Response::PassThrough));
    assert_eq!(through_walls.check(ball, [200.0, 0.0]).position.x, -40.0);
}

#[test]
fn a_one_way_body_blocks_only_from_above() {
    let (grid, mut bodies) = (open_air(), Bodies::new());
    bodies.insert(Body::fixed(square([0.0; 2], 16.0)).with_kind(Tile::ONE_WAY)).unwrap();
    let space = bodies.space(&grid);
    let is_blocked = |from: [f32; 2]| {
        let delta = Vec2::from(from) * -2.0;
        let by_box = space.cast_box(square(from, 4.0), delta).is_some();
        assert_eq!(by_box, space.cast_ray(from, delta).is_some());
        by_box
    };
    let sides = [[0.0, -30.0], [0.0, 30.0], [-30.0, 0.0], [30.0, -1.0]];
    assert_eq!(sides.map(is_blocked), [true, false, false, false]);
    assert!(!space.overlaps(square([0.0; 2], 4.0)));
    let dropping = space.with_filter(Filter::default().ignoring_one_way());
    assert_eq!(dropping.cast_box(square([0.0, -30.0], 4.0), [0.0, 60.0]), None);
}

#[test]
fn triggers_report_entering_and_leaving() {
    let (grid, mut bodies) = (open_air(), Bodies::new());
    let zone =
        Body::trigger(square([50.0, 0.0], 10.0)).with_responses(Responses::default().ignoring(2));
    let trigger = bodies.insert(zone).unwrap();
    let hero = bodies.insert(Body::actor(square([0.0; 2], 10.0))).unwrap();
    bodies
        .insert(Body::actor(square([50.0, 9.0], 1.0e1)).with_kind(Tile::EMPTY).in_groups(2))
        .unwrap();
    let mut after = |change: &dyn Fn(&mut Bodies)| -> Vec<bool> {
        change(&mut bodies);
        let events = bodies.trigger_events();
        events
            .inspect(|event| assert_eq!((event.trigger, event.body), (trigger, hero)))
            .map(|event| event.entered)
            .collect()
    };
    let moving = |x: f32| {
        let grid = &grid;
        move |bodies: &mut Bodies| _ = bodies.move_by(grid, hero, [x, 0.0]).unwrap()
    };
    assert_eq!(after(&moving(40.0)), [false; 0], "touching is not entering");
    assert_eq!(after(&moving(1.0)), [true]);
    assert_eq!(after(&moving(1.0)), [false; 0]);
    assert_eq!(after(&moving(100.0)), [false]);
    assert_eq!(after(&moving(-1000.0)), [true, false]);
    assert_eq!(after(&|bodies| bodies.place(hero, [900.0, 0.0]).unwrap()), [false; 0]);
    let sweep_past = |bodies: &mut Bodies| {
        for x in [1000.0, -1000.0] {
            _ = bodies.drive(&grid, [(trigger, [x, 0.0])]).unwrap();
        }
    };
    assert_eq!(after(&sweep_past), [true, false]);
    assert_eq!(after(&|bodies| bodies.place(hero, [50.0, 0.0]).unwrap()), [true]);
    assert_eq!(after(&|bodies| _ = bodies.remove(hero)), [false]);
}

/// Whether a ray spends any time inside a box.
fn ray_passes_through(origin: Vec2, delta: Vec2, aabb: Aabb) -> bool {
    let (mut entry, mut exit) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let [origin, delta, min, max] = [origin, delta, aabb.min(), aabb.max()]
            .map(|vector| f64::from(vector.to_array()[axis]));
        if delta != 0.0 {
            let (to_min, to_max) = ((min - origin) / delta, (max - origin) / delta);
            entry = entry.max(to_min.min(to_max));
            exit = exit.min(to_min.max(to_max));
        } else if origin <= min || origin >= max {
            return false;
        }
    }
    entry < exit
}

/// Sizes over five powers of ten, heaps in one place, and bodies that come, go and move.
#[test]
fn queries_find_what_a_list_would() {
    let mut rng = Rng::with_seed(1);
    let any = |rng: &mut Rng| {
        let spread = pick(rng, &[3.0, 300.0, 300.0, 30_000.0]);
        let side = |rng: &mut Rng| pick(rng, &[0.125, 4.0, 8.0, 8.0, 8.0, 16.0, 100.0, 9000.0]);
        let center = [(); 2].map(|()| between(rng, -spread, spread).round());
        Aabb::new(center, [side(rng), side(rng)])
    };
    let (mut bodies, mut ids) = (Bodies::new(), Vec::<BodyId>::new());
    for _ in 0..cases(3000) {
        ids.push(bodies.insert(Body::fixed(any(&mut rng))).unwrap());
        bodies.place(pick(&mut rng, &ids), any(&mut rng).center).unwrap();
        if rng.u8(..3) == 0 || ids.len() > 3000 {
            bodies.remove(ids.swap_remove(rng.usize(..ids.len())));
        }
        let listed = |test: &dyn Fn(Aabb) -> bool| -> Vec<_> {
            bodies.iter().filter(|(_, body)| test(body.aabb)).map(|(id, _)| id).collect()
        };
        let area = any(&mut rng);
        assert!(bodies.overlapping(area).eq(listed(&|aabb| aabb.overlaps(area))));
        let speck = square((area.center + Vec2::new(0.03125, 0.03125)).into(), 0.015625);
        assert!(bodies.at_point(area.center).eq(listed(&|aabb| aabb.overlaps(speck))));

        let delta = any(&mut rng).center;
        let space_grid = open_air();
        let space = bodies.space(&space_grid).with_responses(Responses::all(Response::PassThrough));
        let mut crossed: Vec<_> = space.crossed(&space.check(area, delta)).collect();
        crossed.sort();
        assert_eq!(crossed, listed(&|aabb| area.cast(delta, aabb).is_some()));
        let on_ray: Vec<_> = bodies.along_ray(area.center, delta).collect();
        assert!(on_ray.is_sorted_by_key(|(_, time)| *time));
        let mut on_ray: Vec<_> = on_ray.into_iter().map(|(id, _)| id).collect();
        on_ray.sort();
        assert_eq!(on_ray, listed(&|aabb| ray_passes_through(area.center, delta, aabb)));
    }
}

/// Boxes that all move, beside the same boxes as outlines, which a slow oracle can judge.
#[test]
fn bodies_never_overlap_or_tunnel_and_block_as_outlines_do() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..cases(30_000) / 100 {
        let grid = if rng.bool() { random_grid(&mut rng) } else { outlined_grid(&mut rng) };
        let (mut bodies, mut ids) = (Bodies::new(), Vec::new());
        for _ in 0..pick(&mut rng, &[5, 40, 150]) {
            let aabb = any_box(&mut rng, &grid);
            if !bodies.space(&grid).overlaps(aabb) {
                ids.push(bodies.insert(Body::actor(aabb)).unwrap());
            }
        }
        for step in 0..100 * usize::from(!ids.is_empty()) {
            let (id, delta) = (pick(&mut rng, &ids), any_move(&mut rng, &grid));
            let start = bodies.get(id).unwrap().aabb;
            let moved = bodies.move_by(&grid, id, delta).unwrap();
            let end = start.at(moved.position);
            assert!(!moved.started_inside && !grid.overlaps(end, Filter::default()));
            assert!(bodies.iter().all(|(other, body)| other == id || !body.aabb.overlaps(end)));
            if step % 10 == 0 {
                check_against_outlines(&grid, &bodies, id, start, delta);
            }
        }
    }
}

fn check_against_outlines(grid: &Grid, bodies: &Bodies, id: BodyId, start: Aabb, delta: Vec2) {
    let mut twin = grid.clone();
    for (_, body) in bodies.iter().filter(|(other, _)| *other != id) {
        twin.add_outline(Outline::rectangle(body.aabb).unwrap()).unwrap();
    }
    let space = bodies.space_of(grid, id).unwrap();
    let moved = space.check(start, delta);
    let mut from = start;
    for stop in moved.contacts().map(|contact| contact.position).chain([moved.position]) {
        assert!(!oracle::tunnels(&twin, from, stop), "{from:?} {stop}");
        from.center = stop;
    }
    let filter = Filter::default();
    assert_eq!(moved.position, twin.slide(start, delta, filter).position, "{start:?} {delta}");
    let hits = [
        space.cast_ray(start.center, delta * 5.1),
        twin.cast_ray(start.center, delta * 5.1, filter),
    ];
    let [own, twins] =
        hits.map(|hit| hit.filter(|hit| hit.time < 1.0).map(|hit| (hit.point, hit.normal)));
    assert_eq!(own, twins);

    let (sunk, reach) = (start.at(start.center + delta), start.size.length());
    let [own, twins] = [space.push_out(sunk, reach), twin.push_out(sunk, reach, filter)];
    assert_eq!(own.is_some(), twins.is_some());
    if let Some((own, twins)) = own.zip(twins) {
        assert!(!space.overlaps(sunk.at(sunk.center + own)));
        assert!((own.length() - twins.length()).abs() <= oracle::slack(grid, sunk));
    }
}
