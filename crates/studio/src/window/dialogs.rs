//! The dialogs that the user opens.
//!
//! A path can always be typed, because the system's file dialog needs a desktop portal or zenity.

use std::path::{Path, PathBuf};

use eframe::egui::{self, DragValue, Key, Modal, Ui};
use tilehit_levels::files::store;

use super::Window;
use super::panels::PROBLEM;
use super::questions::buttons;
use crate::session::{Message, Origin, Request, Session};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Open,
    Save,
    SaveReplay,
}

pub(super) enum Dialog {
    /// With the lines that warn about the path, and the path that they were made for.
    File { purpose: Purpose, path: String, warnings: Option<(String, Vec<String>)> },
    /// With an image, the level is written to `path` at once.
    New { size: [u32; 2], tile_size: u32, image: String, path: String },
    /// The cells to add at the left, the top, the right and the bottom.
    Resize([i32; 4]),
    /// A name, and the layer whose tiles the new one gets.
    AddLayer(String, usize),
}

impl Window {
    /// Saves into the level's own file. One that has none is given a name first.
    pub fn save(&mut self) {
        match self.session.editor.path() {
            Some(_) => _ = self.session.save(),
            None => self.ask_where_to_save(),
        }
    }

    pub(super) fn ask_what_to_open(&mut self) {
        self.ask_for_file(Purpose::Open, PathBuf::new());
    }

    pub(super) fn ask_where_to_save(&mut self) {
        self.ask_for_file(Purpose::Save, self.session.suggested_path());
    }

    pub(super) fn ask_where_to_save_replay(&mut self) {
        self.ask_for_file(
            Purpose::SaveReplay,
            self.session.suggested_path().with_extension("replay"),
        );
    }

    /// Asks how large a new level is to be, for an image of tiles or an empty path.
    pub(super) fn ask_for_new_level(&mut self, image: &Path) {
        let image = image.to_string_lossy().into_owned();
        self.open_dialog(Dialog::New { size: [40, 24], tile_size: 16, image, path: String::new() });
    }

    fn ask_for_file(&mut self, purpose: Purpose, path: PathBuf) {
        self.open_dialog(Dialog::File {
            purpose,
            path: path.to_string_lossy().into_owned(),
            warnings: None,
        });
    }

    pub(super) fn open_dialog(&mut self, dialog: Dialog) {
        self.session.message = Message::default();
        self.dialog = Some(dialog);
    }

    pub(super) fn dialogs(&mut self, context: &egui::Context) {
        if let Some(mut dialog) = self.dialog.take() {
            let modal = Modal::new(egui::Id::unique("dialog"))
                .show(context, |ui| dialog.show(ui, &self.session));
            let [is_confirmed, is_cancelled] = modal.inner;
            let is_over =
                is_cancelled || modal.should_close() || is_confirmed && self.confirm(&dialog);
            if !is_over {
                self.dialog = Some(dialog);
            }
        } else if let Some(question) = self.question() {
            self.ask(context, question);
        }
    }

    /// Returns whether it worked.
    fn confirm(&mut self, dialog: &Dialog) -> bool {
        let session = &mut self.session;
        session.message = Message::default();
        match dialog {
            Dialog::File { purpose: Purpose::Save, path, .. } => {
                session.save_as(Path::new(path.trim()))
            }
            Dialog::File { purpose: Purpose::SaveReplay, path, .. } => {
                session.save_replay(Path::new(path.trim()))
            }
            Dialog::File { purpose: Purpose::Open, path, .. } => {
                self.open(path.trim().into());
                true
            }
            &Dialog::New { size, tile_size, ref image, ref path } => {
                let origin = match image.trim() {
                    "" => Origin::New(size, tile_size as f32),
                    image => Origin::FromImage {
                        path: map_path(image, path),
                        image: image.into(),
                        size,
                        tile_size,
                    },
                };
                session.is_editing = true;
                session.request(Request::Open(origin));
                let front_layer = session.editor.art_layers().next_back();
                front_layer
                    .into_iter()
                    .for_each(|it| self.edit_panel.choose_layer(&mut session.editor, it));
                !session.message.is_problem
            }
            Dialog::Resize(sides) => {
                let resized = session.editor.add_margins(*sides);
                let [columns, rows] = session.level().grid.size();
                session.report(resized.map(|()| format!("The level has {columns} x {rows} tiles")))
            }
            Dialog::AddLayer(name, like) => {
                let added = session.editor.add_layer(name.trim(), *like);
                added
                    .iter()
                    .for_each(|&layer| self.edit_panel.choose_layer(&mut session.editor, layer));
                session.report(added.map(|_| format!("Added the layer {name}")))
            }
        }
    }
}

/// Unless another is typed, the map lies beside its image.
fn map_path(image: &str, typed: &str) -> PathBuf {
    if typed.trim().is_empty() {
        Path::new(image).with_extension("tmx")
    } else {
        typed.trim().into()
    }
}

