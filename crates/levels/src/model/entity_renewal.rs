//! Brings an entity up to date with a new version of its file, or of its definition.

use tilehit::Vec2;

use super::{ElementShape, Entity, Level, Like, Value};

impl Entity {
    /// Takes over the name, the class and the properties that `newer` has changed since `bases`,
    /// unless this entity has changed them too. The points among the properties stay, since they
    /// belong to where this entity is.
    pub(crate) fn take_changes(&mut self, bases: &[&Self], newer: &Self) {
        if bases.is_empty() {
            return;
        }
        let has_old_name = bases.iter().all(|base| base.name == self.name);
        let has_old_class = bases.iter().all(|base| base.class == self.class);
        if has_old_name && has_old_class && bases[0].kind == self.kind {
            self.kind = newer.kind;
        }
        // An entity without a name goes by its class, and such a name follows whichever class stays.
        if has_old_name && (has_old_class || newer.name != newer.class) {
            self.name.clone_from(&newer.name);
        }
        if has_old_class {
            self.class.clone_from(&newer.class);
        }
        let own = self.properties.clone();
        let (own, others) = (own.by_name(), newer.properties.by_name());
        let old: Vec<_> = bases.iter().map(|base| base.properties.by_name()).collect();
        for name in own.keys().chain(others.keys()) {
            let (value, new_value) = (own.get(name).copied(), others.get(name).copied());
            let is_edited = old.iter().any(|old| !old.get(name).copied().is_like(&value));
            let is_place = value.is_some_and(Value::has_points) && new_value.is_some();
            if !is_edited && !is_place && !value.is_like(&new_value) {
                self.properties.set_exactly(name, new_value.cloned());
            }
        }
    }

    /// Takes over the box, the path and the points of `newer`, unless this entity has changed any of
    /// those since `bases`. They belong together, and all the versions must have the same coordinates.
    pub(crate) fn take_places(&mut self, bases: &[&Self], newer: &Self) {
        let places = |entity: &Self| {
            let mut properties = entity.properties.clone();
            properties.0.retain(|(_, value)| value.has_points());
            Self {
                size: entity.size,
                path: entity.path.clone(),
                properties,
                ..Self::new(self.kind, entity.position)
            }
        };
        let own = places(self);
        if bases.is_empty() || bases.iter().any(|base| !places(base).is_like(&own)) {
            return;
        }
        (self.position, self.size, self.path) = (newer.position, newer.size, newer.path.clone());
        for (name, _) in own.properties.iter() {
            self.properties.set_exactly(name, newer.properties.exactly(name).cloned());
        }
    }

    /// Takes over what the entity's object of Tiled inherits now. `source` was read from the same text.
    pub(crate) fn follow_object(&mut self, source: &Self) {
        let (Some(old), Some(new)) = (self.origin.0.element.clone(), source.element()) else {
            return;
        };
        self.take_changes(&[&old.entity], &new.entity);
        let is_resized = !new.entity.size.is_like(&old.entity.size);
        if is_resized && self.size.is_like(&old.entity.size) && !new.is_line() {
            self.size = new.entity.size;
            self.position += new.entity.position - old.entity.position;
        }
        if self.layer == old.entity.layer {
            self.layer.clone_from(&new.entity.layer);
        }
        self.origin.0.element.clone_from(&source.origin.0.element);
        self.shape.clone_from(&source.shape);
        self.picture.clone_from(&source.picture);
    }

    /// The one of some definitions that the entity is an instance of.
    pub(crate) fn definition_in<'a>(&self, definitions: &'a [Self]) -> Option<&'a Self> {
        let id_of = |entity: &Self| Some(entity.element()?.definition.as_ref()?.entity);
        let id = id_of(self)?;
        definitions.iter().find(|definition| id_of(definition) == Some(id))
    }

    /// Makes a copy of an LDtk instance an instance of what its definition has become since, if that
    /// was renamed, or its fields were. The entity's values follow their fields.
    pub(crate) fn follow_definition(&mut self, definitions: &[Self]) {
        let Some(element) = self.origin.0.element.clone() else { return };
        let Some(old) = &element.definition else { return };
        for definition in definitions {
            let Some(new) = definition.element().and_then(|it| it.definition.as_ref()) else {
                continue;
            };
            if new.entity != old.entity || (new == old && definition.name == element.entity.name) {
                continue;
            }
            if self.name == element.entity.name {
                (self.kind, self.name) = (definition.kind, definition.name.clone());
            }
            if self.class == element.entity.class {
                self.class.clone_from(&definition.class);
            }
            let mut properties = definition.properties.clone();
            for (name, value) in self.properties.iter() {
                let field = old.fields.iter().find(|(_, old_name)| *old_name == name);
                // A field that the definition has lost goes. A property that never was a field stays.
                let new_name = match field {
                    Some((id, _)) => new.fields.get(id).map(String::as_str),
                    None => Some(name),
                };
                if let Some(new_name) = new_name {
                    properties.set_exactly(new_name, Some(value.clone()));
                }
            }
            self.properties = properties;
            self.origin.0.element.clone_from(&definition.origin.0.element);
        }
    }
}

/// Gives an LDtk entity that no file has yet the size, the pivot and the defaults that its definition has
/// got between two versions of a level, as LDtk does for those in the file.
pub fn follow_defaults(entity: &mut Entity, old_level: &Level, new_level: &Level) {
    let [old_all, new_all] = [old_level, new_level].map(|it| &it.source.entity_definitions);
    let (Some(old), Some(new)) = (entity.definition_in(old_all), entity.definition_in(new_all))
    else {
        return;
    };
    let pivot_of = |entity: &Entity| match entity.element().map(|element| element.shape) {
        Some(ElementShape::OnPixels { pivot }) => pivot,
        _ => Vec2::ZERO,
    };
    if (old.size, pivot_of(old), &old.properties) == (new.size, pivot_of(new), &new.properties) {
        return;
    }
    let to_center =
        |pivot: Vec2, size: Vec2| Vec2::new((0.5 - pivot.x) * size.x, (0.5 - pivot.y) * size.y);
    let stored_point = entity.position - to_center(pivot_of(entity), entity.size);
    entity.size.x = if entity.size.x == old.size.x { new.size.x } else { entity.size.x };
    entity.size.y = if entity.size.y == old.size.y { new.size.y } else { entity.size.y };
    entity.position = stored_point + to_center(pivot_of(new), entity.size);

    for name in entity.element().map(|it| it.from_class.clone()).unwrap_or_default() {
        if entity.properties.exactly(&name) == old.properties.exactly(&name)
            && let Some(default) = new.properties.exactly(&name)
        {
            entity.properties.set_exactly(&name, Some(default.clone()));
        }
    }
    entity.follow_definition(new_all);
    entity.origin.0.element.clone_from(&new.origin.0.element);
}
