//! The Aseprite sample: a cellar seen from above, with a collision layer that has drifted twice.

use crate::aseprite::Sprite;

const MAP: [&str; 15] = [
    "########################",
    "#====##==========#=====#",
    "#....##..........#.b.b.#",
    "#.b..==..,.......#.....#",
    "#.........rrrr...=..,..#",
    "#..,......rrrr.........#",
    "#....##...rrrr...#.....#",
    "###.###......,...###.###",
    "#==.==#..b.......#==.==#",
    "#.....#......##..#.....#",
    "#.ww..=......==..=..bb.#",
    "#.www....,.............#",
    "#..ww.#..........#..,..#",
    "#,....#.......b..#.....#",
    "########################",
];
/// The tiles, in the order of their ids.
const TILES: &str = ".,#=bwr";
/// A wall whose collision was forgotten, and collision left behind by a barrel that was moved.
const MISTAKES: [(usize, usize); 2] = [(17, 3), (11, 12)];

fn pixel(tile: i32, x: i32, y: i32) -> [u8; 4] {
    let grain = ((x * 7 + y * 13 + x * y) % 5) as u8 * 3;
    let shade = |[red, green, blue]: [u8; 3]| [red + grain, green + grain, blue + grain, 255];
    let floor = shade(if x == 0 || y == 0 { [70, 62, 58] } else { [96, 86, 76] });
    let from_middle = (2 * x - 15).pow(2) + (2 * y - 15).pow(2);
    match tile {
        2 if (x - y).abs() < 1 && (4..12).contains(&x) || x + y == 17 && (8..13).contains(&x) => {
            shade([58, 52, 50])
        }
        3 => shade(if x % 8 == 0 || y % 8 == 0 { [118, 126, 146] } else { [146, 154, 172] }),
        4 => {
            shade(if y % 4 == 3 || (x + y / 4 * 4) % 8 == 0 { [48, 52, 70] } else { [92, 98, 124] })
        }
        5 if from_middle < 130 => shade(if x % 4 == 1 { [130, 80, 36] } else { [176, 116, 56] }),
        5 if from_middle < 200 => shade([56, 42, 36]),
        6 => shade(if (y + x / 3 % 2) % 6 == 0 { [110, 170, 215] } else { [44, 98, 160] }),
        7 => shade(if (x - 8).abs() + (y - 8).abs() == 6 { [215, 170, 90] } else { [140, 44, 52] }),
        _ => floor,
    }
}

pub fn file() -> Vec<u8> {
    let cells = || {
        MAP.iter().enumerate().flat_map(|(row, line)| {
            line.chars().enumerate().map(move |(column, tile)| ((column, row), tile))
        })
    };
    let art: Vec<_> =
        cells().map(|(_, tile)| TILES.find(tile).map_or(0, |index| index as u32 + 1)).collect();
    let collision: Vec<_> = cells()
        .map(|(cell, tile)| u32::from("#=bw".contains(tile) != MISTAKES.contains(&cell)))
        .collect();
    let columns = MAP[0].len() as i32;
    let mut sprite = Sprite::default();
    // A palette of one black colour. The format needs none here, but the asefile crate refuses a
    // tileset's user data unless a palette comes before it.
    sprite.chunk(0x0004, &[vec![1, 0, 0, 1, 0, 0, 0]]);
    sprite.tileset(0, "cellar", [16, 16], &[""; TILES.len()], pixel).tileset(
        1,
        "marker",
        [16, 16],
        &[""],
        |_, _, _| [255, 0, 200, 255],
    );
    sprite.layer("Map", 0, 255).cel([0, 0], columns, &art).layer("Collision", 1, 110).cel(
        [0, 0],
        columns,
        &collision,
    );
    sprite.slice("Spawn", [176, 128, 16, 16]).finish([columns * 16, MAP.len() as i32 * 16])
}
