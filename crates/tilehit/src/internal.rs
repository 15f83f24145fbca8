//! All that only the other tilehit crates use. It is not API, and may change in any release.
//!
//! Each function here stands for a private method, which has the documentation. The two macros
//! whose names start with `__` belong here too, but Rust exports macros from a crate's root.

#![allow(missing_docs, clippy::missing_errors_doc)]

pub use crate::bodies::box_list::{BoxList, MovingBox};
pub use crate::bodies::load::Load;
pub use crate::bodies::platforms::{Carried, Passenger, drive_platforms};
pub use crate::bodies::touches::Touches;
use crate::bodies::{Bodies, Body, BodyId, Space};
pub use crate::classic::fast::{quantize_lanes, try_quantize};
pub use crate::classic::rounding::pixel;
use crate::classic::{self, Classic};
use crate::ddnet::Layers;
use crate::geometry::Bounds;
use crate::simd::wide::{Lanes, Wide};
pub use crate::simd::{run_on_eight_lanes, wide};
use crate::sweep::{Contact, Moved, Response};
use crate::{Aabb, Error, Flags, Grid, Outline, OutlineId, Surface, SurfaceId, Tile, Vec2};

/// The plain definition of the classic solver, for tests and benchmarks.
#[cfg(feature = "__plain")]
pub mod plain {
    pub use crate::classic::plain::*;
}

/// The lines of a DDNet map's settings, as its server understands them.
pub mod settings {
    pub use crate::ddnet::settings::*;
}

/// The names and defaults of DDNet's tuning.
pub mod tunes {
    pub use crate::ddnet::tunes::*;
}

pub const GROUND_DISTANCE: f32 = classic::ground::GROUND_DISTANCE;
pub const OUTLINE_LIP: f32 = crate::float::OUTLINE_LIP;
pub const BODY_LIP: f32 = crate::float::BODY_LIP;

#[inline]
pub fn ground_probes(aabb: Aabb) -> [Vec2; 2] {
    classic::ground::ground_probes(aabb)
}

#[inline(always)]
pub fn are_in_world<L: Lanes>(map: &Classic, points: [L; 2]) -> L {
    map.are_in_world(points)
}

#[inline(always)]
pub fn small_boxes_touch<L: Wide>(map: &Classic, min: [L; 2], max: [L; 2], flag: Flags) -> L {
    map.small_boxes_touch(min, max, flag)
}

pub fn heap_bytes(grid: &Grid) -> usize {
    grid.heap_bytes()
}

pub fn restore_outline(grid: &mut Grid, id: OutlineId, outline: Outline) {
    grid.restore_outline(id, outline);
}

pub fn put_grid(layers: &mut Layers, grid: &Grid) -> Result<(), Error> {
    layers.put_grid(grid)
}

#[inline]
pub fn quarter_turns(flags: u8) -> Option<usize> {
    crate::ddnet::Tiles::turns(flags)
}

#[inline]
pub const fn to_bits(tile: Tile) -> u16 {
    tile.to_bits()
}

/// The top-left and bottom-right corners that the swept queries give a box. Even a point has an inside.
#[inline]
pub fn rounded_corners(aabb: Aabb) -> [Vec2; 2] {
    let Bounds { min, max } = crate::sweep::among_bodies::edges(aabb).into();
    [min.into(), max.into()]
}

/// See `Outline::overlaps`.
#[inline]
pub fn outline_overlaps(outline: &Outline, area: Aabb) -> bool {
    outline.overlaps(Bounds::between(area.min(), area.max()))
}

#[inline]
pub fn may_cross_sensors(grid: &Grid, moved: &Moved) -> bool {
    grid.may_cross_sensors(moved)
}

#[inline]
pub fn may_cross_anything(space: &Space, moved: &Moved) -> bool {
    space.may_cross_anything(moved)
}

#[inline]
pub fn has_bodies(space: &Space) -> bool {
    space.has_bodies()
}

#[inline]
pub fn possible_tags(space: &Space) -> crate::Tags {
    space.possible_tags()
}

/// See `Space::with_box_list`.
#[inline]
pub fn space_with_box_list<'a>(grid: &'a Grid, boxes: &'a dyn BoxList) -> Space<'a> {
    Space::with_box_list(grid, boxes)
}

#[inline]
pub fn take_touches(bodies: &mut Bodies, id: BodyId) -> Touches {
    bodies.take_touches(id)
}

#[inline]
pub fn record_touch(bodies: &mut Bodies, id: BodyId, by: BodyId) {
    bodies.record_touch(id, by);
}

#[inline]
pub fn record_trigger_visit(bodies: &mut Bodies, trigger: BodyId, body: BodyId) {
    bodies.record_trigger_visit(trigger, body);
}

pub fn record_straight_path(bodies: &mut Bodies, id: BodyId, start: Aabb) {
    bodies.record_straight_path(id, start);
}

/// See `Bodies::heap_bytes`.
pub fn heap_bytes_of_bodies(bodies: &Bodies) -> usize {
    bodies.heap_bytes()
}

#[inline]
pub fn grid_of<'grid>(view: &Classic<'grid>) -> &'grid Grid {
    view.grid()
}

#[inline(always)]
pub fn classic_if_suitable(grid: &Grid, rules: crate::classic::Rules) -> Option<Classic<'_>> {
    grid.classic_if_suitable(rules)
}

#[inline]
pub fn take_was_placed(bodies: &mut Bodies, id: BodyId) -> bool {
    bodies.take_was_placed(id)
}

pub fn set_fall_speed(bodies: &mut Bodies, id: BodyId, speed: f32) -> Result<(), Error> {
    bodies.set_fall_speed(id, speed)
}

#[inline]
pub fn response_to(space: &Space, id: BodyId, body: &Body) -> Option<Response> {
    space.response_to(id, body)
}

#[inline]
pub fn surface(grid: &Grid, id: SurfaceId) -> Option<&Surface> {
    grid.surface(id)
}

#[inline]
pub fn surface_id_of(grid: &Grid, contact: &Contact) -> Option<SurfaceId> {
    grid.surface_id_of(contact)
}

pub fn part_way_back(position: Vec2, last_move: Vec2, alpha: f32) -> Vec2 {
    position.part_way_back(last_move, alpha)
}

#[inline]
pub fn own_body(space: &Space) -> Option<Body> {
    space.own_body()
}

pub fn rests_on(aabb: Aabb, support: Aabb) -> bool {
    crate::bodies::ride::rests_on(aabb, support)
}

/// [`Bodies::walk_and_fall`] for several bodies, whose belts then move them all together.
pub fn walk_and_fall_all(
    bodies: &mut Bodies,
    grid: &Grid,
    moves: impl Iterator<Item = (BodyId, Vec2)>,
    [gravity, max_speed]: [f32; 2],
) {
    for (id, delta) in moves {
        // Only a damaged save can lack the body, or have such settings that this fails.
        _ = bodies.fall_onto_belt(grid, id, delta, gravity, max_speed);
    }
    bodies.run_belts(grid);
}
