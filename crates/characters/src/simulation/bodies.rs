//! The bodies of a simulation: crates, lifts, doors and triggers, and those of the characters.

use alloc::vec::Vec;

use tilehit::bodies::{Bodies, Body, BodyId, Responses, Role};
use tilehit::{Aabb, ErrorKind, Grid, MAX_COORDINATE, MAX_SPEED, Tile, Vec2};

use super::actor::{Actor, Kind};
use super::settings::Settings;
use crate::Error;
use crate::platformer::Platform;
use crate::spawn::check_position;

/// The group of the characters, which pass through each other.
const CHARACTERS: u32 = 1 << 1;
/// The group of the platforms, which walkers don't meet.
const PLATFORMS: u32 = 1 << 2;

/// A body that [`Command::PutBody`](super::Command::PutBody) puts into a simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// A fixed body or a trigger moves by exactly its `motion`. An actor or a pushable body walks
    /// by its `motion`, and falls as a platformer does.
    pub role: Role,
    /// Where the body starts.
    pub aabb: Aabb,
    /// How the body blocks, and its flags and tags.
    pub kind: Tile,
    /// How far the body moves in a tick.
    pub motion: Vec2,
    /// The body turns back after so many ticks. With 0 it never does.
    pub period: u32,
}

impl Prop {
    /// The numbers of bodies are below this.
    pub const MAX: usize = 1 << 16;

    /// A body that doesn't move by itself. It is solid, unless it is a trigger.
    pub fn new(role: Role, aabb: Aabb) -> Self {
        let kind = if role == Role::Trigger { Tile::EMPTY } else { Tile::SOLID };
        Self { role, aabb, kind, motion: Vec2::ZERO, period: 0 }
    }
}

pub(super) fn check_number(number: usize) -> Result<(), Error> {
    if number >= Prop::MAX {
        let message = format_args!("a body's number must be below {}, not {number}", Prop::MAX);
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}

/// Checks a box and its motion. `what` names the box in the error: "platform" or "body".
pub(super) fn check_moving_box(what: &str, aabb: Aabb, motion: Vec2) -> Result<(), Error> {
    let size = aabb.size;
    let sides = 0.0..=MAX_COORDINATE;
    if !sides.contains(&size.x) || !sides.contains(&size.y) {
        let message = format_args!(
            "a {what}'s width and height must be from 0 to {MAX_COORDINATE} px, not {size}"
        );
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    if !(0.0..=MAX_SPEED).contains(&motion.length()) {
        let message =
            format_args!("a {what} can move at most {MAX_SPEED} px in a tick, not by {motion}");
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    check_position(aabb.center)
}

/// Counts the ticks until a body that goes to and fro turns back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Turns {
    period: u32,
    /// The ticks left until the next turn. This stays 0 for a body that never turns.
    left: u32,
}

impl Turns {
    fn every(period: u32) -> Self {
        Self { period, left: period }
    }

    /// Counts one tick, and reverses `motion` if it is time to turn.
    fn tick(&mut self, motion: &mut Vec2) {
        if self.left == 1 {
            *motion = -*motion;
            self.left = self.period;
        } else {
            self.left = self.left.saturating_sub(1);
        }
    }
}

/// How one of the simulation's bodies moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mover {
    pub(super) id: BodyId,
    pub(super) motion: Vec2,
    pub(super) turns: Turns,
    /// A driven body goes through walls, and doesn't fall.
    pub(super) is_driven: bool,
}

impl Mover {
    /// The mover of a platform, whose body is `id`.
    pub(super) fn of_platform(id: BodyId, motion: Vec2, turns: Turns) -> Self {
        Self { id, motion, turns, is_driven: true }
    }
}

/// The fixed body that a platform becomes.
pub(super) fn body_of_platform(platform: &Platform) -> Body {
    let kind = if platform.one_way { Tile::ONE_WAY } else { Tile::SOLID };
    Body::fixed(platform.aabb).with_kind(kind).in_groups(PLATFORMS)
}

/// All the bodies of a simulation, and what each of them belongs to.
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Props {
    bodies: Bodies,
    /// The bodies of `PutBody`, by their numbers.
    numbered: Vec<Option<Mover>>,
    /// The bodies of `AddPlatform`, oldest first.
    unnumbered: Vec<Mover>,
    /// The bodies of the platformers and walkers, by the characters' ids.
    characters: Vec<Option<BodyId>>,
    /// These lists are empty between ticks. They are kept so that a tick doesn't allocate.
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch_moves: Vec<(BodyId, Vec2)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch_walks: Vec<Walk>,
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch_platforms: Vec<Platform>,
}

/// One tick's move of a body that walks and falls.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Walk {
    mover: Mover,
    /// The height of the body's bottom before the move.
    bottom: f32,
    /// The body's place among the movers, which decides between bodies that are level.
    order: usize,
}

