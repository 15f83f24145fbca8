//! Ids for new entities and layers. A new thing gets its id when it is made, as in Tiled and LDtk, so
//! that references can name it at once and every save writes the same id.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::Arc;

/// What tells a layer from the others, in any version of its file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum LayerId {
    /// The file gives the layer no id, or the same one as another layer.
    #[default]
    Unknown,
    InFile(Arc<str>),
    /// The layer is new, and is to have this id. Until the file is known to have it, another program
    /// may give the same id to another layer.
    Reserved(u32),
}

/// What tells a level from the others of its file, while their names and their order change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LevelId {
    /// LDtk's `iid`, or the path of a world's map.
    pub(crate) own: String,
    /// LDtk's `uid`, which is all that projects from before LDtk 1.0 have.
    pub(crate) older: String,
}

impl LevelId {
    /// The id to remember the level by. `None` if it has none.
    pub(crate) fn best(&self) -> Option<&str> {
        [self.own.as_str(), &self.older].into_iter().find(|id| !id.is_empty())
    }

    pub(crate) fn is(&self, id: &str) -> bool {
        !id.is_empty() && (id == self.own || id == self.older)
    }
}

/// The ids that a level's file would hand out next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NextIds {
    pub(crate) entities: EntityIds,
    /// The id of the next layer, if layers are numbered.
    pub(crate) layer: Option<u32>,
    /// The id that is kept for the object layer that a Tiled map gets with its first new entity.
    pub(crate) entity_layer: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum EntityIds {
    /// Entities need no ids.
    #[default]
    None,
    /// Each map counts its objects, as Tiled does. This has the next number for each prefix of an
    /// id, which is empty for a single map, and the map's name in a world.
    Numbers(BTreeMap<String, u32>),
    /// Any entity has a UUID, as in LDtk.
    Uuids,
}

impl NextIds {
    /// Skips the ids that another version of the level has handed out.
    pub fn skip_those_of(&mut self, other: &Self) {
        if let (Some(own), Some(others)) = (&mut self.layer, other.layer) {
            *own = others.max(*own);
        }
        if let (EntityIds::Numbers(own), EntityIds::Numbers(others)) =
            (&mut self.entities, &other.entities)
        {
            for (prefix, next) in own {
                *next = others.get(prefix).map_or(*next, |&other| other.max(*next));
            }
        }
    }

    /// Whether entities have UUIDs, which no other program will hand out again.
    pub(crate) fn are_uuids(&self) -> bool {
        self.entities == EntityIds::Uuids
    }

    /// Gives a prefix to the ids of a single map, as it becomes a room of a world.
    pub(crate) fn add_prefix(&mut self, prefix: &str) {
        if let EntityIds::Numbers(counts) = &mut self.entities {
            *counts = counts.values().map(|&next| (prefix.to_owned(), next)).collect();
        }
    }

    /// Follows the maps of a world whose ids get other prefixes.
    #[cfg(feature = "save-back")]
    pub(crate) fn replace_prefixes(&mut self, new: &std::collections::HashMap<String, String>) {
        if let EntityIds::Numbers(counts) = &mut self.entities {
            let renamed =
                counts.iter().map(|(old, &next)| (new.get(old).unwrap_or(old).clone(), next));
            *counts = renamed.collect();
        }
    }

    /// The prefix of a single map's ids.
    pub(crate) fn prefix(&self) -> &str {
        match &self.entities {
            EntityIds::Numbers(counts) => counts.keys().next().map_or("", String::as_str),
            _ => "",
        }
    }

    /// Takes over the count of another map, as the two are stitched.
    pub(crate) fn add_counts_of(&mut self, other: &Self) {
        if let (EntityIds::Numbers(own), EntityIds::Numbers(others)) =
            (&mut self.entities, &other.entities)
        {
            own.extend(others.clone());
        }
    }

    /// Skips an entity's id, and all before it.
    pub(crate) fn skip(&mut self, id: &str) {
        if let EntityIds::Numbers(counts) = &mut self.entities
            && let Some((prefix, number)) = split_id(id)
            && let Some(next) = counts.get_mut(prefix)
        {
            *next = number.saturating_add(1).max(*next);
        }
    }

    /// Whether an id is a number that has been handed out.
    pub(crate) fn has_used(&self, id: &str) -> bool {
        match (&self.entities, split_id(id)) {
            (EntityIds::Numbers(counts), Some((prefix, number))) => {
                counts.get(prefix).is_some_and(|&next| number < next)
            }
            _ => false,
        }
    }

    /// Whether a number is the next that a single map would hand out.
    pub(crate) fn is_next(&self, number: u32) -> bool {
        matches!(&self.entities, EntityIds::Numbers(counts) if counts.get("") == Some(&number))
    }

    /// Skips a layer's id, and all before it.
    pub(crate) fn skip_layer(&mut self, id: u32) {
        self.layer = self.layer.map(|next| next.max(id.saturating_add(1)));
    }

    pub(crate) fn take_layer(&mut self) -> Option<u32> {
        let id = self.layer?;
        self.layer = Some(id.saturating_add(1));
        Some(id)
    }

    /// The next number of the map whose ids have this prefix. `None` if ids are not numbers.
    pub(crate) fn take_number(&mut self, prefix: &str) -> Option<String> {
        let EntityIds::Numbers(counts) = &mut self.entities else { return None };
        let next = counts.entry(prefix.to_owned()).or_insert(1);
        let id = format!("{prefix}{next}");
        *next = next.saturating_add(1);
        Some(id)
    }
}

/// The prefix and the number of an id such as `12` or `cave.tmx/12`.
pub(crate) fn split_id(id: &str) -> Option<(&str, u32)> {
    let (prefix, number) = id.split_at(id.rfind('/').map_or(0, |slash| slash + 1));
    Some((prefix, number.parse().ok()?))
}

/// A number that no other call gives. Some platforms, such as the web, have no randomness for this,
/// and repeat their numbers in each run. So `salt` should be something that differs between runs.
pub(crate) fn unique_number(salt: impl Hash) -> u64 {
    RandomState::new().hash_one(salt)
}

/// A random UUID. `salt` is as for [`unique_number`].
pub(crate) fn new_uuid(salt: impl Hash) -> String {
    let digits = format!("{:016x}{:016x}", unique_number(&salt), unique_number(&salt));
    let part = |start: usize, end: usize| &digits[start..end];
    format!("{}-{}-4{}-a{}-{}", part(0, 8), part(8, 12), part(13, 16), part(17, 20), part(20, 32))
}
