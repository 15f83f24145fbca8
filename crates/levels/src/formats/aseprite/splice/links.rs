//! Linked cels, which show the picture of an earlier frame.
//!
//! Aseprite keeps a link only if it has the position and the opacity of the cel that it names. Any
//! other link is opened as a copy of that cel's picture.

use super::cels::field;
use super::frames::{CEL, Fields, Frames};

const LINKED: u16 = 1;

/// Where a chunk is in the file.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ChunkIndex {
    pub(super) frame: usize,
    pub(super) chunk: usize,
}

impl Frames {
    pub(super) fn data_mut(&mut self, index: ChunkIndex) -> &mut Vec<u8> {
        &mut self.frames[index.frame].chunks[index.chunk].data
    }
}

/// A layer's cel in one frame.
#[derive(Clone, Copy)]
struct FoundCel {
    own: ChunkIndex,
    /// The cel that stores the picture.
    stored: ChunkIndex,
    /// The first of the cels that Aseprite treats as one with this.
    first: ChunkIndex,
}

/// The cels that change together with a layer's cel in a frame. The first has the picture, and the
/// others are links. Empty if the layer has no cel there.
///
/// Links that Aseprite opens as copies of that picture are made real copies, so that they keep it.
pub(super) fn cels_to_edit(file: &mut Frames, layer: u16, frame: usize) -> Vec<ChunkIndex> {
    let cels = cels_of(file, layer);
    let Some(edited) = cels[frame] else { return Vec::new() };
    let mut together = Vec::new();
    for cel in cels.into_iter().flatten().filter(|cel| cel.stored == edited.stored) {
        if cel.own == cel.first && cel.own != cel.stored {
            let picture = file.data_mut(cel.stored).clone();
            let link = file.data_mut(cel.own);
            link.set_short(field::KIND, picture.short(field::KIND));
            link.splice(field::LINKED_FRAME.., picture[field::LINKED_FRAME..].iter().copied());
        }
        if cel.first == edited.first {
            together.push(cel.own);
        }
    }
    together
}

/// A layer's cel in each frame. A link that leads to no cel counts as none.
fn cels_of(file: &Frames, layer: u16) -> Vec<Option<FoundCel>> {
    let placing = |index: ChunkIndex| {
        &file.frames[index.frame].chunks[index.chunk].data[field::POSITION..field::KIND]
    };
    let mut cels: Vec<Option<FoundCel>> = Vec::new();
    for (frame, content) in file.frames.iter().enumerate() {
        let mut found = None;
        for (chunk, cel) in content.chunks.iter().enumerate() {
            if cel.kind != CEL || cel.data.short(field::LAYER) != layer {
                continue;
            }
            let own = ChunkIndex { frame, chunk };
            if cel.data.short(field::KIND) != LINKED {
                found = Some(FoundCel { own, stored: own, first: own });
            } else if let Some(Some(named)) =
                cels.get(usize::from(cel.data.short(field::LINKED_FRAME)))
            {
                let first = if placing(own) == placing(named.own) { named.first } else { own };
                found = Some(FoundCel { own, stored: named.stored, first });
            }
        }
        cels.push(found);
    }
    cels
}
