//! A map, ready to be played. Nothing in it ever changes.

mod boxes;
mod busy;
mod cells;
mod exits;
mod fast;
mod fingerprint;
mod lines;
mod stoppers;
mod things;
mod tuning;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;

pub use boxes::MovedBox;
#[cfg(test)]
pub(super) use boxes::move_box_by_steps;
pub(super) use cells::ARROWS;
pub(super) use fast::{move_box, trace};
pub use lines::{Hit, Line, Obstacle};
pub use stoppers::Stops;
pub(super) use stoppers::is_stopper;
pub(super) use things::{
    Bullet, FreezeRay, List, Motion, PICKUP_RADIUS, Place, Sweep, Thing, Things, Watcher,
};
use tilehit::classic::{Classic, Rules};
use tilehit::ddnet::{Layers, Tiles, ids};
use tilehit::internal::settings::Settings;
use tilehit::{Aabb, Grid, Tile, Vec2};
pub(super) use tuning::{Tune, Tuning};

use self::exits::exits;
use self::fingerprint::fingerprint;
use super::switches::Switches;
use crate::Error;

/// A DDNet map, ready to be played and asked about: the counterpart of `CCollision`, with the
/// tunings and the things. Worlds share it, so it can't be edited; make another from edited layers.
#[derive(Clone)]
pub struct Map {
    layers: Layers,
    grid: Grid,
    pub(super) settings: Settings,
    tunings: Vec<Tuning>,
    /// The highest number in the switch layer.
    last_switch: u8,
    /// The exits of the teleporters, and then of the checkpoints, by their numbers.
    exits: Vec<Vec<Vec2>>,
    checkpoint_exits: Vec<Vec<Vec2>>,
    pub(super) things: Things,
    /// For each cell, whether it is busy; see `busy.rs`.
    busy: Vec<bool>,
    /// For each cell that a door covers, its switch.
    doors: BTreeMap<usize, u8>,
    /// A hash of the layers and the settings.
    pub(super) fingerprint: u64,
    pub(super) tables: fast::Tables,
}

impl Map {
    /// Works out all that follows from the layers.
    ///
    /// # Errors
    ///
    /// If they place more than 262,144 things, or memory runs out.
    pub fn new(layers: Layers) -> Result<Self, Error> {
        let wall = |cell| match layers.get(cell).game {
            ids::SOLID => Tile::SOLID,
            ids::DEATH => Tile::DEATH,
            ids::NO_HOOK => Tile::NO_HOOK,
            _ => Tile::EMPTY,
        };
        let settings = Settings::of(&layers);
        let mut map = Self {
            grid: Grid::from_fn(*layers.layout(), wall)?,
            tunings: Tuning::of_each_zone(&settings),
            last_switch: layers.painted().map(|(_, tiles)| tiles.switch_number).max().unwrap_or(0),
            exits: exits(&layers, ids::tele::EXIT),
            checkpoint_exits: exits(&layers, ids::tele::CHECKPOINT_EXIT),
            things: Things::of(&layers)?,
            busy: Vec::new(),
            doors: BTreeMap::new(),
            fingerprint: fingerprint(&layers),
            tables: fast::Tables::default(),
            settings,
            layers,
        };
        map.lay_doors();
        map.busy = map.busy_cells();
        map.tables = fast::Tables::new(&map)?;
        Ok(map)
    }

    /// The layers that the map was made from.
    pub fn layers(&self) -> &Layers {
        &self.layers
    }

    /// The game layer, for the queries that DDNet has from Teeworlds 0.7: points, boxes, the
    /// ground, and moving a point.
    #[inline]
    pub fn walls(&self) -> Classic<'_> {
        self.grid.classic(Rules::V07).expect("layers have tiles of 32 px at the origin")
    }

    /// What the cell of a point holds. The border cells extend for ever.
    #[inline]
    pub fn tiles_at(&self, point: impl Into<[f32; 2]>) -> Tiles {
        *self.tiles(self.cell(point.into().into()))
    }

    /// Whether a tee there touches a death tile of the game or the front layer.
    pub fn is_deadly(&self, position: impl Into<[f32; 2]>) -> bool {
        self.touches(position.into().into(), ids::DEATH)
    }

    /// The directions in which stoppers keep a tee there from going. Doors don't count.
    pub fn stops(&self, position: impl Into<[f32; 2]>) -> Stops {
        let position = position.into().into();
        self.stops_around(position, self.cell(position), &Switches::default())
    }

    /// Samples a line about once a pixel, and returns the first sample that stops it. A line with
    /// an end that is NaN or beyond [`MAX_COORDINATE`](tilehit::MAX_COORDINATE) misses.
    #[inline]
    pub fn trace(
        &self,
        line: Line,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
    ) -> Option<Hit> {
        fast::trace(self, line, from.into().into(), to.into().into())
    }

    /// Moves a box in steps of under a pixel, with an elasticity from -1 to 1 for each axis.
    #[inline]
    pub fn move_box(
        &self,
        aabb: Aabb,
        velocity: impl Into<[f32; 2]>,
        elasticity: impl Into<[f32; 2]>,
    ) -> MovedBox {
        fast::move_box(&self.walls(), aabb, velocity.into().into(), elasticity.into().into())
    }

    /// The numbers of its switches.
    pub fn switches(&self) -> impl Iterator<Item = u8> + use<> {
        let has_any = self.last_switch > 0;
        (0..=self.last_switch).filter(move |_| has_any)
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map").field("layers", &self.layers).finish_non_exhaustive()
    }
}
