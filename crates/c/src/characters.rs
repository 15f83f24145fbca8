//! The platformer and the top-down walker.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tilehit::Aabb;
use tilehit_characters::platformer::Platformer;
use tilehit_characters::walker::Walker;
use tilehit_characters::{Input, Report};

use crate::TilehitVec2;
use crate::bodies::{TilehitBodies, TilehitBodyId, bits_of, id_of};
use crate::buffers::text;
use crate::grid::{TILEHIT_TAG_0, TilehitGrid, TilehitTile, tiles};
use crate::status::{TilehitStatus, answer, given, guard, owned};
use crate::sweep::TilehitBox;

/// An event: a platformer came down on the ground.
pub const TILEHIT_LANDED: u32 = 512;
/// An event: a driven body left it no room.
pub const TILEHIT_CRUSHED: u32 = 1024;
/// An event: it began the step in something solid, and was moved out.
pub const TILEHIT_PUSHED_OUT: u32 = 2048;
/// An event: it is in something solid, with no room near.
pub const TILEHIT_STUCK: u32 = 4096;
/// An event: a platformer's jump was off a wall.
pub const TILEHIT_WALL_JUMPED: u32 = 8192;

/// A character that runs, jumps, climbs and swims.
#[derive(Debug)]
pub struct TilehitPlatformer(Platformer);

/// A character that is seen from above.
#[derive(Debug)]
pub struct TilehitWalker(Walker);

/// What a platformer's player holds.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitControls {
    /// From -1 to 1 on each axis. Up and down climb, and down drops through a ledge.
    pub stick: TilehitVec2,
    /// The jump key.
    pub jump: bool,
}

/// A character after a step.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitStep {
    /// Its hitbox.
    pub aabb: TilehitBox,
    /// In pixels a tick.
    pub velocity: TilehitVec2,
    /// Such as TILEHIT_JUMPED and TILEHIT_TOUCHED_DEATH, added up.
    pub events: u32,
    /// The tags of what it passed through.
    pub tags: TilehitTile,
    /// The body that it stands on, or 0.
    pub ground: TilehitBodyId,
    /// It stands on something.
    pub is_grounded: bool,
    /// The input was NaN or beyond the limits, so nothing moved.
    pub refused: bool,
}

impl TilehitStep {
    fn of(aabb: Aabb, velocity: tilehit::Vec2, report: &Report) -> Self {
        Self {
            aabb: aabb.into(),
            velocity: velocity.into(),
            events: report.events.bits(),
            tags: u32::from(report.tags.bits()) * TILEHIT_TAG_0,
            ground: bits_of(report.ground.and_then(|ground| ground.body)),
            is_grounded: report.ground.is_some(),
            refused: report.refused,
        }
    }
}

/// Makes a platformer with its centre at a position, and settings that suit a tile size.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_platformer_new(
    position: TilehitVec2,
    tile_size: TilehitVec2,
    platformer: Option<&mut MaybeUninit<*mut TilehitPlatformer>>,
) -> TilehitStatus {
    answer(platformer, || Ok(owned(TilehitPlatformer(Platformer::new(position, tile_size)))))
}

/// Frees a platformer. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_platformer_free(platformer: Option<Box<TilehitPlatformer>>) {
    drop(platformer);
}

/// Makes a copy, for rollback.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_platformer_clone(
    platformer: Option<&TilehitPlatformer>,
    copy: Option<&mut MaybeUninit<*mut TilehitPlatformer>>,
) -> TilehitStatus {
    answer(copy, || Ok(owned(TilehitPlatformer(given(platformer, "the platformer")?.0))))
}

/// Changes a setting, such as "jump_speed" or "width".
///
/// # Safety
///
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_platformer_set(
    platformer: Option<&mut TilehitPlatformer>,
    name: *const c_char,
    value: f32,
) -> TilehitStatus {
    guard(|| {
        // SAFETY: the caller vouches for the string.
        let name = unsafe { text(name, "the name") }?;
        Ok(given(platformer, "the platformer")?.0.settings.set_by_name(name, value)?)
    })
}

/// Puts it somewhere else, at rest.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_platformer_teleport(
    platformer: Option<&mut TilehitPlatformer>,
    position: TilehitVec2,
) -> TilehitStatus {
    guard(|| {
        given(platformer, "the platformer")?.0.teleport(position);
        Ok(())
    })
}

/// Throws it, as a spring or a hit does.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_platformer_launch(
    platformer: Option<&mut TilehitPlatformer>,
    velocity: TilehitVec2,
) -> TilehitStatus {
    guard(|| {
        given(platformer, "the platformer")?.0.launch(velocity);
        Ok(())
    })
}

/// Advances it by one tick. `bodies` may be null; otherwise `own` is its actor among them.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_platformer_step(
    platformer: Option<&mut TilehitPlatformer>,
    grid: Option<&TilehitGrid>,
    bodies: Option<&mut TilehitBodies>,
    own: TilehitBodyId,
    controls: TilehitControls,
    step: Option<&mut MaybeUninit<TilehitStep>>,
) -> TilehitStatus {
    answer(step, || {
        let (platformer, grid) = (&mut given(platformer, "the platformer")?.0, tiles(grid)?);
        let input = Input::NONE.with_stick(controls.stick).with_jump(controls.jump);
        let report = match bodies {
            Some(bodies) => platformer.step_among(grid, &mut bodies.0, id_of(own)?, input)?,
            None => platformer.step(grid, input, &[]),
        };
        Ok(TilehitStep::of(platformer.hitbox(), platformer.velocity, &report))
    })
}

/// Makes a walker. It slips round a corner that it misses by up to `corner_rounding` pixels.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_walker_new(
    hitbox: TilehitBox,
    corner_rounding: f32,
    walker: Option<&mut MaybeUninit<*mut TilehitWalker>>,
) -> TilehitStatus {
    answer(walker, || {
        let mut new = Walker::from_hitbox(hitbox.into());
        new.corner_rounding = corner_rounding;
        Ok(owned(TilehitWalker(new)))
    })
}

/// Frees a walker. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_walker_free(walker: Option<Box<TilehitWalker>>) {
    drop(walker);
}

/// Moves it. `bodies` may be null; otherwise `own` is its actor among them.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_walker_step(
    walker: Option<&mut TilehitWalker>,
    grid: Option<&TilehitGrid>,
    bodies: Option<&mut TilehitBodies>,
    own: TilehitBodyId,
    delta: TilehitVec2,
    step: Option<&mut MaybeUninit<TilehitStep>>,
) -> TilehitStatus {
    answer(step, || {
        let (walker, grid) = (&mut given(walker, "the walker")?.0, tiles(grid)?);
        let start = walker.hitbox().center;
        let report = match bodies {
            Some(bodies) => walker.step_among(grid, &mut bodies.0, id_of(own)?, delta)?,
            None => walker.step(grid, delta),
        };
        Ok(TilehitStep::of(walker.hitbox(), walker.hitbox().center - start, &report))
    })
}
