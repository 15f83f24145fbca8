//! Writing the lines of a replay.

use core::fmt;

use tilehit::{Aabb, Cell, Vec2};

use super::Replay;
use super::names::{ROLES, selections};
use crate::Input;
use crate::platformer::Platform;
use crate::simulation::{Command, Kind, Prop, Rules};

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.version > 1 {
            writeln!(f, "version {}", self.version)?;
        }
        if self.rules != Rules::V06 {
            writeln!(f, "rules {}", self.rules)?;
        }
        if let Some([state, stream]) = self.seed {
            writeln!(f, "seed {state} {stream}")?;
        }
        for (kind, Vec2 { x, y }) in self.spawns() {
            match kind {
                Kind::Tee => writeln!(f, "spawn {x} {y}")?,
                _ => writeln!(f, "spawn {x} {y} {kind}")?,
            }
        }
        for (tick, command) in self.commands() {
            write_command(f, tick, command)?;
            writeln!(f)?;
        }
        writeln!(f, "end {}", self.ticks)
    }
}

fn write_command(f: &mut fmt::Formatter<'_>, tick: u32, command: Command) -> fmt::Result {
    match command {
        Command::Spawn { id, kind, position: Vec2 { x, y } } => {
            write!(f, "respawn {tick} {id} {x} {y} {kind}")
        }
        Command::Remove(id) => write!(f, "remove {tick} {id}"),
        Command::Input(id, input) => {
            write!(f, "input {tick} {id} ")?;
            write_input(f, input)
        }
        Command::Fire(id, weapon) => write!(f, "fire {tick} {id} {weapon}"),
        Command::Launch(id, Vec2 { x, y }) => write!(f, "launch {tick} {id} {x} {y}"),
        Command::Knock(id, Vec2 { x, y }, ticks) => write!(f, "knock {tick} {id} {x} {y} {ticks}"),
        Command::Dash(id, Vec2 { x, y }, ticks) => write!(f, "dash {tick} {id} {x} {y} {ticks}"),
        Command::Push(id, Vec2 { x, y }) => write!(f, "push {tick} {id} {x} {y}"),
        Command::Tune(setting, value) => match setting.choices().nth(value as usize) {
            Some(choice) => write!(f, "tune {tick} {setting} {choice}"),
            None => write!(f, "tune {tick} {setting} {value}"),
        },
        Command::SetTile(Cell { column, row }, tile) => {
            write!(f, "tile {tick} {column} {row} {tile}")
        }
        Command::AddPlatform(Platform { aabb, motion, one_way }, period) => {
            write!(f, "platform {tick} ")?;
            write_box(f, aabb)?;
            write!(f, " {} {} {period}", motion.x, motion.y)?;
            if one_way {
                write!(f, " one-way")?;
            }
            Ok(())
        }
        Command::PutBody(number, prop) => {
            write!(f, "body {tick} {number} ")?;
            write_prop(f, prop)
        }
        Command::RemoveBody(number) => write!(f, "remove-body {tick} {number}"),
        Command::FireKey(id, is_down) => write!(f, "trigger {tick} {id} {}", u8::from(is_down)),
        Command::Select(id, selection) => {
            let (_, name) =
                selections().find(|&(known, _)| known == selection).ok_or(fmt::Error)?;
            write!(f, "select {tick} {id} {name}")
        }
        Command::Give(id, weapon) => write!(f, "give {tick} {id} {weapon}"),
    }
}

/// Writes the keys, and leaves out the optional words at the end that are 0.
fn write_input(f: &mut fmt::Formatter<'_>, input: Input) -> fmt::Result {
    let direction = input.direction.signum();
    let (jump, hook) = (u8::from(input.jump), u8::from(input.hook));
    let [aim_x, aim_y] = input.aim;
    write!(f, "{direction} {jump} {hook} {aim_x} {aim_y}")?;
    let has_effort = input.effort != [0, 0];
    if input.vertical != 0 || has_effort {
        write!(f, " {}", input.vertical.signum())?;
    }
    if has_effort {
        let [x, y] = input.effort.map(|percent| percent.min(100));
        write!(f, " {x} {y}")?;
    }
    Ok(())
}

fn write_prop(f: &mut fmt::Formatter<'_>, prop: Prop) -> fmt::Result {
    let (_, role) = ROLES.into_iter().find(|&(role, _)| role == prop.role).ok_or(fmt::Error)?;
    write!(f, "{role} ")?;
    write_box(f, prop.aabb)?;
    write!(f, " {}", prop.kind)?;
    if prop.motion != Vec2::ZERO || prop.period != 0 {
        write!(f, " {} {} {}", prop.motion.x, prop.motion.y, prop.period)?;
    }
    Ok(())
}

fn write_box(f: &mut fmt::Formatter<'_>, Aabb { center, size }: Aabb) -> fmt::Result {
    write!(f, "{} {} {} {}", center.x, center.y, size.x, size.y)
}
