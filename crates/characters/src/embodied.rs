//! What every character does to move as one of many bodies.

use tilehit::bodies::{Bodies, Body, BodyId, Role, Space};
use tilehit::sweep::{Contact, MAX_CONTACTS};
use tilehit::{Aabb, ErrorKind, Grid, Vec2};

use crate::{Error, Event, Report};

/// The most times that one step shoves.
const MAX_SHOVES: usize = 4;

/// What stopped a step, and how much further it wanted to go.
pub(crate) type Blocked = Option<(Contact, Vec2)>;

pub(crate) fn body(bodies: &Bodies, id: BodyId) -> Result<Body, Error> {
    let message = format_args!("there is no body {id} for the character; it may have been removed");
    bodies.get(id).copied().ok_or_else(|| Error::new(ErrorKind::NotFound, message))
}

/// Where a character starts its step, and how far its body has been carried since the last one
/// `ended_at`. A small change by the game, as for a crouch, comes on top of that. A jump to another
/// place wins, and so does a new character that was given the body of one elsewhere.
pub(crate) fn start(hitbox: Aabb, ended_at: Vec2, is_new: bool, body: &Body) -> (Vec2, Vec2) {
    // A new one may have been moved before its body was made.
    let ended_at = if is_new && body.aabb.center != ended_at { hitbox.center } else { ended_at };
    let carried = body.aabb.center - ended_at;
    let is_near = hitbox.overlaps(if is_new { body.aabb } else { hitbox.at(ended_at) });
    if hitbox.center == ended_at && (is_near || !is_new) {
        (body.aabb.center, carried)
    } else if is_near && hitbox.center != body.aabb.center {
        (hitbox.center + carried, carried)
    } else {
        (hitbox.center, Vec2::ZERO)
    }
}

/// A report of what has happened to a body since its last step.
pub(crate) fn report_so_far(bodies: &mut Bodies, id: BodyId) -> Report {
    let (felt, mut report) = (bodies.take_felt(id), Report::default());
    felt.by.into_iter().for_each(|other| report.note_body(other));
    report.note_tile(felt.marks);
    report.events.add_if(felt.is_crushed, Event::Crushed);
    report
}

/// Makes a step from `start`. If a pushable body stops it, that is shoved, and the step is made
/// again. `attempt` starts over each time, and is told whether anything has been shoved.
pub(crate) fn step(
    grid: &Grid,
    bodies: &mut Bodies,
    (id, start): (BodyId, Aabb),
    report: &mut Report,
    mut attempt: impl FnMut(Space, bool, &mut Report) -> Blocked,
) -> Result<(), Error> {
    let so_far = *report;
    let mut blocked = attempt(bodies.space_of(grid, id)?, false, report);
    for _ in 0..MAX_SHOVES {
        let Some((contact, rest)) = blocked else { break };
        let other = contact.body.and_then(|other| Some((other, *bodies.get(other)?)));
        let Some((other, before)) = other.filter(|(_, body)| body.role == Role::Pushable) else {
            break;
        };
        // So that nothing that rides the crate is carried into where the step starts.
        bodies.place(id, start.center)?;
        if bodies.walk(grid, other, rest)?.position == before.aabb.center {
            break;
        }
        *report = so_far;
        blocked = attempt(bodies.space_of(grid, id)?, true, report);
        // It only ends up touching what has made room.
        if report.body_contacts().all(|known| known.body != contact.body) {
            report.note_contact(contact);
        }
    }
    Ok(())
}

/// Brings a body up to date after a step from `start`. With numbers out of range, it stays as it was.
pub(crate) fn store(
    bodies: &mut Bodies,
    id: BodyId,
    start: Aabb,
    report: &Report,
    update: impl FnOnce(&mut Body),
) {
    let Some(mut body) = bodies.get(id).copied() else { return };
    update(&mut body);
    _ = bodies.replace(id, body);
    report.bodies().for_each(|other| bodies.note_visit(other, id));
    if report.bodies().count() == MAX_CONTACTS {
        // It may have met more than a report holds.
        bodies.note_visits_since(id, start);
    }
    for other in report.body_contacts().filter_map(|contact| contact.body) {
        bodies.note_touch(other, id);
    }
}
