//! The workloads of the speed table, and how they are timed. `docs/performance.md` has the results.

#![forbid(unsafe_code)]

pub mod auto_layers;
pub mod bodies;
pub mod classic;
pub mod ddnet;
pub mod outlines;
pub mod swept;
pub mod ticks;

use std::time::{Duration, Instant};

use fastrand::Rng;
use tilehit::Vec2;

/// The number of distinct inputs in a workload that is made up.
pub const INPUTS: usize = 8192;

/// The rows of one level.
#[derive(Debug)]
pub struct Table {
    /// The first column.
    pub level: String,
    /// The workloads to run, with commas between them. By default, all.
    pub only: Option<String>,
}

impl Table {
    /// Whether a workload is to be run.
    pub fn wants(&self, workload: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only.split(',').any(|name| name == workload))
    }

    /// Times a workload of `count` calls against a baseline, which must give the same digest.
    pub fn compare(
        &self,
        workload: &str,
        count: usize,
        mut baseline: impl FnMut() -> u64,
        mut ours: impl FnMut() -> u64,
    ) {
        if self.wants(workload) {
            let [(slow, wanted), (fast, got)] = race(count, [&mut baseline, &mut ours]);
            assert_eq!(got, wanted, "{workload}: the answers differ from the baseline's");
            println!("{:16} {workload:18} {slow:11.1} {fast:9.1} {:6.1}", self.level, slow / fast);
        }
    }

    /// Times a workload of `count` calls that has no baseline.
    pub fn time(&self, workload: &str, count: usize, mut ours: impl FnMut() -> u64) {
        if self.wants(workload) {
            let [(time, _)] = race(count, [&mut ours]);
            println!("{:16} {workload:18} {:>11} {time:9.1} {:>6}", self.level, "-", "-");
        }
    }
}

/// Runs the contestants in turn, round after round. Gives each one's best nanoseconds a call, and
/// the digest of its answers, which must be the same in every round.
pub fn race<const N: usize>(
    count: usize,
    mut contestants: [&mut dyn FnMut() -> u64; N],
) -> [(f64, u64); N] {
    let mut results = contestants.each_mut().map(|run| (f64::INFINITY, run()));
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < 15 || start.elapsed() < Duration::from_millis(400) {
        for (run, (best, digest)) in contestants.iter_mut().zip(&mut results) {
            let round = Instant::now();
            assert_eq!(run(), *digest, "the answers changed between rounds");
            *best = best.min(round.elapsed().as_secs_f64() * 1e9 / count as f64);
        }
        rounds += 1;
    }
    results
}

/// Folds answers into one number that depends on every bit of them, and on their order.
#[inline]
pub fn digest(answers: impl Iterator<Item = [Vec2; 2]>) -> u64 {
    let bits = |vector: Vec2| u64::from(vector.x.to_bits()) | u64::from(vector.y.to_bits()) << 32;
    answers.fold(0, |digest: u64, [a, b]| {
        digest.rotate_left(7).wrapping_add(bits(a)).rotate_left(7).wrapping_add(bits(b))
    })
}

/// A vector in any direction, with a length in a range.
pub fn any_vector(rng: &mut Rng, shortest: f32, longest: f32) -> Vec2 {
    let (sin, cos) = (rng.f32() * std::f32::consts::TAU).sin_cos();
    Vec2::new(cos, sin) * (shortest + rng.f32() * (longest - shortest))
}

/// A point anywhere in a grid for which `is_free` holds.
pub fn free_place(rng: &mut Rng, grid: &tilehit::Grid, is_free: impl Fn(Vec2) -> bool) -> Vec2 {
    let size = grid.layout().bounds().size;
    let mut places = std::iter::repeat_with(|| Vec2::new(rng.f32() * size.x, rng.f32() * size.y))
        .take(1_000_000);
    places.find(|&place| is_free(place)).expect("the level has no free place")
}
