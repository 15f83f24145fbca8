//! `cargo bench -p tilehit-bench -- [LEVEL…] [--only WORKLOAD,…]`
//!
//! Prints `LEVEL WORKLOAD BASELINE_NS NS RATIO` for each level and workload.

use std::error::Error;
use std::path::{Path, PathBuf};

use tilehit_bench::{Table, auto_layers, bodies, classic, ddnet, outlines, swept, ticks};
use tilehit_levels::Level;

/// Cargo runs a benchmark in its package's folder, and not where the command was typed.
fn locate(argument: &str) -> PathBuf {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let bases = std::env::var_os("PWD").map(PathBuf::from).into_iter().chain([workspace]);
    bases.map(|base| base.join(argument)).find(|path| path.is_file()).unwrap_or(argument.into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let only = arguments
        .iter()
        .position(|argument| argument == "--only")
        .and_then(|place| arguments.drain(place..(place + 2).min(arguments.len())).nth(1));
    if arguments.is_empty() {
        arguments.push("crates/studio/assets/arena.txt".to_owned());
    }
    println!("{:16} {:18} {:>11} {:>9} {:>6}", "LEVEL", "WORKLOAD", "BASELINE_NS", "NS", "RATIO");
    for path in arguments.iter().map(|argument| locate(argument)) {
        let level = Level::open(&path)?;
        let grid = level.grid.scaled([32.0; 2], [0.0; 2])?;
        let table = Table {
            level: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            only: only.clone(),
        };
        classic::run(&table, &grid, &path)?;
        ticks::run(&table, &grid)?;
        ddnet::run(&table, &level, &path)?;
        auto_layers::run(&table, &level, &path)?;
    }
    outlines::run(only.as_deref())?;
    bodies::run(only.as_deref())?;
    swept::run(&Table { level: "random".to_owned(), only })?;
    Ok(())
}
