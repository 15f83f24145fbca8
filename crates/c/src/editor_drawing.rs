//! What an editor's level looks like: its art as sprites, and the overlay as marks.

use std::ffi::CString;
use std::mem::MaybeUninit;

use tilehit::{Aabb, Vec2};
use tilehit_editor::overlay::{self, Figure};

use crate::TilehitVec2;
use crate::editor::{TilehitEditor, tool_of};
use crate::editor_marks::{
    TILEHIT_MARK_FILL, TILEHIT_MARK_FRAME, TILEHIT_MARK_LABEL, TILEHIT_MARK_LINE,
    TILEHIT_MARK_TRIANGLE, TILEHIT_OVERLAY_COLLISION, TILEHIT_OVERLAY_ENTITIES,
    TILEHIT_OVERLAY_FINDINGS, TILEHIT_OVERLAY_GRID, TILEHIT_OVERLAY_TOOL, TilehitMark,
    TilehitSprite,
};
use crate::status::{Result, TilehitStatus, answer, bad_argument, given};
use crate::sweep::TilehitBox;

/// Sprites that an editor lends. They are valid until the next call that asks for sprites or that
/// can change the level.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitSprites {
    /// From the back to the front.
    pub items: *const TilehitSprite,
    /// How many there are.
    pub count: usize,
}

/// Marks that an editor lends until the next call for them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitMarks {
    /// From the back to the front.
    pub items: *const TilehitMark,
    /// How many there are.
    pub count: usize,
}

fn view_of(view: TilehitBox) -> Result<Aabb> {
    let view = Aabb::new(view.center, view.size);
    if !(view.center.length() + view.size.length()).is_finite() {
        return Err(bad_argument("the view is NaN or beyond the limits"));
    }
    Ok(view)
}

/// Gives the art within a view.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_sprites(
    editor: Option<&mut TilehitEditor>,
    view: TilehitBox,
    sprites: Option<&mut MaybeUninit<TilehitSprites>>,
) -> TilehitStatus {
    answer(sprites, || {
        let own = given(editor, "the editor")?;
        let sprite = |sprite: overlay::Sprite| TilehitSprite {
            pixels: sprite.image.pixels().as_ptr().cast(),
            width: sprite.image.size()[0],
            height: sprite.image.size()[1],
            corners: sprite.corners.map(Into::into),
            tint: sprite.tint,
        };
        own.sprites =
            overlay::art(own.editor.level(), view_of(view)?).into_iter().map(sprite).collect();
        Ok(TilehitSprites { items: own.sprites.as_ptr(), count: own.sprites.len() })
    })
}

/// Gives the overlay within a view. `parts` is a sum of TILEHIT_OVERLAY_ values, and `tool` and
/// `pointer` say what the mouse has in hand and where it is.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_overlay(
    editor: Option<&mut TilehitEditor>,
    view: TilehitBox,
    parts: u32,
    tool: u32,
    pointer: TilehitVec2,
    marks: Option<&mut MaybeUninit<TilehitMarks>>,
) -> TilehitStatus {
    answer(marks, || {
        let TilehitEditor { editor, findings, marks, labels, .. } = given(editor, "the editor")?;
        let (level, view, tool) = (editor.level(), view_of(view)?, tool_of(tool)?);
        let mut all = Vec::new();
        if parts & TILEHIT_OVERLAY_COLLISION != 0 {
            all.extend(overlay::collision(level, view));
        }
        if parts & TILEHIT_OVERLAY_GRID != 0 {
            all.extend(overlay::grid_lines(level, view));
        }
        if parts & TILEHIT_OVERLAY_ENTITIES != 0 {
            all.extend(overlay::entities(level, view));
        }
        if parts & TILEHIT_OVERLAY_FINDINGS != 0 {
            all.extend(overlay::findings(level, findings.get_or_insert_with(|| level.check())));
        }
        if parts & TILEHIT_OVERLAY_TOOL != 0 {
            all.extend(overlay::tools(editor, tool, Some(<[f32; 2]>::from(pointer).into())));
        }

        labels.clear();
        *marks = all.into_iter().filter_map(|mark| to_c_mark(mark, labels)).collect();
        Ok(TilehitMarks { items: marks.as_ptr(), count: marks.len() })
    })
}

/// A mark in its C form. A label's text is added to `labels`, which keeps it alive.
fn to_c_mark(mark: overlay::Mark, labels: &mut Vec<CString>) -> Option<TilehitMark> {
    let mut text = std::ptr::null();
    let (figure, points) = match mark.figure {
        Figure::Line([from, to]) => (TILEHIT_MARK_LINE, [from, to, Vec2::ZERO]),
        Figure::Frame(aabb) => (TILEHIT_MARK_FRAME, [aabb.min(), aabb.max(), Vec2::ZERO]),
        Figure::Fill(aabb) => (TILEHIT_MARK_FILL, [aabb.min(), aabb.max(), Vec2::ZERO]),
        Figure::Triangle(corners) => (TILEHIT_MARK_TRIANGLE, corners),
        Figure::Label(point, words) => {
            labels.push(CString::new(words).unwrap_or_default());
            text = labels[labels.len() - 1].as_ptr();
            (TILEHIT_MARK_LABEL, [point, Vec2::ZERO, Vec2::ZERO])
        }
        _ => return None,
    };
    Some(TilehitMark { figure, points: points.map(Into::into), color: mark.color, text })
}
