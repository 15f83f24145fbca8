//! Getting round a corner that a box only just caught: a platformer's corner correction, and a
//! walker's corner rounding.

use tilehit::bodies::{Body, Role, Space};
use tilehit::sweep::{Contact, Response};
use tilehit::{Aabb, Vec2};

use crate::leaning::squared_normal;
use crate::spaces::{ignoring, is_with};

/// The most tiles, outlines and bodies that one corner can be made of.
const MAX_PIECES: usize = 8;

/// The shortest move along the surface of a contact, after which the box can go on past what it
/// met. Only moves that pass `is_allowed` count. Returns `None` if there is no such move, or if the
/// surface is a slope. A side that only leans a little is not a slope.
///
/// A slope behind the corner blocks the way, unless it passes `can_follow`.
pub(crate) fn sidestep(
    space: &Space,
    aabb: Aabb,
    contact: &Contact,
    is_allowed: impl Fn(Vec2) -> bool,
    can_follow: impl Fn(&Contact) -> bool,
) -> Option<Vec2> {
    sidestep_against(space, aabb, contact, squared_normal(contact)?, is_allowed, can_follow)
}

/// A [`sidestep`] for a box that moves against `normal`, which is along an axis, whatever the slope of
/// the surface that it has met.
pub(crate) fn sidestep_against(
    space: &Space,
    aabb: Aabb,
    contact: &Contact,
    normal: Vec2,
    is_allowed: impl Fn(Vec2) -> bool,
    can_follow: impl Fn(&Contact) -> bool,
) -> Option<Vec2> {
    let axis = normal.to_array().iter().position(|part| *part == 0.0)?;
    let tile_size = space.grid().layout().tile_size();
    // The way counts as open if the box can go on for a quarter of a tile.
    let onward = -normal * (tile_size.dot(normal).abs() / 4.0);
    let mut search = Search {
        space,
        aabb,
        axis,
        onward,
        is_allowed,
        can_follow,
        shortest: None,
        next_pieces: [None; 2],
    };
    search.try_corners(contact, 0.0);
    // A corner can be made of several pieces, and passing one of them then leads to the next.
    for side in 0..search.next_pieces.len() {
        for _ in 1..MAX_PIECES {
            let Some(next) = search.next_pieces[side].take() else { break };
            search.try_corners(&next.contact, next.shift);
        }
    }
    search.shortest
}

/// The search for the shortest [`sidestep`].
struct Search<'a, A, F> {
    space: &'a Space<'a>,
    aabb: Aabb,
    /// The axis that the surface runs along.
    axis: usize,
    /// The move that must be possible after the sidestep.
    onward: Vec2,
    is_allowed: A,
    can_follow: F,
    shortest: Option<Vec2>,
    /// The piece to try next for negative shifts, and the piece for positive shifts.
    next_pieces: [Option<NextPiece>; 2],
}

/// A tile, an outline or a body that is still in the way after the box has passed another.
#[derive(Clone, Copy)]
struct NextPiece {
    contact: Contact,
    /// The shift along the surface at which the box met this piece.
    shift: f32,
}

