//! The hash by which a world notices that it is ticked on another map.

use core::hash::{Hash, Hasher};

use tilehit::ddnet::Layers;

/// FNV-1a of the fields' values, so that it is the same on every platform.
pub(super) fn fingerprint(layers: &Layers) -> u64 {
    struct Fnv(u64);

    impl Hasher for Fnv {
        fn write(&mut self, bytes: &[u8]) {
            bytes.iter().for_each(|&byte| self.write_i32(byte.into()));
        }

        fn write_i16(&mut self, value: i16) {
            self.write_i32(value.into());
        }

        fn write_i32(&mut self, value: i32) {
            self.0 = (self.0 ^ u64::from(value as u32)).wrapping_mul(0x0100_0000_01b3);
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut hasher = Fnv(0xcbf2_9ce4_8422_2325 + u64::from(layers.has_switch_layer));
    layers.layout().size().into_iter().for_each(|side| hasher.write_i32(side as i32));
    layers.settings.iter().for_each(|line| hasher.write(line.as_bytes()));
    layers.painted().for_each(|painted| painted.hash(&mut hasher));
    hasher.finish()
}
