//! What a key, a menu or a button asks the editor to do. Every front end goes through here.

use tilehit::Vec2;

use crate::flip::Flip;
use crate::tools::Tool;
use crate::{Editor, Error, Keep};

/// Something that a key, a menu or a button can ask for. [`Editor::act`] does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Takes back the last step.
    Undo,
    /// Makes the last undone step again.
    Redo,
    /// Keeps a copy of the selection.
    Copy,
    /// Keeps a copy of the selection, and removes the selection from the level.
    Cut,
    /// Puts down the copy at the pointer, and changes to the select tool to move it.
    Paste,
    /// Removes the selection from the level.
    Delete,
    /// Mirrors the selection, or the brush if nothing is selected.
    Flip(Flip),
    /// Deselects, and drops any unfinished outline.
    Cancel,
    /// Changes [`Editor::tool`].
    ChooseTool(Tool),
    /// Goes on to the next paint: the common kinds of collision, the layers of art, and the entities.
    NextPaint,
    /// Fixes every finding that the editor [can fix](Editor::can_fix).
    FixAll,
    /// Ends a [conflict](Editor::has_conflict) with the level's file.
    Resolve(Keep),
    /// Saves into the level's file.
    Save,
}

impl Action {
    /// The action's name, for a button or a menu.
    pub fn name(self) -> &'static str {
        match self {
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Copy => "Copy",
            Self::Cut => "Cut",
            Self::Paste => "Paste",
            Self::Delete => "Delete",
            Self::Flip(Flip::Horizontal) => "Flip X",
            Self::Flip(Flip::Vertical) => "Flip Y",
            Self::Cancel => "Cancel",
            Self::ChooseTool(tool) => tool.name(),
            Self::NextPaint => "Next paint",
            Self::FixAll => "Fix all",
            Self::Resolve(Keep::Mine) => "Keep mine",
            Self::Resolve(Keep::Theirs) => "Take theirs",
            Self::Save => "Save",
        }
    }
}

impl Editor {
    /// Carries out an action. Only [`Action::Paste`] uses the pointer, and does nothing without one.
    ///
    /// # Errors
    ///
    /// Only [`Action::Save`] and [`Action::Resolve`] can fail, as [`save`](Self::save) and
    /// [`resolve`](Self::resolve) do.
    pub fn act(&mut self, action: Action, pointer: Option<Vec2>) -> Result<(), Error> {
        match action {
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Copy => self.copy(),
            Action::Cut => {
                self.copy();
                self.delete();
            }
            Action::Paste => {
                if let Some(pointer) = pointer {
                    self.paste(pointer);
                    self.choose_tool(Tool::Select);
                }
            }
            Action::Delete => self.delete(),
            Action::Flip(flip) => self.flip(flip),
            Action::Cancel => self.cancel(),
            Action::ChooseTool(tool) => self.choose_tool(tool),
            Action::NextPaint => self.paint = self.next_paint(),
            Action::FixAll => {
                let findings = self.level().check();
                self.fix(&findings);
            }
            Action::Resolve(keep) => {
                self.resolve(keep)?;
            }
            Action::Save => {
                self.save()?;
            }
        }
        Ok(())
    }

    /// Whether an action makes sense now. A menu disables the entry of one that doesn't.
    pub fn can_act(&self, action: Action) -> bool {
        match action {
            Action::Undo => self.can_undo(),
            Action::Redo => self.can_redo(),
            Action::Copy | Action::Cut => {
                self.selection().is_some() || self.selected_entity().is_some()
            }
            Action::Resolve(_) => self.has_conflict(),
            _ => true,
        }
    }

    fn choose_tool(&mut self, tool: Tool) {
        let needs_selection = matches!(tool, Tool::Select | Tool::Path);
        if tool != self.tool && !needs_selection {
            self.cancel();
        }
        self.tool = tool;
    }
}
