//! One tick: from the components to the bodies, and back.

use std::collections::HashMap;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tilehit::bodies::{Bodies, Body, BodyId, Responses, Role};
use tilehit_characters::{Event, Input, Report, walker};

use crate::{
    Collider, Contact, Controls, CurrentLevel, Happening, Hit, Platformer, Triggered, Velocity,
    Walker, to_level, to_world,
};

/// A body that a changed level has buried under more tiles than this stays where it is.
const MAX_PUSH_TILES: f32 = 8.0;

#[derive(Resource)]
pub(crate) struct Physics {
    pub(crate) bodies: Bodies,
    ids: EntityHashMap<BodyId>,
    /// The bodies that were removed since the last tick. A trigger may still report that they left.
    removed: HashMap<BodyId, Entity>,
}

impl Physics {
    pub(crate) fn new(is_top_down: bool) -> Self {
        let bodies = if is_top_down { Bodies::top_down() } else { Bodies::new() };
        Self { bodies, ids: default(), removed: default() }
    }

    pub(crate) fn id(&self, entity: Entity) -> Option<BodyId> {
        self.ids.get(&entity).copied()
    }

    pub(crate) fn entity(&self, id: BodyId) -> Option<Entity> {
        Entity::try_from_bits(self.bodies.get(id)?.user_data)
    }

    pub(crate) fn hit(&self, contact: tilehit::sweep::Contact) -> Hit {
        Hit {
            other: contact.body.and_then(|id| self.entity(id)),
            point: to_world(contact.point),
            normal: to_world(contact.normal),
            tile: contact.tile,
        }
    }

    fn body(&self, entity: Entity) -> Option<(BodyId, Body)> {
        let id = self.id(entity)?;
        Some((id, *self.bodies.get(id)?))
    }

    fn set(&mut self, entity: Entity, body: Body) -> Result<(), tilehit::Error> {
        let body = body.with_user_data(entity.to_bits());
        match self.id(entity) {
            Some(id) => self.bodies.replace(id, body),
            None => self.bodies.insert(body).map(|id| _ = self.ids.insert(entity, id)),
        }
    }

    fn remove(&mut self, entity: Entity) {
        if let Some(id) = self.ids.remove(&entity) {
            self.bodies.remove(id);
            self.removed.insert(id, entity);
        }
    }
}

pub(crate) fn remove_body(removal: On<Remove, Collider>, mut physics: ResMut<Physics>) {
    physics.remove(removal.entity);
}

type Touched = Or<(Changed<Transform>, Changed<Collider>, Changed<Platformer>)>;
type Parts<'a> = (Entity, &'a Transform, Ref<'a, Collider>, Option<&'a mut Platformer>);

/// Brings the bodies up to date with what the game has added, moved or changed.
pub(crate) fn take_changes(mut physics: ResMut<Physics>, mut touched: Query<Parts, Touched>) {
    for (entity, transform, collider, platformer) in &mut touched {
        let center = to_level(transform.translation.xy());
        let known = physics.body(entity).map(|(_, body)| body);
        let is_moved = known.is_none_or(|body| body.aabb.center != center);
        let mut body = known.filter(|_| !collider.is_changed()).unwrap_or(collider.0);
        body.aabb.center = center;
        if let Some(mut platformer) = platformer {
            if is_moved || !platformer.is_placed {
                platformer.is_placed = true;
                platformer.state.teleport(center);
            }
            body.aabb.size = known.map_or(platformer.state.settings.size, |it| it.aabb.size);
        }
        if known != Some(body)
            && let Err(error) = physics.set(entity, body)
        {
            error!("{entity} doesn't collide: {error}");
            physics.remove(entity);
        }
    }
}

pub(crate) fn leave_walls(mut physics: ResMut<Physics>, current: Res<CurrentLevel>) -> Result {
    let grid = &current.level.grid;
    let reach = grid.layout().tile_size().length() * MAX_PUSH_TILES;
    let movable = physics.bodies.iter().filter(|(_, body)| is_movable(body));
    let places: Vec<_> = movable
        .filter_map(|(id, body)| {
            Some((id, body.aabb.center + grid.push_out(body.aabb, reach, body.filter)?))
        })
        .collect();
    for (id, place) in places {
        physics.bodies.place(id, place)?;
    }
    Ok(())
}

/// Whether other bodies can carry and push a body.
fn is_movable(body: &Body) -> bool {
    matches!(body.role, Role::Actor | Role::Pushable)
}

/// What every part of a tick works with.
#[derive(SystemParam)]
pub(crate) struct Tick<'w> {
    physics: ResMut<'w, Physics>,
    current: Res<'w, CurrentLevel>,
    time: Res<'w, Time<Fixed>>,
    contacts: MessageWriter<'w, Contact>,
    happenings: MessageWriter<'w, Happening>,
}

