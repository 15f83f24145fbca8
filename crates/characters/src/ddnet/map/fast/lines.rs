//! DDNet's lines by way of the classic solver's, on grids where all that may stop them is solid.

use tilehit::classic::Rules;
use tilehit::ddnet::{Tiles, ids};
use tilehit::{Grid, Tile, Vec2};

use crate::Error;
use crate::ddnet::{Hit, Line, Map};
use crate::geometry::distance;

const LINES: [Line; 5] = [Line::Plain, Line::Hook, Line::Laser, Line::Sight, Line::Xray];

/// A grid for each [`Line`] that something other than a wall can stop on this map.
#[derive(Clone, Debug, Default)]
pub(super) struct Obstacles([Option<Grid>; LINES.len()]);

impl Obstacles {
    pub(super) fn new(map: &Map) -> Result<Self, Error> {
        let (layers, mut grids) = (map.layers(), Self::default());
        for line in LINES {
            let is_special = |tiles: &Tiles| {
                map.entry_for(line, tiles).is_some()
                    || line == Line::Hook
                        && (tiles.has(ids::THROUGH_ALL) || tiles.has(ids::THROUGH_ONE_WAY))
                    || matches!(line, Line::Sight | Line::Xray) && tiles.has(ids::NO_LASER)
            };
            let tile = |cell| {
                let tiles = layers.get(cell);
                let is_wall = line != Line::Xray && matches!(tiles.game, ids::SOLID | ids::NO_HOOK);
                if is_wall || is_special(&tiles) { Tile::SOLID } else { Tile::EMPTY }
            };
            if layers.painted().any(|(_, tiles)| is_special(&tiles)) {
                grids.0[line as usize] = Some(Grid::from_fn(*layers.layout(), tile)?);
            }
        }
        Ok(grids)
    }
}

#[inline]
pub(in crate::ddnet) fn trace(map: &Map, line: Line, from: Vec2, to: Vec2) -> Option<Hit> {
    let walls = match &map.tables.obstacles.0[line as usize] {
        Some(grid) => grid.classic(Rules::V07).ok()?,
        None if line == Line::Xray => return None,
        None => map.walls(),
    };
    // These have the samples of a 0.6 line, or all but its last.
    let stops_short = matches!(line, Line::Sight | Line::Xray);
    let rules = if stops_short { Rules::V06 } else { Rules::V07 };
    let first = walls.with_rules(rules).intersect_line(from, to)?;
    let may_be_past_the_end = stops_short && distance(first.position, to) < 2.0;
    match map.obstacle_at(line, first.position, to - from) {
        Some(obstacle) if !may_be_past_the_end => {
            Some(Hit { obstacle, position: first.position, before: first.before })
        }
        _ => map.trace_by_steps(line, from, to),
    }
}
