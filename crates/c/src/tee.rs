//! The world of tees, and their shots.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tilehit_characters::Input;
use tilehit_characters::tee::{NetTee, Tee, World};
use tilehit_characters::weapons::Shot;

use crate::TilehitVec2;
use crate::buffers::{room, text};
use crate::classic::{TILEHIT_RULES_06, TilehitLineHit, line_hit, rules_of, view};
use crate::grid::{TilehitGrid, tiles};
use crate::status::{Failure, TilehitStatus, answer, bad_argument, given, guard, owned};

/// An event: it jumped from the ground.
pub const TILEHIT_JUMPED: u32 = 1;
/// An event: it used its second jump.
pub const TILEHIT_AIR_JUMPED: u32 = 2;
/// An event: it fired its hook.
pub const TILEHIT_HOOK_LAUNCHED: u32 = 4;
/// An event: the hook grabbed a wall.
pub const TILEHIT_HOOK_ATTACHED: u32 = 8;
/// An event: the hook grabbed a tee.
pub const TILEHIT_HOOK_CAUGHT_TEE: u32 = 16;
/// An event: the hook bounced off a no-hook tile.
pub const TILEHIT_HOOK_BOUNCED: u32 = 32;
/// An event: the hook finished retracting.
pub const TILEHIT_HOOK_RETRACTED: u32 = 64;
/// An event: it is on a death tile.
pub const TILEHIT_TOUCHED_DEATH: u32 = 128;
/// An event: it is more than 200 tiles outside the map.
pub const TILEHIT_LEFT_WORLD: u32 = 256;

/// Up to 64 tees and their tuning.
#[derive(Debug)]
pub struct TilehitWorld(pub(crate) World);

/// The keys that a tee holds.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitInput {
    /// -1, 0 or 1.
    pub direction: i32,
    /// The aim, from the tee's centre: x and y.
    pub aim: [i32; 2],
    /// The jump key.
    pub jump: bool,
    /// The hook key.
    pub hook: bool,
}

impl From<TilehitInput> for Input {
    fn from(TilehitInput { direction, aim, jump, hook }: TilehitInput) -> Self {
        Self::NONE.with_direction(direction).with_aim(aim).with_jump(jump).with_hook(hook)
    }
}

/// A tee: the fields of 0.6's CNetObj_CharacterCore after its tick, in their order.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitTee {
    /// In pixels.
    pub position: [i32; 2],
    /// In 256ths of a pixel a tick.
    pub velocity: [i32; 2],
    /// In 256ths of a radian.
    pub angle: i32,
    /// -1, 0 or 1.
    pub direction: i32,
    /// 1 if the jump key is used, plus 2 if the second jump is spent.
    pub jump_bits: i32,
    /// The hooked tee's id, or -1.
    pub hooked_tee: i32,
    /// -1 retracted, 0 idle, 1 to 3 retracting, 4 flying, 5 grabbed.
    pub hook_state: i32,
    /// The ticks for which the hook has held on.
    pub hook_age: i32,
    /// In pixels.
    pub hook_tip: [i32; 2],
    /// In 256ths.
    pub hook_direction: [i32; 2],
}

/// Copies between two structs with the same fields.
macro_rules! convert_tee {
    ($from:expr => $type:ident) => {
        convert_tee!($from => $type: position velocity angle direction jump_bits hooked_tee hook_state hook_age hook_tip hook_direction)
    };
    ($from:expr => $type:ident: $($field:ident)*) => {{
        let from = $from;
        $type { $($field: from.$field),* }
    }};
}

#[cold]
pub(crate) fn no_tee(id: u32) -> Failure {
    bad_argument(format_args!("there is no tee {id}"))
}

#[inline(always)]
pub(crate) fn tee_in(world: Option<&TilehitWorld>, id: u32) -> Result<&Tee, Failure> {
    given(world, "the world")?.0.get(id as usize).ok_or_else(|| no_tee(id))
}

/// Makes a world with no tees and the default tuning.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_new(
    world: Option<&mut MaybeUninit<*mut TilehitWorld>>,
) -> TilehitStatus {
    answer(world, || Ok(owned(TilehitWorld(World::new()))))
}

/// The same, for the tee of TILEHIT_RULES_06 or TILEHIT_RULES_07.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_new_under(
    rules: u32,
    world: Option<&mut MaybeUninit<*mut TilehitWorld>>,
) -> TilehitStatus {
    answer(world, || Ok(owned(TilehitWorld(World::with_rules(rules_of(rules)?)))))
}

/// Frees a world. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_free(world: Option<Box<TilehitWorld>>) {
    drop(world);
}

