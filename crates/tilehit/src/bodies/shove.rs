//! Moves that pass from body to body: along a row that is shoved, and up a stack that is carried.

use alloc::vec::Vec;

use super::carry::{Load, Pusher, resting_slack, rests_on};
use super::{Bodies, Body, BodyId, Role, Space};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{Path, edges, flush_with, is_valid_move};
use crate::sweep::{Contact, Response};
use crate::{Aabb, Error, Grid, Vec2};

/// A heap of bodies can pass a push on along very many ways. One push stops after this many moves.
const MAX_MOVES: u32 = 16_384;
/// Bodies are pushed up slopes of this rise over run, and up any slope tile.
const MAX_SLOPE: f32 = 2.0;

/// The outcome of a [walk](Bodies::walk).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Walked {
    /// The new centre.
    pub position: Vec2,
    /// What stopped its move to the side, if anything did.
    pub sideways: Option<Contact>,
    /// What stopped its move up or down.
    pub vertical: Option<Contact>,
    /// The move was NaN or beyond the limits, so nothing moved.
    pub refused: bool,
}

/// Lists whose memory alone outlasts a call.
#[derive(Default)]
pub(super) struct Scratch {
    /// By index, where each body was before this call first moved it.
    starts: Vec<Option<Vec2>>,
    pub(super) moved: Vec<BodyId>,
    /// The bodies that each level of the recursion has yet to deal with.
    pub(super) stack: Vec<BodyId>,
    pub(super) pushers: Vec<Pusher>,
}

/// A copy needs none of it.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Scratch {
    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(self.starts.as_slice())
    }

    pub(super) fn forget_starts(&mut self) {
        self.moved.drain(..).for_each(|id| self.starts[id.index()] = None);
    }

    fn note_start(&mut self, id: BodyId, center: Vec2) {
        if self.starts.len() <= id.index() {
            self.starts.resize(id.index() + 1, None);
        }
        if self.starts[id.index()].is_none() {
            self.starts[id.index()] = Some(center);
            self.moved.push(id);
        }
    }
}

impl Bodies {
    /// Moves a body sideways, up slopes at full speed, and then up or down. It shoves the
    /// [pushable](Role::Pushable) bodies in its way, and carries what stands on it. Seen from the
    /// side, it shoves nothing downward, and stays on a slope without sliding.
    ///
    /// ```
    /// # use tilehit::bodies::{Bodies, Body};
    /// # use tilehit::{Aabb, Grid};
    /// # let (grid, mut bodies) = (Grid::new([20, 10], [16.0, 16.0])?, Bodies::new());
    /// let hero = bodies.insert(Body::actor(Aabb::new([8.0, 8.0], [16.0, 16.0])))?;
    /// let chest = bodies.insert(Body::pushable(Aabb::new([30.0, 8.0], [16.0, 16.0])))?;
    /// bodies.walk(&grid, hero, [10.0, 0.0])?;
    /// assert_eq!(bodies.get(chest).unwrap().aabb.center.x, 34.0);
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such body.
    pub fn walk(
        &mut self,
        grid: &Grid,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Walked, Error> {
        let (delta, body) = (Vec2::of(delta), *self.body(id)?);
        if !is_valid_move(body.aabb, delta) {
            return Ok(Walked { position: body.aabb.center, refused: true, ..Walked::default() });
        }
        let is_top_down = self.is_top_down;
        let mut chain = Chain::new(self, grid, None);
        let mut link = Link { chain: &mut chain, id, body, depth: 0 };
        let sideways = link.go_to(0, body.aabb.center.x + delta.x, true);
        let vertical = link.go_to(1, link.aabb().center.y + delta.y, is_top_down);
        let position = link.aabb().center;
        self.scratch.forget_starts();
        Ok(Walked { position, sideways, vertical, refused: false })
    }

    /// Where a body was before the call at hand first moved it.
    pub(super) fn start_of(&self, id: BodyId, body: &Body) -> Aabb {
        let start = self.scratch.starts.get(id.index()).copied().flatten();
        start.map_or(body.aabb, |center| body.aabb.at(center))
    }

    /// Puts the loose bodies near a path that pass a test on the stack, lowest id on top.
    pub(super) fn stack_loose(&mut self, path: Path, test: impl Fn(BodyId, &Body) -> bool) {
        let mut stack = core::mem::take(&mut self.scratch.stack);
        let floor = stack.len();
        self.for_each_near(path, |id, body, _| {
            if body.is_loose() && test(id, body) {
                stack.push(id);
            }
        });
        stack[floor..].sort_unstable_by(|a, b| b.cmp(a));
        self.scratch.stack = stack;
    }

    /// The same with those that stand on a box.
    pub(super) fn stack_riders(&mut self, carrier: BodyId, aabb: Aabb) {
        if self.is_top_down {
            return;
        }
        let Bounds { min, max } = edges(aabb).into();
        // A taller rider has coarser floats, and so a wider gap. This covers one 256 times as tall.
        let above = min[1] - 256.0 * resting_slack(aabb, aabb);
        let top = Bounds { min: [min[0], above], max: [max[0], min[1]] };
        self.stack_loose(Path::still(top), |id, body| id != carrier && rests_on(body.aabb, aabb));
    }
}

/// All that follows from one push.
pub(super) struct Chain<'a> {
    pub(super) bodies: &'a mut Bodies,
    grid: &'a Grid,
    /// The driven body that it began with.
    driver: Option<Pusher>,
    moves_left: u32,
}

/// One body of a chain.
pub(super) struct Link<'a, 'b> {
    chain: &'b mut Chain<'a>,
    id: BodyId,
    /// As it was when the link was made.
    body: Body,
    depth: usize,
}

