//! tilehit for JavaScript. The plain objects that it gives are described in `types.d.ts`.

mod bodies;
mod characters;
mod classic;
mod grid;
mod level;
mod tees;
mod values;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");
