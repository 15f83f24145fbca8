#define FFI_SCOPE "tilehit"
#define FFI_LIB "libtilehit_c.so"
// tilehit.h for PHP's FFI, and others without a preprocessor. Generated from crates/c.
enum { TILEHIT_FIXED = 0 };
enum { TILEHIT_ACTOR = 1 };
enum { TILEHIT_PUSHABLE = 2 };
enum { TILEHIT_TRIGGER = 3 };
enum { TILEHIT_LANDED = 512 };
enum { TILEHIT_CRUSHED = 1024 };
enum { TILEHIT_PUSHED_OUT = 2048 };
enum { TILEHIT_STUCK = 4096 };
enum { TILEHIT_WALL_JUMPED = 8192 };
enum { TILEHIT_RULES_06 = 6 };
enum { TILEHIT_RULES_07 = 7 };
enum { TILEHIT_TELEPORTED = 16384 };
enum { TILEHIT_RACE_STARTED = 32768 };
enum { TILEHIT_RACE_FINISHED = 65536 };
enum { TILEHIT_TOOL_BRUSH = 0 };
enum { TILEHIT_TOOL_RECTANGLE = 1 };
enum { TILEHIT_TOOL_FILL = 2 };
enum { TILEHIT_TOOL_ERASER = 3 };
enum { TILEHIT_TOOL_PICKER = 4 };
enum { TILEHIT_TOOL_SELECT = 5 };
enum { TILEHIT_TOOL_OUTLINE = 6 };
enum { TILEHIT_TOOL_PATH = 7 };
enum { TILEHIT_EDIT_UNDO = 0 };
enum { TILEHIT_EDIT_REDO = 1 };
enum { TILEHIT_EDIT_COPY = 2 };
enum { TILEHIT_EDIT_DELETE = 3 };
enum { TILEHIT_EDIT_FLIP_HORIZONTAL = 4 };
enum { TILEHIT_EDIT_FLIP_VERTICAL = 5 };
enum { TILEHIT_EDIT_CANCEL = 6 };
enum { TILEHIT_EDIT_FIX_ALL = 7 };
enum { TILEHIT_EDIT_KEEP_MINE = 8 };
enum { TILEHIT_EDIT_KEEP_THEIRS = 9 };
enum { TILEHIT_MODIFIER_CONTROL = 1 };
enum { TILEHIT_MODIFIER_SHIFT = 2 };
enum { TILEHIT_NO_ART = 4294967295 };
enum { TILEHIT_OVERLAY_COLLISION = 1 };
enum { TILEHIT_OVERLAY_ENTITIES = 2 };
enum { TILEHIT_OVERLAY_FINDINGS = 4 };
enum { TILEHIT_OVERLAY_GRID = 8 };
enum { TILEHIT_OVERLAY_TOOL = 16 };
enum { TILEHIT_MARK_LINE = 0 };
enum { TILEHIT_MARK_FRAME = 1 };
enum { TILEHIT_MARK_FILL = 2 };
enum { TILEHIT_MARK_TRIANGLE = 3 };
enum { TILEHIT_MARK_LABEL = 4 };
enum { TILEHIT_VALUE_NONE = 0 };
enum { TILEHIT_VALUE_BOOL = 1 };
enum { TILEHIT_VALUE_INT = 2 };
enum { TILEHIT_VALUE_FLOAT = 3 };
enum { TILEHIT_VALUE_TEXT = 4 };
enum { TILEHIT_VALUE_COLOR = 5 };
enum { TILEHIT_VALUE_POINT = 6 };
enum { TILEHIT_VALUE_REFERENCE = 7 };
enum { TILEHIT_VALUE_LIST = 8 };
enum { TILEHIT_VALUE_GROUP = 9 };
enum { TILEHIT_OUTSIDE_EMPTY = 0 };
enum { TILEHIT_OUTSIDE_SOLID = 1 };
enum { TILEHIT_OUTSIDE_CLAMP = 2 };
enum { TILEHIT_SLIDE = 0 };
enum { TILEHIT_STOP = 1 };
enum { TILEHIT_BOUNCE = 2 };
enum { TILEHIT_PASS_THROUGH = 3 };
enum { TILEHIT_MAX_CONTACTS = 8 };
enum { TILEHIT_JUMPED = 1 };
enum { TILEHIT_AIR_JUMPED = 2 };
enum { TILEHIT_HOOK_LAUNCHED = 4 };
enum { TILEHIT_HOOK_ATTACHED = 8 };
enum { TILEHIT_HOOK_CAUGHT_TEE = 16 };
enum { TILEHIT_HOOK_BOUNCED = 32 };
enum { TILEHIT_HOOK_RETRACTED = 64 };
enum { TILEHIT_TOUCHED_DEATH = 128 };
enum { TILEHIT_LEFT_WORLD = 256 };
typedef struct TilehitBodies TilehitBodies;
typedef struct TilehitDdnet TilehitDdnet;
typedef struct TilehitEditor TilehitEditor;
typedef struct TilehitGrid TilehitGrid;
typedef struct TilehitPlatformer TilehitPlatformer;
typedef struct TilehitWalker TilehitWalker;
typedef struct TilehitWorld TilehitWorld;
typedef int32_t TilehitStatus;
typedef struct TilehitVec2 {
  float x;
  float y;
} TilehitVec2;
typedef struct TilehitBox {
  struct TilehitVec2 center;
  struct TilehitVec2 size;
} TilehitBox;
typedef uint32_t TilehitTile;
typedef struct TilehitFilter {
  TilehitTile ignored;
  TilehitTile blocking;
} TilehitFilter;
typedef struct TilehitNewBody {
  struct TilehitBox aabb;
  uint32_t role;
  TilehitTile kind;
  uint32_t groups;
  uint32_t ignored_groups;
  uint32_t response;
  float elasticity;
  struct TilehitFilter filter;
  uint64_t user_data;
} TilehitNewBody;
typedef uint64_t TilehitBodyId;
typedef struct TilehitBodyState {
  struct TilehitBox aabb;
  uint64_t user_data;
} TilehitBodyState;
typedef struct TilehitContact {
  bool hit;
  bool started_inside;
  float time;
  struct TilehitVec2 position;
  struct TilehitVec2 point;
  struct TilehitVec2 normal;
  int32_t column;
  int32_t row;
  TilehitTile tile;
} TilehitContact;
typedef struct TilehitMoved {
  struct TilehitVec2 position;
  struct TilehitVec2 velocity;
  bool on_floor;
  bool on_wall;
  bool on_ceiling;
  bool started_inside;
  bool out_of_contacts;
  bool refused;
  TilehitTile sensors;
  size_t contact_count;
  struct TilehitContact contacts[TILEHIT_MAX_CONTACTS];
} TilehitMoved;
typedef struct TilehitBodyMoved {
  struct TilehitMoved moved;
  TilehitBodyId bodies[TILEHIT_MAX_CONTACTS];
} TilehitBodyMoved;
typedef struct TilehitDrive {
  TilehitBodyId body;
  struct TilehitVec2 delta;
} TilehitDrive;
typedef struct TilehitCrush {
  TilehitBodyId body;
  TilehitBodyId by;
} TilehitCrush;
typedef struct TilehitBodyContact {
  struct TilehitContact contact;
  TilehitBodyId body;
} TilehitBodyContact;
typedef struct TilehitTriggerEvent {
  TilehitBodyId trigger;
  TilehitBodyId body;
  bool entered;
} TilehitTriggerEvent;
typedef struct TilehitControls {
  struct TilehitVec2 stick;
  bool jump;
} TilehitControls;
typedef struct TilehitStep {
  struct TilehitBox aabb;
  struct TilehitVec2 velocity;
  uint32_t events;
  TilehitTile tags;
  TilehitBodyId ground;
  bool is_grounded;
  bool refused;
} TilehitStep;
typedef struct TilehitLine {
  struct TilehitVec2 from;
  struct TilehitVec2 to;
} TilehitLine;
typedef struct TilehitLineHit {
  uint32_t flags;
  struct TilehitVec2 position;
  struct TilehitVec2 before;
} TilehitLineHit;
typedef struct TilehitBody {
  struct TilehitVec2 position;
  struct TilehitVec2 velocity;
} TilehitBody;
typedef struct TilehitMovedBody {
  struct TilehitBody body;
  uint32_t bounces;
  bool death;
  bool refused;
} TilehitMovedBody;
typedef struct TilehitInput {
  int32_t direction;
  int32_t aim[2];
  bool jump;
  bool hook;
} TilehitInput;
typedef struct TilehitDdnetTee {
  struct TilehitVec2 position;
  struct TilehitVec2 velocity;
  struct TilehitVec2 hook_tip;
  int32_t hook_state;
  int32_t hooked_tee;
  int32_t freeze;
  uint32_t weapon;
  uint32_t events;
  int32_t race_ticks;
  bool has_finished;
} TilehitDdnetTee;
typedef struct TilehitDdnetThing {
  uint32_t kind;
  struct TilehitVec2 from;
  struct TilehitVec2 position;
  int32_t owner;
  bool is_on;
} TilehitDdnetThing;
typedef struct TilehitEditorInfo {
  size_t layer_count;
  uint32_t generation;
  bool has_unsaved_changes;
  bool has_conflict;
  bool can_undo;
  bool can_redo;
} TilehitEditorInfo;
typedef struct TilehitLayer {
  const char *name;
  uint32_t first_id;
  uint32_t end_id;
  bool can_paint;
} TilehitLayer;
typedef struct TilehitSprite {
  const uint8_t *pixels;
  uint32_t width;
  uint32_t height;
  struct TilehitVec2 corners[4];
  uint8_t tint[4];
} TilehitSprite;
typedef struct TilehitSprites {
  const struct TilehitSprite *items;
  size_t count;
} TilehitSprites;
typedef struct TilehitMark {
  uint32_t figure;
  struct TilehitVec2 points[3];
  uint8_t color[4];
  const char *text;
} TilehitMark;
typedef struct TilehitMarks {
  const struct TilehitMark *items;
  size_t count;
} TilehitMarks;
typedef struct TilehitText {
  const char *start;
  size_t length;
} TilehitText;
typedef struct TilehitEntityDetails {
  struct TilehitText name;
  struct TilehitText class_name;
  struct TilehitText id;
  struct TilehitText layer;
  struct TilehitBox aabb;
  size_t path_length;
} TilehitEntityDetails;
typedef struct TilehitValue {
  uint32_t kind;
  int64_t integer;
  double number;
  struct TilehitVec2 point;
  struct TilehitText text;
} TilehitValue;
typedef struct TilehitGridInfo {
  uint32_t columns;
  uint32_t rows;
  struct TilehitVec2 tile_size;
  struct TilehitVec2 origin;
  size_t entity_count;
} TilehitGridInfo;
typedef struct TilehitEntity {
  uint32_t kind;
  struct TilehitVec2 position;
} TilehitEntity;
typedef struct TilehitOutline {
  TilehitTile kind;
  bool has_inside;
  size_t corner_count;
} TilehitOutline;
typedef struct TilehitCore {
  struct TilehitVec2 position;
  struct TilehitVec2 velocity;
  struct TilehitVec2 hook_tip;
  struct TilehitVec2 hook_direction;
  int32_t hook_age;
  int32_t hook_state;
  int32_t hooked_tee;
  int32_t jump_bits;
  int32_t direction;
  int32_t angle;
} TilehitCore;
typedef struct TilehitSlid {
  struct TilehitVec2 position;
  struct TilehitVec2 velocity;
  bool on_floor;
  bool refused;
} TilehitSlid;
typedef struct TilehitPush {
  bool found;
  struct TilehitVec2 push;
} TilehitPush;
typedef struct TilehitTee {
  int32_t position[2];
  int32_t velocity[2];
  int32_t angle;
  int32_t direction;
  int32_t jump_bits;
  int32_t hooked_tee;
  int32_t hook_state;
  int32_t hook_age;
  int32_t hook_tip[2];
  int32_t hook_direction[2];
} TilehitTee;
enum { TILEHIT_EMPTY = 0 };
enum { TILEHIT_SOLID = 1 };
enum { TILEHIT_DEATH = 2 };
enum { TILEHIT_NO_HOOK = 4 };
enum { TILEHIT_ONE_WAY = 8 };
enum { TILEHIT_SLOPE_BOTTOM_RIGHT = 16 };
enum { TILEHIT_SLOPE_BOTTOM_LEFT = 24 };
enum { TILEHIT_SLOPE_TOP_RIGHT = 32 };
enum { TILEHIT_SLOPE_TOP_LEFT = 40 };
enum { TILEHIT_SHAPE_BITS = 57 };
enum { TILEHIT_TAG_0 = 256 };
enum { TILEHIT_OK = 0 };
enum { TILEHIT_NULL_POINTER = 1 };
enum { TILEHIT_BAD_ARGUMENT = 2 };
enum { TILEHIT_BAD_LEVEL = 3 };
enum { TILEHIT_INTERNAL_ERROR = 4 };
TilehitStatus tilehit_bodies_new(bool is_top_down, struct TilehitBodies **bodies);
void tilehit_bodies_free(struct TilehitBodies *bodies);
TilehitStatus tilehit_bodies_clone(const struct TilehitBodies *bodies, struct TilehitBodies **copy);
TilehitStatus tilehit_bodies_add(struct TilehitBodies *bodies,
                                 struct TilehitNewBody body,
                                 TilehitBodyId *id);
