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

/// A Tiled map of 30 x 24 cells of grass, with more layers over it. Tiles 1 to 4 are small, and
/// tile 5 is twice as wide and high as a cell.
fn meadow_with(layers: &[String]) -> String {
    let grass = tile_layer("name=\"Grass\"", 1, |_, _| true);
    format!(
        r#"<map orientation="orthogonal" width="30" height="24" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="grass" tilewidth="16" tileheight="16" tilecount="2" columns="2"/>
<tileset firstgid="3" name="brick" tilewidth="16" tileheight="16" tilecount="2" columns="2"/>
<tileset firstgid="5" name="tree" tilewidth="32" tileheight="32" tilecount="1" columns="1"/>
{grass}{}</map>"#,
        layers.concat()
    )
}

fn tile_layer(attributes: &str, id: u32, is_painted: impl Fn(u32, u32) -> bool) -> String {
    let cell = |index: u32| if is_painted(index % 30, index / 30) { id } else { 0 }.to_string();
    let cells = (0..30 * 24).map(cell).collect::<Vec<_>>().join(",");
    format!(
        r#"<layer {attributes} width="30" height="24"><data encoding="csv">{cells}</data></layer>"#
    )
}

#[test]
fn fixing_leaves_a_correct_level_alone() {
    let border = |column, row| column == 0 || column == 29 || row == 0 || row == 23;
    let under_tree = |column, row| (4..6).contains(&column) && (4..6).contains(&row);
    let hidden_markers = r#"name="Collision" visible="0""#;
    let wall_art = tile_layer(r#"name="Hedge""#, 2, border);
    let markers = tile_layer(hidden_markers, 3, |x, y| border(x, y) || under_tree(x, y));
    let tree_object = r#"<objectgroup name="Props"><object id="1" gid="5" x="64" y="96" width="32" height="32"/></objectgroup>"#;
    let levels = [
        ("walls with a tileset of their own", vec![tile_layer(r#"name="Walls""#, 3, border)]),
        ("a collision layer that is the art", vec![tile_layer(r#"name="Collision""#, 3, border)]),
        ("an invisible fence", vec![tile_layer(hidden_markers, 3, border)]),
        ("a tile object", vec![wall_art.clone(), tree_object.to_owned(), markers.clone()]),
        (
            "a large tile",
            vec![
                wall_art.clone(),
                tile_layer(r#"name="Trees""#, 5, |x, y| (x, y) == (4, 5)),
                markers,
            ],
        ),
        (
            "bushes in a second collision layer",
            vec![
                wall_art,
                tile_layer(hidden_markers, 3, border),
                tile_layer(r#"name="Solid""#, 4, under_tree),
            ],
        ),
    ];
    for (name, layers) in levels {
        let folder = tempfile::tempdir().unwrap();
        let map = meadow_with(&layers);
        fs::write(folder.path().join("a.tmx"), &map).unwrap();
        let (status, output, _) = run(folder.path(), "check --fix a.tmx", "");
        assert!(status == 0 && !output.contains("fixed"), "{name}: {output:.400}");
        assert!(fs::read_to_string(folder.path().join("a.tmx")).unwrap() == map, "{name}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "{name} got a rules file");
    }
}

#[test]
fn fixing_takes_out_a_marker_that_no_art_explains() {
    let border = |column, row| column == 0 || column == 29 || row == 0 || row == 23;
    let map = |stray: bool| {
        let is_marked = |column, row| border(column, row) || stray && (column, row) == (9, 9);
        meadow_with(&[
            tile_layer(r#"name="Hedge""#, 2, border),
            tile_layer(r#"name="Collision""#, 3, is_marked),
        ])
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.tmx"), map(true)).unwrap();
    let (status, output, _) = run(folder.path(), "check --fix a.tmx", "");
    assert!(status == 0 && output.contains("stray-collision at (9, 9)"), "{output}");
    assert_eq!(fs::read_to_string(folder.path().join("a.tmx")).unwrap(), map(false));
}
