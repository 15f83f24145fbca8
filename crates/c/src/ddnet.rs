//! DDNet's world.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use tilehit_characters::ddnet::{Ability, Map, Selection, Stage, Weapon, World};

use crate::TilehitVec2;
use crate::buffers::{list, room, text};
use crate::grid::TilehitGrid;
use crate::status::{TilehitStatus, answer, bad_argument, given, guard, owned};
use crate::tee::{TilehitInput, no_tee};

/// An event: a teleporter or a telegun moved it.
pub const TILEHIT_TELEPORTED: u32 = 16384;
/// An event: it touched the start line.
pub const TILEHIT_RACE_STARTED: u32 = 32768;
/// An event: it finished its race.
pub const TILEHIT_RACE_FINISHED: u32 = 65536;

/// Up to 128 players on a map. Clones share the map, and each may be on a thread of its own.
#[derive(Clone, Debug)]
pub struct TilehitDdnet {
    map: Arc<Map>,
    world: World,
}

/// A tee of DDNet.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitDdnetTee {
    /// Its centre.
    pub position: TilehitVec2,
    /// In pixels a tick.
    pub velocity: TilehitVec2,
    /// The end of its hook.
    pub hook_tip: TilehitVec2,
    /// As in TilehitTee.
    pub hook_state: i32,
    /// The hooked tee's id, or -1.
    pub hooked_tee: i32,
    /// The ticks until it thaws.
    pub freeze: i32,
    /// 0 to 5: hammer, gun, shotgun, grenade, laser, ninja.
    pub weapon: u32,
    /// Those of the last tick, added up.
    pub events: u32,
    /// The time of its race so far, or at the finish. -1 before the start.
    pub race_ticks: i32,
    /// It has finished its race.
    pub has_finished: bool,
}

/// A shot, a pickup, a door or another thing of the map.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitDdnetThing {
    /// 0 to 13: bullet, grenade, shotgun beam, laser beam, map bullet, plasma, tether, heart,
    /// shield, weapon, freeze ray, door, dragger, turret.
    pub kind: u32,
    /// Where a beam or a door starts.
    pub from: TilehitVec2,
    /// Where it is, or ends.
    pub position: TilehitVec2,
    /// The player whose it is, or -1.
    pub owner: i32,
    /// Its switch is on.
    pub is_on: bool,
}

/// Makes a world with no players from any level. Later changes to the grid don't reach it.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_new(
    grid: Option<&TilehitGrid>,
    world: Option<&mut MaybeUninit<*mut TilehitDdnet>>,
) -> TilehitStatus {
    answer(world, || {
        let map = Arc::new(Map::new(given(grid, "the grid")?.0.to_ddnet()?)?);
        Ok(owned(TilehitDdnet { world: World::new(&map), map }))
    })
}

/// Frees a world. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_free(world: Option<Box<TilehitDdnet>>) {
    drop(world);
}

/// Makes a copy.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_clone(
    world: Option<&TilehitDdnet>,
    copy: Option<&mut MaybeUninit<*mut TilehitDdnet>>,
) -> TilehitStatus {
    answer(copy, || Ok(owned(given(world, "the world")?.clone())))
}

/// Makes one world the same as another, for rollback and search.
///
/// # Safety
///
/// Both are null or valid. They may be the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_ddnet_copy(
    to: *mut TilehitDdnet,
    from: *const TilehitDdnet,
) -> TilehitStatus {
    guard(|| {
        if from.is_null() || !std::ptr::eq(to, from) {
            // SAFETY: the caller vouches for both, and they are not the same world.
            let (to, from) = unsafe { (to.as_mut(), from.as_ref()) };
            let (to, from) = (given(to, "the copy")?, given(from, "the world")?);
            to.map.clone_from(&from.map);
            to.world.clone_from(&from.world);
        }
        Ok(())
    })
}

/// Starts the generator that chooses among a teleporter's exits. Until then the first is taken.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_seed(
    world: Option<&mut TilehitDdnet>,
    state: u64,
    stream: u64,
) -> TilehitStatus {
    guard(|| {
        given(world, "the world")?.world.seed(state, stream);
        Ok(())
    })
}

/// Adds a player, who spawns in the next tick and after each death.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_join(
    world: Option<&mut TilehitDdnet>,
    id: Option<&mut MaybeUninit<u32>>,
) -> TilehitStatus {
    answer(id, || Ok(given(world, "the world")?.world.join()? as u32))
}

