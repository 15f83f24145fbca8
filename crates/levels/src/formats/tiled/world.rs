//! Tiled's `.world` files, which say where some maps lie.

use regex_lite::Regex;
use serde::Deserialize;
use tilehit::Vec2;

use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::formats::Placement;
use crate::formats::shared::json;
use crate::import::{Document, Import};
use crate::io::encoding::decode_text;
use crate::io::paths::Folder;
use crate::io::paths::join;
use crate::model::{Abilities, Ability};
use crate::names::{find_named, list};
use crate::rules::sidecar;

/// Each is tried on every file of the folder.
const MAX_PATTERNS: usize = 64;
const MAX_PATTERN_BYTES: usize = 1024;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Source {
    #[serde(deserialize_with = "json::list")]
    maps: Vec<Map>,
    #[serde(deserialize_with = "json::list")]
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Map {
    file_name: String,
    x: f32,
    y: f32,
}

/// A regular expression for the names of maps. The two numbers that it captures place each map.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f32>,
    multiplier_y: Option<f32>,
    offset_x: f32,
    offset_y: f32,
}

pub(crate) struct World {
    /// The maps' paths, which are their names too.
    pub(crate) names: Vec<String>,
    pub(crate) placements: Vec<Placement>,
    /// How many of the maps are listed. The others are found by patterns.
    listed: usize,
}

/// Whether the text of a Tiled file is a world, and not a map.
pub(crate) fn looks_like(text: &str) -> bool {
    let has = |key| text.contains(key);
    text.trim_start().starts_with('{')
        && !has("\"layers\"")
        && (has("\"maps\"") || has("\"patterns\""))
}

impl World {
    /// `folder` is the folder of the world's file, or `None` if the world was given as bytes.
    pub(crate) fn parse(text: &str, folder: Option<Folder>) -> Result<Self> {
        let Source { mut maps, patterns } = json::parse(text, "Tiled world")?;
        let listed = maps.len();
        if !patterns.is_empty() {
            maps.extend(matching(&patterns, folder)?);
        }
        if maps.is_empty() {
            fail!(NotFound, "the world lists no maps, and none of its patterns matches a file");
        }
        let placed = |map: &Map| Placement {
            world: 0,
            depth: 0,
            corner: Vec2::new(map.x, map.y),
            size: None,
        };
        let names = maps.iter().map(|map| join("", &map.file_name)).collect();
        Ok(Self { names, placements: maps.iter().map(placed).collect(), listed })
    }

    /// What can be saved into one of the maps.
    pub(crate) fn abilities(&self, index: usize) -> Abilities {
        if index < self.listed {
            return super::ABILITIES;
        }
        let resize =
            Ability::No("the world places this map by its name; open it alone to resize it");
        Abilities { resize, ..super::ABILITIES }
    }

    /// Finds a map by its path, with or without its extension.
    pub(crate) fn find_map(&self, name: &str) -> Result<usize> {
        let paths = self.names.iter().map(String::as_str);
        let stems = paths.clone().map(|path| path.rsplit_once('.').map_or(path, |(stem, _)| stem));
        match find_named(paths.clone(), name).into_iter().chain(find_named(stems, name)).next() {
            Some(index) => Ok(index),
            None => fail!(NotFound, "there is no map {}; there are {}", quoted(name), list(paths)),
        }
    }

    pub(crate) fn document(&self, index: usize, import: &mut Import) -> Result<Document> {
        let path = &self.names[index];
        let bytes = import.read(path)?;
        import.as_if_at(path, |import| super::read(&decode_text(&bytes), import)).at(quoted(path))
    }
}

/// Whether a file is a sidecar, a backup of unsaved edits, or left over from a save.
fn is_our_own_file(name: &str) -> bool {
    name.ends_with(sidecar::SUFFIX) || name.ends_with(".unsaved") || name.starts_with(".tilehit-")
}

/// The files of a folder that the patterns match, by name.
fn matching(patterns: &[Pattern], folder: Option<Folder>) -> Result<Vec<Map>> {
    let Some(folder) = folder else {
        fail!(Unsupported, "a world with patterns has to search its folder; open it from a disk");
    };
    let is_long = |pattern: &Pattern| pattern.regexp.len() > MAX_PATTERN_BYTES;
    if patterns.len() > MAX_PATTERNS || patterns.iter().any(is_long) {
        fail!(TooLarge, "a world may have {MAX_PATTERNS} patterns of {MAX_PATTERN_BYTES} bytes");
    }
    let names = folder.store.names_in(folder.path).at(folder.path.display())?;
    let mut files: Vec<_> = names.into_iter().filter_map(|name| name.into_string().ok()).collect();
    // A pattern without `$` would also match what we keep beside a map.
    files.retain(|name| !is_our_own_file(name));
    files.sort();

    let mut maps = Vec::new();
    for pattern in patterns {
        let which = format!("the pattern {}", quoted(&pattern.regexp));
        let regex = Regex::new(&pattern.regexp).or_malformed(&which)?;
        if regex.captures_len() != 3 {
            fail!("{which} must capture two numbers");
        }
        maps.extend(files.iter().filter_map(|file| {
            let found = regex.captures(file)?;
            let [x, y] = [1, 2].map(|group| found.get(group)?.as_str().parse::<f32>().ok());
            Some(Map {
                file_name: file.clone(),
                x: x? * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x,
                y: y? * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y,
            })
        }));
    }
    Ok(maps)
}
