//! What has entered and left the triggers.

use alloc::vec::Vec;

use super::{Bodies, Body, BodyId, Role};
use crate::Aabb;
use crate::sweep::among_bodies::{Path, edges};

/// A body has entered a trigger, or left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriggerEvent {
    /// The trigger.
    pub trigger: BodyId,
    /// The body. When it leaves, either of the two may have been removed.
    pub body: BodyId,
    /// It came in. Otherwise it left.
    pub entered: bool,
}

/// A trigger, and a body in it.
pub(super) type Pair = (BodyId, BodyId);

#[derive(Default)]
pub(super) struct Triggers {
    pub(super) count: usize,
    /// As they were last reported, in order.
    pub(super) inside: Vec<Pair>,
    /// Those that moves have passed through since, in order.
    pub(super) visits: Vec<Pair>,
    /// Only their memory outlasts a call.
    found: Vec<Pair>,
    met: Vec<BodyId>,
    events: Vec<TriggerEvent>,
}

crate::__clone_by_field!(Triggers { count, inside, visits, found, met, events });

impl Bodies {
    /// What has entered and left the triggers since this was last asked, by trigger and then by
    /// body. A body that has moved right through one does both. Ask once a tick.
    ///
    /// ```
    /// # use tilehit::bodies::{Bodies, Body};
    /// # use tilehit::{Aabb, Grid};
    /// # let (grid, mut bodies) = (Grid::new([20, 10], [16.0, 16.0])?, Bodies::new());
    /// let goal = bodies.insert(Body::trigger(Aabb::new([40.0, 8.0], [16.0, 16.0])))?;
    /// let hero = bodies.insert(Body::actor(Aabb::new([8.0, 8.0], [12.0, 14.0])))?;
    /// bodies.move_by(&grid, hero, [30.0, 0.0])?;
    /// let event = bodies.trigger_events().next().unwrap();
    /// assert_eq!((event.trigger, event.body, event.entered), (goal, hero, true));
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    pub fn trigger_events(&mut self) -> impl Iterator<Item = TriggerEvent> + '_ {
        let mut now = core::mem::take(&mut self.triggers.found);
        let triggers = self.iter().filter(|(_, body)| body.role == Role::Trigger);
        for (trigger_id, trigger) in triggers.take(self.triggers.count) {
            let area = trigger.bounds();
            self.for_each_in(area, |id, body, bounds| {
                if bounds.overlaps(area) && notices(trigger, body) {
                    now.push((trigger_id, id));
                }
            });
        }
        now.sort_unstable();
        self.triggers.change_to(now);
        self.triggers.events.drain(..)
    }

    /// Lets a trigger know that a body has been in it, on a move that was only
    /// [placed](Self::place).
    #[doc(hidden)]
    pub fn note_visit(&mut self, trigger: BodyId, id: BodyId) {
        if self.get(trigger).zip(self.get(id)).is_some_and(|(trigger, body)| notices(trigger, body))
        {
            self.triggers.add_visit((trigger, id));
        }
    }

    /// The same for all the triggers on a straight line from `start` to where the body is.
    #[doc(hidden)]
    pub fn note_visits_since(&mut self, id: BodyId, start: Aabb) {
        let Some(body) = self.get(id) else { return };
        let delta = (body.aabb.center - start.center).to_array().map(f64::from);
        self.note_way(id, [Path { start: edges(start).into(), delta }]);
    }

    /// Lets the triggers on a body's way notice it. If it is a trigger itself, it notices what is
    /// there, and if it kills or has a tag, the actors there feel it.
    #[inline]
    pub(super) fn note_way(&mut self, id: BodyId, legs: impl IntoIterator<Item = Path>) {
        if let Some(&body) =
            self.get(id).filter(|body| self.triggers.count > 0 || body.kind.is_sensor())
        {
            legs.into_iter().for_each(|path| self.note_leg(id, &body, path));
        }
    }

    fn note_leg(&mut self, id: BodyId, body: &Body, path: Path) {
        let mut met = core::mem::take(&mut self.triggers.met);
        self.for_each_near(path, |other, _, bounds| {
            met.extend((other != id && path.entry_into(bounds).is_some()).then_some(other));
        });
        for other in met.drain(..) {
            self.note_visit(other, id);
            self.note_visit(id, other);
            let is_seen =
                self.get(other).is_some_and(|other| other.responses.toward(body.groups).is_some());
            if is_seen && (body.role == Role::Trigger || body.kind.is_sensor()) {
                self.note_touch(other, id);
            }
        }
        self.triggers.met = met;
    }
}

fn notices(trigger: &Body, body: &Body) -> bool {
    trigger.role == Role::Trigger
        && body.role != Role::Trigger
        && trigger.responses.toward(body.groups).is_some()
        && body.responses.toward(trigger.groups).is_some()
}

impl Triggers {
    pub(super) fn heap_bytes(&self) -> usize {
        (self.inside.len() + self.visits.len()) * size_of::<Pair>()
    }

    fn add_visit(&mut self, pair: Pair) {
        if self.inside.binary_search(&pair).is_err()
            && let Err(place) = self.visits.binary_search(&pair)
        {
            self.visits.insert(place, pair);
        }
    }

    /// Lists the events that lead to these pairs, which are in order.
    fn change_to(&mut self, now: Vec<Pair>) {
        let is_among = |pairs: &[Pair], pair| pairs.binary_search(&pair).is_ok();
        let mut all = core::mem::take(&mut self.visits);
        all.extend(self.inside.iter().chain(&now));
        all.sort_unstable();
        all.dedup();
        for pair @ (trigger, body) in all.drain(..) {
            if !is_among(&self.inside, pair) {
                self.events.push(TriggerEvent { trigger, body, entered: true });
            }
            if !is_among(&now, pair) {
                self.events.push(TriggerEvent { trigger, body, entered: false });
            }
        }
        self.visits = all;
        self.found = core::mem::replace(&mut self.inside, now);
        self.found.clear();
    }
}

impl PartialEq for Triggers {
    fn eq(&self, other: &Self) -> bool {
        self.inside == other.inside && self.visits == other.visits
    }
}
