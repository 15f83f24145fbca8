//! The Keep: find the key, get past the guard, and ride the lift to the way out.
//!
//! This is all of the game but its window. `docs/game.md` walks through it.

mod saves;
mod things;

use std::io;

use serde::{Deserialize, Serialize};
pub use things::Thing;
use things::{GUARDS, HERO, SHOTS};
use tilehit::bodies::{Bodies, Body, BodyId, Responses};
use tilehit::sweep::Response;
use tilehit::{Aabb, Tile, Vec2};
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_characters::{Event, Input, Report};
use tilehit_levels::{Level, Options, Project, Room};

/// Any error of the game's.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Pixels a tick.
const SHOT_SPEED: f32 = 6.0;

/// The world, and what is going on in it.
#[derive(Debug)]
pub struct Game {
    project: Project,
    /// All the rooms as one level.
    pub level: Level,
    start: Vec2,
    /// All that changes, and so all that a save holds.
    pub state: State,
}

/// Everything in the game that changes.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The boxes of the hero and of all the things.
    pub bodies: Bodies,
    /// What each of the other bodies is.
    pub things: Vec<(BodyId, Thing)>,
    /// The player's character.
    pub hero: Platformer,
    hero_body: BodyId,
    /// The way that the hero faces: -1 for left, and 1 for right.
    pub facing: f32,
    /// The number of keys that the hero carries.
    pub keys: u32,
    /// How often the hero has had to start again.
    pub falls: u32,
    /// Whether the hero has found the way out.
    pub has_won: bool,
}

/// The world that comes with the game.
pub fn bundled_world() -> Result<Project> {
    let tiles = |_: &str| io::Result::Ok(include_bytes!("../assets/tiles.png").to_vec());
    Ok(Project::read(include_bytes!("../assets/keep.ldtk"), &Options::default(), tiles)?)
}

impl Game {
    /// A new game, in any world that has a player's start.
    pub fn new(project: Project) -> Result<Self> {
        let level = project.stitch(0, 0)?;
        let start = level.spawns().next().ok_or("the world has no entity named Player")?;
        let tile_size = level.grid.layout().tile_size();

        let mut bodies = Bodies::new();
        let hero = Platformer::new(start, tile_size).with_settings(Settings::agile(tile_size));
        let hero_body = bodies.insert(Body::actor(hero.hitbox()).in_groups(HERO))?;
        let mut things = Vec::new();
        for entity in &level.entities {
            if let Some((thing, body)) = Thing::of(entity, tile_size)? {
                things.push((bodies.insert(body)?, thing));
            }
        }
        let state = State {
            bodies,
            things,
            hero,
            hero_body,
            facing: 1.0,
            keys: 0,
            falls: 0,
            has_won: false,
        };
        Ok(Self { project, level, start, state })
    }

    /// The room that the hero is in.
    pub fn room(&self) -> Option<&Room> {
        self.project.room_at(0, 0, self.state.hero.position)
    }

    /// Advances by a sixtieth of a second.
    pub fn tick(&mut self, input: Input, shoots: bool) -> Result<()> {
        let (grid, state) = (&self.level.grid, &mut self.state);
        things::step(&mut state.things, grid, &mut state.bodies)?;
        let report = state.hero.step_among(grid, &mut state.bodies, state.hero_body, input)?;
        if input.direction != 0 {
            state.facing = input.direction.signum() as f32;
        }
        if shoots {
            state.shoot()?;
        }
        state.meet(&report);

        let is_hurt =
            report.events.contains(Event::TouchedDeath) || report.events.contains(Event::Crushed);
        if is_hurt || self.room().is_none() {
            self.state.hero.teleport(self.start);
            self.state.falls = self.state.falls.saturating_add(1);
        }
        Ok(())
    }

    /// The game as text.
    pub fn save(&self) -> Result<String> {
        saves::write(&self.state)
    }

    /// Goes on from a save. If the save is damaged, nothing changes.
    pub fn load(&mut self, save: &str) -> Result<()> {
        self.state = saves::read(save)?;
        Ok(())
    }
}

impl State {
    fn shoot(&mut self) -> Result<()> {
        // A shot stops at walls and crates. It passes through a guard, which `things::fly` notices.
        let responses =
            Responses::all(Response::Stop).ignoring(HERO | SHOTS).to(GUARDS, Response::PassThrough);
        let shot = Body::fixed(Aabb::new(self.hero.position, [4.0, 2.0]))
            .with_kind(Tile::EMPTY)
            .in_groups(SHOTS)
            .with_responses(responses);
        let thing = Thing::Shot { speed: self.facing * SHOT_SPEED };
        self.things.push((self.bodies.insert(shot)?, thing));
        Ok(())
    }

    /// Deals with what the hero has run into, or passed through.
    fn meet(&mut self, report: &Report) {
        for met in report.bodies() {
            match self.things.iter().find(|(id, _)| *id == met) {
                Some((_, Thing::Key)) => self.keys = self.keys.saturating_add(1),
                Some((_, Thing::Door)) if self.keys > 0 => self.keys -= 1,
                Some((_, Thing::Exit)) => self.has_won = true,
                _ => continue,
            }
            self.bodies.remove(met);
        }
        // Forget every thing whose body is gone, including spent shots and the guards they hit.
        self.things.retain(|&(id, _)| self.bodies.get(id).is_some());
    }
}
