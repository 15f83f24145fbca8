//! Writing entities as slices. One that no slice would read back as is left to the rules file.

use tilehit::{Aabb, Vec2};

use super::frames::{Chunk, Fields, Frame, SLICE, USER_DATA, text};
use crate::formats::aseprite::Sprite;
use crate::formats::revision::Revision;
use crate::model::Like;
use crate::vocabulary::{entity_named, split_user_text};
use crate::{Entity, Properties, Value};

/// The place in a slice's chunk of its name.
const NAME: usize = 12;

/// For a file of one frame.
pub(super) fn revise(frame: &mut Frame, sprite: &Sprite, revision: &Revision) {
    let spans = frame.with_user_data(SLICE).into_iter().zip(&sprite.slices);
    let spans: Vec<_> =
        spans.filter(|(_, slice)| slice.bounds_at(0).is_some()).map(|(span, _)| span).collect();
    if revision.shift() != Vec2::ZERO {
        for (span, old) in spans.iter().zip(&revision.old.entities) {
            set_bounds(
                &mut frame.chunks[span.start].data,
                old.aabb().at(old.position + revision.shift()),
            );
        }
    }

    let mut changes = revision.entities();
    let mut removed: Vec<_> = changes.removed.iter().map(|&(index, _)| index).collect();
    for (index, old, new) in changes.changed {
        let is_only_moved = Entity { position: new.position, size: new.size, ..old }.is_like(&new);
        match spans.get(index) {
            Some(span) if is_only_moved && has_whole_box(&new) => {
                set_bounds(&mut frame.chunks[span.start].data, new.aabb())
            }
            _ => {
                removed.push(index);
                changes.added.push(new);
            }
        }
    }
    removed.sort_unstable();
    for span in removed.into_iter().rev().filter_map(|index| spans.get(index)) {
        frame.chunks.drain(span.clone());
    }
    frame.chunks.extend(changes.added.iter().filter_map(new_slice).flatten());
}

fn has_whole_box(entity: &Entity) -> bool {
    let (corner, size) = (entity.aabb().min(), entity.size);
    size.x >= 1.0
        && size.y >= 1.0
        && [corner.x, corner.y, size.x, size.y].iter().all(|it| it.fract() == 0.0)
}

/// Sets the first key.
fn set_bounds(slice: &mut Vec<u8>, bounds: Aabb) {
    let key = NAME + 2 + usize::from(slice.short(NAME));
    let numbers = [bounds.min().x, bounds.min().y, bounds.size.x, bounds.size.y];
    for (index, number) in numbers.into_iter().enumerate() {
        slice.set_long(key + 4 + 4 * index, number as i32 as u32);
    }
}

fn new_slice(entity: &Entity) -> Option<[Chunk; 2]> {
    const HAS_TEXT_AND_COLOR: u32 = 3;
    const BLUE: [u8; 4] = [0, 0, 255, 255];
    let note = note_of(entity)?;
    let is_named = entity_named(&entity.name, "", entity.aabb()).kind == entity.kind
        && !entity.name.is_empty();
    let is_short = entity.name.len().max(note.len()) <= u16::MAX.into();
    (is_named && is_short && has_whole_box(entity) && entity.path.is_empty()).then(|| {
        let mut slice = [vec![0; NAME], text(&entity.name), vec![0; 20]].concat();
        slice.set_long(0, 1);
        set_bounds(&mut slice, entity.aabb());
        let data = [&HAS_TEXT_AND_COLOR.to_le_bytes(), &text(&note)[..], &BLUE].concat();
        [Chunk { kind: SLICE, data: slice }, Chunk { kind: USER_DATA, data }]
    })
}

/// Its class and properties as user data, such as `door, locked=true`, if they read back the same.
fn note_of(entity: &Entity) -> Option<String> {
    let setting = |(name, value): (&str, &Value)| match value {
        Value::Bool(truth) => format!("{name}={truth}"),
        Value::Int(number) => format!("{name}={number}"),
        Value::Float(number) => format!("{name}={number:?}"),
        other => format!("{name}={}", other.as_str().unwrap_or_default()),
    };
    let class = Some(entity.class.clone()).filter(|class| !class.is_empty());
    let note = class
        .iter()
        .cloned()
        .chain(entity.properties.iter().map(setting))
        .collect::<Vec<_>>()
        .join(", ");
    let (names, settings) = split_user_text(&note);
    let read: Properties =
        settings.into_iter().map(|(name, text)| (name, Value::guessed(&text))).collect();
    (names == class.as_slice() && read.is_like(&entity.properties)).then_some(note)
}
