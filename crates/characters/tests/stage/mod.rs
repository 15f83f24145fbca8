//! A platformer and its platforms, in every variation of a scene.

pub mod twin;

use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Filter, Tile, Vec2};
use tilehit_characters::platformer::{Platform, Platformer};
use tilehit_characters::{Event, Input, Report};

use crate::support::scene::{Scene, variations};

pub const REST: Input = Input::NONE;
pub const JUMP: Input = REST.with_jump(true);

#[derive(Clone, Debug)]
pub struct Stage {
    pub scene: Scene,
    pub hero: Platformer,
    pub platforms: Vec<Platform>,
    /// If the platforms are played by bodies: those, with the hero's id first.
    bodies: Option<(Bodies, Vec<BodyId>)>,
}

/// The hero is 12 x 14 among tiles of 16.
pub fn stages(rows: &str, start: [f32; 2]) -> impl Iterator<Item = Stage> + use<> {
    variations(rows, 16.0).into_iter().flat_map(move |scene| {
        let hero = Platformer::new(scene.point(start), scene.grid.layout().tile_size());
        let mut bodies = Bodies::new();
        let ids = vec![bodies.insert(Body::actor(hero.hitbox())).unwrap()];
        [None, Some((bodies, ids))].map(|bodies| Stage {
            scene: scene.clone(),
            hero,
            platforms: Vec::new(),
            bodies,
        })
    })
}

impl Stage {
    pub fn add_platform(
        &mut self,
        center: [f32; 2],
        size: [f32; 2],
        motion: [f32; 2],
        is_one_way: bool,
    ) {
        let mut platform =
            Platform::solid(self.scene.aabb(center, size), self.scene.vector(motion));
        platform.one_way = is_one_way;
        self.platforms.push(platform);
        if let Some((bodies, ids)) = &mut self.bodies {
            let kind = if is_one_way { Tile::ONE_WAY } else { Tile::SOLID };
            ids.push(bodies.insert(Body::fixed(platform.aabb).with_kind(kind)).unwrap());
        }
    }

    /// The key for the scene's right, or for its left.
    pub fn toward(&self, direction: i32) -> Input {
        REST.with_direction(direction * self.scene.vector([1.0, 0.0]).x.signum() as i32)
    }

    pub fn step(&mut self, input: Input) -> Report {
        let grid = &self.scene.grid;
        let report = match &mut self.bodies {
            None => self.hero.step(grid, input, &self.platforms),
            Some((bodies, ids)) => {
                let motions = self.platforms.iter().map(|platform| platform.motion);
                _ = bodies.drive(grid, ids[1..].iter().copied().zip(motions)).unwrap();
                self.hero.step_among(grid, bodies, ids[0], input).unwrap()
            }
        };
        self.platforms.iter_mut().for_each(Platform::advance);
        assert_eq!(
            grid.overlaps(self.hero.hitbox(), Filter::default()),
            report.events.contains(Event::Stuck)
        );
        report
    }

    pub fn run(&mut self, input: Input, ticks: usize) -> Vec<Report> {
        (0..ticks).map(|_| self.step(input)).collect()
    }

    /// Where the hero is, in the scene's own coordinates.
    pub fn place(&self) -> Vec2 {
        let (offset, scale) =
            (self.hero.position - self.scene.point([0.0; 2]), self.scene.vector([1.0; 2]));
        Vec2::new(offset.x / scale.x, offset.y / scale.y)
    }

    #[track_caller]
    pub fn expect(&self, place: [f32; 2]) {
        assert_eq!(self.place(), place.into(), "{self:?}");
    }
}
