//! The art of a map: its layers of tiles and of quads.
//!
//! A layer that scrolls at a speed of its own has no place among the walls. Those behind them are
//! stretched over the level as a backdrop, and those in front are left out.

mod images;
mod shifting;
mod write;

use std::ops::Range;

use images::Images;
use tilehit::classic::TILE_SIZE;
use tilehit::{Aabb, Layout, Vec2};
pub(super) use write::write;

use super::container::Container;
use super::{GROUPS, GameLayer, LAYERS, QUADS, groups, roles, word};
use crate::error::{Context, Result};
use crate::import::Import;
use crate::model::{Quad, Scenery};
use crate::{ArtTile, Flips, Layer, Level, Role};

const QUAD_WORDS: usize = 38;
const MAX_QUADS: usize = 1 << 18;
/// A quad's places are in 1/1024 px.
const FIXED_POINT: f32 = 1024.0;
/// About what a player sees of a layer that doesn't scroll at all.
const SCREEN: Vec2 = Vec2::new(1400.0, 1000.0);

/// The places of words in the items of groups, of layers of tiles, and of layers of quads.
mod place {
    pub(super) const OFFSET: usize = 1;
    pub(super) const PARALLAX: usize = 3;
    pub(super) const USES_CLIP: usize = 7;
    pub(super) const CLIP: usize = 8;
    pub(super) const TINT: usize = 7;
    pub(super) const TINT_ENVELOPE: usize = 11;
    pub(super) const TILE_IMAGE: usize = 13;
    pub(super) const TILE_NAME: usize = 15;
    pub(super) const QUAD_COUNT: usize = 4;
    pub(super) const QUAD_IMAGE: usize = 6;
    pub(super) const QUAD_NAME: usize = 7;
}

/// Gives a level the art of the map that it keeps, if the options ask for that.
pub(crate) fn attach(level: &mut Level, import: &mut Import) {
    let is_wanted =
        import.options.all_art && !import.options.skip_images && level.layers.is_empty();
    // The art is in the map's own pixels.
    let is_unscaled = level.grid.classic(tilehit::classic::Rules::V06).is_ok();
    if !is_wanted || !is_unscaled {
        return;
    }
    let Some(map) = level.original_map.clone() else { return };
    if let Err(error) = read(&map, level, import) {
        import.warn_about_art(format_args!("the rest of the art is left out: {error}"));
    }
}

fn read(map: &[u8], level: &mut Level, import: &mut Import) -> Result<()> {
    let container = Container::read(map)?;
    let game = GameLayer::find(&container)?;
    let mut reader = Reader {
        images: Images::new(&container, game.has_runs),
        container: &container,
        import,
        quads: 0,
    };
    for (group, items) in container.items_of(GROUPS)?.zip(groups(&container)?) {
        let view = View::of(&container, group, &items, &game);
        if view.is_fixed || items.start < game.item {
            reader.add_group(items, &view, level)?;
        }
    }
    Ok(())
}

/// Where a group's coordinates lie in the world.
struct View {
    is_fixed: bool,
    /// Whether the group has a clip of its own.
    is_clipped: bool,
    origin: Vec2,
    scale: f32,
    clip: Option<Aabb>,
}

