//! Fixing the findings of a check, as `tilehit check --fix` does.

use std::collections::HashMap;

use tilehit::{Cell, Filter, Vec2};
use tilehit_levels::internal::{CellCollision, cures};
use tilehit_levels::{Finding, FindingKind};

use crate::Editor;

/// How far a spawn is moved to get it out of a wall, in tiles.
const MAX_PUSH: f32 = 16.0;

impl Editor {
    /// Whether [`fix`](Self::fix) knows a cure for findings of a kind.
    pub fn can_fix(kind: FindingKind) -> bool {
        matches!(
            kind,
            FindingKind::MissingCollision | FindingKind::StrayCollision | FindingKind::SpawnInWall
        )
    }

    /// Fixes findings of [`Level::check`](tilehit_levels::Level::check) as one step to undo, and
    /// returns those that it has fixed. A cell that has drifted gets the collision that its art has
    /// elsewhere, and a spawn moves out of its wall.
    pub fn fix(&mut self, findings: &[Finding]) -> Vec<Finding> {
        self.end_step();
        let mut cures: HashMap<_, _> = cures(self.level(), findings).into_iter().collect();
        let mut fixed = Vec::new();
        for finding in findings {
            let Some(cell) = finding.cell else { continue };
            let is_fixed = match finding.kind {
                FindingKind::SpawnInWall => self.push_spawns_out_of(cell),
                FindingKind::MissingCollision | FindingKind::StrayCollision => {
                    cures.remove(&cell).is_some_and(|cure| self.apply_cure(cell, cure))
                }
                _ => false,
            };
            if is_fixed {
                fixed.push(finding.clone());
            }
        }
        self.end_step();
        fixed
    }

    /// Returns whether the cell has changed.
    fn apply_cure(&mut self, cell: Cell, cure: CellCollision) -> bool {
        let before = CellCollision::of(&self.level().grid, cell);
        self.canvas.set_collision(cell, cure);
        before != CellCollision::of(&self.level().grid, cell)
    }

    /// Moves each spawn in a cell to where a box of one cell is clear. Returns whether any has moved.
    fn push_spawns_out_of(&mut self, cell: Cell) -> bool {
        let (grid, mut entities) = (&self.level().grid, self.level().entities.clone());
        let cell = grid.layout().cell_bounds(cell);
        for spawn in entities.iter_mut().filter(|entity| entity.kind.is_spawn()) {
            let Vec2 { x, y } = spawn.position - cell.center;
            if x.abs() > cell.size.x / 2.0 || y.abs() > cell.size.y / 2.0 {
                continue;
            }
            let reach = MAX_PUSH * cell.size.length();
            if let Some(push) = grid.push_out(cell.at(spawn.position), reach, Filter::default()) {
                spawn.position += push;
            }
        }
        let has_moved = entities != self.level().entities;
        self.canvas.edit_entities(|all| *all = entities);
        has_moved
    }
}
