//! A platformer with random keys, and what those keys let it fall through.

use tilehit::bodies::BodyId;
use tilehit::{Aabb, Grid, Vec2};
use tilehit_characters::platformer::{Platformer, State};
use tilehit_characters::{Input, Report};

use super::is_over;

pub struct Player {
    pub hero: Platformer,
    pub keys: Input,
    ticks_since_jump_press: u32,
    /// The hero has been put somewhere, and may be on the ground without knowing it yet.
    pub is_just_placed: bool,
    /// The keys of the latest step asked for a drop through what is one-way.
    pub is_dropping: bool,
    /// The latest step has left the hero climbing down, with more of its ladder below.
    pub is_mid_ladder: bool,
    /// The body or platform that the hero stood on after its latest step.
    ground: Option<BodyId>,
    /// A lift that the hero has dropped from, until the hero has passed it or has landed on another.
    dropped_from: Option<BodyId>,
    /// The indices of the lifts that have been level with that lift ever since the drop began.
    raft: Vec<usize>,
    /// The boxes of the hero and of the lifts after the hero's latest step, unless it has been placed.
    pub last_seen: Option<(Aabb, Vec<Aabb>)>,
    /// The hero's centre at each contact of its latest step.
    pub bends: Vec<Vec2>,
}

impl Player {
    pub fn new(hero: Platformer) -> Self {
        Self {
            hero,
            keys: Input::NONE,
            ticks_since_jump_press: u32::MAX,
            is_just_placed: true,
            is_dropping: false,
            is_mid_ladder: false,
            ground: None,
            dropped_from: None,
            raft: Vec::new(),
            last_seen: None,
            bends: Vec::new(),
        }
    }

    pub fn teleport(&mut self, center: Vec2) {
        self.hero.teleport(center);
        self.is_just_placed = true;
        self.ground = None;
        self.last_seen = None;
    }

    /// Sets the keys for the next step.
    pub fn hold(&mut self, keys: Input) {
        // Down and jump that are pressed together in a dash are a drop, if down is held to its end.
        let is_drop_kept = self.hero.state() == State::Dash && keys.vertical > 0;
        if keys.jump && !self.keys.jump {
            self.ticks_since_jump_press = 0;
        } else if !is_drop_kept {
            self.ticks_since_jump_press = self.ticks_since_jump_press.saturating_add(1);
        }
        self.keys = keys;
        let settings = self.hero.settings;
        let jumps_from_ground = self.ticks_since_jump_press <= settings.jump_buffer_ticks
            && (self.hero.is_grounded() || self.is_just_placed);
        self.is_dropping = keys.vertical > 0 && (!settings.drops_with_jump || jumps_from_ground);
        self.is_just_placed = false;
    }

    /// Follows up on a step. `lifts` are the boxes of the lifts or the platforms, by their indices.
    pub fn note_step(&mut self, grid: &Grid, report: &Report, lifts: &[Aabb]) {
        let has_left_ground = !self.hero.is_grounded();
        let hitbox = self.hero.hitbox();
        // A climber that has gone down into its lift has dropped from it too.
        if has_left_ground
            && let Some(&lift) = self.ground.and_then(|id| lifts.get(id.index()))
            && (self.is_dropping || (self.keys.vertical > 0 && lift.overlaps(hitbox)))
        {
            self.dropped_from = self.ground;
            self.raft = (0..lifts.len()).collect();
        }
        let is_beside = |lift: Aabb| lift.overlaps(hitbox.at([lift.center.x, hitbox.center.y]));
        match self.dropped_from.map(|id| lifts[id.index()]) {
            Some(plank) if has_left_ground && is_beside(plank) => {
                self.raft.retain(|&index| are_level(grid, plank, lifts[index]));
            }
            _ => self.dropped_from = None,
        }
        self.ground = report.ground.and_then(|ground| ground.body);
        self.last_seen = Some((hitbox, lifts.to_vec()));
    }

    /// Whether the latest step met something beside a ledge, and slid back under that ledge from there.
    pub fn has_slid_round(&self, ledge: Aabb) -> bool {
        self.bends.iter().any(|&bend| !is_over([self.hero.hitbox().at(bend), ledge], 0.0))
    }

    /// Whether the hero may sink through the one-way lift with some index: the one that it has dropped
    /// from, or another plank of the same raft.
    pub fn may_pass(&self, grid: &Grid, index: usize, lifts: &[Aabb]) -> bool {
        let is_still_level = |id: BodyId| are_level(grid, lifts[id.index()], lifts[index]);
        self.is_dropping
            || (self.raft.contains(&index) && self.dropped_from.is_some_and(is_still_level))
    }
}

fn are_level(grid: &Grid, a: Aabb, b: Aabb) -> bool {
    (a.min().y - b.min().y).abs() <= grid.layout().tile_size().y / 128.0
}
