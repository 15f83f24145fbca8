//! The swept queries.

use std::mem::MaybeUninit;

use tilehit::sweep::{Contact, Moved, Response};
use tilehit::{Aabb, Filter, Flags, Grid, Tags, Tile, internal};

use crate::TilehitVec2;
use crate::grid::{
    TILEHIT_ONE_WAY, TILEHIT_SHAPE_BITS, TilehitGrid, TilehitTile, tile_from_bits, tile_to_bits,
    tiles,
};
use crate::status::{Result, TilehitStatus, answer, given, guard, unknown};

/// Drop the part of the motion that goes into a surface.
pub const TILEHIT_SLIDE: u32 = 0;
/// Drop all of the motion.
pub const TILEHIT_STOP: u32 = 1;
/// Reverse the part that goes into a surface, scaled by the elasticity.
pub const TILEHIT_BOUNCE: u32 = 2;
/// Note the first contact and carry on.
pub const TILEHIT_PASS_THROUGH: u32 = 3;
/// The most contacts of one move.
pub const TILEHIT_MAX_CONTACTS: usize = 8;

/// A box.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitBox {
    /// Its middle.
    pub center: TilehitVec2,
    /// Its whole width and height.
    pub size: TilehitVec2,
}

impl From<TilehitBox> for Aabb {
    fn from(TilehitBox { center, size }: TilehitBox) -> Self {
        Self { center: center.into(), size: size.into() }
    }
}

impl From<Aabb> for TilehitBox {
    fn from(aabb: Aabb) -> Self {
        Self { center: aabb.center.into(), size: aabb.size.into() }
    }
}

/// Which tiles block. With both fields zero, every tile blocks by its shape.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitFilter {
    /// Tiles with any of these flags or tags don't block. TILEHIT_ONE_WAY may be added.
    pub ignored: TilehitTile,
    /// Shapeless tiles with any of these flags or tags block as walls.
    pub blocking: TilehitTile,
}

impl TilehitFilter {
    /// As one number, since it arrives in one register.
    #[inline(always)]
    fn is_usual(self) -> bool {
        u64::from(self.blocking) << 32 | u64::from(self.ignored) == 0
    }

    #[inline]
    pub(crate) fn convert(self) -> Result<Filter> {
        if self.is_usual() {
            return Ok(Filter::DEFAULT);
        }
        let marks = |bits| -> Result<(Flags, Tags)> {
            tile_from_bits(bits).map(|tile| (tile.flags(), tile.tags()))
        };
        let (ignored, blocking) = (marks(self.ignored & !TILEHIT_ONE_WAY)?, marks(self.blocking)?);
        let filter = Filter::default()
            .ignoring_flags(ignored.0)
            .ignoring_tags(ignored.1)
            .blocking_flags(blocking.0)
            .blocking_tags(blocking.1);
        Ok(if self.ignored & TILEHIT_ONE_WAY == 0 { filter } else { filter.ignoring_one_way() })
    }
}

/// Where a box or a ray met a tile.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TilehitContact {
    /// False for a miss, and then the rest is zero.
    pub hit: bool,
    /// The cast began inside this tile.
    pub started_inside: bool,
    /// When, from 0 to 1.
    pub time: f32,
    /// The centre of the box at that moment.
    pub position: TilehitVec2,
    /// Where they touch.
    pub point: TilehitVec2,
    /// The unit vector out of the surface.
    pub normal: TilehitVec2,
    /// The tile's column.
    pub column: i32,
    /// The tile's row.
    pub row: i32,
    /// The tile.
    pub tile: TilehitTile,
}

#[inline(always)]
pub(crate) fn contact(contact: Option<Contact>) -> TilehitContact {
    let Some(contact) = contact else { return TilehitContact::default() };
    TilehitContact {
        hit: true,
        started_inside: contact.started_inside,
        time: contact.time,
        position: contact.position.into(),
        point: contact.point.into(),
        normal: contact.normal.into(),
        column: contact.cell.column,
        row: contact.cell.row,
        tile: tile_to_bits(contact.tile),
    }
}

