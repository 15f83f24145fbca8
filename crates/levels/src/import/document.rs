//! What the readers of editors' files return.

use std::cell::OnceCell;
use std::sync::Arc;

use tilehit::{Layout, Tile, Vec2};

use crate::model::{ClassDefaults, Frame, NextIds};
use crate::shapes::Figure;
use crate::vocabulary::{Claim, Subject, names_more_than_a_wall, names_only_a_spawn};
use crate::{Entity, Layer, Properties, Tileset};

/// What an editor's file holds, before collision is worked out from it.
#[derive(Default)]
pub(crate) struct Document {
    pub(crate) layers: Vec<Layer>,
    pub(crate) tilesets: Vec<Tileset>,
    pub(crate) entities: Vec<Entity>,
    pub(crate) properties: Properties,
    pub(crate) object_layers: Vec<ObjectLayer>,
    /// The map's own grid, if it has one apart from its layers.
    pub(crate) layout: Option<Layout>,
    /// The grid has no fixed extent.
    pub(crate) is_infinite: bool,
    pub(crate) next_ids: NextIds,
    pub(crate) entity_definitions: Arc<[Entity]>,
    pub(crate) class_defaults: Arc<ClassDefaults>,
}

/// A layer of objects, which can serve as collision.
pub(crate) struct ObjectLayer {
    pub(crate) name: String,
    pub(crate) visible: bool,
    /// As for a [`Layer`].
    pub(crate) solid_mark: Option<bool>,
    pub(crate) has_parallax: bool,
    /// Its objects stay entities even if they are walls, as LDtk's do.
    pub(crate) has_only_entities: bool,
    pub(crate) objects: Vec<Object>,
}

pub(crate) struct Object {
    /// What it is if it is no collision.
    pub(crate) entity: Entity,
    /// Its id in the editor, for a warning.
    pub(crate) number: u32,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Vec<(String, String)>,
    pub(crate) body: Body,
    /// The kind that a rules file gives to its class or to one of its properties.
    pub(crate) told: Option<Tile>,
    pub(crate) words: ObjectWords,
}

/// What an object's words say. They are asked several times, and read only once.
#[derive(Default)]
pub(crate) struct ObjectWords {
    claim: OnceCell<Claim>,
    names_more_than_a_wall: OnceCell<bool>,
}

impl Object {
    /// What its name, its class and its properties say of collision.
    pub(crate) fn claim(&self) -> Claim {
        let subject = Subject::Object { name: &self.name, class: &self.class };
        *self.words.claim.get_or_init(|| Claim::of(subject, &self.properties))
    }

    /// Whether it is a spawn beyond doubt, so that it is no wall even in a layer of those.
    pub(crate) fn is_plainly_a_spawn(&self) -> bool {
        self.entity.kind.is_spawn() && names_only_a_spawn(&format!("{} {}", self.name, self.class))
    }

    /// Whether the object is a wall and nothing else, so that it doesn't become an entity.
    pub(crate) fn is_only_collision(&self, is_in_layer_of_walls: bool) -> bool {
        let is_spawn = self.entity.kind.is_spawn();
        let is_named = || {
            *self.words.names_more_than_a_wall.get_or_init(|| names_more_than_a_wall(&self.name))
        };
        match self.body {
            // A tile object has a picture, which must move and go together with its collision.
            Body::Nothing | Body::Tile { .. } => false,
            _ if self.told == Some(Tile::EMPTY) => false,
            Body::Figure(_) if self.is_plainly_a_spawn() => false,
            Body::Figure(_) => is_in_layer_of_walls && (is_spawn || !is_named()),
        }
    }
}

/// The room that an object takes up.
pub(crate) enum Body {
    /// A point or a text.
    Nothing,
    /// In the world's coordinates.
    Figure(Figure),
    /// A tile, with its tileset's place and the size that it has within the frame.
    Tile { tileset: Option<usize>, id: u32, frame: Frame, size: Vec2 },
}
