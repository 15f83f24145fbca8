//! Marks for the selection, and for the tool at the pointer.

use tilehit::{Aabb, Vec2};

use super::ink::Ink;
use super::mark::{Figure, Mark};
use crate::Editor;
use crate::area::Area;
use crate::tools::Tool;

/// The selection, what is being dragged or drawn, and what a tool would do at the pointer.
pub fn tools(editor: &Editor, tool: Tool, pointer: Option<Vec2>) -> Vec<Mark> {
    let layout = editor.canvas.layout();
    let mut marks = Vec::new();
    if let Some(bounds) = selection_bounds(editor) {
        marks.push(Ink::SELECTION.mark(Figure::Frame(bounds)));
    }

    let mut corners = editor.draft.clone();
    if tool == Tool::Outline
        && let Some(pointer) = pointer
    {
        corners.push(editor.snapped(pointer));
    }
    for edge in corners.windows(2) {
        marks.push(Ink::TOOL.mark(Figure::Line([edge[0], edge[1]])));
    }
    for corner in corners {
        marks.push(Ink::TOOL.mark(Figure::Fill(Aabb::new(corner, layout.tile_size() * 0.2))));
    }

    if let Some(area) = area_under_tool(editor, tool, pointer) {
        marks.push(Ink::TOOL.mark(Figure::Frame(area.bounds(layout))));
    }
    marks
}

/// The box round the selected entity or cells. Cells that are being dragged show where they will land.
fn selection_bounds(editor: &Editor) -> Option<Aabb> {
    let layout = editor.canvas.layout();
    if let Some(index) = editor.selected_entity() {
        let entity = &editor.level().entities[index];
        let tile = layout.tile_size();
        let size = if entity.size == Vec2::ZERO { tile } else { entity.size + tile * 0.25 };
        return Some(Aabb::new(entity.position, size));
    }
    let mut area = editor.selected_area()?;
    if let Some(stroke) = editor.stroke
        && stroke.moves_selection
    {
        area = area.moved(stroke.steps());
    }
    Some(area.bounds(layout))
}

/// The cells that a click, or the stroke that is going on, would affect.
fn area_under_tool(editor: &Editor, tool: Tool, pointer: Option<Vec2>) -> Option<Area> {
    if let Some(stroke) = editor.stroke {
        if stroke.moves_selection {
            return None;
        }
        if matches!(stroke.tool, Tool::Rectangle | Tool::Picker | Tool::Select) {
            return Some(stroke.area());
        }
    }
    let cell = editor.canvas.layout().cell_at(pointer?)?;
    match tool {
        Tool::Outline => None,
        Tool::Brush => Some(editor.brush_area(cell)),
        _ => Some(Area::between(cell, cell)),
    }
}
