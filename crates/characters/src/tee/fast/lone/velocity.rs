//! The forces on eight tees: the formulas of `forces.rs`, with a mask for each branch.

use tilehit::Flags;
use tilehit::classic::Classic;
use tilehit::internal::wide::Wide;
use tilehit::internal::{GROUND_DISTANCE, small_boxes_touch};

use super::{Columns, eight, eight_mut};
use crate::tee::forces::{MAX_SPEED, SLACK};
use crate::tee::{SIZE, TICKS_PER_SECOND, Tune, Tuning};

/// Masks of what is left to do for each tee.
pub(super) struct Steered<L> {
    pub(super) grounded: L,
    /// The tee has jumped, or has its second jump back.
    pub(super) jumps_change: L,
    /// The tee's speed may be capped or damped.
    pub(super) is_fast: L,
}

/// Changes the velocities of a group.
#[inline(always)]
pub(super) fn steer<L: Wide>(
    map: &Classic,
    tuning: &Tuning,
    columns: &mut Columns,
    group: usize,
) -> Steered<L> {
    let [x, y, sideways, down] = L::load(eight(&columns.bodies, group));
    let half = L::splat(SIZE * 0.5);
    let feet = y + half + L::splat(GROUND_DISTANCE);
    let grounded = small_boxes_touch(map, [x - half, feet], [x + half, feet], Flags::SOLID);
    let footing = Footing { tuning, grounded };

    let direction = L::from_ints(*eight(&columns.direction, group)).to_float();
    let direction = direction.max(L::splat(-1.0)).min(L::splat(1.0));
    let sideways = footing.run(sideways, direction);

    let has_air_jump = L::from_ints(*eight(&columns.air_jump_used, group)).is_zero();
    let keeps_still = L::from_ints(*eight(&columns.wants_to_jump, group)).is_zero();
    let jumps = keeps_still.not_and(grounded | has_air_jump);
    let impulse = footing.tune(Tune::GroundJumpImpulse, Tune::AirJumpImpulse);
    let down = jumps.select(impulse ^ L::splat(-0.0), down + L::splat(tuning[Tune::Gravity]));

    let [tip_x, tip_y, ..] = L::load(eight(&columns.hooks, group));
    let is_loose = L::from_ints(*eight(&columns.is_pulled, group)).is_zero();
    let rope = [is_loose.not_and(tip_x - x), is_loose.not_and(tip_y - y)];
    let ([sideways, down], speed) = pulled_to_wall(tuning, [sideways, down], rope, direction);
    L::store([x, y, sideways, down], eight_mut(&mut columns.bodies, group));

    let per_second = speed * L::splat(TICKS_PER_SECOND as f32);
    let is_on_ramp = L::splat(tuning[Tune::VelrampStart]).le(per_second);
    Steered {
        grounded,
        jumps_change: jumps | has_air_jump.not_and(grounded),
        is_fast: sideways.abs().is_zero().not_and(is_on_ramp) | L::splat(MAX_SPEED).lt(speed),
    }
}

/// The tuning, as it is on the ground or in the air.
struct Footing<'a, L> {
    tuning: &'a Tuning,
    grounded: L,
}

impl<L: Wide> Footing<'_, L> {
    #[inline(always)]
    fn tune(&self, on_ground: Tune, in_air: Tune) -> L {
        self.grounded.select(L::splat(self.tuning[on_ground]), L::splat(self.tuning[in_air]))
    }

    /// The new sideways speed.
    #[inline(always)]
    fn run(&self, speed: L, direction: L) -> L {
        let most = self.tune(Tune::GroundControlSpeed, Tune::AirControlSpeed);
        let least = most ^ L::splat(-0.0);
        let change = self.tune(Tune::GroundControlAccel, Tune::AirControlAccel) * direction;
        let slowed = speed.lt(least).select(speed, least.max(speed + change));
        let sped_up = most.lt(speed).select(speed, most.min(speed + change));
        let pushed = change.lt(L::splat(0.0)).select(slowed, sped_up);
        direction
            .is_zero()
            .select(speed * self.tune(Tune::GroundFriction, Tune::AirFriction), pushed)
    }
}

/// The velocity after a tick of the hook's pull, and its length.
#[inline(always)]
fn pulled_to_wall<L: Wide>(
    tuning: &Tuning,
    velocity: [L; 2],
    rope: [L; 2],
    direction: L,
) -> ([L; 2], L) {
    let (zero, one, rope_length) = (L::splat(0.0), L::splat(1.0), length(rope));
    let (scale, acceleration) = (one / rope_length, L::splat(tuning[Tune::HookDragAccel]));
    let pull = [rope[0] * scale * acceleration, rope[1] * scale * acceleration];
    let with_the_keys = zero.lt(pull[0] * direction);
    let pulled = [
        velocity[0] + pull[0] * with_the_keys.select(L::splat(0.95), L::splat(0.75)),
        velocity[1] + pull[1] * zero.lt(pull[1]).select(L::splat(0.3), one),
    ];
    let (speed, new_speed) = (length(velocity), length(pulled));
    let may_speed_up = new_speed.lt(L::splat(tuning[Tune::HookDragSpeed]));
    let counts = L::splat(SLACK).lt(rope_length) & (may_speed_up | new_speed.lt(speed));
    let velocity = [counts.select(pulled[0], velocity[0]), counts.select(pulled[1], velocity[1])];
    (velocity, counts.select(new_speed, speed))
}

#[inline(always)]
fn length<L: Wide>([x, y]: [L; 2]) -> L {
    (x * x + y * y).sqrt()
}
