//! The recorded answers in `conformance/`, asked of the core alone, so that every platform that
//! runs its tests runs them too.

use std::fs;
use std::path::Path;

use tilehit::classic::{Classic, Rules};
use tilehit::sweep::Contact;
use tilehit::{Aabb, Filter, Grid, Layout, Outside, Vec2};

use crate::support;

#[test]
fn the_classic_solver_gives_the_bits_of_teeworlds() {
    assert!(check_folder("classic") > 1000);
}

#[test]
fn the_swept_solver_gives_the_exact_answers() {
    assert!(check_folder("sweep") > 1000);
}

/// Returns the number of cases. Weapons are the characters' business.
fn check_folder(name: &str) -> usize {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance").join(name);
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_ours = |name: &str| name.ends_with(".cases") && !name.contains("weapons.cases");
    paths.filter(|path| is_ours(path.to_str().unwrap())).map(|path| check_file(&path)).sum()
}

fn check_file(path: &Path) -> usize {
    let text = fs::read_to_string(path).unwrap();
    let header = |key: &str| text.lines().find_map(|line| line.strip_prefix(key));
    let level = fs::read_to_string(path.with_file_name(header("level ").unwrap())).unwrap();
    let mut grid = grid(&level, header("tile-size ").unwrap_or("32x32"));
    grid.set_outside(header("outside ").map_or(Outside::Clamp, |name| name.parse().unwrap()));
    let rules: Option<Rules> = header("rules ").map(|name| name.parse().unwrap());
    let tolerance: Option<f32> = header("tolerance ").map(|number| number.parse().unwrap());

    let cases: Vec<_> = text.lines().filter_map(|line| line.split_once(" => ")).collect();
    for &(query, recorded) in &cases {
        let name = query.split(' ').next().unwrap();
        let got = match rules {
            Some(rules) => ask_classic(&grid.classic(rules).unwrap(), name, &numbers(query)),
            None => ask_swept(&grid, name, &numbers(query)),
        };
        let want = numbers(recorded);
        let is_same = |(want, got): (&f32, &f32)| match tolerance {
            Some(tolerance) => (want - got).abs() <= tolerance,
            None => want.to_bits() == got.to_bits(),
        };
        let is_whole = if recorded.ends_with("...") {
            got.len() >= want.len()
        } else {
            got.len() == want.len()
        };
        assert!(
            is_whole && want.iter().zip(&got).all(is_same),
            "{path:?}: {query} gives {got:?}, not {recorded}"
        );
    }
    cases.len()
}

fn grid(level: &str, tile_size: &str) -> Grid {
    let tiles = support::tiles(&level.lines().collect::<Vec<_>>().join("|"));
    let (width, height) = tile_size.split_once('x').unwrap();
    let tile_size = [width, height].map(|side| side.parse().unwrap());
    let size = [tiles[0].len() as u32, tiles.len() as u32];
    let layout = Layout::new(size, tile_size, [0.0; 2]).unwrap();
    Grid::from_fn(layout, |cell| tiles[cell.row as usize][cell.column as usize]).unwrap()
}

/// The numbers among the words. A miss has none.
fn numbers(words: &str) -> Vec<f32> {
    words.split(' ').filter_map(|word| word.parse().ok()).collect()
}

fn flatten<const N: usize>(vectors: [Vec2; N]) -> Vec<f32> {
    vectors.into_iter().flat_map(Vec2::to_array).collect()
}

fn ask_classic(map: &Classic, name: &str, numbers: &[f32]) -> Vec<f32> {
    match (name, numbers) {
        ("point", &[x, y]) => vec![map.collision_at([x, y]).bits().into()],
        ("box", &[x, y, width, height]) => {
            vec![map.test_box(Aabb::new([x, y], [width, height])).into()]
        }
        ("line", &[x, y, to_x, to_y]) => match map.intersect_line([x, y], [to_x, to_y]) {
            Some(hit) => {
                [vec![hit.flags.bits().into()], flatten([hit.position, hit.before])].concat()
            }
            None => vec![0.0, to_x, to_y, to_x, to_y],
        },
        ("move-point", &[x, y, dx, dy, elasticity]) => {
            let moved = map.move_point([x, y], [dx, dy], elasticity);
            [flatten([moved.position, moved.velocity]), vec![moved.bounces as f32]].concat()
        }
        ("move-box", &[x, y, dx, dy, width, height, elasticity]) => {
            let moved = map.move_box(Aabb::new([x, y], [width, height]), [dx, dy], elasticity);
            let mut answer = flatten([moved.position, moved.velocity]);
            answer.extend((map.rules() == Rules::V07).then_some(f32::from(moved.death)));
            answer
        }
        _ => panic!("no classic query {name} {numbers:?}"),
    }
}

fn ask_swept(grid: &Grid, name: &str, numbers: &[f32]) -> Vec<f32> {
    let filter = Filter::default();
    let hit = |contact: Contact| {
        let cell = Vec2::new(contact.cell.column as f32, contact.cell.row as f32);
        flatten([contact.position, contact.normal, cell])
    };
    match (name, numbers) {
        ("overlap", &[x, y, width, height]) => {
            vec![grid.overlaps(Aabb::new([x, y], [width, height]), filter).into()]
        }
        ("ray", &[x, y, to_x, to_y]) => {
            grid.cast_ray([x, y], [to_x - x, to_y - y], filter).map_or(vec![], hit)
        }
        ("cast", &[x, y, width, height, dx, dy]) => {
            grid.cast_box(Aabb::new([x, y], [width, height]), [dx, dy], filter).map_or(vec![], hit)
        }
        ("slide", &[x, y, width, height, dx, dy]) => {
            flatten([grid.slide(Aabb::new([x, y], [width, height]), [dx, dy], filter).position])
        }
        _ => panic!("no swept query {name} {numbers:?}"),
    }
}
