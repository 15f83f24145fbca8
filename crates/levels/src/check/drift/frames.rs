//! Keeps a fix out of the markers that several frames of a sprite share, unless it is right for them all.

use std::cell::OnceCell;

use super::certain_drift;
use crate::{Finding, Level, Project, Role};

/// The frames of an Aseprite file. A linked cel changes in all the frames that show it.
#[derive(Debug)]
pub struct Frames<'a> {
    /// Each frame, with its certain drift once that has been needed.
    frames: Vec<(&'a Level, OnceCell<Vec<Finding>>)>,
}

impl<'a> Frames<'a> {
    /// `project` is the whole file.
    pub fn of(project: &'a Project) -> Self {
        Self { frames: project.rooms.iter().map(|room| (&room.level, OnceCell::new())).collect() }
    }

    /// Whether some drift of one frame is certain in every frame that may share its markers.
    pub fn agree_on(&self, level: &Level, finding: &Finding) -> bool {
        self.frames.iter().filter(|(other, _)| may_share_markers(level, other)).all(
            |(other, drift)| {
                let drift = drift.get_or_init(|| certain_drift(other));
                drift.iter().any(|it| (it.kind, it.cell) == (finding.kind, finding.cell))
            },
        )
    }
}

fn may_share_markers(first: &Level, second: &Level) -> bool {
    first.layers.iter().filter(|layer| layer.role == Role::Collision).any(|own| {
        second.layers.iter().any(|other| other.name == own.name && other.cells == own.cells)
    })
}
