//! The game's window: `cargo run --release -p swarm`.

use std::process::ExitCode;

use eframe::egui::{self, Align2, Color32, FontId, Key, Pos2, Rect, pos2};
use swarm::{Game, Result};
use tilehit::{Aabb, Tile, Vec2};
use tilehit_characters::Clock;

const WALL: Color32 = Color32::from_rgb(96, 104, 130);

struct Window {
    game: Game,
    clock: Clock,
}

impl Window {
    fn play(&mut self, state: &egui::InputState) -> Result<()> {
        if let Some(pointer) =
            state.pointer.interact_pos().filter(|_| state.pointer.primary_pressed())
        {
            self.game.toggle_wall(Vec2::new(pointer.x, pointer.y))?;
        }
        let axis = |less, more| f32::from(state.key_down(more)) - f32::from(state.key_down(less));
        let stick =
            Vec2::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        for _ in 0..self.clock.advance(state.stable_dt) {
            self.game.tick(stick);
        }
        Ok(())
    }

    fn draw(&self, painter: &egui::Painter) {
        let Game { grid, player, swarms, .. } = &self.game;
        let point = |at: Vec2| -> Pos2 { pos2(at.x, at.y) };
        let fill = |aabb: Aabb, color| {
            painter.rect_filled(
                Rect::from_min_max(point(aabb.min()), point(aabb.max())),
                0.0,
                color,
            )
        };
        fill(grid.layout().bounds(), Color32::from_rgb(24, 27, 42));
        for (cell, _) in grid.tiles().filter(|&(_, tile)| tile == Tile::SOLID) {
            fill(grid.layout().cell_bounds(cell), WALL);
        }
        for (_, outline) in grid.outlines() {
            let closing = outline.corners().take(outline.has_inside().into());
            painter.line(outline.corners().chain(closing).map(point).collect(), (2.0, WALL));
        }
        let colors =
            [Color32::from_rgb(255, 190, 80), Color32::from_rgba_unmultiplied(230, 70, 70, 190)];
        for (swarm, color) in swarms.iter().zip(colors).rev() {
            for &(place, _) in &swarm.enemies {
                fill(Aabb::new(place, swarm.nav.size()), color);
            }
        }
        fill(*player, Color32::from_rgb(110, 220, 150));
        let bites = swarms[0].bites + swarms[1].bites;
        let text =
            format!("Arrows run.  A click builds a wall, or takes it away.    Bites: {bites}");
        painter.text(
            pos2(20.0, 8.0),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(13.0),
            Color32::WHITE,
        );
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Err(error) = ui.input(|state| self.play(state)) {
            ui.label(error.to_string());
            return;
        }
        self.draw(ui.painter());
        ui.ctx().request_repaint();
    }
}

fn run() -> Result<()> {
    let window = Window { game: Game::new()?, clock: Clock::new(60.0)? };
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size(window.game.grid.layout().bounds().size.to_array());
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("The Swarm", options, Box::new(|_| Ok(Box::new(window))))
        .map_err(|error| error.to_string().into())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
