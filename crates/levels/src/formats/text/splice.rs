//! Putting edits into an existing text level.

use super::write::write_exactly;
use crate::Entity;
use crate::error::Result;
use crate::escape::printable;
use crate::formats::revision::Revision;
use crate::formats::shared::splices::Splices;
use crate::io::lines::lines;

/// Changes only the edited letters, unless the size or a setting has changed. Then the file is
/// written anew, and only its comments are kept.
pub(crate) fn splice(text: &str, revision: &Revision) -> Result<String> {
    // Comparing two exports finds the edits, whichever letters the user chose for the same tile.
    let old = write_exactly(revision.old)?;
    let new = write_exactly(revision.new)?;
    let mut splices = Splices::new(text);
    if revision.old.grid.size() != revision.new.grid.size() || !settings(&old).eq(settings(&new)) {
        let comments = revision.old.source.comments.iter().map(|comment| format!(";{comment}\n"));
        splices.replace(0..text.len(), comments.collect::<String>() + &new);
        return Ok(splices.finish());
    }
    for (row, (old_row, new_row)) in rows(text).zip(rows(&old).zip(rows(&new))) {
        let mut letters: Vec<_> = row.chars().collect();
        for (column, (old_letter, new_letter)) in old_row.chars().zip(new_row.chars()).enumerate() {
            if old_letter == new_letter {
                continue;
            }
            if letters.len() <= column {
                letters.resize(column + 1, '.');
            }
            letters[column] = new_letter;
        }
        splices.replace(splices.span_of(row), String::from_iter(letters));
    }
    Ok(splices.finish())
}

/// As much of the edited entities as letters and lines can hold.
pub(crate) fn held_entities(revision: &Revision) -> Vec<Entity> {
    let mut held = revision.entities_cut_down(|entity, in_file| {
        if !can_hold(entity) {
            entity.name.clone_from(&in_file.name);
        }
    });
    held.retain(can_hold);
    held
}

/// Whether a letter or a line can say all that there is to an entity.
fn can_hold(entity: &Entity) -> bool {
    let name = &entity.name;
    let is_one_line =
        printable(name) == *name && Vec::from_iter(name.split_whitespace()).join(" ") == *name;
    !entity.has_details() && !name.is_empty() && is_one_line
}

fn is_setting(line: &&str) -> bool {
    line.trim_start().starts_with(';')
}

fn settings(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(is_setting)
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(str::trim_end).filter(|line| !line.is_empty() && !is_setting(line))
}
