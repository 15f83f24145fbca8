//! Saving a run, and watching one.

use std::path::Path;

use tilehit::Outside;
use tilehit_characters::replay::Replay;
use tilehit_levels::Format;
use tilehit_levels::internal::{printable, read_text_in};

use super::Session;
use crate::game::Game;

impl Session {
    /// Saves the game so far as a replay, and tells the command that plays it. A level that no
    /// command could open as it is now is saved beside the replay. Returns whether it worked.
    pub fn save_replay(&mut self, path: &Path) -> bool {
        let result = self.write_replay(path);
        self.report(result)
    }

    /// Returns the message for the user, whether it worked or not.
    fn write_replay(&self, path: &Path) -> Result<String, String> {
        if path.extension().is_none_or(|extension| extension != "replay") {
            return Err("a replay's name must end in .replay".to_owned());
        }
        let replay = self.game.replay().map_err(|error| error.to_string())?;
        let mut arguments = match self.level_arguments() {
            Some(arguments) => arguments,
            None => {
                let copy = path.with_added_extension("thit");
                let bytes = self.level().to_bytes(Format::Thit);
                self.write(&copy, &bytes.map_err(|error| error.to_string())?)?;
                vec![self.absolute(&copy)]
            }
        };
        // The replay goes between the level and the level's options.
        arguments.insert(1, self.absolute(path));
        let quoted: Vec<String> = arguments.iter().map(|word| shell_word(word)).collect();
        let command = format!("tilehit simulate {}", quoted.join(" "));
        self.write(path, format!("# {}\n{replay}", printable(&command)).as_bytes())?;
        Ok(format!("Saved {} ticks. Play them with: {command}", replay.ticks()))
    }

    /// Plays a replay in the open level. Returns whether it could.
    pub fn open_replay(&mut self, path: &Path) -> bool {
        let open = || -> Result<Game, crate::game::Failure> {
            let replay: Replay = read_text_in(&**self.editor.store(), path)?.parse()?;
            Game::watching(self.level(), &replay)
        };
        let result = open().map(|game| {
            self.game = game;
            self.camera.follows = true;
            format!("Playing {}. You take over at its end", path.display())
        });
        self.report(result.map_err(|error| format!("{}: {error}", path.display())))
    }

    /// The arguments that open the level on the command line, from any folder: the level, and then
    /// its options. Returns `None` if no arguments would give the level as it is now.
    fn level_arguments(&self) -> Option<Vec<String>> {
        if self.editor.has_unsaved_changes() {
            return None;
        }
        let file = self.editor.file()?;
        let options = file.options();
        if options.rules.is_some() && file.rules_path().is_none() {
            return None;
        }
        let mut words = vec![file.path().map_or_else(|| self.name(), |path| self.absolute(path))];
        let values = [
            ("level", options.level.clone()),
            ("layer", options.layer.clone()),
            ("tile-rules", file.rules_path().map(|path| self.absolute(path))),
            ("shapes", options.shapes_from_pixels.then(|| "pixels".to_owned())),
            ("tile-size", options.tile_size.map(|[width, height]| format!("{width}x{height}"))),
            ("outside", options.outside.as_ref().map(Outside::to_string)),
        ];
        for (name, value) in values {
            if let Some(value) = value {
                words.push(format!("--{name}={value}"));
            }
        }
        if options.stitch {
            words.push("--stitch".to_owned());
        }
        Some(words)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        let written = self.editor.store().write(path, bytes);
        written.map_err(|error| format!("{}: {error}", path.display()))
    }

    fn absolute(&self, path: &Path) -> String {
        let path = self.editor.store().absolute(path).unwrap_or(path.to_owned());
        path.to_string_lossy().into_owned()
    }
}

fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "/._-=:".contains(letter));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
