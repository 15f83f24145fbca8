//! The files that a splice works on, and what it reports.

use std::sync::Arc;

use crate::Entity;
use crate::error::Result;
use crate::escape::quoted;
use crate::io::encoding::{decode_text, encode_like};

/// The files of a level, in memory. A file is named by its path from the folder of the main one,
/// which is the one that was opened. `None` names the main one itself.
pub(crate) trait Files {
    fn read(&mut self, path: Option<&str>) -> Result<Arc<[u8]>>;

    fn write(&mut self, path: Option<&str>, bytes: Vec<u8>) -> Result<()>;
}

/// What a splice says that it has done. Saving checks that against what the files then give.
#[derive(Default)]
pub(crate) struct Spliced {
    /// For each level, as much of its entities as the format can hold.
    pub(crate) held_entities: Vec<Vec<Entity>>,
    /// What the save makes stale, and only the file's own editor can renew.
    pub(crate) warnings: Vec<String>,
    pub(crate) cleared_fields: Vec<ClearedField>,
}

/// A field outside the edited levels that has lost a reference, because its entity was deleted. The
/// history of edits doesn't have that change, so this is kept for the case that the delete is undone.
#[derive(Clone, Debug)]
pub(crate) struct ClearedField {
    /// The id of the entity or the level that has the field.
    pub(super) owner_id: String,
    pub(super) owner: String,
    pub(super) name: String,
    /// The field's value in the file's own syntax.
    pub(super) before: String,
    pub(super) after: String,
}

impl ClearedField {
    pub(super) fn warning(&self) -> String {
        let (name, owner) = (quoted(&self.name), quoted(&self.owner));
        format!(
            "field {name} of {owner} referred to an entity that was deleted, and no longer does"
        )
    }
}

/// Changes a file's text, and keeps its encoding.
pub(crate) fn change_text(
    files: &mut dyn Files,
    path: Option<&str>,
    change: impl FnOnce(&str) -> Result<String>,
) -> Result<()> {
    let bytes = files.read(path)?;
    let old = decode_text(&bytes);
    let new = change(&old)?;
    if new == old { Ok(()) } else { files.write(path, encode_like(&bytes, &new)) }
}
