//! The pictures in the docs. Each shows what the library really does.

use tilehit::ddnet::{Layers, ids};
use tilehit::sweep::Response;
use tilehit::{Aabb, Cell, Filter, Grid, Tile, Vec2};
use tilehit_characters::replay::Replay;
use tilehit_levels::Level;
use tilehit_studio::draw::actors::Trail;
use tilehit_studio::draw::{Figure, Ink, Picture, marks, side_by_side};
use tilehit_studio::game::map_of;

use crate::Result;

fn level(rows: &[&str]) -> Result<Level> {
    Ok(Level::from_bytes(format!("; tile-size 16\n{}", rows.join("\n")).as_bytes())?)
}

fn played<'a>(level: &'a Level, title: &str, replay: &str) -> Result<Picture<'a>> {
    let replay: Replay = replay.parse()?;
    let mut playback = replay.play(map_of(level, replay.rules())?)?;
    let mut trail = Trail::default();
    while playback.step().is_some_and(|simulation| trail.record(simulation)) {}
    Ok(Picture {
        marks: trail.finish(playback.simulation()),
        scale: Some(3.0),
        ..Picture::new(level, title)
    })
}

/// The same walk down and to the right, with each collider and two responses.
pub fn walkers() -> Result<Vec<u8>> {
    let room = level(&["....###", "....###", "....###", "....###", "....###", "#######"])?;
    let panel = |(title, collider, response)| {
        let replay = format!(
            "spawn 28 4 walker\ntune 0 walker.collider {collider}\ntune 0 walker.response {response}\ninput 1 0 1 0 0 0 0 1\nend 120"
        );
        Ok(Picture { has_legend: false, ..played(&room, title, &replay)? })
    };
    let panels = [
        ("point, refuse: sinks in and sticks", "point", "refuse"),
        ("box, refuse: still sticks", "box", "refuse"),
        ("point, slide: still sinks in", "point", "slide"),
        ("box, slide: right", "box", "slide"),
    ];
    Ok(side_by_side(&panels.into_iter().map(panel).collect::<Result<Vec<_>>>()?, 2))
}

pub fn platformer() -> Result<Vec<u8>> {
    let hills = level(&[
        "......................",
        "......................",
        "......................",
        "......................",
        "......................",
        "..../#\\.....===.......",
        ".../###\\..............",
        "###########xxxxxxxxxx#",
    ])?;
    let replay = "spawn 12 105 platformer\nplatform 0 300 100 48 6 0 -0.2 0 one-way\ninput 1 0 1 0 0 0 0\ninput 58 0 1 1 0 0 0\n\
        input 85 0 1 0 0 0 0\ninput 92 0 1 1 0 0 0\ninput 96 0 1 0 0 0 0\ninput 116 0 0 0 0 0 0\nend 230";
    Ok(played(
        &hills,
        "Over a hill, a held jump to a ledge, and a short one to a rising lift",
        replay,
    )?
    .to_png())
}

pub fn outlines() -> Result<Vec<u8>> {
    let drawn = level(&[
        "; shape a solid floor 0 1/2",
        "; shape b solid floor 1/2 1/1",
        "; shape ^ death polygon 0,16 4,10 8,15 12,10 16,16",
        "; outline solid polygon 80,80 112,76 144,96 80,96",
        "; outline one-way line 205,72 260,60 300,64",
        "......................",
        "......................",
        "......................",
        "......................",
        "......................",
        "..ab#.......^^^.......",
        "######################",
    ])?;
    let replay = "spawn 12 89 platformer\ninput 1 0 1 0 0 0 0\ninput 69 0 1 1 0 0 0\nend 112";
    Ok(played(&drawn, "Two shaped tiles, a polygon, low spikes and a one-way line", replay)?
        .to_png())
}

/// One move under each response.
pub fn responses() -> Result<Vec<u8>> {
    let room = level(&["........", "........", "........", "........", "########", "########"])?;
    let start = Aabb::new([14.0, 12.0], [12.0, 14.0]);
    let panel = |(title, response)| {
        let moved = room.grid.sweep(start, [100.0, 74.0], response, Filter::default());
        let mut picture =
            Picture { scale: Some(2.5), has_legend: false, ..Picture::new(&room, title) };
        let stops: Vec<_> = [start.center]
            .into_iter()
            .chain(moved.contacts().map(|contact| contact.position))
            .chain([moved.position])
            .collect();
        picture
            .marks
            .extend(stops.windows(2).map(|leg| Ink::PATH.mark(Figure::Line([leg[0], leg[1]]))));
        picture
            .marks
            .extend(stops.iter().map(|&stop| Ink::BOX.mark(Figure::Frame(start.at(stop)))));
        picture.marks.extend(moved.contacts().flat_map(|contact| marks::contact(contact, 22.0)));
        picture
    };
    let responses = [
        ("Slide", Response::Slide),
        ("Stop", Response::Stop),
        ("Bounce(1.0)", Response::Bounce(1.0)),
        ("PassThrough", Response::PassThrough),
    ];
    Ok(side_by_side(&responses.map(panel), 2))
}