TilehitStatus tilehit_bodies_remove(struct TilehitBodies *bodies, TilehitBodyId id);
TilehitStatus tilehit_bodies_get(const struct TilehitBodies *bodies,
                                 TilehitBodyId id,
                                 struct TilehitBodyState *state);
TilehitStatus tilehit_bodies_place(struct TilehitBodies *bodies,
                                   TilehitBodyId id,
                                   struct TilehitVec2 center);
TilehitStatus tilehit_bodies_move(struct TilehitBodies *bodies,
                                  const struct TilehitGrid *grid,
                                  TilehitBodyId id,
                                  struct TilehitVec2 delta,
                                  struct TilehitBodyMoved *result);
TilehitStatus tilehit_bodies_walk(struct TilehitBodies *bodies,
                                  const struct TilehitGrid *grid,
                                  TilehitBodyId id,
                                  struct TilehitVec2 delta,
                                  struct TilehitVec2 *position);
TilehitStatus tilehit_bodies_drive(struct TilehitBodies *bodies,
                                   const struct TilehitGrid *grid,
                                   const struct TilehitDrive *drives,
                                   size_t count,
                                   struct TilehitCrush *crushes,
                                   size_t capacity,
                                   size_t *crush_count);
TilehitStatus tilehit_bodies_overlapping(const struct TilehitBodies *bodies,
                                         struct TilehitBox aabb,
                                         TilehitBodyId *ids,
                                         size_t capacity,
                                         size_t *count);
