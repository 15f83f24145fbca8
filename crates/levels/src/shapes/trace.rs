//! The outlines of a picture's opaque pixels.

use tilehit::Outline;

use super::staircase::{Run, straighten};
use crate::Image;

/// Right, down, left and up: each is a right turn from the last.
const DIRECTIONS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// One polygon for each island of pixels, without holes. A pixel counts if it is at least half as
/// opaque as the most opaque one.
pub(crate) fn trace(image: &Image) -> Result<Vec<Outline>, tilehit::Error> {
    let mut mask = Mask::of(image);
    mask.join_diagonals();
    mask.fill_holes();
    let mut outlines = Vec::new();
    for pixel in mask.pixels() {
        if mask.get(pixel) {
            let runs = mask.border_from(pixel);
            let as_floats = |corner: [i32; 2]| corner.map(|part| part as f32);
            // A straightened edge can cut through a very thin part.
            let straight =
                Outline::polygon(straighten(&runs, mask.size).into_iter().map(as_floats));
            outlines.push(
                straight
                    .or_else(|_| Outline::polygon(runs.iter().map(|run| as_floats(run.from))))?,
            );
            mask.flood(pixel, false);
        }
    }
    Ok(outlines)
}

/// Which pixels count, with a rim of one pixel all around that never does.
#[derive(Clone)]
struct Mask {
    size: [i32; 2],
    bits: Vec<bool>,
}

impl Mask {
    fn of(image: &Image) -> Self {
        let size = image.size.map(|side| side as i32);
        let mut mask = Self { size, bits: vec![false; ((size[0] + 2) * (size[1] + 2)) as usize] };
        let most = image.pixels.iter().map(|pixel| pixel[3]).max().unwrap_or(0);
        for (place, pixel) in mask.pixels().zip(image.pixels()) {
            mask.set(place, pixel[3] > most / 2);
        }
        mask
    }

    fn pixels(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    fn index(&self, [x, y]: [i32; 2]) -> usize {
        ((y + 1) * (self.size[0] + 2) + x + 1) as usize
    }

    fn get(&self, pixel: [i32; 2]) -> bool {
        self.bits[self.index(pixel)]
    }

    fn set(&mut self, pixel: [i32; 2], value: bool) {
        let index = self.index(pixel);
        self.bits[index] = value;
    }

    /// Pixels that touch only at a corner are one line to the eye, so the gap below them is filled.
    fn join_diagonals(&mut self) {
        for [x, y] in self.pixels() {
            let is_gap = |side: i32| self.get([x + side, y]) && !self.get([x + side, y - 1]);
            if self.get([x, y - 1]) && (is_gap(-1) || is_gap(1)) {
                self.set([x, y], true);
            }
        }
    }

    fn fill_holes(&mut self) {
        // Flooding from the rim sets every pixel that isn't in a hole.
        let mut all_but_holes = self.clone();
        all_but_holes.flood([-1, -1], true);
        for (bit, is_outside_holes) in self.bits.iter_mut().zip(all_but_holes.bits) {
            *bit |= !is_outside_holes;
        }
    }

    /// Gives a value to a pixel, and to all that connect to it and lack that value.
    fn flood(&mut self, start: [i32; 2], value: bool) {
        self.set(start, value);
        let mut pending = vec![start];
        while let Some([x, y]) = pending.pop() {
            for next in DIRECTIONS.map(|[dx, dy]| [x + dx, y + dy]) {
                let is_within = (0..2).all(|axis| (-1..=self.size[axis]).contains(&next[axis]));
                if is_within && self.get(next) != value {
                    self.set(next, value);
                    pending.push(next);
                }
            }
        }
    }

    /// Walks clockwise around an island, from the top-left corner of its first pixel.
    fn border_from(&self, start: [i32; 2]) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        let mut corner = start;
        let mut heading = 0;
        loop {
            let direction = DIRECTIONS[heading];
            match runs.last_mut() {
                Some(run) if run.direction == direction => run.length += 1,
                _ => runs.push(Run { from: corner, direction, length: 1 }),
            }
            corner = [corner[0] + direction[0], corner[1] + direction[1]];
            if corner == start {
                return runs;
            }
            // The pixel on the right of the way from the corner in a direction.
            let is_set_beside = |heading: usize| {
                let [x, y] = [[0, 0], [-1, 0], [-1, -1], [0, -1]][heading % 4];
                self.get([corner[0] + x, corner[1] + y])
            };
            if !is_set_beside(heading) {
                heading = (heading + 1) % 4;
            } else if is_set_beside(heading + 3) {
                heading = (heading + 3) % 4;
            }
        }
    }
}
