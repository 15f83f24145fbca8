use tilehit::bodies::{BodyId, Space};
use tilehit::sweep::{Contact, MAX_CONTACTS, Moved};
use tilehit::{Flags, Tags, Tile};

use crate::{Event, Events};

/// What a walker or a platformer met in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report {
    /// What happened.
    pub events: Events,
    /// The tags of all the tiles, outlines and bodies that it crossed or ran into.
    pub tags: Tags,
    /// The place in the list of the platform that crushed it or, failing that, that it stands on.
    pub platform: Option<usize>,
    /// A move was NaN or beyond the limits, and wasn't made.
    pub refused: bool,
    /// Where a platformer stands. Of several things under it, this is the one nearest its middle.
    pub ground: Option<Contact>,
    pub(crate) contacts: [Option<Contact>; MAX_CONTACTS],
    pub(crate) bodies: [Option<BodyId>; MAX_CONTACTS],
}

impl Report {
    /// Its contacts with the level, in order. It keeps [`MAX_CONTACTS`], with those of bodies.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + '_ {
        self.contacts.iter().flatten().copied().filter(|contact| contact.body.is_none())
    }

    /// Its contacts with bodies, in order. For a [`Platform`](crate::platformer::Platform), the
    /// id's [index](BodyId::index) is its place in the list.
    pub fn body_contacts(&self) -> impl Iterator<Item = Contact> + '_ {
        self.contacts.iter().flatten().copied().filter(|contact| contact.body.is_some())
    }

    /// The first [`MAX_CONTACTS`] bodies that it ran into, passed through or was crushed by, each
    /// once.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + '_ {
        self.bodies.iter().flatten().copied()
    }

    /// The tags of what a platformer stands on, such as ice.
    pub fn tags_underfoot(&self) -> Tags {
        self.ground.map_or(Tags::NONE, |ground| ground.tile.tags())
    }

    pub(crate) fn note_move(&mut self, space: &Space, moved: &Moved) {
        if space.grid().may_cross_sensors(moved) || space.crosses_any(moved) {
            self.note_crossed(space, moved);
        }
        self.refused |= moved.refused;
        moved.contacts().for_each(|contact| self.note_contact(contact));
    }

    #[inline(never)]
    fn note_crossed(&mut self, space: &Space, moved: &Moved) {
        space.grid().sensors_crossed(moved).for_each(|sensor| self.note_tile(sensor.tile));
        space.crossed(moved).for_each(|id| {
            self.note_body(id);
            self.note_tile(space.body(id).map_or(Tile::EMPTY, |body| body.kind));
        });
    }

    pub(crate) fn note_contact(&mut self, contact: Contact) {
        self.note_tile(contact.tile);
        contact.body.inspect(|&id| self.note_body(id));
        if let Some(free) = self.contacts.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(contact);
        }
    }

    pub(crate) fn note_body(&mut self, id: BodyId) {
        if let Some(place) =
            self.bodies.iter_mut().find(|place| place.is_none_or(|known| known == id))
        {
            *place = Some(id);
        }
    }

    pub(crate) fn note_tile(&mut self, tile: Tile) {
        self.events.add_if(tile.flags().contains(Flags::DEATH), Event::TouchedDeath);
        self.tags = self.tags | tile.tags();
    }
}