impl<'a> Chain<'a> {
    pub(super) fn new(bodies: &'a mut Bodies, grid: &'a Grid, driver: Option<Pusher>) -> Self {
        Self { bodies, grid, driver, moves_left: MAX_MOVES }
    }

    pub(super) fn link(&mut self, id: BodyId, depth: usize) -> Option<Link<'a, '_>> {
        let body =
            *self.bodies.get(id).filter(|_| depth <= Bodies::MAX_ROW && self.moves_left > 0)?;
        Some(Link { chain: self, id, body, depth })
    }

    /// Lets the bodies on the stack, above `floor`, ride a box.
    pub(super) fn carry_stacked(&mut self, floor: usize, carrier: &Pusher, depth: usize) {
        while self.bodies.scratch.stack.len() > floor {
            let rider = self.bodies.scratch.stack.pop();
            if let Some(mut link) = rider.and_then(|id| self.link(id, depth))
                && link.blocking_of(carrier.id).is_some()
            {
                link.ride(carrier);
            }
        }
    }
}

impl Link<'_, '_> {
    pub(super) fn squeeze(&self) -> f32 {
        self.body.squeeze
    }

    fn sweep_to(&mut self, goal: Vec2) -> Option<Contact> {
        let aabb = self.aabb();
        let space =
            self.chain.driver.map_or(self.space(), |driver| driver.clearing(self.space(), self));
        let moved = space.sweep(aabb, goal - aabb.center, Response::Stop);
        self.chain.moves_left = self.chain.moves_left.saturating_sub(1);
        self.chain.bodies.scratch.note_start(self.id, aabb.center);
        self.chain.bodies.follow(self.id, &moved);
        if self.depth > 0 {
            self.chain.bodies.note_passage(self.chain.grid, self.id, &moved);
        }
        moved.contacts().next()
    }

    /// Has the body of a contact make room for this one at `goal`. `None` if it isn't one to.
    fn shove(&mut self, contact: &Contact, goal: Vec2) -> Option<Shoved> {
        let room = room_for(self.aabb(), goal);
        let is_top_down = self.chain.bodies.is_top_down;
        let is_driven = self.chain.driver.is_some();
        let mut other = self.chain.link(contact.body?, self.depth + 1)?;
        let gives_way = match other.body.role {
            Role::Fixed | Role::Trigger => false,
            _ if is_driven => true,
            role if is_top_down || contact.normal.y == 0.0 => role == Role::Pushable,
            // What stands on it is lifted, and what it stands on stays.
            _ => contact.normal.y > 0.0,
        };
        let axis = usize::from(contact.normal.x == 0.0);
        let place = flush_with(other.aabb(), room, -contact.normal).to_array()[axis];
        let is_needed =
            (other.aabb().center.to_array()[axis] - place) * contact.normal.to_array()[axis] > 0.0;
        (gives_way && is_needed).then(|| match other.go_to(axis, place, true) {
            None => Shoved::Clear,
            Some(_) => Shoved::OnlyTo(other.aabb()),
        })
    }
}

enum Shoved {
    Clear,
    OnlyTo(Aabb),
}

/// What a box takes up when it has moved to `goal`: both by its edges there, which are rounded,
/// and by the exact move of those that it has now.
fn room_for(aabb: Aabb, goal: Vec2) -> Bounds {
    let (start, delta) = (Bounds::from(edges(aabb)), (goal - aabb.center).to_array());
    let exact = |sides: [f32; 2], axis: usize| f64::from(sides[axis]) + f64::from(delta[axis]);
    let mut room = Bounds::from(edges(aabb.at(goal)));
    for axis in 0..2 {
        let (min, max) = (exact(start.min, axis), exact(start.max, axis));
        let below = if f64::from(min as f32) > min { (min as f32).next_down() } else { min as f32 };
        let above = if f64::from(max as f32) < max { (max as f32).next_up() } else { max as f32 };
        room.min[axis] = room.min[axis].min(below);
        room.max[axis] = room.max[axis].max(above);
    }
    room
}

impl Load for Link<'_, '_> {
    fn aabb(&self) -> Aabb {
        self.chain.bodies.get(self.id).map_or(self.body.aabb, |body| body.aabb)
    }

    fn start(&self) -> Aabb {
        self.chain.bodies.start_of(self.id, &self.body)
    }

    fn max_slope(&self) -> f32 {
        let tile = self.chain.grid.layout().tile_size();
        MAX_SLOPE.max(tile.y / tile.x)
    }

    fn space(&self) -> Space<'_> {
        self.chain.bodies.space_as(self.chain.grid, self.id, &self.body)
    }

    fn travel(&mut self, delta: Vec2) -> Option<Contact> {
        let from = self.aabb();
        let mut goal = from.center + delta;
        let floor = self.chain.bodies.scratch.stack.len();
        self.chain.bodies.stack_riders(self.id, from);

        let mut obstacle = self.sweep_to(goal);
        let mut in_the_way = None;
        while let Some(shoved) = obstacle.and_then(|contact| self.shove(&contact, goal)) {
            // If it has made only some room, the rest of the row need make no more.
            let aabb = self.aabb();
            if let Shoved::OnlyTo(other) = shoved
                && let Some(stop) = aabb.cast(goal - aabb.center, other)
            {
                in_the_way = obstacle;
                goal = stop.position;
            }
            obstacle = self.sweep_to(goal);
        }
        let carrier = Pusher { id: self.id, from: self.start(), to: self.aabb() };
        if carrier.to == from {
            self.chain.bodies.scratch.stack.truncate(floor);
        }
        self.chain.carry_stacked(floor, &carrier, self.depth + 1);
        obstacle.or(in_the_way)
    }
}
