//! The page's files, in the place of a disk.

use std::ffi::OsString;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tilehit_levels::{Stamp, Store};
use wasm_bindgen::prelude::*;

use crate::text_of;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    type StoredFile;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &StoredFile) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    fn version(this: &StoredFile) -> u32;

    fn find(path: &str) -> Option<StoredFile>;
    fn write(path: &str, bytes: Vec<u8>);
    fn remove(path: &str);
    #[wasm_bindgen(js_name = namesIn)]
    fn names_in(folder: &str) -> Vec<String>;
    fn tidy(path: &str) -> String;
}

#[derive(Debug)]
pub(crate) struct PageStore;

impl Store for PageStore {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "drop this file on the page too");
        find(&text_of(path)).map(|file| file.bytes()).ok_or_else(missing)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write(&text_of(path), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        remove(&text_of(path));
        Ok(())
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let version = find(&text_of(path))?.version();
        // The version alone tells of every change.
        Some(Stamp { is_regular: true, length: 0, written: Some(Duration::new(version.into(), 0)) })
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(names_in(&text_of(folder)).into_iter().map(OsString::from).collect())
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(tidy(&text_of(path)).into())
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.absolute(path)
    }

    /// Only one tab has the files at a time.
    fn claim(&self, _: &Path) -> io::Result<Box<dyn Debug + Send>> {
        Ok(Box::new(()))
    }

    /// The page doesn't list what is in this folder among the user's files.
    fn versions_folder(&self, _: &Path) -> io::Result<Option<PathBuf>> {
        Ok(Some(".backups/versions".into()))
    }
}
