//! What only a desktop has: opening and closing the window, its title, and dropped files. In a
//! browser, the web page does these things.

use eframe::egui::{self, Key, Modifiers, ViewportCommand};

use super::Window;
use crate::session::{Request, Session};

/// The advice at the end of each error of [`run`].
const WITHOUT_A_WINDOW: &str = "`tilehit render LEVEL -o level.png` draws a level without one";

/// Opens the window, and returns when it is closed.
///
/// # Errors
///
/// If there is no display, or no OpenGL.
pub fn run(mut session: Session) -> Result<(), String> {
    if !has_display() {
        return Err(format!("there is no display to open a window on; {WITHOUT_A_WINDOW}"));
    }
    if let Some(folder) = dirs::state_dir().or_else(dirs::data_local_dir) {
        session.keep_backups_in(&folder.join("tilehit"));
    }
    let viewport = egui::ViewportBuilder::default()
        .with_title("tilehit")
        .with_app_id("tilehit")
        .with_inner_size([1280.0, 760.0])
        .with_min_inner_size([860.0, 480.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator =
        Box::new(|creation| Ok(Box::new(Window::new(&creation.egui_ctx, session))));
    eframe::run_native("tilehit", options, create).map_err(|error| {
        format!("no window could be opened on the display ({error}); {WITHOUT_A_WINDOW}")
    })
}

/// Only X11 and Wayland can be missing. macOS and Windows always have a display.
fn has_display() -> bool {
    if cfg!(any(not(unix), target_os = "macos")) {
        return true;
    }
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

impl Window {
    pub(super) fn handle_desktop_events(&mut self, context: &egui::Context) {
        let dropped =
            context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        if let Some(path) = dropped {
            self.open(path);
        }
        self.handle_closing(context);

        let title = self.title();
        if title != self.shown_title {
            self.shown_title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// The window closes only when the session agrees, since there may be unsaved edits to ask about.
    fn handle_closing(&mut self, context: &egui::Context) {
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
    }
}
