//! The picture of the level, kept as squares of the screen's pixels.
//!
//! Only squares that come into view or go out of date are drawn, and in one frame only as many as
//! there is time for. Until then the old ones show, stretched if the zoom has changed.

use std::collections::HashMap;
use std::time::Duration;

use eframe::egui::{self, Color32, Rect, TextureHandle, pos2, vec2};
use web_time::Instant;

use super::color32;
use crate::draw::raster::{Raster, Style, VOID};
use crate::session::{Camera, Session};

const SIDE: u32 = 96;
/// No square is begun after this much of a frame.
const TIME: Duration = Duration::from_millis(4);
/// How many earlier zooms are kept to fill the gaps.
const MAX_OLD_ZOOMS: usize = 6;

struct Chunk {
    texture: TextureHandle,
    is_stale: bool,
}

/// The squares of one zoom.
#[derive(Default)]
struct Sheet {
    zoom: f32,
    chunks: HashMap<[i64; 2], Chunk>,
}

#[derive(Default)]
pub(super) struct Chunks {
    current: Sheet,
    /// The oldest first.
    old: Vec<Sheet>,
    style: Style,
    /// Every square in view is up to date.
    pub(super) is_complete: bool,
}

fn index_at(pixel: f64) -> i64 {
    (pixel / f64::from(SIDE)).floor() as i64
}

impl Chunks {
    pub(super) fn paint(&mut self, painter: &egui::Painter, session: &mut Session) {
        self.note_changes(session);
        self.draw_missing(painter.ctx(), session);
        if self.is_complete {
            self.old.clear();
        } else {
            painter.ctx().request_repaint();
        }
        painter.rect_filled(painter.clip_rect(), 0.0, color32(VOID));
        self.old
            .iter()
            .chain([&self.current])
            .for_each(|sheet| sheet.paint(painter, &session.camera));
    }

    fn note_changes(&mut self, session: &mut Session) {
        let zoom = session.camera.zoom();
        if self.current.zoom != zoom {
            self.old.push(std::mem::replace(&mut self.current, Sheet { zoom, ..Sheet::default() }));
            // The oldest is the last one that was complete.
            if self.old.len() > MAX_OLD_ZOOMS {
                self.old.remove(1);
            }
        }
        let is_restyled = std::mem::replace(&mut self.style, session.style()) != self.style;
        let stale = session.take_stale().map(|area| {
            [area.min(), area.max()]
                .map(|it| it.to_array().map(|part| index_at((part * zoom).into())))
        });
        for (index, chunk) in &mut self.current.chunks {
            let is_within = |[first, last]: [[i64; 2]; 2]| {
                (0..2).all(|axis| (first[axis]..=last[axis]).contains(&index[axis]))
            };
            chunk.is_stale |= is_restyled || stale.is_some_and(is_within);
        }
    }

    fn draw_missing(&mut self, context: &egui::Context, session: &Session) {
        const KEPT_AROUND: i64 = 3;
        let (start, camera, chunks) = (Instant::now(), session.camera, &mut self.current.chunks);
        let [first, last] = [0.0, 1.0].map(|share| {
            [0, 1]
                .map(|axis| index_at(camera.corner()[axis] + f64::from(camera.size[axis]) * share))
        });
        chunks.retain(|index, _| {
            (0..2).all(|axis| {
                (first[axis] - KEPT_AROUND..=last[axis] + KEPT_AROUND).contains(&index[axis])
            })
        });

        let in_view = (first[1]..=last[1])
            .flat_map(|row| (first[0]..=last[0]).map(move |column| [column, row]));
        let mut wanted: Vec<_> =
            in_view.filter(|index| chunks.get(index).is_none_or(|it| it.is_stale)).collect();
        // From the middle outward, and gaps before what is only out of date.
        let distance = |index: &[i64; 2]| {
            (0..2).map(|axis| (2 * index[axis] - first[axis] - last[axis]).pow(2)).sum::<i64>()
        };
        wanted
            .sort_by_key(|index| std::cmp::Reverse((chunks.contains_key(index), distance(index))));
        while let Some(index) = wanted.pop_if(|_| start.elapsed() < TIME) {
            let corner = index.map(|index| (index * i64::from(SIDE)) as f64);
            let raster = Raster::new(session.level(), self.style, camera.zoom(), corner, [SIDE; 2]);
            chunks.insert(
                index,
                Chunk {
                    texture: super::texture(context, [SIDE; 2], &raster.pixels),
                    is_stale: false,
                },
            );
        }
        self.is_complete = wanted.is_empty();
    }
}

impl Sheet {
    fn paint(&self, painter: &egui::Painter, camera: &Camera) {
        let side = f64::from(SIDE) * f64::from(camera.zoom() / self.zoom);
        let points = 1.0 / painter.pixels_per_point();
        for (index, chunk) in &self.chunks {
            let [left, top] =
                [0, 1].map(|axis| (index[axis] as f64 * side - camera.corner()[axis]) as f32);
            let corner = painter.clip_rect().min + vec2(left, top) * points;
            let area = Rect::from_min_size(corner, egui::Vec2::splat(side as f32 * points));
            if area.intersects(painter.clip_rect()) {
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                painter.image(chunk.texture.id(), area, whole, Color32::WHITE);
            }
        }
    }
}
