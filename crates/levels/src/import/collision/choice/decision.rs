//! What has been decided for one layer.

use super::summary::LayerSummary;
use crate::Meaning;
use crate::import::collision::reading::Reading;

#[derive(Clone, Copy)]
pub(in crate::import::collision) struct Decision {
    /// `None` if the layer is left out.
    pub(in crate::import::collision) reading: Option<Reading>,
    pub(super) reason: &'static str,
    /// The layer is left out only because nothing in it says yet what it is.
    pub(super) is_waiting: bool,
    /// The user has given the layer its meaning, so there is no doubt about it.
    pub(super) is_settled: bool,
}

impl Decision {
    pub(super) fn left_out(reason: &'static str) -> Self {
        Self { reading: None, reason, is_waiting: false, is_settled: false }
    }

    pub(super) fn waiting(reason: &'static str) -> Self {
        Self { is_waiting: true, ..Self::left_out(reason) }
    }

    pub(super) fn taken(reading: Reading, reason: &'static str) -> Self {
        Self { reading: Some(reading), ..Self::left_out(reason) }
    }

    /// The decision that gives a layer a meaning.
    pub(super) fn of(meaning: Meaning, layer: &LayerSummary, reason: &'static str) -> Self {
        match meaning {
            Meaning::Art => Self::left_out(reason),
            Meaning::Marked if !layer.declares_collision() && layer.told == 0 => {
                Self::waiting(reason)
            }
            Meaning::Marked => Self::taken(Reading::OwnWord, reason),
            Meaning::Tile(kind) => Self::taken(Reading::All(kind), reason),
        }
    }

    pub(in crate::import::collision) fn meaning(self) -> Meaning {
        let without_reading = if self.is_waiting { Meaning::Marked } else { Meaning::Art };
        self.reading.map_or(without_reading, Reading::meaning)
    }

    /// The meaning as the user sees it: a layer in which nothing is marked is art.
    pub(super) fn plain_meaning(self) -> Meaning {
        self.reading.map_or(Meaning::Art, Reading::meaning)
    }

    /// Whether what the layer's own names and data say counts for nothing.
    pub(super) fn is_left_out(self) -> bool {
        matches!(self.reading, None | Some(Reading::Told))
    }

    pub(super) fn is_walls(self) -> bool {
        self.reading == Some(Reading::WALLS)
    }
}
