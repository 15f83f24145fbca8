//! The names and the defaults of DDNet's tunings. Not API.

#![allow(missing_docs, reason = "the names say it all")]

macro_rules! tunes {
    ($($variant:ident $name:literal $hundredths:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Tune {
            $($variant,)*
        }

        /// Each with its name and its default in hundredths, in the order of the enum.
        pub const TUNES: &[(Tune, &str, i32)] = &[$((Tune::$variant, $name, $hundredths)),*];
    };
}

tunes! {
    GroundControlSpeed "ground_control_speed" 1000
    GroundControlAccel "ground_control_accel" 200
    GroundFriction "ground_friction" 50
    GroundJumpImpulse "ground_jump_impulse" 1320
    AirJumpImpulse "air_jump_impulse" 1200
    AirControlSpeed "air_control_speed" 500
    AirControlAccel "air_control_accel" 150
    AirFriction "air_friction" 95
    HookLength "hook_length" 38000
    HookFireSpeed "hook_fire_speed" 8000
    HookDragAccel "hook_drag_accel" 300
    HookDragSpeed "hook_drag_speed" 1500
    Gravity "gravity" 50
    VelrampStart "velramp_start" 55000
    VelrampRange "velramp_range" 200000
    VelrampCurvature "velramp_curvature" 140
    GunCurvature "gun_curvature" 0
    GunSpeed "gun_speed" 140000
    GunLifetime "gun_lifetime" 200
    ShotgunCurvature "shotgun_curvature" 0
    ShotgunSpeed "shotgun_speed" 50000
    ShotgunSpeeddiff "shotgun_speeddiff" 80
    ShotgunLifetime "shotgun_lifetime" 20
    GrenadeCurvature "grenade_curvature" 700
    GrenadeSpeed "grenade_speed" 100000
    GrenadeLifetime "grenade_lifetime" 200
    LaserReach "laser_reach" 80000
    LaserBounceDelay "laser_bounce_delay" 15000
    LaserBounceNum "laser_bounce_num" 100000
    LaserBounceCost "laser_bounce_cost" 0
    LaserDamage "laser_damage" 500
    PlayerCollision "player_collision" 100
    PlayerHooking "player_hooking" 100
    JetpackStrength "jetpack_strength" 40000
    ShotgunStrength "shotgun_strength" 1000
    ExplosionStrength "explosion_strength" 600
    HammerStrength "hammer_strength" 100
    HookDuration "hook_duration" 125
    HammerFireDelay "hammer_fire_delay" 12500
    GunFireDelay "gun_fire_delay" 12500
    ShotgunFireDelay "shotgun_fire_delay" 50000
    GrenadeFireDelay "grenade_fire_delay" 50000
    LaserFireDelay "laser_fire_delay" 80000
    NinjaFireDelay "ninja_fire_delay" 80000
    HammerHitFireDelay "hammer_hit_fire_delay" 32000
    GroundElasticityX "ground_elasticity_x" 0
    GroundElasticityY "ground_elasticity_y" 0
}

impl Tune {
    pub fn named(name: &str) -> Option<Self> {
        let found = TUNES.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(tune, ..)| tune)
    }
}
