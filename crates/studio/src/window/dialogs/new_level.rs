//! The dialog for a new level: an empty room, or a Tiled map for an image of tiles.

use std::path::{Path, PathBuf};

use eframe::egui::{DragValue, Ui};
use tilehit::Layout;

use super::fields::{Access, path_field};
use crate::session::{Origin, Request, Session};

pub(in crate::window) struct NewLevelDialog {
    columns: u32,
    rows: u32,
    tile_size: u32,
    /// The tileset's image. Without one, the level is an empty room that has no file yet.
    image: String,
    /// Where to write the map. If this is empty, the map goes beside its image.
    path: String,
}

impl NewLevelDialog {
    pub(super) fn new(image: &Path) -> Self {
        let image = image.to_string_lossy().into_owned();
        Self { columns: 40, rows: 24, tile_size: 16, image, path: String::new() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        path_field(
            ui,
            "Tileset",
            Access::Read,
            &mut self.image,
            "a PNG image of tiles, or nothing",
        );
        if self.has_image() {
            let hint = self.path_beside_image();
            path_field(ui, "Save as", Access::Write, &mut self.path, &hint.to_string_lossy());
        }
        ui.horizontal(|ui| {
            ui.add(
                DragValue::new(&mut self.columns).range(2..=Layout::MAX_SIDE).suffix(" columns"),
            );
            ui.add(DragValue::new(&mut self.rows).range(2..=Layout::MAX_SIDE).suffix(" rows"));
            let tile_size = DragValue::new(&mut self.tile_size).range(1..=256);
            ui.add(tile_size.prefix("tiles of ").suffix(" px"));
        });
    }

    /// Opens the new level, ready to paint in its front layer. Returns whether that worked.
    pub(super) fn confirm(&self, session: &mut Session) -> bool {
        session.is_editing = true;
        session.request(Request::Open(self.origin()));
        let front_layer = session.editor.art_layers().next_back();
        if let Some(layer) = front_layer {
            session.editor.choose_layer(layer);
        }
        !session.message.is_problem
    }

    fn origin(&self) -> Origin {
        let size = [self.columns, self.rows];
        if !self.has_image() {
            return Origin::New(size, self.tile_size as f32);
        }
        let path = match self.path.trim() {
            "" => self.path_beside_image(),
            typed => typed.into(),
        };
        Origin::FromImage { path, image: self.image.trim().into(), size, tile_size: self.tile_size }
    }

    fn has_image(&self) -> bool {
        !self.image.trim().is_empty()
    }

    fn path_beside_image(&self) -> PathBuf {
        Path::new(self.image.trim()).with_extension("tmx")
    }
}
