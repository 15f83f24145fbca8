//! Objects: as entities, as areas of collision, and as the collision shape of a tile.

use tilehit::{Aabb, Shape, Vec2};

use super::model::Object;

impl Object {
    pub(super) fn class(&self) -> &str {
        if self.kind.is_empty() { &self.class } else { &self.kind }
    }

    /// What a copy of its names and corners takes.
    pub(super) fn bytes(&self) -> u64 {
        (self.name.len() + self.kind.len() + self.class.len() + size_of_val(&*self.polygon)) as u64
    }

    /// Takes from a template whatever the object leaves unset.
    pub(super) fn inherit(&mut self, template: &Self) {
        for (own, inherited) in [
            (&mut self.name, &template.name),
            (&mut self.kind, &template.kind),
            (&mut self.class, &template.class),
        ] {
            if own.is_empty() {
                own.clone_from(inherited);
            }
        }
        if (self.width, self.height) == (0.0, 0.0) {
            (self.width, self.height) = (template.width, template.height);
        }
        if self.polygon.is_empty() {
            self.polygon.clone_from(&template.polygon);
        }
        self.ellipse |= template.ellipse;
    }

    pub(super) fn is_rectangle(&self) -> bool {
        !self.ellipse && self.polygon.is_empty() && self.rotation % 90.0 == 0.0
    }

    /// Its corners. `anchor` is the part of its size that lies left of and above its position.
    pub(super) fn outline(&self, anchor: [f32; 2]) -> Vec<Vec2> {
        let mut corners: Vec<_> = self.polygon.iter().map(|point| [point.x, point.y]).collect();
        if corners.is_empty() {
            let corner =
                |[x, y]: [f32; 2]| [(x - anchor[0]) * self.width, (y - anchor[1]) * self.height];
            corners.extend([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner));
        }
        // In `f64`, the platforms' sines differ by far less than the result is rounded by.
        let (sin, cos) = f64::from(self.rotation).to_radians().sin_cos();
        let turn = |[x, y]: [f64; 2]| {
            Vec2::new(self.x + (x * cos - y * sin) as f32, self.y + (x * sin + y * cos) as f32)
        };
        corners.into_iter().map(|corner| turn(corner.map(f64::from))).collect()
    }
}

/// The anchor of a tile object, from its tileset's `objectalignment`.
pub(super) fn anchor(alignment: &str) -> [f32; 2] {
    let part = |near, far| match alignment {
        _ if alignment.contains(near) => 0.0,
        _ if alignment.contains(far) => 1.0,
        _ => 0.5,
    };
    if matches!(alignment, "" | "unspecified") {
        [0.0, 1.0]
    } else {
        [part("left", "right"), part("top", "bottom")]
    }
}

pub(super) fn bounds(outline: &[Vec2]) -> Aabb {
    Aabb::around(outline.iter().copied()).unwrap_or_default()
}

fn contains(outline: &[Vec2], point: Vec2) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.filter(crosses).count() % 2 == 1
}

/// The nearest of our shapes to those drawn on a tile, and whether it is as good as exact.
pub(super) fn nearest_shape(objects: &[Object], tile_size: Vec2) -> Option<(Shape, bool)> {
    const SIDE: u8 = 16;
    // Off the middle of each square, so that no sample is on a diagonal.
    let samples = (0..SIDE).flat_map(|row| {
        (0..SIDE).map(move |column| {
            [f32::from(column) + 0.4, f32::from(row) + 0.55].map(|part| part / f32::from(SIDE))
        })
    });
    let outlines: Vec<_> = objects.iter().map(|object| object.outline([0.0; 2])).collect();
    let is_drawn = |[x, y]: [f32; 2]| {
        outlines
            .iter()
            .any(|outline| contains(outline, Vec2::new(x * tile_size.x, y * tile_size.y)))
    };
    let samples: Vec<_> = samples.map(|sample| (sample, is_drawn(sample))).collect();
    outlines.iter().any(|outline| bounds(outline).size != Vec2::ZERO).then_some(())?;

    let misses = |shape: Shape| {
        let from_corner = |part: f32, far: bool| if far { 1.0 - part } else { part };
        let holds = |[x, y]: [f32; 2]| {
            shape
                .slope_corner()
                .is_none_or(|[right, bottom]| from_corner(x, right) + from_corner(y, bottom) < 1.0)
        };
        samples.iter().filter(|&&(sample, is_drawn)| holds(sample) != is_drawn).count()
    };
    // A slope must fit well. Anything else is safer as a whole wall.
    let slopes = [(true, true), (false, true), (true, false), (false, false)]
        .map(|(right, bottom)| Shape::slope(right, bottom));
    let slope = slopes
        .into_iter()
        .min_by_key(|&slope| misses(slope))
        .filter(|&slope| misses(slope) * 6 < samples.len());
    let shape = slope.unwrap_or(Shape::Full);
    Some((
        shape,
        misses(shape) * 32 < samples.len() && !objects.iter().any(|object| object.ellipse),
    ))
}
