//! DDNet's numbers for its tiles. Those at the top are of the game and front layers. Those from 192
//! on place things, and work in the switch layer too.

/// A wall. Game layer only.
pub const SOLID: u8 = 1;
/// Kills.
pub const DEATH: u8 = 2;
/// A wall that hooks bounce off. Game layer only.
pub const NO_HOOK: u8 = 3;
/// Stops the map's own rays.
pub const NO_LASER: u8 = 4;
/// Lets hooks through its wall. Front layer only.
pub const THROUGH_WALL: u8 = 5;
/// Lets hooks through the walls beyond it.
pub const THROUGH_AHEAD: u8 = 6;
/// Freezes.
pub const FREEZE: u8 = 9;
/// Ends a freeze.
pub const THAW: u8 = 11;
/// Freezes until it is switched off.
pub const DEEP_FREEZE_ON: u8 = 12;
/// Ends that.
pub const DEEP_FREEZE_OFF: u8 = 13;
/// Gives a jump to a tee that slides down a wall.
pub const WALL_JUMP: u8 = 16;
/// A hook holds a tee for ever.
pub const ENDLESS_HOOK_ON: u8 = 17;
/// Ends that.
pub const ENDLESS_HOOK_OFF: u8 = 18;
/// Weapons act on other tees.
pub const UNMUTE: u8 = 19;
/// Weapons spare other tees.
pub const MUTE: u8 = 20;
/// A tee has nothing to do with any other.
pub const SOLO_ON: u8 = 21;
/// Ends that.
pub const SOLO_OFF: u8 = 22;
/// Gives the jumps back.
pub const REFILL_JUMPS: u8 = 32;
/// The start line.
pub const START: u8 = 33;
/// The finish line.
pub const FINISH: u8 = 34;
/// Time checkpoint 1.
pub const FIRST_SPLIT: u8 = 35;
/// Time checkpoint 25.
pub const LAST_SPLIT: u8 = 59;
/// Bars one direction.
pub const STOP_ONE_WAY: u8 = 60;
/// Bars one axis.
pub const STOP_TWO_WAYS: u8 = 61;
/// Bars all directions.
pub const STOP_ALL_WAYS: u8 = 62;
/// Moves things by 4 px a beat. Game layer only.
pub const SLOW_CONVEYOR: u8 = 64;
/// Moves things by 16 px a beat. Game layer only.
pub const FAST_CONVEYOR: u8 = 65;
/// Lets hooks through a wall, and stops them in the open.
pub const THROUGH_ALL: u8 = 66;
/// The same, by its arrow.
pub const THROUGH_ONE_WAY: u8 = 67;
/// For the whole map: `sv_old_laser 1`.
pub const OLD_LASER: u8 = 71;
/// For the whole map: `tune player_collision 0`.
pub const NO_COLLISION: u8 = 72;
/// For the whole map: `sv_endless_drag 1`.
pub const ALL_ENDLESS_HOOK: u8 = 73;
/// For the whole map: `sv_hit 0`.
pub const ALL_MUTED: u8 = 74;
/// For the whole map: `tune player_hooking 0`.
pub const NO_HOOKING: u8 = 75;
/// A tee doesn't collide with others.
pub const GHOST_ON: u8 = 88;
/// Ends endless jumps.
pub const ENDLESS_JUMPS_OFF: u8 = 89;
/// Takes the jetpack away.
pub const JETPACK_OFF: u8 = 90;
/// A hook passes tees.
pub const HOOK_PASSES_ON: u8 = 91;
/// The gun teleports its owner.
pub const TELE_GUN_ON: u8 = 96;
/// Ends that.
pub const TELE_GUN_OFF: u8 = 97;
/// Where a telegun works. Front and switch layers only.
pub const PAD: u8 = 98;
/// The same, and the tee keeps its velocity.
pub const BLUE_PAD: u8 = 99;
/// A tee collides with others.
pub const GHOST_OFF: u8 = 104;
/// A tee can jump for ever.
pub const ENDLESS_JUMPS_ON: u8 = 105;
/// The gun pushes its owner.
pub const JETPACK_ON: u8 = 106;
/// A hook catches tees.
pub const HOOK_PASSES_OFF: u8 = 107;
/// Grenades teleport their owner.
pub const TELE_GRENADE_ON: u8 = 112;
/// Ends that.
pub const TELE_GRENADE_OFF: u8 = 113;
/// The laser teleports its owner.
pub const TELE_LASER_ON: u8 = 128;
/// Ends that.
pub const TELE_LASER_OFF: u8 = 129;
/// A tee can neither run nor jump.
pub const LIVE_FREEZE_ON: u8 = 144;
/// Ends that.
pub const LIVE_FREEZE_OFF: u8 = 145;
/// A spawn point.
pub const SPAWN: u8 = 192;
/// One of the second kind.
pub const RED_SPAWN: u8 = 193;
/// One of the third kind.
pub const BLUE_SPAWN: u8 = 194;
/// Takes weapons away.
pub const SHIELD: u8 = 197;
/// Freezes from afar.
pub const HEART: u8 = 198;
/// Gives the shotgun.
pub const SHOTGUN: u8 = 199;
/// Gives the grenade launcher.
pub const GRENADE: u8 = 200;
/// Gives the ninja.
pub const NINJA: u8 = 201;
/// Gives the laser.
pub const LASER: u8 = 202;
/// The hub of the freeze rays that spin fastest against the clock.
pub const FIRST_RAY_HUB: u8 = 203;
/// The hub of those that spin fastest with it.
pub const LAST_RAY_HUB: u8 = 209;
/// Beside a hub, an arm of 96 px.
pub const SHORT_ARM: u8 = 210;
/// Beside a hub, an arm of 288 px.
pub const LONG_ARM: u8 = 212;
/// Beyond an arm's mark, makes its ray shrink and grow.
pub const FIRST_PULSE: u8 = 213;
/// The last of those.
pub const LAST_PULSE: u8 = 218;
/// The turret that thaws and explodes. The next two freeze, and freeze and explode.
pub const FIRST_TURRET: u8 = 220;
/// The turret that thaws.
pub const LAST_TURRET: u8 = 223;
/// A map bullet that explodes at walls.
pub const EXPLOSIVE_BULLET: u8 = 224;
/// A map bullet.
pub const BULLET: u8 = 225;
/// Takes the shotgun away.
pub const SHOTGUN_SHIELD: u8 = 226;
/// Takes the grenade launcher away.
pub const GRENADE_SHIELD: u8 = 227;
/// Ends the ninja.
pub const NINJA_SHIELD: u8 = 228;
/// Takes the laser away.
pub const LASER_SHIELD: u8 = 229;
/// The weakest dragger. Three see as far as a wall, and three more through walls.
pub const FIRST_DRAGGER: u8 = 233;
/// The strongest dragger that sees through walls.
pub const LAST_DRAGGER: u8 = 238;
/// The hub of doors.
pub const DOOR_HUB: u8 = 240;

