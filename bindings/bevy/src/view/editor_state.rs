//! The resource that holds the editor, its backup and its latest message.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use tilehit_editor::{Autosave, Editor, Error, Tool};

use crate::LevelAsset;

/// The editor, for a game that has controls of its own for it.
#[derive(Debug, Resource)]
pub struct LevelEditor {
    /// Whether the pointer and the keys edit. A game will want to ignore them meanwhile.
    pub is_editing: bool,
    /// What the left button does. Set this, and not the editor's own `tool`, which follows it.
    pub tool: Tool,
    pub(super) message: String,
    pub(super) assets_folder: PathBuf,
    pub(super) open: Option<OpenLevel>,
}

/// A level that has been opened for editing.
#[derive(Debug)]
pub(super) struct OpenLevel {
    pub(super) editor: Editor,
    pub(super) autosave: Autosave,
    pub(super) asset: AssetId<LevelAsset>,
}

impl LevelEditor {
    pub(super) fn new(assets_folder: PathBuf) -> Self {
        let tool = Tool::default();
        Self { is_editing: false, tool, message: String::new(), assets_folder, open: None }
    }

    /// The editor of the active level. `None` until that level is first edited.
    pub fn editor(&mut self) -> Option<&mut Editor> {
        self.open.as_mut().map(|open| &mut open.editor)
    }

    /// Runs something that may use or change the editor's tool. Returns `None` if no level is open.
    pub(super) fn with_editor<T>(&mut self, run: impl FnOnce(&mut Editor) -> T) -> Option<T> {
        let editor = &mut self.open.as_mut()?.editor;
        editor.tool = self.tool;
        let result = run(editor);
        self.tool = editor.tool;
        Some(result)
    }

    /// Shows an error on the screen, and logs it.
    pub(super) fn report_problem(&mut self, problem: impl Display) {
        error!("{problem}");
        self.message = problem.to_string();
    }
}

impl OpenLevel {
    /// Opens a level's file, with any unsaved edits that wait beside it.
    pub(super) fn new(
        path: &Path,
        asset: AssetId<LevelAsset>,
        loaded: &LevelAsset,
    ) -> Result<Self, Error> {
        let (editor, autosave) = Autosave::open_beside(path, &loaded.options)?;
        Ok(Self { editor, autosave, asset })
    }
}

impl Drop for OpenLevel {
    /// The last edits reach the backup when the game ends or goes on to another level.
    fn drop(&mut self) {
        if let Err(error) = self.autosave.flush(&self.editor) {
            error!("the edits have no backup: {error}");
        }
    }
}
