//! The foot of the window: where the player and the pointer are, and the latest message.

use eframe::egui::{Label, RichText, Ui};

use super::Window;
use super::widgets::PROBLEM;
use crate::draw::ddnet::looks;

impl Window {
    pub(super) fn show_status_bar(&mut self, ui: &mut Ui) {
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.monospace(self.describe_player());
            ui.separator();
            ui.monospace(self.describe_pointer().unwrap_or_default());
        });
        let message = &self.session.message;
        let mut text = RichText::new(&message.text);
        if message.is_problem {
            text = text.color(PROBLEM);
        }
        ui.add(Label::new(text).wrap());
    }

    fn describe_player(&self) -> String {
        let player = self.session.game.player();
        let position = player.character.position();
        format!(
            "player ({:7.2}, {:7.2})   velocity ({:6.2}, {:6.2})",
            position.x, position.y, player.velocity.x, player.velocity.y
        )
    }

    /// The pointer's place on the screen, in the world and in tiles, and what is in that cell.
    fn describe_pointer(&self) -> Option<String> {
        let level = self.session.level();
        let screen = self.pointer?;
        let world = self.session.camera.to_world(screen);
        let cell = level.grid.layout().cell_at(world)?;
        let tile = level.grid.tile(cell);
        let mut text = format!(
            "screen ({:.0}, {:.0})   world ({:.1}, {:.1})   tile {cell} {tile}",
            screen.x, screen.y, world.x, world.y
        );
        if let Some(layers) = &level.ddnet {
            for look in looks(&layers.get(cell)) {
                text += &format!(", {look}");
            }
        }
        Some(text)
    }
}
