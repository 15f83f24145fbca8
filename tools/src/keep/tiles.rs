//! The tiles, which carry their own collision.

use super::TILE;

/// Each tile's letter, and its custom data, in the order of their ids.
pub(super) const LETTERS: [(char, &str); 10] = [
    ('#', "solid"),
    ('a', "shape=floor 0 8"),
    ('b', "shape=floor 8 16"),
    ('c', "shape=floor 16 8"),
    ('d', "shape=floor 8 0"),
    ('=', "one-way"),
    ('H', "ladder"),
    ('x', "spikes\nshape=rect 0 8 16 8"),
    ('~', "water"),
    ('.', ""),
];

fn pixel(letter: char, x: i32, y: i32) -> [u8; 4] {
    let grain = ((x * 7 + y * 13 + x * y) % 5) as u8 * 2;
    let shade = |[red, green, blue]: [u8; 3]| [red + grain, green + grain, blue + grain, 255];
    let is_mortar = y % 8 == 7 || (x + y / 8 * 8) % 16 == 0;
    // Twice the height of the floor in the middle of this column.
    let floor = match letter {
        '#' => 2 * TILE,
        'a' => x + 1,
        'b' => TILE + x + 1,
        'c' => 2 * TILE - x,
        'd' => TILE - x,
        _ => 0,
    };
    match letter {
        _ if 2 * (TILE - y) <= floor => {
            shade(if is_mortar { [74, 80, 104] } else { [118, 126, 152] })
        }
        '=' if y < 4 => shade(if y == 3 { [110, 72, 40] } else { [176, 122, 66] }),
        'H' if [2, 3, 12, 13].contains(&x) || (2..14).contains(&x) && y % 4 == 1 => {
            shade([190, 140, 80])
        }
        'x' if y >= 8 && (2 * (x % 8) - 7).abs() <= y - 7 => shade([214, 92, 92]),
        '~' => shade(if y == 0 { [130, 190, 235] } else { [48, 102, 168] }),
        _ => shade(if is_mortar { [27, 29, 43] } else { [33, 36, 53] }),
    }
}

/// All of them in a row, as a PNG file.
pub fn picture() -> crate::Result<Vec<u8>> {
    let width = TILE * LETTERS.len() as i32;
    let row = |y| (0..width).flat_map(move |x| pixel(LETTERS[(x / TILE) as usize].0, x % TILE, y));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, TILE as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&(0..TILE).flat_map(row).collect::<Vec<_>>())?;
    Ok(file)
}
