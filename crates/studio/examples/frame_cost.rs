//! What a frame of the window costs before it reaches the graphics driver, for each level given.
//! In place of a level, `large` is one of 2,000 x 2,000 tiles with art.
//!
//!     cargo run --release -p tilehit-studio --features window --example frame_cost -- LEVEL…

use std::time::Instant;

use egui_kittest::Harness;
use tilehit::Tile;
use tilehit_editor::{Brush, Paint, Tool};
use tilehit_levels::ArtTile;
use tilehit_studio::session::{Origin, Session};
use tilehit_studio::window::Window;

const FRAMES: u32 = 200;

type Failure = Box<dyn std::error::Error>;

/// The milliseconds of the mean frame and of the slowest.
fn time(harness: &mut Harness<Window>, frames: u32, change: impl Fn(&mut Session, u32)) -> String {
    let frame = |frame| {
        let start = Instant::now();
        change(&mut harness.state_mut().session, frame);
        harness.step();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let times: Vec<_> = (0..frames).map(frame).collect();
    let mean = times.iter().sum::<f64>() / f64::from(frames);
    format!("{mean:.1} ms ({:.1} at most)", times.into_iter().fold(0.0, f64::max))
}

fn fill(session: &mut Session, paint: Paint) {
    session.editor.paint = paint;
    session.editor.drag([8.0, 8.0], Tool::Fill);
    _ = session.editor.release();
}

/// Returns how many frames that took.
fn settle(harness: &mut Harness<Window>) -> usize {
    let mut frames = 0;
    while frames == 0 || !harness.state().is_drawn() {
        harness.step();
        frames += 1;
    }
    while !harness.state().session.are_findings_current() {
        harness.step();
    }
    frames
}

fn main() -> Result<(), Failure> {
    let folder = tempfile::tempdir()?;
    for name in std::env::args().skip(1) {
        let image =
            concat!(env!("CARGO_MANIFEST_DIR"), "/../editor/tests/samples/meadow.png").into();
        let origin = match name.as_str() {
            "large" => Origin::FromImage {
                path: folder.path().join("large.tmx"),
                image,
                size: [2000; 2],
                tile_size: 16,
            },
            path => Origin::File(path.into(), None),
        };
        let session = Session::new(origin, Default::default())?;
        let builder = Harness::builder().with_size([1280.0, 760.0]).with_step_dt(0.02);
        let mut harness = builder.build_eframe(|creation| Window::new(&creation.egui_ctx, session));
        println!("{name}");
        settle(&mut harness);
        if name == "large" {
            let pattern =
                |ids: [u32; 4]| Brush::new(2, ids.map(|id| ArtTile::new(id, Default::default())));
            for (what, paint) in [
                ("collision", Paint::Collision(Tile::ONE_WAY)),
                ("art", Paint::Art(0, pattern([22; 4]))),
                ("art with collision", Paint::Art(1, pattern([10; 4]))),
            ] {
                println!(
                    "  a fill of {what}: {}",
                    time(&mut harness, 1, |it, _| fill(it, paint.clone()))
                );
                settle(&mut harness);
            }
        }
        println!("  still: {}", time(&mut harness, FRAMES, |_, _| {}));
        let scroll = |session: &mut Session, frame| {
            session.camera.pan([if frame % 100 < 50 { -20.0 } else { 20.0 }, 0.0])
        };
        println!("  scrolling: {}", time(&mut harness, FRAMES, scroll));
        let zoom = |session: &mut Session, frame| {
            session.camera.zoom_by(if frame % 40 < 20 { 0.8 } else { 1.25 }, Default::default())
        };
        println!("  zooming: {}", time(&mut harness, FRAMES, zoom));
        println!("  sharp again after {} frames", settle(&mut harness));
    }
    Ok(())
}
