//! The bodies of a simulation: crates, lifts, doors and triggers, and those of the characters.

use alloc::vec::Vec;

use tilehit::bodies::{Bodies, Body, BodyId, Responses, Role};
use tilehit::{Aabb, ErrorKind, Grid, MAX_COORDINATE, MAX_SPEED, Tile, Vec2};

use super::{Actor, Kind};
use crate::Error;
use crate::platformer::{Platform, Settings};
use crate::spawn::check_position;

/// The group of the characters, which pass through each other.
const CHARACTERS: u32 = 1 << 1;
/// The group of the platforms, which walkers don't meet.
const PLATFORMS: u32 = 1 << 2;

/// A body that a [`Command`](super::Command) puts into a simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// A fixed body or a trigger goes by its `motion`. Any other falls as a platformer does, and
    /// walks by its `motion`.
    pub role: Role,
    /// Where it starts.
    pub aabb: Aabb,
    /// How it blocks, and its flags and tags.
    pub kind: Tile,
    /// How far it moves in a tick.
    pub motion: Vec2,
    /// It turns back after so many ticks, or never for 0.
    pub period: u32,
}

impl Prop {
    /// The numbers of bodies are below this.
    pub const MAX: usize = 1 << 16;

    /// One that doesn't move by itself. It is solid, unless it is a trigger.
    pub fn new(role: Role, aabb: Aabb) -> Self {
        let kind = if role == Role::Trigger { Tile::EMPTY } else { Tile::SOLID };
        Self { role, aabb, kind, motion: Vec2::ZERO, period: 0 }
    }
}

pub(super) fn check_number(number: usize) -> Result<(), Error> {
    let message = format_args!("a body's number must be below {}, not {number}", Prop::MAX);
    (number < Prop::MAX).then_some(()).ok_or_else(|| Error::new(ErrorKind::TooLarge, message))
}

/// `what` is "platform" or "body".
pub(super) fn check_moving_box(what: &str, aabb: Aabb, motion: Vec2) -> Result<(), Error> {
    let is_sane = aabb.size.to_array().iter().all(|side| (0.0..=MAX_COORDINATE).contains(side));
    if !(is_sane && motion.length() <= MAX_SPEED) {
        let message = format_args!("a {what}'s size or speed is negative or beyond the limits");
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    check_position(aabb.center)
}

/// Counts the ticks to the next turn of something that goes to and fro.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Turns {
    period: u32,
    left: u32,
}

impl Turns {
    pub(super) fn every(period: u32) -> Self {
        Self { period, left: period }
    }

    pub(super) fn tick(&mut self, motion: &mut Vec2) {
        if self.left == 1 {
            *motion = -*motion;
            self.left = self.period;
        } else {
            self.left = self.left.saturating_sub(1);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Placed {
    id: BodyId,
    motion: Vec2,
    turns: Turns,
    is_driven: bool,
    fall_speed: f32,
}

/// Until the first prop is put, this is empty, and the characters and platforms have no bodies.
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Props {
    pub(super) bodies: Bodies,
    /// By their numbers.
    placed: Vec<Option<Placed>>,
    /// By the characters' ids.
    characters: Vec<Option<BodyId>>,
    /// In the order of the platforms.
    platforms: Vec<BodyId>,
    /// Only its memory outlasts a step.
    #[cfg_attr(feature = "serde", serde(skip))]
    moves: Vec<(BodyId, Vec2)>,
}

tilehit::__clone_by_field!(Props { bodies, placed, characters, platforms, moves });

impl Props {
    pub(super) fn are_in_use(&self) -> bool {
        !self.placed.is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &Body)> {
        let numbered = self.placed.iter().enumerate();
        numbered
            .filter_map(|(number, placed)| Some((number, self.bodies.get(placed.as_ref()?.id)?)))
    }

    pub(super) fn put(&mut self, number: usize, prop: Prop) -> Result<(), Error> {
        let mut body = Body::fixed(prop.aabb).with_kind(prop.kind);
        body.role = prop.role;
        self.remove(number);
        let id = self.bodies.insert(body)?;
        let turns = Turns::every(prop.period);
        let is_driven = matches!(prop.role, Role::Fixed | Role::Trigger);
        *entry(&mut self.placed, number) =
            Some(Placed { id, motion: prop.motion, turns, is_driven, fall_speed: 0.0 });
        Ok(())
    }

    pub(super) fn remove(&mut self, number: usize) {
        if let Some(placed) = self.placed.get_mut(number).and_then(Option::take) {
            self.bodies.remove(placed.id);
        }
    }

    /// The body of a character, which is made if it has none yet. `None` beyond the limits.
    pub(super) fn body_of(&mut self, Actor { id, character, .. }: &Actor) -> Option<BodyId> {
        let id = entry(&mut self.characters, *id);
        if id.is_none() {
            let unseen =
                if character.kind() == Kind::Walker { CHARACTERS | PLATFORMS } else { CHARACTERS };
            let responses = Responses::default().ignoring(unseen);
            let body =
                Body::actor(character.hitbox()).in_groups(CHARACTERS).with_responses(responses);
            *id = self.bodies.insert(body).ok();
        }
        *id
    }

    pub(super) fn remove_character(&mut self, character: usize) {
        if let Some(id) = self.characters.get_mut(character).and_then(Option::take) {
            self.bodies.remove(id);
        }
    }

    /// Moves all but the characters. With no `feel`, nothing falls.
    pub(super) fn step(&mut self, grid: &Grid, platforms: &[Platform], feel: Option<&Settings>) {
        self.bodies.set_top_down(feel.is_none());
        for platform in platforms.iter().skip(self.platforms.len()) {
            let kind = if platform.one_way { Tile::ONE_WAY } else { Tile::SOLID };
            self.platforms.extend(
                self.bodies.insert(Body::fixed(platform.aabb).with_kind(kind).in_groups(PLATFORMS)),
            );
        }
        let lifts = self
            .placed
            .iter()
            .flatten()
            .filter(|placed| placed.is_driven)
            .map(|placed| (placed.id, placed.motion));
        let rafts =
            self.platforms.iter().zip(platforms).map(|(&id, platform)| (id, platform.motion));
        // One that has reached the limits stays there.
        let can_go = |&(id, motion): &(BodyId, Vec2)| {
            let next = self.bodies.get(id).map(|body| body.aabb.center + motion);
            next.is_some_and(|next| next.x.abs().max(next.y.abs()) <= MAX_COORDINATE)
        };
        self.moves.extend(lifts.chain(rafts).filter(can_go));
        _ = self.bodies.drive(grid, self.moves.drain(..));

        for placed in self.placed.iter_mut().flatten() {
            if !placed.is_driven {
                let speed =
                    feel.map(|feel| (placed.fall_speed + feel.gravity).min(feel.max_fall_speed));
                let delta = placed.motion + Vec2::new(0.0, speed.unwrap_or(0.0));
                let walked = self.bodies.walk(grid, placed.id, delta);
                let is_falling = walked.is_ok_and(|walked| walked.vertical.is_none());
                placed.fall_speed = speed.filter(|_| is_falling).unwrap_or(0.0);
            }
            placed.turns.tick(&mut placed.motion);
        }
    }
}

/// A place in a list that grows to have it.
fn entry<T>(list: &mut Vec<Option<T>>, place: usize) -> &mut Option<T> {
    if list.len() <= place {
        list.resize_with(place + 1, || None);
    }
    &mut list[place]
}
