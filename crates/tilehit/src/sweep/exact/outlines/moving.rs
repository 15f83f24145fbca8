//! Tiles and outlines as one terrain.

use core::cmp::Ordering;

use super::touch::{EdgeTouch, Path};
use super::{Barrier, Barriers, Blocking, inside, naming};
use crate::float::SAME_TIME;
use crate::geometry::Bounds;
use crate::simd::Quad;
use crate::sweep::Contact;
use crate::sweep::exact::Shortcuts;
use crate::sweep::exact::contact::touching_point;
use crate::sweep::exact::leg::{Leg, Surface, Touch};
use crate::sweep::exact::math::{dot, narrow, unit};
use crate::sweep::exact::terrain::{Place, Terrain, Tiles};
use crate::{Aabb, Outline, OutlineId, Vec2};

pub(in crate::sweep) struct TilesAndOutlines<'a, S, B> {
    pub(super) tiles: Tiles<S>,
    pub(super) outlines: &'a B,
}

impl<'a, S, B> TilesAndOutlines<'a, S, B> {
    pub(in crate::sweep) fn new(outlines: &'a B) -> Self {
        Self { tiles: Tiles::ONLY, outlines }
    }
}

/// A touch of a tile or of an outline.
#[derive(Clone, Copy)]
pub(in crate::sweep) struct AnyTouch<'a> {
    /// Its cell means nothing for an outline.
    pub(super) touch: Touch,
    outward: [f64; 2],
    /// Around the part that was touched.
    pub(super) bounds: Bounds,
    outline: Option<(OutlineId, &'a Outline)>,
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
            outline: None,
        }
    }

    fn of_edge(
        leg: &Leg,
        barrier: Barrier<'a>,
        EdgeTouch { time, surface, edge }: EdgeTouch,
    ) -> Self {
        let touch = Touch { time, surface, cell: [0; 2] };
        let outline = Some((barrier.id, barrier.outline));
        if surface == Surface::Slope {
            return Self { touch, outward: edge.outward(), bounds: edge.bounds(), outline };
        }
        // A side of the box meets the end that sticks out, or the whole edge if neither does.
        let outward = leg.outward(&touch);
        let bounds = match (edge.from - edge.to).dot(narrow(outward)).partial_cmp(&0.0) {
            Some(Ordering::Greater) => Bounds::at(edge.from),
            Some(Ordering::Less) => Bounds::at(edge.to),
            _ => edge.bounds(),
        };
        Self { touch, outward, bounds, outline }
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
        let is_older = other.outline.map(|(id, _)| id) < self.outline.map(|(id, _)| id);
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

impl<'a, S: Shortcuts, B: Barriers> Terrain for TilesAndOutlines<'a, S, B> {
    type Touch = AnyTouch<'a>;

    fn inside(&self, leg: &Leg, center: Vec2) -> Option<Contact> {
        self.tiles.inside(leg, center).or_else(|| {
            let outline = self.outlines.around_start(leg.start.bounds(), leg.filter)?;
            Some(inside(leg.grid, outline, center))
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
        let Some(outline) = any.outline else { return self.tiles.contact(leg, &any.touch, place) };
        let normal = narrow(unit(any.outward)) + Vec2::ZERO; // Which turns -0 into 0.
        let point = touching_point(end.edges, any.bounds.lanes(), Quad::twice(normal));
        let time = any.touch.time as f32;
        naming(
            leg.grid,
            outline,
            Contact { time, position: *position, point, normal, ..Contact::default() },
        )
    }
}
