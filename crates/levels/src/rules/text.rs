//! Reads and writes rules as TOML.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;
use tilehit::Tile;

use super::game_text::{self, FileHero, FileMeanings, FileNames};
use super::overrides::Overrides;
use super::overrides_read::{
    FileCells, FileCollision, FileEntity, FileMeaning, FileOutline, FileOverride, FileRecord,
    FileTile,
};
use super::parsed::Parsed;
use super::surface_text::{self, FileSurfaces};
use super::{Ids, Rule, RuleShape, TileRules};
use crate::error::{Context, fail};
use crate::io::encoding::read_text;
use crate::io::lines::lines;
use crate::model::Chosen;
use crate::{Error, Game, HeroSetting, Meaning, Topic};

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
    layer: FileMeanings,
    #[serde(default)]
    objects: FileMeanings,
    #[serde(default)]
    value: FileMeanings,
    #[serde(default)]
    class: FileMeanings,
    #[serde(default)]
    property: FileMeanings,
    spawn: Option<FileNames>,
    lifts: Option<FileNames>,
    crates: Option<FileNames>,
    #[serde(default)]
    hero: FileHero,
    #[serde(default)]
    surface: FileSurfaces,
    tiled_project: Option<String>,
    /// What has been made of the five tables of meanings, and of the hero's.
    #[serde(skip)]
    meanings: Vec<(Topic, Meaning)>,
    #[serde(skip)]
    hero_settings: Vec<HeroSetting>,
    #[serde(default)]
    meaning: Vec<FileMeaning>,
    #[serde(default)]
    record: Vec<FileRecord>,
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
        let line_of =
            |byte| first_line + text.get(..byte).unwrap_or_default().matches('\n').count();
        let mut part: Self = toml::from_str(text).map_err(|error| {
            let line = line_of(error.span().map_or(0, |span| span.start));
            Error::malformed(format_args!("line {line}: {:.1000}", error.message()))
        })?;
        let tables = [
            &mut part.layer,
            &mut part.objects,
            &mut part.value,
            &mut part.class,
            &mut part.property,
        ];
        if tables.iter().map(|table| table.len()).sum::<usize>() + part.hero.len() > MAX_RULES {
            fail!(TooLarge, "there are more meanings and settings than the limit of {MAX_RULES}");
        }
        part.meanings = game_text::meanings(tables.map(std::mem::take), line_of)?;
        part.hero_settings = game_text::hero(std::mem::take(&mut part.hero), line_of)?;
        // Only the first part can have keys outside the tables.
        if first_line == 1 {
            *self = part;
        } else {
            self.rule.extend(part.rule);
            self.meanings.extend(part.meanings);
            self.hero_settings.extend(part.hero_settings);
            self.surface.extend(part.surface);
            self.meaning.extend(part.meaning);
            self.record.extend(part.record);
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
        let rules = read_text(path)?.parse::<Self>().at(path.display())?;
        Ok(Self { is_for_game: path.ends_with(super::game_file::NAME), ..rules })
    }
}

impl FromStr for TileRules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rules = Self::parse(text)?;
        if rules == (Self { exceptions: rules.exceptions.clone(), ..Self::default() }) {
            fail!("there is no [[rule]] in it, and it gives nothing a meaning");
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
            chosen: Chosen {
                layer: file.collision.map(|collision| collision.layer),
                meanings: file
                    .meaning
                    .into_iter()
                    .map(FileMeaning::into_pair)
                    .collect::<Result<_, _>>()?,
            },
            records: file.record.into_iter().map(Into::into).collect(),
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
            meanings: file.meanings,
            game: Game {
                hero: file.hero_settings,
                surfaces: surface_text::read(file.surface)?,
                spawns: file.spawn.map(Into::into),
                lifts: file.lifts.map(Into::into),
                crates: file.crates.map(Into::into),
            },
            tiled_project: file.tiled_project,
            is_for_game: false,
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
        game_text::write_head(self, f)?;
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
