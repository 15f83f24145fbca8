//! The picture of the level, kept as squares of the screen's pixels.
//!
//! Only squares that come into view or go out of date are drawn, so the cost of a frame depends on
//! the size of the window and not of the level.

use std::collections::HashMap;

use eframe::egui::{self, Color32, Rect, TextureHandle, pos2, vec2};

use crate::draw::raster::{Raster, Style};
use crate::session::Session;

const SIDE: u32 = 256;

#[derive(Default)]
pub(super) struct Chunks {
    textures: HashMap<[i64; 2], TextureHandle>,
    /// The zoom and the style that they were drawn with.
    look: Option<(f32, Style)>,
}

impl Chunks {
    pub(super) fn paint(&mut self, painter: &egui::Painter, session: &mut Session) {
        let (camera, style, side) = (session.camera, session.style(), f64::from(SIDE));
        if self.look.replace((camera.zoom(), style)) != self.look {
            self.textures.clear();
        }
        let index_at = |pixel: f64| (pixel / side).floor() as i64;
        if let Some(stale) = session.take_stale() {
            let [first, last] = [stale.min(), stale.max()].map(|corner| {
                corner.to_array().map(|part| index_at((part * camera.zoom()).into()))
            });
            self.textures.retain(|chunk, _| {
                !(0..2).all(|axis| (first[axis]..=last[axis]).contains(&chunk[axis]))
            });
        }
        let corner = camera.corner();
        let [columns, rows] = [0, 1].map(|axis| {
            index_at(corner[axis])..=index_at(corner[axis] + f64::from(camera.size[axis]))
        });
        let is_near = |range: &std::ops::RangeInclusive<i64>, index: &i64| {
            (range.start() - 1..=range.end() + 1).contains(index)
        };
        self.textures.retain(|[column, row], _| is_near(&columns, column) && is_near(&rows, row));

        let points = 1.0 / painter.pixels_per_point();
        for chunk in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let start = chunk.map(|index| index as f64 * side);
            let texture = self.textures.entry(chunk).or_insert_with(|| {
                let raster = Raster::new(session.level(), style, camera.zoom(), start, [SIDE; 2]);
                super::texture(painter.ctx(), [SIDE; 2], &raster.pixels)
            });
            let offset = vec2((start[0] - corner[0]) as f32, (start[1] - corner[1]) as f32);
            let area = Rect::from_min_size(
                painter.clip_rect().min + offset * points,
                vec2(side as f32, side as f32) * points,
            );
            painter.image(
                texture.id(),
                area,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }
}
