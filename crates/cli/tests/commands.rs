//! The commands as a user runs them, and the recorded answers in `conformance/`.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use support::run;

fn recorded(extension: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance");
    let paths = ["classic", "sweep", "shapes", "bodies", "ddnet", "levels", "paths"]
        .into_iter()
        .flat_map(|part| root.join(part).read_dir().unwrap())
        .map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect();
    assert!(files.len() >= 4);
    files
}

#[test]
fn recorded_queries() {
    for (path, text) in recorded("cases") {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let (cases, head): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains(" => "));
        let (queries, answers): (Vec<_>, Vec<_>) =
            cases.iter().filter_map(|case| case.split_once(" => ")).unzip();
        let tolerance =
            head.iter().find_map(|line| line.strip_prefix("tolerance ")?.parse::<f32>().ok());
        let options: Vec<_> = head
            .iter()
            .filter(|line| !line.starts_with("tolerance"))
            .map(|line| format!("--{line}").replace("--level ", ""))
            .collect();
        let (_, output, _) = run(
            path.parent().unwrap(),
            &format!("query {}", options.join(" ")),
            queries.join("\n"),
        );
        assert_eq!(output.lines().count(), answers.len(), "{path:?}");
        for ((query, want), got) in queries.iter().zip(answers).zip(output.lines()) {
            let same = |(want, got): (&str, &str)| match (want.parse::<f32>(), got.parse::<f32>()) {
                (Ok(want), Ok(got)) => tolerance
                    .map_or(want.to_bits() == got.to_bits(), |tolerance| {
                        (want - got).abs() <= tolerance
                    }),
                _ => want == got,
            };
            let (wanted, words) = (want.trim_end_matches(" ...").split(' '), got.split(' '));
            let is_whole = if want.ends_with("...") {
                words.clone().count() >= wanted.clone().count()
            } else {
                words.clone().count() == wanted.clone().count()
            };
            assert!(
                is_whole && wanted.zip(words).all(same),
                "{path:?}: {query} => {got}, not {want}"
            );
        }
    }
}

#[test]
fn recorded_replays() {
    for (path, text) in recorded("replay") {
        let level = text.lines().next().unwrap().trim_start_matches("# level ");
        let (_, trace, _) = run(
            path.parent().unwrap(),
            &format!("simulate {level} {}", path.file_name().unwrap().display()),
            "",
        );
        let recorded = std::fs::read_to_string(path.with_extension("trace")).unwrap();
        assert_eq!(trace.lines().count(), recorded.lines().count(), "{path:?}");
        for (got, want) in trace.lines().zip(recorded.lines()) {
            let is_same =
                want.strip_suffix("...").map_or(got == want, |start| got.starts_with(start));
            assert!(is_same, "{path:?}: {got}, not {want}");
        }
    }
}

