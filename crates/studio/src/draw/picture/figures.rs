//! Drawing a mark into a picture.

use tilehit::{Aabb, Vec2};
use tilehit_editor::overlay::{Figure, Mark, Weight};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::font;
use super::pixmaps::MAX_SIDE;
use crate::draw::color::VOID;

/// The rasteriser works in fixed point, so coordinates are cut off this far from the canvas's corner.
const LIMIT: f32 = 1.5 * MAX_SIDE;
const LABEL_SIZE: f32 = 13.0;

/// Draws a mark whose points are in the canvas's pixels. A mark that is not finite is left out.
pub(super) fn draw_mark(canvas: &mut Pixmap, mark: &Mark, badge_radius: f32) {
    if let Figure::Label(foot, text) = &mark.figure {
        let left = foot.x - font::width(text, LABEL_SIZE) / 2.0;
        font::draw(canvas, text, [left, foot.y - LABEL_SIZE / 2.0], LABEL_SIZE, mark.color);
        return;
    }
    let Some(path) = path_of(&mark.figure, badge_radius) else { return };
    let [red, green, blue, alpha] = mark.color;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    if let Some(width) = line_width(mark) {
        let stroke = Stroke { width, ..Stroke::default() };
        canvas.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    } else {
        canvas.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }

    if let Figure::Badge(center, letter) = mark.figure {
        let letter = letter.to_string();
        let size = badge_radius * 1.8;
        let left = center.x - font::width(&letter, size) / 2.0;
        font::draw(canvas, &letter, [left, center.y], size, VOID);
    }
}

/// Returns `None` for a figure that is filled.
fn line_width(mark: &Mark) -> Option<f32> {
    let normal_width = match mark.figure {
        Figure::Line(_) => 1.6,
        Figure::Frame(_) => 1.4,
        _ => return None,
    };
    Some(match mark.weight {
        Weight::Fine => 1.0,
        Weight::Normal => normal_width,
        Weight::Heavy => 3.0,
    })
}

fn path_of(figure: &Figure, badge_radius: f32) -> Option<Path> {
    match *figure {
        Figure::Line([from, to]) => {
            // A very long line is shortened first, so that cutting it off doesn't turn it.
            let along = to - from;
            let longest = LIMIT.max(along.x.abs()).max(along.y.abs());
            path_through(&[from, from + along * (LIMIT / longest)])
        }
        Figure::Triangle(corners) => path_through(&corners),
        Figure::Frame(aabb) | Figure::Fill(aabb) => Some(PathBuilder::from_rect(rectangle(aabb)?)),
        Figure::Oval(aabb) => PathBuilder::from_oval(rectangle(aabb)?),
        Figure::Dot(center, radius) => circle(center, radius),
        Figure::Badge(center, _) => circle(center, badge_radius),
        _ => None,
    }
}

fn path_through(points: &[Vec2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    let first = clamped(points[0]);
    path.move_to(first.x, first.y);
    for &point in &points[1..] {
        let point = clamped(point);
        path.line_to(point.x, point.y);
    }
    path.finish()
}

fn rectangle(aabb: Aabb) -> Option<Rect> {
    let (min, max) = (clamped(aabb.min()), clamped(aabb.max()));
    Rect::from_ltrb(min.x, min.y, max.x, max.y)
}

fn circle(center: Vec2, radius: f32) -> Option<Path> {
    if clamped(center) != center {
        return None;
    }
    PathBuilder::from_circle(center.x, center.y, radius)
}

fn clamped(point: Vec2) -> Vec2 {
    Vec2::new(point.x.clamp(-LIMIT, LIMIT), point.y.clamp(-LIMIT, LIMIT))
}
