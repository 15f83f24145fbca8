//! The level editor: opening, the tools, and saving.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use tilehit::ErrorKind;
use tilehit_editor::{
    Action, Backup, Brush, Editor, Error, Flip, Keep, Key, Paint, Reload, Shortcut, Tool,
};
use tilehit_levels::internal::printable;
use tilehit_levels::{ArtTile, Entity, EntityKind, Level};

use crate::TilehitVec2;
use crate::buffers::{array, text};
use crate::editor_marks::{TilehitMark, TilehitSprite};
use crate::grid::{TilehitGrid, TilehitTile, tile_from_bits};
use crate::loading::options_of;
use crate::status::{Failure, Result, TilehitStatus, answer, bad_argument, given, guard};

/// A level that is being edited, and the file that it is from.
#[derive(Debug)]
pub struct TilehitEditor {
    pub(crate) editor: Editor,
    /// A copy for the queries. `None` when it is out of date.
    grid: Option<TilehitGrid>,
    pub(crate) findings: Option<Vec<tilehit_levels::Finding>>,
    generation: u32,
    /// This and the next five keep alive what the last calls have lent to the caller.
    pub(crate) sprites: Vec<TilehitSprite>,
    pub(crate) marks: Vec<TilehitMark>,
    pub(crate) labels: Vec<CString>,
    layer_name: CString,
    warnings: CString,
    notice: CString,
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
/// Makes the last undone step again.
pub const TILEHIT_EDIT_REDO: u32 = 1;
/// Keeps a copy of the selection.
pub const TILEHIT_EDIT_COPY: u32 = 2;
/// Removes what is selected.
pub const TILEHIT_EDIT_DELETE: u32 = 3;
/// Mirrors the selection, or else the brush, left to right.
pub const TILEHIT_EDIT_FLIP_HORIZONTAL: u32 = 4;
/// Mirrors the selection, or else the brush, top to bottom.
pub const TILEHIT_EDIT_FLIP_VERTICAL: u32 = 5;
/// Drops the selection and any unfinished outline.
pub const TILEHIT_EDIT_CANCEL: u32 = 6;
/// Makes collision that has drifted follow the art, and gets spawns out of walls.
pub const TILEHIT_EDIT_FIX_ALL: u32 = 7;
/// Ends a conflict with the edits over the file's new version.
pub const TILEHIT_EDIT_KEEP_MINE: u32 = 8;
/// Ends a conflict with the file's changes wherever both have changed the same thing.
pub const TILEHIT_EDIT_KEEP_THEIRS: u32 = 9;

/// Ctrl is held, or Command on a Mac.
pub const TILEHIT_MODIFIER_CONTROL: u32 = 1;
/// Shift is held.
pub const TILEHIT_MODIFIER_SHIFT: u32 = 2;

/// In a brush, a cell that leaves the level as it is.
pub const TILEHIT_NO_ART: u32 = 0xffff_ffff;

/// The state of an editor.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitEditorInfo {
    /// The number of layers.
    pub layer_count: usize,
    /// This number changes whenever the layers or the tiles' pictures may have. Drop your textures then.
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
    /// The layer's name in UTF-8, valid until the next call for a layer.
    pub name: *const c_char,
    /// The ids of the layer's tiles are at least this.
    pub first_id: u32,
    /// The ids of the layer's tiles are below this.
    pub end_id: u32,
    /// Whether art can be painted on the layer.
    pub can_paint: bool,
}

impl TilehitEditor {
    fn owned(editor: Editor) -> *mut Self {
        Box::into_raw(Box::new(Self {
            editor,
            grid: None,
            findings: None,
            generation: 0,
            sprites: Vec::new(),
            marks: Vec::new(),
            labels: Vec::new(),
            layer_name: CString::default(),
            warnings: CString::default(),
            notice: CString::default(),
        }))
    }
}

