//! The game's window: `cargo run -p ascent`.

mod draw;

use std::process::ExitCode;

use ascent::{Controls, Game, Result};
use eframe::egui::{self, Key};
use tilehit_characters::{Clock, Input};

struct Window {
    game: Game,
    textures: draw::Textures,
    clock: Clock,
    /// A frame may have no tick, so a press is kept here until a tick has seen it.
    controls: Controls,
}

impl Window {
    fn play(&mut self, state: &egui::InputState) -> Result<()> {
        let axis = |less, more| i32::from(state.key_down(more)) - i32::from(state.key_down(less));
        self.controls.keys = Input::NONE
            .with_direction(axis(Key::ArrowLeft, Key::ArrowRight))
            .with_vertical(axis(Key::ArrowUp, Key::ArrowDown))
            .with_jump(state.key_down(Key::Space));
        self.controls.dashes |= state.key_pressed(Key::C);
        self.controls.swings |= state.key_pressed(Key::X);
        for _ in 0..self.clock.advance(state.stable_dt) {
            self.game.tick(self.controls)?;
            (self.controls.dashes, self.controls.swings) = (false, false);
        }
        Ok(())
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Err(error) = ui.input(|state| self.play(state)) {
            ui.label(error.to_string());
            return;
        }
        draw::draw(ui, &self.game, &self.textures, self.clock.alpha());
        ui.ctx().request_repaint();
    }
}

fn run() -> Result<()> {
    let (game, clock) = (Game::new()?, Clock::new(60.0)?);
    let viewport = egui::ViewportBuilder::default().with_inner_size([1152.0, 768.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let open = |creation: &eframe::CreationContext| {
        let textures = draw::load_textures(&creation.egui_ctx, &game);
        let window = Window { game, textures, clock, controls: Controls::default() };
        Ok(Box::new(window) as Box<dyn eframe::App>)
    };
    eframe::run_native("The Ascent", options, Box::new(open))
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
