//! The editor's keyboard shortcuts. Every front end uses this one table.

use std::fmt;

use tilehit::Vec2;

use crate::actions::Action;
use crate::flip::Flip;
use crate::tools::Tool;
use crate::{Editor, Error, Keep};

/// If an action has two shortcuts, the first is the one that menus show.
const SHORTCUTS: &[(Shortcut, Action)] = &[
    (plain(Key::Letter('b')), Action::ChooseTool(Tool::Brush)),
    (plain(Key::Letter('t')), Action::ChooseTool(Tool::Rectangle)),
    (plain(Key::Letter('g')), Action::ChooseTool(Tool::Fill)),
    (plain(Key::Letter('x')), Action::ChooseTool(Tool::Eraser)),
    (plain(Key::Letter('i')), Action::ChooseTool(Tool::Picker)),
    (plain(Key::Letter('q')), Action::ChooseTool(Tool::Select)),
    (plain(Key::Letter('o')), Action::ChooseTool(Tool::Outline)),
    (plain(Key::Letter('l')), Action::ChooseTool(Tool::Path)),
    (plain(Key::Letter('h')), Action::Flip(Flip::Horizontal)),
    (plain(Key::Letter('v')), Action::Flip(Flip::Vertical)),
    (plain(Key::Delete), Action::Delete),
    (plain(Key::Backspace), Action::Delete),
    (plain(Key::Escape), Action::Cancel),
    (plain(Key::Tab), Action::NextPaint),
    (control('z'), Action::Undo),
    (control('y'), Action::Redo),
    (Shortcut { shift: true, ..control('z') }, Action::Redo),
    (control('c'), Action::Copy),
    (control('x'), Action::Cut),
    (control('v'), Action::Paste),
    (control('s'), Action::Save),
    (control('m'), Action::Resolve(Keep::Mine)),
    (control('t'), Action::Resolve(Keep::Theirs)),
];

/// A key, known by what is printed on it and not by its place on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A letter, in either case.
    Letter(char),
    /// The Delete key.
    Delete,
    /// The Backspace key.
    Backspace,
    /// The Escape key.
    Escape,
    /// The Tab key.
    Tab,
}

/// A key, and the modifiers that are held with it. It displays as a menu shows it: `Ctrl+Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut {
    /// The key that went down.
    pub key: Key,
    /// Whether Ctrl is held, or Command on a Mac.
    pub control: bool,
    /// Whether Shift is held.
    pub shift: bool,
}

const fn plain(key: Key) -> Shortcut {
    Shortcut { key, control: false, shift: false }
}

const fn control(letter: char) -> Shortcut {
    Shortcut { key: Key::Letter(letter), control: true, shift: false }
}

impl Shortcut {
    /// The shortcut to show for an action, if the action has one.
    pub fn of(action: Action) -> Option<Self> {
        SHORTCUTS.iter().find(|(_, known)| *known == action).map(|&(shortcut, _)| shortcut)
    }

    /// The action that the shortcut stands for. Shift is ignored where it has no meaning.
    pub fn action(mut self) -> Option<Action> {
        if let Key::Letter(letter) = &mut self.key {
            letter.make_ascii_lowercase();
        }
        self.exact_action().or_else(|| Self { shift: false, ..self }.exact_action())
    }

    fn exact_action(self) -> Option<Action> {
        SHORTCUTS.iter().find(|(known, _)| *known == self).map(|&(_, action)| action)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.control {
            f.write_str("Ctrl+")?;
        }
        if self.shift {
            f.write_str("Shift+")?;
        }
        match self.key {
            Key::Letter(letter) => write!(f, "{}", letter.to_ascii_uppercase()),
            Key::Delete => f.write_str("Delete"),
            Key::Backspace => f.write_str("Backspace"),
            Key::Escape => f.write_str("Esc"),
            Key::Tab => f.write_str("Tab"),
        }
    }
}

impl Editor {
    /// Carries out the action of a shortcut, and returns that action. Returns `None` if the shortcut
    /// has no action, or if the editor [can't do it now](Self::can_act).
    ///
    /// # Errors
    ///
    /// As [`act`](Self::act).
    pub fn press(
        &mut self,
        shortcut: Shortcut,
        pointer: Option<Vec2>,
    ) -> Result<Option<Action>, Error> {
        let Some(action) = shortcut.action() else { return Ok(None) };
        if !self.can_act(action) {
            return Ok(None);
        }
        self.act(action, pointer)?;
        Ok(Some(action))
    }
}
