//! Sorts the cells of a level by their look: the tiles of all its art layers together.
//!
//! A bridge over water, or a wall over grass, thus has a look of its own, and is not judged as the
//! water or the grass is.

use std::collections::HashMap;

use tilehit::{Aabb, Cell, Layout, Shape, Vec2};

use crate::escape::quoted;
use crate::model::{CellRange, shifted};
use crate::{ArtTile, Layer, Level, Role};

/// The look of a cell with no art.
pub(super) const UNPAINTED: u32 = 0;
/// The look of a cell under art that is not a tile of that cell: a tile object, a stacked tile, the
/// overhang of a large tile, or a layer on another grid. Such cells can't be compared with each other.
pub(super) const UNDER_OTHER_ART: u32 = 1;

/// The look of every cell of a level's grid.
#[derive(Debug)]
pub(super) struct Looks<'a> {
    layout: Layout,
    art: Vec<ArtLayer<'a>>,
    /// A number for each cell, row by row. Cells that look alike have the same number.
    numbers: Vec<u32>,
    /// For each of those numbers, how many of its cells block.
    tallies: Vec<Tally>,
}

/// How many cells of one look block, and how many don't.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) blocking: usize,
    pub(super) open: usize,
}

/// A layer that the player sees, and whose cells line up with the grid's.
#[derive(Clone, Copy, Debug)]
struct ArtLayer<'a> {
    layer: &'a Layer,
    /// What to add to a cell of the grid to get the layer's own.
    offset: [i32; 2],
}

impl ArtLayer<'_> {
    fn tile_at(&self, cell: Cell) -> ArtTile {
        self.layer.tile(shifted(cell, self.offset))
    }
}

impl<'a> Looks<'a> {
    /// Returns `None` if the level has no art to compare its collision with.
    pub(super) fn of(level: &'a Level) -> Option<Self> {
        let mut art = layers_in_sight(level, Role::Art);
        if art.is_empty() {
            return None;
        }
        let looks = Self::from_art(level, art.clone());

        // That a layer only marks collision is a guess. If the layer can be seen, and the other
        // art doesn't show walls where it is painted, then its tiles are the art of those walls.
        for markers in layers_in_sight(level, Role::Collision) {
            if markers.layer.opacity == 1.0 && !looks.show_walls_under(markers) {
                art.push(markers);
            }
        }
        if art.len() == looks.art.len() { Some(looks) } else { Some(Self::from_art(level, art)) }
    }

    fn from_art(level: &Level, art: Vec<ArtLayer<'a>>) -> Self {
        let layout = *level.grid.layout();
        let mut numbers = vec![UNPAINTED; layout.cell_count()];
        let mut count = UNDER_OTHER_ART + 1;
        // Each layer splits the looks so far by its own tiles.
        for layer in &art {
            let mut split = HashMap::new();
            for (cell, number) in layout.cells().zip(&mut numbers) {
                if let Some(id) = layer.tile_at(cell).id() {
                    let unused = count + split.len() as u32;
                    *number = *split.entry((*number, id)).or_insert(unused);
                }
            }
            count += split.len() as u32;
        }
        mark_cells_under(&other_pictures(level), &layout, &mut numbers);

        let mut tallies = vec![Tally::default(); count as usize];
        for ((_, tile), &number) in level.grid.tiles_with_stand_ins().zip(&numbers) {
            if tile.shape() == Shape::Empty {
                tallies[number as usize].open += 1;
            } else {
                tallies[number as usize].blocking += 1;
            }
        }
        Self { layout, art, numbers, tallies }
    }

    /// The number of a cell's look. Cells outside the grid are [`UNPAINTED`].
    pub(super) fn at(&self, cell: Cell) -> u32 {
        self.layout.index_of(cell).map_or(UNPAINTED, |index| self.numbers[index])
    }

    pub(super) fn tally(&self, look: u32) -> Tally {
        self.tallies[look as usize]
    }

    /// How many cells block in all.
    pub(super) fn blocking_cells(&self) -> usize {
        self.tallies.iter().map(|tally| tally.blocking).sum()
    }

    /// How many cells differ in their collision from most cells of their look.
    pub(super) fn exceptions(&self) -> usize {
        let looks = (0..self.tallies.len() as u32).filter(|&look| look != UNDER_OTHER_ART);
        looks.map(|look| self.tally(look)).map(|it| it.blocking.min(it.open)).sum()
    }

    /// How many of the cells that block also look like a wall.
    pub(super) fn blocking_cells_that_show_it(&self) -> usize {
        let walls = (0..self.tallies.len() as u32).filter(|&look| self.is_wall(look));
        walls.map(|look| self.tally(look).blocking).sum()
    }

