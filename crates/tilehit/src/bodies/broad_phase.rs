//! Finds the bodies near a path.
//!
//! A body of ordinary size is listed once, under the cell of its top-left corner, in a hashed grid.
//! That costs the same for any number of them. What a grid is bad at goes into a tree: bodies that
//! are much larger than most, and those of a cell that is crowded.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::Vec2;
use crate::box_tree::{BoxTree, NodeId};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::Path;

const NONE: u32 = u32::MAX;
/// A bucket with this many takes no more.
const CROWD: usize = 16;
/// There are at least this many buckets for each body.
const BUCKETS_A_BODY: usize = 2;
/// A cell is at least this many times as wide as the median body.
const CELL_IN_BODIES: f32 = 2.0;
/// The cells of the whole world can then be counted in an `i32`.
const LEAST_CELL: f32 = 1.0 / 64.0;
/// From one row of cells to the next, in buckets. It is 2^32 over the golden ratio, which spreads
/// rows evenly. The cells of a row stay neighbours in memory.
const ROW_STRIDE: u32 = 0x9E37_79B9;
/// A leaf of the tree is larger than its body by this share of the shorter side, so that most
/// moves leave the tree alone.
const LEEWAY: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Home {
    Nowhere,
    Bucket(u32),
    Leaf(NodeId),
}

#[derive(Clone, Copy)]
struct Entry {
    bounds: Bounds,
    home: Home,
    /// The next in its bucket.
    next: u32,
}

#[derive(Default)]
pub(super) struct BroadPhase {
    /// By the bodies' indices.
    entries: Vec<Entry>,
    /// The first entry of each. Their number is a power of two.
    buckets: Vec<u32>,
    cell_size: f32,
    cells_per_pixel: f32,
    tree: BoxTree,
}

crate::__clone_by_field!(BroadPhase { entries, buckets, cell_size, cells_per_pixel, tree });

impl BroadPhase {
    pub(super) fn insert(&mut self, item: u32, bounds: Bounds) {
        let entry = Entry { bounds, home: Home::Nowhere, next: NONE };
        if self.entries.len() <= item as usize {
            self.entries.resize(item as usize + 1, entry);
        }
        self.entries[item as usize] = entry;
        if self.buckets.len() < self.entries.len() * BUCKETS_A_BODY {
            self.rebuild(item);
        }
        self.house(item);
    }

    pub(super) fn remove(&mut self, item: u32) {
        let Entry { home, next, .. } = self.entries[item as usize];
        self.entries[item as usize].home = Home::Nowhere;
        match home {
            Home::Nowhere => {}
            Home::Leaf(leaf) => self.tree.remove(leaf),
            Home::Bucket(bucket) => {
                let before = self.chain(bucket).take_while(|&other| other != item).last();
                match before {
                    Some(before) => self.entries[before as usize].next = next,
                    None => self.buckets[bucket as usize] = next,
                }
            }
        }
    }

    #[inline]
    pub(super) fn update(&mut self, item: u32, bounds: Bounds) {
        let entry = &mut self.entries[item as usize];
        entry.bounds = bounds;
        let is_at_home = match entry.home {
            Home::Bucket(bucket) => self.bucket_for(bounds) == Some(bucket),
            Home::Leaf(leaf) => self.tree.bounds(leaf).contains(bounds),
            Home::Nowhere => false,
        };
        if !is_at_home {
            self.remove(item);
            self.house(item);
        }
    }

    /// Visits, once each, at least the items that a path touches, with their bounds.
    #[inline(always)]
    pub(super) fn for_each_near(&self, path: Path, mut visit: impl FnMut(u32, Bounds)) {
        let area = path.bounds();
        let is_near = path.nearness();
        let [columns, rows] = [0, 1].map(|axis| self.cells(area.min[axis], area.max[axis]));
        let is_diagonal = path.delta[0] != 0.0 && path.delta[1] != 0.0;
        if self.cells_along(path) > self.entries.len() as f64 {
            for (item, entry) in (0..).zip(&self.entries) {
                if entry.home != Home::Nowhere && is_near(entry.bounds) {
                    visit(item, entry.bounds);
                }
            }
            return;
        }
        for row in rows {
            let columns = if is_diagonal { self.columns_in(row, path) } else { columns.clone() };
            for column in columns {
                for item in self.chain(self.bucket_of([column, row])) {
                    let bounds = self.entries[item as usize].bounds;
                    // Other cells share the bucket, and may be among those that are searched.
                    if is_near(bounds) && bounds.min.map(|side| self.cell(side)) == [column, row] {
                        visit(item, bounds);
                    }
                }
            }
        }
        self.tree.find(is_near, |item| {
            let bounds = self.entries[item as usize].bounds;
            if is_near(bounds) {
                visit(item, bounds);
            }
            None::<()>
        });
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(self.entries.as_slice())
            + size_of_val(self.buckets.as_slice())
            + self.tree.heap_bytes()
    }

