//! Shapes that someone drew: polygons and lines.

mod edge;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroU32;

pub(crate) use edge::Edge;

use crate::box_tree::BoxTree;
use crate::error::{Cause, Error};
use crate::geometry::Bounds;
use crate::{Aabb, Cell, MAX_COORDINATE, Shape, Tile, Vec2};

/// So many edges are tested one by one. A longer outline has a tree of such stretches.
const STRETCH: usize = 8;

/// Names an outline in its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OutlineId(pub(crate) NonZeroU32);

impl OutlineId {
    /// The id with this [`number`](Self::number), if any could have it.
    pub fn from_number(number: u32) -> Option<Self> {
        NonZeroU32::new(number).map(Self)
    }

    /// Outlines are numbered from 1 as they are added.
    pub fn number(self) -> u32 {
        self.0.get()
    }
}

/// A polygon or a line that the swept queries meet exactly, once it is
/// [in a grid](crate::Grid::add_outline).
///
/// ```
/// use tilehit::{Aabb, Filter, Grid, Outline, Tile};
///
/// let mut grid = Grid::new([20, 10], [16.0, 16.0])?;
/// let ramp = grid.add_outline(Outline::polygon([[0.0, 160.0], [160.0, 120.0], [160.0, 160.0]])?)?;
/// grid.add_outline(Outline::line([[200.0, 90.0], [260.0, 80.0]])?.with_kind(Tile::ONE_WAY))?;
///
/// let hit = grid.cast_box(Aabb::new([76.0, 0.0], [8.0, 8.0]), [0.0, 500.0], Filter::default());
/// assert_eq!(hit.map(|hit| (hit.position.y, hit.outline)), Some((136.0, Some(ramp))));
/// # Ok::<(), tilehit::Error>(())
/// ```
#[derive(Clone)]
pub struct Outline {
    /// Copies share the corners and the stretches, so that a rollback needs no new memory.
    corners: Arc<[Vec2]>,
    form: Form,
    kind: Tile,
    on_tile: Option<(Cell, Tile)>,
    pub(crate) extent: Bounds,
    stretches: Option<Arc<BoxTree>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Line,
    Clockwise,
    Anticlockwise,
}

impl Outline {
    /// The most corners.
    pub const MAX_CORNERS: usize = crate::limits::MAX_CORNERS;

    /// A solid polygon. It may be concave, and its corners may run either way round.
    ///
    /// # Errors
    ///
    /// If it has no area, crosses or touches itself, or has too many corners or one that is NaN or
    /// beyond [`MAX_COORDINATE`].
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self, Error> {
        let mut corners = distinct(corners);
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        let polygon = Self::new(corners, true)?;
        match polygon.self_crossing() {
            Some(edge) => Err(Cause::SelfCrossing(edge.from).into()),
            None if doubled_area(&polygon.corners) == 0.0 => Err(Cause::FlatOutline.into()),
            None => Ok(polygon),
        }
    }

