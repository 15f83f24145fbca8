//! A colour, and a sign or a few letters, for each of DDNet's tiles.

use std::fmt;

use tilehit::ddnet::Tiles;
use tilehit::ddnet::ids::{self, speedup, switch, tele};

use crate::draw::Color;

/// What one layer of a cell looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Its sort, for the legend.
    pub name: &'static str,
    /// Its tint.
    pub color: Color,
    /// What is drawn on that.
    pub sign: Sign,
}

/// What tells a tile from others of its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// Two words of up to four letters.
    Words(&'static str, &'static str),
    /// One such word, and a number.
    Numbered(&'static str, u8),
    /// An arrow, so many degrees with the clock from the right.
    Arrow(i16),
    /// A bar on each side that can't be entered: top, right, bottom, left.
    Bars([bool; 4]),
    /// A snowflake.
    Flake,
    /// A ring.
    Ring,
    /// A chequered flag.
    Flag,
}

type Sort = (&'static str, Color);

const FREEZE: Sort = ("freeze", [70, 110, 255, 255]);
const THAW: Sort = ("thaw", [255, 250, 220, 255]);
const DEEP_FREEZE: Sort = ("deep or live freeze", [130, 70, 255, 255]);
const START: Sort = ("start", [70, 230, 110, 255]);
const FINISH: Sort = ("finish", [255, 90, 90, 255]);
const SPLIT: Sort = ("time", [170, 220, 120, 255]);
const STOPPER: Sort = ("stopper", [255, 130, 60, 255]);
const ARROW: Sort = ("speed-up or conveyor", [250, 220, 60, 255]);
const THROUGH: Sort = ("hook-through", [90, 220, 220, 255]);
const ABILITY: Sort = ("ability", [220, 170, 120, 255]);
const DEATH: Sort = ("death", [255, 60, 40, 255]);
const ENTRY: Sort = ("teleporter", [230, 90, 230, 255]);
const EXIT: Sort = ("teleporter exit", [70, 220, 190, 255]);
const CHECKPOINT: Sort = ("checkpoint", [90, 170, 150, 255]);
const SWITCH: Sort = ("switch", [255, 190, 70, 255]);
const ZONE: Sort = ("tune zone", [140, 150, 170, 255]);
const THING: Sort = ("thing", [190, 190, 210, 255]);
const OTHER: Sort = ("other DDNet tile", [150, 150, 150, 255]);

/// The looks of a cell, back to front. Walls have theirs from the grid.
pub fn looks(tiles: &Tiles) -> impl Iterator<Item = Look> + use<> {
    let zone = (tiles.tune != 0).then_some((ZONE, Sign::Numbered("TUNE", tiles.tune_zone)));
    let has_speedup =
        matches!(tiles.speedup, speedup::OLD | speedup::NEW) && tiles.speedup_force > 0;
    let layers = [
        zone,
        plain(tiles.game, tiles.game_flags),
        plain(tiles.front, tiles.front_flags),
        has_speedup.then_some((ARROW, Sign::Arrow(tiles.speedup_angle))),
        switched(tiles),
        teleporter(tiles),
    ];
    layers.into_iter().flatten().map(|((name, color), sign)| Look { name, color, sign })
}

/// A tile of the game or the front layer.
fn plain(id: u8, flags: u8) -> Option<(Sort, Sign)> {
    let arrow = Sign::Arrow(tilehit::internal::quarter_turns(flags).unwrap_or(0) as i16 * 90 - 90);
    let toggle = |word, is_on| Sign::Words(word, if is_on { "ON" } else { "OFF" });
    let ability = |word, on| (ABILITY, toggle(word, id == on));
    Some(match id {
        0 | ids::SOLID | ids::NO_HOOK => return None,
        ids::DEATH => (DEATH, Sign::Words("KILL", "")),
        ids::NO_LASER => (OTHER, Sign::Words("NO", "RAY")),
        ids::THROUGH_WALL | ids::THROUGH_AHEAD | ids::THROUGH_ALL => {
            (THROUGH, Sign::Words("HOOK", "THRU"))
        }
        ids::THROUGH_ONE_WAY => (THROUGH, arrow),
        ids::FREEZE => (FREEZE, Sign::Flake),
        ids::THAW => (THAW, Sign::Ring),
        ids::DEEP_FREEZE_ON | ids::DEEP_FREEZE_OFF => {
            (DEEP_FREEZE, toggle("DEEP", id == ids::DEEP_FREEZE_ON))
        }
        ids::LIVE_FREEZE_ON | ids::LIVE_FREEZE_OFF => {
            (DEEP_FREEZE, toggle("LIVE", id == ids::LIVE_FREEZE_ON))
        }
        ids::START => (START, Sign::Flag),
        ids::FINISH => (FINISH, Sign::Words("GOAL", "")),
        ids::FIRST_SPLIT..=ids::LAST_SPLIT => {
            (SPLIT, Sign::Numbered("TIME", id - ids::FIRST_SPLIT + 1))
        }
        ids::STOP_ONE_WAY..=ids::STOP_ALL_WAYS => (STOPPER, bars(id, flags)),
        ids::SLOW_CONVEYOR | ids::FAST_CONVEYOR => (ARROW, arrow),
        ids::WALL_JUMP => (ABILITY, Sign::Words("WALL", "JUMP")),
        ids::REFILL_JUMPS => (ABILITY, Sign::Words("NEW", "JUMP")),
        ids::ENDLESS_HOOK_ON | ids::ENDLESS_HOOK_OFF => ability("HOLD", ids::ENDLESS_HOOK_ON),
        ids::MUTE | ids::UNMUTE => ability("HIT", ids::UNMUTE),
        ids::SOLO_ON | ids::SOLO_OFF => ability("SOLO", ids::SOLO_ON),
        ids::GHOST_ON | ids::GHOST_OFF => ability("BUMP", ids::GHOST_OFF),
        ids::HOOK_PASSES_ON | ids::HOOK_PASSES_OFF => ability("HOOK", ids::HOOK_PASSES_OFF),
        ids::ENDLESS_JUMPS_ON | ids::ENDLESS_JUMPS_OFF => ability("FLY", ids::ENDLESS_JUMPS_ON),
        ids::JETPACK_ON | ids::JETPACK_OFF => ability("JET", ids::JETPACK_ON),
        ids::TELE_GUN_ON | ids::TELE_GUN_OFF => ability("TGUN", ids::TELE_GUN_ON),
        ids::TELE_GRENADE_ON | ids::TELE_GRENADE_OFF => ability("TGRE", ids::TELE_GRENADE_ON),
        ids::TELE_LASER_ON | ids::TELE_LASER_OFF => ability("TLAS", ids::TELE_LASER_ON),
        ids::PAD | ids::BLUE_PAD => {
            (EXIT, Sign::Words("PAD", if id == ids::PAD { "" } else { "BLUE" }))
        }
        ids::OLD_LASER..=ids::NO_HOOKING => (OTHER, Sign::Numbered("RULE", id)),
        _ => thing(id)
            .map_or((OTHER, Sign::Numbered("TILE", id)), |word| (THING, Sign::Words(word, ""))),
    })
}

fn bars(id: u8, flags: u8) -> Sign {
    let is_turned = flags & 8 != 0;
    let entered = usize::from(is_turned) + usize::from(flags & 2);
    Sign::Bars(std::array::from_fn(|side| match id {
        ids::STOP_ONE_WAY => side == entered,
        ids::STOP_TWO_WAYS => side % 2 == usize::from(is_turned),
        _ => true,
    }))
}

fn thing(id: u8) -> Option<&'static str> {
    Some(match id {
        ids::SPAWN..=ids::BLUE_SPAWN => "TEE",
        ids::SHIELD | ids::SHOTGUN_SHIELD..=ids::LASER_SHIELD => "DROP",
        ids::HEART => "ICE",
        ids::SHOTGUN..=ids::LASER => "GUN",
        ids::FIRST_RAY_HUB..=ids::LAST_RAY_HUB => "RAY",
        ids::SHORT_ARM..=ids::LAST_PULSE => "ARM",
        ids::FIRST_TURRET..=ids::LAST_TURRET => "FIRE",
        ids::EXPLOSIVE_BULLET | ids::BULLET => "SHOT",
        ids::FIRST_DRAGGER..=ids::LAST_DRAGGER => "DRAG",
        ids::DOOR_HUB => "DOOR",
        _ => return None,
    })
}

