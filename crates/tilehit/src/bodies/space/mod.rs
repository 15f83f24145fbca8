//! The swept queries against a level and its bodies together.

mod blocking;
mod sight;
mod visible_area;

use core::fmt;

use self::blocking::Blocking;
use super::box_list::BoxList;
use super::sorted_search::sorted;
use super::{Bodies, Body, BodyId, Responses};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{
    Obstacle, Obstacles, Path, Solver, edges, is_valid_box, is_valid_move, is_valid_ray,
    sweep_in_level,
};
use crate::sweep::{Contact, Moved, Response};
use crate::{Aabb, Error, Filter, Grid, Vec2};

/// A move is short if its area is at most this many times as far round as its box is wide and high.
const SHORT_MOVE: f32 = 8.0;

/// A game's own way to pick the response to a body. `None` ignores the body.
type ChooseResponse<'a> = &'a dyn Fn(BodyId, &Body) -> Option<Response>;

/// A level and the bodies in it, to put the [swept queries](crate::sweep) to. They follow the rules
/// of the [`Grid`] methods with the same names.
///
/// ```
/// use tilehit::bodies::{Bodies, Body};
/// use tilehit::sweep::Response;
/// use tilehit::{Aabb, Grid};
///
/// let (grid, mut bodies) = (Grid::new([20, 10], [16.0, 16.0])?, Bodies::new());
/// let ball = Aabb::new([8.0, 8.0], [4.0, 4.0]);
/// let id = bodies.insert(Body::actor(ball))?;
/// let coin = bodies.insert(Body::fixed(ball.at([20.0, 8.0])).with_user_data(7))?;
/// bodies.insert(Body::fixed(ball.at([40.0, 8.0])))?;
///
/// let respond = |_, other: &Body| match other.user_data {
///     7 => Some(Response::PassThrough),
///     _ => Some(Response::Bounce(1.0)),
/// };
/// let space = bodies.space_of(&grid, id)?.responding(&respond);
/// let moved = space.check(ball, [30.0, 0.0]);
/// assert!(space.crossed(&moved).eq([coin]));
/// assert_eq!(moved.position, [34.0, 8.0].into());
/// bodies.apply(id, &moved)?;
/// # Ok::<(), tilehit::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Space<'a> {
    grid: &'a Grid,
    others: Others<'a>,
    filter: Filter,
    responses: Responses,
    /// If this is set, it picks the response to each body in place of `responses`.
    choice: Option<ChooseResponse<'a>>,
    /// The body that the queries are for, which never meets itself.
    own: Option<BodyId>,
    /// One more body that is ignored.
    left_out: Option<BodyId>,
}

/// Where the bodies of a space are kept.
#[derive(Clone, Copy)]
enum Others<'a> {
    None,
    Stored(&'a Bodies),
    Listed(&'a dyn BoxList),
}

impl Bodies {
    /// The level with all these bodies in it.
    #[inline]
    pub fn space<'a>(&'a self, grid: &'a Grid) -> Space<'a> {
        Space { others: Others::Stored(self), ..grid.into() }
    }

    /// The level and the other bodies, as one body meets them: by its filter and its responses.
    ///
    /// # Errors
    ///
    /// If there is no such body.
    #[inline]
    pub fn space_of<'a>(&'a self, grid: &'a Grid, id: BodyId) -> Result<Space<'a>, Error> {
        Ok(self.space_of_body(grid, id, self.body(id)?))
    }

    /// [`space_of`](Self::space_of), for a body that has already been looked up.
    #[inline]
    pub(super) fn space_of_body<'a>(
        &'a self,
        grid: &'a Grid,
        id: BodyId,
        body: &Body,
    ) -> Space<'a> {
        Space { filter: body.filter, responses: body.responses, own: Some(id), ..self.space(grid) }
    }
}

/// The level alone.
impl<'a> From<&'a Grid> for Space<'a> {
    #[inline]
    fn from(grid: &'a Grid) -> Self {
        Self {
            grid,
            others: Others::None,
            filter: Filter::default(),
            responses: Responses::default(),
            choice: None,
            own: None,
            left_out: None,
        }
    }
}

