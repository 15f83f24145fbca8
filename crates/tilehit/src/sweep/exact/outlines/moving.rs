//! Tiles, outlines and bodies as one terrain.

use core::cmp::Ordering;

use super::shapes::Owner;
use super::touch::EdgeTouch;
use super::{Barrier, Barriers, Blocking};
use crate::float::SAME_TIME;
use crate::geometry::Bounds;
use crate::simd::Quad;
use crate::sweep::exact::Shortcuts;
use crate::sweep::exact::contact::touching_point;
use crate::sweep::exact::leg::{Leg, Surface, Touch};
use crate::sweep::exact::math::{dot, narrow, unit};
use crate::sweep::exact::obstacles::{NoObstacles, Obstacle, Obstacles};
use crate::sweep::exact::path::Path;
use crate::sweep::exact::terrain::{Place, Terrain, Tiles};
use crate::sweep::{Contact, Response};
use crate::{Aabb, Vec2};

pub(in crate::sweep) struct TilesAndShapes<'a, S, B, O> {
    pub(super) tiles: Tiles<S>,
    pub(super) outlines: &'a B,
    pub(super) obstacles: &'a O,
}

impl<'a, S, B> TilesAndShapes<'a, S, B, NoObstacles> {
    pub(in crate::sweep) fn of_level(outlines: &'a B) -> Self {
        Self::new(outlines, &NoObstacles)
    }
}

impl<'a, S, B, O> TilesAndShapes<'a, S, B, O> {
    pub(in crate::sweep) fn new(outlines: &'a B, obstacles: &'a O) -> Self {
        Self { tiles: Tiles::ONLY, outlines, obstacles }
    }
}

/// A touch of a tile, an outline or a body.
#[derive(Clone, Copy)]
pub(in crate::sweep) struct AnyTouch<'a> {
    /// Its cell means something only for a tile.
    pub(super) touch: Touch,
    outward: [f64; 2],
    /// Around the part that was touched.
    pub(super) bounds: Bounds,
    owner: Option<Owner<'a>>,
    /// A body's own.
    response: Option<Response>,
}

impl AsRef<Touch> for AnyTouch<'_> {
    fn as_ref(&self) -> &Touch {
        &self.touch
    }
}

impl<'a> AnyTouch<'a> {
    fn of_tile(leg: &Leg, touch: Touch) -> Self {
        Self {
            touch,
            outward: leg.outward(&touch),
            bounds: leg.bounds(touch.cell).into(),
            owner: None,
            response: None,
        }
    }

    fn of_obstacle(leg: &Leg, obstacle: Obstacle, (time, surface): (f64, Surface)) -> Self {
        let touch = Touch { time, surface, cell: [0; 2] };
        Self {
            touch,
            outward: leg.outward(&touch),
            bounds: obstacle.bounds,
            owner: Some(Owner::Body(obstacle.id, obstacle.kind)),
            response: Some(obstacle.response),
        }
    }

    fn of_edge(
        leg: &Leg,
        barrier: Barrier<'a>,
        EdgeTouch { time, surface, edge }: EdgeTouch,
    ) -> Self {
        let touch = Touch { time, surface, cell: [0; 2] };
        let owner = Some(Owner::Outline(barrier.id, barrier.outline));
        if surface == Surface::Slope {
            return Self {
                touch,
                outward: edge.outward(),
                bounds: edge.bounds(),
                owner,
                response: None,
            };
        }
        // A side of the box meets the end that sticks out, or the whole edge if neither does.
        let outward = leg.outward(&touch);
        let bounds = match (edge.from - edge.to).dot(narrow(outward)).partial_cmp(&0.0) {
            Some(Ordering::Greater) => Bounds::at(edge.from),
            Some(Ordering::Less) => Bounds::at(edge.to),
            _ => edge.bounds(),
        };
        Self { touch, outward, bounds, owner, response: None }
    }

    /// Chooses in a way that mirrors: by the time, the surface, the one that is met most squarely,
    /// and the one nearest to the box's centre.
    fn earlier(self, other: Self, leg: &Leg) -> Self {
        if (self.touch.time - other.touch.time).abs() > SAME_TIME {
            return if self.touch.time < other.touch.time { self } else { other };
        }
        let rank = |any: &Self| {
            let normal = unit(any.outward);
            (any.touch.surface, dot(normal, leg.delta), normal[1], any.off_center(leg))
        };
        let is_older = other.owner.map(Owner::rank) < self.owner.map(Owner::rank);
        let (own, others) = (rank(&self), rank(&other));
        let are_facing_slopes = self.outward[0] * other.outward[0] < 0.0
            && (own.0, own.1, own.2) == (others.0, others.1, others.2);
        let first = if others < own || others == own && is_older { other } else { self };
        if are_facing_slopes && own.0 == Surface::Slope {
            let touch = Touch { surface: Surface::Notch, ..first.touch };
            return Self { touch, outward: leg.outward(&touch), ..first };
        }
        first
    }

