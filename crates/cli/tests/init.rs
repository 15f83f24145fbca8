//! Saying where a game's collision comes from: `tilehit init`, and `--layer` given twice.

mod support;

use std::fs;

use support::run;
use tempfile::TempDir;

fn map(layers: &[(&str, &str)]) -> String {
    let layer = |(name, ids): &(&str, &str)| {
        format!("<layer name='{name}'><data encoding='csv'>{ids}</data></layer>")
    };
    let layers: String = layers.iter().map(layer).collect();
    format!("<map width='3' height='1' tilewidth='8' tileheight='8'>{layers}</map>")
}

/// The first level has no layer that is known for walls, and the second has a doubtful one.
fn game() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("more")).unwrap();
    fs::write(folder.path().join("a.tmx"), map(&[("Sky", "1,1,1"), ("Main stuff", "1,0,0")]))
        .unwrap();
    fs::write(folder.path().join("more/b.tmx"), map(&[("Walls", "1,0,0"), ("Trees", "0,0,1")]))
        .unwrap();
    folder
}

#[test]
fn init_writes_the_guesses_with_the_doubtful_ones_first_and_they_then_hold() {
    let game = game();
    assert_eq!(run(game.path(), "convert a.tmx -", "").0, 2);
    assert!(run(game.path(), "info more/b.tmx", "").2.contains("`layer.Trees = \"solid\"`"));

    assert_eq!(run(game.path(), "init a.tmx more/b.tmx", "").0, 0);
    let text = fs::read_to_string(game.path().join("tilehit.toml")).unwrap();
    let lines = text.lines().filter(|line| line.starts_with("layer."));
    let lines: Vec<_> = lines.map(|line| line.split_once("  # ").unwrap().0).collect();
    let expected =
        [r#"layer."Main stuff" = "solid""#, r#"layer.Trees = "art""#, r#"layer.Walls = "solid""#];
    assert_eq!(lines, expected);
    for level in ["a.tmx", "more/b.tmx"] {
        let (status, rows, notes) = run(game.path(), &format!("convert {level} -"), "");
        assert!(
            status == 0 && rows.ends_with("#..\n") && !notes.contains("warning"),
            "{rows}{notes}"
        );
    }

    let (status, _, error) = run(game.path(), "init a.tmx", "");
    assert!(status == 2 && error.contains("there already"), "{error}");
    assert_eq!(fs::read_to_string(game.path().join("tilehit.toml")).unwrap(), text);
}

#[test]
fn several_layers_can_be_asked_for() {
    let (_, rows, _) = run(game().path(), "convert more/b.tmx - --layer Walls --layer Trees", "");
    assert!(rows.ends_with("#.#\n"), "{rows}");
}

#[test]
fn a_mistake_about_the_hero_gets_its_line() {
    let game = game();
    for (line, cause) in [
        ("kind = 'ghost'", "ghost"),
        ("kind = 'walker'\njump_sped = 3", "jump_sped"),
        ("jump_speed = -3", "must be from"),
    ] {
        let text = format!("[hero]\n{line}");
        fs::write(game.path().join("tilehit.toml"), &text).unwrap();
        let (status, _, error) = run(game.path(), "check more/b.tmx", "");
        let place = format!("line {}", text.lines().count());
        assert!(status == 2 && error.contains(&place) && error.contains(cause), "{error}");
    }
}

#[test]
fn convert_names_the_levels_that_it_leaves_out() {
    let game = game();
    fs::copy(game.path().join("more/b.tmx"), game.path().join("a.tmx")).unwrap();
    let world =
        r#"{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"more/b.tmx","x":24,"y":0}]}"#;
    fs::write(game.path().join("all.world"), world).unwrap();
    let notes =
        |options: &str| run(game.path(), &format!("convert all.world all.thit{options}"), "").2;
    assert!(notes("").contains("1 of its 2 levels are left out (\"more/b.tmx\")"));
    assert!(notes(" --level more/b.tmx").contains("left out (\"a.tmx\")"));
    assert!(!notes(" --stitch").contains("left out"));
}

#[test]
fn init_leaves_to_the_guess_what_one_line_cannot_say() {
    let folder = tempfile::tempdir().unwrap();
    let levels = [
        ("a.tmx", map(&[("Walls", "1,0,0"), ("Coins", "0,1,0")])),
        ("b.tmx", map(&[("Collision", "1,0,0"), ("walls", "1,0,0"), ("coins", "0,1,0")])),
    ];
    for (name, text) in &levels {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let text = run(folder.path(), "init a.tmx b.tmx -o -", "").1;
    assert!(text.contains("\n# layer.Walls = \"solid\"  # it is solid in one level, and art in"));
    assert_eq!(text.to_lowercase().matches("layer.coins").count(), 1, "{text}");
}
