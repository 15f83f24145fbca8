//! Files that must not be misread, and work that must not be lost. Most inputs are in
//! `conformance/levels`.

mod support;

use std::fs;
use std::path::Path;

use support::run;
use tempfile::TempDir;

/// A copy of the inputs, since some commands write beside them.
fn inputs() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/levels");
    for entry in source.read_dir().unwrap().map(Result::unwrap) {
        fs::write(folder.path().join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
    }
    folder
}

#[test]
fn files_are_read_as_they_were_meant() {
    let folder = inputs();
    for (arguments, want) in [
        ("convert ansi-refused-a.txt -", "#.S#\n####\n"),
        ("convert ansi-garbled-a.txt -", "; entity 1 1 Wait…\n"),
        ("convert lone-cr-a.txt -", "; tile-size 16x16\n#..#\n####\n"),
        ("convert setting-ignored-a.txt -", "; tile-size 0.5x0.5\n; outside solid\n"),
        ("convert comment-refused-a.txt -", "#.S#\n####\n"),
        ("convert csv-blank-a.csv -", "...\n...\n###\n"),
        ("convert same-name-a.tmx - --layer Ground", "\n#.#\n"),
        ("convert asked-layer-a.tmx - --layer Ground", "\n#/##\n"),
        ("info slice-frames-a.aseprite --level 1", "spawn      (56, 8)"),
        ("info controls-a.tmx --json", r"door\u009b2J\u202e"),
    ] {
        let (status, output, _) = run(folder.path(), arguments, "");
        assert!(status == 0 && output.contains(want), "{arguments}: {output}");
    }
}

#[test]
fn losses_and_doubts_are_told() {
    let folder = inputs();
    for (arguments, want) in [
        ("convert comment-refused-a.txt -", "line 1 looks like a setting"),
        ("convert narrow-map-a.txt out.map", "needs 2 x 2 tiles"),
        ("convert stdout-notes-a.tmx -", "spawns lose their names"),
        ("convert silent-loss-a.txt silent-loss-a.txt", "the comments are left out"),
        ("render arena -o a.png --scale 256 --region 0,0,40,1", "is shrunk"),
    ] {
        let (status, _, notes) = run(folder.path(), arguments, "");
        assert!(status == 0 && notes.contains(want), "{arguments}: {notes}");
    }
    assert_eq!(run(folder.path(), "render atlas-a.tmx -o a.png", "").2, "");
    let crossed = "<objectgroup name='Collision'><object name='bow'><polygon points='0,0 9,9 9,0 0,9'/></object></objectgroup></map>";
    let map = fs::read_to_string(folder.path().join("warning-cap-a.tmx")).unwrap();
    fs::write(folder.path().join("bow.tmx"), map.replace("</map>", crossed)).unwrap();
    let warnings = run(folder.path(), "info bow.tmx", "").2;
    assert!(warnings.lines().next().unwrap().contains("object 0"), "{warnings}");
    assert!(warnings.lines().last().unwrap().contains("more warnings about art"));
}

#[test]
fn much_drift_is_found_as_a_little_is() {
    let findings = run(inputs().path(), "check much-drift.aseprite", "").1;
    assert_eq!(findings.matches("missing-collision").count(), 28);
}

#[test]
fn damage_and_slips_are_refused() {
    let folder = inputs();
    let mut permissions = fs::metadata(folder.path().join("lone-cr-a.txt")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join("lone-cr-a.txt"), permissions).unwrap();
    fs::write(folder.path().join("ids.csv"), "1,2\n3,4").unwrap();
    for (arguments, want) in [
        ("convert checksum-a.map -", "damaged"),
        ("render art-a.tmx -o ./art-a.png", "the level's own art"),
        ("convert arena lone-cr-a.txt", "read-only"),
        ("convert ids.csv -", "pass `--layer NAME`"),
    ] {
        let (status, _, message) = run(folder.path(), arguments, "");
        assert!(status == 2 && message.contains(want), "{arguments}: {message}");
    }
}

#[test]
fn queries_come_in_utf_16_too() {
    let queries = "\u{feff}point 0 0 # é\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(run(Path::new("."), "query arena", queries.collect::<Vec<_>>()).1, "1\n");
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through_and_a_file_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("target.txt", folder.path().join("link.txt")).unwrap();
    run(folder.path(), "convert arena link.txt", "");
    assert!(
        folder.path().join("link.txt").is_symlink() && folder.path().join("target.txt").is_file()
    );

    fs::write(folder.path().join("a\u{9b}.txt"), "S.\n##").unwrap();
    for command in ["demo", "check", "check --json", "info", "rules"] {
        let (_, output, notes) = run(folder.path(), &format!("{command} a\u{9b}.txt"), "");
        assert!(!(output + &notes).contains('\u{9b}'), "{command}");
    }
}
