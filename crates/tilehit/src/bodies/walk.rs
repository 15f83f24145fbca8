//! A move that shoves crates and carries riders.

use super::axis::{X, Y};
use super::movable::{AtSlope, Movable};
use super::shove::Chain;
use super::{Bodies, BodyId};
use crate::sweep::Contact;
use crate::sweep::among_bodies::is_valid_move;
use crate::{Error, Grid, Vec2};

/// The outcome of a [walk](Bodies::walk).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Walked {
    /// The new centre.
    pub position: Vec2,
    /// What stopped the move to the side, if anything did.
    pub sideways: Option<Contact>,
    /// What stopped the move up or down, if anything did.
    pub vertical: Option<Contact>,
    /// The move was NaN or beyond the limits, so nothing moved.
    pub refused: bool,
}

impl Bodies {
    /// Moves a body sideways, up slopes at full speed, and then up or down. The body shoves the
    /// [pushable](super::Role::Pushable) bodies in its way, and carries what stands on it. In a
    /// level that is seen from the side, it shoves nothing downward, and does not slide down slopes.
    /// There it also goes over small lips in the floor, and a pushable body drops into any hole on
    /// its way that it fits.
    ///
    /// ```
    /// # use tilehit::bodies::{Bodies, Body};
    /// # use tilehit::{Aabb, Grid};
    /// # let (grid, mut bodies) = (Grid::new([20, 10], [16.0, 16.0])?, Bodies::new());
    /// let hero = bodies.insert(Body::actor(Aabb::new([8.0, 8.0], [16.0, 16.0])))?;
    /// let chest = bodies.insert(Body::pushable(Aabb::new([30.0, 8.0], [16.0, 16.0])))?;
    /// bodies.walk(&grid, hero, [10.0, 0.0])?;
    /// assert_eq!(bodies.get(chest).unwrap().aabb.center.x, 34.0);
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such body.
    pub fn walk(
        &mut self,
        grid: &Grid,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Walked, Error> {
        let (delta, body) = (Vec2::of(delta), *self.body(id)?);
        if !is_valid_move(body.aabb, delta) {
            return Ok(Walked { position: body.aabb.center, refused: true, ..Walked::default() });
        }
        // Seen from the side, the vertical part is gravity, which must not pull a body down a slope.
        let vertical_at_slope = if self.is_top_down { AtSlope::Follow } else { AtSlope::Stop };
        let mut chain = Chain::of_walk(self, grid);
        let mut walker = chain.first_link(id, body);
        let sideways = walker.slide_to(X, body.aabb.center.x + delta.x);
        let vertical = walker.move_to(Y, walker.aabb().center.y + delta.y, vertical_at_slope);
        let position = walker.aabb().center;
        self.scratch.forget_starts();
        Ok(Walked { position, sideways, vertical, refused: false })
    }
}
