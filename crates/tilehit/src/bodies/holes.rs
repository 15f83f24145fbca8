//! Finds a hole that a crate would skip: one that it fits, but is wholly over only between two ticks.

use super::Space;
use crate::Aabb;
use crate::sweep::Response;

/// The way is searched in strides of a quarter of the crate. A crate that goes further than this
/// many of them in one tick is fast enough to fly over the rest.
const MAX_STRIDES: usize = 64;

/// Halving a stride this often leaves less than a float.
const MAX_HALVINGS: usize = 32;

/// Which part of a moving crate the floor holds.
#[derive(Clone, Copy, PartialEq)]
enum Support {
    Nothing,
    Rear,
    Middle,
    Front,
}

/// The first place between a crate and `goal_x` at which the crate passes from one rim of a hole to
/// the other, and has nothing within `depth` under it.
pub(super) fn first_hole(space: &Space, aabb: Aabb, goal_x: f32, depth: f32) -> Option<f32> {
    let way = (goal_x - aabb.center.x).signum();
    let stride = aabb.size.x / 4.0;
    let support_at = |x: f32| {
        let lowered = space.sweep(aabb.at([x, aabb.center.y]), [0.0, depth], Response::Stop);
        match lowered.contacts().next() {
            None => Support::Nothing,
            Some(floor) if (floor.point.x - x) * way < -stride => Support::Rear,
            Some(floor) if (floor.point.x - x) * way > stride => Support::Front,
            Some(_) => Support::Middle,
        }
    };
    // The last place at which the crate rested on its rear, if nothing has held it since.
    let mut on_rim = None;
    let mut x = aabb.center.x;
    for _ in 0..MAX_STRIDES {
        match support_at(x) {
            Support::Nothing => {}
            Support::Rear => on_rim = Some(x),
            Support::Middle => on_rim = None,
            Support::Front => {
                if let Some(before) = on_rim.take()
                    && let Some(hole) = hole_between(before, x, support_at)
                {
                    return Some(hole);
                }
            }
        }
        if x == goal_x {
            break;
        }
        x = if (goal_x - x).abs() <= stride { goal_x } else { x + stride * way };
    }
    None
}

/// Searches by halving, since a hole that fits exactly is only one float wide. At `before`, the
/// crate rests on its rear, and at `after` on its front.
fn hole_between(
    mut before: f32,
    mut after: f32,
    support_at: impl Fn(f32) -> Support,
) -> Option<f32> {
    for _ in 0..MAX_HALVINGS {
        let middle = before.midpoint(after);
        if middle == before || middle == after {
            break;
        }
        match support_at(middle) {
            Support::Nothing => return Some(middle),
            Support::Rear => before = middle,
            Support::Front => after = middle,
            Support::Middle => break,
        }
    }
    None
}
