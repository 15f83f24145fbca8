//! Random grids with sizes that aren't round, and boxes that walk about in them.

use fastrand::Rng;
use tilehit::{Aabb, Filter, Grid, Layout, Outline, Outside, Tile, Vec2};

use super::{between, cases, pick};

/// A way to make a grid.
pub type Grids = fn(&mut Rng) -> Grid;

pub fn random_grid(rng: &mut Rng) -> Grid {
    let odd = [between(rng, 0.3, 40.0), between(rng, 0.3, 40.0)];
    let tile_size = pick(rng, &[[16.0; 2], [1.0; 2], odd, odd]);
    let out = pick(rng, &[0.0, 300.0, 100_000.0]);
    let origin = [between(rng, -out, out), between(rng, -out, out)];
    let kinds = super::tiles("###=x/\\7F").concat();
    let density = between(rng, 0.05, 0.35);
    let layout = Layout::new([14, 14], tile_size, origin).unwrap();
    let mut grid =
        Grid::from_fn(
            layout,
            |_| if rng.f32() < density { pick(rng, &kinds) } else { Tile::EMPTY },
        )
        .unwrap();
    grid.set_outside(pick(rng, &[Outside::Solid, Outside::Solid, Outside::Empty, Outside::Clamp]));
    grid
}

/// Fewer tiles, and among them stars, splinters, rectangles and lines, some of them one-way.
pub fn outlined_grid(rng: &mut Rng) -> Grid {
    let mut grid = random_grid(rng);
    for cell in grid.layout().cells().filter(|_| rng.u8(..3) > 0).collect::<Vec<_>>() {
        grid.set(cell, Tile::EMPTY).unwrap();
    }
    for _ in 0..rng.usize(1..16) {
        let center = any_box(rng, &grid).center;
        let count = pick(rng, &[2, 3, 3, 4, 5, 7, 12, 30]);
        let mut corners: Vec<_> = (0..count).map(|_| in_tiles(rng, &grid, -2.0, 2.0)).collect();
        corners.sort_by(|a, b| a.y.atan2(a.x).total_cmp(&b.y.atan2(b.x)));
        let corners = corners.into_iter().map(|corner| center + corner);
        let outline = match rng.u8(..6) {
            0 => Outline::rectangle(any_box(rng, &grid)),
            1 | 2 => Outline::line(corners),
            3 => Outline::polygon(corners.rev()),
            _ => Outline::polygon(corners),
        };
        if let Ok(outline) = outline {
            let kind =
                pick(rng, &[Tile::SOLID, Tile::SOLID, Tile::SOLID, Tile::ONE_WAY, Tile::DEATH]);
            grid.add_outline(outline.with_kind(kind)).unwrap();
        }
    }
    grid
}

pub fn in_tiles(rng: &mut Rng, grid: &Grid, low: f32, high: f32) -> Vec2 {
    let round = rng.u32(0..4) == 0;
    let count = |rng: &mut Rng| {
        if round { (between(rng, low, high) * 2.0).ceil() / 2.0 } else { between(rng, low, high) }
    };
    grid.layout().tile_size().to_array().map(|side| side * count(rng)).into()
}

pub fn any_box(rng: &mut Rng, grid: &Grid) -> Aabb {
    Aabb::new(
        grid.layout().origin() + in_tiles(rng, grid, -1.0, 15.0),
        in_tiles(rng, grid, 0.1, 1.7),
    )
}

pub fn clear_box(rng: &mut Rng, grid: &Grid) -> Aabb {
    std::iter::repeat_with(|| any_box(rng, grid))
        .find(|&aabb| !grid.overlaps(aabb, Filter::default()))
        .unwrap()
}

pub fn any_move(rng: &mut Rng, grid: &Grid) -> Vec2 {
    let most = pick(rng, &[0.001, 0.2, 1.0, 6.0]);
    let delta = in_tiles(rng, grid, -most, most);
    pick(rng, &[delta, delta, delta, Vec2::new(delta.x, 0.0), Vec2::new(0.0, delta.y)])
}

/// Calls `check` for a long walk of one box on each of many grids. It returns the next centre.
pub fn walk(
    grids: Grids,
    seed: u64,
    usual: u64,
    length: u64,
    mut check: impl FnMut(&mut Rng, &Grid, Aabb, Vec2) -> Vec2,
) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..cases(usual) / length {
        let grid = grids(&mut rng);
        let mut aabb = clear_box(&mut rng, &grid);
        for _ in 0..length {
            let delta = any_move(&mut rng, &grid);
            aabb.center = check(&mut rng, &grid, aabb, delta);
            if (aabb.center - grid.layout().bounds().center).length()
                > grid.layout().bounds().size.length()
            {
                aabb = clear_box(&mut rng, &grid);
            }
        }
    }
}