/// These lines are the output formats. Programs depend on them, so they may only grow.
#[test]
fn output_formats() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "S.\n##").unwrap();
    std::fs::write(folder.path().join("a.replay"), "spawn 16 17\ninput 1 0 0 1 0 0 0\nend 1")
        .unwrap();
    std::fs::write(folder.path().join("d.replay"), "rules ddnet\nspawn 16 17\nend 1").unwrap();
    for (arguments, want) in [
        ("query a.txt line -inf 0 -.5 1e30", "0 -0.5 1e30 -0.5 1e30"),
        ("query a.txt move-box 16 17 0 1 28 28 0", "16 17 0 -0"),
        (
            "query a.txt move-box 16 17 1e30 nan 28 28 0 --json",
            r#"{"query":"move-box","position":[16,17],"velocity":[1e+30,null],"refused":true}"#,
        ),
        ("query a.txt ray 8 8 8 1e9", "hit 8 32 0 -1 0 1"),
        ("query a.txt slide 8 8 8 8 4 99", "12 28 floor"),
        ("query a.txt cell -1 32 --json", r#"{"query":"cell","cell":[-1,1],"tile":"empty"}"#),
        ("simulate a.txt a.replay", "1 0 16 4 0 -3379 0 16 17 -1 1 0"),
        (
            "simulate a.txt a.replay --json",
            r#"{"tick":1,"id":0,"kind":"tee","position":[16,4],"velocity":[0,-13.199219],"deadly":false,"events":["jumped"],"hook":{"state":0,"tip":[16,17],"tee":null},"jump_bits":1}"#,
        ),
        ("query a.txt --rules ddnet hook-line 8 8 8 40", "1 8 32.242424 8 31.272728 0"),
        ("simulate a.txt d.replay", "1 0 16 17 0 0 0 16 17 -1 0 0 0 0 2 0 1 3 0 0 0 0 0 0 0 0 0 0"),
        (
            "simulate a.txt d.replay --json",
            r#"{"tick":1,"id":0,"kind":"tee","position":[16,17],"velocity":[0,0],"deadly":false,"events":[],"hook":{"state":0,"tip":[16,17],"tee":null},"jump_bits":0,"freeze":0,"abilities":[],"jumps":2,"air_jumps":0,"weapon":"gun","weapons":["hammer","gun"],"reload":0,"zone":0,"checkpoint":0,"race":null}"#,
        ),
        ("convert a.txt - --tile-size 8x4", "; tile-size 8x4\nS.\n##"),
    ] {
        assert_eq!(run(folder.path(), arguments, "").1.trim_end(), want, "{arguments}");
    }
    let json = |arguments| {
        serde_json::from_str::<serde_json::Value>(&run(folder.path(), arguments, "").1).unwrap()
    };
    let (info, finding) = (json("info cellar --json"), &json("check cellar --json")["findings"][0]);
    assert_eq!(
        [&info["format"], &info["width"], &info["tiles"]["solid"]].map(ToString::to_string),
        ["\"aseprite\"", "24", "152"]
    );
    assert_eq!(
        ["file", "kind", "column", "row"].map(|key| finding[key].to_string()),
        ["\"cellar\"", "\"missing-collision\"", "17", "3"]
    );
}

