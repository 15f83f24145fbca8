//! Makes a world follow a map that was resized, so that the map's content stays where it was.

use super::part::Part;
use crate::error::Result;
use crate::formats::revision::Revision;
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;

/// The `x`, `y`, `width` and `height` that a world gives a map. A size that isn't there is 0.
pub(crate) type WorldEntry = [f32; 4];

const KEYS: [&str; 4] = ["x", "y", "width", "height"];

pub(super) fn follow_resized_maps(text: &str, revisions: &[&Revision]) -> Result<String> {
    let mut splices = Splices::new(text);
    for (path, entry) in maps_of(text)? {
        let Some(revision) = revisions.iter().find(|it| it.home.map.as_ref() == Some(&path)) else {
            continue;
        };
        let [old, new] = [revision.old, revision.new].map(|it| it.grid.layout().bounds().size);
        let (shift, growth) = (revision.shift(), new - old);
        add_to_entry(&entry, [-shift.x, -shift.y, growth.x, growth.y], &mut splices);
    }
    Ok(splices.finish())
}

/// The entries of one map. A world can list a map several times.
pub(crate) fn world_entries(text: &str, map: &str) -> Result<Vec<WorldEntry>> {
    let of_map = maps_of(text)?.into_iter().filter(|(path, _)| path == map);
    Ok(of_map.map(|(_, entry)| KEYS.map(|key| entry.number(key) as f32)).collect())
}

/// The world, with other entries for one map.
pub(crate) fn with_world_entries(text: &str, map: &str, wanted: &[WorldEntry]) -> Result<String> {
    let mut splices = Splices::new(text);
    let of_map = maps_of(text)?.into_iter().filter(|(path, _)| path == map);
    for ((_, entry), wanted) in of_map.zip(wanted) {
        let amounts = [0, 1, 2, 3].map(|index| wanted[index] - entry.number(KEYS[index]) as f32);
        add_to_entry(&entry, amounts, &mut splices);
    }
    Ok(splices.finish())
}

/// The path and the entry of each map that a world lists.
fn maps_of(text: &str) -> Result<Vec<(String, Part<'_>)>> {
    let mut maps = Vec::new();
    for entry in Object::parse(text)?.objects("maps") {
        let path = crate::io::paths::join("", &entry.get::<String>("fileName").unwrap_or_default());
        maps.push((path, Part::Json(entry)));
    }
    Ok(maps)
}

fn add_to_entry(entry: &Part, amounts: WorldEntry, splices: &mut Splices) {
    for (key, amount) in KEYS.into_iter().zip(amounts) {
        if matches!(key, "x" | "y") || entry.number(key) > 0.0 {
            entry.add_to(key, amount, splices);
        }
    }
}
