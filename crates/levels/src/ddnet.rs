//! A level as DDNet sees it.

use std::borrow::Cow;

use tilehit::ddnet::{Layers, ids};

use crate::formats::entities_by_cell;
use crate::{Error, Level};

impl Level {
    /// All that DDNet would load if the level were saved as a `.map`: the walls, the entities, and
    /// [its own layers](Self::ddnet). Any level has that.
    ///
    /// # Errors
    ///
    /// If it comes from a map whose DDNet layers are damaged, or memory runs out.
    pub fn to_ddnet(&self) -> Result<Layers, Error> {
        #[cfg(feature = "teeworlds")]
        if let (None, Some(map)) = (&self.ddnet, &self.original_map)
            && let Some(layers) = crate::formats::teeworlds::ddnet::read_apart(map)?
        {
            return Ok(layers);
        }
        let mut layers = self
            .fitted_ddnet()?
            .map_or_else(|| Layers::new(self.grid.size()), |layers| Ok(layers.into_owned()))?;
        let columns = self.grid.size()[0] as usize;
        for (index, entity) in entities_by_cell(self, |_| true) {
            let cell = [index % columns, index / columns].map(|place| place as i32);
            layers.edit(cell, |tiles| tiles.game = ids::SPAWN + entity.kind as u8)?;
        }
        tilehit::internal::put_grid(&mut layers, &self.grid)?;
        Ok(layers)
    }

    /// Its own layers at the size of the grid, which may have been replaced.
    pub(crate) fn fitted_ddnet(&self) -> Result<Option<Cow<'_, Layers>>, Error> {
        Ok(match &self.ddnet {
            Some(layers) if layers.layout().size() != self.grid.size() => {
                Some(Cow::Owned(layers.resized(self.grid.size())?))
            }
            layers => layers.as_ref().map(Cow::Borrowed),
        })
    }
}
