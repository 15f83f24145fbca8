//! Saving edited levels into the files that they came from.
//!
//! A save works on a copy of the files in memory, in five steps:
//!
//! 1. `markers` makes the layers that mark collision follow the edited grid. In LDtk,
//!    `live_markers` does, and the generated art follows too.
//! 2. The format's `splice` puts all that it can hold into the level's own file.
//! 3. That file is read without the sidecar's changes, and `verify` checks that it has all of that.
//! 4. `overflow` lists the edits that the format can't hold. Only those go into the sidecar.
//! 5. The result is read again, and `verify` compares it with the edited level.
//!
//! Only then is anything written. Saving never changes the level: if the files would open as
//! anything else, the save is refused. Each step handles all the edited levels of a project at once,
//! so the project is parsed only a few times however many they are.

use std::path::Path;

use super::earlier_saves::EarlierSave;
use super::file_set::{FileSet, is_picture};
use super::sidecar_file::Sidecars;
use super::{
    LevelFile, Saved, copied_objects, follow_edits, markers, moved_entities, overflow, rooms,
    undone_reloads, verify,
};
use crate::error::{Context, Error, Result, fail};
use crate::formats::{self, ClearedField, Home, Revision, Spliced};
use crate::model::{Chosen, have_other_objects};
use crate::rules::overrides::Change;
use crate::rules::sidecar;
use crate::{Level, Meaning, Options, Topic};

/// One level of a file, as it is to be saved.
pub(super) struct EditedLevel {
    pub(super) home: Home,
    pub(super) level: Level,
}

/// The files with the edits in them.
pub(super) struct Revised {
    pub(super) files: FileSet,
    /// The level that those files give.
    read_back: Level,
    /// The edited level, with its generated art up to date.
    followed: Level,
    pub(super) spliced: Spliced,
}

impl LevelFile {
    /// Saves a level into the files, and changes nothing there but what was edited. What the level's
    /// own file can't hold goes into a rules file beside it.
    ///
    /// # Errors
    ///
    /// If the level has no [path](Self::path), if another program has changed the files since they
    /// were last [reloaded](Self::reload), if they would not open as this level, or if writing
    /// fails. All the files are written or none is.
    pub fn save(&mut self, level: &Level) -> Result<Saved, Error> {
        self.refuse_unless_current()?;
        let Revised { files, spliced, .. } = self.revised_files(level)?;
        let replaced = self.stored.clone();
        let saved = self.write(&files, spliced)?;
        let before = std::mem::replace(&mut self.as_saved, level.clone().into());
        if !saved.files.is_empty() {
            self.earlier_saves.add_replaced(EarlierSave::new(replaced, before), &self.stored);
            self.is_last_writer = true;
        }
        Ok(saved)
    }

    /// Lets `change` edit each level of a project in turn, and saves those for which it returns a new
    /// version. `change` gets the level's name, if the file can hold several, and the level.
    ///
    /// # Errors
    ///
    /// As [`save`](Self::save), and if any of the levels can't be read.
    pub fn change_each_level(
        mut self,
        mut change: impl FnMut(Option<&str>, Level) -> Option<Level>,
    ) -> Result<Saved, Error> {
        self.refuse_unless_current()?;
        self.refuse_if_opened_otherwise()?;
        let (mut files, mut edited) = (self.original.clone(), Vec::new());
        files.read(&self.options, |file, import| {
            for home in file.homes() {
                let level = file.level(home.index, import)?.with_one_extent()?;
                let base = level.has_live_markers().then(|| level.clone());
                if let Some(mut level) = change(home.name.as_deref(), level) {
                    if let Some(base) = base {
                        follow_edits(&base, &mut level);
                    }
                    edited.push(EditedLevel { home, level });
                }
            }
            Ok(())
        })?;
        if edited.is_empty() {
            return Ok(Saved::default());
        }
        let spliced = revise(&mut files, &self.options, &edited, &self.cleared_fields, &[])?;
        let read_back = files.levels(&self.options, edited.iter().map(|it| &it.home))?;
        for (edited, read_back) in edited.iter().zip(&read_back) {
            verify::is_same(&edited.level, read_back).at(self.name().display())?;
        }
        self.write(&files, spliced)
    }

