//! The speed-up layer.

use core::f32::consts::PI;

use tilehit::Vec2;
use tilehit::ddnet::Tiles;
use tilehit::ddnet::ids::speedup;

use super::{Senses, Tick};
use crate::ddnet::SECOND;
use crate::ddnet::map::{Tune, Tuning};
use crate::ddnet::math::trunc;
use crate::ddnet::trigonometry::{atan, sin_cos};

/// A tile's speed limit is stored as this many times the speed that it stands for.
const CAP_SCALE: u8 = 5;

impl<S: Senses> Tick<'_, S> {
    pub(super) fn speed_up(&mut self, id: usize, tiles: &Tiles) {
        let &Tiles { speedup: tile, speedup_force: force, speedup_cap: cap, .. } = tiles;
        if force == 0 {
            return;
        }
        let (sine, cosine) = sin_cos(f32::from(tiles.speedup_angle) * (PI / 180.0));
        let direction = Vec2::new(cosine, sine);
        let tuning = self.tuning_of(id);
        let tee = self.tee_mut(id);
        match (tile, force, cap) {
            (speedup::NEW, ..) => {
                let cap = if cap == 0 { default_cap(tuning) } else { cap.into() };
                let top = cap as f32 / f32::from(CAP_SCALE);
                let along = direction.dot(tee.velocity);
                let force = f32::from(force);
                tee.kick(direction * if along + force > top { top - along } else { force });
            }
            (speedup::OLD, _, 0) => tee.kick(direction * f32::from(force)),
            (speedup::OLD, u8::MAX, _) => tee.velocity = direction * f32::from(cap / CAP_SCALE),
            (speedup::OLD, ..) => {
                tee.kick(direction * old_push(tee.velocity, direction, force, cap))
            }
            _ => {}
        }
    }
}

/// The speed beyond which the ramp would slow a tee more than it gains.
fn default_cap(tuning: &Tuning) -> i32 {
    let log = libm::log(tuning[Tune::VelrampCurvature].max(1.01).into());
    let peak = (f64::from(tuning[Tune::VelrampRange]) / (f64::from(SECOND) * log)) as f32;
    trunc(peak.max(tuning[Tune::VelrampStart] / SECOND as f32) * f32::from(CAP_SCALE))
}

/// The push of an old speed-up tile that has a speed limit. For a tee at rest it is NaN, as on the
/// server.
fn old_push(velocity: Vec2, direction: Vec2, force: u8, cap: u8) -> f32 {
    let [x, y] = velocity.to_array().map(f64::from);
    let speed = libm::sqrt(x * x + y * y) as f32;
    let (_, cosine) = sin_cos(bearing(direction) - bearing(velocity));
    let room = f32::from(cap.max(CAP_SCALE)) / f32::from(CAP_SCALE) - cosine * speed;
    match trunc(room).wrapping_abs() > force.into() {
        true if room > 0.0 => force.into(),
        true => -f32::from(force),
        false => room,
    }
}

/// The angle of a vector, as the server's old speed-ups compute it. Its left and right halves turn
/// opposite ways, and the sign of a zero `x` matters.
fn bearing(vector: Vec2) -> f32 {
    let arc = atan(vector.y / vector.x);
    let angle = if vector.x > 1e-7 { -arc } else { arc + PI };
    if angle < 0.0 { angle + 2.0 * PI } else { angle }
}
