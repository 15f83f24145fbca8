//! A new level for a bare picture of tiles.

use std::io::Cursor;
use std::path::Path;

use quick_xml::escape::escape;
use tilehit::Layout;

use crate::error::{Context, Result, fail};
use crate::io::paths;
use crate::io::store::Store;

/// An unpainted Tiled map, to be saved at `path`. All that is painted in its layer `Walls` blocks.
pub(crate) fn blank_map(
    store: &dyn Store,
    path: &Path,
    picture: &Path,
    tile_size: [u32; 2],
    size: [u32; 2],
) -> Result<String> {
    Layout::new(size, tile_size.map(|side| side as f32), [0.0; 2])?;
    let bytes = store.read_regular(picture).at(picture.display())?;
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info();
    let (image_width, image_height) =
        reader.or_malformed("it is not a PNG image").at(picture.display())?.info().size();
    let ([columns, rows], [width, height]) = (size, tile_size);
    let tiles_a_row = image_width / width;
    let count = u64::from(tiles_a_row) * u64::from(image_height / height);
    if count == 0 {
        fail!(
            OutOfRange,
            "{}: it is smaller than one tile of {width} x {height} px",
            picture.display()
        );
    }

    let [from, to] = [paths::folder_of(path), picture]
        .map(|path| store.canonical(path).or_else(|_| store.absolute(path)));
    let to = to.at(picture.display())?;
    let source = pathdiff::diff_paths(&to, from.at(path.display())?).unwrap_or(to);
    let source = escape(source.to_string_lossy().replace('\\', "/"));
    let name = escape(picture.file_stem().unwrap_or_default().to_string_lossy());
    let cells = vec![vec!["0"; columns as usize].join(","); rows as usize].join(",\n");
    let layer = |id: u32, name: &str| {
        format!(
            " <layer id=\"{id}\" name=\"{name}\" width=\"{columns}\" height=\"{rows}\">\n  \
             <data encoding=\"csv\">\n{cells}\n</data>\n </layer>"
        )
    };
    let [background, walls] = [layer(1, "Background"), layer(2, "Walls")];
    Ok(format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{columns}" height="{rows}" tilewidth="{width}" tileheight="{height}" infinite="0" nextlayerid="3" nextobjectid="1">
 <tileset firstgid="1" name="{name}" tilewidth="{width}" tileheight="{height}" tilecount="{count}" columns="{tiles_a_row}">
  <image source="{source}" width="{image_width}" height="{image_height}"/>
 </tileset>
{background}
{walls}
</map>
"#
    ))
}
