//! Scenes with both solvers, bodies, all three characters and DDNet, and the hash that they must
//! give on every platform. `.ci/cross` runs them on aarch64 and wasm32.

use tilehit::bodies::Role;
use tilehit::classic::{Body, MovedBox, Rules};
use tilehit::ddnet::{Layers, ids};
use tilehit::sweep::Response;
use tilehit::{Aabb, Filter, Grid, Layout, Outside, Shape, Tile, Vec2};
use tilehit_characters::internal::tee_grid;
use tilehit_characters::simulation::{Command, Kind, Prop, Simulation};
use tilehit_characters::weapons::Weapon;
use tilehit_characters::{Input, ddnet};

const EXPECTED: u32 = 0x4578_97f1;

/// The hash doubles as the source of random numbers, so that any difference snowballs.
struct Hash(u32);

impl Hash {
    fn add(&mut self, vector: Vec2) {
        for part in vector.to_array() {
            self.0 = (self.0 ^ part.to_bits()).wrapping_mul(0x0100_0193).rotate_left(13);
        }
    }

    fn below(&mut self, count: u32) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.0 >> 8) % count) as usize
    }

    fn vector(&mut self, least: f32, most: f32) -> Vec2 {
        [(); 2].map(|()| least + self.below(100_000) as f32 / 100_000.0 * (most - least)).into()
    }
}

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn level(hash: &mut Hash) -> Outcome<Grid> {
    let slopes = [(true, true), (false, true), (true, false), (false, false)]
        .map(|(right, bottom)| Tile::new(Shape::slope(right, bottom)));
    let kinds = [slopes, [Tile::SOLID, Tile::NO_HOOK, Tile::ONE_WAY, Tile::DEATH]].concat();
    let layout = Layout::new([40, 30], [17.3, 11.9], [-5.5, 3.25])?;
    let mut grid =
        Grid::from_fn(layout, |_| kinds.get(hash.below(50)).copied().unwrap_or(Tile::EMPTY))?;
    grid.fill([0, 29], [40, 1], Tile::SOLID)?;
    grid.set_outside(Outside::Solid);
    Ok(grid)
}

fn query(hash: &mut Hash, simulation: &Simulation, rules: Rules) -> Outcome<()> {
    let (grid, map) = (simulation.grid(), tee_grid(simulation).classic(rules)?);
    let (aabb, delta) =
        (Aabb::new(hash.vector(20.0, 330.0), hash.vector(1.0, 30.0)), hash.vector(-150.0, 150.0));
    hash.add(grid.sweep(aabb, delta, Response::Bounce(0.6), Filter::default()).position);
    hash.add(
        grid.cast_ray(aabb.center, delta, Filter::default())
            .map_or(delta, |hit| hit.point + hit.normal),
    );
    hash.add(grid.push_out(aabb, 20.0, Filter::default()).unwrap_or(delta));
    hash.add(map.move_box(aabb, delta, 0.5).position);
    hash.add(map.intersect_line(aabb.center, delta * 6.0).map_or(delta, |hit| hit.before));
    let bodies = [(); 8].map(|()| Body::new(hash.vector(0.0, 900.0), hash.vector(-20.0, 20.0)));
    let mut moved = [MovedBox::default(); 8];
    map.move_boxes(&bodies, aabb.size, 0.0, &mut moved)?;
    moved.iter().for_each(|moved| hash.add(moved.position + moved.velocity));
    Ok(())
}

