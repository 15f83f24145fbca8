//! Sides that lean a little. An outline that is drawn by hand seldom has a side exactly on an axis, and
//! such a side is a wall, a floor or a ceiling all the same.

use tilehit::Vec2;
use tilehit::sweep::Contact;

/// A side that is further off an axis than this, as a gradient, is a slope.
pub(crate) const MAX_LEAN: f32 = 0.25;

/// The normal that a contact would have if its side didn't lean. Returns `None` for a slope.
pub(crate) fn squared_normal(contact: &Contact) -> Option<Vec2> {
    let Vec2 { x, y } = contact.normal;
    if x == 0.0 || y == 0.0 {
        return Some(contact.normal);
    }
    if contact.outline.is_none() {
        None // A slope tile is a slope, however wide or tall it is.
    } else if y.abs() <= x.abs() * MAX_LEAN {
        Some(Vec2::new(x.signum(), 0.0))
    } else if x.abs() <= y.abs() * MAX_LEAN {
        Some(Vec2::new(0.0, y.signum()))
    } else {
        None
    }
}

/// Whether a contact is with a side that is upright, or nearly so.
pub(crate) fn is_upright(contact: &Contact) -> bool {
    squared_normal(contact).is_some_and(|normal| normal.x != 0.0)
}

/// Whether a contact is with a side that is level, or nearly so.
pub(crate) fn is_level(contact: &Contact) -> bool {
    squared_normal(contact).is_some_and(|normal| normal.y != 0.0)
}
