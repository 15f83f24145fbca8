//! What happened to a character in one tick.

use core::fmt;

use crate::names::named_enum;

named_enum! {
    /// Something that can happen to a character.
    pub enum Event as "event" {
        /// The character jumped from the ground.
        Jumped = "jumped",
        /// The character jumped in the air. For a platformer, `Jumped` happens too.
        AirJumped = "air-jumped",
        /// A tee fired its hook.
        HookLaunched = "hook-launched",
        /// The hook grabbed a wall.
        HookAttached = "hook-attached",
        /// The hook grabbed another tee.
        HookCaughtTee = "hook-caught-tee",
        /// The hook bounced off a no-hook tile.
        HookBounced = "hook-bounced",
        /// The hook finished retracting.
        HookRetracted = "hook-retracted",
        /// The character is on a death tile, or passed through one. What follows is up to the game.
        TouchedDeath = "touched-death",
        /// A tee is more than 200 tiles outside the map.
        LeftWorld = "left-world",
        /// A platformer came down on the ground.
        Landed = "landed",
        /// A moving platform or a driven body left the character no room.
        Crushed = "crushed",
        /// The character began the step in something solid, and was moved out.
        PushedOut = "pushed-out",
        /// The character is in something solid, with no room near. It can walk out. A platformer
        /// doesn't fall while its feet are in there.
        Stuck = "stuck",
        /// A platformer's jump was off a wall.
        WallJumped = "wall-jumped",
        /// A teleporter or a telegun moved a DDNet tee.
        Teleported = "teleported",
        /// A DDNet tee touched the start line.
        RaceStarted = "race-started",
        /// A DDNet tee finished its race.
        RaceFinished = "race-finished",
        /// A platformer caught a ledge, and hangs from it.
        GrabbedLedge = "grabbed-ledge",
        /// A platformer landed on a bouncy surface, which throws it back up.
        Bounced = "bounced",
    }
}

/// A set of [`Event`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Events(u32);

impl Events {
    /// Whether the event happened.
    #[inline]
    pub fn contains(self, event: Event) -> bool {
        self.0 >> event as u32 & 1 == 1
    }

    /// The events that happened, in the order of [`Event::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Event> {
        Event::ALL.iter().copied().filter(move |&event| self.contains(event))
    }

    /// Bit `n` is set if `Event::ALL[n]` happened.
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) fn add(&mut self, event: Event) {
        self.add_if(true, event);
    }

    #[inline]
    pub(crate) fn add_if(&mut self, happened: bool, event: Event) {
        self.0 |= u32::from(happened) << event as u32;
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
