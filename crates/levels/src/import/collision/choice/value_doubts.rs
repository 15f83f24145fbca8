//! The doubts about the single values of an IntGrid.

use tilehit::{Shape, Tile};

use super::decision::Decision;
use super::doubts::{Doubter, WATER_KILLS};
use super::evidence::View;
use crate::import::collision::reading::Reading;
use crate::names::is_same_name;
use crate::vocabulary::{
    Sort, is_for_others_than_the_player, is_material_name, is_open_ground_name, is_walked_on_name,
};
use crate::{Doubt, LADDER, Meaning, Role, Topic, WATER};

/// Fewer cells of a value such as `Grass` are a tuft, and not ground to stand on.
const MIN_CELLS_OF_GROUND: usize = 3;

/// One value that is painted in an IntGrid.
struct Value<'a> {
    id: u32,
    cells: usize,
    name: Option<&'a str>,
    /// What its name or a rules file says that it is.
    kind: Option<Tile>,
    is_told: bool,
}

impl Value<'_> {
    fn is_named(&self, test: fn(&str) -> bool) -> bool {
        self.name.is_some_and(test)
    }

    fn is_named_as_wall(&self) -> bool {
        !self.is_told && self.kind.is_some_and(|kind| kind.shape() == Shape::Full)
    }

    fn sounds_open(&self) -> bool {
        self.is_named(|name| Sort::of(name).is_no_wall() || is_open_ground_name(name))
    }
}

