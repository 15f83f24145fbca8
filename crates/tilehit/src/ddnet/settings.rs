//! What a map's lines of commands come to. Not API: the checks and the simulation share it.

#![allow(missing_docs, reason = "each field has the name of its command")]

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;
use core::ops::RangeInclusive;

use super::tunes::Tune;
use super::{Layers, ids};

const DOUBLE_EXPLOSION_BUG: &str = "grenade-doubleexplosion@ddnet.tw";

/// Commands that real maps have, and that change nothing in how anything moves.
const HARMLESS: [&str; 13] = [
    "sv_max_team_size",
    "sv_min_team_size",
    "sv_motd",
    "sv_pause_frequency",
    "sv_pauseable",
    "sv_rescue",
    "sv_show_all",
    "sv_show_all_default",
    "sv_show_others",
    "sv_show_others_default",
    "sv_welcome",
    "tune_zone_enter",
    "tune_zone_leave",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Each with its zone, in order.
    pub tunes: Vec<(u8, Tune, f32)>,
    pub open_switches: Vec<u8>,
    pub freeze_delay: i32,
    pub hit: bool,
    pub endless_drag: bool,
    pub deepfly: bool,
    pub no_weak_hook: bool,
    pub old_laser: bool,
    pub destroy_lasers_on_death: bool,
    pub destroy_bullets_on_death: bool,
    pub old_teleport_hook: bool,
    pub old_teleport_weapons: bool,
    pub teleport_hold_hook: bool,
    pub teleport_lose_weapons: bool,
    pub reset_pickups: bool,
    pub dragger_range: i32,
    pub plasma_range: i32,
    pub plasma_per_sec: i32,
    pub grenades_explode_twice: bool,
    /// The commands that had no effect, and should have had.
    pub ignored: Vec<(String, Fault)>,
}

/// Why a command was ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Unknown,
    Malformed,
    Teams,
}

impl Fault {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Unknown => "is not a command that tilehit simulates",
            Self::Malformed => "lacks an argument or has a wrong one, so the server ignores it too",
            Self::Teams => "puts players in teams, which tilehit doesn't simulate",
        }
    }
}

impl Settings {
    /// What the lines set, and after them the tiles that stand for settings.
    pub fn of(layers: &Layers) -> Self {
        let mut settings = Self::of_lines(&layers.settings);
        let mut is_there = [false; 256];
        for (_, tiles) in layers.painted() {
            is_there[usize::from(tiles.game)] = true;
            is_there[usize::from(tiles.front)] = true;
        }
        let has = |id: u8| is_there[usize::from(id)];
        settings.old_laser |= has(ids::OLD_LASER);
        settings.endless_drag |= has(ids::ALL_ENDLESS_HOOK);
        settings.hit &= !has(ids::ALL_MUTED);
        settings.tunes.extend(has(ids::NO_COLLISION).then_some((0, Tune::PlayerCollision, 0.0)));
        settings.tunes.extend(has(ids::NO_HOOKING).then_some((0, Tune::PlayerHooking, 0.0)));
        settings
    }

    pub fn of_lines(lines: &[String]) -> Self {
        let mut settings = Self {
            freeze_delay: 3,
            hit: true,
            deepfly: true,
            destroy_bullets_on_death: true,
            dragger_range: 700,
            plasma_range: 700,
            plasma_per_sec: 3,
            ..Self::default()
        };
        for words in lines.iter().flat_map(|line| commands(line)) {
            let Some((name, arguments)) = words.split_first() else { continue };
            if let Err(fault) = settings.run(&name.to_ascii_lowercase(), arguments) {
                settings.ignored.push((words.join(" "), fault));
            }
        }
        settings
    }

