//! Routes: the order of their stops, their timing, and what they refuse.

use tilehit::{ErrorKind, Vec2};
use tilehit_characters::Route;

const STOPS: [[f32; 2]; 3] = [[0.0, 0.0], [30.0, 0.0], [30.0, 40.0]];

/// Follows a route from its start, and returns each stop that it reaches with the tick.
fn arrivals(mut route: Route, ticks: u32) -> Vec<(u32, [f32; 2])> {
    let mut position = route.start();
    let mut arrivals = Vec::new();
    for tick in 1..=ticks {
        let stop = route.next_stop();
        let motion = route.advance(position);
        assert!(motion.length() <= 4.0001, "{motion} in tick {tick}");
        position += motion;
        if route.next_stop() != stop {
            assert!((position - stop).length() < 1e-4, "{position} is not at {stop}");
            arrivals.push((tick, stop.to_array()));
        }
    }
    arrivals
}

#[test]
fn a_round_route_goes_from_its_last_stop_straight_to_its_first() {
    let [a, b, c] = STOPS;
    let route = Route::round(STOPS, 4.0).unwrap();
    assert_eq!(arrivals(route, 40), [(8, b), (18, c), (31, a), (39, b)]);
}

#[test]
fn a_route_to_and_fro_comes_back_through_its_stops_and_waits_at_none() {
    let [a, b, c] = STOPS;
    let route = Route::to_and_fro([a, b, b, c], 4.0).unwrap();
    assert_eq!(arrivals(route, 44), [(8, b), (18, c), (28, b), (36, a), (44, b)]);
}

#[test]
fn legs_take_whole_ticks_and_end_at_the_next_stop() {
    let [a, b, c] = STOPS;
    let legs: Vec<_> = Route::to_and_fro(STOPS, 7.0).unwrap().legs().collect();
    let starts: Vec<_> = legs.iter().map(|leg| (leg.from.to_array(), leg.ticks)).collect();
    assert_eq!(starts, [(a, 4), (b, 6), (c, 6), (b, 4)]);
    for (leg, stop) in legs.iter().zip([b, c, b, a]) {
        let end = leg.from + leg.motion * leg.ticks as f32;
        assert!((end - Vec2::from(stop)).length() < 1e-4, "{leg:?}");
    }
}

#[test]
fn a_route_with_one_stop_or_no_speed_stands_still() {
    for route in [Route::to_and_fro([[5.0, 6.0]], 2.0), Route::round(STOPS, 0.0)] {
        let mut route = route.unwrap();
        assert_eq!((route.advance(route.start()), route.legs().count()), (Vec2::ZERO, 0));
    }
}

#[test]
fn a_bad_route_is_refused_with_its_cause() {
    for (stops, speed, cause) in [
        (&[][..], 1.0, "at least one stop"),
        (&STOPS, -1.0, "speed must be from 0"),
        (&STOPS, f32::NAN, "speed must be from 0"),
        (&[[0.0, f32::NAN]], 1.0, "is not within"),
        (&[[0.0, 0.0], [1e9, 0.0]], 1.0, "is not within"),
    ] {
        let error = Route::to_and_fro(stops.iter().copied(), speed).unwrap_err();
        assert!(error.kind() == ErrorKind::OutOfRange && error.to_string().contains(cause));
    }
}

#[test]
fn a_saved_route_remembers_its_next_stop_and_a_damaged_one_is_refused() {
    // Frozen: it must open in every release.
    let save = include_str!("samples/route-1.json").trim_end();
    let mut route = Route::round(STOPS, 4.0).unwrap();
    route.advance([29.0, 0.0]);
    assert_eq!(serde_json::to_string(&route).unwrap(), save);
    assert_eq!(serde_json::from_str::<Route>(save).unwrap(), route);
    for (from, to) in [("\"next\":2", "\"next\":3"), ("\"speed\":4.0", "\"speed\":-4.0")] {
        assert!(serde_json::from_str::<Route>(&save.replace(from, to)).is_err(), "{to}");
    }
}
