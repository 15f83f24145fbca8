//! Gives a platformer the keys that take it along its routes.
//!
//! A follower is always making a move that it has tried on a copy, and that ends at rest on a spot. As soon as
//! it comes to that spot it tries the next move, so it stops only if that doesn't work at speed.

use tilehit::internal::possible_tags;
use tilehit::{Grid, Vec2};
use tilehit_characters::Input;
use tilehit_characters::platformer::Platformer;

use super::Routes;
use super::costs::{Avoided, Costs};
use super::moves::{InAir, Move, Run, Start};
use super::spots::{Footing, Link, SpotKey, Way};
use super::trial::try_run;
use crate::side_view::Stepper;
use crate::stamp::Stamp;

/// A follower that finds nothing to do waits this long before it tries again.
const TICKS_TO_WAIT: u8 = 8;

/// A platformer that is off its routes looks this many columns to each side for a place to land.
const COLUMNS_TO_RECOVER: i32 = 6;

/// How a [`Follower`] is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// The platformer is on its way.
    #[default]
    Going,
    /// The platformer is at the goal, or as close below it as it can stay.
    Arrived,
    /// The routes have no way from here. The platformer gets to safety if it can, and waits.
    NoWay,
    /// The platformer waits for the game to take it along the [link](Routes::add_link) with this id.
    AtLink(u64),
}

/// Takes one platformer to a goal. It only returns keys, so the game steps the platformer as any other.
///
/// It can be cloned, compared and, with the cargo feature `serde`, saved. A copy goes on with the same keys.
#[derive(Debug, Default)]
pub struct Follower {
    state: State,
    costs: Costs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct State {
    limit: Option<u32>,
    status: Status,
    run: Option<Run>,
    /// The position and the velocity that the last keys should have led to.
    expected: Option<[Vec2; 2]>,
    /// The state of the routes that the run was tried in.
    stamp: Stamp,
    /// What the follower last chose its move for. It chooses again only when that changes.
    chosen_for: Option<Situation>,
    avoided: Avoided,
    ticks_to_wait: u8,
    steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Situation {
    here: SpotKey,
    goal: Option<SpotKey>,
    is_at_rest: bool,
}

/// What one call of [`Follower::input`] works with.
struct Tick<'a> {
    state: &'a mut State,
    costs: &'a mut Costs,
    routes: &'a Routes,
    stepper: Stepper<'a>,
    mob: &'a Platformer,
    goal: Vec2,
    goal_spot: Option<u32>,
}

impl Follower {
    /// A follower that plans as far as it has to.
    pub fn new() -> Self {
        Self::default()
    }

    /// A follower that plans over so many places around its goal. Further away, it says [`Status::NoWay`].
    pub fn with_limit(places: u32) -> Self {
        Self { state: State { limit: Some(places), ..State::default() }, costs: Costs::default() }
    }

    /// The keys for a platformer's next step. Call it once before each step, with routes that were made for the
    /// platformer's settings. A goal in the air stands for the place below it.
    pub fn input(
        &mut self,
        routes: &Routes,
        grid: &Grid,
        mob: &Platformer,
        goal: impl Into<[f32; 2]>,
    ) -> Input {
        let goal = Vec2::from(goal.into());
        let goal_spot = routes.spot_for(grid, goal);
        // A link that has failed gets another chance in a changed level, and when there is no other way.
        let has_waited = self.state.status == Status::NoWay && self.state.ticks_to_wait == 0;
        if has_waited || self.state.stamp != routes.stamp {
            self.state.avoided = Avoided::default();
        }
        if let Some(spot) = goal_spot {
            self.costs.aim(routes, spot, self.state.avoided, self.state.limit.unwrap_or(u32::MAX));
        }
        let (state, costs, stepper) = (&mut self.state, &mut self.costs, routes.stepper(grid));
        Tick { state, costs, routes, stepper, mob, goal, goal_spot }.keys()
    }

    /// How the follower was getting on at its last [`input`](Self::input).
    pub fn status(&self) -> Status {
        self.state.status
    }

