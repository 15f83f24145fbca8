//! The collision that one tile or one object brings: by the rules, or by its own word.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use tilehit::{Outline, Shape, Tile, Vec2};

use super::reading::Reading;
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::import::{Body, Import, Object};
use crate::model::{Uncompared, stand_in};
use crate::rules::{RuleShape, Ruling, Target};
use crate::shapes::{Figure, TypedShape, trace};
use crate::vocabulary::{Claim, Subject};
use crate::{Layer, TileInfo, TileRules, Tileset};

/// What a tile puts down wherever it is painted.
#[derive(Clone, Debug, Default)]
pub(super) struct Stamp {
    /// The tile's collision or, if it has outlines, their stand-in.
    pub(super) tile: Tile,
    /// In the tile's own pixels.
    pub(super) outlines: Vec<Outline>,
    /// The size of its picture. `None` if it is its cell that collides, wherever the picture is.
    pub(super) size: Option<Vec2>,
    /// The outlines come from pixels, and must be made to meet their neighbours.
    pub(super) is_traced: bool,
}

impl Stamp {
    fn cell(tile: Tile) -> Self {
        Self { tile, ..Self::default() }
    }

    fn outlined(outlines: Vec<Outline>, kind: Tile, size: Vec2) -> Self {
        let outlines: Vec<_> =
            outlines.into_iter().map(|outline| outline.with_kind(kind)).collect();
        Self { tile: stand_in(&outlines, size), outlines, size: Some(size), is_traced: false }
    }

    /// What a tile says that it is. `None` if it says nothing.
    pub(super) fn of_own_data(info: &TileInfo) -> Option<Self> {
        Some(Self {
            tile: info.collision?,
            outlines: info.outlines.clone(),
            size: info.size,
            is_traced: info.is_traced.0,
        })
    }

    /// What a tile is in a layer that is all of one kind. In a layer of walls it may say that it is
    /// something else. In any other, it keeps only its shape.
    pub(super) fn in_layer_of(kind: Tile, info: Option<&TileInfo>) -> Self {
        let Some((info, own)) = info.and_then(|info| Some((info, Self::of_own_data(info)?))) else {
            return Self::cell(kind);
        };
        if kind == Tile::SOLID || info.is_told.0 || info.is_assigned {
            return own;
        }
        match own.size {
            Some(size) if !own.outlines.is_empty() => Self::outlined(own.outlines, kind, size),
            _ => Self::cell(kind),
        }
    }

    /// Whether the tile's picture lies exactly on the cell that it is painted in, and its shapes make
    /// no tiles of other cells.
    pub(super) fn fills_cell(&self, layer: &Layer, tileset: Option<&Tileset>) -> bool {
        let Some(size) = self.size else { return true };
        size == layer.cell_in_pixels()
            && tileset.is_none_or(|tileset| tileset.offset == Vec2::ZERO)
            && !covers_other_cells(&self.outlines, size)
    }

    /// The tile's outlines. If it has none, one outline for all of a tile of this size.
    pub(super) fn outlines_within(&self, size: Vec2) -> Vec<Outline> {
        if !self.outlines.is_empty() || self.tile == Tile::EMPTY {
            return self.outlines.clone();
        }
        let whole = Figure::of_tile(self.tile, size.to_array().map(f64::from)).to_outline();
        whole.into_iter().map(|outline| outline.with_kind(self.tile)).collect()
    }
}

/// Whether one of a tile's outlines goes beyond the tile, and ends on the lines of its grid.
pub(super) fn covers_other_cells(outlines: &[Outline], cell: Vec2) -> bool {
    outlines.iter().any(|outline| {
        let (min, max) = (outline.bounds().min(), outline.bounds().max());
        let in_cells = [min.x / cell.x, min.y / cell.y, max.x / cell.x, max.y / cell.y];
        in_cells.iter().any(|it| !(-0.5..1.5).contains(it))
            && in_cells.iter().all(|it| (it - it.round()).abs() < 0.01)
    })
}