TilehitStatus tilehit_bodies_cast_ray(const struct TilehitBodies *bodies,
                                      const struct TilehitGrid *grid,
                                      struct TilehitVec2 origin,
                                      struct TilehitVec2 delta,
                                      TilehitBodyId own,
                                      struct TilehitBodyContact *hit);
TilehitStatus tilehit_bodies_trigger_events(struct TilehitBodies *bodies,
                                            struct TilehitTriggerEvent *events,
                                            size_t capacity,
                                            size_t *count);
TilehitStatus tilehit_platformer_new(struct TilehitVec2 position,
                                     struct TilehitVec2 tile_size,
                                     struct TilehitPlatformer **platformer);
void tilehit_platformer_free(struct TilehitPlatformer *platformer);
TilehitStatus tilehit_platformer_clone(const struct TilehitPlatformer *platformer,
                                       struct TilehitPlatformer **copy);
TilehitStatus tilehit_platformer_set(struct TilehitPlatformer *platformer,
                                     const char *name,
                                     float value);
TilehitStatus tilehit_platformer_teleport(struct TilehitPlatformer *platformer,
                                          struct TilehitVec2 position);
TilehitStatus tilehit_platformer_launch(struct TilehitPlatformer *platformer,
                                        struct TilehitVec2 velocity);