tilehit::__clone_by_field!(Props {
    bodies,
    numbered,
    unnumbered,
    characters,
    scratch_moves,
    scratch_walks,
    scratch_platforms
});

impl Props {
    #[cfg(feature = "serde")]
    pub(super) fn from_parts(
        bodies: Bodies,
        numbered: Vec<Option<Mover>>,
        unnumbered: Vec<Mover>,
        characters: Vec<Option<BodyId>>,
    ) -> Self {
        Self { bodies, numbered, unnumbered, characters, ..Self::default() }
    }

    /// Whether a numbered body has ever been put. From then on the characters have bodies too.
    pub(super) fn have_been_put(&self) -> bool {
        !self.numbered.is_empty()
    }

    pub(super) fn bodies(&mut self) -> &mut Bodies {
        &mut self.bodies
    }

    /// The bodies that commands have added, each with its number if it has one.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Option<usize>, &Body)> {
        let unnumbered = self.unnumbered.iter().map(|mover| (None, mover));
        let numbered = self.numbered.iter().enumerate();
        let numbered = numbered.filter_map(|(number, mover)| Some((Some(number), mover.as_ref()?)));
        let movers = unnumbered.chain(numbered);
        movers.filter_map(|(number, mover)| Some((number, self.bodies.get(mover.id)?)))
    }

    pub(super) fn put(&mut self, number: usize, prop: Prop) -> Result<(), Error> {
        let mut body = Body::fixed(prop.aabb).with_kind(prop.kind);
        body.role = prop.role;
        self.remove(number);
        let has_started = !self.characters.is_empty();
        let id = if has_started {
            self.bodies.insert(body)?
        } else {
            self.insert_before_platforms(body)?
        };
        *slot(&mut self.numbered, number) = Some(Mover {
            id,
            motion: prop.motion,
            turns: Turns::every(prop.period),
            is_driven: matches!(prop.role, Role::Fixed | Role::Trigger),
        });
        Ok(())
    }

    /// Adds a body under a lower id than any platform has. When two bodies carry one rider, their
    /// ids decide which it follows. Saved replays rely on this order for the bodies that are put
    /// before the characters first move among them.
    fn insert_before_platforms(&mut self, body: Body) -> Result<BodyId, Error> {
        let mut vacant = self.bodies.insert(body)?;
        for platform in self.unnumbered.iter_mut().rev() {
            if let Some(&platform_body) = self.bodies.get(platform.id) {
                self.bodies.replace(vacant, platform_body)?;
                core::mem::swap(&mut vacant, &mut platform.id);
            }
        }
        self.bodies.replace(vacant, body)?;
        Ok(vacant)
    }

    pub(super) fn add_platform(&mut self, platform: Platform, period: u32) -> Result<(), Error> {
        let id = self.bodies.insert(body_of_platform(&platform))?;
        self.unnumbered.push(Mover::of_platform(id, platform.motion, Turns::every(period)));
        Ok(())
    }

    pub(super) fn remove(&mut self, number: usize) {
        if let Some(mover) = self.numbered.get_mut(number).and_then(Option::take) {
            self.bodies.remove(mover.id);
        }
    }

    /// The body of a character, which is made now if the character has none yet. Returns `None` if
    /// the character is beyond the limits.
    pub(super) fn body_of(&mut self, actor: &Actor) -> Option<BodyId> {
        let id = slot(&mut self.characters, actor.id);
        if id.is_none() {
            let ignored = match actor.character.kind() {
                Kind::Walker => CHARACTERS | PLATFORMS,
                _ => CHARACTERS,
            };
            let body = Body::actor(actor.character.hitbox())
                .in_groups(CHARACTERS)
                .with_responses(Responses::default().ignoring(ignored));
            *id = self.bodies.insert(body).ok();
        }
        *id
    }

    pub(super) fn remove_character(&mut self, character: usize) {
        if let Some(id) = self.characters.get_mut(character).and_then(Option::take) {
            self.bodies.remove(id);
        }
    }

    /// Moves every body but the characters' own: first the lifts, and then the crates.
    pub(super) fn step(&mut self, grid: &Grid, settings: &Settings) {
        self.bodies.set_top_down(settings.walker.is_top_down);
        for mover in self.numbered.iter().flatten().chain(&self.unnumbered) {
            // One move beyond the limits would make `drive` refuse them all.
            if mover.is_driven && stays_within_limits(&self.bodies, mover) {
                self.scratch_moves.push((mover.id, mover.motion));
            }
        }
        // The characters learn from their reports that they were crushed.
        _ = self.bodies.drive(grid, self.scratch_moves.drain(..));

        for (order, &mover) in self.numbered.iter().flatten().chain(&self.unnumbered).enumerate() {
            if !mover.is_driven
                && let Some(body) = self.bodies.get(mover.id)
            {
                self.scratch_walks.push(Walk { mover, bottom: body.aabb.max().y, order });
            }
        }
        if !settings.walker.is_top_down {
            // The bodies fall from the bottom up, as they do in `Bodies::fall`.
            self.scratch_walks
                .sort_unstable_by(|a, b| b.bottom.total_cmp(&a.bottom).then(a.order.cmp(&b.order)));
        }
        let walks = self.scratch_walks.drain(..).map(|walk| (walk.mover.id, walk.mover.motion));
        let fall = [settings.platformer.gravity, settings.platformer.max_fall_speed];
        tilehit::internal::walk_and_fall_all(&mut self.bodies, grid, walks, fall);

        for mover in self.numbered.iter_mut().flatten().chain(&mut self.unnumbered) {
            mover.turns.tick(&mut mover.motion);
        }
    }

    /// One tick while platforms are the only bodies. `step_characters` gets the platforms where
    /// they are at the start of the tick, and then they move.
    pub(super) fn step_platforms(&mut self, step_characters: impl FnOnce(&[Platform])) {
        for mover in &mut self.unnumbered {
            let Some(&Body { aabb, kind, .. }) = self.bodies.get(mover.id) else { continue };
            self.scratch_platforms.push(match kind {
                Tile::ONE_WAY => Platform::one_way(aabb, mover.motion),
                _ => Platform::solid(aabb, mover.motion),
            });
            // A platform that has reached the limits stays there.
            _ = self.bodies.place(mover.id, aabb.center + mover.motion);
            mover.turns.tick(&mut mover.motion);
        }
        step_characters(&self.scratch_platforms);
        self.scratch_platforms.clear();
    }
}

fn stays_within_limits(bodies: &Bodies, mover: &Mover) -> bool {
    let Some(body) = bodies.get(mover.id) else { return false };
    let next = body.aabb.center + mover.motion;
    next.x.abs().max(next.y.abs()) <= MAX_COORDINATE
}

/// The entry at `index`, in a list that grows until it has one.
fn slot<T>(list: &mut Vec<Option<T>>, index: usize) -> &mut Option<T> {
    if list.len() <= index {
        list.resize_with(index + 1, || None);
    }
    &mut list[index]
}
