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

// A door or a lift: nothing moves it but the game.
#define TILEHIT_FIXED 0

// A character or a bullet: lifts carry and push it.
#define TILEHIT_ACTOR 1

// A crate: those who walk into it push it too.
#define TILEHIT_PUSHABLE 2

// It blocks nothing, and reports who enters and leaves.
#define TILEHIT_TRIGGER 3

// An event: a platformer came down on the ground.
#define TILEHIT_LANDED 512

// An event: a driven body left it no room.
#define TILEHIT_CRUSHED 1024

// An event: it began the step in something solid, and was moved out.
#define TILEHIT_PUSHED_OUT 2048

// An event: it is in something solid, with no room near.
#define TILEHIT_STUCK 4096

// An event: a platformer's jump was off a wall.
#define TILEHIT_WALL_JUMPED 8192

// The rules of Teeworlds 0.6.
#define TILEHIT_RULES_06 6

// The rules of Teeworlds 0.7.
#define TILEHIT_RULES_07 7

// An event: a teleporter or a telegun moved it.
#define TILEHIT_TELEPORTED 16384

// An event: it touched the start line.
#define TILEHIT_RACE_STARTED 32768

// An event: it finished its race.
#define TILEHIT_RACE_FINISHED 65536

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

// Makes the last undone step again.
#define TILEHIT_EDIT_REDO 1

// Keeps a copy of the selection.
#define TILEHIT_EDIT_COPY 2

// Removes what is selected.
#define TILEHIT_EDIT_DELETE 3

// Mirrors the selection, or else the brush, left to right.
#define TILEHIT_EDIT_FLIP_HORIZONTAL 4

// Mirrors the selection, or else the brush, top to bottom.
#define TILEHIT_EDIT_FLIP_VERTICAL 5

// Drops the selection and any unfinished outline.
#define TILEHIT_EDIT_CANCEL 6

// Makes collision that has drifted follow the art, and gets spawns out of walls.
#define TILEHIT_EDIT_FIX_ALL 7

// Ends a conflict with the edits over the file's new version.
#define TILEHIT_EDIT_KEEP_MINE 8

// Ends a conflict with the file's changes wherever both have changed the same thing.
#define TILEHIT_EDIT_KEEP_THEIRS 9

// Ctrl is held, or Command on a Mac.
#define TILEHIT_MODIFIER_CONTROL 1

// Shift is held.
#define TILEHIT_MODIFIER_SHIFT 2

// In a brush, a cell that leaves the level as it is.
#define TILEHIT_NO_ART 4294967295

// The overlay's part for tiles and outlines.
#define TILEHIT_OVERLAY_COLLISION 1

// The overlay's part for entities, with their names and paths.
#define TILEHIT_OVERLAY_ENTITIES 2

// The overlay's frames round mistakes, such as collision that has drifted from the art.
#define TILEHIT_OVERLAY_FINDINGS 4

// The overlay's lines between the cells.
#define TILEHIT_OVERLAY_GRID 8

// The overlay's part for the selection and the tool.
#define TILEHIT_OVERLAY_TOOL 16

// A line between the first two points.
#define TILEHIT_MARK_LINE 0

// The edges of the rectangle from the first point to the second.
#define TILEHIT_MARK_FRAME 1

// The filled rectangle from the first point to the second.
#define TILEHIT_MARK_FILL 2

// A filled triangle.
#define TILEHIT_MARK_TRIANGLE 3

// Text that stands on the first point, with its middle there.
#define TILEHIT_MARK_LABEL 4

// There is no such property, or it has no value.
#define TILEHIT_VALUE_NONE 0

// `integer` is 0 or 1.
#define TILEHIT_VALUE_BOOL 1

// `integer`, and `number` too.
#define TILEHIT_VALUE_INT 2

// `number`.
#define TILEHIT_VALUE_FLOAT 3

// `text`.
#define TILEHIT_VALUE_TEXT 4

// `integer` is 0xRRGGBBAA.
#define TILEHIT_VALUE_COLOR 5