    /// The edited level as it would be if its collision came from the layers with this name.
    ///
    /// # Errors
    ///
    /// If there is no such layer, if the options already choose the collision, or if the level
    /// [couldn't be saved](Self::save).
    pub fn with_collision_layer(&self, edited: &Level, name: &str) -> Result<Level, Error> {
        let mut chosen = edited.source.chosen.clone();
        chosen.layer = Some(name.to_owned());
        chosen.meanings.retain(|(topic, _)| !topic.is_layer());
        self.with_chosen(edited, &chosen)
    }

    /// The edited level as it would be if a layer, a value, a class or a property had a meaning. Saving
    /// keeps that in the level's rules file.
    ///
    /// # Errors
    ///
    /// If the options already choose the collision, or if the level [couldn't be saved](Self::save).
    pub fn with_meaning(
        &self,
        edited: &Level,
        topic: &Topic,
        meaning: Meaning,
    ) -> Result<Level, Error> {
        if meaning == Meaning::Marked && !topic.is_layer() {
            fail!(OutOfRange, "only a layer can be \"marked\", and not {topic}");
        }
        let mut chosen = edited.source.chosen.clone();
        chosen.meanings.retain(|(known, _)| known != topic);
        chosen.meanings.insert(0, (topic.clone(), meaning));
        self.with_chosen(edited, &chosen)
    }

    fn with_chosen(&self, edited: &Level, chosen: &Chosen) -> Result<Level> {
        if self.has_chosen_collision() {
            fail!(Unsupported, "the options that the level was opened with choose its collision");
        }
        // The collision is about to be derived anew, so only the art has to come through.
        let Revised { mut files, read_back, followed, .. } = self.put_edits_into_files(edited)?;
        verify::has_same_art(&followed, &read_back).at(self.name().display())?;
        let mut level = choose_in(&mut files, &self.options, chosen)?;
        level.go_on_from(edited);
        level.source.before_restore = edited.source.before_restore;
        Ok(level)
    }

    /// The files with the edits in them, checked to give the edited level. Nothing is written.
    pub(super) fn revised_files(&self, edited: &Level) -> Result<Revised> {
        let revised = self.put_edits_into_files(edited)?;
        verify::is_same(&revised.followed, &revised.read_back).at(self.name().display())?;
        Ok(revised)
    }

    fn put_edits_into_files(&self, edited: &Level) -> Result<Revised> {
        self.refuse_if_opened_otherwise()?;
        let (mut files, edited) = self.start_of_save(edited);
        let (options, edited) = (&self.options, &edited);
        let mut as_read = files.level(options)?;
        // Which layers of a world's rooms become one depends on which of them collide.
        if !edited.rooms().is_empty() && edited.source.chosen != as_read.source.chosen {
            as_read = choose_in(&mut files, options, &edited.source.chosen)?;
        }
        let mut followed = edited.clone();
        if is_unedited(&as_read, edited) {
            return Ok(Revised {
                files,
                read_back: as_read,
                followed,
                spliced: Spliced::default(),
            });
        }
        undone_reloads::refuse_if_beyond_saving(&as_read, edited).at(self.name().display())?;
        follow_edits(&as_read, &mut followed);
        copied_objects::read_again(&mut followed, &as_read, &files, options);
        let edited = &followed;
        let mut levels = if edited.rooms().is_empty() {
            vec![EditedLevel { home: files.home(options)?, level: edited.clone() }]
        } else {
            rooms::edited_rooms(&mut files, options, &as_read, edited).at(self.name().display())?
        };
        let undone = moved_entities::undone_arrivals(&as_read, edited, &self.earlier, options);
        let sent_back =
            moved_entities::send_back(&undone, edited, &mut files, options, &mut levels)?;
        let mut spliced =
            revise(&mut files, options, &levels, &self.cleared_fields, &self.earlier)?;
        spliced.warnings.extend(sent_back);
        let read_back = files.level(options)?;
        Ok(Revised { files, read_back, followed, spliced })
    }

