//! Hands edited levels to the format that can put them into existing files.

use super::revision::Revision;
use super::spliced::{ClearedField, Files, Spliced, change_text};
use super::{aseprite, csv, ldtk, teeworlds, text, thit, tiled};
use crate::error::Result;
use crate::escape::quoted;
use crate::io::encoding::decode_text;
use crate::model::LayerId;
use crate::{Entity, Format};

/// Puts into the files all that their format can hold of some of their levels.
pub(crate) fn splice(
    files: &mut dyn Files,
    revisions: &[Revision],
    cleared_before: &[ClearedField],
) -> Result<Spliced> {
    let mut spliced = Spliced::default();
    match revisions.first().and_then(|revision| revision.old.source.format) {
        Some(Format::Ldtk) => return ldtk::splice(files, revisions, cleared_before),
        Some(Format::Tiled) => return tiled::splice(files, revisions),
        _ => {
            for revision in revisions {
                spliced.held_entities.push(splice_into_own_file(files, revision)?);
            }
        }
    }
    Ok(spliced)
}

/// Takes out of the files the layers of tiles that a level's new version lacks. Returns a warning for
/// each. The other edits are spliced after that, into the level that the files then give.
pub(crate) fn remove_layers(files: &mut dyn Files, revision: &Revision) -> Result<Vec<String>> {
    let Revision { old, new, home } = revision;
    let removed = old.layers_beyond(new);
    // Both formats count their layers of tiles apart from the others.
    let rank_of = |&index: &usize| old.layers[..index].iter().filter(|it| it.has_cells()).count();
    let ranks: Vec<usize> = removed.iter().map(rank_of).collect();
    match old.source.format {
        _ if removed.is_empty() => {}
        Some(Format::Tiled) => {
            change_text(files, home.map.as_deref(), |text| tiled::remove_layers(text, &ranks))?;
        }
        Some(Format::Aseprite) => {
            let bytes = aseprite::remove_layers(&files.read(None)?, home.index as u16, &ranks)?;
            files.write(None, bytes)?;
        }
        _ => return Ok(Vec::new()),
    }
    let warning = |index: usize| {
        let name = quoted(&old.layers[index].name);
        format!("layer {name} has been deleted, since undoing had taken it out of the level")
    };
    Ok(removed.into_iter().map(warning).collect())
}

/// Gives a Tiled map the layers that a level's new version has, and that only an `earlier` version of
/// the files had. Returns whether there were any. The other edits are spliced after that.
pub(crate) fn restore_layers(
    files: &mut dyn Files,
    earlier: &mut dyn Files,
    Revision { old, new, home }: &Revision,
) -> Result<bool> {
    let mut wanted = Vec::new();
    for layer in new.layers_beyond(old).into_iter().map(|index| &new.layers[index]) {
        match &layer.id.0 {
            LayerId::InFile(id) => {
                wanted.push(("tilelayer", id.parse().unwrap_or(0), &*layer.name))
            }
            LayerId::Unknown => wanted.push(("tilelayer", 0, &*layer.name)),
            LayerId::Reserved(_) => {}
        }
    }
    for entity in &new.entities {
        if let Some(element) = entity.element()
            && old.source.object_layers.iter().all(|(name, _)| *name != entity.layer)
            && !wanted.contains(&("objectgroup", element.layer_id, &entity.layer))
        {
            wanted.push(("objectgroup", element.layer_id, &entity.layer));
        }
    }
    let path = home.map.as_deref();
    if wanted.is_empty() || old.source.format != Some(Format::Tiled) {
        return Ok(false);
    }
    let Ok(earlier) = earlier.read(path) else { return Ok(false) };
    let (earlier, mut has_restored) = (decode_text(&earlier), false);
    for layer in wanted {
        change_text(files, path, |text| {
            let restored = tiled::restore_layer(text, &earlier, layer)?;
            has_restored |= restored.is_some();
            Ok(restored.unwrap_or_else(|| text.to_owned()))
        })?;
    }
    Ok(has_restored)
}

/// Returns the entities that the file then holds.
fn splice_into_own_file(files: &mut dyn Files, revision: &Revision) -> Result<Vec<Entity>> {
    let bytes = files.read(None)?;
    match revision.old.source.format {
        Some(Format::Aseprite) => {
            let (bytes, held) = aseprite::splice(&bytes, revision)?;
            files.write(None, bytes)?;
            Ok(held)
        }
        Some(Format::Csv) => {
            change_text(files, None, |text| csv::splice(text, revision))?;
            Ok(Vec::new())
        }
        Some(Format::Text) => {
            let held = text::held_entities(revision);
            revision.with_entities(&held, |revision| {
                change_text(files, None, |text| text::splice(text, revision))
            })?;
            Ok(held)
        }
        // Maps and `.thit` files are written anew as a whole, which may encode the same level in
        // other bytes. So an unedited file is left alone.
        _ if revision.old == revision.new => Ok(revision.new.entities.clone()),
        Some(Format::Teeworlds) => {
            let (bytes, held) = teeworlds::splice(revision)?;
            files.write(None, bytes)?;
            Ok(held)
        }
        _ => {
            files.write(None, thit::write(revision.new)?)?;
            Ok(revision.new.entities.clone())
        }
    }
}
