//! The tiles along the path of a move.

use super::Moved;
use super::exact::edge_blocking::Blocking;
use super::exact::footprint::{self, Cells, Footprint};
use super::exact::math::narrow;
use super::exact::outlines::cell_of;
use super::exact::path::Path;
use super::exact::traversal::Traversal;
use crate::geometry::Bounds;
use crate::grid::OutlineSet;
use crate::simd::{Lanes, Quad};
use crate::{Cell, Grid, Outline, OutlineId, Tile, Vec2};

/// A tile whose cell a box was in, or an outline that it overlapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossed {
    /// Its cell.
    pub cell: Cell,
    /// The tile, or the outline's kind.
    pub tile: Tile,
    /// The outline, if it was one. `cell` is then that of its tile, or where the box first met it.
    pub outline: Option<OutlineId>,
}

impl Grid {
    /// The sensors (tiles and outlines with the death flag or a tag) that a box was in during a move, in order.
    /// A deadly or tagged wall that it only ran into is in [`Moved::contacts`].
    ///
    /// ```
    /// # use tilehit::{Aabb, Filter, Grid, Tile};
    /// let mut grid = Grid::new([4, 1], [32.0, 32.0])?;
    /// grid.set([1, 0], Tile::DEATH)?;
    /// let moved = grid.slide(Aabb::new([16.0, 16.0], [28.0, 28.0]), [96.0, 0.0], Filter::default());
    /// assert!(grid.sensors_crossed(&moved).any(|sensor| sensor.tile == Tile::DEATH));
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    pub fn sensors_crossed<'a>(&'a self, moved: &'a Moved) -> impl Iterator<Item = Crossed> + 'a {
        let outlines = self.outline_set().filter(|set| set.sensor_count > 0);
        let may_have_any = self.may_cross_sensors(moved);
        self.crossed(moved.legs().take_while(move |_| may_have_any), outlines, Tile::is_sensor)
    }

    /// A quick test that returns false only if [`sensors_crossed`](Self::sensors_crossed) is empty.
    /// That iterator is large, and this spares making it.
    pub(crate) fn may_cross_sensors(&self, moved: &Moved) -> bool {
        self.may_cross_sensors_within(moved.extent(), moved)
    }

    /// [`may_cross_sensors`](Self::may_cross_sensors), for a move whose extent is known.
    #[inline]
    pub(crate) fn may_cross_sensors_within(&self, area: Bounds, moved: &Moved) -> bool {
        let has_outlines = self.outline_set().is_some_and(|set| set.sensor_count > 0);
        !moved.refused && (has_outlines || self.swept_tiles().may_have_sensor_in(area))
    }

    /// The tiles other than empty ones whose cells a box was in during a move, and the outlines
    /// that it overlapped, in order.
    ///
    /// It follows the path that the box really took, beginning with the cells that it started in.
    /// A cell that it leaves and enters again comes again. Beyond a border, one cell just outside
    /// the grid stands for its whole row or column.
    pub fn tiles_crossed<'a>(&'a self, moved: &'a Moved) -> impl Iterator<Item = Crossed> + 'a {
        self.crossed(moved.legs(), self.outline_set(), |tile| tile != Tile::EMPTY)
    }

    /// Most moves are short and cross no sensor, which a look at the cells around them shows.
    fn may_have_sensor_in(&self, area: Bounds) -> bool {
        const FEW: i32 = 4;
        let rounding = footprint::rounding(area.lanes(), Quad::splat(0.0));
        let cells = Cells::of(self, area.grown(rounding.xy()).lanes());
        let are_many = (0..2).any(|axis| cells.last[axis] - cells.first[axis] >= FEW);
        are_many || cells.iter().any(|cell| self.stored_tile(cell).is_sensor())
    }

    fn crossed<'a>(
        &'a self,
        legs: impl Iterator<Item = Path> + 'a,
        outlines: Option<&'a OutlineSet>,
        is_wanted: impl Fn(Tile) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Crossed> + 'a {
        let grid = self.swept_tiles();
        let legs = legs.enumerate().map(|(number, path)| Stretch::new(grid, path, number == 0));
        legs.flat_map(move |leg| {
            let mut tiles =
                leg.tiles().filter(move |(_, crossed)| is_wanted(crossed.tile)).peekable();
            let next_outline = move |last| leg.outline_after(outlines?, last, is_wanted);
            let mut outline = next_outline(None);
            core::iter::from_fn(move || match outline {
                Some((time, crossed))
                    if tiles.peek().is_none_or(|(tile_time, _)| time < *tile_time) =>
                {
                    outline = next_outline(Some((time, crossed.outline)));
                    Some(crossed)
                }
                _ => Some(tiles.next()?.1),
            })
        })
    }
}

