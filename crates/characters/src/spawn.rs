//! The checks of a new character's id and position, which worlds, simulations and replays share.

use tilehit::{ErrorKind, MAX_COORDINATE, Vec2};

use crate::Error;

/// The limit comes from keeping a set of characters in the bits of a `u64`.
pub(crate) const MAX_CHARACTERS: usize = u64::BITS as usize;

pub(crate) fn check_id(id: usize, count: usize) -> Result<(), Error> {
    if id < count {
        return Ok(());
    }
    let message = format_args!("too many tees: a world holds {count}, with ids from 0");
    Err(Error::new(ErrorKind::TooLarge, message))
}

pub(crate) fn check_position(position: Vec2) -> Result<(), Error> {
    if position.x.abs() <= MAX_COORDINATE && position.y.abs() <= MAX_COORDINATE {
        return Ok(());
    }
    let message = format_args!("{position} is not within {MAX_COORDINATE} px of (0, 0)");
    Err(Error::new(ErrorKind::OutOfRange, message))
}

pub(crate) fn check_spawn(id: usize, count: usize, position: Vec2) -> Result<(), Error> {
    check_id(id, count)?;
    check_position(position)
}
