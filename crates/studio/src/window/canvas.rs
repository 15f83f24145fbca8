//! The middle of the window: the level, and all that is drawn over it.

use eframe::egui::{self, Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, vec2};

use super::{Window, color32};
use crate::draw::raster::VOID;
use crate::draw::{Figure, Ink, Mark, marks};
use crate::game::Overlay;
use crate::session::Screen;

impl Window {
    pub(super) fn canvas(&mut self, ui: &mut egui::Ui) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let pixels = ui.pixels_per_point();
        self.canvas = response.rect;
        self.session.camera.size = (self.canvas.size() * pixels).into();
        let pointer = response
            .interact_pointer_pos()
            .or(response.hover_pos())
            .map(|position| (position - self.canvas.min) * pixels);
        self.pointer = pointer.map(|offset| Screen { x: offset.x, y: offset.y });
        if !self.is_asking() {
            self.control(ui, &response);
        }

        self.chunks.paint(&painter, &mut self.session);
        let mut all = self.session.marks();
        let (camera, layout) = (self.session.camera, *self.session.level().grid.layout());
        let hovered = self
            .pointer
            .and_then(|pointer| layout.cell_at(camera.to_world(pointer)))
            .filter(|_| self.is_editing);
        all.extend(hovered.map(|cell| Ink::CURSOR.mark(Figure::Outline(layout.cell_bounds(cell)))));
        let badge_radius = marks::badge_radius(layout.tile_size().y * camera.zoom() / pixels);
        for mark in all {
            let to_point = |world| {
                let screen = camera.to_screen(world);
                self.canvas.min + vec2(screen.x, screen.y) / pixels
            };
            paint_mark(&painter, mark, to_point, badge_radius);
        }

        if self.session.shown.has(Overlay::Keys) {
            caption(&painter, Align2::LEFT_BOTTOM, self.key_help());
        }
        if self.session.game.paused {
            caption(
                &painter,
                Align2::CENTER_TOP,
                format!("Paused at tick {}", self.session.game.simulation().tick()),
            );
        }
    }
}

fn paint_mark(
    painter: &egui::Painter,
    mark: Mark,
    to_point: impl Fn(tilehit::Vec2) -> Pos2,
    badge_radius: f32,
) {
    let ([from, to], color) = (mark.corners().map(to_point), color32(mark.ink.color));
    let area = Rect::from_two_pos(from, to);
    match mark.figure {
        Figure::Line(..) => painter.line_segment([from, to], Stroke::new(2.0, color)),
        Figure::Outline(_) => {
            painter.rect_stroke(area, 0.0, Stroke::new(1.5, color), StrokeKind::Inside)
        }
        Figure::Frame(_) => {
            painter.rect_stroke(area, 0.0, Stroke::new(2.5, color), StrokeKind::Middle)
        }
        Figure::Fill(_) => painter.rect_filled(area, 0.0, color),
        Figure::Dot(_, radius) => painter.circle_filled(from, radius, color),
        Figure::Badge(..) => painter.circle_filled(from, badge_radius, color),
    };
    if let Figure::Badge(_, letter) = mark.figure {
        painter.text(
            from,
            Align2::CENTER_CENTER,
            letter,
            FontId::monospace((badge_radius * 1.4).round()),
            color32(VOID),
        );
    }
}

/// Text on a dark plate at an edge of the canvas.
fn caption(painter: &egui::Painter, anchor: Align2, text: String) {
    let room = painter.clip_rect().shrink(14.0);
    let galley =
        painter.layout(text, FontId::proportional(13.0), Color32::from_gray(235), room.width());
    let area = anchor.align_size_within_rect(galley.size(), room);
    painter.rect_filled(area.expand(6.0), 5.0, Color32::from_black_alpha(200));
    painter.galley(area.min, galley, Color32::WHITE);
}