// `point`.
#define TILEHIT_VALUE_POINT 6

// `text` is another entity's id.
#define TILEHIT_VALUE_REFERENCE 7

// `integer` is the number of items.
#define TILEHIT_VALUE_LIST 8

// It has properties of its own.
#define TILEHIT_VALUE_GROUP 9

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

// A set of bodies.
typedef struct TilehitBodies TilehitBodies;

// Up to 128 players on a map. Clones share the map, and each may be on a thread of its own.
typedef struct TilehitDdnet TilehitDdnet;

// A level that is being edited, and the file that it is from.
typedef struct TilehitEditor TilehitEditor;

// The tiles of a level, with its entities.
typedef struct TilehitGrid TilehitGrid;

// A character that runs, jumps, climbs and swims.
typedef struct TilehitPlatformer TilehitPlatformer;

// A character that is seen from above.
typedef struct TilehitWalker TilehitWalker;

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

// A box.
typedef struct TilehitBox {
  // Its middle.
  struct TilehitVec2 center;
  // Its whole width and height.
  struct TilehitVec2 size;
} TilehitBox;

// A tile: one shape, plus any of TILEHIT_DEATH, TILEHIT_NO_HOOK and tags. Teeworlds' flags 1, 2
// and 5 are tiles as they are.
typedef uint32_t TilehitTile;

// Which tiles block. With both fields zero, every tile blocks by its shape.
typedef struct TilehitFilter {
  // Tiles with any of these flags or tags don't block. TILEHIT_ONE_WAY may be added.
  TilehitTile ignored;
  // Shapeless tiles with any of these flags or tags block as walls.
  TilehitTile blocking;
} TilehitFilter;

// A body to add. All but its box and role may be zero.
typedef struct TilehitNewBody {
  // Its box.
  struct TilehitBox aabb;
  // TILEHIT_FIXED, TILEHIT_ACTOR, TILEHIT_PUSHABLE or TILEHIT_TRIGGER.
  uint32_t role;
  // It blocks as a tile of this kind does. 0 is the usual one for its role.
  TilehitTile kind;
  // The groups that it is in, as bits. 0 is the first group.
  uint32_t groups;
  // The groups that it passes.
  uint32_t ignored_groups;
  // What it does when it meets something, such as TILEHIT_SLIDE.
  uint32_t response;
  // For TILEHIT_BOUNCE.
  float elasticity;
  // Which tiles block it.
  struct TilehitFilter filter;
  // The game's own.
  uint64_t user_data;
} TilehitNewBody;

// Names a body until it is removed. 0 is no body.
typedef uint64_t TilehitBodyId;

// A body as it is now.
typedef struct TilehitBodyState {
  // Its box.
  struct TilehitBox aabb;
  // The game's own.
  uint64_t user_data;
} TilehitBodyState;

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

// The outcome of a body's move.
typedef struct TilehitBodyMoved {
  // As for a box among tiles.
  struct TilehitMoved moved;
  // For each contact, the body that it met, or 0.
  TilehitBodyId bodies[TILEHIT_MAX_CONTACTS];
} TilehitBodyMoved;

// A move of a fixed body.
typedef struct TilehitDrive {
  // The body.
  TilehitBodyId body;
  // How far it goes.
  struct TilehitVec2 delta;
} TilehitDrive;

// A body that a driven one left no room.
typedef struct TilehitCrush {
  // The crushed one.
  TilehitBodyId body;
  // The driven one.
  TilehitBodyId by;
} TilehitCrush;

// Where a ray met the level or a body.
typedef struct TilehitBodyContact {
  // As for a ray among tiles.
  struct TilehitContact contact;
  // The body, or 0.
  TilehitBodyId body;
} TilehitBodyContact;

// A body has entered or left a trigger.
typedef struct TilehitTriggerEvent {
  // The trigger.
  TilehitBodyId trigger;
  // The body.
  TilehitBodyId body;
  // Or else it left.
  bool entered;
} TilehitTriggerEvent;

