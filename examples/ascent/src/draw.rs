//! Draws the level's own tiles, and a coloured box for each thing, between two ticks.

use std::collections::HashMap;

use ascent::{Game, SWORD_ANGLE, SWORD_REACH};
use eframe::egui::{self, Align2, Color32, ColorImage, FontId, Pos2, Rect, TextureHandle, pos2};
use tilehit::{Aabb, Vec2};

/// The screen's points for each pixel of the world.
const ZOOM: f32 = 2.0;
const HELP: &str =
    "Arrows run, swim and crouch.  Space jumps twice.  C dashes.  X swings the sword.";

/// The picture of each tile, by its id.
pub type Textures = HashMap<u32, TextureHandle>;

pub fn load_textures(context: &egui::Context, game: &Game) -> Textures {
    let mut textures = Textures::new();
    for (&id, tile) in game.level.tilesets.iter().flat_map(|tileset| &tileset.tiles) {
        if let Some(image) = &tile.image {
            let size = image.size().map(|side| side as usize);
            let pixels = ColorImage::from_rgba_unmultiplied(size, image.pixels().as_flattened());
            textures
                .insert(id, context.load_texture("tile", pixels, egui::TextureOptions::NEAREST));
        }
    }
    textures
}

pub fn draw(ui: &egui::Ui, game: &Game, textures: &Textures, alpha: f32) {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    let hero = game.hero.drawn_at(alpha);
    let width = screen.width() / ZOOM;
    let left =
        (hero.x - width / 2.0).min(game.level.grid.layout().bounds().size.x - width).max(0.0);
    let point = |at: Vec2| -> Pos2 { pos2((at.x - left) * ZOOM, at.y * ZOOM).round() };
    let rect = |aabb: Aabb| Rect::from_min_max(point(aabb.min()), point(aabb.max()));
    let fill = |aabb, color| painter.rect_filled(rect(aabb), 3.0, color);

    painter.rect_filled(screen, 0.0, Color32::from_rgb(24, 27, 42));
    let mut things = vec![
        (game.block, Color32::GRAY),
        (game.spring, Color32::LIGHT_GREEN),
        (game.flag, Color32::GOLD),
    ];
    if let Some(guard) = &game.guard {
        things
            .push((guard.body, if guard.chase_ticks > 0 { Color32::RED } else { Color32::ORANGE }));
    }
    for (id, color) in things {
        if let (Some(body), Some(center)) = (game.bodies.get(id), game.bodies.drawn_at(id, alpha)) {
            fill(body.aabb.at(center), color);
        }
    }
    fill(game.hero.hitbox().at(hero), Color32::from_rgb(110, 220, 150));
    fill(Aabb::new(hero + Vec2::new(3.0 * game.facing, -3.0), [2.0, 3.0]), Color32::BLACK);

    let layer = &game.level.layers[0];
    let whole_picture = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    for (cell, tile) in layer.painted() {
        if let Some(texture) = tile.id().and_then(|id| textures.get(&id)) {
            let place = rect(layer.layout().cell_bounds(cell));
            painter.image(texture.id(), place, whole_picture, Color32::WHITE);
        }
    }
    if game.swing_ticks > 0 {
        let arc = (-4..=4).map(|step| {
            let (sin, cos) = (SWORD_ANGLE * step as f32 / 8.0).sin_cos();
            point(hero + Vec2::new(cos * game.facing, sin) * SWORD_REACH)
        });
        painter.line(arc.collect(), (3.0, Color32::WHITE));
    }

    let floor = game.hero.surface(&game.level.grid).map_or("", |surface| &surface.name);
    let message = if game.has_won { "You have reached the flag. Well done!" } else { HELP };
    let text = format!("{message}    Falls: {}    {} {floor}", game.falls, game.hero.state());
    let font = FontId::proportional(18.0);
    painter.text(pos2(12.0, 16.0), Align2::LEFT_CENTER, text, font, Color32::WHITE);
}
