/* Cures a level's drift with the editor, paints one tile, and saves into the level's own file.
 *
 *   fix_drift LEVEL BACKUP */

#include <stdio.h>
#include <stdlib.h>

#include "tilehit.h"

static void check(TilehitStatus status) {
    if (status != TILEHIT_OK) {
        fprintf(stderr, "%s\n", tilehit_last_error());
        exit(1);
    }
}

static size_t count_findings(TilehitEditor *editor, TilehitBox view) {
    TilehitMarks marks;
    check(tilehit_editor_overlay(editor, view, TILEHIT_OVERLAY_FINDINGS, TILEHIT_TOOL_BRUSH, view.center, &marks));
    return marks.count;
}

int main(int count, char **arguments) {
    const TilehitBox view = {{0, 0}, {4096, 4096}};
    const TilehitVec2 point = {40, 40};
    TilehitEditor *editor;
    TilehitLayer layer;
    TilehitSprites sprites;
    size_t before;
    if (count != 3) return 2;

    check(tilehit_editor_open(arguments[1], NULL, 0, &editor));
    before = count_findings(editor, view);
    check(tilehit_editor_act(editor, TILEHIT_EDIT_FIX_ALL));
    check(tilehit_editor_layer(editor, 0, &layer));
    check(tilehit_editor_paint_art(editor, 0, &layer.first_id, 1, 1));
    check(tilehit_editor_drag(editor, point, TILEHIT_TOOL_BRUSH));
    check(tilehit_editor_release(editor));

    /* As if the game had crashed here. */
    check(tilehit_editor_back_up(editor, arguments[2]));
    tilehit_editor_free(editor);
    check(tilehit_editor_recover(arguments[2], &editor));
    check(tilehit_editor_save(editor));
    const char *notice;
    check(tilehit_editor_take_notice(editor, &notice));
    if (*notice) fprintf(stderr, "left as it was: %s\n", notice);
    const char *warnings;
    check(tilehit_editor_save_warnings(editor, &warnings));
    if (*warnings) fprintf(stderr, "warning: %s\n", warnings);
    tilehit_editor_free(editor);

    check(tilehit_editor_open(arguments[1], NULL, 0, &editor));
    check(tilehit_editor_sprites(editor, view, &sprites));
    printf("%zu sprites; findings: %zu before, %zu after\n", sprites.count, before, count_findings(editor, view));
    tilehit_editor_free(editor);
    return 0;
}
