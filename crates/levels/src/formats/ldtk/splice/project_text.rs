//! The text of a project's levels, wherever each is kept: in the project, or in a file of its own.

use tilehit::Vec2;

use crate::error::{Context, Result};
use crate::escape::quoted;
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;
use crate::formats::spliced::{Files, change_text};

/// LDtk keeps this many pixels between the levels of a linear layout.
const GAP_IN_A_ROW: f32 = 48.0;

/// What the project's own file says of one level.
pub(super) struct LevelText<'a> {
    /// The level as the project lists it. If it has a file of its own, this has no layers.
    pub(super) listed: Object<'a>,
    /// The path of that file.
    pub(super) path: Option<String>,
    pub(super) world_iid: String,
    /// Where LDtk has the level in its world.
    pub(super) corner: Vec2,
    /// The world's layout is linear, so the file gives the level no position.
    pub(super) is_in_a_row: bool,
}

/// The levels of all of a project's worlds, in the order in which they are read.
pub(super) fn levels_of<'a>(project: &Object<'a>) -> Vec<LevelText<'a>> {
    let mut levels = Vec::new();
    add_levels(project, project.get("dummyWorldIid").unwrap_or_default(), &mut levels);
    for world in project.objects("worlds") {
        add_levels(&world, world.get("iid").unwrap_or_default(), &mut levels);
    }
    levels
}

fn add_levels<'a>(world: &Object<'a>, world_iid: String, levels: &mut Vec<LevelText<'a>>) {
    let layout: Option<String> = world.get("worldLayout");
    let mut passed = Vec2::ZERO;
    for listed in world.objects("levels") {
        let number = |key| listed.get(key).unwrap_or(0.0);
        let in_a_row = match layout.as_deref() {
            Some("LinearHorizontal") | None => Some(Vec2::new(passed.x, 0.0)),
            Some("LinearVertical") => Some(Vec2::new(0.0, passed.y)),
            Some(_) => None,
        };
        let corner = in_a_row.unwrap_or(Vec2::new(number("worldX"), number("worldY")));
        passed += Vec2::new(number("pxWid") + GAP_IN_A_ROW, number("pxHei") + GAP_IN_A_ROW);
        let has_layers = listed.raw("layerInstances").is_some_and(|layers| layers != "null");
        let path = if has_layers { None } else { listed.get("externalRelPath") };
        let (world_iid, is_in_a_row) = (world_iid.clone(), in_a_row.is_some());
        levels.push(LevelText { listed, path, world_iid, corner, is_in_a_row });
    }
}

impl LevelText<'_> {
    /// Calls `change` with the level's whole JSON, and with the splices of the file that has it.
    pub(super) fn change<T>(
        &self,
        files: &mut dyn Files,
        in_project: &mut Splices,
        change: impl FnOnce(&Object, &mut Splices) -> Result<T>,
    ) -> Result<T> {
        let Some(path) = &self.path else { return change(&self.listed, in_project) };
        let mut result = None;
        change_text(files, Some(path), |text| {
            let mut splices = Splices::new(text);
            result = Some(change(&Object::parse(text).at(quoted(path))?, &mut splices)?);
            Ok(splices.finish())
        })?;
        Ok(result.expect("the text has been changed, or there was an error"))
    }
}
