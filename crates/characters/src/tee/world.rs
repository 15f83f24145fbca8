//! A world of tees: adding and removing them, and the tick.

use alloc::vec::Vec;

use tilehit::ErrorKind;
use tilehit::classic::{Classic, Rules};
use tilehit::internal::classic_if_suitable;

use super::grid::TeeGrid;
use super::ids::Ids;
use super::{Tee, Tuning, fast};
use crate::spawn::check_spawn;
use crate::{Error, Input};

/// Up to [`MAX_TEES`](super::MAX_TEES) tees and their tuning. The map is not part of it, so a clone is small.
#[derive(Debug, Default, PartialEq)]
pub struct World {
    rules: Rules,
    tuning: Tuning,
    /// The tees in the order of their ids.
    pub(super) tees: Vec<Tee>,
    ids: Ids,
}

impl World {
    /// A world of Teeworlds 0.6, with no tees and the default tuning.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty world of either release. Under 0.7 a hook's line is sampled to its end, a tee feels
    /// death tiles all along its move, and one that is exactly on another is held by it too.
    pub fn with_rules(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// The release that the world agrees with.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The tuning.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The tuning, to change it.
    pub fn tuning_mut(&mut self) -> &mut Tuning {
        &mut self.tuning
    }

    /// Adds a tee at rest under the lowest free id, and returns that id.
    ///
    /// # Errors
    ///
    /// If the world is full, or the position is NaN or beyond the limits.
    pub fn add(&mut self, position: impl Into<[f32; 2]>) -> Result<usize, Error> {
        let id = self.ids.lowest_free();
        self.insert(id, Tee::new(position)).map(|()| id)
    }

    /// Puts a tee under an id, in place of any that was there.
    ///
    /// # Errors
    ///
    /// If the id is not below [`MAX_TEES`](super::MAX_TEES), or the position is NaN or beyond the limits.
    pub fn insert(&mut self, id: usize, tee: Tee) -> Result<(), Error> {
        check_spawn(id, super::MAX_TEES, tee.position)?;
        match self.ids.index(id) {
            Some(index) => self.tees[index] = tee,
            None => self.tees.insert(self.ids.count_below(id), tee),
        }
        self.ids.insert(id);
        Ok(())
    }

    /// Takes a tee out. A hook that held it lets go in the next tick.
    pub fn remove(&mut self, id: usize) -> Option<Tee> {
        let index = self.ids.index(id)?;
        self.ids.remove(id);
        Some(self.tees.remove(index))
    }

    /// The tee with an id.
    #[inline]
    pub fn get(&self, id: usize) -> Option<&Tee> {
        self.tees.get(self.ids.index(id)?)
    }

    /// The tee with an id, to change it.
    #[inline]
    pub fn get_mut(&mut self, id: usize) -> Option<&mut Tee> {
        self.tees.get_mut(self.ids.index(id)?)
    }

    /// Every tee with its id, lowest first.
    pub fn tees(&self) -> impl Iterator<Item = (usize, &Tee)> {
        self.ids.iter().zip(&self.tees)
    }

    /// Sets the keys that a tee holds from now on.
    ///
    /// # Errors
    ///
    /// If there is no such tee.
    #[inline]
    pub fn set_input(&mut self, id: usize, input: Input) -> Result<(), Error> {
        self.get_mut(id).ok_or_else(|| no_tee(id))?.set_input(input);
        Ok(())
    }

    /// Advances by one tick, under the world's [rules](Self::rules). Each tee's
    /// [`events`](Tee::events) tell what happened to it.
    ///
    /// # Errors
    ///
    /// Unless the grid's tiles are 32 x 32 px and start at `(0, 0)`. Nothing moves then.
    /// [`Grid::scaled`](tilehit::Grid::scaled) makes such a copy.
    #[inline]
    pub fn tick(&mut self, grid: &impl TeeGrid) -> Result<(), Error> {
        match classic_if_suitable(grid.grid(), self.rules) {
            Some(map) => self.tick_in(&map),
            None => _ = grid.grid().classic(self.rules)?,
        }
        Ok(())
    }

    /// A tick in a grid that is known to suit the tees.
    pub(crate) fn tick_in(&mut self, map: &Classic) {
        // With the rules as constants, the tick is compiled once for each release.
        match self.rules {
            Rules::V06 => self.tick_on(map.with_rules(Rules::V06)),
            _ => self.tick_on(map.with_rules(Rules::V07)),
        }
    }

    /// The first half of a tick for one tee, as `CCharacterCore::Tick`: its keys, its hook and the
    /// forces on it. A server steers every tee in an order of its own, fires its weapons, and then
    /// [advances](Self::advance) every tee.
    ///
    /// # Errors
    ///
    /// If there is no such tee, or the grid doesn't suit a [`tick`](Self::tick).
    #[inline]
    pub fn steer(&mut self, grid: &impl TeeGrid, id: usize) -> Result<(), Error> {
        self.steer_in(&grid.grid().classic(self.rules)?, id)
    }

    fn steer_in(&mut self, map: &Classic, id: usize) -> Result<(), Error> {
        let index = self.ids.index(id).ok_or_else(|| no_tee(id))?;
        fast::steer_one(map, &self.tuning, &mut self.tees, self.ids, index);
        Ok(())
    }

    /// The second half of a tick for one tee, as `Move` and then `Quantize`.
    ///
    /// # Errors
    ///
    /// If there is no such tee, or the grid doesn't suit a [`tick`](Self::tick).
    #[inline]
    pub fn advance(&mut self, grid: &impl TeeGrid, id: usize) -> Result<(), Error> {
        self.advance_in(&grid.grid().classic(self.rules)?, id)
    }

    fn advance_in(&mut self, map: &Classic, id: usize) -> Result<(), Error> {
        let index = self.ids.index(id).ok_or_else(|| no_tee(id))?;
        fast::advance_one(map, &self.tuning, &mut self.tees, index);
        Ok(())
    }

    #[inline(always)]
    fn tick_on(&mut self, map: Classic) {
        fast::tick(&map, &self.tuning, &mut self.tees, self.ids);
    }
}

#[cold]
fn no_tee(id: usize) -> Error {
    Error::new(ErrorKind::NotFound, format_args!("there is no tee {id}"))
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { tees: self.tees.clone(), ..*self }
    }

    /// Allocates only if `self` has never held as many tees.
    fn clone_from(&mut self, source: &Self) {
        self.rules = source.rules;
        self.tuning = source.tuning;
        self.ids = source.ids;
        self.tees.clone_from(&source.tees);
    }
}
