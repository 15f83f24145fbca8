//! The spots where a platformer can stay: on the ground, on ladders and in water.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use tilehit::{Aabb, Layout, Shape, Vec2};
use tilehit_characters::Input;
use tilehit_characters::platformer::{Platformer, Settings};

use super::moves::Move;
use crate::plane::Rect;
use crate::side_view::Stepper;

/// Feet count as in the cell that is this share of a tile above them.
pub(super) const SOLE: f32 = 1.0 / 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Footing {
    Ground,
    Ladder,
    Water,
}

impl Footing {
    pub(super) fn of(mob: &Platformer) -> Option<Self> {
        if mob.is_grounded() {
            Some(Self::Ground)
        } else if mob.is_climbing() {
            Some(Self::Ladder)
        } else if mob.is_swimming() {
            Some(Self::Water)
        } else {
            None
        }
    }
}

/// A cell has one spot in its middle if it can, and else up to one in each half. So a floor has a spot at each
/// end where the box hangs half over the edge, which is the one to jump from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Part {
    Whole,
    Left,
    Right,
}

impl Part {
    /// Where to try for a spot, in cells from the middle.
    fn offsets(self) -> &'static [f32] {
        match self {
            Self::Whole => &[0.0],
            Self::Left => &[-0.25, -0.125, -0.4375],
            Self::Right => &[0.25, 0.125, 0.4375],
        }
    }
}

/// Names a spot by its cell, which is that of the feet on the ground and else that of the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SpotKey {
    pub(super) column: i32,
    pub(super) row: i32,
    pub(super) footing: Footing,
    pub(super) part: Part,
}

