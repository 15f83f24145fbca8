//! Writing entities as slices. An entity that a slice can't describe is left to the rules file.

use std::collections::BTreeMap;

use tilehit::{Aabb, Vec2};

use super::frames::{Chunk, Fields, Frame, SLICE, USER_DATA, text};
use crate::formats::aseprite::Sprite;
use crate::formats::revision::{ChangedEntity, Revision};
use crate::model::{Like, same_entities};
use crate::vocabulary::{entity_named, split_user_text};
use crate::{Entity, Properties, Value};

/// The offset of the name in a slice's chunk.
const NAME: usize = 12;
/// The offset of the text in a chunk of user data. The flags come before it.
const USER_TEXT: usize = 4;

/// What has happened to the entity of an existing slice.
enum Edit<'a> {
    Removed,
    Changed(&'a ChangedEntity),
}

/// As much of the edited entities as slices can hold.
pub(super) fn held_entities(revision: &Revision) -> Vec<Entity> {
    let (old, new) = (&revision.old.entities, &revision.new.entities);
    let mut held = Vec::new();
    for (entity, old_index) in new.iter().zip(same_entities(new, old)) {
        let mut entity = Entity { path: Vec::new(), ..entity.clone() };
        let Some(old) = old_index.map(|index| &old[index]) else {
            if entity.id.is_empty() && new_slice(&entity).is_some() {
                held.push(entity);
            }
            continue;
        };
        if !covers_whole_pixels(&entity) {
            (entity.position, entity.size) = (old.position + revision.shift(), old.size);
        }
        if !has_fitting_name(&entity) {
            (entity.kind, entity.name) = (old.kind, old.name.clone());
        }
        if user_text_of(&entity).is_none() {
            (entity.class, entity.properties) = (old.class.clone(), old.properties.clone());
        }
        held.push(entity);
    }
    held
}

/// Writes the entities `held` into `frame`, which must be the file's only frame.
pub(super) fn splice(frame: &mut Frame, sprite: &Sprite, revision: &Revision, held: &[Entity]) {
    // The chunks of each of the old level's entities. A slice without bounds is not an entity.
    let mut spans = Vec::new();
    for (span, slice) in frame.with_user_data(SLICE).into_iter().zip(&sprite.slices) {
        if slice.bounds_at(0).is_some() {
            spans.push(span);
        }
    }
    if revision.shift() != Vec2::ZERO {
        for (span, old) in spans.iter().zip(&revision.old.entities) {
            let moved = old.aabb().at(old.position + revision.shift());
            set_bounds(&mut frame.chunks[span.start].data, moved);
        }
    }

    let changes = revision.changes_to(held);
    let mut edits = BTreeMap::new();
    for old in &changes.removed {
        edits.insert(old.index, Edit::Removed);
    }
    for changed in &changes.changed {
        edits.insert(changed.old.index, Edit::Changed(changed));
    }
    // Go backwards, since adding or removing chunks shifts the ones after them.
    for (index, edit) in edits.into_iter().rev() {
        let Some(span) = spans.get(index).cloned() else { continue };
        let mut chunks: Vec<_> = frame.chunks.drain(span.clone()).collect();
        match edit {
            Edit::Changed(ChangedEntity { old, new }) => change(&mut chunks, &old.entity, new),
            Edit::Removed => chunks.clear(),
        }
        frame.chunks.splice(span.start..span.start, chunks);
    }
    for entity in &changes.added {
        if let Some(chunks) = new_slice(entity) {
            frame.chunks.extend(chunks);
        }
    }
}

