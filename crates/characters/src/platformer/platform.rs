use tilehit::{Aabb, Vec2};

/// A box that moves on its own: a lift, a crusher, a sliding door.
///
/// Hand the platforms to [`step`](super::Platformer::step) where they are at the start of the tick,
/// and then [`advance`](Self::advance) them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platform {
    /// Where it is.
    pub aabb: Aabb,
    /// How far it moves in this tick.
    pub motion: Vec2,
    /// It only carries what lands on it, and neither pushes nor crushes.
    pub one_way: bool,
}

impl Platform {
    /// A platform that blocks from all sides.
    pub fn solid(aabb: Aabb, motion: impl Into<[f32; 2]>) -> Self {
        Self { aabb, motion: motion.into().into(), one_way: false }
    }

    /// A platform that blocks from above only.
    pub fn one_way(aabb: Aabb, motion: impl Into<[f32; 2]>) -> Self {
        Self { one_way: true, ..Self::solid(aabb, motion) }
    }

    /// Moves it by its motion.
    pub fn advance(&mut self) {
        self.aabb = self.destination();
    }

    pub(super) fn destination(&self) -> Aabb {
        self.aabb.at(self.aabb.center + self.motion)
    }
}

/// A platform's centre is taken to be within this many of the box's sizes from the box.
const PLATFORM_SIZES: f32 = 16.0;
/// An edge is a centre plus half a size: two roundings, as a share of the coordinate.
const EDGE_ROUNDING: f32 = 2.0 * f32::EPSILON;

/// Platforms round their edges independently of the boxes on them, so this close is touching.
pub(super) fn tolerance(aabb: Aabb) -> f32 {
    let magnitude = aabb.center.x.abs().max(aabb.center.y.abs());
    (magnitude + PLATFORM_SIZES * aabb.size.length()) * EDGE_ROUNDING
}

/// How far two boxes reach into each other on each axis. Negative for a gap.
pub(super) fn depth(a: Aabb, b: Aabb) -> [f32; 2] {
    let touching = ((a.size + b.size) * 0.5).to_array();
    let offset = (a.center - b.center).to_array();
    [0, 1].map(|axis| touching[axis] - offset[axis].abs())
}

/// When, and across which axis, a moving box runs into a still one that it doesn't start in.
pub(super) fn first_contact(aabb: Aabb, delta: Vec2, obstacle: Aabb) -> Option<(f32, usize)> {
    let slack = tolerance(aabb);
    let offset = (obstacle.center - aabb.center).to_array();
    let delta = delta.to_array();
    let touching = ((aabb.size + obstacle.size) * 0.5).to_array();
    let gap = |axis: usize| offset[axis] * delta[axis].signum() - touching[axis];
    let contacts = [1, 0].into_iter().filter(|&axis| delta[axis] != 0.0 && gap(axis) >= -slack);
    contacts.map(|axis| (gap(axis).max(0.0) / delta[axis].abs(), axis)).find(|&(time, axis)| {
        let side = 1 - axis;
        time < 1.0 && (offset[side] - delta[side] * time).abs() < touching[side] - slack
    })
}
