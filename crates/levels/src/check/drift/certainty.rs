//! Chooses the drift that can be fixed without asking. A wall that stands beside its art, a fence that
//! can't be seen and a secret passage all look like drift, so most of what is found is left alone.

use std::collections::{HashMap, HashSet, VecDeque};

use tilehit::{Cell, Shape, Tile};

use super::find;
use super::looks::{Looks, Tally, loose_pictures};
use crate::model::{CellRange, shifted};
use crate::vocabulary::is_marker_name;
use crate::{ArtTile, Finding, FindingKind, Flips, Image, Layer, Level, Meaning, Role};

/// Drift is the exception. Where more cells than this differ from most cells of their look, the
/// collision was drawn with a free hand, and a difference tells nothing.
const MAX_EXCEPTIONS: usize = 8;
/// Unless a level has this many blocking cells for each exception, the layer that was taken for
/// collision may mean something else.
const MIN_WALLS_FOR_EACH: usize = 5;
/// At least this many cells with the same art must agree for each one that has drifted.
const MIN_ODDS: usize = 10;
/// A larger patch of drifted cells was most likely drawn on purpose.
const MAX_CELLS_IN_PATCH: usize = 2;

/// The steps to a cell's neighbours, and to those that share a side with it.
const AROUND: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
const SIDES: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// The findings of missing and stray collision that are surely mistakes.
pub fn certain_drift(level: &Level) -> Vec<Finding> {
    if has_unplaced_art(level) {
        return Vec::new();
    }
    let Some(looks) = Looks::of(level) else { return Vec::new() };
    let exceptions = looks.exceptions();
    if exceptions > MAX_EXCEPTIONS || looks.blocking_cells() < MIN_WALLS_FOR_EACH * exceptions {
        return Vec::new();
    }
    let mut findings = find(level);
    findings.retain(|finding| {
        matches!(finding.kind, FindingKind::MissingCollision | FindingKind::StrayCollision)
    });

    let mut unvisited: HashMap<Cell, FindingKind> =
        findings.iter().filter_map(|finding| Some((finding.cell?, finding.kind))).collect();
    let markers = usual_markers(level);
    if markers.iter().any(|marker| marker.may_be_art(level)) {
        return Vec::new();
    }
    // With several layers of walls, such as one for a boss alone, nothing says which a new wall is of.
    if markers.iter().filter(|it| it.layer.meaning.0 == Meaning::SOLID).count() > 1 {
        unvisited.retain(|_, kind| *kind != FindingKind::MissingCollision);
    }
    let mut certain = HashSet::new();
    for finding in &findings {
        if let Some(cell) = finding.cell
            && unvisited.remove(&cell).is_some()
        {
            let patch = patch_around(cell, finding.kind, &mut unvisited);
            if patch.len() <= MAX_CELLS_IN_PATCH
                && is_the_only_exception(&looks, &patch)
                && !patch.iter().any(|&cell| may_mean_something(level, &markers, cell))
                && keeps_the_ways(level, &patch, finding.kind)
            {
                certain.extend(patch);
            }
        }
    }
    findings.retain(|it| it.cell.is_some_and(|cell| certain.contains(&cell)));
    findings
}

/// Whether all other cells with the patch's art agree, and are many. An exception that was made
/// twice, as for two doors, is a habit and no slip.
fn is_the_only_exception(looks: &Looks, patch: &HashSet<Cell>) -> bool {
    patch.iter().all(|&cell| {
        let look = looks.at(cell);
        let in_patch = patch.iter().filter(|&&other| looks.at(other) == look).count();
        let Tally { blocking, open } = looks.tally(look);
        blocking.min(open) == in_patch && blocking.max(open) >= MIN_ODDS * in_patch
    })
}

