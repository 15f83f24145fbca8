//! Spawns, pickups and other objects.

use std::fmt;
use std::sync::Arc;

use tilehit::{Aabb, Outline, Vec2};

use super::{Element, EntityPicture, Origin, Properties, Uncompared, Value};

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
    pub(crate) fn letter(self) -> char {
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
    /// The collision that it brings, if it is an object that is both an entity and an obstacle.
    pub(crate) shape: Uncompared<Option<Arc<EntityShape>>>,
    /// What it looks like, if it is a tile object.
    pub(crate) picture: Uncompared<Option<Arc<EntityPicture>>>,
    pub(crate) origin: Uncompared<Origin>,
}

/// The collision of an entity, as it lay in the world when its level was read.
#[derive(Debug, PartialEq)]
pub(crate) struct EntityShape {
    /// The entity's box at that time.
    pub(crate) aabb: Aabb,
    pub(crate) outlines: Vec<Outline>,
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
            shape: Uncompared(None),
            picture: Uncompared(None),
            origin: Uncompared::default(),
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

    /// The collision that the entity brings where it is now, and at the size that it has now.
    pub(crate) fn outlines(&self) -> Vec<Outline> {
        let Some(shape) = &self.shape.0 else { return Vec::new() };
        let wide = |vector: Vec2| vector.to_array().map(f64::from);
        let (old_center, old_size) = (wide(shape.aabb.center), wide(shape.aabb.size));
        let (center, size) = (wide(self.position), wide(self.size));
        let scale =
            [0, 1].map(|axis| if old_size[axis] > 0.0 { size[axis] / old_size[axis] } else { 1.0 });
        let origin = [0, 1].map(|axis| center[axis] - old_center[axis] * scale[axis]);
        let axes = [[scale[0], 0.0], [0.0, scale[1]]];
        shape.outlines.iter().filter_map(|outline| outline.transformed(origin, axes).ok()).collect()
    }

    /// Moves every place that the entity names: its position, its path, and the points among its
    /// properties.
    pub fn map_points(&mut self, map: impl Fn(Vec2) -> Vec2) {
        self.position = map(self.position);
        for point in &mut self.path {
            *point = map(*point);
        }
        self.properties.map_points(map);
    }

    /// Sets the entity's path. If a list of points among its properties is that path, as in LDtk,
    /// the list changes too.
    pub fn set_path(&mut self, path: Vec<Vec2>) {
        let as_list = |path: &[Vec2]| Value::List(path.iter().copied().map(Value::Point).collect());
        let old = as_list(&self.path);
        if let Some((_, list)) = self.properties.0.iter_mut().find(|(_, value)| *value == old) {
            *list = as_list(&path);
        }
        self.path = path;
    }

    /// Whether the entity is from another version of its object than `other` is, and one that
    /// [looks otherwise](Element::looks_otherwise).
    pub(crate) fn is_from_other_object(&self, other: &Self) -> bool {
        let elements = self.element().zip(other.element());
        !self.origin.0.is_new
            && !other.origin.0.is_new
            && elements.is_some_and(|(own, other)| own.looks_otherwise(other))
    }

    /// The element of a file that the entity was read or copied from.
    pub(crate) fn element(&self) -> Option<&Element> {
        self.origin.0.element.as_deref()
    }
}
