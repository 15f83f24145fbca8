//! Compares levels by listing all that is in them, with none of the code that saving compares by.

use std::collections::BTreeSet;

use tilehit::{Cell, Outline, Tile, Vec2};
use tilehit_levels::{Level, Properties, Role, Value};

/// What only one of two levels has. Markers follow the collision on saving, so they don't count.
pub fn differences(a: &Level, b: &Level) -> Vec<String> {
    let is_csv = a.source.format == Some(tilehit_levels::Format::Csv);
    let markers = a.layers.iter().filter(|layer| layer.role == Role::Collision || is_csv);
    let markers: BTreeSet<_> = markers.map(|layer| format!("art of {} at", layer.name)).collect();
    let [a, b] = [a, b].map(inventory);
    let lines =
        a.symmetric_difference(&b).filter(|line| !markers.iter().any(|it| line.starts_with(it)));
    lines.cloned().collect()
}

/// A line for each thing in a level, in the world's coordinates, so that two can be compared. A thing
/// that is there twice gets two different lines.
pub fn inventory(level: &Level) -> BTreeSet<String> {
    let mut distinct = BTreeSet::new();
    for mut line in lines_of(level) {
        while distinct.contains(&line) {
            line += ", again";
        }
        distinct.insert(line);
    }
    distinct
}

fn lines_of(level: &Level) -> Vec<String> {
    let corners = |outline: &Outline| outline.corners().map(place).collect::<BTreeSet<_>>();
    let (grid, mut lines) = (&level.grid, Vec::new());
    let at = |cell: Cell| place(grid.layout().cell_corner(cell));
    for cell in grid.layout().cells().filter(|&cell| grid.tile(cell) != Tile::EMPTY) {
        lines.push(format!("collision at {}: {}", at(cell), grid.tile(cell)));
    }
    lines.extend(grid.outlines().map(|(_, it)| format!("outline {} {:?}", it.kind(), corners(it))));
    let of_ddnet = level.ddnet.iter().flat_map(|layers| layers.painted());
    lines.extend(of_ddnet.map(|(cell, tiles)| format!("ddnet at {}: {tiles:?}", at(cell))));
    for layer in level.layers.iter().filter(|layer| layer.role != Role::Picture) {
        // A map's parallax layer is stretched behind the level, and has no place of its own.
        let is_stretched = tilehit_levels::internal::is_backdrop(layer);
        let at = |cell: Cell| {
            if is_stretched { cell.to_string() } else { place(layer.layout().cell_corner(cell)) }
        };
        lines.extend(
            layer
                .painted()
                .map(|(cell, tile)| format!("art of {} at {}: {tile:?}", layer.name, at(cell))),
        );
    }
    for entity in &level.entities {
        let path: Vec<_> = entity.path.iter().copied().map(place).collect();
        let properties = describe(&entity.properties);
        let (position, size) = (place(entity.position), place(entity.size));
        lines.push(format!(
            "{} {} ({}) at {position}, {size}: {path:?} {properties}",
            entity.kind, entity.name, entity.class
        ));
    }
    lines
}

/// Properties in the order of their names, with points rounded as other places are.
fn describe(properties: &Properties) -> String {
    let described = |(name, _)| format!("{name}={}", describe_value(properties.get(name)));
    format!(
        "{{{}}}",
        Vec::from_iter(properties.iter().map(described).collect::<BTreeSet<_>>()).join(", ")
    )
}

fn describe_value(value: &Value) -> String {
    match value {
        Value::Group(members) => describe(members),
        Value::List(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(describe_value)).join(", "))
        }
        Value::Point(point) => place(*point),
        other => format!("{other:?}"),
    }
}

/// Files have up to three decimals, so the odd offset keeps their numbers off the edge of rounding.
fn place(point: Vec2) -> String {
    format!("{:.1},{:.1}", point.x + 0.01325, point.y + 0.01325)
}
