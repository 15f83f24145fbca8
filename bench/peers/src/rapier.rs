//! `slide-outlines` beside rapier2d's character controller, on the same shapes.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::transformation::hertel_mehlhorn;
use rapier2d::prelude::*;
use tilehit::{Aabb, Filter, Grid, Shape as TileShape, Vec2};
use tilehit_bench::swept::{self, BOX};
use tilehit_bench::{digest, outlines, race};

/// The controller needs a skin, and this much is too little to see.
pub const SKIN: f32 = 0.02;

pub fn vector(point: Vec2) -> Vector {
    point.to_array().into()
}

/// A polygon is given as convex parts, which suit the peer best.
fn colliders(corners: Vec<Vector>, has_inside: bool) -> Vec<ColliderBuilder> {
    if !has_inside {
        return vec![ColliderBuilder::polyline(corners, None)];
    }
    let reversed = corners.iter().rev().copied().collect();
    let mesh = TriMesh::from_polygon(corners).or_else(|| TriMesh::from_polygon(reversed));
    let parts = mesh.map(|mesh| hertel_mehlhorn(mesh.vertices(), mesh.indices()));
    parts.into_iter().flatten().filter_map(|part| ColliderBuilder::convex_hull(&part)).collect()
}

/// The peer has no one-way shapes, so both sides leave them out.
pub fn world_of(grid: &Grid) -> Result<PhysicsWorld, tilehit::Error> {
    let mut shapes = Vec::new();
    for piece in grid.pieces().filter(|piece| piece.outline.is_none()) {
        let [min, max] = [piece.bounds.min(), piece.bounds.max()].map(vector);
        let mut corners = vec![min, Vector::new(max.x, min.y), max, Vector::new(min.x, max.y)];
        let open_corner = match piece.tile.shape() {
            TileShape::Full => {
                let half = piece.bounds.size * 0.5;
                let cuboid = ColliderBuilder::cuboid(half.x, half.y);
                shapes.push(cuboid.translation(vector(piece.bounds.center)));
                continue;
            }
            TileShape::SlopeBottomRight => 0,
            TileShape::SlopeBottomLeft => 1,
            TileShape::SlopeTopLeft => 2,
            TileShape::SlopeTopRight => 3,
            _ => continue,
        };
        corners.remove(open_corner);
        shapes.extend(colliders(corners, true));
    }
    for (_, outline) in grid.outlines() {
        if outline.kind().shape() == TileShape::Full {
            shapes.extend(colliders(outline.corners().map(vector).collect(), outline.has_inside()));
        }
    }
    let mut world = PhysicsWorld::new();
    for shape in shapes {
        world.insert_collider(shape, None);
    }
    world.step();
    Ok(world)
}

/// A controller that only slides, as we do.
pub fn slider() -> KinematicCharacterController {
    KinematicCharacterController {
        up: Vector::NEG_Y,
        offset: CharacterLength::Absolute(SKIN),
        max_slope_climb_angle: std::f32::consts::FRAC_PI_2,
        min_slope_slide_angle: 0.0,
        snap_to_ground: None,
        ..Default::default()
    }
}

pub fn slides(level: &str) -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = outlines::grid(level)?;
    let one_way =
        grid.outlines().filter(|(_, outline)| outline.kind().shape() == TileShape::OneWay);
    for id in one_way.map(|(id, _)| id).collect::<Vec<_>>() {
        grid.remove_outline(id);
    }
    let world = world_of(&grid)?;
    let queries = world.query_pipeline();
    let controller = slider();
    // Its box is smaller by the skin.
    let shape = Cuboid::new(vector(BOX * 0.5) - SKIN);
    let slide = |&(place, delta): &(Vec2, Vec2)| {
        let pose = Pose::from_translation(vector(place));
        let moved = controller.move_shape(1.0, &queries, &shape, &pose, vector(delta), |_| ());
        place + Vec2::from(moved.translation.to_array())
    };
    let motions = outlines::motions(&grid);
    let mut theirs = || digest(motions.iter().map(|motion| [slide(motion), Vec2::ZERO]));
    let times = race(motions.len(), [&mut theirs, &mut || swept::slide_all(&grid, &motions)]);
    crate::print_row("slide-outlines", &format!("rapier2d, {level}"), times);

    let agrees = |motion: &&(Vec2, Vec2)| {
        let ours = grid.slide(Aabb::new(motion.0, BOX), motion.1, Filter::default());
        vector(ours.position - slide(motion)).length() < 0.25
    };
    let agreed = motions.iter().filter(agrees).count();
    println!("{agreed} of {} slides end within 0.25 px of each other", motions.len());
    Ok(())
}
