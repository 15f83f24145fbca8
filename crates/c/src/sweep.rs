//! The swept queries.

use std::mem::MaybeUninit;

use tilehit::sweep::{Contact, Response};
use tilehit::{Aabb, Filter, Flags, Tags};

use crate::TilehitVec2;
use crate::grid::{TILEHIT_ONE_WAY, TilehitGrid, TilehitTile, tile_from_bits, tile_to_bits, tiles};
use crate::status::{Result, TilehitStatus, answer, bad_argument};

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
    fn convert(self) -> Result<Filter> {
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

fn contact(contact: Option<Contact>) -> TilehitContact {
    contact.map_or_else(TilehitContact::default, |contact| TilehitContact {
        hit: true,
        started_inside: contact.started_inside,
        time: contact.time,
        position: contact.position.into(),
        point: contact.point.into(),
        normal: contact.normal.into(),
        column: contact.cell.column,
        row: contact.cell.row,
        tile: tile_to_bits(contact.tile),
    })
}

/// The outcome of a swept move.
#[derive(Clone, Copy, Debug)]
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

/// The push that frees a box.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitPush {
    /// Whether there is one.
    pub found: bool,
    /// What to add to the centre.
    pub push: TilehitVec2,
}

/// Whether a box overlaps a blocking tile. Touching is not overlapping.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_overlaps(
    grid: Option<&TilehitGrid>,
    aabb: TilehitBox,
    filter: TilehitFilter,
    overlaps: Option<&mut MaybeUninit<bool>>,
) -> TilehitStatus {
    answer(overlaps, || {
        Ok(tiles(grid)?.overlaps(Aabb::new(aabb.center, aabb.size), filter.convert()?))
    })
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
    answer(hit, || Ok(contact(tiles(grid)?.cast_ray(origin, delta, filter.convert()?))))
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
    answer(hit, || {
        Ok(contact(tiles(grid)?.cast_box(
            Aabb::new(aabb.center, aabb.size),
            delta,
            filter.convert()?,
        )))
    })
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
    answer(moved, || {
        let response = match response {
            TILEHIT_SLIDE => Response::Slide,
            TILEHIT_STOP => Response::Stop,
            TILEHIT_BOUNCE => Response::Bounce(elasticity),
            TILEHIT_PASS_THROUGH => Response::PassThrough,
            _ => return Err(bad_argument(format_args!("{response} is no response"))),
        };
        let grid = tiles(grid)?;
        let moved =
            grid.sweep(Aabb::new(aabb.center, aabb.size), delta, response, filter.convert()?);
        let mut contacts = moved.contacts();
        Ok(TilehitMoved {
            position: moved.position.into(),
            velocity: moved.velocity.into(),
            on_floor: moved.on_floor(),
            on_wall: moved.on_wall(),
            on_ceiling: moved.on_ceiling(),
            started_inside: moved.started_inside,
            out_of_contacts: moved.out_of_contacts,
            refused: moved.refused,
            sensors: grid.sensors_crossed(&moved).fold(0, |all, sensor| {
                all | tile_to_bits(sensor.tile.with_shape(Default::default()))
            }),
            contact_count: moved.contacts().count(),
            contacts: std::array::from_fn(|_| contact(contacts.next())),
        })
    })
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
    answer(push, || {
        let push = tiles(grid)?.push_out(
            Aabb::new(aabb.center, aabb.size),
            max_distance,
            filter.convert()?,
        );
        Ok(TilehitPush { found: push.is_some(), push: push.unwrap_or_default().into() })
    })
}
