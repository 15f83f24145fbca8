//! The level editor: opening, the tools, and saving.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::path::Path;

use tilehit_editor::{Backup, Brush, Editor, Flip, Keep, Paint, Reload, Tool};
use tilehit_levels::{ArtTile, Entity, EntityKind, Level, files};

use crate::TilehitVec2;
use crate::editor_drawing::{TilehitMark, TilehitSprite};
use crate::grid::{TilehitGrid, TilehitTile, tile_from_bits};
use crate::loading::options_of;
use crate::status::{Result, TilehitStatus, answer, array, bad_argument, given, guard, text};

/// A level that is being edited, and the file that it is from.
#[derive(Debug)]
pub struct TilehitEditor {
    pub(crate) editor: Editor,
    /// A copy for the queries. `None` when it is out of date.
    grid: Option<TilehitGrid>,
    pub(crate) findings: Option<Vec<tilehit_levels::Finding>>,
    generation: u32,
    /// What the last calls have lent out.
    pub(crate) sprites: Vec<TilehitSprite>,
    pub(crate) marks: Vec<TilehitMark>,
    pub(crate) labels: Vec<CString>,
    layer_name: CString,
}

/// Paints the cells that it passes.
pub const TILEHIT_TOOL_BRUSH: u32 = 0;
/// Paints from where it went down to where it came up.
pub const TILEHIT_TOOL_RECTANGLE: u32 = 1;
/// Paints a cell, and all like it that connect to it.
pub const TILEHIT_TOOL_FILL: u32 = 2;
/// Clears the cells that it passes, of the sort of paint that is chosen.
pub const TILEHIT_TOOL_ERASER: u32 = 3;
/// Takes the paint from a cell, or a brush from a rectangle of art.
pub const TILEHIT_TOOL_PICKER: u32 = 4;
/// Selects an entity or a rectangle, and moves what is selected.
pub const TILEHIT_TOOL_SELECT: u32 = 5;
/// Adds a corner to an outline. One on the first closes it, and one on the last ends it as a line.
pub const TILEHIT_TOOL_OUTLINE: u32 = 6;
/// Adds a stop to the selected entity's path, or takes one away.
pub const TILEHIT_TOOL_PATH: u32 = 7;

/// Takes back the last step.
pub const TILEHIT_EDIT_UNDO: u32 = 0;
/// Makes it again.
pub const TILEHIT_EDIT_REDO: u32 = 1;
/// Keeps a copy of the selection.
pub const TILEHIT_EDIT_COPY: u32 = 2;
/// Removes what is selected.
pub const TILEHIT_EDIT_DELETE: u32 = 3;
/// Mirrors the selection, or else the brush, left to right.
pub const TILEHIT_EDIT_FLIP_HORIZONTAL: u32 = 4;
/// The same, top to bottom.
pub const TILEHIT_EDIT_FLIP_VERTICAL: u32 = 5;
/// Drops the selection and any unfinished outline.
pub const TILEHIT_EDIT_CANCEL: u32 = 6;
/// Makes collision that has drifted follow the art, and gets spawns out of walls.
pub const TILEHIT_EDIT_FIX_ALL: u32 = 7;
/// Ends a conflict with the edits over the file's new version.
pub const TILEHIT_EDIT_KEEP_MINE: u32 = 8;
/// Ends it with the file's changes where both have changed the same.
pub const TILEHIT_EDIT_KEEP_THEIRS: u32 = 9;

/// In a brush, a cell that leaves the level as it is.
pub const TILEHIT_NO_ART: u32 = 0xffff_ffff;

/// The state of an editor.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitEditorInfo {
    /// The number of layers.
    pub layer_count: usize,
    /// It changes whenever the layers or the tiles' pictures may have. Drop your textures then.
    pub generation: u32,
    /// The level differs from the one that was opened or last saved.
    pub has_unsaved_changes: bool,
    /// The file has changed where the level was edited, and waits for a TILEHIT_EDIT_KEEP_ action.
    pub has_conflict: bool,
    /// There is a step to undo.
    pub can_undo: bool,
    /// There is a step to redo.
    pub can_redo: bool,
}

