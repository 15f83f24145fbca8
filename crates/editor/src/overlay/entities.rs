//! Marks for a level's entities.

use tilehit::{Aabb, Vec2};
use tilehit_levels::{Entity, EntityKind, Level};

use super::ink::{Ink, Weight};
use super::mark::{Figure, Mark};
use crate::entity_paths::is_polyline;

/// The entities within a view: the box, the path and the name of each.
pub fn entities(level: &Level, view: Aabb) -> Vec<Mark> {
    let tile = level.grid.layout().tile_size();
    let mut marks = Vec::new();
    for entity in &level.entities {
        let aabb = if entity.size == Vec2::ZERO {
            Aabb::new(entity.position, tile * 0.75)
        } else {
            entity.aabb()
        };
        // The name is above the box, so a tile is added for it.
        let box_and_name = [aabb.min() - tile, aabb.max()];
        let bounds = Aabb::around(entity.path.iter().copied().chain(box_and_name));
        if !bounds.is_some_and(|bounds| bounds.overlaps(view)) {
            continue;
        }

        let ink = if entity.kind.is_spawn() { Ink::SPAWN } else { Ink::ENTITY };
        let has_box = entity.size == Vec2::ZERO || !is_polyline(entity);
        if has_box && let Some(&first_stop) = entity.path.first() {
            marks.push(ink.mark(Figure::Line([entity.position, first_stop])));
        }
        for leg in entity.path.windows(2) {
            marks.push(ink.mark(Figure::Line([leg[0], leg[1]])));
        }
        for &stop in &entity.path {
            marks.push(ink.mark(Figure::Fill(Aabb::new(stop, tile * 0.2))));
        }
        if has_box {
            marks.push(ink.mark(Figure::Frame(aabb)));
        }
        let top = Vec2::new(aabb.center.x, aabb.min().y);
        marks.push(ink.mark(Figure::name_label(top, &entity.name)));
    }
    marks
}

/// An entity's letter on a disc, in the colour of its kind.
pub fn badge(entity: &Entity) -> Mark {
    let (name, color) = match entity.kind {
        EntityKind::Spawn => (Ink::SPAWN.name, Ink::SPAWN.color),
        EntityKind::RedSpawn => ("red spawn", [255, 140, 130, 255]),
        EntityKind::BlueSpawn => ("blue spawn", [140, 180, 255, 255]),
        EntityKind::RedFlag => ("red flag", [255, 90, 80, 255]),
        EntityKind::BlueFlag => ("blue flag", [90, 140, 255, 255]),
        EntityKind::Armor => ("armour", [255, 205, 90, 255]),
        EntityKind::Health => ("health", [255, 160, 190, 255]),
        EntityKind::Shotgun => ("shotgun", [225, 190, 150, 255]),
        EntityKind::Grenade => ("grenade launcher", [255, 165, 90, 255]),
        EntityKind::Ninja => ("ninja", [200, 170, 255, 255]),
        EntityKind::Laser => ("laser rifle", [130, 230, 255, 255]),
        _ => ("other entity", [205, 210, 220, 255]),
    };
    Ink::new(name, color, Weight::Normal)
        .mark(Figure::Badge(entity.position, tilehit_levels::internal::entity_letter(entity.kind)))
}
