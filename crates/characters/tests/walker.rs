//! Why the usual first attempt at a top-down character goes wrong, and what cures each fault.

use tilehit_characters::Event;
use tilehit_characters::walker::{Collider, Response, Walker};

use crate::support;

/// Walks a 16 x 16 sprite from (24, 24) in a room whose inside spans 16 to 80.
fn walk(collider: Collider, response: Response, delta: [f32; 2]) -> [f32; 2] {
    let grid = support::grid("######|#....#|#....#|#....#|#....#|######", 16.0);
    let mut walker = Walker::new([24.0, 24.0], [0.0; 2], [16.0; 2]);
    (walker.collider, walker.response) = (collider, response);
    (0..200).for_each(|_| _ = walker.step(&grid, delta));
    walker.pixel().to_array()
}

#[test]
fn a_point_sinks_into_walls_on_its_right_and_below() {
    for &response in Response::ALL {
        assert_eq!(walk(Collider::Point, response, [1.0, 1.0]), [79.0, 79.0]);
        assert_eq!(walk(Collider::Point, response, [-1.0, -1.0]), [16.0, 16.0]);
        assert_eq!(walk(Collider::Box, response, [1.0, 1.0]), [64.0, 64.0]);
    }
}

#[test]
fn a_refused_move_sticks_on_diagonals() {
    assert_eq!(walk(Collider::Box, Response::Refuse, [-1.0, 1.0]), [16.0, 32.0]);
    assert_eq!(walk(Collider::Point, Response::Refuse, [-1.0, 1.0]), [16.0, 32.0]);
    assert_eq!(walk(Collider::Box, Response::EachAxis, [-1.0, 1.0]), [16.0, 64.0]);
}

#[test]
fn only_sliding_closes_the_last_gap() {
    assert_eq!(walk(Collider::Box, Response::EachAxis, [-5.0, 0.0]), [19.0, 24.0]);
    assert_eq!(walk(Collider::Box, Response::Slide, [-5.0, 0.0]), [16.0, 24.0]);
}

#[test]
fn corner_rounding_finds_the_doorway() {
    let grid = support::grid("...|#.#|.x.", 16.0);
    for (start, rounding, end) in [
        (19.0, 0.0, [19.0, 0.0]),
        (19.0, 4.0, [16.0, 17.0]),
        (13.0, 4.0, [16.0, 17.0]),
        (22.0, 4.0, [22.0, 0.0]),
    ] {
        let mut walker = Walker::new([start, 0.0], [0.0; 2], [16.0; 2]);
        walker.corner_rounding = rounding;
        let deadly = (0..20)
            .filter(|_| walker.step(&grid, [0.0, 1.0]).events.contains(Event::TouchedDeath))
            .count();
        assert_eq!((walker.top_left().to_array(), deadly > 0), (end, end[1] > 16.0));
    }
}

#[test]
fn a_bad_move_changes_nothing() {
    for (&collider, &response) in Collider::ALL
        .iter()
        .flat_map(|collider| Response::ALL.iter().map(move |response| (collider, response)))
    {
        assert_eq!(walk(collider, response, [f32::NAN, 1e30]), [24.0, 24.0]);
    }
}
