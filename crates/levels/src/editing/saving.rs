//! From an edited level to its files.
//!
//! The files as they were read are the only other input, so it doesn't matter what was saved or
//! undone in between. The level's own file gets all that it can hold. It is then read again, and
//! whatever still differs goes into the rules file beside it.

use super::amending::{self, RulesFile};
use super::{Files, history_of, markers, rooms, with_collision_of};
use crate::error::{Context, Result, fail};
use crate::formats::revision::{self, Revision, layer_like};
use crate::io::escape::quoted;
use crate::model::shifted;
use crate::{Format, Layer, Level, Options};

impl Files {
    /// The files with the edits in them, and the level that they then give.
    pub fn revised(&self, options: &Options, edited: &Level) -> Result<(Self, Level)> {
        refuse_what_has_no_way_back(self, options, edited).at(self.path.display())?;
        let mut files = self.clone();
        let as_read = files.level(options)?;
        if is_unedited(&as_read, edited) {
            return Ok((files, as_read));
        }
        let read_back = if edited.source.rooms.is_empty() {
            files.revise_level(options, Some(as_read), edited)?
        } else {
            for (room_options, room) in rooms::edited_rooms(&mut files, options, &as_read, edited)?
            {
                files.revise_level(&room_options, None, &room)?;
            }
            files.level(options)?
        };
        check_art(edited, &read_back).at(self.path.display())?;
        Ok((files, read_back))
    }

    /// The edited level as it would be if its collision came from another layer.
    pub fn with_layer(&self, options: &Options, edited: &Level, name: &str) -> Result<Level> {
        if options.layer.is_some() || options.rules.is_some() || self.rules_path().is_some() {
            fail!(Unsupported, "the options that it was opened with choose the collision");
        }
        let (mut files, _) = self.revised(options, edited)?;
        let (index, map) = files.place_of(options)?;
        let mut rules = RulesFile::beside(&mut files, map.as_deref(), index, None)?;
        rules.amendments.collision_layer = Some(name.to_owned());
        rules.store(&mut files);
        let mut level = files.level(options)?;
        level.source.shift = edited.source.shift;
        Ok(level)
    }

    /// Which of the file's levels the options choose, and its own file if it is a world's map.
    fn place_of(&mut self, options: &Options) -> Result<(usize, Option<std::path::PathBuf>)> {
        let (index, map) = self.read(options, |file, _| {
            let index = file.index_of(options.level.as_deref())?;
            Ok((index, file.map_of(index).map(str::to_owned)))
        })?;
        Ok((index, map.map(|map| self.locate(&map))))
    }

    /// Returns the level that the files then give. `as_read` is the one that they give now.
    fn revise_level(
        &mut self,
        options: &Options,
        as_read: Option<Level>,
        edited: &Level,
    ) -> Result<Level> {
        let (index, map) = self.place_of(options)?;
        let name = edited.source.levels.get(index).filter(|_| map.is_none()).cloned();
        let mut rules = RulesFile::beside(self, map.as_deref(), index, name)?;
        rules.start_afresh(edited);
        let is_changed = rules.store(self);
        let base = match as_read.filter(|_| !is_changed) {
            Some(level) => level,
            None => self.level(options).or_else(|_| self.level_with_any_layer(options, &rules))?,
        };

        let wanted = markers::following_collision(&base, edited)?;
        let revision = Revision::new(&base, &wanted)?;
        let path = map.unwrap_or_else(|| self.path.clone());
        revision::write(self, &path, index, &revision).at(path.display())?;

        let held = self.level(options).at("the saved file couldn't be read again")?;
        if held.grid.size() != edited.grid.size() && !edited.is_infinite() {
            fail!(
                Unsupported,
                "{}: its layers differ in size, so it can't be resized",
                path.display()
            );
        }
        rules.add(amending::changes(&revision.framed, &held, edited));
        if rules.store(self) { self.level(options) } else { Ok(held) }
    }

    /// The chosen layer may be one that the file has yet to get.
    fn level_with_any_layer(&self, options: &Options, rules: &RulesFile) -> Result<Level> {
        let (mut files, mut rules) = (self.clone(), rules.clone());
        rules.amendments.collision_layer = None;
        rules.store(&mut files);
        files.level(options)
    }
}

/// Undoing puts a grid's outlines back in another order, so grids are compared by their cells.
fn is_unedited(as_read: &Level, edited: &Level) -> bool {
    as_read.grid.layout() == edited.grid.layout()
        && history_of(as_read) == history_of(edited)
        && *as_read == Level { grid: as_read.grid.clone(), ..edited.clone() }
        && with_collision_of(as_read, edited).is_none()
}

fn refuse_what_has_no_way_back(files: &Files, options: &Options, edited: &Level) -> Result<()> {
    let has_rules = options.rules.is_some() || files.rules_path().is_some();
    let has_own_grid =
        matches!(edited.source.format, Some(Format::Teeworlds | Format::Text | Format::Thit));
    if options.tile_size.is_some() || has_own_grid && (has_rules || options.layer.is_some()) {
        fail!(
            Unsupported,
            "it was scaled or given other collision on opening; save it under another name"
        );
    }
    Ok(())
}

/// A rules file has no place for art, so art that the level's file didn't take is an error.
fn check_art(edited: &Level, read_back: &Level) -> Result<()> {
    for (index, layer) in edited.layers.iter().enumerate() {
        let is_kept = |other: usize| has_same_paint(layer, &read_back.layers[other]);
        let is_art = super::can_paint(edited, index) && edited.source.format != Some(Format::Csv);
        if is_art && !layer_like(edited, index, read_back).is_some_and(is_kept) {
            let name = quoted(&layer.name);
            fail!(Unsupported, "it can't hold the art of layer {name}; save the level as .thit");
        }
    }
    Ok(())
}

fn has_same_paint(layer: &Layer, other: &Layer) -> bool {
    let start = other.offset_from(&layer.layout);
    let is_there =
        |(cell, tile)| start.is_some_and(|start| other.tile(shifted(cell, start)) == tile);
    layer.painted().all(is_there) && layer.painted().count() == other.painted().count()
}
