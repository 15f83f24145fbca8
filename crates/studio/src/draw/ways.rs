//! Marks for a path, a flow, and what a platformer can reach.

use tilehit::{Aabb, Layout, Vec2};
use tilehit_paths::{Flow, Nav, Reach};

use super::{Figure, Ink, Mark, Weight};

const FLOW: Ink = Ink::new("flow", [110, 225, 255, 190], Weight::Fine);
const IN_REACH: Ink = Ink::new("can be reached", [110, 255, 150, 255], Weight::Heavy);
const TRAPPED: Ink = Ink::new("no way home", [255, 170, 40, 255], Weight::Heavy);
const OUT_OF_REACH: Ink = Ink::new("not reached", [255, 70, 50, 255], Weight::Heavy);

/// A flow gets an arrow in each cell, unless that would make more than this many.
const MAX_ARROWS: usize = 40_000;

/// A box at both ends of a path, and the line of its centre.
pub fn path(start: Aabb, corners: impl Iterator<Item = Vec2>) -> Vec<Mark> {
    let (mut marks, mut at) = (Vec::new(), start.center);
    for corner in corners {
        marks.push(Ink::PATH.mark(Figure::Line([at, corner])));
        marks.push(Ink::PATH.mark(Figure::Dot(corner, 2.0)));
        at = corner;
    }
    marks.extend([start, start.at(at)].map(|aabb| Ink::BOX.mark(Figure::Frame(aabb))));
    marks
}

/// An arrow in the middle of each cell from which a flow has a way.
pub fn flow(flow: &Flow, nav: &Nav, layout: &Layout) -> Vec<Mark> {
    let stride = layout.cell_count().div_ceil(MAX_ARROWS).isqrt() as i32;
    let length = layout.tile_size().x.min(layout.tile_size().y) * stride as f32 * 0.4;
    let mut marks = Vec::new();
    for cell in layout.cells().filter(|it| it.column % stride == 0 && it.row % stride == 0) {
        let center = layout.cell_bounds(cell).center;
        if let Ok(next) = flow.next_corner(nav, center)
            && next != center
        {
            let ahead = (next - center) * (length / (next - center).length());
            let (tip, aside) = (center + ahead, Vec2::new(-ahead.y, ahead.x) * 0.3);
            let neck = center + ahead * 0.3;
            marks.push(FLOW.mark(Figure::Line([center - ahead * 0.6, neck])));
            marks.push(FLOW.mark(Figure::Triangle([tip, neck + aside, neck - aside])));
        }
    }
    marks
}

/// A dot under each place where a platformer of a height can stand, and a frame round each target.
pub fn reach(reach: &Reach, height: f32, targets: impl Iterator<Item = Aabb>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for place in &reach.places {
        let feet = place.position + Vec2::new(0.0, height / 2.0);
        marks.push(if place.is_trap { TRAPPED } else { IN_REACH }.mark(Figure::Dot(feet, 2.0)));
    }
    for (target, proof) in targets.zip(&reach.targets) {
        let ink = match proof {
            Some(proof) if proof.returns => IN_REACH,
            Some(_) => TRAPPED,
            None => OUT_OF_REACH,
        };
        let size = target.size.to_array().map(|side| side.max(height * 0.75));
        marks.push(ink.mark(Figure::Frame(Aabb::new(target.center, size))));
    }
    marks
}
