//! The parts of an entity that a rules file can override one at a time, each as a [`Value`].

use tilehit::{MAX_COORDINATE, Vec2};

use crate::model::Like;
use crate::{Entity, EntityKind, Value};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EntityPart {
    Kind,
    Name,
    Class,
    Position,
    Size,
    Path,
    Property(String),
}

/// The parts that every entity has, with their names in a rules file.
pub(super) const NAMED_PARTS: [(EntityPart, &str); 6] = [
    (EntityPart::Kind, "kind"),
    (EntityPart::Name, "name"),
    (EntityPart::Class, "class"),
    (EntityPart::Position, "position"),
    (EntityPart::Size, "size"),
    (EntityPart::Path, "path"),
];

impl EntityPart {
    /// The parts in which two versions of an entity differ.
    pub(crate) fn differing(first: &Entity, second: &Entity) -> Vec<Self> {
        let mut parts: Vec<Self> = NAMED_PARTS.into_iter().map(|(part, _)| part).collect();
        let mut names = first.properties.by_name();
        names.extend(second.properties.by_name());
        parts.extend(names.into_keys().map(|name| Self::Property(name.to_owned())));
        parts.retain(|part| !part.of(first).is_like(&part.of(second)));
        parts
    }

    /// The part's name, for a rules file or a message.
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Property(name) => name,
            _ => NAMED_PARTS.iter().find(|(part, _)| part == self).map_or("", |(_, name)| name),
        }
    }

    /// This part of an entity. `None` for a property that the entity lacks.
    pub(crate) fn of(&self, entity: &Entity) -> Option<Value> {
        Some(match self {
            Self::Kind => Value::Text(entity.kind.name().to_owned()),
            Self::Name => Value::Text(entity.name.clone()),
            Self::Class => Value::Text(entity.class.clone()),
            Self::Position => Value::Point(entity.position),
            Self::Size => Value::Point(entity.size),
            Self::Path => Value::List(entity.path.iter().copied().map(Value::Point).collect()),
            Self::Property(name) => entity.properties.exactly(name)?.clone(),
        })
    }

    /// Sets this part of an entity. Returns `None` if the value is not one for this part.
    pub(crate) fn set(&self, entity: &mut Entity, value: Option<&Value>) -> Option<()> {
        let text = || value?.as_str().map(str::to_owned);
        match self {
            Self::Kind => {
                entity.kind =
                    EntityKind::all().find(|it| Some(it.name()) == value.and_then(Value::as_str))?
            }
            Self::Name => entity.name = text()?,
            Self::Class => entity.class = text()?,
            Self::Position => entity.position = point_within_limits(value?)?,
            Self::Size => {
                entity.size = point_within_limits(value?).filter(|it| it.x.min(it.y) >= 0.0)?;
            }
            Self::Path => {
                entity.path =
                    value?.items().iter().map(point_within_limits).collect::<Option<_>>()?;
            }
            Self::Property(name) => entity.properties.set_exactly(name, value.cloned()),
        }
        Some(())
    }
}

fn point_within_limits(value: &Value) -> Option<Vec2> {
    value.as_point().filter(|point| point.x.abs().max(point.y.abs()) <= 2.0 * MAX_COORDINATE)
}
