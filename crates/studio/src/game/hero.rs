//! The hero that a level's `tilehit.toml` describes.

use tilehit::Grid;
use tilehit_characters::simulation::{Command, Kind, Setting, Simulation};
use tilehit_levels::internal::printable;
use tilehit_levels::{HeroSetting, Level};

use super::{Failure, likely_kind};

/// Who plays a level, and how that character differs from the defaults.
#[derive(Clone, Debug)]
pub struct Hero {
    /// The kind of character.
    pub kind: Kind,
    /// The settings, in the order in which they are applied.
    pub settings: Vec<(Setting, f32)>,
}

impl Hero {
    /// The hero of the table `[hero]`. Without a `kind` there, it is the one that the level seems to be
    /// made for.
    ///
    /// # Errors
    ///
    /// If the table has a mistake. The message gives its line.
    pub fn of(level: &Level) -> Result<Self, String> {
        let at = |line: &HeroSetting, why: Failure| {
            let file = line.file.as_deref().unwrap_or("the rules");
            printable(&format!("line {} of {file}, in [hero]: {why}", line.line))
        };
        let (kinds, lines): (Vec<_>, Vec<_>) =
            level.source.game.hero.iter().partition(|it| it.name == "kind");
        let kind = match kinds.first() {
            Some(line) => line.value.parse().map_err(|why| at(line, Box::new(why)))?,
            // The settings of one kind tell that kind.
            None => Kind::ALL
                .iter()
                .copied()
                .filter(|_| !lines.is_empty())
                .filter(|&kind| lines.iter().all(|line| setting_named(kind, &line.name).is_ok()))
                .min_by_key(|&kind| (kind != likely_kind(level), kind == Kind::Tee))
                .unwrap_or_else(|| likely_kind(level)),
        };
        let mut settings = Vec::new();
        for line in lines {
            settings.push(setting_of(kind, line).map_err(|why| at(line, why))?);
        }
        Ok(Self { kind, settings })
    }
}

fn setting_named(kind: Kind, name: &str) -> Result<Setting, tilehit_characters::Error> {
    if kind == Kind::Tee { name.parse() } else { format!("{kind}.{name}").parse() }
}

fn setting_of(kind: Kind, line: &HeroSetting) -> Result<(Setting, f32), Failure> {
    let setting = setting_named(kind, &line.name)?;
    let value = match setting.choices().position(|it| it.eq_ignore_ascii_case(&line.value)) {
        Some(place) => place as f32,
        None => {
            line.value.parse().map_err(|_| format!("{:?} is no value for {setting}", line.value))?
        }
    };
    // Only a simulation knows each setting's range.
    Simulation::new(Grid::new([1, 1], [32.0; 2])?)?.apply(Command::Tune(setting, value))?;
    Ok((setting, value))
}
