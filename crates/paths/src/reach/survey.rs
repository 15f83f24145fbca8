//! The search from the spawn through all that a platformer can get to.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashMap;
use tilehit::Aabb;
use tilehit::bodies::Bodies;
use tilehit_characters::platformer::Platformer;

use super::budget::{Budget, OutOfSteps};
use super::explorer::{Explorer, Found, Purpose, Trail, Verdict};
use super::states::{Class, Grain, Patch, is_resting};

/// The distance of a node from which no move was seen to lead home.
pub(super) const FAR: u32 = u32::MAX / 2;

/// All that the search from the spawn has met.
pub(super) struct Survey {
    pub(super) explorer: Explorer,
    pub(super) notes: Notes,
    /// For each node, the number of moves from class to class that lead home. A move into a class goes on
    /// from another state than the one that it came to, so this is a guide and no proof.
    distances: Vec<u32>,
}

/// A patch where the platformer can stand still.
pub(super) struct Place {
    pub(super) node: u32,
    pub(super) hero: Platformer,
}

/// One way of touching a target.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) trail: Trail,
    pub(super) class: Class,
}

#[derive(Default)]
pub(super) struct Notes {
    /// In the order in which they were found.
    pub(super) places: Vec<Place>,
    pub(super) place_of_patch: HashMap<Patch, usize>,
    /// For each target.
    pub(super) touches: Vec<Vec<Touch>>,
    moves: Vec<[u32; 2]>,
    nodes_at_home: Vec<u32>,
}

struct Surveying<'a> {
    notes: &'a mut Notes,
    grain: Grain,
    targets: &'a Bodies,
    home: Option<Aabb>,
}

pub(super) fn is_at(home: Option<Aabb>, hero: &Platformer) -> bool {
    hero.is_grounded() && home.is_some_and(|home| home.overlaps(hero.hitbox()))
}

impl Purpose for Surveying<'_> {
    #[inline]
    fn is_done_at(&mut self, hero: &Platformer, trail: Trail) -> bool {
        let hitbox = hero.hitbox();
        for id in self.targets.overlapping(hitbox) {
            // A body of no size is a float wide, and a target of no size is not.
            if self.targets.get(id).is_some_and(|target| !target.aabb.overlaps(hitbox)) {
                continue;
            }
            let touches = &mut self.notes.touches[id.index()];
            if touches.last().is_none_or(|last| last.trail.node != trail.node) {
                touches.push(Touch { trail, class: self.grain.class_of(hero) });
            }
        }
        false
    }

    fn rank(&mut self, found: Found, _: &mut Budget) -> Result<Verdict, OutOfSteps> {
        let notes = &mut *self.notes;
        if is_at(self.home, found.hero) {
            notes.nodes_at_home.push(found.node);
        }
        if is_resting(found.hero) && !notes.place_of_patch.contains_key(&found.class.patch) {
            notes.place_of_patch.insert(found.class.patch, notes.places.len());
            notes.places.push(Place { node: found.node, hero: *found.hero });
        }
        // The earliest state goes first, so that the proofs are short.
        Ok(Verdict::Rank(found.inherited_rank))
    }

    #[inline]
    fn note_move(&mut self, from: u32, to: u32) {
        self.notes.moves.push([to, from]);
    }
}

impl Survey {
    /// Searches until there is nothing left to try, which the flag tells, or until the steps are spent.
    pub(super) fn of(
        hero: &Platformer,
        grain: Grain,
        targets: &Bodies,
        home: Option<Aabb>,
        budget: &mut Budget,
    ) -> (Self, bool) {
        let mut explorer = Explorer::new(grain);
        let mut notes = Notes { touches: vec![Vec::new(); targets.len()], ..Notes::default() };
        explorer.start_from(hero, 0);
        let is_whole = explorer
            .run(budget, &mut Surveying { notes: &mut notes, grain, targets, home })
            .is_ok();
        let distances = distances_home(&mut notes, explorer.node_count());
        (Self { explorer, notes, distances }, is_whole)
    }

    pub(super) fn distance_of_node(&self, node: u32) -> u32 {
        self.distances[node as usize]
    }

    /// `None` for a class that the survey hasn't met.
    pub(super) fn distance_of(&self, class: Class) -> Option<u32> {
        Some(self.distance_of_node(*self.explorer.nodes.get(&class)?))
    }
}

/// A breadth-first search from home, against the direction of the moves.
fn distances_home(notes: &mut Notes, node_count: usize) -> Vec<u32> {
    let moves = core::mem::take(&mut notes.moves);
    // The moves into node `n` come to lie from `starts[n]` up to `starts[n + 1]`.
    let mut starts = vec![0; node_count + 1];
    for &[to, _] in &moves {
        starts[to as usize] += 1;
    }
    for node in 0..node_count {
        starts[node + 1] += starts[node];
    }
    let mut sources = vec![0; moves.len()];
    for [to, from] in moves {
        starts[to as usize] -= 1;
        sources[starts[to as usize]] = from;
    }

    let mut distances = vec![FAR; node_count];
    let mut queue = core::mem::take(&mut notes.nodes_at_home);
    for &node in &queue {
        distances[node as usize] = 0;
    }
    let mut next = 0;
    while let Some(&node) = queue.get(next) {
        next += 1;
        for &from in &sources[starts[node as usize]..starts[node as usize + 1]] {
            if distances[from as usize] == FAR {
                distances[from as usize] = distances[node as usize] + 1;
                queue.push(from);
            }
        }
    }
    distances
}
