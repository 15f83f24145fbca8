//! A batch of lines: those with no wall near are dropped, and the rest are searched eight at a time.

use super::area::Area;
use super::line_search::EightLines;
use super::{ROUND, set_bits, unsettled};
use crate::classic::fast::line::{self, furthest_sample};
use crate::classic::records::{Line, LineHit};
use crate::classic::view::Classic;
use crate::simd::run_on_eight_lanes;
use crate::simd::wide::{Kernel, LANES, Wide, record};

record!(Line { from, to });

/// Fewer lines than this are searched sooner one by one.
const FEWEST_FOR_LANES: u32 = 4;

/// Returns how many lines it has traced, from the start.
pub(in crate::classic::fast) fn intersect_lines(
    map: &Classic,
    lines: &[Line],
    results: &mut [Option<LineHit>],
) -> usize {
    let has_run = run_on_eight_lanes(Lines { map, lines, results });
    if has_run { lines.len() / LANES * LANES } else { 0 }
}

struct Lines<'a> {
    map: &'a Classic<'a>,
    lines: &'a [Line],
    results: &'a mut [Option<LineHit>],
}

impl Kernel for Lines<'_> {
    #[inline(always)]
    fn run<L: Wide>(self) {
        let Self { map, lines, results } = self;
        for (lines, results) in lines.chunks(ROUND).zip(results.chunks_mut(ROUND)) {
            results.fill(None);
            let mut to_search = 0;
            for (group, lines) in lines.as_chunks::<LANES>().0.iter().enumerate() {
                to_search |= unsettled(surely_miss(map, L::load(lines))) << (group * LANES);
            }
            let mut left_over = 0;
            while to_search.count_ones() >= FEWEST_FOR_LANES {
                left_over |= search::<L>(map, take_eight(&mut to_search), lines, results);
            }
            for index in set_bits(to_search | left_over) {
                results[index] = line::search(map, lines[index].from, lines[index].to);
            }
        }
    }
}

/// A mask of the lines that lie in a rectangle with no solid tile.
#[inline(always)]
fn surely_miss<L: Wide>(map: &Classic, [x, y, to_x, to_y]: [L; 4]) -> L {
    let (far_x, far_y) = (furthest_sample(x, to_x), furthest_sample(y, to_y));
    let area = Area::new(map, [x.min(far_x), y.min(far_y)], [x.max(far_x), y.max(far_y)]);
    // Long lines never fit, and the read would only miss the cache.
    if area.fits.signs() == 0 {
        return area.fits;
    }
    area.fits & area.read(&map.grid.solid).is_zero()
}

/// Takes the lowest eight numbers out of a set. If it runs out, the lowest is repeated.
#[inline(always)]
fn take_eight(set: &mut u64) -> [usize; LANES] {
    let mut taken = [set.trailing_zeros() as usize; LANES];
    for number in &mut taken {
        if *set != 0 {
            *number = set.trailing_zeros() as usize;
            *set &= *set - 1;
        }
    }
    taken
}

/// Writes the hits of eight of the lines, and returns a bit for each that is still in doubt.
#[inline(always)]
fn search<L: Wide>(
    map: &Classic,
    indices: [usize; LANES],
    lines: &[Line],
    results: &mut [Option<LineHit>],
) -> u64 {
    let mut chosen = [Line::default(); LANES];
    for (line, index) in chosen.iter_mut().zip(indices) {
        *line = lines[index];
    }
    let found = EightLines::new(map, L::load(&chosen)).search(map);
    let mut steps = [Line::default(); LANES];
    L::store(found.step, &mut steps);
    let (columns, rows) = (found.cell[0].ints(), found.cell[1].ints());
    for lane in set_bits(found.hits.signs().into()) {
        let Line { from: before, to: position } = steps[lane];
        let flags = map.flags(columns[lane], rows[lane]);
        results[indices[lane]] = Some(LineHit { flags, position, before });
    }
    set_bits(unsettled(found.hits | found.misses)).fold(0, |set, lane| set | 1 << indices[lane])
}
