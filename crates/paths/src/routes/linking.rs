//! Which moves are tried from a spot, and which of them become its links.

use alloc::vec::Vec;

use tilehit::Vec2;
use tilehit_characters::platformer::{Platformer, Settings};

use super::moves::{InAir, Move, Run, Start};
use super::spots::{Footing, Link, Spot, Spots, Way, resting_at};
use super::steering::{BOBBING, precision};
use super::trial::{Outcome, try_run};
use crate::plane::Rect;
use crate::side_view::Stepper;

pub(super) const COST_OF_A_TICK: f32 = 16.0;

/// A flight counts as this many ticks longer, so that a platformer doesn't jump where it can as well walk.
const TICKS_FOR_A_FLIGHT: f32 = 12.0;

/// A flight is aimed at most this many columns away.
const MAX_COLUMNS: i32 = 64;

/// The search for the links of one spot.
pub(super) struct Linking<'a, 'grid> {
    stepper: &'a mut Stepper<'grid>,
    settings: &'a Settings,
    spots: &'a Spots,
    spot: &'a Spot,
    /// A follower stops a little off a spot, so a move must work from each side of it.
    starts: Vec<Platformer>,
    /// The spots that a flight needn't lead to, since the platformer can get there already.
    known: Vec<u32>,
    pub(super) links: Vec<Link>,
    /// A rectangle around the centres of the box in all the trials.
    pub(super) span: Rect,
}

impl<'a, 'grid> Linking<'a, 'grid> {
    pub(super) fn new(
        stepper: &'a mut Stepper<'grid>,
        settings: &'a Settings,
        spots: &'a Spots,
        id: u32,
    ) -> Option<Self> {
        let spot = spots.get(id);
        let exact = resting_at(stepper, settings, spot.place, spot.key.footing)?;
        let (aside, mut starts) = (precision(&exact), Vec::new());
        let heights: &[f32] = match spot.key.footing {
            Footing::Ground => &[0.0],
            Footing::Ladder => &[-1.0, 1.0],
            Footing::Water => &[-BOBBING, BOBBING],
        };
        for &height in heights {
            for side in [-1.0, 1.0] {
                let place = spot.place + Vec2::new(side, height) * aside;
                let mut start =
                    resting_at(stepper, settings, place, spot.key.footing).unwrap_or(exact);
                if spot.key.footing == Footing::Water {
                    start.velocity.y = height * aside;
                }
                starts.push(start);
            }
        }
        let (links, span) = (Vec::new(), Rect::at(spot.place));
        Some(Self { stepper, settings, spots, spot, starts, known: Vec::from([id]), links, span })
    }

    /// Walks, climbs or swims to each spot that is close by.
    pub(super) fn stroll(&mut self) {
        let (own, tile) = (self.spot, self.tile());
        let rise = (self.settings.max_slope * tile.x).min(4.0 * tile.x) + self.settings.step_height;
        let rows = libm::ceilf(rise.max(self.settings.size.y).min(16.0 * tile.y) / tile.y) as i32;
        self.span = self.span.grown(Vec2::new(2.0 * tile.x, (rows + 1) as f32 * tile.y));
        for column in own.key.column - 1..=own.key.column + 1 {
            for id in self.spots.in_column(column, own.key.row - rows..=own.key.row + rows) {
                let other = self.spots.get(id);
                let is_same_footing = other.key.footing == own.key.footing;
                let is_walk = is_same_footing && own.key.footing == Footing::Ground;
                let is_beyond_another =
                    is_same_footing && !is_walk && other.key.row.abs_diff(own.key.row) > 1;
                if self.known.contains(&id) || is_beyond_another {
                    continue;
                }
                // A climber has to go past the end of a ladder to get off it.
                let past =
                    if other.key.footing == Footing::Ground && other.key.column == own.key.column {
                        (tile.y / 4.0).copysign(other.place.y - own.place.y)
                    } else {
                        0.0
                    };
                let y = (!is_walk).then_some(other.place.y + past);
                self.try_move(Move { y, ..Move::new(Start::Go, other.place.x) });
            }
        }
    }