    /// It rounds toward zero, which is quick. The cells at zero are twice as wide for it.
    #[inline(always)]
    fn cell(&self, coordinate: f32) -> i32 {
        (coordinate * self.cells_per_pixel) as i32
    }

    /// The cells in which a body that touches a span can have its corner.
    #[inline(always)]
    fn cells(&self, min: f32, max: f32) -> RangeInclusive<i32> {
        self.cell(min - self.cell_size)..=self.cell(max)
    }

    /// About how many cells a search looks at. It is above zero even before there are any.
    #[inline(always)]
    fn cells_along(&self, Path { start, delta }: Path) -> f64 {
        let scale = f64::from(self.cells_per_pixel);
        let [wide, high] =
            [0, 1].map(|axis| f64::from(start.max[axis] - start.min[axis]) * scale + 2.0);
        wide * high + (delta[0].abs() * high + delta[1].abs() * wide) * scale
    }

    /// The columns that a diagonal path has to search in one row.
    fn columns_in(&self, row: i32, path: Path) -> RangeInclusive<i32> {
        // A cell more each way is for the rounding toward zero, and for that of the floats.
        let [top, bottom] = [row - 2, row + 3].map(|row| row as f32 * self.cell_size);
        let times = path.span(1, Bounds { min: [0.0, top], max: [0.0, bottom] });
        let [from, to] = times.map(|time| path.delta[0] * time.clamp(0.0, 1.0));
        let left = f64::from(path.start.min[0]) + from.min(to);
        let right = f64::from(path.start.max[0]) + from.max(to);
        self.cells(left as f32, right as f32)
    }

    #[inline(always)]
    fn bucket_of(&self, [column, row]: [i32; 2]) -> u32 {
        let bits = self.buckets.len().trailing_zeros();
        let row_start = (row as u32).wrapping_mul(ROW_STRIDE) >> (u32::BITS - bits);
        row_start.wrapping_add(column as u32) & (self.buckets.len() as u32 - 1)
    }

    /// `None` for what is larger than a cell. That is tested as [`cells`](Self::cells) rounds.
    #[inline(always)]
    fn bucket_for(&self, Bounds { min, max }: Bounds) -> Option<u32> {
        let fits = (0..2).all(|axis| max[axis] - self.cell_size <= min[axis]);
        fits.then(|| self.bucket_of(min.map(|side| self.cell(side))))
    }

    #[inline(always)]
    fn chain(&self, bucket: u32) -> impl Iterator<Item = u32> {
        let mut next = self.buckets[bucket as usize];
        core::iter::from_fn(move || {
            let item = next;
            next = self.entries.get(item as usize)?.next;
            Some(item)
        })
    }

    fn house(&mut self, item: u32) {
        let bounds @ Bounds { min, max } = self.entries[item as usize].bounds;
        let bucket = self.bucket_for(bounds).filter(|&bucket| self.chain(bucket).count() < CROWD);
        let entry = &mut self.entries[item as usize];
        if let Some(bucket) = bucket {
            entry.next = core::mem::replace(&mut self.buckets[bucket as usize], item);
            entry.home = Home::Bucket(bucket);
        } else {
            let leeway = (max[0] - min[0]).min(max[1] - min[1]) * LEEWAY;
            entry.home =
                Home::Leaf(self.tree.insert(bounds.grown(Vec2::new(leeway, leeway)), item));
        }
    }

    /// Makes more buckets, and fits the cells to the bodies. `newcomer` has no home yet.
    #[cold]
    fn rebuild(&mut self, newcomer: u32) {
        let items = 0..self.entries.len() as u32;
        let housed: Vec<u32> =
            items.filter(|&item| self.entries[item as usize].home != Home::Nowhere).collect();
        let longer_side = |&item: &u32| {
            let Bounds { min, max } = self.entries[item as usize].bounds;
            (max[0] - min[0]).max(max[1] - min[1])
        };
        let mut sizes: Vec<f32> = housed.iter().chain([&newcomer]).map(longer_side).collect();
        let middle = sizes.len() / 2;
        let (_, median, _) = sizes.select_nth_unstable_by(middle, f32::total_cmp);

        self.cell_size = (*median * CELL_IN_BODIES).max(LEAST_CELL);
        self.cells_per_pixel = 1.0 / self.cell_size;
        self.buckets = alloc::vec![NONE; (self.entries.len() * BUCKETS_A_BODY).next_power_of_two()];
        self.tree = BoxTree::default();
        housed.into_iter().for_each(|item| self.house(item));
    }
}
