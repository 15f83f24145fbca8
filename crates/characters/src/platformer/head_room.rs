//! Standing up under a load. What stands on a platformer's head is no ceiling, if it has room to rise.

use tilehit::bodies::{Bodies, Body, BodyId, Role, Space};
use tilehit::{Aabb, internal};

use super::Settings;
use super::tolerances::ground_gap;
use crate::spaces::ignoring;

/// Calls `then` with a space that lacks the load which a platformer would lift by growing to the size in
/// its settings.
pub(super) fn without_liftable_load<T>(
    space: Space,
    settings: &Settings,
    then: impl FnOnce(Space) -> T,
) -> T {
    match internal::own_body(&space) {
        Some(own) if settings.carries && settings.size.y > own.aabb.size.y => {
            let rise = settings.size.y - own.aabb.size.y;
            let is_lifted = |id, body: &Body| {
                is_stacked_on(own.aabb, space, id, body.aabb) && can_rise(space, id, body, rise)
            };
            ignoring(space, is_lifted, then)
        }
        _ => then(space),
    }
}

/// Whether a body stands on a platformer's box, or on a stack that does.
fn is_stacked_on(head: Aabb, space: Space, mut id: BodyId, mut aabb: Aabb) -> bool {
    for _ in 0..Bodies::MAX_ROW {
        if internal::rests_on(aabb, head) {
            return true;
        }
        let below = space.without(id).cast_box(aabb, [0.0, ground_gap(aabb)]);
        match below.and_then(|it| Some((it.body?, space.body(it.body?)?))) {
            Some((next_id, next)) if is_movable(&next) => (id, aabb) = (next_id, next.aabb),
            _ => return false,
        }
    }
    false
}

/// Whether a body has room to rise, together with the stack on it.
fn can_rise(space: Space, mut id: BodyId, body: &Body, mut rise: f32) -> bool {
    let mut body = *body;
    for _ in 0..Bodies::MAX_ROW {
        if !is_movable(&body) || is_under_ceiling(space, body.aabb, rise) {
            return false;
        }
        let Some(above) = space.without(id).cast_box(body.aabb, [0.0, -rise]) else { return true };
        let Some((next_id, next)) = above.body.and_then(|id| Some((id, space.body(id)?))) else {
            return false;
        };
        (id, body) = (next_id, next);
        rise *= 1.0 - above.time;
    }
    false
}

fn is_movable(body: &Body) -> bool {
    matches!(body.role, Role::Actor | Role::Pushable)
}

/// Whether the level or a fixed body is within `rise` above a box.
fn is_under_ceiling(space: Space, aabb: Aabb, rise: f32) -> bool {
    ignoring(
        space,
        |_, body| is_movable(body),
        |fixed| fixed.cast_box(aabb, [0.0, -rise]).is_some(),
    )
}