impl Doubter<'_> {
    /// The values of an IntGrid that may be something other than what they are taken as.
    pub(super) fn about_values(&self, index: usize, decision: Decision) -> Vec<Doubt> {
        let layer = &self.evidence.document.layers[index];
        let mut values = Vec::new();
        for (&id, &cells) in &self.layers[index].counts {
            let info = self.info_of(layer, id);
            values.push(Value {
                id,
                cells,
                name: info.and_then(|info| info.names.first()).map(String::as_str),
                kind: info.and_then(|info| info.collision),
                is_told: info.is_some_and(|info| info.is_told.0),
            });
        }
        let sure_wall = sure_wall_among(&values);
        let under_spawn = self.value_around_the_spawn(index).filter(|_| values.len() > 1);
        let water = Tile::EMPTY.with_tags(WATER);
        let water_instead = self.other_meaning_of_water(&values);

        let mut doubts = Vec::new();
        for value in values.iter().filter(|value| !value.is_told) {
            let is_plain = value.kind.is_none();
            let blocks = value.is_named_as_wall() || (is_plain && decision.is_walls());
            let (taken, instead, reason) = if value.kind == Some(water) {
                let Some((instead, reason)) = water_instead else { continue };
                (water.into(), instead, reason)
            } else if blocks && under_spawn == Some(value.id) {
                (Meaning::SOLID, Meaning::Art, "the spawn is inside it")
            } else if blocks && value.is_named(is_for_others_than_the_player) {
                (Meaning::SOLID, Meaning::Art, "it is named for something other than the player")
            } else if value.kind == Some(Tile::EMPTY) && value.is_named(is_walked_on_name) {
                if value.cells < MIN_CELLS_OF_GROUND
                    || !self.has_walls()
                    || !self.is_stood_on(index, value.id)
                {
                    continue;
                }
                (Meaning::Art, Meaning::SOLID, "it lies as ground that is seen from the side")
            } else if is_plain && decision.is_walls() {
                let is_sure = sure_wall == Some(value.id) && !value.sounds_open();
                // A line for the layer is a line for its only value.
                let is_settled = decision.is_settled && values.len() == 1;
                if is_sure || is_settled || value.is_named(is_material_name) {
                    continue;
                }
                (Meaning::SOLID, Meaning::Art, "nothing says what it is")
            } else if is_plain && decision.reading == Some(Reading::OwnWord) {
                if decision.is_settled || value.sounds_open() {
                    continue;
                }
                (Meaning::Art, Meaning::SOLID, "nothing says what it is")
            } else {
                continue;
            };
            let topic = self.topic_of_value(index, value.id);
            let (cells, reason) = (value.cells, reason.to_owned());
            doubts.push(Doubt { topic, cells, taken, instead, reason });
        }
        doubts
    }

    /// What a rules file calls one value of an IntGrid.
    pub(super) fn topic_of_value(&self, index: usize, id: u32) -> Topic {
        let layer = &self.evidence.document.layers[index];
        Topic::Value(match self.info_of(layer, id).and_then(|info| info.names.first()) {
            Some(name) if !self.has_value_elsewhere(index, name) => name.to_owned(),
            Some(name) => format!("{}/{name}", layer.name),
            None => format!("{}/{id}", layer.name),
        })
    }

    /// Whether nothing lies on a value, and either the spawn would fall on it or the level is seen from
    /// the side.
    fn is_stood_on(&self, index: usize, id: u32) -> bool {
        let (document, layer) = (self.evidence.document, &self.evidence.document.layers[index]);
        if self.evidence.fills_the_map(index) {
            return false;
        }
        for object in document.object_layers.iter().flat_map(|it| &it.objects) {
            let cell = layer.layout.cell_at(object.entity.position);
            if cell.is_some_and(|cell| layer.tile(cell).id() == Some(id)) {
                return false;
            }
        }
        if let Some(cell) = self.evidence.spawn().and_then(|it| layer.layout.cell_at(it.center)) {
            let mut rows = cell.row.max(0)..layer.layout.size()[1] as i32;
            if rows.find_map(|row| layer.tile([cell.column, row]).id()) == Some(id) {
                return true;
            }
        }
        self.view() == View::Side
    }

    /// What the water among some values may be, if not something to swim in.
    fn other_meaning_of_water(&self, values: &[Value]) -> Option<(Meaning, &'static str)> {
        let has = |kind| values.iter().any(|value| value.kind == Some(kind));
        if !has(Tile::EMPTY.with_tags(WATER)) {
            return None;
        }
        // Where there is a value to walk on, the level is seen from above.
        if values.iter().any(|value| value.is_named(is_open_ground_name)) {
            return Some((Meaning::SOLID, "it blocks in many games that are seen from above"));
        }
        // Few games have swimming and yet no hazard.
        let is_from_the_side = has(Tile::EMPTY.with_tags(LADDER)) || self.view() == View::Side;
        if is_from_the_side && !has(Tile::DEATH) && !self.has_hazards() {
            return Some((Tile::DEATH.into(), WATER_KILLS));
        }
        None
    }

    /// The value at the spawn, if the cell above has it too. A spawn is often put on the floor's edge.
    pub(super) fn value_around_the_spawn(&self, index: usize) -> Option<u32> {
        let layer = &self.evidence.document.layers[index];
        let cell = layer.layout.cell_at(self.evidence.spawn()?.center)?;
        let id = layer.tile(cell).id()?;
        (layer.tile([cell.column, cell.row.saturating_sub(1)]).id() == Some(id)).then_some(id)
    }

    /// Whether another IntGrid has a value of the same name.
    fn has_value_elsewhere(&self, index: usize, name: &str) -> bool {
        let document = self.evidence.document;
        let others = document.layers.iter().enumerate();
        let others = others.filter(|&(other, layer)| other != index && layer.role == Role::Values);
        let values =
            others.flat_map(|(_, layer)| document.tilesets[layer.tilesets.start].tiles.values());
        values.flat_map(|info| &info.names).any(|other| is_same_name(other, name))
    }
}

/// Unless a value is named as a wall, the lowest that says nothing is one. If that is rare beside
/// another, the commonest is.
fn sure_wall_among(values: &[Value]) -> Option<u32> {
    if values.iter().any(Value::is_named_as_wall) {
        return None;
    }
    let plain = || values.iter().filter(|value| value.kind.is_none());
    let (lowest, commonest) = (plain().next()?, plain().max_by_key(|value| value.cells)?);
    Some(if 20 * lowest.cells < commonest.cells { commonest.id } else { lowest.id })
}
