//! Collision that no longer matches the art.
//!
//! Cells are compared by their look: the tiles of all art layers together. So a bridge over water
//! or a wall over grass is judged by its own kind, and not by the water or the grass.

use std::collections::{BTreeMap, HashMap};

use tilehit::{Cell, Shape, Tile};

use super::finding::{Finding, FindingKind, capped};
use crate::io::escape::quoted;
use crate::model::{CellCollision, shifted};
use crate::{ArtTile, Layer, Level, Role};

/// A look sets a rule if at least this many cells follow it.
const MIN_AGREEING: usize = 5;
/// Wall art without collision is a mistake if it has this many cells against it for each.
const MIN_ODDS_FOR_MISSING: usize = 2;
/// Collision on other art needs longer odds, since people fence off floors on purpose.
const MIN_ODDS_FOR_STRAY: usize = 5;
/// Invisible walls are often meant. They are drift only if they are few, also beside those seen.
const MAX_INVISIBLE_WALLS: usize = 8;
const MIN_SEEN_WALLS_FOR_EACH: usize = 12;
/// The look of a cell with no art.
const UNPAINTED: usize = 0;

/// An art layer, with what to add to a cell of the grid to get its own.
struct Art<'a>(&'a Layer, [i32; 2]);

impl Art<'_> {
    fn id_at(&self, cell: Cell) -> Option<u32> {
        self.tile_at(cell).id()
    }

    fn tile_at(&self, cell: Cell) -> ArtTile {
        self.0.tile(shifted(cell, self.1))
    }
}

pub(super) fn find(level: &Level) -> Vec<Finding> {
    let art = shown_art(level);
    let has = |role| level.layers.iter().any(|layer| layer.role == role);
    if art.is_empty() || !has(Role::Collision) && !level.source.has_collision_objects {
        return Vec::new();
    }

    let (looks, look_count) = looks(level, &art);
    let cells =
        || level.grid.tiles().map(|(cell, tile)| (cell, tile.shape() != Shape::Empty)).zip(&looks);
    let mut counts = vec![[0_usize; 2]; look_count];
    for ((_, blocks), &look) in cells() {
        counts[look as usize][usize::from(blocks)] += 1;
    }
    let seen_walls: usize = counts.iter().skip(1).map(|[_, blocking]| blocking).sum();
    // Where the editor draws the walls itself, they need no other art.
    let walls_are_drawn = has(Role::Generated);

    let mut is_noted = vec![false; look_count];
    capped(cells().filter_map(|((cell, blocks), &look)| {
        let look = look as usize;
        let like_this = counts[look][usize::from(blocks)];
        let against = counts[look][usize::from(!blocks)];
        let are_many =
            like_this > MAX_INVISIBLE_WALLS || seen_walls < MIN_SEEN_WALLS_FOR_EACH * like_this;
        let is_meant = match (look, blocks) {
            (UNPAINTED, true) => walls_are_drawn || are_many,
            (UNPAINTED, false) | (_, true) => walls_are_drawn,
            (_, false) => false,
        };
        if is_meant || against < MIN_AGREEING.max(like_this) {
            return None;
        }
        let kind = match blocks {
            true if against >= MIN_ODDS_FOR_STRAY * like_this => FindingKind::StrayCollision,
            false if against >= MIN_ODDS_FOR_MISSING * like_this && look != UNPAINTED => {
                FindingKind::MissingCollision
            }
            false if against >= MIN_ODDS_FOR_STRAY * like_this => FindingKind::MissingCollision,
            _ if look == UNPAINTED || is_noted[look] => return None,
            _ => FindingKind::MixedCollision,
        };
        is_noted[look] = true;
        let [here, elsewhere] =
            if blocks { ["collision", "none"] } else { ["no collision", "some"] };
        let message = format!(
            "{} has {here} here, but {elsewhere} in {against} of its {} places",
            describe(&art, cell),
            against + like_this
        );
        Some(Finding { kind, cell: Some(cell), message })
    }))
}

/// For each cell whose collision is missing or stray, what cells of its look mostly have.
pub(crate) fn cures(level: &Level, findings: &[Finding]) -> Vec<(Cell, CellCollision)> {
    let (grid, layout, art) = (&level.grid, level.grid.layout(), shown_art(level));
    let (looks, _) = looks(level, &art);
    let is_drift = |finding: &&Finding| {
        matches!(finding.kind, FindingKind::MissingCollision | FindingKind::StrayCollision)
    };
    let with_look = |cell: Cell| Some((cell, looks[layout.index_of(cell)?]));
    let drifted: Vec<_> =
        findings.iter().filter(is_drift).filter_map(|it| with_look(it.cell?)).collect();

    // A flipped slope is another slope, so cells are told apart by their flips too.
    let flips = |cell| {
        art.iter().fold(0, |all: u32, it| all.rotate_left(3) ^ it.tile_at(cell).flips().bits())
    };
    let mut tallies: HashMap<u32, BTreeMap<_, (usize, Cell)>> =
        drifted.iter().map(|&(_, look)| (look, BTreeMap::new())).collect();
    for ((cell, tile), look) in grid.tiles().zip(&looks) {
        if let Some(tally) = tallies.get_mut(look) {
            tally.entry((tile, flips(cell))).or_insert((0, cell)).0 += 1;
        }
    }
    let blocks = |tile: Tile| tile.shape() != Shape::Empty;
    let cure = |(cell, look): (Cell, u32)| {
        let others =
            tallies[&look].iter().filter(|((tile, _), _)| blocks(*tile) != blocks(grid.tile(cell)));
        let (_, &(_, model)) =
            others.max_by_key(|((_, turned), (count, _))| (*turned == flips(cell), *count))?;
        let mut usual = CellCollision::of(grid, model);
        // Collision that comes from a free outline belongs to no cell.
        if usual.outlines.is_empty() {
            usual.tile = grid.tile(model);
        }
        Some((cell, usual.moved(layout.cell_corner(cell) - layout.cell_corner(model))))
    };
    drifted.into_iter().filter_map(cure).collect()
}

fn shown_art(level: &Level) -> Vec<Art<'_>> {
    let shown = level.layers.iter().filter(|layer| layer.role == Role::Art && layer.visible);
    shown.filter_map(|layer| Some(Art(layer, layer.offset_from(level.grid.layout())?))).collect()
}

/// A number for each cell's look, and how many there are. Each layer splits the looks so far.
fn looks(level: &Level, art: &[Art]) -> (Vec<u32>, usize) {
    let mut looks = vec![UNPAINTED as u32; level.grid.layout().cell_count()];
    let mut count = 1;
    for layer in art {
        let mut split = HashMap::new();
        for (cell, look) in level.grid.layout().cells().zip(&mut looks) {
            if let Some(id) = layer.id_at(cell) {
                let fresh = count + split.len() as u32;
                *look = *split.entry((*look, id)).or_insert(fresh);
            }
        }
        count += split.len() as u32;
    }
    (looks, count as usize)
}

/// The frontmost art in a cell.
fn describe(art: &[Art], cell: Cell) -> String {
    match art.iter().rev().find_map(|layer| Some((layer.id_at(cell)?, &layer.0.name))) {
        Some((id, name)) => format!("tile {id} of layer {}", quoted(name)),
        None => "a cell with no art".to_owned(),
    }
}
