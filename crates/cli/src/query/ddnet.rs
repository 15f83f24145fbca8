//! The answers that only DDNet's rules give.

use tilehit::ddnet::ids;
use tilehit::{Aabb, Vec2};
use tilehit_characters::ddnet::{Line, Map, Obstacle};
use tilehit_studio::draw::{Figure, Ink, marks};

use super::Answer;
use super::answer::Value::{Count, Flag, Vector};

/// The flags of a point that the walls don't know of.
pub(super) fn point_flags(map: &Map, point: Vec2) -> u32 {
    let tiles = map.tiles_at(point);
    u32::from(tiles.has(ids::DEATH)) * 2 + u32::from(tiles.has(ids::NO_LASER)) * 8
}

impl Answer {
    pub(super) fn stoppers(&mut self, map: &Map, position: Vec2) {
        let stops = map.stops(position);
        let ways = [
            (1, stops.left, [-1.0, 0.0]),
            (2, stops.right, [1.0, 0.0]),
            (4, stops.up, [0.0, -1.0]),
            (8, stops.down, [0.0, 1.0]),
        ];
        let barred = || ways.into_iter().filter(|&(_, is_barred, _)| is_barred);
        self.field("bits", Count(barred().map(|(bit, ..)| bit).sum()));
        self.marks.extend(barred().map(|(.., way)| {
            Ink::BLOCKED.mark(Figure::Line([position, position + Vec2::from(way) * 18.0]))
        }));
        self.marks.push(Ink::POSITION.mark(Figure::Dot(position, 3.0)));
    }

    pub(super) fn ddnet_line(&mut self, map: &Map, line: Line, from: Vec2, to: Vec2) {
        let hit = map.trace(line, from, to);
        let (position, before) = hit.map_or((to, to), |hit| (hit.position, hit.before));
        let (flags, teleporter) = match hit.map(|hit| hit.obstacle) {
            None => (0, 0),
            Some(Obstacle::NoHook) => (5, 0),
            Some(Obstacle::Teleporter(number)) => (16, number),
            Some(_) => (1, 0),
        };
        let is_a_tees = matches!(line, Line::Hook | Line::Laser);
        if is_a_tees {
            self.field("flags", Count(flags));
        } else {
            self.field("blocked", Flag(hit.is_some()));
        }
        self.travel(Aabb::new(from, Vec2::ZERO), [position]).field("before", Vector(before));
        if is_a_tees {
            self.field("teleporter", Count(teleporter.into()));
        }
        self.marks.extend(hit.into_iter().flat_map(|hit| marks::samples(hit.position, hit.before)));
    }

    pub(super) fn ddnet_move(&mut self, map: &Map, aabb: Aabb, velocity: Vec2, elasticity: Vec2) {
        let moved = map.move_box(aabb, velocity, elasticity);
        self.travel(aabb, [moved.position])
            .field("velocity", Vector(moved.velocity))
            .field("grounded", Flag(moved.bounced))
            .refused(moved.refused);
    }
}
