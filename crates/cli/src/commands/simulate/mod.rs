//! `tilehit simulate`: plays a replay, and prints what happens.

mod objects;
mod rows;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use tilehit_characters::internal::REPLAY_GRAMMAR;
use tilehit_characters::replay::{Playback, Replay};
use tilehit_characters::simulation::{Command, Kind};
use tilehit_levels::Level;
use tilehit_levels::internal::read_text;
use tilehit_studio::game::map_of;

use crate::output::tell;
use crate::reading::Reading;

#[derive(clap::Args)]
#[command(after_help = format!("\
After each tick, each character gets a row of integers:
  TICK ID X Y VEL_X*256 VEL_Y*256 HOOK_STATE HOOK_X HOOK_Y HOOKED_TEE JUMP_BITS DEADLY
Under `rules ddnet` it goes on:
  FREEZE FLAGS JUMPS AIR_JUMPS WEAPON WEAPONS RELOAD SHOTS SHOT_X SHOT_Y TUNE_ZONE SWITCHES_OFF
  CHECKPOINT RACE START_TICK TIME_CHECKPOINT

{}
Example:
  tilehit simulate arena run.replay --json", REPLAY_GRAMMAR))]
pub struct Arguments {
    /// The level
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// The replay
    replay: PathBuf,
    /// Print an object for each character, body and shot, with exact positions and events
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn read_replay(path: &Path) -> anyhow::Result<Replay> {
    read_text(path)?.parse().with_context(|| path.display().to_string())
}

/// Sets a replay up in a level, under the replay's rules.
pub fn play<'a>(replay: &'a Replay, level: &Level) -> anyhow::Result<Playback<'a>> {
    Ok(replay.play(map_of(level, replay.rules())?)?)
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (level, replay) =
        (arguments.reading.open_bare(&arguments.path)?, read_replay(&arguments.replay)?);
    if level.grid.classic(replay.rules().classic()).is_err()
        && replay.spawns().any(|(kind, _)| kind == Kind::Tee)
    {
        tell(
            "note",
            "tees run on a copy of this level with 32 px tiles at (0, 0), and their coordinates are that copy's",
        );
    }
    let mut playback =
        play(&replay, &level).with_context(|| arguments.replay.display().to_string())?;
    // With no one in it, a run of any length has nothing to print.
    let has_bodies = replay.commands().any(|(_, command)| matches!(command, Command::PutBody(..)));
    let has_output = replay.spawns().next().is_some() || arguments.json && has_bodies;
    if !has_output {
        return Ok(ExitCode::SUCCESS);
    }
    while let Some(simulation) = playback.step() {
        if arguments.json {
            objects::write(simulation, out)?;
        } else {
            rows::write(simulation, out)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
