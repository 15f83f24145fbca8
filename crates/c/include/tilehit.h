/* tilehit: tile collision for 2D games. Generated from crates/c; see docs/c.md.
 *
 * A function that returns a TilehitStatus has written its results only if that is TILEHIT_OK.
 * Otherwise tilehit_last_error() says why. Null pointers are refused. Any other pointer must be
 * valid, and an object that is being changed must not be used by another thread. */

#ifndef TILEHIT_H
#define TILEHIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The rules of Teeworlds 0.6.
#define TILEHIT_RULES_06 6

// The rules of Teeworlds 0.7.
#define TILEHIT_RULES_07 7

// Paints the cells that it passes.
#define TILEHIT_TOOL_BRUSH 0

// Paints from where it went down to where it came up.
#define TILEHIT_TOOL_RECTANGLE 1

// Paints a cell, and all like it that connect to it.
#define TILEHIT_TOOL_FILL 2

// Clears the cells that it passes, of the sort of paint that is chosen.
#define TILEHIT_TOOL_ERASER 3

// Takes the paint from a cell, or a brush from a rectangle of art.
#define TILEHIT_TOOL_PICKER 4

// Selects an entity or a rectangle, and moves what is selected.
#define TILEHIT_TOOL_SELECT 5

// Adds a corner to an outline. One on the first closes it, and one on the last ends it as a line.
#define TILEHIT_TOOL_OUTLINE 6

// Adds a stop to the selected entity's path, or takes one away.
#define TILEHIT_TOOL_PATH 7

// Takes back the last step.
#define TILEHIT_EDIT_UNDO 0

// Makes it again.
#define TILEHIT_EDIT_REDO 1

// Keeps a copy of the selection.
#define TILEHIT_EDIT_COPY 2

// Removes what is selected.
#define TILEHIT_EDIT_DELETE 3

// Mirrors the selection, or else the brush, left to right.
#define TILEHIT_EDIT_FLIP_HORIZONTAL 4

// The same, top to bottom.
#define TILEHIT_EDIT_FLIP_VERTICAL 5

// Drops the selection and any unfinished outline.
#define TILEHIT_EDIT_CANCEL 6

// Makes collision that has drifted follow the art, and gets spawns out of walls.
#define TILEHIT_EDIT_FIX_ALL 7

// Ends a conflict with the edits over the file's new version.
#define TILEHIT_EDIT_KEEP_MINE 8

// Ends it with the file's changes where both have changed the same.
#define TILEHIT_EDIT_KEEP_THEIRS 9

// In a brush, a cell that leaves the level as it is.
#define TILEHIT_NO_ART 4294967295

// The overlay's part for tiles and outlines.
#define TILEHIT_OVERLAY_COLLISION 1

// Its part for entities, with their names and paths.
#define TILEHIT_OVERLAY_ENTITIES 2

// Its frames round mistakes, such as collision that has drifted from the art.
#define TILEHIT_OVERLAY_FINDINGS 4

// Its lines between the cells.
#define TILEHIT_OVERLAY_GRID 8

// Its part for the selection and the tool.
#define TILEHIT_OVERLAY_TOOL 16

// A line between the first two points.
#define TILEHIT_MARK_LINE 0

// The edges of the rectangle from the first point to the second.
#define TILEHIT_MARK_FRAME 1

// That rectangle, filled.
#define TILEHIT_MARK_FILL 2

// A filled triangle.
#define TILEHIT_MARK_TRIANGLE 3

// Text that stands on the first point, with its middle there.
#define TILEHIT_MARK_LABEL 4

// Beyond the border there is nothing.
#define TILEHIT_OUTSIDE_EMPTY 0

// Beyond the border there is wall.
#define TILEHIT_OUTSIDE_SOLID 1

// The border carries on for ever.
#define TILEHIT_OUTSIDE_CLAMP 2

// Drop the part of the motion that goes into a surface.
#define TILEHIT_SLIDE 0

