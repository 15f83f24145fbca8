//! Chooses the layers that collide, and explains the choice. `docs/levels.md` lists the steps.

use tilehit::{Grid, Shape};

use super::layer_decisions::{self as decide, Decision};
use super::layer_summary::LayerSummary;
use super::reading::Reading;
use crate::error::Result;
use crate::escape::quoted;
use crate::import::{Document, Import};
use crate::names::list;
use crate::vocabulary::is_ground_name;
use crate::{Layer, Options, Role, Verdict};

/// How the layers were chosen.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// By the user, through the options or the rules.
    Asked,
    /// By a name or a property that marks a layer as collision.
    Marked,
    /// By what the layers contain, or by a name such as `walls`.
    Guessed,
}

/// A decision for each layer of a document.
pub(super) struct Choice {
    pub(super) tiles: Vec<Decision>,
    pub(super) objects: Vec<Decision>,
    step: Step,
    /// The tile layers, and then the object layers.
    layers: Vec<LayerSummary>,
}

impl Choice {
    pub(super) fn make(document: &Document, options: &Options) -> Result<Self> {
        let rules = options.rules.as_ref();
        let layers = LayerSummary::of_all(document, rules);
        let asked: Vec<&str> = match (&options.layer, rules) {
            (Some(name), _) => vec![name],
            (None, Some(rules)) => rules.layers().collect(),
            (None, None) => Vec::new(),
        };
        let step;
        let mut decisions: Vec<Decision>;
        if !asked.is_empty() {
            step = Step::Asked;
            decisions = decide::by_request(&layers, asked)?;
        } else if layers.iter().any(LayerSummary::is_marked_as_collision) {
            step = Step::Marked;
            decisions = layers.iter().map(decide::by_mark).collect();
        } else if rules.is_some() {
            step = Step::Asked;
            let has_walls = layers.iter().any(LayerSummary::is_named_for_walls);
            decisions = layers.iter().map(|layer| decide::for_rules(layer, has_walls)).collect();
        } else {
            step = Step::Guessed;
            decisions = decide::by_contents(&layers, options);
        }
        if let Some(rules) = rules {
            decide::apply_rules(rules, options, &layers, &mut decisions)?;
        }
        for (decision, layer) in decisions.iter_mut().zip(&layers) {
            if let Some(left_out) = decide::never_collides(layer) {
                *decision = left_out;
            }
        }
        let objects = decisions.split_off(document.layers.len());
        Ok(Self { tiles: decisions, objects, step, layers })
    }

    /// The index of each chosen tile layer, and how to read it.
    pub(super) fn tile_layers(&self) -> impl Iterator<Item = (usize, Reading)> + Clone {
        chosen(&self.tiles)
    }

    pub(super) fn object_layers(&self) -> impl Iterator<Item = (usize, Reading)> + Clone {
        chosen(&self.objects)
    }

    pub(super) fn is_nothing(&self) -> bool {
        self.all().all(|(_, decision)| decision.reading.is_none())
    }

    pub(super) fn was_guessed(&self) -> bool {
        self.step == Step::Guessed && !self.is_nothing()
    }

    /// The names of the layers in which everything blocks.
    pub(super) fn wall_layers(&self) -> Vec<String> {
        let walls = self.all().filter(|(_, decision)| decision.reading == Some(Reading::AllBlocks));
        walls.map(|(layer, _)| layer.name.clone()).collect()
    }

    pub(super) fn verdicts(&self) -> Vec<Verdict> {
        let verdict = |(layer, decision): (&LayerSummary, &Decision)| Verdict {
            layer: layer.name.clone(),
            collides: decision.reading.is_some(),
            reason: decision.reason.to_owned(),
        };
        self.all().map(verdict).collect()
    }

