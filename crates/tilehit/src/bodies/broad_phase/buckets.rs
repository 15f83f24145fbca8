//! Boxes in numbered buckets, laid out so that four are tested at once, with no branch.

use alloc::vec::Vec;

use crate::geometry::Bounds;
use crate::simd::{Lanes, Quad};

const LANES: usize = 4;
/// A bucket is a chain of at most this many blocks.
const MAX_BLOCKS: usize = 4;
/// Marks the end of a chain. Block 0 starts a chain itself, so no block ever links to it.
const NO_BLOCK: u32 = 0;
/// The left side in a lane that holds no box. Every comparison with it fails, so it touches no area.
const VACANT: f32 = f32::NAN;

/// Up to four boxes, one in each lane.
#[derive(Clone, Copy)]
struct Block {
    /// The left, top, right and bottom sides of each lane's box.
    sides: [[f32; LANES]; 4],
    items: [u32; LANES],
    /// The next block of the same bucket, or [`NO_BLOCK`].
    next: u32,
}

/// Where in the buckets a box is kept.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Address {
    pub(super) bucket: u32,
    block: u32,
    lane: u8,
}

#[derive(Default)]
pub(super) struct Buckets {
    /// The first block of each bucket, and then the blocks that are chained to them.
    blocks: Vec<Block>,
    /// The number of buckets.
    count: u32,
    /// Chained blocks that have been emptied, and can be used again.
    unused: Vec<u32>,
}

crate::__clone_by_field!(Buckets { blocks, count, unused });

impl Block {
    const EMPTY: Self = Self { sides: [[VACANT; LANES]; 4], items: [0; LANES], next: NO_BLOCK };

    /// A bit for each lane whose box touches an area.
    #[inline(always)]
    fn touching(&self, Bounds { min, max }: Bounds) -> u32 {
        let [left, top, right, bottom] = self.sides.map(Quad::new);
        let is_across = left.le(Quad::splat(max[0])) & Quad::splat(min[0]).le(right);
        (is_across & top.le(Quad::splat(max[1])) & Quad::splat(min[1]).le(bottom)).signs()
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> (u32, Bounds) {
        let [left, top, right, bottom] = &self.sides;
        (
            self.items[lane],
            Bounds { min: [left[lane], top[lane]], max: [right[lane], bottom[lane]] },
        )
    }

    fn vacant_lane(&self) -> Option<usize> {
        self.sides[0].iter().position(|left| left.is_nan())
    }
}

impl Buckets {
    pub(super) fn new(count: usize) -> Self {
        Self { blocks: alloc::vec![Block::EMPTY; count], count: count as u32, unused: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        self.count
    }

    /// Adds a box to a bucket. Returns `None` if the bucket is full.
    pub(super) fn insert(&mut self, bucket: u32, item: u32, bounds: Bounds) -> Option<Address> {
        let mut block = bucket;
        for depth in 1..=MAX_BLOCKS {
            if let Some(lane) = self.blocks[block as usize].vacant_lane() {
                let address = Address { bucket, block, lane: lane as u8 };
                self.blocks[block as usize].items[lane] = item;
                self.update(address, bounds);
                return Some(address);
            }
            if self.blocks[block as usize].next == NO_BLOCK && depth < MAX_BLOCKS {
                self.blocks[block as usize].next = self.new_block();
            }
            block = self.blocks[block as usize].next;
        }
        None
    }

    #[inline(always)]
    pub(super) fn update(&mut self, address: Address, bounds: Bounds) {
        let sides = &mut self.blocks[address.block as usize].sides;
        for (side, value) in sides.iter_mut().zip(bounds.lanes().floats()) {
            side[usize::from(address.lane) % LANES] = value;
        }
    }

    pub(super) fn remove(&mut self, Address { bucket, block, lane }: Address) {
        let emptied = &mut self.blocks[block as usize];
        emptied.sides[0][usize::from(lane)] = VACANT;
        if block != bucket && emptied.sides[0].iter().all(|left| left.is_nan()) {
            // The block is empty now, so it is taken out of its chain.
            let next = core::mem::replace(&mut emptied.next, NO_BLOCK);
            let before =
                self.chain(bucket).find(|&other| self.blocks[other as usize].next == block);
            self.blocks[before.unwrap_or(bucket) as usize].next = next;
            self.unused.push(block);
        }
    }

    /// Visits the boxes of a bucket that touch an area.
    #[inline(always)]
    pub(super) fn for_each_in(
        &self,
        bucket: u32,
        area: Bounds,
        mut visit: impl FnMut(u32, Bounds),
    ) {
        for block in self.chain(bucket).map(|block| &self.blocks[block as usize]) {
            for (item, bounds) in bits(block.touching(area)).map(|lane| block.lane(lane)) {
                visit(item, bounds);
            }
        }
    }

    /// Visits the boxes of four buckets that touch an area. Returns false, and visits nothing, if
    /// one of the buckets has more than one block.
    #[inline(always)]
    pub(super) fn try_for_each_in_four(
        &self,
        buckets: [u32; 4],
        area: Bounds,
        mut visit: impl FnMut(u32, Bounds),
    ) -> bool {
        // Here `map` on an array would not be inlined.
        let block = |place: usize| &self.blocks[buckets[place] as usize];
        let blocks = [block(0), block(1), block(2), block(3)];
        if blocks.iter().fold(NO_BLOCK, |links, block| links | block.next) != NO_BLOCK {
            return false;
        }
        let mut touching = 0;
        for (place, block) in blocks.iter().enumerate() {
            touching |= block.touching(area) << (place * LANES);
        }
        for (item, bounds) in bits(touching).map(|bit| blocks[bit / LANES % 4].lane(bit % LANES)) {
            visit(item, bounds);
        }
        true
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(self.blocks.as_slice()) + size_of_val(self.unused.as_slice())
    }

    /// The indices of a bucket's blocks.
    #[inline(always)]
    fn chain(&self, bucket: u32) -> impl Iterator<Item = u32> {
        let after =
            |&block: &u32| Some(self.blocks[block as usize].next).filter(|&next| next != NO_BLOCK);
        core::iter::successors(Some(bucket), after)
    }

    fn new_block(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.blocks.push(Block::EMPTY);
            self.blocks.len() as u32 - 1
        })
    }
}

/// The numbers of the set bits, lowest first.
#[inline(always)]
fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