/// A layer of a level.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitLayer {
    /// Its name in UTF-8, valid until the next call for a layer.
    pub name: *const c_char,
    /// Its tiles' ids are at least this.
    pub first_id: u32,
    /// They are below this.
    pub end_id: u32,
    /// Art can be painted on it.
    pub can_paint: bool,
}

impl TilehitEditor {
    fn owned(editor: Editor) -> *mut Self {
        let (sprites, marks, labels, layer_name) = Default::default();
        Box::into_raw(Box::new(Self {
            editor,
            grid: None,
            findings: None,
            generation: 0,
            sprites,
            marks,
            labels,
            layer_name,
        }))
    }
}

pub(crate) fn tool_of(tool: u32) -> Result<Tool> {
    use Tool::{Brush, Eraser, Fill, Outline, Path, Picker, Rectangle, Select};
    let tools = [Brush, Rectangle, Fill, Eraser, Picker, Select, Outline, Path];
    tools
        .get(tool as usize)
        .copied()
        .ok_or_else(|| bad_argument(format_args!("{tool} is no TILEHIT_TOOL_ value")))
}

/// Runs something that may change the level.
fn edit(
    editor: Option<&mut TilehitEditor>,
    change: impl FnOnce(&mut Editor) -> Result,
) -> TilehitStatus {
    guard(|| {
        let own = given(editor, "the editor")?;
        let result = change(&mut own.editor);
        let changes = own.editor.take_changes();
        if !changes.is_empty() {
            (own.grid, own.findings) = (None, None);
        }
        own.generation = own.generation.wrapping_add(changes.everything.into());
        result
    })
}

fn check_layer(editor: &Editor, layer: usize) -> Result {
    let can_paint = editor.art_layers().any(|known| known == layer);
    can_paint
        .then_some(())
        .ok_or_else(|| bad_argument(format_args!("layer {layer} is no layer of art")))
}

/// Opens a level of any format for editing. The options are those of tilehit_grid_open_with.
///
/// # Safety
///
/// `options` has `count` strings. They and `path` are UTF-8, and end with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_editor_open(
    path: *const c_char,
    options: *const *const c_char,
    count: usize,
    editor: Option<&mut MaybeUninit<*mut TilehitEditor>>,
) -> TilehitStatus {
    answer(editor, || {
        // SAFETY: the caller vouches for the strings.
        let (path, options) = unsafe { (text(path, "the path")?, options_of(options, count)?) };
        Ok(TilehitEditor::owned(Editor::open(path, &options)?))
    })
}

/// Frees an editor, and saves nothing. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_free(editor: Option<Box<TilehitEditor>>) {
    drop(editor);
}

/// Describes an editor.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_info(
    editor: Option<&TilehitEditor>,
    info: Option<&mut MaybeUninit<TilehitEditorInfo>>,
) -> TilehitStatus {
    answer(info, || {
        let TilehitEditor { editor, generation, .. } = given(editor, "the editor")?;
        Ok(TilehitEditorInfo {
            layer_count: editor.level().layers.len(),
            generation: *generation,
            has_unsaved_changes: editor.has_unsaved_changes(),
            has_conflict: editor.has_conflict(),
            can_undo: editor.can_undo(),
            can_redo: editor.can_redo(),
        })
    })
}

/// Describes a layer. They are counted from the back.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_layer(
    editor: Option<&mut TilehitEditor>,
    index: usize,
    layer: Option<&mut MaybeUninit<TilehitLayer>>,
) -> TilehitStatus {
    answer(layer, || {
        let TilehitEditor { editor, layer_name, .. } = given(editor, "the editor")?;
        let level = editor.level();
        let layer = level
            .layers
            .get(index)
            .ok_or_else(|| bad_argument(format_args!("there is no layer {index}")))?;
        *layer_name = CString::new(files::printable(&layer.name)).unwrap_or_default();
        let tiles = level.tilesets[layer.tilesets()].iter().flat_map(|tileset| &tileset.tiles);
        let ids = tiles.filter(|(_, info)| info.image.is_some()).map(|(&id, _)| id);
        Ok(TilehitLayer {
            name: layer_name.as_ptr(),
            first_id: ids.clone().min().unwrap_or(0),
            end_id: ids.max().map_or(0, |last| last.saturating_add(1)),
            can_paint: check_layer(editor, index).is_ok(),
        })
    })
}

