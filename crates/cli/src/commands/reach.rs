//! `tilehit reach`: proves which entities a platformer can get to.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use serde_json::json;
use tilehit_levels::internal::printable;

use crate::exit_status::FOUND_SOMETHING;
use crate::output::{Number, json_vector, tell, write_file, write_json};
use crate::reaching::{Reaching, Searched};
use crate::reading::Reading;

#[derive(clap::Args)]
#[command(after_help = "\
A platformer starts at the first spawn. A yes is proved by a replay. A no says only that nothing was
found, with no lifts, doors or keys. A trap is a place to stand from which no way home was found.

Exit status: 0 all were reached, 1 some were not, 2 bad arguments or input.

Examples:
  tilehit reach meadow
  tilehit reach cave.ldtk --agile --only key --replays proofs
  tilehit reach cave.tmx --tune platformer.air_jumps=1 --json")]
pub struct Arguments {
    /// The level
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// Search only for the entities with this name; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Write each proof into this folder, as entity-INDEX.replay or trap-NUMBER.replay
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reaching: Reaching,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let level = arguments.reading.open(&arguments.path)?;
    let searched = arguments.reaching.search(&level, &arguments.only);
    let searched = searched.with_context(|| arguments.path.display().to_string())?;
    if let Some(folder) = &arguments.replays {
        write_replays(&searched, folder)?;
    }
    if arguments.json {
        write_json(out, &to_json(&searched)?)?;
    } else {
        write_lines(&searched, out)?;
    }
    out.flush()?;

    let (reach, listed) = (&searched.reach, searched.entities.len());
    if reach.home.is_none() && reach.is_exhausted {
        tell(
            "note",
            "the platformer never lands if no key is held, so it has no home to come back to",
        );
    }
    let (reached, traps) = (reach.targets.iter().flatten().count(), reach.traps.len());
    tell(
        "searched",
        format_args!("reached {reached} of {listed}, traps {traps}, {}", searched.effort()),
    );
    Ok(if reached == listed { ExitCode::SUCCESS } else { FOUND_SOMETHING.into() })
}

fn write_lines(searched: &Searched, out: &mut impl Write) -> std::io::Result<()> {
    let place = |point: tilehit::Vec2| format!("at ({}, {})", Number(point.x), Number(point.y));
    for ((index, entity), proof) in searched.entities.iter().zip(&searched.reach.targets) {
        let verdict = match proof {
            None => "not reached".to_owned(),
            Some(proof) if proof.returns => {
                format!("reached at tick {}, with a way home", proof.tick)
            }
            Some(proof) => format!("reached at tick {}, but no way home was found", proof.tick),
        };
        let name = printable(&format!("{:.200}", entity.name));
        writeln!(out, "entity {index} {name} {}: {verdict}", place(entity.position))?;
    }
    for (number, trap) in (1..).zip(&searched.reach.traps) {
        writeln!(out, "trap {number} {}: no way home was found", place(trap.position))?;
    }
    Ok(())
}

fn to_json(searched: &Searched) -> anyhow::Result<serde_json::Value> {
    let (reach, mut entities, mut traps) = (&searched.reach, Vec::new(), Vec::new());
    for ((index, entity), proof) in searched.entities.iter().zip(&reach.targets) {
        let replay = proof.as_ref().map(|proof| searched.replay_of(&proof.inputs)).transpose()?;
        entities.push(json!({
            "index": index,
            "name": entity.name,
            "reached": proof.is_some(),
            "tick": proof.as_ref().map(|proof| proof.tick),
            "returns": proof.as_ref().is_some_and(|proof| proof.returns),
            "replay": replay.map(|replay| replay.to_string()),
        }));
    }
    for trap in &reach.traps {
        let replay = searched.replay_of(&trap.inputs)?.to_string();
        traps.push(json!({ "position": json_vector(trap.position), "replay": replay }));
    }
    Ok(json!({
        "spawn": json_vector(searched.spawn),
        "steps": reach.steps,
        "exhausted": reach.is_exhausted,
        "entities": entities,
        "traps": traps,
    }))
}

/// The files are named by numbers, since a name from a level could be any path.
fn write_replays(searched: &Searched, folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("can't make {}", folder.display()))?;
    let write = |name: String, inputs| {
        write_file(&folder.join(name), searched.replay_of(inputs)?.to_string().as_bytes())
    };
    for ((index, _), proof) in searched.entities.iter().zip(&searched.reach.targets) {
        if let Some(proof) = proof {
            write(format!("entity-{index}.replay"), &proof.inputs)?;
        }
    }
    for (number, trap) in (1..).zip(&searched.reach.traps) {
        write(format!("trap-{number}.replay"), &trap.inputs)?;
    }
    Ok(())
}
