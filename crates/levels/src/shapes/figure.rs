//! Shapes as they were drawn in an editor, and turning them into outlines.

use std::f64::consts::FRAC_PI_2;

use tilehit::{Aabb, ErrorKind, Outline, Shape, Tile};

use crate::error::Result;
use crate::model::Frame;

/// A curve becomes a polygon that is at most this many pixels inside it.
const CURVE_TOLERANCE: f64 = 0.1;
const MAX_EDGES_A_QUARTER: f64 = 256.0;

/// Corners as someone drew them, which may not make an outline.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub(crate) corners: Vec<[f64; 2]>,
    pub(crate) is_closed: bool,
}

impl Figure {
    /// A rectangle with its top-left corner at the origin. With no width or no height, it is a line.
    pub(crate) fn rectangle([width, height]: [f64; 2]) -> Self {
        if width == 0.0 || height == 0.0 {
            return Self { corners: vec![[0.0; 2], [width, height]], is_closed: false };
        }
        Self {
            corners: vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
            is_closed: true,
        }
    }

    /// A rectangle whose corners are quarters of an ellipse with these radii. That makes an ellipse
    /// or a capsule.
    pub(crate) fn rounded(size: [f64; 2], radii: [f64; 2]) -> Self {
        if radii.contains(&0.0) {
            return Self::rectangle(size);
        }
        // A chord over an angle `a` is `r * a² / 8` inside its circle.
        let angle = (8.0 * CURVE_TOLERANCE / radii[0].max(radii[1])).sqrt();
        let edges = (FRAC_PI_2 / angle).ceil().clamp(2.0, MAX_EDGES_A_QUARTER) as u32;
        let quarter = |(index, far): (u32, [bool; 2])| {
            let center =
                [0, 1].map(|axis| if far[axis] { size[axis] - radii[axis] } else { radii[axis] });
            (0..=edges).map(move |step| {
                let turn = Frame::at(center).scaled(radii).turned(f64::from(index * 90));
                let (sin, cos) = if step == edges {
                    (1.0, 0.0)
                } else {
                    libm::sincos(FRAC_PI_2 * f64::from(step) / f64::from(edges))
                };
                turn.point([cos, sin])
            })
        };
        let quarters = (0..).zip([[true, true], [false, true], [false, false], [true, false]]);
        Self { corners: quarters.flat_map(quarter).collect(), is_closed: true }
    }

    /// The part of a cell of this size that a tile blocks. A tile with only flags or tags gives the
    /// whole cell.
    pub(crate) fn of_tile(tile: Tile, size: [f64; 2]) -> Self {
        if tile == Tile::new(Shape::OneWay) {
            return Self::rectangle([size[0], 0.0]);
        }
        let mut figure = Self::rectangle(size);
        if let Some(filled) = tile.shape().slope_corner() {
            let open = [0, 1].map(|axis| if filled[axis] { 0.0 } else { size[axis] });
            figure.corners.retain(|&corner| corner != open);
        }
        figure
    }

    pub(crate) fn placed(mut self, frame: &Frame) -> Self {
        for corner in &mut self.corners {
            *corner = frame.point(*corner);
        }
        self
    }

    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::around(self.rounded_corners()).unwrap_or_default()
    }

    /// The figure as an outline, or an error if its corners don't make a valid one.
    pub(crate) fn to_outline(&self) -> Result<Outline, tilehit::Error> {
        if self.is_closed {
            Outline::polygon(self.rounded_corners())
        } else {
            Outline::line(self.rounded_corners())
        }
    }

    /// The figure as an outline. If that isn't valid, `warn` is told why, and the figure's border is
    /// returned as lines, which block from outside just the same.
    pub(crate) fn to_outlines(&self, warn: impl FnOnce(std::fmt::Arguments)) -> Vec<Outline> {
        let error = match self.to_outline() {
            Ok(outline) => return vec![outline],
            Err(error) => error,
        };
        let mut border: Vec<_> = self.rounded_corners().collect();
        if self.is_closed
            && let Some(&first) = border.first()
        {
            border.push(first);
        }
        // A long border becomes several lines, each starting where the last one ends.
        let starts = (0..border.len()).step_by(Outline::MAX_CORNERS - 1);
        let parts =
            starts.map(|start| &border[start..border.len().min(start + Outline::MAX_CORNERS)]);
        let lines: Vec<_> =
            parts.filter_map(|part| Outline::line(part.iter().copied()).ok()).collect();
        if lines.is_empty() {
            warn(format_args!("is left out: {error}"));
        } else if self.is_closed || error.kind() != ErrorKind::TooLarge {
            warn(format_args!("blocks only with its border: {error}"));
        }
        lines
    }

    fn rounded_corners(&self) -> impl Iterator<Item = [f32; 2]> {
        self.corners.iter().map(|corner| corner.map(|part| part as f32))
    }
}
