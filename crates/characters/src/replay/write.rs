//! Writing the lines of a replay.

use core::fmt;

use tilehit::{Aabb, Cell, Vec2};

use super::Replay;
use super::read::{ROLES, selections};
use crate::Input;
use crate::platformer::Platform;
use crate::simulation::{Command, Kind, Prop, Rules};

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        Command::Input(id, Input { direction, vertical, jump, hook, aim: [x, y], effort }) => {
            let (direction, jump, hook) = (direction.signum(), u8::from(jump), u8::from(hook));
            write!(f, "input {tick} {id} {direction} {jump} {hook} {x} {y}")?;
            match (vertical.signum(), effort.map(|percent| percent.min(100))) {
                (0, [0, 0]) => Ok(()),
                (vertical, [0, 0]) => write!(f, " {vertical}"),
                (vertical, [x, y]) => write!(f, " {vertical} {x} {y}"),
            }
        }
        Command::Fire(id, weapon) => write!(f, "fire {tick} {id} {weapon}"),
        Command::Tune(setting, value) => match setting.choices().nth(value as usize) {
            Some(choice) => write!(f, "tune {tick} {setting} {choice}"),
            None => write!(f, "tune {tick} {setting} {value}"),
        },
        Command::SetTile(Cell { column, row }, tile) => {
            write!(f, "tile {tick} {column} {row} {tile}")
        }
        Command::AddPlatform(Platform { aabb: Aabb { center, size }, motion, one_way }, period) => {
            write!(f, "platform {tick}")?;
            for Vec2 { x, y } in [center, size, motion] {
                write!(f, " {x} {y}")?;
            }
            write!(f, " {period}{}", if one_way { " one-way" } else { "" })
        }
        Command::PutBody(
            number,
            Prop { role, aabb: Aabb { center, size }, kind, motion, period },
        ) => {
            let (_, role) =
                ROLES.into_iter().find(|(known, _)| *known == role).ok_or(fmt::Error)?;
            write!(
                f,
                "body {tick} {number} {role} {} {} {} {} {kind}",
                center.x, center.y, size.x, size.y
            )?;
            let is_still = motion == Vec2::ZERO && period == 0;
            if is_still { Ok(()) } else { write!(f, " {} {} {period}", motion.x, motion.y) }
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
