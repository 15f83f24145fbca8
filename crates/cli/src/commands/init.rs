//! `tilehit init`: writes a game's `tilehit.toml` from the guesses about its levels.

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use tilehit_levels::internal::{GAME_FILE, MeaningRow, folder_of, meaning_rows, printable};
use tilehit_levels::{Layer, Level, Meaning, Options, Topic};

use crate::output::{tell, write_file};
use crate::reading::open_each;

const HEAD: &str = "\
# What the layers of this game's levels mean. It applies to every level in this folder and below.
# A meaning is art, marked (only what says what it is), solid, one-way, death, ladder, water or trigger.
version = 1
";

const TAIL: &str = "
# You can also say:
# class.Thorns = \"death\"
# property.ledge = \"one-way\"
# value.Bridge = \"one-way\"
# spawn = \"Player\"
# lifts = [\"Elevator\"]
# crates = [\"Barrel\"]
# hero.kind = \"platformer\"
# hero.jump_speed = 7
";

#[derive(clap::Args)]
#[command(after_help = "\
The file has today's guesses, each with its reason, and the doubtful ones first. Correct those that are
wrong. It then applies to every level in its folder and below, in every language.

Example:
  tilehit init levels/*.tmx")]
pub struct Arguments {
    /// The game's levels
    #[arg(value_name = "LEVEL", required = true)]
    paths: Vec<PathBuf>,
    /// The file to write, or - to print it [default: tilehit.toml in the folder that holds all the levels]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let mut options = Options::default();
    (options.allow_no_collision, options.skip_images) = (true, true);
    let mut rows = Vec::new();
    for path in &arguments.paths {
        open_each(path, &options, |_, level| {
            let has_walls = level.source.verdicts.iter().any(|verdict| verdict.collides);
            for mut row in meaning_rows(&level) {
                // The file has to make the level open, so its likeliest layer becomes the walls.
                if let Some(instead) = row.instead.filter(|_| !has_walls) {
                    row.reason = format!(
                        "it may be {}, but nothing else in the level is a wall",
                        row.meaning
                    );
                    (row.meaning, row.instead) = (instead, Some(row.meaning));
                }
                if !is_unpainted(&row, &level) {
                    add_row(&mut rows, row);
                }
            }
        })?;
    }
    let text = text_of(&rows);
    let output = match &arguments.output {
        Some(output) if output == Path::new("-") => {
            out.write_all(text.as_bytes())?;
            return Ok(ExitCode::SUCCESS);
        }
        Some(output) => output.clone(),
        None => common_folder(&arguments.paths)?.join(GAME_FILE),
    };
    if output.exists() {
        bail!("{}: it is there already; `-o -` prints what a new one would have", output.display());
    }
    write_file(&output, text.as_bytes())?;
    tell("wrote", output.display());
    let doubts = rows.iter().filter(|row| row.instead.is_some() || row.is_mixed).count();
    if doubts > 0 {
        tell("note", format_args!("check the doubtful guesses at its top: {doubts}"));
    }
    Ok(ExitCode::SUCCESS)
}

/// A layer that is art only because it is empty in one level says nothing about the others.
fn is_unpainted(row: &MeaningRow, level: &Level) -> bool {
    let Topic::Layer(name) = &row.topic else { return false };
    let is_painted = |layer: &Layer| layer.name == *name && layer.painted().next().is_some();
    row.meaning == Meaning::Art
        && row.instead.is_none()
        && !level.layers.iter().any(is_painted)
        && level.entities.iter().all(|entity| entity.layer != *name)
}

/// Adds what one level says of a topic to what the others have said.
fn add_row(rows: &mut Vec<MeaningRow>, row: MeaningRow) {
    let Some(known) = rows.iter_mut().find(|known| known.topic.is_same(&row.topic)) else {
        return rows.push(row);
    };
    let meanings = [known.meaning, row.meaning];
    // Where nothing in a layer is marked, it is the same as art.
    let is_only_unmarked = meanings.contains(&Meaning::Art)
        && meanings.contains(&Meaning::Marked)
        && known.instead.or(row.instead).is_none();
    known.is_mixed |= row.is_mixed;
    if is_only_unmarked
        && [&known.reason, &row.reason].iter().any(|it| it.starts_with("nothing in it"))
    {
        known.meaning = Meaning::Marked;
        known.reason = "some of it says what it is".to_owned();
    } else if known.meaning != row.meaning {
        known.reason =
            format!("it is {} in one level, and {} in another", known.meaning, row.meaning);
        (known.instead, known.is_mixed) = (Some(row.meaning), true);
    } else if known.instead.is_none() && row.instead.is_some() {
        (known.reason, known.instead) = (row.reason, row.instead);
    }
}

fn text_of(rows: &[MeaningRow]) -> String {
    let mut text = HEAD.to_owned();
    let (mixed, rows): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.is_mixed);
    let (doubtful, sure): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| row.instead.is_some());
    let (art, colliding): (Vec<_>, Vec<_>) =
        sure.into_iter().partition(|row| row.meaning == Meaning::Art);
    // A layer of art is only a comment, so that a tile or an object that is marked there later counts.
    for (title, rows, prefix) in [
        ("These guesses are doubtful. Check them.", doubtful, ""),
        ("These are not read the same everywhere, so they are left to the guess.", mixed, "# "),
        ("Collision comes from these.", colliding, ""),
        ("These are art.", art, "# "),
    ] {
        if !rows.is_empty() {
            _ = writeln!(text, "\n# {title}");
        }
        for row in rows {
            _ = writeln!(
                text,
                "{prefix}{}  # {}",
                row.topic.line(row.meaning),
                printable(&row.reason)
            );
        }
    }
    text + TAIL
}

/// The innermost folder that holds all the levels.
fn common_folder(paths: &[PathBuf]) -> anyhow::Result<PathBuf> {
    let real_folder = |path: &PathBuf| {
        let real = path.canonicalize().with_context(|| path.display().to_string())?;
        anyhow::Ok(folder_of(&real).to_owned())
    };
    let mut common = real_folder(&paths[0])?;
    for path in paths {
        let folder = real_folder(path)?;
        while !folder.starts_with(&common) && common.pop() {}
    }
    Ok(common)
}
