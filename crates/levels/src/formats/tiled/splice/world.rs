//! Makes a world follow a map that was resized, so that the map's content stays where it was.

use super::part::Part;
use crate::error::Result;
use crate::formats::revision::Revision;
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;

pub(super) fn follow_resized_maps(text: &str, revisions: &[&Revision]) -> Result<String> {
    let mut splices = Splices::new(text);
    // A world can list one map several times.
    for entry in Object::parse(text)?.objects("maps") {
        let path = crate::io::paths::join("", &entry.get::<String>("fileName").unwrap_or_default());
        let Some(revision) = revisions.iter().find(|it| it.home.map.as_ref() == Some(&path)) else {
            continue;
        };
        let entry = Part::Json(entry);
        entry.add_to("x", -revision.shift().x, &mut splices);
        entry.add_to("y", -revision.shift().y, &mut splices);
        let [old, new] = [revision.old, revision.new].map(|it| it.grid.layout().bounds().size);
        for (key, growth) in [("width", new.x - old.x), ("height", new.y - old.y)] {
            if entry.number(key) > 0.0 {
                entry.add_to(key, growth, &mut splices);
            }
        }
    }
    Ok(splices.finish())
}
