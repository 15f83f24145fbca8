//! A tee as the integers of the network protocol.

use tilehit::classic::Rules;
use tilehit::internal::pixel;
use tilehit::{ErrorKind, Vec2};

use super::{Control, Hook, HookState, MAX_TEES, Tee};
use crate::{Error, Events};

/// The fields of `CNetObj_CharacterCore` after its tick, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct NetTee {
    /// The position in pixels.
    pub position: [i32; 2],
    /// The velocity in 256ths of a pixel a tick.
    pub velocity: [i32; 2],
    /// The aim in 256ths of a radian.
    pub angle: i32,
    /// The direction key: -1, 0 or 1.
    pub direction: i32,
    /// 1 if the jump key is used, plus 2 if the second jump is spent.
    pub jump_bits: i32,
    /// The hooked tee's id, or -1.
    pub hooked_tee: i32,
    /// -1 retracted, 0 idle, 1 to 3 retracting, 4 flying, 5 grabbed.
    pub hook_state: i32,
    /// The ticks for which the hook has held on.
    pub hook_age: i32,
    /// The hook's end in pixels.
    pub hook_tip: [i32; 2],
    /// The hook's direction in 256ths.
    pub hook_direction: [i32; 2],
}

impl HookState {
    /// Its number in the protocol, as [`NetTee::hook_state`].
    pub fn number(self) -> i32 {
        match self {
            Self::Retracted => -1,
            Self::Idle => 0,
            Self::Retracting(stage) => stage.clamp(1, 3).into(),
            Self::Flying => 4,
            Self::Grabbed => 5,
        }
    }
}

impl Tee {
    /// The tee as it goes into a snapshot of 0.6. After a tick, nothing of its motion is lost.
    pub fn to_net(&self) -> NetTee {
        self.to_net_under(Rules::V06)
    }

    /// The tee as it goes into a snapshot of either release. Only the angle differs between them.
    pub fn to_net_under(&self, rules: Rules) -> NetTee {
        let whole = |vector: Vec2, parts: f32| (vector * parts).to_array().map(pixel);
        NetTee {
            position: whole(self.position, 1.0),
            velocity: whole(self.velocity, 256.0),
            angle: match self.control {
                Control::Keys(input) => angle(input.effective_aim(), rules),
                Control::Snapshot { angle, .. } => angle,
            },
            direction: self.direction().signum(),
            jump_bits: i32::from(self.jump_used) | i32::from(self.air_jump_used) << 1,
            hooked_tee: self.hook.tee.map_or(-1, |id| id as i32),
            hook_state: self.hook.state.number(),
            hook_age: self.hook.age,
            hook_tip: whole(self.hook.tip, 1.0),
            hook_direction: whole(self.hook.direction, 256.0),
        }
    }

    /// A tee from a snapshot. It has no [`input`](Self::input) yet.
    ///
    /// # Errors
    ///
    /// If the hook state or the hooked tee is out of range.
    pub fn from_net(net: &NetTee) -> Result<Self, Error> {
        let out_of_range = |field, value| {
            Err(Error::new(ErrorKind::OutOfRange, format_args!("{value} is no {field}")))
        };
        let state = match net.hook_state {
            -1 => HookState::Retracted,
            0 => HookState::Idle,
            stage @ 1..=3 => HookState::Retracting(stage as u8),
            4 => HookState::Flying,
            5 => HookState::Grabbed,
            other => return out_of_range("hook state", other),
        };
        if !(-1..MAX_TEES as i32).contains(&net.hooked_tee) {
            return out_of_range("tee to hook", net.hooked_tee);
        }
        let vector =
            |whole: [i32; 2], parts: f32| Vec2::from(whole.map(|value| value as f32 / parts));
        Ok(Self {
            position: vector(net.position, 1.0),
            velocity: vector(net.velocity, 256.0),
            hook: Hook {
                state,
                tip: vector(net.hook_tip, 1.0),
                direction: vector(net.hook_direction, 256.0),
                age: net.hook_age,
                tee: net.hooked_tee.try_into().ok(),
            },
            jump_used: net.jump_bits & 1 != 0,
            air_jump_used: net.jump_bits & 2 != 0,
            events: Events::default(),
            control: Control::Snapshot { direction: net.direction, angle: net.angle },
        })
    }
}

/// The angle only turns the sprite. For a vertical aim 0.6 takes the tangent to be `y`.
fn angle([x, y]: [f32; 2], rules: Rules) -> i32 {
    if rules != Rules::V06 {
        return (libm::atan2f(y, x) * 256.0) as i32;
    }
    let radians = libm::atanf(if x == 0.0 { y } else { y / x });
    ((if x < 0.0 { radians + core::f32::consts::PI } else { radians }) * 256.0) as i32
}
