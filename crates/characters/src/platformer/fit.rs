//! Keeping a platformer's box clear when the game moves or resizes it.

use tilehit::bodies::Space;
use tilehit::{Aabb, Vec2};

use super::Platformer;
use super::mover::ground_gap;
use super::stride::BODY_LIP;
use crate::{Event, Report};

impl Platformer {
    /// Changes its size and keeps its feet where they are, as for crouching and standing up. If it
    /// grows wider, it moves away from a wall or up a slope. Returns false, with nothing changed,
    /// if there is no room.
    ///
    /// `surroundings` is a `&Grid`, or [its body's space](tilehit::bodies::Bodies::space_of).
    pub fn resize<'a>(
        &mut self,
        surroundings: impl Into<Space<'a>>,
        size: impl Into<[f32; 2]>,
    ) -> bool {
        let space = surroundings.into().with_filter(self.settings.filter);
        let old = self.hitbox();
        let new = standing_on(old.max().y, old.center.x, size.into().into());
        let wider = (new.size.x - old.size.x).max(0.0) * 0.5;
        let room = wider * self.settings.max_slope.max(1.0) + ground_gap(new);
        // Downward it could be pushed through a ledge.
        let Some(push) = space.push_out(new, room).filter(|push| push.y <= 0.0) else {
            return false;
        };
        self.position = new.center + push;
        self.settings.size = new.size;
        true
    }

    /// Before a step, gets it out of what it has been put into.
    pub(super) fn fit(&mut self, space: Space, report: &mut Report) {
        let space = space.with_filter(self.settings.filter);
        let start = self.hitbox();
        let has_changed = self.is_new || self.ended_at != start;
        if self.is_crushed {
            return;
        }
        if has_changed || self.has_slipped(&space) {
            self.stand_on_top(&space);
        }
        if space.overlaps(self.hitbox()) {
            match space.push_out(self.hitbox(), start.size.x.max(start.size.y)) {
                Some(push) => self.position += push,
                None => report.events.add(Event::Stuck),
            }
        }
        // On a body, the rounding of its moves is mended without a word.
        let is_put_inside = has_changed && self.ground.is_none() && self.position != start.center;
        let is_more_than_rounding = (self.position - start.center).length() > ground_gap(start);
        report.events.add_if(is_more_than_rounding || is_put_inside, Event::PushedOut);
    }

    /// A game that works out its platforms' places afresh rounds them another way than we do.
    fn has_slipped(&self, space: &Space) -> bool {
        let ground = self.ground.and_then(|id| space.body(id));
        ground.is_some_and(|ground| ground.aabb.min().y != self.hitbox().max().y)
    }

    /// Lifts feet that are a little under a floor onto it. No push would, if that is one-way.
    fn stand_on_top(&mut self, space: &Space) {
        if self.velocity.y < 0.0 || self.is_climbing {
            return;
        }
        let aabb = self.hitbox();
        let was = if self.is_grounded() { self.ended_at } else { aabb };
        let growth = (aabb.size.y - was.size.y).max(0.0) * 0.5;
        let lip = space.grid().layout().tile_size().y * BODY_LIP;
        let height = growth + lip + ground_gap(aabb);
        let depth = if self.ground.is_some() { ground_gap(aabb) } else { 0.0 };
        let above = aabb.at(aabb.center - Vec2::new(0.0, height));
        let stands = space
            .cast_box(aabb, [0.0, ground_gap(aabb)])
            .is_some_and(|floor| !floor.started_inside);
        if (!stands || self.ground.is_some())
            && let Some(floor) = space.cast_box(above, [0.0, height + depth])
            && floor.normal.y < 0.0
        {
            self.position = floor.position;
        }
    }
}

/// The box whose bottom is at `feet`, or a float above.
fn standing_on(feet: f32, x: f32, size: Vec2) -> Aabb {
    let aabb = Aabb::new([x, feet - size.y * 0.5], size);
    if aabb.max().y > feet { aabb.at([x, aabb.center.y.next_down()]) } else { aabb }
}
