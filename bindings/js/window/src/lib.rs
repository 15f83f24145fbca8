//! The window on a web page. `site/main.js` gives it what a desktop would.

#![cfg(target_family = "wasm")]

mod store;

use std::cell::RefMut;
use std::path::Path;
use std::sync::Arc;

use eframe::{WebOptions, WebRunner};
use tilehit_levels::{LevelFile, Options};
use tilehit_studio::session::{Message, Origin, Session};
use tilehit_studio::window::Window;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// `files.js` leaves this folder out of its list.
const BACKUPS: &str = ".backups";

/// The running window.
#[wasm_bindgen]
pub struct Studio(WebRunner);

#[wasm_bindgen]
impl Studio {
    /// Starts with any unsaved edits of the last visit, or else a stored level, or else a sample.
    pub async fn start(canvas: HtmlCanvasElement, path: Option<String>) -> Result<Studio, JsValue> {
        let open = |origin| Session::new_in(Arc::new(store::PageStore), origin, Options::default());
        let stored = path.and_then(|path| open(Origin::File(path.into(), None)).ok());
        let mut session = stored.map_or_else(|| open(Origin::Bundled("meadow".into())), Ok)?;
        session.keep_backups_in(Path::new(BACKUPS));
        session.recover();

        let runner = WebRunner::new();
        let create: eframe::AppCreator =
            Box::new(|creation| Ok(Box::new(Window::new(&creation.egui_ctx, session))));
        runner.start(canvas, WebOptions::default(), create).await?;
        Ok(Self(runner))
    }

    /// Opens a stored level or replay, or starts a level for a stored image. Returns whether there
    /// is no error to show.
    pub fn open(&self, path: &str) -> Result<bool, JsError> {
        let mut window = self.window()?;
        window.session.message = Message::default();
        window.open(path.into());
        let session = &window.session;
        Ok(!session.message.is_problem || session.editor.path() == Some(Path::new(path)))
    }

    /// Saves any edits. Returns whether the level's files now hold them all.
    pub fn save(&self) -> Result<bool, JsError> {
        let mut window = self.window()?;
        window.save();
        let editor = &window.session.editor;
        Ok(editor.path().is_some() && !editor.has_unsaved_changes())
    }

    /// The level's own file, if it has one.
    pub fn path(&self) -> Result<Option<String>, JsError> {
        Ok(self.window()?.session.editor.path().map(text_of))
    }

    /// All the files that the level asked for, found or not.
    pub fn paths(&self) -> Result<Vec<String>, JsError> {
        let window = self.window()?;
        let file = window.session.editor.file();
        Ok(file.into_iter().flat_map(LevelFile::paths).map(text_of).collect())
    }

    pub fn title(&self) -> Result<String, JsError> {
        Ok(self.window()?.title())
    }

    /// The line at the foot of the window.
    pub fn message(&self) -> Result<String, JsError> {
        Ok(self.window()?.session.message.text.clone())
    }

    /// Whether there are edits that leaving the page would lose.
    #[wasm_bindgen(js_name = isBackupBehind)]
    pub fn is_backup_behind(&self) -> Result<bool, JsError> {
        Ok(self.window()?.session.is_backup_behind())
    }

    /// The game whose rules a tee has.
    pub fn rules(&self) -> Result<String, JsError> {
        Ok(self.window()?.session.game.simulation().rules().to_string())
    }

    /// The player's centre in the level.
    pub fn player(&self) -> Result<Vec<f32>, JsError> {
        Ok(self.window()?.session.game.center().to_array().into())
    }

    /// Where a place in the level is on the canvas.
    #[wasm_bindgen(js_name = onCanvas)]
    pub fn on_canvas(&self, x: f32, y: f32) -> Result<Vec<f32>, JsError> {
        let place = self.window()?.position_of([x, y].into());
        Ok(vec![place.x, place.y])
    }

    fn window(&self) -> Result<RefMut<'_, Window>, JsError> {
        self.0.app_mut().ok_or_else(|| JsError::new("tilehit has stopped; reload the page"))
    }
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
