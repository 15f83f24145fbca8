//! The plugins that need a camera: the art, the overlay and the editor.

pub(crate) mod art;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod editor;
#[cfg(not(target_family = "wasm"))]
mod editor_drawing;
#[cfg(not(target_family = "wasm"))]
mod editor_input;
#[cfg(not(target_family = "wasm"))]
mod editor_state;
pub(crate) mod overlay;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tilehit::Aabb;

use crate::to_level;

/// The active 2D camera that draws first.
#[derive(SystemParam)]
pub(crate) struct View<'w, 's> {
    cameras: Query<'w, 's, (&'static Camera, &'static GlobalTransform), With<Camera2d>>,
}

impl View<'_, '_> {
    fn camera(&self) -> Option<(&Camera, &GlobalTransform)> {
        let active = self.cameras.iter().filter(|(camera, _)| camera.is_active);
        active.min_by_key(|(camera, _)| camera.order)
    }

    /// The place in the level under a place in the window.
    fn under(&self, place: Vec2) -> Option<tilehit::Vec2> {
        let (camera, transform) = self.camera()?;
        camera.viewport_to_world_2d(transform, place).ok().map(to_level)
    }

    /// The place in the level under the mouse.
    #[cfg(not(target_family = "wasm"))]
    fn pointer(&self, window: &Window) -> Option<tilehit::Vec2> {
        self.under(window.cursor_position()?)
    }

    /// The part of the level that shows.
    fn area(&self) -> Option<Aabb> {
        let Rect { min, max } = self.camera()?.0.logical_viewport_rect()?;
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)];
        Aabb::around(corners.into_iter().filter_map(|corner| self.under(corner)))
    }

    /// How much of the level one pixel of the window shows.
    fn pixel(&self) -> Option<f32> {
        Some((self.under(Vec2::Y * 100.0)? - self.under(Vec2::ZERO)?).length() / 100.0)
    }
}

fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::srgba_u8(red, green, blue, alpha)
}
