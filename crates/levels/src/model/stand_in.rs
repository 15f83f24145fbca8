//! The tile that is most like some outlines.

use tilehit::{Outline, Shape, Tile, Vec2};

/// A tile is compared with a slope at this many points a side.
const SAMPLES: u8 = 16;
/// A slope is chosen if it is wrong at fewer than one point in this many. Any other shape is safer
/// as a whole wall.
const MAX_MISFIT: usize = 6;

/// The tile that stands in for the outlines on a tile of this size, in code that knows only tiles.
pub(crate) fn stand_in(outlines: &[Outline], size: Vec2) -> Tile {
    let united = outlines.iter().fold(Tile::EMPTY, |all, outline| all.union(outline.kind()));
    if united.shape() != Shape::Full {
        return united;
    }
    // Off the middle of each square, so that no sample is on a diagonal.
    let place = |index: u8, shift: f32| (f32::from(index) + shift) / f32::from(SAMPLES);
    let places = (0..SAMPLES)
        .flat_map(|row| (0..SAMPLES).map(move |column| [place(column, 0.4), place(row, 0.55)]));
    let is_drawn = |[x, y]: [f32; 2]| {
        let mut solid = outlines.iter().filter(|outline| outline.kind().shape() == Shape::Full);
        solid.any(|outline| contains(outline, Vec2::new(x * size.x, y * size.y)))
    };
    let samples: Vec<_> = places.map(|place| (place, is_drawn(place))).collect();

    let misfits = |[right, bottom]: [bool; 2]| {
        let from_corner = |part: f32, far: bool| if far { 1.0 - part } else { part };
        let is_in_slope = |[x, y]: [f32; 2]| from_corner(x, right) + from_corner(y, bottom) < 1.0;
        samples.iter().filter(|&&(place, is_drawn)| is_in_slope(place) != is_drawn).count()
    };
    let corners = [[true, true], [false, true], [true, false], [false, false]];
    match corners.into_iter().min_by_key(|&corner| misfits(corner)) {
        Some(corner @ [right, bottom]) if misfits(corner) * MAX_MISFIT < samples.len() => {
            united.with_shape(Shape::slope(right, bottom))
        }
        _ => united,
    }
}

/// Whether a point is inside an outline, which it is if a ray to its right crosses an odd number of
/// edges.
fn contains(outline: &Outline, point: Vec2) -> bool {
    let edges = outline.corners().zip(outline.corners().cycle().skip(1));
    let crosses = |(a, b): &(Vec2, Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    outline.has_inside() && edges.filter(crosses).count() % 2 == 1
}
