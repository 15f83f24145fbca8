//! A raft is some one-way bodies that are level, and stay level as they sink. A drop through one of
//! its planks is a drop through all of them.

use tilehit::bodies::{Body, BodyId, Space};
use tilehit::internal::BODY_LIP;
use tilehit::sweep::Response;
use tilehit::{Aabb, Shape};

/// The most runs of planks that are remembered. Planks that were inserted one after another are one run.
const MAX_RUNS: usize = 8;

/// A plank that is this many tiles to the side can't come under the platformer in one tick.
const REACH_TILES: f32 = 4.0;

/// The planks near a dropping platformer that were level with its own plank after the last step.
/// A body that the plank only sinks past is not among them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Raft {
    runs: [Run; MAX_RUNS],
}

/// The bodies whose indices are from `start` to just before `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Run {
    start: u32,
    end: u32,
}

impl Raft {
    /// The raft of a plank, around a platformer's box.
    pub(super) fn around(space: &Space, plank: BodyId, hitbox: Aabb) -> Self {
        let mut raft = Self::default();
        let Some(body) = space.body(plank) else { return raft };
        let tile = space.grid().layout().tile_size();
        // The nearest planks come first, in case there is no room for all.
        for reach in [hitbox.size.x / 2.0, tile.x * REACH_TILES] {
            let center = [hitbox.center.x, body.aabb.min().y];
            let area = Aabb::new(center, [hitbox.size.x + 2.0 * reach, tile.y]);
            let stay = space.sweep(area, [0.0; 2], Response::Stop);
            for id in space.crossed(&stay) {
                if space.body(id).is_some_and(|other| is_level_with(space, plank, &other)) {
                    raft.add(id.index() as u32);
                }
            }
        }
        raft
    }

    /// Whether a body is the one-way body `plank`, or was level with that body and still is.
    pub(super) fn has(&self, space: &Space, plank: BodyId, id: BodyId, body: &Body) -> bool {
        (id == plank || self.has_index(id.index() as u32)) && is_level_with(space, plank, body)
    }

    fn has_index(&self, index: u32) -> bool {
        self.runs.iter().any(|run| (run.start..run.end).contains(&index))
    }

    fn add(&mut self, index: u32) {
        if self.has_index(index) {
            return;
        }
        for run in &mut self.runs {
            if run.start == run.end {
                *run = Run { start: index, end: index };
            }
            if run.end == index {
                run.end += 1;
                return;
            }
        }
    }
}

/// Whether a body is one-way, and has its top where a plank has it.
fn is_level_with(space: &Space, plank: BodyId, body: &Body) -> bool {
    let lip = space.grid().layout().tile_size().y * BODY_LIP;
    let is_level = |plank: Body| (plank.aabb.min().y - body.aabb.min().y).abs() <= lip;
    body.kind.shape() == Shape::OneWay && space.body(plank).is_some_and(is_level)
}
