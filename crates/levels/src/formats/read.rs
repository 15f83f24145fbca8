//! From a file's bytes to any of its levels.

use std::borrow::Cow;
use std::path::Path;

use tilehit::{Grid, Shape, Tile, Vec2};

use super::detect::{detect, left_out};
use crate::error::{Context, Result, fail};
use crate::import::{Document, Import, collision};
use crate::io::escape::quoted;
use crate::rules::beside;
use crate::{Format, Level, Project, TileRules};

/// A file, parsed as far as all its levels have in common.
pub(crate) struct File<'a> {
    pub(super) format: Format,
    pub(super) content: Content<'a>,
}

/// Where a level lies among the others of its file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    pub(crate) world: usize,
    pub(crate) depth: i32,
    /// Where its own (0, 0) is.
    pub(crate) corner: Vec2,
    /// `None` if only its layers tell.
    pub(crate) size: Option<Vec2>,
}

pub(super) enum Content<'a> {
    OneLevel {
        bytes: &'a [u8],
        text: Cow<'a, str>,
    },
    #[cfg(feature = "aseprite")]
    Frames(Box<super::aseprite::Sprite<'a>>),
    #[cfg(feature = "ldtk")]
    Project(super::ldtk::Project),
    #[cfg(feature = "tiled")]
    World(super::tiled::world::World),
}

impl<'a> File<'a> {
    /// `folder` is where it is on a disk, if it is.
    pub(crate) fn parse(bytes: &'a [u8], folder: Option<&Path>) -> Result<Self> {
        let (format, text) = detect(bytes)?;
        let content = match format {
            #[cfg(feature = "aseprite")]
            Format::Aseprite => Content::Frames(super::aseprite::Sprite::read(bytes)?.into()),
            #[cfg(feature = "ldtk")]
            Format::Ldtk => Content::Project(super::ldtk::Project::parse(&text)?),
            #[cfg(feature = "tiled")]
            Format::Tiled if super::tiled::world::looks_like(&text) => {
                Content::World(super::tiled::world::World::parse(&text, folder)?)
            }
            _ => Content::OneLevel { bytes, text },
        };
        Ok(Self { format, content })
    }

    /// None, unless the file can hold several.
    pub(crate) fn level_names(&self) -> Vec<String> {
        match &self.content {
            Content::OneLevel { .. } => Vec::new(),
            #[cfg(feature = "aseprite")]
            Content::Frames(sprite) => sprite.frame_names(),
            #[cfg(feature = "ldtk")]
            Content::Project(project) => project.names.clone(),
            #[cfg(feature = "tiled")]
            Content::World(world) => world.names.clone(),
        }
    }

    /// One for each level. The frames of a sprite are each a world of their own.
    pub(crate) fn placements(&self) -> Vec<Placement> {
        match &self.content {
            #[cfg(feature = "ldtk")]
            Content::Project(project) => project.placements.clone(),
            #[cfg(feature = "tiled")]
            Content::World(world) => world.placements.clone(),
            _ => {
                let worlds = 0..self.level_names().len().max(1);
                worlds.map(|world| Placement { world, ..Placement::default() }).collect()
            }
        }
    }

    /// The place of the level with a name, or else of the first.
    pub(crate) fn index_of(&self, name: Option<&str>) -> Result<usize> {
        Ok(match (name, &self.content) {
            (None, _) => 0,
            (Some(_), Content::OneLevel { .. }) => {
                fail!(
                    NotFound,
                    "a {} file holds one level, so there is none to choose",
                    self.format
                )
            }
            #[cfg(feature = "aseprite")]
            (Some(name), Content::Frames(sprite)) => sprite.find_frame(name)?,
            #[cfg(feature = "ldtk")]
            (Some(name), Content::Project(project)) => project.find_level(name)?,
            #[cfg(feature = "tiled")]
            (Some(name), Content::World(world)) => world.find_map(name)?,
        })
    }

    /// The path of a level's own file, if this one is a Tiled world.
    pub(crate) fn map_of(&self, index: usize) -> Option<&str> {
        match &self.content {
            #[cfg(feature = "tiled")]
            Content::World(world) => Some(&world.names[index]),
            _ => None,
        }
    }

    /// The level that the options ask for.
    pub(crate) fn chosen_level(&self, import: &mut Import) -> Result<Level> {
        let index = self.index_of(import.options.level.as_deref())?;
        let mut level = if import.options.stitch {
            let Placement { world, depth, .. } = self.placements()[index];
            let is_wanted = |other: &Placement| (other.world, other.depth) == (world, depth);
            Project::of(self, is_wanted, import)?.stitch(world, depth)?
        } else {
            self.level(index, import)?
        };
        level.source.levels = self.level_names();
        Ok(level)
    }

    pub(crate) fn level(&self, index: usize, import: &mut Import) -> Result<Level> {
        self.level_and_scale(index, import).map(|(level, _)| level)
    }