/// Makes one world the same as another, for prediction and rollback.
///
/// # Safety
///
/// Both are null or valid. They may be the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_world_copy(
    to: *mut TilehitWorld,
    from: *const TilehitWorld,
) -> TilehitStatus {
    guard(|| {
        if from.is_null() || !std::ptr::eq(to, from) {
            // SAFETY: the caller vouches for both, and they are not the same world.
            let (to, from) = unsafe { (to.as_mut(), from.as_ref()) };
            given(to, "the copy")?.0.clone_from(&given(from, "the world")?.0);
        }
        Ok(())
    })
}

/// Sets a tuning by its Teeworlds name, such as "gravity".
///
/// # Safety
///
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_world_tune(
    world: Option<&mut TilehitWorld>,
    name: *const c_char,
    value: f32,
) -> TilehitStatus {
    guard(|| {
        // SAFETY: the caller vouches for the string.
        let tune = unsafe { text(name, "the name") }?.parse()?;
        Ok(given(world, "the world")?.0.tuning_mut().set(tune, value)?)
    })
}

/// Adds a tee at rest under the lowest free id.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_add(
    world: Option<&mut TilehitWorld>,
    position: TilehitVec2,
    id: Option<&mut MaybeUninit<u32>>,
) -> TilehitStatus {
    answer(id, || Ok(given(world, "the world")?.0.add(position)? as u32))
}

/// Takes a tee out.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_remove(world: Option<&mut TilehitWorld>, id: u32) -> TilehitStatus {
    guard(|| given(world, "the world")?.0.remove(id as usize).map(drop).ok_or_else(|| no_tee(id)))
}

/// Sets the keys that a tee holds from now on.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_set_input(
    world: Option<&mut TilehitWorld>,
    id: u32,
    input: TilehitInput,
) -> TilehitStatus {
    guard(|| Ok(given(world, "the world")?.0.set_input(id as usize, input.into())?))
}

/// Advances a world by one tick.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_tick(
    world: Option<&mut TilehitWorld>,
    grid: Option<&TilehitGrid>,
) -> TilehitStatus {
    guard(|| Ok(given(world, "the world")?.0.tick(tiles(grid)?)?))
}

/// Gives a tee's state.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_tee(
    world: Option<&TilehitWorld>,
    id: u32,
    tee: Option<&mut MaybeUninit<TilehitTee>>,
) -> TilehitStatus {
    answer(tee, || {
        let rules = given(world, "the world")?.0.rules();
        Ok(convert_tee!(tee_in(world, id)?.to_net_under(rules) => TilehitTee))
    })
}

/// Gives the events of a tee's last tick, such as TILEHIT_JUMPED, added up.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_events(
    world: Option<&TilehitWorld>,
    id: u32,
    events: Option<&mut MaybeUninit<u32>>,
) -> TilehitStatus {
    answer(events, || Ok(tee_in(world, id)?.events.bits()))
}

/// Puts a tee under an id. Until it is given keys, it keeps running and holding on as it was.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_set_tee(
    world: Option<&mut TilehitWorld>,
    id: u32,
    tee: TilehitTee,
) -> TilehitStatus {
    guard(|| {
        Ok(given(world, "the world")?
            .0
            .insert(id as usize, Tee::from_net(&convert_tee!(tee => NetTee))?)?)
    })
}

/// Follows a shot of "gun", "shotgun", "grenade" or "laser" with a world's tuning. Each segment of
/// its path ends at a `position`, with the wall's flags if it hit one. `count` is the whole number
/// of segments, which may be more than there was room for.
///
/// # Safety
///
/// `weapon` ends with a zero byte, and `ends` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_shot_path(
    world: Option<&TilehitWorld>,
    grid: Option<&TilehitGrid>,
    weapon: *const c_char,
    origin: TilehitVec2,
    direction: TilehitVec2,
    ends: *mut TilehitLineHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> TilehitStatus {
    answer(count, || {
        // SAFETY: the caller vouches for the string and the array.
        let (weapon, mut ends) =
            unsafe { (text(weapon, "the weapon")?.parse()?, room(ends, capacity)?.iter_mut()) };
        let shot = Shot::new(weapon, origin, direction, given(world, "the world")?.0.tuning());
        let path = shot.path(&view(grid, TILEHIT_RULES_06)?).inspect(|segment| {
            if let Some(end) = ends.next() {
                end.write(TilehitLineHit {
                    position: segment.to.into(),
                    ..line_hit(segment.hit, segment.to.into())
                });
            }
        });
        Ok(path.count())
    })
}
