use alloc::vec::Vec;

use tilehit::classic::{Classic, Rules};
use tilehit::{MAX_COORDINATE, Vec2};

use super::crowd::{CROWD, Crowd, near};
use super::steer::{PERSONAL_SPACE, steer};
use super::{MAX_TEES, Tee, Tuning, movement};
use crate::{Error, Input};

/// The most tees on a server of the original.
const FULL_SERVER: usize = 16;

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
        // There is seldom a gap, and counting bits is slow on the baseline processor.
        let gaps = !self.0 & ((1 << id) - 1);
        if gaps == 0 { id } else { id - gaps.count_ones() as usize }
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
        let map = &map.with_rules(Rules::V06);
        match self.tees.len() {
            ..CROWD => self.tick_few(map),
            CROWD..=FULL_SERVER => self.tick_crowd::<FULL_SERVER>(map),
            _ => self.tick_crowd::<MAX_TEES>(map),
        }
    }

    #[inline(always)]
    fn tick_few(&mut self, map: &Classic) {
        let Self { tuning, tees, ids } = self;
        for index in 0..tees.len() {
            let neighbors = near(tees, index, tees[index].position, PERSONAL_SPACE);
            steer(map, tuning, tees, *ids, neighbors, index);
        }
        for index in 0..tees.len() {
            movement::advance(map, tuning, tees, index);
        }
    }

    /// The same bits, with the work that the tees have in common done for all of them at once.
    /// `MOST` sizes the buffers, which are cleared every tick.
    #[inline(never)]
    fn tick_crowd<const MOST: usize>(&mut self, map: &Classic) {
        let (Self { tuning, tees, ids }, mut crowd) = (self, Crowd::EMPTY);
        crowd.survey(tees.iter().map(|tee| (tee.position, PERSONAL_SPACE / 2.0)));
        for index in 0..tees.len() {
            steer(map, tuning, tees, *ids, crowd.neighbors(index), index);
        }
        movement::advance_crowd::<MOST>(map, tuning, tees, &mut crowd);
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

#[cfg(test)]
mod tests {
    use tilehit::{Grid, Layout, Tile};

    use super::*;

    #[test]
    fn a_crowd_ticks_as_a_few_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        let layout = Layout::new([20, 12], [32.0; 2], [0.0; 2]).unwrap();
        let tile = |_| if rng.u8(..12) == 0 { Tile::SOLID } else { Tile::EMPTY };
        let grid = Grid::from_fn(layout, tile).unwrap();
        let map = grid.classic(Rules::V06).unwrap();
        for count in 0..=MAX_TEES {
            // Far from the origin, floats are coarse enough to test the margins.
            let (mut world, left) = (World::new(), [0.0, 0.0, 1e6][count % 3]);
            for _ in 0..count {
                let id = world.add([left + rng.f32() * 640.0, rng.f32() * 384.0]).unwrap();
                world.tees[id].velocity = Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * 200.0;
            }
            for _ in 0..60 {
                for tee in &mut world.tees {
                    let keys = Input::NONE.with_direction(rng.i32(-1..=1)).with_jump(rng.bool());
                    let aim = [rng.i32(-9..=9), rng.i32(-9..=9)];
                    tee.set_input(keys.with_hook(rng.u8(..8) > 0).with_aim(aim));
                }
                let mut few = world.clone();
                few.tick_few(&map);
                world.tick_crowd::<MAX_TEES>(&map);
                assert_eq!(world, few);
            }
        }
    }
}
