//! Reading and writing files the same way everywhere. For the other tilehit crates; not API.

#[cfg(feature = "__decoding")]
pub use crate::io::encoding::{decode_stream, decode_text, read_text};
pub use crate::io::escape::{printable, printable_json, quoted};
pub use crate::io::lines::lines;
#[cfg(feature = "save")]
pub use crate::io::paths::write;
pub use crate::io::paths::{MAX_FILE_BYTES, folder_of, is_same_file, read};
pub use crate::io::store::{Stamp, Store, store, use_store};
pub use crate::names::parse_tile_size;
pub use crate::open::open_each;
