//! Reads a tile's outline from its property `shape`, such as `floor 0 8`.

use std::fmt;

use tilehit::Tile;

use crate::TileInfo;
use crate::error::Result;
use crate::import::Import;
use crate::model::stand_in;
use crate::shapes::{TypedShape, looks_like_shape};

/// Gives a tile the outline that its property `shape` describes. The outline is solid, unless the
/// tile has another kind. `which` names the tile in a warning.
pub(crate) fn apply_shape_property(
    info: &mut TileInfo,
    which: fmt::Arguments,
    import: &mut Import,
) -> Result<()> {
    let found = info
        .properties
        .iter()
        .find(|(name, text)| name.eq_ignore_ascii_case("shape") && looks_like_shape(text));
    let (Some((_, text)), Some(size)) = (found, info.size) else { return Ok(()) };
    match text.parse().and_then(|shape: TypedShape| shape.on_tile(size.to_array().map(f64::from))) {
        Err(error) => import.warn(format_args!("the shape of {which} is left out: {error}")),
        Ok(_) if info.collision == Some(Tile::EMPTY) => {}
        Ok(outline) => {
            import.budgets.spend_on_outline(&outline)?;
            info.outlines = vec![outline.with_kind(info.collision.unwrap_or(Tile::SOLID))];
            info.collision = Some(stand_in(&info.outlines, size));
        }
    }
    Ok(())
}
