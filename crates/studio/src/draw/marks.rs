//! Lines, boxes, dots and letters over a level.

use tilehit::bodies::{Body, Role};
use tilehit::classic::LineHit;
use tilehit::sweep::Contact;
use tilehit::{Aabb, Vec2};
use tilehit_characters::weapons::{Segment, Weapon};
use tilehit_editor::overlay;
use tilehit_levels::{Entity, EntityKind, Finding, FindingKind, Level};

use super::Color;

/// What a mark stands for: its line in the legend, and its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    /// Its name in the legend. Empty for none.
    pub name: &'static str,
    /// Its colour.
    pub color: Color,
}

macro_rules! inks {
    ($($constant:ident $name:literal $color:expr;)*) => {
        impl Ink {$(
            #[doc = concat!("For: ", $name, ".")]
            pub const $constant: Self = Self { name: $name, color: $color };
        )*}
    };
}

inks! {
    PATH "path" [255, 255, 255, 235];
    BODY "sprite" [255, 224, 170, 190];
    FROZEN "frozen" [120, 170, 255, 220];
    HITBOX "hitbox" [110, 255, 150, 255];
    POSITION "position" [255, 255, 255, 255];
    OCCUPIED "occupied tile" [255, 40, 40, 255];
    PROBE "ground probe" [255, 240, 90, 255];
    VELOCITY "velocity" [90, 210, 255, 255];
    NORMAL "normal" [255, 150, 50, 255];
    HOOK "hook" [255, 190, 110, 210];
    LASER "laser" [110, 225, 255, 255];
    PROJECTILE "projectile" [255, 240, 90, 255];
    LINE "line" [110, 225, 255, 170];
    BOX "box" [110, 255, 150, 220];
    BLOCKED "blocked" [255, 90, 70, 255];
    HIT "hit" [255, 70, 50, 255];
    BEFORE "before the hit" [255, 255, 255, 255];
    PLATFORM "platform" [200, 170, 255, 255];
    EXTENT "size and path" [200, 208, 222, 200];
    CRATE "body" [205, 150, 90, 255];
    DOOR "door" [255, 200, 90, 255];
    FREEZE_RAY "freeze ray" [130, 160, 255, 255];
    DRAGGER "dragger" [210, 150, 255, 255];
    TURRET "turret" [255, 120, 120, 255];
    PICKUP "pickup" [255, 255, 255, 150];
    MISSING "missing collision" [255, 235, 40, 255];
    STRAY "stray collision" [40, 235, 255, 255];
    MISTAKE "other mistake" [255, 130, 30, 255];
    NOTE "way out" [190, 200, 215, 255];
}

/// A shape in world coordinates. Line widths and dots keep their size on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// From one point to another.
    Line(Vec2, Vec2),
    /// A rectangle's edges.
    Outline(Aabb),
    /// A rectangle's edges, in a heavy line.
    Frame(Aabb),
    /// A filled rectangle.
    Fill(Aabb),
    /// A filled ellipse.
    Oval(Aabb),
    /// A dot, with its radius on the screen.
    Dot(Vec2, f32),
    /// A letter on a disc.
    Badge(Vec2, char),
}

/// Something drawn over a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// Its shape.
    pub figure: Figure,
    /// Its meaning.
    pub ink: Ink,
}

impl Ink {
    /// A mark in this ink.
    pub fn mark(self, figure: Figure) -> Mark {
        Mark { figure, ink: self }
    }
}

impl Mark {
    /// The same mark with each of its points moved.
    #[must_use]
    pub fn map(self, to: impl Fn(Vec2) -> Vec2) -> Self {
        let area = |aabb: Aabb| Aabb::from_corners(to(aabb.min()), to(aabb.max()));
        self.ink.mark(match self.figure {
            Figure::Line(from, end) => Figure::Line(to(from), to(end)),
            Figure::Outline(aabb) => Figure::Outline(area(aabb)),
            Figure::Frame(aabb) => Figure::Frame(area(aabb)),
            Figure::Fill(aabb) => Figure::Fill(area(aabb)),
            Figure::Oval(aabb) => Figure::Oval(area(aabb)),
            Figure::Dot(center, radius) => Figure::Dot(to(center), radius),
            Figure::Badge(center, letter) => Figure::Badge(to(center), letter),
        })
    }

