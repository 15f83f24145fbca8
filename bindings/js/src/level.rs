//! Levels, and their entities. `index.js` fetches the files.

use serde::{Serialize, Serializer};
use tilehit_levels::{Attempt, Gathered, Options, Properties, Value};
use wasm_bindgen::prelude::*;

use crate::grid::Grid;
use crate::values::{PlainBox, Result, read, write};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entity<'a> {
    kind: String,
    name: &'a str,
    class_name: &'a str,
    id: &'a str,
    layer: &'a str,
    r#box: PlainBox,
    path: Vec<[f32; 2]>,
    properties: Plain<'a, Properties>,
}

/// Serialises a property, or a set of them, as the JavaScript value that a game would expect.
struct Plain<'a, T>(&'a T);

impl Serialize for Plain<'_, Properties> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        // Setting `__proto__` on an object would change what the object inherits.
        let own = self.0.iter().filter(|(name, _)| *name != "__proto__");
        serializer.collect_map(own.map(|(name, value)| (name, Plain(value))))
    }
}

impl Serialize for Plain<'_, Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.0 {
            Value::Bool(truth) => truth.serialize(serializer),
            Value::Int(number) => (*number as f64).serialize(serializer),
            Value::Float(number) => number.serialize(serializer),
            Value::Text(text) | Value::Reference(text) => text.serialize(serializer),
            Value::Color(parts) => parts.serialize(serializer),
            Value::Point(point) => point.to_array().serialize(serializer),
            Value::List(items) => serializer.collect_seq(items.iter().map(Plain)),
            Value::Group(properties) => Plain(properties).serialize(serializer),
            _ => serializer.serialize_none(),
        }
    }
}

/// A level of any format, from `readLevel` or `loadLevel`.
#[wasm_bindgen]
pub struct Level {
    grid: Grid,
    entities: Vec<tilehit_levels::Entity>,
    warnings: Vec<String>,
}

impl From<tilehit_levels::Level> for Level {
    fn from(level: tilehit_levels::Level) -> Self {
        Self { grid: level.grid.into(), entities: level.entities, warnings: level.source.warnings }
    }
}

/// Not API: the files that `readLevel` and `loadLevel` have so far.
#[wasm_bindgen]
pub struct Reading {
    files: Gathered,
    options: Options,
}

#[wasm_bindgen]
impl Reading {
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        bytes: Vec<u8>,
        settings: JsValue,
        folders_above: usize,
    ) -> Result<Reading> {
        let mut options = Options::default();
        for (name, value) in read::<Vec<(String, String)>>(settings, "options")? {
            options.set(&name, &value)?;
        }
        options.skip_images = true;
        Ok(Self { files: Gathered::new(name, bytes).with_folders_above(folders_above), options })
    }

    pub fn add(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.files.add(path, bytes);
    }

    /// The level, or the paths of the files that it still needs.
    #[wasm_bindgen(unchecked_return_type = "Level | string[]")]
    pub fn attempt(&self) -> Result<JsValue> {
        match self.files.level(&self.options)? {
            Attempt::Done(level) => Ok(Level::from(level).into()),
            Attempt::Needs(paths) => write(&paths),
        }
    }
}

#[wasm_bindgen]
impl Level {
    /// The level's grid. Each call gives a new handle to the same tiles.
    #[wasm_bindgen(getter)]
    pub fn grid(&self) -> Grid {
        self.grid.clone()
    }

    #[wasm_bindgen(getter, unchecked_return_type = "Vec2[]")]
    pub fn spawns(&self) -> Result<JsValue> {
        let spawns = self.entities.iter().filter(|entity| entity.kind.is_spawn());
        write(&spawns.map(|entity| entity.position.to_array()).collect::<Vec<_>>())
    }

    #[wasm_bindgen(getter, unchecked_return_type = "Entity[]")]
    pub fn entities(&self) -> Result<JsValue> {
        let entities = self.entities.iter().map(|entity| Entity {
            kind: entity.kind.to_string(),
            name: &entity.name,
            class_name: &entity.class,
            id: &entity.id,
            layer: &entity.layer,
            r#box: PlainBox::of(entity.aabb()),
            path: entity.path.iter().map(|stop| stop.to_array()).collect(),
            properties: Plain(&entity.properties),
        });
        write(&entities.collect::<Vec<_>>())
    }

    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}
