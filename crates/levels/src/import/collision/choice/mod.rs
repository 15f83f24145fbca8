//! Chooses the layers that collide, and explains the choice. `docs/levels.md` lists the steps.
//!
//! What the user has `asked` for comes first. The rest is guessed `by_words`, and then `by_shape`, from
//! the `evidence` of the grid so far. A sidecar may have `recorded` an earlier guess, which then stays.
//! `doubts` finds the layers that may be wrong in the end, with `against` for those that are taken, and
//! `unexplained` for those whose name says nothing. `value_doubts`, `word_doubts` and `tile_words` do that
//! for single values, classes and properties. Two checks go by the finished grid: if nothing is a wall,
//! `candidates` ranks what could be, and if nearly everything is, `no_room` names what fills the level.

mod against;
mod asked;
mod by_shape;
mod by_words;
mod candidates;
mod decision;
mod doubts;
mod evidence;
mod habits;
mod no_room;
mod none_found;
mod pattern;
mod recorded;
mod summary;
mod tile_words;
mod unexplained;
mod value_doubts;
mod word_doubts;

pub(super) use candidates::MissingWalls;
use decision::Decision;
use doubts::Doubter;
use evidence::Evidence;
use habits::Known;
pub(super) use none_found::none_found;
use summary::LayerSummary;
use tilehit::{Grid, Tile};

use super::reading::Reading;
use crate::error::Result;
use crate::import::Document;
use crate::model::LayerRecord;
use crate::names::list;
use crate::{Doubt, Meaning, Options, Role, TileRules, Verdict};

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
    /// The tile layers, and then the object layers.
    layers: Vec<LayerSummary>,
    decisions: Vec<Decision>,
    tile_layer_count: usize,
    step: Step,
    /// What the guess gave to each layer that a record has made us read otherwise.
    overruled: Vec<(usize, Meaning)>,
}

impl Choice {
    /// Decides by all but the level's shape.
    pub(super) fn make(document: &Document, options: &Options) -> Result<Self> {
        let rules = options.rules.as_ref();
        let layers = LayerSummary::of_all(document, rules.filter(|it| it.has_tile_rules()));
        let is_named = match (&options.layer, rules) {
            (Some(name), _) => asked::which_are_named(&layers, [name.as_str()], false)?,
            (None, Some(rules)) => {
                asked::which_are_named(&layers, rules.layers(), rules.is_for_game)?
            }
            (None, None) => Vec::new(),
        };
        let rules = rules.filter(|rules| rules.has_tile_rules());
        let mut step = Step::Asked;
        let mut decisions: Vec<Decision>;
        if is_named.contains(&true) {
            decisions = asked::by_request(&layers, is_named);
        } else if rules.is_some() {
            decisions = asked::for_rules(&layers);
        } else if layers.iter().any(LayerSummary::is_marked_as_collision) {
            step = Step::Marked;
            decisions = layers.iter().map(by_words::by_mark).collect();
        } else {
            step = Step::Guessed;
            decisions = by_words::by_contents(&layers, options);
        }
        if let Some(rules) = rules {
            asked::apply_rules(rules, options, &layers, &mut decisions)?;
        }
        asked::apply_meanings(&options.told, &layers, &mut decisions);
        let are_only_those_wanted = options.layer.is_some()
            || options.rules.as_ref().is_some_and(TileRules::only_names_layers);
        if !are_only_those_wanted {
            asked::take_layers_with_told_things(&layers, &mut decisions);
        }
        let (tile_layer_count, overruled) = (document.layers.len(), Vec::new());
        let mut choice = Self { layers, decisions, tile_layer_count, step, overruled };
        choice.leave_out_what_never_collides();
        Ok(choice)
    }

