//! `tilehit rules`: learns a rules file from a level.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use tilehit_levels::TileRules;
use tilehit_levels::internal::MAX_FILE_BYTES;

use crate::output::{require_extension, tell, write_file};
use crate::reading::Reading;

#[derive(clap::Args)]
#[command(after_help = "\
Each art tile gets the collision that it has most often, and the cells that differ are listed as
exceptions. Delete those that are mistakes; then the collision layer can go.

Example:
  tilehit rules cellar -o cellar.toml
  tilehit play cellar --tile-rules cellar.toml")]
pub struct Arguments {
    /// A level with art and collision
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// The art layer [default: the one that needs fewest exceptions]
    #[arg(long, value_name = "NAME")]
    art: Option<String>,
    /// The TOML file to write [default: print it]
    #[arg(short, long, value_name = "OUT.toml")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let level = arguments.reading.open_bare(&arguments.path)?;
    let rules = TileRules::learn(&level, arguments.art.as_deref())
        .with_context(|| arguments.path.display().to_string())?;
    if level.grid.outlines().next().is_some() {
        tell(
            "note",
            "the rules give the level's outlines as whole tiles; add a `shape` to a rule for an exact one",
        );
    }
    let Some(output) = &arguments.output else {
        write!(out, "{rules}")?;
        return Ok(ExitCode::SUCCESS);
    };
    require_extension(output, "toml")?;
    let text = rules.to_string();
    if text.len() as u64 > MAX_FILE_BYTES {
        bail!("the rules would be larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    }
    write_file(output, text.as_bytes())?;
    for (cell, tile) in rules.exceptions() {
        writeln!(out, "exception at {cell}: {tile}")?;
    }
    tell("note", format_args!("use the rules with `--tile-rules {}`", output.display()));
    Ok(ExitCode::SUCCESS)
}