impl View {
    fn of(container: &Container, group: usize, items: &Range<usize>, game: &GameLayer) -> Self {
        // The game ignores the offset, the parallax and the clip of the game layer's group.
        if items.contains(&game.item) {
            let origin = Vec2::ZERO;
            return Self { is_fixed: true, is_clipped: false, origin, scale: 1.0, clip: None };
        }
        let level = game.layout.bounds();
        let pair = |place: usize| {
            Vec2::from([0, 1].map(|axis| container.word(group, place + axis).unwrap_or(0) as f32))
        };
        let (offset, parallax) = (pair(place::OFFSET), pair(place::PARALLAX) * 0.01);
        let is_clipped = container.word(group, place::USES_CLIP).unwrap_or(0) != 0;
        let clip = if is_clipped {
            let corner = pair(place::CLIP);
            Some(Aabb::from_corners(corner, corner + pair(place::CLIP + 2)))
        } else {
            None
        };
        if pair(place::PARALLAX) == Vec2::new(100.0, 100.0) {
            return Self { is_fixed: true, is_clipped, origin: -offset, scale: 1.0, clip };
        }
        let covering = (SCREEN.x / level.size.x).min(SCREEN.y / level.size.y);
        let scale = 1.0 / covering.max(parallax.x.min(parallax.y));
        let seen_from_middle =
            offset + Vec2::new(level.center.x * parallax.x, level.center.y * parallax.y);
        Self {
            is_fixed: false,
            is_clipped,
            origin: level.center - seen_from_middle * scale,
            scale,
            clip: clip.or(Some(level)),
        }
    }
}

struct Reader<'a, 'import> {
    container: &'a Container<'a>,
    images: Images<'a>,
    import: &'a mut Import<'import>,
    quads: usize,
}

impl Reader<'_, '_> {
    fn add_group(&mut self, items: Range<usize>, view: &View, level: &mut Level) -> Result<()> {
        for item in items {
            let number = item - self.container.items_of(LAYERS)?.start;
            let scenery = Scenery {
                tint: [u8::MAX; 4],
                clip: view.clip,
                quads: Vec::new(),
                texture: None,
                number,
            };
            let layer = if roles(self.container, item) == Some(0) {
                self.tiles(item, view, scenery, level)
            } else if self.container.word(item, word::LAYER_TYPE) == Some(QUADS) {
                self.quads(item, view, scenery)
            } else {
                continue;
            };
            level.layers.push(Layer {
                has_parallax: !view.is_fixed,
                ..layer.at(format_args!("layer {number}"))?
            });
        }
        Ok(())
    }

    fn tiles(
        &mut self,
        item: usize,
        view: &View,
        scenery: Scenery,
        level: &mut Level,
    ) -> Result<Layer> {
        let stored = GameLayer::at(self.container, item)?;
        let layout = Layout::new(stored.layout.size(), [TILE_SIZE * view.scale; 2], view.origin)?;
        let image = self.container.word(item, place::TILE_IMAGE).unwrap_or(-1);
        let (tileset, tile_pixels) = self.images.tileset(image, &mut level.tilesets, self.import);
        let mut name = self.name(item, place::TILE_NAME);
        if ["", "Tiles"].contains(&name.as_str()) {
            name.clone_from(&level.tilesets[tileset].name);
        }
        let mut layer = self.import.layer(&name, layout, tileset)?;
        layer.cells = stored.records(self.container, |[id, flags, ..]| art_tile(id, flags))?.into();
        layer.scale = Vec2::from(tile_pixels.map(|pixels| TILE_SIZE * view.scale / pixels as f32));
        let word = |place| self.container.word(item, place).unwrap_or(-1);
        let tint = self
            .colored([0, 1, 2, 3].map(|part| word(place::TINT + part)), word(place::TINT_ENVELOPE));
        layer.scenery = Some(Scenery { tint, ..scenery }.into());
        Ok(layer)
    }

