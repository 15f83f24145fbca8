//! One move from a spot to another, and the keys that make it.
//!
//! A move is no recording. It steers toward a place by what the platformer is doing, so it also works from a
//! state that is a little off. It ends with the platformer at rest on the first other spot that it comes to.

use tilehit::{Grid, Vec2};
use tilehit_characters::Input;
use tilehit_characters::internal::jump_state;
use tilehit_characters::platformer::{Platformer, State};

use super::spots::{Footing, SpotKey, Spots};
use super::steering::{BOBBING, precision, toward_x, toward_y};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Move {
    pub(super) start: Start,
    /// Where the platformer steers to.
    pub(super) x: f32,
    /// Where it steers to at first instead, and for how many ticks. Walking off an edge ends that too.
    pub(super) detour: Option<(f32, u16)>,
    /// The height that it climbs or swims to.
    pub(super) y: Option<f32>,
    pub(super) in_air: InAir,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Start {
    /// It walks, climbs or swims, and may fall off an edge.
    Go,
    Jump,
    /// A jump whose key is let go after so many ticks.
    Hop(u16),
    /// It runs up to this `x`, and jumps there.
    RunUp(f32),
    /// It drops through a ledge.
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum InAir {
    Nothing,
    /// It jumps again each time that it stops rising.
    AirJumps,
    /// It holds on to a ladder where it steers to.
    GrabsLadder,
    /// It jumps off each wall, and steers back toward that wall.
    ClimbsWall,
    /// It jumps off each wall, and steers on toward the other side.
    Zigzags,
}

impl Move {
    pub(super) fn new(start: Start, x: f32) -> Self {
        Self { start, x, detour: None, y: None, in_air: InAir::Nothing }
    }
}

/// A move that is being made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Run {
    plan: Move,
    from: Option<SpotKey>,
    pub(super) ticks: u16,
    has_taken_off: bool,
    pub(super) has_flown: bool,
    /// Where the platformer was a tick ago.
    last_position: Option<Vec2>,
    /// The spot that it has come to, and the place there at which it is to stop.
    pub(super) landing: Option<(SpotKey, Vec2)>,
    pub(super) is_at_rest: bool,
}

impl Run {
    pub(super) fn new(plan: Move, from: Option<SpotKey>) -> Self {
        let has_taken_off = plan.start == Start::Go;
        Self {
            plan,
            from,
            ticks: 0,
            has_taken_off,
            has_flown: false,
            last_position: None,
            landing: None,
            is_at_rest: false,
        }
    }

    /// A run that only stops at a place of the spot that the platformer is on.
    pub(super) fn stopping_at(key: SpotKey, place: Vec2) -> Self {
        Self { landing: Some((key, place)), ..Self::new(Move::new(Start::Go, place.x), None) }
    }

    /// Takes note of where the last step has brought the platformer. Doing so twice changes nothing.
    pub(super) fn observe(&mut self, grid: &Grid, spots: &Spots, mob: &Platformer) {
        let spot = spots.under(grid.layout(), mob).map(|id| spots.get(id));
        let key = spot.map(|spot| spot.key);
        if Footing::of(mob).is_none() && self.has_taken_off {
            self.has_flown = true;
            // A platformer that slides off its spot, or bounces, has to land again.
            self.landing = None;
        }
        let has_left = self.has_flown || (self.plan.start == Start::Go && key != self.from);
        let may_land = has_left && self.landing.is_none();
        if may_land && let Some(spot) = spot {
            self.landing = Some((spot.key, spot.place));
        }
        self.is_at_rest =
            self.landing.is_some_and(|(own, place)| key == Some(own) && self.rests_at(place, mob));
    }

    fn rests_at(&self, place: Vec2, mob: &Platformer) -> bool {
        let (off, moved) =
            (place - mob.position, mob.position - self.last_position.unwrap_or(mob.position));
        let precision = precision(mob);
        let is_level = match Footing::of(mob) {
            Some(Footing::Ladder) => off.y.abs() <= precision,
            Some(Footing::Water) if mob.settings.swim_speed > 0.0 => {
                off.y.abs() <= BOBBING * precision && moved.y.abs() <= BOBBING * precision
            }
            Some(Footing::Ground) => mob.velocity.y == 0.0,
            _ => true,
        };
        self.ticks > 0 && off.x.abs() <= precision && moved.x.abs() <= precision && is_level
    }

    /// The keys for the next step.
    pub(super) fn keys(&mut self, grid: &Grid, mob: &Platformer) -> Input {
        let (mut x, mut y) = (self.plan.x, self.plan.y);
        let (mut jump, mut down) = (false, 0);
        if let Some((key, place)) = self.landing {
            (x, y) = (place.x, (key.footing != Footing::Ground).then_some(place.y));
        } else {
            let is_over_the_edge = self.plan.start == Start::Go && self.has_flown;
            if let Some((detour, ticks)) = self.plan.detour
                && self.ticks < ticks
                && !is_over_the_edge
            {
                x = detour;
            }
            if self.has_taken_off {
                jump = self.jump_key_under_way(mob);
            } else {
                (jump, down) = self.keys_to_take_off(mob);
            }
            let is_at_ladder = (x - mob.position.x).abs() < mob.settings.size.x / 4.0;
            if self.plan.in_air == InAir::GrabsLadder && self.has_flown && is_at_ladder {
                (jump, down) = (false, -1);
            }
        }
        if let Some(y) = y {
            down = toward_y(mob, y);
            // A platformer that can't steer in water has to swim by strokes.
            let needs_stroke =
                mob.is_swimming() && mob.settings.swim_speed == 0.0 && !mob.is_climbing();
            jump |= needs_stroke
                && mob.position.y > y
                && mob.velocity.y >= 0.0
                && !jump_state(mob).was_held;
        }
        self.ticks = self.ticks.saturating_add(1);
        self.last_position = Some(mob.position);

        let right = toward_x(grid, mob, x);
        let mut keys = Input::NONE.with_direction(right.signum()).with_vertical(down.signum());
        keys.effort = [right, down].map(|percent| (percent.unsigned_abs() % 100) as u8);
        keys.with_jump(jump)
    }

    /// The jump key, and how far the stick is pushed down.
    fn keys_to_take_off(&mut self, mob: &Platformer) -> (bool, i32) {
        let is_there = match self.plan.start {
            Start::RunUp(x) => {
                (x - mob.position.x) * (self.plan.x - x) <= 0.0 || !mob.is_grounded()
            }
            _ => true,
        };
        if !is_there || jump_state(mob).was_held {
            return (false, 0);
        }
        self.has_taken_off = true;
        if self.plan.start == Start::Drop { (mob.settings.drops_with_jump, 100) } else { (true, 0) }
    }

    fn jump_key_under_way(&mut self, mob: &Platformer) -> bool {
        let jump = jump_state(mob);
        let has_almost_stopped_rising = mob.velocity.y > -mob.settings.jump_speed / 4.0;
        let presses = mob.state() == State::Hang
            || match self.plan.in_air {
                InAir::AirJumps => jump.air_jumps > 0 && mob.velocity.y >= 0.0 && self.has_flown,
                InAir::ClimbsWall | InAir::Zigzags => {
                    mob.wall_side() != 0 && has_almost_stopped_rising
                }
                InAir::Nothing | InAir::GrabsLadder => false,
            };
        if !presses {
            let is_cut = matches!(self.plan.start, Start::Hop(ticks) if self.ticks >= ticks);
            return jump.is_jumping && !is_cut;
        }
        if !jump.was_held && self.plan.in_air == InAir::Zigzags && mob.state() != State::Hang {
            self.plan.x =
                mob.position.x - mob.wall_side() as f32 * (self.plan.x - mob.position.x).abs();
        }
        !jump.was_held
    }
}
