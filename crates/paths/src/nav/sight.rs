//! Finds the corners that may be in sight from a place, by casting shadows row by row.
//!
//! Every shadow is a little smaller than the true one, so no corner that the box can go straight to is
//! missed. Whether the box really can is then left to a cast. All coordinates here are a beam's
//! [local](Beam::local) ones.

use tilehit::Vec2;

use super::beam::{Beam, LEVEL};
use super::blockers::Blocker;
use super::rows::{CornerRow, Listed, Rows, rows_of};
use super::walls::Walls;
use crate::plane::{Point, Rect, along, length, minus, narrow, widen};

impl Rows {
    /// Visits each corner that may be in sight from a place, once. With a rectangle, it looks only toward that.
    pub(super) fn look_around(
        &self,
        walls: &Walls,
        origin: Vec2,
        toward: Option<Rect>,
        mut visit: impl FnMut(Listed),
    ) {
        for quadrant in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]] {
            let whole = Beam::whole(origin, quadrant);
            let beam =
                toward.map_or(Some(whole), |rect| whole.narrowed_to(rect.grown(walls.margins())));
            let Some(beam) = beam else { continue };
            self.look(walls, beam, |corner| {
                // A corner on an axis is in two quadrants, and counts in the one that is right or below.
                let is_twin = (quadrant[0] < 0.0 && corner.place.x == origin.x)
                    || (quadrant[1] < 0.0 && corner.place.y == origin.y);
                if !is_twin {
                    visit(corner);
                }
            });
        }
    }

    /// Visits each corner in a beam that may be in sight. Returns the rectangle that the beam has lit.
    pub(super) fn look(&self, walls: &Walls, beam: Beam, visit: impl FnMut(Listed)) -> Rect {
        match beam.quadrant[0] < 0.0 {
            true => self.scan::<true>(walls, beam, visit),
            false => self.scan::<false>(walls, beam, visit),
        }
    }

    fn scan<const IS_LEFTWARD: bool>(
        &self,
        walls: &Walls,
        beam: Beam,
        visit: impl FnMut(Listed),
    ) -> Rect {
        let layout = walls.grid.layout();
        let Rect { min, max } = Rect::of_grid(layout);
        let margin = f64::from(walls.margin);
        let way = usize::from(beam.quadrant[1] > 0.0);
        let mut scan = Scan::<_, IS_LEFTWARD> {
            rows: self,
            corners: &self.corners[way],
            beam,
            growth: widen(walls.half_size()).map(|half| half - margin),
            margin,
            run_to_border: beam.local(min)[0].max(beam.local(max)[0]),
            furthest: [0.0; 2],
            visit,
        };
        scan.follow(beam.slopes, rows_of(walls, beam.origin)[way], None);
        scan.furthest[0] = scan.furthest[0].min(scan.run_to_border);
        let furthest = [0, 1].map(|axis| scan.furthest[axis] * beam.quadrant[axis]);
        Rect::at(beam.origin).union(Rect::at(beam.origin + narrow(furthest)))
    }
}

struct Scan<'a, Visit, const IS_LEFTWARD: bool> {
    rows: &'a Rows,
    corners: &'a [CornerRow],
    beam: Beam,
    /// How far a wall is grown on each side: a little less than half the box.
    growth: Point,
    margin: f64,
    run_to_border: f64,
    furthest: Point,
    visit: Visit,
}

/// How far some rays have got within a row.
#[derive(Clone, Copy)]
struct Progress {
    /// The number of blockers that are behind them.
    blockers: usize,
    /// The corners before this run have been visited.
    run: f64,
}

/// The rays that a blocker stops, without the two at its limits, and the run from which they are hidden.
struct Shadow {
    slopes: [f64; 2],
    run: f64,
}

