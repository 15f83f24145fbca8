//! A ladder blocks nothing, except that a platformer stands on its top as on a ledge.

use tilehit::bodies::Space;
use tilehit::sweep::{Moved, Response};
use tilehit::{Aabb, Filter, Shape, Tags, Vec2};

use super::tags::has_tag_at;
use super::tolerances::ground_gap;

/// Makes a downward move with ladders as walls. Returns `None` if that meets a ladder anywhere but
/// on its top, in which case the move must be made again with ladders that don't block.
///
/// `filter` is the one that `space` has.
pub(super) fn land_on_ladder_top(
    space: &Space,
    filter: Filter,
    ladders: Tags,
    aabb: Aabb,
    delta: Vec2,
) -> Option<Moved> {
    let solid_ladders = space.with_filter(filter.blocking_tags(ladders));
    let moved = solid_ladders.sweep(aabb, delta, Response::Stop);
    for contact in moved.contacts() {
        let is_ladder = filter.shape_of(contact.tile) == Shape::Empty;
        let above = contact.point - Vec2::new(0.0, ground_gap(aabb));
        if is_ladder && (contact.normal.y >= 0.0 || has_tag_at(space, above, ladders)) {
            return None;
        }
    }
    Some(moved)
}