    /// Says in words where the collision comes from.
    pub(super) fn description(&self) -> String {
        let mut parts = Vec::new();
        for reading in [Reading::Ruled, Reading::AllBlocks, Reading::OwnWord] {
            let mut layers = Vec::new();
            for (layer, decision) in self.all() {
                if decision.reading == Some(reading) {
                    layers.push(layer);
                }
            }
            if layers.is_empty() {
                continue;
            }
            let are_all_objects = layers.iter().all(|layer| layer.is_of_objects());
            let how = match reading {
                Reading::Ruled => "the rules, applied to",
                Reading::AllBlocks if are_all_objects => "the shapes of",
                Reading::AllBlocks => "the painted cells of",
                Reading::OwnWord if are_all_objects => "the objects' own data in",
                Reading::OwnWord => "the tiles' own data in",
            };
            let noun = if layers.len() == 1 { "layer" } else { "layers" };
            parts.push(format!("{how} {noun} {}", list(layers.iter().map(|layer| &*layer.name))));
        }
        if parts.is_empty() {
            return "none found".to_owned();
        }
        match self.step {
            Step::Asked => parts.join("; ") + ", as asked",
            Step::Marked => parts.join("; ") + ", by name or property",
            Step::Guessed => parts.join("; "),
        }
    }

    /// Warns of each layer that was left out although it looks as if it should collide. If the user
    /// chose the layers, leaving one out was deliberate.
    pub(super) fn warn_of_surprises(&self, document: &Document, grid: &Grid, import: &mut Import) {
        if self.step == Step::Asked || self.is_nothing() {
            return;
        }
        for (index, (layer, decision)) in self.all().enumerate() {
            let is_left_out = decision.reading.is_none() && layer.can_collide() && !layer.is_empty;
            if !is_left_out || layer.solid_mark.is_some() || layer.role == Some(Role::Generated) {
                continue;
            }
            // Art that lies under the collision has lost nothing.
            let is_covered =
                || document.layers.get(index).is_some_and(|layer| is_mostly_covered(layer, grid));
            let why = if layer.declares_collision {
                "some of it says that it collides"
            } else if is_ground_name(&layer.name) && !is_covered() {
                "its name sounds solid"
            } else {
                continue;
            };
            import.warn(format_args!(
                "layer {} is left out of the collision, though {why}: {}",
                quoted(&layer.name),
                decision.reason
            ));
        }
    }

    fn all(&self) -> impl Iterator<Item = (&LayerSummary, &Decision)> {
        self.layers.iter().zip(self.tiles.iter().chain(&self.objects))
    }
}

fn chosen(decisions: &[Decision]) -> impl Iterator<Item = (usize, Reading)> + Clone {
    decisions.iter().enumerate().filter_map(|(index, decision)| Some((index, decision.reading?)))
}

/// Whether at least half of a layer's painted cells lie on cells of the grid that block.
fn is_mostly_covered(layer: &Layer, grid: &Grid) -> bool {
    let blocks = |(cell, _): &(tilehit::Cell, _)| {
        let in_grid = grid.layout().cell_at(layer.layout.cell_bounds(*cell).center);
        in_grid.is_some_and(|cell| grid.tile_with_stand_ins(cell).shape() != Shape::Empty)
    };
    2 * layer.painted().filter(blocks).count() >= layer.painted().count()
}

/// The message for a level in which no layer collides.
pub(super) fn none_found(document: &Document) -> String {
    let tiles = document
        .layers
        .iter()
        .filter(|layer| layer.role != Role::Picture)
        .map(|layer| &*layer.name);
    let objects = document
        .object_layers
        .iter()
        .filter(|layer| !layer.objects.is_empty())
        .map(|layer| &*layer.name);
    let mut names = tiles.chain(objects).peekable();
    if names.peek().is_none() {
        return "found no collision: the level has no layer of tiles".to_owned();
    }
    let missing = document.tilesets.iter().find_map(|tileset| tileset.missing.as_ref());
    format!(
        "found no collision: no layer is named for it, and no tile says that it is solid{}. The layers are {}; \
         choose one whose painted cells are walls, or say which tiles are solid",
        missing.map(|why| format!(" (but a tileset can't be read: {why})")).unwrap_or_default(),
        list(names),
    )
}
