use std::fmt;

use tilehit::{Aabb, Vec2};

use super::Properties;

/// What an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EntityKind {
    /// Where a player starts.
    Spawn,
    /// Where the red team starts.
    RedSpawn,
    /// Where the blue team starts.
    BlueSpawn,
    /// The red team's flag.
    RedFlag,
    /// The blue team's flag.
    BlueFlag,
    /// An armour pickup.
    Armor,
    /// A health pickup.
    Health,
    /// A shotgun pickup.
    Shotgun,
    /// A grenade launcher pickup.
    Grenade,
    /// A ninja pickup.
    Ninja,
    /// A laser rifle pickup.
    Laser,
    /// Anything else. Its name tells what.
    Other,
}

/// Each kind with its name and its letter, in the order of the enum and of Teeworlds' ids.
const KINDS: [(EntityKind, &str, char); 12] = [
    (EntityKind::Spawn, "spawn", 'S'),
    (EntityKind::RedSpawn, "red-spawn", 'R'),
    (EntityKind::BlueSpawn, "blue-spawn", 'B'),
    (EntityKind::RedFlag, "red-flag", 'Q'),
    (EntityKind::BlueFlag, "blue-flag", 'P'),
    (EntityKind::Armor, "armor", 'A'),
    (EntityKind::Health, "health", 'H'),
    (EntityKind::Shotgun, "shotgun", 'U'),
    (EntityKind::Grenade, "grenade", 'G'),
    (EntityKind::Ninja, "ninja", 'J'),
    (EntityKind::Laser, "laser", 'L'),
    (EntityKind::Other, "entity", '?'),
];

impl EntityKind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(|&(kind, ..)| kind)
    }

    /// Its letter in text levels and pictures.
    pub fn letter(self) -> char {
        KINDS[self as usize].2
    }

    /// Whether a player can start there.
    pub fn is_spawn(self) -> bool {
        matches!(self, Self::Spawn | Self::RedSpawn | Self::BlueSpawn)
    }

    pub(crate) fn name(self) -> &'static str {
        KINDS[self as usize].1
    }
}

impl fmt::Display for EntityKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A spawn, a pickup, or any object of the editor's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// What it is.
    pub kind: EntityKind,
    /// Its name in the editor, or else that of its kind.
    pub name: String,
    /// Its centre.
    pub position: Vec2,
    /// The size of the box around it. Zero for a point.
    pub size: Vec2,
    /// Its class in Tiled, its identifier in LDtk, or the first word of an Aseprite slice's user data.
    pub class: String,
    /// What a [reference](crate::Value::Reference) knows it by. Empty if its format has no ids.
    pub id: String,
    /// The name of its layer.
    pub layer: String,
    /// The corners of a polyline or a polygon, or LDtk's first list of points.
    pub path: Vec<Vec2>,
    /// Its properties, with those that it gets from a template or a tile.
    pub properties: Properties,
}

impl Entity {
    /// An entity named after its kind.
    pub fn new(kind: EntityKind, position: impl Into<[f32; 2]>) -> Self {
        Self {
            kind,
            name: kind.name().to_owned(),
            position: position.into().into(),
            size: Vec2::ZERO,
            class: String::new(),
            id: String::new(),
            layer: String::new(),
            path: Vec::new(),
            properties: Properties::default(),
        }
    }

    /// The box around it.
    pub fn aabb(&self) -> Aabb {
        Aabb::new(self.position, self.size)
    }

    /// Whether it is more than a kind, a name and a position.
    pub(crate) fn has_details(&self) -> bool {
        let has_words = [&self.class, &self.id, &self.layer].iter().any(|text| !text.is_empty());
        has_words || self.size != Vec2::ZERO || !self.path.is_empty() || !self.properties.is_empty()
    }

    /// About how much memory those details take.
    pub(crate) fn detail_bytes(&self) -> u64 {
        let words = self.class.len() + self.id.len() + self.layer.len();
        (words + size_of_val(self.path.as_slice())) as u64 + self.properties.bytes()
    }

    /// Moves every place that it names.
    pub(crate) fn map_points(&mut self, map: impl Fn(Vec2) -> Vec2) {
        self.position = map(self.position);
        self.path.iter_mut().for_each(|point| *point = map(*point));
        self.properties.map_points(map);
    }
}