    fn write(&mut self, revised: &FileSet, spliced: Spliced) -> Result<Saved> {
        // A save may reach files that reading didn't, such as other levels that refer to an entity.
        // The next save has to start from what those were before this one.
        for files in [&mut self.original, &mut self.artists_copy, &mut self.stored] {
            files.read_paths_of(revised);
        }
        self.stored.note_deletions();
        let mut saved = revised.write_over(&mut self.stored)?;
        self.watch.add(self.stored.paths());
        if !saved.files.is_empty() {
            self.count_version();
            saved.warnings.extend(spliced.warnings);
            self.cleared_fields.extend(spliced.cleared_fields);
        }
        Ok(saved)
    }

    fn refuse_unless_current(&self) -> Result<()> {
        let Some(path) = self.path() else {
            fail!(NotFound, "the level has no file yet; save it under a name");
        };
        if self.store().exists(path) && !self.stored.is_current() {
            let path = path.display();
            fail!(Unsupported, "{path}: another program has changed it; reload it first");
        }
        // Saving makes a deleted file again. Without that file, no reload can take in changes to the others.
        let is_deleted = |other: &Path| {
            (other == path || other == sidecar::path_of(path)) && !self.store().exists(other)
        };
        if !self.store().exists(path)
            && let Some(changed) =
                self.stored.outdated_paths().find(|&it| !is_deleted(it) && !is_picture(it))
        {
            let (path, changed) = (path.display(), changed.display());
            fail!(
                Unsupported,
                "{path} is gone, and another program has changed {changed}; put the first back, so that those changes can be taken in"
            );
        }
        Ok(())
    }

    fn refuse_if_opened_otherwise(&self) -> Result<()> {
        let is_own_grid_replaced =
            self.level().source.abilities.has_own_grid && self.has_chosen_collision();
        if self.options.tile_size.is_some() || is_own_grid_replaced {
            fail!(
                Unsupported,
                "{}: it was scaled or given other collision on opening; save it under another name",
                self.name().display()
            );
        }
        Ok(())
    }

    fn has_chosen_collision(&self) -> bool {
        self.options.layer.is_some() || self.options.rules.is_some() || self.rules_path().is_some()
    }
}

/// Puts the user's choice of collision into the sidecar. Returns the level that this gives.
pub(super) fn choose_in(files: &mut FileSet, options: &Options, chosen: &Chosen) -> Result<Level> {
    let homes = match options.stitch {
        true => files.read(options, |file, _| Ok(file.homes()))?,
        false => vec![files.home(options)?],
    };
    let mut sidecars = Sidecars::default();
    for home in &homes {
        sidecars.of(home, files)?.overrides.chosen.clone_from(chosen);
    }
    sidecars.put_into(files)?;
    files.level(options)
}

