use alloc::vec::Vec;

use tilehit::classic::{Classic, Rules};
use tilehit::{MAX_COORDINATE, Vec2};

use super::crowd::Crowd;
use super::{MAX_TEES, Tee, Tuning, movement, steer};
use crate::{Error, Input};

/// Up to [`MAX_TEES`] tees and their tuning. The map is not part of it, so a clone is small.
#[derive(Debug, Default, PartialEq)]
pub struct World {
    tuning: Tuning,
    /// The tees in the order of their ids.
    tees: Vec<Tee>,
    ids: Ids,
}

/// The ids in use, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ids(u64);

impl Ids {
    /// The place of a tee among those present.
    #[inline]
    pub(super) fn index(self, id: usize) -> Option<usize> {
        (id < MAX_TEES && self.0 >> id & 1 == 1).then(|| self.count_below(id))
    }

    #[inline]
    fn count_below(self, id: usize) -> usize {
        (self.0 & ((1 << id) - 1)).count_ones() as usize
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        bits(self.0)
    }
}

/// The numbers of the set bits, lowest first.
#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl World {
    /// A world with no tees and the default tuning.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tuning.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The tuning, to change it.
    pub fn tuning_mut(&mut self) -> &mut Tuning {
        &mut self.tuning
    }

    /// Adds a tee at rest under the lowest free id, and returns that.
    ///
    /// # Errors
    ///
    /// If the world is full, or the position is NaN or beyond the limits.
    pub fn add(&mut self, position: impl Into<[f32; 2]>) -> Result<usize, Error> {
        let id = self.ids.0.trailing_ones() as usize;
        self.insert(id, Tee::new(position)).map(|()| id)
    }

    /// Puts a tee under an id, in place of any that was there.
    ///
    /// # Errors
    ///
    /// If the id is not below [`MAX_TEES`], or the position is NaN or beyond the limits.
    pub fn insert(&mut self, id: usize, tee: Tee) -> Result<(), Error> {
        check_spawn(id, tee.position)?;
        match self.ids.index(id) {
            Some(index) => self.tees[index] = tee,
            None => self.tees.insert(self.ids.count_below(id), tee),
        }
        self.ids.0 |= 1 << id;
        Ok(())
    }

    /// Takes a tee out. A hook that held it lets go in the next tick.
    pub fn remove(&mut self, id: usize) -> Option<Tee> {
        let index = self.ids.index(id)?;
        self.ids.0 &= !(1 << id);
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
        let tee =
            self.get_mut(id).ok_or_else(|| Error::new(format_args!("there is no tee {id}")))?;
        tee.set_input(input);
        Ok(())
    }

    /// Advances by one tick, under rules 0.6 whatever the view says. Each tee's
    /// [`events`](Tee::events) tell what happened to it.
    pub fn tick(&mut self, map: &Classic) {
        let map = map.with_rules(Rules::V06);
        let mut crowd = (self.tees.len() > 1).then(|| Crowd::new(&self.tees));
        for index in 0..self.tees.len() {
            steer::steer(&map, &self.tuning, &mut self.tees, self.ids, crowd.as_ref(), index);
        }
        for (index, tee) in self.tees.iter_mut().enumerate() {
            movement::advance(&map, &self.tuning, tee, crowd.as_ref(), index);
            if let Some(crowd) = &mut crowd {
                crowd.set(index, tee.position);
            }
        }
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { tees: self.tees.clone(), ..*self }
    }

    /// Allocates only if `self` has never held as many tees.
    fn clone_from(&mut self, source: &Self) {
        (self.tuning, self.ids) = (source.tuning, source.ids);
        self.tees.clone_from(&source.tees);
    }
}

pub(crate) fn check_spawn(id: usize, position: Vec2) -> Result<(), Error> {
    if id >= MAX_TEES {
        return Err(Error::new(format_args!(
            "too many tees: a world holds {MAX_TEES}, with ids from 0"
        )));
    }
    if !(position.x.abs() <= MAX_COORDINATE && position.y.abs() <= MAX_COORDINATE) {
        return Err(Error::new(format_args!(
            "{position} is not within {MAX_COORDINATE} px of (0, 0)"
        )));
    }
    Ok(())
}