TilehitStatus tilehit_platformer_step(struct TilehitPlatformer *platformer,
                                      const struct TilehitGrid *grid,
                                      struct TilehitBodies *bodies,
                                      TilehitBodyId own,
                                      struct TilehitControls controls,
                                      struct TilehitStep *step);
TilehitStatus tilehit_walker_new(struct TilehitBox hitbox,
                                 float corner_rounding,
                                 struct TilehitWalker **walker);
void tilehit_walker_free(struct TilehitWalker *walker);
TilehitStatus tilehit_walker_step(struct TilehitWalker *walker,
                                  const struct TilehitGrid *grid,
                                  struct TilehitBodies *bodies,
                                  TilehitBodyId own,
                                  struct TilehitVec2 delta,
                                  struct TilehitStep *step);
TilehitStatus tilehit_collision_at(const struct TilehitGrid *grid,
                                   struct TilehitVec2 point,
                                   uint32_t *flags);
TilehitStatus tilehit_test_box(const struct TilehitGrid *grid,
                               struct TilehitVec2 center,
                               struct TilehitVec2 size,
                               bool *blocked);
TilehitStatus tilehit_test_box_for(const struct TilehitGrid *grid,
                                   struct TilehitVec2 center,
                                   struct TilehitVec2 size,
                                   uint32_t flag,
                                   bool *found);