// What a platformer's player holds.
typedef struct TilehitControls {
  // From -1 to 1 on each axis. Up and down climb, and down drops through a ledge.
  struct TilehitVec2 stick;
  // The jump key.
  bool jump;
} TilehitControls;

// A character after a step.
typedef struct TilehitStep {
  // Its hitbox.
  struct TilehitBox aabb;
  // In pixels a tick.
  struct TilehitVec2 velocity;
  // Such as TILEHIT_JUMPED and TILEHIT_TOUCHED_DEATH, added up.
  uint32_t events;
  // The tags of what it passed through.
  TilehitTile tags;
  // The body that it stands on, or 0.
  TilehitBodyId ground;
  // It stands on something.
  bool is_grounded;
  // The input was NaN or beyond the limits, so nothing moved.
  bool refused;
} TilehitStep;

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

// A tee of DDNet.
typedef struct TilehitDdnetTee {
  // Its centre.
  struct TilehitVec2 position;
  // In pixels a tick.
  struct TilehitVec2 velocity;
  // The end of its hook.
  struct TilehitVec2 hook_tip;
  // As in TilehitTee.
  int32_t hook_state;
  // The hooked tee's id, or -1.
  int32_t hooked_tee;
  // The ticks until it thaws.
  int32_t freeze;
  // 0 to 5: hammer, gun, shotgun, grenade, laser, ninja.
  uint32_t weapon;
  // Those of the last tick, added up.
  uint32_t events;
  // The time of its race so far, or at the finish. -1 before the start.
  int32_t race_ticks;
  // It has finished its race.
  bool has_finished;
} TilehitDdnetTee;

// A shot, a pickup, a door or another thing of the map.
typedef struct TilehitDdnetThing {
  // 0 to 13: bullet, grenade, shotgun beam, laser beam, map bullet, plasma, tether, heart,
  // shield, weapon, freeze ray, door, dragger, turret.
  uint32_t kind;
  // Where a beam or a door starts.
  struct TilehitVec2 from;
  // Where it is, or ends.
  struct TilehitVec2 position;
  // The player whose it is, or -1.
  int32_t owner;
  // Its switch is on.
  bool is_on;
} TilehitDdnetThing;

// The state of an editor.
typedef struct TilehitEditorInfo {
  // The number of layers.
  size_t layer_count;
  // This number changes whenever the layers or the tiles' pictures may have. Drop your textures then.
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
  // The layer's name in UTF-8, valid until the next call for a layer.
  const char *name;
  // The ids of the layer's tiles are at least this.
  uint32_t first_id;
  // The ids of the layer's tiles are below this.
  uint32_t end_id;
  // Whether art can be painted on the layer.
  bool can_paint;
} TilehitLayer;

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

// Sprites that an editor lends. They are valid until the next call that asks for sprites or that
// can change the level.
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

// UTF-8 that belongs to a grid, with no zero byte after it. Print it with "%.*s".
typedef struct TilehitText {
  // Its first byte.
  const char *start;
  // The number of bytes.
  size_t length;
} TilehitText;

// An entity's names and box.
typedef struct TilehitEntityDetails {
  // Its name in the editor.
  struct TilehitText name;
  // Its class.
  struct TilehitText class_name;
  // What references to it say.
  struct TilehitText id;
  // The name of its layer.
  struct TilehitText layer;
  // Its box. A point has no size.
  struct TilehitBox aabb;
  // The number of stops on its path.
  size_t path_length;
} TilehitEntityDetails;

// A property's value. The fields that its kind doesn't use are zero.
typedef struct TilehitValue {
  // One of TILEHIT_VALUE_*.
  uint32_t kind;
  // A whole number.
  int64_t integer;
  // Any number.
  double number;
  // A place in the level.
  struct TilehitVec2 point;
  // A text.
  struct TilehitText text;
} TilehitValue;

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

// A polygon, or an open line.
typedef struct TilehitOutline {
  // It blocks as a tile of this kind does.
  TilehitTile kind;
  // It is a polygon.
  bool has_inside;
  // The number of its corners.
  size_t corner_count;
} TilehitOutline;