/// Whether anything but its art may explain a cell's collision.
fn may_mean_something(level: &Level, markers: &[UsualMarker], cell: Cell) -> bool {
    // A ledge, a ladder or a hazard is no slip of the brush that paints walls.
    let is_special = ![Tile::EMPTY, Tile::SOLID].contains(&level.grid.tile_with_stand_ins(cell));
    // Another marker than the usual one may mean something to the game, such as a player's start.
    let has_rare_marker = markers.iter().any(|usual| {
        let marker = usual.layer.tile(shifted(cell, usual.offset));
        let is_usual =
            marker == ArtTile::new(usual.id, Flips::default()) && usual.count >= MIN_ODDS;
        marker != ArtTile::NONE && !is_usual
    });
    is_special
        || has_rare_marker
        || level.source.stated_cells.contains(&cell)
        || has_more_than_its_look(level, cell)
        || is_beside_a_drawn_shape(level, cell)
        || is_near_an_entity(level, cell)
}

/// The commonest marker of a layer.
struct UsualMarker<'a> {
    layer: &'a Layer,
    /// What to add to a cell of the grid to get the layer's own.
    offset: [i32; 2],
    id: u32,
    count: usize,
}

impl UsualMarker<'_> {
    /// Whether it can be seen, and may be a part of the level's picture. Only an IntGrid, and a layer that
    /// is named for collision and that the art shows through, are surely not.
    fn may_be_art(&self, level: &Level) -> bool {
        let has_it = |other: &Layer| {
            other.role == Role::Art
                && other.tilesets == self.layer.tilesets
                && other.distinct_ids().contains(&self.id)
        };
        let info = level.info_of(self.layer, ArtTile::new(self.id, Flips::default()));
        let pixels = info.and_then(|info| info.image.as_ref()).map_or(&[][..], Image::pixels);
        let is_tinted =
            self.layer.opacity < 1.0 || pixels.iter().all(|&[.., alpha]| alpha < u8::MAX);
        let is_overlay = self.layer.has_values() || (is_marker_name(&self.layer.name) && is_tinted);
        self.layer.visible && (!is_overlay || level.layers.iter().any(has_it))
    }
}

fn usual_markers(level: &Level) -> Vec<UsualMarker<'_>> {
    let mut usual = Vec::new();
    for layer in level.layers.iter().filter(|layer| layer.role == Role::Collision) {
        if let Some((id, count)) =
            layer.id_counts().into_iter().max_by_key(|&(id, count)| (count, id))
            && let Some(offset) = layer.offset_from(level.grid.layout())
        {
            usual.push(UsualMarker { layer, offset, id, count });
        }
    }
    usual
}

/// Whether the level has art of which we can't say what it covers. A picture may be repeated, or be
/// mostly transparent. Only one that lies behind all else, and is as large as the level, shows no wall.
/// Tiles that scroll with parallax show none either, unless they are in front of other art.
fn has_unplaced_art(level: &Level) -> bool {
    let whole = level.grid.layout().bounds().size;
    let is_in_the_way = |(index, layer): (usize, &Layer)| {
        let size = layer.layout.bounds().size;
        let is_backdrop = index == 0 && size.x >= whole.x && size.y >= whole.y;
        let is_fixed_art = |other: &Layer| other.role == Role::Art && !other.has_parallax;
        if layer.has_parallax {
            layer.role == Role::Art
                && layer.painted().next().is_some()
                && level.layers[..index].iter().any(is_fixed_art)
        } else {
            layer.role == Role::Picture && !is_backdrop
        }
    };
    level.layers.iter().enumerate().any(is_in_the_way) || !level.source.unreadable_files.is_empty()
}

/// Whether a cell has something that is no part of its look: generated art, a value of another IntGrid,
/// or hidden art, which a game may show later.
fn has_more_than_its_look(level: &Level, cell: Cell) -> bool {
    let bounds = level.grid.layout().cell_bounds(cell);
    let is_unjudged = |layer: &&Layer| match layer.role {
        Role::Art => !layer.visible,
        Role::Generated | Role::Values => true,
        Role::Collision | Role::Picture => false,
    };
    let covers_it = |layer: &Layer| {
        let mut own_cells = CellRange::under(bounds, &layer.layout).cells();
        own_cells.any(|own| layer.tile(own) != ArtTile::NONE)
            || loose_pictures(level, layer).iter().any(|picture| picture.overlaps(bounds))
    };
    level.layers.iter().filter(|layer| !layer.has_parallax).filter(is_unjudged).any(covers_it)
}

