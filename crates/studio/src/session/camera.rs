//! Panning, zooming and following the player, and converting between the world and the screen.

use tilehit::{Aabb, Vec2};

/// A place on the canvas, in physical pixels from its top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    /// The distance to the right.
    pub x: f32,
    /// The distance downward.
    pub y: f32,
}

/// The part of the world that the canvas shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world position in the middle of the canvas.
    pub center: Vec2,
    /// Whether the camera keeps the player in view.
    pub follows: bool,
    /// The size of the canvas, in physical pixels.
    pub size: [f32; 2],
    zoom: f32,
    min_zoom: f32,
    max_zoom: f32,
}

impl Camera {
    /// A camera that follows the player. A tile is 32 pixels on the screen at first, and can be
    /// zoomed from 1 to 256.
    pub fn new(center: Vec2, tile_size: Vec2) -> Self {
        let side = tile_size.x.max(tile_size.y);
        Self {
            center,
            follows: true,
            size: [800.0, 600.0],
            zoom: 32.0 / side,
            min_zoom: 1.0 / side,
            max_zoom: 256.0 / side,
        }
    }

    /// The number of screen pixels for each world pixel.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// The canvas's top-left corner, as a world position times the zoom. Both numbers are whole, so
    /// that the level's pixels fall on the screen's.
    pub fn corner(&self) -> [f64; 2] {
        let edge = |center: f32, size: f32| {
            (f64::from(center) * f64::from(self.zoom) - f64::from(size) / 2.0).round()
        };
        [edge(self.center.x, self.size[0]), edge(self.center.y, self.size[1])]
    }

    /// Where a world position is on the canvas.
    pub fn to_screen(&self, point: Vec2) -> Screen {
        let [left, top] = self.corner();
        let zoom = f64::from(self.zoom);
        Screen {
            x: (f64::from(point.x) * zoom - left) as f32,
            y: (f64::from(point.y) * zoom - top) as f32,
        }
    }

    /// The world position at a place on the canvas.
    pub fn to_world(&self, Screen { x, y }: Screen) -> Vec2 {
        let [left, top] = self.corner();
        let zoom = f64::from(self.zoom);
        Vec2::new(((f64::from(x) + left) / zoom) as f32, ((f64::from(y) + top) / zoom) as f32)
    }

    /// Drags the world by so many screen pixels, and stops following the player.
    pub fn pan(&mut self, pixels: [f32; 2]) {
        self.center -= Vec2::from(pixels) * (1.0 / self.zoom);
        self.follows = false;
    }

    /// Zooms by a factor. Unless the camera follows the player, what is under `pivot` stays there.
    pub fn zoom_by(&mut self, factor: f32, pivot: Screen) {
        let before = self.to_world(pivot);
        self.zoom = (self.zoom * factor).clamp(self.min_zoom, self.max_zoom);
        if !self.follows {
            self.center += before - self.to_world(pivot);
        }
    }

    /// Eases toward the player, if the camera follows. On an axis where the whole level fits the
    /// canvas, the camera rests on the level's middle.
    pub fn follow(&mut self, player: Vec2, level: Aabb, seconds: f32) {
        if !self.follows {
            return;
        }
        let target_along = |player: f32, middle: f32, level_size: f32, canvas_size: f32| {
            let view = canvas_size / self.zoom;
            let slack = ((level_size - view) / 2.0).max(0.0);
            let within_level = player.clamp(middle - slack, middle + slack);
            // A player who leaves the level is kept in view all the same.
            within_level.clamp(player - view * 0.45, player + view * 0.45)
        };
        let target = Vec2::new(
            target_along(player.x, level.center.x, level.size.x, self.size[0]),
            target_along(player.y, level.center.y, level.size.y, self.size[1]),
        );
        self.center += (target - self.center) * (seconds * 10.0).min(1.0);
    }
}
