//! The meadow's tiles.

pub(super) const TILE: i32 = 16;
pub(super) const COLUMNS: i32 = 7;

/// Each tile's letter, class and polygon, in the order of the sheet.
pub(super) const TILES: [(char, &str, &str); 28] = [
    ('G', "solid", ""),
    ('/', "solid", "0,16 16,0 16,16"),
    ('\\', "solid", "0,0 16,16 0,16"),
    ('a', "solid", "0,16 16,8 16,16"),
    ('b', "solid", "0,8 16,0 16,16 0,16"),
    ('c', "solid", "0,0 16,8 16,16 0,16"),
    ('d', "solid", "0,8 16,16 0,16"),
    ('#', "solid", ""),
    ('=', "one-way", ""),
    ('H', "ladder", ""),
    ('x', "spikes", "0,8 16,8 16,16 0,16"),
    ('~', "water", ""),
    ('<', "", ""),
    ('>', "", ""),
    ('(', "", ""),
    ('-', "", ""),
    (')', "", ""),
    ('f', "", ""),
    ('t', "", ""),
    ('[', "", ""),
    (']', "", ""),
    ('0', "", ""),
    ('1', "", ""),
    ('2', "", ""),
    ('3', "", ""),
    ('4', "", ""),
    ('!', "", ""),
    ('?', "", ""),
];

type Color = [u8; 3];

/// A few values that look random.
fn speckle(x: i32, y: i32) -> i32 {
    (x * 73 + y * 151 + x * y * 37 + x * x * 11) % 23
}

/// `depth` is in pixels below the grass's top.
fn ground(x: i32, y: i32, depth: i32) -> Option<Color> {
    Some(match depth {
        ..0 => return None,
        0 => [170, 230, 90],
        _ if depth < 3 + speckle(x, 0) % 2 => [96, 190, 72],
        _ if depth < 4 + speckle(x, 0) % 2 => [58, 132, 66],
        _ if speckle(x, y) == 0 => [176, 126, 84],
        _ if speckle(x / 2, y / 2) == 5 => [112, 72, 54],
        _ => [140, 94, 64],
    })
}

/// For a point of a crown of two tiles by two.
fn crown(x: i32, y: i32) -> Option<Color> {
    let from = |middle: [i32; 2]| (x - middle[0]).pow(2) + (y - middle[1]).pow(2);
    let color = match from([11, 11]) + speckle(x, y) * 4 {
        _ if speckle(x / 2, y / 2) == 3 && x % 2 == 0 => [240, 110, 110],
        ..90 => [120, 206, 96],
        90..260 => [70, 168, 86],
        _ => [44, 124, 80],
    };
    (from([16, 17]) + speckle(x, y) < 225).then_some(color)
}

fn cloud(x: i32, y: i32, from_end: i32) -> Option<Color> {
    let top = 3 + (x - 8).pow(2) / 20;
    let is_inside =
        y >= top && y < 14 && (from_end > 6 || (7 - from_end).pow(2) + (y - 9).pow(2) < 34);
    is_inside.then_some(if y > 11 { [218, 234, 250] } else { [252, 253, 255] })
}

fn pixel(letter: char, x: i32, y: i32) -> Option<Color> {
    let only = |is_there: bool, color: Color| is_there.then_some(color);
    match letter {
        'G' => ground(x, y, y),
        '#' => ground(x, y, TILE),
        '/' => ground(x, y, y - (15 - x)),
        '\\' => ground(x, y, y - x),
        'a' => ground(x, y, y - (15 - x / 2)),
        'b' => ground(x, y, y - (7 - x / 2)),
        'c' => ground(x, y, y - x / 2),
        'd' => ground(x, y, y - (8 + x / 2)),
        '=' => only(y < 5, if y == 4 || x == 15 { [126, 80, 48] } else { [214, 160, 92] }),
        'H' => {
            only([2, 3, 12, 13].contains(&x) || (2..14).contains(&x) && y % 4 == 1, [164, 108, 60])
        }
        'x' => only(
            y >= 8 && (2 * (x % 8) - 7).abs() <= y - 7,
            if x % 8 < 4 { [236, 240, 248] } else { [150, 158, 184] },
        ),
        '~' => Some(if (y + x / 4 % 2) % 8 == 0 { [130, 206, 246] } else { [62, 146, 222] }),
        '<' => crown(x, y),
        '>' => crown(x + TILE, y),
        '[' => crown(x, y + TILE).or(only(x > 12, [122, 80, 54])),
        ']' => crown(x + TILE, y + TILE),
        '!' => only(x > 12 - y / 13, [122, 80, 54]),
        '(' => cloud(x, y, x),
        '-' => cloud(x, y, TILE),
        ')' => cloud(x, y, 15 - x),
        'f' => only(
            (x - 8).abs() + (y - 8).abs() < 3,
            if (x, y) == (8, 8) { [255, 224, 80] } else { [250, 110, 160] },
        )
        .or(only(x == 8 && y > 8, [58, 132, 66])),
        't' => only(x % 3 == 1 && y > 10 + speckle(x, 1) % 4, [96, 190, 72]),
        '0'..='4' => {
            let down = (letter as u8 - b'0') * 14;
            Some([104 + down + down / 2, 176 + down, 240 + down / 5])
        }
        _ => Some(if x % 15 == 0 || y % 15 == 0 { [96, 102, 126] } else { [150, 158, 180] }),
    }
}

/// The sheet, as a PNG file.
pub fn picture() -> crate::Result<Vec<u8>> {
    let (width, height) = (COLUMNS * TILE, TILES.len() as i32 / COLUMNS * TILE);
    let color = |index: i32| {
        let (x, y) = (index % width, index / width);
        let (letter, ..) = TILES[(y / TILE * COLUMNS + x / TILE) as usize];
        pixel(letter, x % TILE, y % TILE)
            .map_or([0; 4], |[red, green, blue]| [red, green, blue, 255])
    };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()?
        .write_image_data(&(0..width * height).flat_map(color).collect::<Vec<_>>())?;
    Ok(file)
}
