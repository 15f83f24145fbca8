//! Marks for the characters of a simulation: as they are now, and the trail that they leave.

use tilehit::classic::{self, Rules};
use tilehit::{Aabb, Vec2};
use tilehit_characters::simulation::{Actor, Character, Simulation};
use tilehit_characters::tee::{HookState, Tee};
use tilehit_characters::walker::Collider;

use super::{Figure, Ink, Mark, marks};

/// A velocity is drawn as the ground that it covers in this many ticks.
const VELOCITY_TICKS: f32 = 6.0;

/// A character's box, in the level's coordinates.
pub fn hitbox(simulation: &Simulation, actor: &Actor) -> Aabb {
    match actor.character {
        Character::Tee(tee) => Aabb::from_corners(
            simulation.tee_to_level(tee.hitbox().min()),
            simulation.tee_to_level(tee.hitbox().max()),
        ),
        Character::Platformer(platformer) => platformer.hitbox(),
        Character::Walker(walker) => walker.hitbox(),
        other => Aabb::new(other.position(), [0.0; 2]),
    }
}

/// The point that stands for a character's place, in the level's coordinates.
pub fn point(simulation: &Simulation, actor: &Actor) -> Vec2 {
    match actor.character {
        Character::Walker(walker) if walker.collider == Collider::Point => walker.pixel(),
        _ => hitbox(simulation, actor).center,
    }
}

/// What a character looks like: a walker's sprite is a whole tile.
pub fn sprite(simulation: &Simulation, actor: &Actor) -> Aabb {
    match actor.character {
        Character::Walker(walker) => Aabb::from_corners(
            walker.top_left(),
            walker.top_left() + simulation.grid().layout().tile_size(),
        ),
        _ => hitbox(simulation, actor),
    }
}

/// A character's sprite, hitbox and position.
pub fn figure(simulation: &Simulation, actor: &Actor) -> impl Iterator<Item = Mark> + use<> {
    let has_box =
        !matches!(actor.character, Character::Walker(walker) if walker.collider == Collider::Point);
    let outline = has_box.then(|| Ink::HITBOX.mark(Figure::Outline(hitbox(simulation, actor))));
    let position = Ink::POSITION.mark(Figure::Dot(point(simulation, actor), 2.5));
    [Some(Ink::BODY.mark(Figure::Fill(sprite(simulation, actor)))), outline, Some(position)]
        .into_iter()
        .flatten()
}

/// A character's velocity, its hook, and what it feels and touches.
pub fn senses(simulation: &Simulation, actor: &Actor) -> Vec<Mark> {
    let Character::Tee(tee) = actor.character else {
        let (aabb, tile) = (hitbox(simulation, actor), simulation.grid().layout().tile_size());
        let mut marks = vec![
            Ink::VELOCITY
                .mark(Figure::Line(aabb.center, aabb.center + actor.velocity * VELOCITY_TICKS)),
        ];
        marks.extend(
            actor.report.contacts().flat_map(|contact| marks::contact(contact, tile.y * 0.75)),
        );
        if matches!(actor.character, Character::Platformer(_)) {
            marks.extend(
                [aabb.min().x, aabb.max().x]
                    .map(|x| Ink::PROBE.mark(Figure::Dot(Vec2::new(x, aabb.max().y), 2.0))),
            );
        }
        return marks;
    };
    let mut marks = vec![
        Ink::VELOCITY
            .mark(Figure::Line(tee.position, tee.position + tee.velocity * VELOCITY_TICKS)),
    ];
    marks.extend(hook(&tee));
    if let Ok(map) = simulation.tee_grid().classic(Rules::V06) {
        let probe = |probe| {
            Ink::PROBE.mark(Figure::Dot(probe, if map.check_point(probe) { 3.5 } else { 1.5 }))
        };
        marks.extend(classic::ground_probes(tee.hitbox()).map(probe));
        // The classic solver has no contacts, so show the sides on which the next pixel is blocked.
        for side in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(Vec2::from) {
            let face = tee.position + side * (tee.hitbox().size.x / 2.0);
            marks.extend(
                map.test_box(tee.hitbox().at(tee.position + side))
                    .then(|| Ink::NORMAL.mark(Figure::Line(face, face - side * 24.0))),
            );
        }
    }
    marks.into_iter().map(|mark| mark.map(|point| simulation.tee_to_level(point))).collect()
}

/// In the tees' coordinates.
fn hook(tee: &Tee) -> Option<Mark> {
    let is_out = !matches!(tee.hook.state, HookState::Idle | HookState::Retracted);
    is_out.then(|| Ink::HOOK.mark(Figure::Line(tee.position, tee.hook.tip)))
}

/// The ground that shots covered in the last tick, with their hits.
pub fn shots(simulation: &Simulation) -> impl Iterator<Item = Mark> {
    let marks = simulation.segments().flat_map(|(weapon, segment)| marks::segment(weapon, segment));
    marks.map(|mark| mark.map(|point| simulation.tee_to_level(point)))
}

/// Collects the paths, hooks and shots of a run, tick by tick.
#[derive(Debug, Default)]
pub struct Trail {
    marks: Vec<Mark>,
    last_points: Vec<Option<Vec2>>,
}

impl Trail {
    /// The most marks that a trail keeps. A longer run is drawn up to there.
    pub const MAX_MARKS: usize = 500_000;

    /// Adds the latest tick. Returns whether there is room for more.
    pub fn record(&mut self, simulation: &Simulation) -> bool {
        for actor in simulation.actors() {
            self.last_points.resize(self.last_points.len().max(actor.id + 1), None);
            let here = point(simulation, &actor);
            // A jump that its speed doesn't explain is a respawn.
            let reach =
                2.0 * (actor.velocity.length() + simulation.grid().layout().tile_size().length());
            let from = self.last_points[actor.id]
                .replace(here)
                .filter(|&from| from != here && (here - from).length() < reach);
            self.marks.extend(from.map(|from| Ink::PATH.mark(Figure::Line(from, here))));
            if let Character::Tee(tee) = actor.character
                && tee.hook.state == HookState::Grabbed
                && tee.hook.age % 6 == 1
            {
                self.marks.extend(
                    hook(&tee).map(|mark| mark.map(|point| simulation.tee_to_level(point))),
                );
            }
        }
        self.marks.extend(shots(simulation));
        self.marks.len() < Self::MAX_MARKS
    }

    /// The whole trail, with the characters, platforms and bodies where they are now.
    pub fn finish(mut self, simulation: &Simulation) -> Vec<Mark> {
        self.marks.extend(
            simulation.platforms().map(|platform| Ink::PLATFORM.mark(Figure::Fill(platform.aabb))),
        );
        self.marks.extend(simulation.bodies().map(|(_, body)| marks::body(body)));
        self.marks.extend(simulation.actors().flat_map(|actor| figure(simulation, &actor)));
        self.marks
    }
}