impl<Visit: FnMut(Listed), const IS_LEFTWARD: bool> Scan<'_, Visit, IS_LEFTWARD> {
    /// Follows the rays between two slopes from a row on, until all are stopped.
    fn follow(&mut self, mut slopes: [f64; 2], mut row: usize, mut resumed: Option<Progress>) {
        while let Some(corner_row) = self.corners.get(row) {
            // The row's grown walls lie between these rises, and so do its corners. A level ray has to cross the
            // row even if it runs along its very end.
            let (rises, reach) = (self.rises_of(row), self.growth[1].abs() + self.margin);
            let (near, far) = ((rises[0] - reach).max(0.0), (rises[1] + reach).max(1e-12));
            let runs = [slopes[0] * near - self.margin, slopes[1] * far + self.margin];
            if runs[0] > self.run_to_border || near > self.beam.max_rise {
                return;
            }
            self.furthest[1] = self.furthest[1].max(far);
            if corner_row.busy_parts & self.parts_between(runs, self.growth[0].abs()) == 0 {
                self.furthest[0] = self.furthest[0].max(runs[1]);
                resumed = None;
            } else {
                let progress = resumed.take().unwrap_or_else(|| Progress {
                    blockers: self.count_behind(&self.rows.blockers[row], runs[0]),
                    run: runs[0],
                });
                let Some(rest) = self.cross_row(slopes, row, far, progress) else { return };
                slopes = rest;
            }
            let count = corner_row.repeats + 1;
            row = if self.beam.quadrant[1] > 0.0 { row + count } else { row.wrapping_sub(count) };
        }
    }

    /// Takes some rays past the blockers of a row, up to the rise `far`. Returns those that are left.
    fn cross_row(
        &mut self,
        mut slopes: [f64; 2],
        row: usize,
        far: f64,
        mut progress: Progress,
    ) -> Option<[f64; 2]> {
        let (blockers, rises) = (&self.rows.blockers[row], self.rises_of(row));
        while let Some(blocker) = self.nth(blockers, progress.blockers) {
            progress.blockers += 1;
            let runs = self.runs_of(blocker);
            if runs[0] - self.growth[0] > slopes[1] * far {
                break;
            }
            let Some(shadow) = self.shadow_of(blocker, runs, rises) else { continue };
            if shadow.slopes[1] > slopes[0] && shadow.slopes[0] < slopes[1] {
                self.visit_corners(row, slopes, [progress.run, shadow.run]);
                progress.run = progress.run.max(shadow.run);
                slopes = self.split(slopes, shadow.slopes, row, progress)?;
            }
        }
        self.visit_corners(row, slopes, [progress.run, slopes[1] * far + self.margin]);
        Some(slopes)
    }

    /// The parts of a row between two runs, with some room on each side.
    #[inline(always)]
    fn parts_between(&self, runs: [f64; 2], room: f64) -> u64 {
        let (x, room) = (f64::from(self.beam.origin.x), room + self.margin);
        if IS_LEFTWARD {
            self.rows.parts.between(x - runs[1] - room, x - runs[0] + room)
        } else {
            self.rows.parts.between(x + runs[0] - room, x + runs[1] + room)
        }
    }

    /// The rays that pass a shadow. If some pass on each side, the narrower part is followed here. That part
    /// is at most half as wide as the whole, so the calls nest no deeper than a float has bits.
    fn split(
        &mut self,
        slopes: [f64; 2],
        shadow: [f64; 2],
        row: usize,
        progress: Progress,
    ) -> Option<[f64; 2]> {
        let (steep, shallow) = ([slopes[0], shadow[0]], [shadow[1], slopes[1]]);
        match (steep[0] <= steep[1], shallow[0] <= shallow[1]) {
            (false, false) => None,
            (true, false) => Some(steep),
            (false, true) => Some(shallow),
            (true, true) => {
                let width = |[least, most]: [f64; 2]| 1.0 / (1.0 + least) - 1.0 / (1.0 + most);
                let [narrower, wider] =
                    if width(steep) < width(shallow) { [steep, shallow] } else { [shallow, steep] };
                self.follow(narrower, row, Some(progress));
                Some(wider)
            }
        }
    }

    #[inline(always)]
    fn shadow_of(&self, blocker: &Blocker, runs: [f64; 2], rises: [f64; 2]) -> Option<Shadow> {
        let shadow = match blocker.edge {
            None => self.shadow_of_tiles(runs, rises)?,
            Some(edge) => self.shadow_of_edge(edge.map(|end| self.beam.local(end)))?,
        };
        (shadow.slopes[0] < shadow.slopes[1]).then_some(shadow)
    }

    #[inline(always)]
    fn shadow_of_tiles(&self, runs: [f64; 2], rises: [f64; 2]) -> Option<Shadow> {
        let near = [runs[0] - self.growth[0], rises[0] - self.growth[1]];
        let far = [runs[1] + self.growth[0], rises[1] + self.growth[1] - self.margin];
        if far[0] <= 0.0 || far[1] <= 0.0 {
            return None;
        }
        let most = if near[1] < 0.0 { f64::INFINITY } else { (far[0] / near[1]).min(LEVEL) };
        Some(Shadow { slopes: [near[0] / far[1], most], run: near[0] })
    }

    /// An edge is grown only sideways, which keeps it in front of the next row's corners.
    fn shadow_of_edge(&self, [a, b]: [Point; 2]) -> Option<Shadow> {
        let (mut near, far) = if a[1] <= b[1] { (a, b) } else { (b, a) };
        let (step, margin) = (minus(far, near), self.margin);
        // This is the origin's distance from the edge's line, times the edge's length. It is positive if that
        // line crosses the level ray.
        let side = near[0] * far[1] - far[0] * near[1];
        if far[1] <= 2.0 * margin || side.abs() <= margin * length(step) {
            return None;
        }
        let stops_level_ray = near[1] < -margin && side > 0.0;
        if near[1] < 2.0 * margin {
            near = along(near, step, (2.0 * margin - near[1]) / step[1]);
        }
        let least = |[run, rise]: Point| (run - self.growth[0]) / (rise - margin);
        let most = |[run, rise]: Point| (run + self.growth[0]) / (rise + margin);
        let most = if stops_level_ray { f64::INFINITY } else { most(near).max(most(far)) };
        let run = a[0].max(b[0]) + self.growth[0] + 2.0 * margin;
        Some(Shadow { slopes: [least(near).min(least(far)), most], run })
    }

    /// Visits the corners of a row that lie between two slopes, from one run up to another.
    #[inline(always)]
    fn visit_corners(&mut self, row: usize, slopes: [f64; 2], [from, until]: [f64; 2]) {
        self.furthest[0] = self.furthest[0].max(from.max(until));
        if from >= until
            || self.corners[row].parts_with_corners & self.parts_between([from, until], 0.0) == 0
        {
            return;
        }
        let corners = &self.corners[row].listed;
        let mut index = self.count_before(corners, from, |corner| corner.place.x);
        while let Some(&corner) = self.nth(corners, index)
            && self.run_to(corner.place.x) < until
        {
            index += 1;
            if (Beam { slopes, ..self.beam }).holds(corner.place) {
                (self.visit)(corner);
            }
        }
    }

    #[inline(always)]
    fn run_to(&self, x: f32) -> f64 {
        let run = f64::from(x) - f64::from(self.beam.origin.x);
        if IS_LEFTWARD { -run } else { run }
    }

    /// The runs to a blocker's near side and to its far side.
    #[inline(always)]
    fn runs_of(&self, blocker: &Blocker) -> [f64; 2] {
        let [left, right] = blocker.sides.map(|x| self.run_to(x));
        if IS_LEFTWARD { [right, left] } else { [left, right] }
    }

    /// The rises to a row's near side, and to the far side of its last repeat.
    #[inline(always)]
    fn rises_of(&self, row: usize) -> [f64; 2] {
        let below = |face: usize| f64::from(self.rows.faces[face]) - f64::from(self.beam.origin.y);
        let repeats = self.corners[row].repeats;
        match self.beam.quadrant[1] < 0.0 {
            true => [-below(row + 1), -below(row - repeats)],
            false => [below(row), below(row + 1 + repeats)],
        }
    }

    /// An item of a row, counted in the beam's direction.
    #[inline(always)]
    fn nth<'t, T>(&self, items: &'t [T], index: usize) -> Option<&'t T> {
        items.get(if IS_LEFTWARD { items.len().wrapping_sub(index + 1) } else { index })
    }

    /// How many items of a row come before a run, in the beam's direction.
    #[inline(always)]
    fn count_before<T>(&self, items: &[T], run: f64, x_of: impl Fn(&T) -> f32) -> usize {
        if IS_LEFTWARD {
            items.len() - items.partition_point(|item| self.run_to(x_of(item)) >= run)
        } else {
            items.partition_point(|item| self.run_to(x_of(item)) < run)
        }
    }

    #[inline(always)]
    fn count_behind(&self, blockers: &[Blocker], run: f64) -> usize {
        let far_side = usize::from(!IS_LEFTWARD);
        self.count_before(blockers, run - self.growth[0], |blocker| blocker.sides[far_side])
    }
}
