// The editor's tools, and a file that changes under it. examples/fix_drift.c saves and recovers.

#include "expect.h"

static char path[4096];

static void write_level(const char *text) {
    FILE *file = open_file(path, "w");
    fputs(text, file);
    fclose(file);
}

static TilehitEditor *edit(const char *text) {
    TilehitEditor *editor;
    write_level(text);
    MUST(tilehit_editor_open(path, NULL, 0, &editor));
    return editor;
}

static const TilehitGrid *grid_in(TilehitEditor *editor) {
    const TilehitGrid *grid;
    MUST(tilehit_editor_grid(editor, &grid));
    return grid;
}

static TilehitEditorInfo info_of(const TilehitEditor *editor) {
    TilehitEditorInfo info;
    MUST(tilehit_editor_info(editor, &info));
    return info;
}

static void stroke(TilehitEditor *editor, uint32_t tool, TilehitVec2 from, TilehitVec2 to) {
    MUST(tilehit_editor_drag(editor, from, tool));
    MUST(tilehit_editor_drag(editor, to, tool));
    MUST(tilehit_editor_release(editor));
}

static void painted_collision_can_be_undone(void) {
    TilehitEditor *editor = edit("....\n####");
    EXPECT(!info_of(editor).has_unsaved_changes && !info_of(editor).can_undo);
    MUST(tilehit_editor_paint_collision(editor, TILEHIT_ONE_WAY));
    stroke(editor, TILEHIT_TOOL_BRUSH, (TilehitVec2){48, 16}, (TilehitVec2){80, 16});
    const TilehitGrid *grid = grid_in(editor);
    EXPECT(tile_in(grid, 1, 0) == TILEHIT_ONE_WAY && tile_in(grid, 2, 0) == TILEHIT_ONE_WAY);
    EXPECT(tile_in(grid, 0, 0) == TILEHIT_EMPTY && tile_in(grid, 3, 0) == TILEHIT_EMPTY);
    EXPECT(info_of(editor).has_unsaved_changes && info_of(editor).can_undo);

    MUST(tilehit_editor_act(editor, TILEHIT_EDIT_UNDO));
    EXPECT(tile_in(grid_in(editor), 1, 0) == TILEHIT_EMPTY && info_of(editor).can_redo);
    tilehit_editor_free(editor);
}

static void an_entity_is_placed(void) {
    TilehitEditor *editor = edit("....\n####");
    TilehitEntityDetails chest;
    MUST(tilehit_editor_paint_entity(editor, "chest", (TilehitVec2){32, 32}));
    stroke(editor, TILEHIT_TOOL_BRUSH, (TilehitVec2){80, 16}, (TilehitVec2){80, 16});
    MUST(tilehit_grid_entity_details(grid_in(editor), 0, NULL, 0, &chest));
    EXPECT(chest.name.length == 5 && memcmp(chest.name.start, "chest", 5) == 0);
    EXPECT(is_at(chest.aabb.center, 80, 16) && is_at(chest.aabb.size, 32, 32));
    tilehit_editor_free(editor);
}

static void a_copy_is_pasted(void) {
    TilehitEditor *editor = edit("#x..\n....");
    stroke(editor, TILEHIT_TOOL_SELECT, (TilehitVec2){16, 16}, (TilehitVec2){48, 16});
    MUST(tilehit_editor_act(editor, TILEHIT_EDIT_COPY));
    MUST(tilehit_editor_paste(editor, (TilehitVec2){80, 48}));
    const TilehitGrid *grid = grid_in(editor);
    EXPECT(tile_in(grid, 2, 1) == TILEHIT_SOLID && tile_in(grid, 3, 1) == TILEHIT_DEATH);
    EXPECT(tile_in(grid, 0, 0) == TILEHIT_SOLID && tile_in(grid, 1, 1) == TILEHIT_EMPTY);
    tilehit_editor_free(editor);
}

