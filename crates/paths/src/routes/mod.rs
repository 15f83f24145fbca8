//! The ways that a platformer can take through a level, seen from the side.
//!
//! `spots` finds where it can stay, and `linking` tries `moves` from each with the real character. A
//! `follower` makes those moves again, each first on a copy.

mod costs;
mod follower;
mod linking;
mod moves;
mod spots;
mod steering;
mod trial;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

pub use follower::{Follower, Status};
use linking::{COST_OF_A_TICK, Linking};
use spots::{Footing, Link, Part, SOLE, SpotKey, Spots, Way, place_of};
use tilehit::{Aabb, ErrorKind, Grid, Layout, Vec2};
use tilehit_characters::platformer::Settings;

use crate::Error;
use crate::error::check_box;
use crate::plane::Rect;
use crate::side_view::Stepper;
use crate::stamp::Stamp;

/// The walks, jumps, drops, climbs and swims that a platformer with some settings can make in a level. Each
/// was found by stepping the real character, and none touches death. A [`Follower`] takes them.
#[derive(Clone)]
pub struct Routes {
    settings: Settings,
    layout: Layout,
    spots: Spots,
    game_links: BTreeMap<u64, GameLink>,
    stamp: Stamp,
    steps: u64,
}

#[derive(Clone, Copy)]
struct GameLink {
    ends: [Vec2; 2],
    cost: u32,
    /// The spot that it starts from, while both its ends have one.
    spot: Option<u32>,
}

impl Routes {
    /// The most cells of a level.
    pub const MAX_CELLS: usize = 1 << 24;

    /// Finds the routes of a level.
    ///
    /// # Errors
    ///
    /// If a setting is NaN or out of range, or the level has more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn new(grid: &Grid, settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let layout = *grid.layout();
        if layout.cell_count() > Self::MAX_CELLS {
            let (most, count) = (Self::MAX_CELLS, layout.cell_count());
            let message = format_args!(
                "routes need a level of at most {most} cells, but this one has {count}"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let (spots, game_links) = (Spots::default(), BTreeMap::new());
        let mut routes =
            Self { settings, layout, spots, game_links, stamp: Stamp::default(), steps: 0 };
        routes.renew(grid, Rect::of_grid(&layout));
        Ok(routes)
    }

    /// Finds again the routes that depend on an area, which must cover all that has changed in the level. A
    /// level with another layout is taken over as a whole.
    ///
    /// # Errors
    ///
    /// If the area is NaN or beyond the limits, or as [`new`](Self::new).
    pub fn update(&mut self, grid: &Grid, area: Aabb) -> Result<(), Error> {
        check_box("the changed area", area)?;
        let ids: Vec<u64> = self.game_links.keys().copied().collect();
        let renewed = if *grid.layout() == self.layout {
            None
        } else {
            Some(Self::new(grid, self.settings)?)
        };
        for &id in &ids {
            self.detach_game_link(id);
        }
        match renewed {
            Some(renewed) => {
                *self = Self { game_links: core::mem::take(&mut self.game_links), ..renewed }
            }
            None => self.renew(grid, Rect::of(area)),
        }
        for id in ids {
            self.attach_game_link(grid, id);
        }
        Ok(())
    }

    /// Adds a link that the game makes itself, such as a lift or a teleporter, in place of any with this `id`.
    /// It takes about so many ticks. A follower that wants it goes to `from`, and says [`Status::AtLink`].
    ///
    /// # Errors
    ///
    /// If a platformer has nowhere to stay at or below one of the ends.
    pub fn add_link(
        &mut self,
        grid: &Grid,
        id: u64,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        ticks: u16,
    ) -> Result<(), Error> {
        let ends = [Vec2::from(from.into()), Vec2::from(to.into())];
        if let Some(end) = ends.iter().find(|&&end| self.spot_for(grid, end).is_none()) {
            let message = format_args!(
                "link {id} has an end at {end}, where a platformer has nowhere to stay"
            );
            return Err(Error::new(ErrorKind::NotFound, message));
        }
        self.remove_link(id);
        let cost = u32::from(ticks.max(1)) * COST_OF_A_TICK as u32;
        self.game_links.insert(id, GameLink { ends, cost, spot: None });
        self.attach_game_link(grid, id);
        Ok(())
    }

    /// Takes away a link that the game has added. Returns whether there was one.
    pub fn remove_link(&mut self, id: u64) -> bool {
        self.detach_game_link(id);
        self.game_links.remove(&id).is_some()
    }

    /// The centre of the box at each place where a platformer can stay: on a floor, on a ladder or in water.
    pub fn places(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.spots.ids.values().map(|&id| self.spots.get(id).place)
    }

    /// The start and the end of each move from one of the [places](Self::places) to another.
    pub fn links(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        let spots = self.spots.ids.values().map(|&id| self.spots.get(id));
        spots.flat_map(|spot| {
            spot.links.iter().map(|link| [spot.place, self.spots.get(link.to).place])
        })
    }

    /// How often a platformer has been stepped to find these routes.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    fn stepper<'a>(&self, grid: &'a Grid) -> Stepper<'a> {
        Stepper::new(grid, Rect::of_grid(&self.layout))
    }

