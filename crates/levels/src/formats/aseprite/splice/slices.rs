//! Writing entities as slices. One that no slice would read back as is left to the rules file.

use std::collections::BTreeMap;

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
pub(super) fn splice(frame: &mut Frame, sprite: &Sprite, revision: &Revision) {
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

    let changes = revision.entities();
    // From the back, so that the earlier spans stay true.
    let removed = changes.removed.iter().map(|old| (old.index, None));
    let changed = changes.changed.iter().map(|it| (it.old.index, Some([&it.old.entity, &it.new])));
    let all: BTreeMap<_, _> = removed.chain(changed).collect();
    for (index, versions) in all.into_iter().rev() {
        let Some(span) = spans.get(index).cloned() else { continue };
        let mut chunks: Vec<_> = frame.chunks.drain(span.clone()).collect();
        match versions {
            Some([old, new]) => change(&mut chunks, old, new),
            None => chunks.clear(),
        }
        frame.chunks.splice(span.start..span.start, chunks);
    }
    frame.chunks.extend(changes.added.iter().filter_map(new_slice).flatten());
}

/// Sets what a slice and its user data can hold, and keeps its color, pivot and nine-patch.
fn change(chunks: &mut Vec<Chunk>, old: &Entity, new: &Entity) {
    const HAS_TEXT: u32 = 1;
    let replace_text = |data: &mut Vec<u8>, place: usize, new: &str| {
        data.splice(place..place + 2 + usize::from(data.short(place)), text(new));
    };
    if has_whole_box(new) {
        set_bounds(&mut chunks[0].data, new.aabb());
    }
    if has_fitting_name(new) {
        replace_text(&mut chunks[0].data, NAME, &new.name);
    }
    let has_same_note = old.class == new.class && old.properties.is_like(&new.properties);
    let Some(note) = note_of(new).filter(|_| !has_same_note) else { return };
    if chunks.len() == 1 {
        chunks.push(Chunk { kind: USER_DATA, data: vec![0; 4] });
    }
    let (flags, data) = (chunks[1].data.long(0), &mut chunks[1].data);
    if flags & HAS_TEXT == 0 {
        data.set_long(0, flags | HAS_TEXT);
        data.splice(4..4, text(""));
    }
    replace_text(data, 4, &note);
}

fn has_fitting_name(entity: &Entity) -> bool {
    (1..=u16::MAX.into()).contains(&entity.name.len())
        && entity_named(&entity.name, "", entity.aabb()).kind == entity.kind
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
    (has_fitting_name(entity) && has_whole_box(entity) && entity.path.is_empty()).then(|| {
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
    let is_same = names == class.as_slice() && read.is_like(&entity.properties);
    (is_same && note.len() <= u16::MAX.into()).then_some(note)
}
