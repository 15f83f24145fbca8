//! What a replay refuses: too many commands, or one for a character that it never spawns.

use tilehit::ErrorKind;

use super::Replay;
use crate::Error;
use crate::simulation::Command;

/// Enough for 16 tees to change their keys in every tick for 80 minutes.
const MAX_COMMANDS: usize = 4_000_000;

impl Replay {
    pub(super) fn check_room(&self) -> Result<(), Error> {
        if self.entries.len() < MAX_COMMANDS {
            return Ok(());
        }
        let message = format_args!("there are more commands than the limit of {MAX_COMMANDS}");
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    pub(super) fn check(&self, command: &Command) -> Result<(), Error> {
        let count = self.spawns.len();
        if let Some(id) = command.id()
            && id >= count
        {
            let message =
                format_args!("unknown tee {id}: the replay spawns {count}, with ids from 0");
            return Err(Error::new(ErrorKind::NotFound, message));
        }
        command.check(self.rules)
    }
}