/// Puts the edits to some levels into the files.
fn revise(
    files: &mut FileSet,
    options: &Options,
    edited: &[EditedLevel],
    cleared_before: &[ClearedField],
    earlier: &[FileSet],
) -> Result<Spliced> {
    let name = files.name().display().to_string();
    let homes = || edited.iter().map(|it| &it.home);

    // A base is what a level's own file holds, without what earlier saves left in the sidecar.
    let mut sidecars = Sidecars::default();
    for EditedLevel { home, level } in edited {
        sidecars.of(home, files)?.start_afresh(level, home);
    }
    sidecars.put_into(files)?;
    // The layer that was chosen for collision may be a new one, which the file has yet to get.
    let read_bases = |files: &mut FileSet| match files.levels(options, homes()) {
        Ok(bases) => Ok(bases),
        Err(_) => sidecars.without_chosen_layers(files)?.levels(options, homes()),
    };
    let (mut bases, mut removed_layers) = (read_bases(files)?, Vec::new());
    for (old, EditedLevel { home, level }) in bases.iter().zip(edited) {
        let revision = Revision { home, old, new: level };
        removed_layers.extend(formats::remove_layers(files, &revision).at(&name)?);
    }
    if !removed_layers.is_empty() {
        bases = read_bases(files)?;
    }
    for version in earlier.iter().rev() {
        let mut has_restored = false;
        for (old, EditedLevel { home, level }) in bases.iter().zip(edited) {
            let revision = Revision { home, old, new: level };
            has_restored |=
                formats::restore_layers(files, &mut version.clone(), &revision).at(&name)?;
        }
        if has_restored {
            bases = read_bases(files)?;
        }
    }

    let mut with_markers = Vec::new();
    for (base, edited) in bases.iter().zip(edited) {
        with_markers.push(markers::following_collision(base, &edited.level)?);
    }
    let mut revisions = Vec::new();
    for ((old, new), home) in bases.iter().zip(&with_markers).zip(homes()) {
        revisions.push(Revision { home, old, new });
    }
    let mut spliced = formats::splice(files, &revisions, cleared_before).at(&name)?;
    spliced.warnings.extend(removed_layers);

    for (held, EditedLevel { level, .. }) in spliced.held_entities.iter_mut().zip(edited) {
        for entity in held.iter_mut().filter(|_| !level.source.abilities.has_own_grid) {
            level.source.game.name_spawn(entity);
        }
    }

    let written = files.levels(options, homes()).at("the saved file couldn't be read again")?;
    for (index, EditedLevel { home, level }) in edited.iter().enumerate() {
        let (written, held) = (&written[index], &spliced.held_entities[index]);
        verify::holds_all_it_can(&with_markers[index], held, written).at(&name)?;
        verify::keeps_the_layers(&bases[index], level, written).at(&name)?;
        // An infinite map's shapes are tiles or outlines by its extent, which its file doesn't keep.
        let (base, in_file) =
            (bases[index].covering(level.grid.layout())?, written.covering(level.grid.layout())?);
        let level_as_large = level.covering(in_file.grid.layout())?;
        let changes = overflow::changes(&base, &in_file, &level_as_large, held).at(&name)?;
        // The record is kept only if edits rest on it, or if the guess would now come out otherwise.
        let sidecar = sidecars.of(home, files)?;
        let has_edits = !changes.is_empty() || !sidecar.overrides.tiles.is_empty();
        let is_needed =
            written.source.departs_from_guess || (has_edits && written.source.is_guessed);
        let mut record = is_needed.then(|| written.layer_record());
        let is_artists = written.source.abilities.art && !written.source.abilities.has_own_grid;
        if is_artists && !written.is_infinite() && changes.iter().any(Change::has_a_place) {
            record.get_or_insert_default().size = Some(written.grid.size());
        }
        sidecar.record(record, home);
        sidecar.add(changes, home);
    }
    sidecars.put_into(files)?;
    Ok(spliced)
}

fn is_unedited(as_read: &Level, edited: &Level) -> bool {
    // Undoing puts a grid's outlines back in another order, so the grids are compared apart.
    let edited_but_for_grid = Level { grid: as_read.grid.clone(), ..edited.clone() };
    let hidden_edits = |level: &Level| (level.source.shift, level.source.chosen.clone());
    *as_read == edited_but_for_grid
        && !have_other_objects(&edited.entities, &as_read.entities)
        && hidden_edits(as_read) == hidden_edits(edited)
        && as_read.grid.layout() == edited.grid.layout()
        && verify::collision_difference(as_read, edited).is_none()
}
