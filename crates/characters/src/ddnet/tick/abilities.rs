//! The tiles that switch a tee's abilities on and off, such as solo, the jetpack and deep freeze.

use tilehit::ddnet::{Tiles, ids};

use crate::ddnet::tee::ALL_MUTED;
use crate::ddnet::{Ability, Tee};

pub(super) fn switch_abilities(tee: &mut Tee, tiles: &Tiles) {
    let mut changes = [switched_by(tiles.game), switched_by(tiles.front)];
    if changes == [None; 2] {
        return;
    }
    // A cell that has both the "on" and the "off" tile of an ability toggles that ability. Live
    // freeze and the endless hook are the exceptions: they end up on.
    if let [Some((abilities, game_is_on)), Some((same, front_is_on))] = changes
        && abilities == same
        && game_is_on != front_is_on
    {
        let stays_on = matches!(abilities, [Ability::LiveFreeze | Ability::EndlessHook]);
        let was_on = abilities.iter().all(|&ability| tee.has(ability));
        changes = [Some((abilities, stays_on || !was_on)), None];
    }
    for (abilities, is_on) in changes.into_iter().flatten() {
        abilities.iter().for_each(|&ability| tee.set(ability, is_on));
    }
}

/// The abilities that a tile switches, and whether it switches them on.
#[inline(always)]
fn switched_by(id: u8) -> Option<(&'static [Ability], bool)> {
    let (abilities, on): (&[_], _) = match id {
        ids::DEEP_FREEZE_ON | ids::DEEP_FREEZE_OFF => (&[Ability::DeepFreeze], ids::DEEP_FREEZE_ON),
        ids::LIVE_FREEZE_ON | ids::LIVE_FREEZE_OFF => (&[Ability::LiveFreeze], ids::LIVE_FREEZE_ON),
        ids::ENDLESS_HOOK_ON | ids::ENDLESS_HOOK_OFF => {
            (&[Ability::EndlessHook], ids::ENDLESS_HOOK_ON)
        }
        ids::MUTE | ids::UNMUTE => (ALL_MUTED, ids::MUTE),
        ids::SOLO_ON | ids::SOLO_OFF => (&[Ability::Solo], ids::SOLO_ON),
        ids::GHOST_ON | ids::GHOST_OFF => (&[Ability::Ghost], ids::GHOST_ON),
        ids::HOOK_PASSES_ON | ids::HOOK_PASSES_OFF => (&[Ability::HookPasses], ids::HOOK_PASSES_ON),
        ids::ENDLESS_JUMPS_ON | ids::ENDLESS_JUMPS_OFF => {
            (&[Ability::EndlessJumps], ids::ENDLESS_JUMPS_ON)
        }
        ids::JETPACK_ON | ids::JETPACK_OFF => (&[Ability::Jetpack], ids::JETPACK_ON),
        ids::TELE_GUN_ON | ids::TELE_GUN_OFF => (&[Ability::TeleGun], ids::TELE_GUN_ON),
        ids::TELE_GRENADE_ON | ids::TELE_GRENADE_OFF => {
            (&[Ability::TeleGrenade], ids::TELE_GRENADE_ON)
        }
        ids::TELE_LASER_ON | ids::TELE_LASER_OFF => (&[Ability::TeleLaser], ids::TELE_LASER_ON),
        _ => return None,
    };
    Some((abilities, id == on))
}
