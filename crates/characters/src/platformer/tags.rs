//! Finds tagged things, such as ladders and water, around a platformer.

use tilehit::bodies::Space;
use tilehit::sweep::Response;
use tilehit::{Aabb, Tags, Vec2};

use crate::Report;

/// Whether a tile, an outline or a body with one of some tags is in an area.
pub(super) fn has_tag_in(space: &Space, area: Aabb, tags: Tags) -> bool {
    if tags.is_empty() {
        return false;
    }
    // A move that goes nowhere crosses exactly what is in the area.
    let mut found = Report::default();
    found.note_move(space, &space.sweep(area, Vec2::ZERO, Response::Stop));
    found.tags.intersects(tags)
}

/// Whether a tile, an outline or a body with one of some tags is at a point.
pub(super) fn has_tag_at(space: &Space, point: Vec2, tags: Tags) -> bool {
    has_tag_in(space, Aabb::new(point, Vec2::ZERO), tags)
}
