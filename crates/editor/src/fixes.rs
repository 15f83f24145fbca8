//! Findings that fix themselves.

use tilehit::{Aabb, Filter, Vec2};
use tilehit_levels::editing::{self, CellCollision};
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
        let mut cures: std::collections::HashMap<_, _> =
            editing::cures(self.level(), findings).into_iter().collect();
        let mut fixed = Vec::new();
        for finding in findings {
            let Some(cell) = finding.cell else { continue };
            let is_fixed = if finding.kind == FindingKind::SpawnInWall {
                self.free_spawns_in(self.canvas.layout().cell_bounds(cell))
            } else if let Some(cure) = cures.remove(&cell).filter(|_| Self::can_fix(finding.kind)) {
                let is_different = cure != CellCollision::of(&self.level().grid, cell);
                self.canvas.set_collision(cell, cure);
                is_different && self.canvas.has(cell)
            } else {
                false
            };
            fixed.extend(is_fixed.then(|| finding.clone()));
        }
        self.end_step();
        fixed
    }

    fn free_spawns_in(&mut self, cell: Aabb) -> bool {
        let (grid, mut entities) = (&self.level().grid, self.level().entities.clone());
        for spawn in entities.iter_mut().filter(|entity| entity.kind.is_spawn()) {
            let Vec2 { x, y } = spawn.position - cell.center;
            if x.abs() <= cell.size.x / 2.0 && y.abs() <= cell.size.y / 2.0 {
                let push = grid.push_out(
                    cell.at(spawn.position),
                    MAX_PUSH * cell.size.length(),
                    Filter::default(),
                );
                spawn.position += push.unwrap_or_default();
            }
        }
        let is_changed = entities != self.level().entities;
        self.canvas.edit_entities(|all| *all = entities);
        is_changed
    }
}
