//! What the window has on a desktop, and a web page does for it in a browser.

use std::path::Path;

use eframe::egui::{self, Key, Modifiers, Ui, ViewportCommand};
use tilehit_levels::files::folder_of;

use super::Window;
use crate::session::{Request, Session};

impl Window {
    /// Dropped files, closing, and the title.
    pub(super) fn deal_with_the_desktop(&mut self, context: &egui::Context) {
        let dropped =
            context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        if let Some(path) = dropped {
            self.open(path);
        }

        if self.session.is_closed {
            context.send_viewport_cmd(ViewportCommand::Close);
        } else if context.input(|input| input.viewport().close_requested()) {
            self.session.request(Request::Close);
            context.send_viewport_cmd(ViewportCommand::CancelClose);
        } else if !self.is_asking()
            && context.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Q))
        {
            self.session.request(Request::Close);
        }

        let title = self.title();
        if title != self.shown_title {
            self.shown_title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

/// A button for the system's file dialog.
pub(super) fn browse_button(ui: &mut Ui, must_exist: bool, path: &mut String) {
    if !ui.button("Browse").clicked() {
        return;
    }
    let current = Path::new(path.as_str());
    let dialog = rfd::FileDialog::new().set_directory(folder_of(current));
    let name = current.file_name().unwrap_or_default().to_string_lossy();
    let chosen =
        if must_exist { dialog.pick_file() } else { dialog.set_file_name(name).save_file() };
    if let Some(chosen) = chosen {
        *path = chosen.to_string_lossy().into_owned();
    }
}

/// Opens the window, and returns when it is closed.
///
/// # Errors
///
/// If there is no display, or no OpenGL.
pub fn run(mut session: Session) -> Result<(), String> {
    const INSTEAD: &str = "`tilehit render LEVEL -o level.png` draws a level without one";
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(format!("there is no display to open a window on; {INSTEAD}"));
    }
    if let Some(folder) = dirs::state_dir().or_else(dirs::data_local_dir) {
        session.keep_backups_in(&folder.join("tilehit"));
    }
    let viewport = egui::ViewportBuilder::default().with_title("tilehit").with_app_id("tilehit");
    let viewport = viewport
        .with_inner_size([1280.0, 760.0])
        .with_min_inner_size([860.0, 480.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "tilehit",
        options,
        Box::new(|creation| Ok(Box::new(Window::new(&creation.egui_ctx, session)))),
    )
    .map_err(|error| format!("no window could be opened on the display ({error}); {INSTEAD}"))
}