/// Works out stamps, and remembers those that differ from what the tiles said themselves.
pub(super) struct Stamper<'a> {
    pub(super) tilesets: &'a [Tileset],
    learnt: Learnt,
}

/// By the place of the tileset and the tile's id. `None` where no rule applies.
#[derive(Default)]
pub(super) struct Learnt(BTreeMap<(usize, u32), Option<Stamp>>);

impl Learnt {
    /// Stores the stamps as the tiles' own data, so that painting a tile later brings the same collision.
    pub(super) fn store_in(self, tilesets: &mut [Tileset]) {
        for ((place, id), stamp) in self.0 {
            let info = tilesets[place].tiles.entry(id).or_default();
            info.collision = stamp.as_ref().map(|stamp| stamp.tile);
            let Stamp { outlines, size, is_traced, .. } = stamp.unwrap_or_default();
            info.is_traced = Uncompared(is_traced);
            info.outlines = outlines;
            info.size = size;
        }
    }
}

impl<'a> Stamper<'a> {
    pub(super) fn new(tilesets: &'a [Tileset]) -> Self {
        Self { tilesets, learnt: Learnt::default() }
    }

    pub(super) fn into_learnt(self) -> Learnt {
        self.learnt
    }

    /// The stamp of each tile that a layer uses.
    pub(super) fn of_layer(
        &mut self,
        layer: &Layer,
        reading: Reading,
        import: &mut Import,
    ) -> Result<BTreeMap<u32, Stamp>> {
        let own = self.tilesets.get(layer.tilesets()).unwrap_or_default();
        let place_of = |id: u32| {
            let among_own = own.partition_point(|tileset| tileset.first_id <= id).checked_sub(1)?;
            Some(layer.tilesets.start + among_own)
        };
        let mut stamps = BTreeMap::new();
        for id in layer.distinct_ids() {
            let tileset = place_of(id).map(|place| &self.tilesets[place]);
            let is_known = tileset.is_some_and(|tileset| tileset.tiles.contains_key(&id));
            import.budgets.known_tiles.spend(u64::from(!is_known))?;
            check_readable(tileset, reading, import)?;
            let stamp = of_tile(layer, reading, tileset, id, import)?;
            if reading == Reading::Ruled || stamp.as_ref().is_some_and(|stamp| stamp.is_traced) {
                self.learnt.0.extend(place_of(id).map(|place| ((place, id), stamp.clone())));
            }
            let stamp = stamp.unwrap_or_default();
            warn_of_lost_shapes(&stamp, tileset, id, import);
            stamps.insert(id, stamp);
        }
        let options = import.options;
        if reading == Reading::Ruled || (options.is_for_editing && options.shapes_from_pixels) {
            self.learn_unpainted_tiles(layer, reading, import);
        }
        Ok(stamps)
    }

    /// The rules, and shapes from pixels, also hold for the tiles that aren't painted yet.
    fn learn_unpainted_tiles(&mut self, layer: &Layer, reading: Reading, import: &mut Import) {
        let own = self.tilesets.get(layer.tilesets()).unwrap_or_default();
        for (place, tileset) in layer.tilesets().zip(own) {
            for &id in tileset.tiles.keys() {
                let Entry::Vacant(entry) = self.learnt.0.entry((place, id)) else { continue };
                let stamp = of_tile(layer, reading, Some(tileset), id, import).ok().flatten();
                if reading == Reading::Ruled || stamp.as_ref().is_some_and(|stamp| stamp.is_traced)
                {
                    entry.insert(stamp);
                }
            }
        }
    }
}

fn warn_of_lost_shapes(stamp: &Stamp, tileset: Option<&Tileset>, id: u32, import: &mut Import) {
    if let Some(tileset) = tileset
        && tileset.tiles.get(&id).is_some_and(|info| !info.outlines.is_empty())
        && stamp.outlines.is_empty()
        && stamp.tile != Tile::EMPTY
    {
        import.warn(format_args!(
            "the rules replace shapes that are drawn in tileset {}; a rule with `shape = \"drawn\"` keeps them",
            quoted(&tileset.name)
        ));
    }
}