    /// Decides again by the grid that the decisions so far give, and by a sidecar's record. Returns
    /// whether any layer is now read otherwise.
    pub(super) fn revise(
        &mut self,
        document: &Document,
        grid: &Grid,
        record: Option<&LayerRecord>,
    ) -> bool {
        let has_added = self.step == Step::Guessed
            && by_shape::add_walls(&self.layers, &mut self.decisions, Evidence { document, grid });
        let Some(record) = record.filter(|_| self.is_guess()) else { return has_added };
        for (index, meaning) in recorded::meanings_in(record, &self.layers).into_iter().enumerate()
        {
            let (layer, guessed) = (&self.layers[index], self.decisions[index]);
            let Some(meaning) = meaning.filter(|_| !guessed.is_settled) else { continue };
            let decision = recorded::decision_for(meaning, layer);
            if decision.reading != guessed.reading && layer.told == 0 && layer.can_collide() {
                self.overruled.push((index, guessed.plain_meaning()));
                self.decisions[index] = decision;
            }
        }
        has_added || self.departs_from_guess()
    }

    fn leave_out_what_never_collides(&mut self) {
        for (decision, layer) in self.decisions.iter_mut().zip(&self.layers) {
            if layer.role == Some(Role::Picture) {
                *decision = Decision::left_out("it is a picture");
            } else if !layer.can_collide() {
                let is_waiting = decision.meaning() == Meaning::Marked;
                *decision = Decision { is_waiting, ..Decision::left_out("it has no shapes") };
            }
        }
    }

    /// The index of each chosen tile layer, and how to read it.
    pub(super) fn tile_layers(&self) -> impl Iterator<Item = (usize, Reading)> + Clone {
        chosen(&self.decisions[..self.tile_layer_count])
    }

    pub(super) fn object_layers(&self) -> impl Iterator<Item = (usize, Reading)> + Clone {
        chosen(&self.decisions[self.tile_layer_count..])
    }

    /// The meaning of each tile layer, and then of each object layer.
    pub(super) fn meanings(&self) -> impl Iterator<Item = Meaning> {
        self.decisions.iter().map(|decision| decision.meaning())
    }

    pub(super) fn is_nothing(&self) -> bool {
        self.decisions.iter().all(|decision| decision.reading.is_none())
    }

    /// Whether the user has left the choice of the layers to us, at least in part.
    pub(super) fn is_guess(&self) -> bool {
        self.step != Step::Asked
    }

    /// Whether the layers were named or marked, so that no other collides, whatever it holds.
    pub(super) fn is_fixed(&self) -> bool {
        self.step != Step::Guessed
    }

    pub(super) fn departs_from_guess(&self) -> bool {
        !self.overruled.is_empty()
    }

    pub(super) fn verdicts(&self) -> Vec<Verdict> {
        let verdict = |(layer, decision): (&LayerSummary, &Decision)| {
            let has_none =
                decision.reading == Some(Reading::Ruled) || layer.role == Some(Role::Picture);
            Verdict {
                layer: layer.name.clone(),
                collides: decision.reading.is_some(),
                reason: decision.reason.to_owned(),
                topic: layer.topic.clone(),
                meaning: (!has_none).then(|| decision.plain_meaning()),
            }
        };
        self.all().map(verdict).collect()
    }