    fn quads(&mut self, item: usize, view: &View, mut scenery: Scenery) -> Result<Layer> {
        let count = quad_count(self.container, item).min(MAX_QUADS - self.quads);
        self.quads += count;
        for words in quad_words(self.container, item, count)?.as_chunks::<QUAD_WORDS>().0 {
            let pair = |place: usize| {
                Vec2::new(words[place] as f32, words[place + 1] as f32) * (1.0 / FIXED_POINT)
            };
            scenery.quads.push(Quad {
                corners: [0, 2, 4, 6].map(|place| view.origin + pair(place) * view.scale),
                colors: [10, 14, 18, 22]
                    .map(|at| self.colored([0, 1, 2, 3].map(|part| words[at + part]), words[36])),
                texels: [26, 28, 30, 32].map(pair),
            });
        }
        let image = self.container.word(item, place::QUAD_IMAGE).unwrap_or(-1);
        scenery.texture = self.images.get(image, self.import);
        // Quads whose image is missing would be drawn plain white, so they are left out.
        if image >= 0 && scenery.texture.is_none() {
            scenery.quads.clear();
        }
        let layout = Layout::new([1, 1], [TILE_SIZE; 2], [0.0; 2])?;
        let name = self.name(item, place::QUAD_NAME);
        let layer = self.import.layer(if name.is_empty() { "Quads" } else { &name }, layout, 0)?;
        Ok(Layer { role: Role::Picture, tilesets: 0..0, scenery: Some(scenery.into()), ..layer })
    }

    /// The name at a word of an item, which is stored as up to 11 bytes that each have 128 added.
    fn name(&self, item: usize, place: usize) -> String {
        let words = (place..place + 3).filter_map(|place| self.container.word(item, place));
        let bytes = words.flat_map(i32::to_be_bytes).take(11).map(|byte| byte ^ 128);
        String::from_utf8_lossy(&bytes.take_while(|&byte| byte != 0).collect::<Vec<_>>())
            .into_owned()
    }

    /// A colour multiplied by the first value of its envelope, which is the map's animation for it.
    fn colored(&self, color: [i32; 4], envelope: i32) -> [u8; 4] {
        let factors = envelope_start(self.container, envelope).unwrap_or([1.0; 4]);
        [0, 1, 2, 3].map(|part| (color[part] as f32 * factors[part]) as u8)
    }
}

fn envelope_start(container: &Container, envelope: i32) -> Option<[f32; 4]> {
    const ENVELOPES: i32 = 3;
    const POINTS: i32 = 6;
    let item = container.items_of(ENVELOPES).ok()?.nth(envelope.try_into().ok()?)?;
    let first = usize::try_from(container.word(item, 2)?).ok()?;
    let point_count = container.word(item, 3)?;
    if point_count <= 0 {
        return None;
    }
    // From version 3 on, a point has tangents too.
    let point_words = if container.word(item, 0)? >= 3 { 22 } else { 6 };
    let points = container.items_of(POINTS).ok()?.next()?;
    let values = [2, 3, 4, 5].map(|place| {
        container.word(points, first.saturating_mul(point_words).min(1 << 28) + place)
    });
    Some([values[0]?, values[1]?, values[2]?, values[3]?].map(|value| value as f32 / FIXED_POINT))
}

fn quad_count(container: &Container, item: usize) -> usize {
    container.word(item, place::QUAD_COUNT).unwrap_or(0).max(0) as usize
}

fn quad_words(container: &Container, item: usize, count: usize) -> Result<Vec<i32>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let block = container.block_named_by(item, word::QUAD_BLOCK)?;
    let bytes = container.block(block, count * QUAD_WORDS * 4)?;
    Ok(bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)).collect())
}

/// A map mirrors a tile by the flags 1 and 2, and then turns it clockwise by the flag 8.
fn art_tile(id: u8, flags: u8) -> ArtTile {
    let [x, y, is_turned] = [1, 2, 8].map(|flag| flags & flag != 0);
    let [horizontal, vertical] = if is_turned { [!y, x] } else { [x, y] };
    if id == 0 {
        ArtTile::NONE
    } else {
        ArtTile::new(id.into(), Flips { horizontal, vertical, diagonal: is_turned })
    }
}

fn flags_of(Flips { horizontal, vertical, diagonal }: Flips) -> u8 {
    let [x, y] = if diagonal { [vertical, !horizontal] } else { [horizontal, vertical] };
    u8::from(x) | u8::from(y) << 1 | u8::from(diagonal) << 3
}