impl<'a> Space<'a> {
    /// The level with the boxes of a list in it, each at the end of its move.
    #[inline]
    pub(crate) fn with_box_list(grid: &'a Grid, boxes: &'a dyn BoxList) -> Self {
        Self { others: Others::Listed(boxes), ..grid.into() }
    }

    /// Sets which kinds of tile, outline and body block.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Sets the responses to the level and to each group of bodies.
    #[must_use]
    pub fn with_responses(self, responses: Responses) -> Self {
        Self { responses, ..self }
    }

    /// Lets a closure pick the response to each body, in place of the groups. `None` ignores the
    /// body. The closure may be asked about a body more than once. An elasticity that it returns
    /// is clamped to the range from 0 to 1.
    #[must_use]
    pub fn responding(self, choice: &'a dyn Fn(BodyId, &Body) -> Option<Response>) -> Self {
        Self { choice: Some(choice), ..self }
    }

    /// Leaves one body out, such as the one that fired a ray. A second call replaces the first.
    #[must_use]
    pub fn without(self, id: BodyId) -> Self {
        Self { left_out: Some(id), ..self }
    }

    /// The level.
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// At least the tags that anything in this space has. The boxes of a list have none.
    #[inline]
    pub(crate) fn possible_tags(&self) -> crate::Tags {
        match self.others {
            Others::Stored(bodies) => self.grid.possible_tags() | bodies.tags_ever,
            Others::None | Others::Listed(_) => self.grid.possible_tags(),
        }
    }

    /// This space without its bodies.
    #[inline]
    pub(super) fn level_alone(&self) -> Self {
        Self { others: Others::None, ..*self }
    }

    /// Whether the space was made from more than a level. Its list of bodies may still be empty.
    #[inline]
    pub(crate) fn has_bodies(&self) -> bool {
        !matches!(self.others, Others::None)
    }

    /// The body that the queries are for.
    #[inline]
    pub(crate) fn own_body(&self) -> Option<Body> {
        self.body(self.own?)
    }

    /// The body with an id, if this space has it.
    pub fn body(&self, id: BodyId) -> Option<Body> {
        match self.others {
            Others::None => None,
            Others::Stored(bodies) => bodies.get(id).copied(),
            Others::Listed(boxes) => Some(boxes.get(id.index())?.at_destination()),
        }
    }

    /// Whether a box overlaps anything solid that blocks it.
    pub fn overlaps(&self, aabb: Aabb) -> bool {
        self.grid.overlaps(aabb, self.level_filter())
            || is_valid_box(aabb) && self.blocking(None).around(edges(aabb).into()).is_some()
    }

    /// The first thing on a line that blocks. A ray that ends exactly on a body misses it.
    pub fn cast_ray(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
    ) -> Option<Contact> {
        let (origin, delta) = (Vec2::of(origin), Vec2::of(delta));
        if !is_valid_ray(origin, delta) {
            return None;
        }
        self.solver(&self.blocking(None)).cast_ray(origin, delta)
    }

    /// The first thing that a moving box would run into.
    pub fn cast_box(&self, aabb: Aabb, delta: impl Into<[f32; 2]>) -> Option<Contact> {
        let delta = Vec2::of(delta);
        if !is_valid_move(aabb, delta) {
            return None;
        }
        self.solver(&self.blocking(None)).cast_box(aabb, delta)
    }

    /// Where a box ends up, with the response that each thing in its way calls for.
    #[inline]
    pub fn check(&self, aabb: Aabb, delta: impl Into<[f32; 2]>) -> Moved {
        self.moved(aabb, Vec2::of(delta), None)
    }

    /// Where a box ends up, with one response to all that blocks it.
    #[inline]
    pub fn sweep(&self, aabb: Aabb, delta: impl Into<[f32; 2]>, response: Response) -> Moved {
        self.moved(aabb, Vec2::of(delta), Some(response))
    }

    /// The shortest push that makes a box clear, if there is one within `max_distance`.
    pub fn push_out(&self, aabb: Aabb, max_distance: f32) -> Option<Vec2> {
        if !is_valid_box(aabb) || max_distance.is_nan() || max_distance < 0.0 {
            return None;
        }
        if !self.overlaps(aabb) {
            return Some(Vec2::ZERO);
        }
        self.solver(&self.blocking(None)).push_out(aabb, max_distance)
    }

