//! The random numbers and the noise of a cell. They must equal LDtk's to the bit, and LDtk runs on
//! JavaScript, which multiplies as `f64` and cuts a number to 32 bits before it works on its bits.

use tilehit::Cell;

use super::gradients::GRADIENTS;

/// The noise repeats after this many of its own squares.
const PERIOD: i64 = 50;
/// The length of a gradient.
const STEEPNESS: f64 = 2.12;

/// A number from 0 up to, but not including, `end`. It is 0 if there is no such number.
pub(super) fn below(end: i64, seed: i64, cell: Cell) -> i64 {
    let place = i64::from(cell.column) * 374_761_393 + i64::from(cell.row) * 668_265_263;
    let first = seed.wrapping_add(place) as i32;
    // The product needs more than 53 bits, so its lowest ones are rounded away.
    let second = (f64::from(first ^ (first >> 13)) * 1_274_126_177.0) as i64 as i32;
    i64::from(second ^ (second >> 16)).checked_rem(end).unwrap_or(0)
}

/// Perlin noise that confines a rule to patches of the level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    pub(crate) seed: i64,
    pub(crate) scale: f64,
    pub(crate) octaves: u8,
}

impl Noise {
    /// Whether a cell lies in one of the patches.
    pub(super) fn covers(self, layer_seed: i64, cell: Cell) -> bool {
        let seed = layer_seed.wrapping_add(self.seed);
        let mut point = [cell.column, cell.row].map(|index| f64::from(index) * self.scale);
        let (mut height, mut weight) = (0.0, 1.0);
        for octave in 0..self.octaves {
            height += height_at(point, seed.wrapping_add(octave.into())) * weight;
            weight /= 2.0;
            point = point.map(|coordinate| coordinate * 2.0);
        }
        height >= 0.0
    }
}

/// One octave: the slopes of the four corners around a point, blended.
fn height_at([x, y]: [f64; 2], seed: i64) -> f64 {
    let (left, top) = (i64::from(x as i32), i64::from(y as i32));
    let from_corner = |column: i64, row: i64| {
        let place = column % PERIOD * 1619 + row % PERIOD * 31337;
        let hash = seed.wrapping_mul(1013).wrapping_add(place);
        let [along_x, along_y] = GRADIENTS[usize::from((hash ^ (hash >> 8)) as u8)];
        along_x * STEEPNESS * (x - column as f64) + along_y * STEEPNESS * (y - row as f64)
    };
    let along_row =
        |row| blend(from_corner(left, row), from_corner(left + 1, row), x - left as f64);
    blend(along_row(top), along_row(top + 1), y - top as f64)
}

/// Goes from one height to another along Perlin's curve of the fifth degree.
fn blend(from: f64, to: f64, share: f64) -> f64 {
    let square = share * share;
    from + square * share * (6.0 * square - 15.0 * share + 10.0) * (to - from)
}
