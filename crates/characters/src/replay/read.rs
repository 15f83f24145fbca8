//! Reading the lines of a replay.

use alloc::vec::Vec;
use core::fmt;
use core::str::{FromStr, SplitWhitespace};

use tilehit::bodies::Role;
use tilehit::{Aabb, Cell, ErrorKind, Vec2};

use super::{Entry, Replay};
use crate::ddnet::{Selection, Weapon};
use crate::names::quoted;
use crate::platformer::Platform;
use crate::simulation::{Command, Kind, Prop, Rules, Setting};
use crate::{Error, Input};

const USAGES: [&str; 16] = [
    "rules NAME",
    "seed STATE STREAM",
    "spawn X Y [KIND]",
    "input TICK ID DIRECTION JUMP HOOK AIM_X AIM_Y [VERTICAL [EFFORT_X EFFORT_Y]]",
    "fire TICK ID WEAPON",
    "respawn TICK ID X Y [KIND]",
    "remove TICK ID",
    "tune TICK NAME VALUE",
    "tile TICK COLUMN ROW KIND",
    "platform TICK X Y W H DX DY PERIOD [one-way]",
    "body TICK NUMBER ROLE X Y W H [KIND [DX DY PERIOD]]",
    "remove-body TICK NUMBER",
    "trigger TICK ID DOWN",
    "select TICK ID WEAPON",
    "give TICK ID WEAPON",
    "end TICKS",
];

pub(super) const ROLES: [(Role, &str); 4] = [
    (Role::Fixed, "fixed"),
    (Role::Actor, "actor"),
    (Role::Pushable, "pushable"),
    (Role::Trigger, "trigger"),
];

const SELECTIONS: [(Selection, &str); 3] = [
    (Selection::Wanted(None), "none"),
    (Selection::Next, "next"),
    (Selection::Previous, "previous"),
];

/// Each selection with its word.
pub(super) fn selections() -> impl Iterator<Item = (Selection, &'static str)> {
    let weapons =
        Weapon::ALL.iter().map(|&weapon| (Selection::Wanted(Some(weapon)), weapon.name()));
    weapons.chain(SELECTIONS)
}

fn malformed(message: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

/// The words of one line after its first, read in step with their names in its usage.
struct Words<'text> {
    words: SplitWhitespace<'text>,
    names: SplitWhitespace<'static>,
    usage: &'static str,
}

impl<'text> Words<'text> {
    fn error(&self, cause: fmt::Arguments) -> Error {
        malformed(format_args!("{cause}; write `{}`", self.usage))
    }

    fn has_more(&self) -> bool {
        self.words.clone().next().is_some()
    }

    /// The next word, if `read` accepts it as `what`.
    fn read<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&'text str) -> Option<T>,
    ) -> Result<T, Error> {
        let name = self.names.next().unwrap_or_default().trim_matches(['[', ']']);
        let word =
            self.words.next().ok_or_else(|| self.error(format_args!("{name} is missing")))?;
        read(word)
            .ok_or_else(|| self.error(format_args!("{name} must be {what}, not {}", quoted(word))))
    }

    fn count<T: FromStr>(&mut self) -> Result<T, Error> {
        self.read("a whole number from 0 to 4294967295", |word| word.parse().ok())
    }

    fn seed(&mut self) -> Result<u64, Error> {
        self.read("a whole number from 0 to 2^64 - 1", |word| word.parse().ok())
    }

    fn selection(&mut self) -> Result<Selection, Error> {
        let named = |word: &str| selections().find(|(_, name)| name.eq_ignore_ascii_case(word));
        let choices = "hammer, gun, shotgun, grenade, laser, ninja, none, next or previous";
        self.read(choices, named).map(|(selection, _)| selection)
    }

    fn whole(&mut self) -> Result<i32, Error> {
        self.read("a whole number", |word| word.parse().ok())
    }

    fn sign(&mut self) -> Result<i32, Error> {
        self.read("-1, 0 or 1", |word| word.parse().ok().filter(|sign| (-1..=1).contains(sign)))
    }

    fn key(&mut self) -> Result<bool, Error> {
        self.read("0 or 1", |word| ["0", "1"].contains(&word).then_some(word == "1"))
    }

    fn number(&mut self) -> Result<f32, Error> {
        self.read("a finite number", |word| {
            word.parse().ok().filter(|number: &f32| number.is_finite())
        })
    }

    fn vector(&mut self) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.number()?, self.number()?))
    }

    /// A name whose own error lists the choices.
    fn named<T: FromStr<Err: Into<Error>>>(&mut self) -> Result<T, Error> {
        self.read("", Some)?.parse().map_err(Into::into)
    }

    fn kind(&mut self) -> Result<Option<Kind>, Error> {
        self.has_more().then(|| self.named()).transpose()
    }

    fn input(&mut self) -> Result<Input, Error> {
        let (direction, jump, hook) = (self.sign()?, self.key()?, self.key()?);
        let aim = [self.whole()?, self.whole()?];
        let vertical = if self.has_more() { self.sign()? } else { 0 };
        let effort = if self.has_more() { [self.percent()?, self.percent()?] } else { [0; 2] };
        Ok(Input { direction, vertical, jump, hook, aim, effort })
    }

    fn percent(&mut self) -> Result<u8, Error> {
        self.read("a whole number from 0 to 100", |word| {
            word.parse().ok().filter(|&part| part <= 100)
        })
    }

    fn tune(&mut self) -> Result<Command, Error> {
        let setting: Setting = self.named()?;
        let choices: Vec<_> = setting.choices().collect();
        let value = if choices.is_empty() {
            self.number()?
        } else {
            let place =
                |word: &str| choices.iter().position(|choice| choice.eq_ignore_ascii_case(word));
            self.read(&choices.join(" or "), place)? as f32
        };
        Ok(Command::Tune(setting, value))
    }

    fn platform(&mut self) -> Result<Command, Error> {
        let mut platform =
            Platform::solid(Aabb::new(self.vector()?, self.vector()?), self.vector()?);
        let period = self.count()?;
        let is_one_way = |word: &str| word.eq_ignore_ascii_case("one-way").then_some(true);
        platform.one_way = self.has_more() && self.read("just that or nothing", is_one_way)?;
        Ok(Command::AddPlatform(platform, period))
    }

    fn prop(&mut self) -> Result<Prop, Error> {
        let named =
            |word: &str| ROLES.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(word));
        let (role, _) = self.read("fixed, actor, pushable or trigger", named)?;
        let mut prop = Prop::new(role, Aabb::new(self.vector()?, self.vector()?));
        if self.has_more() {
            prop.kind = self.named()?;
        }
        if self.has_more() {
            prop.motion = self.vector()?;
            prop.period = self.count()?;
        }
        Ok(prop)
    }
}