TilehitStatus tilehit_is_grounded(const struct TilehitGrid *grid,
                                  struct TilehitVec2 center,
                                  struct TilehitVec2 size,
                                  bool *grounded);
TilehitStatus tilehit_intersect_line(const struct TilehitGrid *grid,
                                     uint32_t rules,
                                     struct TilehitLine line,
                                     struct TilehitLineHit *hit);
TilehitStatus tilehit_move_point(const struct TilehitGrid *grid,
                                 struct TilehitBody body,
                                 float elasticity,
                                 struct TilehitMovedBody *moved);
TilehitStatus tilehit_move_box(const struct TilehitGrid *grid,
                               uint32_t rules,
                               struct TilehitBody body,
                               struct TilehitVec2 size,
                               float elasticity,
                               struct TilehitMovedBody *moved);
TilehitStatus tilehit_move_boxes(const struct TilehitGrid *grid,
                                 uint32_t rules,
                                 const struct TilehitBody *bodies,
                                 size_t count,
                                 struct TilehitVec2 size,
                                 float elasticity,
                                 struct TilehitMovedBody *moved);
TilehitStatus tilehit_intersect_lines(const struct TilehitGrid *grid,
                                      uint32_t rules,
                                      const struct TilehitLine *lines,
                                      size_t count,
                                      struct TilehitLineHit *hits);
TilehitStatus tilehit_ddnet_new(const struct TilehitGrid *grid, struct TilehitDdnet **world);
void tilehit_ddnet_free(struct TilehitDdnet *world);
TilehitStatus tilehit_ddnet_clone(const struct TilehitDdnet *world, struct TilehitDdnet **copy);
TilehitStatus tilehit_ddnet_copy(struct TilehitDdnet *to, const struct TilehitDdnet *from);
TilehitStatus tilehit_ddnet_seed(struct TilehitDdnet *world, uint64_t state, uint64_t stream);
TilehitStatus tilehit_ddnet_join(struct TilehitDdnet *world, uint32_t *id);
TilehitStatus tilehit_ddnet_spawn(struct TilehitDdnet *world,
                                  uint32_t id,
                                  struct TilehitVec2 position);