    /// Says in words where the collision comes from.
    pub(super) fn description(&self) -> String {
        let mut parts = Vec::new();
        let mut readings = vec![Reading::Ruled, Reading::WALLS, Reading::OwnWord];
        for reading in self.decisions.iter().filter_map(|decision| decision.reading) {
            if !readings.contains(&reading) {
                readings.push(reading);
            }
        }
        for reading in readings {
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
                Reading::All(_) if are_all_objects => "the shapes of",
                Reading::All(_) => "the painted cells of",
                Reading::Told => "what a rules file names in",
                Reading::OwnWord if are_all_objects => "the objects' own data in",
                Reading::OwnWord => "the tiles' own data in",
            };
            let noun = if layers.len() == 1 { "layer" } else { "layers" };
            let names = list(layers.iter().map(|layer| &*layer.name));
            parts.push(match reading {
                Reading::All(_) if reading != Reading::WALLS => {
                    format!("{how} {noun} {names} as {}", reading.meaning())
                }
                _ => format!("{how} {noun} {names}"),
            });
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

    /// The guesses that may be wrong. If the user chose the layers, leaving one out was deliberate.
    pub(super) fn doubts(&self, document: &Document, grid: &Grid, options: &Options) -> Vec<Doubt> {
        if !self.is_guess() {
            return Vec::new();
        }
        let doubter = self.doubter(document, grid);
        let mut doubts = Vec::new();
        for &(index, guessed) in &self.overruled {
            let reason = "that is only how it was read when the level's edits were saved";
            doubts.extend(doubter.between(index, guessed, reason));
        }
        if options.has_edits_without_record {
            for (index, old) in
                recorded::meanings_in_release_2(&self.layers).into_iter().enumerate()
            {
                let reason = "the level's edits were saved when tilehit read it otherwise";
                doubts.extend(doubter.between(index, old, reason));
            }
        }
        let of_layers = doubter.about_layers();
        let of_words = doubter.about_words(&of_layers, &options.game);
        let mut found: Vec<_> = of_layers.into_iter().chain(of_words).collect();
        if let Some(doubt) = doubter.about_lack_of_room() {
            // Only a line that keeps some of a layer's walls, or that says the same, is as good a cure.
            let is_as_good = |other: &Doubt| {
                other.instead == Meaning::Marked
                    || (!other.topic.is_layer() && other.instead == Meaning::Art)
            };
            found.retain(|other| other.topic != doubt.topic || is_as_good(other));
            found.push(doubt);
        }
        for doubt in found {
            if doubts.iter().all(|known| known.topic != doubt.topic) {
                doubts.push(doubt);
            }
        }
        doubts
    }

    /// The last check, on the finished grid. If nothing in the level is a wall, says what could be.
    pub(super) fn missing_walls(&self, document: &Document, grid: &Grid) -> Option<MissingWalls> {
        let doubter = self.doubter(document, grid);
        // Walls that the user has made something else, such as deadly, are not missing.
        let are_replaced = |layer: &LayerSummary, decision: Decision| {
            let is_other_kind =
                matches!(decision.reading, Some(Reading::All(_))) && !decision.is_walls();
            let is_for_walls = layer.is_named_for_walls() || layer.is_marked_as_collision();
            decision.is_settled && is_other_kind && (is_for_walls || decision.meaning().blocks())
        };
        if doubter.has_walls() || doubter.has_layer(are_replaced) {
            return None;
        }
        if let Some(missing) = doubter.open_value_as_walls() {
            return Some(missing);
        }
        if !self.is_guess() {
            // The user has left the other layers out.
            let is_painted = |layer: &LayerSummary, it: Decision| {
                it.reading == Some(Reading::Ruled) && !layer.is_empty
            };
            let is_blank = grid.tiles().all(|(_, tile)| tile == Tile::EMPTY);
            return (is_blank && doubter.has_layer(is_painted)).then_some(MissingWalls::ByRules);
        }
        let has_layer_for_walls = self.step == Step::Marked
            || doubter.has_layer(|layer, it| {
                it.is_walls()
                    || (it.is_settled && it.reading.is_some() && layer.is_named_for_walls())
            });
        if has_layer_for_walls {
            return doubter.likely_candidate().map(MissingWalls::Doubted);
        }
        if doubter.has_layer(|_, it| it.plain_meaning().blocks()) {
            // Ledges in front of a backdrop may be all that a level has.
            return doubter.likely_candidate().map(|it| MissingWalls::Refused(Some(it)));
        }
        Some(MissingWalls::Refused(doubter.likeliest_candidate()))
    }

    fn doubter<'a>(&'a self, document: &'a Document, grid: &'a Grid) -> Doubter<'a> {
        let (layers, decisions, evidence) =
            (&self.layers, &self.decisions, Evidence { document, grid });
        Doubter {
            layers,
            decisions,
            evidence,
            is_marked: self.step == Step::Marked,
            known: Known::default(),
        }
    }

    fn all(&self) -> impl Iterator<Item = (&LayerSummary, &Decision)> {
        self.layers.iter().zip(&self.decisions)
    }
}

fn chosen(decisions: &[Decision]) -> impl Iterator<Item = (usize, Reading)> + Clone {
    decisions.iter().enumerate().filter_map(|(index, decision)| Some((index, decision.reading?)))
}
