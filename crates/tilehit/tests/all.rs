//! The tests of this folder as one program, which builds in a fraction of the time of many.

mod bodies;
mod carrying;
mod classic;
mod fast_equals_plain;
mod outlines;
mod recorded;
mod sight;
mod sweep_properties;
mod sweep_scenes;

mod support;
