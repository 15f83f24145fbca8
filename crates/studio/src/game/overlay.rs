//! What the solver sees, as marks that can each be switched off.

use std::collections::HashSet;

use super::Game;
use crate::draw::{Figure, Ink, Mark, actors};

/// For how many ticks a shot's path stays on the screen.
const FADE_TICKS: usize = 75;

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

    /// The part that one of the player's own marks belongs to. A mark of no part always shows.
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

/// The parts of the overlay that are on. At first they all are.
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
            self.hidden.remove(&overlay);
        } else {
            self.hidden.insert(overlay);
        }
    }
}

impl Game {
    /// The marks for the player and all that it senses, the other characters, the bodies, and the
    /// latest shots.
    pub fn marks(&self, shown: &Shown) -> Vec<Mark> {
        let (simulation, player) = (&self.simulation, self.player());
        let mut marks = Vec::new();
        if shown.has(Overlay::Occupied) {
            let layout = simulation.grid().layout();
            let point = actors::point(simulation, &player) + self.smoothing();
            if let Some(cell) = layout.cell_at(point) {
                marks.push(Ink::OCCUPIED.mark(Figure::Frame(layout.cell_bounds(cell))));
            }
        }
        if shown.has(Overlay::Entities) {
            marks.extend(actors::things(simulation));
        }
        marks.extend(actors::bodies(simulation));
        for other in simulation.actors().filter(|actor| actor.id != player.id) {
            marks.extend(actors::portrait(simulation, &other));
        }
        if shown.has(Overlay::Shots) {
            self.add_fading_shots(&mut marks);
        }

        let mut players_marks = actors::portrait(simulation, &player);
        players_marks.extend(actors::hitbox_and_position(simulation, &player));
        players_marks.extend(actors::senses(simulation, &player));
        for mark in players_marks {
            if Overlay::of(mark.ink()).is_none_or(|overlay| shown.has(overlay)) {
                marks.push(self.smoothed(mark));
            }
        }
        marks
    }

    /// Adds the shots and hits of the latest ticks. The older they are, the fainter.
    fn add_fading_shots(&self, marks: &mut Vec<Mark>) {
        for (age, moment) in self.history.iter().rev().take(FADE_TICKS).enumerate() {
            for mut mark in moment.shot_marks.iter().cloned() {
                let alpha = &mut mark.color[3];
                *alpha = (usize::from(*alpha) * (FADE_TICKS - age) / FADE_TICKS) as u8;
                marks.push(mark);
            }
        }
    }

    /// Moves one of the player's marks to where the player is drawn between two ticks.
    fn smoothed(&self, mark: Mark) -> Mark {
        match mark.figure {
            // The far end of a hook is in a wall, and stays there.
            Figure::Line([from, tip]) if mark.ink() == Ink::HOOK => {
                Ink::HOOK.mark(Figure::Line([from + self.smoothing(), tip]))
            }
            _ => mark.map(|point| point + self.smoothing()),
        }
    }
}
