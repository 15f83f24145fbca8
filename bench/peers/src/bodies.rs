//! `bodies` beside bump.lua and rapier2d, and `platformer-step` beside rapier2d.

use std::error::Error;

use mlua::{Function, Lua, Table};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;
use tilehit::{Aabb, Vec2};
use tilehit_bench::bodies::{self, Crowd, Hills, STEPS, TICKS};
use tilehit_bench::race;

use crate::print_row;
use crate::rapier::{SKIN, slider, vector, world_of};

/// Makes a world of the boxes, and returns a function that slides each once. Each box starts with
/// about one cell to itself.
const BUMP_DRIVER: &str = "
    local bump, boxes = ...
    local world = bump.newWorld(32)
    for id, box in ipairs(boxes) do world:add(id, box[1], box[2], box[3], box[4]) end
    return function(way)
        for id, box in ipairs(boxes) do
            box[1], box[2] = world:move(id, box[1] + box[5] * way, box[2] + box[6] * way)
        end
    end";

/// A peer's boxes, which go on from round to round.
struct Peer {
    name: &'static str,
    tick: Box<dyn FnMut(f32)>,
    bytes: usize,
}

/// What `make` gives, and the memory that it holds.
fn weighed<T>(make: impl FnOnce() -> T) -> (T, usize) {
    let mut made = None;
    let bytes = allocation_counter::measure(|| made = Some(make())).bytes_current;
    (made.expect("it has run"), bytes as usize)
}

fn bump(source: &str, boxes: &[(Aabb, Vec2)]) -> Result<Peer, Box<dyn Error>> {
    let lua = Lua::new();
    let library: Table = lua.load(source).eval()?;
    let numbers = |&(aabb, motion): &(Aabb, Vec2)| {
        [aabb.min(), aabb.size, motion].map(Vec2::to_array).concat()
    };
    let boxes = lua.create_sequence_from(boxes.iter().map(numbers))?;
    let used = || lua.gc_collect().map(|()| lua.used_memory());
    let before = used()?;
    let tick: Function = lua.load(BUMP_DRIVER).call((library, &boxes))?;
    let bytes = used()? - before;
    let tick = move |way| {
        let _alive = &lua;
        tick.call::<()>(way).expect("the driver has no fault");
    };
    Ok(Peer { name: "bump.lua, LuaJIT", tick: Box::new(tick), bytes })
}

fn cuboid(aabb: Aabb) -> ColliderBuilder {
    let half = aabb.size * 0.5;
    ColliderBuilder::cuboid(half.x - SKIN, half.y - SKIN).translation(vector(aabb.center))
}

/// Moves a collider by the controller, and returns whether it then stands.
fn move_by(
    world: &mut PhysicsWorld,
    controller: &KinematicCharacterController,
    handle: ColliderHandle,
    delta: Vec2,
) -> bool {
    let collider = &world.colliders[handle];
    let queries = world.query_pipeline_with_filter(QueryFilter::new().exclude_collider(handle));
    let moved = controller.move_shape(
        1.0,
        &queries,
        collider.shape(),
        collider.position(),
        vector(delta),
        |_| (),
    );
    let place = collider.translation() + moved.translation;
    world.colliders[handle].set_translation(place);
    moved.grounded
}

/// A step of the world brings its tree up to date, once a tick.
fn rapier(boxes: &[(Aabb, Vec2)]) -> Peer {
    let ((mut world, handles), bytes) = weighed(|| {
        let mut world = PhysicsWorld::new();
        let handles: Vec<_> =
            boxes.iter().map(|&(aabb, _)| world.insert_collider(cuboid(aabb), None)).collect();
        world.step();
        (world, handles)
    });
    let motions: Vec<_> = boxes.iter().map(|&(_, motion)| motion).collect();
    let controller = slider();
    let tick = move |way| {
        for (&handle, &motion) in handles.iter().zip(&motions) {
            move_by(&mut world, &controller, handle, motion * way);
        }
        world.step();
    };
    Peer { name: "rapier2d", tick: Box::new(tick), bytes }
}

/// `bump_source` is the text of `bump.lua`, if the user has it.
pub fn crowds(bump_source: Option<&str>) -> Result<(), Box<dyn Error>> {
    for count in bodies::COUNTS {
        let boxes = bodies::boxes(count)?;
        let (crowd, bytes) = weighed(|| Crowd::new(&boxes));
        let mut crowd = crowd?;
        let start = crowd.bodies.clone();
        let share = crowd.round(&start) as usize * 100 / (count * TICKS);
        println!(
            "{count} bodies: {share}% of the moves meet another; we take {} bytes each",
            bytes / count
        );

        let bump = bump_source.map(|source| bump(source, &boxes)).transpose()?;
        for mut peer in bump.into_iter().chain([rapier(&boxes)]) {
            let mut theirs = || {
                (0..TICKS).for_each(|tick| (peer.tick)(bodies::way(tick)));
                0
            };
            print_row(
                "bodies",
                peer.name,
                race(count * TICKS, [&mut theirs, &mut || crowd.round(&start)]),
            );
            println!("{} takes {} bytes each", peer.name, peer.bytes / count);
        }
    }
    Ok(())
}

/// The peer's characters have the same speeds and gravity, and its lifts are kinematic bodies.
pub fn platformers() -> Result<(), Box<dyn Error>> {
    let hills = Hills::new()?;
    let mut world = world_of(&hills.grid)?;
    world.integration_parameters.dt = 1.0;
    let lift = |&(aabb, _): &(Aabb, Vec2)| {
        let body = RigidBodyBuilder::kinematic_position_based().translation(vector(aabb.center));
        world.insert(body, cuboid(aabb.at(Vec2::ZERO))).0
    };
    let lifts: Vec<_> = hills.lifts.iter().map(lift).collect();
    let heroes: Vec<_> = hills
        .heroes
        .iter()
        .map(|hero| world.insert_collider(cuboid(hero.hitbox()), None))
        .collect();
    let controller = KinematicCharacterController {
        max_slope_climb_angle: 1.0,
        min_slope_slide_angle: 1.0,
        snap_to_ground: Some(CharacterLength::Absolute(3.0)),
        ..slider()
    };
    let mut theirs = || {
        let mut states = vec![(0.0_f32, false); heroes.len()];
        for (&handle, hero) in heroes.iter().zip(&hills.heroes) {
            world.colliders[handle].set_translation(vector(hero.position));
        }
        for tick in 0..STEPS {
            for (&handle, &(_, motion)) in lifts.iter().zip(&hills.lifts) {
                let next =
                    world.bodies[handle].translation() + vector(motion * Hills::lift_way(tick));
                world.bodies[handle].set_next_kinematic_translation(next);
            }
            world.step();
            for (place, (fall, stands)) in states.iter_mut().enumerate() {
                let (keys, feel) = (Hills::keys(place, tick), hills.heroes[place].settings);
                *fall = match (*stands, keys.jump) {
                    (true, true) => -feel.jump_speed,
                    (true, false) => feel.gravity,
                    (false, _) => (*fall + feel.gravity).min(feel.max_fall_speed),
                };
                let delta = Vec2::new(keys.direction as f32 * feel.run_speed, *fall);
                *stands = move_by(&mut world, &controller, heroes[place], delta);
            }
        }
        0
    };
    let mut ours = || hills.round().expect("the hills are within the limits");
    print_row("platformer-step", "rapier2d", race(heroes.len() * STEPS, [&mut theirs, &mut ours]));
    Ok(())
}
