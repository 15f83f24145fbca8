//! Outlines as pixels: filled with the pattern of their kind, within a sharp border.

use tilehit::{Aabb, Grid, Outline, Shape};
use tilehit_editor::internal::patterns::{self, Detail};

use super::edges::is_plain_wall;
use super::{Raster, Style};
use crate::draw::Color;
use crate::draw::color::{BARE_WALL, blend};

/// The thickness of a border, in pixels of the picture.
const BORDER: i32 = 2;

/// From one corner to the next, in pixels of the picture.
type Edge = [[f64; 2]; 2];

impl Raster {
    /// `lacks_art` gives the walls a body, as tiles get where there is no art.
    pub(super) fn outlines(&mut self, grid: &Grid, style: Style, lacks_art: bool, detail: Detail) {
        let opacity = style.collision;
        let corner =
            |pixel: [i32; 2]| [0, 1].map(|axis| self.to_world(axis, pixel[axis].into()) as f32);
        let in_view =
            Aabb::from_corners(corner([-BORDER; 2]), corner(self.size.map(|side| side + BORDER)));
        let mut near = Vec::new();
        grid.for_each_outline_near(in_view, |id, outline| near.push((id, outline)));
        near.sort_unstable_by_key(|&(id, _)| id);

        let origin = grid.layout().origin().to_array();
        let tile_size = grid.layout().tile_size().to_array();
        let in_cell = |axis: usize, world: f64| {
            ((world - f64::from(origin[axis])) / f64::from(tile_size[axis])).rem_euclid(1.0) as f32
        };
        for (_, outline) in near {
            let kind = outline.kind();
            let edges = self.edges_of(outline);
            if outline.has_inside() && lacks_art && kind.shape() == Shape::Full {
                self.fill_polygon(&edges, 1.0, |_| Some(BARE_WALL));
            }
            let is_only_edges = style.walls_as_edges && !lacks_art && is_plain_wall(kind);
            if outline.has_inside() && !is_only_edges {
                self.fill_polygon(&edges, opacity, |[x, y]| {
                    patterns::color_in_outline(kind, [in_cell(0, x), in_cell(1, y)], detail)
                });
            }
            if opacity > 0.0 || lacks_art && !outline.has_inside() {
                let thickness = if outline.has_inside() && !is_only_edges { 1 } else { BORDER };
                edges
                    .into_iter()
                    .for_each(|edge| self.stroke(edge, thickness, patterns::plain_color(kind)));
            }
        }
    }

    fn to_world(&self, axis: usize, pixel: f64) -> f64 {
        (self.corner[axis] + pixel) / self.scale
    }

    fn edges_of(&self, outline: &Outline) -> Vec<Edge> {
        let corners = outline
            .corners()
            .map(|corner| [self.to_pixels(0, corner.x), self.to_pixels(1, corner.y)]);
        let count = corners.len() - usize::from(!outline.has_inside());
        corners.clone().zip(corners.cycle().skip(1)).take(count).map(Into::into).collect()
    }

    /// Row by row, between each pair of edges. `sample` takes a point of the world.
    fn fill_polygon(
        &mut self,
        edges: &[Edge],
        opacity: f32,
        sample: impl Fn([f64; 2]) -> Option<Color>,
    ) {
        let within = |axis: usize, pixel: f64| (pixel.round() as i32).clamp(0, self.size[axis]);
        let mut crossings: Vec<(i32, i32)> = Vec::new();
        for &[[x0, y0], [x1, y1]] in edges {
            for row in within(1, y0.min(y1))..within(1, y0.max(y1)) {
                crossings.push((
                    row,
                    within(0, x0 + (f64::from(row) + 0.5 - y0) / (y1 - y0) * (x1 - x0)),
                ));
            }
        }
        crossings.sort_unstable();
        for &[(row, left), (_, right)] in crossings.as_chunks().0 {
            for column in left..right {
                let middle = [
                    self.to_world(0, f64::from(column) + 0.5),
                    self.to_world(1, f64::from(row) + 0.5),
                ];
                if let Some(color) = sample(middle) {
                    self.blend_at([column, row], color, opacity);
                }
            }
        }
    }

    /// One pixel for each along its longer axis, of which only those in the picture are visited.
    fn stroke(&mut self, [from, to]: Edge, thickness: i32, color: Color) {
        let long = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let short = 1 - long;
        let [first, end] = [f64::min, f64::max]
            .map(|pick| (pick(from[long], to[long]).round() as i32).clamp(0, self.size[long]));
        for along in first..end {
            let share = (f64::from(along) + 0.5 - from[long]) / (to[long] - from[long]);
            let middle = from[short] + (to[short] - from[short]) * share;
            for step in 0..thickness {
                let mut pixel = [along; 2];
                pixel[short] =
                    (middle - f64::from(thickness - 1) / 2.0 + f64::from(step)).floor() as i32;
                self.blend_at(pixel, color, 1.0);
            }
        }
    }

    fn blend_at(&mut self, [column, row]: [i32; 2], color: Color, opacity: f32) {
        if (0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row) {
            let weight = (opacity.clamp(0.0, 1.0) * 256.0) as u32;
            blend(&mut self.pixels[(row * self.size[0] + column) as usize], color, weight);
        }
    }
}
