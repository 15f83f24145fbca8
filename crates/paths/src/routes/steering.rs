//! The stick that brings a platformer to a place, and stops it there.

use tilehit::Grid;
use tilehit_characters::platformer::Platformer;

/// A stick has a hundred steps each way.
const STEPS: f32 = 100.0;

/// A swimmer that stays in one place bobs up and down by up to this many times the [`precision`].
pub(super) const BOBBING: f32 = 4.0;

/// How close to a place a platformer can be steered, sideways.
pub(super) fn precision(mob: &Platformer) -> f32 {
    let rounding = mob.position.x.abs() * 2.0 * f32::EPSILON;
    (mob.settings.run_speed.max(mob.settings.climb_speed) / STEPS).max(rounding)
}

/// How far to push the stick sideways, in percent from -100 to 100.
pub(super) fn toward_x(grid: &Grid, mob: &Platformer, x: f32) -> i32 {
    let (settings, distance) = (&mob.settings, x - mob.position.x);
    if mob.is_climbing() {
        return percent(distance, settings.climb_speed);
    }
    let slowness = if mob.is_swimming() { settings.water_speed } else { 1.0 };
    let (mut braking, mut belt) = (settings.air_acceleration, 0.0);
    if mob.is_grounded() {
        braking = settings.ground_acceleration;
        if let Some(surface) = mob.surface(grid) {
            (braking, belt) = (braking * surface.grip, surface.belt_speed);
        }
    }
    let speed = speed_to_stop_in(distance, braking * slowness * slowness);
    percent(speed - belt, settings.run_speed * slowness)
}

/// How far to push the stick down, in percent from -100 to 100. It is never 0, so that a platformer holds on to
/// a ladder and floats in water.
pub(super) fn toward_y(mob: &Platformer, y: f32) -> i32 {
    let (settings, distance) = (&mob.settings, y - mob.position.y);
    let push = if mob.is_swimming() && !mob.is_climbing() {
        let braking = settings.gravity.max(settings.air_acceleration) * settings.water_speed;
        percent(speed_to_stop_in(distance, braking), settings.swim_speed)
    } else {
        percent(distance, settings.climb_speed)
    };
    if push == 0 && !mob.is_climbing() { -1 } else { push }
}

/// The highest speed, with the sign of the distance, from which braking each tick stops within that distance.
fn speed_to_stop_in(distance: f32, braking: f32) -> f32 {
    let speed =
        libm::sqrtf(braking * braking / 4.0 + 2.0 * braking * distance.abs()) - braking / 2.0;
    speed.min(distance.abs()).copysign(distance)
}

fn percent(speed: f32, top_speed: f32) -> i32 {
    libm::roundf(speed / top_speed * STEPS).clamp(-STEPS, STEPS) as i32
}
