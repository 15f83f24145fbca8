//! Writing entities as slices. The parts that a slice can't hold are left to the rules file.
//!
//! Each frame is a level of its own, so an edit must not show in other frames. Bounds get a key of
//! their own. A name and user data belong to all frames, so a slice whose name or user data is changed
//! in one of its frames is hidden there, and a copy takes its place.

use std::collections::HashMap;

use tilehit::{Aabb, Vec2};

use super::frames::{Chunk, Frames, SLICE, USER_DATA};
use super::slice_data::SliceData;
use super::slice_keys::SliceKeys;
use super::typed_values::fits_a_string;
use crate::Entity;
use crate::error::Result;
use crate::formats::aseprite::Sprite;
use crate::formats::aseprite::elements::SliceSource;
use crate::formats::aseprite::user_data::{UserData, ValueBudget};
use crate::formats::revision::Revision;
use crate::formats::shared::bytes::Reader;
use crate::model::{Like, same_entities};
use crate::vocabulary::entity_named;

/// A slice's chunk, and the chunk of its user data if it has one.
#[derive(Clone)]
struct SliceChunks {
    keys: SliceKeys,
    user_data: Option<Vec<u8>>,
}

impl SliceChunks {
    fn add_to(self, chunks: &mut Vec<Chunk>) {
        chunks.push(Chunk { kind: SLICE, data: self.keys.to_bytes() });
        chunks.extend(self.user_data.map(|data| Chunk { kind: USER_DATA, data }));
    }
}

struct Writer<'a> {
    sprite: &'a Sprite<'a>,
    frame: u16,
    /// As much of the edited entities as their slices hold.
    held: Vec<Entity>,
}

/// Writes the edited entities into the slices. Returns as much of them as the slices hold.
pub(super) fn splice(
    file: &mut Frames,
    sprite: &Sprite,
    revision: &Revision,
) -> Result<Vec<Entity>> {
    let (old, new) = (&revision.old.entities, &revision.new.entities);
    let mut moved = old.clone();
    for entity in &mut moved {
        entity.map_points(|point| point + revision.shift());
    }
    let (mut successors, mut added) = (vec![None; old.len()], Vec::new());
    for (entity, partner) in new.iter().zip(same_entities(new, &moved)) {
        match partner {
            Some(index) => successors[index] = Some(entity),
            None => added.push(entity),
        }
    }

    let mut writer = Writer { sprite, frame: revision.home.index as u16, held: Vec::new() };
    let mut versions = old.iter().zip(successors);
    for frame in &mut file.frames {
        let mut chunks = std::mem::take(&mut frame.chunks).into_iter().peekable();
        while let Some(chunk) = chunks.next() {
            if chunk.kind != SLICE {
                frame.chunks.push(chunk);
                continue;
            }
            let user_data = chunks.next_if(|next| next.kind == USER_DATA).map(|next| next.data);
            let mut slice = SliceChunks { keys: SliceKeys::read(&chunk.data)?, user_data };
            slice.keys.move_all_keys(revision.shift());
            // A slice that is not in the level's frame is not one of its entities.
            let version = if slice.keys.is_shown_in(writer.frame) { versions.next() } else { None };
            let slices = match version {
                Some((old, Some(new))) => writer.change(slice, old, new, revision.shift())?,
                Some((_, None)) => writer.remove(slice).into_iter().collect(),
                None => vec![slice],
            };
            for slice in slices {
                slice.add_to(&mut frame.chunks);
            }
        }
    }

    let mut uses_of_keys: HashMap<u64, usize> = HashMap::new();
    for key in new.iter().filter_map(|entity| entity.origin.0.key) {
        *uses_of_keys.entry(key).or_default() += 1;
    }
    for entity in added {
        let Some((slice, held)) = writer.new_slice(entity)? else { continue };
        // Only by its key can an entity be matched with a slice that holds just a part of it.
        let has_own_key = entity.origin.0.key.is_some_and(|key| uses_of_keys[&key] == 1);
        if has_own_key || held.is_like(entity) {
            slice.add_to(&mut file.frames[0].chunks);
            writer.held.push(held);
        }
    }
    Ok(writer.held)
}

