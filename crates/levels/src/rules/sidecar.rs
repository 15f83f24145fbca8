//! The sidecar: the rules file that lies beside a level, and applies wherever the level is opened.

use std::path::{Path, PathBuf};

use super::TileRules;
use crate::error::Result;

/// A sidecar's name is the whole name of the level's file, followed by this.
pub(crate) const SUFFIX: &str = ".tilehit.toml";

/// Where the sidecar of a level's file is.
pub(crate) fn path_of(level: &Path) -> PathBuf {
    let mut path = level.as_os_str().to_owned();
    path.push(SUFFIX);
    path.into()
}

#[cfg(feature = "rules")]
pub(crate) fn parse(bytes: &[u8]) -> Result<TileRules> {
    TileRules::parse(&crate::io::encoding::decode_text(bytes))
}

#[cfg(not(feature = "rules"))]
pub(crate) fn parse(_: &[u8]) -> Result<TileRules> {
    crate::error::fail!(Unsupported, "this build reads no rules; turn on the `rules` feature")
}
