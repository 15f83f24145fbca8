//! The definition of DDNet's five kinds of line.

use tilehit::ddnet::Tiles;
use tilehit::ddnet::ids::{self, tele};
use tilehit::{MAX_COORDINATE, Vec2};

use super::{ARROWS, Map};
use crate::ddnet::math::{Samples, pixel};

/// What a line is for, which decides what stops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Line {
    /// Projectiles: walls stop it.
    Plain,
    /// Hooks: also their teleporters, and the tiles that let them through or stop them.
    Hook,
    /// A tee's beams: walls and the teleporters for weapons.
    Laser,
    /// Draggers, freeze rays and plasma: walls and no-laser tiles.
    Sight,
    /// Draggers that reach through walls: only no-laser tiles.
    Xray,
}

/// What stopped a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// A wall that hooks hold.
    Wall,
    /// A wall that hooks bounce off, or a tile that stops only hooks.
    NoHook,
    /// A no-laser tile.
    NoLaser,
    /// The entry of the teleporter with this number.
    Teleporter(u8),
}

/// Where a line was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What stopped the line.
    pub obstacle: Obstacle,
    /// The sample that was stopped.
    pub position: Vec2,
    /// The sample before it, or the line's start if there is none.
    pub before: Vec2,
}

impl Map {
    pub(in crate::ddnet) fn trace_by_steps(&self, line: Line, from: Vec2, to: Vec2) -> Option<Hit> {
        if ![from.x, from.y, to.x, to.y].iter().all(|part| part.abs() <= MAX_COORDINATE) {
            return None;
        }
        let samples = match line {
            Line::Plain | Line::Hook | Line::Laser => Samples::end_to_end(from, to),
            Line::Sight | Line::Xray => Samples::short_of_the_end(from, to),
        };
        let mut before = from;
        for position in (0..samples.count).map(|number| samples.at(number)) {
            if let Some(obstacle) = self.obstacle_at(line, position, to - from) {
                return Some(Hit { obstacle, position, before });
            }
            before = position;
        }
        None
    }

    /// What stops a line at one of its samples, if anything does. `along` is the line's direction.
    #[inline]
    pub(in crate::ddnet) fn obstacle_at(
        &self,
        line: Line,
        sample: Vec2,
        along: Vec2,
    ) -> Option<Obstacle> {
        let tiles = self.tiles(self.cell(sample));
        let wall = match tiles.game {
            ids::SOLID => Some(Obstacle::Wall),
            ids::NO_HOOK => Some(Obstacle::NoHook),
            _ => None,
        };
        let no_laser = tiles.has(ids::NO_LASER).then_some(Obstacle::NoLaser);
        let teleporter = self.entry_for(line, tiles).map(Obstacle::Teleporter);
        match line {
            Line::Plain => wall,
            Line::Laser => teleporter.or(wall),
            Line::Sight => wall.or(no_laser),
            Line::Xray => no_laser,
            Line::Hook if teleporter.is_some() => teleporter,
            Line::Hook if wall.is_some() => {
                wall.filter(|_| !self.lets_hook_through(tiles, sample, along))
            }
            Line::Hook => stops_hook(tiles, along).then_some(Obstacle::NoHook),
        }
    }

    /// The number of the teleporter in this cell, if it takes this kind of line. Projectiles use
    /// the same teleporters as `Line::Laser`.
    #[inline]
    pub(in crate::ddnet) fn entry_for(&self, line: Line, tiles: &Tiles) -> Option<u8> {
        let entry = match line {
            Line::Hook if self.settings.old_teleport_hook => tele::ENTRY,
            Line::Hook => tele::HOOK_ENTRY,
            Line::Laser if self.settings.old_teleport_weapons => tele::ENTRY,
            Line::Laser => tele::WEAPON_ENTRY,
            Line::Plain | Line::Sight | Line::Xray => return None,
        };
        (tiles.tele == entry && tiles.tele_number != 0).then_some(tiles.tele_number)
    }

    fn lets_hook_through(&self, wall: &Tiles, sample: Vec2, along: Vec2) -> bool {
        let mut behind = [pixel(sample.x), pixel(sample.y)];
        let axis = usize::from(along.x.abs() <= along.y.abs());
        behind[axis] += if along.to_array()[axis] > 0.0 { -32 } else { 32 };
        matches!(wall.front, ids::THROUGH_WALL | ids::THROUGH_ALL)
            || wall.front == ids::THROUGH_ONE_WAY && goes_by_arrow(along, wall.front_flags)
            || self.tiles(self.cell_of_pixel(behind)).has(ids::THROUGH_AHEAD)
    }
}

/// Whether a cell that is not a wall stops a hook that flies in the direction `along`.
fn stops_hook(tiles: &Tiles, along: Vec2) -> bool {
    let faces = |id, flags| id == ids::THROUGH_ONE_WAY && goes_by_arrow(-along, flags);
    tiles.has(ids::THROUGH_ALL)
        || faces(tiles.game, tiles.game_flags)
        || faces(tiles.front, tiles.front_flags)
}

fn goes_by_arrow(along: Vec2, flags: u8) -> bool {
    tilehit::internal::quarter_turns(flags).is_some_and(|turns| along.dot(ARROWS[turns]) > 0.0)
}