    fn off_center(&self, leg: &Leg) -> f64 {
        let apart = |axis: usize| {
            let start = f64::from(leg.start.min()[axis]).midpoint(leg.start.max()[axis].into());
            let center = start + leg.delta[axis] * self.touch.time;
            (f64::from(self.bounds.min[axis]) - center)
                .max(center - f64::from(self.bounds.max[axis]))
                .max(0.0)
        };
        apart(0) + apart(1)
    }
}

impl Barrier<'_> {
    /// A one-way polygon holds only what is clear of all of it. Each edge of a line is on its own.
    pub(super) fn is_open_to(&self, start: Bounds) -> bool {
        self.blocking == Blocking::OneWay
            && self.outline.has_inside()
            && self.outline.overlaps(start)
    }
}

impl<'a, S: Shortcuts, B: Barriers, O: Obstacles> Terrain for TilesAndShapes<'a, S, B, O> {
    type Touch = AnyTouch<'a>;

    fn inside(&self, leg: &Leg, center: Vec2) -> Option<Contact> {
        self.tiles.inside(leg, center).or_else(|| {
            let start = leg.start.bounds();
            let owner = match self.outlines.around_start(start, leg.filter) {
                Some((id, outline)) => Owner::Outline(id, outline),
                None => self.obstacles.around(start).map(|body| Owner::Body(body.id, body.kind))?,
            };
            Some(owner.name(leg.grid, Contact::inside(center)))
        })
    }

    /// Finding out would cost as much as the leg.
    fn surely_free(&self, _: &Leg, _: Quad) -> bool {
        false
    }

    fn first_touch(&self, leg: &Leg, cells: Quad) -> Option<AnyTouch<'a>> {
        let mut first =
            self.tiles.first_touch(leg, cells).map(|touch| AnyTouch::of_tile(leg, touch));
        let path = Path { start: leg.start.bounds(), delta: leg.delta };
        self.outlines.find_in(path.bounds(), leg.filter, path.nearness(), |barrier| {
            if let Some(touch) = path.touch(barrier.edge, barrier.blocking)
                && first.is_none_or(|first| touch.time <= first.touch.time + SAME_TIME)
                && !barrier.is_open_to(path.start)
            {
                let touch = AnyTouch::of_edge(leg, barrier, touch);
                first = Some(first.map_or(touch, |first| first.earlier(touch, leg)));
            }
            None::<()>
        });
        self.obstacles.for_each_near(path, &mut |obstacle| {
            if let Some(touch) = obstacle.touch(&path) {
                let touch = AnyTouch::of_obstacle(leg, obstacle, touch);
                first = Some(first.map_or(touch, |first| first.earlier(touch, leg)));
            }
        });
        first
    }

    fn settle(&self, leg: &Leg, aabb: Aabb, touch: Option<&AnyTouch>) -> Place {
        self.clear_end(leg, aabb, touch)
    }

    fn set_down_on_tip(
        &self,
        leg: &Leg,
        hovering: Aabb,
        outward: [f64; 2],
        time: f64,
    ) -> Option<Place> {
        self.clear_tip(leg, hovering, outward, time)
    }

    fn outward(&self, _: &Leg, touch: &AnyTouch) -> [f64; 2] {
        touch.outward
    }

    fn contact(&self, leg: &Leg, any: &AnyTouch, place @ (position, end): &Place) -> Contact {
        let Some(owner) = any.owner else { return self.tiles.contact(leg, &any.touch, place) };
        let normal = narrow(unit(any.outward)) + Vec2::ZERO; // Which turns -0 into 0.
        let point = touching_point(end.edges, any.bounds.lanes(), Quad::twice(normal));
        let time = any.touch.time as f32;
        let contact = Contact { time, position: *position, point, normal, ..Contact::default() };
        owner.name(leg.grid, contact)
    }

    #[inline(always)]
    fn response(&self, any: &AnyTouch, to_level: Response) -> Response {
        any.response.unwrap_or(to_level)
    }
}