TilehitStatus tilehit_ddnet_kill(struct TilehitDdnet *world, uint32_t id);
TilehitStatus tilehit_ddnet_leave(struct TilehitDdnet *world, uint32_t id);
TilehitStatus tilehit_ddnet_set_input(struct TilehitDdnet *world,
                                      uint32_t id,
                                      struct TilehitInput input,
                                      bool fire);
TilehitStatus tilehit_ddnet_select(struct TilehitDdnet *world,
                                   uint32_t id,
                                   const char *name,
                                   bool gives);
TilehitStatus tilehit_ddnet_tick(struct TilehitDdnet *world);
TilehitStatus tilehit_ddnet_tee(const struct TilehitDdnet *world,
                                uint32_t id,
                                struct TilehitDdnetTee *tee);
TilehitStatus tilehit_ddnet_has(const struct TilehitDdnet *world,
                                uint32_t id,
                                const char *name,
                                bool *has);
TilehitStatus tilehit_ddnet_things(const struct TilehitDdnet *world,
                                   struct TilehitDdnetThing *things,
                                   size_t capacity,
                                   size_t *count);
TilehitStatus tilehit_editor_open(const char *path,
                                  const char *const *options,
                                  size_t count,
                                  struct TilehitEditor **editor);
void tilehit_editor_free(struct TilehitEditor *editor);
TilehitStatus tilehit_editor_info(const struct TilehitEditor *editor,
                                  struct TilehitEditorInfo *info);
TilehitStatus tilehit_editor_layer(struct TilehitEditor *editor,
                                   size_t index,
                                   struct TilehitLayer *layer);
TilehitStatus tilehit_editor_grid(struct TilehitEditor *editor, const struct TilehitGrid **grid);
TilehitStatus tilehit_editor_paint_collision(struct TilehitEditor *editor, TilehitTile tile);
TilehitStatus tilehit_editor_paint_art(struct TilehitEditor *editor,
                                       size_t layer,
                                       const uint32_t *ids,
                                       size_t count,
                                       size_t columns);
TilehitStatus tilehit_editor_paint_entity(struct TilehitEditor *editor,
                                          const char *name,
                                          struct TilehitVec2 size);
TilehitStatus tilehit_editor_drag(struct TilehitEditor *editor,
                                  struct TilehitVec2 point,
                                  uint32_t tool);
TilehitStatus tilehit_editor_release(struct TilehitEditor *editor);
TilehitStatus tilehit_editor_act(struct TilehitEditor *editor, uint32_t action);
TilehitStatus tilehit_editor_press(struct TilehitEditor *editor,
                                   uint32_t key,
                                   uint32_t modifiers,
                                   struct TilehitVec2 pointer,
                                   uint32_t *tool);
TilehitStatus tilehit_editor_paste(struct TilehitEditor *editor, struct TilehitVec2 point);
TilehitStatus tilehit_editor_set_tile_collision(struct TilehitEditor *editor,
                                                size_t layer,
                                                uint32_t id,
                                                TilehitTile tile);
TilehitStatus tilehit_editor_add_margins(struct TilehitEditor *editor,
                                         int32_t left,
                                         int32_t top,
                                         int32_t right,
                                         int32_t bottom);
TilehitStatus tilehit_editor_save(struct TilehitEditor *editor);
TilehitStatus tilehit_editor_save_warnings(struct TilehitEditor *editor,
                                           const char **text);
TilehitStatus tilehit_editor_take_notice(struct TilehitEditor *editor,
                                         const char **text);
