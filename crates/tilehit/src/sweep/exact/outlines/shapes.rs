//! Tiles, outlines and bodies as edges, for the rays and pushes that must treat them all alike.

use super::{Blocking, find_barrier, naming, oldest_solid, overlaps_any};
use crate::body_id::BodyId;
use crate::geometry::Bounds;
use crate::grid::OutlineSet;
use crate::outline::Edge;
use crate::simd::Quad;
use crate::sweep::exact::footprint::Cells;
use crate::sweep::exact::obstacles::{self, Obstacles};
use crate::sweep::exact::path::Path;
use crate::sweep::exact::solid::Solid;
use crate::sweep::{Contact, Filter};
use crate::{Grid, Outline, OutlineId, Tile, Vec2};

/// All that can block a query.
#[derive(Clone, Copy)]
pub(in crate::sweep) struct Shapes<'a> {
    pub(in crate::sweep) tiles: &'a Grid,
    pub(in crate::sweep) filter: Filter,
    outlines: Option<&'a OutlineSet>,
    obstacles: &'a dyn Obstacles,
}

/// What an edge belongs to, if not to a tile.
#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    Outline(OutlineId, &'a Outline),
    Body(BodyId, Tile),
}

impl Owner<'_> {
    /// Settles a tie: outlines come before bodies, and each in the order of their ids.
    pub(super) fn rank(self) -> (Option<BodyId>, Option<OutlineId>) {
        match self {
            Self::Outline(id, _) => (None, Some(id)),
            Self::Body(id, _) => (Some(id), None),
        }
    }

    /// Fills in what a contact says of it.
    pub(super) fn name(self, grid: &Grid, contact: Contact) -> Contact {
        match self {
            Self::Outline(id, outline) => naming(grid, (id, outline), contact),
            Self::Body(id, kind) => obstacles::naming(grid, id, kind, contact),
        }
    }
}

impl<'a> Shapes<'a> {
    pub(in crate::sweep) fn new(
        grid: &'a Grid,
        obstacles: &'a dyn Obstacles,
        filter: Filter,
    ) -> Self {
        Self { tiles: grid.swept_tiles(), filter, outlines: grid.outline_set(), obstacles }
    }

    /// Whether anything but tiles is in an area.
    pub(in crate::sweep) fn has_any_in(&self, area: Bounds) -> bool {
        let mut has_any = self.outlines.is_some();
        self.obstacles.for_each_near(Path::still(area), &mut |_| has_any = true);
        has_any
    }

    /// Whether a box overlaps a solid outline or body.
    pub(in crate::sweep) fn overlap(&self, area: Bounds) -> bool {
        self.outlines.is_some_and(|outlines| overlaps_any(outlines, area, self.filter))
            || self.obstacles.around(area).is_some()
    }

    /// The first solid outline or body that holds a point, which is within a float of `near`.
    pub(super) fn holding(&self, point: [f64; 2], near: Vec2) -> Option<Owner<'a>> {
        let area = Bounds::at(near);
        let outline = self.outlines.and_then(|outlines| {
            oldest_solid(outlines, area, self.filter, |outline| outline.holds(point))
        });
        let holds = |Bounds { min, max }| {
            (0..2).all(|axis| (min[axis].into()..max[axis].into()).contains(&point[axis]))
        };
        outline.map(|(id, outline)| Owner::Outline(id, outline)).or_else(|| {
            self.obstacles.first_solid(area, &holds).map(|body| Owner::Body(body.id, body.kind))
        })
    }

    /// Visits the blocking edges of outlines and bodies that a path may touch.
    #[inline(always)]
    pub(super) fn for_each_edge(
        &self,
        path: Path,
        mut visit: impl FnMut(Edge, Blocking, Owner<'a>),
    ) {
        let is_near = path.nearness();
        if let Some(outlines) = self.outlines {
            find_barrier(outlines, self.filter, is_near, |barrier| {
                visit(barrier.edge, barrier.blocking, Owner::Outline(barrier.id, barrier.outline));
                None::<()>
            });
        }
        self.obstacles.for_each_near(path, &mut |obstacle| {
            for (edge, blocking) in obstacle.edges().filter(|(edge, _)| is_near(edge.bounds())) {
                visit(edge, blocking, Owner::Body(obstacle.id, obstacle.kind));
            }
        });
    }

    /// Visits each side from which a ray can be stopped in an area. A line has two for each edge.
    pub(in crate::sweep) fn for_each_face_in(&self, area: Bounds, mut visit: impl FnMut(Edge)) {
        self.for_every_edge_in(area, |edge, blocking| {
            visit(edge);
            if blocking == Blocking::Line {
                visit(edge.reversed());
            }
        });
    }

    /// Visits the edges that touch an area, those of tiles too.
    pub(super) fn for_every_edge_in(&self, area: Bounds, mut visit: impl FnMut(Edge, Blocking)) {
        let wider = Bounds { min: area.min.map(f32::next_down), max: area.max.map(f32::next_up) };
        for cell @ [column, row] in Cells::of(self.tiles, wider.lanes()).iter() {
            let solid = Solid::at(self.tiles, cell, self.filter);
            let blocking =
                if matches!(solid, Solid::OneWay) { Blocking::OneWay } else { Blocking::Border };
            let faces = Quad::from_ints([column, row, column + 1, row + 1]);
            solid
                .edges(self.tiles.faces.at_any(faces).into())
                .for_each(|edge| visit(edge, blocking));
        }
        self.for_each_edge(Path::still(area), |edge, blocking, _| visit(edge, blocking));
    }
}
