//! Marks for the characters of a simulation: as they are now, and the trail that they leave.

use tilehit::classic::Rules;
use tilehit::{Aabb, Vec2};
use tilehit_characters::simulation::{Actor, Character, Simulation};
use tilehit_characters::tee::{self, Hook, HookState};
use tilehit_characters::walker::Collider;

use super::{Color, Figure, Ink, Mark, ddnet, marks};

/// A velocity is drawn as the ground that it covers in this many ticks.
const VELOCITY_TICKS: f32 = 6.0;

/// A character's box, in the level's coordinates.
pub fn hitbox(simulation: &Simulation, actor: &Actor) -> Aabb {
    match actor.character {
        Character::Tee(_) | Character::DdnetTee(_) => {
            let aabb = Aabb::new(actor.character.position(), [tee::SIZE; 2]);
            Aabb::from_corners(
                simulation.tee_to_level(aabb.min()),
                simulation.tee_to_level(aabb.max()),
            )
        }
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
    let is_frozen = matches!(actor.character, Character::DdnetTee(tee) if tee.freeze > 0);
    let ink = if is_frozen { Ink::FROZEN } else { Ink::BODY };
    [Some(ink.mark(Figure::Fill(sprite(simulation, actor)))), outline, Some(position)]
        .into_iter()
        .flatten()
}

/// A character with a face: a round tee, a platformer in a red cap, or a walker in a green hood.
pub fn portrait(simulation: &Simulation, actor: &Actor) -> Vec<Mark> {
    const SKIN: Color = [255, 224, 170, 255];
    const DARK: Color = [30, 26, 40, 255];
    let sprite = sprite(simulation, actor);
    // A part of the sprite, in eighths.
    let part = |[left, top, right, bottom]: [f32; 4]| {
        let at =
            |x: f32, y: f32| sprite.min() + Vec2::new(sprite.size.x * x, sprite.size.y * y) * 0.125;
        Aabb::from_corners(at(left, top), at(right, bottom))
    };
    let paint = |color: Color, figure: Figure| Ink { color, ..Ink::BODY }.mark(figure);
    let block = |color, area| paint(color, Figure::Fill(part(area)));
    let mut marks = match actor.character {
        Character::Platformer(_) => vec![
            block([60, 110, 230, 255], [0.0, 4.5, 8.0, 8.0]),
            block(SKIN, [0.0, 1.5, 8.0, 4.5]),
            block([235, 60, 60, 255], [0.0, 0.0, 8.0, 1.8]),
        ],
        Character::Walker(_) => {
            vec![block([70, 180, 90, 255], [1.0, 0.0, 7.0, 8.0]), block(SKIN, [2.0, 1.5, 6.0, 4.5])]
        }
        Character::DdnetTee(tee) if tee.freeze > 0 => vec![Ink::FROZEN.mark(Figure::Oval(sprite))],
        _ => vec![paint([255, 170, 70, 255], Figure::Oval(sprite))],
    };
    let glance = actor.velocity.x.clamp(-1.0, 1.0) * 0.9;
    marks
        .extend([2.6, 4.6].map(|left| block(DARK, [left + glance, 2.2, left + glance + 0.9, 3.6])));
    marks
}

/// The moving platforms and the bodies.
pub fn bodies(simulation: &Simulation) -> impl Iterator<Item = Mark> {
    let platforms = simulation.platforms().map(|it| Ink::PLATFORM.mark(Figure::Fill(it.aabb)));
    platforms.chain(simulation.bodies().map(|(_, body)| marks::body(body)))
}

/// A character's velocity, its hook, and what it feels and touches.
pub fn senses(simulation: &Simulation, actor: &Actor) -> Vec<Mark> {
    let Some(hook) = hook_of(actor) else {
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
    let position = actor.character.position();
    let aabb = Aabb::new(position, [tee::SIZE; 2]);
    let mut marks = vec![
        Ink::VELOCITY.mark(Figure::Line(position, position + actor.velocity * VELOCITY_TICKS)),
    ];
    marks.extend(rope(position, hook));
    if let Ok(map) = simulation.tee_grid().classic(Rules::V06) {
        let probe = |probe| {
            Ink::PROBE.mark(Figure::Dot(probe, if map.check_point(probe) { 3.5 } else { 1.5 }))
        };
        marks.extend(tilehit::internal::ground_probes(aabb).map(probe));
        // The classic solver has no contacts, so show the sides on which the next pixel is blocked.
        for side in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(Vec2::from) {
            let face = position + side * (tee::SIZE / 2.0);
            marks.extend(
                map.test_box(aabb.at(position + side))
                    .then(|| Ink::NORMAL.mark(Figure::Line(face, face - side * 24.0))),
            );
        }
    }
    marks.into_iter().map(|mark| mark.map(|point| simulation.tee_to_level(point))).collect()
}

fn hook_of(actor: &Actor) -> Option<Hook> {
    match actor.character {
        Character::Tee(tee) => Some(tee.hook),
        Character::DdnetTee(tee) => Some(tee.hook),
        _ => None,
    }
}

/// In the tees' coordinates.
fn rope(position: Vec2, hook: Hook) -> Option<Mark> {
    let is_out = !matches!(hook.state, HookState::Idle | HookState::Retracted);
    is_out.then(|| Ink::HOOK.mark(Figure::Line(position, hook.tip)))
}

/// The ground that shots covered in the last tick, with their hits.
pub fn shots(simulation: &Simulation) -> impl Iterator<Item = Mark> {
    let marks = simulation.segments().flat_map(|(weapon, segment)| marks::segment(weapon, segment));
    let fired =
        simulation.ddnet().into_iter().flat_map(|(map, world)| ddnet::shots(map, world, true));
    marks.chain(fired).map(|mark| mark.map(|point| simulation.tee_to_level(point)))
}

/// A DDNet map's things, and the shots that are its own.
pub fn things(simulation: &Simulation) -> impl Iterator<Item = Mark> {
    let worlds = simulation.ddnet().into_iter();
    let marks = worlds
        .flat_map(|(map, world)| ddnet::things(map, world).chain(ddnet::shots(map, world, false)));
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
            // A jump that its speed doesn't explain is a respawn or a teleport.
            let reach =
                2.0 * (actor.velocity.length() + simulation.grid().layout().tile_size().length());
            let from = self.last_points[actor.id]
                .replace(here)
                .filter(|&from| from != here && (here - from).length() < reach);
            self.marks.extend(from.map(|from| Ink::PATH.mark(Figure::Line(from, here))));
            let held = hook_of(&actor)
                .filter(|hook| hook.state == HookState::Grabbed && hook.age % 6 == 1);
            let rope = held.and_then(|hook| rope(actor.character.position(), hook));
            self.marks.extend(rope.map(|mark| mark.map(|point| simulation.tee_to_level(point))));
        }
        self.marks.extend(shots(simulation));
        self.marks.len() < Self::MAX_MARKS
    }

    /// The whole trail, with the characters, platforms and bodies where they are now.
    pub fn finish(mut self, simulation: &Simulation) -> Vec<Mark> {
        self.marks.extend(bodies(simulation));
        self.marks.extend(simulation.actors().flat_map(|actor| figure(simulation, &actor)));
        self.marks
    }
}