    /// A level, and what the options have scaled it by.
    pub(crate) fn level_and_scale(
        &self,
        index: usize,
        import: &mut Import,
    ) -> Result<(Level, Vec2)> {
        let mut level = self.amended_level(index, import)?;
        let mut scale = Vec2::new(1.0, 1.0);
        if let Some(tile_size @ [width, height]) = import.options.tile_size {
            let old = level.grid.layout().tile_size();
            scale = Vec2::new(width / old.x, height / old.y);
            level.rescale(tile_size)?;
        }
        if let Some(outside) = import.options.outside {
            level.grid.set_outside(outside);
        }
        level.source.warnings = import.finish_level();
        Ok((level, scale))
    }

    /// A level under all the rules files that go with it.
    fn amended_level(&self, index: usize, import: &mut Import) -> Result<Level> {
        let mut of_map = None;
        if let Some(path) = self.map_of(index).map(|map| map.to_owned() + beside::SUFFIX)
            && let Some(bytes) = import.read_if_there(&path)?
        {
            of_map = Some(beside::parse(&bytes).at(quoted(&path))?);
        }
        let of_file = [import.options.rules.as_ref(), import.beside];
        let amends = |rules: &&TileRules| !rules.amendments.is_empty();
        let needs_names = of_file.iter().flatten().any(amends);
        let names = if needs_names { self.level_names() } else { Vec::new() };
        for rules in of_file.iter().flatten().filter(|_| index == 0) {
            for stray in rules.amendments.strays(&names) {
                import
                    .warn(format_args!("the rules change a level {} that is gone", quoted(stray)));
            }
        }

        let here = |rules| (rules, names.get(index).map(String::as_str), index == 0);
        let files = [
            of_file[0].map(here),
            of_map.as_ref().map(|it| (it, None, true)),
            of_file[1].map(here),
        ];
        let files: Vec<_> = files.into_iter().flatten().collect();
        let (options, amendments) = import.options.with_files(&files);
        import.with_options(&options, |import| {
            let mut level = self.bare_level(index, import)?;
            level.source.format = Some(self.format);
            amendments.apply(&mut level, import).at("the rules")?;
            Ok(level)
        })
    }

    fn bare_level(&self, index: usize, import: &mut Import) -> Result<Level> {
        match &self.content {
            Content::OneLevel { bytes, text } => only_level(self.format, bytes, text, import),
            #[cfg(feature = "aseprite")]
            Content::Frames(sprite) => collision::build(sprite.document(index, import)?, import),
            #[cfg(feature = "ldtk")]
            Content::Project(project) => collision::build(project.document(index, import)?, import),
            #[cfg(feature = "tiled")]
            Content::World(world) => collision::build(world.document(index, import)?, import),
        }
    }
}

fn only_level(format: Format, bytes: &[u8], text: &str, import: &mut Import) -> Result<Level> {
    match format {
        #[cfg(feature = "thit")]
        Format::Thit => with_own_grid(super::thit::read(bytes, import)?, import),
        #[cfg(feature = "text")]
        Format::Text => with_own_grid(super::text::read(text, import)?, import),
        #[cfg(feature = "teeworlds")]
        Format::Teeworlds => super::teeworlds::read(bytes, import),
        #[cfg(feature = "tiled")]
        Format::Tiled => collision::build(super::tiled::read(text, import)?, import),
        #[cfg(feature = "csv")]
        Format::Csv => collision::build(super::csv::read(text, import)?, import),
        _ => Err(left_out(format)),
    }
}

/// Applies the options on collision to a level whose file holds a finished grid.
fn with_own_grid(mut level: Level, import: &mut Import) -> Result<Level> {
    level.source.collision = "the file's own grid".to_owned();
    let options = import.options;
    match &options.rules {
        None if options.layer.is_none() && !options.shapes_from_pixels => Ok(level),
        Some(rules) if options.layer.is_none() && rules.is_uniform() => {
            let (grid, outside) = (&level.grid, level.grid.outside());
            let solid = |cell| {
                Tile::new(if grid.tile_with_stand_ins(cell) == Tile::EMPTY {
                    Shape::Empty
                } else {
                    Shape::Full
                })
            };
            level.grid = Grid::from_fn(*grid.layout(), solid)?;
            level.grid.set_outside(outside);
            Ok(level)
        }
        _ if level.layers.is_empty() => fail!(
            Unsupported,
            "the file has a finished grid, and no layers to choose from or to apply rules to"
        ),
        _ => {
            let Level { grid, entities, layers, tilesets, properties, .. } = level;
            let mut level = collision::build(
                Document { layers, tilesets, entities, properties, ..Document::default() },
                import,
            )?;
            level.grid.set_outside(grid.outside());
            Ok(level)
        }
    }
}
