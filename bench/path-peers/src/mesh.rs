//! Makes polyanya's mesh of a map.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, vec2};
use polyanya::{Mesh, Triangulation};

use crate::map::Map;

const SIDES: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// The open cells that are connected to one.
pub fn region_of(map: &Map, start: [i32; 2]) -> BTreeSet<[i32; 2]> {
    let (mut region, mut to_visit) = (BTreeSet::from([start]), vec![start]);
    while let Some([column, row]) = to_visit.pop() {
        for next in SIDES.map(|[x, y]| [column + x, row + y]) {
            if map.is_open(next) && region.insert(next) {
                to_visit.push(next);
            }
        }
    }
    region
}

/// The borders of a region, in cells, with a vertex only where they turn. The first is the outer one.
pub fn borders_of(region: &BTreeSet<[i32; 2]>) -> Vec<Vec<Vec2>> {
    // Each edge runs clockwise round its open cell.
    let mut edges: BTreeMap<[i32; 2], Vec<usize>> = BTreeMap::new();
    for &[column, row] in region {
        for (side, [x, y]) in [[0, 0], [1, 0], [1, 1], [0, 1]].into_iter().enumerate() {
            let [dx, dy] = SIDES[(side + 3) % 4];
            if !region.contains(&[column + dx, row + dy]) {
                edges.entry([column + x, row + y]).or_default().push(side);
            }
        }
    }
    let mut borders = Vec::new();
    while let Some(&start) = edges.keys().next() {
        let (mut border, mut at, mut last_side) = (Vec::new(), start, None);
        while border.is_empty() || at != start {
            let Some(sides) = edges.get_mut(&at) else { break };
            // Where two walls touch at a corner, the border keeps to its own wall.
            let turned_left = last_side.map(|side| (side + 3) % 4);
            let side =
                sides.remove(sides.iter().position(|&it| Some(it) == turned_left).unwrap_or(0));
            if sides.is_empty() {
                edges.remove(&at);
            }
            if last_side.replace(side) != Some(side) {
                border.push(vec2(at[0] as f32, at[1] as f32));
            }
            at = [at[0] + SIDES[side][0], at[1] + SIDES[side][1]];
        }
        borders.push(border);
    }
    borders
}

/// A merged and baked mesh, as polyanya's docs advise for the fastest paths.
pub fn mesh_of(borders: &[Vec<Vec2>]) -> Mesh {
    let mut triangulation = Triangulation::from_outer_edges(&borders[0]);
    triangulation.add_obstacles(borders[1..].iter().cloned());
    let mut mesh = triangulation.as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}
