//! Standing up under a load. What stands on a platformer's head is no ceiling, if it has room to rise.

use tilehit::bodies::{Bodies, Body, BodyId, Role, Space};
use tilehit::sweep::Response;
use tilehit::{Aabb, Shape, internal};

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
                let mut budget = Bodies::MAX_ROW;
                is_movable(body)
                    && is_stacked_on(own.aabb, space, id, body.aabb)
                    && can_rise(space, id, body.aabb, rise, &mut budget)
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

/// Whether a body has room to rise, together with all that it meets on the way. `budget` is how many
/// more bodies may be looked at, since a larger heap is too heavy.
fn can_rise(space: Space, id: BodyId, aabb: Aabb, rise: f32, budget: &mut usize) -> bool {
    if *budget == 0 {
        return false;
    }
    *budget -= 1;
    let respond = |other, body: &Body| {
        let response = internal::response_to(&space, other, body)?;
        let blocks = response != Response::PassThrough && body.kind.shape() == Shape::Full;
        match is_movable(body) {
            true if blocks && other != id => Some(Response::PassThrough),
            true => None,
            false => Some(response),
        }
    };
    let through_load = space.responding(&respond);
    let moved = through_load.sweep(aabb, [0.0, -rise], Response::Stop);
    if moved.contacts().next().is_some() {
        return false;
    }
    for other in through_load.crossed(&moved) {
        let Some(above) = space.body(other).filter(is_movable) else { continue };
        let gap = (aabb.min().y - above.aabb.max().y).max(0.0);
        if !can_rise(space, other, above.aabb, rise - gap, budget) {
            return false;
        }
    }
    true
}

fn is_movable(body: &Body) -> bool {
    matches!(body.role, Role::Actor | Role::Pushable)
}
