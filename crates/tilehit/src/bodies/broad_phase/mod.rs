//! Finds the bodies near a path.
//!
//! A body of ordinary size is listed once, under the cell of its top-left corner, in a hashed grid.
//! A search there costs the same for any number of bodies. What a grid is bad at goes into a tree:
//! bodies that are much larger than most, and the bodies that a crowded cell has no room for.

mod buckets;

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use buckets::{Address, Buckets};

use crate::Vec2;
use crate::box_tree::{BoxTree, NodeId};
use crate::geometry::Bounds;
use crate::simd::{Lanes, Quad};
use crate::sweep::among_bodies::Path;

/// With at least this many buckets, the four cells of a square never share a bucket.
const MIN_BUCKETS: usize = 8;
/// A cell is this many times as wide as the median body. A short move then reaches two cells at most.
const CELL_IN_BODIES: f32 = 3.0;
/// With cells of at least this size, those of the whole world can be counted in an `i32`.
const MIN_CELL_SIZE: f32 = 1.0 / 64.0;
/// A body goes into the grid if it is at most this share of a cell.
const LARGEST_IN_CELLS: f32 = 0.75;
/// From one row of cells to the next, in buckets. It is 2^32 over the golden ratio, which spreads
/// rows evenly. The cells of a row stay neighbours in memory.
const ROW_STRIDE: u32 = 0x9E37_79B9;
/// A leaf of the tree is larger than its body by this share of the shorter side, so that most
/// moves leave the tree alone.
const LEAF_MARGIN: f32 = 0.5;
/// Searches are cut off at this coordinate, since a ray's end may be at infinity. No body is as far.
const FAR: f32 = 4.0 * crate::MAX_COORDINATE;

/// Where a body is listed.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Nowhere,
    Grid(Address),
    Tree(NodeId),
}

#[derive(Clone, Copy)]
struct Entry {
    bounds: Bounds,
    home: Home,
}

#[derive(Default)]
pub(super) struct BroadPhase {
    /// One entry for each body's index. An item is such an index.
    entries: Vec<Entry>,
    /// The number of buckets is a power of two.
    buckets: Buckets,
    cell_size: f32,
    cells_per_pixel: f32,
    /// No body in the grid has a longer side than this.
    largest: f32,
    tree: BoxTree,
}

crate::__clone_by_field!(BroadPhase {
    entries,
    buckets,
    cell_size,
    cells_per_pixel,
    largest,
    tree
});

impl BroadPhase {
    pub(super) fn insert(&mut self, item: u32, bounds: Bounds) {
        let entry = Entry { bounds, home: Home::Nowhere };
        if self.entries.len() <= item as usize {
            self.entries.resize(item as usize + 1, entry);
        }
        self.entries[item as usize] = entry;
        if self.wanted_buckets() > self.buckets.count() as usize {
            self.rebuild(item);
        }
        self.list(item);
    }

    pub(super) fn remove(&mut self, item: u32) {
        match core::mem::replace(&mut self.entries[item as usize].home, Home::Nowhere) {
            Home::Nowhere => {}
            Home::Grid(address) => self.buckets.remove(address),
            Home::Tree(leaf) => self.tree.remove(leaf),
        }
    }

    #[inline]
    pub(super) fn update(&mut self, item: u32, bounds: Bounds) {
        self.entries[item as usize].bounds = bounds;
        match self.entries[item as usize].home {
            Home::Grid(address)
                if fits(bounds, self.largest) && self.bucket_for(bounds) == address.bucket =>
            {
                self.buckets.update(address, bounds);
            }
            Home::Tree(leaf) if self.tree.bounds(leaf).contains(bounds) => {}
            _ => {
                self.remove(item);
                self.list(item);
            }
        }
    }

