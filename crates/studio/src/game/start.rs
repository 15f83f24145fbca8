//! Who plays a level, and where they start.

use tilehit::ddnet::ids;
use tilehit::{Aabb, Cell, Filter, Flags, Shape, Tile, Vec2};
use tilehit_characters::internal::tee_grid;
use tilehit_characters::simulation::{Kind, Map, Rules, Simulation};
use tilehit_characters::tee;
use tilehit_levels::{Entity, Format, LADDER, Level, Role};

use super::lifts_and_crates::{LevelBody, bodies_of};

/// How far a tee that would spawn in a wall may be moved, in the tees' pixels.
const MAX_SPAWN_PUSH: f32 = 256.0;

/// DDNet's rules for a map that uses DDNet's features, and Teeworlds 0.6 for any other.
pub fn likely_rules(level: &Level) -> Rules {
    if level.ddnet.is_some() { Rules::Ddnet } else { Rules::V06 }
}

/// What a simulation or a replay needs to play a level under these rules.
///
/// # Errors
///
/// If, under DDNet's rules, the level's layers are damaged or beyond the limits.
pub fn map_of(level: &Level, rules: Rules) -> Result<Map, tilehit_levels::Error> {
    let grid = level.grid_with_surfaces();
    match rules {
        Rules::Ddnet => Ok(Map::ddnet(grid, level.to_ddnet()?)),
        _ => Ok(Map::teeworlds(grid, rules.classic())),
    }
}

/// The character that a level seems to be made for.
pub fn likely_kind(level: &Level) -> Kind {
    if is_for_tees(level) {
        Kind::Tee
    } else if has_side_view_features(level) || !has_painted_ground(level) {
        Kind::Platformer
    } else {
        Kind::Walker
    }
}

fn is_for_tees(level: &Level) -> bool {
    level.source.format == Some(Format::Teeworlds)
        || level.ddnet.is_some()
        || level.grid.tiles_with_stand_ins().any(|(_, tile)| tile.flags().contains(Flags::NO_HOOK))
}

/// Whether the level has a lift, a ladder, a slope or a ledge.
fn has_side_view_features(level: &Level) -> bool {
    let is_ladder = |entity: &Entity| entity.words().iter().any(|word| word == "ladder");
    let is_side_view_tile = |tile: Tile| {
        !matches!(tile.shape(), Shape::Empty | Shape::Full) || tile.tags().contains(LADDER)
    };
    bodies_of(level).iter().any(LevelBody::is_lift)
        || level.entities.iter().any(is_ladder)
        || level.grid.tiles_with_stand_ins().any(|(_, tile)| is_side_view_tile(tile))
}

/// Whether more than two thirds of the empty cells have art. Seen from above, the open ground is
/// painted. Seen from the side, it is mostly sky.
fn has_painted_ground(level: &Level) -> bool {
    let mut art_layers = Vec::new();
    for layer in &level.layers {
        if matches!(layer.role, Role::Art | Role::Generated)
            && let Some(offset) = layer.offset_from(level.grid.layout())
        {
            art_layers.push((layer, offset));
        }
    }
    let has_art = |cell: &Cell| {
        art_layers
            .iter()
            .any(|(layer, [x, y])| layer.tile([cell.column + x, cell.row + y]).id().is_some())
    };
    empty_cells(level).filter(has_art).count() * 3 > empty_cells(level).count() * 2
}

fn empty_cells(level: &Level) -> impl Iterator<Item = Cell> {
    level.grid.tiles_with_stand_ins().filter(|&(_, tile)| tile == Tile::EMPTY).map(|(cell, _)| cell)
}

/// The level's first spawn. A level with no spawn gets the [`free_place`] nearest to its middle.
pub fn spawn_point(level: &Level) -> Vec2 {
    if let Some(spawn) = level.spawns().next() {
        return spawn;
    }
    let layout = level.grid.layout();
    // DDNet also takes spawns from its front and switch layers.
    let is_spawn = |id: u8| (ids::SPAWN..=ids::BLUE_SPAWN).contains(&id);
    if let Some(layers) = &level.ddnet {
        for (cell, tiles) in layers.painted() {
            if is_spawn(tiles.front) || is_spawn(tiles.switch) {
                return layout.cell_bounds(cell).center;
            }
        }
    }
    free_place(level, layout.bounds())
}

/// The empty cell of an area that is nearest to its middle, on a floor if possible.
pub fn free_place(level: &Level, area: Aabb) -> Vec2 {
    let (grid, layout) = (&level.grid, level.grid.layout());
    let cost = |&cell: &Cell| {
        let is_in_air =
            grid.tile_with_stand_ins([cell.column, cell.row + 1]).shape() == Shape::Empty;
        (is_in_air, (layout.cell_bounds(cell).center - area.center).length() as u32)
    };
    let in_area = empty_cells(level).filter(|&cell| layout.cell_bounds(cell).overlaps(area));
    let best = in_area.min_by_key(cost);
    best.map_or(area.center, |cell| layout.cell_bounds(cell).center)
}

/// The position to spawn a character with, so that it is centred on a point of the level.
pub fn position_for(simulation: &Simulation, kind: Kind, center: Vec2) -> Vec2 {
    match kind {
        Kind::Walker => center - simulation.grid().layout().tile_size() * 0.5,
        Kind::Tee => {
            let center = simulation.level_to_tee(center);
            // One more pixel on each side keeps the tee clear after the classic rounding.
            let padded = Aabb::new(center, [tee::SIZE + 2.0; 2]);
            let push = tee_grid(simulation).push_out(padded, MAX_SPAWN_PUSH, Filter::default());
            center + push.unwrap_or_default()
        }
        _ => center,
    }
}
