// DDNet's world, against traces that were recorded from its server.

#include <inttypes.h>

#include "expect.h"

// The abilities in the order of their bits in a trace's FLAGS, which docs/cli.md describes.
static const char *const ABILITIES[] = {"deep-freeze", "live-freeze", "solo", "endless-hook"};

static FILE *open_recorded(const char *run, const char *extension) {
    char path[128];
    snprintf(path, sizeof path, "conformance/ddnet/%s.%s", run, extension);
    return open_file(path, "r");
}

static TilehitDdnet *world_on(TilehitGrid *grid) {
    TilehitDdnet *world;
    MUST(tilehit_ddnet_new(grid, &world));
    tilehit_grid_free(grid);
    return world;
}

// Carries out the lines of a replay that take effect just before a tick. The setup is at tick 0.
static void apply(TilehitDdnet *world, FILE *replay, int tick) {
    uint32_t spawned = 0;
    char line[128];
    rewind(replay);
    while (fgets(line, sizeof line, replay)) {
        TilehitInput input;
        TilehitVec2 at;
        uint64_t state, stream;
        uint32_t id;
        int when, jump, hook;
        if (tick == 0 && sscanf(line, "seed %" SCNu64 " %" SCNu64, &state, &stream) == 2) {
            MUST(tilehit_ddnet_seed(world, state, stream));
        } else if (tick == 0 && sscanf(line, "spawn %f %f", &at.x, &at.y) == 2) {
            MUST(tilehit_ddnet_spawn(world, spawned++, at));
        } else if (sscanf(line, "respawn %d %u %f %f", &when, &id, &at.x, &at.y) == 4 && when == tick) {
            MUST(tilehit_ddnet_spawn(world, id, at));
        } else if (sscanf(line, "remove %d %u", &when, &id) == 2 && when == tick) {
            MUST(tilehit_ddnet_leave(world, id));
        } else if (sscanf(line, "input %d %u %d %d %d %d %d", &when, &id, &input.direction, &jump, &hook,
                          &input.aim[0], &input.aim[1]) == 7 && when == tick) {
            input.jump = jump;
            input.hook = hook;
            MUST(tilehit_ddnet_set_input(world, id, input, false));
        }
    }
}

static void follows_the_trace(const char *run) {
    char line[256];
    TilehitGrid *grid;
    snprintf(line, sizeof line, "conformance/ddnet/%s.map", run);
    MUST(tilehit_grid_open(line, &grid));
    TilehitDdnet *world = world_on(grid);
    FILE *replay = open_recorded(run, "replay"), *trace = open_recorded(run, "trace");

    int tick = 0;
    apply(world, replay, tick);
    while (fgets(line, sizeof line, trace)) {
        int when, x, y;
        uint32_t id, flags;
        EXPECT(sscanf(line, "%d %u %d %d %*d %*d %*d %*d %*d %*d %*d %*d %*d %u", &when, &id, &x, &y, &flags) == 5);
        while (tick < when) {
            apply(world, replay, ++tick);
            MUST(tilehit_ddnet_tick(world));
        }
        TilehitDdnetTee tee;
        MUST(tilehit_ddnet_tee(world, id, &tee));
        EXPECT(is_at(tee.position, x, y));
        for (int bit = 0; bit < 4; bit++) {
            bool has;
            MUST(tilehit_ddnet_has(world, id, ABILITIES[bit], &has));
            EXPECT(has == (flags >> bit & 1));
        }
    }
    EXPECT(tick > 200);
    fclose(replay);
    fclose(trace);
    tilehit_ddnet_free(world);
}

static void a_killed_player_comes_back_and_one_who_left_does_not(void) {
    TilehitDdnet *world = world_on(grid_of("........\n.S......\n########"));
    TilehitDdnetTee tee;
    uint32_t id;
    MUST(tilehit_ddnet_join(world, &id));
    MUST(tilehit_ddnet_spawn(world, id, (TilehitVec2){200, 48}));

    MUST(tilehit_ddnet_kill(world, id));
    EXPECT(tilehit_ddnet_tee(world, id, &tee) == TILEHIT_BAD_ARGUMENT);
    for (int tick = 0; tick < 10; tick++) MUST(tilehit_ddnet_tick(world));
    MUST(tilehit_ddnet_tee(world, id, &tee));
    EXPECT(tee.position.x == 48);

    MUST(tilehit_ddnet_leave(world, id));
    for (int tick = 0; tick < 10; tick++) MUST(tilehit_ddnet_tick(world));
    EXPECT(tilehit_ddnet_tee(world, id, &tee) == TILEHIT_BAD_ARGUMENT);
    tilehit_ddnet_free(world);
}

int main(void) {
    follows_the_trace("14-teleport-random");
    follows_the_trace("22-solo-endless-hook");
    a_killed_player_comes_back_and_one_who_left_does_not();
}