// The fields of CCharacterCore, with nothing rounded. TilehitTee describes the whole numbers.
typedef struct TilehitCore {
  // m_Pos.
  struct TilehitVec2 position;
  // m_Vel.
  struct TilehitVec2 velocity;
  // m_HookPos.
  struct TilehitVec2 hook_tip;
  // m_HookDir.
  struct TilehitVec2 hook_direction;
  // m_HookTick.
  int32_t hook_age;
  // m_HookState.
  int32_t hook_state;
  // m_HookedPlayer.
  int32_t hooked_tee;
  // m_Jumped.
  int32_t jump_bits;
  // m_Direction.
  int32_t direction;
  // m_Angle.
  int32_t angle;
} TilehitCore;

// Where a sliding box ended, and no more.
typedef struct TilehitSlid {
  // The new centre.
  struct TilehitVec2 position;
  // The motion as the contacts left it: the velocity for the next tick.
  struct TilehitVec2 velocity;
  // It met a surface that faces up.
  bool on_floor;
  // The input was NaN, negative or beyond the limits, so nothing moved.
  bool refused;
} TilehitSlid;

// The push that frees a box.
typedef struct TilehitPush {
  // Whether there is one.
  bool found;
  // What to add to the centre.
  struct TilehitVec2 push;
} TilehitPush;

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

// Makes an empty set. In a game that is seen from above, nothing rides on anything.
TilehitStatus tilehit_bodies_new(bool is_top_down, struct TilehitBodies **bodies);

// Frees a set. Null is allowed.
void tilehit_bodies_free(struct TilehitBodies *bodies);

// Makes a copy, with the same ids, for rollback.
TilehitStatus tilehit_bodies_clone(const struct TilehitBodies *bodies, struct TilehitBodies **copy);

// Adds a body.
TilehitStatus tilehit_bodies_add(struct TilehitBodies *bodies,
                                 struct TilehitNewBody body,
                                 TilehitBodyId *id);

// Takes a body out.
TilehitStatus tilehit_bodies_remove(struct TilehitBodies *bodies, TilehitBodyId id);

// Gives a body.
TilehitStatus tilehit_bodies_get(const struct TilehitBodies *bodies,
                                 TilehitBodyId id,
                                 struct TilehitBodyState *state);

// Puts a body somewhere else, whatever is in between or there.
TilehitStatus tilehit_bodies_place(struct TilehitBodies *bodies,
                                   TilehitBodyId id,
                                   struct TilehitVec2 center);

// Moves a body with its own response. It pushes nothing.
TilehitStatus tilehit_bodies_move(struct TilehitBodies *bodies,
                                  const struct TilehitGrid *grid,
                                  TilehitBodyId id,
                                  struct TilehitVec2 delta,
                                  struct TilehitBodyMoved *result);

// Moves a body sideways and then up or down, and lets it push crates. Gives its new centre.
TilehitStatus tilehit_bodies_walk(struct TilehitBodies *bodies,
                                  const struct TilehitGrid *grid,
                                  TilehitBodyId id,
                                  struct TilehitVec2 delta,
                                  struct TilehitVec2 *position);

// Moves fixed bodies together. They carry their riders, and push or crush what is in their way.
// `crush_count` may be more than there was room for.
//
// # Safety
//
// `drives` has `count` items, and `crushes` has room for `capacity`.
TilehitStatus tilehit_bodies_drive(struct TilehitBodies *bodies,
                                   const struct TilehitGrid *grid,
                                   const struct TilehitDrive *drives,
                                   size_t count,
                                   struct TilehitCrush *crushes,
                                   size_t capacity,
                                   size_t *crush_count);

// Lists the bodies that overlap a box. `count` may be more than there was room for.
//
// # Safety
//
// `ids` has room for `capacity` items.
TilehitStatus tilehit_bodies_overlapping(const struct TilehitBodies *bodies,
                                         struct TilehitBox aabb,
                                         TilehitBodyId *ids,
                                         size_t capacity,
                                         size_t *count);

