//! Painting the marks over the level.

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use tilehit::{Aabb, Vec2};
use tilehit_editor::overlay::{Figure, Mark, Weight};

use super::widgets::color32;
use crate::draw::color::VOID;
use crate::draw::marks::badge_radius;
use crate::session::{Camera, Session};

/// A dark rim keeps a fine, light line in sight on light art.
const RIM: Stroke = Stroke { width: 3.0, color: Color32::from_black_alpha(110) };

/// Paints marks for one frame.
pub(super) struct MarkPainter<'a> {
    painter: &'a Painter,
    /// The top-left corner of the canvas in the window.
    corner: Pos2,
    pixels_per_point: f32,
    camera: Camera,
    badge_radius: f32,
}

impl<'a> MarkPainter<'a> {
    pub(super) fn new(painter: &'a Painter, corner: Pos2, session: &Session) -> Self {
        let camera = session.camera;
        let pixels_per_point = painter.pixels_per_point();
        let tile_height = session.level().grid.layout().tile_size().y;
        let badge_radius = badge_radius(tile_height * camera.zoom() / pixels_per_point);
        Self { painter, corner, pixels_per_point, camera, badge_radius }
    }

    pub(super) fn paint(&self, mark: Mark) {
        let painter = self.painter;
        let color = color32(mark.color);
        match mark.figure {
            Figure::Line(ends) => self.line(ends.map(|end| self.point(end)), mark.weight, color),
            Figure::Frame(aabb) => self.frame(self.area(aabb), mark.weight, color),
            Figure::Fill(aabb) => {
                painter.rect_filled(self.area(aabb), 0.0, color);
            }
            Figure::Triangle(corners) => {
                let corners = corners.map(|corner| self.point(corner));
                painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
            }
            Figure::Oval(aabb) => {
                let area = self.area(aabb);
                painter.add(Shape::ellipse_filled(area.center(), area.size() / 2.0, color));
            }
            Figure::Dot(center, radius) => {
                painter.circle_filled(self.point(center), radius, color);
            }
            Figure::Label(foot, text) => self.label(self.point(foot), text, color),
            Figure::Badge(center, letter) => self.badge(self.point(center), letter, color),
            _ => {}
        }
    }

    fn point(&self, world: Vec2) -> Pos2 {
        let screen = self.camera.to_screen(world);
        self.corner + vec2(screen.x, screen.y) / self.pixels_per_point
    }

    fn area(&self, aabb: Aabb) -> Rect {
        Rect::from_two_pos(self.point(aabb.min()), self.point(aabb.max()))
    }

    fn line(&self, ends: [Pos2; 2], weight: Weight, color: Color32) {
        // A faint line, such as one of the grid, is meant to stay in the background.
        if weight == Weight::Fine && color.a() > 128 {
            self.painter.line_segment(ends, RIM);
        }
        let width = match weight {
            Weight::Fine => 1.0,
            Weight::Normal => 2.0,
            Weight::Heavy => 3.0,
        };
        self.painter.line_segment(ends, Stroke::new(width, color));
    }

    fn frame(&self, area: Rect, weight: Weight, color: Color32) {
        if weight == Weight::Fine {
            self.painter.rect_stroke(area.shrink(0.75), 0.0, RIM, StrokeKind::Middle);
        }
        if weight == Weight::Heavy {
            self.painter.rect_stroke(area, 0.0, Stroke::new(2.5, color), StrokeKind::Middle);
        } else {
            self.painter.rect_stroke(area, 0.0, Stroke::new(1.5, color), StrokeKind::Inside);
        }
    }

    fn label(&self, foot: Pos2, text: String, color: Color32) {
        let galley = self.painter.layout_no_wrap(text, FontId::proportional(11.5), color);
        let area = Align2::CENTER_BOTTOM.anchor_size(foot - vec2(0.0, 3.0), galley.size());
        let plate = area.expand2(vec2(3.0, 0.5));
        self.painter.rect_filled(plate, 3.0, Color32::from_black_alpha(170));
        self.painter.galley(area.min, galley, color);
    }

    fn badge(&self, center: Pos2, letter: char, color: Color32) {
        self.painter.circle_filled(center, self.badge_radius, color);
        let font = FontId::monospace((self.badge_radius * 1.4).round());
        self.painter.text(center, Align2::CENTER_CENTER, letter, font, color32(VOID));
    }
}
