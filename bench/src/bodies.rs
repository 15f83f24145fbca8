//! Many boxes that all move, and platformers on hills among lifts.

use fastrand::Rng;
use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Aabb, Error, Grid, Shape, Tile, Vec2, internal};
use tilehit_characters::Input;
use tilehit_characters::platformer::Platformer;

use crate::{Table, any_vector, digest};

/// How many boxes each row has.
pub const COUNTS: [usize; 3] = [1_000, 10_000, 100_000];
/// The ticks of one round. The boxes go one way for half of them, and then the other way.
pub const TICKS: usize = 8;
/// Each box has a square of this side to itself, at first.
const PITCH: f32 = 32.0;

/// Boxes of 8 to 16 px, each with a motion of up to 4 px. They come in no order of place, and have
/// moved for long enough to have met.
///
/// # Errors
///
/// If they are beyond the limits.
pub fn boxes(count: usize) -> Result<Vec<(Aabb, Vec2)>, Error> {
    let (rng, side) = (&mut Rng::with_seed(8), count.isqrt() + 1);
    let place = |index| Vec2::new((index % side) as f32, (index / side) as f32) * PITCH;
    let mut boxes: Vec<_> = (0..count)
        .map(|index| {
            (
                Aabb::new(place(index), [(); 2].map(|()| rng.u8(8..=16).into())),
                any_vector(rng, 0.5, 4.0),
            )
        })
        .collect();
    rng.shuffle(&mut boxes);
    let mut crowd = Crowd::new(&boxes)?;
    for _ in 0..12 {
        crowd.tick(1.0);
    }
    let places = crowd.bodies.iter().map(|(_, body)| body.aabb);
    Ok(places.zip(boxes).map(|(aabb, (_, motion))| (aabb, motion)).collect())
}

/// Which way the boxes go in a tick of a round.
pub fn way(tick: usize) -> f32 {
    if tick < TICKS / 2 { 1.0 } else { -1.0 }
}

/// Boxes in the open air.
#[derive(Debug)]
pub struct Crowd {
    grid: Grid,
    /// The boxes.
    pub bodies: Bodies,
    motions: Vec<(BodyId, Vec2)>,
}

impl Crowd {
    /// # Errors
    ///
    /// If a box is beyond the limits.
    pub fn new(boxes: &[(Aabb, Vec2)]) -> Result<Self, Error> {
        let mut bodies = Bodies::new();
        let motions =
            boxes.iter().map(|&(aabb, motion)| Ok((bodies.insert(Body::actor(aabb))?, motion)));
        let motions = motions.collect::<Result<_, Error>>()?;
        Ok(Self { grid: Grid::new([1, 1], [16.0; 2])?, bodies, motions })
    }

    /// Slides each box once, and returns how many met another.
    pub fn tick(&mut self, way: f32) -> usize {
        let Self { grid, bodies, motions } = self;
        let moves =
            motions.iter().filter_map(|&(id, motion)| bodies.move_by(grid, id, motion * way).ok());
        moves.filter(|moved| moved.contacts().next().is_some()).count()
    }

    /// Plays a round from a start, and returns how many moves met another box.
    pub fn round(&mut self, start: &Bodies) -> u64 {
        self.bodies.clone_from(start);
        (0..TICKS).map(|tick| self.tick(way(tick)) as u64).sum()
    }
}

/// The ticks of one round of `platformer-step`.
pub const STEPS: usize = 120;

/// Platformers on hills. Each has a lift near, and half of them start on it.
#[derive(Debug)]
pub struct Hills {
    /// Slope tiles, on a floor.
    pub grid: Grid,
    /// Each lift with its motion, which turns back half way through a round.
    pub lifts: Vec<(Aabb, Vec2)>,
    /// The platformers, as they are at the start of a round.
    pub heroes: Vec<Platformer>,
}

