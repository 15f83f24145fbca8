//! Between the world and the screen.

use tilehit::Vec2;

/// A place on the canvas, in physical pixels from its top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    /// To the right.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

/// The part of the world that the canvas shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world position in the middle of the canvas.
    pub center: Vec2,
    /// Whether it keeps the player in view.
    pub follows: bool,
    /// The size of the canvas, in physical pixels.
    pub size: [f32; 2],
    zoom: f32,
    /// The zooms at which a tile is 1 and 256 pixels.
    zoom_range: (f32, f32),
}

impl Camera {
    /// A camera that follows, with tiles of a comfortable size.
    pub fn new(center: Vec2, tile_size: Vec2) -> Self {
        let side = tile_size.x.max(tile_size.y);
        Self {
            center,
            follows: true,
            size: [800.0, 600.0],
            zoom: 32.0 / side,
            zoom_range: (1.0 / side, 256.0 / side),
        }
    }

    /// Screen pixels for each world pixel.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// The canvas's top-left corner as a world position times the zoom. It is whole, so that the
    /// level's pixels fall on the screen's.
    pub fn corner(&self) -> [f64; 2] {
        let center = self.center.to_array();
        [0, 1].map(|axis| {
            (f64::from(center[axis]) * f64::from(self.zoom) - f64::from(self.size[axis]) / 2.0)
                .round()
        })
    }

    /// Where a world position is on the canvas.
    pub fn to_screen(&self, point: Vec2) -> Screen {
        let [x, y] = [0, 1].map(|axis| {
            (f64::from(point.to_array()[axis]) * f64::from(self.zoom) - self.corner()[axis]) as f32
        });
        Screen { x, y }
    }

    /// The world position at a place on the canvas.
    pub fn to_world(&self, Screen { x, y }: Screen) -> Vec2 {
        [0, 1]
            .map(|axis| {
                ((f64::from([x, y][axis]) + self.corner()[axis]) / f64::from(self.zoom)) as f32
            })
            .into()
    }

    /// Drags the world by so many screen pixels, and stops following.
    pub fn pan(&mut self, pixels: [f32; 2]) {
        self.center -= Vec2::from(pixels) * (1.0 / self.zoom);
        self.follows = false;
    }

    /// Zooms by a factor, keeping what is under `pivot` there unless it is following.
    pub fn zoom_by(&mut self, factor: f32, pivot: Screen) {
        let before = self.to_world(pivot);
        self.zoom = (self.zoom * factor).clamp(self.zoom_range.0, self.zoom_range.1);
        if !self.follows {
            self.center += before - self.to_world(pivot);
        }
    }

    /// Eases toward the player, if it is following. On an axis where the whole level fits, it rests
    /// on the level's middle.
    pub fn follow(&mut self, player: Vec2, level: tilehit::Aabb, seconds: f32) {
        let target = [0, 1].map(|axis| {
            let [player, middle, extent] =
                [player, level.center, level.size].map(|vector| vector.to_array()[axis]);
            let view = self.size[axis] / self.zoom;
            let slack = ((extent - view) / 2.0).max(0.0);
            // A player who leaves the level is kept in view all the same.
            player
                .clamp(middle - slack, middle + slack)
                .clamp(player - view * 0.45, player + view * 0.45)
        });
        if self.follows {
            self.center += (Vec2::from(target) - self.center) * (seconds * 10.0).min(1.0);
        }
    }
}