// Drop all of the motion.
#define TILEHIT_STOP 1

// Reverse the part that goes into a surface, scaled by the elasticity.
#define TILEHIT_BOUNCE 2

// Note the first contact and carry on.
#define TILEHIT_PASS_THROUGH 3

// The most contacts of one move.
#define TILEHIT_MAX_CONTACTS 8

// An event: it jumped from the ground.
#define TILEHIT_JUMPED 1

// An event: it used its second jump.
#define TILEHIT_AIR_JUMPED 2

// An event: it fired its hook.
#define TILEHIT_HOOK_LAUNCHED 4

// An event: the hook grabbed a wall.
#define TILEHIT_HOOK_ATTACHED 8

// An event: the hook grabbed a tee.
#define TILEHIT_HOOK_CAUGHT_TEE 16

// An event: the hook bounced off a no-hook tile.
#define TILEHIT_HOOK_BOUNCED 32

// An event: the hook finished retracting.
#define TILEHIT_HOOK_RETRACTED 64

// An event: it is on a death tile.
#define TILEHIT_TOUCHED_DEATH 128

// An event: it is more than 200 tiles outside the map.
#define TILEHIT_LEFT_WORLD 256

// A level that is being edited, and the file that it is from.
typedef struct TilehitEditor TilehitEditor;

// The tiles of a level, with its entities.
typedef struct TilehitGrid TilehitGrid;

// Up to 64 tees and their tuning.
typedef struct TilehitWorld TilehitWorld;

// How a call went: TILEHIT_OK, or one of the errors.
typedef int32_t TilehitStatus;

// A position or a displacement in pixels. y points down.
typedef struct TilehitVec2 {
  // To the right.
  float x;
  // Downward.
  float y;
} TilehitVec2;

// A line to trace.
typedef struct TilehitLine {
  // Where it starts.
  struct TilehitVec2 from;
  // Where it ends.
  struct TilehitVec2 to;
} TilehitLine;

// Where a line ended. As in the original, a miss has no flags and the line's end twice.
typedef struct TilehitLineHit {
  // The flags of the tile, or 0.
  uint32_t flags;
  // The first blocked sample.
  struct TilehitVec2 position;
  // The sample before it.
  struct TilehitVec2 before;
} TilehitLineHit;

// A point or the centre of a box, and its move.
typedef struct TilehitBody {
  // Where it is.
  struct TilehitVec2 position;
  // Its move.
  struct TilehitVec2 velocity;
} TilehitBody;

// The outcome of a classic move.
typedef struct TilehitMovedBody {
  // Its new position and velocity.
  struct TilehitBody body;
  // For a point, the number of axes that were blocked on their own.
  uint32_t bounces;
  // For a box under rules 0.7, whether it met a death tile.
  bool death;
  // The input was NaN or beyond the limits, so nothing changed.
  bool refused;
} TilehitMovedBody;

// The state of an editor.
typedef struct TilehitEditorInfo {
  // The number of layers.
  size_t layer_count;
  // It changes whenever the layers or the tiles' pictures may have. Drop your textures then.
  uint32_t generation;
  // The level differs from the one that was opened or last saved.
  bool has_unsaved_changes;
  // The file has changed where the level was edited, and waits for a TILEHIT_EDIT_KEEP_ action.
  bool has_conflict;
  // There is a step to undo.
  bool can_undo;
  // There is a step to redo.
  bool can_redo;
} TilehitEditorInfo;

// A layer of a level.
typedef struct TilehitLayer {
  // Its name in UTF-8, valid until the next call for a layer.
  const char *name;
  // Its tiles' ids are at least this.
  uint32_t first_id;
  // They are below this.
  uint32_t end_id;
  // Art can be painted on it.
  bool can_paint;
} TilehitLayer;

// A tile: one shape, plus any of TILEHIT_DEATH, TILEHIT_NO_HOOK and tags. Teeworlds' flags 1, 2
// and 5 are tiles as they are.
typedef uint32_t TilehitTile;

