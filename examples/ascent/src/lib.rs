//! The Ascent: crawl, jump, dash, swim and climb to the flag.
//!
//! This is all of the game but its window. It only decides when things happen: every move and
//! every collision is tilehit's.

mod guard;

use std::io;

pub use guard::Guard;
use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Sector, Tags, Tile, Vec2};
use tilehit_characters::platformer::{Platformer, Settings, State};
use tilehit_characters::{Event, Input, Report};
use tilehit_levels::{ArtTile, Level, Options};

/// Any error of the game's.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The tag of the tiles that the sword breaks.
const BREAKABLE: Tags = Tags::from_bits(1 << 3);
const STANDING_HEIGHT: f32 = 22.0;
const CROUCHING_HEIGHT: f32 = 12.0;
const DASH_SPEED: f32 = 8.0;
const DASH_TICKS: u32 = 16;
const SPRING: [f32; 2] = [0.0, -9.3];
const KNOCKBACK: Vec2 = Vec2::new(3.0, -3.5);
const STUN_TICKS: u32 = 20;
/// How far the sword reaches, in pixels.
pub const SWORD_REACH: f32 = 28.0;
/// How wide the sword's arc is, in radians.
pub const SWORD_ANGLE: f32 = 2.0;
/// For how many ticks a swing is shown.
const SWING_TICKS: u32 = 8;

/// What the player does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// The keys that are held. Down crouches.
    pub keys: Input,
    /// Whether the dash key has just been pressed.
    pub dashes: bool,
    /// Whether the sword key has just been pressed.
    pub swings: bool,
}

/// The level, and what is going on in it.
#[derive(Debug)]
pub struct Game {
    /// The level, without the tiles that have been broken.
    pub level: Level,
    /// The boxes of the hero and of all the things.
    pub bodies: Bodies,
    /// The player's character.
    pub hero: Platformer,
    hero_body: BodyId,
    start: Vec2,
    /// The way that the hero faces: -1 for left, and 1 for right.
    pub facing: f32,
    /// The hero has one dash until it stands or hangs again.
    has_dash: bool,
    /// The ticks for which the last swing is still shown.
    pub swing_ticks: u32,
    /// The guard, until the sword has met it.
    pub guard: Option<Guard>,
    /// A block that hangs in the air until the hero has stood on it.
    pub block: BodyId,
    is_block_loose: bool,
    /// A spring, which throws the hero up.
    pub spring: BodyId,
    /// The goal.
    pub flag: BodyId,
    /// How often the hero has had to start again.
    pub falls: u32,
    /// Whether the hero has reached the flag.
    pub has_won: bool,
}

impl Game {
    /// A new game in the bundled level.
    pub fn new() -> Result<Self> {
        let files = |path: &str| match path {
            "tiles.png" => Ok(include_bytes!("../assets/tiles.png").to_vec()),
            _ => Err(io::Error::from(io::ErrorKind::NotFound)),
        };
        let map = include_bytes!("../assets/ascent.tmx");
        let level = Level::read(map, &Options::default(), files)?;
        let tile_size = level.grid.layout().tile_size();
        let place_of = |class: &str| {
            let entity = level.entities.iter().find(|entity| entity.class == class);
            entity.map(|entity| entity.aabb()).ok_or(format!("the level has no {class}"))
        };

        let start = place_of("Player")?.center;
        let mut hero = Platformer::new(start, tile_size).with_settings(Settings::agile(tile_size));
        hero.settings.air_jumps = 1;
        hero.settings.ledge_grab = true;

        let mut bodies = Bodies::new();
        Ok(Self {
            hero_body: bodies.insert(Body::actor(hero.hitbox()))?,
            guard: Some(Guard::new(place_of("Guard")?.center, &level.grid, &mut bodies)?),
            block: bodies.insert(Body::fixed(place_of("Stone")?))?,
            spring: bodies.insert(Body::trigger(place_of("Spring")?))?,
            flag: bodies.insert(Body::trigger(place_of("Flag")?))?,
            level,
            bodies,
            hero,
            start,
            facing: 1.0,
            has_dash: true,
            swing_ticks: 0,
            is_block_loose: false,
            falls: 0,
            has_won: false,
        })
    }

