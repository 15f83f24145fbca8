//! The fast answers to questions about a map, and the tables that they need. They give the same
//! bits as the definitions in the folder above.

mod boxes;
mod lines;
mod nearby;
mod surroundings;

pub(in crate::ddnet) use boxes::move_box;
use lines::Obstacles;
pub(in crate::ddnet) use lines::trace;
use nearby::Nearby;
use surroundings::Surroundings;

use super::Map;
use super::things::List;
use crate::Error;

/// What is worked out once for a map.
#[derive(Clone, Debug, Default)]
pub(in crate::ddnet) struct Tables {
    obstacles: Obstacles,
    pub(in crate::ddnet) surroundings: Surroundings,
    /// For each [`List`].
    pub(in crate::ddnet) nearby: [Nearby; 3],
    pub(in crate::ddnet) has_zones: bool,
}

impl Tables {
    pub(super) fn new(map: &Map) -> Result<Self, Error> {
        Ok(Self {
            obstacles: Obstacles::new(map)?,
            surroundings: Surroundings::new(map),
            nearby: [List::Pickups, List::FreezeRays, List::Watchers]
                .map(|list| Nearby::new(map, list)),
            has_zones: map.layers().painted().any(|(_, tiles)| tiles.tune != 0),
        })
    }
}
