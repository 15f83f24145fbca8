//! The level's tiles, as sprites around the camera.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use tilehit::Aabb;
use tilehit_editor::overlay;
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

use super::{View, color};
use crate::{CurrentLevel, to_world};

/// The art lies between these two depths, behind all at 0.
const DEPTHS: [f32; 2] = [-20.0, -10.0];
/// Sprites are made for this many times the view's width and height, so that they last a while.
const MARGIN: f32 = 1.5;

/// Draws the level's art, from `z` = -20 to -10. A game with its own tile renderer leaves it out.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ArtPlugin;

impl Plugin for ArtPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, draw);
    }
}

#[derive(Default)]
struct Drawn {
    area: Option<Aabb>,
    sprites: Vec<Entity>,
    /// By the address of their pixels, which the level's image holds on to.
    textures: HashMap<usize, (tilehit_levels::Image, Handle<Image>)>,
}

fn draw(
    mut commands: Commands,
    current: Option<Res<CurrentLevel>>,
    view: View,
    mut images: ResMut<Assets<Image>>,
    mut drawn: Local<Drawn>,
) {
    let wanted = current.zip(view.area());
    let is_drawn = wanted.as_ref().zip(drawn.area).is_some_and(|((current, view), area)| {
        let [area, view] =
            [area, *view].map(|it| Rect::from_corners(to_world(it.min()), to_world(it.max())));
        !current.is_changed() && area.union(view) == area
    });
    if is_drawn {
        return;
    }
    let old = std::mem::take(&mut *drawn);
    old.sprites.into_iter().for_each(|sprite| commands.entity(sprite).try_despawn());
    let Some((current, view)) = wanted else { return };

    let area = *drawn.area.insert(Aabb::new(view.center, view.size * MARGIN));
    let tiles = overlay::art(&current.level, area);
    for (index, tile) in tiles.iter().enumerate() {
        let address = tile.image.pixels().as_ptr().addr();
        let (_, image) = drawn.textures.entry(address).or_insert_with(|| {
            let known = old.textures.get(&address).cloned();
            known.unwrap_or_else(|| (tile.image.clone(), images.add(texture(tile.image))))
        });
        let (image, custom_size) = (image.clone(), Some(Vec2::ONE));
        let sprite = Sprite { image, color: color(tile.tint), custom_size, ..default() };
        let depth = DEPTHS[0].lerp(DEPTHS[1], index as f32 / tiles.len() as f32);
        drawn.sprites.push(commands.spawn((sprite, placed(tile.corners, depth))).id());
    }
}

fn texture(image: &tilehit_levels::Image) -> Image {
    let [width, height] = image.size();
    let mut texture = Image::new(
        Extent3d { width, height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        image.pixels().as_flattened().to_vec(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    texture.sampler = ImageSampler::nearest();
    texture
}

/// What takes a square of one unit to these corners.
fn placed(corners: [tilehit::Vec2; 4], depth: f32) -> Transform {
    let [top_left, top_right, bottom_right, bottom_left] = corners.map(to_world);
    let (right, up) = (top_right - top_left, top_left - bottom_left);
    Transform {
        translation: top_left.midpoint(bottom_right).extend(depth),
        rotation: Quat::from_rotation_z(right.to_angle()),
        scale: Vec3::new(right.length(), up.length().copysign(right.perp_dot(up)), 1.0),
    }
}
