//! Triggers, and the events of bodies that enter and leave them.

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
    /// The body. In an event of leaving, the body or the trigger may have been removed.
    pub body: BodyId,
    /// True if the body entered the trigger, and false if it left.
    pub entered: bool,
}

/// A body in a trigger. Visits sort by the trigger, and then by the body.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[BodyId; 2]", into = "[BodyId; 2]"))]
pub(super) struct Visit {
    pub(super) trigger: BodyId,
    pub(super) body: BodyId,
}

#[derive(Default)]
pub(super) struct Triggers {
    /// How many of the bodies are triggers.
    count: usize,
    /// The bodies that were in triggers when the events were last asked for, sorted.
    pub(super) inside: Vec<Visit>,
    /// The other visits that moves have made since then, sorted.
    pub(super) passed_through: Vec<Visit>,
    // The last three lists are empty between calls, and are kept only for their memory.
    found: Vec<Visit>,
    met: Vec<BodyId>,
    events: Vec<TriggerEvent>,
}

crate::__clone_by_field!(Triggers { count, inside, passed_through, found, met, events });

impl Bodies {
    /// What has entered and left the triggers since the last call, sorted by trigger and then by
    /// body. A body that has moved right through a trigger both enters and leaves. Call this once
    /// a tick.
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
        let mut inside_now = core::mem::take(&mut self.triggers.found);
        let triggers = self.iter().filter(|(_, body)| body.role == Role::Trigger);
        for (trigger_id, trigger) in triggers.take(self.triggers.count) {
            let area = trigger.bounds();
            self.for_each_in(area, |id, body, bounds| {
                if bounds.overlaps(area) && notices(trigger, body) {
                    inside_now.push(Visit { trigger: trigger_id, body: id });
                }
            });
        }
        inside_now.sort_unstable();
        self.triggers.list_events(inside_now);
        self.triggers.events.drain(..)
    }

    /// Records that a body has been in `trigger`, if that is a trigger that notices the body.
    pub(crate) fn record_trigger_visit(&mut self, trigger: BodyId, body: BodyId) {
        if let Some(area) = self.get(trigger)
            && let Some(visitor) = self.get(body)
            && notices(area, visitor)
        {
            self.triggers.add_visit(Visit { trigger, body });
        }
    }

    /// [Records the path](Self::record_path) of a body that went straight from `start` to where
    /// it is now.
    pub(crate) fn record_straight_path(&mut self, id: BodyId, start: Aabb) {
        let Some(body) = self.get(id) else { return };
        let delta = (body.aabb.center - start.center).to_array().map(f64::from);
        self.record_path(id, [Path { start: edges(start).into(), delta }]);
    }

    /// Records the visits to triggers along a body's path, and the bodies that visit it if it is a
    /// trigger itself. A body that kills or has a tag also touches the actors that it passes.
    #[inline]
    pub(super) fn record_path(&mut self, id: BodyId, legs: impl IntoIterator<Item = Path>) {
        if let Some(body) = self.get(id)
            && (self.triggers.count > 0 || body.kind.is_sensor())
        {
            let body = *body;
            for leg in legs {
                self.record_leg(id, &body, leg);
            }
        }
    }

    /// Does the work of [`record_path`](Self::record_path) for one straight part of the path.
    fn record_leg(&mut self, id: BodyId, body: &Body, leg: Path) {
        let mut met = core::mem::take(&mut self.triggers.met);
        self.for_each_near(leg, |other, _, bounds| {
            if other != id && leg.entry_into(bounds).is_some() {
                met.push(other);
            }
        });
        let touches_what_it_passes = body.role == Role::Trigger || body.kind.is_sensor();
        for other in met.drain(..) {
            // Either of the two may be the trigger.
            self.record_trigger_visit(other, id);
            self.record_trigger_visit(id, other);
            if touches_what_it_passes && self.get(other).is_some_and(|other| !ignores(other, body))
            {
                self.record_touch(other, id);
            }
        }
        self.triggers.met = met;
    }
}

/// Whether `trigger` is a trigger that reports this body. Triggers don't notice each other.
fn notices(trigger: &Body, body: &Body) -> bool {
    trigger.role == Role::Trigger
        && body.role != Role::Trigger
        && !ignores(trigger, body)
        && !ignores(body, trigger)
}

fn ignores(body: &Body, other: &Body) -> bool {
    body.responses.toward(other.groups).is_none()
}

impl Triggers {
    /// Keeps the count of triggers right when a body with some role is added.
    pub(super) fn count_added(&mut self, role: Role) {
        if role == Role::Trigger {
            self.count += 1;
        }
    }

    /// Keeps the count of triggers right when a body with some role is removed.
    pub(super) fn count_removed(&mut self, role: Role) {
        if role == Role::Trigger {
            self.count -= 1;
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        (self.inside.len() + self.passed_through.len()) * size_of::<Visit>()
    }

    fn add_visit(&mut self, visit: Visit) {
        if self.inside.binary_search(&visit).is_err()
            && let Err(index) = self.passed_through.binary_search(&visit)
        {
            self.passed_through.insert(index, visit);
        }
    }

    /// Lists the events that lead from `self.inside` to `inside_now`, which is sorted and then
    /// takes its place.
    fn list_events(&mut self, inside_now: Vec<Visit>) {
        let mut all = core::mem::take(&mut self.passed_through);
        all.extend(self.inside.iter().chain(&inside_now));
        all.sort_unstable();
        all.dedup();
        for visit in all.drain(..) {
            let Visit { trigger, body } = visit;
            if self.inside.binary_search(&visit).is_err() {
                self.events.push(TriggerEvent { trigger, body, entered: true });
            }
            if inside_now.binary_search(&visit).is_err() {
                self.events.push(TriggerEvent { trigger, body, entered: false });
            }
        }
        // The two lists that are done with are put back empty, so that their memory is used again.
        self.passed_through = all;
        self.found = core::mem::replace(&mut self.inside, inside_now);
        self.found.clear();
    }
}

impl PartialEq for Triggers {
    fn eq(&self, other: &Self) -> bool {
        self.inside == other.inside && self.passed_through == other.passed_through
    }
}
