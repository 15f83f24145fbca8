//! Turns the staircases in a border of pixels into straight edges.
//!
//! An edge goes through a staircase's inner corners, and on for one more step at an end that is an
//! outer corner. Each tile of a long slope then ends where the next begins.

/// An inner corner this close to the edge through its neighbours, in pixels, is on it.
const TOLERANCE: f64 = 0.75;

/// A straight part of a clockwise border.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) from: [i32; 2],
    pub(super) direction: [i32; 2],
    pub(super) length: i32,
}

impl Run {
    fn point(&self, distance: i32) -> [i32; 2] {
        [0, 1].map(|axis| self.from[axis] + self.direction[axis] * distance)
    }
}

/// The runs of a border on a tile. An index wraps around, and may be negative.
struct Border<'a> {
    runs: &'a [Run],
    size: [i32; 2],
}

/// The corners of a border on a tile of a size, with its staircases straightened.
pub(super) fn straighten(runs: &[Run], size: [i32; 2]) -> Vec<[i32; 2]> {
    let border = Border { runs, size };
    // The longest run is unlikely to be within a staircase, so starting after it cuts none in two.
    let start = (0..runs.len()).max_by_key(|&index| runs[index].length).unwrap_or(0) as isize + 1;
    let end = start + runs.len() as isize;
    let mut corners = Vec::new();
    let mut next = start;
    let mut first = start;
    while first < end {
        let last = border.last_step_from(first, end);
        if let Some(([from, to], edge)) = last.and_then(|last| border.edge(first, last)) {
            corners.extend((next..from).map(|index| border.run(index).from));
            corners.extend(simplified(&edge));
            next = to + 2;
        }
        first = last.unwrap_or(first) + 1;
    }
    corners.extend((next..end).map(|index| border.run(index).from));
    // A staircase that ends on the longest run has replaced that run's last corner.
    if next > end && corners.first() == Some(&border.run(start).from) {
        corners.remove(0);
    }
    corners.dedup();
    ramp_lone_steps(&mut corners, size);
    reach_tile_corners(&mut corners, size);
    smooth_cut_steps(&mut corners, size);
    corners
}

impl Border<'_> {
    fn run(&self, index: isize) -> Run {
        self.runs[index.rem_euclid(self.runs.len() as isize) as usize]
    }

    fn is_on_tile_side(&self, index: isize) -> bool {
        let run = self.run(index);
        let across = usize::from(run.direction[1] == 0);
        [0, self.size[across]].contains(&run.from[across])
    }

    /// Whether a run goes the same way as the run two after it (`side` 1) or two before it (-1).
    fn goes_on(&self, index: isize, side: isize) -> bool {
        self.run(index).direction == self.run(index + 2 * side).direction
    }

    /// Whether the corner at the start of a run is a left turn.
    fn is_inner(&self, index: isize) -> bool {
        let [before, after] = [index - 1, index].map(|index| self.run(index).direction);
        before[0] * after[1] < before[1] * after[0]
    }

    /// If a run is a step of one pixel, the last such step of its staircase.
    fn last_step_from(&self, first: isize, end: isize) -> Option<isize> {
        if self.run(first).length != 1 {
            return None;
        }
        let mut last = first;
        for index in first + 1..end {
            let is_monotone = index == first + 1 || self.goes_on(index, -1);
            if !is_monotone || index > last + 2 {
                break;
            }
            if self.run(index).length == 1 {
                last = index;
            }
        }
        Some(last)
    }

    /// The corners that replace a staircase, and the first and the last run that they replace.
    fn edge(&self, first: isize, last: isize) -> Option<([isize; 2], Vec<[i32; 2]>)> {
        let lengths = [first - 1, last + 1].map(|index| self.run(index).length);
        let is_one_even_step =
            first == last && self.goes_on(first - 1, 1) && lengths[0].abs_diff(lengths[1]) <= 1;
        if last - first < 2 && !is_one_even_step {
            return None;
        }
        let (from, start) = self.end_of(first, -1, first == last);
        let (to, finish) = self.end_of(last, 1, first == last);
        let inner = (from + 1..=to).filter(|&index| self.is_inner(index));
        let inner = inner.map(|index| self.run(index).from);
        Some(([from, to], [start].into_iter().chain(inner).chain([finish]).collect()))
    }

    /// Where the edge ends beyond the outermost step on one side, and the last run that it takes in.
    fn end_of(&self, step: isize, side: isize, is_alone: bool) -> (isize, [i32; 2]) {
        let beside = step + side;
        // The corner between a run and the next one outward, and a point so far on from there.
        let is_inner_after = |index: isize| self.is_inner(index + side.max(0));
        let past = |index: isize, distance: i32| {
            let run = self.run(index + side);
            run.point(if side > 0 { distance } else { run.length - distance })
        };
        if !self.goes_on(beside, -side) {
            return (step, past(step, 0));
        }
        let length = self.run(beside).length;
        let usual = if is_alone { length } else { self.run(step - side).length };
        if !is_inner_after(step) {
            // The run may be the top of a hill, whose other side wants its share.
            let room = if self.run(beside + side).length == 1 && !self.goes_on(step, side) {
                length / 2
            } else {
                length
            };
            // A step may be a pixel longer than the others, but the tile's side is not a step.
            let longest = if self.is_on_tile_side(beside) { usual } else { usual + 1 };
            return (step, past(step, if room <= longest { room } else { usual }));
        }
        if length <= usual + 1 && self.goes_on(step, side) {
            let distance = if length >= usual { 1 } else { 0 };
            return (beside, past(beside, distance));
        }
        (step, past(step, 0))
    }
}

