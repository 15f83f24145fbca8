//! Reads and writes the parts of a rules file that speak of a whole game: meanings, and the hero.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use toml::Spanned;

use super::TileRules;
use super::parsed::Parsed;
use crate::error::{Result, fail};
use crate::model::toml_text;
use crate::{HeroSetting, Meaning, Topic};

/// One of the [tables](Topic::TABLES) that give meanings.
pub(super) type FileMeanings = BTreeMap<String, Spanned<Parsed<Meaning>>>;
pub(super) type FileHero = BTreeMap<String, Spanned<toml::Value>>;

/// One name, or a list of them.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name in quotes, or a list of those")]
pub(super) enum FileNames {
    One(String),
    Several(Vec<String>),
}

impl From<FileNames> for Vec<String> {
    fn from(names: FileNames) -> Self {
        match names {
            FileNames::One(name) => vec![name],
            FileNames::Several(names) => names,
        }
    }
}

/// The meanings of all the tables, in the order of their lines. `line_of` gives the line of a byte.
pub(super) fn meanings(
    tables: [FileMeanings; 5],
    line_of: impl Fn(usize) -> usize,
) -> Result<Vec<(Topic, Meaning)>> {
    let mut all = Vec::new();
    for (table, (_, topic_of)) in tables.into_iter().zip(Topic::TABLES) {
        for (name, meaning) in table {
            let (start, topic) = (meaning.span().start, topic_of(name));
            let meaning = meaning.into_inner().0;
            if meaning == Meaning::Marked && !topic.is_layer() {
                fail!("line {}: only a layer can be \"marked\", and not {topic}", line_of(start));
            }
            all.push((start, topic, meaning));
        }
    }
    all.sort_by_key(|(start, ..)| *start);
    let mut first_lines = BTreeMap::new();
    for (start, topic, meaning) in &all {
        let key = (topic.table(), topic.name().trim().to_lowercase());
        let (first, earlier) = *first_lines.entry(key).or_insert((*start, meaning));
        if earlier != meaning {
            let (line, first) = (line_of(*start), line_of(first));
            fail!(
                "line {line}: {topic} is {earlier} by line {first}, since letter case doesn't count"
            );
        }
    }
    Ok(all.into_iter().map(|(_, topic, meaning)| (topic, meaning)).collect())
}

pub(super) fn hero(table: FileHero, line_of: impl Fn(usize) -> usize) -> Result<Vec<HeroSetting>> {
    let mut settings = Vec::new();
    for (name, value) in table {
        let line = line_of(value.span().start);
        if ["spawn", "lifts", "crates", "tiled_project"].contains(&name.as_str()) {
            fail!("line {line}: `{name}` must stand above [hero]");
        }
        let value = match value.into_inner() {
            toml::Value::String(word) => word,
            toml::Value::Boolean(is_on) => u8::from(is_on).to_string(),
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Float(number) => number.to_string(),
            _ if Topic::TABLES.iter().any(|(table, _)| *table == name) => {
                fail!("line {line}: a line such as `{name}.NAME = …` must stand above [hero]")
            }
            _ => fail!("line {line}: a setting of the hero is a number, a word, true or false"),
        };
        settings.push(HeroSetting { name, value, line, file: None });
    }
    settings.sort_by_key(|setting| setting.line);
    Ok(settings)
}

/// Writes the lines that stand above all tables.
pub(super) fn write_head(rules: &TileRules, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (topic, meaning) in &rules.meanings {
        writeln!(f, "{}", topic.line(*meaning))?;
    }
    if let Some(path) = &rules.tiled_project {
        writeln!(f, "tiled_project = {}", toml_text(path))?;
    }
    let game = &rules.game;
    for (key, names) in [("spawn", &game.spawns), ("lifts", &game.lifts), ("crates", &game.crates)]
    {
        if let Some(names) = names {
            let names: Vec<_> = names.iter().map(|name| toml_text(name)).collect();
            writeln!(f, "{key} = [{}]", names.join(", "))?;
        }
    }
    for HeroSetting { name, value, .. } in &game.hero {
        writeln!(f, "hero.{} = {}", toml_text(name), toml_text(value))?;
    }
    super::surface_text::write(&game.surfaces, f)
}
