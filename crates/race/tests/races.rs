//! Courses, rewards, observations and the search.

mod support;

use tilehit_characters::Event;
use tilehit_characters::simulation::Map;
use tilehit_levels::Level;
use tilehit_race::{Action, Course, Plan, Races, Rules, Search, Senses};

fn course(level: &Level, goal: Option<[i32; 2]>) -> Result<Course, tilehit_race::Error> {
    Plan { layers: level.to_ddnet().unwrap(), start: None, goal }.try_into()
}

fn races(text: &str, goal: Option<[i32; 2]>, max_steps: usize) -> Races {
    let course = course(&Level::from_bytes(text.as_bytes()).unwrap(), goal).unwrap();
    let senses = Senses { rays: 4, hook_probes: true, crop: 1 };
    let rules = Rules { players: 1, ticks_per_step: 3, max_steps, weapons: false, senses };
    Races::new(course.into(), 1, rules).unwrap()
}

/// Holds a direction until the race is over, and returns all that it has earned.
fn run(races: &mut Races, direction: i64) -> f32 {
    let mut earned = 0.0;
    loop {
        races.step(0, &[Action::new(&[direction]).unwrap()]);
        let outcome = races.outcomes().next().unwrap();
        earned += outcome.reward;
        if outcome.is_terminated || outcome.is_truncated {
            return earned;
        }
    }
}

const CORRIDOR: &str = "##########\n#x.S.....#\n##########";

#[test]
fn a_racer_earns_the_tiles_to_the_goal_and_starts_again() {
    let mut races = races(CORRIDOR, None, 100);
    let start = races.positions().next();
    assert!((run(&mut races, 2) - 15.0).abs() < 1e-4);
    assert!(races.outcomes().all(|outcome| outcome.has_finished));
    races.step(0, &[Action::default()]);
    assert_eq!(
        (races.positions().next(), races.outcomes().next()),
        (start, Some(Default::default()))
    );

    assert!(run(&mut races, 0) < -10.0 && races.positions().eq([None]));
    races.reset(None);
    run(&mut races, 1);
    assert!(races.outcomes().all(|outcome| outcome.is_truncated && !outcome.is_terminated));
}

#[test]
fn an_observation_has_its_parts_in_order() {
    let races = races("######\n#.x..#\n#.S..N\n######", Some([4, 2]), 1);
    let mut values = vec![9.0; races.rules().senses.size()];
    races.observe(0, &mut values);
    assert_eq!(values[..6], [0.0, 0.0, 1.0, 1.0, 0.0, 0.0]);
    assert_eq!(values[9..12], [1.0, 0.0, 1.0]);
    let pixels: Vec<_> = values[12..16].iter().map(|share| (share * 380.0).round()).collect();
    assert_eq!(pixels, [80.0, 16.0, 48.0, 48.0]);
    assert_eq!([values[16], values[20]], [-1.0, 1.0]);
    assert_eq!(values[32..], [0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
}

#[test]
fn a_course_with_no_way_is_refused() {
    for (text, goal, cause) in [
        ("..\n##", None, "no spawn"),
        ("S#.", Some([2, 0]), "no way"),
        ("S#.", Some([1, 0]), "in a wall"),
        ("S..", Some([3, 0]), "outside"),
    ] {
        let error = course(&Level::from_bytes(text.as_bytes()).unwrap(), goal).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_search_finishes_a_race_and_its_replay_does_too() {
    let level = support::race(1);
    let course = course(&level, None).unwrap();
    let mut search = Search::new(&course, 1);
    for _ in 0..10 {
        if !search.has_finished {
            let findings = search.task().run(&course);
            search.absorb(findings);
        }
    }
    let replay = search.replay(&course).unwrap();
    let mut playback =
        replay.play(Map::ddnet(level.grid.clone(), level.to_ddnet().unwrap())).unwrap();
    let mut events = Vec::new();
    while let Some(simulation) = playback.step() {
        events.extend(simulation.actor(0).unwrap().report.events.iter());
    }
    assert!([Event::Teleported, Event::RaceFinished].iter().all(|event| events.contains(event)));
}
