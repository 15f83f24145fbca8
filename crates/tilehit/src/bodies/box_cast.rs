//! Casts one box against another, with no level.

use crate::sweep::Contact;
use crate::sweep::among_bodies::{cast_at, edges, is_valid_box, is_valid_move};
use crate::{Aabb, Vec2};

impl Aabb {
    /// Where this box, moving by `delta`, runs into one that stands still. If both move, give the
    /// difference of their motions.
    ///
    /// This is the cast that all [bodies](crate::bodies) use, and its rules are those of
    /// [`Grid::cast_box`](crate::Grid::cast_box). The contact's cell and tile have no meaning.
    ///
    /// ```
    /// # use tilehit::Aabb;
    /// let shot = Aabb::new([0.0, 0.0], [2.0, 2.0]);
    /// let hit = shot.cast([100.0, 0.0], Aabb::new([50.0, 4.0], [8.0, 8.0])).unwrap();
    /// assert_eq!((hit.position.x, hit.normal.x, hit.time), (45.0, -1.0, 0.45));
    /// ```
    pub fn cast(self, delta: impl Into<[f32; 2]>, other: Self) -> Option<Contact> {
        let delta = Vec2::of(delta);
        if !is_valid_move(self, delta) || !is_valid_box(other) {
            return None;
        }
        cast_at(self, delta, edges(other).into())
    }
}
