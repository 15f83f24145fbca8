//! The corners, and the straight links between them that a shortest path can use.
//!
//! The upper of two corners looks for their link, or the left one if they are level. After an edit, each
//! corner that could see the changed area looks again, but only toward that area.

use alloc::vec::Vec;

use tilehit::Vec2;

use super::beam::Beam;
use super::corners::{Corner, for_each_corner};
use super::rows::{Listed, Rows};
use super::walls::Walls;
use crate::plane::{Rect, distance};
use crate::stamp::Stamp;

#[derive(Clone, Debug)]
pub(super) struct Graph {
    /// By their ids. An id that is free has no links, and isn't in the rows.
    pub(super) nodes: Vec<Node>,
    /// For each id in use, a rectangle around all that its corner has looked at.
    views: Vec<Option<Rect>>,
    free_ids: Vec<u32>,
    pub(super) rows: Rows,
    /// Whether any link may have to stand off a wall. If none does, a path needn't cast its links again.
    pub(super) has_inexact_links: bool,
    pub(super) stamp: Stamp,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) corner: Corner,
    pub(super) links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) to: u32,
    pub(super) length: f32,
}

/// A corner that a beam has found.
struct Sighted {
    slope: f64,
    distance: f64,
    corner: Listed,
}

impl Graph {
    pub(super) fn new(walls: &Walls) -> Self {
        let mut graph = Self {
            nodes: Vec::new(),
            views: Vec::new(),
            free_ids: Vec::new(),
            rows: Rows::new(walls),
            has_inexact_links: false,
            stamp: Stamp::default(),
        };
        graph.stamp.add_point(walls.size);
        graph.renew(walls, Rect::of_grid(walls.grid.layout()));
        graph.nodes.shrink_to_fit();
        graph.views.shrink_to_fit();
        for node in &mut graph.nodes {
            node.links.shrink_to_fit();
        }
        graph
    }

    /// Brings the graph up to date with walls that have changed within a rectangle.
    pub(super) fn renew(&mut self, walls: &Walls, changed: Rect) {
        self.stamp.add_point(changed.min);
        self.stamp.add_point(changed.max);
        let changed = changed.grown(walls.margins() * 2.0);
        // Only a box whose centre is in this zone touches what has changed.
        let zone = changed.grown(walls.half_size());
        self.remove_corners_in(walls, zone);
        self.add_corners_in(walls, zone);
        self.rows.renew(walls, changed, zone);
        let mut sighted = Vec::new();
        for id in 0..self.nodes.len() {
            if self.views[id].is_some_and(|view| view.touches(zone)) {
                for beam in beams_of(&self.nodes[id].corner, walls.margin) {
                    if let Some(beam) = beam.narrowed_to(zone) {
                        self.link_anew(walls, id as u32, beam, zone, &mut sighted);
                    }
                }
            }
        }
    }

    /// Visits each corner that may be in sight from a place, and that the line from there only grazes. With a
    /// rectangle, it may leave out those that aren't in that.
    pub(super) fn for_each_grazed(
        &self,
        walls: &Walls,
        from: Vec2,
        within: Option<Rect>,
        mut visit: impl FnMut(Listed),
    ) {
        self.rows.look_around(walls, from, within, |listed| {
            if self.nodes[listed.id as usize].corner.is_grazed_toward(from, walls.margin) {
                visit(listed);
            }
        });
    }

    pub(super) fn place_of(&self, id: u32) -> Vec2 {
        self.nodes[id as usize].corner.place
    }

    fn remove_corners_in(&mut self, walls: &Walls, zone: Rect) {
        self.rows.remove_corners(walls, zone, |id| {
            for link in core::mem::take(&mut self.nodes[id as usize].links) {
                self.nodes[link.to as usize].links.retain(|back| back.to != id);
            }
            self.views[id as usize] = None;
            self.free_ids.push(id);
        });
    }

