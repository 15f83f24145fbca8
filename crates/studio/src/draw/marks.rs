//! Marks for the answers of queries, and for shots, bodies and entities.

use tilehit::Vec2;
use tilehit::bodies::{Body, Role};
use tilehit::classic::LineHit;
use tilehit::sweep::Contact;
use tilehit_characters::weapons::{Segment, Weapon};
pub use tilehit_editor::internal::finding;
use tilehit_editor::overlay::{Figure, Ink, Mark};
use tilehit_levels::Entity;

/// The radius of a badge on the screen, for tiles of so many pixels there.
pub fn badge_radius(tile_pixels: f32) -> f32 {
    (tile_pixels * 0.42).clamp(4.5, 11.0)
}

/// A hit of the classic solver, and the sample before it.
pub fn line_hit(hit: LineHit) -> [Mark; 2] {
    samples(hit.position, hit.before)
}

/// The sample at which a line was stopped, and the sample before that.
pub fn samples(hit: Vec2, before: Vec2) -> [Mark; 2] {
    [Ink::HIT.mark(Figure::Dot(hit, 3.5)), Ink::BEFORE.mark(Figure::Dot(before, 1.5))]
}

/// A piece of a shot's path, with its hit if it has one.
pub fn segment(weapon: Weapon, segment: Segment) -> impl Iterator<Item = Mark> {
    let ink = if weapon == Weapon::Laser { Ink::LASER } else { Ink::PROJECTILE };
    let path = ink.mark(Figure::Line([segment.from, segment.to]));
    std::iter::once(path).chain(segment.hit.into_iter().flat_map(line_hit))
}

/// A contact of the swept solver, with a normal of the given length.
pub fn contact(contact: Contact, length: f32) -> [Mark; 2] {
    [
        Ink::NORMAL.mark(Figure::Line([contact.point, contact.point + contact.normal * length])),
        Ink::HIT.mark(Figure::Dot(contact.point, 2.5)),
    ]
}

/// A body as a filled box. A trigger is only a frame.
pub fn body(body: &Body) -> Mark {
    match body.role {
        Role::Trigger => Ink::CRATE.mark(Figure::Frame(body.aabb)),
        Role::Fixed => Ink::PLATFORM.mark(Figure::Fill(body.aabb)),
        _ => Ink::CRATE.mark(Figure::Fill(body.aabb)),
    }
}

/// An entity's box and path, for a picture that has no room for names. A spawn gets no box.
pub(super) fn box_and_path(entity: &Entity) -> Vec<Mark> {
    let mut marks = Vec::new();
    if entity.size != Vec2::ZERO && !entity.kind.is_spawn() {
        marks.push(Ink::EXTENT.mark(Figure::Frame(entity.aabb())));
    }
    for leg in entity.path.windows(2) {
        marks.push(Ink::EXTENT.mark(Figure::Line([leg[0], leg[1]])));
    }
    for &stop in &entity.path {
        marks.push(Ink::EXTENT.mark(Figure::Dot(stop, 2.5)));
    }
    marks
}
