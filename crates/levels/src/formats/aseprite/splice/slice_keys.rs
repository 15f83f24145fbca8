//! A slice's chunk, whose keys say where the slice is from a frame on.

use tilehit::{Aabb, Vec2};

use super::frames::text;
use crate::error::Result;
use crate::formats::aseprite::chunks::key_details_length;
use crate::formats::shared::bytes::Reader;

#[derive(Clone)]
pub(super) struct SliceKeys {
    /// Whether the keys have a nine-patch and a pivot.
    flags: u32,
    reserved: u32,
    pub(super) name: Vec<u8>,
    /// In the order of their frames.
    keys: Vec<Key>,
}

#[derive(Clone)]
struct Key {
    frame: u32,
    corner: [i32; 2],
    size: [u32; 2],
    /// The nine-patch and the pivot, which are measured from the corner.
    details: Vec<u8>,
}

impl Key {
    fn is_shown(&self) -> bool {
        !self.size.contains(&0)
    }
}

impl SliceKeys {
    /// A slice that is in one frame only, and has yet to get its name and its bounds.
    pub(super) fn new(flags: u32, details: &[u8], frame: u16, frames: u16) -> Self {
        let key =
            Key { frame: frame.into(), corner: [0; 2], size: [1; 2], details: details.into() };
        let mut slice = Self { flags, reserved: 0, name: Vec::new(), keys: vec![key] };
        if frame + 1 < frames {
            slice.keys.push(slice.hidden_key(u32::from(frame) + 1));
        }
        slice
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let (count, flags, reserved) = (reader.u32()?, reader.u32()?, reader.u32()?);
        let name_length = reader.u16()?.into();
        let name = reader.take(name_length)?.to_vec();
        let mut keys = Vec::new();
        for _ in 0..count {
            keys.push(Key {
                frame: reader.u32()?,
                corner: [reader.i32()?, reader.i32()?],
                size: [reader.u32()?, reader.u32()?],
                details: reader.take(key_details_length(flags))?.to_vec(),
            });
        }
        keys.sort_by_key(|key| key.frame);
        Ok(Self { flags, reserved, name, keys })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let head = [self.keys.len() as u32, self.flags, self.reserved];
        let mut bytes = head.map(u32::to_le_bytes).concat();
        bytes.extend(text(&self.name));
        for Key { frame, corner, size, details } in &self.keys {
            let numbers = [*frame, corner[0] as u32, corner[1] as u32, size[0], size[1]];
            bytes.extend(numbers.map(u32::to_le_bytes).concat());
            bytes.extend(details);
        }
        bytes
    }

    pub(super) fn is_shown_in(&self, frame: u16) -> bool {
        self.key_at(frame.into()).is_some_and(Key::is_shown)
    }

    /// Whether the slice is in any other of the file's frames.
    pub(super) fn is_shown_beside(&self, frame: u16, frames: u16) -> bool {
        let is_other = |other: u32| other != u32::from(frame) && other < u32::from(frames);
        let starts = self.keys.iter().map(|key| key.frame).chain([u32::from(frame) + 1]);
        starts.filter(|&start| is_other(start)).any(|start| self.is_shown_in(start as u16))
    }

    /// A slice that is like this one in one frame, and is in no other.
    pub(super) fn only_in(&self, frame: u16, frames: u16) -> Self {
        let mut key = self.key_at(frame.into()).cloned().unwrap_or(self.hidden_key(0));
        key.frame = frame.into();
        let mut slice = Self::new(self.flags, &[], frame, frames);
        (slice.keys[0], slice.name) = (key, self.name.clone());
        slice
    }

    pub(super) fn move_all_keys(&mut self, shift: Vec2) {
        for key in self.keys.iter_mut().filter(|key| key.is_shown()) {
            key.corner[0] = key.corner[0].saturating_add(shift.x as i32);
            key.corner[1] = key.corner[1].saturating_add(shift.y as i32);
        }
    }

    /// Sets the bounds in one frame.
    pub(super) fn set_bounds(&mut self, frame: u16, frames: u16, bounds: Aabb) {
        let key = self.own_key(frame, frames);
        key.corner = bounds.min().to_array().map(|pixels| pixels.round() as i32);
        key.size = bounds.size.to_array().map(|pixels| pixels as u32);
    }

    pub(super) fn hide_in(&mut self, frame: u16, frames: u16) {
        let hidden = self.hidden_key(frame.into());
        *self.own_key(frame, frames) = hidden;
    }

    /// The key of a frame, after making sure that no other frame depends on it.
    fn own_key(&mut self, frame: u16, frames: u16) -> &mut Key {
        if frame + 1 < frames {
            self.start_key_at(u32::from(frame) + 1);
        }
        let index = self.start_key_at(frame.into());
        &mut self.keys[index]
    }

    /// Gives a frame a key that changes nothing, unless it has one. Returns the key's index.
    fn start_key_at(&mut self, frame: u32) -> usize {
        let begun = self.keys.partition_point(|key| key.frame <= frame);
        let key = match self.key_at(frame) {
            Some(key) if key.frame == frame => return begun - 1,
            Some(key) => Key { frame, ..key.clone() },
            None => self.hidden_key(frame),
        };
        self.keys.insert(begun, key);
        begun
    }

    fn key_at(&self, frame: u32) -> Option<&Key> {
        self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last()
    }

    fn hidden_key(&self, frame: u32) -> Key {
        Key {
            frame,
            corner: [0; 2],
            size: [0; 2],
            details: vec![0; key_details_length(self.flags)],
        }
    }
}
