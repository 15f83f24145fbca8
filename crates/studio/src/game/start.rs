//! Who plays a level, and where they start.

use tilehit::ddnet::{Tiles, ids};
use tilehit::{Aabb, Cell, Flags, Shape, Tile, Vec2};
use tilehit_characters::simulation::{Kind, Rules, Setting, Simulation};
use tilehit_levels::editing::words_of;
use tilehit_levels::{Format, LADDER, Level, Role, WATER};

use super::Failure;
use super::bodies::{Plan, plans_of};

/// DDNet's, for a map that uses its features.
pub fn likely_rules(level: &Level) -> Rules {
    if level.ddnet.is_some() { Rules::Ddnet } else { Rules::V06 }
}

/// A level with no one in it yet.
///
/// # Errors
///
/// If memory runs out or, under DDNet's rules, its layers are damaged or beyond the limits.
pub fn simulation_of(level: &Level, rules: Rules) -> Result<Simulation, Failure> {
    Ok(if rules == Rules::Ddnet {
        Simulation::with_ddnet(level.grid.clone(), level.to_ddnet()?, None)?
    } else {
        Simulation::with_classic(level.grid.clone(), rules.classic())?
    })
}

/// The character that a level looks made for.
pub fn likely_kind(level: &Level) -> Kind {
    let any =
        |test: fn(Tile) -> bool| level.grid.tiles_with_stand_ins().any(|(_, tile)| test(tile));
    if level.source.format == Some(Format::Teeworlds)
        || level.ddnet.is_some()
        || any(|tile| tile.flags().contains(Flags::NO_HOOK))
    {
        return Kind::Tee;
    }
    let is_ladder = |entity| words_of(entity).iter().any(|word| word == "ladder");
    let has_lift = plans_of(level).iter().any(Plan::is_lift);
    if has_lift
        || level.entities.iter().any(is_ladder)
        || any(|tile| {
            !matches!(tile.shape(), Shape::Empty | Shape::Full) || tile.tags().contains(LADDER)
        })
    {
        return Kind::Platformer;
    }
    // Seen from above, the open ground is painted. From the side, it is mostly sky.
    let layout = level.grid.layout();
    let art = level.layers.iter().filter(|layer| matches!(layer.role, Role::Art | Role::Generated));
    let art: Vec<_> = art.filter_map(|layer| Some((layer, layer.offset_from(layout)?))).collect();
    let is_painted = |cell: &Cell| {
        art.iter().any(|(layer, [x, y])| layer.tile([cell.column + x, cell.row + y]).id().is_some())
    };
    let open = || {
        level
            .grid
            .tiles_with_stand_ins()
            .filter(|(_, tile)| *tile == Tile::EMPTY)
            .map(|(cell, _)| cell)
    };
    if open().filter(is_painted).count() * 3 > open().count() * 2 {
        Kind::Walker
    } else {
        Kind::Platformer
    }
}

/// The first spawn or, with none, the empty cell nearest to the middle, on a floor if possible.
pub fn spawn_point(level: &Level) -> Vec2 {
    let layout = level.grid.layout();
    let is_spawn = |tiles: Tiles| {
        [tiles.front, tiles.switch].iter().any(|id| (ids::SPAWN..=ids::BLUE_SPAWN).contains(id))
    };
    let in_ddnet_layers = || {
        let (cell, _) = level.ddnet.as_ref()?.painted().find(|&(_, tiles)| is_spawn(tiles))?;
        Some(layout.cell_bounds(cell).center)
    };
    level
        .spawns()
        .next()
        .or_else(in_ddnet_layers)
        .unwrap_or_else(|| free_place(level, layout.bounds()))
}

/// The empty cell of an area that is nearest to its middle, on a floor if possible.
pub fn free_place(level: &Level, area: Aabb) -> Vec2 {
    let (grid, layout) = (&level.grid, level.grid.layout());
    let cost = |&cell: &Cell| {
        let is_in_air =
            grid.tile_with_stand_ins([cell.column, cell.row + 1]).shape() == Shape::Empty;
        (is_in_air, (layout.cell_bounds(cell).center - area.center).length() as u32)
    };
    let empty =
        grid.tiles_with_stand_ins().filter(|(_, tile)| *tile == Tile::EMPTY).map(|(cell, _)| cell);
    let best = empty.filter(|&cell| layout.cell_bounds(cell).overlaps(area)).min_by_key(cost);
    best.map_or(area.center, |cell| layout.cell_bounds(cell).center)
}

/// The position to spawn a character with, so that it is centred on a point of the level.
pub fn position_for(simulation: &Simulation, kind: Kind, center: Vec2) -> Vec2 {
    match kind {
        Kind::Walker => center - simulation.grid().layout().tile_size() * 0.5,
        Kind::Tee => {
            let (grid, center) = (simulation.tee_grid(), simulation.level_to_tee(center));
            let roomy = Aabb::new(center, [tilehit_characters::tee::SIZE + 2.0; 2]);
            center + grid.push_out(roomy, 256.0, Default::default()).unwrap_or_default()
        }
        _ => center,
    }
}

/// Where the window differs from the defaults: its platformer climbs ladders, and swims.
pub fn usual_settings() -> [(Setting, f32); 2] {
    [("platformer.ladders", LADDER), ("platformer.water", WATER)]
        .map(|(name, tags)| (name.parse().expect("there is such a setting"), tags.bits().into()))
}
