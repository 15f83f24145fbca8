//! `tilehit reach`, `check --reach`, and the queries about paths.

mod support;

use std::fs;
use std::path::Path;

use serde_json::Value as Json;
use support::run;

/// The ticks of a replay's trace, after a check that no tick is deadly.
fn play(folder: &Path, level: &str, replay: &Json) -> Vec<Json> {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("proof.replay");
    fs::write(&path, replay.as_str().unwrap()).unwrap();
    let (_, trace, _) = run(folder, &format!("simulate {level} {} --json", path.display()), "");
    let ticks: Vec<Json> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(ticks.iter().all(|tick| tick["deadly"] == false));
    ticks
}

#[test]
fn the_recorded_levels_give_their_answers() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/paths/reach");
    for row in fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let [level, options, reached, not_reached, returns, no_return, trap, _] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}");
        };
        let (status, output, _) =
            run(&folder, format!("reach {level} --json {options}").trim(), "");
        let answer: Json = serde_json::from_str(&output).unwrap();
        assert_eq!(
            (status, &answer["exhausted"]),
            (i32::from(!not_reached.is_empty()), &Json::Bool(true)),
            "{level}"
        );
        for entity in answer["entities"].as_array().unwrap() {
            let is_in = |names: &str| names.split(' ').any(|name| entity["name"] == name);
            assert_eq!(entity["reached"], is_in(reached), "{level}: {}", entity["name"]);
            assert!(
                !is_in(if entity["returns"] == true { no_return } else { returns }),
                "{level}: {}",
                entity["name"]
            );
        }
        let traps = answer["traps"].as_array().unwrap();
        assert_ne!(trap, if traps.is_empty() { "yes" } else { "no" }, "{level}");
        for trap in traps {
            assert_eq!(
                play(&folder, level, &trap["replay"]).last().unwrap()["position"],
                trap["position"]
            );
        }
    }
}

const HIGH_GEM: &str = "; tile-size 16x16\n; entity 40 24 gem\n#####\n#...#\n#...#\n#...#\n#...#\n#...#\n#...#\n#S..#\n#####\n";

#[test]
fn the_settings_come_from_the_game_and_then_from_the_options() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("a.txt"), HIGH_GEM).unwrap();
    assert_eq!(run(folder, "reach a.txt", "").1, "entity 1 gem at (40, 24): not reached\n");
    let (status, findings, _) = run(folder, "check a.txt --reach", "");
    assert!(status == 1 && findings.contains("unreached-entity at (2, 1)"), "{findings}");
    assert_eq!(run(folder, "check a.txt", "").0, 0);

    fs::write(folder.join("tilehit.toml"), "[hero]\nair_jumps = 1\n").unwrap();
    assert_eq!(run(folder, "reach a.txt --replays proofs", "").0, 0);
    let proof = fs::read_to_string(folder.join("proofs/entity-1.replay")).unwrap();
    assert!(proof.contains("tune 0 platformer.air_jumps 1"), "{proof}");
    let heights = play(folder, "a.txt", &proof.into())
        .into_iter()
        .map(|tick| tick["position"][1].as_f64().unwrap());
    assert!(heights.fold(f64::INFINITY, f64::min) < 31.0);
    assert_eq!(run(folder, "reach a.txt --tune platformer.air_jumps=0", "").0, 1);
}

#[test]
fn mistakes_are_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), HIGH_GEM).unwrap();
    fs::write(folder.path().join("bare.txt"), "..\n##\n").unwrap();
    for (arguments, words) in [
        ("reach bare.txt", "no spawn"),
        ("reach a.txt --only ruby", "no entity is named \"ruby\""),
        ("reach a.txt --tune platformer.gravity=nan", "must be from 0"),
        ("reach a.txt --tune gravity=1", "must start with `platformer.`"),
        ("check a.txt --agile", "add `--reach`"),
        ("query a.txt path 24 24 -1 4 40 40", "no negative side"),
        ("query a.txt cell-path 1 1.5 2 2", "ROW must be a whole number"),
        ("query a.txt tile 9 9 solid", "(9, 9)"),
        ("query a.txt filter death", "is not a word of a filter"),
    ] {
        let (status, _, error) = run(folder.path(), arguments, "");
        assert!(status == 2 && error.contains(words), "{arguments}: {error}");
    }
}

#[test]
fn tiles_filters_and_bodies_change_the_paths_and_the_swept_queries_alike() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "; tile-size 16x16\n.x.\n").unwrap();
    let both = "flow 8 8 16 16 40 8\ncast 8 8 16 16 32 0";
    let queries = format!(
        "{both}\nfilter +death\n{both}\ntile 1 0 empty\n{both}\nput 1 24 8 4 4\nmove 1 16 0\n{both}\npath nan 8 4 4 8 8"
    );
    let (open, wall) = ("32 40 8\nmiss", "none apart\nhit 8 8 -1 0 1 0");
    let expected = format!(
        "{open}\nok\n{wall}\nok\n{open}\nok\n40 8\nnone goal\nhit 30 8 -1 0 body 1\nnone start\n"
    );
    assert_eq!(run(folder.path(), "query a.txt", queries).1, expected);
}
