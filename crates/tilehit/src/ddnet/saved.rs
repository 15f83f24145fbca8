//! The saved form of a map's layers.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Layers, Tiles};
use crate::{Cell, Error};

#[derive(Serialize, Deserialize)]
struct Saved {
    size: [u32; 2],
    settings: Vec<String>,
    has_switch_layer: bool,
    painted: Vec<(Cell, Tiles)>,
}

crate::__saved_as!(Layers, Saved, write, read);

fn write(layers: &Layers) -> Saved {
    Saved {
        size: layers.layout().size(),
        settings: layers.settings.clone(),
        has_switch_layer: layers.has_switch_layer,
        painted: layers.painted().collect(),
    }
}

fn read(saved: Saved) -> Result<Layers, Error> {
    let mut layers = Layers::new(saved.size)?;
    for (cell, tiles) in saved.painted {
        layers.edit(cell, |place| *place = tiles)?;
    }
    layers.settings = saved.settings;
    layers.has_switch_layer = saved.has_switch_layer;
    Ok(layers)
}
