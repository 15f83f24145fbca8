//! Numbers, messages and files on their way out.

use std::fmt;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, bail};
use tilehit_levels::internal::{printable, printable_json};
use tilehit_levels::{Disk, Store};
use tilehit_studio::draw::Picture;

/// The shortest text that reads back as the same `f32`.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f32);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0.0 || (1e-5..1e16).contains(&self.0.abs()) {
            write!(f, "{}", self.0)
        } else {
            write!(f, "{:e}", self.0)
        }
    }
}

/// A number with those same digits, or null if it isn't finite.
pub fn json_number(number: f32) -> serde_json::Value {
    serde_json::from_str(&Number(number).to_string()).unwrap_or_default()
}

pub fn json_vector(vector: tilehit::Vec2) -> serde_json::Value {
    vector.to_array().map(json_number).into()
}

/// JSON over several lines, in which names from a file stay text.
pub fn write_json(out: &mut impl Write, json: &serde_json::Value) -> std::io::Result<()> {
    writeln!(out, "{}", printable_json(&format!("{json:#}")))
}

/// Writes a line to standard error. If that is closed, there is no one left to tell.
pub fn tell(kind: &str, message: impl fmt::Display) {
    _ = writeln!(std::io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    Disk.write(path, bytes).with_context(|| format!("can't write {}", path.display()))
}

/// Guards against a slip that would put a picture or rules in place of a level.
pub fn require_extension(path: &Path, extension: &str) -> anyhow::Result<()> {
    if path.extension().is_none_or(|actual| !actual.eq_ignore_ascii_case(extension)) {
        bail!("{}: the name must end in .{extension}", path.display());
    }
    Ok(())
}

pub fn write_picture(path: &Path, picture: &Picture) -> anyhow::Result<()> {
    require_extension(path, "png")?;
    if picture.level.source.dependencies.iter().any(|used| Disk.is_same_file(used, path)) {
        bail!("{}: the level's own art is in that file; choose another name", path.display());
    }
    if let Some(scale) = picture.shrunk_scale() {
        tell(
            "note",
            format_args!("the picture would be too large, and is shrunk to a scale of {scale:.3}"),
        );
    }
    write_file(path, &picture.to_png())
}