/// Sets what a slice and its user data can hold, and keeps its color, pivot and nine-patch.
/// `chunks` is the slice, followed by its user data if it has any.
fn change(chunks: &mut Vec<Chunk>, old: &Entity, new: &Entity) {
    const HAS_TEXT: u32 = 1;
    let slice = &mut chunks[0].data;
    if covers_whole_pixels(new) {
        set_bounds(slice, new.aabb());
    }
    if has_fitting_name(new) {
        replace_text(slice, NAME, &new.name);
    }
    if old.class == new.class && old.properties.is_like(&new.properties) {
        return;
    }
    let Some(user_text) = user_text_of(new) else { return };
    if chunks.len() == 1 {
        chunks.push(Chunk { kind: USER_DATA, data: vec![0; USER_TEXT] });
    }
    let user_data = &mut chunks[1].data;
    let flags = user_data.long(0);
    if flags & HAS_TEXT == 0 {
        user_data.set_long(0, flags | HAS_TEXT);
        user_data.splice(USER_TEXT..USER_TEXT, text(""));
    }
    replace_text(user_data, USER_TEXT, &user_text);
}

fn replace_text(data: &mut Vec<u8>, offset: usize, new: &str) {
    let end = offset + 2 + usize::from(data.short(offset));
    data.splice(offset..end, text(new));
}

/// Whether a slice can have the entity's name, and would be read as the same kind of entity.
fn has_fitting_name(entity: &Entity) -> bool {
    (1..=u16::MAX.into()).contains(&entity.name.len())
        && entity_named(&entity.name, "", entity.aabb()).kind == entity.kind
}

fn covers_whole_pixels(entity: &Entity) -> bool {
    let (corner, size) = (entity.aabb().min(), entity.size);
    size.x >= 1.0
        && size.y >= 1.0
        && [corner.x, corner.y, size.x, size.y].iter().all(|pixels| pixels.fract() == 0.0)
}

/// Sets the bounds in a slice's first key. A key starts with its frame number.
fn set_bounds(slice: &mut Vec<u8>, bounds: Aabb) {
    let key = NAME + 2 + usize::from(slice.short(NAME));
    let numbers = [bounds.min().x, bounds.min().y, bounds.size.x, bounds.size.y];
    for (index, number) in numbers.into_iter().enumerate() {
        slice.set_long(key + 4 + 4 * index, number as i32 as u32);
    }
}

/// A slice and its user data. `None` if they can't describe the entity.
fn new_slice(entity: &Entity) -> Option<[Chunk; 2]> {
    const HAS_TEXT_AND_COLOR: u32 = 3;
    const BLUE: [u8; 4] = [0, 0, 255, 255];
    const KEY_COUNT: usize = 0;
    const KEY_LENGTH: usize = 20;
    let user_text = user_text_of(entity)?;
    if !has_fitting_name(entity) || !covers_whole_pixels(entity) || !entity.path.is_empty() {
        return None;
    }
    let mut slice = [vec![0; NAME], text(&entity.name), vec![0; KEY_LENGTH]].concat();
    slice.set_long(KEY_COUNT, 1);
    set_bounds(&mut slice, entity.aabb());
    let user_data = [&HAS_TEXT_AND_COLOR.to_le_bytes(), &text(&user_text)[..], &BLUE].concat();
    Some([Chunk { kind: SLICE, data: slice }, Chunk { kind: USER_DATA, data: user_data }])
}

/// An entity's class and properties as the text of user data, such as `door, locked=true`.
/// `None` if that text would be read back as something else.
fn user_text_of(entity: &Entity) -> Option<String> {
    let mut names = Vec::new();
    if !entity.class.is_empty() {
        names.push(entity.class.clone());
    }
    let mut parts = names.clone();
    for (name, value) in entity.properties.iter() {
        parts.push(match value {
            Value::Bool(truth) => format!("{name}={truth}"),
            Value::Int(number) => format!("{name}={number}"),
            Value::Float(number) => format!("{name}={number:?}"),
            other => format!("{name}={}", other.as_str().unwrap_or_default()),
        });
    }
    let user_text = parts.join(", ");

    let (read_names, read_settings) = split_user_text(&user_text);
    let read_properties: Properties =
        read_settings.into_iter().map(|(name, text)| (name, Value::guessed(&text))).collect();
    let reads_back = read_names == names && read_properties.is_like(&entity.properties);
    if reads_back && user_text.len() <= u16::MAX.into() { Some(user_text) } else { None }
}