// A box.
typedef struct TilehitBox {
  // Its middle.
  struct TilehitVec2 center;
  // Its whole width and height.
  struct TilehitVec2 size;
} TilehitBox;

// One tile's picture in its place.
typedef struct TilehitSprite {
  // Red, green, blue and straight alpha, top row first. Within one generation of the editor an
  // address always has the same picture, so it can be the key of a texture.
  const uint8_t *pixels;
  // The pixels in a row.
  uint32_t width;
  // The number of rows.
  uint32_t height;
  // Where the picture's top-left, top-right, bottom-right and bottom-left corners go.
  struct TilehitVec2 corners[4];
  // Red, green, blue and alpha to multiply it by.
  uint8_t tint[4];
} TilehitSprite;

// Sprites that an editor lends until the next call for them, or that can change the level.
typedef struct TilehitSprites {
  // From the back to the front.
  const struct TilehitSprite *items;
  // How many there are.
  size_t count;
} TilehitSprites;

// A piece of the overlay.
typedef struct TilehitMark {
  // A TILEHIT_MARK_ value.
  uint32_t figure;
  // As many as the figure needs.
  struct TilehitVec2 points[3];
  // Red, green, blue and straight alpha.
  uint8_t color[4];
  // A label's text in UTF-8, and else null.
  const char *text;
} TilehitMark;

// Marks that an editor lends until the next call for them.
typedef struct TilehitMarks {
  // From the back to the front.
  const struct TilehitMark *items;
  // How many there are.
  size_t count;
} TilehitMarks;

// Where a grid's cells lie, and how many entities it has.
typedef struct TilehitGridInfo {
  // The number of columns.
  uint32_t columns;
  // The number of rows.
  uint32_t rows;
  // The size of a cell.
  struct TilehitVec2 tile_size;
  // The top-left corner.
  struct TilehitVec2 origin;
  // The number of entities.
  size_t entity_count;
} TilehitGridInfo;

// A spawn, a pickup or another object.
typedef struct TilehitEntity {
  // Teeworlds' tile id less 192, so 0 to 2 are spawns; or 11 for any other object.
  uint32_t kind;
  // Its centre.
  struct TilehitVec2 position;
} TilehitEntity;

// Which tiles block. With both fields zero, every tile blocks by its shape.
typedef struct TilehitFilter {
  // Tiles with any of these flags or tags don't block. TILEHIT_ONE_WAY may be added.
  TilehitTile ignored;
  // Shapeless tiles with any of these flags or tags block as walls.
  TilehitTile blocking;
} TilehitFilter;

// Where a box or a ray met a tile.
typedef struct TilehitContact {
  // False for a miss, and then the rest is zero.
  bool hit;
  // The cast began inside this tile.
  bool started_inside;
  // When, from 0 to 1.
  float time;
  // The centre of the box at that moment.
  struct TilehitVec2 position;
  // Where they touch.
  struct TilehitVec2 point;
  // The unit vector out of the surface.
  struct TilehitVec2 normal;
  // The tile's column.
  int32_t column;
  // The tile's row.
  int32_t row;
  // The tile.
  TilehitTile tile;
} TilehitContact;

// The outcome of a swept move.
typedef struct TilehitMoved {
  // The new centre.
  struct TilehitVec2 position;
  // The motion as the contacts left it: the velocity for the next tick.
  struct TilehitVec2 velocity;
  // It met a surface that faces up.
  bool on_floor;
  // It met a vertical surface.
  bool on_wall;
  // It met a surface that faces down.
  bool on_ceiling;
  // It overlapped a tile before it moved.
  bool started_inside;
  // It stopped early, after TILEHIT_MAX_CONTACTS contacts.
  bool out_of_contacts;
  // The input was NaN, negative or beyond the limits, so nothing moved.
  bool refused;
  // The flags and tags of all the sensors that it crossed.
  TilehitTile sensors;
  // The number of contacts.
  size_t contact_count;
  // The contacts, in order.
  struct TilehitContact contacts[TILEHIT_MAX_CONTACTS];
} TilehitMoved;

