use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use serde_json::json;
use tilehit::classic::{Rules, pixel};
use tilehit_characters::Event;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Actor, Character, Command, Kind, Simulation};
use tilehit_characters::tee::NetTee;
use tilehit_levels::files;

use crate::output::{json_vector, tell};
use crate::reading::Reading;

#[derive(clap::Args)]
#[command(after_help = format!("\
After each tick, each character gets a row of integers:
  TICK ID X Y VEL_X*256 VEL_Y*256 HOOK_STATE HOOK_X HOOK_Y HOOKED_TEE JUMP_BITS DEADLY

{}
Example:
  tilehit simulate arena run.replay --json", Replay::GRAMMAR))]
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
    files::read_text(path)?.parse().with_context(|| path.display().to_string())
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (level, replay) =
        (arguments.reading.open_bare(&arguments.path)?, read_replay(&arguments.replay)?);
    if level.grid.classic(Rules::V06).is_err() && replay.spawns().any(|(kind, _)| kind == Kind::Tee)
    {
        tell(
            "note",
            "tees run on a copy of this level with 32 px tiles at (0, 0), and their coordinates are that copy's",
        );
    }
    let mut playback =
        replay.play(level.grid).with_context(|| arguments.replay.display().to_string())?;
    // With no one in it, a run of any length has nothing to print.
    let has_bodies = replay.commands().any(|(_, command)| matches!(command, Command::PutBody(..)));
    let has_output = replay.spawns().next().is_some() || arguments.json && has_bodies;
    while let Some(simulation) = playback.step().filter(|_| has_output) {
        if arguments.json { write_objects(simulation, out) } else { write_rows(simulation, out) }?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Characters other than tees have no hook and no jump bits.
fn integers(actor: &Actor) -> NetTee {
    if let Character::Tee(tee) = actor.character {
        return tee.to_net();
    }
    let position = actor.character.position().to_array().map(pixel);
    NetTee {
        position,
        velocity: (actor.velocity * 256.0).to_array().map(pixel),
        hook_tip: position,
        hooked_tee: -1,
        ..NetTee::default()
    }
}

fn write_rows(simulation: &Simulation, out: &mut impl Write) -> std::io::Result<()> {
    simulation.actors().try_for_each(|actor| {
        let NetTee {
            position: [x, y],
            velocity: [vx, vy],
            hook_state,
            hook_tip: [hx, hy],
            hooked_tee,
            jump_bits,
            ..
        } = integers(&actor);
        let (tick, id, deadly) = (
            simulation.tick(),
            actor.id,
            u8::from(actor.report.events.contains(Event::TouchedDeath)),
        );
        writeln!(
            out,
            "{tick} {id} {x} {y} {vx} {vy} {hook_state} {hx} {hy} {hooked_tee} {jump_bits} {deadly}"
        )
    })
}

fn write_objects(simulation: &Simulation, out: &mut impl Write) -> std::io::Result<()> {
    let tick = simulation.tick();
    for actor in simulation.actors() {
        let mut object = json!({
            "tick": tick,
            "id": actor.id,
            "kind": actor.character.kind().name(),
            "position": json_vector(actor.character.position()),
            "velocity": json_vector(actor.velocity),
            "deadly": actor.report.events.contains(Event::TouchedDeath),
            "events": actor.report.events.iter().map(Event::name).collect::<Vec<_>>(),
        });
        match actor.character {
            Character::Tee(tee) => {
                object["hook"] = json!({ "state": tee.to_net().hook_state, "tip": json_vector(tee.hook.tip), "tee": tee.hook.tee });
                object["jump_bits"] = tee.to_net().jump_bits.into();
            }
            Character::Platformer(platformer) => {
                object["grounded"] = platformer.is_grounded().into()
            }
            _ => {}
        }
        writeln!(out, "{object}")?;
    }
    for (number, body) in simulation.bodies() {
        let (position, size) = (json_vector(body.aabb.center), json_vector(body.aabb.size));
        writeln!(
            out,
            "{}",
            json!({ "tick": tick, "kind": "body", "number": number, "position": position, "size": size })
        )?;
    }
    simulation.segments().try_for_each(|(weapon, segment)| {
        let (from, to) = (json_vector(segment.from), json_vector(segment.to));
        writeln!(out, "{}", json!({ "tick": tick, "kind": weapon.name(), "from": from, "to": to, "hit": segment.hit.is_some() }))
    })
}
