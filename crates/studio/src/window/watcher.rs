//! Noticing that a level's files have changed.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use eframe::egui;
use notify::{RecursiveMode, Watcher as _};
use tilehit_levels::files;

/// An editor writes a file in several steps, so a reload waits until it has been quiet this long.
const QUIET: Duration = Duration::from_millis(120);

pub(super) struct Watcher {
    context: egui::Context,
    files: Vec<PathBuf>,
    watcher: Option<notify::RecommendedWatcher>,
    last_change: Arc<Mutex<Option<Instant>>>,
}

impl Watcher {
    pub(super) fn new(context: egui::Context) -> Self {
        Self { context, files: Vec::new(), watcher: None, last_change: Arc::default() }
    }

    /// Whether any of these files has changed and then been left alone.
    pub(super) fn has_settled_changes(&mut self, files: Vec<PathBuf>) -> bool {
        if files != self.files {
            self.files = files;
            self.watcher = self.watch();
        }
        let Ok(mut last_change) = self.last_change.lock() else { return false };
        if last_change.is_some() {
            self.context.request_repaint_after(QUIET);
        }
        last_change.take_if(|change| change.elapsed() >= QUIET).is_some()
    }

    /// Watches the folders, since saving often replaces a file with another of the same name.
    fn watch(&self) -> Option<notify::RecommendedWatcher> {
        let paths: Vec<_> =
            self.files.iter().map(|path| path.canonicalize().unwrap_or(path.clone())).collect();
        let names: HashSet<_> =
            paths.iter().filter_map(|path| Some(path.file_name()?.to_owned())).collect();
        let (context, last_change) = (self.context.clone(), self.last_change.clone());
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let is_ours =
                    |path: &PathBuf| path.file_name().is_some_and(|name| names.contains(name));
                if event
                    .is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours))
                    && let Ok(mut last_change) = last_change.lock()
                {
                    *last_change = Some(Instant::now());
                    context.request_repaint();
                }
            })
            .ok()?;
        for folder in paths.iter().map(|path| files::folder_of(path)).collect::<HashSet<_>>() {
            _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        Some(watcher)
    }
}
