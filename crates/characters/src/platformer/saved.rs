//! The saved forms of a platformer.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use tilehit::bodies::BodyId;
use tilehit::{Aabb, Filter, SurfaceId, Tags, Vec2};

use super::{Anchor, Dash, Platformer, Raft, Setting, Settings};
use crate::Error;
use crate::drawing::LastMove;
use crate::saving::{demand, demand_finite};

/// Declares both versions from one list of fields. The compiler holds that list to the platformer,
/// so a change that would alter the saves can't pass unseen.
///
/// A text format leaves the `seldom` fields out while they all have their defaults.
macro_rules! saved_forms {
    (
        in both { $($field:ident: $kind:ty,)* }
        in version 2 { $($new:ident: $new_kind:ty,)* }
        seldom { $($rare:ident: $rare_kind:ty,)* }
    ) => {
        #[derive(Deserialize)]
        struct Old {
            position: Vec2,
            velocity: Vec2,
            settings: OldSettings,
            $($field: $kind,)*
        }

        #[derive(Deserialize)]
        struct Saved {
            position: Vec2,
            velocity: Vec2,
            settings: Settings,
            $($field: $kind,)*
            $($new: $new_kind,)*
            $(#[serde(default)] $rare: $rare_kind,)*
        }

        impl Serialize for Saved {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let has_rare_fields = !serializer.is_human_readable()
                    $(|| self.$rare != <$rare_kind>::default())*;
                let mut count = 3 + [$(stringify!($field),)* $(stringify!($new),)*].len();
                if has_rare_fields {
                    count += [$(stringify!($rare),)*].len();
                }
                let mut fields = serializer.serialize_struct("Saved", count)?;
                fields.serialize_field("position", &self.position)?;
                fields.serialize_field("velocity", &self.velocity)?;
                fields.serialize_field("settings", &self.settings)?;
                $(fields.serialize_field(stringify!($field), &self.$field)?;)*
                $(fields.serialize_field(stringify!($new), &self.$new)?;)*
                if has_rare_fields {
                    $(fields.serialize_field(stringify!($rare), &self.$rare)?;)*
                }
                fields.end()
            }
        }

        fn migrate(Old { position, velocity, settings, $($field,)* }: Old) -> Saved {
            Saved {
                position,
                velocity,
                settings: settings.into(),
                $($field,)*
                $($new: Default::default(),)*
                $($rare: Default::default(),)*
            }
        }

        fn write(platformer: &Platformer) -> Saved {
            let Platformer {
                position, velocity, settings, $($field,)* $($new,)* $($rare,)* last_move: _
            } = *platformer;
            Saved { position, velocity, settings, $($field,)* $($new,)* $($rare,)* }
        }

        fn read(saved: Saved) -> Result<Platformer, Error> {
            let Saved { position, velocity, settings, $($field,)* $($new,)* $($rare,)* } = saved;
            let last_move = LastMove::default();
            checked(Platformer {
                position, velocity, settings, $($field,)* $($new,)* $($rare,)* last_move
            })
        }
    };
}

saved_forms! {
    in both {
        grounded: Option<bool>,
        may_jump: u32,
        wants_jump: u32,
        jump_was_held: bool,
        is_jumping: bool,
        is_climbing: bool,
        is_swimming: bool,
        wall: i8,
        drift: f32,
        steering: Option<Vec2>,
        ground: Option<BodyId>,
        dropped_from: Option<BodyId>,
        is_crushed: bool,
        ended_at: Aabb,
        is_new: bool,
    }
    in version 2 {
        is_launched: bool,
        ignores_ladder: bool,
        stun_ticks: u32,
        lock_ticks: u32,
        air_jumps_made: u32,
        dash: Option<Dash>,
        pushed: Vec2,
        ledge: i8,
        anchor: Option<Anchor>,
        surface: Option<SurfaceId>,
        kept_size: Option<Vec2>,
    }
    seldom {
        jump_kept_ticks: u32,
        raft: Raft,
    }
}

tilehit::__saved_as!(Platformer, Saved, write, read, version 1: Old, migrate);

fn checked(platformer: Platformer) -> Result<Platformer, Error> {
    let Platformer { position, velocity, settings, wall, ledge, pushed, dash, .. } = platformer;
    let dash = dash.map_or(Vec2::ZERO, |dash| dash.velocity);
    demand_finite([position, velocity, pushed, dash])?;
    for size in [settings.size, platformer.hitbox().size] {
        demand_finite([size])?;
        demand(size.x >= 0.0 && size.y >= 0.0, "a platformer's size is negative")?;
    }
    let has_nan = Setting::ALL.iter().any(|&setting| settings.value(setting).is_nan());
    demand(!has_nan, "one of a platformer's settings is not a number")?;
    demand((-1..=1).contains(&wall), "a platformer's wall side is not -1, 0 or 1")?;
    demand((-1..=1).contains(&ledge), "a platformer's ledge side is not -1, 0 or 1")?;
    Ok(platformer)
}

/// The settings that version 1 had. The abilities that have come since are off for such a save.
#[derive(Deserialize)]
pub(crate) struct OldSettings {
    size: Vec2,
    run_speed: f32,
    ground_acceleration: f32,
    air_acceleration: f32,
    gravity: f32,
    max_fall_speed: f32,
    jump_speed: f32,
    jump_cut: f32,
    coyote_ticks: u32,
    jump_buffer_ticks: u32,
    corner_correction: f32,
    max_slope: f32,
    filter: Filter,
    step_height: f32,
    squeeze: f32,
    inherits_velocity: bool,
    drops_with_jump: bool,
    wall_slide_speed: f32,
    wall_jump: Vec2,
    ladders: Tags,
    climb_speed: f32,
    water: Tags,
    water_speed: f32,
}

impl From<OldSettings> for Settings {
    fn from(old: OldSettings) -> Self {
        Self {
            size: old.size,
            run_speed: old.run_speed,
            ground_acceleration: old.ground_acceleration,
            air_acceleration: old.air_acceleration,
            gravity: old.gravity,
            max_fall_speed: old.max_fall_speed,
            jump_speed: old.jump_speed,
            jump_cut: old.jump_cut,
            coyote_ticks: old.coyote_ticks,
            jump_buffer_ticks: old.jump_buffer_ticks,
            corner_correction: old.corner_correction,
            max_slope: old.max_slope,
            filter: old.filter,
            step_height: old.step_height,
            squeeze: old.squeeze,
            inherits_velocity: old.inherits_velocity,
            drops_with_jump: old.drops_with_jump,
            wall_slide_speed: old.wall_slide_speed,
            wall_jump: old.wall_jump,
            ladders: old.ladders,
            climb_speed: old.climb_speed,
            water: old.water,
            water_speed: old.water_speed,
            swim_speed: 0.0,
            air_jumps: 0,
            wall_jump_lock_ticks: 0,
            ledge_grab: false,
            stops_at_edges: false,
            carries: false,
        }
    }
}
