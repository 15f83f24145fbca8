//! What a move needs to know of the things in its way. `legs.rs` is written once, against this.

use core::marker::PhantomData;

use super::footprint::Footprint;
use super::leg::{Leg, Touch};
use super::overlap::first_overlap;
use super::{Shortcuts, contact, first_touch};
use crate::simd::Quad;
use crate::sweep::{Contact, Response};
use crate::{Aabb, Vec2};

/// A box's centre and its footprint there.
pub(in crate::sweep) type Place = (Vec2, Footprint);

pub(in crate::sweep) trait Terrain {
    /// A touch, with all that it takes to tell what was touched.
    type Touch: AsRef<Touch>;

    /// The contact of a leg that starts inside something, with its centre there.
    fn inside(&self, leg: &Leg, center: Vec2) -> Option<Contact>;

    /// True only if nothing is in the cells that a leg could touch.
    fn surely_free(&self, leg: &Leg, cells: Quad) -> bool;

    /// `cells` is [`Leg::cells`].
    fn first_touch(&self, leg: &Leg, cells: Quad) -> Option<Self::Touch>;

    /// Where the box is at a touch or, with none, at the end of the leg. It is clear there.
    fn settle(&self, leg: &Leg, aabb: Aabb, touch: Option<&Self::Touch>) -> Place;

    /// See [`Leg::set_down_on`].
    fn set_down_on_tip(
        &self,
        leg: &Leg,
        hovering: Aabb,
        outward: [f64; 2],
        time: f64,
    ) -> Option<Place>;

    /// The direction out of the touched surface. For a slope it is not of unit length.
    fn outward(&self, leg: &Leg, touch: &Self::Touch) -> [f64; 2];

    fn contact(&self, leg: &Leg, touch: &Self::Touch, place: &Place) -> Contact;

    /// The response to what was touched, given that to the level.
    #[inline(always)]
    fn response(&self, _: &Self::Touch, to_level: Response) -> Response {
        to_level
    }
}

/// The tiles of the leg's grid.
pub(in crate::sweep) struct Tiles<S>(PhantomData<S>);

impl<S> Tiles<S> {
    pub(in crate::sweep) const ONLY: Self = Self(PhantomData);
}

impl AsRef<Touch> for Touch {
    #[inline(always)]
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<S: Shortcuts> Terrain for Tiles<S> {
    type Touch = Touch;

    #[inline(always)]
    fn inside(&self, leg: &Leg, center: Vec2) -> Option<Contact> {
        let cell = first_overlap::<S>(leg.grid, &leg.start, leg.filter)?;
        Some(contact::inside(leg.grid, cell, center))
    }

    #[inline(always)]
    fn surely_free(&self, leg: &Leg, cells: Quad) -> bool {
        S::surely_empty(leg.grid, cells.into())
    }

    #[inline(always)]
    fn first_touch(&self, leg: &Leg, cells: Quad) -> Option<Touch> {
        first_touch::find::<S>(leg, cells)
    }

    #[inline(always)]
    fn settle(&self, leg: &Leg, aabb: Aabb, touch: Option<&Touch>) -> Place {
        leg.settle::<S>(aabb, touch)
    }

    #[inline(always)]
    fn set_down_on_tip(
        &self,
        leg: &Leg,
        hovering: Aabb,
        outward: [f64; 2],
        time: f64,
    ) -> Option<Place> {
        leg.set_down_on_tile(hovering, outward, time)
    }

    #[inline(always)]
    fn outward(&self, leg: &Leg, touch: &Touch) -> [f64; 2] {
        leg.outward(touch)
    }

    #[inline(always)]
    fn contact(&self, leg: &Leg, touch: &Touch, (position, end): &Place) -> Contact {
        contact::of_touch(leg, touch, *position, end)
    }
}
