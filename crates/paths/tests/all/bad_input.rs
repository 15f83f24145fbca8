//! NaN, places in walls, and levels beyond the limits.

use tilehit::{Aabb, ErrorKind, Filter, Grid};
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_paths::{
    CellNav, CellSearch, Flow, Follower, Nav, NoWay, Reach, Routes, Search, Status,
};

use crate::levels::level;

const BAD_NUMBERS: [f32; 4] = [f32::NAN, f32::INFINITY, -1e30, f32::MAX];

#[test]
fn a_bad_place_is_no_way() {
    let grid = level("...|.#.|...").grid;
    let (nav, mut search, mut flow) =
        (Nav::new(&grid, [8.0; 2], Filter::default()).unwrap(), Search::new(), Flow::new());
    flow.aim(&nav, [8.0, 8.0]).unwrap();
    for bad in BAD_NUMBERS.into_iter().chain([24.0, 2.0]).map(|number| [number, 24.0]) {
        assert_eq!(search.path(&nav, bad, bad).err(), Some(NoWay::Start));
        assert_eq!(search.path(&nav, [8.0, 8.0], bad).err(), Some(NoWay::Goal));
        assert_eq!(search.nearest(&nav, [8.0, 8.0], bad).is_ok(), bad[0].abs() < 100.0);
        assert_eq!(flow.aim(&nav, bad), Err(NoWay::Goal));
        assert_eq!(flow.advance(&nav, bad, 1.0), Err(NoWay::Start));
    }
    assert_eq!(flow.advance(&nav, [40.0, 8.0], f32::NAN), Ok([40.0, 8.0].into()));
    let (nav, mut search) = (CellNav::new(&grid, Filter::default()), CellSearch::new());
    for bad in [[1, 1], [-1, 0], [i32::MAX, i32::MIN]] {
        assert_eq!(search.path(&nav, bad, bad).err(), Some(NoWay::Start));
        assert_eq!(search.path(&nav, [0, 0], bad).err(), Some(NoWay::Goal));
    }
}

#[test]
fn a_bad_size_area_or_level_is_an_error() {
    let grid = level("...|...|###").grid;
    let settings = Settings::for_tile_size([16.0; 2]);
    let mut nav = Nav::new(&grid, [8.0; 2], Filter::default()).unwrap();
    let (mut cell_nav, mut routes) =
        (CellNav::new(&grid, Filter::default()), Routes::new(&grid, settings).unwrap());
    let hero = Platformer::new([8.0, 8.0], [16.0; 2]);
    for number in BAD_NUMBERS.into_iter().chain([-1.0]) {
        let (area, mut bad_settings) = (Aabb::new([8.0, 8.0], [number, 8.0]), settings);
        bad_settings.gravity = number;
        for error in [
            Nav::new(&grid, area.size, Filter::default()).err(),
            nav.update(&grid, area).err(),
            nav.put(1, area).err(),
            cell_nav.update(&grid, area).err(),
            cell_nav.put(1, area).err(),
            routes.update(&grid, area).err(),
            Routes::new(&grid, bad_settings).err(),
            Reach::search(&grid, &hero, &[area], 100, |_| {}).err(),
            Reach::search(&grid, &hero.with_settings(bad_settings), &[], 100, |_| {}).err(),
        ] {
            assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::OutOfRange), "{number}");
        }
    }
    let long = Grid::new([4097, 1], [16.0; 2]).unwrap();
    let error = Nav::new(&long, [8.0; 2], Filter::default()).unwrap_err();
    assert!(
        error.kind() == ErrorKind::TooLarge && error.to_string().contains("65536 px"),
        "{error}"
    );
}

#[test]
fn a_follower_with_a_bad_goal_or_a_bad_platformer_has_no_way() {
    let grid = level("...|...|###").grid;
    let routes = Routes::new(&grid, Settings::for_tile_size([16.0; 2])).unwrap();
    for bad in BAD_NUMBERS.into_iter().map(|number| [number, 8.0]).chain([[24.0, 40.0]]) {
        let (mut mob, mut follower) = (Platformer::new([8.0, 25.0], [16.0; 2]), Follower::new());
        for _ in 0..30 {
            mob.step(&grid, follower.input(&routes, &grid, &mob.clone(), bad), &[]);
        }
        assert_eq!((follower.status(), mob.position), (Status::NoWay, [8.0, 25.0].into()));
    }
    for number in BAD_NUMBERS {
        let mut follower = Follower::new();
        follower.input(&routes, &grid, &Platformer::new([number, 8.0], [16.0; 2]), [8.0, 8.0]);
        assert_eq!(follower.status(), Status::NoWay);
    }
}

#[test]
fn odd_settings_give_routes_and_a_search_in_good_time() {
    let grid = level("......|.#~~H.|######").grid;
    for name in [
        "width",
        "height",
        "run_speed",
        "gravity",
        "jump_speed",
        "climb_speed",
        "air_acceleration",
        "air_jumps",
    ] {
        for value in [0.0, 1e-6, 60_000.0] {
            let mut settings = Settings::agile([16.0; 2]);
            if settings.set_by_name(name, value).is_ok() {
                assert!(
                    Routes::new(&grid, settings).unwrap().steps() < 10_000_000,
                    "{name} {value}"
                );
                let hero = Platformer::new([8.0, 8.0], [16.0; 2]).with_settings(settings);
                assert!(Reach::search(&grid, &hero, &[], 20_000, |_| {}).unwrap().steps <= 20_000);
            }
        }
    }
}
