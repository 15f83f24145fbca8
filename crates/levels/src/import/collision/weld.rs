//! Makes traced slopes meet their neighbours. A staircase of pixels fixes its line only to within a
//! pixel, and what is painted beside it tells the rest.

use std::collections::HashMap;

use tilehit::{Cell, Layout, Outline, Vec2};

use super::placed::Placed;

/// One pixel, and a little more so that a gap of a pixel still counts after rounding.
const A_PIXEL: f32 = 1.01;

/// A corner of an outline, and whether a slanted edge ends there.
#[derive(Clone, Copy)]
struct Corner {
    point: [f32; 2],
    is_slanted: bool,
}

/// Closes gaps of up to a pixel between outlines that were traced in neighbouring cells.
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
        let corners_in = |cell| {
            by_cell
                .get(&cell)
                .into_iter()
                .flatten()
                .flat_map(|&other| corners(&outlines[other].outline))
        };
        let welded: Vec<_> = corners(outline)
            .map(|corner| welded_point(corner, cell, pixel, layout, corners_in))
            .collect();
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

/// Where a corner should be. The end of a slope on a side of its cell moves to meet a corner of the
/// cell beyond that side, if one is within a pixel. Any other corner stays.
fn welded_point<Corners: Iterator<Item = Corner>>(
    corner: Corner,
    cell: Cell,
    pixel: Vec2,
    layout: &Layout,
    corners_in: impl Fn(Cell) -> Corners,
) -> [f32; 2] {
    if !corner.is_slanted {
        return corner.point;
    }
    for axis in 0..2 {
        let along = 1 - axis;
        let gap = |other: &Corner| (other.point[along] - corner.point[along]).abs();
        for step in [-1, 1] {
            let mut neighbour: [i32; 2] = cell.into();
            neighbour[axis] += step;
            // The side that the two cells share is the left or top side of the later one.
            let is_neighbour_later = step > 0;
            let later = if is_neighbour_later { neighbour } else { cell.into() };
            let side = layout.cell_corner(later).to_array()[axis];
            if corner.point[axis] != side {
                continue;
            }
            let on_side = corners_in(neighbour.into()).filter(|other| other.point[axis] == side);
            let Some(nearest) = on_side.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { continue };
            // Where two slopes meet, only the later one moves, or they would swap places.
            if nearest.is_slanted && is_neighbour_later {
                continue;
            }
            if gap(&nearest) <= pixel.to_array()[along] * A_PIXEL {
                return nearest.point;
            }
        }
    }
    corner.point
}
