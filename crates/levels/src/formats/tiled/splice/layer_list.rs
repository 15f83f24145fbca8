//! Takes whole layers out of a map, and brings back those of an earlier version. Only undoing a reload,
//! or keeping a layer that the artist has deleted, asks for this.

use super::layers_of;
use super::part::{List, Part, edit};
use crate::error::Result;
use crate::formats::shared::splices::Splices;

/// Removes some tile layers from a map's text. They are counted from the back.
pub(crate) fn remove_layers(text: &str, ranks: &[usize]) -> Result<String> {
    edit(text, |map, splices| {
        let layers = layers_of(map, "tilelayer");
        let removed = ranks.iter().filter_map(|&rank| layers.get(rank));
        let removed: Vec<_> = removed.map(|layer| layer.part.span(splices)).collect();
        let groups = layers_of(map, "group").into_iter().map(|group| group.part);
        for group in groups.chain([map.clone()]) {
            let layers = group.items(List::Layers);
            let spans: Vec<_> = layers.iter().map(|layer| layer.span(splices)).collect();
            group.edit_list(List::Layers, |place| removed.contains(&spans[place]), &[], splices);
        }
        Ok(())
    })
}

/// Gives a map a layer that an earlier text of it had, with all its settings and in its old place. If
/// its group is gone too, that comes back. `kind` is as JSON names it, and `id` is 0 if the layer has
/// none. A layer of objects comes back without them. Returns `None` if `earlier` has no such layer.
pub(crate) fn restore_layer(
    text: &str,
    earlier: &str,
    (kind, id, name): (&str, u32, &str),
) -> Result<Option<String>> {
    let mut restored = None;
    edit(earlier, |old_map, old_splices| {
        let is_it = |layer: &Part| {
            let has_its_mark = if id == 0 {
                layer.text("name") == name
            } else {
                layer.number("id") == f64::from(id)
            };
            layer.kind() == kind && has_its_mark
        };
        let Some(path) = path_to(old_map, &is_it) else { return Ok(()) };
        let new_text = edit(text, |map, splices| {
            // The map may still have the layer, under another name.
            if map.is_xml() == old_map.is_xml() && path_to(map, &is_it).is_none() {
                put_back(&path, map, splices, old_splices);
            }
            Ok(())
        })?;
        restored = Some(new_text).filter(|new_text| new_text != text);
        Ok(())
    })?;
    Ok(restored)
}

/// One step down the tree of layers: all the layers of a group, and which of them is meant.
struct Step<'a> {
    siblings: Vec<Part<'a>>,
    place: usize,
}

/// The steps from a group down to a layer. The recursion is bounded, since the map has been read.
fn path_to<'a>(group: &Part<'a>, is_it: &dyn Fn(&Part) -> bool) -> Option<Vec<Step<'a>>> {
    let siblings = group.items(List::Layers);
    let (place, mut path) = siblings.iter().enumerate().find_map(|(place, layer)| {
        Some((place, if is_it(layer) { Vec::new() } else { path_to(layer, is_it)? }))
    })?;
    path.insert(0, Step { siblings, place });
    Some(path)
}

fn is_same_layer(first: &Part, second: &Part) -> bool {
    let key = if first.has("id") && second.has("id") { "id" } else { "name" };
    first.kind() == second.kind() && first.text(key) == second.text(key)
}

/// Follows the path as far as the map still has its groups, and puts the rest of it there.
fn put_back(path: &[Step], group: &Part, splices: &mut Splices, old_splices: &mut Splices) {
    let (Step { siblings, place }, rest) = (&path[0], &path[1..]);
    let (old, layers) = (&siblings[*place], group.items(List::Layers));
    let counterpart = |old: &Part| layers.iter().find(|layer| is_same_layer(layer, old));
    if let Some(inner) = counterpart(old).filter(|_| !rest.is_empty()) {
        return put_back(rest, inner, splices, old_splices);
    }

    // Of a group, only the way to the layer comes back. Its other layers follow if they are wanted.
    for Step { siblings, place } in rest {
        let spans: Vec<_> = siblings.iter().map(|layer| layer.span(old_splices)).collect();
        old_splices.edit_list(&spans, |other| other != *place, &[], "");
    }
    let last = &path[path.len() - 1];
    if last.siblings[last.place].kind() == "objectgroup" {
        last.siblings[last.place].edit_list(List::Objects, |_| true, &[], old_splices);
    }
    let span = old.span(old_splices);
    let text = std::mem::replace(old_splices, Splices::new(old_splices.text)).finish_part(span);

    let comma = if group.is_xml() { "" } else { "," };
    if let Some(behind) = siblings[..*place].iter().rev().find_map(counterpart) {
        let span = behind.span(splices);
        splices.insert(span.end, format!("{comma}{}{text}", splices.space_before(span.start)));
    } else if let Some(first) = layers.first() {
        let start = first.span(splices).start;
        splices.insert(start, format!("{text}{comma}{}", splices.space_before(start)));
    } else {
        group.add_items(List::Layers, &[text], splices);
    }
}
