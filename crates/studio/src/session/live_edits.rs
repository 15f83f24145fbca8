//! Handing the editor's changes to the running game and to the level's picture.

use tilehit::{Aabb, Cell, Vec2};
use tilehit_characters::simulation::Rules;
use tilehit_editor::Changes;
use tilehit_levels::internal::has_tile_objects;

use super::Session;
use crate::draw::raster;

/// An area that holds any level.
pub(super) const EVERYWHERE: Aabb = Aabb { center: Vec2::ZERO, size: Vec2::new(1e9, 1e9) };
/// An edit of more cells starts the game anew, because each changed tile is a line in the replay.
const MAX_CELLS_TO_PATCH: i64 = 1 << 12;

impl Session {
    /// The part of the world whose picture has gone out of date since the last call.
    pub fn take_area_to_redraw(&mut self) -> Option<Aabb> {
        self.area_to_redraw.take()
    }

    /// Hands the editor's latest changes to the findings, the picture and the game.
    pub(super) fn apply_edits(&mut self) {
        if let Some(notice) = self.editor.take_notice() {
            self.report_problem(format_args!("Left as it was: {notice}"));
        }
        let changes = self.editor.take_changes();
        if !changes.is_empty() {
            self.findings.invalidate();
            if !self.can_game_go_on_after(changes) {
                self.needs_new_game = true;
            }
        }
        if changes.everything {
            self.area_to_redraw = Some(EVERYWHERE);
        } else if let Some([first, last]) = changes.cells {
            self.redraw_cells(first, last);
            if !self.needs_new_game {
                self.copy_cells_to_game(first, last);
            }
        }
        // The change doesn't say where an entity was before.
        if changes.entities && has_tile_objects(self.editor.level()) {
            self.area_to_redraw = Some(EVERYWHERE);
        }
        if changes.entities
            && let Some(spawn) = self.editor.level().spawns().next()
        {
            self.game.spawn = spawn;
        }
        if self.needs_new_game && !self.editor.is_drawing() {
            self.needs_new_game = false;
            self.restart_game(self.game.simulation().rules());
        }
    }

    /// A running game takes only changes that its replay can record, which are single tiles.
    fn can_game_go_on_after(&self, changes: Changes) -> bool {
        // A DDNet map is worked out once, when the game starts.
        if changes.outlines || self.game.simulation().rules() == Rules::Ddnet {
            return false;
        }
        if changes.entities && self.game.has_other_bodies_than(self.editor.level()) {
            return false;
        }
        let Some([first, last]) = changes.cells else { return true };
        let columns = i64::from(last.column - first.column + 1);
        let rows = i64::from(last.row - first.row + 1);
        columns * rows <= MAX_CELLS_TO_PATCH
    }

    fn redraw_cells(&mut self, first: Cell, last: Cell) {
        let level = self.editor.level();
        let layout = level.grid.layout();
        // A wall's edges and a DDNet tile's label depend on their neighbours, and a large tile's
        // picture reaches further still.
        let mut margin = layout.tile_size().length();
        for layer in &level.layers {
            margin = margin.max(raster::overhang(level, layer));
        }
        let margin = Vec2::new(margin, margin);
        let mut corners =
            vec![layout.cell_corner(first) - margin, layout.cell_bounds(last).max() + margin];
        if let Some(area) = self.area_to_redraw {
            corners.extend([area.min(), area.max()]);
        }
        self.area_to_redraw = Aabb::around(corners);
    }

    fn copy_cells_to_game(&mut self, first: Cell, last: Cell) {
        for row in first.row..=last.row {
            for column in first.column..=last.column {
                let cell = Cell::new(column, row);
                let tile = self.editor.level().grid.tile(cell);
                if tile != self.game.simulation().grid().tile(cell) {
                    self.game.set_tile(cell, tile);
                }
            }
        }
    }
}
