//! Which cells and tags of a grid have which [`Surface`].

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::num::NonZeroU8;

use super::filled;
use crate::error::{Cause, Error};
use crate::sweep::Contact;
use crate::{Cell, Grid, Surface, SurfaceId, Tags};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Surfaces {
    /// An id is a place in this list, counted from 1.
    pub(super) list: Vec<Surface>,
    /// Row by row.
    pub(super) by_cell: Vec<Option<SurfaceId>>,
    pub(super) by_tag: [Option<SurfaceId>; 8],
}

impl Grid {
    /// Adds a surface that cells and tags can be given. An equal surface keeps the id that it has.
    /// The first surface costs one byte for each cell.
    ///
    /// # Errors
    ///
    /// If one of its numbers is NaN or out of range, the grid has 255 surfaces already, or memory
    /// runs out.
    pub fn add_surface(&mut self, surface: Surface) -> Result<SurfaceId, Error> {
        surface.check()?;
        let mut surfaces = match &self.surfaces {
            Some(_) => self.surfaces.take().unwrap_or_default(),
            None => {
                let by_cell = filled(self.layout.cell_count(), None);
                let by_cell = by_cell.ok_or(Cause::OutOfMemory(self.size()))?;
                Arc::new(Surfaces { by_cell, ..Surfaces::default() })
            }
        };
        let count = surfaces.list.len();
        let place = surfaces.list.iter().position(|known| *known == surface).unwrap_or(count);
        let number = u8::try_from(place + 1).ok().and_then(NonZeroU8::new);
        if place == count && number.is_some() {
            Arc::make_mut(&mut surfaces).list.push(surface);
        }
        self.surfaces = Some(surfaces);
        Ok(SurfaceId(number.ok_or(Cause::TooManySurfaces)?))
    }

    /// Gives a cell a surface, or plain ground for `None`. It counts for the cell's tile and for the
    /// outlines there, and stays when the tile is [set](Self::set).
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid, or the grid has no such surface.
    pub fn set_surface(
        &mut self,
        cell: impl Into<[i32; 2]>,
        id: Option<SurfaceId>,
    ) -> Result<(), Error> {
        let index = self.index_of(cell.into())?;
        if let Some(surfaces) = self.surfaces_that_have(id)? {
            surfaces.by_cell[index] = id;
        }
        Ok(())
    }

    /// Gives a surface to every tile, outline and body that has one of some tags. A tag's surface
    /// wins over a cell's, and that of the lowest tag over the others.
    ///
    /// # Errors
    ///
    /// If the grid has no such surface.
    pub fn set_surface_of_tags(&mut self, tags: Tags, id: Option<SurfaceId>) -> Result<(), Error> {
        if let Some(surfaces) = self.surfaces_that_have(id)? {
            for (tag, slot) in surfaces.by_tag.iter_mut().enumerate() {
                if tags.contains(Tags::from_bits(1 << tag)) {
                    *slot = id;
                }
            }
        }
        Ok(())
    }

    /// Makes all of the grid plain ground again.
    pub fn clear_surfaces(&mut self) {
        self.surfaces = None;
    }

    /// The surface of what a contact is with, unless that is plain ground.
    #[inline]
    pub fn surface_of(&self, contact: &Contact) -> Option<&Surface> {
        self.surface(self.surface_id_of(contact)?)
    }

    #[inline]
    pub(crate) fn surface(&self, id: SurfaceId) -> Option<&Surface> {
        self.surfaces.as_ref()?.list.get(usize::from(id.0.get()) - 1)
    }

    #[inline]
    pub(crate) fn surface_id_of(&self, contact: &Contact) -> Option<SurfaceId> {
        let surfaces = self.surfaces.as_ref()?;
        for (tag, &id) in surfaces.by_tag.iter().enumerate() {
            if id.is_some() && contact.tile.tags().contains(Tags::from_bits(1 << tag)) {
                return id;
            }
        }
        if contact.body.is_some() {
            return None;
        }
        let own = surfaces.by_cell[self.layout.index_of(contact.cell)?];
        // On the very seam of two floor tiles the plainer one counts, so that a mirrored level plays the same.
        for (edge, step) in [(0, -1), (1, 1)] {
            let Cell { column, row } = contact.cell;
            let neighbour = [column + step, row];
            if contact.position.x == self.layout.cell_corner([column + edge, row]).x
                && contact.normal.x == 0.0
                && self.tile(neighbour).shape() == contact.tile.shape()
                && let Some(index) = self.layout.index_of(neighbour)
            {
                let number = |id: &Option<SurfaceId>| id.map(|id| id.0);
                return core::cmp::min_by_key(own, surfaces.by_cell[index], number);
            }
        }
        own
    }

    /// Gives a scaled copy of this grid its surfaces. A belt goes on moving as many tiles a tick.
    pub(super) fn copy_surfaces_to(&self, scaled: &mut Self) -> Result<(), Error> {
        let factor = scaled.layout.tile_size().x / self.layout.tile_size().x;
        scaled.surfaces = self.surfaces.clone();
        if let Some(surfaces) = &mut scaled.surfaces {
            for surface in &mut Arc::make_mut(surfaces).list {
                let limit = crate::MAX_SPEED;
                surface.belt_speed = (surface.belt_speed * factor).clamp(-limit, limit);
                surface.check()?;
            }
        }
        Ok(())
    }

    /// The surfaces, to be changed, after a check that `id` is one of them.
    fn surfaces_that_have(
        &mut self,
        id: Option<SurfaceId>,
    ) -> Result<Option<&mut Surfaces>, Error> {
        if id.is_some_and(|id| self.surface(id).is_none()) {
            return Err(Cause::NoSurface.into());
        }
        Ok(self.surfaces.as_mut().map(Arc::make_mut))
    }
}
