//! Putting edits into an existing text level.

use super::write;
use crate::Level;
use crate::error::Result;
use crate::formats::revision::Revision;
use crate::formats::shared::splices::Splices;
use crate::io::lines::lines;

/// Changes only the edited letters if that is enough. Otherwise all but the comments is new.
pub(crate) fn splice(text: &str, revision: &Revision) -> Result<String> {
    let written = |level: &Level| {
        let mut level = level.clone();
        level.entities.retain(|entity| !entity.has_details());
        write(&level)
    };
    let (old, new) = (written(revision.old)?, written(revision.new)?);
    let mut splices = Splices::new(text);
    if revision.old.grid.size() != revision.new.grid.size() || !settings(&old).eq(settings(&new)) {
        let comments = revision.old.source.comments.iter().map(|comment| format!(";{comment}\n"));
        splices.replace(0..text.len(), comments.collect::<String>() + &new);
        return Ok(splices.finish());
    }
    for (row, (old, new)) in rows(text).zip(rows(&old).zip(rows(&new))) {
        let mut letters: Vec<_> = row.chars().collect();
        for (column, (_, new)) in
            old.chars().zip(new.chars()).enumerate().filter(|(_, (a, b))| a != b)
        {
            letters.resize(letters.len().max(column + 1), '.');
            letters[column] = new;
        }
        splices.replace(splices.span_of(row), String::from_iter(letters));
    }
    Ok(splices.finish())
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
