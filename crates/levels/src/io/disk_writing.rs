//! Replacing a file on the disk, and sharing its folder with other programs that save there.

use std::fmt::Debug;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use tempfile::NamedTempFile;

use super::paths::folder_of;

/// How the name of a file starts and ends while it is being written.
const TEMPORARY_PREFIX: &str = ".tilehit-";
const TEMPORARY_SUFFIX: &str = ".tmp";
/// How often to try for a folder that another save holds, and how long to wait in between.
const LOCK_TRIES: u32 = 500;
const LOCK_PAUSE: Duration = Duration::from_millis(10);
/// The environment variable that names the folder of kept versions.
const VERSIONS_VARIABLE: &str = "TILEHIT_VERSIONS";

/// Replaces a file that is not a link, and keeps its permissions.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::metadata(folder_of(path))?;
    let mut file = locked_temporary_file(folder_of(path))?;
    if let Ok(metadata) = fs::metadata(path) {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(|error| error.error)?;
    sync_folder(folder_of(path));
    Ok(())
}

/// The lock tells other programs that the file's writer is alive.
fn locked_temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
    let create = || builder.make_in(folder, |path| fs::File::create_new(path));
    for _ in 0..3 {
        let file = create()?;
        // Another program may have taken it for an abandoned one just before it was locked.
        if file.as_file().lock().is_err() || file.path().exists() {
            return Ok(file);
        }
    }
    create()
}

/// Makes a change of a folder's names outlast a loss of power, on the systems that can.
pub(super) fn sync_folder(folder: &Path) {
    if let Ok(folder) = fs::File::open(folder) {
        _ = folder.sync_all();
    }
}

pub(super) fn remove_abandoned_files(folder: &Path) {
    let Ok(entries) = folder.read_dir() else { return };
    for entry in entries.flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = fs::File::open(entry.path())
            && file.try_lock().is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

pub(super) fn lock_folder(folder: &Path) -> io::Result<Box<dyn Debug + Send>> {
    // Where there are no locks, a save has to do without.
    let Ok(file) = open_for_locking(folder) else { return Ok(Box::new(())) };
    for _ in 0..LOCK_TRIES {
        if !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Ok(Box::new(file));
        }
        thread::sleep(LOCK_PAUSE);
    }
    Err(io::Error::new(io::ErrorKind::ResourceBusy, "another program is saving there; try again"))
}

#[cfg(not(windows))]
fn open_for_locking(folder: &Path) -> io::Result<fs::File> {
    fs::File::open(folder)
}

/// Windows can't lock a folder, so a file stands in for it, and goes when its last user does.
#[cfg(windows)]
fn open_for_locking(folder: &Path) -> io::Result<fs::File> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = fs::File::options();
    options.write(true).create(true).custom_flags(DELETE_ON_CLOSE);
    options.open(folder.join(".tilehit-lock"))
}

pub(super) fn versions_folder(level: &Path) -> io::Result<Option<PathBuf>> {
    let folder = if let Some(chosen) = variable(VERSIONS_VARIABLE) {
        chosen
    } else if env::temp_dir().canonicalize().is_ok_and(|temporary| level.starts_with(temporary)) {
        return Ok(None);
    } else if let Some(state) = state_folder() {
        state.join("tilehit").join("versions")
    } else {
        return Err(io::Error::other(format!("there is no home folder; set {VERSIONS_VARIABLE}")));
    };
    let mut builder = fs::DirBuilder::new();
    // The copies may be of files that others aren't allowed to read.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;
    Ok(Some(folder))
}

/// Where the system has programs keep their state for a user.
fn state_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        variable("LOCALAPPDATA")
    } else if cfg!(target_os = "macos") {
        Some(env::home_dir()?.join("Library/Application Support"))
    } else {
        let chosen = variable("XDG_STATE_HOME").filter(|folder| folder.is_absolute());
        chosen.or_else(|| Some(env::home_dir()?.join(".local/state")))
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
