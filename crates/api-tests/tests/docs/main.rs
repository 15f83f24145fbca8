//! Runs the Rust examples and reads the rules files that the README and `docs/` show.

mod coverage;
mod rules_files;

/// The whole programs, and the files of `scaffolds/` with their fragments. `build.rs` writes this.
mod rust {
    include!(concat!(env!("OUT_DIR"), "/examples.rs"));
}

use std::path::Path;
use std::sync::Once;
use std::{env, fs};

use tilehit_api_tests::checkout;

/// The files that the examples open, each with the file of ours that stands in for it.
const GAME_FILES: [(&str, &str); 4] = [
    ("dm1.map", "conformance/ddnet/46-everything.map"),
    ("Tutorial.map", "conformance/ddnet/46-everything.map"),
    ("keep.ldtk", "examples/keep/assets/keep.ldtk"),
    ("tiles.png", "examples/keep/assets/tiles.png"),
];

/// Makes the working folder one that holds [`GAME_FILES`]. All the tests of this program share it.
fn enter_game_folder() {
    static ENTERED: Once = Once::new();
    ENTERED.call_once(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs");
        fs::create_dir_all(&folder).unwrap();
        for (name, ours) in GAME_FILES {
            // Another process may be reading the file, so it is replaced whole.
            let copy = tempfile::NamedTempFile::new_in(&folder).unwrap();
            fs::copy(checkout().join(ours), &copy).unwrap();
            copy.persist(folder.join(name)).unwrap();
        }
        env::set_current_dir(folder).unwrap();
    });
}
