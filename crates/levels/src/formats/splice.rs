//! Hands edited levels to the format that can put them into existing files.

use super::revision::Revision;
use super::spliced::{ClearedField, Files, Spliced, change_text};
use super::{aseprite, csv, ldtk, teeworlds, text, thit, tiled};
use crate::error::Result;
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