/// Lends the level as it is now, to play in. It is valid until the next call that can change the
/// level, so ask for it in each frame. That is cheap unless it has changed.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_grid(
    editor: Option<&mut TilehitEditor>,
    grid: Option<&mut MaybeUninit<*const TilehitGrid>>,
) -> TilehitStatus {
    answer(grid, || {
        let TilehitEditor { editor, grid, .. } = given(editor, "the editor")?;
        Ok(std::ptr::from_ref(
            grid.get_or_insert_with(|| TilehitGrid(Level::clone(editor.level()))),
        ))
    })
}

/// From now on the tools paint a kind of collision.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_paint_collision(
    editor: Option<&mut TilehitEditor>,
    tile: TilehitTile,
) -> TilehitStatus {
    edit(editor, |editor| tile_from_bits(tile).map(|tile| editor.paint = Paint::Collision(tile)))
}

/// From now on they paint art on a layer, with a brush of `count` ids, top row first.
///
/// # Safety
///
/// `ids` points to `count` values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_editor_paint_art(
    editor: Option<&mut TilehitEditor>,
    layer: usize,
    ids: *const u32,
    count: usize,
    columns: usize,
) -> TilehitStatus {
    edit(editor, |editor| {
        check_layer(editor, layer)?;
        let tile = |&id: &u32| {
            if id == TILEHIT_NO_ART { ArtTile::NONE } else { ArtTile::new(id, Default::default()) }
        };
        // SAFETY: the caller vouches for the array.
        let ids = unsafe { array(ids, count, "the ids") }?;
        editor.paint = Paint::Art(layer, Brush::new(columns, ids.iter().map(tile)));
        Ok(())
    })
}

/// From now on they place entities with a name. `spawn` is the start. One that the level has is
/// copied, and any other gets `size`.
///
/// # Safety
///
/// `name` is UTF-8 and ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_editor_paint_entity(
    editor: Option<&mut TilehitEditor>,
    name: *const c_char,
    size: TilehitVec2,
) -> TilehitStatus {
    edit(editor, |editor| {
        // SAFETY: the caller vouches for the string.
        let name = unsafe { text(name, "the name") }?;
        if ![size.x, size.y].iter().all(|side| (0.0..=tilehit::MAX_COORDINATE).contains(side)) {
            return Err(bad_argument("the size is negative, NaN or beyond the limits"));
        }
        let is_it = |entity: &Entity| {
            entity.name == name || name == "spawn" && entity.kind == EntityKind::Spawn
        };
        let mut new = Entity::new(EntityKind::Other, [0.0; 2]);
        (new.name, new.size) = (name.to_owned(), <[f32; 2]>::from(size).into());
        editor.paint =
            Paint::Entity(editor.entity_palette().into_iter().find(is_it).unwrap_or(new).into());
        Ok(())
    })
}

/// Moves the pointer, held down, to a point. The first call begins a stroke with a TILEHIT_TOOL_.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_drag(
    editor: Option<&mut TilehitEditor>,
    point: TilehitVec2,
    tool: u32,
) -> TilehitStatus {
    edit(editor, |editor| tool_of(tool).map(|tool| editor.drag(point, tool)))
}

/// Lets go of the pointer, which makes the stroke one step to undo.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_release(editor: Option<&mut TilehitEditor>) -> TilehitStatus {
    edit(editor, |editor| editor.release().map_err(bad_argument))
}

