//! The game's window: `cargo run -p keep [WORLD.ldtk]`.

mod draw;

use std::process::ExitCode;
use std::{env, fs};

use eframe::egui::{self, Key};
use keep::{Game, Result};
use tilehit_characters::Input;
use tilehit_levels::Project;

const TICK_SECONDS: f32 = 1.0 / 60.0;
const SAVE_FILE: &str = "keep.save";
const HELP: &str = "Arrows run and climb.  Space jumps.  X shoots.  F5 saves, and F9 loads.";

struct Window {
    game: Game,
    painter: draw::Painter,
    /// The time that has passed and has not been played yet.
    lag: f32,
    /// Whether the fire key has been pressed since the last tick.
    shoots: bool,
    message: String,
}

impl Window {
    fn play(&mut self, keys: &egui::InputState) -> Result<()> {
        let axis = |less, more| i32::from(keys.key_down(more)) - i32::from(keys.key_down(less));
        let input = Input::NONE
            .with_direction(axis(Key::ArrowLeft, Key::ArrowRight))
            .with_vertical(axis(Key::ArrowUp, Key::ArrowDown))
            .with_jump(keys.key_down(Key::Space));
        self.shoots |= keys.key_pressed(Key::X);
        self.lag += keys.stable_dt.min(0.1);
        while self.lag >= TICK_SECONDS {
            self.lag -= TICK_SECONDS;
            self.game.tick(input, std::mem::take(&mut self.shoots))?;
        }
        if keys.key_pressed(Key::F5) {
            fs::write(SAVE_FILE, self.game.save()?)?;
            self.message = format!("Saved to {SAVE_FILE}.");
        }
        if keys.key_pressed(Key::F9) {
            self.game.load(&fs::read_to_string(SAVE_FILE)?)?;
            self.message = format!("Loaded {SAVE_FILE}.");
        }
        Ok(())
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Err(error) = ui.input(|keys| self.play(keys)) {
            self.message = error.to_string();
        }
        let message =
            if self.game.state.has_won { "You are out. Well done!" } else { &self.message };
        self.painter.draw(ui, &self.game, message);
        ui.ctx().request_repaint();
    }
}

fn run() -> Result<()> {
    let project = match env::args_os().nth(1) {
        Some(path) => Project::open(path)?,
        None => keep::bundled_world()?,
    };
    let game = Game::new(project)?;
    let window = Window {
        game,
        painter: draw::Painter::default(),
        lag: 0.0,
        shoots: false,
        message: HELP.to_owned(),
    };
    let viewport = egui::ViewportBuilder::default().with_inner_size([1152.0, 672.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("The Keep", options, Box::new(|_| Ok(Box::new(window))))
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