TilehitStatus tilehit_editor_poll(struct TilehitEditor *editor, bool *reloaded);
TilehitStatus tilehit_editor_back_up(const struct TilehitEditor *editor, const char *path);
TilehitStatus tilehit_editor_recover(const char *path, struct TilehitEditor **editor);
TilehitStatus tilehit_editor_sprites(struct TilehitEditor *editor,
                                     struct TilehitBox view,
                                     struct TilehitSprites *sprites);
TilehitStatus tilehit_editor_overlay(struct TilehitEditor *editor,
                                     struct TilehitBox view,
                                     uint32_t parts,
                                     uint32_t tool,
                                     struct TilehitVec2 pointer,
                                     struct TilehitMarks *marks);
TilehitStatus tilehit_grid_entity_details(const struct TilehitGrid *grid,
                                          size_t index,
                                          struct TilehitVec2 *path,
                                          size_t capacity,
                                          struct TilehitEntityDetails *details);
TilehitStatus tilehit_grid_entity_property(const struct TilehitGrid *grid,
                                           size_t index,
                                           const char *name,
                                           struct TilehitValue *value);
TilehitStatus tilehit_grid_new(uint32_t columns,
                               uint32_t rows,
                               struct TilehitVec2 tile_size,
                               struct TilehitVec2 origin,
                               struct TilehitGrid **grid);
void tilehit_grid_free(struct TilehitGrid *grid);
TilehitStatus tilehit_grid_info(const struct TilehitGrid *grid, struct TilehitGridInfo *info);
TilehitStatus tilehit_grid_entity(const struct TilehitGrid *grid,
                                  size_t index,
                                  struct TilehitEntity *entity);
TilehitStatus tilehit_grid_tile(const struct TilehitGrid *grid,
                                int32_t column,
                                int32_t row,
                                TilehitTile *tile);
TilehitStatus tilehit_grid_set(struct TilehitGrid *grid,
                               int32_t column,
                               int32_t row,
                               TilehitTile tile);
TilehitStatus tilehit_grid_fill(struct TilehitGrid *grid,
                                int32_t column,
                                int32_t row,
                                uint32_t columns,
                                uint32_t rows,
                                TilehitTile tile);
TilehitStatus tilehit_grid_set_outside(struct TilehitGrid *grid, uint32_t outside);
TilehitStatus tilehit_grid_open(const char *path, struct TilehitGrid **grid);
TilehitStatus tilehit_grid_read(const uint8_t *bytes, size_t length, struct TilehitGrid **grid);
TilehitStatus tilehit_grid_open_with(const char *path,
                                     const char *const *options,
                                     size_t count,
                                     struct TilehitGrid **grid);
TilehitStatus tilehit_grid_from_tiles(const TilehitTile *tiles,
                                      uint32_t columns,
                                      uint32_t rows,
                                      struct TilehitVec2 tile_size,
                                      struct TilehitVec2 origin,
                                      struct TilehitGrid **grid);
TilehitStatus tilehit_grid_warnings(const struct TilehitGrid *grid,
                                    struct TilehitText *warnings,
                                    size_t capacity,
                                    size_t *count);
TilehitStatus tilehit_grid_add_outline(struct TilehitGrid *grid,
                                       struct TilehitOutline outline,
                                       const struct TilehitVec2 *corners,
                                       uint32_t *id);
TilehitStatus tilehit_grid_remove_outline(struct TilehitGrid *grid, uint32_t id);
TilehitStatus tilehit_grid_outlines(const struct TilehitGrid *grid,
                                    uint32_t *ids,
                                    size_t capacity,
                                    size_t *count);
TilehitStatus tilehit_grid_outline(const struct TilehitGrid *grid,
                                   uint32_t id,
                                   struct TilehitVec2 *corners,
                                   size_t capacity,
                                   struct TilehitOutline *outline);
TilehitStatus tilehit_world_steer(struct TilehitWorld *world,
                                  const struct TilehitGrid *grid,
                                  uint32_t id);
TilehitStatus tilehit_world_advance(struct TilehitWorld *world,
                                    const struct TilehitGrid *grid,
                                    uint32_t id);
