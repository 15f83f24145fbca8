//! Writing the tiles of an auto-layer, which LDtk keeps as a cache and doesn't work out again.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use tilehit::Cell;

use crate::auto_rules::{DrawingOrder, Margins, RuleTile};
use crate::formats::shared::images::Sheet;
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;
use crate::generated::{LayerCell, RoomArt, Zone, decal_at, differing_cells, zones_around};
use crate::model::CellRange;
use crate::{Layer, Level};

const KEY: &str = "autoLayerTiles";

/// One item of the list.
#[derive(Default, Deserialize, PartialEq)]
#[serde(default)]
struct Entry {
    px: [i32; 2],
    src: [u64; 2],
    f: u8,
    t: Option<u32>,
    /// The rule's uid, and the index of the matched cell. The oldest files add the tile's id.
    d: Vec<i64>,
    a: Option<f64>,
}

/// Replaces the entries of the cells that are within the rules' reach of the `changed` ones, and of
/// any others in which the layer differs from `old`. All other entries keep their text.
pub(super) fn splice(
    instance: &Object,
    sheet: Sheet,
    (level, index): (&Level, usize),
    old: &Layer,
    changed: &[LayerCell],
    splices: &mut Splices,
) {
    let layer = &level.layers[index];
    // LDtk works out a layer that has no list, and so do we.
    let Some(list) = instance.raw(KEY).filter(|list| list.starts_with('[')) else { return };
    let Some(art) = layer.parts.0.first().and_then(|it| RoomArt::of(&level.layers, it)) else {
        return;
    };
    let mut zones = zones_around(&level.layers, index, changed);
    zones.extend(Zone::all_around(
        differing_cells(old, layer, CellRange::EVERYWHERE),
        Margins::default(),
    ));
    if zones.is_empty() {
        return;
    }

    // The cells that have tiles now or had any before, of those that are written again.
    let mut redone = HashSet::new();
    let mut fresh = BTreeMap::new();
    for zone in &zones {
        redone.extend(zone.filled_cells(old));
        for tile in art.tiles_in(zone.bounds) {
            let cell = art.decal(&tile).cell;
            if zone.contains(cell) {
                redone.insert(cell);
                fresh.insert(tile.order, tile);
            }
        }
    }

    let texts = instance.items(KEY);
    let style = Style::of(&texts, instance, sheet, layer.layout.size()[0].into());
    let mut items = Vec::new();
    let mut order = DrawingOrder::default();
    for &text in &texts {
        let entry: Entry = serde_json::from_str(text).unwrap_or_default();
        order = style.order_of(&entry, &art).unwrap_or(order);
        let cell = decal_at(entry.px, art.rules.cell_size as f32, 0, 0, 1.0).cell;
        let is_redone = redone.contains(&cell);
        let is_still_right = fresh.get(&order).is_some_and(|tile| style.entry(tile) == entry);
        if is_redone && !is_still_right {
            continue;
        }
        while let Some(first) = fresh.first_entry().filter(|first| *first.key() < order) {
            items.push(style.text(&first.remove()));
        }
        if is_redone {
            fresh.remove(&order);
        }
        items.push(text.to_owned());
    }
    items.extend(fresh.values().map(|tile| style.text(tile)));
    if items != texts {
        let text = laid_out_like(list, &texts, &items, style.is_minified, splices);
        splices.replace(splices.span_of(list), text);
    }
}

/// How a file writes its entries.
struct Style {
    sheet: Sheet,
    /// The width of the layer.
    columns: i64,
    is_minified: bool,
    has_opacity: bool,
    has_id: bool,
    has_id_in_data: bool,
}

impl Style {
    fn of(texts: &[&str], instance: &Object, sheet: Sheet, columns: i64) -> Self {
        let first: Option<Entry> = texts.first().and_then(|text| serde_json::from_str(text).ok());
        Self {
            sheet,
            columns,
            is_minified: !texts.first().unwrap_or(&instance.text).contains("\": "),
            has_opacity: first.as_ref().is_none_or(|entry| entry.a.is_some()),
            has_id: first.as_ref().is_none_or(|entry| entry.t.is_some()),
            has_id_in_data: first.is_some_and(|entry| entry.d.len() > 2),
        }
    }

    fn order_of(&self, entry: &Entry, art: &RoomArt) -> Option<DrawingOrder> {
        let [uid, index, ..] = entry.d[..] else { return None };
        let cell = Cell::new((index % self.columns) as i32, (index / self.columns) as i32);
        let id = entry.t.or_else(|| u32::try_from(*entry.d.get(2)?).ok())?;
        art.rules.order_of(uid, cell, entry.f, id)
    }

    fn entry(&self, tile: &RuleTile) -> Entry {
        let DrawingOrder { row, column, flips, .. } = tile.order;
        let mut data = vec![tile.rule_uid, i64::from(row) * self.columns + i64::from(column)];
        if self.has_id_in_data {
            data.push(tile.id.into());
        }
        let in_a_row = self.sheet.columns.max(1);
        Entry {
            px: tile.corner,
            src: self.sheet.corner_of([tile.id % in_a_row, tile.id / in_a_row]),
            f: flips,
            t: self.has_id.then_some(tile.id),
            d: data,
            a: (self.has_opacity || tile.opacity != 1.0).then_some(tile.opacity),
        }
    }

    fn text(&self, tile: &RuleTile) -> String {
        let Entry { px: [x, y], src: [left, top], f, t, d, a } = self.entry(tile);
        let id = t.map(|id| format!(r#", "t": {id}"#)).unwrap_or_default();
        let data = d.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        let opacity = a.map(|opacity| format!(r#", "a": {opacity}"#)).unwrap_or_default();
        let text = format!(
            r#"{{ "px": [{x},{y}], "src": [{left},{top}], "f": {f}{id}, "d": [{data}]{opacity} }}"#
        );
        if self.is_minified { text.replace(' ', "") } else { text }
    }
}

/// A list of `items`, with the spacing of a `list` that had the `old` ones.
fn laid_out_like(
    list: &str,
    old: &[&str],
    items: &[String],
    is_minified: bool,
    splices: &Splices,
) -> String {
    if items.is_empty() {
        return "[]".to_owned();
    }
    let span = splices.span_of(list);
    let (before_item, before_end);
    if let Some(last) = old.last() {
        before_item = splices.space_before(splices.span_of(last).start).to_owned();
        before_end = splices.space_before(span.end - 1).to_owned();
    } else if is_minified {
        (before_item, before_end) = Default::default();
    } else {
        let line = splices.text[..span.start].rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let step = if indent.starts_with(' ') { "  " } else { "\t" };
        (before_item, before_end) = (format!("\n{indent}{step}"), format!("\n{indent}"));
    }
    let before_first = match old.first() {
        Some(first) => splices.space_before(splices.span_of(first).start),
        None => &before_item,
    };
    format!("[{before_first}{}{before_end}]", items.join(&format!(",{before_item}")))
}
