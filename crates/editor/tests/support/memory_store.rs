//! Files that are kept in memory, in one folder.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tilehit_levels::{Stamp, Store};

#[derive(Debug, Default)]
pub struct MemoryStore(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

fn key(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

impl Store for MemoryStore {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap().get(key(path)).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().insert(key(path).to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.0.lock().unwrap().remove(key(path));
        Ok(())
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let length = self.0.lock().unwrap().get(key(path))?.len() as u64;
        Some(Stamp { is_regular: true, length, written: None })
    }

    fn names_in(&self, _: &Path) -> io::Result<Vec<OsString>> {
        Ok(self.0.lock().unwrap().keys().map(Into::into).collect())
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(key(path).to_owned())
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.absolute(path)
    }

    fn claim(&self, _: &Path) -> io::Result<Box<dyn Debug + Send>> {
        Ok(Box::new(()))
    }
}