    /// Visits, once each, the items that touch an area, with their bounds.
    #[inline(always)]
    pub(super) fn for_each_in(&self, area: Bounds, mut visit: impl FnMut(u32, Bounds)) {
        let [left, top, right, bottom] = self.cells(area);
        let is_small = right <= left + 1 && bottom <= top + 1 && !self.entries.is_empty();
        let at = |x, y| self.bucket_of([left + x, top + y]);
        if is_small
            && self.buckets.try_for_each_in_four(
                [at(0, 0), at(1, 0), at(0, 1), at(1, 1)],
                area,
                &mut visit,
            )
        {
            self.for_each_in_tree(|bounds| bounds.touches(area), visit);
        } else {
            self.for_each_along(Path::still(area), &mut visit);
        }
    }

    /// Visits, once each, at least the items that a path touches, with their bounds.
    #[inline(always)]
    pub(super) fn for_each_near(&self, path: Path, mut visit: impl FnMut(u32, Bounds)) {
        if path.delta[0].abs().min(path.delta[1].abs()) <= self.cell_size.into() {
            self.for_each_in(path.bounds(), visit);
        } else {
            self.for_each_along(path, &mut visit);
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + self.buckets.heap_bytes() + self.tree.heap_bytes()
    }

    /// The search for a path of any length and any width. It goes through the grid row by row.
    #[inline(never)]
    fn for_each_along(&self, path: Path, visit: &mut dyn FnMut(u32, Bounds)) {
        let (area, is_near) = (path.bounds(), path.nearness());
        if self.cells_along(path) > self.entries.len() as f64 {
            // There are fewer bodies than cells to look at.
            for (item, entry) in (0..).zip(&self.entries) {
                if entry.home != Home::Nowhere && is_near(entry.bounds) {
                    visit(item, entry.bounds);
                }
            }
            return;
        }
        let [left, top, right, bottom] = self.cells(area);
        for row in top..=bottom {
            let is_level = path.delta[1] == 0.0;
            let columns = if is_level { left..=right } else { self.columns_in(row, path) };
            for column in columns {
                self.buckets.for_each_in(self.bucket_of([column, row]), area, |item, bounds| {
                    // Other cells share the bucket, and may be among those that are searched.
                    if is_near(bounds) && self.cell_of(bounds) == [column, row] {
                        visit(item, bounds);
                    }
                });
            }
        }
        self.for_each_in_tree(is_near, visit);
    }

    #[inline(always)]
    fn for_each_in_tree(
        &self,
        is_near: impl Fn(Bounds) -> bool,
        mut visit: impl FnMut(u32, Bounds),
    ) {
        self.tree.find(&is_near, |item| {
            let bounds = self.entries[item as usize].bounds;
            if is_near(bounds) {
                visit(item, bounds);
            }
            None::<()>
        });
    }

    /// Turns coordinates into cells. Rounding toward zero is quick, and only makes the cells at zero
    /// twice as wide.
    #[inline(always)]
    fn to_cells(&self, coordinates: Quad) -> [i32; 4] {
        let within = coordinates.max(Quad::splat(-FAR)).min(Quad::splat(FAR));
        (within * Quad::splat(self.cells_per_pixel)).to_int().ints()
    }

    #[inline(always)]
    fn cell_of(&self, bounds: Bounds) -> [i32; 2] {
        let [column, row, ..] = self.to_cells(bounds.lanes());
        [column, row]
    }

    /// The first and the last cell in which a body that touches an area can have its corner.
    #[inline(always)]
    fn cells(&self, area: Bounds) -> [i32; 4] {
        self.to_cells(area.lanes() - Quad::new([self.largest, self.largest, 0.0, 0.0]))
    }

    /// About how many cells a search looks at. The result is above zero even before the first
    /// body has given the cells a size.
    fn cells_along(&self, Path { start, delta }: Path) -> f64 {
        let scale = f64::from(self.cells_per_pixel);
        let [wide, high] =
            [0, 1].map(|axis| f64::from(start.max[axis] - start.min[axis]) * scale + 2.0);
        let cells = wide * high + (delta[0].abs() * high + delta[1].abs() * wide) * scale;
        if cells.is_nan() { f64::INFINITY } else { cells }
    }

    /// The columns that a path has to search in one row.
    fn columns_in(&self, row: i32, path: Path) -> RangeInclusive<i32> {
        // A cell more each way is for the rounding toward zero, and for that of the floats.
        let [top, bottom] = [row - 2, row + 3].map(|row| row as f32 * self.cell_size);
        let times = path.span(1, Bounds { min: [0.0, top], max: [0.0, bottom] });
        let [from, to] = times.map(|time| path.delta[0] * time.clamp(0.0, 1.0));
        let left = f64::from(path.start.min[0]) + from.min(to);
        let right = f64::from(path.start.max[0]) + from.max(to);
        let [first, _, last, _] =
            self.cells(Bounds { min: [left as f32, top], max: [right as f32, bottom] });
        first..=last
    }

    #[inline(always)]
    fn bucket_of(&self, [column, row]: [i32; 2]) -> u32 {
        let count = self.buckets.count();
        let row_start =
            (u64::from((row as u32).wrapping_mul(ROW_STRIDE)) * u64::from(count)) >> u32::BITS;
        (row_start as u32).wrapping_add(column as u32) & (count - 1)
    }

    #[inline(always)]
    fn bucket_for(&self, bounds: Bounds) -> u32 {
        self.bucket_of(self.cell_of(bounds))
    }

    /// At least two buckets for every three bodies.
    fn wanted_buckets(&self) -> usize {
        (self.entries.len() * 2 / 3).next_power_of_two().max(MIN_BUCKETS)
    }

    /// Lists an item that is listed nowhere: in the grid if it fits there, and else in the tree.
    fn list(&mut self, item: u32) {
        let bounds = self.entries[item as usize].bounds;
        let size = Vec2::from(bounds.max) - bounds.min.into();
        let limit = self.cell_size * LARGEST_IN_CELLS;
        if !fits(bounds, self.largest) && fits(bounds, limit) {
            // A little is added, since the same body's sides are rounded differently elsewhere.
            let roomy = (size.x.max(size.y) * 1.01).min(limit).max(self.largest);
            self.largest = if fits(bounds, roomy) { roomy } else { limit };
        }
        self.entries[item as usize].home = if fits(bounds, self.largest)
            && let Some(address) = self.buckets.insert(self.bucket_for(bounds), item, bounds)
        {
            Home::Grid(address)
        } else {
            let margin = size.x.min(size.y) * LEAF_MARGIN;
            Home::Tree(self.tree.insert(bounds.grown(Vec2::new(margin, margin)), item))
        };
    }

    /// Makes more buckets, and fits the cells to the bodies. The size of `newcomer` counts too, but
    /// the caller lists that item.
    #[cold]
    fn rebuild(&mut self, newcomer: u32) {
        let items = 0..self.entries.len() as u32;
        let listed: Vec<u32> =
            items.filter(|&item| self.entries[item as usize].home != Home::Nowhere).collect();
        let longer_side = |&item: &u32| {
            let Bounds { min, max } = self.entries[item as usize].bounds;
            (max[0] - min[0]).max(max[1] - min[1])
        };
        let mut sizes: Vec<f32> = listed.iter().chain([&newcomer]).map(longer_side).collect();
        let middle = sizes.len() / 2;
        let (_, median, _) = sizes.select_nth_unstable_by(middle, f32::total_cmp);

        self.cell_size = (*median * CELL_IN_BODIES).max(MIN_CELL_SIZE);
        self.cells_per_pixel = 1.0 / self.cell_size;
        self.largest = 0.0;
        self.buckets = Buckets::new(self.wanted_buckets());
        self.tree = BoxTree::default();
        for item in listed {
            self.list(item);
        }
    }
}

/// Whether neither side of a box is longer than `size`, with the rounding of [`BroadPhase::cells`].
#[inline(always)]
fn fits(Bounds { min, max }: Bounds, size: f32) -> bool {
    max[0] - size <= min[0] && max[1] - size <= min[1]
}
