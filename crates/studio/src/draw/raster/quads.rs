//! A map's quads as pixels: two triangles each, with colours and an image stretched over them.

use tilehit_levels::Image;
use tilehit_levels::Quad;

use super::Raster;
use super::art::{UNTINTED, tinted};
use crate::draw::Color;
use crate::draw::color::blend;

/// A corner's x and y in pixels, its four parts of a colour, and its two of a place in the image.
type Vertex = [f32; 8];

fn between(from: &Vertex, to: &Vertex, share: f32) -> Vertex {
    std::array::from_fn(|part| from[part] + (to[part] - from[part]) * share)
}

impl Raster {
    pub(super) fn quad(&mut self, quad: &Quad, texture: Option<&Image>) {
        let vertices = [0, 1, 2, 3].map(|corner| {
            let [x, y] = [0, 1]
                .map(|axis| self.to_pixels(axis, quad.corners[corner].to_array()[axis]) as f32);
            let ([red, green, blue, alpha], texel) =
                (quad.colors[corner].map(f32::from), quad.texels[corner]);
            [x, y, red, green, blue, alpha, texel.x, texel.y]
        });
        let is_beside = vertices.iter().all(|it| it[0] < 0.0)
            || vertices.iter().all(|it| it[0] > self.size[0] as f32);
        for corners in [[0, 1, 3], [0, 3, 2]].into_iter().filter(|_| !is_beside) {
            self.triangle(corners.map(|corner| vertices[corner]), texture);
        }
    }

    fn triangle(&mut self, mut vertices: [Vertex; 3], texture: Option<&Image>) {
        vertices.sort_by(|a, b| a[1].total_cmp(&b[1]));
        let [top, middle, bottom] = &vertices;
        for row in self.clipped(1, top[1].into(), bottom[1].into()) {
            let y = row as f32 + 0.5;
            let on_edge =
                |from: &Vertex, to: &Vertex| between(from, to, (y - from[1]) / (to[1] - from[1]));
            let short = if y <= middle[1] { on_edge(top, middle) } else { on_edge(middle, bottom) };
            let long = on_edge(top, bottom);
            let (left, right) = if short[0] < long[0] { (short, long) } else { (long, short) };
            let per_column = 1.0 / (right[0] - left[0]);
            for column in self.clipped(0, left[0].into(), right[0].into()) {
                let [_, _, color @ .., u, v] =
                    between(&left, &right, (column as f32 + 0.5 - left[0]) * per_column);
                let texel = texture.map_or(UNTINTED, |image| smooth_sample(image, [u, v]));
                let color = tinted(texel, color.map(|part| part as u8));
                let weight = (u32::from(color[3]) * 257 + 128) >> 8;
                blend(&mut self.pixels[(row * self.size[0] + column) as usize], color, weight);
            }
        }
    }
}

/// A quad is often far larger than its image, which repeats. Its four nearest pixels are mixed.
#[inline]
fn smooth_sample(image: &Image, place: [f32; 2]) -> Color {
    let size = image.size();
    // Each axis has its two pixels, and the second's share out of 256.
    let [([left, right], across), ([top, bottom], down)] = [0, 1].map(|axis| {
        let within = place[axis] - place[axis] as i32 as f32 + f32::from(place[axis] < 0.0);
        let fixed = ((within * size[axis] as f32 - 0.5) * 256.0) as u32;
        ([0, 1].map(|step| ((fixed >> 8) + step).min(size[axis] - 1)), fixed & 255)
    });
    let at =
        |column: u32, row: u32| image.pixels()[(row * size[0] + column) as usize].map(u32::from);
    let mix = |a: [u32; 4], b: [u32; 4], share: u32| {
        [0, 1, 2, 3].map(|it| (a[it] * (256 - share) + b[it] * share) >> 8)
    };
    let [upper, lower] = [top, bottom].map(|row| mix(at(left, row), at(right, row), across));
    mix(upper, lower, down).map(|part| part as u8)
}
