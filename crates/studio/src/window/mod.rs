//! The window. It turns the toolkit's events into calls on a [`Session`], and draws what that holds.

mod canvas;
mod ddnet_panel;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod dialogs;
mod dropped_files;
mod edit;
mod findings_panel;
mod key_help;
mod keyboard;
mod left_panel;
mod level_picture;
mod marks;
mod overlay_panel;
mod pan_and_zoom;
mod play_panel;
mod player_input;
mod polling;
mod questions;
mod status_bar;
mod toolbar;
mod tuning_panel;
mod widgets;

#[cfg(not(target_family = "wasm"))]
pub use desktop::run;
use eframe::egui::{self, Color32, Ui};
use tilehit_characters::Input;
use tilehit_characters::weapons::Weapon;

use crate::session::{Screen, Session};

/// The application.
pub struct Window {
    /// All of the window's state that doesn't belong to the toolkit.
    pub session: Session,
    /// The weapon of a Teeworlds tee. A DDNet tee holds its own.
    weapon: Weapon,
    /// The keys that are held, and any that came and went before a tick could see them.
    input: Input,
    pan_and_zoom: pan_and_zoom::PanAndZoom,
    level_picture: level_picture::LevelPicture,
    edit_panel: edit::EditPanel,
    dialog: Option<dialogs::Dialog>,
    /// When the files were last polled, in seconds of the toolkit's clock.
    last_poll: f64,
    /// Where the canvas is in the window.
    canvas: egui::Rect,
    /// Where the pointer is on the canvas.
    pointer: Option<Screen>,
    #[cfg(not(target_family = "wasm"))]
    shown_title: String,
}

impl std::fmt::Debug for Window {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Window").field("title", &self.title()).finish_non_exhaustive()
    }
}

impl Window {
    /// A window on a session.
    pub fn new(context: &egui::Context, session: Session) -> Self {
        context.set_theme(egui::Theme::Dark);
        context.global_style_mut(|style| {
            style.spacing.item_spacing = egui::vec2(6.0, 5.0);
            style.spacing.button_padding = egui::vec2(7.0, 3.0);
            style.visuals.panel_fill = Color32::from_rgb(30, 32, 41);
            style.visuals.window_fill = Color32::from_rgb(36, 39, 50);
            style.visuals.selection.bg_fill = Color32::from_rgb(150, 40, 110);
            style.visuals.selection.stroke.color = Color32::WHITE;
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
            style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
        });
        Self {
            session,
            weapon: Weapon::Laser,
            input: Input::default(),
            pan_and_zoom: Default::default(),
            level_picture: Default::default(),
            edit_panel: Default::default(),
            dialog: None,
            last_poll: 0.0,
            canvas: egui::Rect::ZERO,
            pointer: None,
            #[cfg(not(target_family = "wasm"))]
            shown_title: String::new(),
        }
    }

    /// Where a world position is in the window, if a point of the toolkit is one pixel.
    pub fn position_of(&self, point: tilehit::Vec2) -> egui::Pos2 {
        let screen = self.session.camera.to_screen(point);
        self.canvas.min + egui::vec2(screen.x, screen.y)
    }

    /// Whether the picture of the level has caught up with the camera and the edits.
    pub fn is_drawn(&self) -> bool {
        self.level_picture.is_complete
    }

    /// The window's title: the level's name, with a star if the level has unsaved edits.
    pub fn title(&self) -> String {
        let star = if self.session.editor.has_unsaved_changes() { "*" } else { "" };
        format!("{}{star} - tilehit", self.session.name())
    }

    /// Whether a dialog or a question is open. The game and the canvas wait for it.
    fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.question().is_some()
    }
}

impl eframe::App for Window {
    /// The web page reaches the window through this.
    #[cfg(target_family = "wasm")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        #[cfg(not(target_family = "wasm"))]
        self.handle_desktop_events(&context);
        self.poll_files(&context);

        egui::Panel::top("toolbar").show(ui, |ui| self.show_toolbar(ui));
        egui::Panel::bottom("status").show(ui, |ui| self.show_status_bar(ui));
        let left = egui::Panel::left("tools").resizable(false).exact_size(268.0);
        left.show(ui, |ui| self.show_left_panel(ui));
        let right = egui::Panel::right("see").resizable(false).exact_size(190.0);
        right.show(ui, |ui| self.show_overlay_panel(ui));
        egui::CentralPanel::no_frame().show(ui, |ui| self.show_canvas(ui));
        if self.dialog.is_some() {
            self.show_dialog(&context);
        } else {
            self.show_question(&context);
        }

        let is_game_running = !self.session.game.paused && !self.is_asking();
        // Closing takes one more frame.
        if is_game_running || self.session.is_closed {
            context.request_repaint();
        }
    }
}
