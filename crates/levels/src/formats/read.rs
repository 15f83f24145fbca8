//! From a file's bytes to any of its levels.

use std::borrow::Cow;

use tilehit::{Grid, Shape, Tile, Vec2};

use super::detect::{detect, left_out};
use super::home::Home;
use super::placement::Placement;
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::import::{Document, Import, collision, overrides};
use crate::io::paths::Folder;
use crate::model::LevelId;
use crate::rules::overrides::WhichLevel;
use crate::rules::sidecar;
use crate::{Abilities, Format, Level, Options};

/// A file, parsed as far as all its levels have in common.
pub(crate) struct File<'a> {
    pub(super) format: Format,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    OneLevel {
        bytes: &'a [u8],
        text: Cow<'a, str>,
    },
    #[cfg(feature = "aseprite")]
    Frames(Box<super::aseprite::Sprite<'a>>),
    #[cfg(feature = "ldtk")]
    Project(super::ldtk::Project<'a>),
    #[cfg(feature = "tiled")]
    World(super::tiled::world::World),
}

impl<'a> File<'a> {
    /// `name` may be empty. `folder` is where the file is, unless it was given as bytes.
    pub(crate) fn parse(bytes: &'a [u8], name: &str, folder: Option<Folder>) -> Result<Self> {
        let (format, text) = detect(bytes, name)?;
        let content = match format {
            #[cfg(feature = "aseprite")]
            Format::Aseprite => Content::Frames(super::aseprite::Sprite::read(bytes)?.into()),
            #[cfg(feature = "ldtk")]
            Format::Ldtk => Content::Project(super::ldtk::Project::parse(text)?),
            #[cfg(feature = "tiled")]
            Format::Tiled if super::tiled::world::looks_like(&text) => {
                Content::World(super::tiled::world::World::parse(&text, folder)?)
            }
            _ => Content::OneLevel { bytes, text },
        };
        Ok(Self { format, content })
    }

    /// The names of the file's levels. Empty if the format holds only one level.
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

    /// Where each level lies. Each frame of a sprite is a world of its own.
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

    /// Each of the file's levels.
    pub(crate) fn homes(&self) -> Vec<Home> {
        (0..self.level_names().len().max(1)).map(|index| self.home(index)).collect()
    }

    pub(crate) fn home(&self, index: usize) -> Home {
        let (name, id) = match &self.content {
            Content::OneLevel { .. } => (None, LevelId::default()),
            #[cfg(feature = "aseprite")]
            Content::Frames(sprite) => (sprite.frame_name(index), LevelId::default()),
            #[cfg(feature = "ldtk")]
            Content::Project(project) => (Some(project.names[index].clone()), project.id_of(index)),
            #[cfg(feature = "tiled")]
            Content::World(world) => {
                let path = world.names[index].clone();
                (Some(path.clone()), LevelId { own: path, older: String::new() })
            }
        };
        Home { index, name, id, map: self.map_of(index).map(str::to_owned) }
    }

    /// The index of the level that the options ask for.
    pub(crate) fn chosen_index(&self, options: &Options) -> Result<usize> {
        let Some(id) = options.chosen_id() else { return self.index_of(options.level.as_deref()) };
        match self.homes().into_iter().find(|home| home.id.is(id)) {
            Some(home) => Ok(home.index),
            // Any room leads to the world.
            None if options.stitch => self.index_of(options.level.as_deref()).or(Ok(0)),
            None => fail!(NotFound, "the level that is being edited is no longer in this file"),
        }
    }

    /// The index of the level with this name, or 0 if no name is given.
    fn index_of(&self, name: Option<&str>) -> Result<usize> {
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
    fn map_of(&self, index: usize) -> Option<&str> {
        match &self.content {
            #[cfg(feature = "tiled")]
            Content::World(world) => Some(&world.names[index]),
            _ => None,
        }
    }

    /// Whether this file is a Tiled world, whose levels are files of their own.
    pub(crate) fn has_a_map_for_each_level(&self) -> bool {
        #[cfg(feature = "tiled")]
        if let Content::World(_) = self.content {
            return true;
        }
        false
    }

    /// What can be saved into this file: its format's row of the table.
    fn abilities(&self, index: usize) -> Abilities {
        match (self.format, &self.content) {
            #[cfg(feature = "tiled")]
            (_, Content::World(world)) => world.abilities(index),
            #[cfg(feature = "aseprite")]
            (_, Content::Frames(sprite)) => super::aseprite::abilities(sprite),
            #[cfg(feature = "ldtk")]
            (Format::Ldtk, _) => super::ldtk::ABILITIES,
            #[cfg(feature = "tiled")]
            (Format::Tiled, _) => super::tiled::ABILITIES,
            #[cfg(feature = "teeworlds")]
            (Format::Teeworlds, _) => super::teeworlds::ABILITIES,
            #[cfg(feature = "text")]
            (Format::Text, _) => super::text::ABILITIES,
            (Format::Csv, _) => super::csv::ABILITIES,
            #[cfg(feature = "thit")]
            (Format::Thit, _) => super::thit::ABILITIES,
            // A format that this build leaves out can't be read at all.
            _ => Abilities::default(),
        }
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
        let mut level = self.level_under_rules(index, import)?;
        let mut scale = Vec2::new(1.0, 1.0);
        if let Some(tile_size @ [width, height]) = import.options.tile_size {
            let old = level.grid.layout().tile_size();
            scale = Vec2::new(width / old.x, height / old.y);
            level.rescale(tile_size)?;
        }
        if let Some(outside) = import.options.outside {
            level.grid.set_outside(outside);
        }
        level.source.level = self.home(index).name;
        level.source.unreadable_files = std::mem::take(&mut import.unreadable_files);
        level.source.warnings = import.finish_level();
        Ok((level, scale))
    }

    /// A level under all the rules files that go with it: the one in the options, the sidecar of
    /// its own map if this file is a world, this file's sidecar, and the game's file, in that order.
    fn level_under_rules(&self, index: usize, import: &mut Import) -> Result<Level> {
        let mut sidecar_of_map = None;
        if let Some(path) = self.map_of(index).map(|map| map.to_owned() + sidecar::SUFFIX)
            && let Some(bytes) = import.read_if_there(&path)?
        {
            sidecar_of_map = Some(sidecar::parse(&bytes).at(quoted(&path))?);
        }
        let (in_options, sidecar) = (import.options.rules.as_ref(), import.sidecar);
        if index == 0 {
            for rules in in_options.into_iter().chain(sidecar) {
                for name in rules.overrides.unknown_levels(|| self.homes()) {
                    let name = quoted(name);
                    import.warn(format_args!("the rules change a level {name} that is gone"));
                }
            }
        }

        let home = self.home(index);
        let (in_file, in_own_map) = (WhichLevel::of(&home), WhichLevel::ONLY);
        let mut files = Vec::new();
        files.extend(in_options.map(|rules| (rules, in_file)));
        files.extend(sidecar_of_map.as_ref().map(|rules| (rules, in_own_map)));
        files.extend(sidecar.map(|rules| (rules, in_file)));
        let of_map =
            self.map_of(index).map(|map| import.game_file_of_map(map)).transpose()?.flatten();
        let game_file = of_map.as_ref().or(import.game_file);
        // A game's rules are for its artists' files. One that has a finished grid needs none.
        if !self.abilities(index).has_own_grid {
            files.extend(game_file.map(|rules| (rules, in_file)));
        }
        let (mut options, for_level) = import.options.with_rules_files(&files);
        if let Some(rules) = game_file {
            options.game.complete_from(&rules.game);
        }
        import.with_options(&options, game_file, |import| {
            let mut level = self.bare_level(index, import)?;
            level.source.format = Some(self.format);
            level.source.game.clone_from(&import.options.game);
            level.source.abilities = self.abilities(index);
            level.source.level_id = home.id.clone();
            if import.options.is_for_editing {
                level.give_keys_to_entities();
                level.forget_repeated_layer_ids();
            }
            overrides::apply(&for_level, &mut level, import).at("the rules")?;
            Ok(level)
        })
    }

    /// A level before the overrides in its rules files are applied.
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