/// The drifted cells of one kind that are connected to a cell. They are taken out of `unvisited`.
fn patch_around(
    start: Cell,
    kind: FindingKind,
    unvisited: &mut HashMap<Cell, FindingKind>,
) -> HashSet<Cell> {
    let (mut patch, mut waiting) = (HashSet::from([start]), vec![start]);
    while let Some(cell) = waiting.pop() {
        for neighbour in AROUND.map(|step| shifted(cell, step)) {
            if unvisited.get(&neighbour) == Some(&kind) {
                unvisited.remove(&neighbour);
                patch.insert(neighbour);
                waiting.push(neighbour);
            }
        }
    }
    patch
}

/// Whether a player can go to the same places with the patch fixed as without.
fn keeps_the_ways(level: &Level, patch: &HashSet<Cell>, kind: FindingKind) -> bool {
    let mut neighbours = patch.iter().flat_map(|&cell| AROUND.map(|step| shifted(cell, step)));
    let stands_free = neighbours.all(|cell| patch.contains(&cell) || !is_closed(level, cell));
    if stands_free {
        return true;
    }
    // A block at a wall is often the place of something that a script puts there, such as a chest.
    kind == FindingKind::MissingCollision
        && !patch.iter().any(|&cell| is_at_border(level, cell))
        && !is_a_doorway(level, patch)
}

/// Whether a gap in the walls is a niche, as a door to another level is, or the only way between
/// the open cells beside it.
fn is_a_doorway(level: &Level, gap: &HashSet<Cell>) -> bool {
    let is_open = |cell: &Cell| !gap.contains(cell) && !is_closed(level, *cell);
    let (mut open_sides, mut beside) = (HashSet::new(), HashSet::new());
    for &cell in gap {
        for side in SIDES.into_iter().filter(|&side| is_open(&shifted(cell, side))) {
            open_sides.insert(side);
            beside.insert(shifted(cell, side));
        }
    }
    let Some(&start) = beside.iter().next() else { return false };
    if open_sides.len() == 1 {
        return true;
    }
    let (mut reached, mut waiting) = (HashSet::from([start]), VecDeque::from([start]));
    while let Some(cell) = waiting.pop_front() {
        beside.remove(&cell);
        if beside.is_empty() {
            return false;
        }
        let neighbours = SIDES.map(|side| shifted(cell, side)).into_iter().filter(is_open);
        waiting.extend(neighbours.filter(|&neighbour| reached.insert(neighbour)));
    }
    true
}

fn is_at_border(level: &Level, cell: Cell) -> bool {
    AROUND.iter().any(|&step| level.grid.layout().index_of(shifted(cell, step)).is_none())
}

/// An object of collision is drawn with no regard to the art, so a gap beside one may well be meant.
fn is_beside_a_drawn_shape(level: &Level, cell: Cell) -> bool {
    let around = CellRange::around(&[cell]).grown(1).bounds(level.grid.layout());
    level.source.fixed_outlines.iter().any(|outline| outline.bounds().overlaps(around))
}

/// A gap at an entity may well be a door, and a wall there may be the entity's own.
fn is_near_an_entity(level: &Level, cell: Cell) -> bool {
    let layout = level.grid.layout();
    let around = CellRange::around(&[cell]).grown(1);
    level.entities.iter().any(|entity| {
        entity.aabb().overlaps(around.bounds(layout))
            || layout.cell_at(entity.position).is_some_and(|own| around.contains(own))
    })
}

fn is_closed(level: &Level, cell: Cell) -> bool {
    level.grid.layout().index_of(cell).is_none() || blocks(level, cell)
}

fn blocks(level: &Level, cell: Cell) -> bool {
    level.grid.tile_with_stand_ins(cell).shape() != Shape::Empty
}
