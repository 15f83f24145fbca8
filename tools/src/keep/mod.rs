//! The world of the example game: an LDtk project, and its tileset's picture.

mod ldtk;
mod tiles;

pub use ldtk::project;
pub use tiles::picture;

const TILE: i32 = 16;
const ROOM_SIZE: [i32; 2] = [24, 14];

struct Room {
    name: &'static str,
    /// In rooms.
    place: [i32; 2],
    /// Tiles as in [`tiles::LETTERS`], and entities as in [`CLASSES`].
    rows: [&'static str; ROOM_SIZE[1] as usize],
}

/// A kind of entity. It stands on the bottom of its cell.
struct Class {
    letter: char,
    name: &'static str,
    size: [i32; 2],
    color: &'static str,
    /// Its speed, and the cell that it goes to and back from.
    route: Option<(f32, [i32; 2])>,
}

const CLASSES: [Class; 7] = [
    Class { letter: 'P', name: "Player", size: [12, 14], color: "#6EDC96", route: None },
    Class { letter: 'C', name: "Crate", size: [16, 16], color: "#B47D46", route: None },
    Class {
        letter: 'G',
        name: "Guard",
        size: [12, 16],
        color: "#E65050",
        route: Some((0.75, [9, 11])),
    },
    Class { letter: 'K', name: "Key", size: [8, 8], color: "#F5CD46", route: None },
    Class { letter: 'D', name: "Door", size: [16, 48], color: "#F5CD46", route: None },
    Class {
        letter: 'L',
        name: "Lift",
        size: [48, 16],
        color: "#AA96E6",
        route: Some((1.0, [17, 7])),
    },
    Class { letter: 'X', name: "Exit", size: [16, 32], color: "#78D2FF", route: None },
];

const ROOMS: [Room; 4] = [
    Room {
        name: "Gate",
        place: [0, 0],
        rows: [
            "########################",
            "#......................#",
            "#......................#",
            "#......................#",
            "#......................#",
            "#.......................",
            "#.......................",
            "#.......................",
            "#...................####",
            "#...................####",
            "#......ab#cd........####",
            "#.P..ab#####cd.C.C..####",
            "########################",
            "########################",
        ],
    },
    Room {
        name: "Hall",
        place: [1, 0],
        rows: [
            "##################H#####",
            "#.................H....#",
            "#.................H....#",
            "#.................H....#",
            "#.................H....#",
            "..................H....#",
            "..................H....#",
            "..................H....#",
            "#.................H....#",
            "#.................H.....",
            "#.................H.....",
            "#..............G..H.....",
            "########################",
            "########################",
        ],
    },
    Room {
        name: "Tower",
        place: [1, -1],
        rows: [
            "########################",
            "#......................#",
            "#......................#",
            "#......................#",
            "#......................#",
            "#......................#",
            "#......................#",
            "#......................#",
            "#......................#",
            "#.......K..............#",
            "#......======..........#",
            "#......................#",
            "#~~~#..................#",
            "##################H#####",
        ],
    },
    Room {
        name: "Vault",
        place: [2, 0],
        rows: [
            "########################",
            "###....................#",
            "###....................#",
            "###....................#",
            "###....................#",
            "###....................#",
            "###...................X#",
            "###................#####",
            "###................#####",
            "...................#####",
            "...................#####",
            ".D.................#####",
            "#####.L............#####",
            "#####xxxxxxxxxxxxxx#####",
        ],
    },
];
