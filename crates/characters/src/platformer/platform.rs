//! A plain list of moving boxes, for a game that needs no other bodies.

use tilehit::bodies::{Body, BodyId, LoneBox, MovingBoxes, Space};
use tilehit::{Aabb, Grid, Tile, Vec2};

use super::Platformer;
use super::mover::ground_gap;
use crate::{Event, Input, Report};

/// A box that moves on its own: a lift, a crusher, a sliding door.
///
/// Hand the platforms to [`step`](super::Platformer::step) where they are at the start of the tick,
/// and then [`advance`](Self::advance) them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Platform {
    /// Where it is.
    pub aabb: Aabb,
    /// How far it moves in this tick.
    pub motion: Vec2,
    /// It only carries what lands on it, and neither pushes nor crushes.
    pub one_way: bool,
}

impl Platform {
    /// A platform that blocks from all sides.
    pub fn solid(aabb: Aabb, motion: impl Into<[f32; 2]>) -> Self {
        Self { aabb, motion: motion.into().into(), one_way: false }
    }

    /// A platform that blocks from above only.
    pub fn one_way(aabb: Aabb, motion: impl Into<[f32; 2]>) -> Self {
        Self { one_way: true, ..Self::solid(aabb, motion) }
    }

    /// Moves it by its motion.
    pub fn advance(&mut self) {
        self.aabb = self.destination();
    }

    fn destination(&self) -> Aabb {
        self.aabb.at(self.aabb.center + self.motion)
    }

    /// Whether a box stands on it at the end of the tick.
    fn holds(&self, aabb: Aabb) -> bool {
        let contact = aabb.cast([0.0, ground_gap(aabb)], self.destination());
        contact.is_some_and(|contact| !contact.started_inside)
    }
}

/// The platforms of one step.
struct Listed<'a> {
    platforms: &'a [Platform],
    /// They are seen as they are at its start.
    is_paused: bool,
}

impl MovingBoxes for Listed<'_> {
    fn get(&self, place: usize) -> Option<(Body, Vec2)> {
        let Platform { aabb, motion, one_way } = *self.platforms.get(place)?;
        let body = Body::fixed(aabb).with_kind(if one_way { Tile::ONE_WAY } else { Tile::SOLID });
        Some((body, if self.is_paused { Vec2::ZERO } else { motion }))
    }
}

pub(super) fn step(
    platformer: &mut Platformer,
    grid: &Grid,
    input: Input,
    platforms: &[Platform],
) -> Report {
    let mut report = Report::default();
    if platforms.is_empty() {
        platformer.is_crushed = false;
        platformer.fit(grid.into(), &mut report);
        platformer.tick(grid.into(), input, Vec2::ZERO, false, &mut report);
        return report;
    }
    platformer.fit(Space::listed(grid, &Listed { platforms, is_paused: true }), &mut report);

    let listed = Listed { platforms, is_paused: false };
    let start = platformer.position;
    let crusher = yield_to(platformer, grid, &listed, input, &mut report);
    let carried = platformer.position - start;
    let tick = platformer.tick(Space::listed(grid, &listed), input, carried, false, &mut report);

    let is_below = |platform: &Platform| {
        let blocks =
            !platform.one_way || tick.filter.shape_of(Tile::ONE_WAY) == Tile::ONE_WAY.shape();
        platformer.is_grounded() && blocks && platform.holds(platformer.hitbox())
    };
    let platform = crusher.map(BodyId::index).or_else(|| platforms.iter().position(is_below));
    Report { platform, ..report }
}

/// Lets the platforms carry and push a platformer. Returns one that crushes it.
fn yield_to(
    platformer: &mut Platformer,
    grid: &Grid,
    listed: &Listed,
    input: Input,
    report: &mut Report,
) -> Option<BodyId> {
    let settings = platformer.settings;
    // To drop from a lift that sinks, it first has to keep up with it.
    let ground = platformer.ground.and_then(|id| listed.platforms.get(id.index()));
    let is_sinking = ground.is_some_and(|ground| ground.motion.y > 0.0);
    let is_dropping = platformer.drops_by_down_alone(input) && !is_sinking;
    let filter = if is_dropping { settings.filter.ignoring_one_way() } else { settings.filter };

    let space = Space::listed(grid, listed).with_filter(filter);
    let mut lone = LoneBox {
        space,
        aabb: platformer.hitbox(),
        max_slope: settings.max_slope,
        squeeze: settings.squeeze,
        on_move: &mut |moved| report.note_move(&space, moved),
    };
    let crusher = lone.yield_to(listed, platformer.velocity.y >= 0.0);
    platformer.position = lone.aabb.center;
    platformer.is_crushed = crusher.is_some();
    report.events.add_if(platformer.is_crushed, Event::Crushed);
    crusher
}