#[test]
fn a_new_user_gets_from_the_demo_to_one_layer() {
    let folder = tempfile::tempdir().unwrap();
    let steps = [
        ("demo", 0),
        ("check cellar -o found.png", 1),
        ("rules cellar -o r.toml", 0),
        ("convert cellar c.thit --tile-rules r.toml", 0),
        ("render c.thit -o c.png", 0),
        ("completions bash", 0),
    ];
    for (arguments, status) in steps {
        assert_eq!(run(folder.path(), arguments, "").0, status, "{arguments}");
    }
    assert_eq!(
        run(folder.path(), "convert c.thit -", ""),
        run(folder.path(), "convert cellar -", "")
    );
    for picture in ["tilehit-demo.png", "found.png", "c.png"] {
        assert!(std::fs::read(folder.path().join(picture)).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn check_fixes_drift_in_the_file_itself() {
    let folder = tempfile::tempdir().unwrap();
    let drifted = include_bytes!("../../studio/assets/cellar.aseprite");
    std::fs::write(folder.path().join("a.aseprite"), drifted).unwrap();
    for (arguments, status) in [("check", 1), ("check --fix", 0), ("check", 0)] {
        assert_eq!(run(folder.path(), &format!("{arguments} a.aseprite"), "").0, status);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn errors_name_the_place_and_the_cure() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, input, cause) in [
        (
            "query arena",
            "\u{feff}# note\r\n\r\nPOINT 1 2\r\nline 1 2 3",
            "standard input, line 4: `line` takes 4 numbers",
        ),
        ("query hills point 1 2", "", "pass `--tile-size 32`"),
        ("query arena", "point 1 2\rpoint 1 2\rline", "standard input, line 3"),
        ("query arena stoppers 1 2", "", "needs `--rules ddnet`"),
        ("query arena --rules ddnet move-box 1 2 3 4 5 6 7", "", "X Y VX VY W H EX EY"),
        ("info missing.map", "", "missing.map: "),
        ("convert arena a.tmx", "", "saved as .thit, .txt or .map"),
        ("render arena -o a.txt", "", "must end in .png"),
        ("info cellar --layer Walls", "", "there are \"Map\", \"Collision\""),
    ] {
        let (status, _, message) = run(folder.path(), arguments, input);
        assert!(status == 2 && message.contains(cause), "{arguments}: {message}");
    }
    #[cfg(target_os = "linux")]
    assert!(run(folder.path(), "play", "").2.contains("tilehit render"));
}

#[test]
fn a_program_can_hold_a_conversation_and_hang_up() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilehit"));
    let mut child = command
        .args(["query", "arena"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(questions, "point 0 0").unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), "1");
    drop(answers);
    writeln!(questions, "point 0 0").unwrap();
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_query_about_a_body_that_cannot_be_says_why() {
    for (queries, cause) in [
        ("put 1 8 8 4 4\nremove 1\nmove 1 2 2", "line 3: there is no body 1"),
        ("put 1.5 8 8 4 4", "ID must be a whole number"),
        ("put 1 8 8 -4 4", "a body's position or size is NaN or out of range"),
    ] {
        let (status, _, errors) = run(Path::new("."), "query hills", queries);
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn every_command_knows_a_ddnet_map() {
    let folder = tempfile::tempdir().unwrap();
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/ddnet");
    for name in ["46-everything.map", "46-everything.replay"] {
        std::fs::copy(recorded.join(name), folder.path().join(&name[3..])).unwrap();
    }
    let output = |arguments: &str| {
        let (status, output, errors) = run(folder.path(), arguments, "");
        assert_eq!(status, 0, "{arguments}: {errors}");
        output
    };
    assert!(output("info everything.map").contains(" freeze, "));
    assert!(output("demo everything.map").contains("ran a DDNet tee"));
    output("render everything.map -o a.png --replay everything.replay");
    output("convert everything.map a.thit");
    output("convert a.thit b.map");
    let trace = |level| output(&format!("simulate {level} everything.replay"));
    assert!(trace("a.thit") == trace("everything.map") && trace("b.map") == trace("a.thit"));
}

/// A room of 20 by 10 cells with these three rows in its middle. `#` is wall art with collision,
/// `o` wall art without, and `x` collision on background art.
fn room_with(middle: [&str; 3]) -> String {
    let (wall, floor) = ("####################", "#..................#");
    let rows = [wall, wall, middle[0], middle[1], middle[2], floor, floor, floor, wall, wall];
    let ids = |id_of: fn(char) -> &'static str| {
        rows.concat().chars().map(id_of).collect::<Vec<_>>().join(",")
    };
    format!(
        r#"<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="3" columns="3"/>
<layer name="Art" width="20" height="10"><data encoding="csv">{}</data></layer>
<layer name="Collision" width="20" height="10" visible="0"><data encoding="csv">{}</data></layer></map>"#,
        ids(|letter| if "#o".contains(letter) { "1" } else { "2" }),
        ids(|letter| if "#x".contains(letter) { "3" } else { "0" }),
    )
}

#[test]
fn fix_mends_a_lone_block_and_a_lone_gap_and_a_dry_run_writes_nothing() {
    let floor = "#..................#";
    let drifted = room_with([floor, "#..x..........o....#", floor]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    std::fs::write(&path, &drifted).unwrap();

    let (_, listed, _) = run(folder.path(), "check --fix --dry-run a.tmx", "");
    assert_eq!(listed.lines().filter(|line| line.starts_with("would fix")).count(), 2, "{listed}");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), drifted);

    assert_eq!(run(folder.path(), "check --fix a.tmx", "").0, 0);
    let mended = room_with([floor, "#.............#....#", floor]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), mended);
}

#[test]
fn fix_judges_each_room_of_a_stitched_world_by_itself() {
    let floor = "#..................#";
    let drifted = room_with([floor, "#..x..........o....#", floor]);
    // The second room's art scrolls at another speed, so it says nothing about that room's walls.
    let scrolling = drifted.replace(r#"name="Art""#, r#"name="Art" parallaxx="0.5""#);
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0},
        {"fileName": "b.tmx", "x": 320, "y": 0}], "type": "world"}"#;
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.tmx", &*drifted), ("b.tmx", &*scrolling), ("a.world", world)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }

    run(folder.path(), "check --fix --stitch a.world", "");
    let text_of = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(text_of("a.tmx"), room_with([floor, "#.............#....#", floor]));
    assert_eq!(text_of("b.tmx"), scrolling);
}

