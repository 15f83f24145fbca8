//! How often the window looks at the level's files, and brings the backup up to date.

use std::time::Duration;

use eframe::egui;

use super::Window;

/// How often the level's files are checked for changes, and the backup is brought up to date.
const POLL_INTERVAL: Duration = Duration::from_millis(150);

impl Window {
    pub(super) fn poll_files(&mut self, context: &egui::Context) {
        let now = context.input(|input| input.time);
        if now - self.last_poll >= POLL_INTERVAL.as_secs_f64() && !self.session.is_closed {
            self.last_poll = now;
            self.session.poll_files();
        }
        context.request_repaint_after(POLL_INTERVAL);
    }
}
