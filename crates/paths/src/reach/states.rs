//! Which states of a platformer count as the same, and which keys are worth trying in one.

use tilehit::{Grid, Vec2};
use tilehit_characters::Input;
use tilehit_characters::internal::jump_state;
use tilehit_characters::platformer::{Platformer, Settings, State};

use crate::plane::Rect;

/// A square of the level that is small beside the platformer.
pub(super) type Patch = [i32; 2];

/// A class of similar states. A search goes on from only the first state of each class that it meets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Class {
    pub(super) patch: Patch,
    motion: u32,
}

/// Sorts states into classes.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    patches_a_pixel: Vec2,
    /// For each axis, how many classes one pixel a tick of speed spans.
    classes_a_speed: Vec2,
}

impl Grain {
    /// `fineness` is how many patches lie side by side in the platformer's box.
    pub(super) fn new(settings: &Settings, tile: Vec2, fineness: f32) -> Self {
        let patches = |size: f32, tile: f32| fineness / size.clamp(tile / 4.0, tile * 2.0);
        let classes = |count: f32, speed: f32, tile: f32| count / speed.max(tile / 256.0);
        Self {
            patches_a_pixel: Vec2::new(
                patches(settings.size.x, tile.x),
                patches(settings.size.y, tile.y),
            ),
            classes_a_speed: Vec2::new(
                classes(fineness / 2.0 + 0.25, settings.run_speed, tile.x),
                classes(fineness, settings.jump_speed, tile.y),
            ),
        }
    }

    #[inline]
    pub(super) fn patch_of(&self, position: Vec2) -> Patch {
        let patch = |coordinate: f32, scale: f32| libm::floorf(coordinate * scale) as i32;
        [patch(position.x, self.patches_a_pixel.x), patch(position.y, self.patches_a_pixel.y)]
    }

    #[inline]
    pub(super) fn class_of(&self, hero: &Platformer) -> Class {
        let (jump, Vec2 { x: run, y: fall }) = (jump_state(hero), hero.velocity);
        let mut run_class = (run * self.classes_a_speed.x + 0.5_f32.copysign(run)) as i32;
        if hero.is_grounded() && run != 0.0 {
            // Standing still and running at full speed are classes of their own: the one is a place, and the
            // other is what the longest jumps need.
            run_class =
                run.signum() as i32 * if run.abs() >= hero.settings.run_speed { 2 } else { 1 };
        }
        // How fast a platformer rises says how high it gets. How fast it falls matters less.
        let fall_class = match fall < 0.0 {
            true => (fall * self.classes_a_speed.y) as i32 - 1,
            false => (fall * self.classes_a_speed.y / 2.0) as i32,
        };
        let can_jump = can_jump(hero);
        let mut motion = 0;
        for (value, bits) in [
            (run_class.clamp(-15, 15) as u32, 5),
            (fall_class.clamp(-63, 63) as u32, 7),
            (if hero.is_grounded() { 0 } else { jump.coyote_ticks.min(31) }, 5),
            (jump.air_jumps.min(31), 5),
            (if has_wall_moves(&hero.settings) { hero.wall_side() as u32 } else { 0 }, 2),
            (u32::from(jump.was_held && can_jump), 1),
            (jump.is_jumping.into(), 1),
            (jump.is_locked.into(), 1),
            (hero.is_grounded().into(), 1),
            (hero.is_climbing().into(), 1),
            (u32::from(hero.state() == State::Hang), 1),
        ] {
            motion = motion << bits | value & ((1 << bits) - 1);
        }
        Class { patch: self.patch_of(hero.position), motion }
    }
}

fn has_wall_moves(settings: &Settings) -> bool {
    settings.wall_jump != Vec2::ZERO || settings.wall_slide_speed > 0.0 || settings.ledge_grab
}

/// Whether a new press of the jump key would do anything.
#[inline]
fn can_jump(hero: &Platformer) -> bool {
    let jump = jump_state(hero);
    has_footing(hero)
        || jump.coyote_ticks > 0
        || jump.air_jumps > 0
        || (hero.wall_side() != 0 && hero.settings.wall_jump != Vec2::ZERO)
}

#[inline]
pub(super) fn has_footing(hero: &Platformer) -> bool {
    hero.is_grounded() || matches!(hero.state(), State::Climb | State::Swim | State::Hang)
}

/// Whether the platformer stands still on the ground.
pub(super) fn is_resting(hero: &Platformer) -> bool {
    hero.is_grounded() && hero.velocity == Vec2::ZERO
}

/// The combinations of keys that can have different effects in a state.
pub(super) fn keys_to_try(grid: &Grid, hero: &Platformer) -> impl Iterator<Item = Input> + use<> {
    let jump = jump_state(hero);
    let may_jump = jump.is_jumping || (!jump.was_held && can_jump(hero));
    let is_near_ladder_or_water = is_near_ladder_or_water(grid, hero);
    let may_drop = hero.is_grounded() || hero.state() == State::Hang;
    let down_needs_jump = hero.settings.drops_with_jump && hero.is_grounded();
    let jump_and_vertical = [
        (true, 0, may_jump),
        (false, 0, true),
        (false, -1, is_near_ladder_or_water),
        (false, 1, is_near_ladder_or_water || may_drop),
        (true, 1, may_jump && down_needs_jump),
    ];
    let wanted = jump_and_vertical.into_iter().filter(|&(.., is_wanted)| is_wanted);
    wanted.flat_map(|(jump, vertical, _)| {
        [1, -1, 0]
            .map(|side| Input::NONE.with_direction(side).with_jump(jump).with_vertical(vertical))
    })
}

fn is_near_ladder_or_water(grid: &Grid, hero: &Platformer) -> bool {
    let (tags, hitbox) = (hero.settings.ladders | hero.settings.water, hero.hitbox());
    if !tilehit::internal::possible_tags(&grid.into()).intersects(tags) {
        return false;
    }
    let [columns, mut rows] = Rect::of(hitbox).cells(grid.layout());
    let has_tag = |cell| grid.tile(cell).tags().intersects(tags);
    let mut is_near = rows.any(|row| columns.clone().any(|column| has_tag([column, row])));
    grid.for_each_outline_near(hitbox, |_, outline| {
        is_near |= outline.kind().tags().intersects(tags)
    });
    is_near
}
