//! tilehit for Python. The classes are described in `python/tilehit/_native.pyi`.

mod arguments;
mod batch;
mod bodies;
mod characters;
mod classic;
mod ddnet;
mod grid;
mod level;
mod pickling;
mod race;
mod replay;
mod tees;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        bodies::Bodies,
        characters::{Platformer, Report, Walker},
        classic::Classic,
        ddnet::{DdnetTee, DdnetWorld},
        grid::{Contact, Grid, Moved},
        level::{Entity, Level},
        race::{Course, Races, Search},
        replay::Replay,
        tees::{Tee, TeeWorld},
    };
}
