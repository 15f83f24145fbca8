//! What every character does to move as one body among others.
//!
//! A character and its body each keep a box. A step finds [where to start](Start) from the two,
//! [moves and shoves](step_and_shove), and then [updates the body](update_body).

use tilehit::bodies::{Bodies, Body, BodyId, Role, Space};
use tilehit::internal::Touches;
use tilehit::sweep::{Contact, MAX_CONTACTS};
use tilehit::{Aabb, ErrorKind, Grid, Vec2, internal};

use crate::shoving::{Shoved, Shover};
use crate::spaces::is_role;
use crate::{Error, Event, Report};

/// The most times that one step shoves.
const MAX_SHOVES: usize = 4;

/// What stopped a move.
#[derive(Clone, Copy)]
pub(crate) struct Blocked {
    pub(crate) contact: Contact,
    /// The part of the move that was left.
    pub(crate) rest: Vec2,
}

/// What has come of shoving, when a step is made again. The default is the first attempt.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attempt {
    /// A crate that stopped an earlier attempt has been shoved.
    pub(crate) has_shoved: bool,
    /// The crate that stopped the last attempt can't be shoved any further.
    pub(crate) is_crate_stuck: bool,
}

/// Where a character starts its step.
pub(crate) struct Start {
    pub(crate) center: Vec2,
    /// How far other bodies have carried or pushed the character since its last step.
    pub(crate) carried: Vec2,
}

/// What the game has done to a character's position since its last step.
enum GameChange {
    Nothing,
    /// A small move, as for a crouch. It comes on top of being carried.
    Nudged,
    /// A jump to another place. Where the body has been carried to no longer matters.
    Teleported,
}

impl Start {
    /// The start of the character that has the body `id`. `last_end` is where its last step ended
    /// or, if it `is_new`, where it was made.
    pub(crate) fn find(
        bodies: &mut Bodies,
        id: BodyId,
        hitbox: Aabb,
        last_end: Vec2,
        is_new: bool,
    ) -> Result<Self, Error> {
        let body = body(bodies, id)?.aabb;
        if internal::take_was_placed(bodies, id) {
            return Ok(Self::after_placing(hitbox, last_end, body, is_new));
        }
        Ok(Self::unless_placed(hitbox, last_end, body, is_new))
    }

    /// [`find`](Self::find), for a character whose body the game has placed, and has the box `body`.
    fn after_placing(hitbox: Aabb, last_end: Vec2, body: Aabb, is_new: bool) -> Self {
        // Placing the body where the character was doesn't undo a resize, which keeps the feet.
        if hitbox.size != body.size {
            let rounding = (body.max().y.abs() + body.size.y) * 2.0 * f32::EPSILON;
            if hitbox.overlaps(body) && (hitbox.max().y - body.max().y).abs() <= rounding {
                return Self { center: hitbox.center, carried: Vec2::ZERO };
            }
            if body.center == last_end {
                return Self::unless_placed(hitbox, last_end, body, is_new);
            }
        }
        // If the game has put both in one place, the body may have been carried on from there.
        if hitbox.center == last_end || hitbox.overlaps(body) {
            return Self { center: body.center, carried: Vec2::ZERO };
        }
        Self::unless_placed(hitbox, last_end, body, is_new)
    }

    /// [`find`](Self::find), for a character whose body has the box `body`, and has not been placed.
    pub(crate) fn unless_placed(hitbox: Aabb, last_end: Vec2, body: Aabb, is_new: bool) -> Self {
        if is_new {
            Self::of_first_step(hitbox, last_end, body)
        } else {
            Self::after_step(hitbox, last_end, body)
        }
    }

    /// The start of a character whose last step ended at `last_end`. `body` is its body's box.
    fn after_step(hitbox: Aabb, last_end: Vec2, body: Aabb) -> Self {
        let change = if hitbox.center == last_end {
            GameChange::Nothing
        } else if hitbox.overlaps(body.at(last_end)) && hitbox != body {
            GameChange::Nudged
        } else {
            // This is also the case if the game has moved the character and its body to one place.
            GameChange::Teleported
        };
        Self::new(change, hitbox, last_end, body)
    }

