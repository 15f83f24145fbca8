//! The versions of a level's files that the editor has seen, and merging with a new one.

use std::sync::Arc;

use tilehit_levels::editing::{self, Files, Merged, Side, Uptake};
use tilehit_levels::{Level, Options};

use crate::Error;
use crate::watch::Watch;

#[derive(Debug)]
pub(crate) struct Storage {
    pub(crate) options: Options,
    /// As someone else last wrote them. Every save starts from these.
    pub(crate) original: Files,
    /// As the artist's program may still hold them, if it hasn't noticed our saves.
    held: Files,
    /// As we last read or wrote them.
    pub(crate) on_disk: Files,
    /// The level as it was read, and as it was last saved.
    pub(crate) bases: [Arc<Level>; 2],
    pub(crate) has_conflict: bool,
    pub(crate) watch: Watch,
}

impl Storage {
    pub(crate) fn open(mut files: Files, options: &Options) -> Result<Self, Error> {
        let mut options = options.clone();
        (options.allow_no_collision, options.all_art) = (true, true);
        let level = Arc::new(files.level(&options)?);
        let mut watch = Watch::default();
        watch.add(files.paths());
        let bases = [level.clone(), level];
        Ok(Self {
            options,
            original: files.clone(),
            held: files.clone(),
            on_disk: files,
            bases,
            has_conflict: false,
            watch,
        })
    }

    /// Carries the edits over to a new version of the files, which gives the level `theirs`.
    pub(crate) fn merge(
        &self,
        ours: &Level,
        (files, theirs): (&Files, &Level),
        winner: Side,
    ) -> Result<Merged, Error> {
        let [as_read, as_saved] = self.bases.each_ref().map(|base| &**base);
        let uptake = Uptake::of([&self.held, &self.on_disk, files], &self.options);
        let is_resized = [as_read, as_saved].iter().all(|it| editing::may_have_moved(it, theirs));
        let is_in_doubt = uptake == Uptake::Part || is_resized && uptake == Uptake::Nothing;
        let mut merged = if uptake == Uptake::Whole || is_in_doubt && winner == Side::Theirs {
            editing::merge([as_saved; 2], ours, theirs, winner)?
        } else if uptake == Uptake::Nothing && self.has_saved_a_shift() {
            // The cells of our rules file have moved, and those of their level have not.
            let theirs = files.with_amendments_of(&self.held).level(&self.options)?;
            editing::merge([as_read, as_saved], ours, &theirs, winner)?
        } else {
            editing::merge([as_read, as_saved], ours, theirs, winner)?
        };
        // A file doesn't say on which side it has grown, so the edits' places are a guess.
        merged.conflicts += usize::from((is_in_doubt || is_resized) && merged.edits > 0);
        Ok(merged)
    }

    pub(crate) fn has_saved_a_shift(&self) -> bool {
        editing::history_of(&self.bases[0]).0 != editing::history_of(&self.bases[1]).0
    }

    pub(crate) fn go_on_from(&mut self, files: Files, level: Arc<Level>) {
        let may_be_saved_over = self.on_disk.written_since(&self.held).next().is_some()
            && self.on_disk.is_kept_in(&files, &self.held)
            && !self.has_saved_a_shift();
        if !may_be_saved_over {
            (self.held, self.bases[0]) = (files.clone(), level.clone());
        }
        (self.original, self.on_disk, self.bases[1]) = (files.clone(), files, level);
    }
}
