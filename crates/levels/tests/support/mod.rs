//! Reading levels from memory, and looking at the result.

#![allow(dead_code, reason = "each test file uses a part")]

#[path = "../../../../tools/src/aseprite.rs"]
pub mod aseprite;
pub mod maps;
pub mod teeworlds;

use tilehit_levels::{Error, Format, Level, Options};

pub fn read_with(
    bytes: impl AsRef<[u8]>,
    options: &Options,
    files: &[(&str, &[u8])],
) -> Result<Level, Error> {
    Level::read(bytes.as_ref(), options, |path| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    })
}

pub fn read(bytes: impl AsRef<[u8]>) -> Level {
    Level::from_bytes(bytes.as_ref()).unwrap()
}

/// The level as text, with `|` between the lines.
pub fn text(level: &Level) -> String {
    String::from_utf8(level.to_bytes(Format::Text).unwrap()).unwrap().trim_end().replace('\n', "|")
}

#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let message = Level::from_bytes(bytes.as_ref()).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

/// A text file as people save it.
pub fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{windows}").encode_utf16().flat_map(unit).collect()
    };
    let plain = [
        format!("\u{feff}{windows}"),
        text.replace('\n', "\r"),
        format!("\n{}\n\n", text.replace('\n', " \n\n")),
    ];
    plain
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

/// Checks what holds for every file: `.thit` keeps all of it, and no damage makes a reader panic.
pub fn assert_sturdy(bytes: &[u8], files: &[(&str, &[u8])]) {
    let level = read_with(bytes, &Options::default(), files).unwrap();
    assert_eq!(read(level.to_bytes(Format::Thit).unwrap()), level);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let mut damaged =
            bytes[..if rng.bool() { bytes.len() } else { rng.usize(1..bytes.len()) }].to_vec();
        let place = rng.usize(..damaged.len());
        damaged[place] = [0, 0xff, b'9', b'-', rng.u8(..)][rng.usize(..5)];
        if let Err(error) = read_with(&damaged, &Options::default(), files) {
            assert!(!error.to_string().is_empty());
        }
    }
}
