// The classic queries and the tee, against answers that were recorded from Teeworlds.
// examples/recorded.c has the lines, the moves of boxes and a whole replay.

#include "expect.h"

static void recorded_points_and_boxes(const TilehitGrid *grid) {
    FILE *cases = open_file("conformance/classic/arena-0.6.cases", "r");
    int points = 0, boxes = 0, moves = 0;
    char line[256];
    while (fgets(line, sizeof line, cases)) {
        TilehitVec2 at, size;
        TilehitBody start, end;
        float elasticity;
        uint32_t answer;
        if (sscanf(line, "point %f %f => %u", &at.x, &at.y, &answer) == 3) {
            uint32_t flags;
            MUST(tilehit_collision_at(grid, at, &flags));
            EXPECT(flags == answer);
            points++;
        } else if (sscanf(line, "box %f %f %f %f => %u", &at.x, &at.y, &size.x, &size.y, &answer) == 5) {
            bool is_blocked;
            MUST(tilehit_test_box(grid, at, size, &is_blocked));
            EXPECT(is_blocked == (answer == 1));
            boxes++;
        } else if (sscanf(line, "move-point %f %f %f %f %f => %f %f %f %f %u", &start.position.x, &start.position.y,
                          &start.velocity.x, &start.velocity.y, &elasticity, &end.position.x, &end.position.y,
                          &end.velocity.x, &end.velocity.y, &answer) == 10) {
            TilehitMovedBody moved;
            MUST(tilehit_move_point(grid, start, elasticity, &moved));
            EXPECT(memcmp(&moved.body, &end, sizeof end) == 0 && moved.bounces == answer);
            moves++;
        }
    }
    EXPECT(points > 100 && boxes > 100 && moves > 100);
    fclose(cases);
}

// The game looks 5 px below the box, and this floor's top is at y = 64.
static void a_box_is_grounded_near_the_floor(void) {
    TilehitGrid *grid = grid_of("..\n..\n##");
    const TilehitVec2 size = {28, 28};
    bool is_grounded;
    MUST(tilehit_is_grounded(grid, (TilehitVec2){32, 45}, size, &is_grounded));
    EXPECT(is_grounded);
    MUST(tilehit_is_grounded(grid, (TilehitVec2){32, 44}, size, &is_grounded));
    EXPECT(!is_grounded);
    tilehit_grid_free(grid);
}

static void a_tee_from_the_network_flies_on_until_it_is_removed(const TilehitGrid *grid) {
    const TilehitTee sent = {.position = {200, 100}, .velocity = {0, 3 * 256 / 2}, .hooked_tee = -1};
    TilehitWorld *world;
    TilehitTee tee;
    MUST(tilehit_world_new(&world));
    MUST(tilehit_world_set_tee(world, 7, sent));
    MUST(tilehit_world_tee(world, 7, &tee));
    EXPECT(memcmp(&tee, &sent, sizeof tee) == 0);

    // Gravity adds half a pixel to its speed of one and a half.
    MUST(tilehit_world_tick(world, grid));
    MUST(tilehit_world_tee(world, 7, &tee));
    EXPECT(tee.velocity[1] == 2 * 256 && tee.position[0] == 200 && tee.position[1] == 102);

    MUST(tilehit_world_remove(world, 7));
    EXPECT(tilehit_world_tee(world, 7, &tee) == TILEHIT_BAD_ARGUMENT);
    tilehit_world_free(world);
}

int main(void) {
    TilehitGrid *arena;
    MUST(tilehit_grid_open("conformance/classic/arena.txt", &arena));
    recorded_points_and_boxes(arena);
    a_box_is_grounded_near_the_floor();
    a_tee_from_the_network_flies_on_until_it_is_removed(arena);
    tilehit_grid_free(arena);
}