    /// How often the follower has stepped a copy of its platformer.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }
}

impl Tick<'_> {
    fn keys(mut self) -> Input {
        let (grid, mob) = (self.stepper.grid, self.mob);
        self.state.ticks_to_wait = self.state.ticks_to_wait.saturating_sub(1);
        if let Some(run) = &mut self.state.run {
            run.observe(grid, &self.routes.spots, mob);
        }
        let is_as_expected = self.state.expected == Some([mob.position, mob.velocity]);
        if (is_as_expected && self.state.stamp == self.routes.stamp) || self.recover(is_as_expected)
        {
            self.choose_move();
        }

        let keys = self.state.run.as_mut().map_or(Input::NONE, |run| run.keys(grid, mob));
        self.state.expected = None;
        if self.state.run.is_some() {
            let mut copy = *mob;
            self.stepper.step(&mut copy, keys);
            self.state.expected = Some([copy.position, copy.velocity]);
        }
        self.state.steps = self.state.steps.wrapping_add(self.stepper.steps);
        keys
    }

    /// Finds a safe move for a platformer that is new, has been knocked, or whose level has changed. Returns
    /// whether there is one.
    fn recover(&mut self, is_as_expected: bool) -> bool {
        self.state.chosen_for = None;
        if self.state.run.is_none() && self.state.ticks_to_wait > 0 {
            return false;
        }
        self.state.stamp = self.routes.stamp;
        let (layout, mob) = (self.routes.layout, self.mob);
        let stop_here = self.here().map(|id| self.routes.spots.get(id));
        let stop_here = stop_here.map(|spot| Run::stopping_at(spot.key, spot.place));
        let column = layout.cell_at(mob.position).unwrap_or_default().column;
        // The copies see no bodies, so on a crate a straight fall would always seem to work.
        let is_on_a_body = mob.is_grounded() && stop_here.is_none() && !is_as_expected;
        let toward_goal = if self.goal.x < mob.position.x { -1 } else { 1 };
        let aims = (i32::from(is_on_a_body)..=2 * COLUMNS_TO_RECOVER).map(|count| {
            let columns = if count % 2 == 0 { -count / 2 } else { count / 2 + 1 };
            layout.cell_bounds([column.saturating_add(columns * toward_goal), 0]).center.x
        });
        let falls = aims.clone().map(|x| Move::new(Start::Go, x));
        let has_ladders = possible_tags(&self.stepper.grid.into()).intersects(mob.settings.ladders);
        let grabs = falls
            .clone()
            .filter(|_| has_ladders)
            .map(|fall| Move { in_air: InAir::GrabsLadder, ..fall });
        let jumps = aims.map(|x| Move { in_air: InAir::AirJumps, ..Move::new(Start::Jump, x) });
        let can_jump = Footing::of(mob).is_some() || mob.settings.air_jumps > 0;
        let others =
            falls.chain(grabs).chain(jumps.filter(|_| can_jump)).map(|plan| Run::new(plan, None));

        let mut safe_run = None;
        // After a knock or a ride, a run that has come to its spot would only lead back there.
        let unfinished = self.state.run.filter(|run| run.landing.is_none() && !is_on_a_body);
        let undisturbed = self.state.run.filter(|_| is_as_expected);
        for run in undisturbed.into_iter().chain(stop_here).chain(unfinished).chain(others) {
            let Some(end) = self.end_of(run) else { continue };
            safe_run = safe_run.or(Some(run));
            // A platformer that has footing has no better choice than the spot that it is on.
            if self.cost_from(end).is_some() || self.goal_spot.is_none() || self.here() == Some(end)
            {
                safe_run = Some(run);
                break;
            }
        }
        self.state.run = safe_run;
        self.state.status = if safe_run.is_some() { Status::Going } else { Status::NoWay };
        if safe_run.is_none() {
            self.state.ticks_to_wait = TICKS_TO_WAIT;
        }
        safe_run.is_some()
    }

