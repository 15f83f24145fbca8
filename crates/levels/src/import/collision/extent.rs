//! Where the grid of the collision lies.

use tilehit::{Aabb, Layout};

use super::choice::Choice;
use super::reading::Reading;
use crate::Role;
use crate::error::Result;
use crate::import::{Body, Document};

/// The first cell, and the one after the last.
type Span = [[i32; 2]; 2];

/// The first chosen layer's layout, grown to hold the others that line up with it, and on an
/// infinite map the shapes too. A layer of walls comes before one that only has some.
pub(super) fn united_layout(document: &Document, choice: &Choice) -> Result<Layout> {
    let mut chosen: Vec<_> = choice.tile_layers().collect();
    chosen.sort_by_key(|&(_, reading)| reading == Reading::OwnWord);
    let chosen = chosen.iter().map(|&(index, _)| &document.layers[index]);
    // An unpainted layer of an infinite map is nowhere.
    let placed =
        chosen.clone().filter(|layer| !layer.is_cropped || layer.painted().next().is_some());
    let first = placed.clone().chain(chosen).map(|layer| layer.layout).next();
    let any_tiles = document.layers.iter().find(|layer| layer.role != Role::Picture);
    let base = first.or(document.layout).or(any_tiles.map(|layer| layer.layout));
    let base = base.map_or_else(|| Layout::new([1, 1], [16.0; 2], [0.0; 2]), Ok)?;

    let layers = placed.filter_map(|layer| {
        let first = layer.offset_from(&base)?.map(|offset| -offset);
        Some([
            first,
            [0, 1].map(|axis| first[axis].saturating_add_unsigned(layer.layout.size()[axis])),
        ])
    });
    let object_layers = choice
        .object_layers()
        .filter(|&(_, reading)| document.is_infinite && reading == Reading::AllBlocks);
    let objects = object_layers.flat_map(|(index, _)| &document.object_layers[index].objects);
    let shapes = objects.filter_map(|object| match &object.body {
        Body::Figure(figure) => span_of(&base, figure.bounds()),
        Body::Nothing | Body::Tile { .. } => None,
    });
    let own = (first.is_some() || !document.is_infinite)
        .then_some([[0; 2], base.size().map(|side| side as i32)]);

    let [first, end] =
        layers.chain(shapes).chain(own).reduce(around_both).unwrap_or([[0; 2], [1; 2]]);
    let size = [0, 1].map(|axis| end[axis].abs_diff(first[axis]).max(1));
    Ok(Layout::new(size, base.tile_size(), base.cell_corner(first))?)
}

fn span_of(layout: &Layout, area: Aabb) -> Option<Span> {
    let last = layout.cell_at(area.max().to_array().map(f32::next_down))?;
    Some([layout.cell_at(area.min())?.into(), [last.column + 1, last.row + 1]])
}

fn around_both([first_a, end_a]: Span, [first_b, end_b]: Span) -> Span {
    [
        [0, 1].map(|axis| first_a[axis].min(first_b[axis])),
        [0, 1].map(|axis| end_a[axis].max(end_b[axis])),
    ]
}
