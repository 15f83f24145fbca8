//! Runs the `tilehit` commands that the README and `docs/` show.
//!
//! Cargo gives a test only the programs of its own package. So this test has no harness, and starts
//! itself again to be the `tilehit` command.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use tilehit_api_tests::{blocks, example};

const BE_TILEHIT: &str = "TILEHIT_BE_THE_COMMAND";

fn main() -> ExitCode {
    if env::var_os(BE_TILEHIT).is_some() {
        return tilehit_cli::run();
    }
    let folder = tempfile::tempdir().unwrap();
    every_command_succeeds(folder.path());
    the_readmes_demo_writes_its_picture(folder.path());
    a_trace_has_the_columns_shown(folder.path());
    ExitCode::SUCCESS
}

/// Runs the command, and returns its standard output.
fn tilehit(folder: &Path, arguments: &str) -> String {
    assert!(!arguments.contains(['\'', '"', '|', '<', '>']), "no shell runs `{arguments}`");
    let mut command = Command::new(env::current_exe().unwrap());
    command.env(BE_TILEHIT, "1").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.current_dir(folder).args(arguments.split_whitespace()).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "`tilehit {arguments}` failed: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// The commands run in order and in one folder, since one may read what an earlier one wrote.
fn every_command_succeeds(folder: &Path) {
    for block in blocks() {
        for command in block.commands() {
            if let Some(arguments) = command.strip_prefix("tilehit ") {
                tilehit(folder, arguments);
            }
        }
    }
    // The page on levels says that the rules give the collision that they were learned from.
    let rows = |level| {
        let text = tilehit(folder, &format!("convert {level} -"));
        text.lines().filter(|line| !line.starts_with(';')).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(rows("cellar.thit"), rows("cellar"));
}

fn the_readmes_demo_writes_its_picture(folder: &Path) {
    let block = example("README.md", "cargo run --release -- demo");
    let (_, arguments) = block.split_once("cargo run --release -- ").unwrap();
    tilehit(folder, arguments.split(['#', '\n']).next().unwrap());
    assert!(fs::read(folder.join("tilehit-demo.png")).unwrap().starts_with(b"\x89PNG"));
}

fn a_trace_has_the_columns_shown(folder: &Path) {
    fs::write(folder.join("air.txt"), "....\n....\n....\n####\n").unwrap();
    fs::write(folder.join("fall.replay"), "spawn 80 16\nend 1\n").unwrap();
    let trace = tilehit(folder, "simulate air.txt fall.replay");
    let header = example("docs/cli.md", "TICK ID X Y");
    let names: Vec<_> = header.split_whitespace().collect();
    let values: Vec<_> = trace.split_whitespace().collect();
    assert_eq!(names.len(), values.len());

    // Gravity is half a pixel a tick, and positions are rounded.
    for (name, value) in [("TICK", "1"), ("X", "80"), ("Y", "17"), ("VEL_Y*256", "128")] {
        let column = names.iter().position(|known| *known == name).unwrap();
        assert_eq!(values[column], value, "{name}");
    }
}