    /// The bodies that a box was in during a move, in order, along the path that it really took:
    /// triggers, and all others that neither blocked it nor were ignored. A body that the box
    /// leaves and enters again is listed again.
    #[inline]
    pub fn crossed<'m>(&'m self, moved: &'m Moved) -> impl Iterator<Item = BodyId> + 'm {
        // Most moves cross nothing, and that is quicker to find out than to sort.
        let leg_count = if self.crosses_any_body(moved) { usize::MAX } else { 0 };
        let crossed_on_leg = move |(number, leg): (usize, Path)| {
            let entries = sorted(move |batch| {
                self.for_each_met(leg, |id, _, bounds, _| {
                    // A time below zero is for a body that the leg starts in. After the first leg,
                    // that body has been listed already.
                    if let Some(time) = leg.entry_into(bounds)
                        && (time >= 0.0 || number == 0)
                    {
                        batch.offer((time, id));
                    }
                });
            });
            entries.map(|(_, id)| id)
        };
        moved.legs().take(leg_count).enumerate().flat_map(crossed_on_leg)
    }

    /// A quick test that returns false only if a move crossed neither a sensor nor a body.
    #[inline]
    pub(crate) fn may_cross_anything(&self, moved: &Moved) -> bool {
        let area = moved.extent();
        self.grid.may_cross_sensors_within(area, moved) || self.may_cross_bodies_within(area, moved)
    }

    /// Most moves are short and only touch bodies, which one search of their whole area shows.
    #[inline(always)]
    fn may_cross_bodies_within(&self, area: Bounds, moved: &Moved) -> bool {
        if let Others::Stored(bodies) = self.others
            && area.perimeter() <= SHORT_MOVE * (moved.start.size.x + moved.start.size.y)
        {
            let mut overlaps_any = false;
            bodies.for_each_in(area, |id, _, bounds| {
                overlaps_any |= Some(id) != self.own && bounds.overlaps(area);
            });
            if !overlaps_any {
                return false;
            }
        }
        self.crosses_any_body(moved)
    }

    /// Returns false only if [`crossed`](Self::crossed) is empty.
    fn crosses_any_body(&self, moved: &Moved) -> bool {
        if !self.has_bodies() {
            return false;
        }
        let mut has_any = false;
        for leg in moved.legs() {
            self.for_each_met(leg, |_, _, bounds, _| has_any |= leg.entry_into(bounds).is_some());
        }
        has_any
    }

    /// How a body blocks the queries of this space. Returns `None` if they pass through it.
    pub(super) fn obstacle(&self, id: BodyId, body: &Body) -> Option<Obstacle> {
        self.as_obstacle(id, body, body.bounds(), self.response_to(id, body)?)
    }

    /// Makes a move. `only`, if it is given, is the response to everything that blocks.
    #[inline(always)]
    fn moved(&self, aabb: Aabb, delta: Vec2, only: Option<Response>) -> Moved {
        let mut moved = Moved::new(aabb, delta);
        self.fill_in(&mut moved, only);
        moved
    }

    /// Fills in a `Moved` where it lies, since it is too large to return cheaply.
    #[inline(never)]
    fn fill_in(&self, moved: &mut Moved, only: Option<Response>) {
        let (aabb, delta) = (moved.start, moved.velocity);
        let response = only.unwrap_or(self.responses.level);
        if !(is_valid_move(aabb, delta) && response.is_valid() && self.responses.is_valid()) {
            moved.refused = true;
        } else if !self.has_bodies() && self.responses.level != Response::PassThrough {
            sweep_in_level(self.grid, moved, response, self.filter);
        } else {
            self.solver(&self.blocking(only)).sweep(moved, response);
        }
    }

    #[inline(always)]
    fn level_filter(&self) -> Filter {
        if self.responses.level == Response::PassThrough { Filter::NOTHING } else { self.filter }
    }

    #[inline(always)]
    fn solver<'s>(&'s self, obstacles: &'s Blocking<'s>) -> Solver<'s, Blocking<'s>> {
        Solver { grid: self.grid, filter: self.level_filter(), obstacles }
    }
}

impl fmt::Debug for Space<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Space")
            .field("grid", self.grid)
            .field("filter", &self.filter)
            .field("responses", &self.responses)
            .finish_non_exhaustive()
    }
}