/// The tele layer.
pub mod tele {
    /// To an exit, at rest.
    pub const STOPPING_ENTRY: u8 = 10;
    /// Takes shots to an exit.
    pub const WEAPON_ENTRY: u8 = 14;
    /// Takes hooks to an exit.
    pub const HOOK_ENTRY: u8 = 15;
    /// To an exit.
    pub const ENTRY: u8 = 26;
    /// Where the entries of its number lead.
    pub const EXIT: u8 = 27;
    /// Sets a tee's checkpoint.
    pub const CHECKPOINT: u8 = 29;
    /// Where that checkpoint leads.
    pub const CHECKPOINT_EXIT: u8 = 30;
    /// To the last checkpoint's exit.
    pub const TO_CHECKPOINT: u8 = 31;
    /// The same, at rest.
    pub const STOPPING_TO_CHECKPOINT: u8 = 63;
}

/// The speed-up layer.
pub mod speedup {
    /// Its cap is on the whole speed.
    pub const OLD: u8 = 28;
    /// Its cap is on the speed along its direction.
    pub const NEW: u8 = 29;
}

/// The switch layer. It also takes the tiles for freeze, deep and live freeze, muting, pads and things.
pub mod switch {
    /// Sets the number of jumps to its delay.
    pub const JUMPS: u8 = 7;
    /// Switches on, which closes doors, for `delay` seconds.
    pub const TIMED_ON: u8 = 22;
    /// Switches off, which opens doors, for `delay` seconds.
    pub const TIMED_OFF: u8 = 23;
    /// Switches on.
    pub const ON: u8 = 24;
    /// Switches off.
    pub const OFF: u8 = 25;
    /// Adds `delay` minutes and `number` seconds to the race time.
    pub const PENALTY: u8 = 79;
    /// Takes as much away.
    pub const BONUS: u8 = 95;
}

/// The tune layer.
pub mod tune {
    /// Part of a zone.
    pub const ZONE: u8 = 68;
}
