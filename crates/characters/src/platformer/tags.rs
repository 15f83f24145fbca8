//! Finds tagged things, such as ladders and water, around a platformer.

use tilehit::bodies::{BodyId, Space};
use tilehit::sweep::Response;
use tilehit::{Aabb, Tags, Vec2, internal};

use crate::Report;

/// Whether a tile, an outline or a body with one of some tags is in an area.
#[inline]
pub(super) fn has_tag_in(space: &Space, area: Aabb, tags: Tags) -> bool {
    internal::possible_tags(space).intersects(tags) && search_for_tags(space, area, tags)
}

fn search_for_tags(space: &Space, area: Aabb, tags: Tags) -> bool {
    // A move that goes nowhere crosses exactly what is in the area.
    let mut found = Report::default();
    found.note_move(space, &space.sweep(area, Vec2::ZERO, Response::Stop));
    found.tags.intersects(tags)
}

/// Whether a tile, an outline or a body with one of some tags is at a point.
pub(super) fn has_tag_at(space: &Space, point: Vec2, tags: Tags) -> bool {
    has_tag_in(space, Aabb::new(point, Vec2::ZERO), tags)
}

/// Visits the bodies that have one of some tags and are in an area, lowest id first.
pub(super) fn bodies_with_tag_in(
    space: &Space,
    area: Aabb,
    tags: Tags,
    mut visit: impl FnMut(BodyId),
) {
    let stay = space.sweep(area, Vec2::ZERO, Response::Stop);
    for id in space.crossed(&stay) {
        if space.body(id).is_some_and(|body| body.kind.tags().intersects(tags)) {
            visit(id);
        }
    }
}