    /// Once the run has come to its spot, starts the next one.
    fn choose_move(&mut self) {
        if self.state.status == Status::Arrived {
            self.state.status = Status::Going;
        }
        let (Some(run), Some(here)) = (self.state.run, self.here()) else { return };
        let key_of = |id: u32| self.routes.spots.get(id).key;
        if run.landing.is_none_or(|(key, _)| key != key_of(here)) {
            return;
        }
        if Some(here) == self.goal_spot {
            return self.close_in(run, here);
        }
        let Some(cost) = self.cost_from(here) else {
            self.state.status = Status::NoWay;
            self.state.chosen_for = None;
            return;
        };
        let situation = Situation {
            here: key_of(here),
            goal: self.goal_spot.map(key_of),
            is_at_rest: run.is_at_rest,
        };
        if self.state.chosen_for == Some(situation) {
            return;
        }
        self.state.chosen_for = Some(situation);
        self.state.status = Status::Going;
        // A flight may only brush a spot on its way to a better one.
        if run.has_flown && !run.is_at_rest && self.end_of(run) != Some(here) {
            return;
        }
        let spot = self.routes.spots.get(here);
        let is_at_its_place = run.is_at_rest && run.landing == Some((spot.key, spot.place));
        let Some(link) = self.best_link(here, cost) else { return };
        match link.way {
            Way::ByGame(id) if is_at_its_place => self.state.status = Status::AtLink(id),
            Way::ByGame(_) => {}
            Way::Stroll(plan) | Way::Flight(plan) => {
                let next = Run::new(plan, Some(spot.key));
                if self.end_of(next).is_some_and(|end| self.costs.below(end, cost).is_some()) {
                    self.state.run = Some(next);
                    return;
                }
                if is_at_its_place {
                    self.state.avoided.rotate_right(1);
                    self.state.avoided[0] = Some([here, link.to]);
                    (self.state.chosen_for, self.state.ticks_to_wait) = (None, 4 * TICKS_TO_WAIT);
                }
            }
        }
        if run.is_at_rest && !is_at_its_place {
            // The platformer has stopped beside the place that the links were tried from.
            self.state.run = Some(Run::stopping_at(spot.key, spot.place));
        }
    }

    /// The link that begins the best way from a spot, which has a `cost`.
    fn best_link(&self, here: u32, cost: u64) -> Option<Link> {
        let links = self.routes.spots.get(here).links.iter();
        let allowed = links.filter(|link| !self.state.avoided.contains(&Some([here, link.to])));
        let total_of = |link: &Link| Some(self.costs.below(link.to, cost)? + u64::from(link.cost));
        allowed
            .filter_map(|link| Some((total_of(link)?, *link)))
            .min_by_key(|&(total, _)| total)
            .map(|it| it.1)
    }

    /// On the goal's own spot, goes as near to the goal as is safe.
    fn close_in(&mut self, mut run: Run, here: u32) {
        let (spot, half_width) = (self.routes.spots.get(here), self.mob.settings.size.x / 2.0);
        let cell = self.routes.layout.cell_bounds([spot.key.column, spot.key.row]);
        let room = cell.size.x * 0.45;
        let x = self.goal.x.clamp(cell.center.x - room, cell.center.x + room);
        let is_aimed_there =
            run.landing.is_some_and(|(_, place)| (place.x - x).abs() < half_width / 2.0);
        if !is_aimed_there && self.state.ticks_to_wait == 0 {
            let closer = Run::stopping_at(spot.key, Vec2::new(x, spot.place.y));
            self.state.ticks_to_wait = 2 * TICKS_TO_WAIT;
            if self.end_of(closer) == Some(here) {
                run = closer;
            }
        }
        let is_there = run.is_at_rest || (self.mob.position.x - self.goal.x).abs() < half_width;
        self.state.status = if is_there { Status::Arrived } else { Status::Going };
        (self.state.run, self.state.chosen_for) = (Some(run), None);
    }

    /// The spot that the platformer is on.
    fn here(&self) -> Option<u32> {
        self.routes.spots.under(&self.routes.layout, self.mob)
    }

    fn cost_from(&mut self, spot: u32) -> Option<u64> {
        self.goal_spot?;
        self.costs.from(self.routes, spot)
    }

    /// Tries a run on a copy of the platformer. Returns the spot where it comes to rest.
    fn end_of(&mut self, run: Run) -> Option<u32> {
        try_run(&mut self.stepper, &self.routes.spots, *self.mob, run, |_| false).spot
    }
}

impl Clone for Follower {
    fn clone(&self) -> Self {
        Self { state: self.state, costs: Costs::default() }
    }

    /// This keeps the follower's memory, so rolling back allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        if self.state.limit != source.state.limit {
            self.costs.forget();
        }
        self.state = source.state;
    }
}

impl PartialEq for Follower {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

#[cfg(feature = "serde")]
tilehit::__saved_as!(Follower, State, |follower: &Follower| follower.state, |state| {
    Ok::<_, core::convert::Infallible>(Follower { state, costs: Costs::default() })
});
