//! What a designer has typed into an entity or a level.

use tilehit::Vec2;

/// The value of a property.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing was set.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, a file's path, or the name of a choice.
    Text(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// A place in the level. For one of LDtk's cells, its middle.
    Point(Vec2),
    /// The [id](crate::Entity::id) of an entity.
    Reference(String),
    /// Several values.
    List(Vec<Value>),
    /// Values with names, such as the members of one of Tiled's classes.
    Group(Properties),
}

/// Values by name, in the editor's order.
///
/// ```
/// use tilehit_levels::{Properties, Value};
///
/// let mut properties: Properties = [("Speed".to_owned(), Value::Int(2))].into_iter().collect();
/// assert_eq!(properties.get("speed").as_f32(), Some(2.0));
/// assert_eq!(properties.get("health").as_f32().unwrap_or(10.0), 10.0);
/// properties.set("speed", Value::Int(3));
/// assert_eq!(properties.get("Speed").as_f32(), Some(3.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(crate) Vec<(String, Value)>);

impl Properties {
    /// The value with a name, or else with that name in another letter case. [`Value::Null`] if
    /// there is none.
    pub fn get(&self, name: &str) -> &Value {
        static NULL: Value = Value::Null;
        self.place_of(name).map_or(&NULL, |place| &self.0[place].1)
    }

    /// Sets the value that [`get`](Self::get) would give, or adds one.
    pub fn set(&mut self, name: &str, value: Value) {
        match self.place_of(name) {
            Some(place) => self.0[place].1 = value,
            None => self.0.push((name.to_owned(), value)),
        }
    }

    /// The value with a name in just this letter case.
    pub(crate) fn exactly(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Sets, adds or removes the value with a name in just this letter case.
    pub(crate) fn set_exactly(&mut self, name: &str, value: Option<Value>) {
        match (self.0.iter().position(|(known, _)| known == name), value) {
            (Some(place), Some(value)) => self.0[place].1 = value,
            (None, Some(value)) => self.0.push((name.to_owned(), value)),
            (_, None) => self.0.retain(|(known, _)| known != name),
        }
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        let exact = self.iter().position(|(known, _)| known == name);
        exact.or_else(|| self.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)))
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The properties as a map. Of two with the same name it has the first, as
    /// [`get`](Self::get) does.
    pub(crate) fn by_name(&self) -> std::collections::BTreeMap<&str, &Value> {
        self.0.iter().rev().map(|(name, value)| (name.as_str(), value)).collect()
    }

    /// Adds each of `defaults` whose name isn't here yet.
    pub(crate) fn inherit(&mut self, defaults: &Self) {
        let own: std::collections::HashSet<_> =
            self.0.iter().map(|(name, _)| name.clone()).collect();
        self.0.extend(defaults.0.iter().filter(|(name, _)| !own.contains(name)).cloned());
    }

    /// Calls `change` with each value that holds no others.
    pub(crate) fn for_each_leaf(&mut self, change: &mut dyn FnMut(&mut Value)) {
        for (_, value) in &mut self.0 {
            value.for_each_leaf(change);
        }
    }

    pub(crate) fn map_points(&mut self, map: impl Fn(Vec2) -> Vec2) {
        self.for_each_leaf(&mut |value| {
            if let Value::Point(point) = value {
                *point = map(*point);
            }
        });
    }

    /// About how much memory the properties take.
    pub(crate) fn bytes(&self) -> u64 {
        self.iter()
            .map(|(name, value)| (size_of::<String>() + name.len()) as u64 + value.bytes())
            .sum()
    }
}

impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl Value {
    /// The truth of a [`Bool`](Self::Bool).
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(truth) = *self { Some(truth) } else { None }
    }

    /// An [`Int`](Self::Int).
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Int(number) = *self { Some(number) } else { None }
    }

    /// Any number.
    pub fn as_f32(&self) -> Option<f32> {
        match *self {
            Self::Int(number) => Some(number as f32),
            Self::Float(number) => Some(number as f32),
            _ => None,
        }
    }

    /// A [`Text`](Self::Text), or the id in a [`Reference`](Self::Reference).
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) | Self::Reference(text) = self { Some(text) } else { None }
    }

    /// A [`Point`](Self::Point).
    pub fn as_point(&self) -> Option<Vec2> {
        if let Self::Point(point) = *self { Some(point) } else { None }
    }

    /// The items of a [`List`](Self::List). [`Null`](Self::Null) has none, and anything else is
    /// its own only item.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            Self::Null => &[],
            other => std::slice::from_ref(other),
        }
    }

    /// Whether the value is a point, or a list with one.
    pub(crate) fn has_points(&self) -> bool {
        self.items().iter().any(|item| item.as_point().is_some())
    }

    /// What a text stands for where no type is given: a truth value, a number, or else that text.
    pub fn guessed(text: &str) -> Self {
        if let Ok(truth) = text.parse() {
            Self::Bool(truth)
        } else if let Ok(number) = text.parse() {
            Self::Int(number)
        } else if let Ok(number) = text.parse::<f64>()
            && number.is_finite()
        {
            Self::Float(number)
        } else {
            Self::Text(text.to_owned())
        }
    }

    /// Parses `#rrggbb` or `#aarrggbb`.
    pub(crate) fn color(text: &str) -> Option<Self> {
        let digits = text.trim_start_matches('#');
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some(Self::Color([red, green, blue, u8::MAX])),
            8 => Some(Self::Color([red, green, blue, alpha])),
            _ => None,
        }
    }

    pub(crate) fn for_each_leaf(&mut self, change: &mut dyn FnMut(&mut Self)) {
        match self {
            Self::List(items) => {
                for item in items {
                    item.for_each_leaf(change);
                }
            }
            Self::Group(members) => members.for_each_leaf(change),
            leaf => change(leaf),
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        let held = match self {
            Self::Text(text) | Self::Reference(text) => text.len() as u64,
            Self::List(items) => items.iter().map(Self::bytes).sum(),
            Self::Group(members) => members.bytes(),
            _ => 0,
        };
        size_of::<Self>() as u64 + held
    }
}

/// The default properties of each class of a Tiled project, by the class's name.
pub(crate) type ClassDefaults = std::collections::BTreeMap<String, Class>;

/// A class of a Tiled project.
#[derive(Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) members: Properties,
    /// The types that the members' values don't show.
    pub(crate) types: std::collections::BTreeMap<String, super::PropertyType>,
}
