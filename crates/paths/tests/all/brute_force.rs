//! Shortest paths by brute force, with geometry of its own: Dijkstra's search over every pair of grown vertices.

use tilehit::{Aabb, Grid, Shape, Vec2};

type Point = [f64; 2];

pub struct BruteForce {
    /// Every wall's border. A box that starts clear can't get into a wall without crossing one of these.
    edges: Vec<[Point; 2]>,
    half: Point,
    /// A box may reach this far into a wall.
    slack: f64,
}

fn widen(point: Vec2) -> Point {
    point.to_array().map(f64::from)
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl BruteForce {
    pub fn new(grid: &Grid, doors: &[Aabb], size: [f64; 2]) -> Self {
        let layout = grid.layout();
        let corners =
            |min: Vec2, max: Vec2| vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        let mut loops =
            vec![corners(layout.origin(), layout.cell_corner(grid.size().map(|it| it as i32)))];
        loops.extend(doors.iter().map(|door| corners(door.min(), door.max())));
        for (cell, tile) in grid.tiles().filter(|(_, tile)| tile.shape() != Shape::Empty) {
            let mut vertices = corners(
                layout.cell_corner(cell),
                layout.cell_corner([cell.column + 1, cell.row + 1]),
            );
            match tile.shape() {
                Shape::SlopeBottomRight => _ = vertices.remove(0),
                Shape::SlopeBottomLeft => _ = vertices.remove(1),
                Shape::SlopeTopLeft => _ = vertices.remove(2),
                Shape::SlopeTopRight => _ = vertices.remove(3),
                _ => {}
            }
            loops.push(vertices);
        }
        let mut chains: Vec<Vec<Vec2>> =
            loops.into_iter().map(|it| [&it[..], &it[..1]].concat()).collect();
        for (_, outline) in grid.outlines() {
            let closing = outline.corners().take(outline.has_inside().into());
            chains.push(outline.corners().chain(closing).collect());
        }
        let edges =
            chains.iter().flat_map(|chain| chain.windows(2).map(|it| [widen(it[0]), widen(it[1])]));
        Self { edges: edges.collect(), half: size.map(|side| side / 2.0), slack: 1e-7 }
    }

    /// Whether a box on its way from `a` to `b` crosses no edge. Each axis gives a span of time in which the two
    /// overlap along it, and they cross if those spans share a moment.
    fn is_clear(&self, a: Point, b: Point) -> bool {
        self.edges.iter().all(|&[p, q]| {
            let normal = [q[1] - p[1], p[0] - q[0]].map(|part| part / distance(p, q));
            let (mut from, mut until) = (0.0_f64, 1.0_f64);
            for axis in [[1.0, 0.0], [0.0, 1.0], normal] {
                let along =
                    |point: Point| (point[0] - a[0]) * axis[0] + (point[1] - a[1]) * axis[1];
                let reach =
                    self.half[0] * axis[0].abs() + self.half[1] * axis[1].abs() - self.slack;
                let (least, most) =
                    (along(p).min(along(q)) - reach, along(p).max(along(q)) + reach);
                if along(b) != 0.0 {
                    let times = [least / along(b), most / along(b)];
                    (from, until) =
                        (from.max(times[0].min(times[1])), until.min(times[0].max(times[1])));
                } else if least >= 0.0 || most <= 0.0 {
                    return true;
                }
            }
            from >= until
        })
    }

    /// The lengths of the shortest ways from a clear start to some goals.
    pub fn lengths(&self, start: Vec2, goals: &[Vec2]) -> Vec<Option<f64>> {
        let mut points: Vec<Point> = Vec::new();
        for vertex in self.edges.iter().flatten() {
            for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
                let point = [vertex[0] + x * self.half[0], vertex[1] + y * self.half[1]];
                if !points.contains(&point) && self.is_clear(point, point) {
                    points.push(point);
                }
            }
        }
        points.extend(goals.iter().map(|&goal| widen(goal)));
        points.push(widen(start));
        let (mut lengths, mut is_done) =
            (vec![f64::INFINITY; points.len()], vec![false; points.len()]);
        lengths[points.len() - 1] = 0.0;
        loop {
            let open = (0..points.len()).filter(|&it| !is_done[it] && lengths[it].is_finite());
            let Some(next) = open.min_by(|&a, &b| lengths[a].total_cmp(&lengths[b])) else { break };
            is_done[next] = true;
            for other in 0..points.len() {
                let length = lengths[next] + distance(points[next], points[other]);
                if length < lengths[other] && self.is_clear(points[next], points[other]) {
                    lengths[other] = length;
                }
            }
        }
        let of_goals = &lengths[points.len() - 1 - goals.len()..points.len() - 1];
        of_goals.iter().map(|&length| length.is_finite().then_some(length)).collect()
    }
}
