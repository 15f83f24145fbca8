//! Generates the bundled samples, the example game's world and the pictures in the docs:
//! `cargo run -p tilehit-tools`.

mod aseprite;
mod cellar;
mod chart;
mod keep;
mod meadow;
mod pictures;
mod ways;

use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let cellar = cellar::file();
    let files = [
        ("docs/images/walkers.png", pictures::walkers()?),
        ("docs/images/platformer.png", pictures::platformer()?),
        ("docs/images/outlines.png", pictures::outlines()?),
        ("docs/images/responses.png", pictures::responses()?),
        ("docs/images/block.png", pictures::block()?),
        ("docs/images/ddnet.png", pictures::ddnet()?),
        ("docs/images/drift.png", pictures::drift(&cellar)?),
        ("docs/images/flow.png", ways::flow()?),
        ("docs/images/reach.png", ways::reach()?),
        (
            "docs/images/speed.svg",
            chart::draw(&std::fs::read_to_string(root.join("docs/performance.md"))?).into_bytes(),
        ),
        ("crates/studio/assets/cellar.aseprite", cellar),
        ("crates/studio/assets/meadow.tmx", meadow::map()?),
        ("crates/editor/tests/samples/meadow.png", meadow::picture()?),
        ("examples/keep/assets/keep.ldtk", keep::project()),
        ("examples/keep/assets/tiles.png", keep::picture()?),
    ];
    for (path, bytes) in files {
        std::fs::write(root.join(path), bytes)?;
        println!("wrote {path}");
    }
    Ok(())
}
