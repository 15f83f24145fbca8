//! The doubts about objects' classes, and about properties. Those about whole layers are in `doubts`.

use std::collections::{BTreeMap, BTreeSet};

use tilehit::Tile;

use super::decision::Decision;
use super::doubts::Doubter;
use super::evidence::View;
use crate::import::collision::reading::Reading;
use crate::import::collision::stamps::own_kind_of_object;
use crate::import::{Body, Object};
use crate::vocabulary::{
    Claim, Prop, Sort, Subject, is_platform_name, is_scenery_name, is_unclear_property,
    kind_that_name_suggests, truth,
};
use crate::{Doubt, Game, Meaning, Role, Topic};

impl Doubter<'_> {
    /// The doubts about values, classes and properties. `of_layers` are those about whole layers.
    pub(super) fn about_words(&self, of_layers: &[Doubt], game: &Game) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for (index, (layer, &decision)) in self.layers.iter().zip(self.decisions).enumerate() {
            if layer.role == Some(Role::Values) && decision.reading.is_some() && !layer.is_empty {
                doubts.extend(self.about_values(index, decision));
            }
        }
        doubts.extend(self.about_classes(of_layers, game));
        doubts.extend(self.about_things_among_walls());
        doubts.extend(self.about_properties());
        doubts.extend(self.about_tile_words());
        doubts
    }

    /// The objects that are taken as art, though their class or their name sounds solid or deadly.
    fn about_classes(&self, of_layers: &[Doubt], game: &Game) -> Vec<Doubt> {
        let document = self.evidence.document;
        let mut by_name: BTreeMap<&str, Vec<&Object>> = BTreeMap::new();
        let mut among_walls = BTreeSet::new();
        let summaries = self.layers.iter().zip(self.decisions).skip(document.layers.len());
        for (layer, (summary, decision)) in document.object_layers.iter().zip(summaries) {
            let is_open = matches!(decision.reading, None | Some(Reading::OwnWord | Reading::Told));
            let is_scenery = matches!(summary.sort, Sort::Background | Sort::Decoration);
            let is_doubted = of_layers.iter().any(|doubt| doubt.topic == summary.topic);
            if !is_open || decision.is_settled || is_scenery || is_doubted || layer.has_parallax {
                continue;
            }
            for object in layer.objects.iter().filter(|it| !matches!(it.body, Body::Nothing)) {
                let name = if object.class.is_empty() { &object.name } else { &object.class };
                if !name.is_empty() && object.told.is_none() && !object.entity.kind.is_spawn() {
                    by_name.entry(name).or_default().push(object);
                    if matches!(summary.sort, Sort::Walls | Sort::Obstacles) {
                        among_walls.insert(name.as_str());
                    }
                }
            }
        }
        let mut doubts = Vec::new();
        for (name, mut objects) in by_name {
            let (kind, reason) = if let Some(kind) = kind_that_name_suggests(name) {
                (kind, None)
            } else if self.could_be_an_obstacle(name, &objects, among_walls.contains(name)) {
                (Tile::SOLID, Some("such things block in many games"))
            } else if self.are_like_ledges(name, &objects) {
                (Tile::ONE_WAY, Some("its objects are thin and hang in the air, as ledges do"))
            } else {
                continue;
            };
            objects.retain(|object| {
                let says_nothing =
                    own_kind_of_object(object, "", &document.tilesets, None).0.is_none();
                says_nothing && !game.is_lift(&object.entity) && !game.is_crate(&object.entity)
            });
            let cover = self.evidence.cover_of_objects(objects.into_iter());
            if !cover.is_mostly_covered() {
                let by_sound = Doubt::by_sound(Topic::Class(name.to_owned()), cover.cells, kind);
                doubts.push(match reason {
                    Some(reason) => Doubt { reason: reason.to_owned(), ..by_sound },
                    None => by_sound,
                });
            }
        }
        doubts
    }

    /// Whether objects with a name such as `barrel` may block. Where a game has a layer for collision, or
    /// draws its walls, it would have put them there.
    fn could_be_an_obstacle(&self, name: &str, objects: &[&Object], is_among_walls: bool) -> bool {
        match Prop::of(name) {
            None => false,
            Some(_) if is_among_walls => true,
            Some(Prop::Opening) => false,
            Some(Prop::Standing) if 2 * self.count_lying_low(objects) >= objects.len() => false,
            Some(_) => self.goes_by_names() && !self.has_drawn_walls(),
        }
    }

    /// Whether some objects are all wide and thin, and mostly in the air, in a level that is seen from the side.
    fn are_like_ledges(&self, name: &str, objects: &[&Object]) -> bool {
        let tile = self.evidence.grid.layout().tile_size();
        let is_thin = |object: &&Object| {
            object.entity.size.y <= tile.y && object.entity.size.x >= 2.0 * tile.x
        };
        objects.len() >= 2
            && objects.iter().all(is_thin)
            && 2 * self.count_lying_low(objects) <= objects.len()
            && Sort::of(name) == Sort::Unknown
            && !is_scenery_name(name)
            && self.view() == View::Side
    }

    fn count_lying_low(&self, objects: &[&Object]) -> usize {
        objects.iter().filter(|object| self.evidence.lies_low(object.entity.aabb())).count()
    }

    /// The objects that block only because of their layer's name, and are called something like `exit`.
    fn about_things_among_walls(&self) -> Vec<Doubt> {
        let document = self.evidence.document;
        let mut cells_by_name: BTreeMap<&str, usize> = BTreeMap::new();
        let summaries = self.layers.iter().zip(self.decisions).skip(document.layers.len());
        for (index, (layer, (summary, decision))) in
            (document.layers.len()..).zip(document.object_layers.iter().zip(summaries))
        {
            // A line for the bare shapes of a layer such as `Objects` is seldom meant for its coins.
            let is_mixed = || {
                matches!(summary.sort, Sort::Unknown | Sort::Props)
                    && self.has_mostly_bare_shapes(index)
            };
            if !decision.is_walls() || (decision.is_settled && !is_mixed()) {
                continue;
            }
            let has_spawn = layer.objects.iter().any(|object| self.could_be_the_spawn(object));
            for object in &layer.objects {
                let name = if object.class.is_empty() { &object.name } else { &object.class };
                let says_nothing = object.told.is_none() && object.claim().kind().is_none();
                // In a layer that is plainly for collision an exit is meant to block, unless the spawn
                // shows that the layer holds other things too.
                let may_be_open = !summary.is_marked_as_collision() || has_spawn;
                if !name.is_empty() && says_nothing && may_be_open && !object.is_plainly_a_spawn() {
                    let cells = self.evidence.cover_of_objects([object].into_iter()).cells;
                    // Where most objects are named as walls, any other name stands out.
                    let stands_out = summary.walls > summary.plain && !decision.is_settled;
                    if stands_out || Sort::of(name) == Sort::Things {
                        *cells_by_name.entry(name).or_default() += cells;
                    }
                }
            }
        }
        cells_by_name.retain(|_, cells| *cells > 0);
        let doubt = |(name, cells): (&str, usize)| Doubt {
            topic: Topic::Class(name.to_owned()),
            cells,
            taken: Meaning::SOLID,
            instead: Meaning::Art,
            reason: "only its layer makes a wall of it".to_owned(),
        };
        cells_by_name.into_iter().map(doubt).collect()
    }

    /// Whether an object is named like a spawn, and is not much larger than a character. A
    /// `start platform` is only where the player starts.
    fn could_be_the_spawn(&self, object: &Object) -> bool {
        let (size, tile) = (object.entity.size, self.evidence.grid.layout().tile_size());
        let is_small = size.x <= 4.0 * tile.x && size.y <= 4.0 * tile.y;
        object.entity.kind.is_spawn() && is_small && !is_platform_name(&object.entity.name)
    }

    /// The properties that are named for collision, and have a value that we can't read.
    fn about_properties(&self) -> Vec<Doubt> {
        let document = self.evidence.document;
        let mut counts: BTreeMap<(String, bool), usize> = BTreeMap::new();
        let mut add = |(name, value): &(String, String), is_wall, cells| {
            *counts.entry((format!("{name}={value}"), is_wall)).or_default() += cells;
        };
        let is_unclear = |(name, value): &&(String, String)| is_unclear_property(name, value);
        let is_used = |decision: &Decision| decision.is_waiting || decision.reading.is_some();
        for ((layer, summary), decision) in
            document.layers.iter().zip(self.layers).zip(self.decisions)
        {
            if !is_used(decision) {
                continue;
            }
            for (&id, &cells) in &summary.counts {
                let info = self.info_of(layer, id).filter(|info| info.collision.is_none());
                for property in info.iter().flat_map(|info| &info.properties).filter(is_unclear) {
                    add(property, decision.is_walls(), cells);
                }
            }
        }
        let of_objects =
            document.object_layers.iter().zip(&self.decisions[document.layers.len()..]);
        for (layer, decision) in of_objects.filter(|it| is_used(it.1)) {
            for object in layer.objects.iter().filter(|object| object.told.is_none()) {
                let cells = || self.evidence.cover_of_objects([object].into_iter()).cells;
                for property in &object.properties {
                    if is_unclear(&property) {
                        add(property, decision.is_walls(), cells());
                    } else if contradicts_name(object, property) {
                        add(property, false, cells());
                    }
                }
            }
        }
        let doubt = |((property, is_wall), cells)| {
            let (taken, instead) = if is_wall {
                (Meaning::SOLID, Tile::ONE_WAY.into())
            } else {
                (Meaning::Art, Meaning::SOLID)
            };
            let reason = "it speaks of collision, and its meaning is not plain".to_owned();
            Doubt { topic: Topic::Property(property), cells, taken, instead, reason }
        };
        counts.into_iter().filter(|&(_, cells)| cells > 0).map(doubt).collect()
    }
}

/// Whether a property denies what an object's own name says, as `solid=false` does on a `wall`. The
/// game then has some use for the object that we can't know.
fn contradicts_name(object: &Object, property: &(String, String)) -> bool {
    let subject = Subject::Object { name: &object.name, class: &object.class };
    truth(&property.1) == Some(false)
        && Claim::of(subject, std::slice::from_ref(property)).kind() == Some(Tile::EMPTY)
        && Claim::of(subject, &[]).kind() == Some(Tile::SOLID)
}
