//! The commands that drive a simulation, and what makes one invalid.

use tilehit::{Cell, ErrorKind, Tile, Vec2};

use super::actor::Kind;
use super::bodies::{Prop, check_moving_box, check_number};
use super::rules::Rules;
use super::settings::Setting;
use crate::platformer::{Platform, check_ticks, check_velocity};
use crate::spawn::{check_id, check_spawn};
use crate::weapons::Weapon;
use crate::{Error, Input, ddnet};

/// Something done to a [`Simulation`](super::Simulation) between two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Puts a new character under an id, in place of any that was there. The id keeps its keys.
    Spawn {
        /// Below [`MAX_TEES`](crate::tee::MAX_TEES), or [DDNet's](ddnet::MAX_TEES).
        id: usize,
        /// The kind of character.
        kind: Kind,
        /// The centre of a tee or a platformer, or the top-left corner of a walker's sprite.
        position: Vec2,
    },
    /// Takes the character with this id out.
    Remove(usize),
    /// Sets the keys that the character with this id holds from now on.
    Input(usize, Input),
    /// The tee with this id fires along its aim. Other characters have no weapons.
    Fire(usize, Weapon),
    /// Changes a setting for all characters of its kind.
    Tune(Setting, f32),
    /// Changes a tile, and pushes out any character that ends up inside it.
    SetTile(Cell, Tile),
    /// Adds a fixed body with no number, which walkers don't meet. It turns back after so many
    /// ticks, or never for 0.
    AddPlatform(Platform, u32),
    /// Puts a body under a number below [`Prop::MAX`], in place of any that was there. From the
    /// first such command on, platformers and walkers are bodies too.
    PutBody(usize, Prop),
    /// Takes the body with this number out.
    RemoveBody(usize),
    /// Puts the fire key of the DDNet player with this id down or up.
    FireKey(usize, bool),
    /// The DDNet player with this id asks for another weapon.
    Select(usize, ddnet::Selection),
    /// The tee of the DDNet player with this id gets a weapon.
    Give(usize, ddnet::Weapon),
    /// [Launches](crate::platformer::Platformer::launch) the platformer with this id.
    Launch(usize, Vec2),
    /// [Knocks](crate::platformer::Platformer::knock) the platformer with this id, and stuns it for
    /// so many ticks.
    Knock(usize, Vec2, u32),
    /// The platformer with this id [dashes](crate::platformer::Platformer::dash) for so many ticks.
    Dash(usize, Vec2, u32),
    /// [Pushes](crate::platformer::Platformer::push) the platformer with this id in the next tick.
    Push(usize, Vec2),
}

impl Command {
    /// The id of the character that the command is about, if it is about one.
    pub(crate) fn id(&self) -> Option<usize> {
        match *self {
            Self::Spawn { id, .. }
            | Self::Remove(id)
            | Self::Input(id, _)
            | Self::Fire(id, _)
            | Self::FireKey(id, _)
            | Self::Select(id, _)
            | Self::Give(id, _)
            | Self::Launch(id, _)
            | Self::Knock(id, ..)
            | Self::Dash(id, ..)
            | Self::Push(id, _) => Some(id),
            Self::Tune(..)
            | Self::SetTile(..)
            | Self::AddPlatform(..)
            | Self::PutBody(..)
            | Self::RemoveBody(_) => None,
        }
    }

    /// Refuses a command that would be wrong in any level.
    pub(crate) fn check(&self, rules: Rules) -> Result<(), Error> {
        if let Some(reason) = self.conflict_with(rules) {
            return Err(Error::new(ErrorKind::Unsupported, reason));
        }
        let check_move = |what, id, velocity, ticks| {
            check_id(id, rules.max_characters())?;
            check_velocity(what, velocity)?;
            check_ticks(what, ticks)
        };
        match *self {
            Self::Spawn { id, position, .. } => check_spawn(id, rules.max_characters(), position),
            Self::Tune(setting, value) => setting.check(value),
            Self::AddPlatform(Platform { aabb, motion, .. }, _) => {
                check_moving_box("platform", aabb, motion)
            }
            Self::PutBody(number, Prop { aabb, motion, .. }) => {
                check_number(number)?;
                check_moving_box("body", aabb, motion)
            }
            Self::RemoveBody(number) => check_number(number),
            Self::SetTile(..) => Ok(()),
            Self::Launch(id, velocity) => check_move("launch", id, velocity, 0),
            Self::Knock(id, velocity, ticks) => check_move("knock", id, velocity, ticks),
            Self::Dash(id, velocity, ticks) => check_move("dash", id, velocity, ticks),
            Self::Push(id, velocity) => check_move("push", id, velocity, 0),
            Self::Remove(id)
            | Self::Input(id, _)
            | Self::Fire(id, _)
            | Self::FireKey(id, _)
            | Self::Select(id, _)
            | Self::Give(id, _) => check_id(id, rules.max_characters()),
        }
    }

    /// If these rules don't have the command, the reason to give in the error.
    fn conflict_with(&self, rules: Rules) -> Option<&'static str> {
        let is_ddnet = rules == Rules::Ddnet;
        match *self {
            Self::FireKey(..) | Self::Select(..) | Self::Give(..) if !is_ddnet => {
                Some("`trigger`, `select` and `give` need `rules ddnet`")
            }
            Self::Fire(..) if is_ddnet => Some("under DDNet's rules a tee fires by `trigger`"),
            Self::SetTile(..) if is_ddnet => Some("under DDNet's rules the tiles can't change"),
            Self::Tune(setting, _) if is_ddnet && setting.kind() == Kind::Tee => {
                Some("under DDNet's rules the map's settings tune the tees")
            }
            _ => None,
        }
    }
}
