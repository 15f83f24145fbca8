//! What a crowd's ladders must hold, and what they may let a climber through.

use tilehit::Aabb;
use tilehit::bodies::{Bodies, BodyId};

use super::player::Player;
use super::{Crowd, has_sunk, is_over};
use crate::ladders::LADDER;
use crate::support::oracle::slack;

impl Crowd {
    /// Whether a ladder tile, or a ladder body other than `except`, is in an area or at its border.
    fn has_ladder_in(&self, area: Aabb, except: Option<BodyId>) -> bool {
        // To the solver, a point is one float wide each way.
        let floats = area.center.to_array().map(|it| 4.0 * it.abs() * f32::EPSILON);
        let area = Aabb::new(area.center, area.size + floats.into());
        let [first, last] =
            [area.min(), area.max()].map(|at| self.grid.layout().cell_at(at).unwrap());
        for row in first.row..=last.row {
            for column in first.column..=last.column {
                if self.grid.tile([column, row]) == LADDER {
                    return true;
                }
            }
        }
        let mut bodies = self.bodies.iter().filter(|(id, _)| Some(*id) != except);
        bodies.any(|(_, body)| body.kind == LADDER && body.aabb.overlaps(area))
    }

    /// Whether there is a ladder just under the height `top`, somewhere on the way of a hero's middle.
    pub(super) fn has_ladder_under(&self, player: &Player, way: [Aabb; 2], top: f32) -> bool {
        let climb = player.hero.settings.climb_speed;
        let [from, to] = way.map(|aabb| aabb.center.x);
        let area =
            Aabb::from_corners([from.min(to), top + climb / 2.0], [from.max(to), top + climb]);
        self.has_ladder_in(area, None)
    }

    /// Asserts that since its step before, a hero has not sunk through the top of a ladder body.
    /// `before` has the bodies as they were at the start of the hero's latest step.
    pub(super) fn check_ladder_tops(&self, before: &Bodies, place: usize, was_climbing: bool) {
        let (id, player) = &self.heroes[place];
        let Some((was, lifts_were)) = &player.last_seen else { return };
        let (start, now) = (before.get(*id).unwrap().aabb, self.aabb(*id));
        let resized = Aabb::new([start.center.x, start.max().y - now.size.y / 2.0], now.size);
        let is_on_ladder = was_climbing || player.hero.is_climbing();
        // A ladder's top holds nothing against a body that takes the hero down.
        if player.keys.vertical > 0 || is_on_ladder || start.center.y > was.center.y {
            return;
        }
        for &(ladder, _) in &self.lifts {
            let (ladder_was, ladder_now) = (lifts_were[ladder.index()], self.aabb(ladder));
            if self.bodies.get(ladder).unwrap().kind != LADDER
                || !has_sunk([*was, ladder_was], [now, ladder_now], self.margin())
                || !is_over([start, ladder_now], self.margin())
                || player.has_slid_round(ladder_now)
                || !is_over([start, ladder_was], self.margin())
                || !is_over([resized, ladder_now], self.margin())
                || now.max().y - ladder_now.min().y <= 2.0 * slack(&self.grid, now)
            {
                continue;
            }
            let rise = (start.max().y - ladder_now.min().y).max(0.0) + slack(&self.grid, start);
            let mut has_room = true;
            // A crate that the hero shoves in this step may take the room away too.
            for bodies in [before, &self.bodies] {
                let space = bodies.space_of(&self.grid, *id).unwrap();
                has_room &=
                    [start, resized].iter().all(|&it| space.cast_box(it, [0.0, -rise]).is_none());
            }
            // A top that is at another ladder is not the end of the climb, and so holds nothing.
            let near = Aabb::from_corners(
                [start.min().x.min(now.min().x), start.min().y.min(now.min().y) - rise],
                [start.max().x.max(now.max().x), start.max().y.max(now.max().y)],
            );
            assert!(
                !has_room || self.has_ladder_in(near, Some(ladder)),
                "{id} is through the top of {ladder}: {was:?}, {ladder_was:?}\n{:?}\n{}",
                player.hero,
                self.story(before, *id)
            );
        }
    }
}