// Where a ray first meets the level or a body other than `own`, which may be 0.
TilehitStatus tilehit_bodies_cast_ray(const struct TilehitBodies *bodies,
                                      const struct TilehitGrid *grid,
                                      struct TilehitVec2 origin,
                                      struct TilehitVec2 delta,
                                      TilehitBodyId own,
                                      struct TilehitBodyContact *hit);

// Takes the events since the last call. `count` may be more than there was room for, and the rest
// is then lost.
//
// # Safety
//
// `events` has room for `capacity` items.
TilehitStatus tilehit_bodies_trigger_events(struct TilehitBodies *bodies,
                                            struct TilehitTriggerEvent *events,
                                            size_t capacity,
                                            size_t *count);

// Makes a platformer with its centre at a position, and settings that suit a tile size.
TilehitStatus tilehit_platformer_new(struct TilehitVec2 position,
                                     struct TilehitVec2 tile_size,
                                     struct TilehitPlatformer **platformer);

// Frees a platformer. Null is allowed.
void tilehit_platformer_free(struct TilehitPlatformer *platformer);

// Makes a copy, for rollback.
TilehitStatus tilehit_platformer_clone(const struct TilehitPlatformer *platformer,
                                       struct TilehitPlatformer **copy);

// Changes a setting, such as "jump_speed" or "width".
//
// # Safety
//
// `name` ends with a zero byte.
TilehitStatus tilehit_platformer_set(struct TilehitPlatformer *platformer,
                                     const char *name,
                                     float value);

// Puts it somewhere else, at rest.
TilehitStatus tilehit_platformer_teleport(struct TilehitPlatformer *platformer,
                                          struct TilehitVec2 position);

// Throws it, as a spring or a hit does.
TilehitStatus tilehit_platformer_launch(struct TilehitPlatformer *platformer,
                                        struct TilehitVec2 velocity);

// Advances it by one tick. `bodies` may be null; otherwise `own` is its actor among them.
TilehitStatus tilehit_platformer_step(struct TilehitPlatformer *platformer,
                                      const struct TilehitGrid *grid,
                                      struct TilehitBodies *bodies,
                                      TilehitBodyId own,
                                      struct TilehitControls controls,
                                      struct TilehitStep *step);

// Makes a walker. It slips round a corner that it misses by up to `corner_rounding` pixels.
TilehitStatus tilehit_walker_new(struct TilehitBox hitbox,
                                 float corner_rounding,
                                 struct TilehitWalker **walker);

// Frees a walker. Null is allowed.
void tilehit_walker_free(struct TilehitWalker *walker);

// Moves it. `bodies` may be null; otherwise `own` is its actor among them.
TilehitStatus tilehit_walker_step(struct TilehitWalker *walker,
                                  const struct TilehitGrid *grid,
                                  struct TilehitBodies *bodies,
                                  TilehitBodyId own,
                                  struct TilehitVec2 delta,
                                  struct TilehitStep *step);

// GetCollisionAt. CheckPoint is `flags & TILEHIT_SOLID`.
TilehitStatus tilehit_collision_at(const struct TilehitGrid *grid,
                                   struct TilehitVec2 point,
                                   uint32_t *flags);

// TestBox.
TilehitStatus tilehit_test_box(const struct TilehitGrid *grid,
                               struct TilehitVec2 center,
                               struct TilehitVec2 size,
                               bool *blocked);

// 0.7's TestBox, for the flag TILEHIT_SOLID or TILEHIT_DEATH.
TilehitStatus tilehit_test_box_for(const struct TilehitGrid *grid,
                                   struct TilehitVec2 center,
                                   struct TilehitVec2 size,
                                   uint32_t flag,
                                   bool *found);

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

// Makes a world with no players from any level. Later changes to the grid don't reach it.
TilehitStatus tilehit_ddnet_new(const struct TilehitGrid *grid, struct TilehitDdnet **world);

