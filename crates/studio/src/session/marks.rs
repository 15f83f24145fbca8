//! Choosing the marks that are drawn over the level.

use tilehit::{Aabb, Vec2};
use tilehit_editor::internal;
use tilehit_editor::overlay::{self, Mark};

use super::Session;
use super::camera::Screen;
use crate::game::Overlay;

/// With tiles of fewer pixels on the screen, grid lines and names would hide the level.
const MIN_TILE_FOR_DETAIL: f32 = 9.0;
/// More findings than this in view can't be told apart, and would slow a frame.
const MAX_FINDINGS_IN_VIEW: usize = 2000;
/// Marks this many screen pixels outside the canvas are kept, since a badge may reach in from there.
const VIEW_MARGIN: f32 = 16.0;

impl Session {
    /// All marks in view, from the back to the front.
    pub fn marks(&mut self, pointer: Option<Screen>) -> Vec<Mark> {
        let view = self.view();
        let is_in_view = |mark: &Mark| is_in_view(mark, view);
        let mut marks = self.editor_marks(view, pointer);
        if self.shown.has(Overlay::Findings) {
            self.update_findings();
            let findings = self.findings.list.iter();
            let frames = findings.filter_map(|finding| internal::finding(self.level(), finding));
            marks.extend(frames.filter(is_in_view).take(MAX_FINDINGS_IN_VIEW));
        }
        if self.shown.has(Overlay::Entities) {
            // An entity with a box is known by its name, and needs no badge.
            let entities = self.level().entities.iter();
            let with_badge =
                entities.filter(|entity| entity.size == Vec2::ZERO || entity.kind.is_spawn());
            marks.extend(with_badge.map(internal::badge).filter(is_in_view));
        }
        marks.extend(self.game.marks(&self.shown).into_iter().filter(is_in_view));
        marks
    }

    /// Grid lines, rooms, the entities' names and paths, and the tool at the pointer.
    fn editor_marks(&self, view: Aabb, pointer: Option<Screen>) -> Vec<Mark> {
        let level = self.level();
        let tile_pixels = level.grid.layout().tile_size().x * self.camera.zoom();
        let shows_detail = tile_pixels >= MIN_TILE_FOR_DETAIL;
        let mut marks = Vec::new();
        if self.is_editing && self.shown.has(Overlay::Grid) && shows_detail {
            marks.extend(overlay::grid_lines(level, view));
        }
        if self.shown.has(Overlay::Entities) {
            marks.extend(overlay::rooms(level));
            if shows_detail {
                marks.extend(overlay::entities(level, view));
            }
        }
        if self.is_editing {
            let pointer = pointer.map(|place| self.camera.to_world(place));
            marks.extend(overlay::tools(&self.editor, self.editor.tool, pointer));
        }
        marks
    }

    /// The part of the world that the canvas shows, with a margin.
    fn view(&self) -> Aabb {
        let [width, height] = self.camera.size;
        let top_left = Screen { x: -VIEW_MARGIN, y: -VIEW_MARGIN };
        let bottom_right = Screen { x: width + VIEW_MARGIN, y: height + VIEW_MARGIN };
        Aabb::from_corners(self.camera.to_world(top_left), self.camera.to_world(bottom_right))
    }
}

fn is_in_view(mark: &Mark, view: Aabb) -> bool {
    let Some(bounds) = Aabb::around(mark.corners()) else { return false };
    // A dot or a straight line has no area, and so would overlap nothing.
    Aabb::new(bounds.center, bounds.size + Vec2::new(1.0, 1.0)).overlaps(view)
}
