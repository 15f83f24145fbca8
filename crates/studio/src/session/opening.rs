//! Opening another level or closing the window, which both wait if there are unsaved edits.

use tilehit_editor::Editor;
use tilehit_levels::Options;
use tilehit_levels::internal::printable;

use super::Session;
use super::origin::Origin;
use crate::game::free_place;

/// Something that would discard unsaved edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Opening another level.
    Open(Origin),
    /// Opening a level of the same file, alone or with the rest of its world.
    ChooseLevel {
        /// The level's name.
        name: String,
        /// Whether the rest of the world comes with the level.
        stitch: bool,
    },
    /// Closing the window.
    Close,
}

impl Session {
    /// The name of the level's file, for the title.
    pub fn name(&self) -> String {
        match self.editor.file() {
            Some(file) => printable(&file.name().file_name().unwrap_or_default().to_string_lossy()),
            None => "untitled".to_owned(),
        }
    }

    /// The name of the open level, if its file has several.
    pub fn chosen_level(&self) -> Option<&str> {
        let levels = &self.level().source.levels;
        if levels.len() < 2 {
            return None;
        }
        let options = self.editor.file()?.options();
        Some(options.level.as_deref().unwrap_or(&levels[0]))
    }

    /// Whether all the levels of the file are open, side by side.
    pub fn is_whole_world(&self) -> bool {
        self.editor.file().is_some_and(|file| file.options().stitch)
    }

    /// Carries out a request, or leaves it [`pending`](Self::pending) if there are unsaved edits.
    pub fn request(&mut self, request: Request) {
        self.pending = Some(request);
        if !self.editor.has_unsaved_changes() {
            self.carry_out_pending();
        }
    }

    /// Carries out the pending request, even if that discards unsaved edits.
    pub fn carry_out_pending(&mut self) {
        let Some(request) = self.pending.take() else { return };
        let opened = match request {
            Request::Open(origin) => origin.open(self.editor.store().clone(), &Options::default()),
            Request::ChooseLevel { name, stitch } => self.open_level_of_same_file(name, stitch),
            Request::Close => {
                self.discard_backup();
                self.is_closed = true;
                return;
            }
        };
        match opened {
            Ok(editor) => {
                self.switch_to(editor, "Opened");
            }
            Err(error) => self.report_problem(error),
        }
    }

    fn open_level_of_same_file(&self, name: String, stitch: bool) -> Result<Editor, String> {
        let Some(file) = self.editor.file() else {
            return Err(format!("this level has no file in which to look for {name:?}"));
        };
        let mut options = file.options().clone();
        options.level = Some(name);
        options.stitch = stitch;
        file.reopen(&options).map(Editor::of_file).map_err(|error| error.to_string())
    }

    /// Goes on with another editor, and reports that with a verb such as "Opened". Returns `false`,
    /// and keeps the old level, if the new one can't be played.
    pub(super) fn switch_to(&mut self, editor: Editor, verb: &str) -> bool {
        let opened = match Self::of_editor(editor) {
            Ok(opened) => opened,
            Err(error) => {
                self.report_problem(error);
                return false;
            }
        };
        self.discard_backup();
        let old = std::mem::replace(self, opened);
        self.shown = old.shown;
        self.is_editing = old.is_editing;
        self.autosave = old.autosave;
        self.offered_backup = old.offered_backup;
        self.report_opened(verb);
        self.go_to_chosen_room();
        true
    }

    /// In a whole world, the player starts in the room that was chosen.
    fn go_to_chosen_room(&mut self) {
        let level = self.editor.level();
        let Some(file) = self.editor.file() else { return };
        let Some(chosen) = &file.options().level else { return };
        let Some(room) = level.rooms().iter().find(|room| room.name == *chosen) else { return };
        let spawn = level.spawns().find(|&spawn| room.contains(spawn));
        self.game.spawn = spawn.unwrap_or_else(|| free_place(level, room.bounds));
        self.game.respawn();
        self.camera.center = self.game.spawn;
    }

    /// Reports that the level was read, with its first warning or else where its collision is from.
    pub(super) fn report_opened(&mut self, verb: &str) {
        let source = &self.level().source;
        let name = self.name();
        if let Some(warning) = source.warnings.first() {
            self.report_problem(format!("{verb} {name}, with a warning: {warning}"));
        } else if source.collision.is_empty() {
            self.report_success(format!("{verb} {name}"));
        } else {
            self.report_success(format!("{verb} {name}. Collision: {}", source.collision));
        }
    }
}
