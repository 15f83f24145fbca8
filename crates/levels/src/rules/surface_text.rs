//! Reads and writes the tables `[surface.NAME]` of a rules file.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use tilehit::Surface;

use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::model::toml_text;

pub(super) type FileSurfaces = BTreeMap<String, FileSurface>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileSurface {
    grip: Option<f32>,
    belt_speed: Option<f32>,
    bounce: Option<f32>,
    tag: Option<u8>,
}

pub(super) fn read(tables: FileSurfaces) -> Result<Vec<(Surface, Option<u8>)>> {
    if tables.len() > usize::from(u8::MAX) {
        fail!(TooLarge, "there are more surfaces than the limit of {}", u8::MAX);
    }
    let mut surfaces = Vec::new();
    for (name, table) in tables {
        let mut surface = Surface::new(name);
        surface.grip = table.grip.unwrap_or(surface.grip);
        surface.belt_speed = table.belt_speed.unwrap_or(surface.belt_speed);
        surface.bounce = table.bounce.unwrap_or(surface.bounce);
        if let Err(error) = surface.check() {
            fail!(OutOfRange, "surface {}: {error}", quoted(&surface.name));
        }
        if let Some(tag @ 8..) = table.tag {
            fail!(OutOfRange, "surface {}: a tag is from 0 to 7, not {tag}", quoted(&surface.name));
        }
        surfaces.push((surface, table.tag));
    }
    Ok(surfaces)
}

pub(super) fn write(surfaces: &[(Surface, Option<u8>)], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (Surface { name, grip, belt_speed, bounce, .. }, tag) in surfaces {
        write!(f, "surface.{} = {{ grip = {grip:?}, ", toml_text(name))?;
        write!(f, "belt_speed = {belt_speed:?}, bounce = {bounce:?}")?;
        if let Some(tag) = tag {
            write!(f, ", tag = {tag}")?;
        }
        writeln!(f, " }}")?;
    }
    Ok(())
}