fn switched(tiles: &Tiles) -> Option<(Sort, Sign)> {
    let (sort, word) = match tiles.switch {
        0 => return None,
        switch::JUMPS => return Some((ABILITY, Sign::Numbered("JUMP", tiles.switch_delay))),
        switch::ON | switch::TIMED_ON => (SWITCH, "SHUT"),
        switch::OFF | switch::TIMED_OFF => (SWITCH, "OPEN"),
        switch::PENALTY => (SPLIT, "SEC+"),
        switch::BONUS => (SPLIT, "SEC-"),
        ids::FREEZE => (FREEZE, "ICE"),
        id => match plain(id, tiles.switch_flags)? {
            (sort @ (ABILITY | DEEP_FREEZE | EXIT), sign) => return Some((sort, sign)),
            (sort, _) => (sort, thing(id).unwrap_or("?")),
        },
    };
    Some((sort, Sign::Numbered(word, tiles.switch_number)))
}

fn teleporter(tiles: &Tiles) -> Option<(Sort, Sign)> {
    let (sort, word) = match tiles.tele {
        tele::TO_CHECKPOINT | tele::STOPPING_TO_CHECKPOINT => {
            return Some((ENTRY, Sign::Words("BACK", "")));
        }
        tele::ENTRY | tele::STOPPING_ENTRY => (ENTRY, "TO"),
        tele::WEAPON_ENTRY => (ENTRY, "SHOT"),
        tele::HOOK_ENTRY => (ENTRY, "HOOK"),
        tele::EXIT => (EXIT, "EXIT"),
        tele::CHECKPOINT => (CHECKPOINT, "SAVE"),
        tele::CHECKPOINT_EXIT => (EXIT, "BACK"),
        _ => return None,
    };
    Some((sort, Sign::Numbered(word, tiles.tele_number)))
}

impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sign {
            Sign::Words(first, second) => {
                write!(f, "{} ({})", self.name, format!("{first} {second}").trim())
            }
            Sign::Numbered(word, number) => write!(f, "{} ({word} {number})", self.name),
            _ => f.write_str(self.name),
        }
    }
}