impl<A: Fn(Vec2) -> bool, F: Fn(&Contact) -> bool> Search<'_, A, F> {
    /// Tries the shifts that line the box up with the corners of a piece. Unless `beyond` is 0, only
    /// shifts that go further than it, to the same side, are tried.
    fn try_corners(&mut self, piece: &Contact, beyond: f32) {
        let Self { space, aabb, axis, .. } = *self;
        // Rounding can leave the exact shift a float short, so a slightly longer one is tried too.
        let float =
            (aabb.center.to_array()[axis].abs() + aabb.size.to_array()[axis]) * f32::EPSILON;
        for_each_corner(space, piece, |corner| {
            for (box_corner, to_center) in
                [(aabb.max(), -aabb.size * 0.5), (aabb.min(), aabb.size * 0.5)]
            {
                let exact = (corner - box_corner).to_array()[axis];
                // A gap that the box fits exactly needs a shift that is free of its corner's rounding.
                let by_center = (corner + to_center - aabb.center).to_array()[axis];
                for length in [exact, exact + (2.0 * float).copysign(exact), by_center] {
                    let is_further = beyond == 0.0 || (length - beyond) * beyond.signum() > 0.0;
                    if is_further && self.try_shift(piece, length) {
                        break;
                    }
                }
            }
        });
    }

    /// Tries one shift past a piece. Returns whether it is the shortest so far that opens the way.
    fn try_shift(&mut self, piece: &Contact, length: f32) -> bool {
        let shift = if self.axis == 0 { Vec2::new(length, 0.0) } else { Vec2::new(0.0, length) };
        let is_shorter = self.shortest.is_none_or(|best| shift.length() < best.length());
        if !is_shorter
            || !(self.is_allowed)(shift)
            || self.space.cast_box(self.aabb, shift).is_some()
        {
            return false;
        }
        let shifted = self.aabb.at(self.aabb.center + shift);
        let Some(contact) = obstacle(self.space, shifted, self.onward, &self.can_follow) else {
            self.shortest = Some(shift);
            return true;
        };
        let next = &mut self.next_pieces[if length < 0.0 { 0 } else { 1 }];
        let is_nearest = next.is_none_or(|next| length.abs() < next.shift.abs());
        if length != 0.0 && is_nearest && !is_same_piece(piece, &contact) {
            *next = Some(NextPiece { contact, shift: length });
        }
        false
    }
}

/// What keeps a box from making a move along an axis. The box gets past sides that only lean into
/// its way, and slopes that pass `can_follow`.
fn obstacle(
    space: &Space,
    aabb: Aabb,
    delta: Vec2,
    can_follow: impl Fn(&Contact) -> bool,
) -> Option<Contact> {
    let first = space.cast_box(aabb, delta)?;
    let is_passed = |contact: &Contact| match squared_normal(contact) {
        _ if contact.started_inside => false,
        Some(normal) => normal.dot(delta) == 0.0,
        None => can_follow(contact),
    };
    if !is_passed(&first) {
        return Some(first);
    }
    let moved = space.sweep(aabb, delta, Response::Slide);
    if let Some(contact) = moved.contacts().find(|contact| !is_passed(contact)) {
        return Some(contact);
    }
    // Two sides that lean toward each other can wedge the box.
    if moved.velocity.dot(delta) > 0.0 { None } else { Some(first) }
}

/// Whether two contacts are with the same tile, outline or body.
fn is_same_piece(a: &Contact, b: &Contact) -> bool {
    let is_tile = a.outline.is_none() && a.body.is_none();
    a.outline == b.outline && a.body == b.body && (!is_tile || a.cell == b.cell)
}

/// A [`sidestep`] for a box that shoves blocks. A gap in a wall is open even with a block in it.
/// Such a box slides along any slope.
pub(crate) fn sidestep_among_blocks(
    space: &Space,
    aabb: Aabb,
    contact: &Contact,
    is_allowed: impl Fn(Vec2) -> bool,
) -> Option<Vec2> {
    if is_with(space, contact, Role::Pushable) {
        return sidestep(space, aabb, contact, is_allowed, |_| true);
    }
    let is_block = |_, body: &Body| body.role == Role::Pushable;
    ignoring(*space, is_block, |space| sidestep(&space, aabb, contact, is_allowed, |_| true))
}

/// Visits the corners of the outline, body or tile that a contact is with. Two opposite corners
/// stand for a rectangle.
fn for_each_corner(space: &Space, contact: &Contact, visit: impl FnMut(Vec2)) {
    let grid = space.grid();
    if let Some(outline) = contact.outline.and_then(|id| grid.outline(id)) {
        outline.corners().for_each(visit);
    } else if let Some(body) = contact.body.and_then(|id| space.body(id)) {
        [body.aabb.min(), body.aabb.max()].into_iter().for_each(visit);
    } else {
        let (column, row) = (contact.cell.column, contact.cell.row);
        let cells = [[column, row], [column + 1, row + 1]];
        cells.into_iter().map(|cell| grid.layout().cell_corner(cell)).for_each(visit);
    }
}
