//! What a dropped or chosen file opens as: a level, a replay, or a new level for an image.

use std::path::PathBuf;

use super::Window;
use crate::session::{Origin, Request};

impl Window {
    /// Opens a level, plays a replay, or starts a level for an image.
    pub fn open(&mut self, path: PathBuf) {
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("replay") {
            self.session.open_replay(&path);
        } else if extension.eq_ignore_ascii_case("png") {
            self.ask_for_new_level(&path);
        } else {
            self.session.request(Request::Open(Origin::File(path, None)));
        }
    }
}
