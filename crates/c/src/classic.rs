//! Teeworlds' queries.

use std::mem::{MaybeUninit, offset_of};

use tilehit::Aabb;
use tilehit::classic::{Body, Classic, Line, LineHit, MovedBox, Rules};

use crate::TilehitVec2;
use crate::buffers::{array, room};
use crate::grid::{TILEHIT_DEATH, TILEHIT_SOLID, TilehitGrid, tiles};
use crate::status::{Result, TilehitStatus, answer, guard, unknown};

/// The rules of Teeworlds 0.6.
pub const TILEHIT_RULES_06: u32 = 6;
/// The rules of Teeworlds 0.7.
pub const TILEHIT_RULES_07: u32 = 7;

/// A batch goes through the solver in parts of this many, on the stack.
const PART: usize = 64;

#[inline(always)]
pub(crate) fn rules_of(rules: u32) -> Result<Rules> {
    match rules {
        TILEHIT_RULES_06 => Ok(Rules::V06),
        TILEHIT_RULES_07 => Ok(Rules::V07),
        _ => Err(unknown(rules, "TILEHIT_RULES_ value")),
    }
}

#[inline(always)]
pub(crate) fn view(grid: Option<&TilehitGrid>, rules: u32) -> Result<Classic<'_>> {
    Ok(tiles(grid)?.classic(rules_of(rules)?)?)
}

/// A line to trace.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitLine {
    /// Where it starts.
    pub from: TilehitVec2,
    /// Where it ends.
    pub to: TilehitVec2,
}

/// Where a line ended. As in the original, a miss has no flags and the line's end twice.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitLineHit {
    /// The flags of the tile, or 0.
    pub flags: u32,
    /// The first blocked sample.
    pub position: TilehitVec2,
    /// The sample before it.
    pub before: TilehitVec2,
}

/// A point or the centre of a box, and its move.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitBody {
    /// Where it is.
    pub position: TilehitVec2,
    /// Its move.
    pub velocity: TilehitVec2,
}

/// The outcome of a classic move.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitMovedBody {
    /// Its new position and velocity.
    pub body: TilehitBody,
    /// For a point, the number of axes that were blocked on their own.
    pub bounces: u32,
    /// For a box under rules 0.7, whether it met a death tile.
    pub death: bool,
    /// The input was NaN or beyond the limits, so nothing changed.
    pub refused: bool,
}

/// Batches read the caller's arrays in place, so the C struct and the core's must be laid out alike.
macro_rules! assert_same_layout {
    ($ours:ty, $core:ty, $($field:ident),*) => {
        const _: () = {
            assert!(size_of::<$ours>() == size_of::<$core>());
            assert!(align_of::<$ours>() == align_of::<$core>());
            $(
                assert!(offset_of!($ours, $field.x) == offset_of!($core, $field.x));
                assert!(offset_of!($ours, $field.y) == offset_of!($core, $field.y));
            )*
        };
    };
}

assert_same_layout!(TilehitBody, Body, position, velocity);
assert_same_layout!(TilehitLine, Line, from, to);

impl From<MovedBox> for TilehitMovedBody {
    fn from(moved: MovedBox) -> Self {
        let body = TilehitBody { position: moved.position.into(), velocity: moved.velocity.into() };
        Self { body, bounces: 0, death: moved.death, refused: moved.refused }
    }
}

#[inline(always)]
pub(crate) fn line_hit(hit: Option<LineHit>, end: TilehitVec2) -> TilehitLineHit {
    hit.map_or(TilehitLineHit { flags: 0, position: end, before: end }, |hit| TilehitLineHit {
        flags: hit.flags.bits().into(),
        position: hit.position.into(),
        before: hit.before.into(),
    })
}

/// GetCollisionAt. CheckPoint is `flags & TILEHIT_SOLID`.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_collision_at(
    grid: Option<&TilehitGrid>,
    point: TilehitVec2,
    flags: Option<&mut MaybeUninit<u32>>,
) -> TilehitStatus {
    answer(flags, || Ok(view(grid, TILEHIT_RULES_06)?.collision_at(point).bits().into()))
}

/// TestBox.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_test_box(
    grid: Option<&TilehitGrid>,
    center: TilehitVec2,
    size: TilehitVec2,
    blocked: Option<&mut MaybeUninit<bool>>,
) -> TilehitStatus {
    answer(blocked, || Ok(view(grid, TILEHIT_RULES_06)?.test_box(Aabb::new(center, size))))
}