    /// Jumps, falls and drops in every direction. Each spot must have its strolls by now.
    pub(super) fn fly(&mut self) {
        if self.spot.key.footing == Footing::Water && !self.is_at_surface() {
            return;
        }
        self.known.extend(self.spot.links.iter().map(|link| link.to));
        let edges = [-1, 1].map(|side| self.walk_along_floor(side));
        self.try_jump(Move::new(Start::Jump, self.spot.place.x));
        let drop = Move::new(Start::Drop, self.spot.place.x);
        let can_drop = self.spot.key.footing == Footing::Ground && self.try_move(drop).has_flown;
        for (side, edge) in [-1, 1].into_iter().zip(edges) {
            self.aim_further_and_further(side, 1, |linking, x| {
                linking.try_jump(Move::new(Start::Jump, x))
            });
            if can_drop {
                self.aim_further_and_further(side, 1, |linking, x| {
                    linking.try_move(Move::new(Start::Drop, x))
                });
            }
            match edge {
                Some((0, _)) => self.leave_edge(side),
                Some((1, edge)) => self.aim_further_and_further(side, 3, |linking, x| {
                    linking.try_jump(Move::new(Start::RunUp(edge), x))
                }),
                _ => {}
            }
        }
    }

    /// Notes the spots that walking to one side leads to. If that ends within a jump, returns after how many
    /// spots, and the `x` of the last.
    fn walk_along_floor(&mut self, side: i32) -> Option<(u32, f32)> {
        let (mut at, air_time) = (self.spot, 2.0 * self.ticks_to_the_top());
        let range =
            self.settings.run_speed * air_time * (1 + self.settings.air_jumps.min(4)) as f32;
        let range = (range + self.tile().x).min(MAX_COLUMNS as f32 * self.tile().x);
        let mut count = 0;
        while (at.place.x - self.spot.place.x).abs() <= range {
            let leads_on = |link: &&Link| {
                let other = self.spots.get(link.to);
                matches!(link.way, Way::Stroll(_))
                    && other.key.footing == self.spot.key.footing
                    && (other.place.x - at.place.x) * side as f32 > 0.0
            };
            let Some(link) = at.links.iter().find(leads_on) else {
                return Some((count, at.place.x));
            };
            at = self.spots.get(link.to);
            count += 1;
            self.known.push(link.to);
            self.span = self.span.union(at.view_of_strolls);
        }
        None
    }

    /// The moves that start by going over an edge.
    fn leave_edge(&mut self, side: i32) {
        self.try_move(Move::new(Start::Go, self.column_x(0)));
        self.aim_further_and_further(side, 1, |linking, x| {
            linking.try_move(Move::new(Start::Go, x))
        });
        // These go round the end of a floor, to one below it or above it.
        let out = self.spot.place.x + side as f32 * self.settings.size.x.max(self.tile().x / 2.0);
        let to_rise = self.ticks_to_the_top();
        for (start, ticks) in [(Start::Go, f32::from(u8::MAX)), (Start::Jump, to_rise * 0.6)] {
            for columns in [1, 2] {
                let back = self.column_x(-side * columns);
                self.try_move(Move { detour: Some((out, ticks as u16)), ..Move::new(start, back) });
            }
        }
    }

    /// Tries a move toward column after column, until the platformer can get no further.
    fn aim_further_and_further(
        &mut self,
        side: i32,
        first: i32,
        try_x: impl Fn(&mut Self, f32) -> Outcome,
    ) {
        for columns in first..=MAX_COLUMNS {
            if !try_x(self, self.column_x(side * columns)).has_braked {
                break;
            }
        }
    }

