//! Which layers collide, and why. `docs/levels.md` has the steps.

use tilehit::{Grid, Shape};

use super::facts::Facts;
use super::reading::Reading;
use super::steps::{
    Decision, apply_rules, as_asked, by_plain_marks, by_what_is_said, find, for_rules,
    out_of_the_question,
};
use crate::error::Result;
use crate::escape::quoted;
use crate::import::{Document, Import};
use crate::names::list;
use crate::vocabulary::is_ground_name;
use crate::{Layer, Options, Role, TileRules, Verdict};

/// The step that decided.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Asked,
    Plain,
    Guessed,
}

/// A decision for each layer of a document.
pub(super) struct Choice {
    pub(super) tiles: Vec<Decision>,
    pub(super) objects: Vec<Decision>,
    step: Step,
    facts: Vec<Facts>,
}

impl Choice {
    pub(super) fn make(document: &Document, options: &Options) -> Result<Self> {
        let rules = options.rules.as_ref();
        let facts = Facts::of_all(document, rules);
        let asked: Vec<&str> = match &options.layer {
            Some(name) => vec![name],
            None => rules.into_iter().flat_map(TileRules::layers).collect(),
        };
        let (step, mut decisions): (_, Vec<_>) = if !asked.is_empty() {
            let is_asked = find(&facts, asked)?;
            (
                Step::Asked,
                facts
                    .iter()
                    .zip(is_asked)
                    .map(|(layer, is_asked)| as_asked(layer, is_asked))
                    .collect(),
            )
        } else if facts.iter().any(Facts::is_plain) {
            (Step::Plain, facts.iter().map(by_plain_marks).collect())
        } else if rules.is_some() {
            let has_walls = facts.iter().any(Facts::is_walls);
            (Step::Asked, facts.iter().map(|layer| for_rules(layer, has_walls)).collect())
        } else {
            (Step::Guessed, by_what_is_said(&facts, options))
        };
        if let Some(rules) = rules {
            apply_rules(rules, options, &facts, &mut decisions)?;
        }
        for (decision, layer) in decisions.iter_mut().zip(&facts) {
            *decision = out_of_the_question(layer).unwrap_or(*decision);
        }
        let objects = decisions.split_off(document.layers.len());
        Ok(Self { tiles: decisions, objects, step, facts })
    }

    /// The places of the chosen layers of tiles.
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

    /// The names of those in which everything blocks.
    pub(super) fn wall_layers(&self) -> Vec<String> {
        let walls = self.all().filter(|(_, decision)| decision.reading == Some(Reading::AllBlocks));
        walls.map(|(layer, _)| layer.name.clone()).collect()
    }

    pub(super) fn verdicts(&self) -> Vec<Verdict> {
        let verdict = |(layer, decision): (&Facts, &Decision)| Verdict {
            layer: layer.name.clone(),
            collides: decision.reading.is_some(),
            reason: decision.reason.to_owned(),
        };
        self.all().map(verdict).collect()
    }

    pub(super) fn description(&self) -> String {
        let ways = [
            (Reading::Ruled, "the rules, applied to"),
            (Reading::AllBlocks, "the painted cells of"),
            (Reading::OwnWord, "the tiles' own data in"),
        ];
        let part = |(reading, how): (Reading, &str)| {
            let layers = self.all().filter(|(_, decision)| decision.reading == Some(reading));
            let layers: Vec<_> = layers.map(|(layer, _)| layer).collect();
            let how = match (reading, layers.iter().all(|layer| layer.role.is_none())) {
                (Reading::AllBlocks, true) => "the shapes of",
                (Reading::OwnWord, true) => "the objects' own data in",
                _ => how,
            };
            let noun = if layers.len() == 1 { "layer" } else { "layers" };
            (!layers.is_empty())
                .then(|| format!("{how} {noun} {}", list(layers.iter().map(|layer| &*layer.name))))
        };
        let parts: Vec<_> = ways.into_iter().filter_map(part).collect();
        match self.step {
            _ if parts.is_empty() => "none found".to_owned(),
            Step::Asked => parts.join("; ") + ", as asked",
            Step::Plain => parts.join("; ") + ", by name or property",
            Step::Guessed => parts.join("; "),
        }
    }

    /// Nothing that says it collides is dropped in silence, unless the user chose the layers.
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
            let why = if layer.says_something {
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

    fn all(&self) -> impl Iterator<Item = (&Facts, &Decision)> {
        self.facts.iter().zip(self.tiles.iter().chain(&self.objects))
    }
}

fn chosen(decisions: &[Decision]) -> impl Iterator<Item = (usize, Reading)> + Clone {
    decisions.iter().enumerate().filter_map(|(index, decision)| Some((index, decision.reading?)))
}

fn is_mostly_covered(layer: &Layer, grid: &Grid) -> bool {
    let blocks = |(cell, _): &(tilehit::Cell, _)| {
        let in_grid = grid.layout().cell_at(layer.layout.cell_bounds(*cell).center);
        in_grid.is_some_and(|cell| grid.tile_with_stand_ins(cell).shape() != Shape::Empty)
    };
    2 * layer.painted().filter(blocks).count() >= layer.painted().count()
}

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