fn check_readable(tileset: Option<&Tileset>, reading: Reading, import: &Import) -> Result<()> {
    let is_needed = match reading {
        Reading::All(_) => false,
        Reading::OwnWord | Reading::Told => true,
        Reading::Ruled => import.options.rules.as_ref().is_some_and(TileRules::needs_tile_data),
    };
    match tileset.and_then(|tileset| tileset.missing.as_ref()) {
        Some(why) if is_needed => {
            fail!(NotFound, "collision depends on a tileset that can't be read: {why}")
        }
        _ => Ok(()),
    }
}

/// `None` if nothing says what the tile is.
fn of_tile(
    layer: &Layer,
    reading: Reading,
    tileset: Option<&Tileset>,
    id: u32,
    import: &mut Import,
) -> Result<Option<Stamp>> {
    let options = import.options;
    let info = tileset.and_then(|tileset| tileset.tiles.get(&id));
    let own = info.and_then(Stamp::of_own_data);
    let size = info.and_then(|info| info.size).unwrap_or(layer.cell_in_pixels());
    let mut from_pixels = options.shapes_from_pixels;
    let stamp = match (reading, &options.rules) {
        (Reading::Ruled, Some(rules)) if !info.is_some_and(|info| info.is_told.0) => {
            let Some(ruling) = rules.ruling(&Target::tile(&layer.name, tileset, id)) else {
                return Ok(None);
            };
            from_pixels |= ruling.shape == Some(&RuleShape::Pixels);
            by_ruling(ruling, info, size).at(format_args!("the rule for tile {id}"))?
        }
        (Reading::All(kind), _) => Stamp::in_layer_of(kind, info),
        (Reading::Told, _) if !info.is_some_and(|info| info.is_told.0) => return Ok(None),
        _ if own.is_none() => return Ok(None),
        _ => own.unwrap_or_default(),
    };
    let has_shape = !stamp.outlines.is_empty() || stamp.tile.shape().slope_corner().is_some();
    if from_pixels && !has_shape && stamp.tile != Tile::EMPTY {
        return traced(stamp, tileset, id, import).map(Some);
    }
    Ok(Some(stamp))
}

fn by_ruling(Ruling { tile, shape }: Ruling, info: Option<&TileInfo>, size: Vec2) -> Result<Stamp> {
    let drawn = info.map(|info| info.outlines.clone()).unwrap_or_default();
    Ok(match shape {
        _ if tile == Tile::EMPTY => Stamp::default(),
        Some(RuleShape::Typed(shape)) => {
            Stamp::outlined(vec![shape.on_tile(size.to_array().map(f64::from))?], tile, size)
        }
        Some(RuleShape::Drawn) if !drawn.is_empty() => Stamp::outlined(drawn, tile, size),
        Some(RuleShape::Drawn | RuleShape::Pixels) | None => Stamp::cell(tile),
    })
}

fn traced(whole: Stamp, tileset: Option<&Tileset>, id: u32, import: &mut Import) -> Result<Stamp> {
    let Some(tileset) =
        tileset.filter(|tileset| tileset.tiles.values().any(|info| info.image.is_some()))
    else {
        let name = tileset.map_or("", |tileset| &tileset.name);
        import.warn(format_args!(
            "tileset {} has no pictures to take shapes from, so its tiles are whole",
            quoted(name)
        ));
        return Ok(whole);
    };
    // A tile that is all transparent has no picture.
    let Some(image) = tileset.tiles.get(&id).and_then(|info| info.image.as_ref()) else {
        return Ok(Stamp::default());
    };
    import.budgets.traced_pixels.spend(image.pixels.len() as u64)?;
    match trace(image) {
        Ok(outlines) => {
            outlines.iter().try_for_each(|outline| import.budgets.spend_on_outline(outline))?;
            let size = image.size.map(|side| side as f32).into();
            Ok(Stamp { is_traced: true, ..Stamp::outlined(outlines, whole.tile, size) })
        }
        Err(error) => {
            import.warn(format_args!(
                "tile {id} of tileset {} stays whole: {error}",
                quoted(&tileset.name)
            ));
            Ok(whole)
        }
    }
}

