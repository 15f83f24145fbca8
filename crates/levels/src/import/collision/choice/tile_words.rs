//! The classes and properties of painted tiles that say nothing we know. A game that goes by its
//! tiles' data may have a word of its own for a wall or a hazard.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tilehit::Tile;

use super::doubts::Doubter;
use super::evidence::{Cover, View};
use crate::import::collision::reading::Reading;
use crate::vocabulary::{
    Sort, flag, is_naming_property, is_open_ground_name, is_trait_of_walls,
    kind_that_name_suggests, solid_mark,
};
use crate::{ArtTile, Doubt, Meaning, Role, Topic};

/// Each word takes a pass over its layers, so only the commonest are looked into.
const MAX_WORDS: usize = 16;

/// A class, a true property, or a property such as `type=brick`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TileWord<'a> {
    Class(&'a str),
    Flag(&'a str),
    Naming { property: &'a str, value: &'a str },
}

impl TileWord<'_> {
    fn text(&self) -> &str {
        let (Self::Class(text) | Self::Flag(text) | Self::Naming { value: text, .. }) = self;
        text
    }

    fn topic(self) -> Topic {
        match self {
            Self::Class(name) => Topic::Class(name.to_owned()),
            Self::Flag(name) => Topic::Property(name.to_owned()),
            Self::Naming { property, value } => Topic::Property(format!("{property}={value}")),
        }
    }
}

/// The ids of the tiles that have some word, by the index of the layer in which they are painted.
type Uses = BTreeMap<usize, Vec<u32>>;

