// Placing, walking and finding bodies. examples/tour.c has lifts, triggers and rays.

#include "expect.h"

// Adds a box of 16 x 16 px that stands on the floor.
static TilehitBodyId add(TilehitBodies *bodies, uint32_t role, float x) {
    TilehitBodyId id;
    MUST(tilehit_bodies_add(bodies, (TilehitNewBody){.aabb = {{x, 56}, {16, 16}}, .role = role}, &id));
    return id;
}

static TilehitVec2 center_of(const TilehitBodies *bodies, TilehitBodyId id) {
    TilehitBodyState state;
    MUST(tilehit_bodies_get(bodies, id, &state));
    return state.aabb.center;
}

int main(void) {
    TilehitGrid *grid = grid_of("......\n......\n######");
    TilehitBodies *bodies;
    MUST(tilehit_bodies_new(false, &bodies));
    const TilehitBodyId hero = add(bodies, TILEHIT_ACTOR, 40), crate = add(bodies, TILEHIT_PUSHABLE, 60);

    // The hero crosses the gap of 4 px, shoves the crate for the other 6, and stays on the floor.
    TilehitVec2 end;
    MUST(tilehit_bodies_walk(bodies, grid, hero, (TilehitVec2){10, 5}, &end));
    EXPECT(is_at(end, 50, 56) && is_at(center_of(bodies, crate), 66, 56));

    // Placing takes no notice of the floor.
    MUST(tilehit_bodies_place(bodies, crate, (TilehitVec2){150, 80}));
    EXPECT(is_at(center_of(bodies, crate), 150, 80));

    TilehitBodyId found;
    size_t count;
    MUST(tilehit_bodies_overlapping(bodies, (TilehitBox){{150, 80}, {4, 4}}, &found, 1, &count));
    EXPECT(count == 1 && found == crate);
    MUST(tilehit_bodies_overlapping(bodies, (TilehitBox){{66, 56}, {4, 4}}, &found, 1, &count));
    EXPECT(count == 0);
    // The count includes those for which there was no room.
    MUST(tilehit_bodies_overlapping(bodies, (TilehitBox){{100, 50}, {200, 100}}, &found, 1, &count));
    EXPECT(count == 2);

    tilehit_bodies_free(bodies);
    tilehit_grid_free(grid);
}
