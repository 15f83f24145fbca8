//! The fields for text and for paths that the dialogs share.

use eframe::egui::{TextEdit, Ui};

/// Whether a path is to be read or written.
#[derive(Clone, Copy)]
pub(super) enum Access {
    Read,
    Write,
}

/// A labelled field. It takes the keyboard if nothing else has it, so that the user can type as
/// soon as a dialog opens.
pub(super) fn text_field(ui: &mut Ui, label: &str, text: &mut String, hint: &str) {
    let label = ui.label(label);
    let field = ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(340.0));
    let is_keyboard_free = ui.memory(|memory| memory.focused().is_none());
    if is_keyboard_free && !ui.input(|input| input.pointer.any_down()) {
        field.request_focus();
    }
    field.labelled_by(label.id);
}

/// A path can always be typed, because the system's file dialog needs a desktop portal or zenity.
#[cfg_attr(target_family = "wasm", expect(unused_variables))]
pub(super) fn path_field(ui: &mut Ui, label: &str, access: Access, path: &mut String, hint: &str) {
    ui.horizontal(|ui| {
        text_field(ui, label, path, hint);
        #[cfg(not(target_family = "wasm"))]
        if ui.button("Browse").clicked() {
            browse(access, path);
        }
    });
}

/// Lets the user choose the path in the system's file dialog.
#[cfg(not(target_family = "wasm"))]
fn browse(access: Access, path: &mut String) {
    let current = std::path::Path::new(path.as_str());
    let dialog = rfd::FileDialog::new().set_directory(tilehit_levels::internal::folder_of(current));
    let name = current.file_name().unwrap_or_default().to_string_lossy();
    let chosen = match access {
        Access::Read => dialog.pick_file(),
        Access::Write => dialog.set_file_name(name).save_file(),
    };
    if let Some(chosen) = chosen {
        *path = chosen.to_string_lossy().into_owned();
    }
}
