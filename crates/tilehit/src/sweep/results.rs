//! What the swept queries take and give.

use crate::body_id::BodyId;
use crate::{Aabb, Cell, OutlineId, Tile, Vec2};

/// The most contacts that one move handles. After that it stops, and says so.
pub const MAX_CONTACTS: usize = 8;

/// Where a box or a ray met a tile, an outline or a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Contact {
    /// When, from 0 at the start of the whole motion to 1 at its end.
    pub time: f32,
    /// The centre of the box at that moment. For a ray, the same as `point`.
    pub position: Vec2,
    /// Where they touch. Along a flat face, the middle of the part that touches.
    pub point: Vec2,
    /// The unit vector out of the surface. Zero if `started_inside`.
    pub normal: Vec2,
    /// The cell that was met. Of several met at once, the one nearest to the box's centre.
    pub cell: Cell,
    /// The tile in that cell, or the kind of the outline or the body.
    pub tile: Tile,
    /// The outline that was met, if it was one. `cell` is then that of its tile, or of `point`.
    pub outline: Option<OutlineId>,
    /// The body that was met, if it was one. `cell` is then only the one that `point` is on. A
    /// grid's own queries meet no bodies.
    pub body: Option<BodyId>,
    /// The cast began inside this tile. Never set in the contacts of a move.
    pub started_inside: bool,
}

impl Contact {
    /// Of a cast that starts inside something, which is yet to be named.
    pub(crate) fn inside(position: Vec2) -> Self {
        Self { position, point: position, started_inside: true, ..Self::default() }
    }
}

/// What a moving box does with the rest of its motion after a contact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Response {
    /// Drops the part that goes into the surface.
    #[default]
    Slide,
    /// Drops all of it.
    Stop,
    /// Reverses the part that goes into the surface, scaled by an elasticity from 0 to 1.
    /// With any other, the move is refused.
    Bounce(f32),
    /// Notes the first contact and carries on. [`tiles_crossed`](crate::Grid::tiles_crossed)
    /// lists the rest.
    PassThrough,
}

impl Response {
    /// How much of the motion into a surface comes back out.
    #[inline(always)]
    pub(crate) fn elasticity(self) -> f32 {
        if let Self::Bounce(elasticity) = self { elasticity } else { 0.0 }
    }

    #[inline(always)]
    pub(crate) fn is_valid(self) -> bool {
        (0.0..=1.0).contains(&self.elasticity())
    }
}

/// The outcome of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// The new centre.
    pub position: Vec2,
    /// The motion that was asked for, as the contacts left it: the velocity for the next tick.
    pub velocity: Vec2,
    /// The box overlapped a blocking tile before it moved.
    pub started_inside: bool,
    /// It stopped early, after [`MAX_CONTACTS`] contacts.
    pub out_of_contacts: bool,
    /// The input was NaN, negative or beyond the limits, so nothing moved.
    pub refused: bool,
    pub(crate) start: Aabb,
    pub(super) contacts: [Option<Contact>; MAX_CONTACTS],
}

impl Moved {
    /// A move that is yet to be made.
    #[inline(always)]
    pub(crate) fn new(start: Aabb, velocity: Vec2) -> Self {
        Self {
            position: start.center,
            velocity,
            started_inside: false,
            out_of_contacts: false,
            refused: false,
            start,
            contacts: [None; MAX_CONTACTS],
        }
    }

    /// The contacts, in order.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + '_ {
        self.contacts.iter().map_while(|contact| *contact)
    }

    /// Whether it met a surface that faces up, slopes included. A box only meets what it moves
    /// into, so keep applying gravity to one that is standing.
    pub fn on_floor(&self) -> bool {
        self.contacts().any(|contact| contact.normal.y < 0.0)
    }

    /// Whether it met a vertical surface.
    pub fn on_wall(&self) -> bool {
        self.contacts().any(|contact| contact.normal.y == 0.0)
    }

    /// Whether it met a surface that faces down, slopes included.
    pub fn on_ceiling(&self) -> bool {
        self.contacts().any(|contact| contact.normal.y > 0.0)
    }
}