// Frees a world. Null is allowed.
void tilehit_ddnet_free(struct TilehitDdnet *world);

// Makes a copy.
TilehitStatus tilehit_ddnet_clone(const struct TilehitDdnet *world, struct TilehitDdnet **copy);

// Makes one world the same as another, for rollback and search.
//
// # Safety
//
// Both are null or valid. They may be the same.
TilehitStatus tilehit_ddnet_copy(struct TilehitDdnet *to, const struct TilehitDdnet *from);

// Starts the generator that chooses among a teleporter's exits. Until then the first is taken.
TilehitStatus tilehit_ddnet_seed(struct TilehitDdnet *world, uint64_t state, uint64_t stream);

// Adds a player, who spawns in the next tick and after each death.
TilehitStatus tilehit_ddnet_join(struct TilehitDdnet *world, uint32_t *id);

// Gives a player a new tee at a place. If there is no such player, it adds one.
TilehitStatus tilehit_ddnet_spawn(struct TilehitDdnet *world,
                                  uint32_t id,
                                  struct TilehitVec2 position);

// Kills a player's tee, if it has one.
TilehitStatus tilehit_ddnet_kill(struct TilehitDdnet *world, uint32_t id);

// Takes a player out.
TilehitStatus tilehit_ddnet_leave(struct TilehitDdnet *world, uint32_t id);

// Sets the keys that a player holds from now on.
TilehitStatus tilehit_ddnet_set_input(struct TilehitDdnet *world,
                                      uint32_t id,
                                      struct TilehitInput input,
                                      bool fire);

// Asks for a weapon such as "grenade", after giving it to the tee if `gives` is set.
//
// # Safety
//
// `name` ends with a zero byte.
TilehitStatus tilehit_ddnet_select(struct TilehitDdnet *world,
                                   uint32_t id,
                                   const char *name,
                                   bool gives);

// Advances by one tick.
TilehitStatus tilehit_ddnet_tick(struct TilehitDdnet *world);

// Gives a player's tee. It fails while the player has none.
TilehitStatus tilehit_ddnet_tee(const struct TilehitDdnet *world,
                                uint32_t id,
                                struct TilehitDdnetTee *tee);

// Whether a tee has an ability, such as "deep-freeze", "solo" or "jetpack".
//
// # Safety
//
// `name` ends with a zero byte.
TilehitStatus tilehit_ddnet_has(const struct TilehitDdnet *world,
                                uint32_t id,
                                const char *name,
                                bool *has);

// Lists the shots and the map's things. `count` may be more than there was room for.
//
// # Safety
//
// `things` has room for `capacity` items.
TilehitStatus tilehit_ddnet_things(const struct TilehitDdnet *world,
                                   struct TilehitDdnetThing *things,
                                   size_t capacity,
                                   size_t *count);