impl Tick<'_> {
    fn seconds(&self) -> f32 {
        self.time.timestep().as_secs_f32()
    }

    /// How far an entity moves in this tick. Returns `None` if it is at rest, or if its velocity
    /// is NaN or beyond the limit.
    fn delta(&self, entity: Entity, velocity: Velocity) -> Option<tilehit::Vec2> {
        let delta = velocity.0 * self.seconds();
        if !delta.abs().cmple(Vec2::splat(tilehit::MAX_SPEED)).all() {
            error!("{entity} doesn't move: its velocity is NaN or beyond the limit");
            return None;
        }
        (delta != Vec2::ZERO).then(|| to_level(delta))
    }

    fn tell(&mut self, entity: Entity, contacts: impl Iterator<Item = tilehit::sweep::Contact>) {
        for contact in contacts {
            self.contacts.write(Contact { entity, hit: self.physics.hit(contact) });
        }
    }

    fn tell_report(&mut self, entity: Entity, report: &Report) {
        self.tell(entity, report.contacts());
        self.happenings.write_batch(report.events.iter().map(|event| Happening { entity, event }));
    }
}

/// Moves the lifts, doors and triggers.
pub(crate) fn drive(
    mut tick: Tick,
    movers: Query<(Entity, &Velocity)>,
    plain_bodies: Query<(), (Without<Platformer>, Without<Walker>)>,
) -> Result {
    let moves: Vec<_> = movers
        .iter()
        .filter_map(|(entity, &velocity)| {
            let (id, body) = tick.physics.body(entity).filter(|(_, body)| !is_movable(body))?;
            let delta = tick.delta(entity, velocity)?;
            // A body that would leave the limits stays where it is.
            let end = (body.aabb.center + delta).to_array();
            end.iter().all(|part| part.abs() <= tilehit::MAX_COORDINATE).then_some((id, delta))
        })
        .collect();
    _ = tick.physics.bodies.drive(&tick.current.level.grid, moves)?;
    // A character reports being crushed in its own step.
    let crushed = tick.physics.bodies.crushes().filter_map(|crush| tick.physics.entity(crush.body));
    for entity in crushed.filter(|&entity| plain_bodies.contains(entity)) {
        tick.happenings.write(Happening { entity, event: Event::Crushed });
    }
    Ok(())
}

pub(crate) fn step_platformers(
    mut tick: Tick,
    mut platformers: Query<(Entity, &mut Platformer, &mut Collider, &Controls)>,
) -> Result {
    for (entity, mut platformer, mut collider, controls) in &mut platformers {
        let Some(id) = tick.physics.id(entity) else { continue };
        let input = Input::NONE.with_stick(to_level(controls.stick)).with_jump(controls.jump);
        platformer.begin_tick(tick.seconds());
        let (grid, bodies) = (&tick.current.level.grid, &mut tick.physics.bodies);
        let report = platformer.state.step_among(grid, bodies, id, input)?;
        // The body has that size already, so this is not a change for `take_changes` to apply.
        collider.bypass_change_detection().0.aabb.size = platformer.state.hitbox().size;
        tick.tell_report(entity, &report);
    }
    Ok(())
}

pub(crate) fn step_others(
    mut tick: Tick,
    others: Query<(Entity, &Velocity, Option<&Walker>), Without<Platformer>>,
) -> Result {
    for (entity, &velocity, walker) in &others {
        let movable = tick.physics.body(entity).filter(|(_, body)| is_movable(body));
        let Some((id, body)) = movable else { continue };
        let delta = tick.delta(entity, velocity);
        let (grid, bodies) = (&tick.current.level.grid, &mut tick.physics.bodies);
        match (walker, delta) {
            (Some(walker), _) => {
                let mut state = walker::Walker::from_hitbox(body.aabb);
                state.corner_rounding = walker.corner_rounding;
                let report = state.step_among(grid, bodies, id, delta.unwrap_or_default())?;
                tick.tell_report(entity, &report);
            }
            // A walk takes along what stands on the body, but knows no response other than sliding.
            (None, Some(delta))
                if body.role == Role::Pushable && body.responses == Responses::default() =>
            {
                let walked = bodies.walk(grid, id, delta)?;
                tick.tell(entity, walked.sideways.into_iter().chain(walked.vertical));
            }
            (None, Some(delta)) => {
                let moved = bodies.move_by(grid, id, delta)?;
                tick.tell(entity, moved.contacts());
            }
            (None, None) => {}
        }
    }
    Ok(())
}

/// Writes the places back, and sends what the triggers have noticed.
pub(crate) fn report(
    mut physics: ResMut<Physics>,
    mut transforms: Query<(Entity, &mut Transform), With<Collider>>,
    mut triggered: MessageWriter<Triggered>,
) {
    for (entity, mut transform) in &mut transforms {
        let place = physics.body(entity).map(|(_, body)| to_world(body.aabb.center));
        if let Some(place) = place.filter(|&place| place != transform.translation.xy()) {
            transform.translation = place.extend(transform.translation.z);
        }
    }
    let events: Vec<_> = physics.bodies.trigger_events().collect();
    let removed = std::mem::take(&mut physics.removed);
    let entity_of = |id| physics.entity(id).or_else(|| removed.get(&id).copied());
    triggered.write_batch(events.into_iter().filter_map(|event| {
        let (trigger, entity) = (entity_of(event.trigger)?, entity_of(event.body)?);
        Some(Triggered { trigger, entity, entered: event.entered })
    }));
}
