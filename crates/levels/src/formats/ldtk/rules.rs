//! Reading a layer's auto-layer rules, and choosing those that hold in a level.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Deserialize;

use super::{model, sheet_of};
use crate::auto_rules::{Condition, Lattice, Margins, Noise, Rule, StampTile, Values, signs};
use crate::error::{Result, fail};
use crate::formats::shared::json;

/// In a pattern this stands for any value, and a smaller multiple of `GROUP_STEP` for a group.
const ANY_VALUE: u32 = 1_000_001;
const GROUP_STEP: u32 = 1000;
/// LDtk's patterns have at most 9 cells a side, and its noise far fewer octaves than this.
const MAX_PATTERN_SIDE: usize = 15;
const MAX_OCTAVES: f64 = 16.0;
/// The most conditions and tiles that all the rules of a layer may have.
const MAX_PARTS: usize = 1 << 18;
/// A tile that lies further from its cell than this is beyond every level.
const MAX_PIXELS: f64 = (1 << 24) as f64;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GroupSource {
    uid: i64,
    active: Option<bool>,
    is_optional: bool,
    #[serde(deserialize_with = "json::list")]
    required_biome_values: Vec<String>,
    biome_requirement_mode: i64,
    #[serde(deserialize_with = "json::list")]
    rules: Vec<RuleSource>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RuleSource {
    uid: i64,
    active: Option<bool>,
    size: usize,
    #[serde(deserialize_with = "json::list")]
    pattern: Vec<i32>,
    #[serde(deserialize_with = "json::list")]
    tile_rects_ids: Vec<json::Ids>,
    /// Before 1.5: the tiles to pick from, or those of the only stamp.
    tile_ids: Option<json::Ids>,
    tile_mode: Option<String>,
    alpha: Option<f64>,
    chance: Option<f64>,
    break_on_match: bool,
    out_of_bounds_value: Option<u32>,
    flip_x: bool,
    flip_y: bool,
    checker: Option<String>,
    x_modulo: i32,
    y_modulo: i32,
    x_offset: i32,
    y_offset: i32,
    pivot_x: f64,
    pivot_y: f64,
    tile_x_offset: f64,
    tile_y_offset: f64,
    tile_random_x_min: f64,
    tile_random_x_max: f64,
    tile_random_y_min: f64,
    tile_random_y_max: f64,
    perlin_active: bool,
    perlin_seed: f64,
    perlin_scale: Option<f64>,
    perlin_octaves: Option<f64>,
}

/// Rules that are switched on and off together.
pub(super) struct RuleGroup {
    /// The group as the file has it, but without its rules.
    source: GroupSource,
    pub(super) rules: Vec<Arc<Rule>>,
}

impl RuleGroup {
    /// Whether its rules hold in a level. `chosen` are the optional groups that are switched on there,
    /// and `biomes` is `None` if the level has no field for that.
    pub(super) fn holds_in(&self, chosen: &HashSet<i64>, biomes: Option<&HashSet<&str>>) -> bool {
        let GroupSource { uid, is_optional, required_biome_values: required, .. } = &self.source;
        let is_active = self.source.active != Some(false);
        let Some(biomes) = biomes.filter(|_| is_active && !required.is_empty()) else {
            return if *is_optional { chosen.contains(uid) } else { is_active };
        };
        let is_met = |name: &String| biomes.contains(name.as_str());
        match self.source.biome_requirement_mode {
            0 => required.iter().any(is_met),
            1 => required.iter().all(is_met),
            _ => false,
        }
    }
}

/// What a layer's rules refer to.
pub(super) struct RuleReader<'a> {
    layer: &'a model::LayerDefinition,
    tileset: &'a model::Tileset,
    cell_size: f64,
    /// The values of the IntGrid that the rules read, by the uid of their group.
    groups: HashMap<i64, Arc<[u32]>>,
    values: HashSet<u32>,
}

