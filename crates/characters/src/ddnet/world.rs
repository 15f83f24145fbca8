//! A DDNet world as a game sees it: players come and go, press keys, and the world ticks.

use tilehit::ErrorKind;

use super::player::Player;
use super::state::State;
use super::{MAX_TEES, Map, Selection, Tee, Weapon, fast};
use crate::spawn::{check_id, check_position};
use crate::{Error, Input};

/// Up to [`MAX_TEES`] players, their shots, and the state of a map's switches and things.
///
/// The map is not part of it, so a clone is small, and any number of worlds can share one map
/// across threads. `clone_from` and a tick allocate only if a list has never been as long.
#[derive(Debug, PartialEq)]
pub struct World {
    pub(super) state: State,
}

tilehit::__clone_by_field!(World { state });

impl World {
    /// A map as the server has just loaded it, with no one in it.
    pub fn new(map: &Map) -> Self {
        let mut state = State::default();
        state.load(map);
        Self { state }
    }

    /// Starts the generator that chooses among a teleporter's exits. Until then the first is taken.
    pub fn seed(&mut self, state: u64, stream: u64) {
        self.state.seed(state, stream);
    }

    /// The number of ticks so far.
    pub fn now(&self) -> i32 {
        self.state.now
    }

    /// Adds a player under the lowest free id, and returns that. As on a server, it spawns in the
    /// next tick, and again after each death. On a map with no spawn points it never does.
    ///
    /// # Errors
    ///
    /// If the world is full.
    pub fn join(&mut self) -> Result<usize, Error> {
        let id = (0..MAX_TEES).find(|&id| !self.state.present.contains(id)).unwrap_or(MAX_TEES);
        self.admit(id)?;
        self.state.players[id] = Player::joining(self.state.now);
        Ok(id)
    }

    /// Gives a player a new tee at a place, instead of any that it has. If there is no such player,
    /// it adds one that stays out when it dies.
    ///
    /// # Errors
    ///
    /// If the id is not below [`MAX_TEES`], or the position is NaN or beyond the limits.
    pub fn spawn(
        &mut self,
        map: &Map,
        id: usize,
        position: impl Into<[f32; 2]>,
    ) -> Result<(), Error> {
        let position = position.into().into();
        check_position(position)?;
        self.admit(id)?;
        self.state.remove_tee(id);
        self.state.add_tee(map, id, position);
        Ok(())
    }

    pub(crate) fn admit(&mut self, id: usize) -> Result<(), Error> {
        check_id(id, MAX_TEES)?;
        let State { players, present, .. } = &mut self.state;
        players.resize_with(players.len().max(id + 1), Player::default);
        present.set(id, true);
        Ok(())
    }

    /// Kills a player's tee, if it has one, as its kill key does.
    pub fn kill(&mut self, id: usize) {
        if self.state.remove_tee(id) {
            self.state.players[id].wishes_to_spawn = true;
        }
    }

    /// Takes a player out, and frees its id.
    pub fn leave(&mut self, id: usize) {
        self.state.remove_tee(id);
        self.state.present.set(id, false);
        if let Some(player) = self.state.players.get_mut(id) {
            *player = Player::default();
        }
    }

    /// A player's tee, if it has one.
    #[inline]
    pub fn get(&self, id: usize) -> Option<&Tee> {
        self.state.tee(id)
    }

    /// A player's tee, to change it.
    #[inline]
    pub fn get_mut(&mut self, id: usize) -> Option<&mut Tee> {
        let State { players, living, .. } = &mut self.state;
        players.get_mut(id).filter(|_| living.contains(id)).map(|player| &mut player.tee)
    }

    /// Every tee with its id, lowest first.
    pub fn tees(&self) -> impl Iterator<Item = (usize, &Tee)> {
        self.state.living.map(|id| (id, &self.state.players[id].tee))
    }

    /// Sets the keys that a player holds from now on. They stay through a death.
    ///
    /// # Errors
    ///
    /// If there is no such player.
    #[inline]
    pub fn set_input(&mut self, id: usize, input: Input) -> Result<(), Error> {
        self.player(id).map(|player| player.input = input)
    }

    /// Puts a player's fire key down or up. Down and up again before a tick is a press too.
    ///
    /// # Errors
    ///
    /// If there is no such player.
    #[inline]
    pub fn set_fire_key(&mut self, id: usize, is_down: bool) -> Result<(), Error> {
        self.player(id).map(|player| player.hands.fire.set_held(is_down))
    }

    /// Asks for another weapon. One that is wanted by name comes a tick later.
    ///
    /// # Errors
    ///
    /// If there is no such player.
    pub fn select(&mut self, id: usize, selection: Selection) -> Result<(), Error> {
        self.player(id).map(|player| player.hands.select(selection))
    }

    /// Gives a player's tee, if it has one, a weapon as a pickup does.
    pub fn give(&mut self, id: usize, weapon: Weapon) {
        let now = self.state.now;
        if let Some(tee) = self.get_mut(id) {
            tee.give(weapon, now);
        }
    }

    /// Whether one of [the map's switches](Map::switches) is on, which closes its doors.
    pub fn is_switch_on(&self, number: u8) -> bool {
        self.state.switches.is_on(number)
    }

    /// Advances by one tick. On another map than the last, such as an edited one, the switches and
    /// the things start anew, and the tees go on.
    pub fn tick(&mut self, map: &Map) {
        if !self.state.belongs_to(map) {
            self.state.load(map);
        }
        fast::tick(map, &mut self.state);
    }

    #[inline]
    fn player(&mut self, id: usize) -> Result<&mut Player, Error> {
        let State { players, present, .. } = &mut self.state;
        let missing = || Error::new(ErrorKind::NotFound, format_args!("there is no player {id}"));
        players.get_mut(id).filter(|_| present.contains(id)).ok_or_else(missing)
    }
}

/// As [`tee::tick_worlds`](crate::tee::tick_worlds), for DDNet. Needs the `parallel` feature.
#[cfg(feature = "parallel")]
pub fn tick_worlds(
    map: &Map,
    worlds: &mut [World],
    ticks: u32,
    control: impl Fn(usize, u32, &mut World) + Sync,
) {
    crate::parallel::tick_each(worlds, ticks, |index, tick, world| {
        control(index, tick, world);
        world.tick(map);
    });
}
