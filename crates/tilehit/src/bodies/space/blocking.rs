//! Which bodies block a move or a query, and with which response.

use super::{Others, Space};
use crate::Shape;
use crate::bodies::{Body, BodyId, Role};
use crate::geometry::Bounds;
use crate::sweep::Response;
use crate::sweep::among_bodies::{Obstacle, Obstacles, Path};

impl Space<'_> {
    #[inline(always)]
    pub(super) fn blocking(&self, only: Option<Response>) -> Blocking<'_> {
        Blocking { space: self, only }
    }

    /// The response to a body. Returns `None` if that body is ignored.
    #[inline(always)]
    pub(crate) fn response_to(&self, id: BodyId, body: &Body) -> Option<Response> {
        if self.own == Some(id) || self.left_out == Some(id) {
            return None;
        }
        let Some(choice) = self.choice else { return self.responses.toward(body.groups) };
        Some(match choice(id, body)? {
            Response::Bounce(elasticity) if elasticity > 0.0 => {
                Response::Bounce(elasticity.min(1.0))
            }
            // This arm takes NaN too, which `clamp` would let through.
            Response::Bounce(_) => Response::Bounce(0.0),
            response => response,
        })
    }

    #[inline(always)]
    pub(super) fn as_obstacle(
        &self,
        id: BodyId,
        body: &Body,
        bounds: Bounds,
        response: Response,
    ) -> Option<Obstacle> {
        let shape = self.filter.shape_of(body.kind);
        // A trigger's own shape never blocks. But a filter can make a wall of a trigger that has no
        // shape, as for standing on top of a ladder.
        let can_block = body.role != Role::Trigger || body.kind.shape() == Shape::Empty;
        let blocks = shape != Shape::Empty && response != Response::PassThrough && can_block;
        blocks.then_some(Obstacle {
            id,
            bounds,
            kind: body.kind,
            is_one_way: shape == Shape::OneWay,
            response,
        })
    }

    /// Visits the bodies near a path that aren't ignored, each with the response to it.
    #[inline(always)]
    pub(in crate::bodies) fn for_each_met(
        &self,
        path: Path,
        mut visit: impl FnMut(BodyId, &Body, Bounds, Response),
    ) {
        let mut unless_ignored = |id, body: &Body, bounds| {
            if let Some(response) = self.response_to(id, body) {
                visit(id, body, bounds, response);
            }
        };
        match self.others {
            Others::None => {}
            Others::Stored(bodies) => bodies.for_each_near(path, unless_ignored),
            Others::Listed(boxes) => {
                let is_near = path.nearness();
                for (id, listed) in boxes.iter() {
                    let body = listed.at_destination();
                    if is_near(body.bounds()) {
                        unless_ignored(id, &body, body.bounds());
                    }
                }
            }
        }
    }
}

/// The bodies of a space that block, in the form that the solver asks for.
pub(super) struct Blocking<'a> {
    space: &'a Space<'a>,
    /// If this is set, it is the response to every body that blocks.
    only: Option<Response>,
}

impl Blocking<'_> {
    #[inline(always)]
    fn obstacle(
        &self,
        id: BodyId,
        body: &Body,
        bounds: Bounds,
        response: Response,
    ) -> Option<Obstacle> {
        let obstacle = self.space.as_obstacle(id, body, bounds, response)?;
        Some(Obstacle { response: self.only.unwrap_or(response), ..obstacle })
    }
}

impl Obstacles for Blocking<'_> {
    fn for_each_near(&self, path: Path, visit: &mut dyn FnMut(Obstacle)) {
        self.space.for_each_met(path, |id, body, bounds, response| {
            if let Some(obstacle) = self.obstacle(id, body, bounds, response) {
                visit(obstacle);
            }
        });
    }

    #[inline(always)]
    fn for_each_in(&self, area: Bounds, mut visit: impl FnMut(Obstacle)) {
        let Others::Stored(bodies) = self.space.others else {
            return self.for_each_near(Path::still(area), &mut visit);
        };
        bodies.for_each_in(
            area,
            #[inline(always)]
            |id, body, bounds| {
                if let Some(response) = self.space.response_to(id, body)
                    && let Some(obstacle) = self.obstacle(id, body, bounds, response)
                {
                    visit(obstacle);
                }
            },
        );
    }
}