impl Hills {
    /// # Errors
    ///
    /// If memory runs out.
    pub fn new() -> Result<Self, Error> {
        const HEROES: i32 = 64;
        const COLUMNS_EACH: i32 = 24;
        let rng = &mut Rng::with_seed(9);
        let mut grid = Grid::new([(HEROES * COLUMNS_EACH) as u32, 20], [16.0; 2])?;
        let mut top = 16;
        for column in 0..HEROES * COLUMNS_EACH {
            let next = (top + rng.i32(-1..=1)).clamp(13, 18);
            grid.fill([column, top.max(next)], [1, (20 - top.max(next)) as u32], Tile::SOLID)?;
            if next != top {
                grid.set([column, top.min(next)], Tile::new(Shape::slope(next < top, true)))?;
            }
            top = next;
        }
        let middles =
            (0..HEROES).map(|place| (place * COLUMNS_EACH + COLUMNS_EACH / 2) as f32 * 16.0);
        let lifts = middles
            .clone()
            .map(|x| (Aabb::new([x, 120.0], [96.0, 8.0]), any_vector(rng, 0.3, 0.8)))
            .collect();
        let heroes = middles
            .zip([109.0, 200.0].into_iter().cycle())
            .map(|(x, y)| Platformer::new([x, y], [16.0; 2]));
        Ok(Self { grid, lifts, heroes: heroes.collect() })
    }

    /// The keys of a platformer in a tick: it runs to and fro, and now and then it jumps.
    pub fn keys(hero: usize, tick: usize) -> Input {
        let time = tick + 7 * hero;
        Input::NONE.with_direction([1, -1][time / 25 % 2]).with_jump(time % 100 < 5)
    }

    /// Which way the lifts go in a tick.
    pub fn lift_way(tick: usize) -> f32 {
        if tick < STEPS / 2 { 1.0 } else { -1.0 }
    }

    /// Plays a round: the lifts are driven, and each platformer steps.
    ///
    /// # Errors
    ///
    /// If something has gone beyond the limits.
    pub fn round(&self) -> Result<u64, tilehit_characters::Error> {
        let mut bodies = Bodies::new();
        let lifts = self
            .lifts
            .iter()
            .map(|&(aabb, motion)| Ok((bodies.insert(Body::fixed(aabb))?, motion)));
        let lifts: Vec<_> = lifts.collect::<Result<_, Error>>()?;
        let heroes =
            self.heroes.iter().map(|&hero| Ok((bodies.insert(Body::actor(hero.hitbox()))?, hero)));
        let mut heroes: Vec<_> = heroes.collect::<Result<_, Error>>()?;
        for tick in 0..STEPS {
            _ = bodies.drive(
                &self.grid,
                lifts.iter().map(|&(id, motion)| (id, motion * Self::lift_way(tick))),
            )?;
            for (place, (id, hero)) in heroes.iter_mut().enumerate() {
                hero.step_among(&self.grid, &mut bodies, *id, Self::keys(place, tick))?;
            }
        }
        Ok(digest(heroes.iter().map(|(_, hero)| [hero.position, hero.velocity])))
    }
}

/// Prints the rows. The first column of `bodies` has their number, and the bytes that each takes.
///
/// # Errors
///
/// If memory runs out.
pub fn run(only: Option<&str>) -> Result<(), Error> {
    let table = |level: String| Table { level, only: only.map(str::to_owned) };
    if table(String::new()).wants("bodies") {
        for count in COUNTS {
            let mut crowd = Crowd::new(&boxes(count)?)?;
            let start = crowd.bodies.clone();
            table(format!("{count}x{}B", internal::heap_bytes_of_bodies(&start) / count)).time(
                "bodies",
                count * TICKS,
                || crowd.round(&start),
            );
        }
    }
    let hills = Hills::new()?;
    let round = || hills.round().expect("the hills are within the limits");
    table("lifts".to_owned()).time("platformer-step", hills.heroes.len() * STEPS, round);
    Ok(())
}
