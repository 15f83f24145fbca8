//! Makes traced slopes meet their neighbours. A staircase of pixels fixes its line only to within a
//! pixel, and what is painted beside it tells the rest.

use std::collections::HashMap;

use tilehit::{Cell, Layout, Outline, Vec2};

use super::placed::Placed;

/// A gap of a pixel still is one after rounding.
const A_PIXEL: f32 = 1.01;

/// A corner of an outline, and whether a slanted edge ends there.
#[derive(Clone, Copy)]
struct Corner {
    point: [f32; 2],
    is_slanted: bool,
}

pub(super) fn weld(outlines: &mut [Placed], layout: &Layout) {
    let mut by_cell: HashMap<Cell, Vec<usize>> = HashMap::new();
    for (index, placed) in outlines.iter().enumerate() {
        if let (Some((cell, _)), Some(_)) = (placed.home, placed.pixel) {
            by_cell.entry(cell).or_default().push(index);
        }
    }
    for index in 0..outlines.len() {
        let Placed { ref outline, home: Some((cell, _)), pixel: Some(pixel) } = outlines[index]
        else {
            continue;
        };
        let beside = |cell| {
            by_cell
                .get(&cell)
                .into_iter()
                .flatten()
                .flat_map(|&other| corners(&outlines[other].outline))
        };
        let welded: Vec<_> =
            corners(outline).map(|corner| met(corner, cell, pixel, layout, beside)).collect();
        if !outline.corners().map(Vec2::to_array).eq(welded.iter().copied())
            && let Ok(welded) = Outline::polygon(welded)
        {
            outlines[index].outline = welded.with_kind(outline.kind());
        }
    }
}

fn corners(outline: &Outline) -> impl Iterator<Item = Corner> {
    let after = |steps| outline.corners().cycle().skip(steps);
    let neighbours = after(1).zip(after(outline.corners().len() - 1));
    outline.corners().zip(neighbours).map(|(point, (next, previous))| {
        let is_slanted =
            [next, previous].iter().any(|other| other.x != point.x && other.y != point.y);
        Corner { point: point.into(), is_slanted }
    })
}

/// Where the end of a slope on a cell's side should be, to meet a corner in the cell beyond.
fn met<Corners: Iterator<Item = Corner>>(
    corner: Corner,
    cell: Cell,
    pixel: Vec2,
    layout: &Layout,
    corners_in: impl Fn(Cell) -> Corners,
) -> [f32; 2] {
    let sides =
        [(0, false), (0, true), (1, false), (1, true)].into_iter().filter(|_| corner.is_slanted);
    let on_side = |(axis, is_far): (usize, bool)| {
        let mut beyond: [i32; 2] = cell.into();
        beyond[axis] += i32::from(is_far);
        let face = layout.cell_corner(beyond).to_array()[axis];
        beyond[axis] -= i32::from(!is_far);
        let along = 1 - axis;
        let gap = |other: &Corner| (other.point[along] - corner.point[along]).abs();
        let on_face = corners_in(beyond.into())
            .filter(|other| corner.point[axis] == face && other.point[axis] == face);
        let nearest = on_face.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        // Of two slopes, the later one moves.
        let gives_way = !(nearest.is_slanted && is_far);
        (gives_way && gap(&nearest) <= pixel.to_array()[along] * A_PIXEL).then_some(nearest.point)
    };
    sides.filter_map(on_side).next().unwrap_or(corner.point)
}
