//! Slow geometry that shares nothing with the solver's.

use tilehit::{Aabb, Grid, Outline, Shape, Tile, Vec2};

/// What rounding can amount to around a box.
pub fn slack(grid: &Grid, aabb: Aabb) -> f32 {
    (aabb.center.length() + grid.layout().bounds().size.length()) * f32::EPSILON * 8.0
}

/// The slow, independent test: clips each tile's polygon to the box, grown by `margin`, and looks
/// for what is left.
pub fn meets_solid(grid: &Grid, center: [f64; 2], size: Vec2, margin: f32) -> bool {
    let half = size.to_array().map(|side| f64::from(side / 2.0 + margin).max(0.0));
    let cell = |sign: f64| {
        grid.layout().cell_at([0, 1].map(|axis| (center[axis] + sign * half[axis]) as f32)).unwrap()
    };
    let (first, last) = (cell(-1.0), cell(1.0));
    let is_solid = |outline: &&Outline| outline.kind().shape() == Shape::Full;
    let mut outlines = grid.outlines().map(|(_, outline)| outline).filter(is_solid);
    outlines.any(|outline| meets_outline(outline, center, half))
        || (first.row - 1..=last.row + 1)
            .flat_map(|row| (first.column - 1..=last.column + 1).map(move |column| [column, row]))
            .any(|[column, row]| {
                let shape = grid.tile([column, row]).shape();
                let open_corner =
                    shape.slope_corner().map(|corner| corner.map(|far| i32::from(!far)));
                let corners = [[0, 0], [1, 0], [1, 1], [0, 1]]
                    .into_iter()
                    .filter(|&corner| Some(corner) != open_corner);
                let corners = corners.map(|[x, y]| {
                    grid.layout().cell_corner([column + x, row + y]).to_array().map(f64::from)
                });
                let sides = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)];
                let clipped = sides.into_iter().fold(corners.collect(), |polygon, (axis, sign)| {
                    clip(polygon, |point| half[axis] - sign * (point[axis] - center[axis]))
                });
                !matches!(shape, Shape::Empty | Shape::OneWay) && !clipped.is_empty()
            })
}

/// The corners of each edge, in order.
fn edges(outline: &Outline) -> impl Iterator<Item = [[f64; 2]; 2]> {
    let corners = outline.corners().map(|corner| corner.to_array().map(f64::from));
    let next =
        corners.clone().cycle().skip(1).take(corners.len() - usize::from(!outline.has_inside()));
    corners.zip(next).map(Into::into)
}

/// Something is left of an edge within the box, or the edges wind around its centre.
fn meets_outline(outline: &Outline, center: [f64; 2], half: [f64; 2]) -> bool {
    let sides = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)];
    let is_in_box = |edge: [[f64; 2]; 2]| {
        let cut = |points, (axis, sign): (usize, f64)| {
            clip(points, |point| half[axis] - sign * (point[axis] - center[axis]))
        };
        !sides.into_iter().fold(edge.to_vec(), cut).is_empty()
    };
    let angle = |edge: [[f64; 2]; 2]| {
        let [[ax, ay], [bx, by]] = edge.map(|[x, y]| [x - center[0], y - center[1]]);
        (ax * by - ay * bx).atan2(ax * bx + ay * by)
    };
    edges(outline).any(is_in_box)
        || outline.has_inside() && edges(outline).map(angle).sum::<f64>().abs() > 3.0
}

/// Whether the box's centre crosses an edge that blocks it. That is all that shows of a tiny box
/// passing through a line.
fn crosses_edge(grid: &Grid, aabb: Aabb, to: Vec2, slack: f32) -> bool {
    let [from, to] = [aabb.center, to].map(|point| point.to_array().map(f64::from));
    let side = |[a, b]: [[f64; 2]; 2], [x, y]: [f64; 2]| {
        ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / (b[0] - a[0]).hypot(b[1] - a[1])
    };
    let slack = f64::from(slack);
    let grown = aabb.size.to_array().map(|side| f64::from(side) / 2.0 + slack);
    grid.outlines().any(|(_, outline)| {
        edges(outline).any(|edge| {
            let [start, end] = [from, to].map(|point| side(edge, point));
            let [first, second] = edge.map(|corner| side([from, to], corner));
            let crosses =
                start * end < 0.0 && first * second < 0.0 && first.abs().min(second.abs()) > slack;
            match outline.kind().shape() {
                Shape::Full => crosses,
                Shape::OneWay
                    if !outline.has_inside() && crosses && !meets_outline(outline, from, grown) =>
                {
                    // From above, and not in from the side past an end.
                    let is_over =
                        |point: [f64; 2]| (point[0] - edge[0][0]) * (point[0] - edge[1][0]) < 0.0;
                    start * (edge[1][0] - edge[0][0]) < 0.0 && is_over(from)
                }
                _ => false,
            }
        })
    })
}

fn clip(polygon: Vec<[f64; 2]>, depth: impl Fn([f64; 2]) -> f64) -> Vec<[f64; 2]> {
    let mut kept = Vec::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        kept.extend((depth(a) >= 0.0).then_some(a));
        if (depth(a) >= 0.0) != (depth(b) >= 0.0) {
            kept.push(
                [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * depth(a) / (depth(a) - depth(b))),
            );
        }
    }
    kept
}

pub fn along(from: Vec2, to: Vec2, time: f64) -> [f64; 2] {
    [(from.x, to.x), (from.y, to.y)]
        .map(|(a, b)| f64::from(a) + (f64::from(b) - f64::from(a)) * time)
}

/// Whether a straight move passes through a solid tile, or down through the top of a one-way tile.
pub fn tunnels(grid: &Grid, aabb: Aabb, to: Vec2) -> bool {
    let slack = slack(grid, aabb);
    let (bottom, new_bottom) = (aabb.max().y, aabb.at(to).max().y);
    let through_ledge =
        grid.layout().cells().filter(|&cell| grid.tile(cell) == Tile::ONE_WAY).any(|cell| {
            let (top, ledge) = (grid.layout().cell_corner(cell).y, grid.layout().cell_bounds(cell));
            let x =
                along(aabb.center, to, ((top - bottom) / (new_bottom - bottom)).into())[0] as f32;
            let grazing = slack * (1.0 + ((to.x - aabb.center.x) / (new_bottom - bottom)).abs());
            bottom <= top
                && top < new_bottom
                && (x - ledge.center.x).abs() < (ledge.size.x + aabb.size.x) / 2.0 - grazing
        });
    let has_core = aabb.size.x.min(aabb.size.y) > 2.0 * slack;
    let mut places = (0..=24).map(|step| along(aabb.center, to, f64::from(step) / 24.0));
    through_ledge
        || crosses_edge(grid, aabb, to, slack)
        || has_core && places.any(|center| meets_solid(grid, center, aabb.size, -slack))
}
