//! Marks for what [`Level::check`] finds.

use tilehit_levels::{Finding, FindingKind, Level};

use super::ink::Ink;
use super::mark::{Figure, Mark};

/// A frame round each finding's cell: yellow where collision is missing, and cyan where it is stray.
pub fn findings(level: &Level, findings: &[Finding]) -> Vec<Mark> {
    findings.iter().filter_map(|found| finding(level, found)).collect()
}

/// The frame round one finding's cell. Returns `None` for a finding about the whole level.
pub fn finding(level: &Level, finding: &Finding) -> Option<Mark> {
    let ink = match finding.kind {
        FindingKind::MissingCollision => Ink::MISSING,
        FindingKind::StrayCollision => Ink::STRAY,
        kind if kind.is_note() => Ink::NOTE,
        _ => Ink::MISTAKE,
    };
    Some(ink.mark(Figure::Frame(level.grid.layout().cell_bounds(finding.cell?))))
}