/// Carries out a TILEHIT_EDIT_ action.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_act(
    editor: Option<&mut TilehitEditor>,
    action: u32,
) -> TilehitStatus {
    edit(editor, |editor| {
        match action {
            TILEHIT_EDIT_UNDO => editor.undo(),
            TILEHIT_EDIT_REDO => editor.redo(),
            TILEHIT_EDIT_COPY => editor.copy(),
            TILEHIT_EDIT_DELETE => editor.delete(),
            TILEHIT_EDIT_FLIP_HORIZONTAL => editor.flip(Flip::Horizontal),
            TILEHIT_EDIT_FLIP_VERTICAL => editor.flip(Flip::Vertical),
            TILEHIT_EDIT_CANCEL => editor.cancel(),
            TILEHIT_EDIT_FIX_ALL => _ = editor.fix(&editor.level().check()),
            TILEHIT_EDIT_KEEP_MINE => _ = editor.resolve(Keep::Mine)?,
            TILEHIT_EDIT_KEEP_THEIRS => _ = editor.resolve(Keep::Theirs)?,
            _ => return Err(bad_argument(format_args!("{action} is no TILEHIT_EDIT_ value"))),
        }
        Ok(())
    })
}

/// Puts down what was copied, with its top-left cell at a point.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_paste(
    editor: Option<&mut TilehitEditor>,
    point: TilehitVec2,
) -> TilehitStatus {
    edit(editor, |editor| {
        editor.paste(point);
        Ok(())
    })
}

/// Gives a layer's tile a kind of collision, wherever it is painted and will be.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_set_tile_collision(
    editor: Option<&mut TilehitEditor>,
    layer: usize,
    id: u32,
    tile: TilehitTile,
) -> TilehitStatus {
    edit(editor, |editor| {
        editor.set_tile_collision(layer, id, tile_from_bits(tile)?, &[]).map_err(bad_argument)
    })
}

/// Adds columns or rows on each side. A negative number cuts them off.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_add_margins(
    editor: Option<&mut TilehitEditor>,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
) -> TilehitStatus {
    edit(editor, |editor| editor.add_margins([left, top, right, bottom]).map_err(bad_argument))
}

/// Saves into the file that was opened, and a rules file beside it for what that can't hold.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_save(editor: Option<&mut TilehitEditor>) -> TilehitStatus {
    edit(editor, |editor| Ok(editor.save().map(drop)?))
}

/// Takes any new version of the level's files, and keeps the edits over it. Call it some times a
/// second. `reloaded` says whether the level was replaced.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_poll(
    editor: Option<&mut TilehitEditor>,
    reloaded: Option<&mut MaybeUninit<bool>>,
) -> TilehitStatus {
    edit(editor, |editor| {
        given(reloaded, "the result")?
            .write(matches!(editor.poll()?, Reload::Replaced | Reload::Merged));
        Ok(())
    })
}

/// Writes the unsaved edits to a file of their own, for tilehit_editor_recover.
///
/// # Safety
///
/// `path` is UTF-8 and ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_editor_back_up(
    editor: Option<&TilehitEditor>,
    path: *const c_char,
) -> TilehitStatus {
    guard(|| {
        // SAFETY: the caller vouches for the string.
        let path = unsafe { text(path, "the path") }?;
        let bytes = given(editor, "the editor")?.editor.backup().to_bytes()?;
        files::write(Path::new(path), &bytes)
            .map_err(|error| bad_argument(format_args!("{path}: {error}")))
    })
}

/// Opens the level of such a file as it is now, with the edits over it.
///
/// # Safety
///
/// `path` is UTF-8 and ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_editor_recover(
    path: *const c_char,
    editor: Option<&mut MaybeUninit<*mut TilehitEditor>>,
) -> TilehitStatus {
    answer(editor, || {
        // SAFETY: the caller vouches for the string.
        let path = unsafe { text(path, "the path") }?;
        let bytes = files::read(Path::new(path))
            .map_err(|error| bad_argument(format_args!("{path}: {error}")))?;
        Ok(TilehitEditor::owned(Backup::from_bytes(&bytes)?.recover()))
    })
}
