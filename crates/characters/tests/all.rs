//! The tests of this folder as one program, which builds in a fraction of the time of many.

mod abilities;
mod corners;
mod crates;
mod crowd;
mod ddnet;
mod feel;
mod ladders;
mod leaning;
mod old_platforms;
mod outlines;
mod platformer;
mod random_play;
mod replay;
mod route;
mod saving;
mod tee;
mod teleports;
mod walker;

mod stage;
#[path = "../../tilehit/tests/support/mod.rs"]
mod support;