impl SpotKey {
    /// The half of a cell that a platformer is in. `None` in the air.
    fn of(layout: &Layout, mob: &Platformer) -> Option<Self> {
        let footing = Footing::of(mob)?;
        let mut point = mob.position;
        if footing == Footing::Ground {
            point.y = mob.hitbox().max().y - layout.tile_size().y * SOLE;
        }
        let cell = layout.cell_at(point)?;
        let part =
            if point.x < layout.cell_bounds(cell).center.x { Part::Left } else { Part::Right };
        Some(Self { column: cell.column, row: cell.row, footing, part })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Spot {
    pub(super) key: SpotKey,
    /// The centre of the box.
    pub(super) place: Vec2,
    pub(super) links: Vec<Link>,
    /// The ids of the spots that have a link to this one, each with that link's cost.
    pub(super) sources: Vec<(u32, u32)>,
    /// A rectangle around all that the spot's links depend on.
    pub(super) view: Rect,
    /// The same for its strolls alone.
    pub(super) view_of_strolls: Rect,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) to: u32,
    /// In sixteenths of a tick, and never 0.
    pub(super) cost: u32,
    pub(super) way: Way,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    /// The platformer never loses its footing.
    Stroll(Move),
    Flight(Move),
    /// The game moves the platformer. This has the game's id for the link.
    ByGame(u64),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Spots {
    /// By their ids. Those whose ids are free have no links, and aren't in `ids`.
    pub(super) all: Vec<Spot>,
    pub(super) ids: BTreeMap<SpotKey, u32>,
    free_ids: Vec<u32>,
}

impl Spots {
    pub(super) fn get(&self, id: u32) -> &Spot {
        &self.all[id as usize]
    }

    pub(super) fn id_of(&self, key: SpotKey) -> Option<u32> {
        self.ids.get(&key).copied()
    }

    /// The spot that a platformer is on.
    pub(super) fn under(&self, layout: &Layout, mob: &Platformer) -> Option<u32> {
        let half = SpotKey::of(layout, mob)?;
        self.id_of(SpotKey { part: Part::Whole, ..half }).or_else(|| self.id_of(half))
    }

    /// The ids of the spots in some rows of a column, from the top down.
    pub(super) fn in_column(
        &self,
        column: i32,
        rows: RangeInclusive<i32>,
    ) -> impl Iterator<Item = u32> + '_ {
        let first =
            SpotKey { column, row: *rows.start(), footing: Footing::Ground, part: Part::Whole };
        let last = SpotKey { column, row: *rows.end(), footing: Footing::Water, part: Part::Right };
        self.ids.range(first..=last).map(|(_, &id)| id)
    }

    pub(super) fn add(&mut self, key: SpotKey, place: Vec2) {
        let view = Rect::at(place);
        let spot = Spot {
            key,
            place,
            links: Vec::new(),
            sources: Vec::new(),
            view,
            view_of_strolls: view,
        };
        let id = self.free_ids.pop().unwrap_or(self.all.len() as u32);
        match self.all.get_mut(id as usize) {
            Some(slot) => *slot = spot,
            None => self.all.push(spot),
        }
        self.ids.insert(key, id);
    }

    /// Removes a spot that no link leads to or from.
    pub(super) fn remove(&mut self, id: u32) {
        self.ids.remove(&self.all[id as usize].key);
        self.free_ids.push(id);
    }

    pub(super) fn link(&mut self, from: u32, link: Link) {
        self.all[from as usize].links.push(link);
        self.all[link.to as usize].sources.push((from, link.cost));
    }

    /// Removes some of the links that lead from a spot.
    pub(super) fn unlink(&mut self, from: u32, goes: impl Fn(&Link) -> bool) {
        let mut links = core::mem::take(&mut self.all[from as usize].links);
        for link in links.extract_if(.., |link| goes(link)) {
            let sources = &mut self.all[link.to as usize].sources;
            if let Some(index) = sources.iter().position(|&source| source == (from, link.cost)) {
                sources.swap_remove(index);
            }
        }
        self.all[from as usize].links = links;
    }
}

/// A platformer that has just come to rest at a place with some footing. `None` if it can't stay there.
pub(super) fn resting_at(
    stepper: &mut Stepper,
    settings: &Settings,
    place: Vec2,
    footing: Footing,
) -> Option<Platformer> {
    let mut mob =
        Platformer::new(place, stepper.grid.layout().tile_size()).with_settings(*settings);
    mob.teleport(place);
    if stepper.grid.overlaps(mob.hitbox(), settings.filter) {
        return None;
    }
    // The least push upward holds on to a ladder, and keeps a swimmer from sinking.
    let mut keys = Input::NONE;
    if footing != Footing::Ground {
        (keys.vertical, keys.effort) = (-1, [0, 1]);
    }
    stepper.step(&mut mob, keys)?;
    // On a belt, staying in one place means running against it.
    if let Some(surface) = mob.surface(stepper.grid) {
        if surface.belt_speed.abs() >= settings.run_speed && surface.belt_speed != 0.0 {
            return None;
        }
        mob.velocity.x = -surface.belt_speed;
    }
    (Footing::of(&mob) == Some(footing)).then_some(mob)
}

/// Where the spot with a key is, if there is such a spot.
pub(super) fn place_of(stepper: &mut Stepper, settings: &Settings, key: SpotKey) -> Option<Vec2> {
    let (grid, cell) = (stepper.grid, [key.column, key.row]);
    if settings.filter.shape_of(grid.tile(cell)) == Shape::Full {
        return None;
    }
    let (bounds, tile) = (grid.layout().cell_bounds(cell), grid.layout().tile_size());
    let has_tag = |cell: [i32; 2], tags| grid.tile_with_stand_ins(cell).tags().intersects(tags);
    let height = match key.footing {
        Footing::Ground => bounds.max().y,
        Footing::Ladder if has_tag(cell, settings.ladders) => bounds.center.y,
        Footing::Water if !has_tag(cell, settings.water) => return None,
        Footing::Water if has_tag([key.column, key.row - 1], settings.water) => bounds.center.y,
        // A swimmer can leap only with its head out of the water.
        Footing::Water => bounds.min().y + (settings.size.y / 4.0).min(tile.y / 4.0),
        Footing::Ladder => return None,
    };
    for offset in key.part.offsets() {
        let x = bounds.center.x + offset * tile.x;
        let place = match key.footing {
            Footing::Ground => floor_in(stepper, settings, x, height),
            _ => Some(Vec2::new(x, height)),
        };
        if let Some(place) = place
            && let Some(mob) = resting_at(stepper, settings, place, key.footing)
            && SpotKey::of(grid.layout(), &mob)
                .is_some_and(|own| SpotKey { part: key.part, ..own } == key)
        {
            return Some(place);
        }
    }
    None
}

/// Where a box comes down in the cell that ends at `bottom`.
fn floor_in(stepper: &Stepper, settings: &Settings, x: f32, bottom: f32) -> Option<Vec2> {
    let (grid, tile_height) = (stepper.grid, stepper.grid.layout().tile_size().y);
    // A ladder's top is a floor too.
    let filters = [settings.filter, settings.filter.blocking_tags(settings.ladders)];
    let has_ladders = tilehit::internal::possible_tags(&grid.into()).intersects(settings.ladders);
    for filter in filters.into_iter().take(if has_ladders { 2 } else { 1 }) {
        // Under a low ceiling the box is clear only near the floor.
        for lift in [1.0 - SOLE, 0.5, 0.125, 0.0] {
            let start =
                Aabb::new([x, bottom - lift * tile_height - settings.size.y / 2.0], settings.size);
            match grid.cast_box(start, [0.0, (lift + SOLE) * tile_height], filter) {
                Some(hit) if hit.started_inside => {}
                Some(hit) => return Some(hit.position),
                None => break,
            }
        }
    }
    None
}