// Opens a level of any format for editing. The options are those of tilehit_grid_open_with.
//
// # Safety
//
// `options` has `count` strings. They and `path` are UTF-8, and end with a zero byte.
TilehitStatus tilehit_editor_open(const char *path,
                                  const char *const *options,
                                  size_t count,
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

// From now on the tools paint art on a layer, with a brush of `count` ids, top row first.
//
// # Safety
//
// `ids` points to `count` values.
TilehitStatus tilehit_editor_paint_art(struct TilehitEditor *editor,
                                       size_t layer,
                                       const uint32_t *ids,
                                       size_t count,
                                       size_t columns);

// From now on the tools place entities with a name. `spawn` is the player's start. If the level or
// the palette has an entity of that name, it is copied. Any other entity gets `size`.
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

// Carries out a keyboard shortcut, with the keys that tilehit's window has. A key that means
// nothing to the editor is ignored.
//
// `key` is the ASCII code of a letter, or of Backspace (8), Tab (9), Escape (27) or Delete (127),
// as SDL's key codes are. `modifiers` is a sum of TILEHIT_MODIFIER_ values, and `pointer` is where
// a paste goes. `tool` points to the TILEHIT_TOOL_ in hand, which the key may change.
TilehitStatus tilehit_editor_press(struct TilehitEditor *editor,
                                   uint32_t key,
                                   uint32_t modifiers,
                                   struct TilehitVec2 pointer,
                                   uint32_t *tool);

// Puts down what was copied, with its top-left cell at a point.
TilehitStatus tilehit_editor_paste(struct TilehitEditor *editor, struct TilehitVec2 point);

// Gives a layer's tile a kind of collision, wherever it is painted and will be.
TilehitStatus tilehit_editor_set_tile_collision(struct TilehitEditor *editor,
                                                size_t layer,
                                                uint32_t id,
                                                TilehitTile tile);

// Adds columns or rows on each side. A negative number cuts them off.
TilehitStatus tilehit_editor_add_margins(struct TilehitEditor *editor,
                                         int32_t left,
                                         int32_t top,
                                         int32_t right,
                                         int32_t bottom);

// Saves into the file that was opened, and into a rules file beside it for what its format can't hold.
TilehitStatus tilehit_editor_save(struct TilehitEditor *editor);

// Gives what the user should know of the last save, such as an export that is now out of date, with
// a line for each warning. The text is empty if there is none, and lasts until the next call of this.
TilehitStatus tilehit_editor_save_warnings(struct TilehitEditor *editor,
                                           const char **text);

// Gives the reason why a tool has left something undone since the last call, such as a stroke where two
// rooms of a world overlap. The text is empty if there is none, and lasts until the next call of this.
TilehitStatus tilehit_editor_take_notice(struct TilehitEditor *editor,
                                         const char **text);

// Takes any new version of the level's files, and keeps the edits over it. Call it some times a
// second. `reloaded` says whether the level was replaced.
TilehitStatus tilehit_editor_poll(struct TilehitEditor *editor, bool *reloaded);

// Writes the unsaved edits to a file of their own, for tilehit_editor_recover.
//
// # Safety
//
// `path` is UTF-8 and ends with a zero byte.
TilehitStatus tilehit_editor_back_up(const struct TilehitEditor *editor, const char *path);

// Reads a file from tilehit_editor_back_up, and opens its level as that is now, with the edits
// over it.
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

// Describes an entity, and gives as many stops of its path as there is room for.
//
// # Safety
//
// `path` has room for `capacity` items.
TilehitStatus tilehit_grid_entity_details(const struct TilehitGrid *grid,
                                          size_t index,
                                          struct TilehitVec2 *path,
                                          size_t capacity,
                                          struct TilehitEntityDetails *details);

// Gives a property of an entity. "loot/0" is an item of a list, and "stats/health" one of a group.
//
// # Safety
//
// `name` ends with a zero byte.
TilehitStatus tilehit_grid_entity_property(const struct TilehitGrid *grid,
                                           size_t index,
                                           const char *name,
                                           struct TilehitValue *value);

// Makes an empty grid. The classic queries need 32 px tiles at (0, 0).
TilehitStatus tilehit_grid_new(uint32_t columns,
                               uint32_t rows,
                               struct TilehitVec2 tile_size,
                               struct TilehitVec2 origin,
                               struct TilehitGrid **grid);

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

// Reads a level of any format. tilehit_grid_open_with takes options.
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

// Reads a level with options, each like "layer=Walls" or "stitch". The others are level, rules (a
// file), solid (tile ids), shapes_from_pixels, tile_size, outside and allow_no_collision.
//
// # Safety
//
// `options` has `count` strings. They and `path` are UTF-8, and end with a zero byte.
TilehitStatus tilehit_grid_open_with(const char *path,
                                     const char *const *options,
                                     size_t count,
                                     struct TilehitGrid **grid);

// Makes a grid from tiles, row by row. The classic queries need 32 px tiles at (0, 0).
//
// # Safety
//
// `tiles` has `columns * rows` items.
TilehitStatus tilehit_grid_from_tiles(const TilehitTile *tiles,
                                      uint32_t columns,
                                      uint32_t rows,
                                      struct TilehitVec2 tile_size,
                                      struct TilehitVec2 origin,
                                      struct TilehitGrid **grid);

// Lists the warnings of reading a level, such as each doubt about where its collision comes from.
// Show them to whoever makes the levels. `count` gets their number, even if that is above `capacity`.
//
// # Safety
//
// `warnings` has room for `capacity` items.
TilehitStatus tilehit_grid_warnings(const struct TilehitGrid *grid,
                                    struct TilehitText *warnings,
                                    size_t capacity,
                                    size_t *count);

// Adds an outline, which the swept queries meet and the classic ones don't.
//
// # Safety
//
// `corners` has `outline.corner_count` items.
TilehitStatus tilehit_grid_add_outline(struct TilehitGrid *grid,
                                       struct TilehitOutline outline,
                                       const struct TilehitVec2 *corners,
                                       uint32_t *id);

// Takes an outline out.
TilehitStatus tilehit_grid_remove_outline(struct TilehitGrid *grid, uint32_t id);

// Lists the ids of a grid's outlines. `count` may be more than there was room for.
//
// # Safety
//
// `ids` has room for `capacity` items.
TilehitStatus tilehit_grid_outlines(const struct TilehitGrid *grid,
                                    uint32_t *ids,
                                    size_t capacity,
                                    size_t *count);

// Gives an outline, and as many of its corners as there is room for.
//
// # Safety
//
// `corners` has room for `capacity` items.
TilehitStatus tilehit_grid_outline(const struct TilehitGrid *grid,
                                   uint32_t id,
                                   struct TilehitVec2 *corners,
                                   size_t capacity,
                                   struct TilehitOutline *outline);

// CCharacterCore::Tick, the first half of a tick, for one tee.
TilehitStatus tilehit_world_steer(struct TilehitWorld *world,
                                  const struct TilehitGrid *grid,
                                  uint32_t id);

// Move and then Quantize, the second half.
TilehitStatus tilehit_world_advance(struct TilehitWorld *world,
                                    const struct TilehitGrid *grid,
                                    uint32_t id);

// Gives a tee's state, also between the halves of a tick.
TilehitStatus tilehit_world_core(const struct TilehitWorld *world,
                                 uint32_t id,
                                 struct TilehitCore *core);

// Puts a tee under an id. Until it is given keys, it is steered as by Tick(false).
TilehitStatus tilehit_world_set_core(struct TilehitWorld *world,
                                     uint32_t id,
                                     struct TilehitCore core);

// Adds to a tee's velocity, as a hit does. Its keys and its hook stay.
TilehitStatus tilehit_world_push(struct TilehitWorld *world, uint32_t id, struct TilehitVec2 force);

// Gives m_TriggeredEvents, in the COREEVENT_ bits of the world's own release of the game.
TilehitStatus tilehit_world_core_events(const struct TilehitWorld *world,
                                        uint32_t id,
                                        uint32_t *events);

// Sets a tuning in hundredths, as CTuneParam keeps it, so that nothing is rounded.
//
// # Safety
//
// `name` ends with a zero byte.
TilehitStatus tilehit_world_set_tuning(struct TilehitWorld *world,
                                       const char *name,
                                       int32_t hundredths);

// Gives a tuning in hundredths.
//
// # Safety
//
// `name` ends with a zero byte.
TilehitStatus tilehit_world_tuning(const struct TilehitWorld *world,
                                   const char *name,
                                   int32_t *hundredths);

// The library's version, such as "0.3.0".
const char *tilehit_version(void);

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

// Slides a box. It is quicker than tilehit_sweep, which also lists contacts and sensors.
TilehitStatus tilehit_slide(const struct TilehitGrid *grid,
                            struct TilehitBox aabb,
                            struct TilehitVec2 delta,
                            struct TilehitFilter filter,
                            struct TilehitSlid *slid);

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

// The same, for the tee of TILEHIT_RULES_06 or TILEHIT_RULES_07.
TilehitStatus tilehit_world_new_under(uint32_t rules, struct TilehitWorld **world);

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
