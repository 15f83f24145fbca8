//! What a walker or a platformer met in one step.

use tilehit::bodies::{BodyId, Space};
use tilehit::sweep::{Contact, MAX_CONTACTS, Moved};
use tilehit::{Flags, Tags, Tile, internal};

use crate::{Event, Events};

/// What a walker or a platformer met in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report {
    /// What happened.
    pub events: Events,
    /// The tags of all the tiles, outlines and bodies that the character crossed or ran into.
    pub tags: Tags,
    /// After a step among a list of platforms: the index of the one that crushed the platformer
    /// or, if none did, of the one that it stands on.
    pub platform: Option<usize>,
    /// Whether a move was NaN or beyond the limits, and so was not made.
    pub refused: bool,
    /// What a platformer stands on. Of several things under it, this is the nearest to its middle.
    pub ground: Option<Contact>,
    pub(crate) contacts: [Option<Contact>; MAX_CONTACTS],
    pub(crate) bodies: [Option<BodyId>; MAX_CONTACTS],
}

impl Report {
    /// The first [`MAX_CONTACTS`] contacts with tiles, outlines and bodies, in order.
    ///
    /// A contact with a [`Platform`](crate::platformer::Platform) names a body whose
    /// [index](BodyId::index) is that platform's place in the list.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + '_ {
        self.contacts.iter().flatten().copied()
    }

    /// The first [`MAX_CONTACTS`] bodies that the character ran into, passed through or was crushed
    /// by, each once.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + '_ {
        self.bodies.iter().flatten().copied()
    }

    /// The tags of what a platformer stands on, such as ice.
    pub fn tags_underfoot(&self) -> Tags {
        self.ground.map_or(Tags::NONE, |ground| ground.tile.tags())
    }

    /// Adds everything that a move crossed and ran into.
    pub(crate) fn note_move(&mut self, space: &Space, moved: &Moved) {
        if internal::may_cross_anything(space, moved) {
            self.note_crossed(space, moved);
        }
        self.refused |= moved.refused;
        for contact in moved.contacts() {
            self.note_contact(contact);
        }
    }

    /// Most moves cross nothing, so this is kept out of their way.
    #[inline(never)]
    fn note_crossed(&mut self, space: &Space, moved: &Moved) {
        space.grid().sensors_crossed(moved).for_each(|sensor| self.note_tile(sensor.tile));
        space.crossed(moved).for_each(|id| {
            self.note_body(id);
            if let Some(body) = space.body(id) {
                self.note_tile(body.kind);
            }
        });
    }

    /// Adds a contact, if there is room. Its flags and tags count either way.
    pub(crate) fn note_contact(&mut self, contact: Contact) {
        self.note_tile(contact.tile);
        if let Some(id) = contact.body {
            self.note_body(id);
        }
        if let Some(free) = self.contacts.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(contact);
        }
    }

    /// Adds a body, if there is room and it is not listed yet.
    pub(crate) fn note_body(&mut self, id: BodyId) {
        for slot in &mut self.bodies {
            if slot.is_none() || *slot == Some(id) {
                *slot = Some(id);
                return;
            }
        }
    }

    /// Adds the tags of a tile, and an event if the tile kills.
    pub(crate) fn note_tile(&mut self, tile: Tile) {
        self.events.add_if(tile.flags().contains(Flags::DEATH), Event::TouchedDeath);
        self.tags |= tile.tags();
    }
}