    /// Tries a jump, and the other ways of making it that its outcome suggests.
    fn try_jump(&mut self, jump: Move) -> Outcome {
        let mut outcome = self.try_move(jump);
        let to_rise = self.ticks_to_the_top();
        let is_near = (jump.x - self.spot.place.x).abs() <= 3.0 * self.tile().x;
        if jump.start == Start::Jump && outcome.has_died {
            for ticks in [to_rise / 6.0, to_rise / 2.5] {
                self.try_move(Move { start: Start::Hop(ticks as u16), ..jump });
            }
        }
        if jump.start == Start::Jump
            && outcome.has_hit_ceiling
            && is_near
            && jump.x != self.spot.place.x
        {
            self.try_move(Move {
                detour: Some((self.spot.place.x, (to_rise / 2.0) as u16)),
                ..jump
            });
        }
        if outcome.tags.intersects(self.settings.ladders) {
            self.try_move(Move { in_air: InAir::GrabsLadder, ..jump });
        }
        if self.settings.air_jumps > 0 {
            outcome.has_braked |=
                self.try_move(Move { in_air: InAir::AirJumps, ..jump }).has_braked;
        }
        if self.settings.wall_jump != Vec2::ZERO && outcome.has_met_wall && !outcome.has_braked {
            let far = self.column_x(MAX_COLUMNS * (jump.x - self.spot.place.x).signum() as i32);
            for in_air in [InAir::Zigzags, InAir::ClimbsWall] {
                self.try_move(Move { in_air, x: far, ..jump });
            }
        }
        outcome
    }

    /// Tries a move, and makes a link of it if it leads safely to a new spot.
    fn try_move(&mut self, plan: Move) -> Outcome {
        let outcome = self.run_from(self.starts[0], plan);
        if let Some(to) = outcome.spot
            && !self.known.contains(&to)
            && (1..self.starts.len())
                .all(|start| self.run_from(self.starts[start], plan).spot == Some(to))
        {
            let (way, ticks) = match outcome.has_flown {
                true => (Way::Flight(plan), f32::from(outcome.ticks) + TICKS_FOR_A_FLIGHT),
                false => (Way::Stroll(plan), self.ticks_to_stroll(self.spots.get(to))),
            };
            self.links.push(Link { to, cost: ((ticks * COST_OF_A_TICK) as u32).max(1), way });
            self.known.push(to);
        }
        outcome
    }

    fn run_from(&mut self, mob: Platformer, plan: Move) -> Outcome {
        let run = Run::new(plan, Some(self.spot.key));
        let outcome = try_run(self.stepper, self.spots, mob, run, |id| self.known.contains(&id));
        self.span = self.span.union(outcome.span);
        outcome
    }

    /// A follower doesn't stop between two strolls, so this is the time at full speed.
    fn ticks_to_stroll(&self, to: &Spot) -> f32 {
        let Settings { run_speed, climb_speed, water_speed, .. } = *self.settings;
        let speed = match self.spot.key.footing.max(to.key.footing) {
            Footing::Ground => run_speed,
            Footing::Ladder => climb_speed,
            Footing::Water => run_speed * water_speed,
        };
        ((to.place - self.spot.place).length() / speed).min(u16::MAX.into())
    }

    fn is_at_surface(&self) -> bool {
        let key = self.spot.key;
        !self
            .stepper
            .grid
            .tile_with_stand_ins([key.column, key.row - 1])
            .tags()
            .intersects(self.settings.water)
    }

    fn ticks_to_the_top(&self) -> f32 {
        (self.settings.jump_speed / self.settings.gravity).min(600.0)
    }

    /// The middle of the column that is so many away from the spot's.
    fn column_x(&self, columns: i32) -> f32 {
        self.stepper.grid.layout().cell_bounds([self.spot.key.column + columns, 0]).center.x
    }

    fn tile(&self) -> Vec2 {
        self.stepper.grid.layout().tile_size()
    }
}