/// The outcome of a swept move.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TilehitMoved {
    /// The new centre.
    pub position: TilehitVec2,
    /// The motion as the contacts left it: the velocity for the next tick.
    pub velocity: TilehitVec2,
    /// It met a surface that faces up.
    pub on_floor: bool,
    /// It met a vertical surface.
    pub on_wall: bool,
    /// It met a surface that faces down.
    pub on_ceiling: bool,
    /// It overlapped a tile before it moved.
    pub started_inside: bool,
    /// It stopped early, after TILEHIT_MAX_CONTACTS contacts.
    pub out_of_contacts: bool,
    /// The input was NaN, negative or beyond the limits, so nothing moved.
    pub refused: bool,
    /// The flags and tags of all the sensors that it crossed.
    pub sensors: TilehitTile,
    /// The number of contacts.
    pub contact_count: usize,
    /// The contacts, in order.
    pub contacts: [TilehitContact; TILEHIT_MAX_CONTACTS],
}

impl TilehitMoved {
    /// It is large, so it is filled where it lies.
    #[inline(always)]
    pub(crate) fn fill(&mut self, moved: &Moved, grid: &Grid) {
        (self.position, self.velocity) = (moved.position.into(), moved.velocity.into());
        self.started_inside = moved.started_inside;
        (self.out_of_contacts, self.refused) = (moved.out_of_contacts, moved.refused);
        if internal::may_cross_sensors(grid, moved) {
            let tiles = grid.sensors_crossed(moved).map(|sensor| sensor.tile);
            self.sensors = tile_to_bits(tiles.fold(Tile::EMPTY, Tile::union)) & !TILEHIT_SHAPE_BITS;
        }
        for (place, met) in self.contacts.iter_mut().zip(moved.contacts()) {
            *place = contact(Some(met));
            self.contact_count += 1;
            self.on_floor |= met.normal.y < 0.0;
            self.on_wall |= met.normal.y == 0.0;
            self.on_ceiling |= met.normal.y > 0.0;
        }
    }
}

/// Where a sliding box ended, and no more.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitSlid {
    /// The new centre.
    pub position: TilehitVec2,
    /// The motion as the contacts left it: the velocity for the next tick.
    pub velocity: TilehitVec2,
    /// It met a surface that faces up.
    pub on_floor: bool,
    /// The input was NaN, negative or beyond the limits, so nothing moved.
    pub refused: bool,
}

#[inline(always)]
pub(crate) fn response_of(response: u32, elasticity: f32) -> Result<Response> {
    match response {
        TILEHIT_SLIDE => Ok(Response::Slide),
        TILEHIT_STOP => Ok(Response::Stop),
        TILEHIT_BOUNCE => Ok(Response::Bounce(elasticity)),
        TILEHIT_PASS_THROUGH => Ok(Response::PassThrough),
        _ => Err(unknown(response, "response")),
    }
}

/// The push that frees a box.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitPush {
    /// Whether there is one.
    pub found: bool,
    /// What to add to the centre.
    pub push: TilehitVec2,
}

/// Answers a query. With the usual filter it takes a short way, which has nothing to convert.
#[inline(always)]
fn query<T>(
    grid: Option<&TilehitGrid>,
    filter: TilehitFilter,
    out: Option<&mut MaybeUninit<T>>,
    ask: impl FnOnce(&Grid, Filter) -> T,
) -> TilehitStatus {
    if filter.is_usual() {
        answer(out, || Ok(ask(tiles(grid)?, Filter::DEFAULT)))
    } else {
        aside(move || answer(out, || Ok(ask(tiles(grid)?, filter.convert()?))))
    }
}

/// Whether a box overlaps a blocking tile. Touching is not overlapping.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_overlaps(
    grid: Option<&TilehitGrid>,
    aabb: TilehitBox,
    filter: TilehitFilter,
    overlaps: Option<&mut MaybeUninit<bool>>,
) -> TilehitStatus {
    query(
        grid,
        filter,
        overlaps,
        #[inline(always)]
        move |grid, filter| grid.overlaps(aabb.into(), filter),
    )
}