impl<'a> RuleReader<'a> {
    pub(super) fn new(
        layer: &'a model::LayerDefinition,
        of_values: &model::LayerDefinition,
        tileset: &'a model::Tileset,
        cell_size: i32,
    ) -> Self {
        let mut lists: HashMap<i64, Vec<u32>> = HashMap::new();
        for (position, value) in (1..).zip(&of_values.int_grid_values) {
            let list = lists.entry(value.group_uid.unwrap_or(0)).or_default();
            list.push(value.value.unwrap_or(position));
        }
        let values = lists.values().flatten().copied().collect();
        let mut groups = HashMap::new();
        for (uid, mut list) in lists {
            list.sort_unstable();
            groups.insert(uid, list.into());
        }
        Self { layer, tileset, cell_size: cell_size.into(), groups, values }
    }

    /// Reads the text of `autoRuleGroups`, and leaves out the rules that can never apply.
    pub(super) fn read(&self, text: &str) -> Result<Vec<RuleGroup>> {
        #[derive(Deserialize)]
        struct Groups(#[serde(deserialize_with = "json::list")] Vec<GroupSource>);

        let Groups(sources) = json::parse(text, "list of rules")?;
        let (mut groups, mut parts) = (Vec::new(), 0);
        for mut source in sources {
            let mut rules = Vec::new();
            for rule in std::mem::take(&mut source.rules) {
                if rule.active == Some(false) {
                    continue;
                }
                let rule = self.rule(&rule)?;
                parts += 1 + rule.conditions.len() + rule.stamps.iter().flatten().count();
                if parts > MAX_PARTS {
                    fail!(TooLarge, "they have more than the limit of {MAX_PARTS} cells and tiles");
                }
                if !rule.stamps.is_empty() {
                    rules.push(Arc::new(rule));
                }
            }
            groups.push(RuleGroup { source, rules });
        }
        Ok(groups)
    }

    fn rule(&self, source: &RuleSource) -> Result<Rule> {
        let (uid, side) = (source.uid, source.size);
        if side > MAX_PATTERN_SIDE || side % 2 == 0 || source.pattern.len() != side * side {
            fail!(
                "the pattern of rule {uid} is not a square of 1 to {MAX_PATTERN_SIDE} cells a side, with one in its middle"
            );
        }
        let shifts = [
            shift_range(source.tile_x_offset, source.tile_random_x_min, source.tile_random_x_max),
            shift_range(source.tile_y_offset, source.tile_random_y_min, source.tile_random_y_max),
        ];
        let opacity = source.alpha.unwrap_or(1.0);
        let stamps = self.stamps(source, opacity >= 1.0 && !source.moves_its_tiles());
        let noise = Noise {
            seed: source.perlin_seed as i64,
            scale: source.perlin_scale.unwrap_or(0.2),
            octaves: source.perlin_octaves.unwrap_or(2.0).min(MAX_OCTAVES) as u8,
        };
        // LDtk forgets a value that the IntGrid no longer has.
        let is_known = |value: &u32| *value == 0 || self.values.contains(value);
        Ok(Rule {
            uid,
            conditions: self.conditions(source),
            outside: source.out_of_bounds_value.filter(is_known),
            flips: source.flips(),
            chance: source.chance.unwrap_or(1.0),
            noise: source.perlin_active.then_some(noise),
            lattice: source.lattice(),
            spread: self.spread(&stamps, shifts, source.flips()),
            stamps,
            shifts,
            opacity,
            is_final: source.break_on_match,
        })
    }

    fn conditions(&self, source: &RuleSource) -> Vec<Condition> {
        let side = source.size as i32;
        let mut conditions = Vec::new();
        for (index, &number) in (0..).zip(&source.pattern) {
            let values = match number.unsigned_abs() {
                0 => continue,
                ANY_VALUE => Values::Any,
                value @ ..GROUP_STEP => Values::One(value),
                group => {
                    let uid = i64::from(group / GROUP_STEP) - 1;
                    Values::Group(self.groups.get(&uid).cloned().unwrap_or_default())
                }
            };
            let step = [index % side - side / 2, index / side - side / 2];
            conditions.push(Condition { step, values, is_wanted: number > 0 });
        }
        conditions.sort_by_key(|it| it.step[0].abs() + it.step[1].abs());
        conditions
    }

    /// `can_hide` says whether an opaque tile of the rule covers its cell.
    fn stamps(&self, source: &RuleSource, can_hide: bool) -> Vec<Vec<StampTile>> {
        let is_stamp = source.tile_mode.as_deref() == Some("Stamp");
        let lists: Vec<&[u32]> = match &source.tile_ids {
            Some(json::Ids(ids)) if is_stamp => vec![ids],
            Some(json::Ids(ids)) => ids.chunks(1).collect(),
            None => source.tile_rects_ids.iter().map(|ids| ids.0.as_slice()).collect(),
        };
        let columns = sheet_of(self.tileset).0.columns.max(1);
        let place_of = |id: u32| [id % columns, id / columns];
        let pivot = [source.pivot_x, source.pivot_y];
        let tile_pivot = [self.layer.tile_pivot_x, self.layer.tile_pivot_y];
        let mut stamps = Vec::new();
        for ids in lists {
            // The tiles of a stamp lie as they do in the tileset, around the stamp's pivot.
            let along = |axis: usize| ids.iter().map(move |&id| place_of(id)[axis]);
            let first = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
            let last = [0, 1].map(|axis| along(axis).max().unwrap_or(0));
            let mut stamp = Vec::new();
            for &id in ids {
                let offset_along = |axis: usize| {
                    let from_first = f64::from(place_of(id)[axis] - first[axis]);
                    let to_pivot = pivot[axis] * f64::from(last[axis] - first[axis]);
                    let cells = from_first - to_pivot + tile_pivot[axis].clamp(0.0, 1.0);
                    whole_pixels(cells * self.cell_size)
                };
                let offset = if is_stamp { [0, 1].map(offset_along) } else { [0; 2] };
                let hides_the_rest = can_hide && self.tileset.is_opaque(id);
                stamp.push(StampTile { id, offset, hides_the_rest });
            }
            stamps.push(stamp);
        }
        stamps
    }

    /// How far from the matched cell a tile can lie. A tile that is half way between two cells counts
    /// as in the later one.
    fn spread(&self, stamps: &[Vec<StampTile>], shifts: [[i32; 2]; 2], flips: u8) -> Margins {
        let ends = [0, 1].map(|end| shifts.map(|range| range[end]));
        let mut spread = Margins::default();
        for tile in stamps.iter().flatten() {
            for signs in [[1, 1], signs(flips)] {
                for shift in ends {
                    spread.include([0, 1].map(|axis| {
                        let pixels = (tile.offset[axis] + shift[axis]) * signs[axis];
                        (f64::from(pixels) / self.cell_size + 0.5).floor() as i32
                    }));
                }
            }
        }
        spread
    }
}

impl RuleSource {
    fn moves_its_tiles(&self) -> bool {
        let along_x = [self.tile_x_offset, self.tile_random_x_min, self.tile_random_x_max];
        let along_y = [self.tile_y_offset, self.tile_random_y_min, self.tile_random_y_max];
        along_x != [0.0; 3] || along_y != [0.0; 3]
    }