/// 0.7's TestBox, for the flag TILEHIT_SOLID or TILEHIT_DEATH.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_test_box_for(
    grid: Option<&TilehitGrid>,
    center: TilehitVec2,
    size: TilehitVec2,
    flag: u32,
    found: Option<&mut MaybeUninit<bool>>,
) -> TilehitStatus {
    answer(found, || {
        let (map, aabb) = (view(grid, TILEHIT_RULES_07)?, Aabb::new(center, size));
        match flag {
            TILEHIT_SOLID => Ok(map.test_box(aabb)),
            TILEHIT_DEATH => Ok(map.touches_death(aabb)),
            _ => Err(unknown(flag, "flag to test a box for")),
        }
    })
}

/// Whether there is a solid tile 5 px below either bottom corner of a box.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_is_grounded(
    grid: Option<&TilehitGrid>,
    center: TilehitVec2,
    size: TilehitVec2,
    grounded: Option<&mut MaybeUninit<bool>>,
) -> TilehitStatus {
    answer(grounded, || Ok(view(grid, TILEHIT_RULES_06)?.is_grounded(Aabb::new(center, size))))
}

/// IntersectLine.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_intersect_line(
    grid: Option<&TilehitGrid>,
    rules: u32,
    line: TilehitLine,
    hit: Option<&mut MaybeUninit<TilehitLineHit>>,
) -> TilehitStatus {
    answer(hit, || Ok(line_hit(view(grid, rules)?.intersect_line(line.from, line.to), line.to)))
}

/// MovePoint.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_move_point(
    grid: Option<&TilehitGrid>,
    body: TilehitBody,
    elasticity: f32,
    moved: Option<&mut MaybeUninit<TilehitMovedBody>>,
) -> TilehitStatus {
    answer(moved, || {
        let point =
            view(grid, TILEHIT_RULES_06)?.move_point(body.position, body.velocity, elasticity);
        let body = TilehitBody { position: point.position.into(), velocity: point.velocity.into() };
        Ok(TilehitMovedBody { body, bounces: point.bounces, death: false, refused: point.refused })
    })
}

/// MoveBox.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_move_box(
    grid: Option<&TilehitGrid>,
    rules: u32,
    body: TilehitBody,
    size: TilehitVec2,
    elasticity: f32,
    moved: Option<&mut MaybeUninit<TilehitMovedBody>>,
) -> TilehitStatus {
    answer(moved, || {
        Ok(view(grid, rules)?
            .move_box(Aabb::new(body.position, size), body.velocity, elasticity)
            .into())
    })
}

/// MoveBox for many boxes of one size.
///
/// # Safety
///
/// `bodies` and `moved` are separate arrays of `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_move_boxes(
    grid: Option<&TilehitGrid>,
    rules: u32,
    bodies: *const TilehitBody,
    count: usize,
    size: TilehitVec2,
    elasticity: f32,
    moved: *mut TilehitMovedBody,
) -> TilehitStatus {
    guard(|| {
        // SAFETY: the caller vouches for both arrays, and `Body` is laid out alike, as asserted.
        let (bodies, moved) =
            unsafe { (array(bodies.cast::<Body>(), count, "the bodies")?, room(moved, count)?) };
        let (map, mut results) = (view(grid, rules)?, [MovedBox::default(); PART]);
        for (bodies, moved) in bodies.chunks(PART).zip(moved.chunks_mut(PART)) {
            map.move_boxes(bodies, size, elasticity, &mut results[..bodies.len()])?;
            moved.iter_mut().zip(results).for_each(|(out, result)| _ = out.write(result.into()));
        }
        Ok(())
    })
}

/// IntersectLine for many lines.
///
/// # Safety
///
/// `lines` and `hits` are separate arrays of `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_intersect_lines(
    grid: Option<&TilehitGrid>,
    rules: u32,
    lines: *const TilehitLine,
    count: usize,
    hits: *mut TilehitLineHit,
) -> TilehitStatus {
    guard(|| {
        // SAFETY: the caller vouches for both arrays, and `Line` is laid out alike, as asserted.
        let (lines, hits) =
            unsafe { (array(lines.cast::<Line>(), count, "the lines")?, room(hits, count)?) };
        let (map, mut results) = (view(grid, rules)?, [None; PART]);
        for (lines, hits) in lines.chunks(PART).zip(hits.chunks_mut(PART)) {
            map.intersect_lines(lines, &mut results[..lines.len()])?;
            hits.iter_mut()
                .zip(results)
                .zip(lines)
                .for_each(|((out, hit), line)| _ = out.write(line_hit(hit, line.to.into())));
        }
        Ok(())
    })
}
