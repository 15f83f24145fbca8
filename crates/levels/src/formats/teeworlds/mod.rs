//! The layers of a Teeworlds or DDNet map that bear on play.

#[cfg(feature = "save-back")]
pub(crate) mod art;
mod automapper;
mod container;
pub(crate) mod ddnet;
mod new_items;
mod sharing;
#[cfg(feature = "save-back")]
mod splice;
mod write;
mod write_ddnet;

use std::ops::Range;

use container::Container;
#[cfg(feature = "save-back")]
pub(super) use splice::splice;
use tilehit::classic::TILE_SIZE;
use tilehit::{Cell, Grid, Layout, Outside, Tile};
#[cfg(feature = "save-back")]
pub(super) use write::with_art_in_its_map;
pub(super) use write::{has_other_art, losses, write};

use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::formats::shared::placing::check_entity_count;
use crate::import::Import;
use crate::model::{Abilities, Ability, EntityStorage};
use crate::{Entity, EntityKind, Level};

/// What can be saved into a map.
pub(super) const ABILITIES: Abilities = Abilities {
    change_layers: Ability::No("change a map's layers in the game's own editor"),
    outlines: false,
    entities: EntityStorage::GameTiles,
    assigned_tiles: false,
    only_game_layer_collides: true,
    ..Abilities::EVERYTHING
};

const INFO: i32 = 1;
const IMAGES: i32 = 2;
const GROUPS: i32 = 4;
const LAYERS: i32 = 5;
/// The type of a layer of tiles.
const TILEMAP: i32 = 2;
/// The type of a layer of quads.
const QUADS: i32 = 3;
const GAME_ROLE: i32 = 1;
const FIRST_ENTITY: u8 = 192;
/// The tile of each id. The rest are empty: ids are not flags.
const TILES: [Tile; 4] = [Tile::EMPTY, Tile::SOLID, Tile::DEATH, Tile::NO_HOOK];

/// The indices of words in the items of groups, layers and images.
mod word {
    pub(super) const LAYER_TYPE: usize = 1;
    pub(super) const VERSION: usize = 3;
    pub(super) const WIDTH: usize = 4;
    pub(super) const HEIGHT: usize = 5;
    pub(super) const ROLES: usize = 6;
    pub(super) const BLOCK: usize = 14;
    pub(super) const QUAD_BLOCK: usize = 5;
    pub(super) const IMAGE_NAME: usize = 4;
    pub(super) const IMAGE_PIXELS: usize = 5;
    /// In a group: the number of its first layer, and how many layers it has.
    pub(super) const FIRST_LAYER: usize = 5;
    pub(super) const LAYER_COUNT: usize = 6;
}

/// A tile's id, its flips, how often it repeats, and a spare byte.
type Record = [u8; 4];

struct GameLayer {
    item: usize,
    block: usize,
    layout: Layout,
    /// Whether a record stands for a run of tiles, as in the maps of Teeworlds 0.7.
    has_runs: bool,
}

fn tile_of(id: u8) -> Tile {
    TILES.get(usize::from(id)).copied().unwrap_or(Tile::EMPTY)
}

fn entity_of(id: u8) -> Option<EntityKind> {
    EntityKind::all()
        .nth(id.checked_sub(FIRST_ENTITY)?.into())
        .filter(|kind| *kind != EntityKind::Other)
}

/// The role bits of a layer. `None` if the layer is not a tilemap.
fn roles(container: &Container, item: usize) -> Option<i32> {
    if container.word(item, word::LAYER_TYPE) != Some(TILEMAP) {
        return None;
    }
    container.word(item, word::ROLES)
}

/// The items of each group's layers.
fn groups(container: &Container) -> Result<Vec<Range<usize>>> {
    let layers = container.items_of(LAYERS)?;
    let groups = container.items_of(GROUPS)?.enumerate().map(|(number, group)| {
        let first = container.word(group, word::FIRST_LAYER);
        let count = container.word(group, word::LAYER_COUNT);
        let (Some(first), Some(count)) = (first, count) else {
            fail!("group {number} is too short; this may be a map from before 2008");
        };
        if first < 0 || count < 0 || count > 0 && first as usize + count as usize > layers.len() {
            fail!(
                "group {number} is damaged: it has {count} layers from {first}, of {}",
                layers.len()
            );
        }
        Ok(layers.start + first as usize..layers.start + first as usize + count as usize)
    });
    groups.collect()
}