    /// LDtk doesn't mirror a pattern that would stay the same.
    fn flips(&self) -> u8 {
        let rows = || self.pattern.chunks(self.size);
        let across = self.flip_x && rows().any(|row| row.iter().ne(row.iter().rev()));
        let down = self.flip_y && rows().ne(rows().rev());
        u8::from(across) | u8::from(down) << 1
    }

    fn lattice(&self) -> Lattice {
        let period = [self.x_modulo, self.y_modulo].map(|cells| i64::from(cells).max(1));
        let asked = match self.checker.as_deref() {
            Some("Horizontal") => Some(0),
            Some("Vertical") => Some(1),
            _ => None,
        };
        // Along an axis that has every cell nothing can be staggered, so LDtk takes the other.
        let staggered =
            asked.and_then(|axis| [axis, 1 - axis].into_iter().find(|&it| period[it] > 1));
        Lattice { period, start: [self.x_offset.into(), self.y_offset.into()], staggered }
    }
}

/// The least and the most pixels by which a fixed and a random offset move a tile.
fn shift_range(fixed: f64, least: f64, most: f64) -> [i32; 2] {
    let [fixed, least, most] = [fixed, least, most].map(whole_pixels);
    // If the ends are the wrong way round, LDtk still counts upwards from the first.
    let count = (most - least + 1).abs().max(1);
    [fixed + least, fixed + least + count - 1]
}

fn whole_pixels(pixels: f64) -> i32 {
    pixels.clamp(-MAX_PIXELS, MAX_PIXELS) as i32
}
