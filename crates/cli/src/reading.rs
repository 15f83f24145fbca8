//! Opening the level that a command is given.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use clap::{Args, ValueEnum};
use tilehit::{ErrorKind, Outside};
use tilehit_levels::internal::{self, list, parse_tile_size, printable};
use tilehit_levels::{Ids, Level, Options, TileRules};
use tilehit_studio::bundled;
use tilehit_studio::game::Hero;

use crate::output::tell;

const COLLISION_HINT: &str = "`tilehit init LEVEL` writes that file; or pass `--layer NAME` for each layer whose painted cells are walls, and `--solid IDS` if only some of its tiles are";

/// How to read a level. Every command that reads one takes these.
#[derive(Args)]
#[command(next_help_heading = "Reading the level")]
pub struct Reading {
    /// Which level of an LDtk project, map of a Tiled world, or frame of an Aseprite file [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Join that level and the others of its world and depth into one
    #[arg(long)]
    stitch: bool,
    /// The layers of this name are the collision; give it again for each further name
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// Which tile ids are solid: like 1-12,40, or `any` for each painted cell
    #[arg(long, value_name = "any|IDS")]
    solid: Option<Ids>,
    /// A TOML file that says which tiles are of which kind; `tilehit rules` writes one
    #[arg(long, value_name = "FILE", conflicts_with = "solid")]
    pub tile_rules: Option<PathBuf>,
    /// Where colliding tiles get their shape: from the editor, or also from their opaque pixels
    #[arg(long, value_name = "drawn|pixels", hide_possible_values = true, default_value = "drawn")]
    shapes: Shapes,
    /// Scale the level to this tile size
    #[arg(long, value_name = "W[xH]", value_parser = parse_tile_size)]
    tile_size: Option<[f32; 2]>,
    /// What lies beyond the border [default: clamp for .map files, else empty]
    #[arg(long, value_name = "empty|solid|clamp")]
    outside: Option<Outside>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Shapes {
    Drawn,
    Pixels,
}

impl Reading {
    pub fn options(&self) -> anyhow::Result<Options> {
        let mut options = Options::default();
        options.level = self.level.clone();
        options.stitch = self.stitch;
        options.tile_size = self.tile_size;
        options.shapes_from_pixels = self.shapes == Shapes::Pixels;
        options.outside = self.outside;
        options.rules = self
            .tile_rules
            .as_ref()
            .map(TileRules::open)
            .transpose()?
            .or(self.solid.clone().map(TileRules::solid));
        match &self.layer[..] {
            [] => {}
            [only] => options.layer = Some(only.clone()),
            names => options.rules = Some(options.rules.unwrap_or_default().with_layers(names)),
        }
        Ok(options)
    }

    /// Says which levels of a project are left out, if only one of them has been read.
    pub fn levels_left_out(&self, level: &Level) -> Option<String> {
        let all = &level.source.levels;
        let is_read = |name: &String| {
            level.source.level.as_ref() == Some(name)
                || level.rooms().iter().any(|it| it.name == *name)
        };
        let left_out: Vec<&str> =
            all.iter().filter(|name| !is_read(name)).map(String::as_str).collect();
        let cure = if self.stitch {
            "they are of another world or depth"
        } else {
            "`--level NAME` chooses one, and `--stitch` joins those of a world"
        };
        (!left_out.is_empty()).then(|| {
            format!(
                "{} of its {} levels are left out ({}); {cure}",
                left_out.len(),
                all.len(),
                list(left_out)
            )
        })
    }

    /// Reads a level with its pictures.
    pub fn open(&self, path: &Path) -> anyhow::Result<Level> {
        open(path, &self.options()?)
    }

    /// The same, and a `.map` with its art too.
    pub fn open_to_draw(&self, path: &Path) -> anyhow::Result<Level> {
        let mut options = self.options()?;
        options.all_art = true;
        open(path, &options)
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
        .unwrap_or_else(|| Level::open_with(path, options))
        .map_err(with_hint)?;
    tell_warnings(path, &level);
    check_hero(path, &level)?;
    Ok(level)
}

/// [`open`] for each level of a file, with its name if it has one.
pub fn open_each(
    path: &Path,
    options: &Options,
    mut each: impl FnMut(Option<&str>, Level),
) -> anyhow::Result<()> {
    if bundled_name(path).is_some() {
        each(None, open(path, options)?);
        return Ok(());
    }
    let mut hero = Ok(());
    let each = |name: Option<&str>, level| {
        tell_warnings(path, &level);
        if hero.is_ok() {
            hero = check_hero(path, &level);
        }
        each(name, level);
    };
    internal::open_each(path, options, each).map_err(with_hint)?;
    hero
}

/// Reading a level doesn't know the characters, so a mistake in the table `[hero]` is found here.
fn check_hero(path: &Path, level: &Level) -> anyhow::Result<()> {
    if !level.source.game.hero.is_empty() {
        Hero::of(level).map_err(|why| anyhow!("{}: {why}", path.display()))?;
    }
    Ok(())
}

fn tell_warnings(path: &Path, level: &Level) {
    for warning in &level.source.warnings {
        tell("warning", format_args!("{}: {warning}", path.display()));
    }
}

/// The libraries know no options, so the one that helps is named here.
fn with_hint(error: tilehit_levels::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::UnclearCollision => anyhow!("{error}; {COLLISION_HINT}"),
        _ => error.into(),
    }
}

/// A level's name for the top of a picture.
pub fn title(path: &Path, level: &Level) -> String {
    let ([columns, rows], tile) = (level.grid.size(), level.grid.layout().tile_size());
    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
    format!("{name}: {columns} x {rows} tiles of {} x {} px", tile.x, tile.y)
}
