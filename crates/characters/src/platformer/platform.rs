//! A platformer's step with no stored bodies: in the level alone, or among a plain list of platforms.
//!
//! A platform is a fixed body with a motion. The core's rules for bodies carry, push and crush the
//! platformer, and this file only hands the list over to them.

use tilehit::bodies::{Body, BodyId};
use tilehit::internal::{self, BoxList, MovingBox, Passenger};
use tilehit::{Aabb, Filter, Grid, Shape, Tile, Vec2};

use super::Platformer;
use super::tick::Driven;
use super::tolerances::ground_gap;
use crate::among_bodies::{Attempt, Start};
use crate::drawing::LastMove;
use crate::{Event, Input, Report};

/// A lift, a crusher or a sliding door, for a game that keeps no
/// [`Bodies`](tilehit::bodies::Bodies). It acts as a [fixed body](Body::fixed) that is driven.
///
/// Hand the platforms to [`step`](Platformer::step) where they are at the start of the tick, and
/// then [`advance`](Self::advance) them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Platform {
    /// Where the platform is.
    pub aabb: Aabb,
    /// How far the platform moves in this tick.
    pub motion: Vec2,
    /// Whether the platform only carries what lands on it, and neither pushes nor crushes.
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

    /// Moves the platform by its motion.
    pub fn advance(&mut self) {
        self.aabb = self.destination();
    }

    fn destination(&self) -> Aabb {
        self.aabb.at(self.aabb.center + self.motion)
    }

    fn kind(&self) -> Tile {
        if self.one_way { Tile::ONE_WAY } else { Tile::SOLID }
    }

    /// Whether a box with some filter stands on the platform at the end of the tick.
    fn supports(&self, aabb: Aabb, filter: Filter) -> bool {
        if self.one_way && filter.shape_of(Tile::ONE_WAY) != Shape::OneWay {
            return false;
        }
        let contact = aabb.cast([0.0, ground_gap(aabb)], self.destination());
        contact.is_some_and(|contact| !contact.started_inside)
    }
}

/// The platforms as the core sees them.
enum PlatformList<'a> {
    /// Each stays where it is at the start of the tick.
    Still(&'a [Platform]),
    /// Each makes this tick's move.
    Moving(&'a [Platform]),
}

impl BoxList for PlatformList<'_> {
    fn get(&self, index: usize) -> Option<MovingBox> {
        let (Self::Still(platforms) | Self::Moving(platforms)) = self;
        let platform = platforms.get(index)?;
        let motion = if matches!(self, Self::Moving(_)) { platform.motion } else { Vec2::ZERO };
        Some(MovingBox { body: Body::fixed(platform.aabb).with_kind(platform.kind()), motion })
    }
}

impl Platformer {
    /// Advances by one tick. `platforms` are where they are before this tick's motion.
    pub fn step(&mut self, grid: &Grid, input: Input, platforms: &[Platform]) -> Report {
        let (input, mut report) = (self.unless_stunned(input), Report::default());
        if platforms.is_empty() {
            self.is_crushed = false;
            self.push_out_before_step(grid.into(), &mut report);
            let from = self.position;
            self.tick(grid.into(), input, Driven::default(), Attempt::default(), &mut report);
            self.last_move = LastMove(self.position - from);
            return report;
        }
        let start = Start { center: self.position, carried: Vec2::ZERO };
        self.end_drop_if_put_higher(&start);
        self.leave_anchor_if_put_elsewhere(&start);
        let (still, moving) = (PlatformList::Still(platforms), PlatformList::Moving(platforms));
        self.push_out_before_step(internal::space_with_box_list(grid, &still), &mut report);

        let from = self.position;
        let passenger = self.as_passenger(input, platforms);
        let driven = internal::drive_platforms(grid, &moving, passenger, &mut |space, moved| {
            report.note_move(space, moved);
        });
        let carried = driven.position - self.position;
        self.position = driven.position;
        self.is_crushed = driven.crusher.is_some();
        report.events.add_if(self.is_crushed, Event::Crushed);

        let space = internal::space_with_box_list(grid, &moving);
        let driven_by = Driven { carried, ladder_rise: 0.0 };
        let filter = self.tick(space, input, driven_by, Attempt::default(), &mut report).filter;
        self.last_move = LastMove(self.position - from);
        report.platform = driven.crusher.map(BodyId::index);
        if report.platform.is_none() && self.is_grounded() {
            report.platform =
                platforms.iter().position(|platform| platform.supports(self.hitbox(), filter));
        }
        report
    }

    /// What the platformer's body would say, if it had one.
    fn as_passenger(&self, input: Input, platforms: &[Platform]) -> Passenger {
        // To drop from a lift that sinks, the platformer first has to keep up with that lift.
        let ground = self.ground.and_then(|id| platforms.get(id.index()));
        let is_sinking = ground.is_some_and(|ground| ground.motion.y > 0.0);
        let mut filter = self.settings.filter;
        if self.drops_by_down_alone(input) && !is_sinking {
            filter = filter.ignoring_one_way();
        }
        Passenger {
            aabb: self.hitbox(),
            filter,
            max_slope: self.settings.max_slope,
            squeeze: self.settings.squeeze,
            may_ride: self.velocity.y >= 0.0,
        }
    }
}
