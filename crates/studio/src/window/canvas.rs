//! The middle of the window: the level, and all that is drawn over it.

use eframe::egui::{
    self, Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, vec2,
};
use tilehit_editor::overlay;

use super::{Window, color32};
use crate::draw::raster::VOID;
use crate::draw::{Figure, Mark, marks};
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
        let (camera, layout) = (self.session.camera, *self.session.level().grid.layout());
        let to_point = |world| {
            let screen = camera.to_screen(world);
            response.rect.min + vec2(screen.x, screen.y) / pixels
        };
        for mark in self.session.editor_marks(self.pointer) {
            paint_editor_mark(&painter, mark, to_point);
        }
        let badge_radius = marks::badge_radius(layout.tile_size().y * camera.zoom() / pixels);
        for mark in self.session.marks() {
            paint_mark(&painter, mark, to_point, badge_radius);
        }

        if self.session.shown.has(Overlay::Keys) {
            caption(&painter, Align2::LEFT_BOTTOM, self.key_help());
        }
        let (game, tick) = (&self.session.game, self.session.game.simulation().tick());
        match game.watched_ticks() {
            Some(ticks) => {
                caption(&painter, Align2::CENTER_TOP, format!("Replay: tick {tick} of {ticks}"))
            }
            None if game.paused => {
                caption(&painter, Align2::CENTER_TOP, format!("Paused at tick {tick}"))
            }
            None => {}
        }
    }
}

fn paint_editor_mark(
    painter: &egui::Painter,
    mark: overlay::Mark,
    to_point: impl Fn(tilehit::Vec2) -> Pos2,
) {
    let color = color32(mark.color);
    let area = |aabb: tilehit::Aabb| Rect::from_two_pos(to_point(aabb.min()), to_point(aabb.max()));
    // A dark rim keeps a light line in sight on light art.
    let rim = Stroke::new(3.0, Color32::from_black_alpha(110));
    match mark.figure {
        overlay::Figure::Line(ends) if color.a() > 128 => {
            _ = painter.line_segment(ends.map(&to_point), rim)
        }
        overlay::Figure::Frame(aabb) => {
            _ = painter.rect_stroke(area(aabb).shrink(0.75), 0.0, rim, StrokeKind::Middle)
        }
        _ => {}
    }
    match mark.figure {
        overlay::Figure::Line(ends) => {
            painter.line_segment(ends.map(&to_point), Stroke::new(1.0, color))
        }
        overlay::Figure::Frame(aabb) => {
            painter.rect_stroke(area(aabb), 0.0, Stroke::new(1.5, color), StrokeKind::Inside)
        }
        overlay::Figure::Fill(aabb) => painter.rect_filled(area(aabb), 0.0, color),
        overlay::Figure::Triangle(corners) => {
            painter.add(Shape::convex_polygon(corners.map(&to_point).into(), color, Stroke::NONE))
        }
        overlay::Figure::Label(point, text) => {
            let galley = painter.layout_no_wrap(text, FontId::proportional(11.5), color);
            let plate =
                Align2::CENTER_BOTTOM.anchor_size(to_point(point) - vec2(0.0, 3.0), galley.size());
            let index = painter.rect_filled(
                plate.expand2(vec2(3.0, 0.5)),
                3.0,
                Color32::from_black_alpha(170),
            );
            painter.galley(plate.min, galley, color);
            index
        }
        _ => return,
    };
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
        Figure::Oval(_) => {
            painter.add(Shape::ellipse_filled(area.center(), area.size() / 2.0, color))
        }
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
