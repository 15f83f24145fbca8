//! Marks for the characters of a simulation: as they are now, and the trail that they leave.

use tilehit::classic::Rules;
use tilehit::{Aabb, Vec2};
use tilehit_characters::Event;
use tilehit_characters::internal::tee_grid;
use tilehit_characters::simulation::{Actor, Character, Simulation};
use tilehit_characters::tee::{self, Hook, HookState, Tune};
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

/// A character as a plain box, with its hitbox and its position.
fn figure(simulation: &Simulation, actor: &Actor) -> Vec<Mark> {
    let is_frozen = matches!(actor.character, Character::DdnetTee(tee) if tee.freeze > 0);
    let ink = if is_frozen { Ink::FROZEN } else { Ink::BODY };
    let mut marks = vec![ink.mark(Figure::Fill(sprite(simulation, actor)))];
    marks.extend(hitbox_and_position(simulation, actor));
    marks
}

/// The outline of a character's hitbox, unless it collides as a point, and a dot at its position.
pub fn hitbox_and_position(simulation: &Simulation, actor: &Actor) -> Vec<Mark> {
    let is_point =
        matches!(actor.character, Character::Walker(walker) if walker.collider == Collider::Point);
    let mut marks = Vec::new();
    if !is_point {
        marks.push(Ink::HITBOX.mark(Figure::Frame(hitbox(simulation, actor))));
    }
    marks.push(Ink::POSITION.mark(Figure::Dot(point(simulation, actor), 2.5)));
    marks
}

