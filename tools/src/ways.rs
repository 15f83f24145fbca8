//! The pictures of the page on paths.

use tilehit::{Aabb, Filter};
use tilehit_characters::platformer::Platformer;
use tilehit_levels::Level;
use tilehit_paths::{Flow, Nav, Reach};
use tilehit_studio::draw::{Picture, ways};

use crate::Result;

const HALL: &str = "; tile-size 16x16
; outline solid polygon 250,40 320,28 336,76 276,92
########################
#.......#..............#
#.......#..............#
#..##...#..............#
#..##...#..............#
#.......#..............#
#...........####.......#
#.......#......#....S..#
#.......#......#.......#
########################";

const CAVE: &str = "; tile-size 16x16
; entity 184 72 gem
; entity 344 24 crown
; entity 312 184 key
########################
#...................#..#
#......................#
#....................###
#......................#
#.........====.........#
#......................#
#.S....................#
#######...######.....###
#######xxx######.....###
################.....###
################.....###
########################";

pub fn flow() -> Result<Vec<u8>> {
    let level = Level::from_bytes(HALL.as_bytes())?;
    let (start, mut flow) = (Aabb::new([32.0, 32.0], [12.0; 2]), Flow::new());
    let nav = Nav::new(&level.grid, start.size, Filter::default())?;
    flow.aim(&nav, level.spawns().next().ok_or("the hall has no spawn")?)?;
    let mut marks = ways::flow(&flow, &nav, level.grid.layout());
    marks.extend(ways::path(start, flow.path_from(&nav, start.center)?.corners()));
    Ok(Picture { marks, scale: Some(2.0), ..Picture::new(&level, "A flow") }.to_png())
}

pub fn reach() -> Result<Vec<u8>> {
    let level = Level::from_bytes(CAVE.as_bytes())?;
    let spawn = level.spawns().next().ok_or("the cave has no spawn")?;
    let hero = Platformer::new(spawn, level.grid.layout().tile_size());
    let entities = level.entities.iter().filter(|entity| !entity.kind.is_spawn());
    let targets: Vec<Aabb> = entities.map(|entity| entity.aabb()).collect();
    let reach = Reach::search(&level.grid, &hero, &targets, Reach::MAX_STEPS, |_| {})?;
    let marks = ways::reach(&reach, hero.settings.size.y, targets.into_iter());
    let title = "tilehit render cave.txt --reach";
    Ok(Picture { marks, scale: Some(2.0), ..Picture::new(&level, title) }.to_png())
}