/// Whether a tile is marked solid by its name, a property, or a shape that fills it.
pub(super) fn tile_blocks_wholly(info: &TileInfo) -> bool {
    let claim = || Claim::of(Subject::Tile { names: &info.names }, &info.properties);
    let fills = |outline: &Outline| {
        let corners = info
            .size
            .map(|size| [Vec2::ZERO, Vec2::new(size.x, 0.0), size, Vec2::new(0.0, size.y)]);
        outline.kind().shape() == Shape::Full
            && corners.is_some_and(|corners| {
                outline.corners().len() == 4
                    && outline.corners().all(|corner| corners.contains(&corner))
            })
    };
    let is_whole =
        info.outlines.is_empty() && info.collision.is_some_and(|tile| tile.shape() == Shape::Full);
    is_whole
        || claim().kind().is_some_and(|kind| kind.shape() == Shape::Full)
        || info.outlines.iter().any(fills)
}

/// What an object is to be put down as.
pub(super) struct ObjectKind<'a> {
    /// Overrules its tile's, if it is a tile.
    pub(super) kind: Option<Tile>,
    pub(super) tile: Option<&'a TileInfo>,
    /// A rule's, in place of its tile's.
    pub(super) shape: Option<&'a TypedShape>,
}

/// `None` for an object that is no collision.
pub(super) fn of_object<'a>(
    object: &Object,
    layer: &str,
    reading: Reading,
    tilesets: &'a [Tileset],
    rules: Option<&'a TileRules>,
) -> Option<ObjectKind<'a>> {
    let (tileset, id) = match object.body {
        Body::Nothing => return None,
        Body::Figure(_) if reading == Reading::WALLS && !object.is_plainly_a_spawn() => {
            (None, None)
        }
        _ if object.entity.kind.is_spawn() => return None,
        Body::Figure(_) => (None, None),
        Body::Tile { tileset, id, .. } => (tileset.map(|place| &tilesets[place]), Some(id)),
    };
    let tile = tileset.zip(id).and_then(|(tileset, id)| tileset.tiles.get(&id));
    if object.told.is_some() {
        return Some(ObjectKind { kind: object.told, tile, shape: None });
    }
    if reading == Reading::Told {
        return None;
    }
    let names = [object.name.as_str(), &object.class];
    let target = || Target::object(layer, names, &object.properties, tileset, id);
    if let Some(ruling) = rules.and_then(|rules| rules.ruling(&target())) {
        let shape = match ruling.shape {
            Some(RuleShape::Typed(shape)) => Some(shape),
            _ => None,
        };
        return Some(ObjectKind { kind: Some(ruling.tile), tile, shape });
    }
    let claim = object.claim();
    let tile_kind = tile.and_then(|info| info.collision);
    let kind = claim.kind().and(claim.within(Claim::from_kind(tile_kind)));
    let says_something = kind.or(tile_kind).is_some();
    let kind = match reading {
        Reading::WALLS | Reading::OwnWord if says_something => kind,
        Reading::All(kind) => Some(kind),
        Reading::OwnWord | Reading::Told | Reading::Ruled => return None,
    };
    Some(ObjectKind { kind, tile, shape: None })
}

/// What an object would be in a layer that isn't for collision, and whether that is only because a
/// shape is drawn on its tile.
pub(super) fn own_kind_of_object(
    object: &Object,
    layer: &str,
    tilesets: &[Tileset],
    rules: Option<&TileRules>,
) -> (Option<Tile>, bool) {
    let reading = if rules.is_some() { Reading::Ruled } else { Reading::OwnWord };
    let Some(ObjectKind { kind, tile, .. }) = of_object(object, layer, reading, tilesets, rules)
    else {
        return (None, false);
    };
    let says_nothing = |info: &TileInfo| {
        Claim::of(Subject::Tile { names: &info.names }, &info.properties).kind().is_none()
    };
    let is_only_drawn = kind.is_none() && tile.is_some_and(says_nothing);
    (kind.or(tile.and_then(|info| info.collision)), is_only_drawn)
}