    /// Two opposite corners of what it covers.
    pub fn corners(self) -> [Vec2; 2] {
        match self.figure {
            Figure::Line(from, to) => [from, to],
            Figure::Outline(aabb)
            | Figure::Frame(aabb)
            | Figure::Fill(aabb)
            | Figure::Oval(aabb) => [aabb.min(), aabb.max()],
            Figure::Dot(center, _) | Figure::Badge(center, _) => [center; 2],
        }
    }
}

impl From<Mark> for overlay::Mark {
    fn from(mark: Mark) -> Self {
        let is_heavy = matches!(mark.figure, Figure::Frame(_));
        let weight = if is_heavy { overlay::Weight::Heavy } else { overlay::Weight::Normal };
        overlay::Ink::new(mark.ink.name, mark.ink.color, weight).mark(match mark.figure {
            Figure::Line(from, to) => overlay::Figure::Line([from, to]),
            Figure::Outline(aabb) | Figure::Frame(aabb) => overlay::Figure::Frame(aabb),
            Figure::Fill(aabb) => overlay::Figure::Fill(aabb),
            Figure::Oval(aabb) => overlay::Figure::Oval(aabb),
            Figure::Dot(center, radius) => overlay::Figure::Dot(center, radius),
            Figure::Badge(center, letter) => overlay::Figure::Badge(center, letter),
        })
    }
}

/// The radius of a badge on the screen, for tiles of so many pixels there.
pub fn badge_radius(tile_pixels: f32) -> f32 {
    (tile_pixels * 0.42).clamp(4.5, 11.0)
}

/// An entity's letter.
pub fn entity(entity: &Entity) -> Mark {
    let (name, color) = match entity.kind {
        EntityKind::Spawn => ("spawn", [120, 240, 140, 255]),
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
    Ink { name, color }.mark(Figure::Badge(entity.position, entity.kind.letter()))
}

/// A frame round a finding's cell, if it has one.
pub fn finding(level: &Level, finding: &Finding) -> Option<Mark> {
    let ink = match finding.kind {
        FindingKind::MissingCollision => Ink::MISSING,
        FindingKind::StrayCollision => Ink::STRAY,
        kind if kind.is_note() => Ink::NOTE,
        _ => Ink::MISTAKE,
    };
    Some(ink.mark(Figure::Frame(level.grid.layout().cell_bounds(finding.cell?))))
}

/// A classic hit, and the sample before it.
pub fn line_hit(hit: LineHit) -> [Mark; 2] {
    samples(hit.position, hit.before)
}

/// The sample at which a line was stopped, and the one before it.
pub fn samples(hit: Vec2, before: Vec2) -> [Mark; 2] {
    [Ink::HIT.mark(Figure::Dot(hit, 3.5)), Ink::BEFORE.mark(Figure::Dot(before, 1.5))]
}

/// A piece of a shot's path, with its hit.
pub fn segment(weapon: Weapon, segment: Segment) -> impl Iterator<Item = Mark> {
    let ink = if weapon == Weapon::Laser { Ink::LASER } else { Ink::PROJECTILE };
    [ink.mark(Figure::Line(segment.from, segment.to))]
        .into_iter()
        .chain(segment.hit.into_iter().flat_map(line_hit))
}

/// A swept contact, with a normal of the given length.
pub fn contact(contact: Contact, length: f32) -> [Mark; 2] {
    [
        Ink::NORMAL.mark(Figure::Line(contact.point, contact.point + contact.normal * length)),
        Ink::HIT.mark(Figure::Dot(contact.point, 2.5)),
    ]
}

/// A body. A trigger is only a frame.
pub fn body(body: &Body) -> Mark {
    match body.role {
        Role::Trigger => Ink::CRATE.mark(Figure::Outline(body.aabb)),
        Role::Fixed => Ink::PLATFORM.mark(Figure::Fill(body.aabb)),
        _ => Ink::CRATE.mark(Figure::Fill(body.aabb)),
    }
}

/// The box and the path of an entity that isn't a spawn.
pub fn extent(entity: &Entity) -> impl Iterator<Item = Mark> {
    let has_box = entity.size != Vec2::ZERO && !entity.kind.is_spawn();
    let lines = entity.path.windows(2).map(|pair| Figure::Line(pair[0], pair[1]));
    let stops = entity.path.iter().map(|&stop| Figure::Dot(stop, 2.5));
    let figures =
        has_box.then(|| Figure::Outline(entity.aabb())).into_iter().chain(lines).chain(stops);
    figures.map(|figure| Ink::EXTENT.mark(figure))
}
