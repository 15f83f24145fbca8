//! Reads and writes rules as TOML.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;
use tilehit::Tile;

use super::overrides::Overrides;
use super::overrides_read::{
    FileCells, FileCollision, FileEntity, FileOutline, FileOverride, FileTile,
};
use super::parsed::Parsed;
use super::{Ids, Rule, RuleShape, TileRules};
use crate::Error;
use crate::error::{Context, fail};
use crate::io::encoding::read_text;
use crate::io::lines::lines;

const VERSION: u32 = 1;
/// Each tile is tried against each rule, so their number is bounded. Exceptions are not.
const MAX_RULES: usize = 10_000;
/// The parser needs fifty times the size of its text in memory, and learnt rules can have a million
/// exceptions. So a file is parsed in parts, each ending at the first table after this many bytes.
const PART_BYTES: usize = 1 << 18;
const MAX_PART_BYTES: usize = 1 << 22;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Option<u32>,
    #[serde(default)]
    layers: Vec<String>,
    default: Option<Parsed<Tile>>,
    #[serde(default)]
    rule: Vec<FileRule>,
    #[serde(default)]
    exception: Vec<FileException>,
    collision: Option<FileCollision>,
    #[serde(default)]
    tile: Vec<FileTile>,
    #[serde(default)]
    cells: Vec<FileCells>,
    #[serde(default)]
    outline: Vec<FileOutline>,
    #[serde(default)]
    entity: Vec<FileEntity>,
    #[serde(default, rename = "override")]
    overrides: Vec<FileOverride>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileRule {
    tile: Parsed<Tile>,
    shape: Option<Parsed<RuleShape>>,
    layer: Option<String>,
    ids: Option<Parsed<Ids>>,
    local_ids: Option<Parsed<Ids>>,
    tileset: Option<String>,
    #[serde(default)]
    names: Vec<String>,
    property: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileException {
    cell: [i32; 2],
    tile: Parsed<Tile>,
}

impl File {
    fn parse(text: &str) -> Result<Self, Error> {
        let mut file = Self::default();
        let mut part = String::new();
        let mut first_line = 1;
        for (number, line) in (1..).zip(lines(text)) {
            if part.len() > PART_BYTES && line.trim_start().starts_with("[[") {
                file.add_part(&std::mem::take(&mut part), first_line)?;
                first_line = number;
            }
            if part.len() + line.len() > MAX_PART_BYTES {
                fail!(
                    TooLarge,
                    "line {number}: a table is longer than the limit of {} MiB",
                    MAX_PART_BYTES >> 20
                );
            }
            part.extend([line, "\n"]);
        }
        file.add_part(&part, first_line)?;
        Ok(file)
    }

    fn add_part(&mut self, text: &str, first_line: usize) -> Result<(), Error> {
        let part: Self = toml::from_str(text).map_err(|error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
            let line = first_line + before.matches('\n').count();
            Error::malformed(format_args!("line {line}: {:.1000}", error.message()))
        })?;
        // Only the first part can have keys outside the tables.
        if first_line == 1 {
            *self = part;
        } else {
            self.rule.extend(part.rule);
            self.exception.extend(part.exception);
            self.collision = part.collision.or(self.collision.take());
            self.tile.extend(part.tile);
            self.cells.extend(part.cells);
            self.outline.extend(part.outline);
            self.entity.extend(part.entity);
            self.overrides.extend(part.overrides);
        }
        if self.rule.len() > MAX_RULES {
            fail!(TooLarge, "there are more rules than the limit of {MAX_RULES}");
        }
        Ok(())
    }
}

impl TileRules {
    /// Reads a TOML file, in any of the encodings that editors save.
    ///
    /// # Errors
    ///
    /// If the file can't be read or has a mistake. The message gives the line.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        read_text(path)?.parse::<Self>().at(path.display())
    }
}

impl FromStr for TileRules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rules = Self::parse(text)?;
        if !rules.has_rules() && rules.overrides.is_empty() {
            fail!("there is no [[rule]] in it");
        }
        Ok(rules)
    }
}

impl TileRules {
    /// Parses rules as `from_str` does, but also accepts a text that has none.
    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        let file = File::parse(text)?;
        if let Some(version) = file.version
            && version != VERSION
        {
            fail!(
                Unsupported,
                "these rules are of version {version}, and this tilehit reads version {VERSION}"
            );
        }
        let changes = (file.cells.into_iter().map(FileCells::into_change))
            .chain(file.outline.into_iter().map(FileOutline::into_change))
            .chain(file.entity.into_iter().map(FileEntity::into_change))
            .chain(file.overrides.into_iter().map(FileOverride::into_change));
        let overrides = Overrides {
            collision_layer: file.collision.map(|collision| collision.layer),
            tiles: file.tile.into_iter().map(Into::into).collect(),
            changes: changes.collect::<Result<_, _>>()?,
        };
        let rule =
            |FileRule { tile, shape, layer, ids, local_ids, tileset, names, property }| Rule {
                tile: tile.0,
                shape: shape.map(|shape| shape.0),
                layer,
                ids: ids.map(|ids| ids.0),
                local_ids: local_ids.map(|ids| ids.0),
                tileset,
                names,
                property,
            };
        Ok(Self {
            overrides,
            layers: file.layers,
            default: file.default.map(|tile| tile.0),
            rules: file.rule.into_iter().map(rule).collect(),
            exceptions: file
                .exception
                .into_iter()
                .map(|exception| (exception.cell.into(), exception.tile.0))
                .collect(),
        })
    }
}

impl fmt::Display for TileRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Writes `key = value`, unless there is no value.
        fn line(
            f: &mut fmt::Formatter<'_>,
            key: &str,
            value: Option<impl Into<toml::Value>>,
        ) -> fmt::Result {
            match value {
                Some(value) => writeln!(f, "{key} = {}", value.into()),
                None => Ok(()),
            }
        }
        let list = |names: &[String]| if names.is_empty() { None } else { Some(names.to_vec()) };

        writeln!(f, "version = {VERSION}")?;
        line(f, "layers", list(&self.layers))?;
        line(f, "default", self.default.map(|tile| tile.to_string()))?;
        for rule in &self.rules {
            writeln!(f, "\n[[rule]]\ntile = \"{}\"", rule.tile)?;
            line(f, "shape", rule.shape.as_ref().map(RuleShape::to_string))?;
            line(f, "layer", rule.layer.as_deref())?;
            line(f, "ids", rule.ids.as_ref().map(Ids::to_string))?;
            line(f, "tileset", rule.tileset.as_deref())?;
            line(f, "local_ids", rule.local_ids.as_ref().map(Ids::to_string))?;
            line(f, "names", list(&rule.names))?;
            line(f, "property", rule.property.as_deref())?;
        }
        if !self.exceptions.is_empty() {
            writeln!(
                f,
                "\n# These cells differ from what their art says. Delete the ones that are mistakes."
            )?;
        }
        for (cell, tile) in &self.exceptions {
            writeln!(
                f,
                "\n[[exception]]\ncell = [{}, {}]\ntile = \"{tile}\"",
                cell.column, cell.row
            )?;
        }
        for table in self.overrides.tables() {
            table.fmt(f)?;
        }
        Ok(())
    }
}