/// The items of the layers with any of these role bits, in the last group that has such a layer.
fn layers_with_role(container: &Container, role: i32) -> Result<Vec<usize>> {
    let has_role = |&item: &usize| roles(container, item).is_some_and(|roles| roles & role != 0);
    let items: Vec<_> = container.items_of(LAYERS)?.filter(has_role).collect();
    for group in groups(container)?.into_iter().rev() {
        let start = items.partition_point(|&item| item < group.start);
        let end = items.partition_point(|&item| item < group.end);
        if start < end {
            return Ok(items[start..end].to_vec());
        }
    }
    Ok(Vec::new())
}

/// The item of the layer that DDNet uses for a role, which is the last one.
fn last_with_role(container: &Container, role: i32) -> Result<Option<usize>> {
    Ok(layers_with_role(container, role)?.last().copied())
}

impl GameLayer {
    /// Finds the game layer as Teeworlds 0.5 to 0.7.5 do: the first in the last group that has one.
    fn find(container: &Container) -> Result<Self> {
        let Some(&item) = layers_with_role(container, GAME_ROLE)?.first() else {
            fail!("the map has no game layer")
        };
        Self::at(container, item)
    }

    fn at(container: &Container, item: usize) -> Result<Self> {
        let words = [word::VERSION, word::WIDTH, word::HEIGHT, word::BLOCK]
            .map(|index| container.word(item, index));
        let [Some(version), Some(width @ 1..), Some(height @ 1..), Some(block)] = words else {
            fail!("the game layer is damaged: its item is too short, or its size is not positive");
        };
        if !(0..container.blocks.len() as i32).contains(&block) {
            fail!(
                "the game layer is damaged: its tiles are in block {block}, of {}",
                container.blocks.len()
            );
        }
        let layout = Layout::new([width as u32, height as u32], [TILE_SIZE; 2], [0.0; 2])
            .at("the game layer")?;
        Ok(Self { item, block: block as usize, layout, has_runs: version >= 4 })
    }

    /// The id and the flags of each tile.
    fn tiles(&self, container: &Container) -> Result<Vec<[u8; 2]>> {
        self.records(container, |[id, flags, ..]| [id, flags])
    }

    /// Calls `each` with one record for each tile. Any surplus is ignored.
    fn records<T>(&self, container: &Container, each: impl Fn(Record) -> T) -> Result<Vec<T>> {
        let count = self.layout.cell_count();
        let bytes = container.block(self.block, 4 * count).at("the game layer")?;
        let stored = bytes.as_chunks::<4>().0.iter();
        let records: Vec<_> = if self.has_runs {
            stored
                .flat_map(|&[id, flips, repeat, _]| {
                    std::iter::repeat_n([id, flips, 0, 0], usize::from(repeat) + 1)
                })
                .take(count)
                .map(each)
                .collect()
        } else {
            stored.copied().map(each).collect()
        };
        if records.len() < count {
            let [width, height] = self.layout.size();
            fail!(
                "the game layer is cut short: it has {} of its {width} x {height} tiles",
                records.len()
            );
        }
        Ok(records)
    }
}

pub(super) fn read(bytes: &[u8], import: &mut Import) -> Result<Level> {
    if let Some(name) =
        import.options.layer.as_ref().filter(|name| !name.eq_ignore_ascii_case("game"))
    {
        fail!(
            NotFound,
            "there is no layer {} to take collision from; a map's comes from \"Game\"",
            quoted(name)
        );
    }
    let container = Container::read(bytes)?;
    let layer = GameLayer::find(&container)?;
    let (layout, game) = (layer.layout, layer.tiles(&container)?);

    let rules = import.options.rules.as_ref();
    let tiles: [Tile; 256] = std::array::from_fn(|id| match rules {
        Some(_) if id == 0 => Tile::EMPTY,
        Some(rules) => rules.kind_of_id("Game", id as u32).unwrap_or(Tile::EMPTY),
        None => tile_of(id as u8),
    });
    let columns = layout.size()[0] as usize;
    let mut level = Level::new(Grid::from_fn(layout, |cell| {
        tiles[usize::from(game[cell.row as usize * columns + cell.column as usize][0])]
    })?);
    level.grid.set_outside(Outside::Clamp);
    for (index, &[id, _]) in game.iter().enumerate() {
        if id < FIRST_ENTITY {
            continue;
        }
        let Some(kind) = entity_of(id) else { continue };
        check_entity_count(level.entities.len() + 1)?;
        let cell = Cell::new((index % columns) as i32, (index / columns) as i32);
        level.entities.push(Entity::new(kind, layout.cell_bounds(cell).center));
    }
    level.source.collision =
        if rules.is_some() { "the rules, applied to the game layer" } else { "the game layer" }
            .to_owned();
    level.original_map = Some(bytes.into());
    ddnet::attach(&mut level, &container, &layer, &game, import);
    #[cfg(feature = "save-back")]
    art::attach(&mut level, import);
    Ok(level)
}
