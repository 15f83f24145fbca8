//! `tilehit demo`: runs a tee through a level, sums up, and writes a picture.

mod bot;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use tilehit::classic::Classic;
use tilehit::{Aabb, Vec2};
use tilehit_characters::Event;
use tilehit_characters::internal::tee_grid;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Command, Kind, Rules, Simulation};
use tilehit_levels::Level;
use tilehit_levels::internal::printable;
use tilehit_studio::draw::{Figure, Ink, Mark, Picture, marks};
use tilehit_studio::game::{likely_rules, map_of, position_for, spawn_point};

use super::render::trail;
use super::simulate::play;
use crate::output::write_picture;
use crate::reading::{Reading, title};

const LINES: u8 = 9;
const BOX_TICKS: u32 = 70;
/// A level with more tiles than this a side is drawn only around the action.
const MAX_WHOLE_SIDE: u32 = 100;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tilehit demo\n  tilehit demo dm1.map -o dm1.png")]
pub struct Arguments {
    /// The level
    #[arg(value_name = "LEVEL", default_value = "arena")]
    path: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png", default_value = "tilehit-demo.png")]
    output: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let level = arguments.reading.open(&arguments.path)?;
    let simulation = Simulation::new(map_of(&level, likely_rules(&level))?)?;
    let map = tee_grid(&simulation).classic(simulation.rules().classic())?;
    let spawn = spawn_point(&level);
    let start = position_for(&simulation, Kind::Tee, spawn);
    let mut picture = Picture::new(&level, title(&arguments.path, &level));
    writeln!(out, "{}\nFrom the spawn at {spawn}:", picture.title)?;

    let mut action = Vec::new();
    let hits = trace_lines(&map, start, &mut action);
    writeln!(out, "  traced {LINES} lines, of which {hits} hit a wall")?;
    let bounces = throw_box(&map, start, &mut action);
    writeln!(out, "  threw a box, which bounced {bounces} times in {BOX_TICKS} ticks")?;
    action.iter_mut().for_each(|mark| *mark = mark.map(|point| simulation.tee_to_level(point)));
    let replay = bot::replay(&simulation, start)?;
    let tee = if replay.rules() == Rules::Ddnet { "a DDNet tee" } else { "a tee" };
    writeln!(out, "  ran {tee} for {}", summary(&level, &replay)?)?;
    action.extend(trail(&level, &replay)?);

    if level.grid.size().into_iter().any(|side| side > MAX_WHOLE_SIDE) {
        picture.region = around(&action, &level).unwrap_or(picture.region);
    }
    picture.marks.extend(action);
    write_picture(&arguments.output, &picture)?;
    writeln!(
        out,
        "Wrote {}. To play the level yourself: tilehit play {}",
        printable(&arguments.output.to_string_lossy()),
        printable(&arguments.path.to_string_lossy())
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Traces a fan of lines, and adds their marks. Returns how many of them hit a wall.
fn trace_lines(map: &Classic, start: Vec2, action: &mut Vec<Mark>) -> usize {
    let mut hits = 0;
    for number in 0..LINES {
        let (sin, cos) = (std::f32::consts::TAU * f32::from(number) / f32::from(LINES)).sin_cos();
        let end = start + Vec2::new(sin, -cos) * 300.0;
        if let Some(hit) = map.intersect_line(start, end) {
            action.push(Ink::LINE.mark(Figure::Line([start, hit.position])));
            action.extend(marks::line_hit(hit));
            hits += 1;
        } else {
            action.push(Ink::LINE.mark(Figure::Line([start, end])));
        }
    }
    hits
}

/// Throws a bouncy box under gravity, and adds its marks. Returns how often it bounced.
fn throw_box(map: &Classic, start: Vec2, action: &mut Vec<Mark>) -> usize {
    let mut aabb = Aabb::new(start, [14.0; 2]);
    let mut velocity = Vec2::new(5.0, -11.0);
    let mut bounces = 0;
    for tick in 0..BOX_TICKS {
        let falling = velocity + Vec2::new(0.0, 0.7);
        let moved = map.move_box(aabb, falling, 0.7);
        aabb.center = moved.position;
        velocity = moved.velocity;
        if velocity != falling {
            bounces += 1;
        }
        if tick % 4 == 0 {
            action.push(Ink::BOX.mark(Figure::Frame(aabb)));
        }
    }
    bounces
}

fn summary(level: &Level, replay: &Replay) -> anyhow::Result<String> {
    let (mut playback, mut distance, mut events) = (play(replay, level)?, 0.0, Vec::new());
    while let Some(tee) = playback.step().and_then(|simulation| simulation.actor(0)) {
        distance += tee.velocity.length();
        events.extend(tee.report.events.iter());
    }
    let count = |wanted: &[Event]| events.iter().filter(|event| wanted.contains(event)).count();
    let (jumps, swings) =
        (count(&[Event::Jumped, Event::AirJumped]), count(&[Event::HookAttached]));
    let shots = replay
        .commands()
        .filter(|(_, command)| matches!(command, Command::Fire(..) | Command::FireKey(_, true)))
        .count();
    Ok(format!(
        "{} ticks and {:.0} tiles, with {jumps} jumps, {swings} swings and {shots} shots",
        replay.ticks(),
        distance / 32.0
    ))
}

/// The part of the level round the tee's path.
fn around(action: &[Mark], level: &Level) -> Option<Aabb> {
    let path = action.iter().filter(|mark| [Ink::PATH, Ink::LINE].contains(&mark.ink()));
    let bounds = Aabb::around(path.flat_map(|mark| mark.corners()))?;
    let margin = level.grid.layout().tile_size() * 8.0;
    Some(Aabb::new(bounds.center, bounds.size + margin * 2.0))
}