// The push that frees a box.
typedef struct TilehitPush {
  // Whether there is one.
  bool found;
  // What to add to the centre.
  struct TilehitVec2 push;
} TilehitPush;

// The keys that a tee holds.
typedef struct TilehitInput {
  // -1, 0 or 1.
  int32_t direction;
  // The aim, from the tee's centre: x and y.
  int32_t aim[2];
  // The jump key.
  bool jump;
  // The hook key.
  bool hook;
} TilehitInput;

// A tee: the fields of 0.6's CNetObj_CharacterCore after its tick, in their order.
typedef struct TilehitTee {
  // In pixels.
  int32_t position[2];
  // In 256ths of a pixel a tick.
  int32_t velocity[2];
  // In 256ths of a radian.
  int32_t angle;
  // -1, 0 or 1.
  int32_t direction;
  // 1 if the jump key is used, plus 2 if the second jump is spent.
  int32_t jump_bits;
  // The hooked tee's id, or -1.
  int32_t hooked_tee;
  // -1 retracted, 0 idle, 1 to 3 retracting, 4 flying, 5 grabbed.
  int32_t hook_state;
  // The ticks for which the hook has held on.
  int32_t hook_age;
  // In pixels.
  int32_t hook_tip[2];
  // In 256ths.
  int32_t hook_direction[2];
} TilehitTee;

// No shape.
#define TILEHIT_EMPTY 0

// The shape of the whole cell.
#define TILEHIT_SOLID 1

// A flag: it kills.
#define TILEHIT_DEATH 2

// A flag: a hook bounces off it.
#define TILEHIT_NO_HOOK 4

// The shape of a ledge that blocks from above only.
#define TILEHIT_ONE_WAY 8

// The shape of a floor that rises to the right.
#define TILEHIT_SLOPE_BOTTOM_RIGHT 16

// The shape of a floor that rises to the left.
#define TILEHIT_SLOPE_BOTTOM_LEFT 24

// The shape of a ceiling that falls to the right.
#define TILEHIT_SLOPE_TOP_RIGHT 32

// The shape of a ceiling that falls to the left.
#define TILEHIT_SLOPE_TOP_LEFT 40

// The bits of a tile that are its shape.
#define TILEHIT_SHAPE_BITS 57

// The first of the game's own eight tags. Tag n is this shifted left by n.
#define TILEHIT_TAG_0 256

// It worked.
#define TILEHIT_OK 0

// A pointer was null.
#define TILEHIT_NULL_POINTER 1

// An argument was out of range.
#define TILEHIT_BAD_ARGUMENT 2

// A level could not be read.
#define TILEHIT_BAD_LEVEL 3

// There is a bug in tilehit.
#define TILEHIT_INTERNAL_ERROR 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// GetCollisionAt. CheckPoint is `flags & TILEHIT_SOLID`.
TilehitStatus tilehit_collision_at(const struct TilehitGrid *grid,
                                   struct TilehitVec2 point,
                                   uint32_t *flags);

// TestBox.
TilehitStatus tilehit_test_box(const struct TilehitGrid *grid,
                               struct TilehitVec2 center,
                               struct TilehitVec2 size,
                               bool *blocked);

// Whether there is a solid tile 5 px below either bottom corner of a box.
TilehitStatus tilehit_is_grounded(const struct TilehitGrid *grid,
                                  struct TilehitVec2 center,
                                  struct TilehitVec2 size,
                                  bool *grounded);

// IntersectLine.
TilehitStatus tilehit_intersect_line(const struct TilehitGrid *grid,
                                     uint32_t rules,
                                     struct TilehitLine line,
                                     struct TilehitLineHit *hit);

// MovePoint.
TilehitStatus tilehit_move_point(const struct TilehitGrid *grid,
                                 struct TilehitBody body,
                                 float elasticity,
                                 struct TilehitMovedBody *moved);

