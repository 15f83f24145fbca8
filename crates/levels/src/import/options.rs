//! The options for reading a level, and how they combine with rules files.

use tilehit::Outside;

use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::model::LayerRecord;
use crate::names::parse_tile_size;
use crate::rules::overrides::{Change, Overrides, WhichLevel};
use crate::{Game, Meaning, TileRules, Topic};

/// How to read a level. The default suits an ordinary file.
///
/// Collision comes from [`layer`](Self::layer) and [`rules`](Self::rules), or else from what the level's
/// rules file and the game's `tilehit.toml` say. The rest is guessed from the names in the level and from
/// its shape. [`Source::verdicts`](crate::Source::verdicts) tells which it was for each layer.
///
/// ```
/// use tilehit_levels::{Level, Options, TileRules};
///
/// let mut options = Options::default();
/// options.rules = Some(TileRules::solid("3-9".parse()?));
/// let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
/// let level = Level::read(b"0,2\n3,4", &options, no_files)?;
/// assert_eq!(level.grid.tile([0, 1]), tilehit::Tile::SOLID);
/// # Ok::<(), tilehit_levels::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Which level of an LDtk project, map of a Tiled world, or frame (from 0) of an Aseprite file.
    /// The first by default.
    pub level: Option<String>,
    /// Gives that level [stitched](crate::Project::stitch) to the others of its world and depth.
    pub stitch: bool,
    /// Collision comes from the layers with this name.
    pub layer: Option<String>,
    /// Which tiles are of which kind.
    pub rules: Option<TileRules>,
    /// A tile that collides, and has no shape of its own, gets that of its opaque pixels.
    pub shapes_from_pixels: bool,
    /// Scales the level to this tile size.
    pub tile_size: Option<[f32; 2]>,
    /// What lies beyond the border, in place of what the file says.
    pub outside: Option<Outside>,
    /// Leaves the tiles' pictures unread, unless shapes are to come from them.
    pub skip_images: bool,
    /// If no collision is found, gives an empty grid and a warning in place of an error.
    pub allow_no_collision: bool,
    /// Also reads the art of a `.map`, and keeps the unused tiles of a project's rooms.
    pub all_art: bool,
    /// A rules file has saved edits, so the level opens even if its own file has no collision.
    pub(crate) has_overrides: bool,
    /// Some of those edits may be walls, so the level's file need have none.
    pub(crate) has_saved_walls: bool,
    /// The meanings that the rules files give. An earlier one wins.
    pub(crate) told: Vec<(Topic, Meaning)>,
    pub(crate) game: Game,
    /// How the layers were read when the sidecar's edits were saved.
    pub(crate) record: Option<LayerRecord>,
    /// The sidecar has edits but no such record, as those of release 2 do.
    pub(crate) has_edits_without_record: bool,
    /// The level will be edited, so tiles that aren't painted yet need their collision too.
    pub(crate) is_for_editing: bool,
    /// Leaves out what rules files change in a level's cells, outlines and entities.
    pub(crate) skip_changes: bool,
    pub(crate) chosen_id: Option<ChosenId>,
}

/// The id of the level that some options have been found to choose. It finds that level again when
/// its name or its place has changed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChosenId {
    id: String,
    /// [`Options::level`] at that time. The id counts only until another level is asked for.
    level: Option<String>,
}

impl Options {
    /// Makes the options choose the level with this id, whatever its name and its place are.
    pub(crate) fn choose_by_id(&mut self, id: Option<&str>) {
        self.chosen_id = id.map(|id| ChosenId { id: id.to_owned(), level: self.level.clone() });
    }

    pub(crate) fn chosen_id(&self) -> Option<&str> {
        let chosen = self.chosen_id.as_ref()?;
        if chosen.level == self.level { Some(&chosen.id) } else { None }
    }

    /// The options and the overrides for one level, given the rules files that go with it.
    ///
    /// A file's rules and its choice of a layer give way to the options' own, and to earlier files'.
    pub(crate) fn with_rules_files(&self, files: &[(&TileRules, WhichLevel)]) -> (Self, Overrides) {
        let mut options = self.clone();
        let mut overrides = Overrides::default();
        options.rules = options.rules.filter(TileRules::has_rules);
        for &(file, level) in files {
            let is_from_options = self.rules.as_ref().is_some_and(|own| std::ptr::eq(own, file));
            let has_chosen = options.layer.is_some() || options.rules.is_some();
            let meanings = file.overrides.chosen.meanings.iter().chain(&file.meanings);
            let counts = |topic: &Topic| match (&options.layer, &options.rules) {
                _ if is_from_options => true,
                (_, Some(rules)) if rules.has_tile_rules() => false,
                _ => !has_chosen || !topic.is_layer(),
            };
            let meanings: Vec<_> = meanings.filter(|(topic, _)| counts(topic)).cloned().collect();
            options.told.extend(meanings);
            options.game.complete_from(&file.game);
            if !has_chosen && file.has_rules() {
                options.rules = Some(file.clone());
            }
            if !has_chosen {
                options.layer.clone_from(&file.overrides.chosen.layer);
            }
            overrides.add_for_level(&file.overrides, level);
        }
        options.record = overrides.records.first().map(|(_, record)| record.clone());
        options.has_edits_without_record =
            options.record.is_none() && overrides.rests_on_a_reading();
        options.has_overrides |= overrides.has_edits();
        options.has_saved_walls |= !overrides.tiles.is_empty()
            || overrides
                .changes
                .iter()
                .any(|it| matches!(it.change, Change::SetCells { .. } | Change::AddOutline(_)));
        if self.skip_changes {
            overrides.changes.clear();
        }
        (options, overrides)
    }

    /// Sets an option by the name of its field, from text. The value of `rules` is a file's path,
    /// and `solid` takes ids such as `1-12,40`.
    ///
    /// # Errors
    ///
    /// If there is no such option, or the text is not a value for it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), crate::Error> {
        let truth = || value.to_ascii_lowercase().parse().or_malformed(name);
        match name {
            "level" => self.level = Some(value.to_owned()),
            "stitch" => self.stitch = truth()?,
            "layer" => self.layer = Some(value.to_owned()),
            #[cfg(feature = "rules")]
            "rules" => self.rules = Some(TileRules::open(value)?),
            "solid" => self.rules = Some(TileRules::solid(value.parse()?)),
            "shapes_from_pixels" => self.shapes_from_pixels = truth()?,
            "tile_size" => self.tile_size = Some(parse_tile_size(value).or_malformed(name)?),
            "outside" => self.outside = Some(value.parse()?),
            "allow_no_collision" => self.allow_no_collision = truth()?,
            _ => fail!(
                NotFound,
                "there is no option {}; use level, stitch, layer, rules, solid, shapes_from_pixels, \
                 tile_size, outside or allow_no_collision",
                quoted(name)
            ),
        }
        Ok(())
    }
}
