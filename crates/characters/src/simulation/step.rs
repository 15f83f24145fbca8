//! One tick of a simulation: first the tees and their shots, then bodies and the other characters.

use tilehit::bodies::{Bodies, BodyId};
use tilehit::{Grid, Vec2};

use super::Simulation;
use super::actor::{Actor, Character};
use super::tees::Tees;
use crate::Input;
use crate::platformer::Platform;

impl Simulation {
    /// Advances by one tick.
    pub fn step(&mut self) {
        self.now.tick = self.now.tick.saturating_add(1);
        self.step_tees();
        if self.now.props.have_been_put() {
            self.step_others_as_bodies();
        } else {
            self.step_others_without_bodies();
        }
    }

    fn step_tees(&mut self) {
        let now = &mut self.now;
        match &mut now.tees {
            Tees::Teeworlds(world) => {
                let grid = self.scaled_grid.as_ref().unwrap_or(&self.grid);
                // Shots follow Teeworlds 0.6 under either release.
                let Ok(map) = grid.classic(tilehit::classic::Rules::V06) else { return };
                for (id, &input) in now.inputs.iter().enumerate() {
                    if let Some(tee) = world.get_mut(id) {
                        tee.set_input(input);
                    }
                }
                world.tick_in(&map);
                now.segments.clear();
                now.shots.retain_mut(|shot| {
                    if let Some(segment) = shot.tick(&map) {
                        now.segments.push((shot.weapon(), segment));
                    }
                    !shot.is_over()
                });
            }
            Tees::Ddnet(world) => {
                if let Some(map) = &self.ddnet_map {
                    world.tick(map);
                }
            }
        }
    }

    fn step_others_as_bodies(&mut self) {
        let now = &mut self.now;
        // A new character gets its body before anything moves, so that it is carried at once.
        for actor in &now.others {
            now.props.body_of(actor);
        }
        now.props.step(&self.grid, &now.settings);
        for actor in &mut now.others {
            let (input, walker_speed) = (now.inputs[actor.id], now.settings.walker.speed);
            match now.props.body_of(actor) {
                Some(body) => {
                    step_as_body(actor, input, walker_speed, &self.grid, now.props.bodies(), body);
                }
                None => step_alone(actor, input, walker_speed, &self.grid, &[]),
            }
        }
        // Nobody needs the triggers' own events: the characters' reports say the same.
        now.props.bodies().trigger_events().for_each(drop);
    }

    /// Until a command puts a numbered body, the characters have no bodies, and only platformers
    /// meet the platforms. Saved replays depend on this: a character with a body moves a little
    /// differently, for example when it spawns inside a platform or drops from a moving ledge.
    fn step_others_without_bodies(&mut self) {
        let now = &mut self.now;
        now.props.step_platforms(|platforms| {
            for actor in &mut now.others {
                let (input, walker_speed) = (now.inputs[actor.id], now.settings.walker.speed);
                step_alone(actor, input, walker_speed, &self.grid, platforms);
            }
        });
    }
}

/// Steps a character that has no body.
fn step_alone(
    actor: &mut Actor,
    input: Input,
    walker_speed: f32,
    grid: &Grid,
    platforms: &[Platform],
) {
    match &mut actor.character {
        Character::Platformer(platformer) => {
            actor.report = platformer.step(grid, input, platforms);
            actor.velocity = platformer.velocity;
        }
        Character::Walker(walker) => {
            let before = walker.top_left();
            actor.report = walker.step(grid, walker_delta(input, walker_speed));
            actor.velocity = walker.top_left() - before;
        }
        Character::Tee(_) | Character::DdnetTee(_) => {}
    }
}

/// Steps a character among the bodies. If its own body is missing, as a damaged save can have it,
/// the character meets only the level.
fn step_as_body(
    actor: &mut Actor,
    input: Input,
    walker_speed: f32,
    grid: &Grid,
    bodies: &mut Bodies,
    body: BodyId,
) {
    let before = actor.character.position();
    let stepped = match &mut actor.character {
        Character::Platformer(platformer) => platformer.step_among(grid, bodies, body, input),
        Character::Walker(walker) => {
            walker.step_among(grid, bodies, body, walker_delta(input, walker_speed))
        }
        Character::Tee(_) | Character::DdnetTee(_) => return,
    };
    let Ok(report) = stepped else {
        return step_alone(actor, input, walker_speed, grid, &[]);
    };
    actor.report = report;
    actor.velocity = match &actor.character {
        Character::Platformer(platformer) => platformer.velocity,
        walker => walker.position() - before,
    };
}

/// The move that the keys ask of a walker. A diagonal is no faster than a straight line.
fn walker_delta(input: Input, speed: f32) -> Vec2 {
    let tilt = input.tilt();
    tilt * (speed / tilt.length().max(1.0))
}
