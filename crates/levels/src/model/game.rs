//! What a rules file says of a game apart from its collision: its spawn, its lifts, its crates, its
//! surfaces and its hero.

use tilehit::Surface;

use super::{Entity, EntityKind};

/// Unless the game names its own, an entity is a lift or a crate if it has one of these words.
const LIFT_WORDS: [&str; 4] = ["lift", "elevator", "mover", "moving"];
const CRATE_WORDS: [&str; 3] = ["crate", "box", "pushable"];

/// What a `tilehit.toml` says of the game that a level belongs to.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Game {
    /// The table `[hero]`, in the order of its lines.
    pub hero: Vec<HeroSetting>,
    /// Each list has names or classes of entities, and is `None` if the file doesn't give it.
    pub(crate) spawns: Option<Vec<String>>,
    pub(crate) lifts: Option<Vec<String>>,
    pub(crate) crates: Option<Vec<String>>,
    /// The tables `[surface.NAME]`, each with the tag that it names, if it names one.
    pub(crate) surfaces: Vec<(Surface, Option<u8>)>,
}

/// One line of the table `[hero]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeroSetting {
    /// `kind`, or the name of one of the character's settings, such as `jump_speed`.
    pub name: String,
    /// A number, or a word such as `platformer`.
    pub value: String,
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// The path of its `tilehit.toml` from the level's folder. `None` in any other rules file.
    pub file: Option<String>,
}

impl Game {
    /// The hero's settings that are numbers. A switch is 0 or 1.
    pub fn hero_numbers(&self) -> impl Iterator<Item = (&str, f32)> {
        self.hero.iter().filter_map(|it| Some((it.name.as_str(), it.value.parse().ok()?)))
    }

    /// Whether an entity is a lift: by the file's `lifts`, or else by a word such as `elevator`.
    pub fn is_lift(&self, entity: &Entity) -> bool {
        is_among(entity, self.lifts.as_deref(), &LIFT_WORDS)
    }

    /// Whether an entity is a crate: by the file's `crates`, or else by a word such as `box`.
    pub fn is_crate(&self, entity: &Entity) -> bool {
        is_among(entity, self.crates.as_deref(), &CRATE_WORDS)
    }

    /// If the file names the spawn, makes an entity one exactly if it has that name.
    pub(crate) fn name_spawn(&self, entity: &mut Entity) {
        if self.spawns.is_some() && [EntityKind::Spawn, EntityKind::Other].contains(&entity.kind) {
            let is_spawn = is_among(entity, self.spawns.as_deref(), &[]);
            entity.kind = if is_spawn { EntityKind::Spawn } else { EntityKind::Other };
        }
    }

    /// Takes from a file that counts for less whatever this one leaves out.
    pub(crate) fn complete_from(&mut self, other: &Self) {
        for (own, others) in [
            (&mut self.spawns, &other.spawns),
            (&mut self.lifts, &other.lifts),
            (&mut self.crates, &other.crates),
        ] {
            if own.is_none() {
                own.clone_from(others);
            }
        }
        for (surface, tag) in &other.surfaces {
            let is_same =
                |(own, _): &(Surface, _)| crate::names::is_same_name(&own.name, &surface.name);
            if !self.surfaces.iter().any(is_same) {
                self.surfaces.push((surface.clone(), *tag));
            }
        }
        for setting in &other.hero {
            if self.hero.iter().all(|own| own.name != setting.name) {
                self.hero.push(setting.clone());
            }
        }
    }
}

/// `names` may also be those of layers, since many games keep one kind of entity in each.
fn is_among(entity: &Entity, names: Option<&[String]>, usual_words: &[&str]) -> bool {
    let Some(names) = names else {
        return entity.words().iter().any(|word| usual_words.contains(&word.as_str()));
    };
    let own = [&entity.name, &entity.class, &entity.layer];
    names.iter().any(|name| own.iter().any(|own| crate::names::is_same_name(own, name)))
}
