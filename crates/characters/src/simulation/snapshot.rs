//! The state that changes from tick to tick.

use alloc::vec::Vec;

use tilehit::{Cell, Tile, Vec2};

use super::actor::Actor;
use super::bodies::Props;
use super::settings::Settings;
use super::tees::Tees;
use crate::Input;
use crate::weapons::{Segment, Shot, Weapon};

/// Everything in a simulation that changes, to roll back to. It holds only those tiles that have
/// been edited.
#[derive(Debug, PartialEq)]
pub struct Snapshot {
    pub(super) tick: u32,
    pub(super) tees: Tees,
    /// The platformers and walkers.
    pub(super) others: Vec<Actor>,
    /// The keys that each id holds, whether or not it has a character.
    pub(super) inputs: Vec<Input>,
    pub(super) settings: Settings,
    pub(super) props: Props,
    /// Teeworlds' shots. DDNet's world holds its own.
    pub(super) shots: Vec<Shot>,
    /// The stretches that those shots flew in the last tick.
    pub(super) segments: Vec<(Weapon, Segment)>,
    /// The edited tiles, in the order of their cells. The list is empty in a simulation's own
    /// state, because the simulation has the edited grid.
    pub(super) edits: Vec<(Cell, Tile)>,
}

tilehit::__clone_by_field!(Snapshot {
    tick,
    tees,
    others,
    inputs,
    settings,
    props,
    shots,
    segments,
    edits
});

impl Snapshot {
    /// A hash of all the snapshot's bits, which is the same on every platform. See
    /// [`tilehit::saving::checksum`].
    #[cfg(feature = "serde")]
    pub fn checksum(&self) -> u64 {
        tilehit::saving::checksum(self).unwrap_or_default()
    }

    pub(super) fn new(tees: Tees, tile_size: Vec2) -> Self {
        Self {
            tick: 0,
            tees,
            others: Vec::new(),
            inputs: Vec::new(),
            settings: Settings::for_tile_size(tile_size),
            props: Props::default(),
            shots: Vec::new(),
            segments: Vec::new(),
            edits: Vec::new(),
        }
    }
}
