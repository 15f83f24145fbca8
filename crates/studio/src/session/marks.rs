//! All that is drawn over the level.

use tilehit::{Aabb, Vec2};
use tilehit_editor::overlay;

use super::{Screen, Session};
use crate::draw::{Mark, marks};
use crate::game::Overlay;

/// With tiles of fewer pixels on the screen, grid lines and names would hide the level.
const MIN_TILE_FOR_DETAIL: f32 = 9.0;
/// More findings than this in view can't be told apart, and would slow a frame.
const MAX_FINDINGS_IN_VIEW: usize = 2000;

impl Session {
    /// The part of the world that the canvas shows, and a little more.
    fn view(&self) -> Aabb {
        const MARGIN: f32 = 16.0;
        let [width, height] = self.camera.size;
        let corners =
            [Screen { x: -MARGIN, y: -MARGIN }, Screen { x: width + MARGIN, y: height + MARGIN }];
        let [min, max] = corners.map(|corner| self.camera.to_world(corner));
        Aabb::from_corners(min, max)
    }

    fn shows_detail(&self) -> bool {
        self.level().grid.layout().tile_size().x * self.camera.zoom() >= MIN_TILE_FOR_DETAIL
    }

    /// The findings, the letters of Teeworlds' entities, and the game, as far as they are in view.
    pub fn marks(&mut self) -> Vec<Mark> {
        let view = self.view();
        let is_in_view = |mark: &Mark| {
            Aabb::around(mark.corners()).is_some_and(|it| {
                Aabb::new(it.center, it.size + Vec2::new(1.0, 1.0)).overlaps(view)
            })
        };
        let mut all = Vec::new();
        if self.shown.has(Overlay::Findings) {
            self.findings();
            let frames =
                self.findings.list.iter().filter_map(|it| marks::finding(self.level(), it));
            all.extend(frames.filter(is_in_view).take(MAX_FINDINGS_IN_VIEW));
        }
        if self.shown.has(Overlay::Entities) {
            let lettered = self
                .level()
                .entities
                .iter()
                .filter(|entity| entity.size == Vec2::ZERO || entity.kind.is_spawn());
            all.extend(lettered.map(marks::entity).filter(is_in_view));
        }
        all.extend(self.game.marks(&self.shown).into_iter().filter(is_in_view));
        all
    }

    /// Grid lines, rooms, the entities' names and paths, and the tool at the pointer.
    pub fn editor_marks(&self, pointer: Option<Screen>) -> Vec<overlay::Mark> {
        let (level, view) = (self.level(), self.view());
        let mut all = Vec::new();
        if self.is_editing && self.shown.has(Overlay::Grid) && self.shows_detail() {
            all.extend(overlay::grid_lines(level, view));
        }
        if self.shown.has(Overlay::Entities) {
            all.extend(overlay::rooms(level));
            all.extend(overlay::entities(level, view).into_iter().filter(|_| self.shows_detail()));
        }
        if self.is_editing {
            all.extend(overlay::tools(
                &self.editor,
                self.tool,
                pointer.map(|it| self.camera.to_world(it)),
            ));
        }
        all
    }
}