// MoveBox.
TilehitStatus tilehit_move_box(const struct TilehitGrid *grid,
                               uint32_t rules,
                               struct TilehitBody body,
                               struct TilehitVec2 size,
                               float elasticity,
                               struct TilehitMovedBody *moved);

// MoveBox for many boxes of one size.
//
// # Safety
//
// `bodies` and `moved` are separate arrays of `count` items.
TilehitStatus tilehit_move_boxes(const struct TilehitGrid *grid,
                                 uint32_t rules,
                                 const struct TilehitBody *bodies,
                                 size_t count,
                                 struct TilehitVec2 size,
                                 float elasticity,
                                 struct TilehitMovedBody *moved);

// IntersectLine for many lines.
//
// # Safety
//
// `lines` and `hits` are separate arrays of `count` items.
TilehitStatus tilehit_intersect_lines(const struct TilehitGrid *grid,
                                      uint32_t rules,
                                      const struct TilehitLine *lines,
                                      size_t count,
                                      struct TilehitLineHit *hits);

// Opens a level of any format for editing. `level` names one of a project's, or is null.
//
// # Safety
//
// The strings are UTF-8 and end with a zero byte.
TilehitStatus tilehit_editor_open(const char *path,
                                  const char *level,
                                  struct TilehitEditor **editor);

// Frees an editor, and saves nothing. Null is allowed.
void tilehit_editor_free(struct TilehitEditor *editor);

// Describes an editor.
TilehitStatus tilehit_editor_info(const struct TilehitEditor *editor,
                                  struct TilehitEditorInfo *info);

// Describes a layer. They are counted from the back.
TilehitStatus tilehit_editor_layer(struct TilehitEditor *editor,
                                   size_t index,
                                   struct TilehitLayer *layer);

// Lends the level as it is now, to play in. It is valid until the next call that can change the
// level, so ask for it in each frame. That is cheap unless it has changed.
TilehitStatus tilehit_editor_grid(struct TilehitEditor *editor, const struct TilehitGrid **grid);

// From now on the tools paint a kind of collision.
TilehitStatus tilehit_editor_paint_collision(struct TilehitEditor *editor, TilehitTile tile);

// From now on they paint art on a layer, with a brush of `count` ids, top row first.
//
// # Safety
//
// `ids` points to `count` values.
TilehitStatus tilehit_editor_paint_art(struct TilehitEditor *editor,
                                       size_t layer,
                                       const uint32_t *ids,
                                       size_t count,
                                       size_t columns);

// From now on they place entities with a name. `spawn` is the start. One that the level has is
// copied, and any other gets `size`.
//
// # Safety
//
// `name` is UTF-8 and ends with a zero byte.
TilehitStatus tilehit_editor_paint_entity(struct TilehitEditor *editor,
                                          const char *name,
                                          struct TilehitVec2 size);

// Moves the pointer, held down, to a point. The first call begins a stroke with a TILEHIT_TOOL_.
TilehitStatus tilehit_editor_drag(struct TilehitEditor *editor,
                                  struct TilehitVec2 point,
                                  uint32_t tool);

// Lets go of the pointer, which makes the stroke one step to undo.
TilehitStatus tilehit_editor_release(struct TilehitEditor *editor);

// Carries out a TILEHIT_EDIT_ action.
TilehitStatus tilehit_editor_act(struct TilehitEditor *editor, uint32_t action);

// Puts down what was copied, with its top-left cell at a point.
TilehitStatus tilehit_editor_paste(struct TilehitEditor *editor, struct TilehitVec2 point);

// Gives a layer's tile a kind of collision, wherever it is painted and will be.
TilehitStatus tilehit_editor_give_tile(struct TilehitEditor *editor,
                                       size_t layer,
                                       uint32_t id,
                                       TilehitTile tile);

