//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use tilehit::Outside;
use tilehit_levels::{Ids, Level, Options, TileRules, files};
use tilehit_studio::bundled;

use crate::commands::{check, convert, demo, info, play, query, render, rules, simulate};
use crate::output::tell;

/// Tile collision for 2D games: query, check, convert, draw and play levels.
///
/// Reads Teeworlds and DDNet maps, Aseprite, Tiled, LDtk, CSV, text and .thit files. In place of a
/// file, `arena`, `hills` and `cellar` name the bundled levels.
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

Exit status: 0 fine, 1 `check` found something, 2 bad arguments or input."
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
    /// Write the rules that replace a collision layer
    Rules(rules::Arguments),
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

/// How to read a level. Every command that reads one takes these.
#[derive(Args)]
#[command(next_help_heading = "Reading the level")]
pub struct Reading {
    /// Which level of an LDtk project, or frame of an Aseprite file [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The layer that collision comes from
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// Which tile ids are solid: like 1-12,40, or `any` for each painted cell
    #[arg(long, value_name = "any|IDS")]
    solid: Option<Ids>,
    /// A TOML file that says which tiles are of which kind; `tilehit rules` writes one
    #[arg(long, value_name = "FILE", conflicts_with = "solid")]
    pub tile_rules: Option<PathBuf>,
    /// Scale the level to this tile size
    #[arg(long, value_name = "W[xH]", value_parser = files::parse_tile_size)]
    tile_size: Option<[f32; 2]>,
    /// What lies beyond the border [default: clamp for .map files, else empty]
    #[arg(long, value_name = "empty|solid|clamp")]
    outside: Option<Outside>,
}

impl Reading {
    pub fn options(&self) -> anyhow::Result<Options> {
        let mut options = Options::default();
        (options.level, options.layer) = (self.level.clone(), self.layer.clone());
        (options.tile_size, options.outside) = (self.tile_size, self.outside);
        options.rules = self
            .tile_rules
            .as_ref()
            .map(TileRules::open)
            .transpose()?
            .or(self.solid.clone().map(TileRules::solid));
        Ok(options)
    }

    /// Reads a level with its pictures.
    pub fn open(&self, path: &Path) -> anyhow::Result<Level> {
        open(path, &self.options()?)
    }

    /// Reads a level for its collision alone.
    pub fn open_bare(&self, path: &Path) -> anyhow::Result<Level> {
        let mut options = self.options()?;
        options.skip_images = true;
        open(path, &options)
    }
}

/// The name of a bundled level, if the path is one and no file.
pub fn bundled_name(path: &Path) -> Option<&'static str> {
    bundled::LEVELS
        .iter()
        .map(|&(name, _)| name)
        .find(|name| path == Path::new(name) && !path.is_file())
}

/// Reads a file or a bundled level, and passes its warnings on.
pub fn open(path: &Path, options: &Options) -> anyhow::Result<Level> {
    let level = bundled_name(path)
        .and_then(|name| bundled::open(name, options))
        .unwrap_or_else(|| Level::open_with(path, options))?;
    for warning in &level.source.warnings {
        tell("warning", format_args!("{}: {warning}", path.display()));
    }
    Ok(level)
}

/// A level's name for the top of a picture.
pub fn title(path: &Path, level: &Level) -> String {
    let ([columns, rows], tile) = (level.grid.size(), level.grid.layout().tile_size());
    let name = files::printable(&path.file_name().unwrap_or_default().to_string_lossy());
    format!("{name}: {columns} x {rows} tiles of {} x {} px", tile.x, tile.y)
}
