//! Works out the position and the size of the collision grid.

use tilehit::{Aabb, Layout};

use super::choice::Choice;
use super::reading::Reading;
use crate::Role;
use crate::error::Result;
use crate::import::{Body, Document};

/// A rectangle of cells.
#[derive(Clone, Copy)]
struct Span {
    first: [i32; 2],
    /// The column and the row after the last ones.
    end: [i32; 2],
}

/// The layout of the first chosen layer, grown to hold the other chosen layers that line up with
/// it. On an infinite map it also grows to hold the shapes that block.
pub(super) fn united_layout(document: &Document, choice: &Choice) -> Result<Layout> {
    // Layers that are all walls come before layers in which only some tiles block, or none.
    let mut chosen: Vec<_> = choice.tile_layers().collect();
    chosen.sort_by_key(|&(_, reading)| ![Reading::WALLS, Reading::Ruled].contains(&reading));
    let chosen = chosen.iter().map(|&(index, _)| &document.layers[index]);
    // An unpainted layer of an infinite map has no position.
    let positioned =
        chosen.clone().filter(|layer| !layer.is_cropped || layer.painted().next().is_some());
    let first_layer = positioned.clone().chain(chosen).next();
    let base = match first_layer {
        Some(layer) => layer.layout,
        None => fallback_layout(document)?,
    };

    // All the spans are in the cells of `base`.
    let mut spans = Vec::new();
    if first_layer.is_some() || !document.is_infinite {
        spans.push(Span { first: [0, 0], end: base.size().map(|side| side as i32) });
    }
    for layer in positioned {
        let Some(offset) = layer.offset_from(&base) else { continue };
        let first = offset.map(|cells| -cells);
        let size = layer.layout.size();
        let end = [0, 1].map(|axis| first[axis].saturating_add_unsigned(size[axis]));
        spans.push(Span { first, end });
    }
    for (index, reading) in choice.object_layers() {
        if !document.is_infinite || !reading.meaning().blocks() {
            continue;
        }
        for object in &document.object_layers[index].objects {
            if let Body::Figure(figure) = &object.body {
                spans.extend(Span::covering(figure.bounds(), &base));
            }
        }
    }

    let one_cell = Span { first: [0, 0], end: [1, 1] };
    let Span { first, end } = spans.into_iter().reduce(Span::union).unwrap_or(one_cell);
    let size = [0, 1].map(|axis| end[axis].abs_diff(first[axis]).max(1));
    Ok(Layout::new(size, base.tile_size(), base.cell_corner(first))?)
}

/// The layout to start from if no tile layer collides.
fn fallback_layout(document: &Document) -> Result<Layout> {
    if let Some(layout) = document.layout {
        return Ok(layout);
    }
    match document.layers.iter().find(|layer| layer.role != Role::Picture) {
        Some(layer) => Ok(layer.layout),
        None => Ok(Layout::new([1, 1], [16.0; 2], [0.0; 2])?),
    }
}

impl Span {
    fn covering(area: Aabb, layout: &Layout) -> Option<Self> {
        // An area that ends on a cell's edge doesn't reach into the next cell.
        let last = layout.cell_at(area.max().to_array().map(f32::next_down))?;
        let first = layout.cell_at(area.min())?;
        Some(Self { first: first.into(), end: [last.column + 1, last.row + 1] })
    }

    fn union(self, other: Self) -> Self {
        Self {
            first: [0, 1].map(|axis| self.first[axis].min(other.first[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }
}