    fn run(&mut self, name: &str, arguments: &[String]) -> Result<(), Fault> {
        let word = |place: usize| arguments.get(place).ok_or(Fault::Malformed);
        let whole = || word(0)?.parse::<i32>().map_err(|_| Fault::Malformed);
        let byte = || u8::try_from(whole()?).map_err(|_| Fault::Malformed);
        let within = |range: RangeInclusive<i32>| Ok(whole()?.clamp(*range.start(), *range.end()));
        let is_on = || Ok(whole()? > 0);
        let tuning = |zone: u8, place: usize| {
            let tune = Tune::named(word(place)?).ok_or(Fault::Malformed)?;
            let value: f64 = word(place + 1)?.parse().map_err(|_| Fault::Malformed)?;
            Ok((zone, tune, value as f32))
        };
        match name {
            "tune" => self.tunes.push(tuning(0, 0)?),
            "tune_zone" => self.tunes.push(tuning(byte()?, 1)?),
            "switch_open" => self.open_switches.push(byte()?),
            "sv_freeze_delay" => self.freeze_delay = within(1..=30)?,
            "sv_hit" => self.hit = is_on()?,
            "sv_endless_drag" => self.endless_drag = is_on()?,
            "sv_deepfly" => self.deepfly = is_on()?,
            "sv_no_weak_hook" => self.no_weak_hook = is_on()?,
            "sv_old_laser" => self.old_laser = is_on()?,
            "sv_destroy_lasers_on_death" => self.destroy_lasers_on_death = is_on()?,
            "sv_destroy_bullets_on_death" => self.destroy_bullets_on_death = is_on()?,
            "sv_old_teleport_hook" => self.old_teleport_hook = is_on()?,
            "sv_old_teleport_weapons" => self.old_teleport_weapons = is_on()?,
            "sv_teleport_hold_hook" => self.teleport_hold_hook = is_on()?,
            "sv_teleport_lose_weapons" => self.teleport_lose_weapons = is_on()?,
            "sv_reset_pickups" => self.reset_pickups = is_on()?,
            "sv_dragger_range" => self.dragger_range = within(1..=99_999)?,
            "sv_plasma_range" => self.plasma_range = within(1..=99_999)?,
            "sv_plasma_per_sec" => self.plasma_per_sec = within(0..=50)?,
            "mapbug" if word(0)? == DOUBLE_EXPLOSION_BUG => self.grenades_explode_twice = true,
            "sv_team" if whole()? >= 2 => return Err(Fault::Teams),
            "sv_solo_server" if is_on()? => return Err(Fault::Teams),
            "sv_team" | "sv_solo_server" => {}
            _ if HARMLESS.contains(&name) => {}
            _ => return Err(Fault::Unknown),
        }
        Ok(())
    }
}

/// The words of each command of a line. Outside double quotes, `;` ends a command and `#` the line.
fn commands(line: &str) -> Vec<Vec<String>> {
    let mut commands = Vec::new();
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match (letter, is_quoted) {
            ('"', _) => {
                is_quoted = !is_quoted;
                word.get_or_insert_default();
            }
            ('\\', true) => {
                let escaped = letters.next_if(|next| ['"', '\\'].contains(next));
                word.get_or_insert_default().push(escaped.unwrap_or(letter));
            }
            ('#', false) => break,
            (';', false) => {
                words.extend(word.take());
                commands.push(take(&mut words));
            }
            (' ' | '\t' | '\r' | '\n', false) => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    commands.push(words);
    commands
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Settings {
        Settings::of_lines(&[line.into()])
    }

    #[test]
    fn quotes_hide_separators_and_comments() {
        let settings =
            read(r#"sv_motd "a; sv_hit 0 # \"b"; "SV_FREEZE_DELAY" "99" x # ; sv_hit 0"#);
        assert_eq!((settings.hit, settings.freeze_delay), (true, 30));
        assert_eq!(settings.ignored, []);
    }

    #[test]
    fn each_ignored_command_has_its_reason() {
        let settings = read("tune gravity 1x; tune_zone 256 gravity 1; sv_hit; sv_team 3; fly; ;");
        let faults: Vec<_> = settings.ignored.iter().map(|&(_, fault)| fault).collect();
        let wrong = Fault::Malformed;
        assert_eq!(faults, [wrong, wrong, wrong, Fault::Teams, Fault::Unknown]);
        assert!(settings.tunes.is_empty() && settings.hit);
    }
}