    /// A number that differs between two cells whose tiles are flipped differently.
    pub(super) fn flips_at(&self, cell: Cell) -> u32 {
        let mut all: u32 = 0;
        for layer in &self.art {
            all = all.rotate_left(3) ^ layer.tile_at(cell).flips().bits();
        }
        all
    }

    /// Names the frontmost art in a cell, for a message.
    pub(super) fn describe(&self, cell: Cell) -> String {
        for art in self.art.iter().rev() {
            if let Some(id) = art.tile_at(cell).id() {
                return format!("tile {id} of layer {}", quoted(&art.layer.name));
            }
        }
        "a cell with no art".to_owned()
    }

    /// Whether a look is art that blocks in at least half of its places.
    fn is_wall(&self, look: u32) -> bool {
        let Tally { blocking, open } = self.tally(look);
        look == UNDER_OTHER_ART || (look != UNPAINTED && blocking >= open)
    }

    /// Whether at least half of the cells that a layer is painted in look like walls.
    fn show_walls_under(&self, markers: ArtLayer) -> bool {
        let (mut painted, mut on_walls) = (0, 0);
        for cell in self.layout.cells() {
            if markers.tile_at(cell) != ArtTile::NONE {
                painted += 1;
                if self.is_wall(self.at(cell)) {
                    on_walls += 1;
                }
            }
        }
        2 * on_walls >= painted
    }
}

/// The layers of one role that a player sees over the grid's cells. One with parallax is over other
/// cells whenever the camera moves.
fn layers_in_sight(level: &Level, role: Role) -> Vec<ArtLayer<'_>> {
    let mut layers = Vec::new();
    for layer in &level.layers {
        if layer.role == role
            && layer.visible
            && !layer.has_parallax
            && let Some(offset) = layer.offset_from(level.grid.layout())
        {
            layers.push(ArtLayer { layer, offset });
        }
    }
    layers
}

/// The boxes of the pictures that aren't simply the tile of a cell.
pub(super) fn other_pictures(level: &Level) -> Vec<Aabb> {
    let mut pictures = Vec::new();
    for object in &level.source.tile_objects {
        pictures.push(object.at(object.center + level.source.shift));
    }
    for layer in &level.layers {
        if layer.role == Role::Art && layer.visible && !layer.has_parallax {
            pictures.extend(loose_pictures(level, layer));
        }
    }
    pictures
}

/// The boxes of those tiles of a layer that aren't simply the tile of a cell of the grid.
pub(super) fn loose_pictures(level: &Level, layer: &Layer) -> Vec<Aabb> {
    let mut pictures = Vec::new();
    for decal in &layer.decals {
        let cell = layer.layout.cell_bounds(decal.cell);
        let offset = Vec2::new(decal.offset.x * layer.scale.x, decal.offset.y * layer.scale.y);
        pictures.push(cell.at(cell.center + offset));
    }
    let lines_up = layer.offset_from(level.grid.layout()).is_some();
    for (cell, tile) in layer.painted() {
        let tileset = tile.id().and_then(|id| layer.tileset_of(&level.tilesets, id));
        let own_size = level.info_of(layer, tile).and_then(|info| info.size);
        let size = own_size.or(tileset.and_then(|tileset| tileset.tile_size));
        let size = size.unwrap_or(layer.cell_in_pixels());
        let is_offset = tileset.is_some_and(|tileset| tileset.offset != Vec2::ZERO);
        if !lines_up || is_offset || size != layer.cell_in_pixels() {
            pictures.push(layer.frame_of(cell.into(), tile, tileset, Some(size)).box_of(size));
        }
    }
    pictures
}

/// Gives the look [`UNDER_OTHER_ART`] to each cell that a picture overlaps.
///
/// Pictures may be large and lie on top of each other. So each is only noted at its four corners,
/// and one pass over the cells then sums up how many pictures cover each.
fn mark_cells_under(pictures: &[Aabb], layout: &Layout, numbers: &mut [u32]) {
    if pictures.is_empty() {
        return;
    }
    let mut corners: HashMap<Cell, i32> = HashMap::new();
    for &picture in pictures {
        let CellRange { first, end } = CellRange::under(picture, layout);
        *corners.entry(first).or_default() += 1;
        *corners.entry(Cell::new(end.column, first.row)).or_default() -= 1;
        *corners.entry(Cell::new(first.column, end.row)).or_default() -= 1;
        *corners.entry(end).or_default() += 1;
    }
    let mut sums_by_column = vec![0; layout.size()[0] as usize];
    let mut covering = 0;
    for (cell, number) in layout.cells().zip(numbers) {
        if cell.column == 0 {
            covering = 0;
        }
        let sum = &mut sums_by_column[cell.column as usize];
        *sum += corners.get(&cell).copied().unwrap_or(0);
        covering += *sum;
        if covering > 0 {
            *number = UNDER_OTHER_ART;
        }
    }
}