fn scene(hash: &mut Hash) -> Outcome<()> {
    let mut simulation = Simulation::new(level(hash)?)?;
    for tick in 0..3000 {
        let id = tick % 9;
        if tick % 300 < 9 {
            let kind = [Kind::Tee, Kind::Platformer, Kind::Walker][id % 3];
            simulation.apply(Command::Spawn { id, kind, position: hash.vector(100.0, 250.0) })?;
        }
        // The first half has no bodies, since the characters move another way among them.
        if tick >= 1500 && tick % 10 == 0 {
            let role = [Role::Fixed, Role::Pushable, Role::Pushable, Role::Trigger][hash.below(4)];
            let mut prop =
                Prop::new(role, Aabb::new(hash.vector(50.0, 300.0), hash.vector(5.0, 40.0)));
            prop.motion = hash.vector(-1.5, 1.5);
            prop.period = 60;
            simulation.apply(Command::PutBody(hash.below(40), prop))?;
        }
        let [direction, vertical, aim_x, aim_y] =
            [3, 3, 200, 200].map(|count| hash.below(count) as i32 - count as i32 / 2);
        let keys =
            Input::NONE.with_direction(direction).with_vertical(vertical).with_aim([aim_x, aim_y]);
        simulation.apply(Command::Input(
            id,
            keys.with_jump(hash.below(3) == 0).with_hook(hash.below(4) > 0),
        ))?;
        simulation.apply(Command::Fire(id, [Weapon::Laser, Weapon::Grenade][tick % 2]))?;
        simulation.step();
        for actor in simulation.actors() {
            hash.add(actor.character.position());
            hash.add(actor.velocity);
        }
        simulation.bodies().for_each(|(_, body)| hash.add(body.aabb.center));
        simulation.segments().for_each(|(_, segment)| hash.add(segment.to));
        query(hash, &simulation, [Rules::V06, Rules::V07][tick % 2])?;
    }
    Ok(())
}

/// Any tile may be anywhere. Speed-ups and freeze rays bring in `sin`, `cos`, `atan` and `ln`.
fn ddnet_map(hash: &mut Hash) -> Outcome<ddnet::Map> {
    let mut layers = Layers::new([40, 30])?;
    layers.settings.push("sv_freeze_delay 1; tune_zone 1 velramp_curvature 1.7".into());
    for cell in layers.layout().cells() {
        let [choice, any, thing, number] = [40, 256, 38, 3].map(|count| hash.below(count) as u8);
        let angle = hash.below(720) as i16;
        layers.edit(cell, |tiles| match choice {
            0..4 => tiles.game = ids::SOLID,
            4 => tiles.front = any % 146,
            5 => tiles.game = ids::FIRST_RAY_HUB + thing,
            6 => tiles.game = ids::SHORT_ARM + number,
            7 => (tiles.switch, tiles.switch_number) = (any, number),
            8 => (tiles.tele, tiles.tele_number) = (26 + any % 2, number),
            9 => (tiles.tune, tiles.tune_zone) = (ids::tune::ZONE, number),
            10..13 => {
                (tiles.speedup, tiles.speedup_angle) = (ids::speedup::OLD + any % 2, angle);
                (tiles.speedup_force, tiles.speedup_cap) = (thing, number * 60);
            }
            _ => {}
        })?;
    }
    Ok(ddnet::Map::new(layers)?)
}

fn ddnet_scene(hash: &mut Hash) -> Outcome<()> {
    let map = &ddnet_map(hash)?;
    let mut world = ddnet::World::new(map);
    world.seed(1, 2);
    for tick in 0..3000 {
        let id = tick % 9;
        if tick % 90 < 9 {
            world.spawn(map, id, hash.vector(100.0, 900.0))?;
        }
        let [direction, x, y] =
            [3, 200, 200].map(|count| hash.below(count) as i32 - count as i32 / 2);
        let keys = Input::NONE.with_direction(direction).with_aim([x, y]);
        let weapon = ddnet::Weapon::ALL[hash.below(6)];
        world.give(id, weapon);
        if world.get(id).is_some() {
            world.set_input(id, keys.with_jump(hash.below(3) == 0).with_hook(hash.below(4) > 0))?;
            world.select(id, ddnet::Selection::Wanted(Some(weapon)))?;
            world.set_fire_key(id, hash.below(2) == 0)?;
        }
        world.tick(map);
        world.tees().for_each(|(_, tee)| hash.add(tee.position + tee.velocity + tee.hook.tip));
        world.shots(map).chain(world.things(map)).for_each(|thing| hash.add(thing.position));
    }
    Ok(())
}

/// Panics unless the hash is the expected one. On wasm32, that is a trap.
fn main() {
    let mut hash = Hash(1);
    scene(&mut hash).and_then(|()| ddnet_scene(&mut hash)).expect("the scenes are valid");
    let Hash(hash) = hash;
    assert_eq!(hash, EXPECTED, "the hash is {hash:#010x}");
    println!("{hash:#010x}");
}

#[test]
fn the_scenes_have_their_hash() {
    main();
}
