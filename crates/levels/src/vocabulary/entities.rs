//! Tells spawns from other entities by their names.

use tilehit::Aabb;

use super::{has_any, words};
use crate::{Entity, EntityKind};

/// The entity for an editor's object. The object is a spawn if its name or class is like `spawn`,
/// `player` or `start`, and not like `enemy_spawn`.
pub(crate) fn entity_named(name: &str, class: &str, bounds: Aabb) -> Entity {
    const SPAWNS: [&str; 7] =
        ["spawn", "spawnpoint", "player", "playerspawn", "playerstart", "start", "startpoint"];
    const OTHERS: [&str; 9] =
        ["enemy", "enemies", "mob", "monster", "npc", "boss", "item", "coin", "button"];
    let words = words(&format!("{name} {class}"));
    let kind = if has_any(&words, &SPAWNS) && !has_any(&words, &OTHERS) {
        EntityKind::Spawn
    } else {
        EntityKind::Other
    };
    let name = [name, class].into_iter().find(|name| !name.is_empty()).unwrap_or(kind.name());
    Entity {
        name: name.to_owned(),
        size: bounds.size,
        class: class.to_owned(),
        ..Entity::new(kind, bounds.center)
    }
}

/// Whether a name says nothing but that the player starts here. `start` alone may also be the first
/// platform, and `player blocker` is a wall.
pub(crate) fn names_only_a_spawn(name: &str) -> bool {
    const SPAWNS: [&str; 5] = ["player", "spawn", "spawnpoint", "playerspawn", "playerstart"];
    let words = words(name);
    let is_known = |word: &str| SPAWNS.contains(&word) || ["start", "point"].contains(&word);
    has_any(&words, &SPAWNS) && words.iter().all(|word| is_known(word))
}

impl Entity {
    /// The words of the entity's name and class, in lower case. `MovingPlatform2` has two.
    pub fn words(&self) -> Vec<String> {
        words(&format!("{} {}", self.name, self.class))
    }

    /// The kind that an object with this entity's name and class gets when its file is read.
    pub fn kind_by_name(&self) -> EntityKind {
        entity_named(&self.name, &self.class, self.aabb()).kind
    }
}