impl Replay {
    /// Reads one line that isn't blank. Returns whether it is the `end` line.
    fn read_line(
        &mut self,
        line: usize,
        keyword: &str,
        words: SplitWhitespace,
    ) -> Result<bool, Error> {
        let known = USAGES.into_iter().find_map(|usage| {
            let mut names = usage.split_whitespace();
            let name = names.next().filter(|name| name.eq_ignore_ascii_case(keyword))?;
            Some((name, Words { words: words.clone(), names, usage }))
        });
        let (keyword, mut words) = known.ok_or_else(|| {
            let known = USAGES.map(|usage| usage.split(' ').next().unwrap_or_default()).join(", ");
            malformed(format_args!(
                "unknown line {}; a line starts with one of {known}",
                quoted(keyword)
            ))
        })?;
        match keyword {
            "rules" if *self != Self::new() => {
                return Err(malformed("`rules` comes once, before the other lines"));
            }
            "rules" => self.rules = words.named()?,
            "seed" => self.seed = Some([words.seed()?, words.seed()?]),
            "end" => self.ticks = words.count()?,
            "spawn" => {
                let position = words.vector()?;
                self.spawn(words.kind()?.unwrap_or(Kind::Tee), position)?;
            }
            _ => {
                let mut tick = words.count()?;
                let command = self.read_command(keyword, &mut words)?;
                // On DDNet's server the two are the same moment, and the order of the file counts.
                if tick == 0 && self.rules == Rules::Ddnet && command.id().is_some() {
                    tick = 1;
                }
                self.check_room()?;
                self.entries.push(Entry { tick, command, line: Some(line) });
            }
        }
        match words.words.next() {
            Some(extra) => Err(words.error(format_args!("{} is one word too many", quoted(extra)))),
            None => Ok(keyword == "end"),
        }
    }

    fn read_command(&self, keyword: &str, words: &mut Words) -> Result<Command, Error> {
        Ok(match keyword {
            "input" => Command::Input(words.count()?, words.input()?),
            "fire" => Command::Fire(words.count()?, words.named()?),
            "remove" => Command::Remove(words.count()?),
            "trigger" => Command::FireKey(words.count()?, words.key()?),
            "select" => Command::Select(words.count()?, words.selection()?),
            "give" => Command::Give(words.count()?, words.named()?),
            "tune" => words.tune()?,
            "tile" => Command::SetTile(Cell::new(words.whole()?, words.whole()?), words.named()?),
            "platform" => words.platform()?,
            "body" => Command::PutBody(words.count()?, words.prop()?),
            "remove-body" => Command::RemoveBody(words.count()?),
            _ => {
                let (id, position) = (words.count()?, words.vector()?);
                let first_kind = self.spawns().nth(id).map_or(Kind::Tee, |(kind, _)| kind);
                Command::Spawn { id, position, kind: words.kind()?.unwrap_or(first_kind) }
            }
        })
    }
}

impl FromStr for Replay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut replay = Self::new();
        let mut end_line = None;
        let mut last_line = 1;
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines) {
            let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
            let Some(keyword) = words.next() else { continue };
            last_line = number;
            let is_end =
                replay.read_line(number, keyword, words).map_err(|error| error.at_line(number))?;
            if is_end && let Some(first) = end_line.replace(number) {
                return Err(malformed(format_args!("there is an `end` on line {first} already"))
                    .at_line(number));
            }
        }
        for entry in &replay.entries {
            replay.check(&entry.command).map_err(|error| entry.blame(error))?;
        }
        if end_line.is_none() {
            return Err(malformed("the replay has no `end TICKS` line; is it cut short?")
                .at_line(last_line));
        }
        replay.entries.sort_by_key(|entry| entry.tick);
        Ok(replay)
    }
}
