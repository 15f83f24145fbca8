//! The collision that paths go round.

use alloc::vec::Vec;

use tilehit::sweep::Contact;
use tilehit::{Aabb, Filter, Grid, Outline, Outside, Shape, Tile, Vec2, internal};

use super::legs::rounding_among;
use crate::Error;
use crate::doors::Doors;
use crate::plane::Rect;

/// A copy of a level in which all that blocks is plainly solid, and a box that moves in it.
#[derive(Clone, Debug)]
pub(super) struct Walls {
    pub(super) grid: Grid,
    pub(super) doors: Doors,
    pub(super) size: Vec2,
    pub(super) filter: Filter,
    /// More than rounding can move the box anywhere in the level.
    pub(super) margin: f32,
}

impl Walls {
    pub(super) fn new(source: &Grid, size: Vec2, filter: Filter) -> Result<Self, Error> {
        let mut grid = Grid::from_fn(*source.layout(), |cell| as_wall(source.tile(cell), filter))?;
        grid.set_outside(Outside::Solid);
        for (id, outline) in source.outlines() {
            if let Some(wall) = outline_as_wall(outline, filter) {
                internal::restore_outline(&mut grid, id, wall);
            }
        }
        let Rect { min, max } = Rect::of_grid(source.layout());
        let margin = rounding_among([min, max, max - min]);
        Ok(Self { grid, doors: Doors::default(), size, filter, margin })
    }

    /// Copies what a level has in an area now. Returns the rectangle around all that was different.
    pub(super) fn copy_from(&mut self, source: &Grid, area: Rect) -> Result<Option<Rect>, Error> {
        let mut changed: Option<Rect> = None;
        let mut note = |rect: Rect| changed = Some(changed.map_or(rect, |it| it.union(rect)));
        let layout = *source.layout();
        let [columns, rows] = area.cells(&layout);
        for row in rows {
            for column in columns.clone() {
                let cell = [column, row];
                let tile = as_wall(source.tile(cell), self.filter);
                if tile != self.grid.tile(cell) {
                    note(Rect::of(layout.cell_bounds(cell)));
                    // Setting a tile takes its outlines away.
                    for (_, outline) in self.grid.outlines_of(cell) {
                        note(Rect::of(outline.bounds()));
                    }
                    self.grid.set(cell, tile)?;
                }
            }
        }

        let mut ids = Vec::new();
        for grid in [&self.grid, source] {
            grid.for_each_outline_near(area.aabb(), |id, _| ids.push(id));
        }
        ids.sort_unstable();
        for id in ids {
            let new = source.outline(id).and_then(|it| outline_as_wall(it, self.filter));
            if self.grid.outline(id) == new.as_ref() {
                continue;
            }
            if let Some(old) = self.grid.remove_outline(id) {
                note(Rect::of(old.bounds()));
            }
            if let Some(new) = new {
                note(Rect::of(new.bounds()));
                internal::restore_outline(&mut self.grid, id, new);
            }
        }
        Ok(changed)
    }

    pub(super) fn half_size(&self) -> Vec2 {
        self.size * 0.5
    }

    pub(super) fn margins(&self) -> Vec2 {
        Vec2::new(self.margin, self.margin)
    }

    /// Whether the box is on the grid at a place, and in no wall. False for NaN.
    pub(super) fn is_clear(&self, place: Vec2) -> bool {
        Rect::of_grid(self.grid.layout()).holds(place)
            && !self.doors.bodies.space(&self.grid).overlaps(Aabb::new(place, self.size))
    }

    pub(super) fn cast(&self, from: Vec2, to: Vec2) -> Option<Contact> {
        let aabb = Aabb::new(from, self.size);
        if self.doors.bodies.is_empty() {
            return self.grid.cast_box(aabb, to - from, Filter::DEFAULT);
        }
        self.doors.bodies.space(&self.grid).cast_box(aabb, to - from)
    }
}

/// A path may be walked in any direction, so what is one-way counts as solid.
fn as_wall(tile: Tile, filter: Filter) -> Tile {
    match filter.shape_of(tile) {
        Shape::OneWay => Tile::SOLID,
        shape => Tile::new(shape),
    }
}

fn outline_as_wall(outline: &Outline, filter: Filter) -> Option<Outline> {
    let blocks = filter.shape_of(outline.kind()) != Shape::Empty;
    blocks.then(|| outline.clone().with_kind(Tile::SOLID))
}