impl Doubter<'_> {
    /// The tiles that are taken as art, though their class or a property sounds solid or deadly.
    pub(super) fn about_tile_words(&self) -> Vec<Doubt> {
        let mut sounding = Vec::new();
        for (word, uses) in self.unread_words() {
            if let Some(kind) = kind_that_name_suggests(word.text()) {
                sounding.push((word, uses, kind));
            }
        }
        sounding.sort_by_cached_key(|(_, uses, _)| Reverse(self.cells_of_uses(uses)));
        let mut doubts = Vec::new();
        for (word, uses, kind) in sounding.into_iter().take(MAX_WORDS) {
            let is_walked_over = Sort::of(word.text()) == Sort::Ground && self.view() != View::Side;
            // Where nothing is a wall, the words are weighed against the layers instead.
            if kind == Tile::SOLID && (is_walked_over || !self.has_walls()) {
                continue;
            }
            let cover = self.cover_of_uses(&uses);
            if !cover.is_mostly_covered() {
                doubts.push(Doubt::by_sound(word.topic(), cover.cells, kind));
            }
        }
        doubts
    }

    /// The doubt about a layer that is all walls, if most but not all of its tiles have a flag that we
    /// don't know. The game may go by that flag.
    pub(super) fn about_flag_among_walls(&self, index: usize) -> Option<Doubt> {
        let (layer, summary) = (self.tile_layer(index)?, &self.layers[index]);
        if !self.decisions[index].is_walls() || layer.role != Role::Art {
            return None;
        }
        let mut cells_by_flag: BTreeMap<&str, usize> = BTreeMap::new();
        let mut plain_by_flag: BTreeMap<&str, usize> = BTreeMap::new();
        for (&id, &cells) in &summary.counts {
            let Some(info) = self.info_of(layer, id) else { continue };
            // A line for the flag alone changes nothing, so it must not end the doubt.
            if info.collision.is_some() && !info.is_told.0 && info.outlines.is_empty() {
                continue;
            }
            for (property, value) in &info.properties {
                if flag(value) == Some(true) {
                    *cells_by_flag.entry(property).or_default() += cells;
                    if info.collision.is_none() {
                        *plain_by_flag.entry(property).or_default() += cells;
                    }
                }
            }
        }
        cells_by_flag.retain(|name, _| {
            !is_trait_of_walls(name) && solid_mark(&[((*name).to_owned(), String::new())]).is_none()
        });
        let (name, flagged) = cells_by_flag.into_iter().max_by_key(|&(_, cells)| cells)?;
        let others = summary.plain.saturating_sub(plain_by_flag.get(name).copied().unwrap_or(0));
        if others == 0 || flagged <= others {
            return None;
        }
        let topic = Topic::Property(name.to_owned());
        Some(Doubt {
            topic: summary.topic.clone(),
            cells: others,
            taken: Meaning::SOLID,
            instead: Meaning::Marked,
            reason: format!(
                "these cells lack the {topic} that most of its tiles have (if only those block, write `{}` too)",
                topic.line(Meaning::SOLID)
            ),
        })
    }

    /// For a level with no wall, the words that enough of its tiles have for those to be the walls.
    pub(super) fn words_that_could_be_walls(&self) -> Vec<(Topic, usize)> {
        let mut found = Vec::new();
        for (word, uses) in self.unread_words() {
            let text = word.text();
            let sort = Sort::of(text);
            let cells = self.cells_of_uses(&uses);
            let painted: usize = uses.keys().map(|&index| self.layers[index].plain).sum();
            let is_patchwork = uses.keys().any(|&index| self.layers[index].is_patchwork);
            // In a layer that is painted throughout, most tiles are the floor or the sky.
            let is_enough = if is_patchwork {
                20 * cells >= painted && 3 * cells <= 2 * painted
            } else {
                2 * cells >= painted
            };
            let is_other = sort.is_no_wall() || is_open_ground_name(text) || sounds_deadly(word);
            if is_enough && !is_other {
                found.push((word.topic(), cells));
            }
        }
        found
    }

    /// The words of the tiles that are open, in the layers whose tiles may speak for themselves.
    fn unread_words<'a>(&'a self) -> BTreeMap<TileWord<'a>, Uses> {
        let mut words: BTreeMap<TileWord, Uses> = BTreeMap::new();
        for (index, layer) in self.evidence.document.layers.iter().enumerate() {
            let (summary, decision) = (&self.layers[index], self.decisions[index]);
            let may_speak = decision.is_waiting || decision.reading == Some(Reading::OwnWord);
            if !may_speak || layer.role != Role::Art || summary.sort.is_no_wall() {
                continue;
            }
            for &id in summary.counts.keys() {
                let Some(info) = self.info_of(layer, id) else { continue };
                if info.is_told.0 || info.collision.is_some_and(|kind| kind != Tile::EMPTY) {
                    continue;
                }
                // A tile that says that it doesn't block may still hurt.
                let mut add = |word: TileWord<'a>| {
                    if info.collision.is_none() || sounds_deadly(word) {
                        words.entry(word).or_default().entry(index).or_default().push(id);
                    }
                };
                for name in &info.names {
                    add(TileWord::Class(name));
                }
                for (property, value) in &info.properties {
                    if flag(value) == Some(true) {
                        add(TileWord::Flag(property));
                    } else if is_naming_property(property) {
                        add(TileWord::Naming { property, value });
                    }
                }
            }
        }
        words
    }

    fn cells_of_uses(&self, uses: &Uses) -> usize {
        let mut cells = 0;
        for (&index, ids) in uses {
            cells += ids.iter().map(|id| self.layers[index].counts[id]).sum::<usize>();
        }
        cells
    }

    fn cover_of_uses(&self, uses: &Uses) -> Cover {
        let mut all = Cover::default();
        for (&index, ids) in uses {
            let has_word =
                |tile: ArtTile| tile.id().is_some_and(|id| ids.binary_search(&id).is_ok());
            let cover =
                self.evidence.cover_of_tiles(&self.evidence.document.layers[index], has_word);
            all.cells += cover.cells;
            all.covered += cover.covered;
        }
        all
    }
}

fn sounds_deadly(word: TileWord) -> bool {
    kind_that_name_suggests(word.text()) == Some(Tile::DEATH)
}