    /// The spot that stands for a goal: the first one below it or, if there is none, the nearest beside it.
    fn spot_for(&self, grid: &Grid, goal: Vec2) -> Option<u32> {
        // A goal that lies on a floor belongs to that floor.
        let goal = goal - Vec2::new(0.0, self.layout.tile_size().y * SOLE);
        let cell = self.layout.cell_at(goal)?;
        let nearest_in = |columns: RangeInclusive<i32>| {
            // The first spot of a column may share its cell with one in the other half.
            let ids = columns.flat_map(|it| self.spots.in_column(it, cell.row..=i32::MAX).take(2));
            let to_spot = |id: u32| self.spots.get(id).place - goal;
            let in_sight =
                ids.filter(|&id| grid.cast_ray(goal, to_spot(id), self.settings.filter).is_none());
            in_sight.min_by(|&a, &b| to_spot(a).length().total_cmp(&to_spot(b).length()))
        };
        let reach = (self.settings.size.x / 2.0 / self.layout.tile_size().x).min(64.0) as i32 + 1;
        nearest_in(cell.column..=cell.column).or_else(|| {
            nearest_in(cell.column.saturating_sub(reach)..=cell.column.saturating_add(reach))
        })
    }

    fn renew(&mut self, grid: &Grid, changed: Rect) {
        let mut stepper = self.stepper(grid);
        // A step looks a little around the box: for a wall to jump off, a step, or a corner to slip past.
        let (tile, settings) = (self.layout.tile_size(), self.settings);
        let probes = Vec2::new(settings.corner_correction, settings.step_height);
        let zone = changed.grown(settings.size + probes + tile);
        let [columns, rows] = zone.cells(&self.layout);
        // The top of the first row can be a floor.
        let rows = rows.start() - 1..=*rows.end();

        // A spot in these cells may come, go or move, which matters to every move that passes its cell.
        let first = self.layout.cell_corner([*columns.start(), *rows.start()]);
        let last = self.layout.cell_corner([columns.end() + 1, rows.end() + 1]);
        let zone = zone.union(Rect { min: first, max: last }).grown(settings.size + tile * 2.0);
        let in_zone = |spots: &Spots| -> Vec<u32> {
            spots.ids.values().copied().filter(|&id| spots.get(id).view.touches(zone)).collect()
        };
        for id in in_zone(&self.spots) {
            self.spots.unlink(id, |_| true);
        }
        for column in columns {
            for id in Vec::from_iter(self.spots.in_column(column, rows.clone())) {
                self.spots.remove(id);
            }
            for row in rows.clone() {
                for footing in [Footing::Ground, Footing::Ladder, Footing::Water] {
                    for part in [Part::Whole, Part::Left, Part::Right] {
                        let key = SpotKey { column, row, footing, part };
                        if let Some(place) = place_of(&mut stepper, &settings, key) {
                            self.spots.add(key, place);
                            if part == Part::Whole {
                                break;
                            }
                        }
                    }
                }
            }
        }

        let ids = in_zone(&self.spots);
        for &id in &ids {
            let view = self.add_links(&mut stepper, id, |linking| linking.stroll());
            self.spots.all[id as usize].view_of_strolls = view;
        }
        for &id in &ids {
            let view = self.add_links(&mut stepper, id, |linking| linking.fly());
            let spot = &mut self.spots.all[id as usize];
            spot.view = view.union(spot.view_of_strolls);
        }
        self.steps += stepper.steps;
        self.stamp.add(self.steps);
    }

    /// Adds the links that a search finds from a spot. Returns the rectangle that those depend on.
    fn add_links(&mut self, stepper: &mut Stepper, id: u32, search: fn(&mut Linking)) -> Rect {
        let Some(mut linking) = Linking::new(stepper, &self.settings, &self.spots, id) else {
            return Rect::at(self.spots.get(id).place);
        };
        search(&mut linking);
        let Linking { links, span, .. } = linking;
        self.stamp.add_point(self.spots.get(id).place);
        for link in links {
            self.spots.link(id, link);
            self.stamp.add_pair([link.to, link.cost]);
        }
        span
    }

    fn attach_game_link(&mut self, grid: &Grid, id: u64) {
        let Some(&link) = self.game_links.get(&id) else { return };
        if let [Some(from), Some(to)] = link.ends.map(|end| self.spot_for(grid, end)) {
            self.spots.link(from, Link { to, cost: link.cost, way: Way::ByGame(id) });
            self.game_links.insert(id, GameLink { spot: Some(from), ..link });
            self.stamp.add_pair([from, to]);
            self.stamp.add(link.cost.into());
        }
    }

    fn detach_game_link(&mut self, id: u64) {
        if let Some(from) = self.game_links.get_mut(&id).and_then(|link| link.spot.take()) {
            self.spots.unlink(from, |link| matches!(link.way, Way::ByGame(own) if own == id));
            self.stamp.add(id);
        }
    }
}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes")
            .field("places", &self.spots.ids.len())
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}