impl Moved {
    /// Around the box at its start, at each contact and at its end.
    #[inline(always)]
    pub(crate) fn extent(&self) -> Bounds {
        let at = |center| Bounds::from(footprint::edges(self.start.at(center)));
        let mut area = at(self.start.center).union(at(self.position));
        for contact in self.contacts() {
            area = area.union(at(contact.position));
        }
        area
    }

    /// The straight parts of the way that the box took.
    pub(crate) fn legs(&self) -> impl Iterator<Item = Path> + '_ {
        let stops = self.contacts().map(|contact| contact.position).chain([self.position]);
        stops.filter(|_| !self.refused).scan(self.start, |aabb, stop| {
            let from = core::mem::replace(aabb, aabb.at(stop));
            let motion = (stop - from.center).to_array();
            let [start, end] = [from, *aabb].map(|aabb| Bounds::from(footprint::edges(aabb)));
            // From leading edge to leading edge, so that the path ends exactly where the box did.
            let delta = [0, 1].map(|axis| {
                let lead =
                    |at: Bounds| if motion[axis] < 0.0 { at.min[axis] } else { at.max[axis] };
                f64::from(lead(end)) - f64::from(lead(start))
            });
            Some(Path { start, delta })
        })
    }
}

/// One straight part of a move that has been made.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    grid: &'a Grid,
    from: Footprint,
    delta: [f64; 2],
    /// What the box starts in counts too.
    is_first: bool,
}

/// The time of what a box starts in, so that it comes before all that it enters.
const AT_START: f64 = -1.0;

impl<'a> Stretch<'a> {
    fn new(grid: &'a Grid, Path { start, delta }: Path, is_first: bool) -> Self {
        let edges = start.lanes();
        Self { grid, from: Footprint { edges, cells: Cells::of(grid, edges) }, delta, is_first }
    }

    /// The cells that it enters, each with its time.
    fn tiles(self) -> impl Iterator<Item = (f64, Crossed)> + 'a {
        let mut traversal = Traversal::new(self.grid, &self.from, self.delta);
        let strips = core::iter::from_fn(move || traversal.next_before(1.0))
            .map(|strip| (strip.time, strip.cells));
        let start = self.is_first.then_some((AT_START, self.from.cells));
        start.into_iter().chain(strips).flat_map(move |(time, cells)| {
            cells.iter().map(move |cell| {
                (
                    time,
                    Crossed { cell: cell.into(), tile: self.grid.stored_tile(cell), outline: None },
                )
            })
        })
    }

    /// The next outline that it enters, by time and then by id. There is no room for a sorted
    /// list, so each is searched for anew.
    fn outline_after(
        &self,
        outlines: &OutlineSet,
        last: Option<(f64, Option<OutlineId>)>,
        is_wanted: impl Fn(Tile) -> bool,
    ) -> Option<(f64, Crossed)> {
        let path = Path { start: self.from.bounds(), delta: self.delta };
        let mut next: Option<(f64, OutlineId, &Outline)> = None;
        outlines.for_each(path.nearness(), |id, outline| {
            if is_wanted(outline.kind())
                && let Some(time) = self.entry_time(path, outline)
                && last < Some((time, Some(id)))
                && next.is_none_or(|(next_time, next_id, _)| (time, id) < (next_time, next_id))
            {
                next = Some((time, id, outline));
            }
        });
        let (time, id, outline) = next?;
        let center = (Vec2::from(path.start.min) + path.start.max.into()) * 0.5
            + narrow(self.delta) * time.max(0.0) as f32;
        let Bounds { min, max } = outline.extent;
        let nearest = Vec2::new(center.x.clamp(min[0], max[0]), center.y.clamp(min[1], max[1]));
        let cell = cell_of(self.grid, outline, nearest, center - nearest);
        Some((time, Crossed { cell, tile: outline.kind(), outline: Some(id) }))
    }

    fn entry_time(&self, path: Path, outline: &Outline) -> Option<f64> {
        if outline.overlaps(path.start) {
            return self.is_first.then_some(AT_START);
        }
        let blocking = if outline.has_inside() { Blocking::Border } else { Blocking::Line };
        let mut first: Option<f64> = None;
        outline.find_edge(path.nearness(), |edge| {
            let time = path.touch(edge, blocking)?.time;
            first = Some(first.map_or(time, |first| first.min(time)));
            None::<()>
        });
        first
    }
}
