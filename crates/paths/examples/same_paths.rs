//! One level, every kind of search, and one hash. `.ci/cross` runs it on other platforms, where the hash must be
//! the same.

use std::error::Error;

use tilehit::{Aabb, Filter, Grid, Layout, Outline, Shape, Tile, Vec2};
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_paths::{CellNav, CellSearch, Flow, Follower, Nav, Reach, Routes, Search};

/// This changes whenever a search or the platformer does. Renew it only if that change is meant.
const EXPECTED: u32 = 0x83bc_2b9b;

/// The hash of the answers so far, which is also the source of the next questions.
struct Hash(u32);

impl Hash {
    fn add(&mut self, point: Vec2) {
        for part in point.to_array() {
            self.0 = (self.0 ^ part.to_bits()).wrapping_mul(0x0100_0193).rotate_left(13);
        }
    }

    fn below(&mut self, count: u32) -> u32 {
        self.add(Vec2::new(1.0, 2.0));
        self.0 % count
    }

    fn place(&mut self) -> Vec2 {
        Vec2::new(self.below(4000) as f32 * 0.1, self.below(2600) as f32 * 0.1)
    }
}

fn scene(hash: &mut Hash) -> Result<(), Box<dyn Error>> {
    let layout = Layout::new([24, 16], [17.3, 16.1], [0.3, -0.7])?;
    let mut grid = Grid::from_fn(layout, |cell| match hash.below(20) {
        _ if cell.row == 15 => Tile::SOLID,
        0 | 1 => Tile::SOLID,
        2 => Tile::new(Shape::slope(cell.column % 2 == 0, true)),
        _ => Tile::EMPTY,
    })?;
    grid.add_outline(Outline::line([[90.0, 40.0], [150.5, 77.7], [120.0, 110.0]])?)?;

    let (nav, cell_nav) =
        (Nav::new(&grid, [9.7, 11.1], Filter::default())?, CellNav::new(&grid, Filter::default()));
    let (mut search, mut cell_search, mut flow) = (Search::new(), CellSearch::new(), Flow::new());
    for _ in 0..100 {
        let (from, to) = (hash.place(), hash.place());
        if let Ok(path) = search.nearest(&nav, from, to) {
            path.corners().for_each(|corner| hash.add(corner));
        }
        hash.add(
            flow.aim(&nav, to).and_then(|()| flow.advance(&nav, from, 50.0)).unwrap_or_default(),
        );
        let [from, to] = [from, to].map(|place| layout.cell_at(place).unwrap_or_default());
        if let Ok(path) = cell_search.path(&cell_nav, from, to) {
            path.turns().for_each(|cell| hash.add(layout.cell_corner(cell)));
        }
    }

    let settings = Settings::agile(layout.tile_size());
    let routes = Routes::new(&grid, settings)?;
    let places: Vec<Vec2> = routes.places().collect();
    let hero =
        Platformer::new(places[places.len() / 2], layout.tile_size()).with_settings(settings);
    let (mut mob, mut follower) = (hero, Follower::new());
    for _ in 0..10 {
        let goal = places[hash.below(places.len() as u32) as usize];
        for _ in 0..200 {
            let keys = follower.input(&routes, &grid, &mob, goal);
            mob.step(&grid, keys, &[]);
            hash.add(mob.position);
        }
    }
    let reach =
        Reach::search(&grid, &hero, &[Aabb::new(hash.place(), [40.0; 2])], 300_000, |_| {})?;
    reach.places.iter().for_each(|place| hash.add(place.position));
    hash.add(Vec2::new(reach.steps as f32, reach.traps.len() as f32));
    Ok(())
}

/// Panics unless the hash is the expected one. On wasm32, that is a trap.
fn main() {
    let mut hash = Hash(1);
    scene(&mut hash).expect("the scene is valid");
    let Hash(hash) = hash;
    assert_eq!(hash, EXPECTED, "the hash is {hash:#010x}");
    println!("{hash:#010x}");
}

#[test]
fn the_scene_has_its_hash() {
    main();
}
