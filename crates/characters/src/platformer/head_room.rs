//! Standing up under a load. What stands on a platformer's head is no ceiling, if it has room to rise.

use tilehit::bodies::{Bodies, Body, BodyId, Space};
use tilehit::internal::Load;
use tilehit::sweep::Response;
use tilehit::{Aabb, Shape, internal};

use super::Settings;
use super::tolerances::ground_gap;
use crate::spaces::ignoring;

/// Calls `then` with a space that lacks the load which a platformer would lift by growing to the size in
/// its settings. `climb` is how far the growth takes the feet up a slope.
pub(super) fn without_liftable_load<T>(
    space: Space,
    settings: &Settings,
    climb: f32,
    then: impl FnOnce(Space) -> T,
) -> T {
    match internal::own_body(&space) {
        Some(own) if settings.carries && settings.size.y > own.aabb.size.y => {
            let rise = settings.size.y - own.aabb.size.y + climb;
            let has_room = |id, aabb| can_rise(space, id, aabb, rise, &mut { Bodies::MAX_ROW });
            // Only the bottom of a stack is lifted, so the rest rises only if that body can.
            let is_lifted = |id, body: &Body| {
                Load::can_include(body)
                    && bottom_of_stack(own.aabb, space, id, body.aabb).is_some_and(
                        |(bottom, aabb)| {
                            has_room(bottom, aabb) && (bottom == id || has_room(id, body.aabb))
                        },
                    )
            };
            ignoring(space, is_lifted, then)
        }
        _ => then(space),
    }
}

/// The body that stands on a platformer's box, and is the body `id` or has that body stacked on it.
fn bottom_of_stack(
    head: Aabb,
    space: Space,
    mut id: BodyId,
    mut aabb: Aabb,
) -> Option<(BodyId, Aabb)> {
    for _ in 0..Bodies::MAX_ROW {
        if internal::rests_on(aabb, head) {
            return Some((id, aabb));
        }
        id = space.without(id).cast_box(aabb, [0.0, ground_gap(aabb)])?.body?;
        aabb = space.body(id).filter(Load::can_include)?.aabb;
    }
    None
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
        match Load::can_include(body) {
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
        let Some(above) = space.body(other).filter(Load::can_include) else { continue };
        let gap = (aabb.min().y - above.aabb.max().y).max(0.0);
        if !can_rise(space, other, above.aabb, rise - gap, budget) {
            return false;
        }
    }
    true
}
