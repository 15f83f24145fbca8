//! Draws the level's own tiles, and a coloured box for each thing.

use std::collections::HashMap;

use eframe::egui::{
    self, Align2, Color32, ColorImage, FontId, Rect, TextureHandle, TextureOptions, pos2,
};
use keep::{Game, Thing};
use tilehit::{Aabb, Vec2};
use tilehit_levels::{ArtTile, Layer, Role};

/// The screen's points for each pixel of the world.
const ZOOM: f32 = 3.0;

#[derive(Default)]
pub struct Painter {
    /// The texture for each layer's index and tile id. A tile with no image has `None`.
    textures: HashMap<(usize, u32), Option<TextureHandle>>,
}

/// The part of the world that is on the screen.
struct View<'a> {
    ui: &'a egui::Ui,
    area: Aabb,
}

impl<'a> View<'a> {
    /// The view follows the hero, but stays within the room. In a room that is smaller than the
    /// screen, it stays in the middle.
    fn of(ui: &'a egui::Ui, game: &Game) -> Self {
        let size = Vec2::new(ui.max_rect().width(), ui.max_rect().height()) / ZOOM;
        let hero = game.state.hero.hitbox();
        let room = game.room().map_or(hero, |room| room.bounds);
        let (offset, leeway) = (hero.center - room.center, (room.size - size) * 0.5);
        let within = |offset: f32, leeway: f32| offset.clamp(-leeway.max(0.0), leeway.max(0.0));
        let center =
            room.center + Vec2::new(within(offset.x, leeway.x), within(offset.y, leeway.y));
        Self { ui, area: Aabb::new(center, size) }
    }

    fn rect(&self, aabb: Aabb) -> Rect {
        let [min, max] = [aabb.min(), aabb.max()].map(|corner| (corner - self.area.min()) * ZOOM);
        Rect::from_min_max(pos2(min.x, min.y).round(), pos2(max.x, max.y).round())
    }

    fn fill(&self, aabb: Aabb, [red, green, blue]: [u8; 3]) {
        self.ui.painter().rect_filled(self.rect(aabb), 3.0, Color32::from_rgb(red, green, blue));
    }
}

impl Painter {
    pub fn draw(&mut self, ui: &egui::Ui, game: &Game, message: &str) {
        let (view, state) = (View::of(ui, game), &game.state);
        ui.painter().rect_filled(ui.max_rect(), 0.0, Color32::from_rgb(28, 31, 46));
        for (place, layer) in game.level.layers.iter().enumerate() {
            if layer.visible && matches!(layer.role, Role::Art | Role::Generated) {
                self.draw_layer(&view, game, place, layer);
            }
        }
        for (id, thing) in &state.things {
            if let Some(body) = state.bodies.get(*id) {
                view.fill(body.aabb, color_of(thing));
            }
        }
        view.fill(state.hero.hitbox(), [110, 220, 150]);
        let eye = state.hero.position + Vec2::new(3.0 * state.facing, -3.0);
        view.fill(Aabb::new(eye, [2.0, 3.0]), [20, 40, 30]);

        let room = game.room().map_or("", |room| &room.name);
        let text = format!("{room}    Keys: {}    Falls: {}    {message}", state.keys, state.falls);
        let bar = Rect::from_min_size(pos2(0.0, 0.0), egui::vec2(ui.max_rect().width(), 34.0));
        ui.painter().rect_filled(bar, 0.0, Color32::from_black_alpha(190));
        ui.painter().text(
            pos2(12.0, 17.0),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(18.0),
            Color32::WHITE,
        );
    }

    fn draw_layer(&mut self, view: &View, game: &Game, place: usize, layer: &Layer) {
        let corners =
            [view.area.min(), view.area.max()].map(|corner| layer.layout().cell_at(corner));
        let [Some(first), Some(last)] = corners else { return };
        let mut draw = |tile: ArtTile, aabb: Aabb| {
            let id = tile.id()?;
            let texture = self
                .textures
                .entry((place, id))
                .or_insert_with(|| texture(view.ui, game, layer, id));
            let [left, top] = [tile.flips().horizontal, tile.flips().vertical].map(f32::from);
            let part = Rect::from_min_max(pos2(left, top), pos2(1.0 - left, 1.0 - top));
            let tint = Color32::WHITE.gamma_multiply(layer.opacity);
            Some(view.ui.painter().image(texture.as_ref()?.id(), view.rect(aabb), part, tint))
        };
        for row in first.row..=last.row {
            for column in first.column..=last.column {
                draw(layer.tile([column, row]), layer.layout().cell_bounds([column, row]));
            }
            for decal in layer.decals(row, first.column..last.column + 1) {
                let cell = layer.layout().cell_bounds(decal.cell);
                draw(decal.tile, cell.at(cell.center + decal.offset));
            }
        }
    }
}

fn texture(ui: &egui::Ui, game: &Game, layer: &Layer, id: u32) -> Option<TextureHandle> {
    let image = layer.tileset_of(&game.level.tilesets, id)?.tiles.get(&id)?.image.as_ref()?;
    let pixels = ColorImage::from_rgba_unmultiplied(
        image.size().map(|side| side as usize),
        image.pixels().as_flattened(),
    );
    Some(ui.ctx().load_texture("tile", pixels, TextureOptions::NEAREST))
}

fn color_of(thing: &Thing) -> [u8; 3] {
    match thing {
        Thing::Lift { .. } => [170, 150, 230],
        Thing::Guard { .. } => [230, 80, 80],
        Thing::Shot { .. } => [255, 255, 255],
        Thing::Crate | Thing::Ladder => [180, 125, 70],
        Thing::Key | Thing::Door => [245, 205, 70],
        Thing::Exit => [120, 210, 255],
    }
}
