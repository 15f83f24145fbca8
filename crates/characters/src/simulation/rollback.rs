//! Taking a snapshot, and rolling back to one.

use tilehit::ErrorKind;

use super::{Rules, Simulation, Snapshot};
use crate::Error;

impl Simulation {
    /// A copy of the state, to [roll back](Self::roll_back) to.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { edits: self.edits.changes(&self.grid).collect(), ..self.now.clone() }
    }

    /// Copies the state into an old snapshot. This allocates only if the state has outgrown that
    /// snapshot's lists.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.clone_from(&self.now);
        snapshot.edits.extend(self.edits.changes(&self.grid));
    }

    /// Goes back, or forward, to a snapshot of this level, and undoes or redoes the edits of its
    /// tiles. Once its lists have grown, this allocates only to change a tile near an outline.
    ///
    /// # Errors
    ///
    /// If the snapshot changes a cell that this level doesn't have, or only one of the two has
    /// DDNet's rules. Nothing changes then.
    pub fn roll_back(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let (own, theirs) = (self.rules(), snapshot.tees.rules());
        if (own == Rules::Ddnet) != (theirs == Rules::Ddnet) {
            let message =
                format_args!("the snapshot has rules {theirs}, but the simulation has rules {own}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.edits.change_to(&mut self.grid, &snapshot.edits, |grid, cell| {
            if let Some(scaled_grid) = &mut self.scaled_grid {
                // The copy has every cell that the grid has, so this can't fail.
                _ = scaled_grid.set(cell, grid.tile_with_stand_ins(cell));
            }
        })?;
        self.now.clone_from(snapshot);
        self.now.edits.clear();
        Ok(())
    }
}