/// Each tool with its number in C.
const TOOLS: [(u32, Tool); 8] = [
    (TILEHIT_TOOL_BRUSH, Tool::Brush),
    (TILEHIT_TOOL_RECTANGLE, Tool::Rectangle),
    (TILEHIT_TOOL_FILL, Tool::Fill),
    (TILEHIT_TOOL_ERASER, Tool::Eraser),
    (TILEHIT_TOOL_PICKER, Tool::Picker),
    (TILEHIT_TOOL_SELECT, Tool::Select),
    (TILEHIT_TOOL_OUTLINE, Tool::Outline),
    (TILEHIT_TOOL_PATH, Tool::Path),
];

pub(crate) fn tool_of(number: u32) -> Result<Tool> {
    match TOOLS.iter().find(|(known, _)| *known == number) {
        Some(&(_, tool)) => Ok(tool),
        None => Err(bad_argument(format_args!("{number} is not a TILEHIT_TOOL_ value"))),
    }
}

fn action_of(number: u32) -> Result<Action> {
    Ok(match number {
        TILEHIT_EDIT_UNDO => Action::Undo,
        TILEHIT_EDIT_REDO => Action::Redo,
        TILEHIT_EDIT_COPY => Action::Copy,
        TILEHIT_EDIT_DELETE => Action::Delete,
        TILEHIT_EDIT_FLIP_HORIZONTAL => Action::Flip(Flip::Horizontal),
        TILEHIT_EDIT_FLIP_VERTICAL => Action::Flip(Flip::Vertical),
        TILEHIT_EDIT_CANCEL => Action::Cancel,
        TILEHIT_EDIT_FIX_ALL => Action::FixAll,
        TILEHIT_EDIT_KEEP_MINE => Action::Resolve(Keep::Mine),
        TILEHIT_EDIT_KEEP_THEIRS => Action::Resolve(Keep::Theirs),
        _ => return Err(bad_argument(format_args!("{number} is not a TILEHIT_EDIT_ value"))),
    })
}

/// Returns `None` for a key that no shortcut can have.
fn shortcut_of(code: u32, modifiers: u32) -> Result<Option<Shortcut>> {
    if modifiers & !(TILEHIT_MODIFIER_CONTROL | TILEHIT_MODIFIER_SHIFT) != 0 {
        let message = format_args!("{modifiers} is not a sum of TILEHIT_MODIFIER_ values");
        return Err(bad_argument(message));
    }
    let key = match char::from_u32(code) {
        Some('\x08') => Key::Backspace,
        Some('\t') => Key::Tab,
        Some('\x1b') => Key::Escape,
        Some('\x7f') => Key::Delete,
        Some(letter) if letter.is_ascii_alphabetic() => Key::Letter(letter),
        _ => return Ok(None),
    };
    let control = modifiers & TILEHIT_MODIFIER_CONTROL != 0;
    let shift = modifiers & TILEHIT_MODIFIER_SHIFT != 0;
    Ok(Some(Shortcut { key, control, shift }))
}

/// Runs something that may change the level, and drops what that puts out of date.
fn edit(
    editor: Option<&mut TilehitEditor>,
    change: impl FnOnce(&mut Editor) -> Result,
) -> TilehitStatus {
    guard(|| {
        let own = given(editor, "the editor")?;
        let result = change(&mut own.editor);
        let changes = own.editor.take_changes();
        if !changes.is_empty() {
            own.grid = None;
            own.findings = None;
        }
        if changes.everything {
            own.generation = own.generation.wrapping_add(1);
        }
        result
    })
}

fn can_paint(editor: &Editor, layer: usize) -> bool {
    editor.art_layers().any(|known| known == layer)
}