impl Writer<'_> {
    /// Returns what other frames still need of the slice.
    fn remove(&self, mut slice: SliceChunks) -> Option<SliceChunks> {
        if !slice.keys.is_shown_beside(self.frame, self.sprite.frames) {
            return None;
        }
        slice.keys.hide_in(self.frame, self.sprite.frames);
        Some(slice)
    }

    /// Returns the slices that take this one's place. Its keys have been moved by `shift`, but `old`
    /// has not.
    fn change(
        &mut self,
        mut slice: SliceChunks,
        old: &Entity,
        new: &Entity,
        shift: Vec2,
    ) -> Result<Vec<SliceChunks>> {
        let (frame, frames) = (self.frame, self.sprite.frames);
        let name = if is_fit_name(&new.name) { &new.name } else { &old.name };
        let old_bounds = old.aabb().at(old.position + shift);
        let is_in_place =
            new.position.is_like(&old_bounds.center) && new.size.is_like(&old_bounds.size);
        let bounds = if is_in_place { old_bounds } else { on_whole_pixels(new, old.size) };
        let mut held = Entity {
            class: old.class.clone(),
            properties: old.properties.clone(),
            ..bare_slice_of(new, name, bounds)
        };
        let mut user_data = slice.user_data.clone();
        if old.class != new.class || !old.properties.is_like(&new.properties) {
            let mut data =
                user_data.as_deref().map_or(Ok(SliceData::default()), SliceData::read)?;
            if set_details(&mut data, &mut held, new) {
                user_data = Some(data.to_bytes());
            }
        }

        let mut slices = Vec::new();
        let is_renamed = held.name != old.name;
        if (is_renamed || user_data != slice.user_data) && slice.keys.is_shown_beside(frame, frames)
        {
            let keys = slice.keys.only_in(frame, frames);
            slices.extend(self.remove(slice));
            slice = SliceChunks { keys, user_data: None };
        }
        slice.user_data = user_data;
        if is_renamed {
            slice.keys.name = held.name.clone().into_bytes();
        }
        if bounds != old_bounds {
            slice.keys.set_bounds(frame, frames, bounds);
        }
        slices.push(slice);
        self.held.push(held);
        Ok(slices)
    }

    /// The slice for a new entity, and what it holds. `None` for a point, which has no box, and for
    /// an entity with an id, by which others may refer to it.
    fn new_slice(&self, entity: &Entity) -> Result<Option<(SliceChunks, Entity)>> {
        if entity.size.x <= 0.0 || entity.size.y <= 0.0 || !entity.id.is_empty() {
            return Ok(None);
        }
        let (frame, frames) = (self.frame, self.sprite.frames);
        let (mut keys, mut data) = (SliceKeys::new(0, &[], frame, frames), SliceData::blue());
        if let Some(SliceSource { flags, key_details, user_data }) = SliceSource::of(entity) {
            keys = SliceKeys::new(flags, &key_details, frame, frames);
            if !user_data.is_empty() {
                data = SliceData::read(&user_data)?;
                data.keep_extensions(|key| self.sprite.external_files.contains_key(&key));
            }
        }
        let name = if is_fit_name(&entity.name) { &entity.name } else { entity.kind.name() };
        let bounds = on_whole_pixels(entity, entity.size);
        keys.name = name.into();
        keys.set_bounds(frame, frames, bounds);

        let inherited = UserData::read(Reader::new(&data.to_bytes()), &mut ValueBudget::default())?;
        let mut held = Entity {
            class: inherited.class(),
            properties: inherited.to_properties(),
            ..bare_slice_of(entity, name, bounds)
        };
        set_details(&mut data, &mut held, entity);
        Ok(Some((SliceChunks { keys, user_data: Some(data.to_bytes()) }, held)))
    }
}

/// The entity that a slice without user data gives, with the identity of `entity`.
fn bare_slice_of(entity: &Entity, name: &str, bounds: Aabb) -> Entity {
    Entity { origin: entity.origin.clone(), ..entity_named(name, "", bounds) }
}

/// Gives `data` the class and each property of `new` that it can hold. `held` is what `data` stands
/// for, and follows it. Returns whether anything has changed.
fn set_details(data: &mut SliceData, held: &mut Entity, new: &Entity) -> bool {
    let mut has_changed = false;
    if held.class != new.class && data.set_class(&new.class) {
        held.class.clone_from(&new.class);
        has_changed = true;
    }
    let old_properties = held.properties.clone();
    let (old_values, new_values) = (old_properties.by_name(), new.properties.by_name());
    for name in old_values.keys().filter(|name| !new_values.contains_key(*name)) {
        data.remove(name);
        held.properties.set_exactly(name, None);
        has_changed = true;
    }
    for (name, _) in new.properties.iter() {
        let value = new_values[name];
        if !old_values.get(name).is_some_and(|old| value.is_like(old)) && data.set(name, value) {
            held.properties.set_exactly(name, Some(value.clone()));
            has_changed = true;
        }
    }
    has_changed
}

fn is_fit_name(name: &str) -> bool {
    !name.is_empty() && fits_a_string(name)
}

/// The box of whole pixels that is nearest to an entity's. A side of no length gets that of `usual`.
fn on_whole_pixels(entity: &Entity, usual: Vec2) -> Aabb {
    let side = |own: f32, usual: f32| if own > 0.0 { own.round().max(1.0) } else { usual };
    let size = Vec2::new(side(entity.size.x, usual.x), side(entity.size.y, usual.y));
    let corner = entity.position - size * 0.5;
    let corner = Vec2::new(corner.x.round(), corner.y.round());
    Aabb::from_corners(corner, corner + size)
}
