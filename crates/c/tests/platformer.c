// Throwing, copying and teleporting a platformer. examples/tour.c makes one run.

#include "expect.h"

static TilehitStep step(TilehitPlatformer *platformer, const TilehitGrid *grid) {
    TilehitStep step;
    MUST(tilehit_platformer_step(platformer, grid, NULL, 0, (TilehitControls){{0, 0}, false}, &step));
    return step;
}

int main(void) {
    TilehitGrid *open_air;
    TilehitPlatformer *hero, *copy;
    MUST(tilehit_grid_new(20, 20, (TilehitVec2){32, 32}, (TilehitVec2){0, 0}, &open_air));
    MUST(tilehit_platformer_new((TilehitVec2){100, 200}, (TilehitVec2){32, 32}, &hero));
    MUST(tilehit_platformer_set(hero, "gravity", 1));

    MUST(tilehit_platformer_launch(hero, (TilehitVec2){0, -10}));
    EXPECT(is_at(step(hero, open_air).aabb.center, 100, 191));

    // The teleport takes the hero's speed away, and leaves the copy's.
    MUST(tilehit_platformer_clone(hero, &copy));
    MUST(tilehit_platformer_teleport(hero, (TilehitVec2){300, 300}));
    EXPECT(is_at(step(hero, open_air).aabb.center, 300, 301));
    EXPECT(is_at(step(copy, open_air).aabb.center, 100, 183));

    tilehit_platformer_free(hero);
    tilehit_platformer_free(copy);
    tilehit_grid_free(open_air);
}
