//! The rules file that lies beside a level, and goes with it wherever it is opened.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::amendments::Amendments;
use crate::error::Result;
use crate::{Options, TileRules};

/// It follows the whole name of the level's file.
pub(crate) const SUFFIX: &str = ".tilehit.toml";

/// Where a level's own rules file is.
pub fn path_beside(level: &Path) -> PathBuf {
    let mut path = level.as_os_str().to_owned();
    path.push(SUFFIX);
    path.into()
}

#[cfg(feature = "rules")]
pub(crate) fn parse(bytes: &[u8]) -> Result<TileRules> {
    TileRules::parse(&crate::io::encoding::as_text(bytes)?)
}

#[cfg(not(feature = "rules"))]
pub(crate) fn parse(_: &[u8]) -> Result<TileRules> {
    crate::error::fail!(Unsupported, "this build reads no rules; turn on the `rules` feature")
}

impl Options {
    /// The options for one level, and its amendments. `files` are the rules files that go with it,
    /// each with the level's name there, and whether it is the first level there.
    ///
    /// A file's rules and its choice of a layer give way to the options' own, and to earlier files'.
    pub(crate) fn with_files<'a>(
        &'a self,
        files: &[(&TileRules, Option<&str>, bool)],
    ) -> (Cow<'a, Self>, Amendments) {
        let mut options = Cow::Borrowed(self);
        let mut amendments = Amendments::default();
        if self.rules.as_ref().is_some_and(|rules| rules.only_amends()) {
            options.to_mut().rules = None;
        }
        for &(file, name, is_first) in files {
            let has_chosen = options.layer.is_some() || options.rules.is_some();
            if !has_chosen && (file.has_rules() || file.amendments.collision_layer.is_some()) {
                options.to_mut().rules = file.has_rules().then(|| file.clone());
                options.to_mut().layer.clone_from(&file.amendments.collision_layer);
            }
            amendments.add_for_level(&file.amendments, name, is_first);
        }
        if !amendments.is_empty() {
            options.to_mut().is_amended = true;
        }
        (options, amendments)
    }
}

impl TileRules {
    fn only_amends(&self) -> bool {
        !self.has_rules() && !self.amendments.is_empty()
    }
}