    fn add_corners_in(&mut self, walls: &Walls, zone: Rect) {
        for_each_corner(walls, zone, |corner| {
            let (node, place) = (Node { corner, links: Vec::new() }, corner.place);
            let id = self.free_ids.pop().unwrap_or(self.nodes.len() as u32);
            if id as usize == self.nodes.len() {
                self.nodes.push(node);
                self.views.push(Some(Rect::at(place)));
            } else {
                self.nodes[id as usize] = node;
                self.views[id as usize] = Some(Rect::at(place));
            }
            self.rows.add_corner(walls, Listed { place, id });
            self.stamp.add_point(place);
        });
    }

    /// Replaces the links that a corner has within a beam, apart from those that end before a zone.
    fn link_anew(
        &mut self,
        walls: &Walls,
        id: u32,
        beam: Beam,
        zone: Rect,
        sighted: &mut Vec<Sighted>,
    ) {
        let own = self.nodes[id as usize].corner;
        let is_concerned = |other: Vec2| {
            looks_for(own.place, other) && Rect::at(own.place).union(Rect::at(other)).touches(zone)
        };
        let mut links = core::mem::take(&mut self.nodes[id as usize].links);
        links.retain(|link| {
            let other = &mut self.nodes[link.to as usize];
            let is_old = is_concerned(other.corner.place) && beam.holds(other.corner.place);
            if is_old {
                other.links.retain(|back| back.to != id);
            }
            !is_old
        });

        sighted.clear();
        let lit = self.rows.look(walls, beam, |corner| {
            let other = &self.nodes[corner.id as usize].corner;
            if is_concerned(corner.place)
                && other.is_grazed_toward(own.place, walls.margin)
                && own.is_grazed_toward(corner.place, walls.margin)
                && let Some(slope) = beam.slope_to(corner.place)
            {
                sighted.push(Sighted {
                    slope,
                    distance: distance(own.place, corner.place),
                    corner,
                });
            }
        });
        let view = &mut self.views[id as usize];
        *view = view.map(|view| view.union(lit));

        sighted.sort_by(|a, b| a.slope.total_cmp(&b.slope).then(a.distance.total_cmp(&b.distance)));
        let mut last_linked: Option<&Sighted> = None;
        for next in sighted.iter() {
            // A corner right behind a linked one is reached by way of that. Linking it too would give a row
            // of pillars as many links as it has pairs.
            if last_linked.is_some_and(|it| it.slope == next.slope && it.distance < next.distance) {
                continue;
            }
            let Listed { place, id: other } = next.corner;
            let Some(leg) = walls.leg(own.place, place) else { continue };
            let is_exact = leg.is_plain_from(own.place) && walls.is_exact(own.place, place);
            if is_exact || walls.leg(place, own.place).is_some() {
                self.has_inexact_links |= !is_exact;
                let length = next.distance as f32;
                links.push(Link { to: other, length });
                self.nodes[other as usize].links.push(Link { to: id, length });
                self.stamp.add_pair([id, other]);
                last_linked = Some(next);
            }
        }
        self.nodes[id as usize].links = links;
    }
}

/// Whether the link between two corners is the first one's to look for.
fn looks_for(own: Vec2, other: Vec2) -> bool {
    other.y > own.y || (other.y == own.y && other.x > own.x)
}

/// The beams in which a corner looks for its links. Only one of the two quadrants below it has lines that graze
/// it. But rounding can put a corner that is level with it, or right below it, just into the other.
fn beams_of(corner: &Corner, margin: f32) -> [Beam; 3] {
    let outward = corner.normals[0] + corner.normals[1];
    let side = if (outward.x > 0.0) == (outward.y > 0.0) { -1.0 } else { 1.0 };
    let other = Beam::whole(corner.place, [-side, 1.0]);
    [
        Beam::whole(corner.place, [side, 1.0]),
        Beam { max_rise: 512.0 * f64::from(margin), ..other },
        // Beyond that rise, this beam is four margins wide or more.
        Beam { slopes: [0.0, 1.0 / 128.0], ..other },
    ]
}
