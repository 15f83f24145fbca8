//! Reads a map of the Moving AI benchmarks, and its scenario.

use std::error::Error;
use std::fs;

use tilehit::{Grid, Layout, Tile};

pub const TILE: f32 = 16.0;

pub struct Map {
    pub size: [i32; 2],
    rows: Vec<Vec<bool>>,
    pub queries: Vec<Query>,
}

#[derive(Clone, Copy)]
pub struct Query {
    pub from: [i32; 2],
    pub to: [i32; 2],
    /// The published length of the shortest cell path.
    pub length: f64,
}

impl Map {
    pub fn read(path: &str) -> Result<Self, Box<dyn Error>> {
        let text = fs::read_to_string(path)?;
        let is_open = |letter| matches!(letter, '.' | 'G' | 'S');
        let rows: Vec<Vec<bool>> =
            text.lines().skip(4).map(|row| row.chars().map(is_open).collect()).collect();
        let mut queries = Vec::new();
        for line in fs::read_to_string(format!("{path}.scen"))?.lines().skip(1) {
            if let [_, _, _, _, x0, y0, x1, y1, length] =
                line.split_whitespace().collect::<Vec<_>>()[..]
            {
                let (from, to) = ([x0.parse()?, y0.parse()?], [x1.parse()?, y1.parse()?]);
                queries.push(Query { from, to, length: length.parse()? });
            }
        }
        let size = [rows.first().ok_or("the map has no rows")?.len() as i32, rows.len() as i32];
        Ok(Self { size, rows, queries })
    }

    pub fn is_open(&self, [column, row]: [i32; 2]) -> bool {
        self.rows.get(row as usize).and_then(|row| row.get(column as usize)) == Some(&true)
    }

    pub fn cells(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [columns, rows] = self.size;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
    }

    /// The map as a grid, repeated so many times across and down.
    pub fn grid(&self, [across, down]: [i32; 2]) -> Result<Grid, tilehit::Error> {
        let [columns, rows] = self.size;
        let layout =
            Layout::new([(columns * across) as u32, (rows * down) as u32], [TILE; 2], [0.0; 2])?;
        Grid::from_fn(layout, |cell| {
            if self.is_open([cell.column % columns, cell.row % rows]) {
                Tile::EMPTY
            } else {
                Tile::SOLID
            }
        })
    }
}

pub fn center(cell: [i32; 2]) -> [f32; 2] {
    cell.map(|index| (index as f32 + 0.5) * TILE)
}
