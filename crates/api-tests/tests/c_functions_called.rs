//! Every function of the C header is called by a C program that `.ci/c` runs.

use std::collections::BTreeSet;
use std::fs;

use tilehit_api_tests::checkout;

/// The names that start with `tilehit_` and have a bracket after them, outside `//` comments.
fn functions_in(code: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for line in code.lines() {
        let line = line.split_once("//").map_or(line, |(code, _)| code);
        for (start, _) in line.match_indices("tilehit_") {
            if let Some((name, _)) = line[start..].split_once('(')
                && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
            {
                names.insert(name);
            }
        }
    }
    names
}

#[test]
fn every_function_has_a_test() {
    let folder = checkout().join("crates/c");
    let mut tests = String::new();
    // These examples check their own results.
    for name in ["recorded.c", "tour.c", "fix_drift.c"] {
        tests += &fs::read_to_string(folder.join("examples").join(name)).unwrap();
    }
    for entry in fs::read_dir(folder.join("tests")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "c" || extension == "h") {
            tests += &fs::read_to_string(path).unwrap();
        }
    }

    let header = fs::read_to_string(folder.join("include/tilehit.h")).unwrap();
    let declared = functions_in(&header);
    assert!(declared.len() > 100);
    let not_called = &declared - &functions_in(&tests);
    assert!(not_called.is_empty(), "call these in a program of crates/c/tests: {not_called:?}");
}
