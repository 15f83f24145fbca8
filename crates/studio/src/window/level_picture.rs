//! The picture of the level, kept as square chunks of the screen's pixels.
//!
//! Only chunks that come into view or go out of date are drawn, and in one frame only as many as
//! there is time for. Until then the old chunks show, stretched if the zoom has changed.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use eframe::egui::{self, Color32, Rect, TextureHandle, vec2};
use web_time::Instant;

use super::widgets::{WHOLE_TEXTURE, color32, texture};
use crate::draw::color::VOID;
use crate::draw::raster::{Raster, Style};
use crate::session::{Camera, Session};

/// The side of a chunk, in pixels of the screen.
const CHUNK_SIDE: u32 = 96;
/// No chunk is begun after this much of a frame.
const TIME_PER_FRAME: Duration = Duration::from_millis(4);
/// How many earlier zooms are kept to fill the gaps.
const MAX_OLD_ZOOMS: usize = 6;
/// Chunks that are further than this many chunks from the view are dropped.
const KEPT_AROUND_VIEW: i64 = 3;

#[derive(Default)]
pub(super) struct LevelPicture {
    current: ZoomLevel,
    /// The pictures at earlier zooms, with the oldest first.
    old: Vec<ZoomLevel>,
    style: Style,
    /// Whether every chunk in view is up to date.
    pub(super) is_complete: bool,
}

/// The chunks of one zoom.
#[derive(Default)]
struct ZoomLevel {
    zoom: f32,
    chunks: HashMap<ChunkIndex, Chunk>,
}

struct Chunk {
    texture: TextureHandle,
    is_stale: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ChunkIndex {
    column: i64,
    row: i64,
}

/// A rectangle of chunks. Both corners belong to it.
#[derive(Clone, Copy)]
struct ChunkRange {
    first: ChunkIndex,
    last: ChunkIndex,
}

impl LevelPicture {
    pub(super) fn paint(&mut self, painter: &egui::Painter, session: &mut Session) {
        self.follow_zoom(session.camera.zoom());
        self.mark_stale_chunks(session);
        self.draw_chunks(painter.ctx(), session);
        if self.is_complete {
            self.old.clear();
        } else {
            painter.ctx().request_repaint();
        }
        painter.rect_filled(painter.clip_rect(), 0.0, color32(VOID));
        for old in &self.old {
            old.paint(painter, &session.camera);
        }
        self.current.paint(painter, &session.camera);
    }

    fn follow_zoom(&mut self, zoom: f32) {
        if self.current.zoom == zoom {
            return;
        }
        let empty = ZoomLevel { zoom, chunks: HashMap::new() };
        self.old.push(std::mem::replace(&mut self.current, empty));
        if self.old.len() > MAX_OLD_ZOOMS {
            // The oldest stays, because it is the last picture that was complete.
            self.old.remove(1);
        }
    }

    fn mark_stale_chunks(&mut self, session: &mut Session) {
        let has_new_style = self.style != session.style();
        self.style = session.style();
        let chunk_at = |point: tilehit::Vec2| {
            let pixel = point * self.current.zoom;
            ChunkIndex::at(pixel.x.into(), pixel.y.into())
        };
        let edited = session
            .take_area_to_redraw()
            .map(|area| ChunkRange { first: chunk_at(area.min()), last: chunk_at(area.max()) });
        for (&index, chunk) in &mut self.current.chunks {
            if has_new_style || edited.is_some_and(|edited| edited.is_within(0, index)) {
                chunk.is_stale = true;
            }
        }
    }

    /// Draws as many of the missing and stale chunks in view as there is time for.
    fn draw_chunks(&mut self, context: &egui::Context, session: &Session) {
        let start = Instant::now();
        let camera = session.camera;
        let view = ChunkRange::in_view_of(&camera);
        let chunks = &mut self.current.chunks;
        chunks.retain(|&index, _| view.is_within(KEPT_AROUND_VIEW, index));

        let needs_drawing =
            |index: &ChunkIndex| chunks.get(index).is_none_or(|chunk| chunk.is_stale);
        let mut wanted: Vec<_> = view.indices().filter(needs_drawing).collect();
        // The last in the list is drawn first: gaps before stale chunks, and from the middle outward.
        wanted.sort_by_key(|index| {
            Reverse((chunks.contains_key(index), view.distance_from_middle(*index)))
        });
        while start.elapsed() < TIME_PER_FRAME
            && let Some(index) = wanted.pop()
        {
            let corner =
                [index.column, index.row].map(|part| (part * i64::from(CHUNK_SIDE)) as f64);
            let size = [CHUNK_SIDE; 2];
            let raster = Raster::new(session.level(), self.style, camera.zoom(), corner, size);
            let texture = texture(context, size, &raster.pixels);
            chunks.insert(index, Chunk { texture, is_stale: false });
        }
        self.is_complete = wanted.is_empty();
    }
}

impl ZoomLevel {
    fn paint(&self, painter: &egui::Painter, camera: &Camera) {
        let side = f64::from(CHUNK_SIDE) * f64::from(camera.zoom() / self.zoom);
        let points_per_pixel = 1.0 / painter.pixels_per_point();
        let [view_left, view_top] = camera.corner();
        for (index, chunk) in &self.chunks {
            let left = (index.column as f64 * side - view_left) as f32;
            let top = (index.row as f64 * side - view_top) as f32;
            let corner = painter.clip_rect().min + vec2(left, top) * points_per_pixel;
            let size = egui::Vec2::splat(side as f32 * points_per_pixel);
            let area = Rect::from_min_size(corner, size);
            if area.intersects(painter.clip_rect()) {
                painter.image(chunk.texture.id(), area, WHOLE_TEXTURE, Color32::WHITE);
            }
        }
    }
}

impl ChunkIndex {
    /// The chunk at a world position times the zoom.
    fn at(x: f64, y: f64) -> Self {
        let side = f64::from(CHUNK_SIDE);
        Self { column: (x / side).floor() as i64, row: (y / side).floor() as i64 }
    }
}

impl ChunkRange {
    fn in_view_of(camera: &Camera) -> Self {
        let [left, top] = camera.corner();
        let [width, height] = camera.size.map(f64::from);
        Self { first: ChunkIndex::at(left, top), last: ChunkIndex::at(left + width, top + height) }
    }

    /// Whether a chunk is in the range, or at most `margin` chunks outside it.
    fn is_within(self, margin: i64, index: ChunkIndex) -> bool {
        (self.first.column - margin..=self.last.column + margin).contains(&index.column)
            && (self.first.row - margin..=self.last.row + margin).contains(&index.row)
    }

    fn indices(self) -> impl Iterator<Item = ChunkIndex> {
        let Self { first, last } = self;
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| ChunkIndex { column, row })
        })
    }

    /// A number that grows with a chunk's distance from the middle of the range.
    fn distance_from_middle(self, index: ChunkIndex) -> i64 {
        let across = 2 * index.column - self.first.column - self.last.column;
        let down = 2 * index.row - self.first.row - self.last.row;
        across * across + down * down
    }
}