fn check_layer(editor: &Editor, layer: usize) -> Result {
    if !can_paint(editor, layer) {
        return Err(bad_argument(format_args!("layer {layer} is not a layer of art")));
    }
    Ok(())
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
        *layer_name = CString::new(printable(&layer.name)).unwrap_or_default();
        let tiles = level.tilesets[layer.tilesets()].iter().flat_map(|tileset| &tileset.tiles);
        let ids = tiles.filter(|(_, info)| info.image.is_some()).map(|(&id, _)| id);
        Ok(TilehitLayer {
            name: layer_name.as_ptr(),
            first_id: ids.clone().min().unwrap_or(0),
            end_id: ids.max().map_or(0, |last| last.saturating_add(1)),
            can_paint: can_paint(editor, index),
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

/// From now on the tools paint art on a layer, with a brush of `count` ids, top row first.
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

/// From now on the tools place entities with a name. `spawn` is the player's start. If the level or
/// the palette has an entity of that name, it is copied. Any other entity gets `size`.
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
        let has_the_name = |entity: &Entity| {
            entity.name == name || name == "spawn" && entity.kind == EntityKind::Spawn
        };
        let mut new = Entity::new(EntityKind::Other, [0.0; 2]);
        new.name = name.to_owned();
        new.size = <[f32; 2]>::from(size).into();
        let known = editor.entity_palette().into_iter().find(has_the_name);
        editor.paint = Paint::Entity(known.unwrap_or(new).into());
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
    edit(editor, |editor| Ok(editor.act(action_of(action)?, None)?))
}

/// Carries out a keyboard shortcut, with the keys that tilehit's window has. A key that means
/// nothing to the editor is ignored.
///
/// `key` is the ASCII code of a letter, or of Backspace (8), Tab (9), Escape (27) or Delete (127),
/// as SDL's key codes are. `modifiers` is a sum of TILEHIT_MODIFIER_ values, and `pointer` is where
/// a paste goes. `tool` points to the TILEHIT_TOOL_ in hand, which the key may change.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_press(
    editor: Option<&mut TilehitEditor>,
    key: u32,
    modifiers: u32,
    pointer: TilehitVec2,
    tool: Option<&mut u32>,
) -> TilehitStatus {
    edit(editor, |editor| {
        let tool = given(tool, "the tool")?;
        editor.tool = tool_of(*tool)?;
        if let Some(shortcut) = shortcut_of(key, modifiers)? {
            editor.press(shortcut, Some(<[f32; 2]>::from(pointer).into()))?;
        }
        if let Some(&(number, _)) = TOOLS.iter().find(|(_, known)| *known == editor.tool) {
            *tool = number;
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

/// Saves into the file that was opened, and into a rules file beside it for what its format can't hold.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_save(editor: Option<&mut TilehitEditor>) -> TilehitStatus {
    edit(editor, |editor| Ok(editor.save().map(drop)?))
}

/// Gives what the user should know of the last save, such as an export that is now out of date, with
/// a line for each warning. The text is empty if there is none, and lasts until the next call of this.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_save_warnings(
    editor: Option<&mut TilehitEditor>,
    text: Option<&mut MaybeUninit<*const c_char>>,
) -> TilehitStatus {
    answer(text, || {
        let TilehitEditor { editor, warnings, .. } = given(editor, "the editor")?;
        let lines: Vec<_> = editor.warnings_of_last_save().iter().map(|it| printable(it)).collect();
        *warnings = CString::new(lines.join("\n")).unwrap_or_default();
        Ok(warnings.as_ptr())
    })
}

/// Gives the reason why a tool has left something undone since the last call, such as a stroke where two
/// rooms of a world overlap. The text is empty if there is none, and lasts until the next call of this.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_editor_take_notice(
    editor: Option<&mut TilehitEditor>,
    text: Option<&mut MaybeUninit<*const c_char>>,
) -> TilehitStatus {
    answer(text, || {
        let TilehitEditor { editor, notice, .. } = given(editor, "the editor")?;
        let text = printable(&editor.take_notice().unwrap_or_default());
        *notice = CString::new(text).unwrap_or_default();
        Ok(notice.as_ptr())
    })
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
        given(editor, "the editor")?.editor.backup().write(path).map_err(backup_failure)
    })
}

/// Reads a file from tilehit_editor_back_up, and opens its level as that is now, with the edits
/// over it.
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
        let backup = Backup::read(path).map_err(backup_failure)?;
        Ok(TilehitEditor::owned(backup.recover()))
    })
}

/// A path that can't be read or written is a bad argument, and a damaged backup is a bad level.
fn backup_failure(error: Error) -> Failure {
    if error.kind() == ErrorKind::Io { bad_argument(error) } else { error.into() }
}