/// Drops the corners that are within the tolerance, by the method of Douglas and Peucker.
fn simplified(corners: &[[i32; 2]]) -> Vec<[i32; 2]> {
    let mut kept = vec![corners[0]];
    let mut pending = vec![corners];
    while let Some(part) = pending.pop() {
        let [from, to] = [part[0], part[part.len() - 1]];
        let distance = |&corner: &[i32; 2]| distance_from_line(corner, [from, to]);
        match (1..part.len() - 1).max_by(|&a, &b| distance(&part[a]).total_cmp(&distance(&part[b])))
        {
            Some(furthest) if distance(&part[furthest]) > TOLERANCE => {
                pending.extend([&part[furthest..], &part[..=furthest]])
            }
            _ => kept.push(to),
        }
    }
    kept
}

fn distance_from_line([x, y]: [i32; 2], [from, to]: [[i32; 2]; 2]) -> f64 {
    let along = [to[0] - from[0], to[1] - from[1]].map(f64::from);
    (along[0] * f64::from(y - from[1]) - along[1] * f64::from(x - from[0])).abs()
        / (along[0] * along[0] + along[1] * along[1]).sqrt()
}

/// A step of one pixel up from the middle of a tile's side is the foot of a very gentle slope.
fn ramp_lone_steps(corners: &mut Vec<[i32; 2]>, size: [i32; 2]) {
    let count = corners.len();
    for (index, side) in (0..count).flat_map(|index| [(index, 1), (index, count - 1)]) {
        let [foot, top, end] = [0, 1, 2].map(|steps| corners[(index + steps * side) % count]);
        for [along, across] in [[0, 1], [1, 0]] {
            let is_on_side = [0, size[across]].contains(&foot[across]);
            let is_step = foot[along] == top[along]
                && foot[across].abs_diff(top[across]) == 1
                && top[across] == end[across];
            let is_halfway = 2 * foot[along] == size[along]
                && end[along].abs_diff(foot[along]) == foot[along] as u32;
            if is_on_side && is_step && is_halfway {
                corners[index][along] = size[along] - end[along];
                corners[(index + side) % count] = end;
            }
        }
    }
    corners.dedup();
}

/// A slope that ends on the tile's border within one step of a corner was meant to reach it.
fn reach_tile_corners(corners: &mut [[i32; 2]], size: [i32; 2]) {
    let count = corners.len();
    for index in 0..count {
        for side in [1, count - 1] {
            let [corner, slanted, other] =
                [0, side, count - side].map(|step| corners[(index + step) % count]);
            let extent = [0, 1].map(|axis| (slanted[axis] - corner[axis]).abs());
            let runs_along = |&axis: &usize| {
                other[1 - axis] == corner[1 - axis]
                    && [0, size[1 - axis]].contains(&corner[1 - axis])
            };
            let is_slanted = !extent.contains(&0);
            if !is_slanted {
                continue;
            }
            let Some(axis) = (0..2).find(runs_along) else { continue };
            let goal = if other[axis] < corner[axis] { size[axis] } else { 0 };
            let step_length = (extent[axis] as u32).div_ceil(extent[1 - axis] as u32) as i32;
            if (goal - corner[axis]).abs() <= step_length {
                corners[index][axis] = goal;
            }
        }
    }
}

/// Where the tile's side cuts a step short, the edge would end in a kink of less than a pixel.
fn smooth_cut_steps(corners: &mut Vec<[i32; 2]>, size: [i32; 2]) {
    let is_on_side = |corner: [i32; 2]| (0..2).any(|axis| [0, size[axis]].contains(&corner[axis]));
    let mut index = 0;
    while index < corners.len() {
        let count = corners.len();
        let [corner, next, previous] =
            [0, 1, count - 1].map(|step| corners[(index + step) % count]);
        let extent = |other: [i32; 2]| [0, 1].map(|axis| other[axis].abs_diff(corner[axis]));
        let is_cut_step = |end: [i32; 2]| is_on_side(end) && extent(end).contains(&1);
        let is_kink = count > 3
            && [next, previous].into_iter().all(|end| !extent(end).contains(&0))
            && (is_cut_step(next) || is_cut_step(previous))
            && distance_from_line(corner, [previous, next]) < 1.0;
        if is_kink {
            corners.remove(index);
        } else {
            index += 1;
        }
    }
}
