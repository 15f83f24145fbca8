/* Checks the C library against recorded answers, and uses each part of it once.
 *
 *     recorded LEVEL CASES REPLAY TRACE
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tilehit.h"

#define BATCH 1200

static int passed, failed;

static void expect(bool holds, const char *what) {
    if (holds) {
        passed++;
    } else {
        failed++;
        printf("wrong: %s\n", what);
    }
}

static void must(TilehitStatus status) {
    if (status != TILEHIT_OK) {
        printf("error %d: %s\n", status, tilehit_last_error());
        exit(2);
    }
}

static FILE *open_or_exit(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(2);
    }
    return file;
}

/* To the bit, so that 0 and -0 differ. */
static bool same(const void *got, const void *want, size_t size) { return memcmp(got, want, size) == 0; }

static void recorded_queries(const TilehitGrid *grid, FILE *cases) {
    static TilehitLine lines[BATCH];
    static TilehitLineHit wanted_hits[BATCH], hits[BATCH];
    static TilehitBody bodies[BATCH], wanted_bodies[BATCH];
    static TilehitMovedBody moved[BATCH];
    size_t line_count = 0, body_count = 0;
    char text[256];
    while (fgets(text, sizeof text, cases)) {
        if (line_count == BATCH || body_count == BATCH) {
            expect(false, "there are more cases than a batch holds");
            return;
        }
        TilehitLine *l = &lines[line_count];
        TilehitLineHit *h = &wanted_hits[line_count];
        TilehitBody *b = &bodies[body_count], *w = &wanted_bodies[body_count];
        TilehitVec2 size;
        float elasticity;
        if (sscanf(text, "line %f %f %f %f => %u %f %f %f %f", &l->from.x, &l->from.y, &l->to.x, &l->to.y,
                   &h->flags, &h->position.x, &h->position.y, &h->before.x, &h->before.y) == 9) {
            must(tilehit_intersect_line(grid, TILEHIT_RULES_06, *l, hits));
            expect(same(hits, h, sizeof *h), text);
            line_count++;
        } else if (sscanf(text, "move-box %f %f %f %f %f %f %f => %f %f %f %f", &b->position.x, &b->position.y,
                          &b->velocity.x, &b->velocity.y, &size.x, &size.y, &elasticity, &w->position.x,
                          &w->position.y, &w->velocity.x, &w->velocity.y) == 11) {
            must(tilehit_move_box(grid, TILEHIT_RULES_06, *b, size, elasticity, moved));
            expect(same(&moved->body, w, sizeof *w), text);
            /* A batch has one size and one elasticity, so it keeps only the tee's. */
            if (size.x == 28 && size.y == 28 && elasticity == 0) body_count++;
        }
    }

    must(tilehit_intersect_lines(grid, TILEHIT_RULES_06, lines, line_count, hits));
    expect(line_count > 0 && same(hits, wanted_hits, line_count * sizeof *hits), "a batch of lines");
    must(tilehit_move_boxes(grid, TILEHIT_RULES_06, bodies, body_count, (TilehitVec2){28, 28}, 0, moved));
    expect(body_count > 0, "the batch of boxes is empty");
    for (size_t i = 0; i < body_count; i++) {
        expect(same(&moved[i].body, &wanted_bodies[i], sizeof(TilehitBody)), "a batch of boxes");
    }
}

static void play_until(TilehitWorld *world, const TilehitGrid *grid, FILE *trace, int *tick, int last) {
    char want[128], got[128];
    for (; *tick < last; ++*tick) {
        TilehitTee tee;
        uint32_t events;
        must(tilehit_world_tick(world, grid));
        for (uint32_t id = 0; tilehit_world_tee(world, id, &tee) == TILEHIT_OK; id++) {
            must(tilehit_world_events(world, id, &events));
            snprintf(got, sizeof got, "%d %u %d %d %d %d %d %d %d %d %d %d\n", *tick + 1, id, tee.position[0],
                     tee.position[1], tee.velocity[0], tee.velocity[1], tee.hook_state, tee.hook_tip[0],
                     tee.hook_tip[1], tee.hooked_tee, tee.jump_bits, (events & TILEHIT_TOUCHED_DEATH) != 0);
            expect(fgets(want, sizeof want, trace) && strcmp(got, want) == 0, got);
        }
    }
}