    /// The start of a character that was made at `made_at`, and has not taken a step yet.
    fn of_first_step(hitbox: Aabb, made_at: Vec2, body: Aabb) -> Self {
        // The game may have moved the character before it made the body from the hitbox.
        let body_made_at = if body.center == made_at { made_at } else { hitbox.center };
        let change = if !hitbox.overlaps(body) {
            // A new character has been given the body of one that was elsewhere.
            GameChange::Teleported
        } else if hitbox.center == body_made_at {
            GameChange::Nothing
        } else {
            GameChange::Nudged
        };
        Self::new(change, hitbox, body_made_at, body)
    }

    fn new(change: GameChange, hitbox: Aabb, last_end: Vec2, body: Aabb) -> Self {
        let carried = body.center - last_end;
        match change {
            GameChange::Nothing => Self { center: body.center, carried },
            GameChange::Nudged => Self { center: hitbox.center + carried, carried },
            GameChange::Teleported => Self { center: hitbox.center, carried: Vec2::ZERO },
        }
    }
}

/// A character's body, or an error that names the id.
fn body(bodies: &Bodies, id: BodyId) -> Result<Body, Error> {
    let message = format_args!("there is no body {id} for the character; it may have been removed");
    bodies.get(id).copied().ok_or_else(|| Error::new(ErrorKind::NotFound, message))
}

/// Starts a step's report with what has happened to the character's body since its last step.
pub(crate) fn start_report(touches: Touches) -> Report {
    let mut report = Report::default();
    if let Some(other) = touches.by {
        report.note_body(other);
    }
    report.note_tile(touches.flags_and_tags);
    report.events.add_if(touches.is_crushed, Event::Crushed);
    report
}

/// Makes the step of the body `id` from the box `start`. If a pushable body stops the step, that
/// body is shoved, and the step is made again. `try_step` must start over each time it is called.
/// Returns the last attempt.
pub(crate) fn step_and_shove(
    grid: &Grid,
    bodies: &mut Bodies,
    id: BodyId,
    start: Aabb,
    mut shover: Shover,
    report: &mut Report,
    mut try_step: impl FnMut(Space, Attempt, &mut Report) -> Option<Blocked>,
) -> Result<Attempt, Error> {
    let report_at_start = *report;
    let mut attempt = Attempt::default();
    let mut blocked = try_step(bodies.space_of(grid, id)?, attempt, report);
    for _ in 0..MAX_SHOVES {
        let Some(Blocked { contact, rest }) = blocked else { break };
        let Some(other) = contact.body else { break };
        if attempt.is_crate_stuck || !is_role(bodies.get(other).copied(), Role::Pushable) {
            break;
        }
        // The character's body must keep the start free, or what rides the crate could be carried
        // into that place.
        let mut at_start = body(bodies, id)?;
        at_start.aabb = start;
        bodies.replace(id, at_start)?;
        match shover.shove(grid, bodies, other, rest)? {
            Shoved::Moved => attempt.has_shoved = true,
            Shoved::Stuck => attempt.is_crate_stuck = true,
            Shoved::TooLittle => break,
        }
        *report = report_at_start;
        blocked = try_step(bodies.space_of(grid, id)?, attempt, report);
        // A crate that has made enough room is not run into again, but the game should hear of it.
        if report.contacts().all(|known| known.body != Some(other)) {
            report.note_contact(contact);
        }
    }
    Ok(attempt)
}

/// Brings a character's body up to date after a step from `start`, and tells the triggers and the
/// actors that the step met.
pub(crate) fn update_body(
    bodies: &mut Bodies,
    id: BodyId,
    start: Aabb,
    report: &Report,
    update: impl FnOnce(&mut Body),
) {
    let Some(mut body) = bodies.get(id).copied() else { return };
    update(&mut body);
    // If the character's numbers are out of range, the body stays as it was.
    _ = bodies.replace(id, body);
    for other in report.bodies() {
        internal::record_trigger_visit(bodies, other, id);
    }
    if report.bodies().count() == MAX_CONTACTS {
        // The step may have crossed more triggers than a report holds.
        internal::record_straight_path(bodies, id, start);
    }
    for other in report.contacts().filter_map(|contact| contact.body) {
        internal::record_touch(bodies, other, id);
    }
}
