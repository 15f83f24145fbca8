//! Opens another level of the same file, and goes on watching over the saves to those that were left.
//! An art program that has the whole project open may still save over any of them.

use super::LevelFile;
use super::earlier_saves::EarlierSave;
use super::file_set::FileSet;
use super::merge::{SavedEdits, count_changes};
use crate::Options;
use crate::error::Error;
use crate::escape::quoted;

/// Each of them is read again on every reload, so only the last few are kept.
const MAX_LEFT_LEVELS: usize = 16;

/// A level that we have saved, as it was when another was opened.
#[derive(Clone, Debug)]
pub(super) struct LeftLevel {
    file: LevelFile,
    is_saved_over: bool,
}

impl LevelFile {
    /// Opens the same file with other options, as for another of its levels. If another program later
    /// saves over what was saved in this level, a [warning](crate::Source::warnings) says so. Opening
    /// this level again in the same way, and reloading it, then brings that back.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn reopen(&self, options: &Options) -> Result<Self, Error> {
        let mut file = Self::of_files(self.original.unread(), options)?;
        let mut left = self.left_levels.clone();
        if self.earlier_saves.iter().any(|save| save.is_outdated) {
            let own = Self { left_levels: Vec::new(), ..self.clone() };
            left.push(LeftLevel { file: own, is_saved_over: false });
        }
        if !self.stored.is_current() {
            note_saved_over(&mut left, &file.stored);
        }
        if let Some(index) = left.iter().position(|it| it.file.is_same_level_as(&file)) {
            let LeftLevel { file: old, is_saved_over } = left.remove(index);
            if is_saved_over {
                file = Self { watch: file.watch, ..old };
            } else {
                file.earlier_saves = old.earlier_saves;
                let shift = old.as_saved.source.shift;
                file.earlier_saves.add(EarlierSave::new(old.stored, old.as_saved), &file.stored);
                file.earlier_saves.start_from(shift);
            }
        }
        left.drain(..left.len().saturating_sub(MAX_LEFT_LEVELS));
        file.left_levels = left;
        Ok(file)
    }

    fn is_same_level_as(&self, other: &Self) -> bool {
        let how = |file: &Self| Options { level: None, chosen_id: None, ..file.options.clone() };
        let (own, others) = (&self.as_saved.source, &other.as_saved.source);
        let is_same = match own.level_id.best() {
            Some(id) => others.level_id.is(id),
            None => own.level == others.level,
        };
        how(self) == how(other) && (is_same || self.options.stitch)
    }
}

/// Finds the left levels whose saved edits a new version of the files lacks. Returns a warning for each.
pub(super) fn note_saved_over(left: &mut [LeftLevel], now: &FileSet) -> Vec<String> {
    let mut warnings = Vec::new();
    for LeftLevel { file, is_saved_over } in left.iter_mut().filter(|it| !it.is_saved_over) {
        let mut now = now.clone();
        now.read_paths_of(&file.stored);
        let mut outdated = file.earlier_saves.iter().filter(|save| save.is_outdated);
        let (first, last) =
            (outdated.next(), file.earlier_saves.iter().rfind(|save| save.is_outdated));
        let lacks_edits_since = |save: &EarlierSave| {
            count_changes(&save.level, &file.as_saved) > 0
                && SavedEdits::find(&save.files, &file.stored, &now, &file.options)
                    != SavedEdits::Kept
        };
        if first.into_iter().chain(last).any(lacks_edits_since) {
            *is_saved_over = true;
            let name = file.as_saved.source.level.as_deref();
            let which =
                name.map_or("the stitched world".to_owned(), |it| format!("level {}", quoted(it)));
            warnings.push(format!(
                "another program has taken back edits that were saved in {which}; open that again to get them back"
            ));
        }
    }
    warnings
}
