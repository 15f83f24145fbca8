//! What the solver sees, as marks that can each be switched off.

use std::collections::HashSet;

use tilehit_characters::Event;
use tilehit_characters::simulation::{Actor, Character, Simulation};
use tilehit_characters::tee::{self, Tune};

use super::Game;
use crate::draw::{Figure, Ink, Mark, actors, marks};

/// For how many ticks a shot's path stays on the screen.
const FLASH_TICKS: usize = 75;

/// A part of the overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "`ALL` has a label for each")]
pub enum Overlay {
    Art,
    Collision,
    Entities,
    Occupied,
    Hitbox,
    Probes,
    Velocity,
    Contacts,
    Shots,
    Findings,
    Keys,
    Grid,
    Edges,
}

impl Overlay {
    /// Every part, with its label.
    pub const ALL: [(Self, &str); 13] = [
        (Self::Art, "Art"),
        (Self::Collision, "Collision"),
        (Self::Edges, "Only edges over art"),
        (Self::Entities, "Entities"),
        (Self::Grid, "Grid lines, to edit"),
        (Self::Occupied, "Occupied tile"),
        (Self::Hitbox, "Hitbox and position"),
        (Self::Probes, "Ground probes"),
        (Self::Velocity, "Velocity"),
        (Self::Contacts, "Contacts and normals"),
        (Self::Shots, "Hook and shot paths"),
        (Self::Findings, "Findings of check"),
        (Self::Keys, "Keys"),
    ];

    /// The part that one of the player's own marks belongs to. `None` for what always shows.
    fn of(ink: Ink) -> Option<Self> {
        match ink {
            Ink::HITBOX | Ink::POSITION => Some(Self::Hitbox),
            Ink::PROBE => Some(Self::Probes),
            Ink::VELOCITY => Some(Self::Velocity),
            Ink::NORMAL | Ink::HIT => Some(Self::Contacts),
            Ink::HOOK => Some(Self::Shots),
            _ => None,
        }
    }
}

/// The parts of the overlay that are on. At first, all.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    hidden: HashSet<Overlay>,
}

impl Shown {
    /// Whether a part is on.
    pub fn has(&self, overlay: Overlay) -> bool {
        !self.hidden.contains(&overlay)
    }

    /// Switches a part on or off.
    pub fn set(&mut self, overlay: Overlay, is_on: bool) {
        if is_on {
            self.hidden.remove(&overlay)
        } else {
            self.hidden.insert(overlay)
        };
    }
}

impl Game {
    /// The player and all that it senses, with the latest shots fading out.
    pub fn marks(&self, shown: &Shown) -> Vec<Mark> {
        let (simulation, player, layout) =
            (&self.simulation, self.player(), self.simulation.grid().layout());
        let occupied = layout
            .cell_at(actors::point(simulation, &player) + self.smoothing())
            .filter(|_| shown.has(Overlay::Occupied));
        let mut marks: Vec<_> = occupied
            .map(|cell| Ink::OCCUPIED.mark(Figure::Frame(layout.cell_bounds(cell))))
            .into_iter()
            .collect();
        marks.extend(actors::things(simulation).filter(|_| shown.has(Overlay::Entities)));
        marks.extend(actors::bodies(simulation));
        let others = simulation.actors().filter(|actor| actor.id != player.id);
        marks.extend(others.flat_map(|actor| actors::portrait(simulation, &actor)));

        for (age, moment) in self
            .history
            .iter()
            .rev()
            .take(FLASH_TICKS)
            .enumerate()
            .filter(|_| shown.has(Overlay::Shots))
        {
            marks.extend(moment.flashes.iter().map(|&(mut mark)| {
                mark.ink.color[3] =
                    (usize::from(mark.ink.color[3]) * (FLASH_TICKS - age) / FLASH_TICKS) as u8;
                mark
            }));
        }

        // The portrait takes the place of the plain sprite.
        let figure = actors::figure(simulation, &player).skip(1);
        let own = actors::portrait(simulation, &player)
            .into_iter()
            .chain(figure)
            .chain(actors::senses(simulation, &player));
        let smoothed = |mark: Mark| match mark.figure {
            // The far end of a hook is in a wall, and stays there.
            Figure::Line(from, tip) if mark.ink == Ink::HOOK => {
                Ink::HOOK.mark(Figure::Line(from + self.smoothing(), tip))
            }
            _ => mark.map(|point| point + self.smoothing()),
        };
        marks.extend(
            own.filter(|mark| Overlay::of(mark.ink).is_none_or(|overlay| shown.has(overlay)))
                .map(smoothed),
        );
        marks
    }
}

/// If a tee's hook met a wall in the last tick, the hit and the sample before it.
pub(super) fn hook_hit(simulation: &Simulation, before: &Actor, after: &Actor) -> Vec<Mark> {
    let (Character::Tee(before), Character::Tee(after)) = (before.character, after.character)
    else {
        return Vec::new();
    };
    let (tip, direction) =
        match after.input().filter(|_| after.events.contains(Event::HookLaunched)) {
            Some(input) => {
                (before.position + input.aim_direction() * tee::SIZE * 1.5, input.aim_direction())
            }
            None => (before.hook.tip, before.hook.direction),
        };
    let has_hit =
        after.events.contains(Event::HookAttached) || after.events.contains(Event::HookBounced);
    let map = simulation.tee_grid().classic(simulation.rules().classic()).ok().filter(|_| has_hit);
    let hit = map.and_then(|map| {
        map.intersect_line(tip, tip + direction * simulation.setting(Tune::HookFireSpeed.into()))
    });
    hit.into_iter()
        .flat_map(marks::line_hit)
        .map(|mark| mark.map(|point| simulation.tee_to_level(point)))
        .collect()
}
