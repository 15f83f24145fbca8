//! Fails if the Rust API has lost or changed anything that a release had.
//!
//! `release-N/api.txt` lists each public item of that release, with its signature, its traits and
//! the cargo features. With the folder of a checkout as its argument, this prints that list for it.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const CRATES: [(&str, &str); 4] = [
    ("tilehit", "tilehit"),
    ("tilehit-characters", "characters"),
    ("tilehit-levels", "levels"),
    ("tilehit-editor", "editor"),
];

/// No program on stable Rust can name these.
const UNSTABLE_TRAITS: [&str; 3] =
    ["core::Freeze", "core::UnsafeUnpin", "core::StructuralPartialEq"];

type Items = BTreeSet<String>;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    if let Some(checkout) = env::args().nth(1) {
        list(checkout.as_ref())?.iter().for_each(|item| println!("{item}"));
        return Ok(ExitCode::SUCCESS);
    }
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let today = list(&here.join("../.."))?;
    let mut status = ExitCode::SUCCESS;
    for release in (1..)
        .map(|number| here.join(format!("release-{number}/api.txt")))
        .take_while(|path| path.exists())
    {
        let released = fs::read_to_string(&release)?.lines().map(str::to_owned).collect();
        for fault in breaks(&released, &today) {
            eprintln!("{}: {fault}", release.display());
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

fn list(checkout: &Path) -> Result<Items, Box<dyn Error>> {
    let target =
        env::var_os("CARGO_TARGET_DIR").map_or(checkout.join("target"), PathBuf::from).join("api");
    let mut items = Items::new();
    for (name, folder) in CRATES {
        // Rustdoc's JSON is not stable yet, and the variable unlocks it on a stable toolchain.
        let status = Command::new("cargo")
            .args(["rustdoc", "--quiet", "--lib", "--package", name, "--target-dir"])
            .arg(&target)
            .args(["--features", &features(checkout, folder)?.join(",")])
            .args(["--", "-Zunstable-options", "--output-format=json"])
            .env("RUSTC_BOOTSTRAP", "1")
            .current_dir(checkout)
            .status()?;
        if !status.success() {
            return Err(format!("rustdoc failed for {name}").into());
        }
        let json = target.join("doc").join(name.replace('-', "_") + ".json");
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
        let lines = api.items().map(|item| without_foreign_modules(&item.to_string(), name));
        items.extend(lines.filter(|line| !UNSTABLE_TRAITS.iter().any(|name| line.contains(name))));
        items.extend(
            features(checkout, folder)?.iter().map(|feature| format!("feature {name}/{feature}")),
        );
    }
    Ok(items)
}

/// Another crate's types are listed under its private modules, which may move: this shortens
/// `tilehit::grid::Grid` to `tilehit::Grid`.
fn without_foreign_modules(item: &str, own_crate: &str) -> String {
    let own_crate = own_crate.replace('-', "_");
    let ends_path = |letter: char| !(letter.is_alphanumeric() || "_:".contains(letter));
    let shorten = |piece: &str| match (piece.split_once("::"), piece.rsplit_once("::")) {
        (Some((first, _)), Some((_, last))) if first != own_crate => format!("{first}::{last}"),
        _ => piece.to_owned(),
    };
    // Nor can a user tell a tuple struct with a private field from any other struct.
    item.trim_end_matches("(_)").split_inclusive(ends_path).map(shorten).collect()
}

fn features(checkout: &Path, folder: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let manifest = fs::read_to_string(checkout.join("crates").join(folder).join("Cargo.toml"))?;
    let table = manifest.lines().skip_while(|line| *line != "[features]").skip(1);
    let names =
        table.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once(" = "));
    Ok(names
        .map(|(name, _)| name.to_owned())
        .filter(|name| !name.starts_with(['_', '#']))
        .collect())
}

/// What is gone or changed, and what was added to a type that users may list in full.
fn breaks(released: &Items, today: &Items) -> Vec<String> {
    let gone = released.difference(today).map(|item| format!("gone or changed: {item}"));
    let is_closed = |owner: &str| {
        let is_open =
            released.iter().any(|item| item.contains("#[non_exhaustive]") && item.ends_with(owner));
        !is_open && released.iter().any(|item| owner_of(item) == Some(owner))
    };
    let grown = today.difference(released).filter(|item| owner_of(item).is_some_and(is_closed));
    gone.chain(grown.map(|item| format!("added to a closed type: {item}"))).collect()
}

/// The type that a field or a variant belongs to: `a::B` for `pub a::B::c: f32`.
fn owner_of(item: &str) -> Option<&str> {
    let path = item.strip_prefix("pub ")?.split([' ', '(']).next()?;
    Some(path.trim_end_matches(':').rsplit_once("::")?.0)
}

#[test]
fn only_growth_of_what_is_open_passes() {
    let items = |text: &str| text.lines().map(str::to_owned).collect();
    let released = "pub struct a::Closed\npub a::Closed::x: f32\n#[non_exhaustive] pub enum a::Open\npub a::Open::A";
    let count = |today: String| breaks(&items(released), &items(&today)).len();
    assert_eq!(count(format!("{released}\npub a::Open::B\npub fn a::Closed::new()")), 0);
    assert_eq!(count(format!("{released}\npub a::Closed::y: f32")), 1);
    assert_eq!(count(released.replace("a::Open::A", "a::Open::A(u8)")), 1);
}