    /// Advances by a sixtieth of a second, and returns what the hero has met.
    pub fn tick(&mut self, controls: Controls) -> Result<Report> {
        self.bodies.begin_tick();
        self.obey(controls)?;
        let (grid, bodies) = (&self.level.grid, &mut self.bodies);
        if self.is_block_loose {
            let Settings { gravity, max_fall_speed, .. } = self.hero.settings;
            bodies.walk_and_fall(grid, self.block, Vec2::ZERO, gravity / 2.0, max_fall_speed)?;
        }
        if let Some(guard) = &mut self.guard {
            guard.step(grid, bodies, self.hero_body, self.hero.position)?;
        }
        let report = self.hero.step_among(grid, bodies, self.hero_body, controls.keys)?;
        self.react(&report)?;
        Ok(report)
    }

    fn obey(&mut self, Controls { keys, dashes, swings }: Controls) -> Result<()> {
        self.swing_ticks = self.swing_ticks.saturating_sub(1);
        if self.hero.state() == State::Stunned {
            return Ok(());
        }
        if keys.direction != 0 {
            self.facing = keys.direction.signum() as f32;
        }
        let is_crouching = keys.vertical > 0 && self.hero.is_grounded();
        let height = if is_crouching { CROUCHING_HEIGHT } else { STANDING_HEIGHT };
        if self.hero.settings.size.y != height {
            // Under a low roof this does nothing, and the next tick tries again.
            let space = self.bodies.space_of(&self.level.grid, self.hero_body)?;
            self.hero.resize(space, [self.hero.settings.size.x, height]);
        }
        self.has_dash |= matches!(self.hero.state(), State::Idle | State::Run | State::Hang);
        if dashes && self.has_dash {
            self.has_dash = false;
            self.hero.dash([self.facing * DASH_SPEED, 0.0], DASH_TICKS)?;
        }
        if swings {
            self.swing()?;
        }
        Ok(())
    }

    fn swing(&mut self) -> Result<()> {
        self.swing_ticks = SWING_TICKS;
        let arc = Sector::new(self.hero.position, SWORD_REACH, [self.facing, 0.0], SWORD_ANGLE)?;
        for cell in self.level.grid.cells_in_sector(arc) {
            if self.level.grid.tile(cell).tags().contains(BREAKABLE) {
                self.level.grid.set(cell, Tile::EMPTY)?;
                self.level.layers[0].set(cell, ArtTile::NONE);
                if let Some(guard) = &mut self.guard {
                    guard
                        .routes
                        .update(&self.level.grid, self.level.grid.layout().cell_bounds(cell))?;
                }
            }
        }
        let is_hit = |guard: &mut Guard| self.bodies.in_sector(arc).any(|id| id == guard.body);
        if let Some(guard) = self.guard.take_if(is_hit) {
            self.bodies.remove(guard.body);
        }
        Ok(())
    }

    fn react(&mut self, report: &Report) -> Result<()> {
        let has_met = |id| report.bodies().any(|met| met == id);
        self.is_block_loose |= report.ground.is_some_and(|ground| ground.body == Some(self.block));
        self.has_won |= has_met(self.flag);
        if has_met(self.spring) {
            self.hero.launch(SPRING);
        }
        if let Some(guard) = &self.guard
            && has_met(guard.body)
        {
            let away = (self.hero.position.x - guard.legs.position.x).signum();
            self.hero.knock([away * KNOCKBACK.x, KNOCKBACK.y], STUN_TICKS)?;
        }
        if report.events.contains(Event::TouchedDeath) {
            self.hero.teleport(self.start);
            self.falls += 1;
        }
        Ok(())
    }
}