/// Where a ray from `origin` to `origin + delta` first enters a blocking tile.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_cast_ray(
    grid: Option<&TilehitGrid>,
    origin: TilehitVec2,
    delta: TilehitVec2,
    filter: TilehitFilter,
    hit: Option<&mut MaybeUninit<TilehitContact>>,
) -> TilehitStatus {
    query(
        grid,
        filter,
        hit,
        #[inline(always)]
        move |grid, filter| contact(grid.cast_ray(origin, delta, filter)),
    )
}

/// The first tile that a moving box would run into.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_cast_box(
    grid: Option<&TilehitGrid>,
    aabb: TilehitBox,
    delta: TilehitVec2,
    filter: TilehitFilter,
    hit: Option<&mut MaybeUninit<TilehitContact>>,
) -> TilehitStatus {
    query(
        grid,
        filter,
        hit,
        #[inline(always)]
        move |grid, filter| contact(grid.cast_box(aabb.into(), delta, filter)),
    )
}

/// Slides a box. It is quicker than tilehit_sweep, which also lists contacts and sensors.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_slide(
    grid: Option<&TilehitGrid>,
    aabb: TilehitBox,
    delta: TilehitVec2,
    filter: TilehitFilter,
    slid: Option<&mut MaybeUninit<TilehitSlid>>,
) -> TilehitStatus {
    query(
        grid,
        filter,
        slid,
        #[inline(always)]
        move |grid, filter| {
            let moved = grid.slide(aabb.into(), delta, filter);
            TilehitSlid {
                position: moved.position.into(),
                velocity: moved.velocity.into(),
                on_floor: moved.on_floor(),
                refused: moved.refused,
            }
        },
    )
}

/// Moves a box with a response such as TILEHIT_SLIDE. Only TILEHIT_BOUNCE uses the elasticity.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_sweep(
    grid: Option<&TilehitGrid>,
    aabb: TilehitBox,
    delta: TilehitVec2,
    response: u32,
    elasticity: f32,
    filter: TilehitFilter,
    moved: Option<&mut MaybeUninit<TilehitMoved>>,
) -> TilehitStatus {
    if response == TILEHIT_SLIDE && filter.is_usual() {
        sweep_into(moved, grid, (aabb, delta), Ok(Response::Slide), Ok(Filter::DEFAULT))
    } else {
        aside(move || {
            let response = response_of(response, elasticity);
            sweep_into(moved, grid, (aabb, delta), response, filter.convert())
        })
    }
}

#[inline(always)]
fn sweep_into(
    out: Option<&mut MaybeUninit<TilehitMoved>>,
    grid: Option<&TilehitGrid>,
    (aabb, delta): (TilehitBox, TilehitVec2),
    response: Result<Response>,
    filter: Result<Filter>,
) -> TilehitStatus {
    guard(
        #[inline(always)]
        || {
            let (response, grid) = (response?, tiles(grid)?);
            let (out, filter) = (given(out, "the result")?, filter?);
            let moved = grid.sweep(aabb.into(), delta, response, filter);
            out.write(TilehitMoved::default()).fill(&moved, grid);
            Ok(())
        },
    )
}

/// The shortest push, up to a distance, that makes a box clear.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_push_out(
    grid: Option<&TilehitGrid>,
    aabb: TilehitBox,
    max_distance: f32,
    filter: TilehitFilter,
    push: Option<&mut MaybeUninit<TilehitPush>>,
) -> TilehitStatus {
    query(
        grid,
        filter,
        push,
        #[inline(always)]
        move |grid, filter| {
            let push = grid.push_out(aabb.into(), max_distance, filter);
            TilehitPush { found: push.is_some(), push: push.unwrap_or_default().into() }
        },
    )
}

/// Keeps a rare case from costing the usual one its registers.
#[cold]
#[inline(never)]
fn aside(work: impl FnOnce() -> TilehitStatus) -> TilehitStatus {
    work()
}
