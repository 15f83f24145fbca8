//! Fits an edited entity to the element that it is from, so that its file can hold it as it is.

use tilehit::{Aabb, Vec2};

use super::{ClassDefaults, ElementShape, Entity};

impl Entity {
    /// Makes an entity that is from no file an instance of the definition with its name, if any.
    pub(crate) fn complete_from(&mut self, definitions: &[Self]) {
        let has_its_name = |definition: &&Self| definition.name.eq_ignore_ascii_case(&self.name);
        if self.origin.0.element.is_none()
            && let Some(definition) = definitions.iter().find(has_its_name)
        {
            self.name.clone_from(&definition.name);
            self.class.clone_from(&definition.class);
            if self.size == Vec2::ZERO {
                self.size = definition.size;
            }
            self.properties.inherit(&definition.properties);
            self.origin.0.element.clone_from(&definition.origin.0.element);
        }
    }

    /// Gives the entity the defaults of its class in Tiled, in place of those of the class that it had.
    pub(crate) fn follow_class(&mut self, old_class: Option<&str>, classes: &ClassDefaults) {
        if let Some(old) =
            old_class.filter(|old| *old != self.class).and_then(|old| classes.get(old))
        {
            self.properties.0.retain(|(name, value)| old.members.exactly(name) != Some(value));
        }
        if let Some(class) = classes.get(&self.class) {
            self.properties.inherit(&class.members);
        }
    }

    /// Changes the entity to the nearest that its element can be: a line has the box of its path, an
    /// LDtk entity lies on whole pixels, and a float stays a float.
    pub(crate) fn fit_to_element(&mut self) {
        let Some(element) = self.origin.0.element.clone() else { return };
        element.convert_whole_numbers(&mut self.properties);
        match element.shape {
            ElementShape::Box => {}
            ElementShape::Polyline | ElementShape::Polygon => self.fit_line(),
            ElementShape::OnPixels { pivot } => {
                self.size = Vec2::new(self.size.x.round().max(1.0), self.size.y.round().max(1.0));
                let to_center =
                    Vec2::new((0.5 - pivot.x) * self.size.x, (0.5 - pivot.y) * self.size.y);
                let stored = self.position - to_center;
                self.position = Vec2::new(stored.x.round(), stored.y.round()) + to_center;
            }
        }
    }

    pub(crate) fn fit_line(&mut self) {
        if self.path.len() > 1
            && let Some(bounds) = Aabb::around(self.path.iter().copied())
        {
            (self.position, self.size) = (bounds.center, bounds.size);
        }
    }

    /// If the entity is a line that was given another box than `old` has, and no other path, moves
    /// and stretches its path to fill that box.
    pub(crate) fn stretch_line_from(&mut self, old: &Self) {
        let is_line = self.origin.0.element.as_ref().is_some_and(|element| element.is_line());
        if !is_line || self.path != old.path || self.aabb() == old.aabb() {
            return;
        }
        let scale = |new: f32, old: f32| if old > 0.0 { new / old } else { 1.0 };
        let scales = [scale(self.size.x, old.size.x), scale(self.size.y, old.size.y)];
        for point in &mut self.path {
            let from_center = *point - old.position;
            *point =
                self.position + Vec2::new(from_center.x * scales[0], from_center.y * scales[1]);
        }
    }
}
