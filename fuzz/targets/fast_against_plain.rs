#![no_main]

use tilehit::classic::{Body, MovedBox, Rules};
use tilehit::internal::plain;
use tilehit::{Aabb, Grid, Layout, Tile, Vec2};

libfuzzer_sys::fuzz_target!(|input: ([f32; 7], [[u16; 16]; 2], bool)| {
    let ([x, y, dx, dy, width, height, elasticity], [solid, deadly], is_new) = input;
    let tile = |tilehit::Cell { column, row }| match [solid, deadly]
        .map(|rows| rows[row as usize] >> column & 1)
    {
        [1, _] => Tile::SOLID,
        [_, 1] => Tile::DEATH,
        _ => Tile::EMPTY,
    };
    let grid = Grid::from_fn(Layout::new([16, 16], [32.0; 2], [0.0; 2]).unwrap(), tile).unwrap();
    let map = grid.classic(if is_new { Rules::V07 } else { Rules::V06 }).unwrap();
    let (aabb, delta) = (Aabb::new([x, y], [width, height]), Vec2::new(dx, dy));
    let (hit, moved) = (
        map.intersect_line(aabb.center, aabb.center + delta),
        map.move_box(aabb, delta, elasticity),
    );
    // The plain code trusts its input, and takes its time over a long move.
    if moved.refused || delta.length() > 3000.0 || aabb.center.length() > 4e6 {
        return;
    }
    let mut batch = [MovedBox::default(); 8];
    map.move_boxes(&[Body::new(aabb.center, delta); 8], aabb.size, elasticity, &mut batch).unwrap();
    let want = plain::move_box(&map, aabb, delta, elasticity);
    // Debug text tells the two zeros apart.
    assert_eq!(format!("{:?}", [moved, batch[3]]), format!("{:?}", [want; 2]));
    assert_eq!(
        format!("{hit:?}"),
        format!("{:?}", plain::intersect_line(&map, aabb.center, aabb.center + delta))
    );
});
