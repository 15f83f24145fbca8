//! `tilehit restore`: brings back a level's files as they were before a save.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use tilehit_levels::internal::printable;
use tilehit_levels::{Disk, KeptVersion};

use crate::output::tell;

#[derive(clap::Args)]
#[command(after_help = "\
Each save keeps what it replaces: the last 10 versions of a level, and 256 MiB for all levels.
A restore does too, so restoring again takes it back. TILEHIT_VERSIONS names another folder for them.

Examples:
  tilehit restore cave.tmx
  tilehit restore cave.tmx --list
  tilehit restore cave.tmx --version 3")]
pub struct Arguments {
    /// The file that was opened and saved
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// List the versions, and change nothing
    #[arg(long, conflicts_with = "version")]
    list: bool,
    /// The version to bring back; 1 is from before the last save
    #[arg(long, value_name = "N", default_value_t = 1)]
    version: usize,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let Arguments { path, list, version } = arguments;
    if *list {
        let versions = KeptVersion::list(&Disk, path)?;
        if versions.is_empty() {
            tell("note", format_args!("{}: no earlier version of it is kept", path.display()));
        }
        for version in versions {
            writeln!(out, "{version}")?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let saved = KeptVersion::restore(&Disk, path, *version)?;
    if saved.files.is_empty() {
        tell("note", "the files are that version already");
    }
    for file in &saved.files {
        writeln!(out, "restored {}", printable(&file.display().to_string()))?;
    }
    for warning in &saved.warnings {
        tell("warning", warning);
    }
    Ok(ExitCode::SUCCESS)
}
