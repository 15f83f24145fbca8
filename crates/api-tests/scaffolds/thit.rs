//! The lines around the Rust fragment of `docs/thit.md`. `build.rs` puts the fragment in.

#[test]
fn an_embedded_level_opens() -> Result<(), tilehit_levels::Error> {
    // example docs/thit.md 'include_bytes!'

    // By the page's table, words 3 and 4 of the file are its columns and rows.
    let word = |index: usize| u32::from_le_bytes(include_bytes!("level.thit").as_chunks().0[index]);
    assert_eq!(level.grid.size(), [word(3), word(4)]);
    Ok(())
}