static void keys_choose_a_tool_cut_paste_and_undo(void) {
    TilehitEditor *editor = edit("#x..\n....");
    const TilehitVec2 pointer = {80, 48};
    const uint32_t control = TILEHIT_MODIFIER_CONTROL;
    uint32_t tool = TILEHIT_TOOL_BRUSH;
    MUST(tilehit_editor_press(editor, 'q', 0, pointer, &tool));
    EXPECT(tool == TILEHIT_TOOL_SELECT);
    stroke(editor, tool, (TilehitVec2){16, 16}, (TilehitVec2){48, 16});
    MUST(tilehit_editor_press(editor, 'x', control, pointer, &tool));
    MUST(tilehit_editor_press(editor, 'v', control, pointer, &tool));
    EXPECT(tile_in(grid_in(editor), 1, 0) == TILEHIT_EMPTY && tile_in(grid_in(editor), 3, 1) == TILEHIT_DEATH);
    MUST(tilehit_editor_press(editor, 'z', control, pointer, &tool));
    EXPECT(tile_in(grid_in(editor), 3, 1) == TILEHIT_EMPTY);
    MUST(tilehit_editor_press(editor, 'Z', control | TILEHIT_MODIFIER_SHIFT, pointer, &tool));
    EXPECT(tile_in(grid_in(editor), 3, 1) == TILEHIT_DEATH);

    // This is SDL's code for the right arrow, which means nothing to the editor.
    MUST(tilehit_editor_press(editor, 0x4000004F, 0, pointer, &tool));
    EXPECT(tool == TILEHIT_TOOL_SELECT);
    EXPECT(tilehit_editor_press(editor, 'b', 4, pointer, &tool) == TILEHIT_BAD_ARGUMENT);
    EXPECT(tilehit_editor_press(editor, 'b', 0, pointer, NULL) == TILEHIT_NULL_POINTER);
    tilehit_editor_free(editor);
}

static void margins_go_on_their_own_sides(void) {
    TilehitEditor *editor = edit("x.\n##");
    TilehitGridInfo info;
    MUST(tilehit_editor_add_margins(editor, 1, 2, 4, 8));
    MUST(tilehit_grid_info(grid_in(editor), &info));
    EXPECT(info.columns == 7 && info.rows == 12 && tile_in(grid_in(editor), 1, 2) == TILEHIT_DEATH);
    tilehit_editor_free(editor);
}

static void a_new_version_of_the_file_is_taken(void) {
    TilehitEditor *editor = edit("....\n####");
    bool is_reloaded;
    MUST(tilehit_editor_poll(editor, &is_reloaded));
    EXPECT(!is_reloaded);

    // The editor may wait for a poll, to be sure that the other program has finished writing.
    write_level("; The artist has added spikes.\n..x.\n####");
    for (int poll = 0; poll < 3 && !is_reloaded; poll++) MUST(tilehit_editor_poll(editor, &is_reloaded));
    EXPECT(is_reloaded && tile_in(grid_in(editor), 2, 0) == TILEHIT_DEATH);
    tilehit_editor_free(editor);
}

// This edits a bundled level in memory, and saves nothing.
static void a_tile_brings_its_collision_to_where_it_is_painted(void) {
    TilehitEditor *editor;
    TilehitGridInfo info;
    TilehitLayer layer;
    const TilehitTile tagged = TILEHIT_SOLID | TILEHIT_TAG_0 << 5;
    MUST(tilehit_editor_open("crates/studio/assets/meadow.tmx", NULL, 0, &editor));
    MUST(tilehit_grid_info(grid_in(editor), &info));
    MUST(tilehit_editor_layer(editor, 0, &layer));
    const TilehitVec2 point = {info.tile_size.x * 2.5f, info.tile_size.y * 1.5f};
    EXPECT(layer.can_paint && tile_in(grid_in(editor), 2, 1) == TILEHIT_EMPTY);

    MUST(tilehit_editor_set_tile_collision(editor, 0, layer.first_id, tagged));
    MUST(tilehit_editor_paint_art(editor, 0, &layer.first_id, 1, 1));
    stroke(editor, TILEHIT_TOOL_BRUSH, point, point);
    EXPECT(tile_in(grid_in(editor), 2, 1) == tagged);
    tilehit_editor_free(editor);
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    snprintf(path, sizeof path, "%s/level.txt", arguments[1]);
    painted_collision_can_be_undone();
    an_entity_is_placed();
    a_copy_is_pasted();
    keys_choose_a_tool_cut_paste_and_undo();
    margins_go_on_their_own_sides();
    a_new_version_of_the_file_is_taken();
    a_tile_brings_its_collision_to_where_it_is_painted();
}
