//! Tries every useful key from state after state, and remembers how it got to each.

use alloc::vec::Vec;
use core::iter::repeat_n;

use hashbrown::HashMap;
use tilehit_characters::Input;
use tilehit_characters::internal::jump_state;
use tilehit_characters::platformer::Platformer;

use super::budget::{Budget, OutOfSteps};
use super::states::{Class, Grain, has_footing, keys_to_try};
use crate::open_list::OpenList;

/// Keys are held for at most this long in one go. Sinking through one patch of water can take dozens of ticks.
const MAX_TICKS: u16 = 600;

/// How a state was come to: by holding some keys for some ticks, from a node.
#[derive(Clone, Copy)]
pub(super) struct Trail {
    /// For a start, the node itself. Its `ticks` are 0.
    pub(super) node: u32,
    ticks: u16,
    direction: i8,
    vertical: i8,
    jump: bool,
}

/// What a search is for.
pub(super) trait Purpose {
    /// Called after each tick. Returns whether the search is done.
    fn is_done_at(&mut self, hero: &Platformer, trail: Trail) -> bool;

    /// Called for the first state of each class. The search goes on from the state with the lowest rank.
    fn rank(&mut self, found: Found, budget: &mut Budget) -> Result<Verdict, OutOfSteps>;

    /// Called when keys have led from one node's class into another's.
    fn note_move(&mut self, _from: u32, _to: u32) {}
}

/// The first state of a class.
pub(super) struct Found<'a> {
    pub(super) hero: &'a Platformer,
    pub(super) class: Class,
    pub(super) node: u32,
    /// The rank of the state that the search was going on from, plus the ticks since.
    pub(super) inherited_rank: u32,
}

pub(super) enum Verdict {
    Rank(u32),
    Useless,
    Done,
}

pub(super) struct Explorer {
    pub(super) grain: Grain,
    /// The node of each class that has been met.
    pub(super) nodes: HashMap<Class, u32>,
    trails: Vec<Trail>,
    /// The ranks of the states to go on from, with their places in `waiting`.
    open: OpenList<(u32, u32)>,
    waiting: Vec<Platformer>,
    free_places: Vec<u32>,
}

impl Explorer {
    pub(super) fn new(grain: Grain) -> Self {
        Self {
            grain,
            nodes: HashMap::new(),
            trails: Vec::new(),
            open: OpenList::default(),
            waiting: Vec::new(),
            free_places: Vec::new(),
        }
    }

    /// Adds a state to start from.
    pub(super) fn start_from(&mut self, hero: &Platformer, rank: u32) {
        let node = self.trails.len() as u32;
        self.trails.push(Trail { node, ticks: 0, direction: 0, vertical: 0, jump: false });
        self.wait(hero, node, rank);
    }

    pub(super) fn node_count(&self) -> usize {
        self.trails.len()
    }

    pub(super) fn trail_to(&self, node: u32) -> Trail {
        self.trails[node as usize]
    }

    /// The keys of each tick from the start that a trail comes from.
    pub(super) fn inputs_of(&self, mut trail: Trail) -> Vec<Input> {
        let mut inputs = Vec::new();
        while trail.ticks > 0 {
            let keys = Input::NONE.with_direction(trail.direction.into()).with_jump(trail.jump);
            inputs.extend(repeat_n(keys.with_vertical(trail.vertical.into()), trail.ticks.into()));
            trail = self.trails[trail.node as usize];
        }
        inputs.reverse();
        inputs
    }

    /// Searches until the purpose is served, and returns the trail that served it. `None` if there is nothing
    /// left to try.
    pub(super) fn run(
        &mut self,
        budget: &mut Budget,
        purpose: &mut impl Purpose,
    ) -> Result<Option<Trail>, OutOfSteps> {
        while let Some(((rank, node), place)) = self.open.pop() {
            let hero = self.waiting[place as usize];
            self.free_places.push(place);
            for keys in keys_to_try(budget.grid(), &hero) {
                if let Some(trail) = self.hold(budget, purpose, hero, keys, [node, rank])? {
                    return Ok(Some(trail));
                }
            }
        }
        Ok(None)
    }

    /// Holds some keys from a node's state until that leads into another class.
    fn hold(
        &mut self,
        budget: &mut Budget,
        purpose: &mut impl Purpose,
        mut hero: Platformer,
        keys: Input,
        [node, rank]: [u32; 2],
    ) -> Result<Option<Trail>, OutOfSteps> {
        // Stopping at a known class can lose a little each time, which the longest and the highest jumps can't
        // spare. So a jump is followed to its end, whatever classes it passes.
        let is_take_off = keys.jump && !jump_state(&hero).was_held && !hero.is_swimming();
        let is_whole_jump =
            is_take_off && (has_footing(&hero) || jump_state(&hero).coyote_ticks > 0);
        let (direction, vertical) = (keys.direction as i8, keys.vertical as i8);
        let (mut class, mut last_node) = (self.grain.class_of(&hero), node);
        for ticks in 1..=MAX_TICKS {
            let before = (hero.position, hero.velocity);
            if !budget.step(&mut hero, keys)? {
                break;
            }
            let trail = Trail { node, ticks, direction, vertical, jump: keys.jump };
            if purpose.is_done_at(&hero, trail) {
                return Ok(Some(trail));
            }
            let last_class = core::mem::replace(&mut class, self.grain.class_of(&hero));
            let is_first_step = ticks == 1 && self.trails[node as usize].ticks == 0;
            if class == last_class && !is_first_step {
                if before == (hero.position, hero.velocity) {
                    break;
                }
                continue;
            }
            let new_node = self.trails.len() as u32;
            let known_node = *self.nodes.entry(class).or_insert(new_node);
            purpose.note_move(core::mem::replace(&mut last_node, known_node), known_node);
            if known_node == new_node {
                self.trails.push(trail);
                let inherited_rank = rank.saturating_add(ticks.into());
                match purpose
                    .rank(Found { hero: &hero, class, node: new_node, inherited_rank }, budget)?
                {
                    Verdict::Rank(rank) => self.wait(&hero, new_node, rank),
                    Verdict::Useless => {}
                    Verdict::Done => return Ok(Some(trail)),
                }
            }
            if !is_whole_jump || has_footing(&hero) {
                break;
            }
        }
        Ok(None)
    }

    fn wait(&mut self, hero: &Platformer, node: u32, rank: u32) {
        let place = self.free_places.pop().unwrap_or(self.waiting.len() as u32);
        match self.waiting.get_mut(place as usize) {
            Some(slot) => *slot = *hero,
            None => self.waiting.push(*hero),
        }
        self.open.push((rank, node), place);
    }
}