// Adds columns or rows on each side. A negative number cuts them off.
TilehitStatus tilehit_editor_resize(struct TilehitEditor *editor,
                                    int32_t left,
                                    int32_t top,
                                    int32_t right,
                                    int32_t bottom);

// Saves into the file that was opened, and a rules file beside it for what that can't hold.
TilehitStatus tilehit_editor_save(struct TilehitEditor *editor);

// Takes any new version of the level's files, and keeps the edits over it. Call it some times a
// second. `reloaded` says whether the level was replaced.
TilehitStatus tilehit_editor_poll(struct TilehitEditor *editor, bool *reloaded);

// Writes the unsaved edits to a file of their own, for tilehit_editor_recover.
//
// # Safety
//
// `path` is UTF-8 and ends with a zero byte.
TilehitStatus tilehit_editor_back_up(const struct TilehitEditor *editor, const char *path);

// Opens the level of such a file as it is now, with the edits over it.
//
// # Safety
//
// `path` is UTF-8 and ends with a zero byte.
TilehitStatus tilehit_editor_recover(const char *path, struct TilehitEditor **editor);

// Gives the art within a view.
TilehitStatus tilehit_editor_sprites(struct TilehitEditor *editor,
                                     struct TilehitBox view,
                                     struct TilehitSprites *sprites);

// Gives the overlay within a view. `parts` is a sum of TILEHIT_OVERLAY_ values, and `tool` and
// `pointer` say what the mouse has in hand and where it is.
TilehitStatus tilehit_editor_overlay(struct TilehitEditor *editor,
                                     struct TilehitBox view,
                                     uint32_t parts,
                                     uint32_t tool,
                                     struct TilehitVec2 pointer,
                                     struct TilehitMarks *marks);

// Makes an empty grid. The classic queries need 32 px tiles at (0, 0).
TilehitStatus tilehit_grid_new(uint32_t columns,
                               uint32_t rows,
                               struct TilehitVec2 tile_size,
                               struct TilehitVec2 origin,
                               struct TilehitGrid **grid);

// Reads a level of any format. To choose its layer or level, convert it to .thit first.
//
// # Safety
//
// `path` is UTF-8 and ends with a zero byte.
TilehitStatus tilehit_grid_open(const char *path, struct TilehitGrid **grid);

// Reads a level from memory. The bytes aren't needed afterwards.
//
// # Safety
//
// `bytes` points to `length` bytes.
TilehitStatus tilehit_grid_read(const uint8_t *bytes, size_t length, struct TilehitGrid **grid);

// Frees a grid. Null is allowed.
void tilehit_grid_free(struct TilehitGrid *grid);

// Describes a grid.
TilehitStatus tilehit_grid_info(const struct TilehitGrid *grid, struct TilehitGridInfo *info);

// Gives one of a level's entities.
TilehitStatus tilehit_grid_entity(const struct TilehitGrid *grid,
                                  size_t index,
                                  struct TilehitEntity *entity);

// Gives the tile in a cell, which may be outside the grid.
TilehitStatus tilehit_grid_tile(const struct TilehitGrid *grid,
                                int32_t column,
                                int32_t row,
                                TilehitTile *tile);

// Changes one tile.
TilehitStatus tilehit_grid_set(struct TilehitGrid *grid,
                               int32_t column,
                               int32_t row,
                               TilehitTile tile);

// Changes a rectangle of tiles, all of which must be in the grid.
TilehitStatus tilehit_grid_fill(struct TilehitGrid *grid,
                                int32_t column,
                                int32_t row,
                                uint32_t columns,
                                uint32_t rows,
                                TilehitTile tile);

// Sets what the swept queries find beyond the border: one of TILEHIT_OUTSIDE_*.
TilehitStatus tilehit_grid_set_outside(struct TilehitGrid *grid, uint32_t outside);

// Why this thread's last failed call failed, in UTF-8. Never null; valid until the next failure.
const char *tilehit_last_error(void);