TilehitStatus tilehit_world_core(const struct TilehitWorld *world,
                                 uint32_t id,
                                 struct TilehitCore *core);
TilehitStatus tilehit_world_set_core(struct TilehitWorld *world,
                                     uint32_t id,
                                     struct TilehitCore core);
TilehitStatus tilehit_world_push(struct TilehitWorld *world, uint32_t id, struct TilehitVec2 force);
TilehitStatus tilehit_world_core_events(const struct TilehitWorld *world,
                                        uint32_t id,
                                        uint32_t *events);
TilehitStatus tilehit_world_set_tuning(struct TilehitWorld *world,
                                       const char *name,
                                       int32_t hundredths);
TilehitStatus tilehit_world_tuning(const struct TilehitWorld *world,
                                   const char *name,
                                   int32_t *hundredths);
const char *tilehit_version(void);
const char *tilehit_last_error(void);
TilehitStatus tilehit_overlaps(const struct TilehitGrid *grid,
                               struct TilehitBox aabb,
                               struct TilehitFilter filter,
                               bool *overlaps);
TilehitStatus tilehit_cast_ray(const struct TilehitGrid *grid,
                               struct TilehitVec2 origin,
                               struct TilehitVec2 delta,
                               struct TilehitFilter filter,
                               struct TilehitContact *hit);
TilehitStatus tilehit_cast_box(const struct TilehitGrid *grid,
                               struct TilehitBox aabb,
                               struct TilehitVec2 delta,
                               struct TilehitFilter filter,
                               struct TilehitContact *hit);
TilehitStatus tilehit_slide(const struct TilehitGrid *grid,
                            struct TilehitBox aabb,
                            struct TilehitVec2 delta,
                            struct TilehitFilter filter,
                            struct TilehitSlid *slid);
TilehitStatus tilehit_sweep(const struct TilehitGrid *grid,
                            struct TilehitBox aabb,
                            struct TilehitVec2 delta,
                            uint32_t response,
                            float elasticity,
                            struct TilehitFilter filter,
                            struct TilehitMoved *moved);
TilehitStatus tilehit_push_out(const struct TilehitGrid *grid,
                               struct TilehitBox aabb,
                               float max_distance,
                               struct TilehitFilter filter,
                               struct TilehitPush *push);
TilehitStatus tilehit_world_new(struct TilehitWorld **world);
TilehitStatus tilehit_world_new_under(uint32_t rules, struct TilehitWorld **world);
void tilehit_world_free(struct TilehitWorld *world);
TilehitStatus tilehit_world_copy(struct TilehitWorld *to, const struct TilehitWorld *from);
TilehitStatus tilehit_world_tune(struct TilehitWorld *world, const char *name, float value);
TilehitStatus tilehit_world_add(struct TilehitWorld *world,
                                struct TilehitVec2 position,
                                uint32_t *id);
TilehitStatus tilehit_world_remove(struct TilehitWorld *world, uint32_t id);
TilehitStatus tilehit_world_set_input(struct TilehitWorld *world,
                                      uint32_t id,
                                      struct TilehitInput input);
TilehitStatus tilehit_world_tick(struct TilehitWorld *world, const struct TilehitGrid *grid);
TilehitStatus tilehit_world_tee(const struct TilehitWorld *world,
                                uint32_t id,
                                struct TilehitTee *tee);
TilehitStatus tilehit_world_events(const struct TilehitWorld *world, uint32_t id, uint32_t *events);
TilehitStatus tilehit_world_set_tee(struct TilehitWorld *world, uint32_t id, struct TilehitTee tee);
TilehitStatus tilehit_shot_path(const struct TilehitWorld *world,
                                const struct TilehitGrid *grid,
                                const char *weapon,
                                struct TilehitVec2 origin,
                                struct TilehitVec2 direction,
                                struct TilehitLineHit *ends,
                                size_t capacity,
                                size_t *count);
