//! Reading the lines of a replay.

use core::str::FromStr;

use tilehit::Cell;

use super::words::{Words, malformed};
use super::{Entry, Replay};
use crate::Error;
use crate::simulation::{Command, Kind, Rules};

impl FromStr for Replay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut replay = Self { version: 1, ..Self::new() };
        let mut is_first_line = true;
        let mut end_line = None;
        let mut last_line = 1;
        let text = text.trim_start_matches('\u{feff}');
        // A lone carriage return ends a line too.
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines) {
            let without_comment = line.split('#').next().unwrap_or_default();
            let mut words = without_comment.split_whitespace();
            let Some(keyword) = words.next() else { continue };
            last_line = number;
            if !is_first_line && keyword.eq_ignore_ascii_case("version") {
                return Err(malformed("`version` must be the first line").at_line(number));
            }
            is_first_line = false;
            Words::after(keyword, words)
                .and_then(|words| replay.read_line(number, words))
                .map_err(|error| error.at_line(number))?;
            if keyword.eq_ignore_ascii_case("end") {
                if let Some(first) = end_line {
                    let message = format_args!("there is an `end` on line {first} already");
                    return Err(malformed(message).at_line(number));
                }
                end_line = Some(number);
            }
        }
        // A command may come before the `spawn` of its character, so none is checked until now.
        for entry in &replay.entries {
            replay.check(&entry.command).map_err(|error| entry.add_line_to(error))?;
        }
        if end_line.is_none() {
            let message = "the replay has no `end TICKS` line; is it cut short?";
            return Err(malformed(message).at_line(last_line));
        }
        replay.entries.sort_by_key(|entry| entry.tick);
        Ok(replay)
    }
}

impl Replay {
    fn read_line(&mut self, line: usize, mut words: Words) -> Result<(), Error> {
        match words.keyword() {
            "version" => self.set_version(words.count()?)?,
            "rules" => {
                if *self != (Self { version: self.version, ..Self::new() }) {
                    return Err(malformed("`rules` comes once, before the other lines"));
                }
                self.rules = words.named()?;
            }
            "seed" => self.seed = Some([words.seed()?, words.seed()?]),
            "end" => self.ticks = words.count()?,
            "spawn" => {
                let position = words.vector()?;
                self.spawn(words.kind_or(Kind::Tee)?, position)?;
            }
            _ => {
                let mut tick = words.count()?;
                let command = self.read_command(&mut words)?;
                // On DDNet's server, a player's commands for ticks 0 and 1 take effect at the same
                // moment, in the order of the file.
                if tick == 0 && self.rules == Rules::Ddnet && command.id().is_some() {
                    tick = 1;
                }
                self.check_room()?;
                self.entries.push(Entry { tick, command, line: Some(line) });
            }
        }
        words.finish()
    }

    /// Reads the words that follow a line's tick.
    fn read_command(&self, words: &mut Words) -> Result<Command, Error> {
        Ok(match words.keyword() {
            "input" => Command::Input(words.count()?, words.input()?),
            "fire" => Command::Fire(words.count()?, words.named()?),
            "remove" => Command::Remove(words.count()?),
            "trigger" => Command::FireKey(words.count()?, words.key()?),
            "select" => Command::Select(words.count()?, words.selection()?),
            "give" => Command::Give(words.count()?, words.named()?),
            "launch" => Command::Launch(words.count()?, words.vector()?),
            "knock" => Command::Knock(words.count()?, words.vector()?, words.count()?),
            "dash" => Command::Dash(words.count()?, words.vector()?, words.count()?),
            "push" => Command::Push(words.count()?, words.vector()?),
            "tune" => words.tune()?,
            "tile" => {
                let cell = Cell::new(words.integer()?, words.integer()?);
                Command::SetTile(cell, words.named()?)
            }
            "platform" => words.platform()?,
            "body" => Command::PutBody(words.count()?, words.prop()?),
            "remove-body" => Command::RemoveBody(words.count()?),
            // `respawn` is the only keyword that is left.
            _ => {
                let id = words.count()?;
                let position = words.vector()?;
                let first_kind = self.spawns().nth(id).map_or(Kind::Tee, |(kind, _)| kind);
                Command::Spawn { id, position, kind: words.kind_or(first_kind)? }
            }
        })
    }
}