/// A move across one block, with the cells that the box sweeps over and the wall that it meets.
pub fn block() -> Result<Vec<u8>> {
    let walls = level(&[
        "......##", "........", "........", "#.......", "#.....#.", "......#.", "......#.",
        "##....##",
    ])?;
    let start = Aabb::new([9.0, 9.0], [12.0, 14.0]);
    let delta = Vec2::new(108.0, 84.0);
    let layout = *walls.grid.layout();
    let all_tagged = Grid::from_fn(layout, |_| Tile::DEATH)?;
    let flight = all_tagged.slide(start, delta, Filter::default());
    let swept: Vec<_> = all_tagged.tiles_crossed(&flight).map(|crossed| crossed.cell).collect();
    let shared = swept.iter().copied().filter(|&cell| walls.grid.tile(cell) == Tile::SOLID);
    let contact = walls.grid.cast_box(start, delta, Filter::default()).ok_or("it meets no wall")?;

    let panel = |title, cells: Vec<Cell>, end: Vec2| {
        let frame = |cell| Ink::OCCUPIED.mark(Figure::Frame(layout.cell_bounds(cell)));
        let mut marks: Vec<_> = cells.into_iter().map(frame).collect();
        marks.push(Ink::PATH.mark(Figure::Line([start.center, end])));
        marks.extend([start, start.at(end)].map(|aabb| Ink::BOX.mark(Figure::Frame(aabb))));
        Picture { marks, scale: Some(2.35), has_legend: false, ..Picture::new(&walls, title) }
    };
    let panels = [
        panel("The walls, and the move that is asked for", Vec::new(), flight.position),
        panel("The tiles that the box sweeps over", swept.clone(), flight.position),
        panel("Those in both: the first column stops it", shared.collect(), contact.position),
    ];
    Ok(side_by_side(&panels, 3))
}

pub fn drift(cellar: &[u8]) -> Result<Vec<u8>> {
    let level = Level::from_bytes(cellar)?;
    let mut picture =
        Picture { scale: Some(2.0), ..Picture::new(&level, "tilehit check cellar -o drift.png") };
    picture
        .marks
        .extend(level.check().iter().filter_map(|finding| marks::finding(&level, finding)));
    Ok(picture.to_png())
}

pub fn ddnet() -> Result<Vec<u8>> {
    let rows = [
        "##########################",
        "#..........#.e...o....D..#",
        "#........t.#.....o....d..#",
        "#.s......t.#.....o.......#",
        "#.s......t.#.....o.......#",
        "#.s.^.***t.#.....o......f#",
        "##########################",
    ];
    let walls = rows.map(|row| row.replace(|letter| letter != '#', "."));
    let mut level = Level::from_bytes(walls.join("\n").as_bytes())?;
    let mut layers = Layers::new(level.grid.size())?;
    for cell in level.grid.layout().cells() {
        layers.edit(cell, |tiles| {
            match rows[cell.row as usize].as_bytes()[cell.column as usize] {
                b's' => tiles.game = ids::START,
                b'f' => tiles.game = ids::FINISH,
                b'*' => tiles.game = ids::FREEZE,
                b'^' => {
                    (tiles.speedup, tiles.speedup_force, tiles.speedup_angle) =
                        (ids::speedup::NEW, 4, -70)
                }
                b't' => (tiles.tele, tiles.tele_number) = (ids::tele::ENTRY, 1),
                b'e' => (tiles.tele, tiles.tele_number) = (ids::tele::EXIT, 1),
                b'o' => (tiles.switch, tiles.switch_number) = (ids::switch::OFF, 1),
                b'D' => (tiles.switch, tiles.switch_number) = (ids::DOOR_HUB, 1),
                b'd' => (tiles.switch, tiles.switch_number) = (ids::LONG_ARM, 1),
                _ => {}
            }
        })?;
    }
    level.ddnet = Some(layers);
    let replay = "rules ddnet\nspawn 48 176\ninput 1 0 1 0 0 0 0\ninput 36 0 0 0 0 0 0\ninput 62 0 1 0 0 0 0\nend 130";
    let mut picture = played(
        &level,
        "Over the freeze, through the teleporter, and a switch opens the door",
        replay,
    )?;
    picture.marks.splice(..0, Picture::new(&level, "").marks);
    Ok(Picture { scale: Some(1.0), ..picture }.to_png())
}