#[test]
fn fix_keeps_a_wall_whose_art_is_in_the_next_map() {
    let floor = "#..................#";
    let with_wall = room_with([floor, "#..x...............#", floor]);
    // This tile lies over cell (3, 3) of the map on the left.
    let object = r#"<objectgroup name="Props">
        <object id="1" gid="1" x="-272" y="64" width="16" height="16"/></objectgroup></map>"#;
    let with_art = room_with([floor; 3]).replace("</map>", object);
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0},
        {"fileName": "b.tmx", "x": 320, "y": 0}], "type": "world"}"#;
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.tmx", &*with_wall), ("b.tmx", &*with_art), ("a.world", world)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }

    for options in ["--stitch", "--all-levels", "--level a.tmx"] {
        let (status, ..) = run(folder.path(), &format!("check --fix {options} a.world"), "");
        assert!(status < 2, "{options}");
        assert_eq!(std::fs::read_to_string(folder.path().join("a.tmx")).unwrap(), with_wall);
    }
}

#[test]
fn fix_mends_a_world_whose_maps_lie_on_different_grids() {
    let floor = "#..................#";
    let drifted = room_with([floor, "#..x...............#", floor]);
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0},
        {"fileName": "b.tmx", "x": 325, "y": 3}], "type": "world"}"#;
    let (folder, clean) = (tempfile::tempdir().unwrap(), room_with([floor; 3]));
    for (name, text) in [("a.tmx", &*drifted), ("b.tmx", &*clean), ("a.world", world)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    run(folder.path(), "check --fix --all-levels a.world", "");
    assert_eq!(std::fs::read_to_string(folder.path().join("a.tmx")).unwrap(), clean);
}

#[test]
fn fix_spares_a_linked_marker_whose_wall_only_another_frame_shows() {
    let (folder, sprite) =
        (tempfile::tempdir().unwrap(), include_bytes!("samples/linked.aseprite"));
    std::fs::write(folder.path().join("a.aseprite"), sprite).unwrap();
    for options in ["", " --all-levels"] {
        let (_, findings, _) = run(folder.path(), &format!("check --fix a.aseprite{options}"), "");
        assert!(findings.contains("stray-collision at (8, 5)"), "{findings}");
        assert_eq!(std::fs::read(folder.path().join("a.aseprite")).unwrap(), sprite);
    }
}

#[test]
fn fix_leaves_alone_what_may_be_meant() {
    let (wall, floor, fence) =
        ("####################", "#..................#", "#......x...........#");
    for (what, middle, cells) in [
        ("a fence", [fence, fence, fence], 3),
        ("a block at a wall", ["#.....x............#", floor, floor], 1),
        ("a niche", ["#######o############", floor, floor], 1),
        ("the only doorway", [floor, "#######o############", floor], 1),
        ("a passage", [floor, "##..###ooo##########", floor], 3),
        ("a way out", [wall, floor, "o..................#"], 1),
        ("a habit", [floor, "#..o..........o....#", floor], 2),
        ("a free hand", [floor, "#.x.x.x.x.x.x.x.x.o#", floor], 9),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.tmx");
        std::fs::write(&path, room_with(middle)).unwrap();
        let (status, _, notes) = run(folder.path(), "check --fix a.tmx", "");
        assert!(notes.contains(&format!("may be meant as they are: {cells}")), "{what}: {notes}");
        assert_eq!((status, std::fs::read_to_string(&path).unwrap()), (1, room_with(middle)));
    }
}