// Whether a box overlaps a blocking tile. Touching is not overlapping.
TilehitStatus tilehit_overlaps(const struct TilehitGrid *grid,
                               struct TilehitBox aabb,
                               struct TilehitFilter filter,
                               bool *overlaps);

// Where a ray from `origin` to `origin + delta` first enters a blocking tile.
TilehitStatus tilehit_cast_ray(const struct TilehitGrid *grid,
                               struct TilehitVec2 origin,
                               struct TilehitVec2 delta,
                               struct TilehitFilter filter,
                               struct TilehitContact *hit);

// The first tile that a moving box would run into.
TilehitStatus tilehit_cast_box(const struct TilehitGrid *grid,
                               struct TilehitBox aabb,
                               struct TilehitVec2 delta,
                               struct TilehitFilter filter,
                               struct TilehitContact *hit);

// Moves a box with a response such as TILEHIT_SLIDE. Only TILEHIT_BOUNCE uses the elasticity.
TilehitStatus tilehit_sweep(const struct TilehitGrid *grid,
                            struct TilehitBox aabb,
                            struct TilehitVec2 delta,
                            uint32_t response,
                            float elasticity,
                            struct TilehitFilter filter,
                            struct TilehitMoved *moved);

// The shortest push, up to a distance, that makes a box clear.
TilehitStatus tilehit_push_out(const struct TilehitGrid *grid,
                               struct TilehitBox aabb,
                               float max_distance,
                               struct TilehitFilter filter,
                               struct TilehitPush *push);

// Makes a world with no tees and the default tuning.
TilehitStatus tilehit_world_new(struct TilehitWorld **world);

// Frees a world. Null is allowed.
void tilehit_world_free(struct TilehitWorld *world);

// Makes one world the same as another, for prediction and rollback.
//
// # Safety
//
// Both are null or valid. They may be the same.
TilehitStatus tilehit_world_copy(struct TilehitWorld *to, const struct TilehitWorld *from);

// Sets a tuning by its Teeworlds name, such as "gravity".
//
// # Safety
//
// `name` ends with a zero byte.
TilehitStatus tilehit_world_tune(struct TilehitWorld *world, const char *name, float value);

// Adds a tee at rest under the lowest free id.
TilehitStatus tilehit_world_add(struct TilehitWorld *world,
                                struct TilehitVec2 position,
                                uint32_t *id);

// Takes a tee out.
TilehitStatus tilehit_world_remove(struct TilehitWorld *world, uint32_t id);

// Sets the keys that a tee holds from now on.
TilehitStatus tilehit_world_set_input(struct TilehitWorld *world,
                                      uint32_t id,
                                      struct TilehitInput input);

// Advances a world by one tick.
TilehitStatus tilehit_world_tick(struct TilehitWorld *world, const struct TilehitGrid *grid);

// Gives a tee's state.
TilehitStatus tilehit_world_tee(const struct TilehitWorld *world,
                                uint32_t id,
                                struct TilehitTee *tee);

// Gives the events of a tee's last tick, such as TILEHIT_JUMPED, added up.
TilehitStatus tilehit_world_events(const struct TilehitWorld *world, uint32_t id, uint32_t *events);

// Puts a tee under an id. Until it is given keys, it keeps running and holding on as it was.
TilehitStatus tilehit_world_set_tee(struct TilehitWorld *world, uint32_t id, struct TilehitTee tee);

// Follows a shot of "gun", "shotgun", "grenade" or "laser" with a world's tuning. Each segment of
// its path ends at a `position`, with the wall's flags if it hit one. `count` is the whole number
// of segments, which may be more than there was room for.
//
// # Safety
//
// `weapon` ends with a zero byte, and `ends` has room for `capacity` items.
TilehitStatus tilehit_shot_path(const struct TilehitWorld *world,
                                const struct TilehitGrid *grid,
                                const char *weapon,
                                struct TilehitVec2 origin,
                                struct TilehitVec2 direction,
                                struct TilehitLineHit *ends,
                                size_t capacity,
                                size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TILEHIT_H */
