//! What a game's server needs to put a world of tees in place of its own `CCharacterCore`.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tilehit::classic::Rules;
use tilehit_characters::Event;
use tilehit_characters::tee::{NetTee, Tee};

use crate::TilehitVec2;
use crate::buffers::text;
use crate::grid::{TilehitGrid, tiles};
use crate::status::{TilehitStatus, answer, given, guard};
use crate::tee::{TilehitWorld, no_tee, tee_in};

/// The fields of CCharacterCore, with nothing rounded. TilehitTee describes the whole numbers.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitCore {
    /// m_Pos.
    pub position: TilehitVec2,
    /// m_Vel.
    pub velocity: TilehitVec2,
    /// m_HookPos.
    pub hook_tip: TilehitVec2,
    /// m_HookDir.
    pub hook_direction: TilehitVec2,
    /// m_HookTick.
    pub hook_age: i32,
    /// m_HookState.
    pub hook_state: i32,
    /// m_HookedPlayer.
    pub hooked_tee: i32,
    /// m_Jumped.
    pub jump_bits: i32,
    /// m_Direction.
    pub direction: i32,
    /// m_Angle.
    pub angle: i32,
}

/// The events of `m_TriggeredEvents`, from its lowest bit.
fn core_events(rules: Rules) -> &'static [Event] {
    use Event::{
        AirJumped, HookAttached, HookBounced, HookCaughtTee, HookLaunched, HookRetracted, Jumped,
    };
    match rules {
        Rules::V06 => &[
            Jumped,
            AirJumped,
            HookLaunched,
            HookCaughtTee,
            HookAttached,
            HookBounced,
            HookRetracted,
        ],
        _ => &[Jumped, AirJumped, HookCaughtTee, HookAttached, HookBounced],
    }
}

/// CCharacterCore::Tick, the first half of a tick, for one tee.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_steer(
    world: Option<&mut TilehitWorld>,
    grid: Option<&TilehitGrid>,
    id: u32,
) -> TilehitStatus {
    guard(|| Ok(given(world, "the world")?.0.steer(tiles(grid)?, id as usize)?))
}

/// Move and then Quantize, the second half.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_advance(
    world: Option<&mut TilehitWorld>,
    grid: Option<&TilehitGrid>,
    id: u32,
) -> TilehitStatus {
    guard(|| Ok(given(world, "the world")?.0.advance(tiles(grid)?, id as usize)?))
}

/// Gives a tee's state, also between the halves of a tick.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_core(
    world: Option<&TilehitWorld>,
    id: u32,
    core: Option<&mut MaybeUninit<TilehitCore>>,
) -> TilehitStatus {
    answer(core, || {
        let tee = tee_in(world, id)?;
        let net = tee.to_net_under(given(world, "the world")?.0.rules());
        Ok(TilehitCore {
            position: tee.position.into(),
            velocity: tee.velocity.into(),
            hook_tip: tee.hook.tip.into(),
            hook_direction: tee.hook.direction.into(),
            hook_age: net.hook_age,
            hook_state: net.hook_state,
            hooked_tee: net.hooked_tee,
            jump_bits: net.jump_bits,
            direction: net.direction,
            angle: net.angle,
        })
    })
}

/// Puts a tee under an id. Until it is given keys, it is steered as by Tick(false).
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_set_core(
    world: Option<&mut TilehitWorld>,
    id: u32,
    core: TilehitCore,
) -> TilehitStatus {
    guard(|| {
        let TilehitCore { hook_age, hook_state, hooked_tee, jump_bits, direction, angle, .. } =
            core;
        let net = NetTee {
            hook_age,
            hook_state,
            hooked_tee,
            jump_bits,
            direction,
            angle,
            ..NetTee::default()
        };
        let mut tee = Tee::from_net(&net)?;
        (tee.position, tee.velocity) = (core.position.into(), core.velocity.into());
        (tee.hook.tip, tee.hook.direction) = (core.hook_tip.into(), core.hook_direction.into());
        Ok(given(world, "the world")?.0.insert(id as usize, tee)?)
    })
}

/// Adds to a tee's velocity, as a hit does. Its keys and its hook stay.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_push(
    world: Option<&mut TilehitWorld>,
    id: u32,
    force: TilehitVec2,
) -> TilehitStatus {
    guard(|| {
        let tee = given(world, "the world")?.0.get_mut(id as usize).ok_or_else(|| no_tee(id))?;
        tee.velocity += force.into();
        Ok(())
    })
}

/// Gives m_TriggeredEvents, in the COREEVENT_ bits of the world's own release of the game.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_world_core_events(
    world: Option<&TilehitWorld>,
    id: u32,
    events: Option<&mut MaybeUninit<u32>>,
) -> TilehitStatus {
    answer(events, || {
        let (happened, rules) = (tee_in(world, id)?.events, given(world, "the world")?.0.rules());
        let bits = core_events(rules).iter().map(|&event| u32::from(happened.contains(event)));
        Ok(bits.rfold(0, |all, bit| all << 1 | bit))
    })
}

/// Sets a tuning in hundredths, as CTuneParam keeps it, so that nothing is rounded.
///
/// # Safety
///
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_world_set_tuning(
    world: Option<&mut TilehitWorld>,
    name: *const c_char,
    hundredths: i32,
) -> TilehitStatus {
    guard(|| {
        // SAFETY: the caller vouches for the string.
        let name = unsafe { text(name, "the name") }?;
        Ok(given(world, "the world")?.0.tuning_mut().set_hundredths(name.parse()?, hundredths)?)
    })
}

/// Gives a tuning in hundredths.
///
/// # Safety
///
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_world_tuning(
    world: Option<&TilehitWorld>,
    name: *const c_char,
    hundredths: Option<&mut MaybeUninit<i32>>,
) -> TilehitStatus {
    answer(hundredths, || {
        // SAFETY: the caller vouches for the string.
        let name = unsafe { text(name, "the name") }?;
        Ok(given(world, "the world")?.0.tuning().hundredths(name.parse()?))
    })
}
