//! Writes a race: freeze pits under a ceiling to swing from, and a teleporter between two floors.
//!
//!     cargo run -p tilehit-race --example generate -- race.map [PITS]

#[path = "../tests/support/mod.rs"]
mod support;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("give the path of a .map file")?;
    let pits = arguments.next().map_or(Ok(3), |count| count.parse())?;
    Ok(support::race(pits).save(path)?)
}
