//! What a frame of the window costs before it reaches the graphics driver, for each level given.
//!
//!     cargo run --release -p tilehit-studio --features window --example frame_cost -- LEVEL…

use std::time::Instant;

use egui_kittest::Harness;
use tilehit_studio::session::{Origin, Session};
use tilehit_studio::window::Window;

const FRAMES: u32 = 200;

fn main() -> Result<(), String> {
    for path in std::env::args().skip(1) {
        let session = Session::new(Origin::File(path.clone().into(), None), Default::default())?;
        let builder = Harness::builder().with_size([1280.0, 760.0]).with_step_dt(0.02);
        let mut harness = builder.build_eframe(|creation| Window::new(&creation.egui_ctx, session));
        harness.run_steps(60);
        let mut milliseconds = |change: fn(&mut Session, u32)| {
            let start = Instant::now();
            for frame in 0..FRAMES {
                change(&mut harness.state_mut().session, frame);
                harness.step();
            }
            start.elapsed().as_secs_f64() * 1000.0 / f64::from(FRAMES)
        };
        let still = milliseconds(|_, _| {});
        let zooming = milliseconds(|session, frame| {
            session.camera.zoom_by([0.8, 1.25][frame as usize % 2], Default::default())
        });
        let scrolling = milliseconds(|session, frame| {
            session.camera.pan([if frame % 100 < 50 { -20.0 } else { 20.0 }, 0.0])
        });
        println!(
            "{path}: {still:.2} ms still, {scrolling:.2} ms scrolling, {zooming:.2} ms zooming"
        );
    }
    Ok(())
}
