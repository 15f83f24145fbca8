//! Keeps `api.txt`, the list of every public Rust item with its signature, and of the cargo features.
//!
//! The list promises nothing. It is committed so that a diff shows a reviewer what a change does to
//! the API. This program rewrites it, and with `--check` only fails if it is out of date.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

/// The listed packages, each with its folder in `crates`.
const PACKAGES: [(&str, &str); 5] = [
    ("tilehit", "tilehit"),
    ("tilehit-characters", "characters"),
    ("tilehit-paths", "paths"),
    ("tilehit-levels", "levels"),
    ("tilehit-editor", "editor"),
];

/// No program on stable Rust can name these traits.
const UNSTABLE_TRAITS: [&str; 3] =
    ["core::Freeze", "core::UnsafeUnpin", "core::StructuralPartialEq"];

type Items = BTreeSet<String>;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let only_check = match env::args().nth(1).as_deref() {
        None => false,
        Some("--check") => true,
        Some(other) => return Err(format!("the only option is --check, not {other}").into()),
    };
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let path = here.join("api.txt");
    let today = public_items(&here.join("../.."))?;
    if !only_check {
        let lines: Vec<String> = today.into_iter().collect();
        fs::write(path, lines.join("\n") + "\n")?;
        return Ok(ExitCode::SUCCESS);
    }

    let listed: Items = fs::read_to_string(path)?.lines().map(str::to_owned).collect();
    if listed == today {
        return Ok(ExitCode::SUCCESS);
    }
    for item in listed.difference(&today) {
        eprintln!("- {item}");
    }
    for item in today.difference(&listed) {
        eprintln!("+ {item}");
    }
    eprintln!("api.txt is out of date. Run `cargo run -p tilehit-api-tests`, and commit the file.");
    Ok(ExitCode::FAILURE)
}

fn public_items(checkout: &Path) -> Result<Items, Box<dyn Error>> {
    let target =
        env::var_os("CARGO_TARGET_DIR").map_or(checkout.join("target"), PathBuf::from).join("api");
    let mut items = Items::new();
    for (package, folder) in PACKAGES {
        let features = public_features(&checkout.join("crates").join(folder).join("Cargo.toml"))?;
        // Rustdoc's JSON is not stable yet, and the variable unlocks it on a stable toolchain.
        let status = Command::new("cargo")
            .args(["rustdoc", "--quiet", "--lib", "--package", package, "--target-dir"])
            .arg(&target)
            .args(["--features", &features.join(",")])
            .args(["--", "-Zunstable-options", "--output-format=json"])
            .env("RUSTC_BOOTSTRAP", "1")
            .current_dir(checkout)
            .status()?;
        if !status.success() {
            return Err(format!("rustdoc failed for {package}").into());
        }

        let crate_name = package.replace('-', "_");
        let json = target.join("doc").join(format!("{crate_name}.json"));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
        for item in api.items() {
            let line = without_private_details(&item.to_string(), &crate_name);
            if !UNSTABLE_TRAITS.iter().any(|name| line.contains(name)) {
                items.insert(line);
            }
        }
        for feature in features {
            items.insert(format!("feature {package}/{feature}"));
        }
    }
    Ok(items)
}

/// Drops what no user can see, so that the list changes only when the API does.
///
/// Rustdoc names another crate's types by their private modules, so `tilehit::grid::Grid` becomes
/// `tilehit::Grid`. It also ends a tuple struct that has a private field with `(_)`.
fn without_private_details(item: &str, own_crate: &str) -> String {
    let ends_path = |letter: char| !(letter.is_alphanumeric() || "_:".contains(letter));
    let shorten = |path: &str| match (path.split_once("::"), path.rsplit_once("::")) {
        (Some((first, _)), Some((_, last))) if first != own_crate => format!("{first}::{last}"),
        _ => path.to_owned(),
    };
    item.trim_end_matches("(_)").split_inclusive(ends_path).map(shorten).collect()
}

/// The names in a manifest's `[features]` table, except those that start with an underscore.
fn public_features(manifest: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let manifest = fs::read_to_string(manifest)?;
    let table = manifest.lines().skip_while(|line| *line != "[features]").skip(1);
    let mut names = Vec::new();
    for line in table.take_while(|line| !line.starts_with('[')) {
        if let Some((name, _)) = line.split_once(" = ")
            && !name.starts_with(['_', '#'])
        {
            names.push(name.to_owned());
        }
    }
    Ok(names)
}

#[test]
fn only_the_modules_of_other_crates_are_dropped() {
    let item = "pub fn own::module::open(grid: &tilehit::grid::Grid) -> own::module::Level";
    let expected = "pub fn own::module::open(grid: &tilehit::Grid) -> own::module::Level";
    assert_eq!(without_private_details(item, "own"), expected);
}