static void recorded_replay(const TilehitGrid *grid, FILE *replay, FILE *trace) {
    TilehitWorld *world;
    int tick = 0, at, jump, hook;
    char text[256];
    must(tilehit_world_new(&world));
    while (fgets(text, sizeof text, replay)) {
        TilehitVec2 spawn;
        TilehitInput input;
        uint32_t id;
        if (sscanf(text, "spawn %f %f", &spawn.x, &spawn.y) == 2) {
            must(tilehit_world_add(world, spawn, &id));
        } else if (sscanf(text, "input %d %u %d %d %d %d %d", &at, &id, &input.direction, &jump, &hook,
                          &input.aim[0], &input.aim[1]) == 7) {
            play_until(world, grid, trace, &tick, at - 1);
            input.jump = jump;
            input.hook = hook;
            must(tilehit_world_set_input(world, id, input));
        } else if (sscanf(text, "end %d", &at) == 1) {
            play_until(world, grid, trace, &tick, at);
        }
    }
    expect(tick > 0 && !fgets(text, sizeof text, trace), "the trace has rows that were not compared");
    tilehit_world_free(world);
}

static void a_grid_of_our_own(void) {
    const TilehitFilter all = {0, 0}, dropping = {TILEHIT_ONE_WAY, 0};
    const TilehitBox player = {{48, 16}, {20, 20}}, sunk = {{48, 280}, {20, 20}};
    const TilehitVec2 down = {0, 500};
    TilehitGrid *grid;
    TilehitWorld *world, *copy;
    TilehitMoved moved;
    TilehitContact hit;
    TilehitPush push;
    TilehitLineHit ends[1];
    TilehitTee tee;
    size_t count;
    uint32_t id;

    must(tilehit_grid_new(10, 10, (TilehitVec2){32, 32}, (TilehitVec2){0, 0}, &grid));
    must(tilehit_grid_fill(grid, 0, 9, 10, 1, TILEHIT_SOLID));
    must(tilehit_grid_set(grid, 1, 2, TILEHIT_DEATH | TILEHIT_TAG_0 << 3));
    must(tilehit_grid_set(grid, 1, 4, TILEHIT_ONE_WAY));
    must(tilehit_sweep(grid, player, down, TILEHIT_SLIDE, 0, all, &moved));
    expect(moved.on_floor && moved.position.y == 118 && moved.sensors == (TILEHIT_DEATH | 2048), "a slide");
    must(tilehit_cast_ray(grid, player.center, down, dropping, &hit));
    expect(hit.hit && hit.row == 9 && hit.tile == TILEHIT_SOLID, "a ray");
    must(tilehit_push_out(grid, sunk, 16, all, &push));
    expect(push.found && push.push.y == -2, "a push");

    must(tilehit_world_new(&world));
    must(tilehit_world_new(&copy));
    must(tilehit_world_tune(world, "gravity", 2));
    must(tilehit_world_add(world, player.center, &id));
    must(tilehit_world_copy(copy, world));
    must(tilehit_world_tick(copy, grid));
    must(tilehit_world_tee(copy, id, &tee));
    expect(tee.velocity[1] == 512, "a tuned copy");
    must(tilehit_shot_path(world, grid, "laser", player.center, (TilehitVec2){0, 1}, ends, 1, &count));
    expect(count == 2 && ends[0].flags == TILEHIT_SOLID, "a laser");

    expect(tilehit_world_tick(world, NULL) == TILEHIT_NULL_POINTER, "a null grid");
    expect(tilehit_cast_box(grid, player, down, all, NULL) == TILEHIT_NULL_POINTER, "a null result");
    expect(tilehit_grid_set(grid, 10, 0, 0) == TILEHIT_BAD_ARGUMENT, "a cell outside");
    expect(tilehit_grid_read((const uint8_t *)"DATA", 4, &grid) == TILEHIT_BAD_LEVEL, "a cut map");
    expect(strstr(tilehit_last_error(), "cut short") != NULL, "its message");
    tilehit_world_free(world);
    tilehit_world_free(copy);
    tilehit_grid_free(grid);
}

int main(int count, char **arguments) {
    TilehitGrid *grid;
    if (count != 5) {
        puts("usage: recorded LEVEL CASES REPLAY TRACE");
        return 2;
    }
    FILE *cases = open_or_exit(arguments[2]), *replay = open_or_exit(arguments[3]);
    FILE *trace = open_or_exit(arguments[4]);
    must(tilehit_grid_open(arguments[1], &grid));
    recorded_queries(grid, cases);
    recorded_replay(grid, replay, trace);
    a_grid_of_our_own();
    tilehit_grid_free(grid);
    fclose(cases);
    fclose(replay);
    fclose(trace);
    printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
