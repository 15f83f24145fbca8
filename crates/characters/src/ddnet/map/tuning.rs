//! The tunings of each zone, and which zone a point is in.

use alloc::vec::Vec;
use core::ops::Index;

use tilehit::Vec2;
use tilehit::internal::settings::Settings;
use tilehit::internal::tunes::TUNES;
pub(in crate::ddnet) use tilehit::internal::tunes::Tune;

use super::Map;
use crate::ddnet::SECOND;
use crate::ddnet::math::trunc;
use crate::power::Base;

#[derive(Clone, Debug)]
pub(in crate::ddnet) struct Tuning {
    values: [f32; TUNES.len()],
    /// The ramp's curvature, if it is positive.
    base: Option<Base>,
}

impl Tuning {
    /// The tunings of all 256 zones. Each starts from the defaults, and no value is refused.
    pub(super) fn of_each_zone(settings: &Settings) -> Vec<Self> {
        let mut zones = alloc::vec![core::array::from_fn(|place| TUNES[place].2); 256];
        for &(zone, tune, value) in &settings.tunes {
            zones[usize::from(zone)][tune as usize] = trunc(value * 100.0);
        }
        zones.into_iter().map(Self::from_hundredths).collect()
    }

    fn from_hundredths(hundredths: [i32; TUNES.len()]) -> Self {
        let values = hundredths.map(|value| value as f32 / 100.0);
        let curvature = values[Tune::VelrampCurvature as usize];
        Self { values, base: (curvature > 0.0).then(|| Base::new(curvature)) }
    }

    #[inline]
    pub(in crate::ddnet) fn is_on(&self, tune: Tune) -> bool {
        self[tune] != 0.0
    }

    #[inline]
    pub(in crate::ddnet) fn elasticity(&self) -> Vec2 {
        Vec2::new(self[Tune::GroundElasticityX], self[Tune::GroundElasticityY])
    }

    /// The factor that damps sideways motion, for a speed in pixels a tick. Returns `None` below
    /// the speed at which the ramp starts. Unlike our ramp for Teeworlds, the factor may be zero,
    /// infinite or NaN.
    #[inline]
    pub(in crate::ddnet) fn ramp(&self, speed: f32) -> Option<f32> {
        let speed = speed * SECOND as f32;
        if speed < self[Tune::VelrampStart] {
            return None;
        }
        let exponent = (speed - self[Tune::VelrampStart]) / self[Tune::VelrampRange];
        let any_power = || libm::powf(self[Tune::VelrampCurvature], exponent);
        Some(1.0 / self.base.map_or_else(any_power, |base| base.power(exponent)))
    }
}

impl Index<Tune> for Tuning {
    type Output = f32;

    #[inline]
    fn index(&self, tune: Tune) -> &f32 {
        &self.values[tune as usize]
    }
}

impl Map {
    /// The value of a tuning, such as `gravity`, in a zone. `None` for an unknown name.
    pub fn tuned(&self, zone: u8, name: &str) -> Option<f32> {
        Tune::named(name).map(|tune| self.tuning(zone)[tune])
    }

    #[inline]
    pub(in crate::ddnet) fn tuning(&self, zone: u8) -> &Tuning {
        &self.tunings[usize::from(zone)]
    }

    #[inline]
    pub(in crate::ddnet) fn zone_at(&self, point: Vec2) -> u8 {
        let tiles = self.tiles(self.low_cell(point));
        if tiles.tune == 0 { 0 } else { tiles.tune_zone }
    }
}
