//! A level editor with no window: a game gives it the pointer, and draws what it says.
//!
//! ```
//! use tilehit::Tile;
//! use tilehit_editor::{Editor, Paint, Tool, overlay};
//! use tilehit_levels::Options;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("room.txt");
//! # std::fs::write(&path, "S...\n####\n")?;
//! let mut editor = Editor::open(&path, &Options::default())?;
//! editor.paint = Paint::Collision(Tile::ONE_WAY);
//! editor.drag([80.0, 10.0], Tool::Brush); // Each frame, while the button is down.
//! editor.release()?;
//!
//! let level = editor.level(); // Play in `level.grid`.
//! for mark in overlay::collision(level, level.grid.layout().bounds()) {
//!     // Draw `mark.figure` in `mark.color`.
//! }
//! editor.poll()?; // Now and then, for the artist's next version.
//! editor.save()?; // Back into the file that was opened.
//! # assert_eq!(std::fs::read_to_string(&path)?, "S.=.\n####\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! All positions are in the level's pixels. Give the keyboard to [`Editor::press`], and your menus
//! and buttons to [`Editor::act`]. An [`Autosave`] keeps unsaved edits safe from a crash.

#![forbid(unsafe_code)]

mod actions;
mod area;
mod autosave;
mod backup;
mod brush;
mod canvas;
mod changes;
mod clip;
mod entities;
mod entity_palette;
mod entity_paths;
mod eraser;
mod file;
mod fill;
mod fixes;
mod flip;
mod history;
mod keys;
mod layers;
mod locks;
mod outlines;
pub mod overlay;
mod paint;
mod patch;
mod picker;
mod resize;
mod selection;
mod strokes;
mod task;
mod tile_collision;
mod tools;
mod versions;

use std::sync::Arc;

pub use actions::Action;
pub use autosave::{AbandonedBackup, Autosave};
pub use backup::Backup;
pub use brush::Brush;
use canvas::Canvas;
pub use changes::Changes;
pub use file::Reload;
pub use flip::Flip;
pub use keys::{Key, Shortcut};
pub use paint::Paint;
use tilehit::{Tile, Vec2};
use tilehit_levels::{Disk, Level, LevelFile, Store};
pub use tilehit_levels::{Error, Keep, Saved};
pub use tools::Tool;

/// What only tilehit's other crates use. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::overlay::entities::badge;
    pub use crate::overlay::findings::finding;
    pub use crate::task::Task;

    /// The look of each kind of tile, for the pictures and the window.
    pub mod patterns {
        pub use crate::overlay::patterns::*;
    }
}

/// A level that is being edited, and the file that it is from.
#[derive(Debug)]
pub struct Editor {
    /// What the tools put down.
    pub paint: Paint,
    /// The tool in hand, which [actions](Action) can change. Pass it to [`drag`](Self::drag).
    pub tool: Tool,
    canvas: Canvas,
    stroke: Option<strokes::Stroke>,
    selection: selection::Selection,
    clipboard: Option<clip::Clip>,
    /// The corners so far of an outline that is being drawn.
    draft: Vec<Vec2>,
    /// `None` for a level that was made in code, and has not been saved yet.
    file: Option<LevelFile>,
    store: Arc<dyn Store>,
    has_conflict: bool,
    /// The conflict came of recovering a backup, and `poll` has yet to tell of it.
    is_conflict_untold: bool,
    warnings_of_last_save: Vec<String>,
}

impl Editor {
    /// Starts editing a level that has no file yet.
    pub fn new(level: Level) -> Self {
        Self::new_in(Arc::new(Disk), level)
    }

    /// [`new`](Self::new), for a program that keeps its files elsewhere than on the disk.
    pub fn new_in(store: Arc<dyn Store>, level: Level) -> Self {
        Self {
            paint: Paint::Collision(Tile::SOLID),
            tool: Tool::Brush,
            canvas: Canvas::new(level),
            stroke: None,
            selection: selection::Selection::Nothing,
            clipboard: None,
            draft: Vec::new(),
            file: None,
            store,
            has_conflict: false,
            is_conflict_untold: false,
            warnings_of_last_save: Vec::new(),
        }
    }

    /// The level as it is now.
    pub fn level(&self) -> &Level {
        self.canvas.level()
    }

    /// What has changed since the last call, for a game that keeps a picture or a copy of the level.
    pub fn take_changes(&mut self) -> Changes {
        self.canvas.take_changes()
    }

    /// Why a tool or an action has left something undone since the last call, such as a stroke where two
    /// rooms of a world overlap. Show it to the user.
    pub fn take_notice(&mut self) -> Option<String> {
        self.canvas.notice.take()
    }

    /// Takes back the last step, or the last corner of an outline that is being drawn.
    pub fn undo(&mut self) {
        if !self.draft.is_empty() {
            self.draft.pop();
            return;
        }
        self.cancel();
        self.keeping_brush(Canvas::undo);
    }

    /// Makes the last undone step again.
    pub fn redo(&mut self) {
        self.cancel();
        self.keeping_brush(Canvas::redo);
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        self.canvas.history.can_undo() || !self.draft.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.canvas.history.can_redo()
    }

    /// Whether the level differs from the one that was opened or last saved.
    pub fn has_unsaved_changes(&self) -> bool {
        self.canvas.history.has_unsaved_changes()
    }

    /// Ends a stroke, whose paint stays until it is undone, and drops the selection and any unfinished outline.
    pub fn cancel(&mut self) {
        self.end_step();
        self.selection = selection::Selection::Nothing;
        self.draft.clear();
    }

    /// Ends any stroke, and makes all changes since the last step one step to undo.
    fn end_step(&mut self) {
        self.stroke = None;
        self.canvas.close_step();
    }
}