impl Dialog {
    /// Returns whether it is confirmed, and whether it is cancelled.
    fn show(&mut self, ui: &mut Ui, session: &Session) -> [bool; 2] {
        ui.set_width(480.0);
        let (title, verb) = match self {
            Self::File { purpose: Purpose::Open, .. } => {
                ("Open a level, a replay or a tileset's image", "Open it")
            }
            Self::File { purpose: Purpose::Save, .. } => {
                ("Save as .thit, .txt, .map or a copy", "Save it")
            }
            Self::File { purpose: Purpose::SaveReplay, .. } => {
                ("Save what has happened as a replay", "Save it")
            }
            Self::New { .. } => ("New level", "Create it"),
            Self::Resize(_) => ("Add or cut columns and rows", "Resize it"),
            Self::AddLayer(..) => ("New layer", "Add it"),
        };
        ui.heading(title);
        ui.add_space(4.0);
        match self {
            Self::File { purpose, path, warnings } => {
                path_field(ui, "File", *purpose == Purpose::Open, path, "");
                if warnings.as_ref().is_none_or(|(about, _)| about != path) {
                    *warnings = Some((
                        path.clone(),
                        warnings_for(*purpose, Path::new(path.trim()), session),
                    ));
                }
                warnings
                    .iter()
                    .flat_map(|(_, lines)| lines)
                    .for_each(|line| _ = ui.colored_label(PROBLEM, line));
            }
            Self::New { size, tile_size, image, path } => {
                new_level_fields(ui, size, tile_size, image, path)
            }
            Self::Resize(sides) => resize_fields(ui, sides, session.level().grid.size()),
            Self::AddLayer(name, _) => _ = ui.horizontal(|ui| text_field(ui, "Name", name, "")),
        }
        if session.message.is_problem {
            ui.colored_label(PROBLEM, &session.message.text);
        }
        let [is_confirmed, is_cancelled] = buttons(ui, [verb, "Cancel"]);
        [is_confirmed || ui.input(|input| input.key_pressed(Key::Enter)), is_cancelled]
    }
}

fn new_level_fields(
    ui: &mut Ui,
    [columns, rows]: &mut [u32; 2],
    tile_size: &mut u32,
    image: &mut String,
    path: &mut String,
) {
    path_field(ui, "Tileset", true, image, "a PNG image of tiles, or nothing");
    if !image.trim().is_empty() {
        path_field(ui, "Save as", false, path, &map_path(image.trim(), "").to_string_lossy());
    }
    ui.horizontal(|ui| {
        for (side, unit) in [(columns, " columns"), (rows, " rows")] {
            ui.add(DragValue::new(side).range(2..=tilehit::Layout::MAX_SIDE).suffix(unit));
        }
        ui.add(DragValue::new(tile_size).range(1..=256).prefix("tiles of ").suffix(" px"));
    });
}

fn resize_fields(ui: &mut Ui, sides: &mut [i32; 4], [columns, rows]: [u32; 2]) {
    const MOST: i32 = tilehit::Layout::MAX_SIDE as i32;
    ui.horizontal(|ui| {
        for (side, name) in sides.iter_mut().zip(["Left", "Top", "Right", "Bottom"]) {
            let label = ui.label(name);
            ui.add(DragValue::new(side).range(-MOST..=MOST).speed(0.1)).labelled_by(label.id);
        }
    });
    let [left, top, right, bottom] = *sides;
    let size = [columns as i32 + left + right, rows as i32 + top + bottom];
    ui.label(format!("{columns} x {rows} tiles become {} x {}.", size[0], size[1]));
}

/// The first one of a dialog has the keyboard, unless something else has.
fn text_field(ui: &mut Ui, label: &str, text: &mut String, hint: &str) {
    let label = ui.label(label);
    let field = ui.add(egui::TextEdit::singleline(text).hint_text(hint).desired_width(340.0));
    if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down())
    {
        field.request_focus();
    }
    field.labelled_by(label.id);
}

#[cfg_attr(target_family = "wasm", expect(unused_variables))]
fn path_field(ui: &mut Ui, label: &str, must_exist: bool, path: &mut String, hint: &str) {
    ui.horizontal(|ui| {
        text_field(ui, label, path, hint);
        #[cfg(not(target_family = "wasm"))]
        super::desktop::browse_button(ui, must_exist, path);
    });
}

fn warnings_for(purpose: Purpose, path: &Path, session: &Session) -> Vec<String> {
    let mut lines = match purpose {
        Purpose::Open => return Vec::new(),
        Purpose::SaveReplay => Vec::new(),
        Purpose::Save => match session.editor.losses_at(path) {
            Ok(losses) => {
                losses.into_iter().map(|loss| format!("In this format, {loss}.")).collect()
            }
            Err(error) => return vec![error.to_string()],
        },
    };
    lines.extend(store().exists(path).then(|| "This replaces the file that is there.".to_owned()));
    lines
}
