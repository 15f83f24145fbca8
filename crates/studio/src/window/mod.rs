//! The window. It turns the toolkit's events into calls on a [`Session`], and draws what that holds.

mod canvas;
mod chunks;
mod controls;
mod ddnet_panel;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod dialogs;
mod edit;
mod findings_panel;
mod panels;
mod questions;

use std::path::PathBuf;
use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
pub use desktop::run;
use eframe::egui::{self, Color32};
use tilehit_characters::weapons::Weapon;

use crate::draw::Color;
use crate::session::{Origin, Request, Session};

/// How often the files are looked at.
const TENDING: Duration = Duration::from_millis(150);

/// The application.
pub struct Window {
    /// All of its state but the toolkit's.
    pub session: Session,
    weapon: Weapon,
    controls: controls::Controls,
    chunks: chunks::Chunks,
    edit_panel: edit::EditPanel,
    dialog: Option<dialogs::Dialog>,
    /// When the files were last looked at, by the toolkit's clock.
    tended: f64,
    /// Where the canvas is, and the place on it under the pointer.
    canvas: egui::Rect,
    pointer: Option<crate::session::Screen>,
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
            controls: Default::default(),
            chunks: Default::default(),
            edit_panel: Default::default(),
            dialog: None,
            tended: 0.0,
            canvas: egui::Rect::ZERO,
            pointer: None,
            #[cfg(not(target_family = "wasm"))]
            shown_title: String::new(),
        }
    }

    /// Where a world position is in the window, at one pixel a point.
    pub fn position_of(&self, point: tilehit::Vec2) -> egui::Pos2 {
        let screen = self.session.camera.to_screen(point);
        self.canvas.min + egui::vec2(screen.x, screen.y)
    }

    fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.question().is_some()
    }

    /// Whether the picture of the level has caught up with the camera and the edits.
    pub fn is_drawn(&self) -> bool {
        self.chunks.is_complete
    }

    /// Opens a level, plays a replay, or starts a level for an image.
    pub fn open(&mut self, path: PathBuf) {
        match path.extension().map(|it| it.to_ascii_lowercase()).as_ref().and_then(|it| it.to_str())
        {
            Some("replay") => _ = self.session.open_replay(&path),
            Some("png") => self.ask_for_new_level(&path),
            _ => self.session.request(Request::Open(Origin::File(path, None))),
        }
    }

    /// The level's name, with a star if it has unsaved edits.
    pub fn title(&self) -> String {
        let star = if self.session.editor.has_unsaved_changes() { "*" } else { "" };
        format!("{}{star} - tilehit", self.session.name())
    }

    fn tend_files(&mut self, context: &egui::Context) {
        let now = context.input(|input| input.time);
        if now - self.tended >= TENDING.as_secs_f64() && !self.session.is_closed {
            self.tended = now;
            self.session.tend_files();
        }
        context.request_repaint_after(TENDING);
    }
}

impl eframe::App for Window {
    /// The page reaches the window through this.
    #[cfg(target_family = "wasm")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        #[cfg(not(target_family = "wasm"))]
        self.deal_with_the_desktop(&context);
        self.tend_files(&context);
        egui::Panel::top("toolbar").show(ui, |ui| self.toolbar(ui));
        egui::Panel::bottom("status").show(ui, |ui| self.status_bar(ui));
        egui::Panel::left("tools")
            .resizable(false)
            .exact_size(268.0)
            .show(ui, |ui| self.left_panel(ui));
        egui::Panel::right("see")
            .resizable(false)
            .exact_size(190.0)
            .show(ui, |ui| self.right_panel(ui));
        egui::CentralPanel::no_frame().show(ui, |ui| self.canvas(ui));
        self.dialogs(&context);
        if !self.session.game.paused && !self.is_asking() || self.session.is_closed {
            context.request_repaint();
        }
    }
}

fn color32([red, green, blue, alpha]: Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

fn texture(context: &egui::Context, size: [u32; 2], pixels: &[Color]) -> egui::TextureHandle {
    let image = egui::ColorImage::from_rgba_unmultiplied(
        size.map(|side| side as usize),
        pixels.as_flattened(),
    );
    context.load_texture("tilehit", image, egui::TextureOptions::NEAREST)
}
