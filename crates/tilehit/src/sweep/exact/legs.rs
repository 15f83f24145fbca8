//! A whole move: leg after leg, each from one contact to the next.

use super::footprint;
use super::leg::{Leg, Surface, Touch};
use super::math::{dot, narrow, offset_by, widen};
use super::terrain::Terrain;
use crate::float::{NOISE, SAME_PLACE_FLOATS};
use crate::sweep::{Contact, Filter, MAX_CONTACTS, Moved, Response};
use crate::{Aabb, Grid, Vec2};

/// The end of a move's first leg, if it has one.
#[inline(always)]
pub(in crate::sweep) fn cast(
    terrain: &impl Terrain,
    grid: &Grid,
    aabb: Aabb,
    delta: Vec2,
    filter: Filter,
) -> Option<Contact> {
    let leg = Leg::new(grid, filter, aabb, delta);
    terrain.inside(&leg, aabb.center).or_else(|| {
        let touch = terrain.first_touch(&leg, leg.cells())?;
        Some(terrain.contact(&leg, &touch, &terrain.settle(&leg, aabb, Some(&touch))))
    })
}

/// Makes the move that [`Moved::new`] has set up.
#[inline(always)]
pub(in crate::sweep) fn sweep(
    terrain: &impl Terrain,
    grid: &Grid,
    moved: &mut Moved,
    response: Response,
    filter: Filter,
) {
    let aabb = moved.start;
    let asked = moved.velocity;
    let mut leg = Leg::new(grid, filter, aabb, asked);
    moved.started_inside = terrain.inside(&leg, aabb.center).is_some();

    let mut time_left = 1.0;
    let mut last_normal = [0.0; 2];
    let mut follows_slope = false;
    let mut heads_into_last = false;
    let mut count = 0;
    while count < MAX_CONTACTS {
        let from = moved.position;
        let cells = leg.cells();
        if count > 0 && !follows_slope && terrain.surely_free(&leg, cells) {
            moved.position = narrow(offset_by(from, leg.delta, 1.0));
            return;
        }
        let touch = terrain.first_touch(&leg, cells);
        let (position, end) = terrain.settle(&leg, aabb.at(from), touch.as_ref());
        // In a wedge, each side would hand the motion back to the other for ever.
        if heads_into_last && touch.is_some() && is_same_place(aabb.at(from), position) {
            moved.velocity = Vec2::ZERO;
            return;
        }
        moved.position = position;
        let time = touch.as_ref().map_or(1.0, |touch| touch.as_ref().time);
        time_left *= 1.0 - time;

        if follows_slope
            && let Some((tip, end)) =
                terrain.set_down_on_tip(&leg, aabb.at(position), last_normal, time)
        {
            // The touch may have been a snag, so the rest of the leg is searched again from here.
            moved.position = tip;
            leg.turn(end, leg.delta.map(|part| part * (1.0 - time)));
            follows_slope = false;
            heads_into_last &= is_same_place(aabb.at(from), tip);
            continue;
        }
        let Some(touch) = touch else { return };

        let contact = terrain.contact(&leg, &touch, &(position, end));
        moved.contacts[count] = Some(Contact { time: (1.0 - time_left) as f32, ..contact });
        count += 1;
        let response = terrain.response(&touch, response);
        let elasticity = response.elasticity();
        match response {
            Response::Slide | Response::Bounce(_) => {}
            Response::Stop => {
                moved.velocity = Vec2::ZERO;
                return;
            }
            Response::PassThrough => {
                moved.position = aabb.center + asked;
                return;
            }
        }

        let normal = terrain.outward(&leg, &touch);
        let rest = rest_of(&leg, touch.as_ref(), [from, position], normal, elasticity);
        moved.velocity = narrow(deflect(widen(moved.velocity), normal, elasticity));
        if rest == [0.0; 2] {
            return;
        }
        if elasticity == 0.0 {
            if dot(rest, widen(asked)) <= 0.0 {
                moved.velocity = Vec2::ZERO;
                return;
            }
            heads_into_last =
                dot(rest, last_normal) < 0.0 && is_same_place(aabb.at(from), position);
            follows_slope = touch.as_ref().surface == Surface::Slope;
        }
        leg.turn(end, rest);
        last_normal = normal;
    }
    moved.out_of_contacts = true;
}

/// The motion that is left after a leg has taken a box's centre from one place to another.
#[inline(always)]
fn rest_of(
    leg: &Leg,
    touch: &Touch,
    [from, to]: [Vec2; 2],
    normal: [f64; 2],
    elasticity: f32,
) -> [f64; 2] {
    let share = 1.0 - touch.time;
    let mut rest = deflect([leg.delta[0] * share, leg.delta[1] * share], normal, elasticity);
    // An untouched axis is aimed at its original goal, so that the rounding of a stop on the way
    // doesn't show in the result.
    for axis in 0..2 {
        let to_goal = widen(from)[axis] + leg.delta[axis] - widen(to)[axis];
        let is_rounded_past_goal = to_goal * leg.delta[axis] < 0.0;
        let to_goal = if is_rounded_past_goal { 0.0 } else { to_goal };
        let is_untouched = (normal[axis] == 0.0) & (leg.delta[axis] != 0.0);
        // Indexed, since a branch here is mispredicted half the time.
        rest[axis] = [rest[axis], to_goal][usize::from(is_untouched)];
    }
    rest
}

/// Removes the part of a motion that goes into a surface, and gives back `elasticity` of it.
#[inline(always)]
fn deflect(motion: [f64; 2], normal: [f64; 2], elasticity: f32) -> [f64; 2] {
    let into = dot(motion, normal).min(0.0) / dot(normal, normal) * (1.0 + f64::from(elasticity));
    let deflected = [motion[0] - normal[0] * into, motion[1] - normal[1] * into];
    // Head on against a slope, only rounding is left.
    let is_left = dot(deflected, deflected) > dot(motion, motion) * (NOISE * NOISE);
    if is_left { deflected } else { [0.0; 2] }
}

/// Whether a box has moved by no more than settling it can account for.
fn is_same_place(aabb: Aabb, position: Vec2) -> bool {
    let spacing = footprint::float_spacing(aabb);
    (position - aabb.center).is_within(SAME_PLACE_FLOATS * spacing.x.max(spacing.y))
}
