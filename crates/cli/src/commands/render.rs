//! `tilehit render`: draws a level, or a replay in it.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use tilehit::Aabb;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::Rules;
use tilehit_levels::Level;
use tilehit_levels::internal::{lines, read_text};
use tilehit_studio::draw::actors::Trail;
use tilehit_studio::draw::{Mark, Picture, ways};

use super::simulate::{play, read_replay};
use crate::output::{tell, write_picture};
use crate::query::Subject;
use crate::reaching::Reaching;
use crate::reading::{Reading, title};

/// Over five hours of play. A longer replay is drawn up to here.
const MAX_TICKS: u32 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehit render cellar -o cellar.png
  tilehit render arena -o shot.png --query 'laser 112 500 0.8 -0.6'
  tilehit render cellar -o way.png --query 'flow 24 24 12 12 200 120'
  tilehit render meadow -o reach.png --reach
  tilehit render big.map -o run.png --replay run.replay --region 0,0,80,50")]
pub struct Arguments {
    /// The level
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Draw a replay's paths, hooks and shots
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Draw a query and its answer; may be repeated
    #[arg(long)]
    query: Vec<String>,
    /// Draw each query in a file
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,
    /// Draw where a platformer can stand, and which entities it can get to
    #[arg(long)]
    reach: bool,
    /// The game that classic queries agree with
    #[arg(long, value_name = "0.6|0.7|ddnet", default_value_t)]
    rules: Rules,
    /// Draw only these tiles
    #[arg(long, value_name = "COLUMN,ROW,W,H", value_parser = parse_region)]
    region: Option<Region>,
    /// Picture pixels for each of the level's [default: a comfortable size]
    #[arg(long, value_parser = |text: &str| number_in(text, 0.001, 256.0))]
    scale: Option<f32>,
    /// The opacity of the collision, from 0 to 1
    #[arg(long, default_value_t = 0.45, value_parser = |text: &str| number_in(text, 0.0, 1.0))]
    opacity: f32,
    /// Leave the art out
    #[arg(long)]
    no_art: bool,
    #[command(flatten)]
    reaching: Reaching,
    #[command(flatten)]
    reading: Reading,
}

/// A rectangle of tiles.
#[derive(Clone, Copy)]
struct Region {
    column: i32,
    row: i32,
    width: i32,
    height: i32,
}

fn number_in(text: &str, least: f32, most: f32) -> Result<f32, String> {
    match text.trim().parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => Err(format!("it must be from {least} to {most}")),
    }
}

fn parse_region(text: &str) -> Result<Region, &'static str> {
    const USAGE: &str = "write four whole numbers, like 0,0,80,50";
    let mut numbers = Vec::new();
    for part in text.split(',') {
        match part.trim().parse::<i32>() {
            Ok(number) if number.unsigned_abs() < 1 << 20 => numbers.push(number),
            _ => return Err(USAGE),
        }
    }
    match numbers[..] {
        [column, row, width, height] if width > 0 && height > 0 => {
            Ok(Region { column, row, width, height })
        }
        _ => Err(USAGE),
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    arguments.reaching.require(arguments.reach)?;
    let read = if arguments.no_art { Reading::open } else { Reading::open_to_draw };
    let level = read(&arguments.reading, &arguments.path)?;
    let mut picture = Picture::new(&level, title(&arguments.path, &level));
    picture.scale = arguments.scale;
    picture.style.collision = arguments.opacity;
    picture.style.art = !arguments.no_art;
    if let Some(Region { column, row, width, height }) = arguments.region {
        let corner = |cell| level.grid.layout().cell_corner(cell);
        picture.region =
            Aabb::from_corners(corner([column, row]), corner([column + width, row + height]));
    }
    if let Some(path) = &arguments.replay {
        picture.marks.extend(
            trail(&level, &read_replay(path)?).with_context(|| path.display().to_string())?,
        );
    }
    if arguments.reach {
        let searched = arguments.reaching.search(&level, &[]);
        let searched = searched.with_context(|| arguments.path.display().to_string())?;
        let targets = searched.entities.iter().map(|(_, entity)| entity.aabb());
        picture.marks.extend(ways::reach(&searched.reach, searched.size.y, targets));
    }
    let mut subject = Subject::new(&level, arguments.rules)?.for_drawing();
    let mut marks_of = |line: &str| anyhow::Ok(subject.ask(line)?.unwrap_or_default().marks);
    for line in &arguments.query {
        picture.marks.extend(marks_of(line).context("--query")?);
    }
    if let Some(path) = &arguments.queries {
        for (number, line) in (1..).zip(lines(&read_text(path)?)) {
            picture.marks.extend(
                marks_of(line).with_context(|| format!("{}: line {number}", path.display()))?,
            );
        }
    }
    write_picture(&arguments.output, &picture)?;
    Ok(ExitCode::SUCCESS)
}

/// The marks that a whole replay leaves.
pub fn trail(level: &Level, replay: &Replay) -> anyhow::Result<Vec<Mark>> {
    let (mut playback, mut trail) = (play(replay, level)?, Trail::default());
    trail.record(playback.simulation());
    while let Some(simulation) = playback.step() {
        if !trail.record(simulation) || simulation.tick() == MAX_TICKS {
            tell("note", format_args!("the replay is drawn up to tick {}", simulation.tick()));
            break;
        }
    }
    Ok(trail.finish(playback.simulation()))
}