/// A character with a face: a round tee, a platformer in a red cap, or a walker in a green hood.
pub fn portrait(simulation: &Simulation, actor: &Actor) -> Vec<Mark> {
    const SKIN: Color = [255, 224, 170, 255];
    const DARK: Color = [30, 26, 40, 255];
    let sprite = sprite(simulation, actor);
    // A part of the sprite, given in eighths of its size.
    let part = |[left, top, right, bottom]: [f32; 4]| {
        let at =
            |x: f32, y: f32| sprite.min() + Vec2::new(sprite.size.x * x, sprite.size.y * y) * 0.125;
        Aabb::from_corners(at(left, top), at(right, bottom))
    };
    let paint = |color: Color, figure: Figure| Ink::BODY.with_color(color).mark(figure);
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

/// The lifts, crates and other bodies.
pub fn bodies(simulation: &Simulation) -> impl Iterator<Item = Mark> {
    simulation.bodies().map(|(_, body)| marks::body(body))
}

/// A character's velocity, its hook, where it looks for the ground, and what it touches.
pub fn senses(simulation: &Simulation, actor: &Actor) -> Vec<Mark> {
    match hook_of(actor) {
        Some(hook) => senses_of_tee(simulation, actor, hook),
        None => senses_of_other(simulation, actor),
    }
}

fn senses_of_other(simulation: &Simulation, actor: &Actor) -> Vec<Mark> {
    let aabb = hitbox(simulation, actor);
    let mut marks = vec![velocity(aabb.center, actor)];
    let normal_length = simulation.grid().layout().tile_size().y * 0.75;
    for contact in actor.report.contacts().filter(|contact| contact.body.is_none()) {
        marks.extend(marks::contact(contact, normal_length));
    }
    if matches!(actor.character, Character::Platformer(_)) {
        for x in [aabb.min().x, aabb.max().x] {
            marks.push(Ink::PROBE.mark(Figure::Dot(Vec2::new(x, aabb.max().y), 2.0)));
        }
    }
    marks
}

fn senses_of_tee(simulation: &Simulation, actor: &Actor, hook: Hook) -> Vec<Mark> {
    let position = actor.character.position();
    let aabb = Aabb::new(position, [tee::SIZE; 2]);
    let mut marks = vec![velocity(position, actor)];
    marks.extend(rope(position, hook));
    if let Ok(map) = tee_grid(simulation).classic(Rules::V06) {
        for probe in tilehit::internal::ground_probes(aabb) {
            let radius = if map.check_point(probe) { 3.5 } else { 1.5 };
            marks.push(Ink::PROBE.mark(Figure::Dot(probe, radius)));
        }
        // The classic solver has no contacts, so show the sides on which the next pixel is blocked.
        for side in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(Vec2::from) {
            if map.test_box(aabb.at(position + side)) {
                let face = position + side * (tee::SIZE / 2.0);
                marks.push(Ink::NORMAL.mark(Figure::Line([face, face - side * 24.0])));
            }
        }
    }
    marks.into_iter().map(|mark| to_level(simulation, mark)).collect()
}

fn velocity(from: Vec2, actor: &Actor) -> Mark {
    Ink::VELOCITY.mark(Figure::Line([from, from + actor.velocity * VELOCITY_TICKS]))
}

/// Converts a mark from the tees' coordinates to the level's.
fn to_level(simulation: &Simulation, mark: Mark) -> Mark {
    mark.map(|point| simulation.tee_to_level(point))
}

/// If the hook of a Teeworlds tee met a wall in the last tick, marks the hit and the sample before
/// it. `before` and `after` are the tee on either side of that tick.
pub fn hook_hit(simulation: &Simulation, before: &Actor, after: &Actor) -> Vec<Mark> {
    let (Character::Tee(before), Character::Tee(after)) = (before.character, after.character)
    else {
        return Vec::new();
    };
    if !after.events.contains(Event::HookAttached) && !after.events.contains(Event::HookBounced) {
        return Vec::new();
    }
    // A tee doesn't keep the hit, so trace the hook's line of that tick again.
    let (tip, direction) = match after.input() {
        Some(input) if after.events.contains(Event::HookLaunched) => {
            let aim = input.aim_direction();
            (before.position + aim * tee::SIZE * 1.5, aim)
        }
        _ => (before.hook.tip, before.hook.direction),
    };
    let end = tip + direction * simulation.setting(Tune::HookFireSpeed.into());
    let Ok(map) = tee_grid(simulation).classic(simulation.rules().classic()) else {
        return Vec::new();
    };
    let Some(hit) = map.intersect_line(tip, end) else { return Vec::new() };
    marks::line_hit(hit).into_iter().map(|mark| to_level(simulation, mark)).collect()
}

fn hook_of(actor: &Actor) -> Option<Hook> {
    match actor.character {
        Character::Tee(tee) => Some(tee.hook),
        Character::DdnetTee(tee) => Some(tee.hook),
        _ => None,
    }
}

/// The rope of a hook that is out, in the tees' coordinates.
fn rope(position: Vec2, hook: Hook) -> Option<Mark> {
    let is_out = !matches!(hook.state, HookState::Idle | HookState::Retracted);
    is_out.then(|| Ink::HOOK.mark(Figure::Line([position, hook.tip])))
}

/// The stretches that shots flew in the last tick, with their hits.
pub fn shots(simulation: &Simulation) -> impl Iterator<Item = Mark> {
    let marks = simulation.segments().flat_map(|(weapon, segment)| marks::segment(weapon, segment));
    let fired =
        simulation.ddnet().into_iter().flat_map(|(map, world)| ddnet::shots(map, world, true));
    marks.chain(fired).map(|mark| to_level(simulation, mark))
}

/// A DDNet map's things, and the shots that they fire.
pub fn things(simulation: &Simulation) -> impl Iterator<Item = Mark> {
    let worlds = simulation.ddnet().into_iter();
    let marks = worlds
        .flat_map(|(map, world)| ddnet::things(map, world).chain(ddnet::shots(map, world, false)));
    marks.map(|mark| to_level(simulation, mark))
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
            self.record_path(simulation, &actor);
            // Of a hook that holds on, the rope of every sixth tick is enough.
            if let Some(hook) = hook_of(&actor)
                && hook.state == HookState::Grabbed
                && hook.age % 6 == 1
                && let Some(rope) = rope(actor.character.position(), hook)
            {
                self.marks.push(to_level(simulation, rope));
            }
        }
        self.marks.extend(shots(simulation));
        self.marks.len() < Self::MAX_MARKS
    }

    fn record_path(&mut self, simulation: &Simulation, actor: &Actor) {
        if self.last_points.len() <= actor.id {
            self.last_points.resize(actor.id + 1, None);
        }
        let here = point(simulation, actor);
        let Some(from) = self.last_points[actor.id].replace(here) else { return };
        // A jump that the character's speed doesn't explain is a respawn or a teleport.
        let tile_size = simulation.grid().layout().tile_size();
        let reach = 2.0 * (actor.velocity.length() + tile_size.length());
        if from != here && (here - from).length() < reach {
            self.marks.push(Ink::PATH.mark(Figure::Line([from, here])));
        }
    }

    /// The whole trail, with the characters and bodies where they are now.
    pub fn finish(mut self, simulation: &Simulation) -> Vec<Mark> {
        self.marks.extend(bodies(simulation));
        self.marks.extend(simulation.actors().flat_map(|actor| figure(simulation, &actor)));
        self.marks
    }
}
