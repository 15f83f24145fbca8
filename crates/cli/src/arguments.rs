//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    check, convert, demo, info, init, play, query, reach, render, restore, rules, simulate,
};

/// Tile collision for 2D games: query, check, convert, draw and play levels.
///
/// Reads Teeworlds and DDNet maps, Aseprite, Tiled, LDtk, CSV, text and .thit files. In place of a
/// file, `meadow`, `arena`, `hills` and `cellar` name the bundled levels.
#[derive(Parser)]
#[command(
    name = "tilehit",
    version,
    after_help = "\
Examples:
  tilehit demo
  tilehit play dungeon.aseprite
  tilehit check levels/*.tmx
  tilehit query dm1.map line 100 100 400 900

Exit status: 0 fine, 1 `check` or `reach` found something, 2 bad arguments or input."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a tee through a level, sum up, and write a picture
    Demo(demo::Arguments),
    /// Describe a level, and say where its collision came from
    Info(info::Arguments),
    /// Write a tilehit.toml that says where a game's collision comes from
    Init(init::Arguments),
    /// Answer a collision query, or one for each line of standard input
    Query(query::Arguments),
    /// Play a replay and print its trace
    Simulate(simulate::Arguments),
    /// Draw a level as a PNG, with a replay or queries over it
    Render(render::Arguments),
    /// Save a level as .thit, .txt or .map
    Convert(convert::Arguments),
    /// Find mistakes in levels
    Check(check::Arguments),
    /// Prove which entities a platformer can get to
    Reach(reach::Arguments),
    /// Write the rules that replace a collision layer
    Rules(rules::Arguments),
    /// Bring back a level as it was before a save
    Restore(restore::Arguments),
    /// Open the window, to play and edit a level
    Play(play::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  tilehit completions bash > ~/.local/share/bash-completion/completions/tilehit"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub fn parse() -> Command {
    // A leading space keeps numbers like `-inf` and `-.5` from passing for options.
    let shield = |argument: OsString| match argument.to_str() {
        Some(word) if word.starts_with('-') && word.parse::<f32>().is_ok() => {
            format!(" {word}").into()
        }
        _ => argument,
    };
    Cli::parse_from(std::env::args_os().map(shield)).command
}

pub fn write_completions(
    shell: clap_complete::Shell,
    out: &mut impl Write,
) -> anyhow::Result<ExitCode> {
    // The generator panics if it can't write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tilehit", &mut script);
    out.write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
