//! An editor on a copy of the samples, with what the tests of saving do to it.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use tilehit::Vec2;
use tilehit_editor::{Editor, Reload, Tool};
use tilehit_levels::{Entity, Level, Options, Value};

use super::inventory::differences;
use super::{copy_of, middle, root};

pub struct Desk {
    pub folder: TempDir,
    pub path: PathBuf,
    pub options: Options,
    pub editor: Editor,
}

impl Desk {
    /// `options` are pairs of a name and a value, as for [`Options::set`].
    pub fn with_sample(name: &str, options: &[(&str, &str)]) -> Self {
        Self::with_files(&[], name, options)
    }

    /// Writes some files beside the samples, and opens the one with `name`.
    pub fn with_files(files: &[(&str, &str)], name: &str, settings: &[(&str, &str)]) -> Self {
        let folder = copy_of(&root("crates/editor/tests/samples"));
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let (path, mut options) = (folder.path().join(name), Options::default());
        for (name, value) in settings {
            options.set(name, value).unwrap();
        }
        Self { editor: Editor::open(&path, &options).unwrap(), folder, path, options }
    }

    pub fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    pub fn sidecar(&self) -> Option<String> {
        fs::read_to_string(self.path.with_added_extension("tilehit.toml")).ok()
    }

    /// The level as a game would open it now.
    pub fn reopened(&self) -> Level {
        Level::open_with(&self.path, &self.options).unwrap()
    }

    /// Saves, and checks that the level from before is still on screen, and is what opens.
    #[track_caller]
    pub fn save(&mut self) {
        let before = self.editor.level().clone();
        self.editor.save().unwrap();
        assert_eq!(differences(&before, self.editor.level()), [""; 0]);
        assert_eq!(differences(&before, &self.reopened()), [""; 0]);
    }

    /// As [`save`](Self::save), for edits that the level's own file must hold. Returns its text.
    #[track_caller]
    pub fn save_without_sidecar(&mut self) -> String {
        self.save();
        assert_eq!(self.sidecar(), None);
        self.text()
    }

    /// Changes the level's file as another program would, but doesn't reload.
    #[track_caller]
    pub fn replace_in_file(&self, old: &str, new: &str) {
        assert!(self.text().contains(old), "the file has no {old}");
        fs::write(&self.path, self.text().replace(old, new)).unwrap();
    }

    #[track_caller]
    pub fn artist_replaces(&mut self, old: &str, new: &str) -> Reload {
        self.replace_in_file(old, new);
        self.editor.reload().unwrap()
    }

    /// The index of the last entity whose id is `which` or ends in `-0…0which`, or that has this name.
    #[track_caller]
    pub fn index_of(&self, which: &str) -> usize {
        let is_it = |entity: &Entity| {
            entity.name == which
                || entity.id == which
                || entity.id.ends_with(&format!("-{which:0>12}"))
        };
        self.editor.level().entities.iter().rposition(is_it).unwrap()
    }

    #[track_caller]
    pub fn entity(&self, which: &str) -> &Entity {
        &self.editor.level().entities[self.index_of(which)]
    }

    #[track_caller]
    pub fn change(&mut self, which: &str, change: impl FnOnce(&mut Entity)) {
        let mut entity = self.entity(which).clone();
        change(&mut entity);
        self.editor.set_entity(self.index_of(which), entity).unwrap();
    }

    #[track_caller]
    pub fn set(&mut self, which: &str, property: &str, value: Value) {
        self.change(which, |entity| entity.properties.set(property, value));
    }

    #[track_caller]
    pub fn move_by(&mut self, which: &str, offset: [f32; 2]) {
        self.change(which, |entity| entity.map_points(|point| point + Vec2::from(offset)));
    }

    #[track_caller]
    pub fn delete(&mut self, which: &str) {
        let count = self.editor.level().entities.len();
        self.editor.drag(self.entity(which).position, Tool::Select);
        self.editor.release().unwrap();
        self.editor.delete();
        assert_eq!(self.editor.level().entities.len(), count - 1);
    }

    /// Copies a rectangle of cells, and pastes it at a cell.
    pub fn copy(&mut self, first: [i32; 2], last: [i32; 2], to: [i32; 2]) {
        self.editor.select(first, last);
        self.editor.copy();
        self.editor.paste(middle(&self.editor, to));
        self.editor.cancel();
    }

    /// Goes on with what a backup recovers after it has been through a file.
    pub fn crash_and_recover(&mut self) {
        let bytes = self.editor.backup().to_bytes().unwrap();
        self.editor = tilehit_editor::Backup::from_bytes(&bytes).unwrap().recover();
    }
}