#[test]
fn fix_leaves_a_level_alone_in_which_a_third_of_the_collision_differs_from_the_art() {
    // A coloured platform has one tile that is also the level's frame, which the layer doesn't mark.
    let art = format!("{}{}2,3,3,{}0", "2,".repeat(40), "0,".repeat(28), "0,".repeat(28));
    let marks = format!("{}1,1,1,{}0", "0,".repeat(68), "0,".repeat(28));
    let map = format!(
        r#"<map orientation="orthogonal" width="20" height="5" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="3" columns="3"/>
<layer name="Art" width="20" height="5"><data encoding="csv">{art}</data></layer>
<layer name="Collision" width="20" height="5" visible="0"><data encoding="csv">{marks}</data></layer></map>"#
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.tmx"), &map).unwrap();
    let (_, listed, _) = run(folder.path(), "check --fix a.tmx", "");
    assert!(listed.contains("stray-collision at (8, 3)"), "{listed}");
    assert_eq!(std::fs::read_to_string(folder.path().join("a.tmx")).unwrap(), map);
}

#[test]
fn fix_leaves_alone_a_gap_beside_a_point() {
    let floor = "#..................#";
    let point = r#"<objectgroup><object name="secret" x="208" y="48"/></objectgroup></map>"#;
    let map = room_with([floor, "#.............o....#", floor]).replace("</map>", point);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.tmx"), &map).unwrap();
    assert_eq!(run(folder.path(), "check --fix a.tmx", "").0, 1);
    assert_eq!(std::fs::read_to_string(folder.path().join("a.tmx")).unwrap(), map);
}

#[test]
fn fix_leaves_a_door_and_a_rare_marker_alone() {
    // The wall has a gap under an object at (5, 1), and the marker at (8, 4) is not that of the wall.
    let art = format!("{}{}2", "1,".repeat(40), "2,".repeat(79));
    let mut marks = [vec!["3"; 40], vec!["0"; 80]].concat();
    (marks[25], marks[88]) = ("0", "4");
    let marks = marks.join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="20" height="6" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="4" columns="4"/>
<layer name="Art" width="20" height="6"><data encoding="csv">{art}</data></layer>
<layer name="Collision" width="20" height="6" visible="0"><data encoding="csv">{marks}</data></layer>
<objectgroup name="Things"><object id="1" name="exit" x="80" y="16" width="16" height="16"/></objectgroup></map>"#
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.tmx"), &map).unwrap();
    let (_, listed, _) = run(folder.path(), "check --fix a.tmx", "");
    assert!(listed.contains("at (5, 1)") && listed.contains("at (8, 4)"), "{listed}");
    assert_eq!(std::fs::read_to_string(folder.path().join("a.tmx")).unwrap(), map);
}

#[test]
fn fix_leaves_alone_a_cell_that_something_else_explains() {
    let floor = "#..................#";
    let [sound, block, gap] = [floor, "#..x...............#", "#..o...............#"]
        .map(|row| room_with([floor, row, floor]));
    let with_hidden = |map: &str, name: &str| {
        let cells = format!("{}3{}", "0,".repeat(63), ",0".repeat(136));
        let layer = format!(
            r#"<layer name="{name}" width="20" height="10" visible="0"><data encoding="csv">{cells}</data></layer></map>"#
        );
        map.replace("</map>", &layer)
    };
    let statue =
        r#"<imagelayer offsetx="48" offsety="48"><image source="statue.png"/></imagelayer></map>"#;
    for (what, map, rules) in [
        ("a picture", block.replace("</map>", statue), ""),
        ("a door", gap.replace("</map>", statue), ""),
        ("hidden art", with_hidden(&block, "Chest"), ""),
        ("a ladder", with_hidden(&gap, "Ladders"), ""),
        ("a layer of its own", with_hidden(&sound, "Collision 2"), ""),
        (
            "an exception",
            sound.clone(),
            "[[rule]]\ntile = 'solid'\nids = '3'\n[[exception]]\ncell = [3, 3]\ntile = 'solid'",
        ),
        ("a saved edit", sound.clone(), "[[cells]]\ncell = [3, 3]\ntile = 'solid'"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let picture =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../editor/tests/samples/meadow.png");
        std::fs::copy(picture, path("statue.png")).unwrap();
        std::fs::write(path("a.tmx"), &map).unwrap();
        std::fs::write(path("a.tmx.tilehit.toml"), rules).unwrap();
        let (_, listed, notes) = run(folder.path(), "check --fix a.tmx", "");
        assert!(listed.contains("(3, 3)") && !notes.contains("wrote"), "{what}: {listed}{notes}");
        assert_eq!(std::fs::read_to_string(path("a.tmx")).unwrap(), map);
    }
}
