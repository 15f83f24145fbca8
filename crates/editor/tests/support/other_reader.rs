//! Lets another program judge each save. `TILEHIT_READER` names it, and `tools/readers/judge.py` is
//! one. It gets a line of JSON for each save, and answers with a line that lists what is wrong.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value as Json, json};
use tilehit::{Tile, Vec2};
use tilehit_levels::internal::EditNotes;
use tilehit_levels::{Entity, Format, Layer, Level, Role, Value};

pub struct OtherReader(Child);

/// One file of a save, and a copy of what it was before.
pub struct Versions {
    pub saved: PathBuf,
    pub before: PathBuf,
}

impl OtherReader {
    pub fn from_environment() -> Option<Self> {
        let mut command = Command::new(std::env::var_os("TILEHIT_READER")?);
        Some(Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()))
    }

    /// `level` has just been saved into the file at `path`, which gave `old` before.
    pub fn judge(
        &mut self,
        path: &Path,
        files: &[Versions],
        old: &Level,
        level: &Level,
    ) -> Result<(), String> {
        let shift = EditNotes::shift_of(level) - EditNotes::shift_of(old);
        // Of two entities that are alike, one may have been moved onto the other.
        let mut unmatched: Vec<&Entity> = old.entities.iter().collect();
        let mut is_unchanged = |entity: &Entity| {
            let mut unshifted = entity.clone();
            unshifted.map_points(|point| point - shift);
            let found = unmatched.iter().position(|old| **old == unshifted);
            found.map(|index| unmatched.swap_remove(index)).is_some()
        };
        let layers = level.layers.iter().filter(|layer| layer.role != Role::Picture);
        let save = json!({
            "path": path,
            "files": files.iter().map(|it| json!({ "saved": it.saved, "before": it.before })).collect::<Json>(),
            "level_id": EditNotes::of(level).level_id(),
            "walls": walls_of_map(level),
            "is_world": !level.rooms().is_empty(),
            "shift": shift.to_array(),
            "layers": layers.map(describe_layer).collect::<Json>(),
            "old_ids": old.entities.iter().map(|entity| &*entity.id).collect::<Json>(),
            "entities": level.entities.iter().map(|it| describe_entity(it, is_unchanged(it))).collect::<Json>(),
        });
        writeln!(self.0.stdin.as_mut().unwrap(), "{save}").unwrap();
        let mut answer = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        if answer.trim() == "[]" {
            Ok(())
        } else {
            Err(format!("the other reader says {answer:.700}"))
        }
    }
}

impl Drop for OtherReader {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        _ = self.0.wait();
    }
}

/// The cells of a `.map`'s walls. Other formats have no grid of their own to compare these with.
fn walls_of_map(level: &Level) -> Vec<[i32; 2]> {
    if level.source.format != Some(Format::Teeworlds) {
        return Vec::new();
    }
    let walls = level.grid.tiles().filter(|(_, tile)| [Tile::SOLID, Tile::NO_HOOK].contains(tile));
    walls.map(|(cell, _)| cell.into()).collect()
}

/// A layer's tiles are summed up in one number, which doesn't depend on their order.
fn describe_layer(layer: &Layer) -> Json {
    const MODULUS: i128 = (1 << 61) - 1;
    let (mut count, mut sum) = (0, 0);
    let mut add = |Vec2 { x, y }, tile: tilehit_levels::ArtTile| {
        let flips = tile.flips();
        let flips = i128::from(flips.horizontal)
            + 2 * i128::from(flips.vertical)
            + 4 * i128::from(flips.diagonal);
        let place = (x + 0.5).floor() as i128 * 1_000_003 + (y + 0.5).floor() as i128;
        let number = place * 1_000_033 + i128::from(tile.id().unwrap_or(0)) * 8 + flips;
        sum = (sum + number * number) % MODULUS;
        count += 1;
    };
    let layout = layer.layout();
    for (cell, tile) in layer.painted() {
        add(layout.cell_corner(cell), tile);
    }
    // A decal may lie a little outside its layer.
    for row in -64..layout.size()[1] as i32 + 64 {
        for decal in layer.decals(row, i32::MIN..i32::MAX) {
            add(layout.cell_corner(decal.cell) + decal.offset, decal.tile);
        }
    }
    let id_sum: u64 = layer.painted().map(|(_, tile)| u64::from(tile.id().unwrap_or(0))).sum();
    json!({
        "name": layer.name, "role": layer.role.to_string(), "count": count, "sum": sum as i64,
        "id_sum": id_sum, "origin": layout.origin().to_array(), "tile_size": layout.tile_size().to_array(),
    })
}

fn describe_entity(entity: &Entity, is_unchanged: bool) -> Json {
    let mut properties = serde_json::Map::new();
    for (name, value) in entity.properties.iter() {
        let simple = match value {
            Value::Bool(truth) => json!(truth),
            Value::Int(number) => json!(number),
            Value::Float(number) => json!(number),
            Value::Text(text) => json!(text),
            _ => continue,
        };
        properties.insert(name.to_owned(), simple);
    }
    json!({
        "id": entity.id, "name": entity.name, "class": entity.class, "is_unchanged": is_unchanged,
        "center": entity.position.to_array(), "size": entity.size.to_array(), "properties": properties,
    })
}