    /// A solid line through some points. It has no inside, and blocks from both sides. To close it,
    /// repeat the first point.
    ///
    /// # Errors
    ///
    /// If it has no length, too many points, or one that is NaN or beyond [`MAX_COORDINATE`].
    pub fn line(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self, Error> {
        Self::new(distinct(points), false)
    }

    /// A solid rectangle.
    ///
    /// # Errors
    ///
    /// As [`polygon`](Self::polygon).
    pub fn rectangle(aabb: Aabb) -> Result<Self, Error> {
        let (min, max) = (aabb.min(), aabb.max());
        Self::polygon([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
    }

    /// Makes it block as a tile does: solid, one-way or not at all, with flags and tags. A slope
    /// counts as solid.
    #[must_use]
    pub fn with_kind(self, kind: Tile) -> Self {
        let is_slope = kind.shape().slope_corner().is_some();
        Self { kind: if is_slope { kind.with_shape(Shape::Full) } else { kind }, ..self }
    }

    /// Makes it part of the tile in a cell, so that it goes when that cell is [set](crate::Grid::set).
    /// What knows only tiles sees `stand_in` there. Its corners stay in the world's coordinates.
    #[must_use]
    pub fn on_tile(self, cell: impl Into<[i32; 2]>, stand_in: Tile) -> Self {
        Self { on_tile: Some((cell.into().into(), stand_in)), ..self }
    }

    /// A copy that is moved, turned, mirrored or scaled: a corner goes to
    /// `origin + x * x_axis + y * y_axis`, and is rounded once.
    ///
    /// # Errors
    ///
    /// If a corner becomes NaN, or goes beyond [`MAX_COORDINATE`].
    pub fn transformed(
        &self,
        origin: [f64; 2],
        [x_axis, y_axis]: [[f64; 2]; 2],
    ) -> Result<Self, Error> {
        self.mapped(|corner| {
            let [x, y] = corner.to_array().map(f64::from);
            [0, 1].map(|axis| (origin[axis] + x * x_axis[axis] + y * y_axis[axis]) as f32).into()
        })
    }

    /// Its corners, in the order in which they were given.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + '_ {
        self.corners.iter().copied()
    }

    /// Whether it is a polygon, and no line.
    #[inline]
    pub fn has_inside(&self) -> bool {
        self.form != Form::Line
    }

    /// How it blocks, and its flags and tags.
    #[inline]
    pub fn kind(&self) -> Tile {
        self.kind
    }

    /// The cell that it is [part of](Self::on_tile), and its stand-in there. `None` if it is free.
    pub fn stand_in(&self) -> Option<(Cell, Tile)> {
        self.on_tile
    }

    /// The box around it.
    pub fn bounds(&self) -> Aabb {
        Aabb::from_corners(self.extent.min, self.extent.max)
    }

    /// For a mapping that keeps a polygon from crossing itself.
    pub(crate) fn mapped(&self, map: impl Fn(Vec2) -> Vec2) -> Result<Self, Error> {
        let moved = Self::new(self.corners().map(map).collect(), self.has_inside())?;
        Ok(Self { kind: self.kind, on_tile: self.on_tile, ..moved })
    }

    /// Calls `visit` with at least each edge whose bounds are `wanted`, until it gives something.
    #[inline(always)]
    pub(crate) fn find_edge<T>(
        &self,
        wanted: impl Fn(Bounds) -> bool,
        mut visit: impl FnMut(Edge) -> Option<T>,
    ) -> Option<T> {
        self.find_index(wanted, |index| visit(self.edge(index)))
    }

    /// Whether its border passes through a box.
    #[inline]
    pub(crate) fn border_passes_through(&self, area: Bounds) -> bool {
        let passes = |edge: Edge| edge.passes_through(area).then_some(());
        self.find_edge(|bounds| bounds.overlaps(area), passes).is_some()
    }

    /// Whether it reaches into a box.
    #[inline]
    pub(crate) fn overlaps(&self, area: Bounds) -> bool {
        let middle = [0, 1].map(|axis| f64::from(area.min[axis]).midpoint(area.max[axis].into()));
        self.extent.overlaps(area) && (self.border_passes_through(area) || self.holds(middle))
    }

    /// Whether a point is inside: an odd number of edges are above it.
    pub(crate) fn holds(&self, point @ [x, y]: [f64; 2]) -> bool {
        let is_above = |Bounds { min, max }| {
            f64::from(min[0]) <= x && x < f64::from(max[0]) && f64::from(min[1]) < y
        };
        let mut is_inside = false;
        if self.has_inside() {
            self.find_edge(is_above, |edge| {
                is_inside ^= is_above(edge.bounds()) && edge.gap(point) * edge.outward()[1] > 0.0;
                None::<()>
            });
        }
        is_inside
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.corners) + self.stretches.as_deref().map_or(0, BoxTree::heap_bytes)
    }

    pub(crate) fn new(corners: Vec<Vec2>, has_inside: bool) -> Result<Self, Error> {
        if let Some(&corner) = corners.iter().find(|corner| !corner.is_within(MAX_COORDINATE)) {
            return Err(Cause::BadCorner(corner).into());
        }
        if corners.len() > Self::MAX_CORNERS {
            return Err(Cause::TooManyCorners(corners.len()).into());
        }
        if corners.len() < 2 + usize::from(has_inside) {
            return Err(Cause::FlatOutline.into());
        }
        let form = match has_inside {
            false => Form::Line,
            true if doubled_area(&corners) > 0.0 => Form::Clockwise,
            true => Form::Anticlockwise,
        };
        let extent = corners
            .iter()
            .fold(Bounds::at(corners[0]), |all, &corner| all.union(Bounds::at(corner)));
        let corners = corners.into();
        let mut outline =
            Self { corners, form, kind: Tile::SOLID, on_tile: None, extent, stretches: None };
        outline.stretches =
            (outline.edge_count() > STRETCH).then(|| outline.tree_of_stretches().into());
        Ok(outline)
    }

    fn tree_of_stretches(&self) -> BoxTree {
        let mut tree = BoxTree::default();
        for first in (0..self.edge_count()).step_by(STRETCH) {
            let edges = self.stretch(first).map(|index| self.edge(index).bounds());
            tree.insert(edges.fold(self.edge(first).bounds(), Bounds::union), first as u32);
        }
        tree
    }

    #[inline(always)]
    fn stretch(&self, first: usize) -> core::ops::Range<usize> {
        first..self.edge_count().min(first + STRETCH)
    }

    #[inline(always)]
    fn find_index<T>(
        &self,
        wanted: impl Fn(Bounds) -> bool,
        mut visit: impl FnMut(usize) -> Option<T>,
    ) -> Option<T> {
        match &self.stretches {
            None => (0..self.edge_count()).find_map(visit),
            Some(tree) => {
                tree.find(wanted, |first| self.stretch(first as usize).find_map(&mut visit))
            }
        }
    }

    #[inline(always)]
    fn edge_count(&self) -> usize {
        self.corners.len() - usize::from(self.form == Form::Line)
    }

    #[inline(always)]
    fn edge(&self, index: usize) -> Edge {
        let to = *self.corners.get(index + 1).unwrap_or(&self.corners[0]);
        let edge = Edge { from: self.corners[index], to };
        if self.form == Form::Anticlockwise { edge.reversed() } else { edge }
    }

    /// An edge that meets one other than its two neighbours.
    fn self_crossing(&self) -> Option<Edge> {
        let count = self.edge_count();
        (0..count).find_map(|index| {
            let edge = self.edge(index);
            let is_apart = |other: usize| other > index + 1 && other + 1 != index + count;
            let meets = |other| (is_apart(other) && edge.meets(self.edge(other))).then_some(edge);
            self.find_index(|bounds| bounds.touches(edge.bounds()), meets)
        })
    }
}

fn distinct(corners: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Vec<Vec2> {
    let mut corners: Vec<_> = corners.into_iter().map(Vec2::of).collect();
    corners.dedup();
    corners
}

/// Positive for corners that run clockwise on the screen.
fn doubled_area(corners: &[Vec2]) -> f64 {
    let first = corners[0].to_array().map(f64::from);
    corners.windows(2).map(|pair| -Edge { from: pair[0], to: pair[1] }.gap(first)).sum()
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        (self.form, self.kind, self.on_tile) == (other.form, other.kind, other.on_tile)
            && self.corners == other.corners
    }
}

impl fmt::Debug for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(if self.has_inside() { "Polygon" } else { "Line" })
            .field("corners", &self.corners)
            .field("kind", &self.kind)
            .field("on_tile", &self.on_tile)
            .finish()
    }
}
