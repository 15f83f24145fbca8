//! The swept solver, for new games. Its queries are methods of [`Grid`](crate::Grid).
//!
//! | Question | Method |
//! | --- | --- |
//! | Is this box in a wall? | [`overlaps`](crate::Grid::overlaps) |
//! | What does this ray or box hit first? | [`cast_ray`](crate::Grid::cast_ray), [`cast_box`](crate::Grid::cast_box) |
//! | Where does this box end up? | [`slide`](crate::Grid::slide), [`sweep`](crate::Grid::sweep) |
//! | What did it pass through? | [`sensors_crossed`](crate::Grid::sensors_crossed), [`tiles_crossed`](crate::Grid::tiles_crossed) |
//! | How does it get out? | [`push_out`](crate::Grid::push_out) |
//!
//! # Rules
//!
//! - Touching is not overlapping. There is no skin or margin to tune.
//! - A box that starts clear ends clear, at any speed.
//! - A face between two solid tiles is never hit.
//! - A face met at the same moment as a corner wins. A lone corner met exactly on its diagonal
//!   stops the vertical motion.
//! - A one-way tile blocks only what comes down onto its top, and never counts as an overlap.
//! - A box that starts inside tiles can move out of them. Other tiles still block it.
//! - Between two slopes that a box fits exactly, no float may be clear of both. It stops short.

mod crossed;
mod filter;
mod footprint;
mod moves;
mod outlook;
mod push;
mod ray;
mod ray_shortcut;
mod settle;
mod slide;
mod slope;
#[cfg(test)]
mod tests;
mod touch;
mod walk;

pub use crossed::Crossed;
pub use filter::Filter;

use crate::simd::{Lanes, Quad};
use crate::{Aabb, Cell, Tile, Vec2};

/// The most contacts that one move handles. After that it stops, and says so.
pub const MAX_CONTACTS: usize = 8;

/// Times closer than this are the same moment. It is far above the noise of `f64`, and far below
/// anything that `f32` inputs can express.
const SAME_TIME: f64 = 1e-12;

/// Where a box or a ray met a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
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
    /// The tile in that cell.
    pub tile: Tile,
    /// The cast began inside this tile. Never set in the contacts of a move.
    pub started_inside: bool,
}

/// What a moving box does with the rest of its motion after a contact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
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
    start: Aabb,
    contacts: [Option<Contact>; MAX_CONTACTS],
}

impl Moved {
    /// A move that is yet to be made.
    #[inline(always)]
    fn new(start: Aabb, velocity: Vec2) -> Self {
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

#[inline]
fn widen(vector: Vec2) -> [f64; 2] {
    [vector.x.into(), vector.y.into()]
}

#[inline]
fn narrow([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// Where a point has got to after a time.
#[inline(always)]
fn offset_by(point: Vec2, delta: [f64; 2], time: f64) -> [f64; 2] {
    [f64::from(point.x) + delta[0] * time, f64::from(point.y) + delta[1] * time]
}

/// When a point reaches a face on each axis, as the general code has it but for the sign.
#[inline(always)]
fn times_to(face: Quad, point: Quad, delta: [f64; 2]) -> [f64; 2] {
    let (face, point) = (widen(face.xy()), widen(point.xy()));
    [(face[0] - point[0]) / delta[0], (face[1] - point[1]) / delta[1]]
}

/// Whether a touch is within a move, and not at the same moment as its end.
#[inline(always)]
fn is_well_within(time: f64) -> bool {
    (0.0..1.0 - 2.0 * SAME_TIME).contains(&time)
}

/// A cell is entered when the later of its two faces is reached.
#[inline(always)]
fn later([x, y]: [f64; 2]) -> f64 {
    if x > y { x } else { y }
}

/// Where each axis has got to when the other one reaches its face.
#[inline(always)]
fn beside(start: Quad, delta: [f64; 2], times: [f64; 2]) -> Quad {
    let start = widen(start.xy());
    Quad::twice(narrow([start[0] + delta[0] * times[1], start[1] + delta[1] * times[0]]))
}

/// A mask of the x lanes, or else of the y lanes.
#[inline(always)]
fn axis_mask(sideways: bool) -> Quad {
    Quad::mask(sideways) ^ Quad::from_ints([0, -1, 0, -1])
}

#[inline]
fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn unit(vector: [f64; 2]) -> [f64; 2] {
    let length = libm::sqrt(dot(vector, vector));
    vector.map(|part| part / length)
}

/// The unit normal of a face across `axis` that motion along `delta` runs into.
#[inline]
fn face_normal(axis: usize, delta: [f64; 2]) -> [f64; 2] {
    let against = -1.0_f64.copysign(delta[axis]);
    if axis == 0 { [against, 0.0] } else { [0.0, against] }
}

/// The same on lanes, where `across` is a mask of the axis.
#[inline(always)]
fn flat_normal(across: Quad, motion: Quad) -> Quad {
    across & (Quad::splat(-1.0) ^ motion.sign_bits())
}

impl crate::Grid {
    /// The true cell of a contact. The solver counts all that is beyond a border as one cell.
    #[inline(never)]
    fn cell_of_contact(&self, mut cell: [i32; 2], point: Vec2) -> Cell {
        for (axis, index) in cell.iter_mut().enumerate() {
            let count = self.rulers[axis].count;
            if !(0..count).contains(index) {
                let actual = self.layout().index_at(axis, point.to_array()[axis]);
                *index = if *index < 0 { actual.min(-1) } else { actual.max(count) };
            }
        }
        cell.into()
    }
}
