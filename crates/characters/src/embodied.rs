//! What every character does to move as one of many bodies.

use tilehit::bodies::{Bodies, Body, BodyId, Role, Space};
use tilehit::sweep::Contact;
use tilehit::{Aabb, ErrorKind, Grid, Vec2};

use crate::{Error, Event, Report};

/// The most times that one step shoves.
const MAX_SHOVES: usize = 4;

/// A step that has been worked out, and may yet be done over.
pub(crate) struct Attempt<T> {
    pub(crate) state: T,
    pub(crate) report: Report,
    /// What stopped it, and how much further it wanted to go.
    pub(crate) blocked: Option<(Contact, Vec2)>,
}

pub(crate) fn body(bodies: &Bodies, id: BodyId) -> Result<Body, Error> {
    let message = format_args!("there is no body {id} for the character; it may have been removed");
    bodies.get(id).copied().ok_or_else(|| Error::new(ErrorKind::NotFound, message))
}

/// Whether a character takes its place from its body, which may have been carried. It doesn't if
/// the game has moved it from where its last step `ended_at`, or if it is new and has been given
/// the body of one that was elsewhere.
pub(crate) fn follows_body(hitbox: Aabb, ended_at: Vec2, is_new: bool, body: &Body) -> bool {
    hitbox.center == ended_at && (!is_new || hitbox.overlaps(body.aabb))
}

/// Returns whether it is crushed.
pub(crate) fn note_crush(bodies: &Bodies, id: BodyId, report: &mut Report) -> bool {
    let crush = bodies.crushes().find(|crush| crush.body == id);
    crush.inspect(|crush| report.note_body(crush.by));
    report.events.add_if(crush.is_some(), Event::Crushed);
    crush.is_some()
}

/// Makes a step from `start`. If a pushable body stops it, that is shoved, and the step is made
/// again. `attempt` is told whether anything has been shoved.
pub(crate) fn step<T>(
    grid: &Grid,
    bodies: &mut Bodies,
    id: BodyId,
    start: Aabb,
    attempt: impl Fn(Space, bool) -> Attempt<T>,
) -> Result<(T, Report), Error> {
    let mut last = attempt(bodies.space_of(grid, id)?, false);
    for _ in 0..MAX_SHOVES {
        let Some((contact, rest)) = last.blocked else { break };
        let other = contact.body.and_then(|other| Some((other, *bodies.get(other)?)));
        let Some((other, before)) = other.filter(|(_, body)| body.role == Role::Pushable) else {
            break;
        };
        // So that nothing that rides the crate is carried into where the step starts.
        bodies.place(id, start.center)?;
        if bodies.walk(grid, other, rest)?.position == before.aabb.center {
            break;
        }
        last = attempt(bodies.space_of(grid, id)?, true);
        // It only ends up touching what has made room.
        if last.report.body_contacts().all(|known| known.body != contact.body) {
            last.report.note_contact(contact);
        }
    }
    Ok((last.state, last.report))
}

/// Brings a body up to date after a step. With numbers out of range, it stays as it was.
pub(crate) fn store(
    bodies: &mut Bodies,
    id: BodyId,
    report: &Report,
    update: impl FnOnce(&mut Body),
) {
    if let Some(mut body) = bodies.get(id).copied() {
        update(&mut body);
        _ = bodies.replace(id, body);
    }
    report.bodies().for_each(|other| bodies.note_visit(other, id));
}
