use tilehit::sweep::{Contact, MAX_CONTACTS, Moved};
use tilehit::{Flags, Grid, Tags, Tile};

use crate::{Event, Events};

/// What a walker or a platformer met in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// What happened.
    pub events: Events,
    /// The tags of all the tiles that it crossed or ran into.
    pub tags: Tags,
    /// The place in the list of the platform that crushed it or, failing that, that it stands on.
    pub platform: Option<usize>,
    /// A move was NaN or beyond the limits, and wasn't made.
    pub refused: bool,
    contacts: [Option<Contact>; MAX_CONTACTS],
}

impl Report {
    /// Its first [`MAX_CONTACTS`] contacts with tiles, in order.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + '_ {
        self.contacts.iter().flatten().copied()
    }

    pub(crate) fn note_move(&mut self, grid: &Grid, moved: &Moved) {
        grid.sensors_crossed(moved).for_each(|sensor| self.note_tile(sensor.tile));
        self.refused |= moved.refused;
        moved.contacts().for_each(|contact| self.note_contact(contact));
    }

    pub(crate) fn note_contact(&mut self, contact: Contact) {
        self.note_tile(contact.tile);
        if let Some(free) = self.contacts.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(contact);
        }
    }

    pub(crate) fn note_tile(&mut self, tile: Tile) {
        self.events.add_if(tile.flags().contains(Flags::DEATH), Event::TouchedDeath);
        self.tags = self.tags | tile.tags();
    }
}