/// Gives a player a new tee at a place. If there is no such player, it adds one.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_spawn(
    world: Option<&mut TilehitDdnet>,
    id: u32,
    position: TilehitVec2,
) -> TilehitStatus {
    guard(|| {
        let TilehitDdnet { map, world } = given(world, "the world")?;
        Ok(world.spawn(map, id as usize, position)?)
    })
}

/// Kills a player's tee, if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_kill(world: Option<&mut TilehitDdnet>, id: u32) -> TilehitStatus {
    guard(|| {
        given(world, "the world")?.world.kill(id as usize);
        Ok(())
    })
}

/// Takes a player out.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_leave(world: Option<&mut TilehitDdnet>, id: u32) -> TilehitStatus {
    guard(|| {
        given(world, "the world")?.world.leave(id as usize);
        Ok(())
    })
}

/// Sets the keys that a player holds from now on.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_set_input(
    world: Option<&mut TilehitDdnet>,
    id: u32,
    input: TilehitInput,
    fire: bool,
) -> TilehitStatus {
    guard(|| {
        let world = &mut given(world, "the world")?.world;
        world.set_input(id as usize, input.into())?;
        Ok(world.set_fire_key(id as usize, fire)?)
    })
}

/// Asks for a weapon such as "grenade", after giving it to the tee if `gives` is set.
///
/// # Safety
///
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_ddnet_select(
    world: Option<&mut TilehitDdnet>,
    id: u32,
    name: *const c_char,
    gives: bool,
) -> TilehitStatus {
    guard(|| {
        // SAFETY: the caller vouches for the string.
        let name = unsafe { text(name, "the name") }?;
        let (world, weapon): (_, Weapon) = (&mut given(world, "the world")?.world, name.parse()?);
        if gives {
            world.give(id as usize, weapon);
        }
        Ok(world.select(id as usize, Selection::Wanted(Some(weapon)))?)
    })
}

/// Advances by one tick.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_tick(world: Option<&mut TilehitDdnet>) -> TilehitStatus {
    guard(|| {
        let TilehitDdnet { map, world } = given(world, "the world")?;
        world.tick(map);
        Ok(())
    })
}

/// Gives a player's tee. It fails while the player has none.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_ddnet_tee(
    world: Option<&TilehitDdnet>,
    id: u32,
    tee: Option<&mut MaybeUninit<TilehitDdnetTee>>,
) -> TilehitStatus {
    answer(tee, || {
        let world = &given(world, "the world")?.world;
        let tee = world.get(id as usize).ok_or_else(|| no_tee(id))?;
        Ok(TilehitDdnetTee {
            position: tee.position.into(),
            velocity: tee.velocity.into(),
            hook_tip: tee.hook.tip.into(),
            hook_state: tee.hook.state.number(),
            hooked_tee: tee.hook.tee.map_or(-1, |id| id as i32),
            freeze: tee.freeze,
            weapon: tee.weapon as u32,
            events: tee.events.bits(),
            race_ticks: match tee.race.stage {
                Stage::Finished(ticks) => ticks,
                Stage::Running => world.now() - tee.race.start,
                _ => -1,
            },
            has_finished: matches!(tee.race.stage, Stage::Finished(_)),
        })
    })
}

/// Whether a tee has an ability, such as "deep-freeze", "solo" or "jetpack".
///
/// # Safety
///
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_ddnet_has(
    world: Option<&TilehitDdnet>,
    id: u32,
    name: *const c_char,
    has: Option<&mut MaybeUninit<bool>>,
) -> TilehitStatus {
    answer(has, || {
        // SAFETY: the caller vouches for the string.
        let name = unsafe { text(name, "the name") }?;
        let ability: Ability = name.parse().map_err(bad_argument)?;
        Ok(given(world, "the world")?
            .world
            .get(id as usize)
            .ok_or_else(|| no_tee(id))?
            .has(ability))
    })
}

/// Lists the shots and the map's things. `count` may be more than there was room for.
///
/// # Safety
///
/// `things` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_ddnet_things(
    world: Option<&TilehitDdnet>,
    things: *mut TilehitDdnetThing,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> TilehitStatus {
    answer(count, || {
        // SAFETY: the caller vouches for the array.
        let things = unsafe { room(things, capacity) }?;
        let TilehitDdnet { map, world } = given(world, "the world")?;
        let all = world.shots(map).chain(world.things(map)).map(|thing| TilehitDdnetThing {
            kind: thing.kind as u32,
            from: thing.from.into(),
            position: thing.position.into(),
            owner: thing.owner.map_or(-1, |id| id as i32),
            is_on: thing.is_on,
        });
        Ok(list(things, all))
    })
}
