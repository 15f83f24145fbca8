//! A generated race.

use tilehit::ddnet::{Layers, Tiles, ids};
use tilehit::{Grid, Tile};
use tilehit_levels::{Entity, EntityKind, Level};

const SECTION: i32 = 24;
const FLOOR_HEIGHT: i32 = 12;

/// Two closed floors, each with `pits` wide pits of freeze.
pub fn race(pits: u8) -> Level {
    let columns = 12 + SECTION * i32::from(pits);
    let size = [columns as u32, 2 * FLOOR_HEIGHT as u32];
    let (mut grid, mut layers) = (Grid::new(size, [32.0; 2]).unwrap(), Layers::new(size).unwrap());
    for cell in grid.layout().cells() {
        let (is_upper, height) = (cell.row < FLOOR_HEIGHT, cell.row % FLOOR_HEIGHT);
        let is_over_pit = cell.column < columns - 12 && cell.column % SECTION >= 7;
        let is_border = [0, columns - 1].contains(&cell.column) || [0, 11].contains(&height);
        let mut tiles = Tiles::default();
        match (cell.column, is_upper) {
            _ if is_border || height == 10 && !is_over_pit => grid.set(cell, Tile::SOLID).unwrap(),
            _ if height == 10 => tiles.game = ids::FREEZE,
            (4, true) => tiles.game = ids::START,
            (2, false) => tiles.game = ids::FINISH,
            (column, true) if column == columns - 2 => {
                (tiles.tele, tiles.tele_number) = (ids::tele::ENTRY, 1)
            }
            (column, false) if column == columns - 3 && height == 9 => {
                (tiles.tele, tiles.tele_number) = (ids::tele::EXIT, 1)
            }
            _ => {}
        }
        layers.edit(cell, |own| *own = tiles).unwrap();
    }
    let mut level = Level::new(grid);
    level.entities.push(Entity::new(EntityKind::Spawn, [80.0, 304.0]));
    level.ddnet = Some(layers);
    level
}
