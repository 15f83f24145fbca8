//! From a level to a file's bytes, and what is lost on the way.

use super::detect::left_out;
use super::shared::placing::counted;
use crate::error::{Result, fail};
use crate::{Format, Layer, Level, Role};

pub(crate) fn write(level: &Level, format: Format) -> Result<Vec<u8>> {
    let bytes: Vec<u8> = match format {
        #[cfg(feature = "thit")]
        Format::Thit => super::thit::write(level)?,
        #[cfg(feature = "text")]
        Format::Text => super::text::write(level)?.into_bytes(),
        #[cfg(feature = "teeworlds")]
        Format::Teeworlds => super::teeworlds::write(level)?,
        Format::Aseprite | Format::Tiled | Format::Ldtk | Format::Csv => {
            fail!(Unsupported, "{format} files are only read")
        }
        #[allow(unreachable_patterns, reason = "reached only if a feature is off")]
        _ => return Err(left_out(format)),
    };
    super::shared::bytes::check_file_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub(crate) fn losses(level: &Level, format: Format) -> Vec<String> {
    let mut losses: Vec<String> = match format {
        #[cfg(feature = "text")]
        Format::Text => super::text::losses(level),
        #[cfg(feature = "teeworlds")]
        Format::Teeworlds => super::teeworlds::losses(level),
        Format::Thit => return Vec::new(),
        _ => return vec![format!("everything is lost, since {format} files can't be written")],
    };
    let is_kept = |layer: &Layer| {
        layer.role == Role::Collision || layer.scenery.is_some() && format == Format::Teeworlds
    };
    if !level.layers.iter().all(is_kept) {
        losses.push("the art is left out".to_owned());
    }
    if format == Format::Teeworlds {
        losses.extend(counted(
            level.grid.outlines().count(),
            "outlines become whole tiles, or nothing",
        ));
    }
    let detailed = level.entities.iter().filter(|entity| entity.has_details()).count();
    losses.extend(counted(detailed, "entities lose their sizes, classes, ids and properties"));
    if !level.properties.is_empty() {
        losses.push("the level's properties are left out".to_owned());
    }
    if format == Format::Text && level.ddnet.is_some() {
        losses.push("DDNet's tiles and settings are left out".to_owned());
    }
    if !level.source.comments.is_empty() {
        losses.push("the comments are left out".to_owned());
    }
    losses
}

/// What is lost of a file if a level is saved in its place, beyond the level that it held.
pub(crate) fn loss_by_replacing(old: &[u8], level: &Level) -> Option<String> {
    #[cfg(feature = "teeworlds")]
    if super::teeworlds::has_other_art(old, level) {
        return Some("the art of the map that is there now is replaced too".to_owned());
    }
    None
}
