//! Asks about the bodies of a space, and leaves some of them out.

use tilehit::bodies::{Body, BodyId, Role, Space};
use tilehit::internal;
use tilehit::sweep::Contact;

/// Whether a contact is with a body that has some role.
pub(crate) fn is_with(space: &Space, contact: &Contact, role: Role) -> bool {
    is_role(contact.body.and_then(|id| space.body(id)), role)
}

pub(crate) fn is_role(body: Option<Body>, role: Role) -> bool {
    body.is_some_and(|body| body.role == role)
}

/// Calls `then` with a space in which the bodies that pass a test are ignored too.
pub(crate) fn ignoring<T>(
    space: Space,
    is_ignored: impl Fn(BodyId, &Body) -> bool,
    then: impl FnOnce(Space) -> T,
) -> T {
    let respond = |id, body: &Body| {
        if is_ignored(id, body) { None } else { internal::response_to(&space, id, body) }
    };
    then(space.responding(&respond))
}
