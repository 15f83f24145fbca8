//! Reading the words of one line of a replay, with errors that name the faulty word.

use alloc::vec::Vec;
use core::fmt;
use core::str::{FromStr, SplitWhitespace};

use tilehit::{Aabb, ErrorKind, Vec2};

use super::names::{ROLES, selections};
use crate::ddnet::Selection;
use crate::names::quoted;
use crate::platformer::Platform;
use crate::simulation::{Command, Kind, Prop, Setting};
use crate::{Error, Input};

/// Every kind of line: its keyword, and then a name for each of its words.
const USAGES: [&str; 21] = [
    "version NUMBER",
    "rules NAME",
    "seed STATE STREAM",
    "spawn X Y [KIND]",
    "input TICK ID DIRECTION JUMP HOOK AIM_X AIM_Y [VERTICAL [EFFORT_X EFFORT_Y]]",
    "fire TICK ID WEAPON",
    "launch TICK ID VX VY",
    "knock TICK ID VX VY TICKS",
    "dash TICK ID VX VY TICKS",
    "push TICK ID VX VY",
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

pub(super) fn malformed(message: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

fn keyword_of(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or_default()
}

/// The words of a line after its keyword. They are read in step with their names in the line's
/// usage, so that an error can say which word is wrong.
pub(super) struct Words<'text> {
    words: SplitWhitespace<'text>,
    names: SplitWhitespace<'static>,
    usage: &'static str,
}

impl<'text> Words<'text> {
    /// Finds the kind of line that starts with `keyword`, in any case. `words` are the rest.
    pub(super) fn after(keyword: &str, words: SplitWhitespace<'text>) -> Result<Self, Error> {
        for usage in USAGES {
            if keyword_of(usage).eq_ignore_ascii_case(keyword) {
                let mut names = usage.split_whitespace();
                names.next(); // The keyword itself.
                return Ok(Self { words, names, usage });
            }
        }
        let (keyword, known) = (quoted(keyword), USAGES.map(keyword_of).join(", "));
        Err(malformed(format_args!("unknown line {keyword}; a line starts with one of {known}")))
    }

    /// The line's keyword, in lower case.
    pub(super) fn keyword(&self) -> &'static str {
        keyword_of(self.usage)
    }

    /// Refuses a line that has words left over.
    pub(super) fn finish(mut self) -> Result<(), Error> {
        match self.words.next() {
            Some(extra) => Err(self.error(format_args!("{} is one word too many", quoted(extra)))),
            None => Ok(()),
        }
    }

    fn error(&self, cause: fmt::Arguments) -> Error {
        malformed(format_args!("{cause}; write `{}`", self.usage))
    }

    fn has_more(&self) -> bool {
        self.words.clone().next().is_some()
    }

    /// Reads the next word with `parse`. If that refuses it, the error says what was `expected`.
    fn read<T>(
        &mut self,
        expected: &str,
        parse: impl FnOnce(&'text str) -> Option<T>,
    ) -> Result<T, Error> {
        let name = self.names.next().unwrap_or_default().trim_matches(['[', ']']);
        let Some(word) = self.words.next() else {
            return Err(self.error(format_args!("{name} is missing")));
        };
        match parse(word) {
            Some(value) => Ok(value),
            None => {
                Err(self.error(format_args!("{name} must be {expected}, not {}", quoted(word))))
            }
        }
    }

    /// Reads a word that is one of `choices`, in any case, and returns that choice's value.
    fn choice<'a, T>(
        &mut self,
        expected: &str,
        choices: impl IntoIterator<Item = (T, &'a str)>,
    ) -> Result<T, Error> {
        self.read(expected, |word| {
            let (value, _) =
                choices.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(word))?;
            Some(value)
        })
    }

    /// Reads a name of a type whose own error lists the names that it knows.
    pub(super) fn named<T: FromStr<Err: Into<Error>>>(&mut self) -> Result<T, Error> {
        let word = self.read("a name", Some)?;
        word.parse().map_err(Into::into)
    }

    /// Reads a tick, an id or the number of a body.
    pub(super) fn count<T: FromStr>(&mut self) -> Result<T, Error> {
        self.read("a whole number from 0 to 4294967295", |word| word.parse().ok())
    }

    pub(super) fn seed(&mut self) -> Result<u64, Error> {
        self.read("a whole number from 0 to 2^64 - 1", |word| word.parse().ok())
    }

    pub(super) fn integer(&mut self) -> Result<i32, Error> {
        self.read("a whole number", |word| word.parse().ok())
    }

    fn sign(&mut self) -> Result<i32, Error> {
        self.read("-1, 0 or 1", |word| word.parse().ok().filter(|sign| (-1..=1).contains(sign)))
    }

    fn percent(&mut self) -> Result<u8, Error> {
        self.read("a whole number from 0 to 100", |word| {
            word.parse().ok().filter(|&percent| percent <= 100)
        })
    }

    fn number(&mut self) -> Result<f32, Error> {
        self.read("a finite number", |word| {
            word.parse().ok().filter(|number: &f32| number.is_finite())
        })
    }

    pub(super) fn vector(&mut self) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.number()?, self.number()?))
    }

    /// Reads whether a key is down.
    pub(super) fn key(&mut self) -> Result<bool, Error> {
        self.choice("0 or 1", [(false, "0"), (true, "1")])
    }

    pub(super) fn selection(&mut self) -> Result<Selection, Error> {
        let expected = "hammer, gun, shotgun, grenade, laser, ninja, none, next or previous";
        self.choice(expected, selections())
    }

    /// Reads a kind of character, which may be left out at the end of a line.
    pub(super) fn kind_or(&mut self, default: Kind) -> Result<Kind, Error> {
        if self.has_more() { self.named() } else { Ok(default) }
    }

    pub(super) fn input(&mut self) -> Result<Input, Error> {
        let direction = self.sign()?;
        let jump = self.key()?;
        let hook = self.key()?;
        let aim = [self.integer()?, self.integer()?];
        let vertical = if self.has_more() { self.sign()? } else { 0 };
        let effort = if self.has_more() { [self.percent()?, self.percent()?] } else { [0; 2] };
        Ok(Input { direction, vertical, jump, hook, aim, effort })
    }

    pub(super) fn tune(&mut self) -> Result<Command, Error> {
        let setting: Setting = self.named()?;
        let choices: Vec<_> = setting.choices().collect();
        let value = if choices.is_empty() {
            self.number()?
        } else {
            // The value of a choice is its place in the list.
            self.choice(&choices.join(" or "), choices.iter().copied().enumerate())? as f32
        };
        Ok(Command::Tune(setting, value))
    }

    pub(super) fn platform(&mut self) -> Result<Command, Error> {
        let aabb = Aabb::new(self.vector()?, self.vector()?);
        let mut platform = Platform::solid(aabb, self.vector()?);
        let period = self.count()?;
        if self.has_more() {
            platform.one_way = self.choice("just that or nothing", [(true, "one-way")])?;
        }
        Ok(Command::AddPlatform(platform, period))
    }

    pub(super) fn prop(&mut self) -> Result<Prop, Error> {
        let role = self.choice("fixed, actor, pushable or trigger", ROLES)?;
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
