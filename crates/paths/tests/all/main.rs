//! The tests of `tilehit-paths`, in one program so that they are linked once.

mod bad_input;
mod brute_force;
mod cells;
mod followers;
mod levels;
mod memory;
mod paths;
mod reach;

/// The seeds of a property test: a few by default, and `TILEHIT_CASES` from `TILEHIT_SEED` on.
fn seeds(default_count: u64) -> std::ops::Range<u64> {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let first = number("TILEHIT_SEED").unwrap_or(0);
    first..first + number("TILEHIT_CASES").unwrap_or(default_count)
}
